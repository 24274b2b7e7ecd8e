//! `compare`'s table for people. What is the same in every row goes above it, and it fits 100 columns.

use crate::cli::row::SearchRow;
use crate::report::{BAR_WIDTH, Cell, Table, printable};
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

/// The moves, the expanded and the generated of the runs that solved the puzzle.
pub type Means = [f64; 3];

/// The sums for one algorithm and heuristic.
#[derive(Default)]
struct Total {
    search: [&'static str; 2],
    puzzles: usize,
    solved: usize,
    counts: Means,
    seconds: f64,
}

#[derive(Default)]
pub struct Digest {
    rows: Vec<[String; COLUMNS.len()]>,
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

    pub fn add(
        &mut self,
        row: &SearchRow,
        means: Option<Means>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let repeats = row.repeats.unwrap_or_default();
        let has_run = row.algo.is_some();
        let counts = means.unwrap_or([
            row.moves.unwrap_or(0) as f64,
            row.expanded as f64,
            row.generated as f64,
        ]);
        let count = |index: usize| format!("{:.*}", usize::from(means.is_some()), counts[index]);
        let result = match row.status {
            "solved" if row.optimal => "shortest",
            "solved" => "not proven",
            "limit" => row
                .note
                .as_deref()
                .unwrap_or_default()
                .trim_end_matches(" reached"),
            status => status,
        };
        let cells = [
            Some(printable(row.puzzle).into_owned()),
            row.goal.as_deref().map(|goal| printable(goal).into_owned()),
            row.metric.map(String::from),
            row.algo.map(String::from),
            row.heuristic.map(String::from),
            row.tables.map(String::from),
            Some(result.into()),
            (repeats.runs > 1).then(|| format!("{}/{}", repeats.solved, repeats.runs)),
            row.moves.map(|_| count(0)),
            row.estimate
                .map(|estimate| format!("{estimate:.2}").trim_end_matches(".00").into()),
            has_run.then(|| count(1)),
            has_run.then(|| count(2)),
            has_run.then(|| format!("{:.6}", row.seconds)),
        ];
        self.rows.push(cells.map(Option::unwrap_or_default));
        self.has_means = self.has_means || means.is_some();
        self.puzzles = row.case;

        if let Some(algo) = row.algo {
            let search = [algo, row.heuristic.unwrap_or_default()];
            let index = self
                .totals
                .iter()
                .position(|total| total.search == search)
                .unwrap_or(self.totals.len());
            self.totals
                .extend((index == self.totals.len()).then(|| Total {
                    search,
                    ..Total::default()
                }));
            let total = &mut self.totals[index];
            (total.puzzles, total.solved) = (
                total.puzzles + 1,
                total.solved + usize::from(row.moves.is_some()),
            );
            (total.counts, total.seconds) = (
                std::array::from_fn(|index| total.counts[index] + counts[index]),
                total.seconds + row.seconds,
            );
        }
        if self.rows.len() < PAGE_ROWS {
            Ok(())
        } else {
            self.write_page(out)
        }
    }

    fn write_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = std::mem::take(&mut self.rows);
        let Some(first) = rows.first() else {
            return Ok(());
        };
        let mut shown = Vec::new();
        for (column, name) in COLUMNS
            .into_iter()
            .enumerate()
            .filter(|&(column, _)| rows.iter().any(|row| !row[column].is_empty()))
        {
            if column < FIRST_NUMBER && rows.iter().all(|row| row[column] == first[column]) {
                writeln!(
                    out,
                    "{name}: {}",
                    shortened(&first[column], WIDTH - name.len() - 2)
                )?;
            } else {
                shown.push((
                    column,
                    rows.iter()
                        .map(|row| row[column].width())
                        .fold(name.len(), usize::max),
                ));
            }
        }
        if std::mem::take(&mut self.has_means) {
            writeln!(
                out,
                "numbers with a decimal, and seconds, are means over the runs that solved it"
            )?;
        }
        let width = |shown: &[(usize, usize)], of_puzzle: usize| {
            shown
                .iter()
                .map(|&(column, width)| {
                    2 + if column == 0 {
                        width.min(of_puzzle)
                    } else {
                        width
                    }
                })
                .sum::<usize>()
        };
        for name in DISPENSABLE {
            if width(&shown, NARROWEST_PUZZLE) > WIDTH + 2 {
                shown.retain(|&(column, _)| COLUMNS[column] != name);
            }
        }
        let mut table = Table::default();
        table.bars =
            (self.has_bars && width(&shown, WIDTH) + BAR_WIDTH <= WIDTH).then_some("expanded");
        writeln!(out)?;
        for row in &mut rows {
            row[0] = shortened(&row[0], (WIDTH + 2).saturating_sub(width(&shown, 0)).max(8));
            table.add(
                &mut shown.iter().map(|&(column, _)| {
                    cell(COLUMNS[column], &row[column], column >= FIRST_NUMBER)
                }),
                out,
            )?;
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
        for Total {
            search: [algo, heuristic],
            puzzles,
            solved,
            counts: [moves, expanded, generated],
            seconds,
        } in self.totals
        {
            let texts = [
                algo.into(),
                heuristic.into(),
                format!("{solved}/{puzzles}"),
                format!("{moves:.0}"),
                format!("{expanded:.0}"),
                format!("{generated:.0}"),
                seconds.to_string(),
            ];
            let names = [
                "algo",
                "heuristic",
                "solved",
                "moves",
                "expanded",
                "generated",
                "seconds",
            ];
            table.add(
                &mut names
                    .into_iter()
                    .zip(&texts)
                    .enumerate()
                    .map(|(column, (name, text))| cell(name, text, column > 1)),
                out,
            )?;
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
    let tails = text
        .char_indices()
        .map(|(at, _)| &text[at..])
        .skip(text.chars().count().saturating_sub(width));
    if text.width() <= width {
        text.into()
    } else {
        format!(
            "…{}",
            tails
                .into_iter()
                .find(|tail| tail.width() < width)
                .unwrap_or_default()
        )
    }
}
