//! Judging one step of a tile solution.

use super::notation::value;
use super::rules::{TileRules, blank_of};
use crate::family::{
    Action, BadMove, IllegalStep, Judge, Leg, Subject, Subjects, Way, WrittenMove,
};
use crate::rules::{Direction, Move, Rules, Size};
use crate::text::grid::{Spacing, cells_of};
use crate::text::in_words;
use crate::text::lines::Line;

impl Judge for TileRules {
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep> {
        let legal = self
            .moves(before)
            .into_iter()
            .filter(|&step| self.after(before, step) == after);
        if let Some(cost) = legal.map(Move::cost).min() {
            return Ok(cost);
        }
        let moved: Vec<_> = before
            .iter()
            .zip(after)
            .filter(|&(old, new)| old != new && *old != 0)
            .collect();
        let cause = match moved[..] {
            [(tile, _)] => format!("tile {tile} jumped: it was not next to the blank"),
            _ => format!("{} tiles moved; a move slides one", in_words(moved.len())),
        };
        Err(cause.into())
    }

    fn subjects(&self) -> Subjects {
        Subjects::Tiles
    }

    fn make_move(&self, written: &WrittenMove, position: &mut [u16]) -> Result<usize, BadMove> {
        let leg = match &written.action {
            Action::Shift(shift) if self.free_shifts => {
                self.apply(position, *shift);
                return Ok(shift.cost());
            }
            Action::Shift(_) => {
                return Err(BadMove::Illegal(
                    "rows shift only with --free-shifts".into(),
                ));
            }
            Action::Route(route) => match route[..] {
                [
                    Leg {
                        way: Way::Towards(way),
                        steps,
                    },
                ] => Some((way, steps)),
                _ => None,
            },
            Action::Unsaid | Action::Carry { .. } => None,
        };
        match (self.tile_meant(written, position)?, leg) {
            (0, Some((way, steps))) => self.slide_blank(position, way, steps),
            (tile, _) => {
                let way = leg.map(|(way, _)| way);
                let step = self
                    .slide_tile(position, tile, way)
                    .map_err(BadMove::Illegal)?;
                self.apply(position, step);
                Ok(step.cost())
            }
        }
    }

    fn other_spellings(&self, position: &[u16], step: Move) -> Vec<String> {
        let Some((blank, tile)) = step.ends() else {
            return Vec::new();
        };
        vec![
            self.direction(blank, tile).name().into(),
            position[tile].to_string(),
        ]
    }

    /// Every board has a blank, and no list of the tiles that move has one. A size may stand above the board.
    fn begins_with_state(&self, lines: &[Line], _: &[u16]) -> bool {
        let Size { rows, columns } = self.size;
        let first = lines[0].text;
        let is_a_count = first.len() <= 2
            && first
                .parse()
                .is_ok_and(|number: usize| number != rows && number != columns);
        // Rows that hold every tile once, and no blank, are a board whose blank is a space.
        let words = lines
            .iter()
            .take(rows)
            .flat_map(|line| line.text.split_whitespace().take(columns + 1));
        let tiles: Vec<Option<usize>> = words.map(|word| value(word, None)).collect();
        let has_each_tile = (1..self.size.cells()).all(|tile| tiles.contains(&Some(tile)));
        if rows > 2 && lines.len() >= rows && tiles.len() + 1 == self.size.cells() && has_each_tile
        {
            return true;
        }
        !is_a_count
            && lines
                .iter()
                .take(rows + 1)
                .any(|line| self.is_row_with_blank(line.text))
    }
}

impl TileRules {
    /// Whether a line begins with a row or a board that has the blank in it.
    fn is_row_with_blank(&self, line: &str) -> bool {
        let cells = self.size.cells();
        let parts = line.split(|c: char| " \t,;/|[](){}'\"".contains(c));
        let mut words: Vec<&str> = parts
            .filter(|word| !word.is_empty())
            .take(cells + 2)
            .collect();
        if let Some(first) = words.first()
            && [self.size.columns, cells].contains(&first.len())
            && (first.len() > 2 || words.len() == 1)
        {
            words = cells_of(first, Spacing::Tight);
        }
        let tiles: Option<Vec<usize>> = words.iter().map(|word| value(word, None)).collect();
        let is_whole = words.len() == self.size.columns || words.len() >= cells;
        is_whole && tiles.is_some_and(|tiles| tiles.contains(&0) || tiles.contains(&cells))
    }

    /// It is 0 for the blank, which is meant unless something else is.
    fn tile_meant(&self, written: &WrittenMove, position: &[u16]) -> Result<usize, BadMove> {
        let named = match written.subject {
            Some(Subject::Numbered(tile)) if tile >= position.len() => {
                return Err(BadMove::Unclear(format!("the puzzle has no tile {tile}")));
            }
            Some(Subject::Numbered(tile)) => Some(tile),
            Some(Subject::Blank) => Some(0),
            Some(Subject::Piece(_)) | None => None,
        };
        let Some((row, column)) = written.cell else {
            return Ok(named.unwrap_or(0));
        };
        let there = self
            .size
            .cell_counted_from_one(row, column)
            .map(|cell| usize::from(position[cell]));
        match there {
            Some(tile) if named.is_none_or(|named| named == tile) => Ok(tile),
            _ => Err(BadMove::Illegal(format!(
                "that tile is not at row {row}, column {column}"
            ))),
        }
    }

    /// Makes so many moves one way, as speed solvers write them: `U2` is up and up again.
    fn slide_blank(
        &self,
        position: &mut [u16],
        way: Direction,
        steps: usize,
    ) -> Result<usize, BadMove> {
        let first = blank_of(position);
        let route = || std::iter::successors(Some(first), |&cell| self.neighbour(cell, way));
        // With --wrap the blank could go round for ever.
        if steps > position.len() {
            return Err(BadMove::Unclear(format!("{steps} is too many for a count")));
        }
        if route().nth(steps).is_none() {
            return Err(BadMove::Illegal("the blank would leave the board".into()));
        }
        let mut blank = first;
        for next in route().skip(1).take(steps) {
            self.apply(position, Move::slide(blank, next));
            blank = next;
        }
        Ok(steps)
    }

    fn slide_tile(
        &self,
        position: &[u16],
        tile: usize,
        way: Option<Direction>,
    ) -> Result<Move, String> {
        let blank = blank_of(position);
        let ways = Direction::ALL
            .into_iter()
            .filter(|&any| way.is_none_or(|way| way == any));
        let cell = ways
            .filter_map(|way| self.neighbour(blank, way.opposite()))
            .find(|&cell| usize::from(position[cell]) == tile);
        cell.map(|cell| Move::slide(blank, cell))
            .ok_or_else(|| match way {
                Some(way) => format!(
                    "tile {tile} cannot go {}: the blank is not there",
                    way.name()
                ),
                None => format!("tile {tile} is not next to the blank"),
            })
    }
}
