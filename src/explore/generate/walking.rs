//! Drawing from a space that is too large to list.

use super::{Collection, Generator, Made};
use crate::rules::{Move, Position, Rules, cost_of};
use crate::search::{Limit, Stop};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// The most moves between one candidate and the next.
const LONGEST_STRIDE: usize = 100;
/// A walk of this many moves gives another goal a chance, where there are several.
const MOVES_BETWEEN_GOALS: usize = 20;
/// One in so many easier candidates is taken all the same, to get off a peak.
const SETBACK_ODDS: u8 = 8;
/// How many candidates the search for the hardest start solves, and how far apart they are.
const HARDEST_TRIES: usize = 200;
const HARDEST_STRIDE: usize = 10;

impl Generator<'_> {
    /// For a family in which a rule tells what can be solved, and so many states can.
    pub(super) fn shuffle_until_unsolvable(&mut self, solvable: f64) -> Result<Vec<Made>> {
        let family = &*self.examples[0].family;
        let unsolvable = family.arrangement_count().unwrap_or(solvable) - solvable;
        ensure!(
            unsolvable > 0.0,
            "on this board every arrangement can be solved"
        );
        self.check_supply(unsolvable)?;
        let mut start = self.a_goal()?;
        let mut collection = Collection::default();
        while collection.made.len() < self.count {
            self.rng.shuffle(&mut start);
            if family.is_solvable(&start) == Some(false) {
                self.offer(&mut collection, 0, &start, None)?;
            }
        }
        Ok(collection.made)
    }

    pub(super) fn walk(&mut self, moves: RangeInclusive<u32>) -> Result<Vec<Made>> {
        let rules: &dyn Rules = &*self.examples[0].family;
        if let Some(hardest) = rules.hardest()
            && *moves.start() > hardest
        {
            bail!(self.out_of_range(hardest));
        }
        let longest = rules.hardest().unwrap_or(u32::MAX).min(*moves.end());
        let goal = self.a_goal()?;
        let mut collection = Collection::default();
        while collection.made.len() < self.count {
            // The nth puzzle aims at the nth part of the range.
            let share = (collection.made.len() as f64 + self.rng.f64()) / self.count as f64;
            let target =
                *moves.start() + (share * (f64::from(longest - moves.start()) + 1.0)) as u32;
            let (start, length) =
                self.walk_from(&goal, target as usize, *moves.start() as usize)?;
            let is_new = (length > 0 || rules.is_goal(&start))
                && self.offer(&mut collection, 0, &start, Some(length as u32))?;
            // That part of the range may have no more to give.
            if !is_new {
                let anywhere = self.rng.u32(*moves.start()..=longest) as usize;
                let (start, length) = self.walk_from(&goal, anywhere, *moves.start() as usize)?;
                if length > 0 {
                    self.offer(&mut collection, 0, &start, Some(length as u32))?;
                }
            }
            self.limits.check()?;
        }
        Ok(collection.made)
    }

    /// The best of a fixed number of tries, or of as many as the time allows.
    pub(super) fn hardest_walked(&mut self) -> Result<Made> {
        let like = &self.examples[0];
        let mut position = self.a_goal()?;
        let mut length = 0;
        let mut hardest = None;
        for _ in 0..HARDEST_TRIES {
            let candidate = wander(&*like.family, &position, HARDEST_STRIDE, &mut self.rng);
            let found = match self.solve(&candidate) {
                Ok(moves) => cost_of(&moves),
                Err(error) if hardest.is_some() && error.downcast_ref() == Some(&Limit::Time) => {
                    break;
                }
                Err(error) => return Err(error),
            };
            if found >= length
                && let Some(made) = self.written(like, &candidate, Some(found as u32))
            {
                hardest = Some(made);
                position = candidate;
                length = found;
            }
        }
        hardest.context("no file can hold a puzzle like this one")
    }

    /// A start whose solution has `target` moves, or at least `enough` where the walk comes to a peak.
    fn walk_from(
        &mut self,
        goal: &[u16],
        target: usize,
        enough: usize,
    ) -> Result<(Position, usize)> {
        let rules: &dyn Rules = &*self.examples[0].family;
        if target == 0 {
            return Ok((wander(rules, goal, MOVES_BETWEEN_GOALS, &mut self.rng), 0));
        }
        let mut position = goal.to_vec();
        let mut length = 0;
        while length < target {
            self.limits.tick(length as u64, "moves from the goal")?;
            // A stride no longer than what is missing cannot overshoot.
            let candidate = wander(
                rules,
                &position,
                (target - length).min(LONGEST_STRIDE),
                &mut self.rng,
            );
            let found = cost_of(&self.solve(&candidate)?);
            if found < length && self.rng.u8(..SETBACK_ODDS) > 0 {
                continue;
            }
            if found < length && length >= enough {
                break;
            }
            position = candidate;
            length = found;
        }
        Ok((position, length))
    }

    /// Blocks may be locked in at a goal picked blindly. The example's own goal is known to lead somewhere.
    fn a_goal(&self) -> Result<Position> {
        let like = &self.examples[0];
        if like.family.solvable_states().is_some()
            && let Some(goals) = like.family.goals(1, self.limits)?
        {
            return Ok(goals.get(0).to_vec());
        }
        let mut position = like.start.clone();
        for step in self.solve(&like.start)? {
            like.family.apply(&mut position, step);
        }
        Ok(position)
    }

    fn solve(&self, start: &[u16]) -> Result<Vec<Move>> {
        match self
            .solvers
            .shortest(&*self.examples[0].family, start, self.limits)?
            .outcome
        {
            Ok(moves) => Ok(moves),
            Err(Stop::Limit(limit)) => Err(limit.into()),
            Err(Stop::Unsolvable | Stop::Stuck | Stop::WantsBetterHeuristic) => {
                bail!("a space this large needs a solvable puzzle after --like")
            }
        }
    }
}

/// Makes random moves, turning back only at a dead end.
fn wander(rules: &dyn Rules, from: &[u16], steps: usize, rng: &mut Rng) -> Position {
    let mut previous = from.to_vec();
    let mut position = from.to_vec();
    for _ in 0..steps {
        let successors = rules
            .moves(&position)
            .into_iter()
            .map(|step| rules.after(&position, step));
        let mut onward: Vec<Position> = successors.filter(|next| *next != previous).collect();
        let next = if onward.is_empty() {
            previous
        } else {
            onward.swap_remove(rng.u32(..onward.len() as u32) as usize)
        };
        previous = std::mem::replace(&mut position, next);
    }
    position
}
