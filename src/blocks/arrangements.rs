//! Listing every way to lay a set of blocks on their board.

use super::rules::{BlockRules, Terrain};
use crate::rules::{Position, Positions};
use crate::search::{Limit, Limits};
use std::ops::ControlFlow::{self, Break, Continue};

/// The search gives up after this many tries for each arrangement that it may list.
const TRIES_PER_ARRANGEMENT: usize = 100;
/// The limit is on boards of up to this many pieces; it shrinks for larger ones, to bound the memory.
const TYPICAL_PIECES: usize = 32;

/// The tries between two looks at the clock.
const CHECK_INTERVAL: usize = 4096;

impl BlockRules {
    /// Every arrangement of the pieces, or only those `at_goal`, unless there are more than `most`.
    pub fn arrangements(
        &self,
        at_goal: bool,
        most: usize,
        limits: Limits,
    ) -> Result<Option<Positions>, Limit> {
        let mut packer = Packer::new(self, most, limits);
        let mut area = 0;
        for (index, kind) in self.kinds.iter().enumerate() {
            if at_goal {
                for &first in &kind.goals {
                    packer.put(index, first.into());
                }
            }
            area += (kind.pieces.len() - packer.placed[index]) * kind.shape.len();
        }
        match packer.fill(0, area, self.empty_cells()) {
            Continue(()) => Ok(Some(packer.found)),
            Break(Halt::TooMany) => Ok(None),
            Break(Halt::Limit(limit)) => Err(limit),
        }
    }
}

/// Why the listing ended early.
enum Halt {
    TooMany,
    Limit(Limit),
}

/// Decides the cells in reading order: each is left empty or becomes the first cell of some piece.
struct Packer<'a> {
    rules: &'a BlockRules,
    covered: Vec<bool>,
    /// How many pieces of each kind are on the board.
    placed: Vec<usize>,
    position: Position,
    found: Positions,
    most: usize,
    limits: Limits<'a>,
    tries_left: usize,
}

impl<'a> Packer<'a> {
    fn new(rules: &'a BlockRules, most: usize, limits: Limits<'a>) -> Self {
        let most = most.saturating_mul(TYPICAL_PIECES) / rules.piece_count().max(TYPICAL_PIECES);
        Packer {
            rules,
            covered: (0..rules.size.cells())
                .map(|cell| rules.terrain(cell) == Terrain::Wall)
                .collect(),
            placed: vec![0; rules.kinds.len()],
            position: vec![0; rules.piece_count()],
            found: Positions::default(),
            most,
            limits,
            tries_left: most.saturating_mul(TRIES_PER_ARRANGEMENT),
        }
    }

    /// Places pieces of `area` cells in all from `cell` on, leaving at most `spare` cells empty.
    fn fill(&mut self, cell: usize, area: usize, spare: usize) -> ControlFlow<Halt> {
        if self.tries_left == 0 {
            return Break(Halt::TooMany);
        }
        self.tries_left -= 1;
        if self.tries_left.is_multiple_of(CHECK_INTERVAL)
            && let Err(limit) = self.limits.tick(self.found.len() as u64, "boards listed")
        {
            return Break(Halt::Limit(limit));
        }
        if area == 0 {
            return self.record();
        }
        let rules = self.rules;
        let Some(cell) = (cell..self.covered.len()).find(|&cell| !self.covered[cell]) else {
            return Continue(());
        };
        for (index, kind) in rules.kinds.iter().enumerate() {
            if self.placed[index] < kind.pieces.len()
                && rules.fits(kind, cell)
                && rules.cells(kind, cell).all(|cell| !self.covered[cell])
            {
                self.put(index, cell);
                self.fill(cell + 1, area - kind.shape.len(), spare)?;
                self.placed[index] -= 1;
                for cell in rules.cells(kind, cell) {
                    self.covered[cell] = false;
                }
            }
        }
        if spare > 0 {
            self.fill(cell + 1, area, spare - 1)?;
        }
        Continue(())
    }

    fn record(&mut self) -> ControlFlow<Halt> {
        if let Err(limit) = self.found.push(&self.position, &self.limits) {
            return Break(Halt::Limit(limit));
        }
        if self.found.len() > self.most {
            return Break(Halt::TooMany);
        }
        Continue(())
    }

    fn put(&mut self, index: usize, first: usize) {
        let kind = &self.rules.kinds[index];
        self.position[kind.pieces.start + self.placed[index]] = first as u16;
        self.placed[index] += 1;
        for cell in self.rules.cells(kind, first) {
            self.covered[cell] = true;
        }
    }
}
