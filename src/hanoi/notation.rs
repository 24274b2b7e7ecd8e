//! Towers of Hanoi: a line for each peg, `|` and then its disks from the bottom up.

use super::rules::{DISKS, HanoiRules, PEGS};
use crate::family::{Notation, States};
use crate::rules::{Move, Position};
use crate::text::lines::{self, Line, Rows};
use crate::text::{Dialect, Fault, Reading, one_line};
use std::fmt::Write;
use std::ops::RangeInclusive;

pub const PREFIX: &str = "hanoi:";

/// Reads `DISKS` or `DISKS:PEGS`: all disks start on the first peg.
pub fn read_name(numbers: &str) -> Reading<'_, (HanoiRules, Position)> {
    let (disks, pegs) = numbers.split_once(':').unwrap_or((numbers, "3"));
    let rules = HanoiRules::new(
        within(disks, disks.parse().ok(), DISKS, "disks")?,
        within(pegs, pegs.parse().ok(), PEGS, "pegs")?,
    );
    Ok((rules, vec![0; rules.disks]))
}

fn within<'a>(
    place: &'a str,
    count: Option<usize>,
    range: RangeInclusive<usize>,
    what: &str,
) -> Reading<'a, usize> {
    let fault = || {
        Fault::at(
            place,
            format!(
                "the number of {what} must be from {} to {}",
                range.start(),
                range.end()
            ),
        )
    };
    count
        .filter(|count| range.contains(count))
        .ok_or_else(fault)
}

pub fn read<'a>(boards: &[Rows<'a>]) -> Reading<'a, (HanoiRules, Position)> {
    match boards.get(1) {
        Some(second) => Err(Fault::at(
            second[0],
            "a Hanoi puzzle is one board; several are a solution",
        )),
        None => board(&boards[0]),
    }
}

/// A peg's line may start with a label such as `1:` in place of the bar.
fn board<'a>(rows: &[&'a str]) -> Reading<'a, (HanoiRules, Position)> {
    let words = |row: &'a str| {
        let disks = row.split_once(['|', ':']).map_or(row, |(_, disks)| disks);
        disks
            .split([' ', '\t', ',', '[', ']'])
            .filter(|word| !word.is_empty())
    };
    let disks = within(
        rows[0],
        Some(rows.iter().map(|row| words(row).count()).sum()),
        DISKS,
        "disks",
    )?;
    let pegs = within(rows[0], Some(rows.len()), PEGS, "pegs")?;
    let mut position = vec![None; disks];
    for (peg, row) in (0..).zip(rows) {
        let mut below = usize::MAX;
        for word in words(row) {
            let disk = word.parse().ok().filter(|disk| (1..=disks).contains(disk));
            let disk: usize = disk
                .ok_or_else(|| Fault::at(word, format!("the disks are numbered 1 to {disks}")))?;
            if position[disk - 1].replace(peg).is_some() {
                return Err(Fault::at(word, format!("disk {disk} is repeated")));
            }
            if disk > below {
                return Err(Fault::at(
                    word,
                    format!("disk {disk} lies on the smaller disk {below}"),
                )
                .hint("disks go from the bottom up"));
            }
            below = disk;
        }
    }
    Ok((
        HanoiRules::new(disks, pegs),
        position.into_iter().flatten().collect(),
    ))
}

/// A goal or a state, which must have the puzzle's disks and pegs. `what` names it.
pub fn later_board<'a>(rules: &HanoiRules, rows: &[&'a str], what: &str) -> Reading<'a, Position> {
    let (found, position) = board(rows)?;
    if (found.disks, found.pegs) != (rules.disks, rules.pegs) {
        let cause = format!(
            "{what} has {} disks on {} pegs, unlike the puzzle",
            found.disks, found.pegs
        );
        return Err(Fault::at(rows[0], cause));
    }
    Ok(position)
}

impl Notation for HanoiRules {
    fn draw(&self, _: Dialect, position: &[u16]) -> String {
        let mut text = String::with_capacity(64);
        for peg in 0..self.pegs as u16 {
            text.push('|');
            for disk in (0..self.disks).rev().filter(|&disk| position[disk] == peg) {
                let _ = write!(text, " {}", disk + 1);
            }
            text.push('\n');
        }
        text
    }

    fn draw_goal(&self, dialect: Dialect) -> Option<String> {
        (!self.has_usual_goal()).then(|| self.draw(dialect, &self.goal()))
    }

    fn goal_name(&self, dialect: Dialect) -> String {
        match self.draw_goal(dialect) {
            Some(goal) => one_line(&goal),
            None => format!("peg {}", self.pegs),
        }
    }

    fn move_name(&self, _: &[u16], step: Move) -> String {
        step.ends().map_or(String::new(), |(from, to)| {
            format!("{}>{}", from + 1, to + 1)
        })
    }

    fn sentence(&self, position: &[u16], moves: &[Move]) -> (String, usize) {
        let (from, to) = moves[0].ends().unwrap_or_default();
        let disk = position
            .iter()
            .position(|&peg| usize::from(peg) == from)
            .expect("a legal move");
        (
            format!("disk {} from peg {} to peg {}", disk + 1, from + 1, to + 1),
            1,
        )
    }

    fn read_states<'a>(
        &self,
        _: Dialect,
        lines: &[Line<'a>],
        _: &[u16],
    ) -> Reading<'a, States<'a>> {
        let mut states = Vec::new();
        for rows in lines::boards(lines)
            .iter()
            .flat_map(|rows| lines::states_of(rows, self.pegs))
        {
            states.push((rows[0], later_board(self, rows, "this state")?));
        }
        Ok(states)
    }
}
