//! Playing Hanoi by hand.

use super::HanoiRules;
use crate::family::{Controls, Grip};
use crate::rules::Move;

impl Controls for HanoiRules {
    fn grip(&self) -> Grip {
        Grip::Disk
    }

    fn keys(&self) -> &'static str {
        "a peg's number takes a disk, another puts it down"
    }

    fn hint(&self, _: &[u16], step: Move) -> String {
        step.ends().map_or(String::new(), |(_, to)| {
            format!("put the selected disk on peg {}", to + 1)
        })
    }
}
