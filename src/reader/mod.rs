//! From text to a puzzle of any family: the content tells the dialect.

mod detect;
pub mod named;
#[cfg(test)]
mod tests;

use crate::blocks::notation::{digits, marks, symbols};
use crate::family::Problem;
use crate::hanoi::notation as hanoi;
use crate::rules::Position;
use crate::text::lines::{self, Line};
use crate::text::{Dialect, Fault, Located, Reading, TITLE_LINES, tidy};
use crate::tiles::{TileRules, notation as tiles};

/// Reads a puzzle, in the given dialect or else the one that its content tells.
pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Problem, Located> {
    let source = tidy(text)?;
    read_lines(&lines::lines(&source), dialect).map_err(|fault| fault.locate(&source))
}

fn read_lines<'a>(lines: &[Line<'a>], forced: Option<Dialect>) -> Reading<'a, Problem> {
    if let Some(first) =
        tiles::instance_line(lines).filter(|_| forced.is_none_or(|dialect| dialect == Dialect::Tiles))
    {
        return tiles::read_instance(&lines::without_python_comments(&lines[first..])).map(tile_problem);
    }
    let mut fault = Fault::at("", "the file is empty: there is no board in it");
    for skipped in 0..lines.len().min(TITLE_LINES + 1) {
        let (titles, body) = lines.split_at(skipped);
        let dialect = forced.unwrap_or_else(|| detect::dialect(body));
        let is_comment =
            |line: &Line| dialect != Dialect::Letters && lines::without_hashes(&[*line]).is_empty();
        if !titles.iter().all(|line| is_comment(line) || dialect.is_title(line.text)) {
            continue;
        }
        // A letter grid takes almost anything, so next to one a line that could be a row is no title.
        let has_doubt = titles.last().is_some_and(|title| title.looks_like_row_above(&body[0]));
        match read_as(dialect, body) {
            Ok(problem) if !has_doubt || dialect != Dialect::Letters => return Ok(problem),
            Err(later) if !has_doubt => fault = later,
            _ => {}
        }
    }
    Err(fault)
}

fn read_as<'a>(dialect: Dialect, lines: &[Line<'a>]) -> Reading<'a, Problem> {
    let kept = if dialect == Dialect::Letters { lines.to_vec() } else { lines::without_hashes(lines) };
    let boards = lines::boards(&kept);
    if boards.is_empty() {
        return Err(Fault::at(lines[0].text, "there is no board here"));
    }
    let (rules, start) = match dialect {
        Dialect::Symbols => symbols::read(&boards)?,
        Dialect::Digits => digits::read(&boards)?,
        Dialect::Letters => marks::read_letters(&boards)?,
        Dialect::Hanoi => {
            return hanoi::read(&boards).map(|(rules, start)| Problem::new(rules, start, dialect));
        }
        Dialect::Tiles => return tiles::read(&kept).map(tile_problem),
    };
    Ok(Problem { notes: marks::warnings(&rules), ..Problem::new(rules, start, dialect) })
}

fn tile_problem((rules, start, has_goal): (TileRules, Position, bool)) -> Problem {
    let assumed_goal = (!has_goal).then_some("last (the blank at the end)");
    Problem { assumed_goal, ..Problem::new(rules, start, Dialect::Tiles) }
}

/// A built-in puzzle, if `name` is one.
pub fn built_in(name: &str) -> Option<Result<Problem, Located>> {
    let Some(numbers) = name.strip_prefix(hanoi::PREFIX) else {
        return named::find(name).map(|named| read(named.text, None));
    };
    let problem = |(rules, start)| Problem::new(rules, start, Dialect::Hanoi);
    Some(hanoi::read_name(numbers).map(problem).map_err(|fault| fault.locate(name)))
}
