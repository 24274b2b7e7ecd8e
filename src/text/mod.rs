//! Reading puzzles and solutions from text, and writing them. Each dialect has a file.

mod decode;
mod detect;
mod digits;
mod fault;
mod grid;
mod hanoi;
mod letters;
mod lines;
pub mod moves;
pub mod named;
mod numbers;
pub mod solution;
mod symbols;
#[cfg(test)]
mod tests;
mod tiles;
mod write;

pub use decode::{decode, tidy};
pub use fault::{Located, line_number};
pub use grid::shape_name;
pub use write::NO_SOLUTION;

use crate::rules::tiles::StandardGoal;
use crate::rules::{Position, Rules, Size};
use fault::{Fault, Reading};
use lines::Line;

/// The most lines that may stand above a board as its title.
const TITLE_LINES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    Symbols,
    Digits,
    Tiles,
    Letters,
    Hanoi,
}

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub rules: Rules,
    pub start: Position,
    pub dialect: Dialect,
    /// Whether the goal is only assumed, where several are in common use.
    pub goal_is_assumed: bool,
}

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
        if !titles.iter().all(|line| is_comment(line) || detect::is_title(line.text, dialect)) {
            continue;
        }
        // A letter grid takes almost anything, so next to one a line that could be a row is no title.
        let has_doubt = titles.last().is_some_and(|title| detect::looks_like_row(title, &body[0]));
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
    let blocks = |(rules, start)| (Rules::Blocks(rules), start);
    let (rules, start) = match dialect {
        Dialect::Symbols => symbols::read(&boards).map(blocks)?,
        Dialect::Digits => digits::read(&boards).map(blocks)?,
        Dialect::Letters => letters::read(&boards).map(blocks)?,
        Dialect::Hanoi => hanoi::read(&boards).map(|(rules, start)| (Rules::Hanoi(rules), start))?,
        Dialect::Tiles => return tiles::read(&kept).map(tile_problem),
    };
    Ok(Problem { rules, start, dialect, goal_is_assumed: false })
}

fn tile_problem((rules, start, has_goal): (crate::rules::TileRules, Position, bool)) -> Problem {
    Problem { rules: Rules::Tiles(rules), start, dialect: Dialect::Tiles, goal_is_assumed: !has_goal }
}

/// A built-in puzzle, if `name` is one.
pub fn built_in(name: &str) -> Option<Result<Problem, Located>> {
    let Some(numbers) = name.strip_prefix(hanoi::PREFIX) else {
        return named::find(name).map(|named| read(named.text, None));
    };
    let problem = |(rules, start)| Problem {
        rules: Rules::Hanoi(rules),
        start,
        dialect: Dialect::Hanoi,
        goal_is_assumed: false,
    };
    Some(hanoi::read_name(numbers).map(problem).map_err(|fault| fault.locate(name)))
}

/// A goal for tiles: the name of a standard one, or a board.
pub fn read_tile_goal(text: &str, size: Size) -> Result<Position, Located> {
    if let Some(goal) = StandardGoal::ALL.into_iter().find(|goal| goal.name().eq_ignore_ascii_case(text)) {
        return Ok(goal.position(size));
    }
    let source = tidy(text)?;
    let lines = lines::without_hashes(&lines::lines(&source));
    let goal = match lines.first() {
        Some(line) if !line.text.starts_with(char::is_alphabetic) => tiles::read_goal(&lines, size),
        _ => Err(Fault::at(&source, "a goal is last, first, snail or a board")),
    };
    goal.map_err(|fault| fault.locate(&source))
}
