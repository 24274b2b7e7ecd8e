//! `compare`'s table for people, and the totals below it.

use crate::cli::row::{Repeats, Search, Status};
use crate::rows::{Fit, Row, Table, Value, seconds};
use crate::solver::Answer;
use std::io::{self, Write};

const FIT: Fit = Fit {
    width: 100,
    shared: &[
        "puzzle",
        "goal",
        "metric",
        "algo",
        "heuristic",
        "tables",
        "result",
    ],
    dispensable: &["goal", "tables", "estimate", "generated"],
};
const REMARK_ON_MEANS: &str =
    "numbers with a decimal, and seconds, are means over the runs that solved it";

/// The counts of one run, or their means or sums over several.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub moves: f64,
    pub expanded: f64,
    pub generated: f64,
}

impl Counts {
    pub fn of(answer: &Answer) -> Counts {
        Counts {
            moves: answer.cost.unwrap_or(0) as f64,
            expanded: answer.counters.expanded as f64,
            generated: answer.generated() as f64,
        }
    }

    pub fn add(&mut self, other: Counts) {
        self.moves += other.moves;
        self.expanded += other.expanded;
        self.generated += other.generated;
    }

    pub fn mean_over(self, runs: u32) -> Counts {
        let runs = f64::from(runs);
        Counts {
            moves: self.moves / runs,
            expanded: self.expanded / runs,
            generated: self.generated / runs,
        }
    }
}

/// One row of the comparison.
pub struct Entry<'a> {
    pub case: usize,
    pub puzzle: &'a str,
    pub search: Search<'a>,
    pub repeats: Repeats,
    /// Over the runs that solved the puzzle, if they differ.
    pub means: Option<Counts>,
}

/// The sums for one algorithm and heuristic.
#[derive(Default)]
struct Total {
    search: [&'static str; 2],
    puzzles: usize,
    solved: usize,
    counts: Counts,
    seconds: f64,
}

pub struct Digest {
    table: Table,
    totals: Vec<Total>,
    puzzles: usize,
}

impl Digest {
    pub fn new(has_bars: bool) -> Self {
        let mut table = Table::default();
        table.fit = Some(FIT);
        table.bars = has_bars.then_some("expanded");
        Digest {
            table,
            totals: Vec::new(),
            puzzles: 0,
        }
    }

    pub fn add(&mut self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        if let Ok((_, answer)) = entry.search {
            self.add_to_total(answer, entry.means);
        }
        if entry.means.is_some() {
            self.table.remark = Some(REMARK_ON_MEANS);
        }
        self.puzzles = entry.case;
        self.table.add(&row(entry), out)
    }

    fn add_to_total(&mut self, answer: &Answer, means: Option<Counts>) {
        let search = search_names(answer);
        let known = self.totals.iter().position(|total| total.search == search);
        let index = known.unwrap_or(self.totals.len());
        if known.is_none() {
            self.totals.push(Total {
                search,
                ..Total::default()
            });
        }
        let total = &mut self.totals[index];
        total.puzzles += 1;
        total.solved += usize::from(answer.cost.is_some());
        total.counts.add(means.unwrap_or(Counts::of(answer)));
        total.seconds += seconds(answer.time);
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.flush(out)?;
        if self.puzzles < 2 || self.totals.is_empty() {
            return Ok(());
        }
        writeln!(out, "\ntotals:")?;
        let mut table = Table::default();
        for total in self.totals {
            let [algo, heuristic] = total.search;
            let row = Row::new()
                .with("algo", algo)
                .with("heuristic", heuristic)
                .with("solved", format!("{}/{}", total.solved, total.puzzles))
                .with("moves", Value::Fixed(total.counts.moves, 0))
                .with("expanded", Value::Fixed(total.counts.expanded, 0))
                .with("generated", Value::Fixed(total.counts.generated, 0))
                .with("seconds", Value::seconds(total.seconds));
            table.add(&row, out)?;
        }
        table.flush(out)
    }
}

fn search_names(answer: &Answer) -> [&'static str; 2] {
    let heuristic = answer.settings.heuristic.map_or("", |name| name.name());
    [answer.settings.algo.name(), heuristic]
}

fn result_name(answer: &Answer) -> &'static str {
    match Status::of(answer) {
        Status::Solved if answer.is_shortest => "shortest",
        Status::Solved => "not proven",
        Status::Limit(limit) => limit.name(),
        status @ (Status::Unsolvable | Status::Stuck | Status::Error) => status.name(),
    }
}

fn row<'a>(entry: &Entry<'a>) -> Row<'a> {
    let problem = entry.search.ok().map(|(problem, _)| problem);
    let answer = entry.search.ok().map(|(_, answer)| answer);
    let [algo, heuristic] = answer.map(search_names).unwrap_or_default();
    let Repeats { runs, solved, .. } = entry.repeats;
    let is_repeated = answer.is_some() && runs > 1;
    let solved = is_repeated.then(|| format!("{solved}/{runs}"));
    let counts = entry.means.or(answer.map(Counts::of));
    let decimals = usize::from(entry.means.is_some());
    let count = |of: fn(Counts) -> f64| counts.map(|counts| Value::Fixed(of(counts), decimals));
    let moves = answer
        .and_then(|answer| answer.cost)
        .and(count(|counts| counts.moves));
    let estimate = answer
        .and_then(|answer| answer.estimate)
        .map(|estimate| Value::Fixed(estimate, if estimate.fract() == 0.0 { 0 } else { 2 }));
    Row::new()
        .with("puzzle", entry.puzzle)
        .with("goal", problem.map(|problem| problem.goal_name()))
        .with(
            "metric",
            problem.map(|problem| problem.family.metric().name()),
        )
        .with("algo", algo)
        .with("heuristic", heuristic)
        .with("tables", answer.and_then(|answer| answer.tables.as_deref()))
        .with("result", answer.map_or(Status::Error.name(), result_name))
        .with("solved", solved)
        .with("moves", moves)
        .with("estimate", estimate)
        .with("expanded", count(|counts| counts.expanded))
        .with("generated", count(|counts| counts.generated))
        .with(
            "seconds",
            answer.map(|answer| Value::seconds(seconds(answer.time))),
        )
}
