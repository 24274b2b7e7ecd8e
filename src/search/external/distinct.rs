//! Picking out the new states of one part.
//!
//! Whether a state is a repeat follows no pattern, so a hash set would spend its time on branches that were
//! wrongly predicted. Here each slot of a table is *owned* by the first state that hashes to it. An owner is
//! new, and a state equal to its slot's owner is a repeat. Only the few others go through a hash set.

use super::run::PART_BITS;
use crate::search::{Bits, State};
use rustc_hash::FxHashSet;

/// With this many slots for each state, repeats included, about one state in ten finds another in its slot.
const SLOTS_PER_STATE: usize = 2;
/// What is found out about a group of states is gathered as the bits of a word, without a branch.
const GROUP_LEN: usize = u64::BITS as usize;

/// Its lists serve one part after another.
pub struct Distinct<S> {
    /// The slot of each state.
    slots: Vec<u32>,
    /// For each slot, the index of the state that owns it.
    owners: Vec<u32>,
    /// The states whose slot is owned by an unlike one.
    seen: FxHashSet<S>,
}

impl<S: State> Distinct<S> {
    /// What it needs beside each state: the table, rounded up, the state's slot, and a share of the set.
    pub const BYTES_PER_STATE: usize =
        (2 * SLOTS_PER_STATE + 1) * size_of::<u32>() + size_of::<S>() / 2;

    pub fn new() -> Self {
        Distinct {
            slots: Vec::new(),
            owners: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    /// Appends, once each, the states that are not among the first `old` of the list.
    pub fn append_new(&mut self, states: &[S], old: usize, new: &mut Vec<S>) {
        let slots = (SLOTS_PER_STATE * states.len()).next_power_of_two().max(2);
        let slot_bits = slots.ilog2();
        // The top bits of the hash are the same throughout a part.
        let slot_of = |state: &S| (state.mixed() << PART_BITS >> (64 - slot_bits)) as u32;
        self.slots.clear();
        self.slots.extend(states.iter().map(slot_of));
        self.owners.resize(slots, 0);
        let owners = self.owners.as_mut_slice();
        for (index, &slot) in self.slots.iter().enumerate().rev() {
            owners[slot as usize] = index as u32;
        }

        self.seen.clear();
        for first in (0..states.len()).step_by(GROUP_LEN) {
            let group = first..states.len().min(first + GROUP_LEN);
            let mut owning: u64 = 0;
            let mut undecided: u64 = 0;
            for index in group.rev() {
                let owner = owners[self.slots[index] as usize] as usize;
                owning = 2 * owning + u64::from((owner == index) & (index >= old));
                undecided = 2 * undecided + u64::from(states[owner] != states[index]);
            }
            for bit in Bits([owning]).iter() {
                new.push(states[first + bit]);
            }
            for bit in Bits([undecided]).iter() {
                let state = states[first + bit];
                if self.seen.insert(state) && first + bit >= old {
                    new.push(state);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;
    use std::collections::BTreeSet;

    #[test]
    fn the_new_states_are_the_difference_of_two_sets() {
        let mut rng = Rng::with_seed(1);
        let mut distinct = Distinct::new();
        for _ in 0..300 {
            let pool: Vec<u64> = (0..rng.usize(1..400)).map(|_| rng.u64(..)).collect();
            let states: Vec<u64> = (0..rng.usize(..400))
                .map(|_| pool[rng.usize(..pool.len())])
                .collect();
            let old = rng.usize(..=states.len());
            let older = BTreeSet::from_iter(&states[..old]);
            let newer = BTreeSet::from_iter(&states[old..]);
            let expected: Vec<u64> = newer.difference(&older).map(|&&state| state).collect();

            let mut new = Vec::new();
            distinct.append_new(&states, old, &mut new);
            new.sort_unstable();
            assert_eq!(new, expected);
        }
    }
}
