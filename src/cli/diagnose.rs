//! `hrd diagnose`: find the smallest boards on which somebody's solver fails, and say why.

use super::exit::Exit;
use super::flags::{self, OutputFlag};
use crate::course::diagnosis::{Diagnosis, Finding, Trial, findings};
use crate::course::examiner::{Examiner, too_many_moves};
use crate::course::interface::{ALGOS, check_startable, named_files};
use crate::course::runner::Conditions;
use crate::course::runner::Runner;
use crate::course::verdict::{Cause, Verdict};
use crate::rows::{Row, RowFormat, RowWriter};
use crate::solver::Algo;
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
  hrd diagnose --command \"python3 hrd.py {input} {dfs_output} {astar_output}\"";

const BLIND_SPOT: &str = "This cannot see whether your heuristic is admissible: one that is not usually still gives shortest paths on these boards. `hrd audit` tests it on all of them.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solver to run; it is split into words, and no shell sees it
    #[arg(long, value_parser = CommandLine::parse)]
    command: CommandLine,
    /// Try only one of the two algorithms
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = flags::algos(&ALGOS))]
    algo: Vec<Algo>,
    /// Give each run this long [default: 3 seconds, and more where there are many states]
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

        let runner = Runner::new(self.command.clone(), &Conditions::default())?;
        let limits = Budget::default();
        let examiner = Examiner {
            runner: &runner,
            limits: limits.for_judging(),
            solvers: Some(host::solvers()),
        };
        let diagnosis = Diagnosis {
            examiner,
            solvers: host::solvers(),
            algos,
            time_limit: self.time_limit,
            limits: limits.start(),
        };
        let guard = interrupt::Guard::new();
        let trials = diagnosis.run()?;
        drop(guard);

        let findings = findings(&trials)?;
        match self.format {
            Some(format) => write_rows(&findings, format, &mut out)?,
            None => self.explain(&findings, &trials, &mut out)?,
        }
        out.finish()?;
        Ok(Exit::of(findings.is_empty()))
    }

    fn explain(
        &self,
        findings: &[Finding],
        trials: &[Trial],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for (number, finding) in (1..).zip(findings) {
            self.explain_finding(number, finding, out)?;
        }
        let runs = counted(trials.len(), "run");
        match findings.len() {
            0 => writeln!(out, "No fault was found in {runs}.")?,
            count => writeln!(
                out,
                "{} in {runs}. Mend the first, and try again: one mistake can hide another.",
                counted(count, "finding")
            )?,
        }
        write!(out, "{}", wrapped(BLIND_SPOT))
    }

    fn explain_finding(
        &self,
        number: usize,
        finding: &Finding,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let trial = finding.trial;
        let cause = finding
            .explanation
            .as_ref()
            .map(|explanation| explanation.cause);
        let moves = counted(trial.shortest, "move");
        writeln!(
            out,
            "{number}. {}: {} fails on this board, which takes {moves}.",
            cause.map_or("no known cause", Cause::name),
            trial.algo.name()
        )?;
        let mut text = indented(&trial.probe.inline.replace('/', "\n"));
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
        if let Some(explanation) = &finding.explanation {
            text += &wrapped(&explanation.advice);
        }
        text += &format!(
            "To see a right answer: {}\n",
            typed(["hrd", "solve", trial.probe.inline])
        );
        text += &format!("To repeat it: {}\n", self.repeating_command(trial));
        writeln!(out, "{}", indented(&text))
    }

    fn repeating_command(&self, trial: &Trial) -> String {
        let command = typed(self.command.words());
        let seconds = trial.time_limit.as_secs_f64().to_string();
        let mut words = vec![
            "hrd",
            "grade",
            trial.probe.inline,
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

fn write_rows(findings: &[Finding], format: RowFormat, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = RowWriter::new(format);
    for Finding { trial, explanation } in findings {
        let explanation = explanation.as_ref();
        let row = Row::new()
            .with("algo", trial.algo.name())
            .with("puzzle", trial.probe.inline)
            .with("shortest", trial.shortest)
            .with("verdict", trial.result.verdict.name())
            .with(
                "cause",
                explanation.map(|explanation| explanation.cause.name()),
            )
            .with(
                "advice",
                explanation.map(|explanation| explanation.advice.as_str()),
            );
        rows.write(&row, out)?;
    }
    rows.flush(out)
}
