//! Judging one step of a block solution.

use super::notation::STEP_LETTERS;
use super::rules::{BlockRules, shape_name};
use crate::family::{IllegalStep, Judge, Judgement, MoveKind, Mover};
use crate::rules::{Direction, Metric, Move};
use crate::text::grid::MAX_SIDE;
use crate::text::lines::Line;
use crate::text::{Scanner, in_words};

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

    fn follow_move(&self, text: &mut Scanner, position: &mut [u16], _: Mover) -> Option<Judgement> {
        if text.sentence_number() && text.0.contains("(row") {
            return self.follow_sentence(text, position);
        }
        let mut by_place = *text;
        if let Some(judgement) = self.follow_place_and_steps(&mut by_place, position) {
            *text = by_place;
            return Some(judgement);
        }
        self.follow_mark_and_distance(text, position)
    }

    /// A row of marks, such as `AD1.`, can begin as a move does.
    fn is_list_of_moves(&self, lines: &[Line], start: &[u16]) -> bool {
        let mut text = Scanner(lines[0].text);
        let begins_with_move = text.skip_separators()
            && self
                .follow_move(&mut text, &mut start.to_vec(), Mover::Blank)
                .is_some();
        begins_with_move && !self.begins_with_state(lines, start)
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

    fn move_example(&self) -> &'static str {
        if self.has_lanes() {
            "a move is written as XR1, X R 1 or X+1, or by the car's first cell as 3,2 R"
        } else {
            "a move is written ROW,COL and U, L, R or D for each step: 5,1 RR"
        }
    }
}

impl BlockRules {
    /// Follows `5,1 RR`.
    fn follow_place_and_steps(
        &self,
        text: &mut Scanner,
        position: &mut [u16],
    ) -> Option<Judgement> {
        let row = text.number()?;
        text.word(",")?;
        let column = text.number()?;
        let route: Vec<_> = std::iter::from_fn(|| text.direction_letter(STEP_LETTERS)).collect();
        if route.is_empty() {
            return None;
        }
        Some(self.slide_piece(position, row, column, &route))
    }

    /// Follows `XR1`, `X R 1` or `X right 1`, and for a car `X+1` or `X-1`: plus is right or down.
    fn follow_mark_and_distance(
        &self,
        text: &mut Scanner,
        position: &mut [u16],
    ) -> Option<Judgement> {
        let marks = &self.marks.as_ref()?.pieces;
        let is_unique = |piece: &usize| {
            marks
                .iter()
                .filter(|&other| *other == marks[*piece])
                .count()
                == 1
        };
        let named = (0..marks.len()).filter(|&piece| text.0.starts_with(&marks[piece]));
        let piece = named
            .max_by_key(|&piece| marks[piece].len())
            .filter(is_unique)?;
        text.0 = text.0[marks[piece].len()..].trim_start_matches([' ', ':']);
        let kind = self.kind_of(piece);
        let forwards = if kind.is_horizontal() {
            Direction::Right
        } else {
            Direction::Down
        };
        let way = if kind.lane.is_some() && text.word("+").is_some() {
            forwards
        } else if kind.lane.is_some() && text.word("-").is_some() {
            forwards.opposite()
        } else {
            text.direction_word()
                .or_else(|| text.direction_letter(STEP_LETTERS))?
        };
        let mut steps = text
            .number()
            .filter(|steps| (1..=MAX_SIDE).contains(steps))?;

        // People write the last move as driving right out, and the goal is reached at the edge.
        let first = usize::from(position[piece]);
        let cell_after = |steps: usize| {
            let (down, right) = way.offset();
            self.size
                .offset(first, (down * steps as i8, right * steps as i8))
        };
        if let Some(to_goal) = (1..steps).find(|&steps| {
            kind.lane.is_some() && cell_after(steps).is_some_and(|cell| kind.goals == [cell as u16])
        }) && cell_after(to_goal + 1).is_none_or(|cell| !self.fits(kind, cell))
        {
            steps = to_goal;
        }
        let (row, column) = self.size.row_and_column(first);
        Some(self.slide_piece(position, row + 1, column + 1, &vec![way; steps]))
    }

    /// Follows `关 (row 3, column 2) down 2, left`. It is the place that tells the piece.
    fn follow_sentence(&self, text: &mut Scanner, position: &mut [u16]) -> Option<Judgement> {
        text.0 = text.0.rsplit_once("(row")?.1;
        let row = text.number()?;
        text.word(", column")?;
        let column = text.number()?;
        text.word(")")?;
        let mut route = Vec::new();
        while text.skip_separators() {
            let way = text.direction_word()?;
            let steps = text.number().unwrap_or(1);
            if !(1..=MAX_SIDE).contains(&steps) {
                return None;
            }
            route.extend(std::iter::repeat_n(way, steps));
        }
        (!route.is_empty()).then(|| self.slide_piece(position, row, column, &route))
    }

    /// Rows and columns count from 1.
    fn slide_piece(
        &self,
        position: &mut [u16],
        row: usize,
        column: usize,
        route: &[Direction],
    ) -> Judgement {
        let is_on_board =
            (1..=self.size.rows).contains(&row) && (1..=self.size.columns).contains(&column);
        let from = is_on_board.then(|| (row - 1) * self.size.columns + column - 1);
        let piece = position
            .iter()
            .position(|&first| Some(usize::from(first)) == from);
        let piece = piece
            .ok_or_else(|| format!("no piece has its first cell at row {row}, column {column}"))?;
        let owners = self.owners(position);
        let from = usize::from(position[piece]);
        let mut to = from;
        for &way in route {
            let Some(next) = self.step(&owners, piece, to, way) else {
                let way = way.name();
                return Err(format!(
                    "the piece at row {row}, column {column} is blocked going {way}"
                ));
            };
            to = next;
        }
        position[piece] = to as u16;
        Ok(self.metric.cost(route))
    }
}
