//! Making puzzles whose shortest solution has a given length.
//!
//! A small space is listed whole, by distance, and sampled. In a large one a random walk leads away from the
//! goal, and each candidate is solved to learn its length. Rush Hour's cars are dealt into new lanes.

mod dealing;
mod listing;
mod walking;

use crate::family::Problem;
use crate::rules::Position;
use crate::search::{Lease, Limits};
use crate::solver::{Settings, Solvers};
use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// What a puzzle that has been made takes besides its file and its start.
const MADE_BYTES: usize = 192;

pub struct Made {
    pub file: String,
    /// `None` if it has no solution.
    pub moves: Option<u32>,
}

pub struct Generator<'a> {
    /// The kinds of puzzle to draw from.
    pub examples: &'a [Problem],
    pub solvers: &'a Solvers,
    /// Reads a puzzle's file as the user's command would.
    pub read: &'a dyn Fn(&str) -> Option<Problem>,
    pub count: usize,
    pub rng: Rng,
    pub limits: Limits<'a>,
}

/// The puzzles made so far.
#[derive(Default)]
struct Collection {
    made: Vec<Made>,
    /// Each one's example, and the one position that stands for it and its mirror image.
    folded: FxHashSet<(usize, Position)>,
    /// Those that were passed over as mirror images.
    mirror_images: Vec<Made>,
    lease: Lease,
}

impl Generator<'_> {
    pub fn solvable(&mut self, moves: RangeInclusive<u32>) -> Result<Vec<Made>> {
        self.check_writable()?;
        if self.can_deal() {
            return self.deal_until_enough(moves);
        }
        match self.sample_solvable(&moves)? {
            Some(made) => Ok(made),
            None => self.walk(moves),
        }
    }

    pub fn unsolvable(&mut self) -> Result<Vec<Made>> {
        self.check_writable()?;
        match self.examples[0].family.solvable_states() {
            Some(solvable) => self.shuffle_until_unsolvable(solvable),
            None => self.sample_unsolvable(),
        }
    }

    /// The start that is farthest from the goal, and a warning if that is not proven.
    pub fn hardest(&mut self) -> Result<(Made, Option<&'static str>)> {
        self.check_writable()?;
        if self.can_deal() {
            return Ok((
                self.hardest_dealt()?,
                Some(
                    "this is the hardest that was found; there are too many ways to deal the cars to prove that none is harder",
                ),
            ));
        }
        match self.hardest_listed()? {
            Some(made) => Ok((made, None)),
            None => Ok((
                self.hardest_walked()?,
                Some(
                    "this is the hardest that was found; there are too many states to prove that none is harder",
                ),
            )),
        }
    }

    /// Packaging is not written back, so an exit that only it shows would be lost.
    fn check_writable(&self) -> Result<()> {
        for like in self.examples {
            ensure!(
                self.written(like, &like.start, None).is_some(),
                "new boards could not show this puzzle's exit; give --target and --exit, here and when you solve them"
            );
        }
        Ok(())
    }

    /// `None` if no file can hold this start: it would read back as another puzzle.
    fn written(&self, like: &Problem, start: &[u16], moves: Option<u32>) -> Option<Made> {
        let file = like.puzzle_file(start);
        let read_back = (self.read)(&file)?;
        let family = &read_back.family;
        let is_same = like.family.has_rules_of(&**family)
            && family.canonical(&read_back.start) == family.canonical(start);
        is_same.then_some(Made { file, moves })
    }

    /// Adds a start unless it or its mirror image is there already, and says whether it did.
    fn offer(
        &self,
        collection: &mut Collection,
        example: usize,
        start: &[u16],
        moves: Option<u32>,
    ) -> Result<bool> {
        let like = &self.examples[example];
        let held = collection.made.len() + collection.mirror_images.len();
        self.limits
            .tick(collection.made.len() as u64, "puzzles made")?;
        let Some(made) = self.written(like, start, moves) else {
            return Ok(false);
        };
        collection.lease.resize(
            held * (MADE_BYTES + made.file.len() + size_of_val(start)),
            &self.limits,
        )?;
        let folder = self
            .solvers
            .get(&*like.family, &Settings::default(), self.limits)?;
        let is_new = collection.folded.insert((example, folder.fold(start)));
        if is_new {
            collection.made.push(made);
        } else if collection.mirror_images.len() < self.count {
            collection.mirror_images.push(made);
        }
        Ok(is_new)
    }
}
