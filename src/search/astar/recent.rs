//! A cheap first defence against repeated states.
//!
//! Two in three successors were closed a moment ago, in no pattern that a processor could predict. This
//! cache catches most of them without a branch, so nearly every state that the hash set sees is new.

use crate::search::State;

/// With 4,096 slots of one word, it stays in the processor's first cache.
const SLOT_BITS: u32 = 12;
/// Where states have more successors than this, a layer has more repeats than those slots can catch. Four times as many
/// save a sixth of the time on Rush Hour.
const FEW_SUCCESSORS: usize = 32;
const LARGE_SLOT_BITS: u32 = 14;

/// It holds the last state seen for each hash value, and simply forgets the one before.
pub struct RecentCache<S> {
    slots: Vec<S>,
    slot_bits: u32,
}

impl<S: State> RecentCache<S> {
    /// It begins by holding one state.
    pub fn new(state: S, most_successors: usize) -> Self {
        let is_large = most_successors > FEW_SUCCESSORS && size_of::<S>() == size_of::<u64>();
        let slot_bits = if is_large { LARGE_SLOT_BITS } else { SLOT_BITS };
        RecentCache {
            slots: vec![state; 1 << slot_bits],
            slot_bits,
        }
    }

    /// Compacts the states that it does not hold to the front, and returns them.
    #[inline(never)]
    pub fn not_held<'a>(&self, states: &'a mut [S]) -> &'a [S] {
        let slots = &self.slots[..];
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            states[kept] = state;
            kept += usize::from(slots[slot_of(state, self.slot_bits)] != state);
        }
        &states[..kept]
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * size_of::<S>()
    }

    /// Drops the states that it holds, and takes in the others.
    #[inline(never)]
    pub fn drop_recent(&mut self, list: &mut Vec<S>) {
        let slots = &mut self.slots[..];
        let states = list.as_mut_slice();
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            let last = std::mem::replace(&mut slots[slot_of(state, self.slot_bits)], state);
            // Every state is written, and the count decides whether it stays.
            states[kept] = state;
            kept += usize::from(last != state);
        }
        list.truncate(kept);
    }
}

#[inline]
fn slot_of<S: State>(state: S, slot_bits: u32) -> usize {
    (state.mixed() >> (64 - slot_bits)) as usize
}
