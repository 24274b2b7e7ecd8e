//! IDA*: depth-first searches that turn back where f passes a bound, with the bound raised each time.
//! With a heuristic of zero it is iterative deepening.

mod descent;
mod subtrees;
mod tree;

pub use tree::{Tree, WholeStates};

use super::{DEAD_END, Limit, Meter, Outcome, Stop, Weight};
use descent::{Bound, Halt, SCALE};

/// The recursion stays within this much of a thread's stack, at a generous guess for each level.
const STACK_BYTES: usize = 900 << 10;

/// With a weight of one, finds the shortest solution that comes first in move order, if the heuristic never
/// overestimates. The number of threads does not change it. On most unsolvable puzzles only a limit ends
/// the search.
pub fn idastar<T: Tree>(
    tree: &T,
    weight: Weight,
    start: T::State,
    meter: &mut Meter,
) -> Outcome<T::State> {
    // Dividing g by the weight orders states as multiplying h does.
    let move_cost =
        (u64::from(tree.unit()) * SCALE * u64::from(Weight::ONE.0)).div_ceil(weight.0.into());
    let deepest = STACK_BYTES / (400 + 6 * size_of::<T::State>());
    let mut f = u64::from(tree.h(&tree.memo(start))) * SCALE;
    let mut last_effort = 0;
    meter.counters.skips_moves_back = true;

    while f < u64::from(DEAD_END) * SCALE {
        // A solution is a whole number of moves long, so the bounds between are no use. With a weight,
        // rounding up could admit one that is too long.
        let moves = if weight == Weight::ONE {
            f.div_ceil(move_cost)
        } else {
            f / move_cost
        };
        let bound = moves * move_cost
            + if weight == Weight::ONE {
                0
            } else {
                move_cost - 1
            };
        if tree.is_admissible() && weight == Weight::ONE {
            meter.prove_at_least(f.div_ceil(u64::from(tree.unit()) * SCALE) as u32);
        }
        if moves > deepest as u64 {
            return Err(Limit::Depth.into());
        }
        let expanded_before = meter.counters.expanded;
        match subtrees::search(
            tree,
            start,
            Bound {
                f: bound,
                move_cost,
            },
            last_effort,
            meter,
        ) {
            Ok(excess) => f = bound + excess,
            Err(Halt::Goal(mut path)) => {
                path.reverse();
                return Ok(path);
            }
            Err(Halt::Limit(limit)) => return Err(limit.into()),
        }
        last_effort = meter.counters.expanded - expanded_before;
    }
    Err(Stop::Unsolvable)
}
