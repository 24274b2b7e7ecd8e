//! Judging one step of a Hanoi solution.

use super::HanoiRules;
use crate::family::{Action, BadMove, IllegalStep, Judge, Subject, Subjects, WrittenMove};
use crate::rules::Move;
use crate::text::in_words;
use crate::text::lines::Line;
use std::borrow::Cow;

impl Judge for HanoiRules {
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep> {
        let moved: Vec<usize> = (0..self.disks)
            .filter(|&disk| before[disk] != after[disk])
            .collect();
        let [disk] = moved[..] else {
            return Err(format!("{} disks moved; a move takes one", in_words(moved.len())).into());
        };
        if before[..disk]
            .iter()
            .any(|&peg| peg == before[disk] || peg == after[disk])
        {
            return Err(format!(
                "disk {} moved, but it was not on top, or a smaller disk was on its new peg",
                disk + 1
            )
            .into());
        }
        Ok(1)
    }

    fn subjects(&self) -> Subjects {
        Subjects::Disks
    }

    fn make_move(&self, written: &WrittenMove, position: &mut [u16]) -> Result<usize, BadMove> {
        let illegal = |cause: String| Err(BadMove::Illegal(cause));
        let Action::Carry { from, to } = written.action else {
            return Err(BadMove::Unclear("a move needs two pegs".into()));
        };
        for peg in from.into_iter().chain([to]) {
            if !(1..=self.pegs).contains(&peg.number) {
                return illegal(format!("there is no peg {}", peg.name));
            }
        }
        let named = match written.subject {
            Some(Subject::Numbered(disk)) if (1..=self.disks).contains(&disk) => Some(disk - 1),
            Some(_) => return illegal("there is no such disk".into()),
            None => None,
        };
        let top_of = |peg: usize| position.iter().position(|&on| usize::from(on) == peg);
        let (source, source_name) = match (from, named) {
            (Some(peg), _) => (peg.number - 1, peg.name.into()),
            (None, Some(disk)) => (
                position[disk].into(),
                Cow::Owned((position[disk] + 1).to_string()),
            ),
            (None, None) => return Err(BadMove::Unclear("a move needs two pegs".into())),
        };
        let Some(disk) = top_of(source) else {
            return illegal(format!("peg {source_name} is empty"));
        };
        if let Some(named) = named
            && named != disk
        {
            return illegal(format!(
                "the top disk of peg {source_name} is disk {}, not disk {}",
                disk + 1,
                named + 1
            ));
        }
        match top_of(to.number - 1) {
            Some(below) if below == disk => illegal("nothing moved".into()),
            Some(below) if below < disk => illegal(format!(
                "the top disk of peg {source_name} would lie on a smaller one"
            )),
            _ => {
                position[disk] = to.number as u16 - 1;
                Ok(1)
            }
        }
    }

    fn other_spellings(&self, _: &[u16], step: Move) -> Vec<String> {
        let (from, to) = step.ends().unwrap_or_default();
        let letter = |peg: usize| char::from(b'A' + peg as u8);
        vec![format!("{} -> {}", letter(from), letter(to))]
    }

    fn begins_with_state(&self, lines: &[Line], _: &[u16]) -> bool {
        lines[0].text.starts_with('|')
    }
}
