//! Expanding a batch of states, a piece at a time.
//!
//! Each stage takes one piece through a whole chunk of states. What depends only on the piece is then worked
//! out once, and the turns of a loop do not wait for each other, so the processor overlaps them.

use super::{Blocks, Place};
use crate::blocks::bit_layout::Field;
use crate::search::Bits;

/// A word has a bit for each state of a chunk, and the chunk's lists stay in the processor's first cache.
const CHUNK_LEN: usize = u64::BITS as usize;
/// A rectangle has three flips.
const MOST_SYMMETRIES: usize = 3;

/// What is worked out once for each state.
#[derive(Clone, Copy)]
struct Parent<const CELLS: usize, const WORDS: usize> {
    empty: Bits<CELLS>,
    /// A move is made on these too, which is cheaper than flipping every successor.
    images: [Bits<WORDS>; MOST_SYMMETRIES],
}

/// A state in which a piece may move.
struct Mover<const CELLS: usize> {
    parent: usize,
    from: usize,
    destinations: Bits<CELLS>,
}

impl<const CELLS: usize, const WORDS: usize> Blocks<CELLS, WORDS> {
    pub(super) fn expand_in_stages(
        &self,
        batch: &[Bits<WORDS>],
        out: &mut Vec<Bits<WORDS>>,
    ) -> usize {
        // The usual case gets a copy with a constant number of symmetries, and one for newer processors.
        match self.images.len() {
            1 if WORDS <= 2 => pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.expand_with(1, batch, out),
            ),
            symmetries => self.expand_with(symmetries, batch, out),
        }
    }

    #[inline(always)]
    fn expand_with(
        &self,
        symmetries: usize,
        batch: &[Bits<WORDS>],
        out: &mut Vec<Bits<WORDS>>,
    ) -> usize {
        let longest_chunk = batch.len().min(CHUNK_LEN);
        let bare_board = Parent {
            empty: self.floor,
            images: [Bits::EMPTY; MOST_SYMMETRIES],
        };
        let mut parents = Vec::with_capacity(longest_chunk);
        let mut cell_sets = vec![Bits::EMPTY; longest_chunk];
        // A row for each piece, with its first cell in each state of the chunk.
        let mut first_cells = vec![0; self.piece_count() * longest_chunk];
        let mut movers = Vec::with_capacity(longest_chunk);
        let mut goal_piece_moves = Vec::new();
        out.clear();

        for chunk in batch.chunks(CHUNK_LEN) {
            let rows_of = |kind: usize| {
                let pieces = &self.kinds[kind].pieces;
                pieces.start * chunk.len()..pieces.end * chunk.len()
            };
            parents.clear();
            parents.resize(chunk.len(), bare_board);
            for kind in 0..self.kinds.len() {
                let rows = &mut first_cells[rows_of(kind)];
                self.decode_kind(kind, chunk, &mut cell_sets, rows);
                for row in rows.chunks_exact(chunk.len()) {
                    self.put_down(symmetries, kind, row, &mut parents);
                }
            }
            for kind in 0..self.kinds.len() {
                let list = if self.kinds[kind].goals.is_empty() {
                    &mut *out
                } else {
                    &mut goal_piece_moves
                };
                for row in first_cells[rows_of(kind)].chunks_exact(chunk.len()) {
                    self.find_movers(kind, row, &parents, &mut movers);
                    self.make_moves(symmetries, kind, &movers, chunk, &parents, list);
                }
            }
        }
        let non_goal_moves = out.len();
        out.append(&mut goal_piece_moves);
        non_goal_moves
    }

    /// Fills in a row of first cells for each piece of the kind.
    #[inline(always)]
    fn decode_kind(
        &self,
        kind: usize,
        chunk: &[Bits<WORDS>],
        cell_sets: &mut [Bits<CELLS>],
        rows: &mut [u16],
    ) {
        match self.layout.fields[kind] {
            Field::Slot(slot) => {
                for (first, state) in rows.iter_mut().zip(chunk) {
                    *first = self.layout.in_slot(&state.0, slot) as u16;
                }
            }
            Field::Code(code) => {
                cell_sets.fill(self.floor);
                for digit in self.layout.digits_of(code) {
                    for (cells, state) in cell_sets.iter_mut().zip(chunk) {
                        *cells = digit.matching(&state.0, *cells);
                    }
                }
                for row in rows.chunks_exact_mut(chunk.len()) {
                    for (first, cells) in row.iter_mut().zip(&mut *cell_sets) {
                        *first = cells.pop() as u16;
                    }
                }
            }
        }
    }

    /// Takes one piece's cells from those that are empty, and adds the piece to the images.
    #[inline(always)]
    fn put_down(
        &self,
        symmetries: usize,
        kind: usize,
        row: &[u16],
        parents: &mut [Parent<CELLS, WORDS>],
    ) {
        for (parent, &first) in parents.iter_mut().zip(row) {
            let place: Place = self.place(kind, first.into());
            parent.empty = parent.empty ^ self.body(place);
            for (symmetry, image) in parent.images[..symmetries].iter_mut().enumerate() {
                *image = self.image_toggled(symmetry, *image, place);
            }
        }
    }

    /// The states in which one piece may move, and where to.
    #[inline(always)]
    fn find_movers(
        &self,
        kind: usize,
        row: &[u16],
        parents: &[Parent<CELLS, WORDS>],
        movers: &mut Vec<Mover<CELLS>>,
    ) {
        // Where it can move follows no pattern, so those states are gathered as bits, without a branch.
        let mut movable: u64 = 0;
        for (parent, &first) in parents.iter().zip(row).rev() {
            let place = self.place(kind, first.into());
            movable = 2 * movable + u64::from(self.may_move(place, parent.empty));
        }
        movers.clear();
        for parent in Bits([movable]).iter() {
            let from = usize::from(row[parent]);
            movers.push(Mover {
                parent,
                from,
                destinations: self.destinations(kind, from, parents[parent].empty),
            });
        }
    }

    #[inline(always)]
    fn make_moves(
        &self,
        symmetries: usize,
        kind: usize,
        movers: &[Mover<CELLS>],
        chunk: &[Bits<WORDS>],
        parents: &[Parent<CELLS, WORDS>],
        out: &mut Vec<Bits<WORDS>>,
    ) {
        for mover in movers {
            let parent = &parents[mover.parent];
            let from = self.place(kind, mover.from);
            let lifted = self.toggled(chunk[mover.parent], from);
            let mut destinations = mover.destinations;
            while !destinations.is_empty() {
                let to = self.place(kind, destinations.pop());
                let mut least = self.toggled(lifted, to);
                for (symmetry, &image) in parent.images[..symmetries].iter().enumerate() {
                    let lifted = self.image_toggled(symmetry, image, from);
                    least = least.least(self.image_toggled(symmetry, lifted, to));
                }
                out.push(least);
            }
        }
    }
}
