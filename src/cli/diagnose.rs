//! `hrd diagnose`: find the smallest boards on which somebody's solver fails, and say why.

use super::exit::{Ending, Exit, wind_up};
use super::flags::{self, OutputFlag};
use crate::course::diagnosis::{
    Diagnosis, Finding, Purpose, Report, Subject, Suspects, Trial, findings,
};
use crate::course::edition::Edition;
use crate::course::examiner::{Examiner, too_many_moves};
use crate::course::interface::{ALGOS, THREE_FILES, check_startable, named_files};
use crate::course::python::{Role, Suggestions};
use crate::course::runner::Conditions;
use crate::course::runner::Runner;
use crate::course::verdict::{Cause, Verdict};
use crate::rows::{Row, RowFormat, RowWriter};
use crate::search::parallel;
use crate::solver::Algo;
use crate::system::console;
use crate::system::host::{self, Budget};
use crate::system::interrupt;
use crate::system::program::{CommandLine, typed};
use crate::text::{counted, indented, printable, wrapped};
use anyhow::{Result, bail, ensure};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
The program is run as `hrd grade` runs it, with the same placeholders, on some dozens of small boards.

Examples:
  hrd diagnose --command \"python3 hrd.py\"
  hrd diagnose --command \"python3 hrd.py\" --edition goal-board
  hrd diagnose --command \"python3 hrd.py {input} {dfs_output} {astar_output}\" --edition digits";

const WHAT_IS_SHOWN: &str = "That shows your program to be right on these boards, and no more. They cannot show a move that is missing only in rare places, a heuristic that overestimates a little, or every mistake in f. These commands test your moves and your heuristic on all boards:";
/// For finding the functions that those commands name.
const TIME_TO_SUGGEST: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solver to run; it is split into words, and no shell sees it
    #[arg(long, value_parser = CommandLine::parse)]
    command: CommandLine,
    /// Try only one of the two algorithms
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = flags::algos(&ALGOS))]
    algo: Vec<Algo>,
    /// The edition of the course that the solver is for [default: the one whose boards it solves]
    #[arg(long)]
    edition: Option<Edition>,
    /// Give each run this long [default: 3 seconds beyond its start, and more where there are many states]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time_limit: Option<Duration>,
    /// Stop after this long, and say what was found and what was not tried
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "120")]
    total_time: Duration,
    #[command(flatten)]
    output: OutputFlag,
    /// Write a row for each finding, not sentences
    #[arg(long, help_heading = "Output")]
    format: Option<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut out, inputs) = self.output.open()?;

        for word in self.command.words() {
            inputs.check(word.as_ref())?;
        }
        check_startable(&self.command)?;
        if let Some(file) = named_files(&self.command).next() {
            ensure!(
                Path::new(file).exists(),
                "cannot run the command: there is no {file} here"
            );
        }
        let is_wanted = |algo: &Algo| {
            self.command.serves(*algo) && (self.algo.is_empty() || self.algo.contains(algo))
        };
        let algos: Vec<Algo> = ALGOS.into_iter().filter(is_wanted).collect();
        ensure!(!algos.is_empty(), "--command has no output for that --algo");

        let started = Instant::now();
        let guard = interrupt::Guard::new();
        let report =
            self.with_diagnosis(&self.command, algos, self.edition, started, |diagnosis| {
                diagnosis.run()
            })?;
        if !report.reads_boards
            && report.stop.is_none()
            && !report.trials.iter().any(Trial::has_timed_out)
        {
            self.check_takes_course_flags(started)?;
        }
        // What was found is told even after a signal.
        let is_interrupted = interrupt::has_signal_come();
        interrupt::forget_signal();
        drop(guard);

        let findings = findings(&report.trials)?;
        let is_clean = findings.is_empty() && report.stop.is_none();
        let mut suggestions = Suggestions::without_names(&self.command);
        let needs_names = is_clean
            || findings
                .iter()
                .any(|finding| finding.suspects != Suspects::Neither);
        if needs_names && !is_interrupted {
            let time_left = self.total_time.saturating_sub(started.elapsed());
            let budget = Budget {
                time: Some(time_left.min(TIME_TO_SUGGEST)),
                ..Budget::default()
            };
            suggestions.find_names(report.edition, budget.start());
        }
        let opening = self.note_on_edition(&report);
        let closing = self.closing(&findings, &report, &suggestions);
        match self.format {
            Some(format) => {
                console::notes(opening.as_slice());
                write_rows(&findings, &suggestions, format, &mut out)?;
                console::notes(&Vec::from_iter(closing.lines().map(String::from)));
            }
            None => {
                if let Some(opening) = opening {
                    writeln!(out, "{}", wrapped(&opening))?;
                }
                for (number, finding) in (1..).zip(&findings) {
                    self.explain_finding(number, finding, &suggestions, &mut out)?;
                }
                write!(out, "{closing}")?;
            }
        }
        let exit = if is_interrupted {
            Exit::Interrupted
        } else if !findings.is_empty() {
            Exit::ProvenNo
        } else if report.stop.is_some() {
            Exit::GaveUp
        } else {
            Exit::Yes
        };
        let has_answer = true;
        wind_up(out, Ok(Ending { exit, has_answer }))
    }

    /// A solver of the digits edition takes three files, so it fails on the flags that it has been given.
    fn check_takes_course_flags(&self, started: Instant) -> Result<()> {
        let Some(command) = self.command.with_three_files() else {
            return Ok(());
        };
        let report = self.with_diagnosis(
            &command,
            ALGOS.into(),
            Some(Edition::Digits),
            started,
            |diagnosis| diagnosis.find_edition(),
        )?;
        if report.reads_boards {
            let command = format!("{} {}", typed(self.command.words()), THREE_FILES.join(" "));
            bail!(
                "your program is for the digits edition, and takes three files, not flags; run: {}",
                typed(["hrd", "diagnose", "--command", &command])
            );
        }
        Ok(())
    }

    fn with_diagnosis(
        &self,
        command: &CommandLine,
        algos: Vec<Algo>,
        edition: Option<Edition>,
        started: Instant,
        work: fn(&Diagnosis) -> Result<Report>,
    ) -> Result<Report> {
        let runner = Runner::new(
            command.clone(),
            &Conditions {
                jobs: parallel::cores(),
                ..Conditions::default()
            },
        )?;
        let budget = Budget::default();
        let examiner = Examiner {
            runner: &runner,
            limits: budget.for_judging(),
            solvers: Some(host::solvers()),
        };
        let subject = Subject {
            run: &|assignment| runner.run(assignment),
            examiner,
            time_limit: self.time_limit,
            time_left: &|| self.total_time.saturating_sub(started.elapsed()),
        };
        let diagnosis = Diagnosis {
            subject,
            algos,
            edition,
            jobs: runner.jobs,
            limits: budget.start(),
        };
        work(&diagnosis)
    }

    fn note_on_edition(&self, report: &Report) -> Option<String> {
        let edition = report.edition.name();
        match (self.edition, report.reads_boards) {
            (_, false) if report.stop.is_some() => None,
            (None, false) => Some("Your program solved no board of any edition, so only its first failure is shown. To see it fail on a board of its own edition, add --edition digits or --edition goal-board.".into()),
            (Some(_), false) => Some(format!("Your program did not solve the smallest boards of the {edition} edition, so only its first failure is shown.")),
            (None, true) if report.edition != Edition::Symbols => Some(format!("Your program reads the boards of the {edition} edition, so it was tried on those. --edition {edition} says so at once.")),
            (_, true) => None,
        }
    }

    /// The paragraphs after the findings.
    fn closing(&self, findings: &[Finding], report: &Report, suggestions: &Suggestions) -> String {
        let mut paragraphs = report.remarks();
        paragraphs.extend(report.time_on_hard_board(self.command.runs_searches_together()));
        paragraphs.extend(report.what_was_not_tried());
        let runs = counted(report.trials.len(), "run");
        let mut commands = String::new();
        if !findings.is_empty() {
            let count = counted(findings.len(), "finding");
            let mut summary = format!(
                "{count} in {runs}. Mend the first, and try again: one mistake can hide another."
            );
            if report
                .trials
                .iter()
                .all(|trial| trial.probe.purpose != Purpose::Hard)
            {
                summary += " Once there is none, your program is timed on a hard board.";
            }
            paragraphs.insert(0, summary);
        } else if report.stop.is_some() {
            paragraphs.push(format!(
                "Nothing was found in the {runs} before that, which is no verdict."
            ));
        } else {
            paragraphs.push(format!("No fault was found in {runs}. {WHAT_IS_SHOWN}"));
            for role in [Role::Successors, Role::Heuristic] {
                commands += &indented(&suggestions.command(role));
            }
        }
        String::from_iter(paragraphs.iter().map(|paragraph| wrapped(paragraph))) + &commands
    }

    fn explain_finding(
        &self,
        number: usize,
        finding: &Finding,
        suggestions: &Suggestions,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let trial = finding.trial;
        let cause = finding.cause;
        let inline = trial.probe.inline();
        let moves = counted(trial.shortest, "move");
        writeln!(
            out,
            "{number}. {}: {} fails on this board, which takes {moves}.",
            cause.map_or("no known cause", Cause::name),
            trial.algo.name()
        )?;
        let mut text = indented(&trial.probe.puzzle.file());
        let fault = printable(trial.result.fault.as_deref().unwrap_or_default());
        text += &format!("Your program ({}): {fault}\n", trial.result.verdict.name());
        match (cause, trial.illegal_move(), trial.mended_moves()) {
            (Some(Cause::IllegalMove), Some(drawing), _) => text += &indented(drawing),
            (Some(Cause::NotShortest | Cause::MissingMove), _, Some(moves))
                if trial.result.verdict != Verdict::NotOptimal =>
            {
                text += &format!(
                    "With that mended: {}\n",
                    too_many_moves(moves, trial.shortest)
                )
            }
            _ => text += &trial.result.evidence,
        }
        if let Some(advice) = &finding.advice {
            text += &wrapped(advice);
        }
        for command in settling_commands(finding, suggestions) {
            text += &format!("To settle it: {command}\n");
        }
        text += &format!(
            "To see a right answer: {}\n",
            typed(["hrd", "solve", &inline])
        );
        if trial.probe.purpose == Purpose::Overwriting {
            text += "To repeat it: run your program twice with the same output file\n";
        } else {
            text += &format!("To repeat it: {}\n", self.repeating_command(trial));
        }
        writeln!(out, "{}", indented(&text))
    }

    fn repeating_command(&self, trial: &Trial) -> String {
        let command = typed(self.command.words());
        let seconds = trial.time_limit.as_secs_f64().to_string();
        let inline = trial.probe.inline();
        let mut words = vec![
            "hrd",
            "grade",
            &inline,
            "--algo",
            trial.algo.name(),
            "--command",
            &command,
        ];
        if trial.result.verdict == Verdict::Timeout {
            words.extend(["--time-limit", &seconds]);
        }
        typed(words)
    }
}

/// The audits that decide between the causes that fit.
fn settling_commands(finding: &Finding, suggestions: &Suggestions) -> Vec<String> {
    let roles: &[Role] = match finding.suspects {
        Suspects::Neither => &[],
        Suspects::Moves => &[Role::Successors],
        Suspects::MovesOrHeuristic => &[Role::Successors, Role::Heuristic],
    };
    roles
        .iter()
        .map(|&role| suggestions.command(role))
        .collect()
}

fn write_rows(
    findings: &[Finding],
    suggestions: &Suggestions,
    format: RowFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut rows = RowWriter::new(format);
    for finding in findings {
        let trial = finding.trial;
        let commands = settling_commands(finding, suggestions);
        let row = Row::new()
            .with("algo", trial.algo.name())
            .with("puzzle", trial.probe.inline())
            .with("shortest", trial.shortest)
            .with("verdict", trial.result.verdict.name())
            .with("cause", finding.cause.map(Cause::name))
            .with("advice", finding.advice.as_deref())
            .with("edition", trial.probe.puzzle.edition.name())
            .with("audit", (!commands.is_empty()).then(|| commands.join("; ")));
        rows.write(&row, out)?;
    }
    rows.flush(out)
}
