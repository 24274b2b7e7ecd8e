//! A mark that stands outside a card of Rush Hour, in line with the exit.

use super::exit_sign::ExitSign;
use crate::rules::Direction;
use crate::text::grid::usual_length;

const ARROW_HEADS: [char; 8] = ['<', '>', '←', '→', '↑', '↓', '⇐', '⇒'];
/// One course writes this letter there.
const EXIT_LETTER: &str = "K";
/// With fewer rows than this, nothing tells which is the odd one.
const FEWEST_ROWS: usize = 3;

/// An arrow, the word `exit`, or that letter.
pub fn is_exit_mark(text: &str) -> bool {
    let words = text.trim_matches(|c: char| ARROW_HEADS.contains(&c) || "-= ".contains(c));
    words.eq_ignore_ascii_case("exit")
        || (words.is_empty() && text.contains(ARROW_HEADS))
        || text == EXIT_LETTER
}

/// Takes such a mark off the rows, if just one of them has one. `column_of` tells how far into its line a cell is.
pub fn take<'a>(
    rows: &mut Vec<Vec<&'a str>>,
    column_of: &dyn Fn(&str) -> usize,
) -> Option<ExitSign<'a>> {
    let width = usual_length(rows);
    let odd_rows: Vec<usize> = (0..rows.len())
        .filter(|&row| rows[row].len() != width)
        .collect();
    let [odd] = odd_rows[..] else { return None };
    if rows.len() < FEWEST_ROWS || width < 2 {
        return None;
    }
    let is_sign = |cells: &[&str]| {
        let text = cells.concat();
        let is_also_a_piece = rows.iter().flatten().filter(|&&cell| cell == text).count() > 1;
        (is_exit_mark(&text) || text == "^") && !is_also_a_piece
    };
    let cells = &rows[odd];
    let extra = cells.len().saturating_sub(width);
    let (side, in_line_with, rest) = if extra > 0 && is_sign(&cells[width..]) {
        (Direction::Right, cells[0], &cells[..width])
    } else if extra > 0 && is_sign(&cells[..extra]) {
        (Direction::Left, cells[extra], &cells[extra..])
    } else if is_sign(cells) && (odd == 0 || odd + 1 == rows.len()) {
        let (side, beside) = if odd == 0 {
            (Direction::Up, 1)
        } else {
            (Direction::Down, odd - 1)
        };
        let in_line_with = rows[beside]
            .iter()
            .find(|cell| column_of(cell) == column_of(cells[0]))?;
        (side, *in_line_with, &cells[..0])
    } else {
        return None;
    };
    rows[odd] = rest.to_vec();
    rows.retain(|row| !row.is_empty());
    Some(ExitSign {
        side,
        in_line_with,
        rows: 1,
        is_a_mark: true,
    })
}
