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

/// Breadth-first search for 6x6 Rush Hour alone, in line moves. Each card is a line of 36 cells, in which `A`
/// is the red car and `.` is empty. It returns the sum of their lengths.
pub fn rush_hour(cards: &str) -> usize {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut total = 0;
    for card in cards.lines() {
        let cells: Vec<u8> = card.bytes().filter(|&cell| cell != b'/').collect();
        let cars: Vec<Car> = (b'A'..=b'Z')
            .filter_map(|mark| Car::marked(mark, &cells))
            .collect();
        seen.clear();
        total += moves_to_exit(&cars, &mut seen);
    }
    total
}

struct Car {
    /// The cells that it covers at each offset from the left or the top.
    bodies: Vec<u64>,
    start: u64,
}

impl Car {
    fn marked(mark: u8, cells: &[u8]) -> Option<Car> {
        let first = cells.iter().position(|&cell| cell == mark)?;
        let length = cells.iter().filter(|&&cell| cell == mark).count();
        let (step, start) = if cells[first + 1] == mark {
            (1, first % 6)
        } else {
            (6, first / 6)
        };
        let body_at = |offset: usize| {
            (offset..offset + length)
                .map(|along| 1 << (first - start * step + along * step))
                .sum()
        };
        Some(Car {
            bodies: (0..=6 - length).map(body_at).collect(),
            start: start as u64,
        })
    }
}

/// A state has four bits for each car's offset, and the red car's are the lowest.
fn moves_to_exit(cars: &[Car], seen: &mut rustc_hash::FxHashSet<u64>) -> usize {
    let offset_of = |state: u64, index: usize| (state >> (4 * index) & 15) as usize;
    let start = cars
        .iter()
        .rev()
        .fold(0, |state, car| state << 4 | car.start);
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    seen.insert(start);
    while let Some((state, moves)) = queue.pop_front() {
        if offset_of(state, 0) == cars[0].bodies.len() - 1 {
            return moves;
        }
        let covered: u64 = cars
            .iter()
            .enumerate()
            .map(|(index, car)| car.bodies[offset_of(state, index)])
            .sum();
        for (index, car) in cars.iter().enumerate() {
            let from = offset_of(state, index);
            let others = covered - car.bodies[from];
            for way in [-1, 1] {
                let mut to = from.wrapping_add_signed(way);
                while car.bodies.get(to).is_some_and(|body| body & others == 0) {
                    let next = state & !(15 << (4 * index)) | (to as u64) << (4 * index);
                    if seen.insert(next) {
                        queue.push_back((next, moves + 1));
                    }
                    to = to.wrapping_add_signed(way);
                }
            }
        }
    }
    panic!("a card has no solution");
}
