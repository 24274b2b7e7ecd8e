//! Choosing, for one board, the outlooks under which IDA* has least to search.
//!
//! The usual ones are the best over a whole search, but which others add most to them differs from board to board. An
//! early iteration shows which they are.

use super::Tables;
use super::lookup::Patterns;
use super::view::Outlook;
use crate::search::{Limit, Limits, Meter, effort_within};
use crate::solver::Engine;
use crate::tiles::board::Board;
use crate::tiles::engine::{TileTree, Tiles};
use std::sync::Arc;

/// The iteration that is compared is the first to expand this many states under the usual outlooks.
const TELLING_EFFORT: u64 = 30_000;
/// Each costs a lookup for every state that is expanded.
pub const MOST_OUTLOOKS: usize = 4;

/// Those of the first split: the board as it is, and reflected if the goal allows.
pub fn usual_outlooks(tables: &Tables) -> Vec<Outlook> {
    let cell_maps = 0..tables.partition.views.len();
    cell_maps
        .map(|cell_map| Outlook { split: 0, cell_map })
        .collect()
}

pub fn best_outlooks<B: Board>(
    tables: &Arc<Tables>,
    tiles: &Tiles<B>,
    start: &[u16],
    limits: Limits,
) -> Result<Vec<Outlook>, Limit> {
    let mut chosen = usual_outlooks(tables);
    let effort = |outlooks: &[Outlook], moves: u64, most: u64| {
        let tree = TileTree {
            tiles: tiles.clone(),
            heuristic: Patterns::<MOST_OUTLOOKS>::new(tables.clone(), outlooks, &tiles.rules),
        };
        let mut meter = Meter::new(Limits {
            max_expanded: most,
            ..limits
        });
        effort_within(&tree, tiles.pack(start), moves, &mut meter)
    };
    let mut moves = 0;
    let mut least = 0;
    while least < TELLING_EFFORT {
        moves += 1;
        match effort(&chosen, moves, u64::MAX)? {
            Some(expanded) => least = expanded,
            None => break,
        }
    }

    let mut all = Vec::new();
    for split in 1..tables.partition.splits.len() {
        all.extend(chosen.iter().map(|outlook| Outlook { split, ..*outlook }));
    }
    while chosen.len() < MOST_OUTLOOKS {
        let mut best = 0;
        for (index, &outlook) in all.iter().enumerate() {
            match effort(&[&chosen[..], &[outlook]].concat(), moves, least) {
                Ok(Some(expanded)) if expanded < least => {
                    least = expanded;
                    best = index;
                }
                // It is no better than the best so far.
                Ok(_) | Err(Limit::Steps) => {}
                Err(limit) => return Err(limit),
            }
        }
        chosen.push(all.remove(best));
    }
    Ok(chosen)
}
