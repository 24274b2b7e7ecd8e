//! From text to a puzzle of any family: the content tells the dialect.

use super::{detect, named, unknown};
pub use crate::blocks::notation::Assumptions;

use crate::blocks::notation::{self as blocks, Body, Misreading};
use crate::family::Problem;
use crate::hanoi::notation as hanoi;
use crate::text::lines::{self, Line};
use crate::text::packaging::labels::{self, BareWords};
use crate::text::packaging::titles::{self, Title};
use crate::text::packaging::{ExitSign, frame};
use crate::text::{Dialect, Fault, Located, Reading, TITLE_LINES, tidy};
use crate::tiles::StandardGoal;
use crate::tiles::notation::{self as tiles, TilePuzzle};

pub fn read(text: &str, assumptions: Assumptions) -> Result<Problem, Located> {
    let source = tidy(text)?;
    let goal = assumptions
        .goal
        .map(tidy)
        .transpose()
        .map_err(Located::in_goal)?;
    let assumptions = Assumptions {
        goal: goal.as_deref(),
        ..assumptions
    };
    read_source(&source, assumptions).map_err(|fault| match assumptions.goal {
        Some(goal) if fault.lies_in(goal) => fault.locate(goal).in_goal(),
        _ => fault.locate(&source),
    })
}

/// The dialects with a fixed alphabet come first. What none of them reads may be a grid of any marks.
fn read_source<'a>(source: &'a str, assumptions: Assumptions<'a>) -> Reading<'a, Problem> {
    let lines = lines::lines(source);
    let allows = |dialect| assumptions.dialect.is_none_or(|forced| forced == dialect);
    if allows(Dialect::Tiles)
        && let Some(first) = tiles::instance_line(&lines)
    {
        let puzzle = tiles::read_instance(
            &lines::without_python_comments(&lines[first..]),
            assumptions.empty,
        )?;
        return tile_problem(puzzle, source, assumptions);
    }
    let text = Unframed::of(lines)?;
    let (dialect, fault) = match read_strictly(source, &text, assumptions) {
        Ok(problem) => return Ok(problem),
        Err(failure) => failure,
    };
    if !allows(Dialect::Letters) {
        return Err(fault);
    }
    let misreading = match read_any_marks(source, assumptions) {
        Ok(problem) => return Ok(problem),
        Err(misreading) => misreading,
    };
    Err(unknown::likeliest_fault(
        &text.lines,
        dialect,
        fault,
        misreading,
    ))
}

/// The lines of a text, without any frame.
struct Unframed<'a> {
    lines: Vec<Line<'a>>,
    is_framed: bool,
    exit_sign: Option<ExitSign<'a>>,
}

impl<'a> Unframed<'a> {
    fn of(lines: Vec<Line<'a>>) -> Reading<'a, Self> {
        Ok(match frame::strip(&lines)? {
            Some(framed) => Unframed {
                lines: framed.lines,
                is_framed: true,
                exit_sign: framed.exit,
            },
            None => Unframed {
                lines,
                is_framed: false,
                exit_sign: None,
            },
        })
    }

    /// Whether the line above some others is a title of theirs.
    fn title(&self, index: usize, dialect: Dialect) -> Title {
        let line = &self.lines[index];
        let is_comment = dialect != Dialect::Letters && lines::without_hashes(&[*line]).is_empty();
        if is_comment || named::find(line.text).is_some() {
            return Title::Certain;
        }
        titles::judge(line, &self.lines[index + 1..], dialect)
    }

    fn body<'b>(&self, unlabelled: &'b labels::Unlabelled<'a>) -> Body<'b, 'a> {
        Body {
            lines: &unlabelled.lines,
            is_goal_first: unlabelled.is_goal_first,
            is_framed: self.is_framed,
            exit_sign: self.exit_sign,
        }
    }
}

/// Tries with ever more lines taken for titles. A failure comes with the dialect that it speaks of.
fn read_strictly<'a>(
    source: &'a str,
    text: &Unframed<'a>,
    assumptions: Assumptions<'a>,
) -> Result<Problem, (Dialect, Fault<'a>)> {
    let mut failure = (
        Dialect::Letters,
        Fault::at("", "the file is empty: there is no board in it"),
    );
    for skipped in 0..text.lines.len().min(TITLE_LINES + 1) {
        let (dialect, unlabelled) = dialect_and_boards(&text.lines[skipped..], assumptions.dialect);
        let titles: Vec<Title> = (0..skipped)
            .map(|index| text.title(index, dialect))
            .collect();
        // A letter grid takes almost anything, so above one a line that could be a row is no title.
        if titles.contains(&Title::No)
            || (dialect == Dialect::Letters && titles.contains(&Title::Doubtful))
        {
            continue;
        }
        let could_be_row =
            skipped > 0 && text.lines[skipped - 1].looks_like_row_above(&text.lines[skipped]);
        match read_as(dialect, source, text.body(&unlabelled), assumptions) {
            Ok(problem) => return Ok(problem),
            Err(_) if could_be_row => {}
            Err(fault) => failure = (dialect, fault),
        }
    }
    Err(failure)
}

/// Among numbers any words are a label, so their letters are no evidence against tiles.
fn dialect_and_boards<'a>(
    lines: &[Line<'a>],
    forced: Option<Dialect>,
) -> (Dialect, labels::Unlabelled<'a>) {
    let unlabelled = labels::strip(lines, BareWords::Usual);
    let dialect = forced.unwrap_or_else(|| detect::dialect(&unlabelled.lines));
    if dialect == Dialect::Tiles || (dialect == Dialect::Letters && forced.is_none()) {
        let numbers = labels::strip(lines, BareWords::All);
        let has_digits = numbers
            .lines
            .iter()
            .any(|line| line.text.contains(|c: char| c.is_ascii_digit()));
        if dialect == Dialect::Tiles
            || (has_digits && detect::dialect(&numbers.lines) == Dialect::Tiles)
        {
            return (Dialect::Tiles, numbers);
        }
    }
    (dialect, unlabelled)
}

fn read_as<'a>(
    dialect: Dialect,
    source: &'a str,
    body: Body<'_, 'a>,
    assumptions: Assumptions<'a>,
) -> Reading<'a, Problem> {
    let first_line = body.lines[0].text;
    let uncommented = lines::without_hashes(body.lines);
    if dialect != Dialect::Letters && lines::boards(&uncommented).is_empty() {
        return Err(Fault::at(first_line, "there is no board here"));
    }
    match dialect {
        Dialect::Letters => blocks::read_letters(body, assumptions),
        Dialect::Symbols | Dialect::Digits if !blocks::suits(dialect, assumptions) => {
            Err(Fault::at(
                first_line,
                "in the course's dialects only the 2x2 can be the target, as --target 1",
            ))
        }
        Dialect::Symbols | Dialect::Digits => blocks::read_course(
            dialect,
            Body {
                lines: &uncommented,
                ..body
            },
            assumptions,
        ),
        Dialect::Tiles => tile_problem(
            tiles::read(&uncommented, body.is_goal_first, assumptions.empty)?,
            source,
            assumptions,
        ),
        Dialect::Hanoi => {
            let (rules, start) = hanoi::read(&lines::boards(&uncommented))?;
            without_flags_for_blocks(Problem::new(rules, start, dialect), first_line, assumptions)
        }
    }
}

fn read_any_marks<'a>(
    source: &'a str,
    assumptions: Assumptions<'a>,
) -> Result<Problem, Misreading<'a>> {
    let text = Unframed::of(lines::lines_of_marks(source)).map_err(Misreading::Doubtful)?;
    let Some(last) = text.lines.len().checked_sub(1) else {
        return Err(Misreading::Doubtful(Fault::at(
            source,
            "there is no board here",
        )));
    };
    let is_title = |&index: &usize| {
        text.title(index, Dialect::Letters) == Title::Certain
            && !labels::is_label(&text.lines[index])
    };
    let titles = (0..last.min(TITLE_LINES)).take_while(is_title).count();
    let unlabelled = labels::strip(&text.lines[titles..], BareWords::Usual);
    blocks::read_marks(text.body(&unlabelled), assumptions)
}

fn tile_problem<'a>(
    puzzle: TilePuzzle,
    source: &'a str,
    assumptions: Assumptions,
) -> Reading<'a, Problem> {
    let TilePuzzle {
        mut rules,
        start,
        gives_goal,
    } = puzzle;
    let mut assumed_goal = None;
    if !gives_goal && tiles::has_snail_header(source) {
        rules.goal = StandardGoal::Snail.position(rules.size);
        assumed_goal = Some("snail (the first line is that of a generator which uses it)");
    } else if !gives_goal {
        assumed_goal = Some("last (the blank at the end)");
    }
    without_flags_for_blocks(
        Problem {
            assumed_goal,
            ..Problem::new(rules, start, Dialect::Tiles)
        },
        source,
        assumptions,
    )
}

fn without_flags_for_blocks<'a>(
    problem: Problem,
    place: &'a str,
    assumptions: Assumptions,
) -> Reading<'a, Problem> {
    let flags = [
        ("--rush-hour", assumptions.is_rush_hour),
        ("--target", assumptions.target.is_some()),
        ("--exit", assumptions.exit.is_some()),
    ];
    match flags.into_iter().find(|&(_, is_given)| is_given) {
        Some((flag, _)) => Err(Fault::at(
            place,
            format!(
                "{flag} is for sliding blocks, not for {}",
                problem.family.family_name()
            ),
        )),
        None => Ok(problem),
    }
}

pub fn is_built_in(name: &str) -> bool {
    name.starts_with(hanoi::PREFIX) || named::find(name).is_some()
}

/// A built-in puzzle, if `name` is one.
pub fn built_in(name: &str, assumptions: Assumptions) -> Option<Result<Problem, Located>> {
    let Some(numbers) = name.strip_prefix(hanoi::PREFIX) else {
        let assumptions = Assumptions {
            dialect: None,
            may_lack_goal: false,
            ..assumptions
        };
        return Some(read(named::find(name)?.text, assumptions));
    };
    let problem = hanoi::read_name(numbers).and_then(|(rules, start)| {
        without_flags_for_blocks(
            Problem::new(rules, start, Dialect::Hanoi),
            name,
            assumptions,
        )
    });
    Some(problem.map_err(|fault| fault.locate(name)))
}
