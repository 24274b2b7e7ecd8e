//! Which way the blank need not go next, given how it came (after Taylor and Korf).
//!
//! Many sequences of moves have the same effect: there and back is the shortest case, and half way round
//! a square either way the next. Of each such family a depth-first search needs only the shortest that
//! comes first in move order. This automaton spots the others as they are being made. The first shortest
//! solution contains none of them, so it is found whatever the automaton's depth.

use super::TileRules;
use super::board::Board;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A move of the blank, and the automaton's state after it: the range of the slides that may follow.
/// It is one word, so that it travels in a register.
#[derive(Clone, Copy)]
pub struct Slide(u64);

/// A cell has up to four neighbours, and the move back is never made.
pub const MOST_SLIDES_AFTER: usize = 3;

impl Slide {
    /// It fills a place that is not used.
    pub const NONE: Slide = Slide(0);

    fn new(from: usize, to: usize, next: &Range<usize>) -> Slide {
        Slide(((next.start as u64) << 24) | ((next.len() << 16) | (from << 8) | to) as u64)
    }

    /// Where the blank was, and so where the tile is now.
    #[inline(always)]
    pub fn from(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    fn next(self) -> Range<usize> {
        let start = (self.0 >> 24) as usize;
        start..start + usize::from((self.0 >> 16) as u8)
    }
}

pub struct Automaton {
    slides: Vec<Slide>,
    /// For each cell, all the slides from it.
    fresh: Vec<Range<usize>>,
}

/// A sequence of moves from some cell, no part of which is redundant.
struct Sequence {
    blank: usize,
    /// The sequence without its last move, and without its first.
    prefix: Option<usize>,
    suffix: Option<usize>,
    /// For each way on, the longer sequence, unless that is redundant.
    longer: [Option<usize>; 4],
    /// Whether it begins a redundant sequence, so that the automaton must remember it.
    matters: bool,
}

impl Automaton {
    /// Knows the redundant sequences of up to `depth` moves; 2 forbids only the move back.
    pub fn new<B: Board>(rules: &TileRules, depth: usize) -> Self {
        let neighbours: Vec<_> = (0..rules.size.cells())
            .map(|cell| rules.neighbours(cell))
            .collect();
        let sequences = sequences::<B>(&neighbours, depth);

        let mut ranges = vec![0..0; sequences.len()];
        let mut end = 0;
        for (sequence, range) in sequences
            .iter()
            .zip(&mut ranges)
            .filter(|(sequence, _)| sequence.matters)
        {
            *range = end..end + sequence.longer.iter().flatten().count();
            end = range.end;
        }
        let mut slides = Vec::with_capacity(end);
        for sequence in sequences.iter().filter(|sequence| sequence.matters) {
            for &longer in sequence.longer.iter().flatten() {
                let mut tails = std::iter::successors(Some(longer), |&tail| sequences[tail].suffix);
                let next = &ranges[tails
                    .find(|&tail| sequences[tail].matters)
                    .expect("the empty ones matter")];
                slides.push(Slide::new(sequence.blank, sequences[longer].blank, next));
            }
        }
        // See `at_most_three_after`.
        slides.extend([Slide::NONE; MOST_SLIDES_AFTER]);
        Automaton {
            slides,
            fresh: ranges[..neighbours.len()].to_vec(),
        }
    }

    pub fn starting_at(&self, blank: usize) -> &[Slide] {
        &self.slides[self.fresh[blank].clone()]
    }

    #[inline(always)]
    pub fn after(&self, last: Slide) -> &[Slide] {
        &self.slides[last.next()]
    }

    /// For asking the processor to fetch them early.
    #[inline(always)]
    pub fn address_after(&self, last: Slide) -> *const u8 {
        self.slides.as_ptr().wrapping_add(last.next().start).cast()
    }

    /// The slides after one as the first so many of an array, whose rest means nothing. Copying all of it takes no branch.
    #[inline(always)]
    pub fn at_most_three_after(&self, last: Slide) -> (&[Slide; MOST_SLIDES_AFTER], usize) {
        let next = last.next();
        (
            self.slides[next.start..]
                .first_chunk()
                .expect("the list is padded"),
            next.len(),
        )
    }
}

/// Lists sequences by length and then in move order, so the first to have an effect is the one to keep.
/// The first few are the empty sequences from each cell.
fn sequences<B: Board>(neighbours: &[Vec<usize>], depth: usize) -> Vec<Sequence> {
    let cells = neighbours.len();
    let empty = |blank| Sequence {
        blank,
        prefix: None,
        suffix: None,
        longer: [None; 4],
        matters: true,
    };
    let mut sequences: Vec<_> = (0..cells).map(empty).collect();
    // A sequence's effect is where it began, and the board that it makes of one with all tiles distinct.
    let home = |blank| B::from_tiles((0..cells).map(|cell| (cell + cells - blank) % cells));
    let mut effects: Vec<(u8, B)> = (0..cells).map(|blank| (blank as u8, home(blank))).collect();
    let mut seen: FxHashSet<_> = effects.iter().copied().collect();

    let mut layer = 0..cells;
    for _ in 0..depth {
        for index in layer.clone() {
            let Sequence { blank, suffix, .. } = &sequences[index];
            let (origin, board) = effects[index];
            let blank = *blank;
            let suffix = *suffix;
            for (way, &to) in neighbours[blank].iter().enumerate() {
                let Some(suffix) = suffix.map_or(Some(to), |suffix| sequences[suffix].longer[way])
                else {
                    continue;
                };
                let effect = (origin, board.slid(to, blank));
                if seen.insert(effect) {
                    sequences[index].longer[way] = Some(sequences.len());
                    sequences.push(Sequence {
                        prefix: Some(index),
                        suffix: Some(suffix),
                        matters: false,
                        ..empty(to)
                    });
                    effects.push(effect);
                    continue;
                }
                let mut beginning = Some(index);
                while let Some(index) = beginning.filter(|&index| !sequences[index].matters) {
                    sequences[index].matters = true;
                    beginning = sequences[index].prefix;
                }
            }
        }
        layer = layer.end..sequences.len();
    }
    sequences
}
