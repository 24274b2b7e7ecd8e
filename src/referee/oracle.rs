//! Asking somebody's program for its heuristic: a board on each line in, a number on each line out.

use super::process::{CommandLine, Ending, Supervised};
use crate::search::{Limit, Limits};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_ANSWER: u64 = 1000;
/// How long a program has to finish closing its output, or to exit once it has.
const GRACE: Duration = Duration::from_secs(2);

/// `boards` has one on each line. Writing and reading have a thread each, so the program may buffer freely.
pub fn ask(command: &CommandLine, boards: String, limits: Limits) -> Result<Vec<f64>> {
    let boards = Arc::new(boards);
    let count = boards.lines().count();
    let mut command = command.command(None, None);
    command.stdin(Stdio::piped());
    let mut program = Supervised::start(command)?;
    let (mut input, output) = program.pipes().expect("both are piped");

    let (questions, answered) = (boards.clone(), Arc::new(AtomicU64::new(0)));
    thread::spawn(move || input.write_all(questions.as_bytes()));
    let tally = answered.clone();
    let reader = thread::spawn(move || read_answers(BufReader::new(output), &boards, &tally));

    let is_done = || limits.tick(answered.load(Relaxed), "boards answered").is_ok() && reader.is_finished();
    let mut ending = program.wait(limits.deadline, is_done)?;
    let patience = Instant::now() + GRACE;
    while !matches!(ending, Ending::TimedOut) && !reader.is_finished() && Instant::now() < patience {
        thread::sleep(Duration::from_millis(1));
    }
    let progress = format!("{} of {count} boards", answered.load(Relaxed));
    if matches!(ending, Ending::TimedOut) {
        return Err(Limit::Time).with_context(|| format!("the command answered {progress}"));
    }
    ensure!(reader.is_finished(), "the command ended after answering {progress}, but left its output open");
    let answers = reader.join().expect("the reader does not panic")?;
    if answers.len() == count {
        return Ok(answers);
    }
    if matches!(ending, Ending::Dismissed) {
        ending = program.wait(Some(patience), || false)?;
    }
    let status = if let Ending::Exited(status) = ending { format!(" ({status})") } else { String::new() };
    bail!("the command stopped after answering {progress}{status}{}", program.into_streams().stderr_tail())
}

/// Reads until the output ends.
fn read_answers(mut output: impl BufRead, boards: &str, tally: &AtomicU64) -> Result<Vec<f64>> {
    let (mut answers, mut boards, mut line) = (Vec::new(), boards.lines(), Vec::new());
    loop {
        line.clear();
        if output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)? == 0 {
            return Ok(answers);
        }
        let text = String::from_utf8_lossy(&line);
        let (number, text) = (answers.len() + 1, text.trim());
        let Some(board) = boards.next() else {
            ensure!(
                text.is_empty(),
                "the command wrote more lines than there are boards: line {number} is '{text:.40}'"
            );
            continue;
        };
        let answer = text.parse().ok().filter(|answer: &f64| !answer.is_nan());
        answers.push(answer.ok_or_else(|| {
            anyhow!(
                "line {number} of the command's output is '{text:.40}', not a number; the board was {board}"
            )
        })?);
        tally.store(answers.len() as u64, Relaxed);
    }
}
