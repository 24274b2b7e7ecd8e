//! Keeping distances up to date from tables that hold one bit of each.
//!
//! A slide makes a group's distance one more or one less. Those two numbers differ in their *twos bit*, the bit that
//! is worth two, so that bit of the new distance tells which of them it is.

/// No split has more groups.
pub const MOST_GROUPS: usize = 4;

/// The distances of one view's groups, a byte for each.
#[derive(Clone, Copy, Default)]
pub struct Distances(u32);

impl Distances {
    pub fn of(distances: [u8; MOST_GROUPS]) -> Distances {
        Distances(u32::from_le_bytes(distances))
    }

    /// The multiplication adds the four bytes up in the top one.
    #[inline(always)]
    pub fn sum(self) -> u32 {
        self.0.wrapping_mul(0x0101_0101) >> 24
    }

    /// After a slide in one group, whose new distance has that twos bit.
    #[inline(always)]
    pub fn after_slide(self, group: usize, twos_bit: u32) -> Distances {
        let shift = 8 * group;
        let change = change_of(self.0 >> shift, twos_bit);
        Distances(self.0.wrapping_add_signed(change << shift))
    }
}

/// The twos bit that the tables hold at a place, as 0 or 2.
#[inline(always)]
pub fn twos_bit_at(bits: &[u8], place: u32) -> u32 {
    let byte = u32::from(bits[place as usize / 8]);
    2 * ((byte >> (place % 8)) & 1)
}

/// What a slide adds to a distance, which is 1 or -1. Only the two low bits of the distance matter.
/// It is arithmetic and not an `if`, since the processor could not predict the branch.
#[inline(always)]
pub fn change_of(distance: u32, twos_bit_after: u32) -> i32 {
    let twos_bit_of_one_more = (distance + 1) & 2;
    let zero_if_one_more = twos_bit_of_one_more ^ twos_bit_after;
    1 - zero_if_one_more as i32
}

#[test]
fn the_twos_bit_tells_one_more_from_one_less_in_any_group() {
    let before = [7, 40, 1, 18];
    for group in 0..MOST_GROUPS {
        for change in [-1, 1] {
            let mut after: [u8; MOST_GROUPS] = before;
            after[group] = after[group].wrapping_add_signed(change);
            let twos_bit = u32::from(after[group] & 2);
            let found = Distances::of(before).after_slide(group, twos_bit);
            assert_eq!(found.0.to_le_bytes(), after);
            assert_eq!(found.sum(), 66u32.wrapping_add_signed(change.into()));
        }
    }
}
