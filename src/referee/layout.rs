//! The layout that graders ask for: nothing but states, one empty line apart, after the cost line in the
//! dialect that has one. Spaces at the end of a line, and the end of the file, are free.

use super::check::Mistake;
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
        let is_fixed = |row: &&str| {
            matches!(
                problem.dialect,
                Dialect::Symbols | Dialect::Digits | Dialect::Letters
            ) && !row.contains(' ')
        };
        let model = problem.draw(&problem.start);
        Layout {
            cost_label: problem.family.cost_label(problem.dialect),
            row_widths: model
                .lines()
                .map(|row| Some(row).filter(is_fixed).map(|row| row.chars().count()))
                .collect(),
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
        if let Some(label) = self.cost_label.filter(|_| self.lines == 1) {
            return (!line.starts_with(label))
                .then(|| Mistake::new(1, format!("the first line must be `{label} N`")));
        }
        let row =
            (self.lines - 1 - usize::from(self.cost_label.is_some())) % (self.row_widths.len() + 1);
        match (
            line.is_empty(),
            self.row_widths.get(row),
            self.stray_empty_line,
        ) {
            (true, Some(_), None) => self.stray_empty_line = Some(self.lines),
            (true, ..) => {}
            (false, _, Some(stray)) => return Some(Mistake::new(stray, SPACING)),
            (false, None, _) => return Some(Mistake::new(self.lines, SPACING)),
            (false, Some(width), _) if width.is_some_and(|width| width != line.chars().count()) => {
                return Some(Mistake::new(
                    self.lines,
                    "a row must hold its cells and nothing else",
                ));
            }
            _ => {}
        }
        None
    }
}
