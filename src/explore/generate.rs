//! Making puzzles whose shortest solution has a given length.
//!
//! A small space is listed whole, by distance, and sampled evenly. In a large one a random walk leads away
//! from the goal, and each candidate is solved to learn its length.

use crate::rules::{Move, Position, Rules, Size, TileRules, cost_of};
use crate::search::Budget;
use crate::solver::{MAX_LISTED_STATES, Solver, Space, list_within};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// A space with more states than this is walked, not listed.
const LISTED_STATES: usize = 2_000_000;
/// The longest that any 15-puzzle takes (Brüngger, Marzetta, Fukuda and Nievergelt).
const HARDEST_15_PUZZLE: u32 = 80;

/// A kind of puzzle to draw from. Its solver folds nothing.
pub struct Source<'a> {
    pub rules: &'a Rules,
    pub example: &'a [u16],
    pub solver: &'a dyn Solver,
}

/// A start, and the index of its source.
pub type Made = (usize, Position);

pub struct Generator<'a> {
    pub sources: Vec<Source<'a>>,
    pub count: usize,
    pub rng: Rng,
    pub budget: Budget,
}

impl<'a> Generator<'a> {
    /// `solve` finds a shortest solution for the first source's rules.
    pub fn solvable(
        mut self,
        moves: RangeInclusive<u32>,
        solve: impl Fn(&[u16]) -> Result<Vec<Move>>,
    ) -> Result<Vec<Made>> {
        let Some(spaces) = self.spaces(*moves.end())? else { return self.walk(moves, solve) };
        let pool: Vec<(usize, usize)> = (spaces.iter().enumerate())
            .flat_map(|(source, space)| (0..space.len()).map(move |state| (source, state)))
            .filter(|&(source, state)| moves.contains(&spaces[source].distance(state)))
            .collect();
        ensure!(spaces.iter().any(|space| space.len() > 0), "no arrangement of these pieces meets the goal");
        if pool.is_empty() {
            bail!(out_of_range(spaces.iter().map(|space| space.farthest()).max().unwrap_or(0)));
        }
        Ok(self
            .sample(pool)?
            .into_iter()
            .map(|(source, state)| (source, spaces[source].position(state)))
            .collect())
    }

    pub fn unsolvable(mut self) -> Result<Vec<Made>> {
        const TOO_MANY: &str = "this puzzle has too many states to prove any of them unsolvable";
        let mut pool = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            match source.rules {
                Rules::Tiles(rules) => return self.wrong_parity(rules),
                Rules::Hanoi(_) => bail!("every Hanoi position can be solved"),
                Rules::Blocks(rules) => {
                    let all = list_within(self.budget, MAX_LISTED_STATES, |limit| rules.arrangements(limit))?
                        .context(TOO_MANY)?;
                    let goals = source.rules.goals(MAX_LISTED_STATES).context(TOO_MANY)?;
                    let solvable = source.solver.explore(&goals, u32::MAX, usize::MAX, self.budget)?;
                    pool.extend(
                        all.into_iter()
                            .filter(|start| solvable.find(start).is_none())
                            .map(|start| (index, start)),
                    );
                }
            }
        }
        self.sample(pool)
    }

    /// For each source, all states within `depth` of a goal, unless those are too many.
    fn spaces(&self, depth: u32) -> Result<Option<Vec<Box<dyn Space + 'a>>>> {
        let mut spaces = Vec::new();
        for source in &self.sources {
            let Some(goals) = list_within(self.budget, LISTED_STATES, |limit| source.rules.goals(limit))?
            else {
                return Ok(None);
            };
            let space = source.solver.explore(&goals, depth, LISTED_STATES, self.budget)?;
            if !space.is_complete() && space.farthest() < depth {
                return Ok(None);
            }
            spaces.push(space);
        }
        Ok(Some(spaces))
    }

    fn sample<T>(&mut self, mut pool: Vec<T>) -> Result<Vec<T>> {
        self.expect_supply(pool.len() as f64)?;
        for taken in 0..self.count {
            let chosen = self.rng.u64(taken as u64..pool.len() as u64);
            pool.swap(taken, chosen as usize);
        }
        pool.truncate(self.count);
        Ok(pool)
    }

    fn expect_supply(&self, supply: f64) -> Result<()> {
        ensure!(supply >= self.count as f64, "only {supply} such puzzles exist, not {}", self.count);
        Ok(())
    }

    fn wrong_parity(&mut self, rules: &TileRules) -> Result<Vec<Made>> {
        let boards: f64 = (1..=rules.size.cells()).map(|factor| factor as f64).product();
        ensure!(boards > rules.solvable_states(), "on this board every arrangement can be solved");
        self.expect_supply(boards / 2.0)?;
        self.collect(|rng| {
            let mut start = rules.goal.clone();
            rng.shuffle(&mut start);
            Ok((!rules.is_solvable(&start)).then_some(start))
        })
    }

    fn walk(
        &mut self,
        moves: RangeInclusive<u32>,
        solve: impl Fn(&[u16]) -> Result<Vec<Move>>,
    ) -> Result<Vec<Made>> {
        let Source { rules, example, .. } = self.sources[0];
        let is_15_puzzle = matches!(rules, Rules::Tiles(tiles) if tiles.size == Size { rows: 4, columns: 4 } && !tiles.wraps);
        ensure!(!is_15_puzzle || *moves.start() <= HARDEST_15_PUZZLE, out_of_range(HARDEST_15_PUZZLE));
        // Blocks may be locked in at a goal picked blindly; the example's own goal is known to lead somewhere.
        let goal = match rules {
            Rules::Blocks(_) => solve(example)?
                .into_iter()
                .fold(example.to_vec(), |position, step| rules.after(&position, step)),
            _ => rules.goals(1).expect("there is one").remove(0),
        };
        let budget = self.budget;
        self.collect(|rng| {
            let target = rng.u32(moves.clone()) as usize;
            let (mut position, mut length) = (wander(rules, &goal, usize::from(target == 0) * 20, rng), 0);
            // A walk no longer than what is missing cannot overshoot. Now and then a worse one is taken,
            // to get off a peak; once the range is reached, a peak will do.
            while length < target {
                budget.tick(length as u64, "moves from the goal")?;
                let candidate = wander(rules, &position, (target - length).min(100), rng);
                match cost_of(&solve(&candidate)?) {
                    found if found < length && rng.u8(..8) > 0 => {}
                    found if found < length && moves.contains(&(length as u32)) => break,
                    found => (position, length) = (candidate, found),
                }
            }
            Ok((length > 0 || rules.is_goal(&position)).then_some(position))
        })
    }

    /// Draws until enough distinct starts have come.
    fn collect(&mut self, mut draw: impl FnMut(&mut Rng) -> Result<Option<Position>>) -> Result<Vec<Made>> {
        let (mut seen, mut made) = (FxHashSet::default(), Vec::new());
        while made.len() < self.count {
            self.budget.tick(made.len() as u64, "puzzles made")?;
            made.extend(
                draw(&mut self.rng)?
                    .filter(|start| seen.insert(self.sources[0].rules.canonical(start)))
                    .map(|start| (0, start)),
            );
        }
        Ok(made)
    }
}

fn out_of_range(hardest: u32) -> String {
    format!("no such puzzle exists: shortest solutions range from 0 to {hardest} moves")
}

/// Makes random moves, turning back only at a dead end.
fn wander(rules: &Rules, from: &[u16], steps: usize, rng: &mut Rng) -> Position {
    let (mut previous, mut position) = (from.to_vec(), from.to_vec());
    for _ in 0..steps {
        let onward: Vec<Position> = rules
            .moves(&position)
            .into_iter()
            .map(|step| rules.after(&position, step))
            .filter(|next| *next != previous)
            .collect();
        let next = rng.choice(onward).unwrap_or(previous);
        previous = std::mem::replace(&mut position, next);
    }
    position
}
