//! A cheap first defence against repeated states.
//!
//! Two in three successors were closed a moment ago, in no pattern that a processor could predict. This
//! cache catches most of them without a branch, so nearly every state that the hash set sees is new.

use crate::search::State;

/// With 4,096 slots of one word, it stays in the processor's first cache.
const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;

/// It holds the last state seen for each hash value, and simply forgets the one before.
pub struct RecentCache<S>(Vec<S>);

impl<S: State> RecentCache<S> {
    /// It begins by holding one state.
    pub fn new(state: S) -> Self {
        RecentCache(vec![state; SLOTS])
    }

    /// Compacts the states that it does not hold to the front, and returns them.
    #[inline(never)]
    pub fn not_held<'a>(&self, states: &'a mut [S]) -> &'a [S] {
        let slots = &self.0[..SLOTS];
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            states[kept] = state;
            kept += usize::from(slots[slot_of(state)] != state);
        }
        &states[..kept]
    }

    pub fn bytes(&self) -> usize {
        SLOTS * size_of::<S>()
    }

    /// Drops the states that it holds, and takes in the others.
    #[inline(never)]
    pub fn drop_recent(&mut self, list: &mut Vec<S>) {
        let slots = &mut self.0[..SLOTS];
        let states = list.as_mut_slice();
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            let last = std::mem::replace(&mut slots[slot_of(state)], state);
            // Every state is written, and the count decides whether it stays.
            states[kept] = state;
            kept += usize::from(last != state);
        }
        list.truncate(kept);
    }
}

#[inline]
fn slot_of<S: State>(state: S) -> usize {
    (state.mixed() >> (64 - SLOT_BITS)) as usize
}
