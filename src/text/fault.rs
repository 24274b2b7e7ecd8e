//! What is wrong with a text, and where.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 40;

/// The readers pass slices of one source text around, so a slice is all that a fault needs for a place.
#[derive(Clone, Debug)]
pub struct Fault<'a> {
    place: &'a str,
    cause: String,
    hint: String,
    /// The text gives more than one puzzle at this place, and no flag chooses among them.
    pub is_ambiguity: bool,
}

pub type Reading<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    pub fn at(place: &'a str, cause: impl Into<String>) -> Self {
        Fault {
            place,
            cause: cause.into(),
            hint: String::new(),
            is_ambiguity: false,
        }
    }

    pub fn ambiguity(place: &'a str, cause: impl Into<String>) -> Self {
        Fault {
            is_ambiguity: true,
            ..Fault::at(place, cause)
        }
    }

    /// Names the first character of `place` as one that does not belong.
    pub fn unknown_character(place: &'a str) -> Self {
        match place.chars().next().unwrap_or(' ') {
            char::REPLACEMENT_CHARACTER => Self::at(
                place,
                "a byte that is not UTF-8 text; save the file as UTF-8",
            ),
            other => Self::at(place, format!("unknown character '{other}'")),
        }
    }

    pub fn unknown_format(place: &'a str) -> Self {
        Fault::at(place, "this is not a known format").hint(
            "a board is rows with a mark for each piece, such as ABBC/ABBC/DEEF/DGHF/I..J or 1 2 3/4 0 6/7 5 8",
        )
    }

    /// For the cells of one line, if some sign comes at even intervals there, as the ends of rows would.
    pub fn stray_row_ends(cells: &[&'a str]) -> Option<Self> {
        let is_sign = |cell: &&str| !cell.contains(char::is_alphanumeric);
        if let Some(width) = cells.iter().position(is_sign).filter(|&width| width > 1)
            && cells
                .split(|&cell| cell == cells[width])
                .all(|row| row.len() == width)
        {
            let cause = format!("'{}' seems to stand between the rows", cells[width]);
            return Some(Fault::at(cells[width], cause).hint("write / there"));
        }
        None
    }

    /// Refuses a third board: that is no puzzle.
    pub fn unless_at_most_two(boards: usize, third: Option<&'a str>) -> Reading<'a, ()> {
        let Some(third) = third else { return Ok(()) };
        let cause = format!("this file holds {boards} boards, so it is a solution, not a puzzle");
        Err(Fault::at(third, cause)
            .hint("a puzzle is a start and at most one goal; `hrd check` reads solutions"))
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Fault {
            hint: hint.into(),
            ..self
        }
    }

    pub fn lies_in(&self, source: &str) -> bool {
        let start = source.as_ptr().addr();
        (start..=start + source.len()).contains(&self.place.as_ptr().addr())
    }

    pub fn into_cause(self) -> String {
        self.cause
    }

    pub fn locate(self, source: &str) -> Located {
        let (before, after) = source.split_at(offset(source, self.place));
        let left = before.rsplit('\n').next().unwrap_or("");
        let column = left.chars().count() + 1;
        let left: String = left
            .chars()
            .skip((column - 1).saturating_sub(CONTEXT))
            .collect();
        let right: String = after
            .chars()
            .take_while(|&c| c != '\n')
            .take(CONTEXT)
            .collect();
        Located {
            line: line_number(source, self.place),
            column,
            cause: self.cause,
            hint: self.hint,
            is_in_goal: false,
            is_about_a_board: false,
            ways_out: Vec::new(),
            excerpt: Box::new([left, right].map(|part| part.replace(char::is_control, " "))),
        }
    }
}

/// Where a slice of the source begins in it.
pub fn offset(source: &str, place: &str) -> usize {
    place
        .as_ptr()
        .addr()
        .checked_sub(source.as_ptr().addr())
        .filter(|&offset| offset <= source.len())
        .unwrap_or(0)
}

/// Whether a slice of the source begins in another.
pub fn is_within(place: &str, part: &str) -> bool {
    part.as_bytes().as_ptr_range().contains(&place.as_ptr())
}

pub fn line_number(source: &str, place: &str) -> usize {
    source[..offset(source, place)].matches('\n').count() + 1
}

/// A fault that no longer needs its source. Shown, it follows the name of a file and a colon.
#[derive(Debug)]
pub struct Located {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    hint: String,
    /// Whether it is in the text of `--goal`, and not in the puzzle's own.
    pub is_in_goal: bool,
    /// Whether the text is surely a board, and so no mistyped name of a file.
    pub is_about_a_board: bool,
    /// Each is a reading, with the flags that give it.
    pub ways_out: Vec<String>,
    /// The line up to the fault, and from there on.
    excerpt: Box<[String; 2]>,
}

impl Located {
    pub fn in_goal(self) -> Self {
        Located {
            is_in_goal: true,
            ..self
        }
    }

    pub fn without_excerpt(self) -> Self {
        Located {
            excerpt: Default::default(),
            ..self
        }
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.cause)?;
        let [left, right] = &*self.excerpt;
        if left.is_empty() && right.is_empty() {
            return if self.hint.is_empty() {
                Ok(())
            } else {
                write!(f, "; {}", self.hint)
            };
        }
        let pointer = format!("{}^ {}", " ".repeat(left.width()), self.hint);
        write!(f, "\n  {left}{right}\n  {}", pointer.trim_end())?;
        for way in &self.ways_out {
            write!(f, "\n{way}")?;
        }
        Ok(())
    }
}
