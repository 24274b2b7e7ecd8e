//! Pieces that differ only in a name that the goal does not use are one kind to an optimal search.
//!
//! Moves are made by cell, and ordered by cell, so the solution is the same as with the names kept.

use super::rules::{BlockRules, Kind, Terrain};
use crate::rules::{Position, Positions};
use crate::search::{Limit, Limits, Quality};
use crate::solver::{Answer, Settings, Solver, Space};

/// The rules with such kinds merged, and for each of their pieces the one that it was. `None` if there are none.
pub fn merge_like_pieces(rules: &BlockRules) -> Option<(BlockRules, Vec<usize>)> {
    let has_doors = rules.terrain.contains(&Terrain::Door);
    let are_alike = |one: &Kind, other: &Kind| {
        (one.goals.is_empty() && other.goals.is_empty())
            && (&one.shape, one.lane) == (&other.shape, other.lane)
            && (one.opens_doors == other.opens_doors || !has_doors)
    };
    let mut kinds = Vec::new();
    let mut order = Vec::new();
    for (index, kind) in rules.kinds.iter().enumerate() {
        if !rules.kinds[..index]
            .iter()
            .any(|earlier| are_alike(earlier, kind))
        {
            let first = order.len();
            order.extend(kind.pieces.clone());
            for later in rules.kinds[index + 1..]
                .iter()
                .filter(|later| are_alike(kind, later))
            {
                order.extend(later.pieces.clone());
            }
            kinds.push(Kind {
                pieces: first..order.len(),
                opens_doors: kind.opens_doors && has_doors,
                ..kind.clone()
            });
        }
    }
    if kinds.len() == rules.kinds.len() {
        return None;
    }
    let merged = BlockRules {
        kinds,
        marks: None,
        ..rules.clone()
    };
    Some((merged, order))
}

/// A solver for the merged rules that takes the puzzle's own positions.
pub struct Merged {
    pub solver: Box<dyn Solver>,
    pub order: Vec<usize>,
}

/// A position of the puzzle's own rules as one of the merged rules.
pub fn reordered(position: &[u16], order: &[usize]) -> Position {
    order.iter().map(|&piece| position[piece]).collect()
}

impl Solver for Merged {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        self.solver
            .solve(&reordered(start, &self.order), settings, limits)
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        self.solver.estimate(&reordered(position, &self.order))
    }

    fn quality(&self) -> Quality {
        self.solver.quality()
    }

    fn fold(&self, position: &[u16]) -> Position {
        self.solver.fold(&reordered(position, &self.order))
    }

    /// The space is that of the merged rules.
    fn explore(
        &self,
        sources: &Positions,
        max_depth: u32,
        max_states: usize,
        limits: Limits,
    ) -> Result<Box<dyn Space + '_>, Limit> {
        let mut merged = Positions::default();
        for source in sources.iter() {
            merged.push(&reordered(source, &self.order), &limits)?;
        }
        self.solver.explore(&merged, max_depth, max_states, limits)
    }
}
