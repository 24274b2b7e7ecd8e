//! Judging one step of a Hanoi solution.

use super::HanoiRules;
use crate::family::{IllegalStep, Judge, Judgement, Mover};
use crate::rules::{Move, Rules};
use crate::text::{Scanner, in_words};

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

    fn follow_move(&self, text: &mut Scanner, position: &mut [u16], _: Mover) -> Option<Judgement> {
        text.sentence_number();
        if text.word("disk").is_some() {
            let disk = text.number()?;
            text.word("from peg")?;
            let from = text.number()?;
            text.word("to peg")?;
            let to = text.number()?;
            let top = position
                .iter()
                .position(|&peg| usize::from(peg) + 1 == from);
            if let Some(top) = top
                && top + 1 != disk
            {
                let cause = format!(
                    "the top disk of peg {from} is disk {}, not disk {disk}",
                    top + 1
                );
                return Some(Err(cause));
            }
            return Some(self.take_disk(position, from, to));
        }
        let from = text.number()?;
        text.word(">").or_else(|| text.word("->"))?;
        let to = text.number()?;
        Some(self.take_disk(position, from, to))
    }

    fn move_example(&self) -> &'static str {
        "a move is written from peg to peg: 1>3"
    }
}

impl HanoiRules {
    /// Pegs count from 1.
    fn take_disk(&self, position: &mut [u16], from: usize, to: usize) -> Judgement {
        if let Some(peg) = [from, to]
            .into_iter()
            .find(|peg| !(1..=self.pegs).contains(peg))
        {
            return Err(format!("there is no peg {peg}"));
        }
        let step = Move::slide(from - 1, to - 1);
        if self.moves(position).contains(&step) {
            self.apply(position, step);
            Ok(1)
        } else if from == to {
            Err("nothing moved".into())
        } else if !position.contains(&(from as u16 - 1)) {
            Err(format!("peg {from} is empty"))
        } else {
            Err(format!(
                "the top disk of peg {from} would lie on a smaller one"
            ))
        }
    }
}
