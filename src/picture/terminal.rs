//! A position as lines for a terminal, as large as fits. Without colour, shading tells the pieces apart.

use super::scene::{Colour, Ground, Scene};
use crate::rules::{Direction, Size};
use std::fmt::Write;
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

/// The characters that a cell takes, and those between two cells: across, then down.
#[derive(Clone, Copy)]
struct Scale {
    cell: (usize, usize),
    gap: (usize, usize),
}

const ROOMY: Scale = Scale {
    cell: (6, 2),
    gap: (2, 1),
};
const SNUG: Scale = Scale {
    cell: (4, 1),
    gap: (1, 1),
};
const TIGHT: Scale = Scale {
    cell: (2, 1),
    gap: (1, 0),
};
const FINE: Scale = Scale {
    cell: (1, 1),
    gap: (0, 0),
};

/// The frame has a bar and a space at each side, and a line above and below.
const FRAME_COLUMNS: usize = 4;
const FRAME_ROWS: usize = 2;
const EXIT_SIGN: &str = "EXIT";

/// A dot that shows nothing, being under a wide character.
const COVERED: char = '\0';
const SELECTED: Colour = (0xF5, 0xF0, 0xE0);

#[derive(Clone, Copy, PartialEq)]
struct Dot {
    symbol: char,
    background: Option<Colour>,
}

pub struct Look {
    /// The columns and rows that the drawing may take.
    pub room: (usize, usize),
    pub has_colour: bool,
    pub selected: Option<usize>,
}

pub struct Drawing {
    pub lines: Vec<String>,
    pub width: usize,
}

impl Scale {
    /// The columns and rows that a board takes, without its frame.
    fn extent(self, size: Size) -> (usize, usize) {
        let width = size.columns * (self.cell.0 + self.gap.0) - self.gap.0;
        let height = size.rows * (self.cell.1 + self.gap.1) - self.gap.1;
        (width, height)
    }

    fn fits(self, size: Size, room: (usize, usize)) -> bool {
        let (width, height) = self.extent(size);
        width + FRAME_COLUMNS <= room.0 && height + FRAME_ROWS <= room.1
    }
}

/// `None` if there is too little room.
pub fn draw(scene: &Scene, places: &[usize], look: &Look) -> Option<Drawing> {
    let scales: &[Scale] = if scene.has_narrow_cells {
        &[FINE]
    } else {
        &[ROOMY, SNUG, TIGHT]
    };
    let scale = *scales
        .iter()
        .find(|scale| scale.fits(scene.size, look.room))?;
    let (width, height) = scale.extent(scene.size);

    let blank = Dot {
        symbol: ' ',
        background: None,
    };
    let mut canvas = Canvas {
        dots: vec![vec![blank; width]; height],
        scale,
        scene,
    };
    canvas.paint_ground();
    for (index, &place) in places.iter().enumerate() {
        canvas.paint_sprite(index, place, look);
    }

    let mut lines = vec![canvas.level_edge(Direction::Up, '┌', '┐')];
    for (y, row) in canvas.dots.iter().enumerate() {
        let left = canvas.upright_edge(Direction::Left, y);
        let right = canvas.upright_edge(Direction::Right, y);
        lines.push(format!("{left} {} {right}", line(row)));
    }
    lines.push(canvas.level_edge(Direction::Down, '└', '┘'));
    Some(Drawing {
        lines,
        width: width + FRAME_COLUMNS,
    })
}

struct Canvas<'a> {
    dots: Vec<Vec<Dot>>,
    scale: Scale,
    scene: &'a Scene,
}

impl Canvas<'_> {
    fn corner(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.scene.size.row_and_column(cell);
        (
            column * (self.scale.cell.0 + self.scale.gap.0),
            row * (self.scale.cell.1 + self.scale.gap.1),
        )
    }

    /// Fills some cells, and the gaps that lie between them.
    fn fill(&mut self, cells: &[usize], dot: Dot) {
        let Scale {
            cell: (cell_x, cell_y),
            gap: (gap_x, gap_y),
        } = self.scale;
        for &cell in cells {
            let has = |offset| {
                self.scene
                    .size
                    .offset(cell, offset)
                    .is_some_and(|other| cells.contains(&other))
            };
            let (left, top) = self.corner(cell);
            for (y, x) in (0..cell_y + gap_y).flat_map(|y| (0..cell_x + gap_x).map(move |x| (y, x)))
            {
                let down = i8::from(y >= cell_y);
                let right = i8::from(x >= cell_x);
                if has((down, 0)) && has((0, right)) && has((down, right)) {
                    self.dots[top + y][left + x] = dot;
                }
            }
        }
    }

    fn paint_ground(&mut self) {
        for (ground, symbol) in [
            (Ground::Wall, '#'),
            (Ground::Door, '-'),
            (Ground::Target, '·'),
            (Ground::TargetOnDoor, '÷'),
            (Ground::Peg, '│'),
        ] {
            let cells: Vec<usize> = (0..self.scene.ground.len())
                .filter(|&cell| self.scene.ground[cell] == ground)
                .collect();
            self.fill(
                &cells,
                Dot {
                    symbol,
                    background: None,
                },
            );
        }
    }

    /// The rows or columns in which one side of the frame is open.
    fn exit_lanes(&self, side: Direction) -> Option<Range<usize>> {
        let exit = self.scene.exit.as_ref().filter(|exit| exit.side == side)?;
        Some(exit.lanes.clone())
    }

    /// The left or the right side of the frame, on one line.
    fn upright_edge(&self, side: Direction, y: usize) -> char {
        let pitch = self.scale.cell.1 + self.scale.gap.1;
        let is_beside_cell = y % pitch < self.scale.cell.1;
        match self.exit_lanes(side) {
            Some(lanes) if is_beside_cell && lanes.contains(&(y / pitch)) => ' ',
            _ => '│',
        }
    }

    /// The top or the bottom of the frame, between these corners.
    fn level_edge(&self, side: Direction, left: char, right: char) -> String {
        let wall = |length: usize| format!("{left}{}{right}", "─".repeat(length));
        let (width, _) = self.scale.extent(self.scene.size);
        let Some(lanes) = self.exit_lanes(side) else {
            return wall(width + 2);
        };
        let pitch = self.scale.cell.0 + self.scale.gap.0;
        let before = lanes.start * pitch;
        let opening = lanes.len() * pitch - self.scale.gap.0;
        let sign = if opening >= EXIT_SIGN.len() {
            EXIT_SIGN
        } else {
            ""
        };
        format!(
            "{}{sign:^opening$}{}",
            wall(before),
            wall(width - before - opening)
        )
    }

    fn paint_sprite(&mut self, index: usize, place: usize, look: &Look) {
        let sprite = &self.scene.sprites[index];
        let is_selected = look.selected == Some(index);
        let background = if !look.has_colour {
            None
        } else if is_selected && !sprite.is_hero {
            Some(SELECTED)
        } else {
            Some(sprite.colour)
        };
        let symbol = match (look.has_colour, is_selected, sprite.is_hero) {
            (_, true, true) => '▓',
            (true, ..) => ' ',
            (false, true, _) => '▚',
            (false, _, true) => '█',
            (false, ..) => '░',
        };
        let cells: Vec<usize> = sprite
            .shape
            .iter()
            .filter_map(|&offset| self.scene.size.offset(place, offset))
            .collect();
        self.fill(&cells, Dot { symbol, background });

        // With no gap between rows, only names tell one piece from the one below it.
        let needs_name = sprite.label.is_empty() && self.scale.gap.1 == 0 && !sprite.is_hero;
        let label = if needs_name {
            char::from(b'a' + (index % 26) as u8).to_string()
        } else {
            sprite.label.clone()
        };
        if self.scale.gap == TIGHT.gap {
            for cell in cells {
                self.write_label(&label, cell);
            }
        } else {
            self.write_label(&label, place);
        }
    }

    /// Centres as much of it as fits on the cell's first line.
    fn write_label(&mut self, label: &str, cell: usize) {
        let room = self.scale.cell.0.max(2);
        let mut symbols = Vec::new();
        for symbol in label.chars() {
            let width = symbol.width().unwrap_or(0);
            if symbols.len() + width > room {
                break;
            }
            // A wide character covers the dot after its own.
            symbols.extend([symbol, COVERED].into_iter().take(width));
        }
        let (left, top) = self.corner(cell);
        let first = left + self.scale.cell.0 / 2 - symbols.len() / 2;
        for (dot, symbol) in self.dots[top][first..].iter_mut().zip(symbols) {
            dot.symbol = symbol;
        }
    }
}

/// Colours are taken from the 256-colour cube, which more terminals have than true colour.
fn line(dots: &[Dot]) -> String {
    let mut text = String::new();
    for run in dots.chunk_by(|a, b| a.background == b.background) {
        let symbols: String = run
            .iter()
            .map(|dot| dot.symbol)
            .filter(|&symbol| symbol != COVERED)
            .collect();
        let Some((red, green, blue)) = run[0].background else {
            text += &symbols;
            continue;
        };
        let level = |value: u8| value.saturating_sub(35) / 40;
        let ink = if run[0].background == Some(SELECTED) {
            16
        } else {
            231
        };
        let _ = write!(
            text,
            "\x1b[38;5;{ink};48;5;{}m{symbols}\x1b[0m",
            16 + 36 * level(red) + 6 * level(green) + level(blue)
        );
    }
    text
}
