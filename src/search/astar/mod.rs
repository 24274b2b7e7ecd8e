//! A*: always expand the states with the lowest f = g + h.
//!
//! It is the textbook loop, run on a batch of states with equal f at a time. Each stage is then a short
//! loop that the processor can predict, which is where the speed comes from.

use super::closed::Closed;
use super::dfs::dfs_where;
use super::expander::Expander;
use super::frontier::Frontier;
use super::heuristic::f_of;
use super::path::{ShortestPaths, follow_exact, walk};
use super::{DEAD_END, Heuristic, Meter, Node, Outcome, Puzzle, Quality, Stop};

/// Finds a shortest solution if the heuristic is consistent, and some solution if it is not.
#[inline(never)]
pub fn astar<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let start_h = heuristic.estimate(start);
    if start_h >= DEAD_END {
        return Err(Stop::Unsolvable);
    }
    match go_straight(puzzle, heuristic, start, start_h, meter) {
        Err(Stop::Unsolvable) => meter.counters = Default::default(),
        outcome => return outcome,
    }

    let first = Node { state: puzzle.fold(start), g: 0 };
    let mut open = Frontier::new(start_h, first);
    let mut closed = Closed::new(heuristic.unit(), heuristic.quality());
    let mut expander = Expander::new(puzzle, heuristic, first);
    let (mut batch, mut goals) = (Vec::new(), Vec::new());
    let mut goal_f = u32::MAX;
    meter.counters.roots = 1;

    // The layer that holds a goal is finished, so that every shortest solution has been seen.
    while let Some(f) = open.lowest_f().filter(|&f| f <= goal_f) {
        // Where any shortest solution will do, taking the newest state alone reaches a goal sooner.
        if P::FIRST_IN_MOVE_ORDER {
            open.take_all(&mut batch)
        } else {
            open.take_newest(&mut batch)
        }
        closed.make_room(
            batch.len(),
            f,
            |node| f_of(heuristic, node),
            |bytes| meter.hold(bytes + open.bytes() + expander.bytes()),
        )?;
        batch.retain(|&node| {
            let is_new = closed.insert(node);
            if is_new && puzzle.is_goal(node.state) {
                goals.push(node);
                return false;
            }
            is_new
        });
        if !goals.is_empty() {
            goal_f = f;
            if !P::FIRST_IN_MOVE_ORDER {
                break;
            }
        }
        expander.expand(&batch, &closed, &mut open, meter)?;
    }

    let length = goals.first().ok_or(Stop::Unsolvable)?.g;
    let ends = goals.iter().map(|goal| goal.state).collect();
    let shortest = ShortestPaths::mark(puzzle, ends, length, |g, states| closed.keep_reached_in(g, states));
    Ok(walk(puzzle, start, length, |g, state| shortest.passes(g, state)).0)
}

/// Looks for a solution on which every move lowers h by one. None can be shorter.
///
/// On an open board there is often one among astronomically many, all in the layer that A* would finish.
fn go_straight<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    start_h: u32,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let on_course = |g: u32, state| g * heuristic.unit() + heuristic.estimate(state) == start_h;
    match heuristic.quality() {
        Quality::Exact => follow_exact(puzzle, heuristic, start, meter),
        Quality::Consistent if P::FIRST_IN_MOVE_ORDER => dfs_where(puzzle, start, meter, on_course),
        _ => Err(Stop::Unsolvable),
    }
}
