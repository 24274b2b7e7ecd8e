//! What came of one puzzle, and how that is told.

use super::request::{Format, Job, Request, Show};
use crate::cli::exit::Exit;
use crate::cli::row::{Search, complaint, exit_of, search_row};
use crate::picture::Picture;
use crate::reader::named;
use crate::rows::{Row, rounded};
use crate::rules::Move;
use crate::search::Stop;
use crate::solver::Answer;
use crate::text::{NO_SOLUTION, printable};
use anyhow::Result;
use std::io::{self, Write};
use std::path::Path;

pub struct Solved {
    /// Its place in the batch, from 1.
    pub number: usize,
    pub name: String,
    pub result: Result<(Box<Job>, Answer)>,
}

impl Solved {
    pub fn search(&self) -> Search<'_> {
        self.result
            .as_ref()
            .map(|(job, answer)| (&job.problem, answer))
    }

    /// `None` if no solution was found.
    pub fn moves(&self) -> Option<&[Move]> {
        let (_, answer) = self.search().ok()?;
        answer.outcome.as_deref().ok()
    }

    pub fn exit(&self) -> Exit {
        self.search()
            .map_or(Exit::BadInput, |(_, answer)| exit_of(answer))
    }

    /// Whether it has a solution, or a proof that there is none.
    pub fn is_answered(&self) -> bool {
        matches!(self.exit(), Exit::Yes | Exit::ProvenNo)
    }

    pub fn row(&self) -> Row<'_> {
        search_row(self.number, &self.name, self.search(), None)
    }

    /// What standard error gets. In a batch of rows, the row itself says why there is no solution.
    pub fn messages(&self, request: &Request, explains_failure: bool) -> Vec<String> {
        let (problem, answer) = match self.search() {
            Ok(search) => search,
            Err(error) => return vec![format!("error: {error:#}")],
        };
        let mut messages = Vec::new();
        if explains_failure {
            messages.extend(complaint(problem, answer));
        }
        if request.has_stats {
            let or_none = |value: Option<String>| value.unwrap_or("none".into());
            messages.push(format!(
                "moves {}, expanded {}, generated {}, seconds {:.6}, algo {}, estimate {}, lower bound {}",
                or_none(answer.cost.map(|moves| moves.to_string())),
                answer.counters.expanded,
                answer.generated(),
                answer.time.as_secs_f64(),
                answer.settings.algo.name(),
                or_none(answer.estimate.map(|estimate| rounded(estimate).to_string())),
                or_none(answer.bound().map(|bound| bound.to_string())),
            ));
        }
        messages
            .iter()
            .map(|message| format!("{}: {message}", printable(&self.name)))
            .collect()
    }

    /// Writes the solution, in a format that is not rows.
    pub fn write(&self, request: &Request, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let Ok((problem, answer)) = self.search() else {
            return Ok(());
        };
        let moves = match &answer.outcome {
            Ok(moves) => moves,
            Err(Stop::Unsolvable) => return writeln!(out, "{NO_SOLUTION}"),
            Err(_) => return Ok(()),
        };
        let picture = || Picture::new(&*problem.family, short_name(&self.name).as_deref());
        let start = &problem.start;
        let speed = request.speed;
        match format {
            Format::Moves => problem
                .move_names(moves)
                .try_for_each(|name| writeln!(out, "{name}")),
            Format::Words => {
                let mut steps = 0;
                for (sentence, _) in problem.sentences(moves) {
                    steps += 1;
                    writeln!(out, "{steps}. {sentence}")?;
                }
                writeln!(out, "{}", problem.total(steps, moves))
            }
            Format::Svg if request.show == Show::Sheet => {
                picture().sheet(start, moves, &mut problem.move_names(moves), out)
            }
            Format::Svg => picture().animated(start, moves, speed.pause(), out),
            Format::Html => picture().page(
                start,
                &mut problem.sentences(moves),
                &|steps| problem.total(steps, moves),
                speed.pause_by_hand(),
                out,
            ),
            _ => problem.write_states(moves, out),
        }
    }
}

/// What a picture calls a puzzle: its built-in name, or its file's. A board given inline has none.
fn short_name(argument: &str) -> Option<String> {
    if let Some(named) = named::find(argument) {
        return Some(format!("{} ({})", named.title, named.name));
    }
    let path = Path::new(argument);
    if !path.is_file() {
        return None;
    }
    let stem = path.file_stem()?;
    Some(stem.to_string_lossy().into_owned())
}
