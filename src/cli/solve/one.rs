//! `hrd solve` for a single puzzle.

use super::request::{Format, Request, Show};
use super::solved::Solved;
use super::successors;
use crate::cli::exit::{Ending, Exit, finish};
use crate::reader::Source;
use crate::rows::RowWriter;
use crate::solver::Algo;
use crate::system::files::display_name;
use crate::system::inputs::OutputIsInput;
use crate::system::output::Output;
use crate::system::{console, host, interrupt};
use anyhow::{Result, ensure};

pub fn one(request: &Request, source: Source, mut out: Output) -> Result<Exit> {
    let format = request.format.unwrap_or(Format::States);
    if request.show == Show::Successors {
        let problem = request.in_dialect(request.reader.board(&source)?)?;
        console::notes(&problem.notes);
        return successors::write(&problem, format, out);
    }
    ensure!(
        request.show != Show::Animation || out.is_terminal(),
        "--animate needs a terminal, and the output is not one; try --format svg"
    );
    let solved = solve(request, &source, format)?;
    console::notes(&solved.messages(request, true));

    // A picture cannot say "No solution".
    let has_something_to_show =
        solved.moves().is_some() || (solved.is_answered() && !format.is_picture());
    if let Some(rows) = format.as_rows() {
        RowWriter::new(rows).write_all([solved.row()], &mut out)?;
    } else if request.show == Show::Animation {
        animate(request, &solved)?;
    } else if has_something_to_show {
        solved.write(request, format, &mut out)?;
    } else {
        if solved.is_answered()
            && out.would_replace()
            && let Some(file) = out.file()
        {
            console::note(&format!(
                "{}: there is nothing to draw, so this older file is left as it was",
                display_name(file)
            ));
        }
        return Ok(solved.exit());
    }
    let ending = Ending {
        exit: solved.exit(),
        has_answer: solved.is_answered(),
    };
    finish(out, ending)
}

/// Bad input is part of the result, since a row can tell of it.
fn solve(request: &Request, source: &Source, format: Format) -> Result<Solved> {
    let result = match request.prepare(source, format) {
        Err(error) if error.is::<OutputIsInput>() => return Err(error),
        Err(error) => Err(error),
        Ok(job) => {
            console::notes(&request.notes(&job));
            let _guard = interrupt::Guard::new();
            request.solve(&host::solvers(), job)
        }
    };
    // For `quick` a signal only ends the improving of its solution. It takes a second one to end the writing.
    if let Ok((job, answer)) = &result
        && job.settings.algo == Algo::Quick
        && answer.outcome.is_ok()
    {
        interrupt::forget_signal();
    }
    Ok(Solved {
        number: 1,
        name: source.name().into_owned(),
        result,
    })
}

fn animate(request: &Request, solved: &Solved) -> Result<()> {
    console::clear_progress();
    if let (Ok((problem, _)), Some(moves)) = (solved.search(), solved.moves()) {
        crate::play::animate(problem, &solved.name, moves, request.speed.pause())?;
    }
    Ok(())
}
