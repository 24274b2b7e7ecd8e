//! Expanding a batch of states in three stages: the pieces that can move, where to, and the successors.
//!
//! Each stage is a short loop whose turns do not wait for each other, so the processor overlaps them.

use super::{Blocks, Place};
use crate::search::Bits;

/// The lists for this many states stay in the processor's first cache.
const CHUNK_LEN: usize = 32;
/// A rectangle has three flips.
const MOST_SYMMETRIES: usize = 3;

/// What is worked out once for each state.
struct Parent<const CELLS: usize, const WORDS: usize> {
    state: Bits<WORDS>,
    empty: Bits<CELLS>,
    /// A move is made on these too, which is cheaper than flipping every successor.
    images: [Bits<WORDS>; MOST_SYMMETRIES],
}

/// A piece that may move.
struct Mover<const CELLS: usize> {
    parent: usize,
    from: Place,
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
        let mut places = vec![0; self.piece_count()];
        let mut parents = Vec::with_capacity(batch.len().min(CHUNK_LEN));
        let mut movers = Vec::with_capacity(parents.capacity() * places.len());
        let mut goal_piece_moves = Vec::new();
        out.clear();
        for chunk in batch.chunks(CHUNK_LEN) {
            parents.clear();
            movers.clear();
            for &state in chunk {
                let parent = self.parent(symmetries, state, &mut places);
                self.find_movers(parents.len(), parent.empty, &places, &mut movers);
                parents.push(parent);
            }
            for mover in &mut movers {
                mover.destinations = self.destinations(mover.from, parents[mover.parent].empty);
            }
            for mover in &movers {
                let (kind, _) = self.kind_and_cell(mover.from);
                let list = if self.kinds[kind].goals.is_empty() {
                    &mut *out
                } else {
                    &mut goal_piece_moves
                };
                self.make_moves(symmetries, &parents[mover.parent], mover, list);
            }
        }
        let non_goal_moves = out.len();
        out.append(&mut goal_piece_moves);
        non_goal_moves
    }

    #[inline(always)]
    fn parent(
        &self,
        symmetries: usize,
        state: Bits<WORDS>,
        places: &mut [Place],
    ) -> Parent<CELLS, WORDS> {
        self.decode(&state, places);
        let mut empty = self.floor;
        let mut images = [Bits::EMPTY; MOST_SYMMETRIES];
        for &place in places.iter() {
            empty = empty ^ self.body(place);
            for (symmetry, image) in images[..symmetries].iter_mut().enumerate() {
                *image = self.image_toggled(symmetry, *image, place);
            }
        }
        Parent {
            state,
            empty,
            images,
        }
    }

    #[inline(always)]
    fn find_movers(
        &self,
        parent: usize,
        empty: Bits<CELLS>,
        places: &[Place],
        movers: &mut Vec<Mover<CELLS>>,
    ) {
        // Which pieces can move follows no pattern, so they are gathered as bits, without a branch.
        for places in places.chunks(u64::BITS as usize) {
            let mut movable: u64 = 0;
            for &place in places.iter().rev() {
                movable = 2 * movable + u64::from(self.may_move(place, empty));
            }
            for piece in Bits([movable]).iter() {
                movers.push(Mover {
                    parent,
                    from: places[piece],
                    destinations: Bits::EMPTY,
                });
            }
        }
    }

    #[inline(always)]
    fn make_moves(
        &self,
        symmetries: usize,
        parent: &Parent<CELLS, WORDS>,
        mover: &Mover<CELLS>,
        out: &mut Vec<Bits<WORDS>>,
    ) {
        let (kind, _) = self.kind_and_cell(mover.from);
        let lifted = self.toggled(parent.state, mover.from);
        let mut destinations = mover.destinations;
        while !destinations.is_empty() {
            let to = self.place(kind, destinations.pop());
            let mut least = self.toggled(lifted, to);
            for (symmetry, &image) in parent.images[..symmetries].iter().enumerate() {
                let lifted = self.image_toggled(symmetry, image, mover.from);
                least = least.least(self.image_toggled(symmetry, lifted, to));
            }
            out.push(least);
        }
    }
}
