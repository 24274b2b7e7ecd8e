//! Blocks as text: the course's two dialects, grids of marks, and moves such as `5,1 RR`.
//!
//! | Files | Job |
//! |---|---|
//! | `puzzle` | From grids to a puzzle, by way of all the others |
//! | `read_course`, `course` | When a grid is in a dialect of the course's, and its pieces then |
//! | `conventions` | What the user has left open of a grid in their own marks, with `terrain_marks`, `ring`, `standard_set`, `red_car` and `likeness` |
//! | `exact` | From complete settings to rules and a start, with `pieces`, `assemble` and `goal` |
//! | `notes`, `plain`, `write` | Telling how a puzzle was read, and writing it |

mod assemble;
mod conventions;
mod course;
mod exact;
mod goal;
mod likeness;
mod notes;
mod pieces;
mod plain;
mod puzzle;
mod read_course;
mod red_car;
mod ring;
mod standard_set;
mod terrain_marks;
mod write;

pub use goal::edge_name;
pub use notes::whole_reading;
pub use puzzle::read;

use super::marks::Marks;
use super::rules::{BlockRules, COURSE_SIZE, Shape, shape_name};
use crate::family::{EXIT_GOAL, Notation, States};
use crate::rules::{Direction, Metric, Move, Position, Rules};
use crate::text::grid::{Grid, Spacing, cells_of, check_marks};
use crate::text::lines::{self, Line};
use crate::text::packaging::{brackets, size_line};
use crate::text::{Dialect, Reading, one_line};
use anyhow::{Result, ensure};
use course::{DIGITS, SYMBOLS, spelling_of};

/// In move order.
const STEP_LETTERS: &str = "ULRD";

impl Notation for BlockRules {
    fn draw(&self, dialect: Dialect, position: &[u16]) -> String {
        match (dialect, &self.marks) {
            (Dialect::Letters, Some(marks)) => {
                write::in_marks(self, marks, &mut position.iter().copied().enumerate())
            }
            (Dialect::Digits, _) => write::in_spelling(self, position, &DIGITS),
            (Dialect::Symbols | Dialect::Letters | Dialect::Tiles | Dialect::Hanoi, _) => {
                write::in_spelling(self, position, &SYMBOLS)
            }
        }
    }

    fn draw_start(&self, dialect: Dialect, position: &[u16]) -> String {
        if dialect == Dialect::Digits {
            write::in_numbered_digits(self, position)
        } else {
            self.draw(dialect, position)
        }
    }

    /// The course's dialects can show only the exit, or a place for every piece.
    fn draw_goal(&self, dialect: Dialect) -> Option<String> {
        let is_implied = self.marks.as_ref().is_some_and(|marks| marks.implies_goal);
        if is_implied || (dialect != Dialect::Letters && self.has_course_goal()) {
            return None;
        }
        if dialect != Dialect::Letters
            && let Some(goal) = self.only_goal()
        {
            return Some(self.draw(dialect, &goal));
        }
        Some(write::goal_in_marks(self, self.marks.as_ref()?))
    }

    fn picture_of_goal(&self, dialect: Dialect) -> String {
        match (dialect, &self.marks) {
            (Dialect::Letters, Some(marks)) => write::goal_in_marks(self, marks),
            _ => write::goal_in_spelling(self, spelling_of(dialect)),
        }
    }

    fn goal_name(&self, dialect: Dialect) -> String {
        self.draw_goal(dialect)
            .map_or_else(|| EXIT_GOAL.into(), |goal| one_line(&goal))
    }

    fn check_writable_in(&self, dialect: Dialect, starts: bool) -> Result<()> {
        ensure!(
            write::has_course_shapes(self),
            "--dialect is for blocks in the course's four shapes, without walls"
        );
        ensure!(
            !starts || dialect != Dialect::Digits || write::has_enough_digits(self),
            "a puzzle in digits has at most five 1x2 pieces; use --dialect symbols"
        );
        Ok(())
    }

    fn cost_label(&self, dialect: Dialect) -> Option<&'static str> {
        (dialect == Dialect::Digits).then_some(course::COST_LINE)
    }

    fn move_name(&self, position: &[u16], step: Move) -> String {
        let (row, column) = self
            .size
            .row_and_column(position[self.piece_moved(position, step)].into());
        let route: String = self
            .route_of(position, step)
            .into_iter()
            .map(|way| &STEP_LETTERS[way as usize..][..1])
            .collect();
        format!("{},{} {route}", row + 1, column + 1)
    }

    fn what_is_counted(&self) -> &'static str {
        match self.metric {
            Metric::Step => "A step takes one piece any distance; a move takes it one cell.",
            Metric::Line => {
                "A step takes one piece any distance; a move takes it along one straight line."
            }
            Metric::Piece => "A step and a move each take one piece any distance.",
        }
    }

    /// A piece's consecutive moves share a sentence.
    fn sentence(&self, position: &[u16], moves: &[Move]) -> (String, usize) {
        let piece = self.piece_moved(position, moves[0]);
        let (row, column) = self.size.row_and_column(position[piece].into());
        let mut position = position.to_vec();
        let mut route = Vec::new();
        let mut count = 0;
        while count < moves.len() && self.piece_moved(&position, moves[count]) == piece {
            route.extend(self.route_of(&position, moves[count]));
            self.apply(&mut position, moves[count]);
            count += 1;
        }
        let leg = |steps: &[Direction]| match steps {
            [way] => way.name().to_string(),
            _ => format!("{} {}", steps[0].name(), steps.len()),
        };
        let legs: Vec<String> = route.chunk_by(|one, next| one == next).map(leg).collect();
        (
            format!(
                "{} (row {}, column {}) {}",
                self.piece_name(piece),
                row + 1,
                column + 1,
                legs.join(", ")
            ),
            count,
        )
    }

    fn is_complete_by_count(&self) -> bool {
        let shapes = (0..self.piece_count()).map(|piece| &*self.kind_of(piece).shape);
        let lengths = shapes
            .clone()
            .map(|shape| pieces::is_straight(shape).then_some(shape.len()));
        let is_standard =
            self.size == COURSE_SIZE && standard_set::is_standard(shapes.map(<[_]>::len));
        let is_course_board = self.size == COURSE_SIZE && self.marks.is_none();
        is_course_board
            || is_standard
            || (self.has_lanes() && conventions::is_a_card(self.size, lengths))
    }

    fn solution_lines<'a>(&self, text: &'a str) -> Vec<Line<'a>> {
        let Some(marks) = &self.marks else {
            return lines::without_hashes(&lines::lines(text));
        };
        let is_row = |line: &str| {
            let cells = cells_of(line, spacing_of(marks));
            let is_known = |cell: &&str| !marks.is_piece(cell) || marks.piece_with(cell).is_some();
            cells.len() == self.size.columns && cells.iter().all(is_known)
        };
        let lines = lines::all_lines(text);
        lines::without_comments(&lines, &|index| is_row(lines[index].text))
    }

    fn dialect_of_states(&self, own: Dialect, lines: &[Line], start: &[u16]) -> Dialect {
        let first_state = || {
            lines
                .iter()
                .take(self.size.rows)
                .flat_map(|line| line.text.bytes())
        };
        let count = |bytes: &[u8]| first_state().filter(|byte| bytes.contains(byte)).count();
        // A puzzle's own marks may be digits too.
        if own == Dialect::Letters
            && (self.begins_with_state_in(Dialect::Letters, lines, start)
                || count(b"0123456789<>^") == 0
                || !write::has_course_shapes(self))
        {
            return Dialect::Letters;
        }
        if count(b"034567") > count(b"<>^vV.") {
            Dialect::Digits
        } else {
            Dialect::Symbols
        }
    }

    fn read_states<'a>(
        &self,
        dialect: Dialect,
        lines: &[Line<'a>],
        previous: &[u16],
    ) -> Reading<'a, States<'a>> {
        let mut states: States = Vec::new();
        if brackets::is_one_list(lines) {
            for grid in self.grids_in_list(lines)? {
                let previous = states.last().map_or(previous, |(_, position)| position);
                states.push((grid.cells[0], self.position_on(dialect, &grid, previous)?));
            }
            return Ok(states);
        }
        for board in lines::boards(&size_line::strip_from_states(lines, self.size)) {
            for rows in lines::states_of(&board, self.size.rows) {
                let previous = states.last().map_or(previous, |(_, position)| position);
                states.push((rows[0], self.read_state(dialect, rows, previous)?));
            }
        }
        Ok(states)
    }
}

impl BlockRules {
    /// Its mark, or else its shape.
    pub fn piece_name(&self, piece: usize) -> String {
        match &self.marks {
            Some(marks) => marks.pieces[piece].clone(),
            None => shape_name(&self.kind_of(piece).shape),
        }
    }

    /// Those of the pieces that have a mark.
    fn shapes_marked(&self, mark: &str) -> Vec<&Shape> {
        let marks = self
            .marks
            .iter()
            .flat_map(|marks| marks.pieces.iter().enumerate());
        let pieces = marks.filter(|(_, own)| *own == mark);
        pieces
            .map(|(piece, _)| &*self.kind_of(piece).shape)
            .collect()
    }

    /// Whether the first lines are a whole state.
    pub fn begins_with_state_in(&self, dialect: Dialect, lines: &[Line], start: &[u16]) -> bool {
        let is_a_state = |count: usize| {
            self.read_states(dialect, &lines[..count], start)
                .is_ok_and(|states| !states.is_empty())
        };
        (1..=lines.len().min(1 + self.size.rows)).any(is_a_state)
    }

    /// The states of a path that was printed as one list. Its words are cells, or else whole rows.
    fn grids_in_list<'a>(&self, lines: &[Line<'a>]) -> Reading<'a, Vec<Grid<'a>>> {
        let mut cells = brackets::words(lines.iter().map(|line| line.text));
        if !self.marks.as_ref().is_some_and(|marks| marks.is_separated) {
            cells = cells
                .into_iter()
                .flat_map(|word| cells_of(word, Spacing::Tight))
                .collect();
        }
        let grid = |cells: &[&'a str]| {
            let rows: Vec<Vec<&str>> = cells.chunks(self.size.columns).map(<[_]>::to_vec).collect();
            Grid::of_size(&rows, self.size)
        };
        cells.chunks(self.size.cells()).map(grid).collect()
    }

    fn read_state<'a>(
        &self,
        dialect: Dialect,
        rows: &[&'a str],
        previous: &[u16],
    ) -> Reading<'a, Position> {
        let grid = match &self.marks {
            Some(marks) if dialect == Dialect::Letters => {
                for row in rows {
                    check_marks(&cells_of(row, spacing_of(marks)), spacing_of(marks))?;
                }
                Grid::read(rows, spacing_of(marks), self.size)?
            }
            _ => Grid::read(rows, Spacing::Loose, self.size).or_else(|fault| {
                spelling_of(dialect).check_alphabet(rows, None)?;
                Err(fault)
            })?,
        };
        self.position_on(dialect, &grid, previous)
    }

    fn position_on<'a>(
        &self,
        dialect: Dialect,
        grid: &Grid<'a>,
        previous: &[u16],
    ) -> Reading<'a, Position> {
        let pieces = match &self.marks {
            Some(marks) if dialect == Dialect::Letters => {
                assemble::pieces_on(self, marks, grid, previous)
            }
            _ => {
                let mut symbols = spelling_of(dialect).symbols(&grid.cells, None)?;
                // A state in digits may keep the puzzle's numbering.
                if dialect == Dialect::Digits && symbols.iter().any(|&digit| digit > b'4') {
                    symbols = course::respelled(grid, &symbols)?;
                }
                spelling_of(dialect).pieces(grid, symbols)?
            }
        };
        assemble::position(self, previous, grid, &pieces, "this state")
    }
}

fn spacing_of(marks: &Marks) -> Spacing {
    if marks.is_separated {
        Spacing::Words
    } else {
        Spacing::Tight
    }
}
