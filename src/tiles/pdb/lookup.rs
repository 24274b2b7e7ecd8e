//! The tables as a heuristic. A slide touches one group, so it costs one lookup in each view.
//!
//! A lookup reads two tables that are too large for the processor's nearest caches. So it has four stages, and
//! `batch.rs` takes many lookups through one stage while the memory for the next is fetched.
//!
//! 1. [`Patterns::begin`] copies from the node what the others need.
//! 2. [`Patterns::slide`] makes the slide in the group's placing, and numbers the set of cells that it then covers.
//! 3. [`Patterns::locate`] reads that set's zones, and so finds the place of the placing's bit.
//! 4. [`Lookup::finish`] reads the bit, and so finds the new distance.

use super::Tables;
use super::distances::{Distances, MOST_GROUPS, twos_bit_at};
use super::group::Group;
use super::placing::Placing;
use super::view::{Outlook, View};
use crate::tiles::TileRules;
use crate::tiles::automaton::Slide;
use crate::tiles::board::Board;
use crate::tiles::heuristics::TileHeuristic;
use std::sync::Arc;

/// It has room for `VIEWS` views, which is a power of two. The largest of their sums is the estimate.
pub struct Patterns<const VIEWS: usize> {
    tables: Arc<Tables>,
    /// A goal that no reflection leaves as it is has only one view. The last view fills any room that is left.
    views: [View; VIEWS],
    pub view_count: usize,
    /// Those of each view. Here too the last fills any room that is left.
    groups: [[Group; MOST_GROUPS]; VIEWS],
    group_count: usize,
}

/// What a node carries for one view. The parts of the groups' placings are kept apart, to take less room.
#[derive(Clone, Copy, Default)]
pub struct ViewMemo {
    cells: [u32; MOST_GROUPS],
    orders: [u16; MOST_GROUPS],
    distances: Distances,
}

/// One slide's lookup in one view, on its way through the stages.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// The index of the tile's group among those of all the views.
    group: u8,
    /// The cell that the tile leaves for the blank's.
    from: u8,
    /// It is the parent's until the second stage.
    placing: Placing,
    /// The second stage finds it.
    set_number: u32,
    /// The third stage finds it.
    place: u32,
    /// They are the parent's until the last stage.
    distances: Distances,
}

impl ViewMemo {
    #[inline(always)]
    pub fn sum(&self) -> u32 {
        self.distances.sum()
    }

    /// Makes a parent's memo that of its child, from a finished lookup.
    #[inline(always)]
    pub fn apply(&mut self, lookup: &Lookup) {
        let group = lookup.group_in_view();
        self.cells[group] = lookup.placing.cells;
        self.orders[group] = lookup.placing.order;
        self.distances = lookup.distances;
    }
}

impl Lookup {
    #[inline(always)]
    fn group_in_view(&self) -> usize {
        usize::from(self.group) % MOST_GROUPS
    }

    /// It returns the sum of the distances after the slide.
    #[inline(always)]
    pub fn finish(&mut self, bits: &[u8]) -> u32 {
        let twos_bit = twos_bit_at(bits, self.place);
        self.distances = self.distances.after_slide(self.group_in_view(), twos_bit);
        self.distances.sum()
    }
}

impl<const VIEWS: usize> Patterns<VIEWS> {
    pub fn new(tables: Arc<Tables>, outlooks: &[Outlook], rules: &TileRules) -> Self {
        let partition = &tables.partition;
        let outlook_of_view: [Outlook; VIEWS] = filled_with_last(outlooks);
        let groups = outlook_of_view.map(|outlook| {
            let split = filled_with_last(&partition.splits[outlook.split]);
            split.map(|group| tables.groups[group].clone())
        });
        let views = std::array::from_fn(|view| {
            let cell_map = &partition.views[outlook_of_view[view].cell_map];
            View::new(cell_map, &groups[view], rules)
        });
        Patterns {
            views,
            view_count: outlooks.len(),
            groups,
            group_count: partition.splits[0].len(),
            tables,
        }
    }

    #[inline(always)]
    pub fn begin(&self, view_index: usize, memo: &ViewMemo, tile: usize, slide: Slide) -> Lookup {
        let view = &self.views[view_index];
        let group = view.group_of(tile) % MOST_GROUPS;
        // A `Slide` tells how the blank goes, and the tile goes the other way.
        Lookup {
            group: (view_index * MOST_GROUPS + group) as u8,
            from: view.cell(slide.to()),
            placing: Placing {
                cells: memo.cells[group],
                order: memo.orders[group],
                blank: view.cell(slide.from()),
            },
            set_number: 0,
            place: 0,
            distances: memo.distances,
        }
    }

    /// It returns the address of what [`Patterns::locate`] will read.
    #[inline(always)]
    pub fn slide(&self, lookup: &mut Lookup) -> *const u8 {
        let group = self.group_of(lookup);
        let before = lookup.placing;
        lookup.placing = before.slid(group, lookup.from, before.blank);
        lookup.set_number = group.zones.set_number(lookup.placing.cells);
        group.zones.address_of_set(lookup.set_number)
    }

    /// It returns the index of the byte that [`Lookup::finish`] will read.
    #[inline(always)]
    pub fn locate(&self, lookup: &mut Lookup) -> usize {
        let group = self.group_of(lookup);
        let placing = lookup.placing;
        lookup.place = group.bit(lookup.set_number, placing.blank, placing.order);
        lookup.place as usize / 8
    }

    /// A loop takes these once, since the compiler would otherwise find them again after every store.
    #[inline(always)]
    pub fn bits(&self) -> &[u8] {
        &self.tables.bits
    }

    /// The remainder changes nothing, but spares a check of the index.
    #[inline(always)]
    fn group_of(&self, lookup: &Lookup) -> &Group {
        &self.groups.as_flattened()[usize::from(lookup.group) % (VIEWS * MOST_GROUPS)]
    }

    fn memo_of<B: Board>(&self, view_index: usize, board: B) -> ViewMemo {
        let partition = &self.tables.partition;
        let view = &self.views[view_index];
        let mut memo = ViewMemo::default();
        let mut distances = [0; MOST_GROUPS];
        for (index, group) in self.groups[view_index][..self.group_count]
            .iter()
            .enumerate()
        {
            let placing = view.placing(index, board, partition.size.cells());
            let goal = Placing::goal(group, partition.blank as u8);
            memo.cells[index] = placing.cells;
            memo.orders[index] = placing.order;
            distances[index] = placing.distance_to(goal, group, self.bits());
        }
        memo.distances = Distances::of(distances);
        memo
    }
}

fn filled_with_last<T: Copy, const LEN: usize>(items: &[T]) -> [T; LEN] {
    std::array::from_fn(|index| items[index.min(items.len() - 1)])
}

impl<const VIEWS: usize> TileHeuristic for Patterns<VIEWS> {
    type Memo = [ViewMemo; VIEWS];

    fn evaluate<B: Board>(&self, board: B) -> Self::Memo {
        let mut memos = [ViewMemo::default(); VIEWS];
        for (view, memo) in memos.iter_mut().enumerate().take(self.view_count) {
            *memo = self.memo_of(view, board);
        }
        memos
    }

    /// All views are always looked up: waiting for memory several times at once beats sometimes waiting once.
    #[inline(always)]
    fn update<B: Board>(&self, memos: &Self::Memo, before: B, slide: Slide, _: B) -> Self::Memo {
        let tile = before.tile(slide.to());
        let mut memos = *memos;
        for (view, memo) in memos.iter_mut().enumerate().take(self.view_count) {
            let mut lookup = self.begin(view, memo, tile, slide);
            self.slide(&mut lookup);
            self.locate(&mut lookup);
            lookup.finish(self.bits());
            memo.apply(&lookup);
        }
        memos
    }

    #[inline(always)]
    fn value(&self, memos: &Self::Memo) -> u32 {
        memos.iter().map(ViewMemo::sum).fold(0, u32::max)
    }
}
