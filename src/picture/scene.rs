//! Any puzzle as sprites on a grid, so that the SVG and the terminal are each drawn once for all families.

use crate::rules::{Direction, Move, Rules, Size};
use std::ops::Range;

/// What a family looks like.
pub trait Drawing: Rules {
    fn scene(&self) -> Scene;

    /// The cell of each sprite.
    fn places(&self, position: &[u16]) -> Vec<usize>;

    /// The cells that a sprite passes in one move, the first and the last included.
    fn cells_passed(&self, _position: &[u16], from: usize, to: usize) -> Vec<usize> {
        vec![from, to]
    }

    /// Each sprite that a move shifts, and the cells that it passes.
    fn journeys(&self, position: &[u16], step: Move) -> Vec<(usize, Vec<usize>)> {
        let before = self.places(position);
        let after = self.places(&self.after(position, step));
        let moved = (0..before.len()).filter(|&sprite| before[sprite] != after[sprite]);
        moved
            .map(|sprite| {
                (
                    sprite,
                    self.cells_passed(position, before[sprite], after[sprite]),
                )
            })
            .collect()
    }
}

pub type Colour = (u8, u8, u8);

/// For the pieces that the goal is about.
const HERO: Colour = (0xD9, 0x3A, 0x32);
const PALETTE: [Colour; 12] = [
    (0x8E, 0x6B, 0xC0),
    (0x3C, 0x9A, 0x6E),
    (0x3F, 0x7C, 0xC4),
    (0xC9, 0x92, 0x2A),
    (0x2E, 0x9C, 0xA8),
    (0xA8, 0x6A, 0x4E),
    (0xC2, 0x5C, 0xA6),
    (0x7C, 0x9A, 0x2B),
    (0x6B, 0x7A, 0x8C),
    (0x4B, 0x4F, 0xB0),
    (0x8C, 0x7E, 0x5A),
    (0x86, 0x4A, 0x78),
];

/// Tones beyond the palette go round it again, in darker shades. Even those repeat after three rounds.
fn colour_of_tone(tone: usize) -> Colour {
    const PERCENTS: [u16; 3] = [100, 72, 48];
    let (red, green, blue) = PALETTE[tone % PALETTE.len()];
    let percent = PERCENTS[tone / PALETTE.len() % PERCENTS.len()];
    let shade = |level: u8| (u16::from(level) * percent / 100) as u8;
    (shade(red), shade(green), shade(blue))
}

/// A piece that is named for a colour has it. Each is dark enough for a white label.
const NAMED_COLOURS: [(&str, Colour); 16] = [
    ("red", HERO),
    ("orange", (0xE0, 0x7B, 0x1A)),
    ("yellow", (0xC4, 0xA6, 0x00)),
    ("gold", (0xB8, 0x8A, 0x1E)),
    ("lime", (0x6F, 0xB0, 0x1E)),
    ("green", (0x2F, 0x93, 0x48)),
    ("teal", (0x1E, 0x8C, 0x8C)),
    ("cyan", (0x1F, 0xA8, 0xC9)),
    ("blue", (0x2F, 0x6F, 0xD0)),
    ("purple", (0x82, 0x4F, 0xBE)),
    ("pink", (0xDE, 0x66, 0xA4)),
    ("brown", (0x8A, 0x5A, 0x36)),
    ("grey", (0x77, 0x77, 0x77)),
    ("gray", (0x77, 0x77, 0x77)),
    ("black", (0x2B, 0x2B, 0x2B)),
    ("white", (0xA9, 0xAD, 0xB3)),
];

pub fn colour_named(name: &str) -> Option<Colour> {
    let named = NAMED_COLOURS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    named.map(|&(_, colour)| colour)
}

/// A piece of that name takes the heroes' colour.
pub fn is_named_red(name: &str) -> bool {
    colour_named(name) == Some(HERO)
}

pub struct Sprite {
    /// Rows down and columns right from its place.
    pub shape: Vec<(i8, i8)>,
    pub label: String,
    pub colour: Colour,
    pub is_hero: bool,
}

impl Sprite {
    pub fn new(shape: &[(i8, i8)], label: String, tone: usize) -> Self {
        Sprite {
            shape: shape.to_vec(),
            colour: colour_named(&label).unwrap_or(colour_of_tone(tone)),
            label,
            is_hero: false,
        }
    }

    /// It becomes red, unless it is named for a colour, or another piece is named red.
    pub fn make_hero(&mut self, is_red_taken: bool) {
        self.is_hero = true;
        if !is_red_taken && colour_named(&self.label).is_none() {
            self.colour = HERO;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Wall,
    Door,
    /// Where a hero must get to.
    Target,
    TargetOnDoor,
    Peg,
}

/// A gap in the frame.
pub struct Opening {
    pub side: Direction,
    /// The rows or the columns that it spans.
    pub lanes: Range<usize>,
}

pub struct Scene {
    /// What kind of puzzle it is, such as `Rush Hour`.
    pub title: String,
    pub size: Size,
    pub ground: Vec<Ground>,
    pub sprites: Vec<Sprite>,
    pub exit: Option<Opening>,
    /// Whether a sprite may leave by the top or the bottom edge and come in at the other.
    pub wraps: bool,
    /// Each sprite that the goal places, and its cell there.
    pub goal: Vec<(usize, usize)>,
    /// Text to stand under some columns.
    pub column_labels: Vec<(usize, String)>,
    /// Whether cells are slivers, many to a sprite, rather than squares.
    pub has_narrow_cells: bool,
    /// The goal in words, as two short lines.
    pub goal_caption: String,
    /// What the pieces that the goal is about are called, as in "where red must go".
    pub heroes_name: String,
}

impl Scene {
    pub fn bare(size: Size) -> Self {
        let ground = vec![Ground::Floor; size.cells()];
        Scene {
            title: String::new(),
            wraps: false,
            goal: Vec::new(),
            column_labels: Vec::new(),
            size,
            ground,
            sprites: Vec::new(),
            exit: None,
            has_narrow_cells: false,
            goal_caption: String::new(),
            heroes_name: "red".into(),
        }
    }

    /// The edge by which a sprite leaves, if its way between two cells is round the back.
    pub fn seam_between(&self, from: usize, to: usize) -> Option<Direction> {
        let (from_row, _) = self.size.row_and_column(from);
        let (to_row, _) = self.size.row_and_column(to);
        if !self.wraps || from_row.abs_diff(to_row) <= 1 {
            return None;
        }
        Some(if from_row == 0 {
            Direction::Up
        } else {
            Direction::Down
        })
    }
}
