//! Asking somebody's program about boards: one on each line in, and an answer on each line out.

use crate::search::parallel::lock;
use crate::search::{Limit, Limits};
use crate::system::program::{CommandLine, Ending, Running};
use anyhow::{Result, bail, ensure};
use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How long a program has to finish closing its output, or to exit once it has.
const GRACE: Duration = Duration::from_secs(2);

/// What kind of answer is wanted.
#[derive(Clone, Copy)]
pub struct Question {
    /// It completes "that is not ...".
    pub wanted: &'static str,
    pub is_answer: fn(&str) -> bool,
    pub longest_answer: u64,
}

#[derive(Default)]
pub struct Answers {
    /// Trimmed, one on each line.
    pub lines: String,
    pub count: usize,
    /// False if the time ran out first.
    pub is_complete: bool,
}

/// The program ended before it had answered every board.
#[derive(Debug)]
pub struct Stopped {
    progress: String,
    last_line: String,
    /// The end of its standard error, indented.
    pub traceback: String,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the command stopped after answering {}{}",
            self.progress, self.last_line
        )
    }
}

/// `boards` has one on each line. Writing and reading have a thread each, so the program may buffer freely.
pub fn ask(
    command: &CommandLine,
    boards: String,
    question: Question,
    limits: Limits,
) -> Result<Answers> {
    let boards = Arc::new(boards);
    let wanted = boards.lines().count();
    let mut program = Running::for_conversation(command)?;
    let (mut input, output) = program.pipes().expect("both are piped");

    let questions = boards.clone();
    thread::spawn(move || input.write_all(questions.as_bytes()));
    let answers = Arc::new(Mutex::new(Answers::default()));
    let shared = answers.clone();
    let most_bytes = limits.free_bytes();
    let reader = thread::spawn(move || {
        read_answers(
            BufReader::new(output),
            &boards,
            question,
            most_bytes,
            &shared,
        )
    });

    let answered = || lock(&answers).count;
    let is_done =
        || limits.tick(answered() as u64, "boards answered").is_ok() && reader.is_finished();
    let mut ending = program.wait(limits.deadline, is_done)?;
    if matches!(ending, Ending::TimedOut) {
        return Ok(std::mem::take(&mut lock(&answers)));
    }
    let patience = Instant::now() + GRACE;
    while !reader.is_finished() && Instant::now() < patience {
        thread::sleep(Duration::from_millis(1));
    }
    let progress = format!("{} of {wanted} boards", answered());
    ensure!(
        reader.is_finished(),
        "the command ended after answering {progress}, but left its output open"
    );
    reader.join().expect("the reader does not panic")?;
    if answered() == wanted {
        return Ok(Answers {
            is_complete: true,
            ..std::mem::take(&mut lock(&answers))
        });
    }
    if matches!(ending, Ending::Dismissed) {
        ending = program.wait(Some(patience), || false)?;
    }
    let status = match ending {
        Ending::Exited(status) => format!(" ({status})"),
        Ending::TimedOut | Ending::Dismissed => String::new(),
    };
    let streams = program.into_streams();
    bail!(Stopped {
        progress: format!("{progress}{status}"),
        last_line: streams.stderr_tail(),
        traceback: streams.traceback()
    })
}

/// Reads until the output ends.
fn read_answers(
    mut output: impl BufRead,
    boards: &str,
    question: Question,
    most_bytes: usize,
    answers: &Mutex<Answers>,
) -> Result<()> {
    let mut boards = boards.lines();
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let length = output
            .by_ref()
            .take(question.longest_answer)
            .read_until(b'\n', &mut line)?;
        if length == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.trim();
        let Some(board) = boards.next() else {
            ensure!(
                text.is_empty(),
                "the command wrote more lines than there are boards: line {number} is '{text:.40}'"
            );
            continue;
        };
        let is_whole = length as u64 != question.longest_answer;
        let wanted = question.wanted;
        ensure!(
            is_whole && (question.is_answer)(text),
            "line {number} of the command's output is '{text:.40}', not {wanted}; the board was {board}"
        );
        let mut answers = lock(answers);
        ensure!(answers.lines.len() < most_bytes, Limit::Memory);
        answers.lines.extend([text, "\n"]);
        answers.count += 1;
    }
    Ok(())
}
