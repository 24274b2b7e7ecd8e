//! Finding the shortest solution that comes first in move order, from distances alone.

use super::limits::table_bytes;
use super::{Heuristic, Lease, Limit, Meter, Outcome, Puzzle, State};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a search remembers of the states that it reached.
pub trait Layers<S> {
    /// Appends the candidates that were reached in `g` moves. Others may come too, at the cost of time.
    fn select(&mut self, g: u32, candidates: &FxHashSet<S>, out: &mut Vec<S>) -> Result<(), Limit>;
}

/// Appends the candidates that are in any of the lists.
pub fn select_among<S: State>(
    lists: &mut dyn Iterator<Item = &[S]>,
    candidates: &FxHashSet<S>,
    out: &mut Vec<S>,
) {
    // Candidates are much alike, so the bits that none of them has rule out most states unhashed.
    let absent_bits = !candidates
        .iter()
        .fold(0, |bits, state| bits | state.words()[0]);
    for list in lists {
        for state in list {
            if state.words()[0] & absent_bits == 0 && candidates.contains(state) {
                out.push(*state);
            }
        }
    }
}

/// The folded states that lie on some shortest solution, each with its g.
pub struct ShortestPaths<'a, S> {
    puzzle: &'a dyn Puzzle<S>,
    length: u32,
    marked: FxHashMap<S, u32>,
    _lease: Lease,
}

impl<'a, S: State> ShortestPaths<'a, S> {
    /// Marks backwards from `ends`, which are `length` moves from the start.
    pub fn mark(
        puzzle: &'a dyn Puzzle<S>,
        ends: Vec<S>,
        length: u32,
        layers: &mut dyn Layers<S>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut marked = FxHashMap::default();
        let mut candidates = FxHashSet::default();
        let mut layer = ends;
        let mut successors = Vec::new();
        let mut lease = Lease::default();
        for g in (1..=length).rev() {
            layer.retain(|&state| *marked.entry(state).or_insert(g) == g);
            candidates.clear();
            for batch in layer.chunks(puzzle.batch_len()) {
                puzzle.expand(batch, &mut successors);
                meter.spend(successors.len())?;
                let sets = table_bytes::<(S, u32)>(marked.capacity(), marked.len())
                    + 2 * table_bytes::<S>(
                        candidates.capacity(),
                        candidates.len() + successors.len(),
                    );
                lease.resize(sets, &meter.limits)?;
                for &state in &successors {
                    candidates.insert(state);
                }
            }
            layer.clear();
            layers.select(g - 1, &candidates, &mut layer)?;
        }
        Ok(ShortestPaths {
            puzzle,
            length,
            marked,
            _lease: lease,
        })
    }

    /// Whether a shortest solution is at `state` after `g` moves.
    pub fn passes(&self, g: u32, state: S) -> bool {
        self.marked.get(&self.puzzle.fold(state)) == Some(&g)
    }

    pub fn first_from(&self, start: S, meter: &mut Meter) -> Result<Vec<S>, Limit> {
        let is_on_solution = |g, state| self.passes(g, state);
        let (path, _) = walk(self.puzzle, start, self.length, &is_on_solution, meter)?;
        Ok(path)
    }
}

/// With the true distances at hand there is nothing to search for: each move brings the goal one nearer.
pub fn follow_exact<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: &dyn Heuristic<S>,
    start: S,
    meter: &mut Meter,
) -> Outcome<S> {
    let length = heuristic.estimate(start);
    meter.reserve_memory((length as usize + 1) * size_of::<S>())?;
    let (path, generated) = walk(
        puzzle,
        start,
        length,
        &|g, state| g + heuristic.estimate(state) == length,
        meter,
    )?;
    meter.counters.roots += 1;
    meter.count(length as usize, generated)?;
    Ok(path)
}

/// Takes, `length` times, the first move that stays on a solution. Also returns how many successors it saw.
pub fn walk<S: State>(
    puzzle: &dyn Puzzle<S>,
    start: S,
    length: u32,
    is_on_solution: &dyn Fn(u32, S) -> bool,
    meter: &mut Meter,
) -> Result<(Vec<S>, usize), Limit> {
    let mut path = Vec::with_capacity(length as usize + 1);
    let mut successors = Vec::new();
    let mut generated = 0;
    path.push(start);
    for g in 1..=length {
        successors.clear();
        puzzle.successors(path[path.len() - 1], &mut successors);
        generated += successors.len();
        meter.spend(successors.len())?;
        let next = successors.iter().find(|&&next| is_on_solution(g, next));
        path.push(*next.expect("every state on a solution has a successor on one"));
    }
    Ok((path, generated))
}
