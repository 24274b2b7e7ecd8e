//! A line that gives a board's size: `3`, `5 4` or `5x4`.

use crate::rules::Size;
use crate::text::lines::Line;
use crate::text::{Fault, Reading};

#[derive(Clone, Copy)]
pub struct SizeLine<'a> {
    pub text: &'a str,
    pub size: Size,
    /// A line may give the rows first or the columns. A declaration gives the rows first.
    pub may_be_turned: bool,
}

impl<'a> SizeLine<'a> {
    /// The line as a size, if it could be one.
    pub fn of(text: &'a str) -> Option<Self> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let side = |word: &str| {
            word.parse()
                .ok()
                .filter(|&side: &usize| side >= 2 && word.len() <= 2)
        };
        let numbers = text.trim_end_matches([',', ';']);
        let (rows, columns) = match numbers
            .split_once(TIMES)
            .or(numbers.split_once([' ', '\t', ',', ';']))
        {
            Some((rows, columns)) => (side(rows.trim())?, side(columns.trim())?),
            None => (side(numbers)?, side(numbers)?),
        };
        let size = Size { rows, columns };
        Some(SizeLine {
            text,
            size,
            may_be_turned: true,
        })
    }

    /// The size in a declaration such as `int board[2][8]`.
    pub fn declared_in(text: &'a str) -> Option<Self> {
        let (_, sides) = text.trim_end().strip_suffix(']')?.split_once('[')?;
        let (rows, columns) = sides.split_once("][")?;
        let size = Size {
            rows: rows.parse::<u8>().ok()?.into(),
            columns: columns.parse::<u8>().ok()?.into(),
        };
        Some(SizeLine {
            text,
            size,
            may_be_turned: false,
        })
    }

    fn fits(&self, size: Size) -> bool {
        let is_turned = (self.size.columns, self.size.rows) == (size.rows, size.columns);
        self.size == size || (self.may_be_turned && is_turned)
    }

    /// Refuses a board of another size.
    pub fn check(&self, size: Size) -> Reading<'a, ()> {
        if self.fits(size) {
            return Ok(());
        }
        let cause = format!(
            "the size is given as {}, but the board is {}",
            dimensions(self.size),
            dimensions(size)
        );
        Err(Fault::at(self.text, cause))
    }
}

/// The lines of some states, less the line that gives the size above each, if each has one.
pub fn strip_from_states<'a>(lines: &[Line<'a>], size: Size) -> Vec<Line<'a>> {
    // On a board two wide a row may look like a size, but then no empty line is where it should be.
    let has_size_line = |state: &[Line]| {
        state.len() > size.rows
            && SizeLine::of(state[0].text).is_some_and(|line| line.fits(size))
            && state[2..]
                .iter()
                .all(|row| row.blanks_before == state[size.rows].blanks_before)
    };
    if size.rows == 1 || !lines.chunks(size.rows + 1).all(has_size_line) {
        return lines.to_vec();
    }
    let rows = lines.chunks(size.rows + 1).flat_map(|state| &state[1..]);
    rows.map(|&line| Line {
        blanks_before: 0,
        ..line
    })
    .collect()
}

pub fn dimensions(size: Size) -> String {
    format!("{}x{}", size.rows, size.columns)
}
