//! `hrd solve` for a batch: puzzles are solved on all cores, and their results stream out in order.

use super::clean_boards::{CleanBoard, SpareJobs};
use super::run::Job;
use super::{Format, SolveFlags};
use crate::cli::Exit;
use crate::cli::row::{Search, exit_of, search_row};
use crate::reader::batch::{Item, PuzzleArguments};
use crate::reader::source::Source;
use crate::rows::{EncodedRows, Row, RowWriter, json};
use crate::rules::Move;
use crate::search::parallel::{self, Receiver, Task};
use crate::search::{Limit, Progress};
use crate::solver::{Answer, Solvers};
use crate::system::output::Output;
use crate::system::{console, files, host, interrupt};
use crate::text::printable;
use anyhow::Result;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A thread takes twice as many puzzles next time while they are done this quickly, and otherwise a quarter.
const QUICK: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 1024;
/// A solution with more entries than this in all its states is not turned into text ahead of its turn.
const LONG_SOLUTION: usize = 20_000;
const REMEMBERED_NOTES: usize = 100;

/// What a few consecutive puzzles come to.
#[derive(Default)]
struct Chunk {
    parts: Vec<Part>,
    notes: Vec<String>,
    messages: Vec<String>,
    exit: Exit,
    has_answer: bool,
    last_number: usize,
    /// Whether the list's writer may be waiting for it.
    is_awaited: bool,
}

enum Part {
    Text(Vec<u8>),
    Rows(EncodedRows),
    LongSolution(Box<Solved>),
}

struct Solved {
    number: usize,
    name: String,
    search: Result<(Box<Job>, Answer)>,
}

struct Batch<'a> {
    arguments: &'a PuzzleArguments,
    flags: &'a SolveFlags,
    format: Format,
    solvers: Solvers,
    chunk_len: AtomicUsize,
}

/// Where the results go, and what they have come to.
struct Results<'a> {
    batch: &'a Batch<'a>,
    out: Output,
    rows: Option<RowWriter>,
    exit: Option<Exit>,
    has_answer: bool,
    told: Vec<String>,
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
    let is_a_pipe = arguments.is_a_pipe();
    let mut next_task = || -> Option<Task<Chunk>> {
        let mut items = vec![list.next()?];
        while items.len() < batch.chunk_len.load(Relaxed) && list.has_line_at_hand() {
            items.extend(list.next());
        }
        let is_awaited = is_a_pipe && !list.has_line_at_hand();
        Some(Box::new(move || batch.solve(items, is_awaited)))
    };
    out.guard_draft();
    let mut results = Results {
        batch,
        out,
        rows: format.as_rows().map(RowWriter::new),
        exit: None,
        has_answer: false,
        told: Vec::new(),
    };
    let solved = parallel::in_order(flags.limits().threads(), &mut next_task, &mut results);
    results.finish(solved)
}

impl Solved {
    fn search(&self) -> Search<'_> {
        self.search
            .as_ref()
            .map(|(job, answer)| (&job.problem, answer))
    }

    fn moves(&self) -> &[Move] {
        match self.search() {
            Ok((_, answer)) => answer.outcome.as_deref().unwrap_or_default(),
            Err(_) => &[],
        }
    }

    fn row(&self) -> Row<'_> {
        search_row(self.number, &self.name, self.search(), None)
    }
}

impl Chunk {
    fn bytes(&self) -> usize {
        let mut bytes = size_of::<Chunk>();
        for part in &self.parts {
            bytes += match part {
                Part::Text(text) => text.len(),
                Part::Rows(rows) => rows.bytes(),
                Part::LongSolution(solved) => size_of_val(solved.moves()),
            };
        }
        let messages = self.messages.iter().chain(&self.notes);
        bytes + messages.map(String::len).sum::<usize>()
    }
}

impl Batch<'_> {
    fn solve(&self, items: Vec<Item>, is_awaited: bool) -> (Chunk, usize) {
        let _guard = interrupt::Guard::new();
        let started = Instant::now();
        let count = items.len();
        let mut chunk = Chunk {
            is_awaited,
            ..Chunk::default()
        };
        let mut spare_jobs = SpareJobs::default();
        for item in items {
            let board = self.clean_board(&item);
            let spare_job = board.and_then(|board| spare_jobs.take_for(board));
            let solved = self.solve_item(item, spare_job, &mut chunk);
            if self.is_long(&solved) {
                chunk.parts.push(Part::LongSolution(Box::new(solved)));
                continue;
            }
            if let Some(format) = self.format.as_rows() {
                if !matches!(chunk.parts.last(), Some(Part::Rows(_))) {
                    chunk.parts.push(Part::Rows(EncodedRows::new(format)));
                }
                if let Some(Part::Rows(rows)) = chunk.parts.last_mut() {
                    rows.add(&solved.row());
                }
            } else {
                let mut text = Vec::new();
                self.write_solution(&solved, &mut text)
                    .expect("writing to memory");
                chunk.parts.push(Part::Text(text));
            }
            if let (Some(board), Ok((job, _))) = (board, solved.search) {
                spare_jobs.keep(board, job);
            }
        }
        let next_len = if started.elapsed() < QUICK {
            (2 * count).min(LARGEST_CHUNK)
        } else {
            count.div_ceil(4)
        };
        self.chunk_len.store(next_len, Relaxed);
        let bytes = chunk.bytes();
        (chunk, bytes)
    }

    fn is_long(&self, solved: &Solved) -> bool {
        let Ok((problem, _)) = solved.search() else {
            return false;
        };
        self.format.has_path() && problem.start.len() * solved.moves().len() > LONG_SOLUTION
    }

    fn clean_board(&self, item: &Item) -> Option<CleanBoard> {
        if !self.flags.options.puzzle.reads_boards_plainly() {
            return None;
        }
        CleanBoard::of(item.source.as_ref().ok()?)
    }

    fn new_job(&self, source: &Source, chunk: &mut Chunk) -> Result<Box<Job>> {
        let job = self.flags.prepare(source, self.format)?;
        for note in self.flags.notes(&job) {
            if !chunk.notes.contains(&note) {
                chunk.notes.push(note);
            }
        }
        Ok(Box::new(job))
    }

    fn solve_item(&self, item: Item, spare_job: Option<Box<Job>>, chunk: &mut Chunk) -> Solved {
        let name = item.name();
        let search = item.source.and_then(|source| {
            let mut job = match spare_job {
                Some(job) => job,
                None => self.new_job(&source, chunk)?,
            };
            let answer = self.flags.search(&self.solvers, &mut job)?;
            Ok((job, answer))
        });
        let search = search.map_err(|error| {
            self.arguments
                .located(error, item.line, &name, &self.flags.options.puzzle)
        });
        let solved = Solved {
            number: item.number,
            name,
            search,
        };
        let exit = solved
            .search()
            .map_or(Exit::BadInput, |(_, answer)| exit_of(answer));
        let explains_failure = self.format.as_rows().is_none();
        chunk.messages.extend(
            self.flags
                .messages(&solved.name, solved.search(), explains_failure),
        );
        chunk.exit = chunk.exit.max(exit);
        chunk.last_number = item.number;
        chunk.has_answer |= exit <= Exit::ProvenNo;
        solved
    }

    fn write_solution(&self, solved: &Solved, out: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::Json {
            return json::write_line(&solved.row(), out);
        }
        writeln!(out, "# {}", printable(&solved.name))?;
        if let Ok((problem, answer)) = solved.search() {
            self.flags
                .write_solution(problem, answer, &solved.name, self.format, out)?;
            // The last state has its own empty line.
            if self.format == Format::States && answer.outcome.is_ok() {
                return Ok(());
            }
        }
        writeln!(out)
    }
}

impl Receiver<Chunk> for Results<'_> {
    fn receive(&mut self, chunk: Chunk) -> Result<()> {
        files::check_no_clash()?;
        for note in chunk.notes {
            if self.told.len() < REMEMBERED_NOTES && !self.told.contains(&note) {
                console::note(&note);
                self.told.push(note);
            }
        }
        for message in &chunk.messages {
            console::note(message);
        }
        console::show_progress(Progress {
            done: chunk.last_number as u64,
            unit: "puzzles done",
        });
        self.exit = self.exit.max(Some(chunk.exit));
        self.has_answer |= chunk.has_answer;
        for part in chunk.parts {
            match (part, &mut self.rows) {
                (Part::Rows(encoded), rows) => rows
                    .as_mut()
                    .expect("the format has rows")
                    .write_encoded(encoded, &mut self.out)?,
                (Part::Text(text), _) => self.out.write_all(&text)?,
                (Part::LongSolution(solved), _) => {
                    self.batch.write_solution(&solved, &mut self.out)?
                }
            }
        }
        if chunk.is_awaited {
            self.flush()?;
        }
        self.check_to_go_on()
    }

    fn while_waiting(&mut self) -> Result<()> {
        self.flush()?;
        self.check_to_go_on()
    }

    fn call_off(&mut self) {
        interrupt::call_off();
    }
}

impl Results<'_> {
    fn flush(&mut self) -> io::Result<()> {
        if let Some(rows) = &mut self.rows {
            rows.flush(&mut self.out)?;
        }
        self.out.flush()
    }

    fn check_to_go_on(&self) -> Result<()> {
        if self.out.is_closed() || interrupt::has_signal_come() {
            return Err(Limit::Interrupted.into());
        }
        Ok(())
    }

    /// However the batch ended, the finished rows are shown.
    fn finish(mut self, solved: Result<()>) -> Result<Exit> {
        if self.out.is_closed() {
            return Ok(self.exit.unwrap_or_default());
        }
        self.out.keep_writing_after_signal();
        if interrupt::has_signal_come() {
            self.flush()?;
            return self.out.finish_early(Exit::Interrupted);
        }
        solved?;
        self.flush()?;
        let exit = self
            .exit
            .ok_or_else(|| self.batch.arguments.empty_list_error())?;
        if self.has_answer {
            self.out.finish(exit)
        } else {
            self.out.finish_unless_replacing(exit)
        }
    }
}
