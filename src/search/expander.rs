//! A*'s inner step: turn a batch of nodes into entries on the open list, dropping repeats cheaply.

use super::budget::nodes_in;
use super::closed::Closed;
use super::frontier::Frontier;
use super::{DEAD_END, Heuristic, Limit, Meter, Node, Puzzle, parallel};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Sizes, as bytes of nodes: the sieve of a small search and of a large one, the nodes that one thread
/// expands between looks at the limits, and the least that is worth starting a thread for.
const SMALL_SIEVE: usize = 32 << 10;
const LARGE_SIEVE: usize = 256 << 10;
const SHARE: usize = 128 << 10;
const SMALLEST_SHARE: usize = 16 << 10;

pub struct Expander<'a, P: Puzzle, H> {
    puzzle: &'a P,
    heuristic: &'a H,
    first: Node<P::State>,
    /// One for each thread.
    sieves: Vec<Sieve<P::State>>,
    is_large: bool,
}

impl<'a, P: Puzzle, H: Heuristic<P>> Expander<'a, P, H> {
    pub fn new(puzzle: &'a P, heuristic: &'a H, first: Node<P::State>) -> Self {
        Expander { puzzle, heuristic, first, sieves: vec![Sieve::new(first, SMALL_SIEVE)], is_large: false }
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
            self.sieves = (0..meter.budget.threads()).map(|_| Sieve::new(self.first, LARGE_SIEVE)).collect();
        }
        while !batch.is_empty() {
            let share = batch.len().div_ceil(self.sieves.len());
            let share = share.clamp(nodes_in::<P::State>(SMALLEST_SHARE), nodes_in::<P::State>(SHARE));
            let round;
            (round, batch) = batch.split_at(batch.len().min(share * self.sieves.len()));
            let sieves = &mut self.sieves[..round.len().div_ceil(share)];

            let work = |(sieve, nodes): (&mut Sieve<P::State>, &[Node<P::State>])| {
                sieve.expand(self.puzzle, nodes);
                // A large search cannot afford to let the repeats that slip through wait in the open list.
                if self.is_large {
                    sieve.drop_closed(closed);
                }
            };
            match sieves {
                [only] => work((only, round)),
                _ => parallel::for_each(sieves.len(), sieves.iter_mut().zip(round.chunks(share)), work),
            }

            for &child in sieves.iter().flat_map(Sieve::passed) {
                let h = self.heuristic.estimate(child.state);
                if h < DEAD_END {
                    open.push(child.g * self.heuristic.unit() + h, child);
                }
            }
            meter.count(round.len(), sieves.iter().map(|sieve| sieve.generated).sum())?;
            meter.hold(closed.bytes(0) + open.bytes() + self.bytes())?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let nodes: usize = self.sieves.iter().map(|sieve| sieve.recent.len() + sieve.out.len()).sum();
        nodes * size_of::<Node<P::State>>()
    }
}

/// Drops the successors that were generated a moment ago, at no higher cost.
///
/// Two in three successors are such repeats, in no pattern that a processor could predict. The sieve
/// catches most of them without a branch, so nearly every state that the closed list sees is new.
struct Sieve<S> {
    /// The last node seen for each hash value.
    recent: Vec<Node<S>>,
    out: Vec<Node<S>>,
    passed: usize,
    generated: usize,
}

impl<S: Copy + Eq + Hash> Sieve<S> {
    fn new(first: Node<S>, bytes: usize) -> Self {
        let recent = vec![first; nodes_in::<S>(bytes).next_power_of_two()];
        Sieve { recent, out: vec![first; nodes_in::<S>(bytes / 4)], passed: 0, generated: 0 }
    }

    fn expand<P: Puzzle<State = S>>(&mut self, puzzle: &P, nodes: &[Node<S>]) {
        let (recent, out) = (self.recent.as_mut_slice(), &mut self.out);
        let (mut passed, mut generated) = (0, 0);
        puzzle.expand(nodes, |child| {
            let slot = &mut recent[FxBuildHasher.hash_one(child.state) as usize & (recent.len() - 1)];
            let is_news = (slot.state != child.state) | (child.g < slot.g);
            *slot = child;
            match out.get_mut(passed) {
                Some(place) => *place = child,
                None => grow(out, child),
            }
            passed += usize::from(is_news);
            generated += 1;
        });
        (self.passed, self.generated) = (passed, generated);
    }

    fn drop_closed(&mut self, closed: &Closed<S>) {
        let mut kept = 0;
        for index in 0..self.passed {
            let child = self.out[index];
            self.out[kept] = child;
            kept += usize::from(!closed.contains(&child.state));
        }
        self.passed = kept;
    }

    fn passed(&self) -> &[Node<S>] {
        &self.out[..self.passed]
    }
}

#[cold]
fn grow<T: Copy>(list: &mut Vec<T>, filler: T) {
    list.resize(list.len() * 2, filler);
}
