//! `hrd solve` for a batch: puzzles are solved on all cores, and their results stream out in order.

use super::chunk::{Chunk, ChunkSolver, Part};
use super::request::{Format, Request, Show};
use crate::cli::exit::{Ending, Exit, wind_up};
use crate::reader::batch::Batch;
use crate::rows::{RowFormat, RowWriter};
use crate::search::parallel::{self, Receiver, Task};
use crate::search::{Limit, Progress};
use crate::system::output::Output;
use crate::system::{console, interrupt};
use anyhow::{Result, ensure};
use std::io::{self, Write};

/// A note is shown only once in a batch, and no more different ones than this.
const MOST_NOTES: usize = 100;

/// Where the results go, and what they have come to.
struct Results<'a> {
    solver: &'a ChunkSolver<'a>,
    out: Output,
    rows: RowWriter,
    /// `None` until there has been a puzzle.
    exit: Option<Exit>,
    has_answer: bool,
    shown_notes: Vec<String>,
}

pub fn many(request: &Request, batch: &Batch, out: Output) -> Result<Exit> {
    let format = request.format.unwrap_or(Format::Table);
    ensure!(
        request.show == Show::Solution && !format.is_picture(),
        "--animate, --successors and --format svg or html take one puzzle"
    );
    let solver = &ChunkSolver::new(request, batch, format);
    let limits = request.budget.start();
    let mut list = batch.open(&request.reader.inputs, limits)?;
    let is_a_pipe = batch.is_a_pipe();
    let mut next_task = || -> Option<Task<Result<Chunk>>> {
        let mut items = vec![list.next()?];
        while items.len() < solver.chunk_len() && list.has_line_at_hand() {
            items.extend(list.next());
        }
        let is_awaited = is_a_pipe && !list.has_line_at_hand();
        Some(Box::new(move || {
            let chunk = solver.solve(items, is_awaited);
            let bytes = chunk.as_ref().map_or(0, Chunk::bytes);
            (chunk, bytes)
        }))
    };
    // After a signal the finished rows are shown, so they must not be lost in a file's buffer.
    let _guard = out.file().map(|_| interrupt::Guard::new());
    let mut results = Results {
        solver,
        out,
        rows: RowWriter::new(format.as_rows().unwrap_or(RowFormat::Table)),
        exit: None,
        has_answer: false,
        shown_notes: Vec::new(),
    };
    let ending = parallel::in_order(limits.threads(), &mut next_task, &mut results);
    results.finish(ending, batch)
}

impl Receiver<Result<Chunk>> for Results<'_> {
    fn receive(&mut self, chunk: Result<Chunk>) -> Result<()> {
        let chunk = chunk?;
        for note in chunk.notes {
            if self.shown_notes.len() < MOST_NOTES && !self.shown_notes.contains(&note) {
                console::note(&note);
                self.shown_notes.push(note);
            }
        }
        console::notes(&chunk.messages);
        console::show_progress(Progress::new(chunk.last_number as u64, "puzzles done"));
        self.exit = self.exit.max(Some(chunk.exit));
        self.has_answer |= chunk.has_answer;
        for part in chunk.parts {
            match part {
                Part::Rows(rows) => self.rows.write_encoded(rows, &mut self.out)?,
                Part::Text(text) => self.out.write_all(&text)?,
                Part::LongSolution(solved) => self.solver.write(&solved, &mut self.out)?,
            }
        }
        if chunk.is_awaited {
            self.flush()?;
        }
        self.check_still_wanted()
    }

    fn while_waiting(&mut self) -> Result<()> {
        self.flush()?;
        self.check_still_wanted()
    }

    fn call_off(&mut self) {
        interrupt::call_off();
    }
}

impl Results<'_> {
    fn flush(&mut self) -> io::Result<()> {
        self.rows.flush(&mut self.out)?;
        self.out.flush()
    }

    fn check_still_wanted(&self) -> Result<()> {
        if self.out.is_closed() || interrupt::has_signal_come() {
            return Err(Limit::Interrupted.into());
        }
        Ok(())
    }

    /// However the batch ended, the finished rows are shown.
    fn finish(mut self, ending: Result<()>, batch: &Batch) -> Result<Exit> {
        if self.out.is_closed() {
            return Ok(self.exit.unwrap_or_default());
        }
        if ending.is_ok() || interrupt::has_signal_come() {
            self.flush()?;
        }
        let ending = ending.and_then(|()| {
            Ok(Ending {
                exit: self.exit.ok_or_else(|| batch.empty_list_error())?,
                has_answer: self.has_answer,
            })
        });
        wind_up(self.out, ending)
    }
}
