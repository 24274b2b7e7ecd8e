//! The tables as a heuristic. A move touches one group, so it costs one lookup in each view.

use super::group::Group;
use super::{MAX_CELLS, Tables, orders};
use crate::tiles::TileRules;
use crate::tiles::automaton::Slide;
use crate::tiles::board::Board;
use crate::tiles::heuristics::TileHeuristic;
use std::sync::Arc;

/// Room for any cell or tile, rounded up so that an index needs only a mask.
const SLOTS: usize = MAX_CELLS.next_power_of_two();
/// No partition has more.
const GROUPS: usize = 4;

/// The board as it is, or reflected, with its tiles split into groups.
#[derive(Clone, Copy)]
struct View {
    cell: [u8; SLOTS],
    /// For each tile, its home cell in this view, and its group.
    home: [u8; SLOTS],
    group: [u8; SLOTS],
}

/// One of the tables' splits, with one of their maps of cells. Both are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub split: usize,
    pub cell_map: usize,
}

/// Where a group's tiles are.
#[derive(Clone, Copy)]
struct Placing {
    cells: u32,
    order: u16,
}

/// What a node knows in one view. The parts of the groups' placings are kept apart, to take less room.
#[derive(Clone, Copy, Default)]
pub struct Side {
    cells: [u32; GROUPS],
    orders: [u16; GROUPS],
    /// A byte for each group.
    distances: u32,
}

/// One slide's lookup in one view, on its way through the stages: [`Patterns::begin`], [`Patterns::slide`],
/// [`Patterns::locate`] and [`Probe::finish`].
#[derive(Clone, Copy, Default)]
pub struct Probe {
    cells: u32,
    order: u16,
    group: u8,
    blank: u8,
    /// Each stage's result in turn: the cell that the tile goes to, the number of the set of cells, and the place
    /// of the bit.
    found: u32,
    distances: u32,
}

/// It has room for `VIEWS` views, which is a power of two. The largest of their sums is the estimate.
pub struct Patterns<const VIEWS: usize> {
    tables: Arc<Tables>,
    /// Those of each view. If it has fewer, the last is repeated.
    groups: [[Group; GROUPS]; VIEWS],
    group_count: usize,
    views: [View; VIEWS],
    /// A goal that no reflection leaves as it is has only one view.
    pub view_count: usize,
}

impl View {
    fn new(cells: &[u8], groups: &[Group], rules: &TileRules) -> View {
        let mut view = View {
            cell: [0; SLOTS],
            home: [0; SLOTS],
            group: [u8::MAX; SLOTS],
        };
        view.cell[..cells.len()].copy_from_slice(cells);
        for (&tile, &home) in rules.goal.iter().zip(cells) {
            let group = groups
                .iter()
                .position(|group| (group.home >> home) & 1 == 1);
            view.home[usize::from(tile)] = home;
            view.group[usize::from(tile)] = group.map_or(u8::MAX, |group| group as u8);
        }
        view
    }
}

impl Side {
    #[inline(always)]
    pub fn sum(&self) -> u32 {
        sum_of(self.distances)
    }

    #[inline(always)]
    pub fn take(&mut self, probe: &Probe) {
        let group = usize::from(probe.group) % GROUPS;
        self.cells[group] = probe.cells;
        self.orders[group] = probe.order;
        self.distances = probe.distances;
    }
}

impl Probe {
    /// Reads the bit, which is seldom in any cache. It returns the sum of the distances after the slide.
    #[inline(always)]
    pub fn finish(&mut self, bits: &[u8]) -> u32 {
        let stored = look_up(bits, self.found);
        let shift = 8 * (u32::from(self.group) % GROUPS as u32);
        self.distances = self
            .distances
            .wrapping_add(change(self.distances >> shift, stored) << shift);
        sum_of(self.distances)
    }
}

/// Bit 1 of a placing's distance, in its place.
#[inline(always)]
fn look_up(bits: &[u8], bit: u32) -> u32 {
    ((u32::from(bits[bit as usize / 8]) >> (bit % 8)) & 1) << 1
}

/// The multiplication adds the four bytes up in the top one.
#[inline(always)]
fn sum_of(distances: u32) -> u32 {
    distances.wrapping_mul(0x0101_0101) >> 24
}

/// What one slide adds to a distance: 1 or -1. Of one more and one less, just one has the stored bit.
#[inline(always)]
fn change(distance: u32, stored: u32) -> u32 {
    1u32.wrapping_sub(((distance + 1) & 2) ^ stored)
}

impl<const VIEWS: usize> Patterns<VIEWS> {
    pub fn new(tables: Arc<Tables>, outlooks: &[Outlook], rules: &TileRules) -> Self {
        let partition = &tables.partition;
        let outlook_of = |view: usize| outlooks[view.min(outlooks.len() - 1)];
        let groups: [[Group; GROUPS]; VIEWS] = std::array::from_fn(|view| {
            let split = &partition.splits[outlook_of(view).split];
            std::array::from_fn(|index| tables.groups[split[index.min(split.len() - 1)]].clone())
        });
        let views = std::array::from_fn(|view| {
            View::new(
                &partition.views[outlook_of(view).cell_map],
                &groups[view],
                rules,
            )
        });
        Patterns {
            group_count: partition.splits[0].len(),
            groups,
            views,
            view_count: outlooks.len(),
            tables,
        }
    }

    /// Takes from a node what the later stages need, for one tile's slide in one view.
    #[inline(always)]
    pub fn begin(&self, view: usize, side: &Side, tile: usize, slide: Slide) -> Probe {
        let first_group = view * GROUPS;
        let view = &self.views[view];
        let group = usize::from(view.group[tile % SLOTS]) % GROUPS;
        Probe {
            cells: side.cells[group],
            order: side.orders[group],
            group: (first_group + group) as u8,
            blank: view.cell[slide.to() % SLOTS],
            found: view.cell[slide.from() % SLOTS].into(),
            distances: side.distances,
        }
    }

    /// Makes the slide in the group's placing. It returns the address of what [`Patterns::locate`] will read.
    #[inline(always)]
    pub fn slide(&self, probe: &mut Probe) -> *const u8 {
        let group = &self.groups.as_flattened()[usize::from(probe.group) % (VIEWS * GROUPS)];
        let placing = Placing {
            cells: probe.cells,
            order: probe.order,
        }
        .slid(group, probe.blank, probe.found as u8);
        probe.cells = placing.cells;
        probe.order = placing.order;
        probe.found = group.zones.set_number(placing.cells);
        group.zones.address_of_set(probe.found)
    }

    /// Finds the place of the bit, in a table of zones that may be too large for the processor's nearest caches.
    /// It returns the index of the byte that [`Probe::finish`] will read.
    #[inline(always)]
    pub fn locate(&self, probe: &mut Probe) -> usize {
        let group = &self.groups.as_flattened()[usize::from(probe.group) % (VIEWS * GROUPS)];
        probe.found = group.bit(probe.found, probe.blank, probe.order);
        probe.found as usize / 8
    }

    /// A loop takes these once, since the compiler would otherwise find them again after every store.
    #[inline(always)]
    pub fn bits(&self) -> &[u8] {
        &self.tables.bits
    }

    /// A placing's whole distance: the number of steps down to the goal, each found by its bit.
    fn measure(&self, group: &Group, mut placing: Placing, mut blank: u8) -> u32 {
        let bit = |placing: Placing, blank: u8| {
            group.bit(group.zones.set_number(placing.cells), blank, placing.order)
        };
        let goal = bit(
            Placing {
                cells: group.home,
                order: 0,
            },
            self.tables.partition.blank as u8,
        );
        let parity = (group.zones.parity(placing.cells) ^ group.zones.parity(group.home)) as u32;
        // The walk starts from a level that is right only in its two low bits. That is enough to tell down from up.
        const HIGHEST_LEVEL: u32 = 0b1111_1100;
        let top = HIGHEST_LEVEL | look_up(self.bits(), bit(placing, blank)) | parity;
        let mut level = top;
        while bit(placing, blank) != goal && level > 0 {
            let slides = group.zones.slides(group.zones.zone(placing.cells, blank));
            let mut neighbours = slides.map(|(from, to)| (placing.slid(group, from, to), from));
            // Only a board that parity rules out has no way down.
            let Some(lower) = neighbours
                .find(|&(next, blank)| change(level, look_up(self.bits(), bit(next, blank))) != 1)
            else {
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

impl<const VIEWS: usize> TileHeuristic for Patterns<VIEWS> {
    type Memo = [Side; VIEWS];

    fn evaluate<B: Board>(&self, board: B) -> [Side; VIEWS] {
        let mut sides = [Side::default(); VIEWS];
        let size = self.tables.partition.size.cells();
        for (number, side) in sides[..self.view_count].iter_mut().enumerate() {
            let view = &self.views[number];
            let mut tiles = [0; SLOTS];
            for cell in 0..size {
                tiles[usize::from(view.cell[cell])] = board.tile(cell);
            }
            for (index, group) in self.groups[number][..self.group_count].iter().enumerate() {
                let own = (0..size).filter(|&cell| usize::from(view.group[tiles[cell]]) == index);
                let homes: Vec<u8> = own.clone().map(|cell| view.home[tiles[cell]]).collect();
                let placing = Placing {
                    cells: own.map(|cell| 1 << cell).sum(),
                    order: orders::number(&homes),
                };
                side.cells[index] = placing.cells;
                side.orders[index] = placing.order;
                side.distances |=
                    self.measure(group, placing, view.cell[board.blank()]) << (8 * index);
            }
        }
        sides
    }

    /// All views are always looked up: waiting for memory several times at once beats sometimes waiting once.
    #[inline(always)]
    fn update<B: Board>(
        &self,
        memo: &[Side; VIEWS],
        before: B,
        slide: Slide,
        _: B,
    ) -> [Side; VIEWS] {
        let tile = before.tile(slide.to());
        let mut sides = *memo;
        for (view, side) in sides.iter_mut().enumerate().take(self.view_count) {
            let mut probe = self.begin(view, side, tile, slide);
            self.slide(&mut probe);
            self.locate(&mut probe);
            probe.finish(self.bits());
            side.take(&probe);
        }
        sides
    }

    #[inline(always)]
    fn value(&self, sides: &[Side; VIEWS]) -> u32 {
        sides.iter().map(Side::sum).fold(0, u32::max)
    }
}
