//! Towers of Hanoi: a line for each peg, `|` and then its disks from the bottom up.

use super::rules::{DISKS, HanoiRules, PEGS};
use crate::family::{Notation, Plain, Problem, ReadOptions, States};
use crate::rules::{Move, Position};
use crate::text::lines::{self, Line};
use crate::text::{Dialect, Fault, Reading, one_line};
use std::fmt::Write;
use std::ops::RangeInclusive;

pub const PREFIX: &str = "hanoi:";

/// The board of the name `DISKS` or `DISKS:PEGS`, which has all disks on the first peg.
pub fn named_board(numbers: &str) -> Reading<'_, String> {
    let (disks, pegs) = numbers.split_once(':').unwrap_or((numbers, "3"));
    let rules = HanoiRules::new(
        within(disks, disks.parse().ok(), DISKS, "disks")?,
        within(pegs, pegs.parse().ok(), PEGS, "pegs")?,
    );
    Ok(rules.draw(Dialect::Hanoi, &vec![0; rules.disks]))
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

pub fn read<'a>(
    start: &[&'a str],
    goal: Option<&[&'a str]>,
    options: &ReadOptions,
) -> Reading<'a, Problem> {
    if options.wrap || options.free_shifts {
        return Err(Fault::at(
            start[0],
            "--wrap and --free-shifts are for numbered tiles, not for Towers of Hanoi",
        ));
    }
    let (mut rules, position) = board(start)?;
    if options
        .goal
        .as_deref()
        .is_some_and(|goal| !goal.contains(['|', ':']))
    {
        return Err(Fault::at(
            start[0],
            "a goal for Towers of Hanoi is a board, with a line for each peg",
        ));
    }
    if let Some(rows) = goal {
        rules = rules.with_goal(&later_board(&rules, rows, "the goal")?);
    }
    let [start_line, goal_line] =
        [&position, &rules.goal()].map(|board| one_line(&rules.draw(Dialect::Hanoi, board)));
    let plain = Plain {
        boards: format!("{start_line}//{goal_line}"),
        options: ReadOptions {
            input_format: Some(Dialect::Hanoi),
            ..ReadOptions::default()
        },
    };
    Ok(Problem {
        plain: Some(plain),
        ..Problem::new(rules, position, Dialect::Hanoi)
    })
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
fn later_board<'a>(rules: &HanoiRules, rows: &[&'a str], what: &str) -> Reading<'a, Position> {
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

    fn picture_of_goal(&self, dialect: Dialect) -> String {
        self.draw(dialect, &self.goal())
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
