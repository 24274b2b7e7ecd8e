//! Which tiles share a table, and how a goal is turned to suit the tables.
//!
//! Tiles are named by their home cells, so of the goal only the blank's cell matters. Flipping the board
//! brings that into one corner's neighbourhood: all 4x4 goals are served by three sets of tables.

use crate::rules::Size;
use crate::tiles::rules::{TileRules, blank_of};
use anyhow::{Result, ensure};

pub const MAX_CELLS: usize = 25;
const GROUP_TILES: usize = 6;
/// Groups by letter, for a blank in the corner. The 5x5 ones are Korf and Felner's.
const STANDARD_4X4: &[u8] = b".aaaaaaacbbbcbbb";
const LARGE_4X4: &[u8] = b".bbbbbbbaaaaaaaa";
const STANDARD_5X5: &[u8] = b".aabbaaabbccabbccdddccddd";
/// Each board is searched under those of these that suit it best. They share 21 groups. The second to the seventh are
/// from Robert Clausecker's catalogue for his solver `24puzzle`.
const LARGE_5X5: &[&[u8]] = &[
    STANDARD_5X5,
    b".abbbaabbbaaaccdddccdddcc",
    b".aabbaabbbaabccdddccdddcc",
    b".abbbaabbbaccddaccddaccdd",
    b".aabbaaccbaaccbdddcbdddcb",
    b".abbbaabbbacccdacccdadddd",
    b".aabbaabbbaabccccccdddddd",
    b".abbbaabbbaaaccccccdddddd",
    b".aaaabbbaaccbbbccdddccddd",
    b".aabbaaabbccabbccccdddddd",
    b".aaaabbbaaccbbbccccdddddd",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Standard,
    Large,
}

pub struct Partition {
    /// The board as the tables see it: never wider than it is tall.
    pub size: Size,
    pub blank: usize,
    /// The home cells of each group that has a table.
    pub groups: Vec<u32>,
    /// Each way to split all the tiles into groups, by the groups' indices. There is more than one only in the large
    /// tables for 5x5.
    pub splits: Vec<Vec<usize>>,
    /// One or two ways to map the puzzle's cells to the tables', both bringing the blank's home to `blank`.
    /// The second gives the reflected lookup.
    pub views: Vec<Vec<u8>>,
    scale: Scale,
}

impl Partition {
    pub fn new(rules: &TileRules, scale: Scale) -> Result<Self> {
        let Size { rows, columns } = rules.size;
        ensure!(
            !rules.wraps,
            "pdb is for flat boards; with --wrap use linear-conflict"
        );
        ensure!(
            rows * columns <= MAX_CELLS,
            "pdb is for boards of up to {MAX_CELLS} cells; use linear-conflict"
        );
        ensure!(
            scale == Scale::Standard || matches!((rows, columns), (4, 4) | (5, 5)),
            "only 4x4 and 5x5 have large tables"
        );

        let size = Size {
            rows: rows.max(columns),
            columns: rows.min(columns),
        };
        let home = blank_of(&rules.goal);
        let mut views = turns(rules.size, size);
        let blank = views
            .iter()
            .map(|view| view[home])
            .min()
            .expect("a board can be left as it is");
        views.retain(|view| view[home] == blank);
        views.truncate(2);

        let drawings: Vec<&[u8]> = match (scale, size.rows, size.columns) {
            (Scale::Large, 4, 4) => vec![LARGE_4X4],
            (Scale::Large, ..) => LARGE_5X5.into(),
            (Scale::Standard, 5, 5) => vec![STANDARD_5X5],
            (Scale::Standard, 4, 4) => vec![STANDARD_4X4],
            (Scale::Standard, ..) => Vec::new(),
        };
        let mut homes_of_splits =
            Vec::from_iter(drawings.iter().map(|letters| drawn(letters, blank.into())));
        if drawings.is_empty() {
            homes_of_splits.push(banded(size, blank.into()));
        }
        let mut groups = Vec::new();
        let mut splits = Vec::new();
        for homes in homes_of_splits {
            let mut split = Vec::new();
            for home in homes {
                let index = groups
                    .iter()
                    .position(|&known| known == home)
                    .unwrap_or(groups.len());
                if index == groups.len() {
                    groups.push(home);
                }
                split.push(index);
            }
            splits.push(split);
        }
        Ok(Partition {
            size,
            blank: blank.into(),
            groups,
            splits,
            views,
            scale,
        })
    }

    pub fn name(&self) -> String {
        let scale = if self.scale == Scale::Large {
            "large"
        } else {
            "standard"
        };
        format!(
            "{}x{}-blank{}-{scale}",
            self.size.rows, self.size.columns, self.blank
        )
    }

    /// Everything that the tables' bytes depend on.
    pub fn recipe(&self) -> String {
        format!("{} {:x?}", self.name(), self.groups)
    }
}

/// Every flip and transposition that takes a board of one size to the other, as a map of cells.
fn turns(from: Size, to: Size) -> Vec<Vec<u8>> {
    let turn = |code: usize| {
        let flips_rows = code & 1 != 0;
        let flips_columns = code & 2 != 0;
        let transposes = code & 4 != 0;
        let turned = |cell| {
            let (row, column) = from.row_and_column(cell);
            let row = if flips_rows { from.rows - 1 - row } else { row };
            let column = if flips_columns {
                from.columns - 1 - column
            } else {
                column
            };
            (if transposes {
                column * to.columns + row
            } else {
                row * to.columns + column
            }) as u8
        };
        (to.rows == if transposes { from.columns } else { from.rows })
            .then(|| (0..from.cells()).map(turned).collect())
    };
    (0..8).filter_map(turn).collect()
}

/// The groups of a drawing. A blank that is not in the corner trades places with the corner's tile.
fn drawn(letters: &[u8], blank: usize) -> Vec<u32> {
    let mut letters = letters.to_vec();
    letters.swap(0, blank);
    let cells_of = |letter| {
        (0..letters.len())
            .filter(|&cell| letters[cell] == letter)
            .map(|cell| 1 << cell)
            .sum()
    };
    (b'a'..=b'd')
        .map(cells_of)
        .filter(|&cells| cells != 0)
        .collect()
}

/// Blocks of 3x2 or 2x3 from the bottom up. Tiles that are near each other get in each other's way most.
fn banded(size: Size, blank: usize) -> Vec<u32> {
    let band_rows = if size.columns.is_multiple_of(2) { 3 } else { 2 };
    let mut cells: Vec<usize> = (0..size.cells()).collect();
    cells.sort_by_key(|&cell| {
        let (row, column) = size.row_and_column(cell);
        (
            (size.rows - 1 - row) / band_rows,
            std::cmp::Reverse((column, row)),
        )
    });
    let traded = |&cell: &usize| 1 << if cell == blank { 0 } else { cell };
    cells[..size.cells() - 1]
        .chunks(GROUP_TILES)
        .map(|group| group.iter().map(traded).sum())
        .collect()
}
