//! Any puzzle as sprites on a grid, so that the SVG and the terminal are each drawn once for all families.

use crate::rules::blocks::{COURSE_SHAPES, SINGLE, Terrain};
use crate::rules::{BlockRules, HanoiRules, Move, Rules, Size, TileRules};

pub type Colour = (u8, u8, u8);

/// For the pieces that the goal is about.
const HERO: Colour = (0xD9, 0x3A, 0x32);
const PALETTE: [Colour; 6] = [
    (0x8E, 0x6B, 0xC0),
    (0x3C, 0x9A, 0x6E),
    (0x3F, 0x7C, 0xC4),
    (0xC9, 0x92, 0x2A),
    (0x2E, 0x9C, 0xA8),
    (0xA8, 0x6A, 0x4E),
];

pub struct Sprite {
    /// Rows down and columns right from its place.
    pub shape: Vec<(i8, i8)>,
    pub label: String,
    pub colour: Colour,
    pub is_hero: bool,
}

impl Sprite {
    fn new(shape: &[(i8, i8)], label: String, tone: usize) -> Self {
        Sprite { shape: shape.to_vec(), label, colour: PALETTE[tone % PALETTE.len()], is_hero: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Wall,
    Door,
    /// Where a hero must get to.
    Target,
    Peg,
}

pub struct Scene<'a> {
    rules: &'a Rules,
    pub size: Size,
    pub ground: Vec<Ground>,
    pub sprites: Vec<Sprite>,
    /// The columns where the frame is open at the bottom.
    pub exit: Option<std::ops::Range<usize>>,
    /// Whether cells are slivers, many to a sprite, rather than squares.
    pub is_fine: bool,
}

impl<'a> Scene<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let bare = |size: Size| Scene {
            rules,
            size,
            ground: vec![Ground::Floor; size.cells()],
            sprites: Vec::new(),
            exit: None,
            is_fine: false,
        };
        match rules {
            Rules::Blocks(blocks) => bare(blocks.size).with_blocks(blocks),
            Rules::Tiles(tiles) => bare(tiles.size).with_tiles(tiles),
            Rules::Hanoi(hanoi) => {
                bare(Size { rows: hanoi.disks + 1, columns: hanoi.pegs * peg_pitch(hanoi) - 1 })
                    .with_disks(hanoi)
            }
        }
    }

    fn with_blocks(mut self, rules: &BlockRules) -> Self {
        for (cell, ground) in self.ground.iter_mut().enumerate() {
            *ground = match rules.terrain(cell) {
                Terrain::Floor => Ground::Floor,
                Terrain::Wall => Ground::Wall,
                Terrain::Door => Ground::Door,
            };
        }
        let is_whole_goal = rules.only_goal().is_some() && rules.exit().is_none();
        for (index, kind) in rules.kinds.iter().enumerate() {
            let course_shape = COURSE_SHAPES.iter().position(|&shape| *shape == *kind.shape);
            let is_hero = if is_whole_goal { course_shape == Some(0) } else { !kind.goals.is_empty() };
            if is_hero {
                kind.goals
                    .iter()
                    .flat_map(|&goal| rules.cells(kind, goal.into()))
                    .for_each(|cell| self.ground[cell] = Ground::Target);
            }
            for piece in kind.pieces.clone() {
                let label =
                    rules.letters.get(piece).map_or(String::new(), |&letter| char::from(letter).into());
                let sprite = Sprite::new(&kind.shape, label, course_shape.unwrap_or(4 + index % 2));
                self.sprites.push(if is_hero { Sprite { colour: HERO, is_hero, ..sprite } } else { sprite });
            }
        }
        Scene { exit: rules.has_course_goal().then_some(1..3), ..self }
    }

    /// A tile has the colour of its home row.
    fn with_tiles(self, rules: &TileRules) -> Self {
        let home_row = |tile| {
            rules.goal.iter().position(|&home| usize::from(home) == tile).unwrap_or(0) / rules.size.columns
        };
        Scene {
            sprites: (1..rules.size.cells())
                .map(|tile| Sprite::new(SINGLE, tile.to_string(), home_row(tile)))
                .collect(),
            ..self
        }
    }

    /// A disk's place is its middle, on the peg.
    fn with_disks(mut self, rules: &HanoiRules) -> Self {
        for cell in (self.size.columns..self.size.cells())
            .filter(|cell| cell % self.size.columns % peg_pitch(rules) == rules.disks)
        {
            self.ground[cell] = Ground::Peg;
        }
        let disk = |disk: i8| {
            Sprite::new(
                &(-disk..=disk).map(|right| (0, right)).collect::<Vec<_>>(),
                disk.to_string(),
                disk as usize,
            )
        };
        Scene { sprites: (1..=rules.disks as i8).map(disk).collect(), is_fine: true, ..self }
    }

    /// The cell of each sprite.
    pub fn places(&self, position: &[u16]) -> Vec<usize> {
        match self.rules {
            Rules::Blocks(_) => position.iter().map(|&cell| cell.into()).collect(),
            Rules::Tiles(_) => {
                let mut cells = vec![0; position.len()];
                position.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
                cells.split_off(1)
            }
            Rules::Hanoi(rules) => {
                let place = |(disk, &peg): (usize, &u16)| {
                    let beneath = position[disk + 1..].iter().filter(|&&other| other == peg).count();
                    (rules.disks - beneath) * self.size.columns
                        + usize::from(peg) * peg_pitch(rules)
                        + rules.disks
                };
                position.iter().enumerate().map(place).collect()
            }
        }
    }

    /// Each sprite that a move shifts, and the cells that it passes, the first and the last included.
    pub fn journeys(&self, position: &[u16], step: Move) -> Vec<(usize, Vec<usize>)> {
        let (before, after) = (self.places(position), self.places(&self.rules.after(position, step)));
        let journey = |sprite: usize| {
            let (from, to) = (before[sprite], after[sprite]);
            let cells = match self.rules {
                Rules::Blocks(rules) => {
                    let route = rules.route_taken(position, from as u16, to as u16);
                    let mut ways = route.into_iter();
                    std::iter::successors(Some(from), |&cell| self.size.offset(cell, ways.next()?.offset()))
                        .collect()
                }
                Rules::Tiles(_) => vec![from, to],
                Rules::Hanoi(_) => vec![from, from % self.size.columns, to % self.size.columns, to],
            };
            (sprite, cells)
        };
        (0..before.len()).filter(|&sprite| before[sprite] != after[sprite]).map(journey).collect()
    }
}

fn peg_pitch(rules: &HanoiRules) -> usize {
    2 * rules.disks + 2
}
