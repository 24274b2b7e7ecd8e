//! Moves for any board and any shapes. A set of cells takes `CELLS` words and a state `KEY` words.

use super::BlockEngine;
use super::bits::Bits;
use super::layout::{Field, Window, fields};
use super::symmetry::{Image, symmetries};
use crate::rules::blocks::Terrain;
use crate::rules::{BlockRules, Metric, Move, Position};
use crate::search::{Node, Puzzle};
use crate::solver::Engine;
use std::ops::Range;

#[derive(Clone)]
struct Kind<const CELLS: usize> {
    field: Field,
    pieces: Range<usize>,
    /// Its cells, as bits after the first cell's.
    offsets: Vec<usize>,
    body: Bits<CELLS>,
    /// The first cells that walls, doors and edges allow.
    places: Bits<CELLS>,
    goals: Bits<CELLS>,
}

#[derive(Clone)]
pub struct Blocks<const CELLS: usize, const KEY: usize> {
    window: Window,
    kinds: Vec<Kind<CELLS>>,
    /// The kinds that the goal speaks of.
    wanted: Vec<usize>,
    floor: Bits<CELLS>,
    /// The cells with a neighbour to their left.
    after_first_column: Bits<CELLS>,
    metric: Metric,
    symmetries: Vec<Vec<Image>>,
    far_end: Option<Position>,
}

impl<const CELLS: usize, const KEY: usize> BlockEngine for Blocks<CELLS, KEY> {
    fn new(rules: &BlockRules, shortcuts: bool) -> Self {
        let window = Window::of(rules);
        let columns = window.size.columns;
        let bits_where = |test: &dyn Fn(usize) -> bool| -> Bits<CELLS> {
            (0..window.cells.len()).filter(|&bit| test(window.cells[bit].into())).collect()
        };
        let kind = |(kind, field): (&crate::rules::blocks::Kind, Field)| {
            let offset =
                |&(down, right): &(i8, i8)| (down as isize * columns as isize + right as isize) as usize;
            Kind {
                field,
                pieces: kind.pieces.clone(),
                offsets: kind.shape[1..].iter().map(offset).collect(),
                body: kind.shape.iter().map(offset).collect(),
                places: bits_where(&|cell| rules.fits(kind, cell)),
                goals: window.set(&kind.goals),
            }
        };
        Blocks {
            kinds: rules.kinds.iter().zip(fields(rules, &window).0).map(kind).collect(),
            wanted: (0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].goals.is_empty()).collect(),
            floor: bits_where(&|cell| rules.terrain(cell) != Terrain::Wall),
            after_first_column: (0..window.cells.len()).filter(|bit| bit % columns != 0).collect(),
            metric: rules.metric,
            symmetries: if shortcuts { symmetries(rules, &window) } else { Vec::new() },
            far_end: rules.only_goal().filter(|_| shortcuts),
            window,
        }
    }

    fn first_cells(&self, key: &Bits<KEY>, kind: usize, mut visit: impl FnMut(u16)) {
        self.kinds[kind].field.read::<CELLS, KEY>(key).iter().for_each(|bit| visit(self.window.cells[bit]));
    }
}

impl<const CELLS: usize, const KEY: usize> Blocks<CELLS, KEY> {
    /// Fills in the first cells of each kind, and returns the empty cells.
    #[inline(always)]
    fn decode(&self, key: &Bits<KEY>, first_cells: &mut Vec<Bits<CELLS>>) -> Bits<CELLS> {
        first_cells.clear();
        first_cells.extend(self.kinds.iter().map(|kind| kind.field.read(key)));
        self.kinds.iter().zip(first_cells.iter()).fold(self.floor, |empty, (kind, &first)| {
            empty ^ kind.offsets.iter().fold(first, |covered, &offset| covered | first << offset)
        })
    }

    /// Everywhere that one move can take the piece whose first cell is `from`.
    #[inline(always)]
    fn destinations(&self, kind: &Kind<CELLS>, from: usize, empty: Bits<CELLS>) -> Bits<CELLS> {
        let (start, free) = (Bits::single(from), empty | kind.body << from);
        let room = kind.offsets.iter().fold(kind.places & free, |room, &offset| room & free >> offset);
        let row = self.window.size.columns;
        let above_and_below = |cells: Bits<CELLS>| cells << row | cells >> row;
        let beside = |cells: Bits<CELLS>| {
            cells << 1 & self.after_first_column | (cells & self.after_first_column) >> 1
        };
        let around = |cells| above_and_below(cells) | beside(cells);
        let steps = around(start) & room;
        match self.metric {
            _ if steps.is_empty() => steps,
            Metric::Step => steps,
            Metric::Line => (spread(start, room, above_and_below) | spread(start, room, beside)) ^ start,
            Metric::Piece => spread(start | steps, room, around) ^ start,
        }
    }

    /// A state's image under a symmetry. It also notes the first cells of each kind's image.
    fn flip(
        &self,
        symmetry: &[Image],
        first_cells: &[Bits<CELLS>],
        flipped: &mut Vec<Bits<CELLS>>,
    ) -> Bits<KEY> {
        flipped.clear();
        symmetry.iter().zip(first_cells).fold(Bits::EMPTY, |key, (image, cells)| {
            let cells = cells.iter().map(|bit| usize::from(image.first_cell[bit])).collect();
            flipped.push(cells);
            self.kinds[image.kind].field.toggled(key, cells)
        })
    }

    /// The state `key` with one of a kind's pieces, which stand on `cells`, lifted off `from`.
    #[inline(always)]
    fn lift(&self, key: Bits<KEY>, kind: usize, cells: Bits<CELLS>, from: usize) -> Lifted<'_, CELLS, KEY> {
        let field = &self.kinds[kind].field;
        Lifted { field, rest_of_key: field.toggled(key, cells), others: cells ^ Bits::single(from) }
    }
}

struct Lifted<'a, const CELLS: usize, const KEY: usize> {
    field: &'a Field,
    rest_of_key: Bits<KEY>,
    others: Bits<CELLS>,
}

impl<const CELLS: usize, const KEY: usize> Lifted<'_, CELLS, KEY> {
    #[inline(always)]
    fn put_on(&self, to: usize) -> Bits<KEY> {
        self.field.toggled(self.rest_of_key, self.others | Bits::single(to))
    }
}

#[inline(always)]
fn spread<const N: usize>(
    mut reach: Bits<N>,
    room: Bits<N>,
    neighbours: impl Fn(Bits<N>) -> Bits<N>,
) -> Bits<N> {
    loop {
        // Two steps to a test: most pieces go no further, so the test is easy to predict.
        let nearer = reach | neighbours(reach) & room;
        reach = nearer | neighbours(nearer) & room;
        if reach == nearer {
            return reach;
        }
    }
}

impl<const CELLS: usize, const KEY: usize> Puzzle for Blocks<CELLS, KEY> {
    type State = Bits<KEY>;
    type Move = Move;

    fn successors(&self, key: Bits<KEY>, mut visit: impl FnMut(Move, Bits<KEY>)) {
        self.successor_list(key).into_iter().for_each(|(step, next)| visit(step, next));
    }

    fn successor_list(&self, key: Bits<KEY>) -> Vec<(Move, Bits<KEY>)> {
        let (mut first_cells, mut list) = (Vec::new(), Vec::with_capacity(16));
        let empty = self.decode(&key, &mut first_cells);
        let pieces = first_cells
            .iter()
            .enumerate()
            .flat_map(|(kind, cells)| cells.iter().map(move |from| (from, kind)));
        let mut pieces: Vec<_> = pieces.collect();
        pieces.sort_unstable();
        for (from, kind) in pieces {
            for to in self.destinations(&self.kinds[kind], from, empty).iter() {
                let step = Move::Slide { from: self.window.cells[from], to: self.window.cells[to] };
                list.push((step, self.lift(key, kind, first_cells[kind], from).put_on(to)));
            }
        }
        list
    }

    fn is_goal(&self, key: Bits<KEY>) -> bool {
        let is_met = |&kind: &usize| (self.kinds[kind].goals & !self.kinds[kind].field.read(&key)).is_empty();
        !self.wanted.is_empty() && self.wanted.iter().all(is_met)
    }

    fn fold(&self, key: Bits<KEY>) -> Bits<KEY> {
        if self.symmetries.is_empty() {
            return key;
        }
        let (mut first_cells, mut flipped) = (Vec::new(), Vec::new());
        self.decode(&key, &mut first_cells);
        self.symmetries
            .iter()
            .map(|symmetry| self.flip(symmetry, &first_cells, &mut flipped))
            .fold(key, Ord::min)
    }

    /// Makes each move on the state's images too, which is cheaper than flipping every successor.
    fn expand(&self, batch: &[Node<Bits<KEY>>], children: &mut Vec<Node<Bits<KEY>>>) {
        let (mut first_cells, mut lifted_images) = (Vec::new(), Vec::new());
        let mut images = vec![(Bits::EMPTY, Vec::new()); self.symmetries.len()];
        for &Node { state: key, g } in batch {
            let empty = self.decode(&key, &mut first_cells);
            for (symmetry, (image_key, flipped)) in self.symmetries.iter().zip(&mut images) {
                *image_key = self.flip(symmetry, &first_cells, flipped);
            }
            for (index, (kind, &cells)) in self.kinds.iter().zip(&first_cells).enumerate() {
                for from in cells.iter() {
                    let destinations = self.destinations(kind, from, empty);
                    if destinations.is_empty() {
                        continue;
                    }
                    let lifted = self.lift(key, index, cells, from);
                    lifted_images.clear();
                    for (symmetry, (image_key, flipped)) in self.symmetries.iter().zip(&images) {
                        let Image { kind, first_cell } = &symmetry[index];
                        lifted_images.push((
                            self.lift(*image_key, *kind, flipped[index], first_cell[from].into()),
                            first_cell,
                        ));
                    }
                    for to in destinations.iter() {
                        let twins = lifted_images
                            .iter()
                            .map(|(image, first_cell)| image.put_on(first_cell[to].into()));
                        children.push(Node { state: twins.fold(lifted.put_on(to), Ord::min), g: g + 1 });
                    }
                }
            }
        }
    }
}

impl<const CELLS: usize, const KEY: usize> Engine for Blocks<CELLS, KEY> {
    fn pack(&self, position: &[u16]) -> Bits<KEY> {
        let add = |key, kind: &Kind<CELLS>| {
            kind.field.toggled(key, self.window.set::<CELLS>(&position[kind.pieces.clone()]))
        };
        self.kinds.iter().fold(Bits::EMPTY, add)
    }

    fn unpack(&self, key: Bits<KEY>) -> Position {
        self.position_of(&key, 0..self.kinds.len())
    }

    fn far_end(&self) -> Option<Bits<KEY>> {
        self.far_end.as_ref().map(|goal| self.pack(goal))
    }
}
