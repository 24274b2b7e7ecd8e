//! Telling a file with a slip in it from one in a format that we do not know.

use crate::blocks::notation::Misreading;
use crate::text::lines::{self, Line, has_spaces_only_between_walls};
use crate::text::{Dialect, Fault};

const LONGEST_RUN_OF_TILES: usize = 10;
const ROWS_COMPARED: usize = 64;

/// Of the complaints of a strict dialect and of the reader of any marks, the one that is likelier to help.
pub fn likeliest_fault<'a>(
    lines: &[Line<'a>],
    dialect: Dialect,
    strict: Fault<'a>,
    of_marks: Misreading<'a>,
) -> Fault<'a> {
    let of_marks = match of_marks {
        Misreading::Certain(fault) => return fault,
        Misreading::Doubtful(fault) => fault,
    };
    if let Some(fault) = strange_row_ends(lines) {
        return fault;
    }
    if lines.is_empty() || fits(dialect, lines) {
        return strict;
    }
    for line in lines {
        if let Some(at) = line.text.find(char::REPLACEMENT_CHARACTER) {
            return Fault::unknown_character(&line.text[at..]);
        }
    }
    if is_a_grid(lines) {
        of_marks
    } else {
        unknown_format(lines[0].text)
    }
}

/// One line in which some sign comes at even intervals, as the ends of rows would.
fn strange_row_ends<'a>(lines: &[Line<'a>]) -> Option<Fault<'a>> {
    let [Line { text, .. }] = lines else {
        return None;
    };
    let (at, sign) = text
        .char_indices()
        .find(|&(at, c)| at > 1 && !c.is_alphanumeric() && !"./ <>^#".contains(c))?;
    let rows: Vec<&str> = text.split(sign).collect();
    if rows.len() < 3 || text.contains(['/', ' ']) || rows.iter().any(|row| row.len() != at) {
        return None;
    }
    Some(
        Fault::at(
            &text[at..],
            format!("'{sign}' seems to stand between the rows"),
        )
        .hint("write / there"),
    )
}

/// Whether enough of the text is in a dialect for that dialect's complaint to help.
fn fits(dialect: Dialect, lines: &[Line]) -> bool {
    let is_row = |row: &&&str| {
        let cells = || row.chars().filter(|c| !" \t,;".contains(*c));
        let quarters =
            4 * cells().filter(|&c| dialect.has_symbol(c)).count() / cells().count().max(1);
        match dialect {
            Dialect::Symbols => quarters >= 2,
            Dialect::Letters => {
                row.is_ascii() && quarters >= 3 && has_spaces_only_between_walls(row)
            }
            Dialect::Digits | Dialect::Tiles | Dialect::Hanoi => quarters >= 3,
        }
    };
    let rows = lines::boards(lines).concat();
    // No board is one long word.
    let is_code = matches!(rows[..], [only] if only.len() > LONGEST_RUN_OF_TILES && only.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    !is_code && 2 * rows.iter().filter(is_row).count() >= rows.len()
}

/// Whether most rows are of one width, as those of a grid are.
fn is_a_grid(lines: &[Line]) -> bool {
    let width = |row: &&str| match row.split_whitespace().count() {
        1 => row.chars().count(),
        words => words,
    };
    let widths: Vec<usize> = lines::boards(lines)
        .concat()
        .iter()
        .take(ROWS_COMPARED)
        .map(width)
        .collect();
    let alike = |width: &usize| widths.iter().filter(|other| *other == width).count();
    widths
        .iter()
        .any(|width| alike(width) >= 3 && 2 * alike(width) > widths.len())
}

fn unknown_format(place: &str) -> Fault<'_> {
    Fault::at(place, "this is not a known format").hint(
        "a board is rows with a mark for each piece, such as ABBC/ABBC/DEEF/DGHF/I..J or 1 2 3/4 0 6/7 5 8",
    )
}
