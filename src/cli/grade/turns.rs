//! Lets so many programs run at a time, in the order of their numbers.

use crate::search::parallel::lock;
use std::sync::{Condvar, Mutex};

pub struct Turns {
    at_a_time: usize,
    ended: Mutex<usize>,
    changed: Condvar,
}

/// It ends when it is dropped, whether or not it was waited for.
pub struct Turn<'a> {
    turns: &'a Turns,
    number: usize,
}

impl Turns {
    pub fn new(at_a_time: usize) -> Self {
        Turns {
            at_a_time,
            ended: Mutex::new(0),
            changed: Condvar::new(),
        }
    }

    pub fn take(&self, number: usize) -> Turn<'_> {
        Turn {
            turns: self,
            number,
        }
    }
}

impl Turn<'_> {
    pub fn wait(self) -> Self {
        self.wait_until_due();
        self
    }

    fn wait_until_due(&self) {
        let is_early = |ended: &mut usize| self.number >= *ended + self.turns.at_a_time;
        drop(
            self.turns
                .changed
                .wait_while(lock(&self.turns.ended), is_early),
        );
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        // A turn that is not used still takes its place, or a later one would begin too soon.
        self.wait_until_due();
        *lock(&self.turns.ended) += 1;
        self.turns.changed.notify_all();
    }
}
