//! From text to a puzzle of any family. Each stage runs once:
//!
//! ```text
//! lines -> without packaging -> the dialect -> the family's own reading -> doubts
//! ```

use super::{detect, named};
use crate::blocks::notation as blocks;
pub use crate::blocks::notation::Assumptions;
use crate::family::Problem;
use crate::hanoi::notation as hanoi;
use crate::text::lines::{self, Line};
use crate::text::packaging::labels::{self, BareWords, Unlabelled};
use crate::text::packaging::titles::{self, Title};
use crate::text::packaging::{Body, frame, spaces};
use crate::text::{Dialect, Fault, Located, Reading, TITLE_LINES, tidy};
use crate::tiles::StandardGoal;
use crate::tiles::notation::{self as tiles, TilePuzzle};
use std::borrow::Cow;

/// No puzzle needs more, even with its frame, its goal and its comments. The stages hold lists of rows and cells
/// that are many times the text's size, so a longer text is refused before them.
const MOST_ROWS: usize = 1000;
const MOST_CHARACTERS: usize = 100_000;

pub fn read(text: &str, assumptions: Assumptions) -> Result<Problem, Located> {
    let has_spaces_for_empty = assumptions.empty == Some(" ");
    let source = prepared(text, has_spaces_for_empty)?;
    let typed_goal = assumptions.goal;
    let goal = typed_goal
        .map(|goal| prepared(goal, has_spaces_for_empty))
        .transpose()
        .map_err(Located::in_goal)?;
    let assumptions = Assumptions {
        goal: goal.as_deref(),
        empty: if has_spaces_for_empty {
            None
        } else {
            assumptions.empty
        },
        ..assumptions
    };
    read_source(&source, assumptions).map_err(|fault| match assumptions.goal {
        Some(filled) if fault.lies_in(filled) => {
            within(fault.locate(filled), typed_goal.unwrap_or(filled)).in_goal()
        }
        _ => within(fault.locate(&source), text),
    })
}

/// Marks that were filled in for empty cells make a line longer, so a fault at its end can lie beyond the typed line.
fn within(mut fault: Located, typed: &str) -> Located {
    let typed = tidy(typed).unwrap_or_default();
    let length = typed
        .split('\n')
        .nth(fault.line - 1)
        .map_or(0, |line| line.chars().count());
    fault.column = fault.column.min(length + 1);
    fault
}

/// The text in plain characters, with a mark in every cell.
fn prepared(text: &str, has_spaces_for_empty: bool) -> Result<Cow<'_, str>, Located> {
    let text = tidy(text)?;
    check_length(&text).map_err(|fault| fault.locate(&text))?;
    if has_spaces_for_empty {
        return Ok(spaces::fill_spaces(&text).into());
    }
    match spaces::fill_empty_boxes(&text) {
        Cow::Owned(filled) => Ok(filled.into()),
        Cow::Borrowed(_) => Ok(text),
    }
}

fn check_length(source: &str) -> Reading<'_, ()> {
    let mut characters = 0;
    let rows = source
        .split(['\n', '/'])
        .map(str::trim)
        .filter(|row| !row.is_empty());
    for (index, row) in rows.enumerate() {
        characters += row.len();
        if index == MOST_ROWS || characters > MOST_CHARACTERS {
            let cause = format!(
                "this is longer than any puzzle, which has at most {MOST_ROWS} rows and {MOST_CHARACTERS} characters with its comments"
            );
            return Err(Fault::at(row, cause)
                .hint("`hrd check` reads solutions, and --list a puzzle on each line"));
        }
    }
    Ok(())
}

fn read_source<'a>(source: &'a str, assumptions: Assumptions<'a>) -> Reading<'a, Problem> {
    let lines = lines::lines_with_walls(source);
    if assumptions
        .dialect
        .is_none_or(|forced| forced == Dialect::Tiles)
        && let Some(first) = tiles::instance_line(&lines)
    {
        let puzzle = tiles::read_instance(
            &lines::without_python_comments(&lines[first..]),
            assumptions.empty,
        )?;
        return tile_problem(puzzle, source, assumptions);
    }
    if lines.is_empty() {
        return Err(Fault::at("", "the file is empty: there is no board in it"));
    }
    let frame = frame::strip(&lines)?;
    let lines = frame.as_ref().map_or(&lines, |frame| &frame.lines);
    let (dialect, unlabelled) =
        dialect_and_boards(&lines[count_titles(lines, assumptions)..], assumptions);
    let board_lines = if dialect == Dialect::Letters {
        unlabelled.lines
    } else {
        lines::without_hashes(&unlabelled.lines)
    };
    if lines::boards(&board_lines).is_empty() {
        return Err(Fault::at(source, "there is no board here"));
    }
    let body = Body {
        is_goal_first: unlabelled.is_goal_first,
        is_framed: frame.is_some(),
        exit_sign: frame.as_ref().and_then(|frame| frame.exit),
        ..Body::of(&board_lines)
    };
    match dialect {
        Dialect::Symbols | Dialect::Digits | Dialect::Letters => blocks::read(body, assumptions),
        Dialect::Tiles => {
            let width = tiles::Width {
                columns: assumptions.columns,
                may_be_guessed: assumptions.is_of_old_grading,
            };
            tile_problem(
                tiles::read(body, assumptions.empty, width)?,
                source,
                assumptions,
            )
        }
        Dialect::Hanoi => {
            let (rules, start) = hanoi::read(&lines::boards(&board_lines))?;
            without_flags_for_blocks(Problem::new(rules, start, dialect), source, assumptions)
        }
    }
}

/// How many of the first lines are titles. A line that could be a row of marks is one only above a board whose
/// dialect has no such marks.
fn count_titles(lines: &[Line], assumptions: Assumptions) -> usize {
    let is_title = |index: usize, dialect: Dialect| {
        let line = &lines[index];
        let is_comment = dialect != Dialect::Letters && lines::without_hashes(&[*line]).is_empty();
        match titles::judge(line, &lines[index + 1..], dialect) {
            _ if is_comment || named::find(line.text).is_some() => true,
            Title::Certain => true,
            Title::Doubtful => dialect != Dialect::Letters,
            Title::No => false,
        }
    };
    // The last line that could be a title in any dialect shows where the board begins, and the board its dialect.
    let most = lines.len().saturating_sub(1).min(TITLE_LINES);
    let could_be_titles = (0..most)
        .take_while(|&index| is_title(index, Dialect::Digits) && !labels::is_label(&lines[index]))
        .count();
    if could_be_titles == 0 {
        return 0;
    }
    let (mut dialect, _) = dialect_and_boards(&lines[could_be_titles..], assumptions);
    let [last, below] = [&lines[could_be_titles - 1], &lines[could_be_titles]];
    let last_could_be_row =
        last.looks_like_row_above(below) || titles::has_as_many_cells(last, below);
    let is_for_blocks = dialect == Dialect::Tiles && assumptions.names_exit();
    if last_could_be_row && (is_for_blocks || !is_whole_board(&lines[could_be_titles..], dialect)) {
        dialect = Dialect::Letters;
    }
    (0..could_be_titles)
        .take_while(|&index| is_title(index, dialect))
        .count()
}

/// Whether a board needs no row from above. One of the course's has five, and one short row is not enough for tiles.
fn is_whole_board(lines: &[Line], dialect: Dialect) -> bool {
    let rows = lines::boards(&lines::without_hashes(lines))
        .first()
        .map_or(0, Vec::len);
    let is_list = |line: &Line| line.text.contains([' ', ',']) || line.text.len() > 4;
    if dialect == Dialect::Tiles {
        rows > 1 || is_list(&lines[0])
    } else {
        rows == 5
    }
}

/// Among numbers any words are a label, so their letters are no evidence against tiles.
fn dialect_and_boards<'a>(
    lines: &[Line<'a>],
    assumptions: Assumptions,
) -> (Dialect, Unlabelled<'a>) {
    let without_words = labels::strip(lines, BareWords::All);
    if detect::dialect(&without_words.lines, assumptions) == Dialect::Tiles {
        return (Dialect::Tiles, without_words);
    }
    let unlabelled = labels::strip(lines, BareWords::Usual);
    (detect::dialect(&unlabelled.lines, assumptions), unlabelled)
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
        ("--rush-hour", assumptions.rush_hour == Some(true)),
        ("--pieces", assumptions.pieces.is_some()),
        ("--alike", assumptions.alike.is_some()),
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
