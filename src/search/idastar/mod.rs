//! IDA*: depth-first searches that turn back where f passes a bound, with the bound raised each time.
//! With a heuristic of zero it is iterative deepening.

mod batch;
mod descent;
mod subtrees;
mod tree;

pub use batch::{BATCH_LEN, Batches, Expander, Expansion, Node};
pub use tree::{Tree, WholeStates};

use super::{DEAD_END, Limit, Meter, Outcome, Stop, Weight, parallel};
use descent::{Bound, Halt, SCALE};

/// The depth is limited to what this much stack holds, at a usual size for each level.
const DEPTH_BUDGET_BYTES: usize = 900 << 10;
const BYTES_PER_LEVEL: usize = 400;
const STATES_PER_LEVEL: usize = 6;
/// A search deeper than one part in so many of that limit gets a stack of its own. The caller's may be
/// as small as 1 MiB, as on Windows.
const SHALLOW_SHARE: u64 = 8;

/// With a weight of one, finds the shortest solution that comes first in move order, if the heuristic never
/// overestimates. The number of threads does not change it. On most unsolvable puzzles only a limit ends
/// the search.
///
/// With `batches`, large iterations of an unweighted search are visited in that way. The result is the same.
pub fn idastar<T: Tree>(
    tree: &T,
    batches: Option<&dyn Batches<T>>,
    weight: Weight,
    start: T::State,
    meter: &mut Meter,
) -> Outcome<T::State> {
    // Dividing g by the weight orders states as multiplying h does.
    let move_cost =
        (u64::from(tree.unit()) * SCALE * u64::from(Weight::ONE.0)).div_ceil(weight.0.into());
    let level_bytes = BYTES_PER_LEVEL + STATES_PER_LEVEL * size_of::<T::State>();
    let deepest = (DEPTH_BUDGET_BYTES / level_bytes) as u64;
    let mut f = u64::from(tree.h(&tree.memo(start))) * SCALE;
    let batches = if weight == Weight::ONE { batches } else { None };
    // The expansions of the last iteration, and of the one before it.
    let mut last_effort = 0;
    let mut effort_before = 0;
    meter.counters.skips_moves_back = true;

    while f < u64::from(DEAD_END) * SCALE {
        // A solution is a whole number of moves long, so the bounds between are no use. With a weight,
        // rounding up could admit one that is too long.
        let bound = if weight == Weight::ONE {
            f.next_multiple_of(move_cost)
        } else {
            (f / move_cost + 1) * move_cost - 1
        };
        let moves = bound / move_cost;
        if tree.is_admissible() && weight == Weight::ONE {
            meter.prove_at_least(f.div_ceil(u64::from(tree.unit()) * SCALE) as u32);
        }
        if moves > deepest {
            return Err(Limit::Depth.into());
        }
        let expected = expected_effort(effort_before, last_effort);
        if meter.counters.expanded.saturating_add(expected) > meter.limits.worth_better_heuristic {
            return Err(Stop::WantsBetterHeuristic);
        }
        meter.begin_iteration(moves as u32, expected);
        let expanded_before = meter.counters.expanded;
        let mut iterate = || {
            subtrees::search(
                tree,
                batches,
                start,
                Bound {
                    f: bound,
                    move_cost,
                },
                last_effort,
                meter,
            )
        };
        let result = if moves > deepest / SHALLOW_SHARE {
            parallel::on_large_stack(iterate)?
        } else {
            iterate()
        };
        match result {
            Ok(excess) => f = bound + excess,
            Err(Halt::Goal(mut path)) => {
                path.reverse();
                return Ok(path);
            }
            Err(Halt::Limit(limit)) => return Err(limit.into()),
        }
        effort_before = last_effort;
        last_effort = meter.counters.expanded - expanded_before;
    }
    Err(Stop::Unsolvable)
}

/// The states that one iteration expands within a bound of so many moves. It is `None` if they hold a goal.
pub fn effort_within<T: Tree>(
    tree: &T,
    start: T::State,
    moves: u64,
    meter: &mut Meter,
) -> Result<Option<u64>, Limit> {
    let move_cost = u64::from(tree.unit()) * SCALE;
    let bound = Bound {
        f: moves * move_cost,
        move_cost,
    };
    if u64::from(tree.h(&tree.memo(start))) * SCALE > bound.f {
        return Ok(Some(0));
    }
    match subtrees::search(tree, None, start, bound, 0, meter) {
        Ok(_) => Ok(Some(meter.counters.expanded)),
        Err(Halt::Goal(_)) => Ok(None),
        Err(Halt::Limit(limit)) => Err(limit),
    }
}

/// Each iteration is larger than the last by much the same factor.
fn expected_effort(effort_before: u64, last_effort: u64) -> u64 {
    /// The first iterations are too small to show that factor, and may grow by far more.
    const MOST_GROWTH: f64 = 10.0;
    let growth = last_effort as f64 / effort_before.max(1) as f64;
    (last_effort as f64 * growth.min(MOST_GROWTH)) as u64
}
