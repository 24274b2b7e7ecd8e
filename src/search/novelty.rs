//! Best-first search by novelty (after Lipovetzky and Geffner), for finding any solution in a huge space.
//!
//! Distance alone soon leaves a search shuffling small pieces for ever. So it takes turns between two
//! queues. One prefers states that show something never seen at their stage of progress: a piece in a new
//! place, or else a new pair of places. The other picks a stage at random, and then a state of it.

use super::limits::{list_bytes, table_bytes};
use super::shorten::path_to;
use super::{Meter, Outcome, Puzzle, State, Stop};
use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What the search sees of a state.
#[derive(Default)]
pub struct Features {
    /// Equal for states that have come equally far, such as those with the goal piece in one place.
    pub stage: u64,
    pub distance: u32,
    /// A number for each piece's kind and place.
    pub places: Vec<u32>,
}

/// Fills in the features of a state's words.
pub type Describe<'a> = &'a (dyn Fn(&[u64], &mut Features) + Sync);

/// It is complete: it ends with a solution, with the proof that there is none, or at a limit.
pub fn novelty_search<S: State>(
    puzzle: &dyn Puzzle<S>,
    describe: Describe,
    start: S,
    seed: u64,
    meter: &mut Meter,
) -> Outcome<S> {
    let mut states = vec![start];
    let mut parents = vec![0];
    let mut seen = FxHashSet::default();
    let mut queues = Queues::new(seed);
    let mut successors = Vec::new();
    let mut before = Features::default();
    let mut after = Features::default();
    seen.insert(start);
    describe(start.words(), &mut after);
    queues.push(&before, &after);
    if puzzle.is_goal(start) {
        return Ok(states);
    }

    while let Some(parent) = queues.pop() {
        successors.clear();
        puzzle.successors(states[parent as usize], &mut successors);
        meter.count(1, successors.len())?;
        let table = table_bytes::<S>(seen.capacity(), seen.len() + successors.len());
        meter.hold(
            table + list_bytes(&states, successors.len()) + queues.bytes() + puzzle.batch_bytes(),
        )?;
        describe(states[parent as usize].words(), &mut before);
        for &state in successors.iter().filter(|&&state| seen.insert(state)) {
            states.push(state);
            parents.push(parent);
            if puzzle.is_goal(state) {
                return Ok(path_to(states.len() as u32 - 1, &parents, &states));
            }
            meter.spend_on_estimates::<S>(1)?;
            describe(state.words(), &mut after);
            queues.push(&before, &after);
        }
    }
    Err(Stop::Unsolvable)
}

/// States are known by their numbers, in the order pushed.
struct Queues {
    by_novelty: BinaryHeap<Reverse<(u32, u32)>>,
    by_stage: Vec<Vec<u32>>,
    stage_indices: FxHashMap<u64, usize>,
    /// For a stage and a place, a bit for each place that has been seen with it.
    pairs: FxHashMap<(usize, u32), Vec<u64>>,
    pair_words: usize,
    is_expanded: Vec<bool>,
    is_random_turn: bool,
    rng: Rng,
}

impl Queues {
    fn new(seed: u64) -> Self {
        let (by_novelty, by_stage, stage_indices, pairs, is_expanded) = Default::default();
        Queues {
            by_novelty,
            by_stage,
            stage_indices,
            pairs,
            pair_words: 0,
            is_expanded,
            is_random_turn: false,
            rng: Rng::with_seed(seed),
        }
    }

    /// Only a piece that has moved since the `parent` can make anything new.
    fn push(&mut self, parent: &Features, state: &Features) {
        let number = self.is_expanded.len() as u32;
        let stages = self.by_stage.len();
        let stage = *self.stage_indices.entry(state.stage).or_insert(stages);
        self.by_stage.resize_with(stages.max(stage + 1), Vec::new);
        let words = state
            .places
            .iter()
            .max()
            .map_or(0, |&last| last as usize / 64 + 1);
        let mut staleness = 2;
        for &place in state
            .places
            .iter()
            .filter(|place| state.stage != parent.stage || !parent.places.contains(place))
        {
            let seen = self.pairs.entry((stage, place)).or_default();
            staleness = staleness.min(if seen.is_empty() { 0 } else { 2 });
            self.pair_words += words.saturating_sub(seen.len());
            seen.resize(words.max(seen.len()), 0);
            for &other in &state.places {
                let word = &mut seen[other as usize / 64];
                let bit = 1 << (other % 64);
                staleness = staleness.min(1 + u32::from(*word & bit != 0));
                *word |= bit;
            }
        }
        self.by_novelty
            .push(Reverse(((staleness << 24) | state.distance, number)));
        self.by_stage[stage].push(number);
        self.is_expanded.push(false);
    }

    fn pop(&mut self) -> Option<u32> {
        self.is_random_turn ^= true;
        let stage = self.rng.u32(..self.by_stage.len() as u32) as usize;
        loop {
            let states = &mut self.by_stage[stage];
            let number = match self.is_random_turn && !states.is_empty() {
                true => states.swap_remove(self.rng.u32(..states.len() as u32) as usize),
                false => self.by_novelty.pop()?.0.1,
            };
            if !std::mem::replace(&mut self.is_expanded[number as usize], true) {
                return Some(number);
            }
        }
    }

    fn bytes(&self) -> usize {
        32 * self.is_expanded.len() + 96 * self.pairs.len() + 8 * self.pair_words
    }
}
