//! Towers of Hanoi: a line for each peg, `|` and then its disks from the bottom up.

use super::fault::{Fault, Reading};
use super::lines::Rows;
use crate::rules::hanoi::{DISKS, PEGS};
use crate::rules::{HanoiRules, Position};
use std::fmt::Write;
use std::ops::RangeInclusive;

pub const PREFIX: &str = "hanoi:";

/// Reads `DISKS` or `DISKS:PEGS`: all disks start on the first peg.
pub fn read_name(numbers: &str) -> Reading<'_, (HanoiRules, Position)> {
    let (disks, pegs) = numbers.split_once(':').unwrap_or((numbers, "3"));
    let rules = HanoiRules {
        disks: within(disks, disks.parse().ok(), DISKS, "disks")?,
        pegs: within(pegs, pegs.parse().ok(), PEGS, "pegs")?,
    };
    Ok((rules, vec![0; rules.disks]))
}

fn within<'a>(
    place: &'a str,
    count: Option<usize>,
    range: RangeInclusive<usize>,
    what: &str,
) -> Reading<'a, usize> {
    let fault = || {
        Fault::at(place, format!("the number of {what} must be from {} to {}", range.start(), range.end()))
    };
    count.filter(|count| range.contains(count)).ok_or_else(fault)
}

pub fn read<'a>(boards: &[Rows<'a>]) -> Reading<'a, (HanoiRules, Position)> {
    match boards.get(1) {
        Some(second) => Err(Fault::at(second[0], "a Hanoi puzzle is one board; several are a solution")),
        None => board(&boards[0]),
    }
}

/// A peg's line may start with a label such as `1:` in place of the bar.
pub fn board<'a>(rows: &[&'a str]) -> Reading<'a, (HanoiRules, Position)> {
    let words = |row: &'a str| {
        let disks = row.split_once(['|', ':']).map_or(row, |(_, disks)| disks);
        disks.split([' ', '\t', ',', '[', ']']).filter(|word| !word.is_empty())
    };
    let disks = within(rows[0], Some(rows.iter().map(|row| words(row).count()).sum()), DISKS, "disks")?;
    let pegs = within(rows[0], Some(rows.len()), PEGS, "pegs")?;
    let mut position = vec![None; disks];
    for (peg, row) in (0..).zip(rows) {
        let mut below = usize::MAX;
        for word in words(row) {
            let disk = word.parse().ok().filter(|disk| (1..=disks).contains(disk));
            let disk: usize =
                disk.ok_or_else(|| Fault::at(word, format!("the disks are numbered 1 to {disks}")))?;
            if position[disk - 1].replace(peg).is_some() {
                return Err(Fault::at(word, format!("disk {disk} is repeated")));
            }
            if disk > below {
                return Err(Fault::at(word, format!("disk {disk} lies on the smaller disk {below}"))
                    .hint("disks go from the bottom up"));
            }
            below = disk;
        }
    }
    Ok((HanoiRules { disks, pegs }, position.into_iter().flatten().collect()))
}

pub fn write(rules: &HanoiRules, position: &[u16], out: &mut String) {
    for peg in 0..rules.pegs as u16 {
        out.push('|');
        for disk in (0..rules.disks).rev().filter(|&disk| position[disk] == peg) {
            let _ = write!(out, " {}", disk + 1);
        }
        out.push('\n');
    }
}
