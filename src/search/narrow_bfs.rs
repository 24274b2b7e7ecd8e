//! A beam search without a heuristic: it is breadth-first, but keeps only so many states of each layer, and keeps
//! them varied.
//!
//! On a crowded board no heuristic tells which states lead on, and most moves only shuffle small pieces. So when a
//! layer is too wide, each *stage* (a place of the goal pieces) gets an equal share of it. Within a share, the states
//! are preferred whose *arrangement* (the places of the large pieces) has been kept least often, in this layer and all
//! earlier ones.

use super::limits::{list_bytes, table_bytes};
use super::shorten::path_to;
use super::{Limit, Meter, Puzzle, State};
use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

/// What the search sees of a state. Each part is a number that is equal for states that are alike in it.
#[derive(Clone, Copy)]
pub struct Traits {
    pub stage: u64,
    pub arrangement: u64,
}

pub type TraitsOf<'a> = &'a dyn Fn(&[u64]) -> Traits;

pub struct Narrowing<'a> {
    /// The most states in a layer.
    pub width: usize,
    /// Where states have many successors, a layer is narrower, so that it has only about this many.
    pub layer_successors: usize,
    /// No longer solution is wanted.
    pub most_moves: usize,
    /// It gives up after the layer in which it has generated more.
    pub most_successors: u64,
    pub traits_of: TraitsOf<'a>,
    pub seed: u64,
}

/// A state of the next layer, with the number of its parent.
type Child<S> = (S, u32);

/// The start must be no goal. It is incomplete, so `None` proves nothing.
pub fn narrow_bfs<S: State>(
    puzzle: &dyn Puzzle<S>,
    narrowing: &Narrowing,
    start: S,
    meter: &mut Meter,
) -> Result<Option<Vec<S>>, Limit> {
    let mut states = vec![start];
    let mut parents = vec![0];
    let mut closed = FxHashSet::from_iter([start]);
    let mut chooser = Chooser::new(narrowing.seed);
    let mut layer = 0..1;
    let mut children: Vec<Child<S>> = Vec::new();
    let mut in_layer = FxHashSet::default();
    let mut successors = Vec::new();

    for _ in 0..narrowing.most_moves {
        children.clear();
        in_layer.clear();
        let mut generated = 0;
        for parent in layer.clone() {
            successors.clear();
            puzzle.successors(states[parent], &mut successors);
            meter.count(1, successors.len())?;
            generated += successors.len();
            for &state in &successors {
                if in_layer.insert(state) && !closed.contains(&state) {
                    children.push((state, parent as u32));
                }
            }
        }
        if let Some(&(goal, parent)) = children.iter().find(|(state, _)| puzzle.is_goal(*state)) {
            let mut path = path_to(parent, &parents, &states);
            path.push(goal);
            return Ok(Some(path));
        }
        let affordable = narrowing.layer_successors.saturating_mul(layer.len()) / generated.max(1);
        let width = narrowing.width.min(affordable).max(1);
        let sets = table_bytes::<S>(closed.capacity(), closed.len() + width)
            + table_bytes::<S>(in_layer.capacity(), 2 * in_layer.len());
        let lists = list_bytes(&states, width)
            + list_bytes(&parents, width)
            + list_bytes(&children, children.len());
        meter.reserve_memory(sets + lists + chooser.bytes_for(children.len()))?;

        layer.start = states.len();
        for index in chooser.choose(&children, width, narrowing.traits_of) {
            let (state, parent) = children[index];
            closed.insert(state);
            states.push(state);
            parents.push(parent);
        }
        layer.end = states.len();
        if layer.is_empty() || meter.counters.generated(true) > narrowing.most_successors {
            break;
        }
    }
    Ok(None)
}

struct Chooser {
    /// For each arrangement, its index in `times_kept`.
    arrangements: FxHashMap<u64, usize>,
    times_kept: Vec<u32>,
    rng: Rng,
}

#[derive(Clone, Copy)]
struct Candidate {
    child: usize,
    arrangement: usize,
    /// How often its arrangement has been kept, if every candidate before it is.
    commonness: u32,
}

impl Chooser {
    fn new(seed: u64) -> Self {
        Chooser {
            arrangements: FxHashMap::default(),
            times_kept: Vec::new(),
            rng: Rng::with_seed(seed),
        }
    }

    /// The indices of the children to keep.
    fn choose<S: State>(
        &mut self,
        children: &[Child<S>],
        width: usize,
        traits_of: TraitsOf,
    ) -> Vec<usize> {
        let mut shares = self.candidates_by_stage(children, traits_of);
        // What a small stage leaves of its share goes to the larger ones.
        shares.sort_by_key(Vec::len);
        let stages = shares.len();
        let mut kept = Vec::new();
        for (index, mut candidates) in shares.into_iter().enumerate() {
            let room = width - kept.len();
            // With more stages than room, it is the rare ones that keep a state.
            let share = (room / (stages - index)).max(1).min(room);
            if share < candidates.len() {
                // The sort is stable, so that no version of the library gives another path.
                candidates.sort_by_key(|candidate| candidate.commonness);
                for dropped in candidates.drain(share..) {
                    self.times_kept[dropped.arrangement] -= 1;
                }
            }
            kept.extend(candidates.iter().map(|candidate| candidate.child));
        }
        kept
    }

    /// It counts every one as kept.
    fn candidates_by_stage<S: State>(
        &mut self,
        children: &[Child<S>],
        traits_of: TraitsOf,
    ) -> Vec<Vec<Candidate>> {
        let mut order = Vec::from_iter(0..children.len());
        self.rng.shuffle(&mut order);
        let mut stages: FxHashMap<u64, usize> = FxHashMap::default();
        let mut shares: Vec<Vec<Candidate>> = Vec::new();
        for child in order {
            let traits = traits_of(children[child].0.words());
            let stage = *stages.entry(traits.stage).or_insert(shares.len());
            if stage == shares.len() {
                shares.push(Vec::new());
            }
            let arrangement = *self
                .arrangements
                .entry(traits.arrangement)
                .or_insert(self.times_kept.len());
            if arrangement == self.times_kept.len() {
                self.times_kept.push(0);
            }
            shares[stage].push(Candidate {
                child,
                arrangement,
                commonness: self.times_kept[arrangement],
            });
            self.times_kept[arrangement] += 1;
        }
        shares
    }

    fn bytes_for(&self, children: usize) -> usize {
        let table = table_bytes::<(u64, usize)>(
            self.arrangements.capacity(),
            self.arrangements.len() + children,
        );
        table + list_bytes(&self.times_kept, children) + 3 * children * size_of::<Candidate>()
    }
}
