//! `hrd diagnose`: find the smallest boards on which somebody's solver fails, and say why.

use super::exit::Exit;
use super::flags::{self, OutputFlag};
use crate::course::diagnosis::{Diagnosis, Finding, Purpose, Report, Subject, Trial, findings};
use crate::course::edition::Edition;
use crate::course::examiner::{Examiner, too_many_moves};
use crate::course::interface::{ALGOS, check_startable, named_files};
use crate::course::python::{Role, audit_command};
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
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

const EXAMPLES: &str = "\
The program is run as `hrd grade` runs it, with the same placeholders, on some dozens of small boards.

Examples:
  hrd diagnose --command \"python3 hrd.py\"
  hrd diagnose --command \"python3 hrd.py\" --edition goal-board
  hrd diagnose --command \"python3 hrd.py {input} {dfs_output} {astar_output}\" --edition digits";

const BLIND_SPOT: &str = "These boards cannot show a move that is missing only in rare places, or a heuristic that overestimates a little. These commands test both on all boards:";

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

        let report = self.try_solver(algos)?;
        let findings = findings(&report.trials)?;
        let opening = self.note_on_edition(&report);
        let mut closing = report.remarks();
        closing.extend(report.time_on_hard_board(self.command.runs_searches_together()));
        match self.format {
            Some(format) => {
                console::notes(opening.as_slice());
                self.write_rows(&findings, format, &mut out)?;
                console::notes(&closing);
            }
            None => {
                if let Some(opening) = opening {
                    writeln!(out, "{}", wrapped(&opening))?;
                }
                self.explain(&findings, &report, &mut out)?;
                for paragraph in closing {
                    write!(out, "{}", wrapped(&paragraph))?;
                }
            }
        }
        out.finish()?;
        Ok(Exit::of(findings.is_empty()))
    }

    fn try_solver(&self, algos: Vec<Algo>) -> Result<Report> {
        let jobs = parallel::cores();
        let runner = Runner::new(
            self.command.clone(),
            &Conditions {
                jobs,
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
        };
        let diagnosis = Diagnosis {
            subject,
            algos,
            edition: self.edition,
            jobs,
            limits: budget.start(),
        };
        let _guard = interrupt::Guard::new();
        diagnosis.run()
    }

    fn note_on_edition(&self, report: &Report) -> Option<String> {
        let edition = report.edition.name();
        match (self.edition, report.reads_boards) {
            (None, false) => Some("Your program solved no board of any edition, so only its first failure is shown. To see it fail on a board of its own edition, add --edition digits or --edition goal-board.".into()),
            (Some(_), false) => Some(format!("Your program did not solve the smallest boards of the {edition} edition, so only its first failure is shown.")),
            (None, true) if report.edition != Edition::Symbols => Some(format!("Your program reads the boards of the {edition} edition, so it was tried on those. --edition {edition} says so at once.")),
            (_, true) => None,
        }
    }

    fn explain(
        &self,
        findings: &[Finding],
        report: &Report,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (number, finding) in (1..).zip(findings) {
            self.explain_finding(number, finding, out)?;
        }
        let runs = counted(report.trials.len(), "run");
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
            return write!(out, "{}", wrapped(&summary));
        }
        writeln!(out, "No fault was found in {runs}.")?;
        write!(out, "{}", wrapped(BLIND_SPOT))?;
        for role in [Role::Successors, Role::Heuristic] {
            write!(out, "{}", indented(&audit_command(&self.command, role)))?;
        }
        Ok(())
    }

    /// The audits that decide between the causes that fit.
    fn settling_commands(&self, finding: &Finding) -> Vec<String> {
        let mut commands = Vec::new();
        if finding.suspects_moves() {
            commands.push(audit_command(&self.command, Role::Successors));
        }
        if finding.suspects_heuristic() {
            commands.push(audit_command(&self.command, Role::Heuristic));
        }
        commands
    }

    fn explain_finding(
        &self,
        number: usize,
        finding: &Finding,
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
        for command in self.settling_commands(finding) {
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

    fn write_rows(
        &self,
        findings: &[Finding],
        format: RowFormat,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut rows = RowWriter::new(format);
        for finding in findings {
            let trial = finding.trial;
            let commands = self.settling_commands(finding);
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
}
