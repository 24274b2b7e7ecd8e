//! Making Rush Hour cards by dealing the cars into other lanes. Hard deals are rare, so it deals one car at a
//! time, and mostly keeps what is no easier.

use super::{Generator, Made};
use crate::family::Problem;
use crate::rules::{Position, Positions};
use crate::search::Limit;
use anyhow::{Context, Result};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// A deal from which more states can be reached is too open to be hard, and is passed over.
const MOST_STATES: usize = 50_000;
/// One in so many easier deals is kept all the same, to get off a peak.
const SETBACK_ODDS: u8 = 50;
/// How many deals the search for the hardest card tries.
const HARDEST_DEALS: usize = 5000;

/// A deal, and one start for each distance from its goal.
struct Deal {
    problem: Problem,
    starts: Vec<Position>,
}

impl Generator<'_> {
    pub(super) fn can_deal(&self) -> bool {
        self.examples[0].family.can_be_dealt()
    }

    pub(super) fn deal_until_enough(&mut self, moves: RangeInclusive<u32>) -> Result<Vec<Made>> {
        let mut made: Vec<Made> = Vec::new();
        let mut deal = self.shuffled()?;
        while made.len() < self.count {
            let progress = format!(
                "{} of {} cards were found, and more may well exist",
                made.len(),
                self.count
            );
            let no_proof = || progress.clone();
            self.limits
                .tick(made.len() as u64, "puzzles made")
                .with_context(no_proof)?;
            if deal.starts.len() <= *moves.start() as usize {
                deal = self.climb(deal).with_context(no_proof)?;
                continue;
            }
            // The nth puzzle aims at the nth part of the range, as far as this deal reaches.
            let share = (made.len() as f64 + self.rng.f64()) / self.count as f64;
            let target =
                f64::from(*moves.start()) + share * (f64::from(moves.end() - moves.start()) + 1.0);
            let length = (target as usize).min(deal.starts.len() - 1);
            if let Some(new) =
                self.written(&deal.problem, &deal.starts[length], Some(length as u32))
                && made.iter().all(|old| old.file != new.file)
            {
                made.push(new);
            }
            deal = self.shuffled()?;
        }
        Ok(made)
    }

    /// The best of a fixed number of deals, or of as many as the time allows. It is no easier than the example.
    pub(super) fn hardest_dealt(&mut self) -> Result<Made> {
        let mut deal = self.analysed(self.copy_of_example()?)?;
        let mut hardest: Option<Made> = None;
        for _ in 0..HARDEST_DEALS {
            if let Some(start) = deal.starts.last() {
                let moves = Some(deal.starts.len() as u32 - 1);
                if hardest.as_ref().is_none_or(|hardest| hardest.moves < moves) {
                    hardest = self.written(&deal.problem, start, moves).or(hardest);
                }
            }
            deal = match self.climb(deal) {
                Err(error) if hardest.is_some() && error.downcast_ref() == Some(&Limit::Time) => {
                    break;
                }
                next => next?,
            };
        }
        hardest.context("no solvable card was found")
    }

    fn copy_of_example(&self) -> Result<Problem> {
        let like = &self.examples[0];
        (self.read)(&like.puzzle_file(&like.start))
            .context("no file can hold a puzzle like this one")
    }

    /// The example with its cars dealt anew, three times over.
    fn shuffled(&mut self) -> Result<Deal> {
        let mut problem = self.copy_of_example()?;
        for _ in 0..3 * problem.start.len() {
            if let Some(next) = redealt(&problem, &problem.start, self.read, &mut self.rng) {
                problem = next;
            }
        }
        self.analysed(problem)
    }

    /// Deals one car again, and returns the deal to go on from.
    fn climb(&mut self, deal: Deal) -> Result<Deal> {
        self.limits.check()?;
        let hardest = deal.starts.last().unwrap_or(&deal.problem.start);
        let Some(problem) = redealt(&deal.problem, hardest, self.read, &mut self.rng) else {
            return Ok(deal);
        };
        let next = self.analysed(problem)?;
        let is_a_small_setback =
            2 * next.starts.len() > deal.starts.len() && self.rng.u8(..SETBACK_ODDS) == 0;
        Ok(
            if next.starts.len() >= deal.starts.len() || is_a_small_setback {
                next
            } else {
                deal
            },
        )
    }

    fn analysed(&mut self, problem: Problem) -> Result<Deal> {
        let lister = self.solvers.plain(&*problem.family)?;
        let reachable = lister.explore(
            &Positions::only(&problem.start),
            u32::MAX,
            MOST_STATES,
            self.limits,
        )?;
        let mut goals = Positions::default();
        if reachable.len() <= MOST_STATES {
            for state in (0..reachable.len()).filter(|&state| reachable.is_goal(state)) {
                goals.push(&reachable.position(state), &self.limits)?;
            }
        }
        let mut starts = Vec::new();
        if goals.len() > 0 {
            let solvable = lister.explore(&goals, u32::MAX, usize::MAX, self.limits)?;
            for distance in 0..=solvable.farthest() {
                let layer = solvable.layer(distance);
                starts.push(
                    solvable.position(self.rng.u32(layer.start as u32..layer.end as u32) as usize),
                );
            }
        }
        Ok(Deal { problem, starts })
    }
}

fn redealt(
    problem: &Problem,
    position: &[u16],
    read: &dyn Fn(&str) -> Option<Problem>,
    rng: &mut Rng,
) -> Option<Problem> {
    let dealt = read(&problem.family.deal_one_piece(position, rng)?)?;
    dealt.family.can_be_dealt().then_some(dealt)
}
