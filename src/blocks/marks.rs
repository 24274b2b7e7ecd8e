//! Grids of letters or other marks: cells with one mark are one piece, `#` is a wall and `-` a door.

use super::grid;
use super::mark_grid::{MarkGrid, cells_of, is_connected};
use super::pieces::{self, Found, is_capital};
use crate::blocks::rules::{BlockRules, Terrain};
use crate::rules::Position;
use crate::text::lines::has_spaces_only_between_walls;
use crate::text::{Fault, Reading};
use unicode_width::UnicodeWidthStr;

const DOOR: &str = "-";

/// How a puzzle's grid is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub pieces: Vec<String>,
    pub empty: String,
    pub wall: String,
    /// Whether there are spaces between the cells.
    pub is_separated: bool,
    /// Whether the goal goes without a grid of its own.
    pub implies_goal: bool,
}

impl Marks {
    /// Those of a letter grid, before its pieces are known.
    pub fn plain() -> Self {
        Marks {
            pieces: Vec::new(),
            empty: ".".into(),
            wall: "#".into(),
            is_separated: false,
            implies_goal: false,
        }
    }

    /// `None` for a piece's mark.
    fn terrain_of(&self, cell: &str) -> Option<Terrain> {
        match cell {
            _ if cell == self.wall || cell == "#" => Some(Terrain::Wall),
            _ if cell == self.empty => Some(Terrain::Floor),
            "." | " " => Some(Terrain::Floor),
            DOOR => Some(Terrain::Door),
            _ => None,
        }
    }

    pub fn is_piece(&self, cell: &str) -> bool {
        self.terrain_of(cell).is_none()
    }

    /// Whether a line is so many of these marks, with spaces between.
    pub fn could_be_row(&self, line: &str, columns: usize) -> bool {
        let cells = cells_of(line, true);
        cells.len() == columns
            && cells
                .iter()
                .all(|&cell| !self.is_piece(cell) || self.pieces.iter().any(|mark| mark == cell))
    }

    /// The walls and doors that a grid shows.
    pub fn terrain(&self, grid: &MarkGrid) -> Vec<Terrain> {
        grid.cells
            .iter()
            .map(|cell| self.terrain_of(cell).unwrap_or(Terrain::Floor))
            .collect()
    }

    /// Each mark on a grid as one piece, joined or not.
    pub fn whole_pieces<'a>(&self, grid: &MarkGrid<'a>) -> Vec<Found<'a>> {
        grid.regions(&|cell| self.is_piece(cell))
            .iter()
            .map(|(_, cells)| grid.piece(cells))
            .collect()
    }
}

/// Refuses all but ASCII letters, `.`, `#`, `-` and spaces between walls.
pub fn expect_letters<'a>(rows: &[&'a str]) -> Reading<'a, ()> {
    for row in rows {
        let has_empty_spaces = has_spaces_only_between_walls(row);
        let is_cell = |c: char| {
            c.is_ascii_alphabetic() || ".#-".contains(c) || (c == ' ' && has_empty_spaces)
        };
        if let Some(at) = row.find(|c| !is_cell(c)) {
            let hint =
                "a letter grid has letters and . # - with no spaces; a comment starts with '# '";
            return Err(Fault::unknown_character(&row[at..]).hint(hint));
        }
    }
    Ok(())
}

/// The puzzle that these pieces make on the start's grid.
pub fn assemble<'a>(
    start: &MarkGrid<'a>,
    mut pieces: Vec<Found<'a>>,
    goal: Option<&MarkGrid<'a>>,
    marks: Marks,
) -> Reading<'a, (BlockRules, Position)> {
    let mut terrain = marks.terrain(start);
    if let Some(goal) = goal {
        grid::expect_same_size(start.size, goal.size, goal.cells[0])?;
        for (cell, shown) in marks.terrain(goal).into_iter().enumerate() {
            match shown {
                // The start cannot show a door that a piece is standing in.
                Terrain::Door if is_capital(start.cells[cell]) => terrain[cell] = Terrain::Door,
                _ if shown == Terrain::Floor || shown == terrain[cell] => {}
                _ => {
                    return Err(Fault::at(
                        goal.cells[cell],
                        format!("the start has no '{}' here", goal.cells[cell]),
                    ));
                }
            }
        }
    }
    if terrain.iter().all(|&cell| cell == Terrain::Floor) {
        terrain.clear();
    }
    if pieces.is_empty() {
        return Err(Fault::at(start.cells[0], "the board has no pieces"));
    }
    let (mut rules, position) = pieces::assemble(start.size, terrain, &mut pieces);
    rules.marks = Some(Marks {
        pieces: pieces.iter().map(|piece| piece.mark.into()).collect(),
        ..marks
    });
    for piece in goal.map_or(Vec::new(), |goal| pieces_on(&rules, goal)) {
        add_goal(&mut rules, &piece)?;
    }
    Ok((rules, position))
}

fn add_goal<'a>(rules: &mut BlockRules, piece: &Found<'a>) -> Reading<'a, ()> {
    let fault = |problem: &str| {
        Fault::at(
            piece.mark,
            format!("the goal's piece '{}' {problem}", piece.mark),
        )
    };
    let namesake = marks_of(rules)
        .pieces
        .iter()
        .position(|mark| mark == piece.mark)
        .ok_or_else(|| fault("is not in the start"))?;
    let kind = rules
        .kinds
        .partition_point(|kind| kind.pieces.end <= namesake);
    if rules.kinds[kind].shape != piece.shape {
        return Err(fault("has another shape than in the start"));
    }
    if !rules.fits(&rules.kinds[kind], piece.first.into()) {
        return Err(fault(pieces::misfit(rules)));
    }
    let goals = &mut rules.kinds[kind].goals;
    goals.insert(
        goals.partition_point(|&goal| goal < piece.first),
        piece.first,
    );
    Ok(())
}

pub fn marks_of(rules: &BlockRules) -> &Marks {
    rules
        .marks
        .as_ref()
        .expect("the puzzle was read from marks")
}

/// The pieces on a later grid of a puzzle. A mark that several pieces share is cut into their shape.
pub fn pieces_on<'a>(rules: &BlockRules, grid: &MarkGrid<'a>) -> Vec<Found<'a>> {
    let marks = marks_of(rules);
    let mut pieces = Vec::new();
    for (mark, cells) in grid.regions(&|cell| marks.is_piece(cell)) {
        let second = (0..marks.pieces.len())
            .filter(|&piece| marks.pieces[piece] == mark)
            .nth(1);
        match second.and_then(|piece| grid.cut(&cells, &rules.kind_of(piece).shape)) {
            Some(parts) => pieces.extend(parts),
            None => pieces.push(grid.piece(&cells)),
        }
    }
    pieces
}

/// A warning for each mark whose cells do not all touch: it is more often a slip than meant.
pub fn warnings(rules: &BlockRules) -> Vec<String> {
    let scattered = rules
        .kinds
        .iter()
        .filter(|kind| rules.marks.is_some() && !is_connected(&kind.shape));
    let warning = |piece: usize| {
        format!(
            "warning: the cells of '{}' do not all touch; they move as one piece",
            marks_of(rules).pieces[piece]
        )
    };
    scattered
        .flat_map(|kind| kind.pieces.clone())
        .map(warning)
        .collect()
}

/// Draws the walls and doors, and each piece that is given a first cell.
pub fn write(rules: &BlockRules, pieces: &mut dyn Iterator<Item = (usize, u16)>) -> String {
    let marks = marks_of(rules);
    let ground = |cell| [marks.empty.as_str(), &marks.wall, DOOR][rules.terrain(cell) as usize];
    let mut cells: Vec<&str> = (0..rules.size.cells()).map(ground).collect();
    for (piece, first) in pieces {
        for cell in rules.cells(rules.kind_of(piece), first.into()) {
            cells[cell] = &marks.pieces[piece];
        }
    }
    let pitch = if marks.is_separated {
        1 + cells.iter().map(|cell| cell.width()).max().unwrap_or(0)
    } else {
        0
    };
    let mut text = String::with_capacity(2 * cells.len());
    for row in cells.chunks(rules.size.columns) {
        for (column, cell) in row.iter().enumerate() {
            if marks.is_separated && column > 0 {
                text.extend(std::iter::repeat_n(' ', pitch - row[column - 1].width()));
            }
            text.push_str(cell);
        }
        text.push('\n');
    }
    text
}
