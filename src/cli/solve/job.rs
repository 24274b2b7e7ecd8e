//! Solving the puzzles of one command and writing what comes of each.

use super::{Format, Options};
use crate::cli::batch::{self, Event};
use crate::cli::case::{ASSUMED_GOAL, Case, Run};
use crate::cli::input::{Source, display_name};
use crate::cli::output::Output;
use crate::cli::puzzle_list::Item;
use crate::cli::solvers::{CACHE, Method, Solvers};
use crate::cli::{Exit, console};
use crate::report::svg::Picture;
use crate::report::{Record, RowWriter, Rows, printable};
use crate::rules::Rules;
use crate::search::{Progress, Stop};
use crate::text::{NO_SOLUTION, moves};
use crate::tiles::pdb;
use anyhow::{Result, bail};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

/// After a search this long, the large tables are worth a mention.
const LONG_SEARCH: Duration = Duration::from_secs(1);

pub struct Job<'a> {
    options: &'a Options,
    format: Format,
    list: Option<&'a Path>,
    solvers: Solvers,
    goal_notice: Once,
    tables_notice: Once,
}

/// What a few consecutive puzzles of a batch come to.
#[derive(Default)]
struct Part {
    rows: Rows,
    text: Vec<u8>,
    messages: Vec<String>,
    exit: Exit,
    has_answer: bool,
    last_case: usize,
}

impl<'a> Job<'a> {
    pub fn new(options: &'a Options, format: Format, list: Option<&'a Path>) -> Self {
        Job {
            options,
            format,
            list,
            solvers: Solvers::default(),
            goal_notice: Once::new(),
            tables_notice: Once::new(),
        }
    }

    pub fn solve_one(&self, source: Source, mut out: Output) -> Result<Exit> {
        let case = Case { number: 1, name: source.name(), run: self.run(&source) };
        self.messages(&case, true, out.is_file()).iter().for_each(|message| console::note(message));
        let has_answer = case.exit() <= Exit::ProvenNo;
        out.hold(!has_answer);
        match (self.format.as_rows(), &case.run) {
            (Some(rows), _) => RowWriter::new(rows).write_all([self.record(&case)], &mut out)?,
            (_, Ok(Run { problem, answer, .. })) if self.options.animate => {
                let pause = Duration::from_secs_f64(1.0 / self.options.speed);
                console::clear_progress();
                answer
                    .outcome
                    .iter()
                    .try_for_each(|moves| crate::play::animate(problem, &case.name, moves, pause))?;
            }
            (_, Ok(run)) if case.exit() == Exit::Yes || has_answer && self.format != Format::Svg => {
                self.write(run, &case.name, &mut out)?
            }
            _ => return Ok(case.exit()),
        }
        out.finish().map(|()| case.exit())
    }

    pub fn solve_many(&self, items: impl Iterator<Item = Item> + Send, mut out: Output) -> Result<Exit> {
        let mut writer = self.format.as_rows().map(RowWriter::new);
        let (mut exit, is_to_file) = (None, out.is_file());
        out.hold(true);
        let work = |chunk: Vec<(usize, Item)>| self.part(chunk, is_to_file);
        batch::in_order(self.options.limits.start().threads(), items.enumerate(), work, |event| {
            let Event::Done(part) = event else {
                writer.iter_mut().try_for_each(|writer| writer.flush(&mut out))?;
                return Ok(out.flush()?);
            };
            part.messages.iter().for_each(|message| console::note(message));
            console::show_progress(Progress { done: part.last_case as u64, of_what: "puzzles done" });
            exit = exit.max(Some(part.exit));
            if part.has_answer {
                out.hold(false);
            }
            match &mut writer {
                Some(writer) => Ok(writer.write(part.rows, &mut out)?),
                None => Ok(out.write_all(&part.text)?),
            }
        })?;
        let Some(exit) = exit else {
            bail!("{}: the list is empty", self.list.map(display_name).unwrap_or_default())
        };
        writer.iter_mut().try_for_each(|writer| writer.flush(&mut out))?;
        out.finish().map(|()| exit)
    }

    fn part(&self, chunk: Vec<(usize, Item)>, is_to_file: bool) -> Part {
        let mut part = Part::default();
        let rows = self.format.as_rows();
        let cases = chunk.into_iter().map(|(index, Item { source, line })| {
            let name = source.as_ref().map(Source::name).unwrap_or_default();
            let run =
                source.and_then(|source| self.run(&source)).map_err(|error| match self.list.zip(line) {
                    Some((list, line)) => error.context(format!("{}:{line}", display_name(list))),
                    None => error,
                });
            let case = Case { number: index + 1, name, run };
            part.messages.extend(self.messages(&case, rows.is_none(), is_to_file));
            part.last_case = case.number;
            part.exit = part.exit.max(case.exit());
            part.has_answer |= case.exit() <= Exit::ProvenNo;
            case
        });
        match rows {
            Some(rows) => part.rows = rows.prepare(cases.map(|case| self.record(&case))),
            None => {
                cases.for_each(|case| self.write_titled(&case, &mut part.text).expect("writing to memory"))
            }
        }
        part
    }

    fn run(&self, source: &Source) -> Result<Run> {
        let options = self.options;
        let problem = options.in_dialect(options.puzzle.load(source)?)?;
        let method =
            Method::resolve(&problem.rules, options.algo, options.heuristic.as_deref(), options.search)?;
        let method = Method { wants_path: !matches!(self.format, Format::Table | Format::Csv), ..method };
        let answer = self.solvers.solve(&problem.rules, &problem.start, method, options.limits.start())?;
        Ok(Run { problem, method, answer })
    }

    fn record(&self, case: &Case) -> Record {
        case.record(self.format == Format::Json, Vec::new())
    }

    /// What standard error gets. In a batch of rows, the row itself says why there is no solution.
    fn messages(&self, case: &Case, explains_failure: bool, is_to_file: bool) -> Vec<String> {
        let run = match &case.run {
            Ok(run) => run,
            Err(error) => return vec![format!("error: {error:#}")],
        };
        let mut messages = Vec::new();
        if run.problem.goal_is_assumed {
            self.goal_notice.call_once(|| messages.push(ASSUMED_GOAL.into()));
        }
        if explains_failure {
            messages
                .extend(run.complaint().map(|complaint| format!("{}: {complaint}", printable(&case.name))));
        }
        if self.options.stats {
            let moves = run.answer.cost.map_or("none".into(), |moves| moves.to_string());
            let (expanded, generated, seconds) =
                (run.answer.counters.expanded, run.generated(), run.answer.time.as_secs_f64());
            messages.push(format!(
                "{}: moves {moves}, expanded {expanded}, generated {generated}, seconds {seconds:.6}",
                printable(&case.name)
            ));
        }
        if let (Rules::Tiles(rules), Some("pdb")) = (&run.problem.rules, run.method.choice.heuristic)
            && run.answer.time > LONG_SEARCH
            && !is_to_file
            && pdb::has_large_tables(rules, &CACHE) == Some(false)
        {
            let goal = run.problem.goal_name();
            let goal =
                if goal == "last" || goal == "first" { String::new() } else { format!(" --goal '{goal}'") };
            self.tables_notice.call_once(|| {
                messages.push(format!(
                    "hint: `hrd tables build 4x4 --large{goal}` makes hard boards many times faster"
                ))
            });
        }
        messages
    }

    fn write_titled(&self, case: &Case, out: &mut Vec<u8>) -> io::Result<()> {
        writeln!(out, "# {}", printable(&case.name))?;
        case.run.iter().try_for_each(|run| self.write(run, &case.name, out))?;
        if out.ends_with(b"\n\n") { Ok(()) } else { writeln!(out) }
    }

    /// The solution, in a format that is not rows.
    fn write(&self, Run { problem, answer, .. }: &Run, name: &str, out: &mut impl Write) -> io::Result<()> {
        let solution = match &answer.outcome {
            Ok(solution) => solution,
            Err(Stop::Unsolvable) => return writeln!(out, "{NO_SOLUTION}"),
            Err(_) => return Ok(()),
        };
        let names = || moves::write_all(&problem.rules, &problem.start, solution);
        let picture = || Picture::new(&problem.rules, &problem.start, solution, name);
        match self.format {
            Format::Moves => names().try_for_each(|name| writeln!(out, "{name}")),
            Format::Svg if self.options.sheet => picture().sheet(names(), out),
            Format::Svg => picture().animated(self.options.speed, out),
            _ => problem.write_solution(solution, out),
        }
    }
}
