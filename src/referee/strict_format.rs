//! The layout that graders ask for: nothing but states, one empty line apart, after the cost line in the
//! dialect that has one. Spaces at the end of a line, and the end of the file, are free.

use super::review::{Mistake, MistakeKind};
use crate::family::Problem;
use crate::text::Dialect;

pub struct Layout {
    cost_label: Option<&'static str>,
    /// The characters in each row of a state, where that is fixed.
    row_widths: Vec<Option<usize>>,
    lines: usize,
    /// The first empty line that is out of place. It is a mistake only if more follows.
    stray_empty_line: Option<usize>,
    pub mistake: Option<Mistake>,
}

impl Layout {
    pub fn of(problem: &Problem) -> Self {
        let has_fixed_width = match problem.dialect {
            Dialect::Symbols | Dialect::Digits | Dialect::Letters => true,
            Dialect::Tiles | Dialect::Hanoi => false,
        };
        let width_of = |row: &str| {
            if has_fixed_width && !row.contains(' ') {
                Some(row.chars().count())
            } else {
                None
            }
        };
        let model = problem.draw(&problem.start);
        Layout {
            cost_label: problem.family.cost_label(problem.dialect),
            row_widths: model.lines().map(width_of).collect(),
            lines: 0,
            stray_empty_line: None,
            mistake: None,
        }
    }

    /// Takes the next whole lines.
    pub fn read(&mut self, text: &str) {
        for line in text.lines() {
            if self.mistake.is_some() {
                return;
            }
            self.lines += 1;
            self.mistake = self.judge(line.trim_end());
        }
    }

    fn judge(&mut self, line: &str) -> Option<Mistake> {
        const SPACING: &str = "the states must be exactly one empty line apart";
        let mistake = |line: usize, cause: &str| Some(Mistake::new(MistakeKind::Form, line, cause));
        if self.lines == 1
            && let Some(label) = self.cost_label
        {
            if line.starts_with(label) {
                return None;
            }
            return mistake(1, &format!("the first line must be `{label} N`"));
        }
        let lines_above = self.lines - 1 - usize::from(self.cost_label.is_some());
        let row = lines_above % (self.row_widths.len() + 1);
        let is_between_states = row == self.row_widths.len();
        if line.is_empty() {
            if !is_between_states {
                self.stray_empty_line.get_or_insert(self.lines);
            }
            return None;
        }
        if let Some(stray) = self.stray_empty_line {
            return mistake(stray, SPACING);
        }
        if is_between_states {
            return mistake(self.lines, SPACING);
        }
        if self.row_widths[row].is_some_and(|width| width != line.chars().count()) {
            return mistake(self.lines, "a row must hold its cells and nothing else");
        }
        None
    }
}
