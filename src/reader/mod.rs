//! From text to a puzzle of any family: the content tells the dialect.

mod detect;
pub mod named;
#[cfg(test)]
mod tests;
mod unknown;

pub use crate::blocks::notation::Assumptions;

use crate::blocks::notation::{self as blocks, Misreading};
use crate::family::{Problem, Variant};
use crate::hanoi::notation as hanoi;
use crate::rules::Position;
use crate::text::lines::{self, Line};
use crate::text::{Dialect, Fault, Located, Reading, TITLE_LINES, tidy};
use crate::tiles::{TileRules, notation as tiles};

pub fn read(text: &str, assumptions: Assumptions) -> Result<Problem, Located> {
    let source = tidy(text)?;
    read_source(&source, assumptions).map_err(|fault| fault.locate(&source))
}

/// The strict dialects come first. What none of them reads may be a grid of any marks.
fn read_source(source: &str, assumptions: Assumptions) -> Reading<'_, Problem> {
    let lines = lines::lines(source);
    let allows = |dialect| assumptions.dialect.is_none_or(|forced| forced == dialect);
    if let Some(first) = tiles::instance_line(&lines).filter(|_| allows(Dialect::Tiles)) {
        return tiles::read_instance(&lines::without_python_comments(&lines[first..]))
            .map(tile_problem);
    }
    let (dialect, fault) = match read_strictly(&lines, assumptions) {
        Ok(problem) if problem.assumed_goal.is_some() && tiles::has_snail_header(source) => {
            return Ok(with_snail_goal(problem));
        }
        Ok(problem) => return Ok(problem),
        Err((_, fault)) if !allows(Dialect::Letters) => return Err(fault),
        Err(failure) => failure,
    };
    let misreading = match blocks::read_marks(source, &is_title_of_marks, assumptions) {
        Ok(problem) => return Ok(problem),
        Err(misreading) => misreading,
    };
    let undecoded = lines.iter().find_map(|line| {
        line.text
            .find(char::REPLACEMENT_CHARACTER)
            .map(|at| &line.text[at..])
    });
    Err(match (misreading, undecoded) {
        (Misreading::Certain(fault), _) => fault,
        _ if lines.is_empty() || unknown::fits(dialect, &lines) => fault,
        (_, Some(place)) => Fault::unknown_character(place),
        (Misreading::Doubtful(fault), _) if unknown::is_a_grid(&lines) => fault,
        _ => unknown::unknown_format(lines[0].text),
    })
}

/// A failure comes with the dialect that it speaks of.
fn read_strictly<'a>(
    lines: &[Line<'a>],
    assumptions: Assumptions,
) -> Result<Problem, (Dialect, Fault<'a>)> {
    let mut failure = (
        Dialect::Letters,
        Fault::at("", "the file is empty: there is no board in it"),
    );
    for skipped in 0..lines.len().min(TITLE_LINES + 1) {
        let (titles, body) = lines.split_at(skipped);
        let dialect = assumptions.dialect.unwrap_or_else(|| detect::dialect(body));
        let is_comment =
            |line: &Line| dialect != Dialect::Letters && lines::without_hashes(&[*line]).is_empty();
        if !titles
            .iter()
            .all(|line| is_comment(line) || dialect.is_title(line.text))
        {
            continue;
        }
        // A letter grid takes almost anything, so next to one a line that could be a row is no title.
        let has_doubt = titles
            .last()
            .is_some_and(|title| title.looks_like_row_above(&body[0]));
        match read_as(dialect, body, assumptions) {
            Ok(problem) if !has_doubt || dialect != Dialect::Letters => return Ok(problem),
            Err(fault) if !has_doubt => failure = (dialect, fault),
            _ => {}
        }
    }
    Err(failure)
}

fn read_as<'a>(
    dialect: Dialect,
    lines: &[Line<'a>],
    assumptions: Assumptions,
) -> Reading<'a, Problem> {
    let kept = if dialect == Dialect::Letters {
        lines.to_vec()
    } else {
        lines::without_hashes(lines)
    };
    let boards = lines::boards(&kept);
    if boards.is_empty() {
        return Err(Fault::at(lines[0].text, "there is no board here"));
    }
    let problem = match dialect {
        Dialect::Hanoi => {
            hanoi::read(&boards).map(|(rules, start)| Problem::new(rules, start, dialect))?
        }
        Dialect::Tiles => tiles::read(&kept).map(tile_problem)?,
        _ => return blocks::read_dialect(dialect, &boards, assumptions),
    };
    match assumptions.is_rush_hour {
        true => Err(Fault::at(
            lines[0].text,
            format!(
                "--rush-hour is for sliding blocks, not for {}",
                problem.family.family_name()
            ),
        )),
        false => Ok(problem),
    }
}

/// Above a grid of any marks, a title is a line that is unlike the rows: mostly other characters, and
/// another width. The name of a built-in layout is one too, whatever its width.
fn is_title_of_marks(line: &Line, below: &[Line]) -> bool {
    let grid = &below[..below.len().min(64)];
    let characters = || line.text.chars().filter(|c| !c.is_whitespace());
    let is_in_grid =
        |c: &char| grid.iter().any(|row| row.text.contains(*c)) || Dialect::Digits.has_symbol(*c);
    let is_unlike_rows = 2 * characters().filter(is_in_grid).count() < characters().count()
        && !line.text.contains(['/', '[', '{']);
    let is_as_wide = |row: &Line| {
        row.text.split_whitespace().count() > 1
            && row.text.split_whitespace().count() == line.text.split_whitespace().count()
    };
    let could_be_row = line.looks_like_row_above(&below[0])
        || (below[0].blanks_before == 0 && is_as_wide(&below[0]));
    named::find(line.text).is_some()
        || line.text.ends_with(':')
        || (is_unlike_rows && !could_be_row)
}

fn tile_problem((rules, start, has_goal): (TileRules, Position, bool)) -> Problem {
    let assumed_goal = (!has_goal).then_some("last (the blank at the end)");
    Problem {
        assumed_goal,
        ..Problem::new(rules, start, Dialect::Tiles)
    }
}

fn with_snail_goal(mut problem: Problem) -> Problem {
    let variant = Variant {
        goal: Some(("", "snail")),
        ..Variant::default()
    };
    problem
        .family
        .adjust(&variant)
        .expect("every tile board has a snail");
    Problem {
        assumed_goal: Some("snail (the first line is that of a generator which uses it)"),
        ..problem
    }
}

/// A built-in puzzle, if `name` is one.
pub fn built_in(name: &str) -> Option<Result<Problem, Located>> {
    let Some(numbers) = name.strip_prefix(hanoi::PREFIX) else {
        return named::find(name).map(|named| read(named.text, Assumptions::default()));
    };
    let problem = |(rules, start)| Problem::new(rules, start, Dialect::Hanoi);
    Some(
        hanoi::read_name(numbers)
            .map(problem)
            .map_err(|fault| fault.locate(name)),
    )
}
