//! `hrd solve` for a batch: puzzles are solved on all cores, and their results stream out in order.

use super::{Format, SolveFlags};
use crate::cli::output::Output;
use crate::cli::puzzle_list::{Item, PuzzleArguments};
use crate::cli::row::{SearchRow, exit_of};
use crate::cli::{Exit, console, files, host, input, report_error};
use crate::family::Problem;
use crate::interrupt;
use crate::report::{Row, RowWriter, printable};
use crate::search::Progress;
use crate::search::parallel::{self, Delivery, Task};
use crate::solver::{Answer, Solvers};
use anyhow::Result;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A thread takes more puzzles at a time while they are done this quickly, up to a most.
const QUICK: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 256;
/// A solution with more entries than this in all its states is not turned into text ahead of its turn.
const LONG_SOLUTION: usize = 20_000;
const REMEMBERED_NOTES: usize = 100;

/// Where the results go, and what they have come to.
struct Results {
    out: Option<Output>,
    rows: Option<RowWriter>,
    exit: Option<Exit>,
    has_answer: bool,
    told: Vec<String>,
}

/// What a few consecutive puzzles come to.
#[derive(Default)]
struct Chunk {
    /// Each is some text, and then perhaps a solution that has yet to be written.
    parts: Vec<(Vec<u8>, Option<Solved>)>,
    notes: Vec<String>,
    messages: Vec<String>,
    exit: Exit,
    has_answer: bool,
    last_number: usize,
}

struct Solved {
    number: usize,
    name: String,
    search: Result<(Problem, Answer)>,
}

struct Batch<'a> {
    arguments: &'a PuzzleArguments,
    flags: &'a SolveFlags,
    format: Format,
    solvers: Solvers,
    chunk_len: AtomicUsize,
}

pub fn solve(arguments: &PuzzleArguments, flags: &SolveFlags, mut out: Output) -> Result<Exit> {
    let format = flags.options.format.unwrap_or(Format::Table);
    let batch = &Batch {
        arguments,
        flags,
        format,
        solvers: host::solvers(),
        chunk_len: AtomicUsize::new(1),
    };
    let mut list = arguments.open(flags.limits())?;
    let mut next_task = || -> Option<Task<Results>> {
        let mut items = vec![list.next()?];
        while items.len() < batch.chunk_len.load(Relaxed) && list.has_line_at_hand() {
            items.extend(list.next());
        }
        Some(Box::new(move || batch.solve(items)))
    };
    out.guard_draft();
    let rows = format.as_rows().map(RowWriter::new);
    let mut results = Results {
        out: Some(out),
        rows,
        exit: None,
        has_answer: false,
        told: Vec::new(),
    };
    parallel::in_order(
        flags.limits().threads(),
        &mut next_task,
        &mut results,
        &|results| {
            results.flush()?;
            results.exit_if_cut_short();
            Ok(())
        },
    )?;
    results.flush()?;
    let exit = results.exit.ok_or_else(|| arguments.empty_list_error())?;
    let out = results.out.expect("it is taken only to exit");
    if results.has_answer {
        out.finish(exit)
    } else {
        out.finish_unless_replacing(exit)
    }
}

impl Batch<'_> {
    fn solve(&self, items: Vec<Item>) -> (Delivery<'_, Results>, usize) {
        let started = Instant::now();
        let count = items.len();
        let mut chunk = Chunk::default();
        let mut text = Vec::new();
        let mut bytes = 256;
        for item in items {
            let solved = self.solve_item(item, &mut chunk);
            let length = |(problem, answer): &(Problem, Answer)| {
                (
                    problem.start.len(),
                    answer.outcome.as_ref().map_or(0, Vec::len),
                )
            };
            match solved.search.as_ref().map(length) {
                Ok((entries, moves))
                    if entries * moves > LONG_SOLUTION
                        && !matches!(self.format, Format::Table | Format::Csv) =>
                {
                    bytes += text.len() + 8 * moves;
                    chunk.parts.push((std::mem::take(&mut text), Some(solved)));
                }
                _ => self.write(&solved, &mut text).expect("writing to memory"),
            }
        }
        bytes += text.len() + 128 * chunk.messages.len();
        chunk.parts.push((text, None));
        self.chunk_len.store(
            if started.elapsed() < QUICK {
                (2 * count).min(LARGEST_CHUNK)
            } else {
                count.div_ceil(4)
            },
            Relaxed,
        );
        (Box::new(move |results| self.deliver(chunk, results)), bytes)
    }

    fn solve_item(
        &self,
        Item {
            number,
            source,
            line,
        }: Item,
        chunk: &mut Chunk,
    ) -> Solved {
        let name = source
            .as_ref()
            .map(|source| source.name().into_owned())
            .unwrap_or_default();
        let search = source
            .and_then(|source| self.flags.load(&source))
            .and_then(|problem| {
                chunk.notes.extend(input::notes(&problem));
                self.flags
                    .search(&self.solvers, &problem, self.format)
                    .map(|answer| (problem, answer))
            });
        let search = search.map_err(|error| self.arguments.located(error, line));
        let borrowed = search.as_ref().map(|(problem, answer)| (problem, answer));
        let exit = borrowed.map_or(Exit::BadInput, |(_, answer)| exit_of(answer));
        chunk.messages.extend(self.flags.messages(
            &name,
            borrowed,
            self.format.as_rows().is_none(),
        ));
        (chunk.exit, chunk.last_number) = (chunk.exit.max(exit), number);
        chunk.has_answer |= exit <= Exit::ProvenNo;
        Solved {
            number,
            name,
            search,
        }
    }

    fn write(
        &self,
        Solved {
            number,
            name,
            search,
        }: &Solved,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let search = search.as_ref().map(|(problem, answer)| (problem, answer));
        if let Some(rows) = self.format.as_rows() {
            let row = SearchRow::new(*number, name, search, self.format == Format::Json);
            return row.encode(rows, *number == 1, out);
        }
        writeln!(out, "# {}", printable(name))?;
        if let Ok((problem, answer)) = search {
            self.flags
                .write_solution(problem, answer, name, self.format, out)?;
        }
        let ends_with_empty_line =
            self.format == Format::States && search.is_ok_and(|(_, answer)| answer.outcome.is_ok());
        if ends_with_empty_line {
            Ok(())
        } else {
            writeln!(out)
        }
    }

    fn deliver(&self, chunk: Chunk, results: &mut Results) -> Result<()> {
        files::expect_no_clash()?;
        for note in chunk.notes {
            if !results.told.contains(&note) && results.told.len() < REMEMBERED_NOTES {
                console::note(&note);
                results.told.push(note);
            }
        }
        for message in &chunk.messages {
            console::note(message);
        }
        console::show_progress(Progress {
            done: chunk.last_number as u64,
            of_what: "puzzles done",
        });
        results.exit = results.exit.max(Some(chunk.exit));
        results.has_answer |= chunk.has_answer;
        let out = results.out.as_mut().expect("it is taken only to exit");
        for (text, long) in chunk.parts {
            match &mut results.rows {
                Some(rows) => rows.write_encoded(&text, out)?,
                None => out.write_all(&text)?,
            }
            if let Some(solved) = long {
                self.write(&solved, out)?;
            }
        }
        results.exit_if_cut_short();
        Ok(())
    }
}

impl Results {
    fn flush(&mut self) -> io::Result<()> {
        let Some(out) = &mut self.out else {
            return Ok(());
        };
        self.rows.as_mut().map_or(Ok(()), |rows| rows.flush(out))?;
        out.flush()
    }

    /// A thread may be waiting for a list that never ends, so the process ends here. It has no children.
    fn exit_if_cut_short(&mut self) {
        let exit = match &self.out {
            Some(out) if out.is_closed() => self.exit.unwrap_or_default(),
            _ if interrupt::has_signal_come() => Exit::Interrupted,
            _ => return,
        };
        let flushed = self.flush().map_err(Into::into);
        let finished = flushed.and_then(|()| {
            self.out
                .take()
                .map_or(Ok(exit), |out| out.finish_early(exit))
        });
        self.out = None;
        std::process::exit(finished.unwrap_or_else(report_error).code().into());
    }
}
