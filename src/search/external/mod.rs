//! External A* (Edelkamp, Jabbar and Schrödl): A* for spaces too large for one hash table.
//!
//! It takes the same buckets as [`astar`](super::astar), in the same order, but keeps no closed set. A state
//! always has the same h, and every move can be undone. So a repeat in the bucket (g, h) can only be of a
//! state in that bucket, in (g - 1, h) or in (g - 2, h). Repeats are removed a whole bucket at a time, in
//! parts that fit the processor's cache, on all cores. Older buckets serve only to find the path.

mod archive;
mod distinct;
mod run;

use super::parallel::{self, lock};
use super::path::ShortestPaths;
use super::{Consistent, DEAD_END, Heuristic, Limit, Limits, Meter, Outcome, Puzzle, State, Stop};
use archive::Archive;
use distinct::Distinct;
use run::{PART_BITS, Run, Store};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A part is sized so that its successors, repeats included, take about this much.
const PART_BYTES: usize = 128 << 10;
/// Work is measured in rough units of time, and fewer units than this are not worth a second thread.
const SHARED_FROM_UNITS: usize = 2000;
/// So many lookups of a state, as when repeats are removed, take one unit.
const LOOKUPS_PER_UNIT: usize = 8;
/// Expanding one state takes this many units.
const UNITS_PER_EXPANSION: usize = 4;
/// The archive of expanded buckets may keep 1/8 of the memory before it goes to the scratch file.
const ARCHIVE_SHARE: usize = 8;
/// The frontier may keep 1/2 of the memory before it goes to the scratch file.
const FRONTIER_SHARE: usize = 2;
/// A bucket is expanded in rounds, and the successors of one round may take 1/16 of the memory.
const ROUND_SHARE: usize = 16;
/// Memory is checked only between rounds, so a round has no more tasks than this.
const MOST_TASKS_IN_ROUND: usize = 4096;
/// Removing a bucket's repeats is cut into at most 2^7 tasks, which is enough to keep all cores busy.
const TASK_BITS: u32 = 7;
/// One task expands this many of the puzzle's batches of states.
const BATCHES_PER_TASK: usize = 4;

struct Bucket<S> {
    g: u32,
    h: u32,
    runs: Vec<Run<S>>,
    /// How many of its states are known to hold no repeats.
    distinct: usize,
}

impl<S: State> Bucket<S> {
    fn len(&self) -> usize {
        self.runs.iter().map(|run| run.states.len()).sum()
    }
}

struct Search<'a, S> {
    puzzle: &'a dyn Puzzle<S>,
    heuristic: &'a dyn Heuristic<S>,
    limits: Limits<'a>,
    frontier: Vec<Bucket<S>>,
    /// The expanded buckets that the frontier may still repeat.
    recent: Vec<Bucket<S>>,
    store: Store<'a, S>,
}

/// Finds the shortest solution that comes first in move order. It plans to use `memory` bytes, and what
/// does not fit goes to a scratch file.
pub fn external_astar<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: Consistent<S>,
    start: S,
    memory: usize,
    meter: &mut Meter,
) -> Outcome<S> {
    let heuristic = heuristic.get();
    let limits = meter.limits;
    let store = Store::new(memory, limits);
    let first = Bucket {
        g: 0,
        h: heuristic.estimate(start),
        runs: vec![store.sorted(&[puzzle.fold(start)])?],
        distinct: 0,
    };
    let mut search = Search {
        puzzle,
        heuristic,
        limits,
        frontier: vec![first],
        recent: Vec::new(),
        store,
    };
    let mut archive = Archive::new(puzzle, memory / ARCHIVE_SHARE, limits);
    meter.counters.roots += 1;

    while let Some(mut bucket) = search.pop_lowest_f() {
        meter.prove_at_least(bucket.g + bucket.h);
        search.remove_repeats(&mut bucket)?;
        let goals = if bucket.h == 0 {
            search.goals_in(&bucket)
        } else {
            Vec::new()
        };
        if !goals.is_empty() {
            let length = bucket.g;
            drop((search, bucket));
            let paths = ShortestPaths::mark(puzzle, goals, length, &mut archive, meter)?;
            return Ok(paths.first_from(start, meter)?);
        }
        archive.add(bucket.g, &bucket.runs)?;
        search.forget_before(&bucket);

        // The bucket is expanded in rounds, between which the successors are thinned out if memory is short.
        let batches: Vec<&[S]> = bucket
            .runs
            .iter()
            .flat_map(|run| run.states.chunks(BATCHES_PER_TASK * puzzle.batch_len()))
            .collect();
        let round_len =
            (memory / ROUND_SHARE / puzzle.batch_bytes().max(1)).clamp(1, MOST_TASKS_IN_ROUND);
        for round in batches.chunks(round_len) {
            let generated = search.expand(bucket.g, bucket.h, round)?;
            meter.count(round.iter().map(|batch| batch.len()).sum(), generated)?;
            search.thin_frontier(memory / FRONTIER_SHARE)?;
        }
        search.recent.push(bucket);
    }
    Err(Stop::Unsolvable)
}

impl<S: State> Search<'_, S> {
    fn pop_lowest_f(&mut self) -> Option<Bucket<S>> {
        let f_and_g = |&index: &usize| {
            (
                self.frontier[index].g + self.frontier[index].h,
                self.frontier[index].g,
            )
        };
        (0..self.frontier.len())
            .min_by_key(f_and_g)
            .map(|index| self.frontier.swap_remove(index))
    }

    fn threads_for(&self, states: usize) -> usize {
        if states < SHARED_FROM_UNITS {
            1
        } else {
            self.limits.threads()
        }
    }

    fn remove_repeats(&self, bucket: &mut Bucket<S>) -> Result<(), Limit> {
        let is_repeated =
            |old: &&Bucket<S>| old.h == bucket.h && old.g < bucket.g && old.g + 2 >= bucket.g;
        let older: Vec<&Run<S>> = self
            .recent
            .iter()
            .filter(is_repeated)
            .flat_map(|old| &old.runs)
            .collect();
        let len = bucket.len() + older.iter().map(|run| run.states.len()).sum::<usize>();
        let threads = self.threads_for(len / LOOKUPS_PER_UNIT);
        let bits = (len * size_of::<S>() / PART_BYTES)
            .max(threads - 1)
            .next_power_of_two()
            .ilog2()
            .min(PART_BITS);
        let parts_in_task = 1 << bits.saturating_sub(TASK_BITS);
        let part_len = len >> bits;
        // The list of a part's states may double when the part is longer than most.
        let bytes_per_state = 2 * size_of::<S>() + Distinct::<S>::BYTES_PER_STATE;
        let _lease = self.limits.lease(threads * part_len * bytes_per_state)?;

        let mut results: Vec<_> = (0..(1 << bits) / parts_in_task)
            .map(|_| Err(Limit::Interrupted))
            .collect();
        parallel::for_each_mut(threads, &mut results, &|task, result| {
            let parts = task * parts_in_task..(task + 1) * parts_in_task;
            let mut states = Vec::with_capacity(part_len + part_len / 8);
            let mut distinct = Distinct::new();
            if let Err(limit) = self.limits.check() {
                *result = Err(limit);
                return;
            }
            *result = self.store.of_parts(bits, parts, &mut |part, new| {
                states.clear();
                for run in &older {
                    run.append_part(bits, part, &mut states);
                }
                let old = states.len();
                for run in &bucket.runs {
                    run.append_part(bits, part, &mut states);
                }
                distinct.append_new(&states, old, new);
            });
        });
        self.store.recycle(std::mem::take(&mut bucket.runs));
        for result in results {
            bucket.runs.push(result?);
        }
        bucket.distinct = bucket.len();
        Ok(())
    }

    fn goals_in(&self, bucket: &Bucket<S>) -> Vec<S> {
        let goals = Mutex::new(Vec::new());
        parallel::for_each(
            self.threads_for(bucket.distinct / LOOKUPS_PER_UNIT),
            bucket.runs.len(),
            &|index| {
                for &state in bucket.runs[index]
                    .states
                    .iter()
                    .filter(|&&state| self.puzzle.is_goal(state))
                {
                    lock(&goals).push(state);
                }
            },
        );
        goals.into_inner().expect("no thread panics")
    }

    /// Drops the recent buckets that nothing from this one on can repeat.
    fn forget_before(&mut self, bucket: &Bucket<S>) {
        let is_over =
            |old: &mut Bucket<S>| (old.g + old.h + 2, old.g + 2) <= (bucket.g + bucket.h, bucket.g);
        for old in self.recent.extract_if(.., is_over) {
            self.store.recycle(old.runs);
        }
    }

    /// Adds the successors of these batches to the frontier, and says how many they were.
    fn expand(&mut self, g: u32, h: u32, batches: &[&[S]]) -> Result<usize, Limit> {
        let states: usize = batches.iter().map(|batch| batch.len()).sum();
        let threads = self.threads_for(states * UNITS_PER_EXPANSION);
        let _lease = self
            .limits
            .lease(threads * (2 * self.puzzle.batch_bytes() + 3 * self.store.run_bytes()))?;
        let next = AtomicUsize::new(0);
        let generated = AtomicUsize::new(0);
        let mut results: Vec<_> = (0..threads).map(|_| Err(Limit::Interrupted)).collect();
        parallel::for_each_mut(threads, &mut results, &|_, result| {
            let batches = std::iter::from_fn(|| batches.get(next.fetch_add(1, Relaxed)));
            *result = self.sort_successors(
                h,
                &mut batches.flat_map(|batch| batch.chunks(self.puzzle.batch_len())),
                &generated,
            );
        });
        for result in results {
            for (h, runs) in [h.wrapping_sub(1), h, h + 1].into_iter().zip(result?) {
                match self
                    .frontier
                    .iter_mut()
                    .find(|bucket| (bucket.g, bucket.h) == (g + 1, h))
                {
                    Some(bucket) => bucket.runs.extend(runs),
                    None if runs.is_empty() => {}
                    None => self.frontier.push(Bucket {
                        g: g + 1,
                        h,
                        runs,
                        distinct: 0,
                    }),
                }
            }
        }
        Ok(generated.into_inner())
    }

    /// One thread's successors, as runs for h - 1, h and h + 1.
    fn sort_successors(
        &self,
        h: u32,
        batches: &mut dyn Iterator<Item = &[S]>,
        generated: &AtomicUsize,
    ) -> Result<[Vec<Run<S>>; 3], Limit> {
        let mut successors = Vec::new();
        let mut meter = Meter::new(Limits {
            host: &(),
            ..self.limits
        });
        let (mut waiting, mut runs): ([Vec<S>; 3], [Vec<Run<S>>; 3]) = Default::default();
        for batch in batches {
            self.limits.check()?;
            let non_goal_moves = self.puzzle.expand(batch, &mut successors);
            generated.fetch_add(successors.len(), Relaxed);
            let unchanged = if self.heuristic.sees_only_goal_pieces() {
                non_goal_moves
            } else {
                0
            };
            waiting[1].extend_from_slice(&successors[..unchanged]);
            for &state in &successors[unchanged..] {
                meter.spend_on_estimates::<S>(1)?;
                let estimate = self.heuristic.estimate(state);
                if estimate < DEAD_END {
                    waiting[(estimate + 1 - h) as usize].push(state);
                }
            }
            for (waiting, runs) in waiting.iter_mut().zip(&mut runs) {
                while let Some(rest) = waiting.len().checked_sub(self.store.run_len) {
                    runs.push(self.store.sorted(&waiting[rest..])?);
                    waiting.truncate(rest);
                }
            }
        }
        for (waiting, runs) in waiting
            .iter()
            .zip(&mut runs)
            .filter(|(waiting, _)| !waiting.is_empty())
        {
            runs.push(self.store.sorted(waiting)?);
        }
        Ok(runs)
    }

    /// Removes repeats ahead of time from the buckets that have grown, if they take more than `bytes`.
    fn thin_frontier(&mut self, bytes: usize) -> Result<(), Limit> {
        if self.store.bytes_in_use() > bytes {
            let mut frontier = std::mem::take(&mut self.frontier);
            for bucket in frontier
                .iter_mut()
                .filter(|bucket| bucket.len() > 2 * bucket.distinct)
            {
                self.remove_repeats(bucket)?;
            }
            self.frontier = frontier;
        }
        Ok(())
    }
}
