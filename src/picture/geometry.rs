//! A puzzle's measures and its pieces in SVG, for the animation, the sheet and the page.

use super::scene::{Drawing, Scene, Sprite};
use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

pub const FRAME: usize = 12;
const GAP: usize = 2;
/// The room under the frame for the labels of columns.
pub const LABELS: usize = 18;
/// Narrow cells shrink until the board is about as wide as a phone, so that its text stays readable there.
const PHONE_WIDTH: usize = 340;
const NARROW_CELL_WIDTHS: (usize, usize) = (5, 14);

pub type Point = (i32, i32);

pub struct Picture<'a> {
    pub drawing: &'a dyn Drawing,
    pub scene: Scene,
    pub title: String,
    /// The width and the height of a cell.
    pub cell: (usize, usize),
    /// For each sprite, where its middle lies from the corner of its place.
    pub middles: Vec<Point>,
}

impl<'a> Picture<'a> {
    pub fn new(drawing: &'a dyn Drawing, name: Option<&str>) -> Self {
        let scene = drawing.scene();
        let cell = if scene.has_narrow_cells {
            let (narrowest, widest) = NARROW_CELL_WIDTHS;
            (
                (PHONE_WIDTH / scene.size.columns).clamp(narrowest, widest),
                26,
            )
        } else {
            (50, 50)
        };
        let middle = |sprite: &Sprite| {
            let [top, left, rows, columns] = rectangles(&sprite.shape)[0].map(i32::from);
            (
                (2 * left + columns) * cell.0 as i32 / 2,
                (2 * top + rows) * cell.1 as i32 / 2,
            )
        };
        Picture {
            title: match name {
                Some(name) => format!("{}: {name}", scene.title),
                None => scene.title.clone(),
            },
            middles: scene.sprites.iter().map(middle).collect(),
            drawing,
            scene,
            cell,
        }
    }

    pub fn size(&self) -> (usize, usize) {
        let labels = if self.scene.column_labels.is_empty() {
            0
        } else {
            LABELS
        };
        (
            self.scene.size.columns * self.cell.0 + 2 * FRAME,
            self.scene.size.rows * self.cell.1 + 2 * FRAME + labels,
        )
    }

    pub fn corner(&self, cell: usize) -> Point {
        let (row, column) = self.scene.size.row_and_column(cell);
        (
            (FRAME + column * self.cell.0) as i32,
            (FRAME + row * self.cell.1) as i32,
        )
    }

    /// Defines what [`write_step`](Self::write_step) uses.
    pub fn definitions(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"<defs><g id="board">"#)?;
        self.board(out)?;
        for index in 0..self.scene.sprites.len() {
            write!(out, r#"</g><g id="p{index}">"#)?;
            self.sprite(index, out)?;
        }
        writeln!(out, "</g></defs>")
    }

    /// A long word shrinks to fit its piece.
    pub fn font_size(&self, sprite: &Sprite) -> i32 {
        let cell_x = self.cell.0 as i32;
        let cell_y = self.cell.1 as i32;
        let room = i32::from(rectangles(&sprite.shape)[0][3]) * cell_x - 2 * GAP as i32;
        let largest = if self.scene.has_narrow_cells {
            2 * cell_y / 3
        } else {
            cell_y / 2
        };
        largest.min(3 * room / (2 * sprite.label.width().max(1) as i32))
    }

    /// Any shape is the union of its largest rectangles, each rounded and set in by the gap.
    pub fn sprite(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let cell_x = self.cell.0 as i32;
        let cell_y = self.cell.1 as i32;
        let gap = GAP as i32;
        let sprite = &self.scene.sprites[index];
        let (red, green, blue) = sprite.colour;
        let parts = rectangles(&sprite.shape);
        for [top, left, rows, columns] in parts.iter().map(|part| part.map(i32::from)) {
            let x = left * cell_x + gap;
            let y = top * cell_y + gap;
            let width = columns * cell_x - 2 * gap;
            let height = rows * cell_y - 2 * gap;
            write!(
                out,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="7" fill="#{red:02x}{green:02x}{blue:02x}"/>"##
            )?;
        }
        if !sprite.label.is_empty() {
            let (x, y) = self.middles[index];
            let size = self.font_size(sprite);
            write!(
                out,
                r##"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="#fff" stroke="none">{}</text>"##,
                escape(&sprite.label)
            )?;
        }
        Ok(())
    }
}

/// Top, left, rows and columns of rectangles that cover a shape and every joint between its cells.
fn rectangles(shape: &[(i8, i8)]) -> Vec<[i8; 4]> {
    let is_full = |[top, left, rows, columns]: [i8; 4]| {
        (top..top + rows).all(|row| {
            (left..left + columns).all(|column| shape.binary_search(&(row, column)).is_ok())
        })
    };
    let stretched = |mut part: [i8; 4], sides: [usize; 2]| {
        for side in sides {
            while is_full(part) {
                part[side] += 1;
            }
            part[side] -= 1;
        }
        part
    };
    let holds = |outer: &[i8; 4], inner: [i8; 4]| {
        (0..2).all(|axis| {
            outer[axis] <= inner[axis]
                && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]
        })
    };
    let mut parts: Vec<[i8; 4]> = Vec::new();
    for &(row, column) in shape {
        for seed in
            [[2, 2], [1, 2], [2, 1], [1, 1]].map(|[rows, columns]| [row, column, rows, columns])
        {
            if is_full(seed) && !parts.iter().any(|part| holds(part, seed)) {
                parts.push(stretched(seed, [3, 2]));
            }
        }
    }
    parts
}

pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
