//! Judging one step of a block solution.

use super::rules::{BIG, BlockRules, shape_name};
use crate::family::{
    Action, BadMove, IllegalStep, Judge, Leg, MoveKind, Notation, Subject, Subjects, Way,
    WrittenMove,
};
use crate::rules::{Direction, Metric, Move};
use crate::text::lines::Line;
use crate::text::{Dialect, in_words};

/// What the 2x2 is written with in both dialects of the course's.
const BIG_SYMBOL: &str = "1";

impl Judge for BlockRules {
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep> {
        // Reading a state leaves each piece that has not moved in its own entry.
        let moved: Vec<usize> = (0..before.len())
            .filter(|&piece| before[piece] != after[piece])
            .collect();
        let [piece] = moved[..] else {
            return Err(
                format!("{} pieces moved; a move slides one", in_words(moved.len())).into(),
            );
        };
        let from = before[piece];
        let to = after[piece];
        if self.route(before, from, to).is_some() {
            return Ok(1);
        }
        let [(row, column), (to_row, to_column)] =
            [from, to].map(|cell| self.size.row_and_column(cell.into()));
        let rows = row.abs_diff(to_row);
        let columns = column.abs_diff(to_column);
        let problem = match self.metric {
            Metric::Step => format!(
                "jumped {} cells; a move slides it by one",
                in_words(rows + columns)
            ),
            Metric::Line if rows > 0 && columns > 0 => {
                "turned a corner; a move slides it straight".into()
            }
            Metric::Line | Metric::Piece => {
                "jumped over something: it has no free way there".into()
            }
        };
        let shape = shape_name(&self.kind_of(piece).shape);
        let place = format!("row {}, column {}", row + 1, column + 1);
        Err(IllegalStep {
            cause: format!("the {shape} piece at {place} {problem}"),
            kind: format!("the {shape} piece {problem}"),
        })
    }

    fn subjects(&self) -> Subjects {
        let mut names = Vec::new();
        for piece in 0..self.piece_count() {
            names.push(self.piece_name(piece));
            names.push(shape_name(&self.kind_of(piece).shape));
        }
        if self.marks.is_none() {
            names.push(BIG_SYMBOL.into());
        }
        names.sort();
        names.dedup();
        Subjects::Pieces(names)
    }

    fn make_move(&self, written: &WrittenMove, position: &mut [u16]) -> Result<usize, BadMove> {
        let Action::Route(legs) = &written.action else {
            return Err(BadMove::Unclear("a move needs a direction".into()));
        };
        let name = match written.subject {
            Some(Subject::Piece(name)) => Some(name),
            _ => None,
        };
        let owners = self.owners(position);
        let slide = |piece: usize| {
            self.slide(
                &owners,
                piece,
                position[piece].into(),
                legs,
                written.cell.is_none(),
            )
        };
        let piece = match (written.cell, name) {
            (Some(cell), _) => self.piece_at(position, cell, name)?,
            (None, Some(name)) => self.piece_called(name, &|piece| slide(piece).is_ok())?,
            (None, None) => return Err(BadMove::Unclear("a move needs a piece".into())),
        };
        let (to, route) = slide(piece)?;
        position[piece] = to as u16;
        Ok(self.metric.cost(&route))
    }

    fn other_spellings(&self, position: &[u16], step: Move) -> Vec<String> {
        let piece = self.piece_moved(position, step);
        let name = self.piece_name(piece);
        let namesakes = (0..self.piece_count()).filter(|&other| self.is_called(other, &name));
        if namesakes.count() > 1 {
            return Vec::new();
        }
        let route = self.route_of(position, step);
        let ways: Vec<&str> = route.iter().map(|way| way.name()).collect();
        let mut spellings = vec![format!("{name} {}", ways.join(", "))];
        if self.has_lanes() {
            let is_forwards = matches!(route[0], Direction::Right | Direction::Down);
            let sign = if is_forwards { '+' } else { '-' };
            spellings.push(format!("{name}{sign}{}", route.len()));
        }
        spellings
    }

    fn begins_with_state(&self, lines: &[Line], start: &[u16]) -> bool {
        let dialect = self.dialect_of_states(self.own_dialect(), lines, start);
        self.begins_with_state_in(dialect, lines, start)
    }

    fn kind_of_move(&self, position: &[u16], step: Move) -> MoveKind {
        let shape = shape_name(&self.kind_of(self.piece_moved(position, step)).shape);
        let way = match self.route_of(position, step)[..] {
            [way] => way.name(),
            _ => "more than one cell",
        };
        MoveKind {
            piece: format!("a {shape} piece"),
            way: Some(way),
        }
    }
}

impl BlockRules {
    fn own_dialect(&self) -> Dialect {
        if self.marks.is_some() {
            Dialect::Letters
        } else {
            Dialect::Symbols
        }
    }

    /// A piece goes by its mark, and by its shape.
    fn is_called(&self, piece: usize, name: &str) -> bool {
        let is_its_mark = self
            .marks
            .as_ref()
            .is_some_and(|marks| marks.pieces[piece] == name);
        let is_a_mark = || {
            self.marks
                .as_ref()
                .is_some_and(|marks| marks.piece_with(name).is_some())
        };
        let is_its_symbol =
            self.marks.is_none() && name == BIG_SYMBOL && *self.kind_of(piece).shape == *BIG;
        is_its_mark
            || is_its_symbol
            || (!is_a_mark() && shape_name(&self.kind_of(piece).shape) == name)
    }

    fn piece_at(
        &self,
        position: &[u16],
        (row, column): (usize, usize),
        name: Option<&str>,
    ) -> Result<usize, BadMove> {
        let cell = self.size.cell_counted_from_one(row, column);
        let place = || format!("row {row}, column {column}");
        let Some(piece) = position
            .iter()
            .position(|&first| Some(first.into()) == cell)
        else {
            return Err(BadMove::Illegal(format!(
                "no piece has its first cell at {}",
                place()
            )));
        };
        match name {
            Some(name) if !self.is_called(piece, name) => Err(BadMove::Illegal(format!(
                "the piece at {} is '{}', not '{name}'",
                place(),
                self.piece_name(piece)
            ))),
            _ => Ok(piece),
        }
    }

    /// Of several with one name, it is the one that can make the move.
    fn piece_called(&self, name: &str, can_move: &dyn Fn(usize) -> bool) -> Result<usize, BadMove> {
        let mut pieces: Vec<usize> = (0..self.piece_count())
            .filter(|&piece| self.is_called(piece, name))
            .collect();
        if pieces.len() > 1 {
            pieces.retain(|&piece| can_move(piece));
        }
        match pieces[..] {
            [only] => Ok(only),
            [] => Err(BadMove::Illegal(format!(
                "no piece called '{name}' can go that way"
            ))),
            _ => Err(BadMove::Unclear(format!(
                "more than one piece called '{name}' can go that way; give its row and column"
            ))),
        }
    }

    /// Where a piece's first cell gets to, and each step of the way. A car that `may_drive_out` stops at the exit,
    /// since people write its last move as going right off the board.
    fn slide(
        &self,
        owners: &[Option<usize>],
        piece: usize,
        from: usize,
        legs: &[Leg],
        may_drive_out: bool,
    ) -> Result<(usize, Vec<Direction>), BadMove> {
        let kind = self.kind_of(piece);
        let forwards = if kind.is_horizontal() {
            Direction::Right
        } else {
            Direction::Down
        };
        let mut to = from;
        let mut route = Vec::new();
        for leg in legs {
            let way = match leg.way {
                Way::Towards(way) => way,
                Way::Forwards if kind.lane.is_some() => forwards,
                Way::Backwards if kind.lane.is_some() => forwards.opposite(),
                Way::Forwards | Way::Backwards => {
                    return Err(BadMove::Unclear(
                        "+ and - are for cars, which keep to their lanes".into(),
                    ));
                }
            };
            for step in 0..leg.steps {
                if let Some(next) = self.step(owners, piece, to, way) {
                    to = next;
                    route.push(way);
                    continue;
                }
                let is_at_edge = self
                    .size
                    .offset(to, way.offset())
                    .is_none_or(|next| !self.fits(kind, next));
                let is_at_exit = kind.lane.is_some() && kind.goals == [to as u16] && is_at_edge;
                if may_drive_out && is_at_exit && step > 0 {
                    break;
                }
                let (row, column) = self.size.row_and_column(from);
                return Err(BadMove::Illegal(format!(
                    "the piece at row {}, column {} is blocked going {}",
                    row + 1,
                    column + 1,
                    way.name()
                )));
            }
        }
        Ok((to, route))
    }
}
