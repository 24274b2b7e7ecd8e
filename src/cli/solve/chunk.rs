//! One thread's share of a batch: a few consecutive puzzles, solved and turned into text.

use super::clean_boards::{CleanBoard, SpareJobs};
use super::request::{Format, Job, Request};
use super::solved::Solved;
use crate::cli::exit::Exit;
use crate::reader::Source;
use crate::reader::batch::{Batch, Item};
use crate::rows::{EncodedRows, json};
use crate::solver::Solvers;
use crate::system::inputs::OutputIsInput;
use crate::system::{host, interrupt};
use crate::text::printable;
use anyhow::Result;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Chunks are sized to take about this long: then the threads seldom wait for each other, and a slow puzzle
/// holds up few others.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 1024;
/// A solution with more entries than this in all its states is turned into text only as it is written.
const LONG_SOLUTION: usize = 20_000;

#[derive(Default)]
pub struct Chunk {
    pub parts: Vec<Part>,
    /// How the puzzles were read.
    pub notes: Vec<String>,
    /// Errors, failures and statistics.
    pub messages: Vec<String>,
    pub exit: Exit,
    pub has_answer: bool,
    pub last_number: usize,
    /// Whether the program that writes the list may be waiting for these results.
    pub is_awaited: bool,
}

pub enum Part {
    Rows(EncodedRows),
    Text(Vec<u8>),
    LongSolution(Box<Solved>),
}

pub struct ChunkSolver<'a> {
    request: &'a Request,
    batch: &'a Batch,
    format: Format,
    solvers: Solvers,
    chunk_len: AtomicUsize,
}

impl Chunk {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let mut bytes = size_of::<Chunk>();
        for part in &self.parts {
            bytes += match part {
                Part::Rows(rows) => rows.bytes(),
                Part::Text(text) => text.len(),
                Part::LongSolution(solved) => size_of_val(solved.moves().unwrap_or_default()),
            };
        }
        let messages = self.messages.iter().chain(&self.notes);
        bytes + messages.map(String::len).sum::<usize>()
    }
}

impl<'a> ChunkSolver<'a> {
    pub fn new(request: &'a Request, batch: &'a Batch, format: Format) -> Self {
        ChunkSolver {
            request,
            batch,
            format,
            solvers: host::solvers(),
            chunk_len: AtomicUsize::new(1),
        }
    }

    /// How many puzzles the next chunk should have.
    pub fn chunk_len(&self) -> usize {
        self.chunk_len.load(Relaxed)
    }

    pub fn solve(&self, items: Vec<Item>, is_awaited: bool) -> Result<Chunk> {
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
            let solved = self.solve_item(item, spare_job, &mut chunk.notes)?;
            self.count_in(&solved, &mut chunk);
            if self.is_long(&solved) {
                chunk.parts.push(Part::LongSolution(Box::new(solved)));
                continue;
            }
            self.encode(&solved, &mut chunk.parts);
            if let (Some(board), Ok((job, _))) = (board, solved.result) {
                spare_jobs.keep(board, job);
            }
        }
        self.size_next_chunk(count, started.elapsed());
        Ok(chunk)
    }

    fn size_next_chunk(&self, count: usize, time: Duration) {
        let next_len = if time < CHUNK_TIME {
            (2 * count).min(LARGEST_CHUNK)
        } else {
            count.div_ceil(4)
        };
        self.chunk_len.store(next_len, Relaxed);
    }

    fn clean_board(&self, item: &Item) -> Option<CleanBoard> {
        if !self.request.reader.options.reads_boards_plainly() {
            return None;
        }
        CleanBoard::of(item.source.as_ref().ok()?)
    }

    /// Bad input is part of the result, since the batch goes on after it.
    fn solve_item(
        &self,
        item: Item,
        spare_job: Option<Box<Job>>,
        notes: &mut Vec<String>,
    ) -> Result<Solved> {
        let name = item.name();
        let job = match spare_job {
            Some(job) => Ok(job),
            None => item.source.and_then(|source| self.prepare(&source, notes)),
        };
        let result = match job.and_then(|job| self.request.solve(&self.solvers, job)) {
            Err(error) if error.is::<OutputIsInput>() => return Err(error),
            Err(error) => Err(self
                .batch
                .located(error, item.line, &name, &self.request.reader)),
            answered => answered,
        };
        Ok(Solved {
            number: item.number,
            name,
            result,
        })
    }

    fn prepare(&self, source: &Source, notes: &mut Vec<String>) -> Result<Box<Job>> {
        let job = self.request.prepare(source, self.format)?;
        for note in self.request.notes(&job) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        Ok(job)
    }

    fn count_in(&self, solved: &Solved, chunk: &mut Chunk) {
        let explains_failure = self.format.as_rows().is_none();
        chunk
            .messages
            .extend(solved.messages(self.request, explains_failure));
        chunk.exit = chunk.exit.max(solved.exit());
        chunk.has_answer |= solved.is_answered();
        chunk.last_number = solved.number;
    }

    fn is_long(&self, solved: &Solved) -> bool {
        let (Ok((problem, _)), Some(moves)) = (solved.search(), solved.moves()) else {
            return false;
        };
        self.format.has_path() && problem.start.len() * moves.len() > LONG_SOLUTION
    }

    fn encode(&self, solved: &Solved, parts: &mut Vec<Part>) {
        match (self.format.as_rows(), parts.last_mut()) {
            (Some(_), Some(Part::Rows(rows))) => rows.add(&solved.row()),
            (Some(format), _) => {
                let mut rows = EncodedRows::new(format);
                rows.add(&solved.row());
                parts.push(Part::Rows(rows));
            }
            (None, _) => {
                let mut text = Vec::new();
                self.write(solved, &mut text).expect("writing to memory");
                parts.push(Part::Text(text));
            }
        }
    }

    /// Writes one result in a format that has the solution in it.
    pub fn write(&self, solved: &Solved, out: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::Json {
            return json::write_line(&solved.row(), out);
        }
        writeln!(out, "# {}", printable(&solved.name))?;
        solved.write(self.request, self.format, out)?;
        let ends_with_empty_line = self.format == Format::States && solved.moves().is_some();
        if !ends_with_empty_line {
            writeln!(out)?;
        }
        Ok(())
    }
}
