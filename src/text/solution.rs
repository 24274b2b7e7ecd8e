//! Reading somebody's solution to a known puzzle: states, moves, or the claim that there is none.

use super::fault::{Fault, Located, Reading};
use super::grid::{self, Grid};
use super::lines::{self, Line};
use super::moves::{self, Written};
use super::numbers::{self, Draft};
use super::{Dialect, NO_SOLUTION, Problem, TITLE_LINES, detect, digits, hanoi, letters, symbols, tiles};
use crate::rules::{BlockRules, HanoiRules, Position, Rules, Size};

/// Each state and move comes with its place in the source.
pub enum Claim<'a> {
    NoSolution,
    States(Dialect, Vec<(&'a str, Position)>),
    Moves(Vec<(&'a str, Written)>),
}

pub struct Solution<'a> {
    pub claim: Claim<'a>,
    /// What follows `Cost of the solution:`.
    pub stated_cost: Option<&'a str>,
}

/// `source` has been through [`tidy`](super::tidy).
pub fn read<'a>(problem: &Problem, source: &'a str) -> Result<Solution<'a>, Located> {
    let mut lines = lines::lines(source);
    if problem.dialect != Dialect::Letters {
        lines = lines::without_hashes(&lines);
    }
    let cost_of = |line: &Line<'a>| {
        let (label, cost) = line.text.split_at_checked(digits::COST_LINE.len())?;
        label.eq_ignore_ascii_case(digits::COST_LINE).then(|| cost.trim())
    };
    let stated_cost = lines.iter().find_map(cost_of);
    lines.retain(|line| cost_of(line).is_none());
    let claim = claim(problem, &lines).map_err(|fault| fault.locate(source))?;
    Ok(Solution { claim, stated_cost })
}

fn claim<'a>(problem: &Problem, lines: &[Line<'a>]) -> Reading<'a, Claim<'a>> {
    if let [line] = lines
        && line.text.trim_end_matches(['.', '!']).eq_ignore_ascii_case(NO_SOLUTION)
    {
        return Ok(Claim::NoSolution);
    }
    let is_moves = |line: &Line| moves::read(&problem.rules, line.text).is_ok_and(|moves| !moves.is_empty());
    let is_title = |line: &&Line| {
        !is_moves(line)
            && detect::is_title(line.text, Dialect::Digits)
            && detect::is_title(line.text, problem.dialect)
    };
    let titles =
        lines.iter().take(TITLE_LINES.min(lines.len().saturating_sub(1))).take_while(is_title).count();
    let lines = &lines[titles..];
    // No tile board starts with a letter, so a fault there is best told as a fault in moves.
    let starts_with_letter =
        |line: &Line| problem.dialect == Dialect::Tiles && line.text.starts_with(char::is_alphabetic);
    if lines.first().is_none_or(|line| is_moves(line) || starts_with_letter(line)) {
        let moves: Vec<_> =
            lines.iter().map(|line| moves::read(&problem.rules, line.text)).collect::<Result<_, _>>()?;
        return Ok(Claim::Moves(moves.into_iter().flatten().collect()));
    }
    let (dialect, states) = match &problem.rules {
        Rules::Blocks(rules) => block_states(problem, rules, lines)?,
        Rules::Tiles(rules) => (Dialect::Tiles, tile_states(rules.size, lines)?),
        Rules::Hanoi(rules) => (Dialect::Hanoi, hanoi_states(rules, lines)?),
    };
    if states.is_empty() {
        Err(Fault::at(lines[0].text, "there is no state here"))
    } else {
        Ok(Claim::States(dialect, states))
    }
}

type States<'a> = Vec<(&'a str, Position)>;

/// States need no empty line between them, as their height is known.
fn split<T>(rows: &[T], height: usize) -> std::slice::Chunks<'_, T> {
    rows.chunks(if rows.len().is_multiple_of(height) { height } else { rows.len() })
}

fn block_states<'a>(
    problem: &Problem,
    rules: &BlockRules,
    lines: &[Line<'a>],
) -> Reading<'a, (Dialect, States<'a>)> {
    let first_state = || lines.iter().take(rules.size.rows).flat_map(|line| line.text.bytes());
    let count = |bytes: &[u8]| first_state().filter(|byte| bytes.contains(byte)).count();
    let dialect = match problem.dialect {
        Dialect::Letters if count(b"0123456789<>^") == 0 || !symbols::can_write(rules) => Dialect::Letters,
        _ if count(b"034567") > count(b"<>^vV.") => Dialect::Digits,
        _ => Dialect::Symbols,
    };
    let alphabet = match dialect {
        Dialect::Letters => &letters::ALPHABET,
        Dialect::Digits => &digits::ALPHABET,
        _ => &symbols::ALPHABET,
    };
    let state = |rows: &[&'a str]| {
        let mut grid = Grid::read(rows, alphabet, Some(rules.size))?;
        let pieces = match dialect {
            Dialect::Letters => letters::pieces(&grid),
            Dialect::Digits => digits::pieces(&mut grid)?,
            _ => symbols::pieces(&grid, &symbols::SPELLING)?,
        };
        Ok((rows[0], grid::position(rules, &grid, &pieces, "this state")?))
    };
    let states: Result<_, _> =
        lines::boards(lines).iter().flat_map(|rows| split(rows, rules.size.rows)).map(state).collect();
    Ok((dialect, states?))
}

fn tile_states<'a>(size: Size, lines: &[Line<'a>]) -> Reading<'a, States<'a>> {
    let mut states = Vec::new();
    for Draft { rows, blank_at } in numbers::drafts(lines)? {
        let is_flat = rows[0].len() == size.cells() || rows[0].len() == 1 && rows[0][0].len() == size.cells();
        for rows in split(&rows, if is_flat { 1 } else { size.rows }) {
            let draft = Draft { rows: rows.to_vec(), blank_at };
            states.push((draft.place(), tiles::board_of_size(&draft, size)?));
        }
    }
    Ok(states)
}

fn hanoi_states<'a>(rules: &HanoiRules, lines: &[Line<'a>]) -> Reading<'a, States<'a>> {
    let state = |rows: &[&'a str]| match hanoi::board(rows)? {
        (found, position) if found == *rules => Ok((rows[0], position)),
        (found, _) => Err(Fault::at(
            rows[0],
            format!("this state has {} disks on {} pegs, unlike the puzzle", found.disks, found.pegs),
        )),
    };
    lines::boards(lines).iter().flat_map(|rows| split(rows, rules.pegs)).map(state).collect()
}

/// Checks the layout that graders ask for: nothing but states, one empty line apart, after the cost line
/// in the dialect that has one. Spaces at the end of a line and the end of the file are free.
pub fn check_layout(problem: &Problem, source: &str) -> Result<(), Located> {
    let mut lines = source.trim_end().split('\n').map(str::trim_end).peekable();
    if problem.dialect == Dialect::Digits
        && lines.next_if(|line| line.starts_with(digits::COST_LINE)).is_none()
    {
        return Err(
            Fault::at(source, format!("the first line must be `{} N`", digits::COST_LINE)).locate(source)
        );
    }
    let model = problem.draw(&problem.start) + "\n";
    for (line, model) in lines.zip(model.lines().cycle()) {
        let cause = match (line.is_empty(), model.is_empty()) {
            (true, false) | (false, true) => "the states must be exactly one empty line apart",
            _ if matches!(problem.rules, Rules::Blocks(_)) && line.len() != model.len() => {
                "a row must hold its cells and nothing else"
            }
            _ => continue,
        };
        return Err(Fault::at(line, cause).locate(source));
    }
    Ok(())
}
