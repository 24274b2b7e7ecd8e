//! The board, its pieces and the arrow of a move in SVG, for the animation, the sheet and the page.

use super::printable;
use super::scene::{Drawing, Ground, Scene, Sprite};
use crate::rules::Move;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

pub const FRAME: usize = 12;
const GAP: usize = 2;

pub struct Picture<'a> {
    pub drawing: &'a dyn Drawing,
    pub scene: Scene,
    /// The width and the height of a cell.
    cell: (usize, usize),
    /// For each sprite, where its middle lies from the corner of its place.
    middles: Vec<(i32, i32)>,
}

impl<'a> Picture<'a> {
    pub fn new(drawing: &'a dyn Drawing) -> Self {
        let scene = drawing.scene();
        let cell = if scene.has_narrow_cells {
            (14, 26)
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
            middles: scene.sprites.iter().map(middle).collect(),
            drawing,
            scene,
            cell,
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (
            self.scene.size.columns * self.cell.0 + 2 * FRAME,
            self.scene.size.rows * self.cell.1 + 2 * FRAME,
        )
    }

    pub fn corner(&self, cell: usize) -> (i32, i32) {
        let (row, column) = self.scene.size.row_and_column(cell);
        (
            (FRAME + column * self.cell.0) as i32,
            (FRAME + row * self.cell.1) as i32,
        )
    }

    /// Defines what [`step`](Self::step) uses.
    pub fn definitions(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"<defs><g id="board">"#)?;
        self.board(out)?;
        for index in 0..self.scene.sprites.len() {
            write!(out, r#"</g><g id="p{index}">"#)?;
            self.sprite(index, out)?;
        }
        writeln!(out, "</g></defs>")
    }

    /// A position, with an outline and an arrow on whatever these moves shift. It then makes them.
    pub fn step(
        &self,
        position: &mut [u16],
        moves: &[Move],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let places = self.drawing.places(position);
        let mut journeys = vec![Vec::new(); places.len()];
        for &step in moves {
            for (sprite, cells) in self.drawing.journeys(position, step) {
                journeys[sprite].pop();
                journeys[sprite].extend(cells);
            }
            self.drawing.apply(position, step);
        }
        write!(out, r##"<use href="#board"/>"##)?;
        for (sprite, (x, y)) in places.into_iter().map(|cell| self.corner(cell)).enumerate() {
            // The piece covers the inner half of its outline, and so the seams between its rectangles.
            if !journeys[sprite].is_empty() {
                write!(
                    out,
                    r##"<use href="#p{sprite}" x="{x}" y="{y}" stroke="#111" stroke-width="6"/>"##
                )?;
            }
            write!(out, r##"<use href="#p{sprite}" x="{x}" y="{y}"/>"##)?;
        }
        // When every row shifts, arrows would only hide the board.
        let has_arrows = moves.iter().all(|step| step.ends().is_some());
        let mut moved = journeys
            .iter()
            .enumerate()
            .filter(|(_, cells)| has_arrows && cells.len() > 1);
        moved.try_for_each(|(sprite, cells)| self.arrow(sprite, cells, out))
    }

    fn arrow(&self, sprite: usize, cells: &[usize], out: &mut dyn Write) -> io::Result<()> {
        const CLEAR_OF_LABEL: i32 = 15;
        const HEAD: i32 = 10;
        let middle = |&cell: &usize| {
            (
                self.corner(cell).0 + self.middles[sprite].0,
                self.corner(cell).1 + self.middles[sprite].1,
            )
        };
        let mut points: Vec<(i32, i32)> = cells.iter().map(middle).collect();
        let heading =
            |from: (i32, i32), to: (i32, i32)| ((to.0 - from.0).signum(), (to.1 - from.1).signum());
        let first = heading(points[0], points[1]);
        let tip = points[points.len() - 1];
        let (right, down) = heading(points[points.len() - 2], tip);
        points[0] = (
            points[0].0 + CLEAR_OF_LABEL * first.0,
            points[0].1 + CLEAR_OF_LABEL * first.1,
        );
        let barb = |side: i32| {
            (
                tip.0 - HEAD * (right + side * down),
                tip.1 - HEAD * (down + side * right),
            )
        };
        let line = |points: &[(i32, i32)]| {
            points
                .iter()
                .map(|(x, y)| format!(" {x} {y}"))
                .collect::<String>()
        };
        let path = format!("M{}M{}", line(&points), line(&[barb(1), tip, barb(-1)]));
        write!(
            out,
            r#"<g class="arrow" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        write!(
            out,
            r##"<path d="{path}" stroke="#fff" stroke-width="9"/><path d="{path}" stroke="#111" stroke-width="5"/></g>"##
        )
    }

    pub fn board(&self, out: &mut dyn Write) -> io::Result<()> {
        const WOOD: &str = "#5b4636";
        const TARGET: &str = "#f2b8b0";
        let (width, height) = self.size();
        let (cell_x, cell_y) = self.cell;
        let mut rect = |x, y, width, height, fill| {
            write!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
            )
        };
        rect(0, 0, width, height, WOOD)?;
        rect(
            FRAME,
            FRAME,
            width - 2 * FRAME,
            height - 2 * FRAME,
            "#f4ecdc",
        )?;
        for (cell, ground) in self.scene.ground.iter().enumerate() {
            let (row, column) = self.scene.size.row_and_column(cell);
            let x = FRAME + column * cell_x;
            let y = FRAME + row * cell_y;
            match ground {
                Ground::Floor => {}
                Ground::Wall => rect(x, y, cell_x, cell_y, WOOD)?,
                Ground::Door => rect(x, y, cell_x, cell_y, "#cdb891")?,
                Ground::Target => rect(x, y, cell_x, cell_y, TARGET)?,
                Ground::Peg => rect(x + cell_x / 4, y, cell_x / 2, cell_y, WOOD)?,
            }
        }
        if let Some(exit) = &self.scene.exit {
            rect(
                FRAME + exit.start * cell_x,
                height - FRAME,
                exit.len() * cell_x,
                FRAME,
                TARGET,
            )?;
        }
        writeln!(out)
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
            // A long word shrinks to fit its piece.
            let room = i32::from(parts[0][3]) * cell_x - 2 * gap;
            let size = (cell_y / 2).min(3 * room / (2 * sprite.label.width().max(1) as i32));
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
