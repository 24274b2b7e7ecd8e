//! Shortening a solution: flood outwards from the whole path, and take the shortest path inside that region.

use super::{Flood, Limit, Meter, Puzzle, State};

/// Small regions find most short cuts, and cheaply.
const FIRST_REGION: usize = 10_000;
/// A region that held nothing shorter is followed by one this many times as large.
const REGION_GROWTH: usize = 3;
/// A region must reach a little way out from every state of the path.
const LEAST_STATES_PER_MOVE: usize = 4;

/// A solution that is being improved.
#[derive(Clone)]
pub struct Shortening<S> {
    pub path: Vec<S>,
    /// A region has held every state that can be reached, so no solution is shorter.
    pub is_shortest: bool,
    /// The states in the next region. It grows whenever one holds nothing shorter.
    region: usize,
}

impl<S: State> Shortening<S> {
    pub fn of(path: Vec<S>) -> Self {
        Shortening {
            path,
            is_shortest: false,
            region: FIRST_REGION,
        }
    }

    pub fn moves(&self) -> usize {
        self.path.len() - 1
    }

    /// Whether it is known that no solution is shorter.
    pub fn is_proven(&self, meter: &Meter) -> bool {
        self.is_shortest || self.moves() <= meter.lower_bound as usize
    }

    /// Goes on until the regions have held `work` states in all. The puzzle must fold nothing. After a
    /// limit the path is still the best so far.
    pub fn improve(
        &mut self,
        puzzle: &dyn Puzzle<S>,
        mut work: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        while work > 0 && !self.is_proven(meter) {
            let size = self.region.max(LEAST_STATES_PER_MOVE * self.path.len());
            // The last region takes all the work that is left, rather than leave too little for another.
            let size = if work < 2 * size { work } else { size };
            let region = Flood::new(puzzle, &mut self.path.iter().copied(), meter)?.spread(
                u32::MAX,
                size,
                meter,
            )?;
            let shorter = shortest_inside(puzzle, &region, meter)?;
            if shorter.len() == self.path.len() {
                self.region = size * REGION_GROWTH;
            }
            self.path = shorter;
            self.is_shortest = region.frontier().is_empty();
            work = work.saturating_sub(region.states().len());
        }
        Ok(())
    }
}

/// A breadth-first search from the region's first state.
fn shortest_inside<S: State>(
    puzzle: &dyn Puzzle<S>,
    region: &Flood<S>,
    meter: &mut Meter,
) -> Result<Vec<S>, Limit> {
    const UNREACHED: u32 = u32::MAX;
    let states = region.states();
    let _lease = meter.limits.lease(2 * size_of::<u32>() * states.len())?;
    let mut parents = vec![UNREACHED; states.len()];
    let mut queue = vec![0];
    let mut successors = Vec::new();
    let mut next = 0;
    parents[0] = 0;
    while !puzzle.is_goal(states[queue[next] as usize]) {
        successors.clear();
        puzzle.successors(states[queue[next] as usize], &mut successors);
        meter.count(1, successors.len())?;
        for index in successors
            .iter()
            .filter_map(|successor| region.index(successor))
        {
            if parents[index] == UNREACHED {
                parents[index] = queue[next];
                queue.push(index as u32);
            }
        }
        next += 1;
    }
    Ok(path_to(queue[next], &parents, states))
}

/// The states from the first to the one at `index`, by each one's parent.
pub fn path_to<S: State>(mut index: u32, parents: &[u32], states: &[S]) -> Vec<S> {
    let mut path = vec![states[index as usize]];
    while index > 0 {
        index = parents[index as usize];
        path.push(states[index as usize]);
    }
    path.reverse();
    path
}
