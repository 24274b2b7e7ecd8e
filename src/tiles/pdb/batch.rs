//! Expanding a batch of IDA*'s nodes under the tables.
//!
//! Each stage is a short loop over all the children, with no branch that depends on a lookup. So the processor
//! runs far ahead in it, and many lookups wait for memory at the same time. Each further view is looked up only for
//! the children that those before it leave within the bound.

use super::lookup::{Lookup, Patterns};
use crate::search::{BATCH_LEN, Batches, DEAD_END, Expander, Expansion, Node};
use crate::tiles::automaton::{MOST_SLIDES_AFTER, Slide};
use crate::tiles::board::Board;
use crate::tiles::engine::TileTree;

/// It is rounded up, so that an index needs only a mask.
const MOST_CHILDREN: usize = (MOST_SLIDES_AFTER * BATCH_LEN).next_power_of_two();

type PatternTree<B, const VIEWS: usize> = TileTree<B, Patterns<VIEWS>>;

/// A child that may yet turn out to be within the bound.
#[derive(Clone, Copy)]
struct Candidate {
    slide: Slide,
    parent: u8,
    /// The view with the largest sum is the likeliest to pass the bound, so it is looked up first.
    first_view: u8,
    /// The most that its h may be.
    moves_left: i16,
}

/// The lookups of some candidates in their first view, or in a later one.
struct Round {
    lookups: [Lookup; MOST_CHILDREN],
    /// The index of the candidate that each lookup is for.
    candidates: [u16; MOST_CHILDREN],
    len: usize,
    /// The other way round: the index of each candidate's lookup, for those that have one.
    places: [u16; MOST_CHILDREN],
}

/// The lists that the stages fill. They are kept from one batch to the next.
struct Stages<'a, B: Board, const VIEWS: usize> {
    tree: &'a PatternTree<B, VIEWS>,
    candidates: [Candidate; MOST_CHILDREN],
    rounds: [Round; VIEWS],
    /// The indices of the candidates that the latest round has left within the bound.
    kept: [u16; MOST_CHILDREN],
    children: Vec<Node<PatternTree<B, VIEWS>>>,
}

impl<B: Board, const VIEWS: usize> Batches<Self> for PatternTree<B, VIEWS> {
    fn expander(&self) -> Box<dyn Expander<Self> + '_> {
        assert!(
            [1, VIEWS].contains(&self.heuristic.view_count),
            "the rounds go through all the views, unless there is only one"
        );
        let unused = Candidate {
            slide: Slide::NONE,
            parent: 0,
            first_view: 0,
            moves_left: 0,
        };
        let round = || Round {
            lookups: [Lookup::default(); MOST_CHILDREN],
            candidates: std::array::from_fn(|index| index as u16),
            len: 0,
            places: std::array::from_fn(|index| index as u16),
        };
        Box::new(Stages {
            tree: self,
            candidates: [unused; MOST_CHILDREN],
            rounds: std::array::from_fn(|_| round()),
            kept: [0; MOST_CHILDREN],
            children: Vec::new(),
        })
    }
}

impl<B: Board, const VIEWS: usize> Expander<PatternTree<B, VIEWS>> for Stages<'_, B, VIEWS> {
    fn expand(&mut self, stack: &mut Vec<Node<PatternTree<B, VIEWS>>>, first: usize) -> Expansion {
        let expansion = self.run_on_this_processor(&stack[first..]);
        stack.truncate(first);
        stack.append(&mut self.children);
        expansion
    }
}

impl<B: Board, const VIEWS: usize> Stages<'_, B, VIEWS> {
    /// The stages are compiled twice. Newer processors count bits in one instruction, and can be asked to fetch a
    /// byte while they go on with other work.
    fn run_on_this_processor(&mut self, parents: &[Node<PatternTree<B, VIEWS>>]) -> Expansion {
        #[cfg(target_arch = "x86_64")]
        if let Some(processor) = pulp::x86::V3::try_new() {
            use std::arch::x86_64::_MM_HINT_T0;
            let prefetch = |byte: *const u8| processor.sse._mm_prefetch::<_MM_HINT_T0>(byte.cast());
            return processor.vectorize(
                #[inline(always)]
                || self.run(parents, prefetch),
            );
        }
        self.run(parents, |_| {})
    }

    #[inline(always)]
    fn run(
        &mut self,
        parents: &[Node<PatternTree<B, VIEWS>>],
        prefetch: impl Fn(*const u8) + Copy,
    ) -> Expansion {
        let generated = self.make_candidates(parents);
        self.rounds[0].len = generated;
        self.look_up(0, parents, prefetch);
        let mut kept = self.keep_within_bound(0);
        for number in 1..self.tree.heuristic.view_count.min(VIEWS) {
            self.begin_round(number, kept);
            self.look_up(number, parents, prefetch);
            kept = self.keep_within_bound(number);
        }
        self.make_children(kept, parents, prefetch);
        // A slide changes h by one and g by one, so f never passes the bound by anything but two.
        let excess = if kept < generated { 2 } else { DEAD_END };
        Expansion { generated, excess }
    }

    /// Returns how many there are.
    #[inline(always)]
    fn make_candidates(&mut self, parents: &[Node<PatternTree<B, VIEWS>>]) -> usize {
        let automaton = &*self.tree.tiles.automaton;
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            let (slides, len) = automaton.at_most_three_after(parent.last);
            let mut first_view = 0;
            let mut largest = parent.memo[0].sum();
            for (view, memo) in (1..).zip(&parent.memo[1..]) {
                first_view =
                    std::hint::select_unpredictable(memo.sum() > largest, view, first_view);
                largest = largest.max(memo.sum());
            }
            for (offset, &slide) in slides.iter().enumerate() {
                self.candidates[(count + offset) % MOST_CHILDREN] = Candidate {
                    slide,
                    parent: index as u8,
                    first_view,
                    moves_left: parent.moves_left - 1,
                };
            }
            count += len;
        }
        count
    }

    /// It is for the candidates that the round before has kept.
    #[inline(always)]
    fn begin_round(&mut self, number: usize, count: usize) {
        let round = &mut self.rounds[number];
        round.len = count;
        round.candidates[..count].copy_from_slice(&self.kept[..count]);
        for (place, &candidate) in (0..).zip(&self.kept[..count]) {
            round.places[usize::from(candidate) % MOST_CHILDREN] = place;
        }
    }

    #[inline(always)]
    fn look_up(
        &mut self,
        number: usize,
        parents: &[Node<PatternTree<B, VIEWS>>],
        prefetch: impl Fn(*const u8),
    ) {
        let patterns = &self.tree.heuristic;
        let round = &mut self.rounds[number];
        let lookups = &mut round.lookups[..round.len];
        for (lookup, &index) in lookups.iter_mut().zip(&round.candidates) {
            let candidate = &self.candidates[usize::from(index) % MOST_CHILDREN];
            let parent = &parents[usize::from(candidate.parent)];
            let view = (usize::from(candidate.first_view) + number) % VIEWS;
            let tile = parent.state.tile(candidate.slide.to());
            *lookup = patterns.begin(view, &parent.memo[view], tile, candidate.slide);
        }
        for lookup in lookups.iter_mut() {
            prefetch(patterns.slide(lookup));
        }
        let bits = patterns.bits().as_ptr();
        for lookup in lookups.iter_mut() {
            prefetch(bits.wrapping_add(patterns.locate(lookup)));
        }
    }

    /// Returns how many are kept.
    #[inline(always)]
    fn keep_within_bound(&mut self, number: usize) -> usize {
        let round = &mut self.rounds[number];
        let bits = self.tree.heuristic.bits();
        let mut kept = 0;
        for (lookup, &index) in round.lookups[..round.len].iter_mut().zip(&round.candidates) {
            let moves_left = self.candidates[usize::from(index) % MOST_CHILDREN].moves_left;
            let is_within_bound = lookup.finish(bits) as i32 <= i32::from(moves_left);
            self.kept[kept % MOST_CHILDREN] = index;
            kept += usize::from(is_within_bound);
        }
        kept
    }

    /// Each is first a copy of its parent. Changing that in a second loop spares the processor a stall for each.
    #[inline(always)]
    fn make_children(
        &mut self,
        count: usize,
        parents: &[Node<PatternTree<B, VIEWS>>],
        prefetch: impl Fn(*const u8),
    ) {
        let kept = &self.kept[..count];
        let view_count = self.tree.heuristic.view_count;
        let parent_of = |&index: &u16| {
            parents[usize::from(self.candidates[usize::from(index) % MOST_CHILDREN].parent)]
        };
        self.children.extend(kept.iter().map(parent_of));
        for (child, &index) in self.children.iter_mut().zip(kept) {
            let index = usize::from(index) % MOST_CHILDREN;
            let Candidate {
                slide,
                first_view,
                moves_left,
                ..
            } = self.candidates[index];
            prefetch(self.tree.tiles.automaton.address_after(slide));
            child.last = slide;
            child.state = child.state.slid(slide.to(), slide.from());
            child.moves_left = moves_left;
            let first_view = usize::from(first_view);
            child.memo[first_view % VIEWS].apply(&self.rounds[0].lookups[index]);
            // The loop has a fixed length, so that the compiler unrolls it.
            for (number, round) in (1..).zip(&self.rounds[1..]) {
                if number < view_count {
                    let place = usize::from(round.places[index]) % MOST_CHILDREN;
                    child.memo[(first_view + number) % VIEWS].apply(&round.lookups[place]);
                }
            }
        }
    }
}
