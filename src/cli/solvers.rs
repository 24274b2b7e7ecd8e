//! The one place that picks family, algorithm and heuristic. It keeps solvers, so puzzles share tables.

use super::console;
use super::flags::SearchFlags;
use crate::cache::Cache;
use crate::referee::check::Truth;
use crate::rules::{Move, Rules, cost_of};
use crate::search::{Budget, Counters, Limit, Meter, Outcome, Quality, Stop};
use crate::solver::{Algo, Choice, Plan, Solver};
use crate::tiles::pdb;
use crate::{blocks, hanoi, huarong, tiles};
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const CACHE: Cache = Cache { warn: console::warn };
/// A batch of unlike puzzles keeps no more solvers than this.
const MOST_KEPT: usize = 64;

/// A family's heuristics, the usual one first.
pub fn heuristics_of(rules: &Rules) -> &'static [&'static str] {
    match rules {
        Rules::Blocks(_) => blocks::HEURISTICS,
        Rules::Tiles(_) => tiles::HEURISTICS,
        Rules::Hanoi(_) => hanoi::HEURISTICS,
    }
}

/// The values of `--heuristic`.
pub fn heuristic_names() -> clap::builder::PossibleValuesParser {
    let all = [blocks::HEURISTICS, tiles::HEURISTICS, hanoi::HEURISTICS].concat();
    let firsts =
        all.iter().enumerate().filter(|&(index, name)| !all[..index].contains(name)).map(|(_, &name)| name);
    firsts.chain(tiles::ALIASES.iter().map(|&(alias, ..)| alias)).into()
}

fn default_heuristic(rules: &Rules, algo: Algo, counts_blank: bool) -> &'static str {
    match rules {
        Rules::Tiles(rules) if algo == Algo::Idastar && !counts_blank && pdb::pays(rules) => "pdb",
        Rules::Hanoi(rules) if hanoi::needs_exact(rules) => "exact",
        _ => heuristics_of(rules)[0],
    }
}

fn build(rules: &Rules, choice: Choice, budget: Budget) -> Result<Box<dyn Solver>> {
    match rules {
        Rules::Blocks(rules) if huarong::fits(rules) => huarong::solver(rules, choice, budget),
        Rules::Blocks(rules) => blocks::solver(rules, choice, budget),
        Rules::Tiles(rules) => tiles::solver(rules, choice, budget, &CACHE),
        Rules::Hanoi(rules) => hanoi::solver(rules, choice, budget),
    }
}

/// A search, with every default filled in.
#[derive(Clone, Copy)]
pub struct Method {
    pub plan: Plan,
    pub choice: Choice,
    /// The heuristic by the name that the user gave it.
    pub label: Option<&'static str>,
    /// Without it, a table of exact distances answers by a single lookup.
    pub wants_path: bool,
}

impl Method {
    pub fn resolve(
        rules: &Rules,
        algo: Option<Algo>,
        heuristic: Option<&str>,
        flags: SearchFlags,
    ) -> Result<Method> {
        let is_tiles = matches!(rules, Rules::Tiles(_));
        ensure!(
            is_tiles || !flags.count_blank,
            "--count-blank is for numbered tiles, not for {}",
            rules.family()
        );
        let algo = algo.unwrap_or(if is_tiles { Algo::Idastar } else { Algo::Astar });
        let known = heuristics_of(rules);
        let (label, name, counts_blank) = match heuristic.filter(|_| algo.uses_heuristic()) {
            None => {
                let usual = default_heuristic(rules, algo, flags.count_blank);
                (usual, usual, false)
            }
            Some(wanted) => {
                let aliases = tiles::ALIASES.iter().copied().filter(|_| is_tiles);
                let found = known
                    .iter()
                    .map(|&name| (name, name, false))
                    .chain(aliases)
                    .find(|&(label, ..)| label == wanted);
                found.with_context(|| {
                    format!(
                        "{wanted} is not a heuristic for {}; use one of {}",
                        rules.family(),
                        known.join(", ")
                    )
                })?
            }
        };
        let choice = Choice {
            heuristic: algo.uses_heuristic().then_some(name),
            count_blank: counts_blank || flags.count_blank,
            shortcuts: !flags.textbook,
        };
        Ok(Method {
            plan: Plan { algo, seed: flags.seed, max_steps: flags.max_steps },
            choice,
            label: choice.heuristic.map(|_| label),
            wants_path: true,
        })
    }
}

/// The result of one search.
pub struct Answer {
    /// The path is left empty if it was not wanted.
    pub outcome: Outcome<Move>,
    pub cost: Option<usize>,
    pub counters: Counters,
    pub time: Duration,
    pub is_shortest: bool,
}

impl Answer {
    pub fn search(solver: &dyn Solver, start: &[u16], plan: Plan, budget: Budget) -> Answer {
        let (mut meter, started) = (Meter::new(budget), Instant::now());
        let outcome = solver.solve(start, plan, &mut meter);
        let time = started.elapsed();
        let is_shortest =
            outcome.is_ok() && plan.algo.is_optimal() && solver.quality() >= Quality::Consistent;
        Answer {
            cost: outcome.as_deref().ok().map(cost_of),
            outcome,
            counters: meter.counters,
            time,
            is_shortest,
        }
    }

    fn look_up(exact: &dyn Solver, start: &[u16]) -> Answer {
        let started = Instant::now();
        let cost = Some(exact.estimate(start))
            .filter(|distance| distance.is_finite())
            .map(|distance| distance as usize);
        let outcome = cost.map(|_| Vec::new()).ok_or(Stop::Unsolvable);
        Answer {
            outcome,
            cost,
            counters: Counters::default(),
            time: started.elapsed(),
            is_shortest: cost.is_some(),
        }
    }

    /// A limit that is reached while tables are built ends the run like any other. Other errors remain.
    pub fn unless_failed(error: anyhow::Error) -> Result<Answer> {
        let outcome = Err(error.downcast::<Limit>()?.into());
        Ok(Answer {
            outcome,
            cost: None,
            counters: Counters::default(),
            time: Duration::ZERO,
            is_shortest: false,
        })
    }
}

/// Empty until its solver is built. Whoever else wants it waits on the lock.
type Slot = Arc<Mutex<Option<Arc<dyn Solver>>>>;

#[derive(Default)]
pub struct Solvers {
    kept: Mutex<FxHashMap<Rules, Vec<(Choice, Slot)>>>,
    /// The expansions spent so far on doing without pattern databases.
    spent_without_tables: AtomicU64,
}

impl Solvers {
    fn slot(&self, rules: &Rules, choice: Choice) -> Slot {
        let mut kept = self.kept.lock().expect("no thread panics");
        if let Some((_, slot)) =
            kept.get(rules).and_then(|slots| slots.iter().find(|(known, _)| *known == choice))
        {
            return slot.clone();
        }
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        let slot = Slot::default();
        kept.entry(rules.clone()).or_default().push((choice, slot.clone()));
        slot
    }

    pub fn get(&self, rules: &Rules, choice: Choice, budget: Budget) -> Result<Arc<dyn Solver>> {
        let slot = self.slot(rules, choice);
        let mut solver = slot.lock().expect("no thread panics");
        if let Some(solver) = &*solver {
            return Ok(solver.clone());
        }
        let built = build(rules, choice, budget).or_else(|error| {
            // The tables of earlier puzzles may be what is in the way.
            let mut kept = self.kept.lock().expect("no thread panics");
            if error.downcast_ref() != Some(&Limit::Memory) || kept.len() < 2 {
                return Err(error);
            }
            kept.retain(|other, _| other == rules);
            drop(kept);
            build(rules, choice, budget)
        });
        Ok(solver.insert(built?.into()).clone())
    }

    /// A solver for listing states: it folds none, and has no heuristic.
    pub fn plain(&self, rules: &Rules) -> Result<Arc<dyn Solver>> {
        self.get(rules, Choice::default(), Budget::default())
    }

    pub fn solve(&self, rules: &Rules, start: &[u16], method: Method, budget: Budget) -> Result<Answer> {
        if let Some(answer) = self.try_without_tables(rules, start, method, budget)? {
            return Ok(answer);
        }
        match self.get(rules, method.choice, budget) {
            Ok(solver)
                if !method.wants_path
                    && method.plan.algo.is_optimal()
                    && solver.quality() == Quality::Exact =>
            {
                Ok(Answer::look_up(&*solver, start))
            }
            Ok(solver) => Ok(Answer::search(&*solver, start, method.plan, budget)),
            Err(error) => Answer::unless_failed(error),
        }
    }

    /// An easy board is solved sooner than the tables are loaded. IDA* finds the first shortest solution
    /// in move order under any heuristic, so the path is the same.
    fn try_without_tables(
        &self,
        rules: &Rules,
        start: &[u16],
        method: Method,
        budget: Budget,
    ) -> Result<Option<Answer>> {
        let (Rules::Tiles(tiles), Some("pdb")) = (rules, method.choice.heuristic) else { return Ok(None) };
        let max_expanded = pdb::worth_in_expansions(tiles, &CACHE)?;
        let is_loaded = self.slot(rules, method.choice).try_lock().is_ok_and(|solver| solver.is_some());
        let is_worth_trying = method.plan.algo == Algo::Idastar
            && !is_loaded
            && self.spent_without_tables.load(Relaxed) < 4 * max_expanded;
        if method.choice.count_blank || tiles.is_solvable(start) && !is_worth_trying {
            return Ok(None);
        }
        let solver = self.get(rules, Choice::of("linear-conflict"), budget)?;
        let answer = Answer::search(&*solver, start, method.plan, Budget { max_expanded, ..budget });
        self.spent_without_tables.fetch_add(answer.counters.expanded, Relaxed);
        Ok((answer.outcome != Err(Limit::Steps.into())).then_some(answer))
    }

    /// A shortest solution, by the quickest way we have.
    pub fn shortest(&self, rules: &Rules, start: &[u16], budget: Budget) -> Result<Outcome<Move>> {
        let algo = matches!(rules, Rules::Blocks(rules) if blocks::both_ends_pay(rules)).then_some(Algo::Bfs);
        Ok(self
            .solve(rules, start, Method::resolve(rules, algo, None, SearchFlags::default())?, budget)?
            .outcome)
    }

    pub fn truth(&self, rules: &Rules, start: &[u16], budget: Budget) -> Result<Truth> {
        Ok(match self.shortest(rules, start, budget)? {
            Ok(moves) => Truth::Shortest(cost_of(&moves)),
            Err(Stop::Unsolvable) => Truth::Unsolvable,
            Err(_) => Truth::OutOfReach,
        })
    }
}
