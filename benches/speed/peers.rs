//! The programs that `hrd` is timed beside. Each is written the plain way, and checks its own answer.

use std::hint::black_box;

/// The classic layout, by the `pathfinding` crate's A* with Manhattan distance.
///
/// A board is the first cells of its singles, its horizontals, its verticals and its 2x2, packed into a
/// word, so that the comparison is of searches and not of a slow representation.
pub fn classic() {
    /// For each kind: where its first cells begin in the word, how many there can be, and its body.
    const KINDS: [(u32, u32, u64); 4] =
        [(0, 20, 0x1), (20, 19, 0x3), (39, 16, 0x11), (55, 0, 0x33)];
    const BIG_AT: u32 = KINDS[3].0;
    const START: u64 = 1 << BIG_AT | 0x909 << KINDS[2].0 | 0x200 << KINDS[1].0 | 0x9_6000;

    let manhattan = |board: &u64| 3 - (board >> BIG_AT) / 4 + (board >> BIG_AT & 3).abs_diff(1);
    let successors = |&board: &u64| {
        let big = board >> BIG_AT;
        let firsts = KINDS.map(|(at, count, _)| {
            if count == 0 {
                1 << big
            } else {
                board >> at & ((1 << count) - 1)
            }
        });
        let empty = 0xF_FFFF ^ (0..4).map(|kind| firsts[kind] * KINDS[kind].2).sum::<u64>();
        let beside = empty & empty >> 1;
        let above = empty & empty >> 4;
        let mut next = Vec::with_capacity(8);
        for (kind, (at, _, body)) in KINDS.into_iter().enumerate() {
            let width = 1 + (body >> 1 & 1);
            let height = 1 + (body >> 4 & 1);
            let row = if width == 2 { beside } else { empty };
            let column = if height == 2 { above } else { empty };
            let may_go_right = if width == 2 { 0x3_3333 } else { 0x7_7777 };
            let ways = [
                (row << 4, -4),
                (column << 1 & 0xE_EEEE, -1),
                (column >> width & may_go_right, 1),
                (row >> (4 * height), 4),
            ];
            for (open, by) in ways {
                let mut pieces = firsts[kind] & open;
                while pieces != 0 {
                    let from = pieces.trailing_zeros();
                    let to = from.wrapping_add_signed(by);
                    next.push((
                        board
                            ^ if kind == 3 {
                                u64::from(from ^ to)
                            } else {
                                1 << from | 1 << to
                            } << at,
                        1,
                    ));
                    pieces &= pieces - 1;
                }
            }
        }
        next
    };
    let found = pathfinding::prelude::astar(&black_box(START), successors, manhattan, |board| {
        manhattan(board) == 0
    });
    assert_eq!(found.map(|(_, moves)| moves), Some(116));
}

/// The second of Korf's hundred 15-puzzles, with the blank first in its goal.
pub const KORF_2: [usize; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

/// That board by recursive IDA* with Manhattan distance. Its time is the *unit*.
pub fn unit() {
    struct Search([usize; 16]);

    fn cost(tile: usize, cell: usize) -> usize {
        (tile >> 2).abs_diff(cell >> 2) + (tile & 3).abs_diff(cell & 3)
    }

    impl Search {
        fn reaches_goal(
            &mut self,
            blank: usize,
            came_from: usize,
            estimate: usize,
            budget: usize,
        ) -> bool {
            if estimate > budget || estimate == 0 {
                return estimate == 0;
            }
            let mut slide = |cell: usize| {
                cell != came_from && {
                    let tile = self.0[cell];
                    self.0[blank] = tile;
                    let is_found = self.reaches_goal(
                        cell,
                        blank,
                        estimate + cost(tile, blank) - cost(tile, cell),
                        budget - 1,
                    );
                    self.0[cell] = tile;
                    is_found
                }
            };
            blank > 3 && slide(blank - 4)
                || blank & 3 > 0 && slide(blank - 1)
                || blank & 3 < 3 && slide(blank + 1)
                || blank < 12 && slide(blank + 4)
        }
    }

    let estimate = KORF_2
        .iter()
        .enumerate()
        .filter(|&(_, &tile)| tile != 0)
        .map(|(cell, &tile)| cost(tile, cell))
        .sum();
    let mut bounds = (estimate..).step_by(2);
    assert_eq!(
        bounds.find(|&bound| Search(black_box(KORF_2)).reaches_goal(12, 12, estimate, bound)),
        Some(55)
    );
}
