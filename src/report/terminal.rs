//! A position as lines for a terminal, as large as fits. Without colour, shading tells the pieces apart.

use super::scene::{Colour, Ground, Scene};
use crate::rules::Direction;
use std::fmt::Write;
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

/// `None` if there is too little room.
pub fn draw(scene: &Scene, places: &[usize], look: &Look) -> Option<Drawing> {
    let extent = |scale: &Scale| {
        let along = |cells: usize, cell: usize, gap: usize| cells * (cell + gap) - gap;
        (
            along(scene.size.columns, scale.cell.0, scale.gap.0),
            along(scene.size.rows, scale.cell.1, scale.gap.1),
        )
    };
    let scales: &[Scale] = if scene.has_narrow_cells {
        &[FINE]
    } else {
        &[ROOMY, SNUG, TIGHT]
    };
    let scale = *scales
        .iter()
        .find(|scale| extent(scale).0 + 4 <= look.room.0 && extent(scale).1 + 2 <= look.room.1)?;
    let (width, height) = extent(&scale);

    let mut canvas = Canvas {
        dots: vec![
            vec![
                Dot {
                    symbol: ' ',
                    background: None
                };
                width
            ];
            height
        ],
        scale,
        scene,
    };
    canvas.paint_ground();
    for (index, &place) in places.iter().enumerate() {
        canvas.paint_sprite(index, place, look);
    }
    let mut lines = vec![format!("┌{}┐", "─".repeat(width + 2))];
    let gap_in = |side: Direction| {
        let exit = scene.exit.as_ref().filter(|exit| exit.side == side)?;
        Some(exit.lanes.clone())
    };
    for (y, row) in canvas.dots.iter().enumerate() {
        let lane = y / (scale.cell.1 + scale.gap.1);
        let is_inside_lane = y % (scale.cell.1 + scale.gap.1) < scale.cell.1;
        let edge = |side: Direction| {
            let is_open = gap_in(side).is_some_and(|lanes| lanes.contains(&lane));
            if is_open && is_inside_lane {
                ' '
            } else {
                '│'
            }
        };
        lines.push(format!(
            "{} {} {}",
            edge(Direction::Left),
            line(row),
            edge(Direction::Right)
        ));
    }
    lines.push(match gap_in(Direction::Down) {
        None => format!("└{}┘", "─".repeat(width + 2)),
        Some(exit) => {
            let pitch = scale.cell.0 + scale.gap.0;
            let before = exit.start * pitch;
            let opening = exit.len() * pitch - scale.gap.0;
            format!(
                "└{}┘{:^opening$}└{}┘",
                "─".repeat(before),
                if opening >= "EXIT".len() { "EXIT" } else { "" },
                "─".repeat(width - before - opening)
            )
        }
    });
    Some(Drawing {
        lines,
        width: width + 4,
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

    fn paint_sprite(&mut self, index: usize, place: usize, look: &Look) {
        let sprite = &self.scene.sprites[index];
        let is_selected = look.selected == Some(index);
        let background = look
            .has_colour
            .then_some(if is_selected && !sprite.is_hero {
                SELECTED
            } else {
                sprite.colour
            });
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
        let mut label: Vec<(char, usize)> = label
            .chars()
            .map(|symbol| (symbol, symbol.width().unwrap_or(0)))
            .collect();
        let width_of =
            |label: &[(char, usize)]| label.iter().map(|(_, width)| width).sum::<usize>();
        while width_of(&label) > self.scale.cell.0.max(2) {
            label.pop();
        }
        let width = width_of(&label);
        for &cell in if self.scale.gap == TIGHT.gap {
            &cells
        } else {
            std::slice::from_ref(&place)
        } {
            let (left, top) = self.corner(cell);
            let mut dots = self.dots[top][left + self.scale.cell.0 / 2 - width / 2..].iter_mut();
            // A wide character covers the dot after its own.
            for symbol in label
                .iter()
                .flat_map(|&(symbol, width)| [symbol, COVERED].into_iter().take(width))
            {
                if let Some(dot) = dots.next() {
                    dot.symbol = symbol;
                }
            }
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
