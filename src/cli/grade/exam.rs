//! Who is graded, and on what.

use super::{ALGOS, Args, Format};
use crate::cli::check::PROOF_SECONDS;
use crate::cli::files::{self, display_name};
use crate::cli::flags::LimitFlags;
use crate::cli::input::{self, Source};
use crate::cli::{console, host};
use crate::referee::grade::Exercise;
use crate::referee::submission::{Submission, has_named_file, listed};
use crate::solver::Truth;
use anyhow::{Result, ensure};
use std::path::Path;

/// One puzzle under one of the [`ALGOS`].
pub struct Question {
    pub exercise: usize,
    pub algo: usize,
    /// Fit for a folder, and unlike any other's.
    pub name: String,
}

pub struct Exam {
    pub exercises: Vec<Exercise>,
    /// Those to be run now, and all that these puzzles make.
    pub questions: Vec<Question>,
    pub all_questions: Vec<Question>,
}

impl Exam {
    /// All puzzles are read before any is solved, so that a malformed one is refused at once.
    pub fn read(args: &Args) -> Result<Exam> {
        let mut exercises = Vec::new();
        let mut stems = Vec::<String>::new();
        for argument in &args.puzzles {
            for path in if argument.is_dir() {
                files::files_in(argument)?
            } else {
                vec![argument.clone()]
            } {
                let source = Source::of(&path).read()?;
                let name = source.name().into_owned();
                let problem = args.puzzle.load(&source)?;
                input::print_reading(&problem);
                let file = if let Source::Read(_, bytes) = source {
                    bytes
                } else {
                    problem.puzzle_file(&problem.start).into()
                };
                exercises.push(Exercise {
                    name,
                    problem,
                    file,
                    truth: Truth::OutOfReach,
                });
                let mut stem = path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace(|c: char| !c.is_alphanumeric(), "_");
                if stem.len() > 60
                    || stem.is_empty()
                    || stems.iter().any(|other| other.eq_ignore_ascii_case(&stem))
                {
                    stem = format!("{stem:.15}.{}", stems.len() + 1);
                }
                stems.push(stem);
            }
        }
        let solvers = host::solvers();
        let limits = LimitFlags {
            time_limit: None,
            ..args.limits
        }
        .or_seconds(PROOF_SECONDS);
        for Exercise {
            name,
            problem,
            truth,
            ..
        } in &mut exercises
        {
            *truth = solvers
                .shortest(&*problem.family, &problem.start, limits.start())?
                .truth();
            if *truth == Truth::OutOfReach {
                console::warn(&format!(
                    "{name}: the shortest length is out of reach, so any valid solution passes"
                ));
            }
        }
        let all_questions = || {
            let question = |number: usize| (number / ALGOS.len(), number % ALGOS.len());
            (0..stems.len() * ALGOS.len())
                .map(question)
                .map(|(exercise, algo)| Question {
                    exercise,
                    algo,
                    name: format!("{}-{}", stems[exercise], ALGOS[algo].name()),
                })
        };
        let is_asked = |question: &Question| {
            args.algo.is_empty()
                || args
                    .algo
                    .iter()
                    .any(|name| name == ALGOS[question.algo].name())
        };
        Ok(Exam {
            exercises,
            questions: all_questions().filter(is_asked).collect(),
            all_questions: all_questions().collect(),
        })
    }
}

/// A folder is one student's if it has no subfolders, or if it alone has the file that the command names.
pub fn submissions(args: &Args) -> Result<Vec<Submission>> {
    let Some(folder) = &args.submissions else {
        return Ok(vec![Submission {
            name: None,
            folder: None,
        }]);
    };
    let subfolders = files::entries(folder, Path::is_dir)?;
    let loose = files::entries(folder, Path::is_file)?;
    let with_program = subfolders
        .iter()
        .filter(|subfolder| has_named_file(&args.command, subfolder))
        .count();
    let has_program = has_named_file(&args.command, folder);
    let is_for_gradescope = args.format == Format::Gradescope;
    ensure!(
        !is_for_gradescope || has_program || with_program < 2,
        "--format gradescope is for one submission, not a class"
    );
    ensure!(
        is_for_gradescope || subfolders.len() + loose.len() > 0,
        "{}: there is nothing in it",
        display_name(folder)
    );
    if is_for_gradescope || subfolders.is_empty() || (has_program && with_program == 0) {
        return Ok(vec![Submission::of(folder)]);
    }
    if !loose.is_empty() {
        console::warn(&format!(
            "only subfolders are graded, and not these loose files: {}",
            listed(&loose)
        ));
    }
    Ok(subfolders
        .iter()
        .map(|subfolder| Submission::of(subfolder))
        .collect())
}
