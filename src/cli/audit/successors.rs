//! `hrd audit --successors`: test a move generator.

use super::inline_boards;
use crate::cli::Exit;
use crate::cli::output::Output;
use crate::family::Problem;
use crate::referee::oracle::{self, Question};
use crate::referee::process::CommandLine;
use crate::referee::successors::{Example, SuccessorAudit};
use crate::report::{RowFormat, RowWriter, indented, printable};
use crate::search::Limits;
use crate::solver::Space;
use crate::text::counted;
use anyhow::{Result, ensure};
use std::io::{self, Write};

#[derive(serde::Serialize)]
struct SuccessorsRow<'a> {
    boards: u64,
    wrong: u64,
    missing: u64,
    illegal: u64,
    missing_from: Option<&'a str>,
    missing_successor: Option<&'a str>,
    illegal_from: Option<&'a str>,
    illegal_successor: Option<&'a str>,
    note: Option<String>,
}

pub fn run(
    command: &CommandLine,
    problems: &[Problem],
    spaces: &[Box<dyn Space + '_>],
    format: Option<RowFormat>,
    limits: Limits,
    mut out: Output,
) -> Result<Exit> {
    ensure!(
        !problems[0].inline(&problems[0].start).contains(' '),
        "--successors is for boards that are written without spaces"
    );
    let (boards, lease) = inline_boards(problems, spaces, limits)?;
    let question = Question {
        wanted: "a list of boards",
        is_answer: |_| true,
        longest_answer: 1 << 20,
    };
    let answers = oracle::ask(command, boards, question, limits)?;
    drop(lease);

    let (mut audit, mut answers, _lease) = (
        SuccessorAudit::default(),
        answers.lines(),
        limits.lease(answers.len())?,
    );
    for (problem, space) in problems.iter().zip(spaces) {
        for (state, answer) in (0..space.len()).zip(&mut answers) {
            limits.tick(audit.boards, "boards tested")?;
            audit.add(problem, &space.position(state), answer);
        }
    }
    match format {
        None => explain(&audit, &mut out)?,
        Some(format) => {
            let missing = audit.simplest_missing.as_ref();
            let illegal = audit.simplest_illegal.as_ref();
            let row = SuccessorsRow {
                boards: audit.boards,
                wrong: audit.wrong_boards,
                missing: audit.missing,
                illegal: audit.illegal,
                missing_from: missing.map(|example| &*example.board),
                missing_successor: missing.map(|example| &*example.successor),
                illegal_from: illegal.map(|example| &*example.board),
                illegal_successor: illegal.map(|example| &*example.successor),
                note: audit.missing_in_words().or(audit.illegal_in_words()),
            };
            RowWriter::write_only(format, &row, &mut out)?;
        }
    }
    out.finish(Exit::unless(audit.wrong_boards > 0))
}

fn explain(audit: &SuccessorAudit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "tested: {}; the successors are wrong on {}",
        counted(audit.boards as usize, "board"),
        audit.wrong_boards
    )?;
    let mut tell = |what: &str, count: u64, shared: Option<String>, simplest: &Option<Example>| {
        let Some(Example { cause, drawing, .. }) = simplest else {
            return writeln!(out, "{what} moves: none");
        };
        writeln!(
            out,
            "{what} moves: {count}{}",
            shared.map_or(String::new(), |shared| format!("; {}", printable(&shared)))
        )?;
        write!(
            out,
            "the simplest: {}\n{}",
            printable(cause),
            indented(drawing)
        )
    };
    tell(
        "missing",
        audit.missing,
        audit.missing_in_words(),
        &audit.simplest_missing,
    )?;
    tell(
        "illegal",
        audit.illegal,
        audit.illegal_in_words(),
        &audit.simplest_illegal,
    )
}
