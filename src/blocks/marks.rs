//! The marks that a puzzle's grid is written in: `#` is a wall, `-` a door, and the others name pieces.

use super::terrain::Terrain;

pub const WALL: &str = "#";
pub const DOOR: &str = "-";
pub const EMPTY: &str = ".";

#[derive(Clone, Debug)]
pub struct Marks {
    pub pieces: Vec<String>,
    pub empty: String,
    pub wall: String,
    /// Others that mean the same on the start's grid, and are not written back.
    pub other_empty: Option<&'static str>,
    pub other_wall: Option<&'static str>,
    /// Whether there are spaces between the cells.
    pub is_separated: bool,
    /// Whether the goal goes without a grid of its own.
    pub implies_goal: bool,
}

impl Marks {
    /// Those of a letter grid, before its pieces are known.
    pub fn plain(is_separated: bool) -> Self {
        Marks {
            pieces: Vec::new(),
            empty: EMPTY.into(),
            wall: WALL.into(),
            other_empty: None,
            other_wall: None,
            is_separated,
            implies_goal: false,
        }
    }

    /// `None` for a piece's mark.
    pub fn terrain_of(&self, cell: &str) -> Option<Terrain> {
        if cell == self.empty || cell == EMPTY || cell == " " || Some(cell) == self.other_empty {
            Some(Terrain::Floor)
        } else if cell == self.wall || cell == WALL || Some(cell) == self.other_wall {
            Some(Terrain::Wall)
        } else if cell == DOOR {
            Some(Terrain::Door)
        } else {
            None
        }
    }

    pub fn is_piece(&self, cell: &str) -> bool {
        self.terrain_of(cell).is_none()
    }

    pub fn of_terrain(&self, terrain: Terrain) -> &str {
        match terrain {
            Terrain::Floor => &self.empty,
            Terrain::Wall => &self.wall,
            Terrain::Door => DOOR,
        }
    }

    /// The first piece that has a mark.
    pub fn piece_with(&self, mark: &str) -> Option<usize> {
        self.pieces.iter().position(|own| own == mark)
    }
}

/// A capital means that very piece, and opens doors.
pub fn is_capital(mark: &str) -> bool {
    mark.starts_with(char::is_uppercase)
}
