//! `compare`'s table for people. What is the same in every row goes above it, and it fits 100 columns.

use crate::cli::row::{Repeats, Search, Status};
use crate::family::Problem;
use crate::rows::{BAR_WIDTH, Cell, Table, seconds};
use crate::solver::Answer;
use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 100;
/// A longer comparison is shown a page at a time.
const PAGE_ROWS: usize = 1000;
const COLUMNS: [&str; 13] = [
    "puzzle",
    "goal",
    "metric",
    "algo",
    "heuristic",
    "tables",
    "result",
    "solved",
    "moves",
    "estimate",
    "expanded",
    "generated",
    "seconds",
];
/// The columns before this one are words, and may go above the table.
const FIRST_NUMBER: usize = 7;
/// Where there is too little room, these go, in this order.
const DISPENSABLE: [&str; 4] = ["goal", "tables", "estimate", "generated"];
const NARROWEST_PUZZLE: usize = 18;
const SHORTEST_NAME: usize = 8;
const PUZZLE_COLUMN: usize = 0;
const RESULT_COLUMN: usize = 6;
/// The spaces after each column.
const GAP: usize = 2;

type Texts = [String; COLUMNS.len()];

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

#[derive(Default)]
pub struct Digest {
    rows: Vec<Texts>,
    totals: Vec<Total>,
    has_means: bool,
    has_bars: bool,
    puzzles: usize,
}

impl Digest {
    pub fn new(has_bars: bool) -> Self {
        Digest {
            has_bars,
            ..Digest::default()
        }
    }

    pub fn add(&mut self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        let mut row = match entry.search {
            Ok((problem, answer)) => {
                self.add_to_total(answer, entry.means);
                texts(entry, problem, answer)
            }
            Err(_) => {
                let mut row: Texts = Default::default();
                row[RESULT_COLUMN] = Status::Error.name().into();
                row
            }
        };
        row[PUZZLE_COLUMN] = printable(entry.puzzle).into_owned();
        self.rows.push(row);
        self.has_means |= entry.means.is_some();
        self.puzzles = entry.case;
        if self.rows.len() == PAGE_ROWS {
            self.write_page(out)?;
        }
        Ok(())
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

    fn write_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = std::mem::take(&mut self.rows);
        if rows.is_empty() {
            return Ok(());
        }
        let mut shown = write_shared_values(&rows, out)?;
        if std::mem::take(&mut self.has_means) {
            writeln!(
                out,
                "numbers with a decimal, and seconds, are means over the runs that solved it"
            )?;
        }
        for name in DISPENSABLE {
            if total_width(&shown, NARROWEST_PUZZLE) > WIDTH + GAP {
                shown.retain(|column| COLUMNS[column.index] != name);
            }
        }
        let mut table = Table::default();
        if self.has_bars && total_width(&shown, WIDTH) + BAR_WIDTH <= WIDTH {
            table.bars = Some("expanded");
        }
        let room_for_puzzle = (WIDTH + GAP).saturating_sub(total_width(&shown, 0));
        writeln!(out)?;
        for row in &mut rows {
            row[PUZZLE_COLUMN] = shortened(&row[PUZZLE_COLUMN], room_for_puzzle.max(SHORTEST_NAME));
            let mut cells = shown.iter().map(|&Shown { index, .. }| {
                cell(COLUMNS[index], &row[index], index >= FIRST_NUMBER)
            });
            table.add(&mut cells, out)?;
        }
        table.flush(out)
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_page(out)?;
        if self.puzzles < 2 || self.totals.is_empty() {
            return Ok(());
        }
        writeln!(out, "\ntotals:")?;
        let mut table = Table::default();
        for total in self.totals {
            let [algo, heuristic] = total.search;
            let solved = format!("{}/{}", total.solved, total.puzzles);
            let moves = format!("{:.0}", total.counts.moves);
            let expanded = format!("{:.0}", total.counts.expanded);
            let generated = format!("{:.0}", total.counts.generated);
            let seconds = total.seconds.to_string();
            let cells = [
                cell("algo", algo, false),
                cell("heuristic", heuristic, false),
                cell("solved", &solved, true),
                cell("moves", &moves, true),
                cell("expanded", &expanded, true),
                cell("generated", &generated, true),
                cell("seconds", &seconds, true),
            ];
            table.add(&mut cells.into_iter(), out)?;
        }
        table.flush(out)
    }
}

fn cell<'a>(name: &'a str, text: &'a str, is_number: bool) -> Cell<'a> {
    Cell {
        name,
        text,
        is_number: is_number || text.is_empty(),
    }
}

/// The end of a text that is too wide: it is there that file names differ.
fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let surely_too_many = text.chars().count().saturating_sub(width);
    let mut tails = text
        .char_indices()
        .skip(surely_too_many)
        .map(|(at, _)| &text[at..]);
    let tail = tails.find(|tail| tail.width() < width).unwrap_or_default();
    format!("\u{2026}{tail}")
}

fn search_names(answer: &Answer) -> [&'static str; 2] {
    let heuristic = answer.settings.heuristic.map_or("", |name| name.name());
    [answer.settings.algo.name(), heuristic]
}

/// All but the puzzle's name.
fn texts(entry: &Entry, problem: &Problem, answer: &Answer) -> Texts {
    let [algo, heuristic] = search_names(answer);
    let result = match Status::of(answer) {
        Status::Solved if answer.is_shortest => "shortest",
        Status::Solved => "not proven",
        Status::Limit(limit) => limit.name(),
        status @ (Status::Unsolvable | Status::Stuck | Status::Error) => status.name(),
    };
    let Repeats { runs, solved, .. } = entry.repeats;
    let solved = if runs > 1 {
        format!("{solved}/{runs}")
    } else {
        String::new()
    };
    let counts = entry.means.unwrap_or(Counts::of(answer));
    let decimals = usize::from(entry.means.is_some());
    let count = |count: f64| format!("{count:.decimals$}");
    let moves = answer.cost.map(|_| count(counts.moves));
    let estimate = answer
        .estimate
        .map(|estimate| format!("{estimate:.2}").replace(".00", ""));
    [
        String::new(),
        printable(&problem.goal_name()).into_owned(),
        problem.family.metric().name().into(),
        algo.into(),
        heuristic.into(),
        answer.tables.clone().unwrap_or_default(),
        result.into(),
        solved,
        moves.unwrap_or_default(),
        estimate.unwrap_or_default(),
        count(counts.expanded),
        count(counts.generated),
        format!("{:.6}", seconds(answer.time)),
    ]
}

struct Shown {
    index: usize,
    width: usize,
}

/// Writes the words that all rows share, and returns the columns that are left for the table.
fn write_shared_values(rows: &[Texts], out: &mut dyn Write) -> io::Result<Vec<Shown>> {
    let mut shown = Vec::new();
    for (index, name) in COLUMNS.into_iter().enumerate() {
        let first = &rows[0][index];
        let is_shared = rows.iter().all(|row| row[index] == *first);
        if is_shared && first.is_empty() {
            continue;
        }
        if is_shared && index < FIRST_NUMBER {
            writeln!(
                out,
                "{name}: {}",
                shortened(first, WIDTH - name.len() - GAP)
            )?;
        } else {
            let width = rows
                .iter()
                .map(|row| row[index].width())
                .fold(name.len(), usize::max);
            shown.push(Shown { index, width });
        }
    }
    Ok(shown)
}

fn total_width(shown: &[Shown], widest_puzzle: usize) -> usize {
    let mut total = 0;
    for column in shown {
        total += GAP;
        total += if column.index == PUZZLE_COLUMN {
            column.width.min(widest_puzzle)
        } else {
            column.width
        };
    }
    total
}
