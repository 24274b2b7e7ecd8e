//! Moves for any board and any shapes. A set of cells takes `CELLS` words and a state `WORDS`.

mod build;
mod expand;

use super::bit_layout::{Field, Layout};
use crate::rules::{Metric, Move, Position};
use crate::search::{Bits, Puzzle, State};
use crate::solver::Engine;
use std::ops::Range;

/// What the heuristics for blocks need of an engine, whatever its width.
pub trait Pieces: Send + Sync {
    /// Appends the first cells of one kind's pieces, in reading order.
    fn first_cells(&self, state: &[u64], kind: usize, out: &mut Position);
}

pub trait BlockEngine<S: State>: Engine<S> + Pieces {
    fn pack_folded(&self, position: &[u16]) -> S {
        self.fold(self.pack(position))
    }
}

/// A kind and a first cell as one number, with the cell in the low bits.
type Place = usize;

struct Kind<const CELLS: usize> {
    pieces: Range<usize>,
    /// Its other cells, as bits after the first cell's. The first three are padded with zeros: most pieces
    /// have no more, and a loop of one length is easy to predict.
    offsets: [usize; 3],
    more_offsets: Vec<usize>,
    body: Bits<CELLS>,
    /// The first cells that walls, doors and edges allow.
    allowed: Bits<CELLS>,
    goals: Bits<CELLS>,
}

/// What a piece does at one place.
#[derive(Clone, Copy)]
struct Footprint<const CELLS: usize, const WORDS: usize> {
    body: Bits<CELLS>,
    /// Its bits in a state, and in the state's first image.
    code: Bits<WORDS>,
    image_code: Bits<WORDS>,
    /// For each direction, the cells that must be empty for a step. All of them, where there is no way.
    needs: [Bits<CELLS>; 4],
}

pub struct Blocks<const CELLS: usize, const WORDS: usize> {
    layout: Layout,
    kinds: Vec<Kind<CELLS>>,
    /// By place. On a large board this table would outgrow its use, and it is left empty.
    footprints: Vec<Footprint<CELLS, WORDS>>,
    /// For each symmetry but the identity, the image of each place.
    images: Vec<Vec<u32>>,
    floor: Bits<CELLS>,
    /// The cells with a neighbour to their left.
    after_first_column: Bits<CELLS>,
    metric: Metric,
    most_successors: usize,
    only_goal: Option<Position>,
}

impl<const CELLS: usize, const WORDS: usize> Blocks<CELLS, WORDS> {
    const HAS_FOOTPRINTS: bool = CELLS <= 2;

    #[inline(always)]
    fn place(&self, kind: usize, first: usize) -> Place {
        (kind << self.layout.cell_bits) | first
    }

    #[inline(always)]
    fn kind_and_cell(&self, place: Place) -> (usize, usize) {
        (
            place >> self.layout.cell_bits,
            place & ((1 << self.layout.cell_bits) - 1),
        )
    }

    /// The state with a piece put down on a place, or lifted from it.
    #[inline(always)]
    fn toggled(&self, mut state: Bits<WORDS>, place: Place) -> Bits<WORDS> {
        if Self::HAS_FOOTPRINTS {
            return state ^ self.footprints[place].code;
        }
        let (kind, first) = self.kind_and_cell(place);
        self.layout.toggle(&mut state.0, kind, first);
        state
    }

    #[inline(always)]
    fn cells_of(&self, state: &[u64], kind: usize) -> Bits<CELLS> {
        match self.layout.fields[kind] {
            Field::Slot(slot) => Bits::single(self.layout.in_slot(state, slot)),
            Field::Code(code) => self.layout.with_code(state, code, self.floor),
        }
    }

    /// The same for the state's image under one of the symmetries.
    #[inline(always)]
    fn image_toggled(&self, symmetry: usize, image: Bits<WORDS>, place: Place) -> Bits<WORDS> {
        if Self::HAS_FOOTPRINTS && symmetry == 0 {
            return image ^ self.footprints[place].image_code;
        }
        self.toggled(image, self.images[symmetry][place] as Place)
    }

    fn places_in(&self, state: &Bits<WORDS>) -> Vec<Place> {
        let mut places = Vec::with_capacity(self.piece_count());
        for kind in 0..self.kinds.len() {
            for first in self.cells_of(&state.0, kind).iter() {
                places.push(self.place(kind, first));
            }
        }
        places
    }

    #[inline(always)]
    fn body(&self, place: Place) -> Bits<CELLS> {
        if Self::HAS_FOOTPRINTS {
            return self.footprints[place].body;
        }
        let (kind, first) = self.kind_and_cell(place);
        self.kinds[kind].body << first
    }

    /// False only for a piece that cannot move.
    #[inline(always)]
    fn may_move(&self, place: Place, empty: Bits<CELLS>) -> bool {
        if !Self::HAS_FOOTPRINTS {
            return true;
        }
        let [up, left, right, down] = self.footprints[place].needs;
        let taken = !empty;
        (up & taken).is_empty()
            | (left & taken).is_empty()
            | (right & taken).is_empty()
            | (down & taken).is_empty()
    }

    /// Everywhere that one move can take the piece's first cell.
    #[inline(always)]
    fn destinations(&self, kind: usize, from: usize, empty: Bits<CELLS>) -> Bits<CELLS> {
        let kind = &self.kinds[kind];
        let start = Bits::single(from);
        let free = empty | (kind.body << from);
        let mut room = kind.allowed & free;
        for offset in kind.offsets {
            room = room & (free >> offset);
        }
        for &offset in &kind.more_offsets {
            room = room & (free >> offset);
        }
        let row = self.layout.window.size.columns;
        let above_and_below = |cells: Bits<CELLS>| (cells << row) | (cells >> row);
        let beside = |cells: Bits<CELLS>| {
            ((cells << 1) & self.after_first_column) | ((cells & self.after_first_column) >> 1)
        };
        let around = |cells| above_and_below(cells) | beside(cells);
        let steps = around(start) & room;
        match self.metric {
            _ if steps.is_empty() => steps,
            Metric::Step => steps,
            Metric::Line => {
                (spread(start, room, above_and_below) | spread(start, room, beside)) ^ start
            }
            Metric::Piece => spread(start | steps, room, around) ^ start,
        }
    }

    #[inline(always)]
    fn pack_with(
        &self,
        position: &[u16],
        toggled: impl Fn(Bits<WORDS>, Place) -> Bits<WORDS>,
    ) -> Bits<WORDS> {
        let mut state = Bits::EMPTY;
        for (index, kind) in self.kinds.iter().enumerate() {
            for &cell in &position[kind.pieces.clone()] {
                state = toggled(
                    state,
                    self.place(index, self.layout.window.bits[usize::from(cell)].into()),
                );
            }
        }
        state
    }

    fn piece_count(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.pieces.end)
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
        let nearer = reach | (neighbours(reach) & room);
        reach = nearer | (neighbours(nearer) & room);
        if reach == nearer {
            return reach;
        }
    }
}

impl<const CELLS: usize, const WORDS: usize> Puzzle<Bits<WORDS>> for Blocks<CELLS, WORDS> {
    fn is_goal(&self, state: Bits<WORDS>) -> bool {
        let mut wanted = self
            .kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| !kind.goals.is_empty())
            .peekable();
        wanted.peek().is_some()
            && wanted.all(|(index, kind)| (kind.goals & !self.cells_of(&state.0, index)).is_empty())
    }

    fn successors(&self, state: Bits<WORDS>, out: &mut Vec<Bits<WORDS>>) {
        let places = self.places_in(&state);
        let empty = places
            .iter()
            .fold(self.floor, |empty, &place| empty ^ self.body(place));
        let mut kind_at = [[0u16; 64]; CELLS];
        let kind_at = kind_at.as_flattened_mut();
        let mut firsts = Bits::<CELLS>::EMPTY;
        for &place in places.iter().filter(|&&place| self.may_move(place, empty)) {
            let (kind, first) = self.kind_and_cell(place);
            kind_at[first] = kind as u16;
            firsts = firsts | Bits::single(first);
        }
        for from in firsts.iter() {
            let kind = kind_at[from].into();
            let rest = self.toggled(state, self.place(kind, from));
            for to in self.destinations(kind, from, empty).iter() {
                out.push(self.toggled(rest, self.place(kind, to)));
            }
        }
    }

    fn most_successors(&self) -> usize {
        self.most_successors
    }

    fn fold(&self, state: Bits<WORDS>) -> Bits<WORDS> {
        if self.images.is_empty() {
            state
        } else {
            self.pack_folded(&self.unpack(state))
        }
    }

    fn expand(&self, batch: &[Bits<WORDS>], out: &mut Vec<Bits<WORDS>>) -> usize {
        self.expand_in_stages(batch, out)
    }
}

impl<const CELLS: usize, const WORDS: usize> Engine<Bits<WORDS>> for Blocks<CELLS, WORDS> {
    fn pack(&self, position: &[u16]) -> Bits<WORDS> {
        self.pack_with(position, |state, place| self.toggled(state, place))
    }

    fn unpack(&self, state: Bits<WORDS>) -> Position {
        let mut position = Vec::with_capacity(self.piece_count());
        for kind in 0..self.kinds.len() {
            self.first_cells(&state.0, kind, &mut position);
        }
        position
    }

    fn move_between(&self, state: Bits<WORDS>, successor: Bits<WORDS>) -> Move {
        let mut kinds = (0..self.kinds.len()).map(|kind| {
            (
                self.cells_of(&state.0, kind),
                self.cells_of(&successor.0, kind),
            )
        });
        let (before, after) = kinds
            .find(|(before, after)| before != after)
            .expect("a piece has moved");
        let cell = |mut cells: Bits<CELLS>| self.layout.window.cells[cells.pop()];
        Move::Slide {
            from: cell(before & !after),
            to: cell(after & !before),
        }
    }

    fn only_goal(&self) -> Option<Bits<WORDS>> {
        self.only_goal.as_ref().map(|goal| self.pack(goal))
    }
}

impl<const CELLS: usize, const WORDS: usize> Pieces for Blocks<CELLS, WORDS> {
    fn first_cells(&self, state: &[u64], kind: usize, out: &mut Position) {
        let mut cells = self.cells_of(state, kind);
        while !cells.is_empty() {
            out.push(self.layout.window.cells[cells.pop()]);
        }
    }
}

impl<const CELLS: usize, const WORDS: usize> BlockEngine<Bits<WORDS>> for Blocks<CELLS, WORDS> {
    fn pack_folded(&self, position: &[u16]) -> Bits<WORDS> {
        let mut least = self.pack(position);
        for symmetry in 0..self.images.len() {
            least = least.least(self.pack_with(position, |image, place| {
                self.image_toggled(symmetry, image, place)
            }));
        }
        least
    }
}
