//! The tables as a heuristic. A move touches one group, so it costs one lookup in each view.

use super::{Group, MAX_CELLS, Tables, orders};
use crate::rules::TileRules;
use crate::search::Heuristic;
use crate::tiles::Tiles;
use crate::tiles::automaton::Slide;
use crate::tiles::board::Board;

/// Room for any cell or tile, rounded up so that an index needs only a mask.
const SLOTS: usize = MAX_CELLS.next_power_of_two();

/// The board as it is, or reflected. The larger of the two sums is the estimate.
struct View {
    cell: [u8; SLOTS],
    /// For each tile, its home cell in this view, and its group.
    home: [u8; SLOTS],
    group: [u8; SLOTS],
}

/// Where a group's tiles are, and how many moves they need.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Placing {
    cells: u32,
    order: u16,
    distance: u8,
}

#[derive(Clone, Copy)]
pub struct Memo<const GROUPS: usize> {
    placings: [[Placing; GROUPS]; 2],
    sums: [u8; 2],
}

/// For partitions into at most `GROUPS` groups.
pub struct Patterns<const GROUPS: usize> {
    tables: Tables,
    views: Vec<View>,
}

impl<const GROUPS: usize> Patterns<GROUPS> {
    pub fn new(tables: Tables, rules: &TileRules) -> Self {
        let view = |cells: &Vec<u8>| {
            let mut view = View { cell: [0; SLOTS], home: [0; SLOTS], group: [u8::MAX; SLOTS] };
            view.cell[..cells.len()].copy_from_slice(cells);
            for (&tile, &home) in rules.goal.iter().zip(cells) {
                let group = tables.groups.iter().position(|group| group.home >> home & 1 == 1);
                view.home[usize::from(tile)] = home;
                view.group[usize::from(tile)] = group.map_or(u8::MAX, |group| group as u8);
            }
            view
        };
        Patterns { views: tables.partition.views.iter().map(view).collect(), tables }
    }

    /// Bit 1 of a placing's distance, in its place.
    #[inline(always)]
    fn bit(&self, group: &Group, zone: usize, order: u16) -> u8 {
        let byte =
            self.tables.bits[group.first_byte + zone * group.orders.words() * 8 + usize::from(order / 8)];
        (byte >> (order % 8) & 1) << 1
    }

    /// The placing after one of its tiles slides. Of one more and one less, just one has the stored bit.
    #[inline(always)]
    fn slid(&self, group: &Group, before: Placing, from: u8, to: u8) -> Placing {
        let cells = before.cells ^ 1 << from ^ 1 << to;
        let order = group.orders.after(group.orders.carry(before.cells, from, to), before.order);
        let farther = before.distance.wrapping_add(1);
        let distance =
            farther.wrapping_sub(farther & 2 ^ self.bit(group, group.zones.zone(cells, from), order));
        Placing { cells, order, distance }
    }

    /// A placing's whole distance: the number of steps down to the goal, each found by its bit.
    fn measure(&self, group: &Group, cells: u32, order: u16, blank: u8) -> Placing {
        let mut zone = group.zones.zone(cells, blank);
        let parity = (group.zones.parity(cells) ^ group.zones.parity(group.home)) as u8;
        // Right only in its two low bits, which is all that tells down from up.
        let top = Placing { cells, order, distance: 252 | self.bit(group, zone, order) | parity };
        let goal_zone = group.zones.zone(group.home, self.tables.partition.blank as u8);
        let mut here = top;
        while (zone, here.order) != (goal_zone, 0) {
            let mut neighbours =
                group.zones.slides(zone).map(|(from, to)| (self.slid(group, here, from, to), from));
            let is_lower = |(next, _): &(Placing, u8)| Some(next.distance) == here.distance.checked_sub(1);
            // Only a board that parity rules out has no way down.
            let Some((lower, blank)) = neighbours.find(is_lower) else { break };
            (here, zone) = (lower, group.zones.zone(lower.cells, blank));
        }
        Placing { distance: top.distance - here.distance, ..top }
    }
}

impl<B: Board, const GROUPS: usize> Heuristic<Tiles<B>> for Patterns<GROUPS> {
    type Memo = Memo<GROUPS>;

    fn evaluate(&self, board: B) -> Memo<GROUPS> {
        let mut memo = Memo { placings: [[Placing::default(); GROUPS]; 2], sums: [0; 2] };
        let size = self.tables.partition.size.cells();
        for (side, view) in self.views.iter().enumerate() {
            let mut tiles = [0; SLOTS];
            (0..size).for_each(|cell| tiles[usize::from(view.cell[cell])] = board.tile(cell));
            for (index, group) in self.tables.groups.iter().enumerate() {
                let own = (0..size).filter(|&cell| usize::from(view.group[tiles[cell]]) == index);
                let homes: Vec<u8> = own.clone().map(|cell| view.home[tiles[cell]]).collect();
                let placing = self.measure(
                    group,
                    own.map(|cell| 1 << cell).sum(),
                    orders::number(&homes),
                    view.cell[board.blank()],
                );
                memo.placings[side][index] = placing;
                memo.sums[side] = memo.sums[side].wrapping_add(placing.distance);
            }
        }
        memo
    }

    #[inline(always)]
    fn update(&self, before: &Memo<GROUPS>, slide: Slide, after: B) -> Memo<GROUPS> {
        let tile = after.tile(slide.from.into()) % SLOTS;
        let mut memo = *before;
        for side in 0..2 {
            let Some(view) = self.views.get(side) else { break };
            let index = usize::from(view.group[tile]);
            let (from, to) =
                (view.cell[usize::from(slide.to) % SLOTS], view.cell[usize::from(slide.from) % SLOTS]);
            let old = before.placings[side][index];
            let new = self.slid(&self.tables.groups[index], old, from, to);
            memo.placings[side][index] = new;
            memo.sums[side] = before.sums[side].wrapping_add(new.distance).wrapping_sub(old.distance);
        }
        memo
    }

    #[inline(always)]
    fn value(&self, memo: &Memo<GROUPS>) -> u32 {
        memo.sums[0].max(memo.sums[1]).into()
    }
}
