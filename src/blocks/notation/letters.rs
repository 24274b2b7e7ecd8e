//! Letter grids: cells with one letter are one piece, `.` is empty, `#` a wall and `-` a door.

use super::fault::{Fault, Reading};
use super::grid::{self, Alphabet, Found, Grid};
use super::lines::Rows;
use crate::rules::blocks::Terrain;
use crate::rules::{BlockRules, Position};

pub const ALPHABET: Alphabet = Alphabet {
    cell: |byte| (byte.is_ascii_alphabetic() || b".#-".contains(&byte)).then_some(byte),
    separators: b"",
    hint: "a letter grid has letters and . # - with no spaces; a comment starts with '# '",
};

fn terrain_of(cell: u8) -> Terrain {
    match cell {
        b'#' => Terrain::Wall,
        b'-' => Terrain::Door,
        _ => Terrain::Floor,
    }
}

pub fn read<'a>(boards: &[Rows<'a>]) -> Reading<'a, (BlockRules, Position)> {
    grid::at_most_two(boards.iter().map(|rows| rows[0]))?;
    let start = Grid::read(&boards[0], &ALPHABET, None)?;
    let goal = boards.get(1).map(|rows| Grid::read(rows, &ALPHABET, None)).transpose()?;
    let mut terrain: Vec<Terrain> = start.cells.iter().map(|&cell| terrain_of(cell)).collect();
    if let Some(goal) = &goal {
        goal.expect_size_of(&start)?;
        for (cell, &symbol) in goal.cells.iter().enumerate() {
            match terrain_of(symbol) {
                // The start cannot show a door that a piece is standing in.
                Terrain::Door if start.cells[cell].is_ascii_uppercase() => terrain[cell] = Terrain::Door,
                shown if shown == Terrain::Floor || shown == terrain[cell] => {}
                _ => {
                    return Err(Fault::at(
                        goal.place(cell),
                        format!("the start has no '{}' here", char::from(symbol)),
                    ));
                }
            }
        }
    }
    if terrain.iter().all(|&cell| cell == Terrain::Floor) {
        terrain.clear();
    }
    let (mut rules, position) = grid::assemble(start.size, terrain, pieces(&start));
    if position.is_empty() {
        return Err(Fault::at(start.place(0), "the board has no pieces"));
    }
    if let Some(goal) = &goal {
        pieces(goal).iter().try_for_each(|piece| add_goal(&mut rules, goal, piece))?;
    }
    Ok((rules, position))
}

fn add_goal<'a>(rules: &mut BlockRules, goal: &Grid<'a, '_>, piece: &Found) -> Reading<'a, ()> {
    let fault = |problem: &str| {
        Fault::at(
            goal.place(piece.first.into()),
            format!("the goal's piece '{}' {problem}", char::from(piece.letter)),
        )
    };
    let namesake = rules
        .letters
        .iter()
        .position(|&letter| letter == piece.letter)
        .ok_or_else(|| fault("is not in the start"))?;
    let kind = piece.kind_in(rules).filter(|&kind| rules.kinds[kind].pieces.contains(&namesake));
    let kind = kind.ok_or_else(|| fault("has another shape than in the start"))?;
    if !rules.fits(&rules.kinds[kind], piece.first.into()) {
        return Err(fault("stands on a wall, or on a door that it may not enter"));
    }
    rules.kinds[kind].goals.push(piece.first);
    Ok(())
}

/// In the order of their first cells.
pub fn pieces(grid: &Grid) -> Vec<Found> {
    let mut pieces: Vec<Found> = Vec::new();
    for (cell, &letter) in grid.cells.iter().enumerate().filter(|(_, cell)| cell.is_ascii_alphabetic()) {
        let Some(piece) = pieces.iter_mut().find(|piece| piece.letter == letter) else {
            pieces.push(Found { shape: vec![(0, 0)].into(), letter, first: cell as u16 });
            continue;
        };
        let [(row, column), (top, left)] =
            [cell, piece.first.into()].map(|cell| grid.size.row_and_column(cell));
        piece.shape.to_mut().push((row as i8 - top as i8, column as i8 - left as i8));
    }
    pieces
}

/// Draws the walls and doors, and each piece that is given a first cell.
pub fn write(rules: &BlockRules, pieces: impl Iterator<Item = (usize, u16)>, out: &mut String) {
    let mut cells: Vec<u8> =
        (0..rules.size.cells()).map(|cell| b".#-"[rules.terrain(cell) as usize]).collect();
    for (piece, first) in pieces {
        rules.cells(rules.kind_of(piece), first.into()).for_each(|cell| cells[cell] = rules.letters[piece]);
    }
    grid::write(rules.size, &cells, out);
}
