//! Moves as text: `5,1 RR` for blocks, `N` for tiles, `1>3` for Hanoi.

use super::fault::{Fault, Reading};
use crate::rules::{Direction, Move, Rules};

const BLOCK_WAYS: &str = "ULRD";
const TILE_WAYS: &str = "NWES";
const SHIFTS: [(&str, Move); 2] = [("shift-up", Move::ShiftUp), ("shift-down", Move::ShiftDown)];

/// A legal move from `position`.
pub fn write(rules: &Rules, position: &[u16], step: Move) -> String {
    let Move::Slide { from, to } = step else {
        return SHIFTS[usize::from(step == Move::ShiftDown)].0.into();
    };
    let letter = |ways: &str, way: Direction| char::from(ways.as_bytes()[way as usize]);
    match rules {
        Rules::Blocks(rules) => {
            let (row, column) = rules.size.row_and_column(from.into());
            let route = rules.route_taken(position, from, to);
            format!(
                "{},{} {}",
                row + 1,
                column + 1,
                route.into_iter().map(|way| letter(BLOCK_WAYS, way)).collect::<String>()
            )
        }
        Rules::Tiles(rules) => letter(TILE_WAYS, rules.direction(from.into(), to.into())).into(),
        Rules::Hanoi(_) => format!("{}>{}", from + 1, to + 1),
    }
}

pub fn write_all<'a>(
    rules: &'a Rules,
    start: &[u16],
    moves: &'a [Move],
) -> impl Iterator<Item = String> + use<'a> {
    let mut position = start.to_vec();
    moves.iter().map(move |&step| {
        let text = write(rules, &position, step);
        rules.apply(&mut position, step);
        text
    })
}

/// A move as somebody wrote it. Whether it is legal remains to be seen. Numbers count from 1.
pub enum Written {
    Piece { row: usize, column: usize, route: Vec<Direction> },
    Blank(Direction),
    Shift(Move),
    Disk { from: usize, to: usize },
}

/// The moves on one line, each with its place.
pub(super) fn read<'a>(rules: &Rules, line: &'a str) -> Reading<'a, Vec<(&'a str, Written)>> {
    let mut scanner = Scanner(line);
    let mut moves = Vec::new();
    while scanner.skip(&[' ', '\t', ',', ';', '[', ']', '"', '\'']) {
        let place = scanner.0;
        let (written, example) = match rules {
            Rules::Blocks(_) => {
                (scanner.piece(), "a move is written ROW,COL and U, L, R or D for each step: 5,1 RR")
            }
            Rules::Tiles(_) => (scanner.blank(), "a move is N, S, E or W: the way that the blank goes"),
            Rules::Hanoi(_) => (scanner.disk(), "a move is written from peg to peg: 1>3"),
        };
        moves.push((
            place,
            written.ok_or_else(|| Fault::at(place, format!("this is not a move; {example}")))?,
        ));
    }
    Ok(moves)
}

struct Scanner<'a>(&'a str);

impl Scanner<'_> {
    /// Says whether anything is left.
    fn skip(&mut self, characters: &[char]) -> bool {
        self.0 = self.0.trim_start_matches(characters);
        !self.0.is_empty()
    }

    fn word(&mut self, word: &str) -> Option<()> {
        self.0.get(..word.len()).filter(|found| found.eq_ignore_ascii_case(word))?;
        self.0 = &self.0[word.len()..];
        Some(())
    }

    fn number(&mut self) -> Option<usize> {
        self.skip(&[' ', '\t']);
        let digits;
        (digits, self.0) =
            self.0.split_at(self.0.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.0.len()));
        self.skip(&[' ', '\t']);
        digits.parse().ok()
    }

    fn way(&mut self, letters: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.word(&letters[way as usize..][..1]).is_some())
    }

    fn piece(&mut self) -> Option<Written> {
        let (row, (), column) = (self.number()?, self.word(",")?, self.number()?);
        let route: Vec<_> = std::iter::from_fn(|| self.way(BLOCK_WAYS)).collect();
        (!route.is_empty()).then_some(Written::Piece { row, column, route })
    }

    fn blank(&mut self) -> Option<Written> {
        let shift = SHIFTS.into_iter().find(|(name, _)| self.word(name).is_some());
        shift.map(|(_, step)| Written::Shift(step)).or_else(|| self.way(TILE_WAYS).map(Written::Blank))
    }

    fn disk(&mut self) -> Option<Written> {
        let (from, (), to) = (self.number()?, self.word(">").or_else(|| self.word("->"))?, self.number()?);
        Some(Written::Disk { from, to })
    }
}
