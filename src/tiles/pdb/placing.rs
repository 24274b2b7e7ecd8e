//! Where one group's tiles and the blank are, and how far that is from the goal.

use super::distances::{change_of, twos_bit_at};
use super::group::Group;

#[derive(Clone, Copy, Default)]
pub struct Placing {
    /// A bit for each cell that the group covers.
    pub cells: u32,
    pub order: u16,
    pub blank: u8,
}

impl Placing {
    pub fn goal(group: &Group, blank: u8) -> Placing {
        Placing {
            cells: group.home,
            order: 0,
            blank,
        }
    }

    /// After one of the group's tiles has slid from one cell to another.
    #[inline(always)]
    pub fn slid(self, group: &Group, from: u8, to: u8) -> Placing {
        let carry = group.orders.carry(self.cells, from, to);
        Placing {
            cells: self.cells ^ (1 << from) ^ (1 << to),
            order: group.orders.after(carry, self.order),
            blank: from,
        }
    }

    /// The tables hold only one bit of the distance. So this walks to the goal, and counts the slides.
    pub fn distance_to(self, goal: Placing, group: &Group, bits: &[u8]) -> u8 {
        let goal_place = goal.place(group);
        let mut placing = self;
        let mut slides = 0;
        while placing.place(group) != goal_place && slides < u8::MAX {
            // Only a board that parity rules out has no way there.
            let Some(nearer) = placing.nearer_neighbour(group, bits) else {
                break;
            };
            placing = nearer;
            slides += 1;
        }
        slides
    }

    fn nearer_neighbour(self, group: &Group, bits: &[u8]) -> Option<Placing> {
        let ones_bit = group.zones.parity(self.cells) ^ group.zones.parity(group.home);
        let low_bits = twos_bit_at(bits, self.place(group)) | ones_bit as u32;
        let zone = group.zones.zone(self.cells, self.blank);
        for (from, to) in group.zones.slides(zone) {
            let neighbour = self.slid(group, from, to);
            if change_of(low_bits, twos_bit_at(bits, neighbour.place(group))) < 0 {
                return Some(neighbour);
            }
        }
        None
    }

    /// Where the tables have its bit.
    fn place(self, group: &Group) -> u32 {
        let set = group.zones.set_number(self.cells);
        group.bit(set, self.blank, self.order)
    }
}
