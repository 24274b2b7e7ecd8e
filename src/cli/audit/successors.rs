//! `hrd audit --successors`: test a move generator.

use super::asking::Answerer;
use crate::cli::exit::Exit;
use crate::referee::audit::boards::Boards;
use crate::referee::audit::oracle::Question;
use crate::referee::audit::successors::{Example, SuccessorAudit};
use crate::rows::{Row, RowFormat, RowWriter};
use crate::search::Limits;
use crate::solver::Solvers;
use crate::system::output::Output;

use crate::system::console::Sink;
use crate::text::{counted, indented, printable};
use anyhow::{Result, ensure};
use std::io::{self, Write};

const A_LIST: Question = Question {
    wanted: "a list of boards",
    is_answer: |_| true,
    longest_answer: 1 << 20,
};

pub fn run(
    answerer: &Answerer,
    boards: &Boards,
    format: Option<RowFormat>,
    solvers: &Solvers,
    mut limits: Limits,
    mut out: Output,
) -> Result<Exit> {
    let example = &boards.problems[0];
    ensure!(
        !example.inline(&example.start).contains(' '),
        "--successors is for boards that are written without spaces"
    );
    let asked = answerer.ask(boards, A_LIST, solvers, limits)?;
    // The answers in hand are judged even if they have taken all the time.
    limits.deadline = None;
    let mut audit = SuccessorAudit::default();
    audit.was_cut_short = !asked.is_complete();
    for (id, answer) in asked.answers() {
        limits.tick(audit.boards, "boards tested")?;
        let (problem, position) = boards.get(id);
        audit.add(problem, &position, answer);
    }
    asked.check_decided(audit.wrong_boards > 0, Sink::CONSOLE)?;
    match format {
        None => explain(&audit, &mut out)?,
        Some(format) => RowWriter::new(format).write_all([row(&audit)], &mut out)?,
    }
    out.finish()?;
    Ok(Exit::of(audit.wrong_boards == 0))
}

fn row(audit: &SuccessorAudit) -> Row<'_> {
    let missing = audit.simplest_missing.as_ref();
    let illegal = audit.simplest_illegal.as_ref();
    Row::new()
        .with("boards", audit.boards)
        .with("wrong", audit.wrong_boards)
        .with("missing", audit.missing)
        .with("illegal", audit.illegal)
        .with(
            "missing_from",
            missing.map(|example| example.board.as_str()),
        )
        .with(
            "missing_successor",
            missing.map(|example| example.successor.as_str()),
        )
        .with(
            "illegal_from",
            illegal.map(|example| example.board.as_str()),
        )
        .with(
            "illegal_successor",
            illegal.map(|example| example.successor.as_str()),
        )
        .with(
            "note",
            audit.missing_in_words().or(audit.illegal_in_words()),
        )
        .with("complete", !audit.was_cut_short)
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
            let verdict = if audit.was_cut_short {
                "undecided, as the time ran out"
            } else {
                "none"
            };
            return writeln!(out, "{what} moves: {verdict}");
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
