//! A*'s inner step: turn a batch of nodes into entries on the open list, dropping repeats cheaply.

use super::budget::nodes_in;
use super::closed::Closed;
use super::frontier::Frontier;
use super::heuristic::f_of;
use super::sieve::{Sieve, keep_without_branching};
use super::{Heuristic, Limit, Meter, Node, Puzzle, parallel};

/// The nodes that one thread expands between looks at the limits, and the least that is worth starting a
/// thread for, in bytes.
const SHARE: usize = 128 << 10;
const SMALLEST_SHARE: usize = 16 << 10;
/// One thread files what the others find, so more than this would only wait for it.
const MOST_THREADS: usize = 8;

/// What one thread works with.
struct Worker<S> {
    sieve: Sieve<S>,
    children: Vec<Node<S>>,
    generated: usize,
}

impl<S: Copy + Eq + std::hash::Hash> Worker<S> {
    fn new(first: Node<S>) -> Self {
        Worker { sieve: Sieve::new(first), children: Vec::new(), generated: 0 }
    }
}

pub struct Expander<'a, P: Puzzle, H> {
    puzzle: &'a P,
    heuristic: &'a H,
    first: Node<P::State>,
    workers: Vec<Worker<P::State>>,
    is_large: bool,
}

impl<'a, P: Puzzle, H: Heuristic<P>> Expander<'a, P, H> {
    pub fn new(puzzle: &'a P, heuristic: &'a H, first: Node<P::State>) -> Self {
        Expander { puzzle, heuristic, first, workers: vec![Worker::new(first)], is_large: false }
    }

    pub fn expand(
        &mut self,
        mut batch: &[Node<P::State>],
        closed: &Closed<P::State>,
        open: &mut Frontier<P::State>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if !self.is_large && closed.is_large() {
            self.is_large = true;
            self.workers.resize_with(meter.budget.threads().min(MOST_THREADS), || Worker::new(self.first));
        }
        while !batch.is_empty() {
            let share = batch.len().div_ceil(self.workers.len());
            let share = share.clamp(nodes_in::<P::State>(SMALLEST_SHARE), nodes_in::<P::State>(SHARE));
            let round;
            (round, batch) = batch.split_at(batch.len().min(share * self.workers.len()));
            let workers = &mut self.workers[..round.len().div_ceil(share)];

            let work = |(worker, nodes): (&mut Worker<P::State>, &[Node<P::State>])| {
                worker.children.clear();
                self.puzzle.expand(nodes, &mut worker.children);
                worker.generated = worker.children.len();
                worker.sieve.sift(&mut worker.children);
                // A large search cannot afford to let the repeats that slip through wait in the open list.
                if self.is_large {
                    keep_without_branching(&mut worker.children, |child| !closed.contains(&child.state));
                }
            };
            match workers {
                [only] => work((only, round)),
                _ => parallel::for_each(workers.len(), workers.iter_mut().zip(round.chunks(share)), work),
            }

            for worker in workers.iter_mut() {
                open.push_all(&mut worker.children, |child| f_of(self.heuristic, child));
            }
            meter.count(round.len(), workers.iter().map(|worker| worker.generated).sum())?;
            meter.hold(closed.bytes(0) + open.bytes() + self.bytes())?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.workers
            .iter()
            .map(|worker| worker.sieve.bytes() + worker.generated * size_of::<Node<P::State>>())
            .sum()
    }
}
