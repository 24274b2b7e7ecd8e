//! Asking somebody's program about boards: one on each line in, and an answer on each line out.

use super::process::{CommandLine, Ending, Supervised};
use crate::search::{Limit, Limits};
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// What kind of answer is wanted.
#[derive(Clone, Copy)]
pub struct Question {
    /// It completes "that is not ...".
    pub wanted: &'static str,
    pub is_answer: fn(&str) -> bool,
    pub longest_answer: u64,
}

/// How long a program has to finish closing its output, or to exit once it has.
const GRACE: Duration = Duration::from_secs(2);

/// `boards` has one on each line. Writing and reading have a thread each, so the program may buffer freely.
/// Returns the answers, trimmed, one on each line.
pub fn ask(
    command: &CommandLine,
    boards: String,
    question: Question,
    limits: Limits,
) -> Result<String> {
    let boards = Arc::new(boards);
    let count = boards.lines().count();
    let mut command = command.command(None, None);
    command.stdin(Stdio::piped());
    let mut program = Supervised::start(command)?;
    let (mut input, output) = program.pipes().expect("both are piped");

    let questions = boards.clone();
    let answered = Arc::new(AtomicU64::new(0));
    thread::spawn(move || input.write_all(questions.as_bytes()));
    let tally = answered.clone();
    let most_bytes = limits.free_bytes();
    let reader = thread::spawn(move || {
        read_answers(
            BufReader::new(output),
            &boards,
            question,
            most_bytes,
            &tally,
        )
    });

    let is_done = || {
        limits
            .tick(answered.load(Relaxed), "boards answered")
            .is_ok()
            && reader.is_finished()
    };
    let mut ending = program.wait(limits.deadline, is_done)?;
    let patience = Instant::now() + GRACE;
    while !matches!(ending, Ending::TimedOut) && !reader.is_finished() && Instant::now() < patience
    {
        thread::sleep(Duration::from_millis(1));
    }
    let progress = format!("{} of {count} boards", answered.load(Relaxed));
    if matches!(ending, Ending::TimedOut) {
        return Err(Limit::Time).with_context(|| format!("the command answered {progress}"));
    }
    ensure!(
        reader.is_finished(),
        "the command ended after answering {progress}, but left its output open"
    );
    let answers = reader.join().expect("the reader does not panic")?;
    if answered.load(Relaxed) == count as u64 {
        return Ok(answers);
    }
    if matches!(ending, Ending::Dismissed) {
        ending = program.wait(Some(patience), || false)?;
    }
    let status = if let Ending::Exited(status) = ending {
        format!(" ({status})")
    } else {
        String::new()
    };
    bail!(
        "the command stopped after answering {progress}{status}{}",
        program.into_streams().stderr_tail()
    )
}

/// Reads until the output ends.
fn read_answers(
    mut output: impl BufRead,
    boards: &str,
    question: Question,
    most_bytes: usize,
    tally: &AtomicU64,
) -> Result<String> {
    let mut answers = String::new();
    let mut boards = boards.lines();
    let mut line = Vec::new();
    loop {
        line.clear();
        if output
            .by_ref()
            .take(question.longest_answer)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return Ok(answers);
        }
        let text = String::from_utf8_lossy(&line);
        let number = tally.load(Relaxed) + 1;
        let text = text.trim();
        let Some(board) = boards.next() else {
            ensure!(
                text.is_empty(),
                "the command wrote more lines than there are boards: line {number} is '{text:.40}'"
            );
            continue;
        };
        let is_whole = line.len() as u64 != question.longest_answer;
        let wanted = question.wanted;
        ensure!(
            is_whole && (question.is_answer)(text),
            "line {number} of the command's output is '{text:.40}', not {wanted}; the board was {board}"
        );
        ensure!(answers.len() < most_bytes, Limit::Memory);
        answers.extend([text, "\n"]);
        tally.store(number, Relaxed);
    }
}
