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
        meter.reserve_memory(
            table
                + list_bytes(&states, successors.len())
                + list_bytes(&parents, successors.len())
                + queues.bytes()
                + puzzle.batch_bytes(),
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

/// What a state shows that its stage has not seen. The most promising is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    NewPlace,
    NewPair,
    Nothing,
}

/// States are known by their numbers, in the order pushed.
struct Queues {
    /// Each entry is a state's novelty, its distance and its number.
    by_novelty: BinaryHeap<Reverse<(Novelty, u16, u32)>>,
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
        Queues {
            by_novelty: BinaryHeap::new(),
            by_stage: Vec::new(),
            stage_indices: FxHashMap::default(),
            pairs: FxHashMap::default(),
            pair_words: 0,
            is_expanded: Vec::new(),
            is_random_turn: false,
            rng: Rng::with_seed(seed),
        }
    }

    /// Only a piece that has moved since the `parent` can make anything new.
    fn push(&mut self, parent: &Features, state: &Features) {
        let stage = *self
            .stage_indices
            .entry(state.stage)
            .or_insert(self.by_stage.len());
        if stage == self.by_stage.len() {
            self.by_stage.push(Vec::new());
        }
        let mut novelty = Novelty::Nothing;
        for &place in &state.places {
            if state.stage != parent.stage || !parent.places.contains(&place) {
                novelty = novelty.min(self.note_pairs(stage, place, &state.places));
            }
        }
        let number = self.is_expanded.len() as u32;
        let distance = u16::try_from(state.distance).unwrap_or(u16::MAX);
        self.by_novelty.push(Reverse((novelty, distance, number)));
        self.by_stage[stage].push(number);
        self.is_expanded.push(false);
    }

    /// Records that a place has been seen with these others, and says how new that is.
    fn note_pairs(&mut self, stage: usize, place: u32, others: &[u32]) -> Novelty {
        let seen = self.pairs.entry((stage, place)).or_default();
        let mut novelty = if seen.is_empty() {
            Novelty::NewPlace
        } else {
            Novelty::Nothing
        };
        let words = others
            .iter()
            .max()
            .map_or(0, |&last| last as usize / 64 + 1);
        if words > seen.len() {
            self.pair_words += words - seen.len();
            seen.resize(words, 0);
        }
        for &other in others {
            let word = &mut seen[other as usize / 64];
            let bit = 1 << (other % 64);
            if *word & bit == 0 {
                novelty = novelty.min(Novelty::NewPair);
            }
            *word |= bit;
        }
        novelty
    }

    fn pop(&mut self) -> Option<u32> {
        self.is_random_turn ^= true;
        let stage = self.rng.u32(..self.by_stage.len() as u32) as usize;
        loop {
            let states = &mut self.by_stage[stage];
            let number = if self.is_random_turn && !states.is_empty() {
                let chosen = self.rng.u32(..states.len() as u32);
                states.swap_remove(chosen as usize)
            } else {
                let Reverse((_, _, number)) = self.by_novelty.pop()?;
                number
            };
            if !std::mem::replace(&mut self.is_expanded[number as usize], true) {
                return Some(number);
            }
        }
    }

    fn bytes(&self) -> usize {
        /// A state's entries in both queues, with room for them to grow.
        const STATE_BYTES: usize = 32;
        /// An entry of `pairs`, with its list's allocation.
        const PLACE_BYTES: usize = 96;
        STATE_BYTES * self.is_expanded.len()
            + PLACE_BYTES * self.pairs.len()
            + size_of::<u64>() * self.pair_words
    }
}
