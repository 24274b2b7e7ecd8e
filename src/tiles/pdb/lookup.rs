//! The tables as a heuristic. A move touches one group, so it costs one lookup in each view.

use super::{Group, MAX_CELLS, Tables, orders};
use crate::tiles::TileRules;
use crate::tiles::automaton::Slide;
use crate::tiles::board::Board;
use crate::tiles::heuristics::TileHeuristic;

/// Room for any cell or tile, rounded up so that an index needs only a mask.
const SLOTS: usize = MAX_CELLS.next_power_of_two();

/// The board as it is, or reflected. The larger of the two sums is the estimate.
struct View {
    cell: [u8; SLOTS],
    /// For each tile, its home cell in this view, and its group.
    home: [u8; SLOTS],
    group: [u8; SLOTS],
}

/// Where a group's tiles are.
#[derive(Clone, Copy)]
struct Placing {
    cells: u32,
    order: u32,
}

/// What a node knows in one view.
#[derive(Clone, Copy)]
struct Side<const GROUPS: usize> {
    placings: [Placing; GROUPS],
    /// A byte for each group.
    distances: u32,
}

impl<const GROUPS: usize> Side<GROUPS> {
    const EMPTY: Self = Side {
        placings: [Placing { cells: 0, order: 0 }; GROUPS],
        distances: 0,
    };

    /// The multiplication adds the four bytes up in the top one.
    #[inline(always)]
    fn sum(&self) -> u32 {
        self.distances.wrapping_mul(0x0101_0101) >> 24
    }
}

#[derive(Clone, Copy)]
pub struct Memo<const GROUPS: usize>([Side<GROUPS>; 2]);

/// For partitions into at most `GROUPS` groups.
pub struct Patterns<const GROUPS: usize> {
    tables: Tables,
    views: Vec<View>,
}

impl<const GROUPS: usize> Patterns<GROUPS> {
    pub fn new(tables: Tables, rules: &TileRules) -> Self {
        let view = |cells: &Vec<u8>| {
            let mut view = View {
                cell: [0; SLOTS],
                home: [0; SLOTS],
                group: [u8::MAX; SLOTS],
            };
            view.cell[..cells.len()].copy_from_slice(cells);
            for (&tile, &home) in rules.goal.iter().zip(cells) {
                let group = tables
                    .groups
                    .iter()
                    .position(|group| (group.home >> home) & 1 == 1);
                view.home[usize::from(tile)] = home;
                view.group[usize::from(tile)] = group.map_or(u8::MAX, |group| group as u8);
            }
            view
        };
        Patterns {
            views: tables.partition.views.iter().map(view).collect(),
            tables,
        }
    }

    /// Bit 1 of a placing's distance, in its place.
    #[inline(always)]
    fn look_up(&self, bit: u32) -> u32 {
        ((u32::from(self.tables.bits[bit as usize / 8]) >> (bit % 8)) & 1) << 1
    }

    /// The distance one slide on. Of one more and one less, just one has the stored bit.
    #[inline(always)]
    fn change(&self, distance: u32, bit: u32) -> u32 {
        1u32.wrapping_sub(((distance + 1) & 2) ^ self.look_up(bit))
    }

    /// A placing's whole distance: the number of steps down to the goal, each found by its bit.
    fn measure(&self, group: &Group, mut placing: Placing, mut blank: u8) -> u32 {
        let goal = group.bit(group.home, self.tables.partition.blank as u8, 0);
        let parity = (group.zones.parity(placing.cells) ^ group.zones.parity(group.home)) as u32;
        // Right only in its two low bits, which is all that tells down from up.
        const HIGHEST_LEVEL: u32 = 0b1111_1100;
        let top =
            HIGHEST_LEVEL | self.look_up(group.bit(placing.cells, blank, placing.order)) | parity;
        let mut level = top;
        while group.bit(placing.cells, blank, placing.order) != goal && level > 0 {
            let mut neighbours = group
                .zones
                .slides(group.zones.zone(placing.cells, blank))
                .map(|(from, to)| (placing.slid(group, from, to), from));
            // Only a board that parity rules out has no way down.
            let Some(lower) = neighbours.find(|&(next, blank)| {
                self.change(level, group.bit(next.cells, blank, next.order)) != 1
            }) else {
                break;
            };
            (placing, blank) = lower;
            level -= 1;
        }
        top - level
    }
}

impl Placing {
    #[inline(always)]
    fn slid(self, group: &Group, from: u8, to: u8) -> Placing {
        let order = group
            .orders
            .after(group.orders.carry(self.cells, from, to), self.order);
        Placing {
            cells: self.cells ^ (1 << from) ^ (1 << to),
            order,
        }
    }
}

impl<const GROUPS: usize> TileHeuristic for Patterns<GROUPS> {
    type Memo = Memo<GROUPS>;

    fn evaluate<B: Board>(&self, board: B) -> Memo<GROUPS> {
        let mut sides = [Side::EMPTY; 2];
        let size = self.tables.partition.size.cells();
        for (side, view) in sides.iter_mut().zip(&self.views) {
            let mut tiles = [0; SLOTS];
            for cell in 0..size {
                tiles[usize::from(view.cell[cell])] = board.tile(cell);
            }
            for (index, group) in self.tables.groups.iter().enumerate() {
                let own = (0..size).filter(|&cell| usize::from(view.group[tiles[cell]]) == index);
                let homes: Vec<u8> = own.clone().map(|cell| view.home[tiles[cell]]).collect();
                side.placings[index] = Placing {
                    cells: own.map(|cell| 1 << cell).sum(),
                    order: orders::number(&homes),
                };
                side.distances |=
                    self.measure(group, side.placings[index], view.cell[board.blank()])
                        << (8 * index);
            }
        }
        Memo(sides)
    }

    /// Both views are always looked up: waiting for memory twice at once beats sometimes waiting once.
    #[inline(always)]
    fn update<B: Board>(&self, memo: &Memo<GROUPS>, before: B, slide: Slide, _: B) -> Memo<GROUPS> {
        let tile = before.tile(slide.to()) % SLOTS;
        let Memo(mut sides) = *memo;
        for (side, view) in self.views.iter().take(2).enumerate() {
            let side = &mut sides[side];
            let index = usize::from(view.group[tile]);
            let group = &self.tables.groups[index];
            let placing = &mut side.placings[index];
            let from = view.cell[slide.to() % SLOTS];
            let to = view.cell[slide.from() % SLOTS];
            *placing = placing.slid(group, from, to);
            let change = self.change(
                side.distances >> (8 * index),
                group.bit(placing.cells, from, placing.order),
            );
            side.distances = side.distances.wrapping_add(change << (8 * index));
        }
        Memo(sides)
    }

    #[inline(always)]
    fn value(&self, Memo([first, second]): &Memo<GROUPS>) -> u32 {
        first.sum().max(second.sum())
    }
}
