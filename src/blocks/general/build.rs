//! Turning a puzzle's rules into the engine's tables.

use super::{Blocks, Footprint, Kind, Place};
use crate::blocks::bit_layout::{Layout, Window};
use crate::blocks::rules::{self, BlockRules, Terrain};
use crate::blocks::symmetry::symmetries;
use crate::rules::{Direction, Metric};
use crate::search::Bits;

impl<const CELLS: usize, const WORDS: usize> Blocks<CELLS, WORDS> {
    pub fn new(rules: &BlockRules, use_symmetry: bool) -> Self {
        let layout = Layout::of(rules);
        let window = &layout.window;
        let bits = 0..window.cells.len();
        let mut engine = Blocks {
            kinds: rules
                .kinds
                .iter()
                .map(|kind| Kind::new(kind, rules, window))
                .collect(),
            footprints: Vec::new(),
            images: Vec::new(),
            floor: cells_where(window, &|cell| rules.terrain(cell) != Terrain::Wall),
            after_first_column: bits.filter(|bit| bit % window.size.columns != 0).collect(),
            metric: rules.metric,
            most_successors: most_successors(rules, window),
            only_goal: None,
            layout,
        };
        if use_symmetry {
            engine.images = symmetries(rules, &engine.layout);
            engine.only_goal = rules.only_goal();
        }
        if Self::HAS_FOOTPRINTS {
            let places = 0..engine.place(rules.kinds.len(), 0);
            engine.footprints = places.map(|place| engine.footprint(place)).collect();
        }
        engine
    }

    fn footprint(&self, place: Place) -> Footprint<CELLS, WORDS> {
        let (index, first) = self.kind_and_cell(place);
        let kind = &self.kinds[index];
        let is_allowed = |first: usize| !(kind.allowed & Bits::single(first)).is_empty();
        let mut footprint = Footprint {
            body: Bits::EMPTY,
            code: Bits::EMPTY,
            image_code: Bits::EMPTY,
            needs: [!Bits::EMPTY; 4],
        };
        if !is_allowed(first) {
            return footprint;
        }
        footprint.body = kind.body << first;
        self.layout.toggle(&mut footprint.code.0, index, first);
        if let Some(images) = self.images.first() {
            let (index, first) = self.kind_and_cell(images[place] as Place);
            self.layout
                .toggle(&mut footprint.image_code.0, index, first);
        }
        let size = self.layout.window.size;
        for way in Direction::ALL {
            if let Some(next) = size.offset(first, way.offset())
                && is_allowed(next)
            {
                footprint.needs[way as usize] = (kind.body << next) & !footprint.body;
            }
        }
        footprint
    }
}

impl<const CELLS: usize> Kind<CELLS> {
    fn new(kind: &rules::Kind, rules: &BlockRules, window: &Window) -> Self {
        let columns = window.size.columns as isize;
        let offset_of =
            |&(down, right): &(i8, i8)| (isize::from(down) * columns + isize::from(right)) as usize;
        let mut other_cells = kind.shape[1..].iter().map(offset_of);
        Kind {
            pieces: kind.pieces.clone(),
            body: kind.shape.iter().map(offset_of).collect(),
            offsets: std::array::from_fn(|_| other_cells.next().unwrap_or(0)),
            more_offsets: other_cells.collect(),
            allowed: cells_where(window, &|cell| rules.fits(kind, cell)),
            goals: window.set(&kind.goals),
        }
    }
}

fn cells_where<const CELLS: usize>(window: &Window, test: &dyn Fn(usize) -> bool) -> Bits<CELLS> {
    let bits = 0..window.cells.len();
    bits.filter(|&bit| test(window.cells[bit].into())).collect()
}

fn most_successors(rules: &BlockRules, window: &Window) -> usize {
    let most_by_metric = match rules.metric {
        Metric::Step => Direction::ALL.len(),
        Metric::Line => window.size.rows + window.size.columns,
        Metric::Piece => window.cells.len(),
    };
    let empty_cells = rules.empty_cells();
    let mut total = 0;
    for kind in &rules.kinds {
        // A piece that has moved covers some cell that was empty.
        let most_by_room = kind.shape.len() * empty_cells;
        total += kind.pieces.len() * most_by_metric.min(most_by_room);
    }
    total
}
