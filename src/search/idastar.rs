//! IDA*: depth-first searches that turn back where f passes a bound, with the bound raised each time.
//! With a heuristic of zero it is iterative deepening.

use super::{DEAD_END, Heuristic, Limit, Meter, Outcome, Puzzle, Stop, parallel};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The expansions between two looks at the limits.
const REPORT_INTERVAL: usize = 2048;
/// An iteration is shared among threads once the one before it took this many expansions.
const WORTH_SHARING: u64 = 4000;

/// Finds the shortest solution that comes first in move order, if the heuristic never overestimates.
/// The number of threads does not change it. On most unsolvable puzzles only a limit ends the search.
pub fn idastar<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let root = Frame { state: start, memo: heuristic.evaluate(start), step: P::Move::default(), g: 0 };
    let mut least_f = heuristic.value(&root.memo);
    let mut last_effort = 0;
    while least_f < DEAD_END {
        // A solution is a whole number of moves long, so the bounds between are no use.
        let iteration = Iteration { puzzle, heuristic, bound: least_f.next_multiple_of(heuristic.unit()) };
        let threads = if last_effort < WORTH_SHARING { 1 } else { meter.budget.threads() };
        let parts = if threads == 1 { 1 } else { (last_effort as usize / 64).min(2048 * threads) };
        let before = meter.counters.expanded;
        meter.counters.roots += 1;
        match iteration.run(root, parts, threads, meter)? {
            Finding::Goal(path) => {
                meter.counters.generated -= untried_moves(puzzle, &path);
                return Ok(path[1..].iter().map(|&(step, _)| step).collect());
            }
            Finding::Beyond(f) => least_f = f,
        }
        last_effort = meter.counters.expanded - before;
    }
    Err(Stop::Unsolvable)
}

/// A node waiting on the stack.
#[derive(Clone, Copy)]
struct Frame<S, M, Memo> {
    state: S,
    memo: Memo,
    step: M,
    g: u32,
}

type FrameOf<P, H> = Frame<<P as Puzzle>::State, <P as Puzzle>::Move, <H as Heuristic<P>>::Memo>;

/// Each state from the start on, with the move that led to it.
type Path<P> = Vec<(<P as Puzzle>::Move, <P as Puzzle>::State)>;

/// A part of the tree: its top node, and the path down to that node's parent.
type Subtree<P, H> = (Path<P>, FrameOf<P, H>);

enum Finding<P: Puzzle> {
    Goal(Path<P>),
    /// No goal within the bound; this is the lowest f that passed it.
    Beyond(u32),
}

/// The nodes still to visit, the next on top, and a tally of the work so far.
struct Stack<F> {
    frames: Vec<F>,
    height: usize,
    /// By how much, less one, the lowest f beyond the bound passed it.
    least_excess: u32,
    expanded: usize,
    generated: usize,
}

impl<F: Copy> Stack<F> {
    fn new(filler: F) -> Self {
        Stack { frames: vec![filler; 64], height: 0, least_excess: DEAD_END, expanded: 0, generated: 0 }
    }

    fn report(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        meter.count(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated))
    }
}

struct Iteration<'a, P, H> {
    puzzle: &'a P,
    heuristic: &'a H,
    bound: u32,
}

impl<P: Puzzle, H: Heuristic<P>> Iteration<'_, P, H> {
    /// Searches the tree as about `parts` subtrees. The goal in the earliest of them wins.
    fn run(
        &self,
        root: FrameOf<P, H>,
        parts: usize,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Finding<P>, Limit> {
        let mut trunk = Stack::new(root);
        let subtrees = self.split(root, parts, &mut trunk);
        trunk.report(meter)?;

        let meter = Mutex::new(meter);
        let findings = Mutex::new(Vec::new());
        let last_needed = AtomicUsize::new(usize::MAX);
        parallel::for_each(threads, subtrees.into_iter().enumerate(), |(index, subtree)| {
            let is_needed = || index <= last_needed.load(Relaxed);
            if is_needed() {
                let finding = self.descend(subtree, &meter, is_needed);
                if !matches!(finding, Ok(Finding::Beyond(_))) {
                    last_needed.fetch_min(index, Relaxed);
                }
                findings.lock().expect("no thread panics").push((index, finding));
            }
        });

        let mut findings = findings.into_inner().expect("no thread panics");
        findings.sort_by_key(|&(index, _)| index);
        let mut least_f = self.least_f_beyond(&trunk);
        for (_, finding) in findings {
            match finding? {
                Finding::Beyond(f) => least_f = least_f.min(f),
                goal => return Ok(goal),
            }
        }
        Ok(Finding::Beyond(least_f))
    }

    /// Expands the top of the tree level by level, keeping the subtrees in move order.
    fn split(
        &self,
        root: FrameOf<P, H>,
        parts: usize,
        trunk: &mut Stack<FrameOf<P, H>>,
    ) -> Vec<Subtree<P, H>> {
        const DEEPEST_SPLIT: usize = 40;
        let mut subtrees = vec![(Vec::new(), root)];
        for _ in 0..DEEPEST_SPLIT {
            if subtrees.len() >= parts {
                break;
            }
            for (mut path, frame) in std::mem::take(&mut subtrees) {
                if self.puzzle.is_goal(frame.state) {
                    subtrees.push((path, frame));
                    continue;
                }
                self.expand(&frame, &path, trunk);
                path.push((frame.step, frame.state));
                let children = &trunk.frames[..std::mem::take(&mut trunk.height)];
                subtrees.extend(children.iter().rev().map(|&child| (path.clone(), child)));
            }
        }
        subtrees
    }

    /// The depth-first search itself.
    fn descend(
        &self,
        (mut path, top): Subtree<P, H>,
        meter: &Mutex<&mut Meter>,
        is_needed: impl Fn() -> bool,
    ) -> Result<Finding<P>, Limit> {
        let mut stack = Stack { height: 1, ..Stack::new(top) };
        let report = |stack: &mut Stack<_>| stack.report(&mut meter.lock().expect("no thread panics"));
        while stack.height > 0 {
            stack.height -= 1;
            let frame = stack.frames[stack.height];
            path.truncate(frame.g as usize);
            if self.puzzle.is_goal(frame.state) {
                path.push((frame.step, frame.state));
                // A limit that is reached with the goal in hand no longer matters.
                let _ = report(&mut stack);
                return Ok(Finding::Goal(path));
            }
            self.expand(&frame, &path, &mut stack);
            path.push((frame.step, frame.state));
            if stack.expanded == REPORT_INTERVAL {
                report(&mut stack)?;
                if !is_needed() {
                    break;
                }
            }
        }
        report(&mut stack)?;
        Ok(Finding::Beyond(self.least_f_beyond(&stack)))
    }

    /// Pushes the children that are within the bound, the first move on top.
    #[inline(always)]
    fn expand(
        &self,
        frame: &FrameOf<P, H>,
        ancestors: &[(P::Move, P::State)],
        stack: &mut Stack<FrameOf<P, H>>,
    ) {
        stack.expanded += 1;
        let Some(&(_, parent)) = ancestors.last() else {
            return self.push_children(frame, self.puzzle.successor_list(frame.state).into_iter(), stack);
        };
        // The move back is counted but never made.
        stack.generated += 1;
        self.push_children(frame, self.puzzle.onward(parent, frame.step, frame.state), stack);
    }

    /// Whether a child passes the bound is a coin toss to the processor, so nothing branches on it: every
    /// child is written, and the height decides whether it stays. The table lookups then overlap too.
    #[inline(always)]
    fn push_children(
        &self,
        parent: &FrameOf<P, H>,
        children: impl DoubleEndedIterator<Item = (P::Move, P::State)>,
        stack: &mut Stack<FrameOf<P, H>>,
    ) {
        let g = parent.g + 1;
        for (step, state) in children.rev() {
            if stack.height == stack.frames.len() {
                stack.frames.resize(2 * stack.height, stack.frames[0]);
            }
            let child = &mut stack.frames[stack.height];
            *child = Frame { state, memo: self.heuristic.update(&parent.memo, step, state), step, g };
            let f = g * self.heuristic.unit() + self.heuristic.value(&child.memo);
            stack.height += usize::from(f <= self.bound);
            // Within the bound this wraps round to a huge number, which the minimum ignores.
            stack.least_excess = stack.least_excess.min(f.wrapping_sub(self.bound + 1));
            stack.generated += 1;
        }
    }

    fn least_f_beyond(&self, stack: &Stack<FrameOf<P, H>>) -> u32 {
        self.bound + 1 + stack.least_excess
    }
}

/// The moves that wait beside the solution, later in move order. Recursive IDA* never gets to them, so
/// leaving them out makes the count of generated states match published ones.
fn untried_moves<P: Puzzle>(puzzle: &P, path: &Path<P>) -> u64 {
    let after_taken = |g: usize| {
        let (step, state) = path[g];
        let options = match g.checked_sub(1) {
            Some(before) => puzzle.onward(path[before].1, step, state).collect(),
            None => puzzle.successor_list(state),
        };
        options.iter().rev().take_while(|&&(_, next)| next != path[g + 1].1).count() as u64
    };
    (0..path.len() - 1).map(after_taken).sum()
}
