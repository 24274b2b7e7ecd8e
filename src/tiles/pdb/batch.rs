//! Expanding a batch of IDA*'s nodes under the tables.
//!
//! Each stage is a short loop over all the children, with no branch that depends on a lookup. So the processor
//! runs far ahead in it, and many lookups wait for memory at the same time. The second view is looked up only for
//! the children that the first one leaves within the bound.

use super::lookup::{Patterns, Probe};
use crate::search::{BATCH_LEN, Batches, DEAD_END, Expander, Expansion, Node};
use crate::tiles::automaton::{MOST_SLIDES_AFTER, Slide};
use crate::tiles::board::Board;
use crate::tiles::engine::TileTree;

/// It is rounded up, so that an index needs only a mask.
const MOST_CHILDREN: usize = (MOST_SLIDES_AFTER * BATCH_LEN).next_power_of_two();

type PatternTree<B> = TileTree<B, Patterns>;

/// A child that may yet turn out to be within the bound.
#[derive(Clone, Copy)]
struct Candidate {
    slide: Slide,
    parent: u8,
    /// The view with the larger sum is the likelier to pass the bound, so it is looked up first.
    first_view: u8,
    /// The most that its h may be.
    moves_left: i16,
}

/// The lookups of some candidates in their first view, or in their second.
struct Round {
    probes: [Probe; MOST_CHILDREN],
    /// The index of the candidate that each probe is for.
    candidates: [u16; MOST_CHILDREN],
    len: usize,
}

/// The lists that the stages fill. They are kept from one batch to the next.
struct Stages<'a, B: Board> {
    tree: &'a PatternTree<B>,
    candidates: [Candidate; MOST_CHILDREN],
    rounds: [Round; 2],
    /// The indices of the probes of the latest round that are within the bound.
    kept: [u16; MOST_CHILDREN],
    children: Vec<Node<PatternTree<B>>>,
}

impl<B: Board> Batches<Self> for PatternTree<B> {
    fn expander(&self) -> Box<dyn Expander<Self> + '_> {
        let unused = Candidate {
            slide: Slide::NONE,
            parent: 0,
            first_view: 0,
            moves_left: 0,
        };
        let round = || Round {
            probes: [Probe::default(); MOST_CHILDREN],
            candidates: std::array::from_fn(|index| index as u16),
            len: 0,
        };
        Box::new(Stages {
            tree: self,
            candidates: [unused; MOST_CHILDREN],
            rounds: [round(), round()],
            kept: [0; MOST_CHILDREN],
            children: Vec::new(),
        })
    }
}

impl<B: Board> Expander<PatternTree<B>> for Stages<'_, B> {
    fn expand(&mut self, stack: &mut Vec<Node<PatternTree<B>>>, first: usize) -> Expansion {
        let expansion = self.run_on_this_processor(&stack[first..]);
        stack.truncate(first);
        stack.append(&mut self.children);
        expansion
    }
}

impl<B: Board> Stages<'_, B> {
    /// The stages are compiled twice. Newer processors count bits in one instruction, and can be asked to fetch a
    /// byte while they go on with other work.
    fn run_on_this_processor(&mut self, parents: &[Node<PatternTree<B>>]) -> Expansion {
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
        parents: &[Node<PatternTree<B>>],
        prefetch: impl Fn(*const u8) + Copy,
    ) -> Expansion {
        let generated = self.make_candidates(parents);
        self.rounds[0].len = generated;
        self.look_up(0, parents, prefetch);
        let mut kept = self.keep_within_bound(0);
        if self.tree.heuristic.view_count == 2 {
            self.rounds[1].len = kept;
            self.rounds[1].candidates[..kept].copy_from_slice(&self.kept[..kept]);
            self.look_up(1, parents, prefetch);
            kept = self.keep_within_bound(1);
            self.make_children(1, kept, parents, prefetch);
        } else {
            self.make_children(0, kept, parents, prefetch);
        }
        // A slide changes h by one and g by one, so f never passes the bound by anything but two.
        let excess = if kept < generated { 2 } else { DEAD_END };
        Expansion { generated, excess }
    }

    /// Returns how many there are.
    #[inline(always)]
    fn make_candidates(&mut self, parents: &[Node<PatternTree<B>>]) -> usize {
        let automaton = &*self.tree.tiles.automaton;
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            let (slides, len) = automaton.at_most_three_after(parent.last);
            let [plain, reflected] = &parent.memo;
            let first_view = u8::from(reflected.sum() > plain.sum());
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

    #[inline(always)]
    fn look_up(
        &mut self,
        number: usize,
        parents: &[Node<PatternTree<B>>],
        prefetch: impl Fn(*const u8),
    ) {
        let patterns = &self.tree.heuristic;
        let round = &mut self.rounds[number];
        let probes = &mut round.probes[..round.len];
        for (probe, &index) in probes.iter_mut().zip(&round.candidates) {
            let candidate = &self.candidates[usize::from(index) % MOST_CHILDREN];
            let parent = &parents[usize::from(candidate.parent)];
            let view = (usize::from(candidate.first_view) + number) % 2;
            let tile = parent.state.tile(candidate.slide.to());
            *probe = patterns.begin(view, &parent.memo[view], tile, candidate.slide);
        }
        for probe in probes.iter_mut() {
            prefetch(patterns.slide(probe));
        }
        for probe in probes.iter_mut() {
            prefetch(patterns.locate(probe));
        }
    }

    /// Returns how many are kept.
    #[inline(always)]
    fn keep_within_bound(&mut self, number: usize) -> usize {
        let round = &mut self.rounds[number];
        let mut kept = 0;
        for (place, (probe, &index)) in round.probes[..round.len]
            .iter_mut()
            .zip(&round.candidates)
            .enumerate()
        {
            let moves_left = self.candidates[usize::from(index) % MOST_CHILDREN].moves_left;
            self.tree.heuristic.fetch(probe);
            let is_within_bound = probe.finish() as i32 <= i32::from(moves_left);
            self.kept[kept % MOST_CHILDREN] = place as u16;
            kept += usize::from(is_within_bound);
        }
        kept
    }

    /// Each is first a copy of its parent. Changing that in a second loop spares the processor a stall for each.
    #[inline(always)]
    fn make_children(
        &mut self,
        last_round: usize,
        count: usize,
        parents: &[Node<PatternTree<B>>],
        prefetch: impl Fn(*const u8),
    ) {
        let kept = &self.kept[..count];
        let round = &self.rounds[last_round];
        let candidate_at = |place: u16| {
            usize::from(round.candidates[usize::from(place) % MOST_CHILDREN]) % MOST_CHILDREN
        };
        self.children.extend(
            kept.iter()
                .map(|&place| parents[usize::from(self.candidates[candidate_at(place)].parent)]),
        );
        for (child, &place) in self.children.iter_mut().zip(kept) {
            let index = candidate_at(place);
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
            let first_view = usize::from(first_view) % 2;
            child.memo[first_view].take(&self.rounds[0].probes[index]);
            if last_round == 1 {
                child.memo[1 - first_view].take(&round.probes[usize::from(place) % MOST_CHILDREN]);
            }
        }
    }
}
