//! Making puzzles whose shortest solution has a given length.
//!
//! A small space is listed whole, by distance, and sampled evenly. In a large one a random walk leads away
//! from the goal, and each candidate is solved to learn its length.

use crate::family::Problem;
use crate::rules::{Move, Position, Rules, cost_of};
use crate::search::{Lease, Limits};
use crate::solver::{MAX_LISTED_STATES, Solver, Space};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// A space with more states than this is walked, not listed.
const LISTED_STATES: usize = 2_000_000;

/// A start, and the index of the example that it is like.
pub type Made = (usize, Position);
/// Finds a shortest solution for the first example's rules.
pub type Solve<'a> = &'a dyn Fn(&[u16]) -> Result<Vec<Move>>;

pub struct Generator<'a> {
    /// The kinds of puzzle to draw from, each with a solver that folds nothing.
    pub examples: Vec<(&'a Problem, &'a dyn Solver)>,
    /// Whether a file can hold this puzzle. Those that none can are passed over.
    pub can_be_written: &'a dyn Fn(&Made) -> bool,
    pub count: usize,
    pub rng: Rng,
    pub limits: Limits<'a>,
    /// For the puzzles made.
    pub lease: Lease,
}

impl<'a> Generator<'a> {
    pub fn solvable(&mut self, moves: RangeInclusive<u32>, solve: Solve) -> Result<Vec<Made>> {
        let Some(spaces) = self.spaces(*moves.end())? else {
            return self.walk(moves, solve);
        };
        ensure!(
            spaces.iter().any(|space| space.len() > 0),
            "no arrangement of these pieces meets the goal"
        );
        let _lease = self
            .limits
            .lease(16 * spaces.iter().map(|space| space.len()).sum::<usize>())?;
        let mut pool = Vec::new();
        for (example, space) in (0..).zip(&spaces) {
            let states = space.layer(*moves.start()).start
                ..space.layer(space.farthest().min(*moves.end())).end;
            pool.extend(states.map(|state| (example, state as u32)));
        }
        if pool.is_empty() {
            bail!(out_of_range(
                spaces
                    .iter()
                    .map(|space| space.farthest())
                    .max()
                    .unwrap_or(0)
            ));
        }
        self.sample(pool, &|example, state| spaces[example].position(state))
    }

    pub fn unsolvable(&mut self) -> Result<Vec<Made>> {
        const TOO_MANY: &str = "this puzzle has too many states to prove any of them unsolvable";
        if let Some(solvable) = self.examples[0].0.family.solvable_states() {
            return self.shuffled_until_unsolvable(solvable);
        }
        let mut pool = Vec::new();
        let mut populations = Vec::new();
        let mut lease = Lease::default();
        for (example, (Problem { family, .. }, solver)) in (0..).zip(&self.examples) {
            let all = family
                .population(MAX_LISTED_STATES, self.limits)?
                .context(TOO_MANY)?;
            let goals = family
                .goals(MAX_LISTED_STATES, self.limits)?
                .context(TOO_MANY)?;
            let solvable = solver.explore(&goals, u32::MAX, usize::MAX, self.limits)?;
            lease.resize(16 * (pool.len() + all.len()), &self.limits)?;
            for (index, start) in (0..).zip(all.iter()) {
                self.limits.check()?;
                pool.extend(solvable.find(start).is_none().then_some((example, index)));
            }
            populations.push(all);
        }
        self.sample(pool, &|example, index| {
            populations[example].get(index).to_vec()
        })
    }

    /// For each example, all states within `depth` of a goal, unless those are too many.
    fn spaces(&self, depth: u32) -> Result<Option<Vec<Box<dyn Space + 'a>>>> {
        let mut spaces = Vec::new();
        for &(problem, solver) in &self.examples {
            let Some(goals) = problem.family.goals(LISTED_STATES, self.limits)? else {
                return Ok(None);
            };
            let space = solver.explore(&goals, depth, LISTED_STATES, self.limits)?;
            if space.len() > LISTED_STATES {
                return Ok(None);
            }
            spaces.push(space);
        }
        Ok(Some(spaces))
    }

    /// Draws evenly from a pool, each entry of which is an example and a number that `start_of` knows.
    fn sample(
        &mut self,
        mut pool: Vec<(u32, u32)>,
        start_of: &dyn Fn(usize, usize) -> Position,
    ) -> Result<Vec<Made>> {
        self.expect_supply(pool.len() as f64)?;
        let mut made = Vec::new();
        for taken in 0..pool.len() {
            if made.len() == self.count {
                break;
            }
            self.make_room(made.len())?;
            let chosen = self.rng.u64(taken as u64..pool.len() as u64);
            pool.swap(taken, chosen as usize);
            let example = pool[taken].0 as usize;
            let number = pool[taken].1 as usize;
            made.extend(Some((example, start_of(example, number))).filter(self.can_be_written));
        }
        self.expect_supply(made.len() as f64).map(|()| made)
    }

    fn make_room(&mut self, made: usize) -> Result<()> {
        self.lease.resize(
            made * (128 + 4 * self.examples[0].0.start.len()),
            &self.limits,
        )?;
        Ok(self.limits.tick(made as u64, "puzzles made")?)
    }

    fn expect_supply(&self, supply: f64) -> Result<()> {
        ensure!(
            supply >= self.count as f64,
            "only {supply} such puzzles exist, not {}",
            self.count
        );
        Ok(())
    }

    /// For a family in which a rule tells what can be solved, and so many states can.
    fn shuffled_until_unsolvable(&mut self, solvable: f64) -> Result<Vec<Made>> {
        let Problem { family, start, .. } = self.examples[0].0;
        let unsolvable = family.arrangement_count().unwrap_or(solvable) - solvable;
        ensure!(
            unsolvable > 0.0,
            "on this board every arrangement can be solved"
        );
        self.expect_supply(unsolvable)?;
        let goal = family
            .goals(1, self.limits)?
            .map_or(start.clone(), |goals| goals.get(0).to_vec());
        self.collect(&mut |rng| {
            let mut start = goal.clone();
            rng.shuffle(&mut start);
            Ok((family.is_solvable(&start) == Some(false)).then_some(start))
        })
    }

    fn walk(&mut self, moves: RangeInclusive<u32>, solve: Solve) -> Result<Vec<Made>> {
        let Problem { family, start, .. } = self.examples[0].0;
        let limits = self.limits;
        let rules: &dyn Rules = &**family;
        if let Some(hardest) = rules.hardest().filter(|hardest| moves.start() > hardest) {
            bail!(out_of_range(hardest));
        }
        // Blocks may be locked in at a goal picked blindly; the example's own goal is known to lead somewhere.
        let goal = match rules.solvable_states().and(rules.goals(1, limits)?) {
            Some(goals) => goals.get(0).to_vec(),
            None => solve(start)?
                .into_iter()
                .fold(start.clone(), |position, step| rules.after(&position, step)),
        };
        self.collect(&mut |rng| {
            let target = rng.u32(moves.clone()) as usize;
            let mut position = wander(rules, &goal, usize::from(target == 0) * 20, rng);
            let mut length = 0;
            // A walk no longer than what is missing cannot overshoot. Now and then a worse one is taken,
            // to get off a peak; once the range is reached, a peak will do.
            while length < target {
                limits.tick(length as u64, "moves from the goal")?;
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
    fn collect(
        &mut self,
        draw: &mut dyn FnMut(&mut Rng) -> Result<Option<Position>>,
    ) -> Result<Vec<Made>> {
        let mut seen = FxHashSet::default();
        let mut made = Vec::new();
        while made.len() < self.count {
            self.make_room(made.len())?;
            let new = draw(&mut self.rng)?
                .filter(|start| seen.insert(self.examples[0].0.family.canonical(start)));
            made.extend(new.map(|start| (0, start)).filter(self.can_be_written));
        }
        Ok(made)
    }
}

fn out_of_range(hardest: u32) -> String {
    format!("no such puzzle exists: shortest solutions range from 0 to {hardest} moves")
}

/// Makes random moves, turning back only at a dead end.
fn wander(rules: &dyn Rules, from: &[u16], steps: usize, rng: &mut Rng) -> Position {
    let mut previous = from.to_vec();
    let mut position = from.to_vec();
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
