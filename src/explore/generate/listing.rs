//! Drawing from a space that is small enough to list.

use super::{Collection, Generator, Made};
use crate::explore::census::component_numbers;
use crate::rules::Position;
use crate::solver::{MAX_LISTED_STATES, Solver, Space};
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A space with more states than this is walked, not listed.
const LISTED_STATES: usize = 2_000_000;
/// Of this many random candidates, the one from the least used component is taken.
const CANDIDATES_PER_DRAW: usize = 32;

#[derive(Clone, Copy)]
struct Candidate {
    example: u32,
    state: u32,
    component: u32,
}

/// The candidates of one length.
struct Pool {
    moves: Option<u32>,
    candidates: Vec<Candidate>,
}

impl Generator<'_> {
    /// `None` if there are too many states to list.
    pub(super) fn sample_solvable(
        &mut self,
        moves: &RangeInclusive<u32>,
    ) -> Result<Option<Vec<Made>>> {
        let listers = self.listers()?;
        // Components are known only from the whole space. Where a formula counts the states, there is just one.
        let has_components = self.examples[0].family.solvable_states().is_none();
        let mut spaces = None;
        if has_components && self.count > 1 {
            spaces = self.spaces(&listers, u32::MAX)?;
        }
        if spaces.is_none() {
            spaces = self.spaces(&listers, *moves.end())?;
        }
        let Some(spaces) = spaces else {
            return Ok(None);
        };
        let farthest = self.farthest(&spaces)?;
        ensure!(*moves.start() <= farthest, self.out_of_range(farthest));

        let states: usize = spaces.iter().map(|space| space.len()).sum();
        let _lease = self.limits.lease(2 * states * size_of::<Candidate>())?;
        let lengths = *moves.start()..=farthest.min(*moves.end());
        let mut pools = Vec::from_iter(lengths.clone().map(|moves| Pool {
            moves: Some(moves),
            candidates: Vec::new(),
        }));
        for (example, space) in (0..).zip(&spaces) {
            let components = if has_components && self.count > 1 {
                component_numbers(&**space)
            } else {
                vec![0; space.len()]
            };
            for (pool, length) in pools.iter_mut().zip(lengths.clone()) {
                pool.candidates
                    .extend(space.layer(length).map(|state| Candidate {
                        example,
                        state: state as u32,
                        component: components[state],
                    }));
            }
        }
        self.sample(pools, &|example, state| spaces[example].position(state))
            .map(Some)
    }

    pub(super) fn sample_unsolvable(&mut self) -> Result<Vec<Made>> {
        const TOO_MANY: &str = "this puzzle has too many states to prove any of them unsolvable";
        let mut candidates = Vec::new();
        let mut populations = Vec::new();
        let mut lease = self.limits.lease(0)?;
        for (example, (problem, lister)) in (0..).zip(self.examples.iter().zip(self.listers()?)) {
            let all = problem
                .family
                .population(MAX_LISTED_STATES, self.limits)?
                .context(TOO_MANY)?;
            let goals = problem
                .family
                .goals(MAX_LISTED_STATES, self.limits)?
                .context(TOO_MANY)?;
            let solvable = lister.explore(&goals, u32::MAX, usize::MAX, self.limits)?;
            lease.resize(
                2 * size_of::<Candidate>() * (candidates.len() + all.len()),
                &self.limits,
            )?;
            for (state, start) in (0..).zip(all.iter()) {
                self.limits.check()?;
                if solvable.find(start).is_none() {
                    candidates.push(Candidate {
                        example,
                        state,
                        component: 0,
                    });
                }
            }
            populations.push(all);
        }
        self.sample(
            vec![Pool {
                moves: None,
                candidates,
            }],
            &|example, index| populations[example].get(index).to_vec(),
        )
    }

    pub(super) fn hardest_listed(&mut self) -> Result<Option<Made>> {
        let states = self.examples[0].family.solvable_states();
        if states.is_some_and(|states| states > LISTED_STATES as f64) {
            return Ok(None);
        }
        let listers = self.listers()?;
        let Some(spaces) = self.spaces(&listers, u32::MAX)? else {
            return Ok(None);
        };
        let farthest = self.farthest(&spaces)?;
        Ok(self
            .sample_solvable(&(farthest..=farthest))?
            .and_then(|mut made| made.pop()))
    }

    /// The claim, with what it is about.
    pub(super) fn out_of_range(&self, farthest: u32) -> String {
        let pieces = if self.examples.len() > 1 {
            "the standard ten pieces"
        } else {
            "this board, these pieces and this goal"
        };
        format!(
            "no such puzzle exists: with {pieces}, shortest solutions range from 0 to {farthest} moves"
        )
    }

    pub(super) fn check_supply(&self, supply: f64) -> Result<()> {
        let in_lanes = if self.can_deal() {
            " with the cars in these lanes"
        } else {
            ""
        };
        ensure!(
            supply >= self.count as f64,
            "only {supply} such puzzles exist{in_lanes}, not {}",
            self.count
        );
        Ok(())
    }

    fn listers(&self) -> Result<Vec<Arc<dyn Solver>>> {
        self.examples
            .iter()
            .map(|problem| self.solvers.plain(&*problem.family))
            .collect()
    }

    /// For each example, all states within `depth` of a goal, unless those are too many.
    fn spaces<'s>(
        &self,
        listers: &'s [Arc<dyn Solver>],
        depth: u32,
    ) -> Result<Option<Vec<Box<dyn Space + 's>>>> {
        let mut spaces = Vec::new();
        for (problem, lister) in self.examples.iter().zip(listers) {
            let Some(goals) = problem.family.goals(LISTED_STATES, self.limits)? else {
                return Ok(None);
            };
            let space = lister.explore(&goals, depth, LISTED_STATES, self.limits)?;
            if space.len() > LISTED_STATES {
                return Ok(None);
            }
            spaces.push(space);
        }
        Ok(Some(spaces))
    }

    fn farthest(&self, spaces: &[Box<dyn Space + '_>]) -> Result<u32> {
        let solvable = spaces.iter().filter(|space| space.len() > 0);
        solvable
            .map(|space| space.farthest())
            .max()
            .context("no arrangement of these pieces meets the goal")
    }

    /// Spreads the draws evenly over the pools, and over the components within them.
    fn sample(
        &mut self,
        mut pools: Vec<Pool>,
        start_of: &dyn Fn(usize, usize) -> Position,
    ) -> Result<Vec<Made>> {
        self.check_supply(
            pools
                .iter()
                .map(|pool| pool.candidates.len())
                .sum::<usize>() as f64,
        )?;
        let mut collection = Collection::default();
        let mut uses: FxHashMap<(u32, u32), usize> = FxHashMap::default();
        while collection.made.len() < self.count {
            // The nth puzzle comes from the nth part of the range, or else from the nearest length that has any left.
            let share = (collection.made.len() as f64 + self.rng.f64()) / self.count as f64;
            let wanted = (share * pools.len() as f64) as usize;
            let stocked = (0..pools.len()).filter(|&index| !pools[index].candidates.is_empty());
            let Some(index) = stocked.min_by_key(|index| index.abs_diff(wanted)) else {
                break;
            };
            let Pool { moves, candidates } = &mut pools[index];
            let draws =
                (0..CANDIDATES_PER_DRAW).map(|_| self.rng.u32(..candidates.len() as u32) as usize);
            let times_used = |&draw: &usize| {
                uses.get(&(candidates[draw].example, candidates[draw].component))
                    .copied()
                    .unwrap_or(0)
            };
            let chosen = draws.min_by_key(times_used).expect("there are some draws");
            let Candidate {
                example,
                state,
                component,
            } = candidates.swap_remove(chosen);
            if self.offer(
                &mut collection,
                example as usize,
                &start_of(example as usize, state as usize),
                *moves,
            )? {
                *uses.entry((example, component)).or_default() += 1;
            }
        }
        let Collection {
            mut made,
            mirror_images,
            ..
        } = collection;
        self.check_supply((made.len() + mirror_images.len()) as f64)?;
        if made.len() < self.count {
            self.limits.host.note(&format!("warning: only {} such puzzles exist that are no mirror images of each other, so the rest are", made.len()));
            made.extend(mirror_images);
            made.truncate(self.count);
        }
        Ok(made)
    }
}
