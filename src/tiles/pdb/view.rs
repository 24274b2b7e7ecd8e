//! The board as one outlook shows it: turned or not, and with its tiles split into groups.

use super::group::Group;
use super::placing::Placing;
use super::{MAX_CELLS, orders};
use crate::tiles::TileRules;
use crate::tiles::board::Board;

/// Room for any cell or tile, rounded up so that an index needs only a mask.
const SLOTS: usize = MAX_CELLS.next_power_of_two();
/// The group of the blank.
const NO_GROUP: u8 = u8::MAX;

/// One of the tables' splits, with one of their maps of cells. Both are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub split: usize,
    pub cell_map: usize,
}

#[derive(Clone, Copy)]
pub struct View {
    /// For each cell of the board, the cell that it is in this view.
    cells: [u8; SLOTS],
    /// For each tile, its home cell in this view, and its group.
    homes: [u8; SLOTS],
    groups: [u8; SLOTS],
}

impl View {
    pub fn new(cell_map: &[u8], groups: &[Group], rules: &TileRules) -> View {
        let mut view = View {
            cells: [0; SLOTS],
            homes: [0; SLOTS],
            groups: [NO_GROUP; SLOTS],
        };
        view.cells[..cell_map.len()].copy_from_slice(cell_map);
        for (&tile, &home) in rules.goal.iter().zip(cell_map) {
            let tile = usize::from(tile);
            view.homes[tile] = home;
            let covers_home = |group: &Group| (group.home >> home) & 1 == 1;
            if let Some(group) = groups.iter().position(covers_home) {
                view.groups[tile] = group as u8;
            }
        }
        view
    }

    #[inline(always)]
    pub fn cell(&self, cell_of_board: usize) -> u8 {
        self.cells[cell_of_board % SLOTS]
    }

    #[inline(always)]
    pub fn group_of(&self, tile: usize) -> usize {
        self.groups[tile % SLOTS].into()
    }

    /// That of one group, on a board of so many cells.
    pub fn placing<B: Board>(&self, group: usize, board: B, cell_count: usize) -> Placing {
        let mut homes_by_cell = [None; SLOTS];
        let mut cells = 0;
        for cell in 0..cell_count {
            let tile = board.tile(cell);
            if self.group_of(tile) == group {
                homes_by_cell[usize::from(self.cell(cell))] = Some(self.homes[tile]);
                cells |= 1 << self.cell(cell);
            }
        }
        let homes: Vec<u8> = homes_by_cell.into_iter().flatten().collect();
        Placing {
            cells,
            order: orders::number(&homes),
            blank: self.cell(board.blank()),
        }
    }
}
