//! The diagnosis of solvers that are simulated here, so that no program is started and no clock is read.

use super::report::Stop;
use super::{Diagnosis, Purpose, Report, Subject, Suspects, findings};
use crate::course::edition::{CoursePuzzle, Edition, in_symbols};
use crate::course::evidence::{Evidence, RunEnding, Scratch};
use crate::course::examiner::Examiner;
use crate::course::runner::{Assignment, Conditions, Runner};
use crate::course::step_kinds::StepKind;
use crate::course::verdict::Cause;
use crate::huarong::board::{Board, Piece};
use crate::huarong::text;
use crate::reader;
use crate::search::{Limits, Puzzle};
use crate::solver::Algo;
use crate::system::program::{CommandLine, Streams};
use crate::text::Dialect;
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    None,
    NeverMoves(&'static str),
    NoLeftBesideAnotherVertical,
    AlwaysDfs,
    AlwaysShortest,
    SlidesTwoCells,
    CrashesOnOneState,
    TestsOnGeneration,
    HeadsForExit,
    PrintsOnlyTheStart,
    PrintsTheSolution,
    Reverses,
    Appends,
    StartsSlowly,
    HangsInDfs,
    WritesSlowly,
    IgnoresItsArguments,
}

#[derive(Clone, Copy)]
struct Student {
    edition: Edition,
    quirk: Quirk,
}

impl Student {
    /// `None` if the file is of another edition.
    fn read(self, file: &str) -> Option<CoursePuzzle> {
        let board = |text: &str| text::read(text.as_bytes());
        let (start, goal) = match (self.edition, file.split_once("\n\n")) {
            (Edition::Symbols, None) => (board(file)?, None),
            (Edition::GoalBoard, Some((start, goal))) => (board(start)?, Some(board(goal)?)),
            (Edition::Digits, None) if file.contains('0') => {
                (board(&redrawn(file, Dialect::Symbols))?, None)
            }
            _ => return None,
        };
        let goal = goal.filter(|_| self.quirk != Quirk::HeadsForExit);
        Some(CoursePuzzle {
            edition: self.edition,
            start,
            goal,
        })
    }

    fn successors(self, puzzle: CoursePuzzle, board: Board) -> Vec<Board> {
        let legal = |board: Board| {
            let mut boards = Vec::new();
            puzzle.rules().successors(board, &mut boards);
            boards
        };
        let kind = |board: Board, next: Board| StepKind::between(board, next).to_string();
        let mut boards = legal(board);
        match self.quirk {
            Quirk::NeverMoves(missing) => boards.retain(|&next| kind(board, next) != missing),
            Quirk::NoLeftBesideAnotherVertical => boards.retain(|&next| {
                let moved = Piece::Tall.on(board) & !Piece::Tall.on(next);
                kind(board, next) != "a vertical piece moves left"
                    || Piece::Tall.on(board) & (moved << 1) == 0
            }),
            Quirk::SlidesTwoCells => {
                for next in boards.clone() {
                    let is_same_slide = |&far: &Board| {
                        kind(next, far) == kind(board, next)
                            && Piece::Single.on(board) != Piece::Single.on(far)
                            && Piece::Single.on(next)
                                & !Piece::Single.on(board)
                                & Piece::Single.on(far)
                                == 0
                    };
                    boards.extend(legal(next).into_iter().filter(is_same_slide));
                }
            }
            _ => {}
        }
        boards
    }

    /// Breadth first stands for A*.
    fn search(self, puzzle: CoursePuzzle, algo: Algo) -> Vec<Board> {
        let is_dfs = self.quirk == Quirk::AlwaysDfs
            || (algo == Algo::Dfs && self.quirk != Quirk::AlwaysShortest);
        let mut parents = FxHashMap::from_iter([(puzzle.start, None)]);
        let mut frontier = VecDeque::from([puzzle.start]);
        while let Some(board) = frontier.pop_front() {
            let is_tested = board != puzzle.start || self.quirk != Quirk::TestsOnGeneration;
            if is_tested && puzzle.rules().is_goal(board) {
                let mut path: Vec<Board> =
                    std::iter::successors(Some(board), |board| parents[board]).collect();
                if self.quirk != Quirk::Reverses {
                    path.reverse();
                }
                return path;
            }
            for next in self.successors(puzzle, board) {
                parents.entry(next).or_insert_with(|| {
                    if is_dfs {
                        frontier.push_front(next)
                    } else {
                        frontier.push_back(next)
                    }
                    Some(board)
                });
            }
        }
        Vec::new()
    }

    fn solution(self, path: &[Board]) -> String {
        let states = path.iter().map(|&board| in_symbols(board));
        if self.edition != Edition::Digits {
            return states.map(|state| state + "\n").collect();
        }
        let digits = |state: String| {
            state
                .replace(['2'], "4")
                .replace(['<', '>'], "2")
                .replace(['^', 'v'], "3")
                .replace('.', "0")
                + "\n"
        };
        format!(
            "Cost of the solution: {}\n{}",
            path.len().saturating_sub(1),
            String::from_iter(states.map(digits))
        )
    }

    fn run(self, command: &CommandLine, assignment: Assignment) -> Result<Evidence> {
        let scratch = Scratch::prepare(command, assignment.puzzle, None, None)?;
        let puzzle = self.read(str::from_utf8(assignment.puzzle)?);
        let mut streams = Streams::default();
        let mut time = Duration::from_millis(if self.quirk == Quirk::StartsSlowly {
            3500
        } else {
            50
        });
        if self.quirk == Quirk::IgnoresItsArguments {
            time = Duration::MAX;
        }
        let mut has_crashed = puzzle.is_none();
        let mut outputs = Vec::new();
        for (algo, file) in command.output_files(assignment.algo, &scratch.root) {
            let Some(puzzle) = puzzle else { break };
            let path = self.search(puzzle, algo);
            let mut solution = self.solution(&path);
            match self.quirk {
                Quirk::CrashesOnOneState if path.len() == 1 => has_crashed = true,
                Quirk::PrintsOnlyTheStart => streams.stdout = in_symbols(puzzle.start),
                Quirk::PrintsTheSolution => streams.stdout = solution,
                Quirk::HangsInDfs if algo == Algo::Dfs => time = Duration::MAX,
                _ => {
                    if self.quirk == Quirk::WritesSlowly && path.len() > 500 {
                        time = Duration::from_secs(100);
                    }
                    if self.quirk == Quirk::Appends {
                        solution.insert_str(0, assignment.old_output.unwrap_or(""));
                    }
                    if !path.is_empty()
                        && (time <= assignment.time_limit || command.runs_searches_together())
                    {
                        std::fs::write(&file, solution)?;
                        outputs.push((algo, file));
                    }
                }
            }
        }
        let ending = match time > assignment.time_limit {
            true => RunEnding::TimedOut(assignment.time_limit),
            false => RunEnding::Exited(status(has_crashed)),
        };
        Ok(Evidence {
            _scratch: scratch,
            outputs,
            ending,
            time: time.min(assignment.time_limit),
            streams,
            max_bytes: None,
        })
    }
}

fn redrawn(file: &str, dialect: Dialect) -> String {
    let problem = reader::read(file, &Default::default()).unwrap();
    problem.family.draw(dialect, &problem.start)
}

fn status(has_crashed: bool) -> ExitStatus {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;
    #[cfg(windows)]
    use std::os::windows::process::ExitStatusExt;
    ExitStatus::from_raw(if has_crashed { 256 } else { 0 })
}

fn diagnose(edition: Edition, quirk: Quirk) -> Report {
    diagnose_within(edition, quirk, Duration::MAX)
}

/// The time is that which the simulated runs claim to have taken.
fn diagnose_within(edition: Edition, quirk: Quirk, total_time: Duration) -> Report {
    let time_left = Mutex::new(total_time);
    let command = match edition {
        Edition::Digits => "solver {input} {dfs_output} {astar_output}",
        _ => "solver",
    };
    let command = CommandLine::parse(command).unwrap();
    let runner = Runner::new(command.clone(), &Conditions::default()).unwrap();
    let subject = Subject {
        run: &|assignment| {
            let evidence = Student { edition, quirk }.run(&command, assignment)?;
            let mut left = time_left.lock().unwrap();
            *left = left.saturating_sub(evidence.time);
            Ok(evidence)
        },
        time_left: &|| *time_left.lock().unwrap(),
        examiner: Examiner {
            runner: &runner,
            limits: Limits::default(),
            solvers: None,
        },
        time_limit: None,
    };
    let diagnosis = Diagnosis {
        subject,
        algos: vec![Algo::Dfs, Algo::Astar],
        edition: None,
        jobs: 1,
        limits: Limits::default(),
    };
    diagnosis.run().unwrap()
}

/// The cause and the advice of the one finding.
#[track_caller]
fn only_finding(edition: Edition, quirk: Quirk) -> (Option<Cause>, String) {
    let report = diagnose(edition, quirk);
    let found = findings(&report.trials).unwrap();
    let told: Vec<_> = found
        .iter()
        .map(|finding| (finding.cause, finding.advice.clone().unwrap_or_default()))
        .collect();
    assert_eq!(told.len(), 1, "{edition:?} {quirk:?}: {told:?}");
    assert!(report.edition == edition || !report.reads_boards);
    told[0].clone()
}

#[test]
fn a_correct_solver_of_each_edition_is_recognised_and_gets_no_finding() {
    for edition in Edition::ALL {
        let report = diagnose(edition, Quirk::None);
        assert_eq!(report.edition, edition);
        assert!(findings(&report.trials).unwrap().is_empty(), "{edition:?}");
        assert_eq!(report.remarks(), [""; 0]);
        assert!(
            report
                .time_on_hard_board(false)
                .unwrap()
                .contains("116 moves")
        );
    }
}

#[test]
fn a_missing_move_is_named_in_each_edition() {
    // The first board needs this one, so the edition must be found without it.
    for edition in Edition::ALL {
        let (cause, advice) = only_finding(edition, Quirk::NeverMoves("the 2x2 piece moves right"));
        assert_eq!(cause, Some(Cause::MissingMove), "{edition:?}");
        assert!(
            advice.contains("the 2x2 piece likely never moves right"),
            "{advice}"
        );
    }
}

#[test]
#[ignore = "it simulates 48 solvers"]
fn every_kind_of_missing_move_is_named_in_each_edition() {
    for edition in Edition::ALL {
        for kind in StepKind::all() {
            let (cause, advice) = only_finding(edition, Quirk::NeverMoves(kind.to_string().leak()));
            let wanted = format!(
                "{} likely never moves {}",
                kind.piece_name(),
                kind.way().name()
            );
            assert!(
                cause == Some(Cause::MissingMove) && advice.contains(&wanted),
                "{edition:?} {kind}: {advice}"
            );
        }
    }
}

#[test]
fn each_mistake_gets_its_own_cause_or_a_list_that_holds_it() {
    use Edition::{Digits, GoalBoard, Symbols};
    for (edition, quirk, cause, words) in [
        (
            Symbols,
            Quirk::NoLeftBesideAnotherVertical,
            Some(Cause::NotShortest),
            "only beside certain pieces",
        ),
        (
            Symbols,
            Quirk::AlwaysDfs,
            Some(Cause::SameSearch),
            "very same path",
        ),
        (
            Symbols,
            Quirk::SlidesTwoCells,
            Some(Cause::IllegalMove),
            "two cells at once",
        ),
        (
            Symbols,
            Quirk::CrashesOnOneState,
            Some(Cause::Crash),
            "path of that one state",
        ),
        (
            Symbols,
            Quirk::TestsOnGeneration,
            Some(Cause::SolvedStart),
            "taken off the frontier",
        ),
        (
            Symbols,
            Quirk::PrintsTheSolution,
            Some(Cause::Format),
            "were printed",
        ),
        (Symbols, Quirk::Appends, Some(Cause::Appends), "mode \"w\""),
        (
            GoalBoard,
            Quirk::HeadsForExit,
            None,
            "goal test accepts this start",
        ),
        (Digits, Quirk::Reverses, Some(Cause::Path), "reverse it"),
        (GoalBoard, Quirk::Reverses, Some(Cause::Path), "reverse it"),
    ] {
        let (found, advice) = only_finding(edition, quirk);
        assert!(
            found == cause && advice.contains(words),
            "{quirk:?}: {found:?}, {advice}"
        );
    }
}

#[test]
fn a_program_that_solves_nothing_gets_one_failure_and_no_invented_cause() {
    let report = diagnose(Edition::Symbols, Quirk::PrintsOnlyTheStart);
    assert!(!report.reads_boards);
    let [finding] = &findings(&report.trials).unwrap()[..] else {
        panic!("one finding")
    };
    assert_eq!((finding.cause, &finding.advice), (None, &None));
    assert_eq!(
        finding.trial.result.fault.as_deref(),
        Some("it wrote nothing to the output file")
    );
}

#[test]
fn slowness_and_a_dfs_that_is_shortest_are_told_but_are_no_findings() {
    for (quirk, remark, time) in [
        (
            Quirk::StartsSlowly,
            None,
            "dfs took 3.5 s and astar took 3.5 s",
        ),
        (
            Quirk::AlwaysShortest,
            Some("may be running A*"),
            "limit is 300 s",
        ),
        (
            Quirk::WritesSlowly,
            Some("dfs was stopped after"),
            "dfs took 100.0 s",
        ),
    ] {
        let report = diagnose(Edition::Symbols, quirk);
        assert!(findings(&report.trials).unwrap().is_empty(), "{quirk:?}");
        let remarks = report.remarks().concat();
        assert!(
            remark.map_or(remarks.is_empty(), |remark| remarks.contains(remark)),
            "{quirk:?}: {remarks}"
        );
        assert!(
            report.time_on_hard_board(false).unwrap().contains(time),
            "{quirk:?}"
        );
    }
}

#[test]
fn a_search_that_finished_keeps_its_mark_when_the_other_hangs_in_the_same_run() {
    let report = diagnose(Edition::Digits, Quirk::HangsInDfs);
    let passed: Vec<(Algo, bool)> = report
        .trials
        .iter()
        .map(|trial| (trial.algo, trial.result.has_passed()))
        .collect();
    assert_eq!(passed, [(Algo::Dfs, false), (Algo::Astar, true)]);
    assert_eq!(
        only_finding(Edition::Digits, Quirk::HangsInDfs).0,
        Some(Cause::Slow)
    );
}

#[test]
fn a_diagnosis_that_runs_out_of_time_has_its_findings_and_says_what_it_left() {
    let total_time = Duration::from_millis(1020);
    let report = diagnose_within(Edition::Symbols, Quirk::None, total_time);
    assert_eq!(
        (report.stop, report.trials.len()),
        (Some(Stop::TotalTime), 20)
    );
    assert!(findings(&report.trials).unwrap().is_empty());
    let left_out = report.what_was_not_tried().unwrap();
    assert!(
        left_out.contains("missing moves") && left_out.contains("speed"),
        "{left_out}"
    );
    for purpose in [Purpose::Solved, Purpose::Corner, Purpose::Needs] {
        assert!(
            report
                .trials
                .iter()
                .any(|trial| trial.probe.purpose == purpose),
            "{purpose:?}"
        );
    }

    let report = diagnose_within(Edition::Symbols, Quirk::TestsOnGeneration, total_time);
    assert_eq!(
        findings(&report.trials).unwrap()[0].cause,
        Some(Cause::SolvedStart)
    );

    let report = diagnose_within(Edition::Symbols, Quirk::StartsSlowly, total_time);
    assert_eq!(
        (report.stop, report.trials.len()),
        (Some(Stop::TotalTime), 0)
    );
}

#[test]
fn a_program_that_ignores_its_arguments_is_not_called_slow() {
    let (cause, advice) = only_finding(Edition::Symbols, Quirk::IgnoresItsArguments);
    assert!(
        cause.is_none() && advice.contains("from its arguments"),
        "{advice}"
    );
}

#[test]
fn each_finding_knows_which_audits_would_settle_it() {
    for (edition, quirk, suspects) in [
        (Edition::Symbols, Quirk::SlidesTwoCells, Suspects::Moves),
        (Edition::Symbols, Quirk::Appends, Suspects::Neither),
        (Edition::GoalBoard, Quirk::HeadsForExit, Suspects::Moves),
    ] {
        let report = diagnose(edition, quirk);
        assert_eq!(
            findings(&report.trials).unwrap()[0].suspects,
            suspects,
            "{quirk:?}"
        );
    }
}
