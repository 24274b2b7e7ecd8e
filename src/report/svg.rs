//! A solution as one self-contained SVG: animated, or as a numbered sheet.
//!
//! The animation is SMIL, which plays inside an `<img>` and so in a README, with no script.

use super::printable;
use super::scene::{Drawing, Ground, Scene, Sprite};
use crate::rules::{Move, cost_of};
use crate::text::counted;
use std::io::{self, Write};

const FRAME: usize = 12;
const GAP: usize = 2;
const CAPTION: usize = 26;
/// The pauses before the first move and after the last, and the part of its time that a move glides.
const LEAD_IN: f64 = 2.0;
const LEAD_OUT: f64 = 6.0;
const GLIDE: f64 = 0.8;
/// A sheet is about this wide, whatever it shows.
const SHEET_WIDTH: usize = 1900;

pub struct Picture<'a> {
    scene: Scene,
    rules: &'a dyn Drawing,
    start: &'a [u16],
    moves: &'a [Move],
    title: &'a str,
    /// The width and the height of a cell.
    cell: (usize, usize),
}

impl<'a> Picture<'a> {
    pub fn new(rules: &'a dyn Drawing, start: &'a [u16], moves: &'a [Move], title: &'a str) -> Self {
        let scene = rules.scene();
        Picture { cell: if scene.is_fine { (14, 26) } else { (50, 50) }, scene, rules, start, moves, title }
    }

    pub fn animated(&self, moves_per_second: f64, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.board_size();
        let beats = LEAD_IN + self.moves.len() as f64 + LEAD_OUT;
        let places = self.rules.places(self.start);
        let mut tracks: Vec<Vec<(f64, usize)>> = places.iter().map(|&cell| vec![(0.0, cell)]).collect();
        let mut position = self.start.to_vec();
        for (index, &step) in self.moves.iter().enumerate() {
            for (sprite, cells) in self.rules.journeys(&position, step) {
                let beat =
                    |leg: usize| LEAD_IN + index as f64 + GLIDE * leg as f64 / (cells.len() - 1) as f64;
                tracks[sprite].extend(cells.iter().enumerate().map(|(leg, &cell)| (beat(leg), cell)));
            }
            self.rules.apply(&mut position, step);
        }

        self.open(width, height + CAPTION, out)?;
        self.board(out)?;
        let timing = format!(r#"dur="{:.3}s" repeatCount="indefinite""#, beats / moves_per_second);
        for (sprite, mut track) in self.scene.sprites.iter().zip(tracks) {
            write!(out, r#"<g transform="translate({})">"#, self.corner(track[0].1))?;
            self.sprite(sprite, out)?;
            if let [_, .., (_, last)] = track[..] {
                track.push((beats, last));
                let times: Vec<_> = track
                    .iter()
                    .map(|(beat, _)| ((beat / beats * 1e8 + 0.5) as u64 as f64 / 1e8).to_string())
                    .collect();
                let values: Vec<_> = track.iter().map(|&(_, cell)| self.corner(cell)).collect();
                let (times, values) = (times.join(";"), values.join(";"));
                write!(
                    out,
                    r#"<animateTransform attributeName="transform" type="translate" {timing} keyTimes="{times}" values="{values}"/>"#
                )?;
            }
            writeln!(out, "</g>")?;
        }
        let (y, summary) = (height + CAPTION - 4, counted(cost_of(self.moves), "move"));
        writeln!(
            out,
            r##"<rect y="{y}" height="4" fill="#d93a32"><animate attributeName="width" {timing} values="0;{width}"/></rect>"##
        )?;
        self.caption(&summary, out)?;
        writeln!(out, "</svg>")
    }

    /// Every state, numbered, with the move that led to it.
    pub fn sheet(&self, move_names: impl Iterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.board_size();
        let (pitch_x, pitch_y) = (width + 2 * FRAME, height + CAPTION + FRAME);
        let states = self.moves.len() + 1;
        let columns = (SHEET_WIDTH / pitch_x).clamp(1, states);
        self.open(columns * pitch_x, states.div_ceil(columns) * pitch_y + FRAME, out)?;
        write!(out, r#"<defs><g id="board">"#)?;
        self.board(out)?;
        for (index, sprite) in self.scene.sprites.iter().enumerate() {
            write!(out, r#"</g><g id="p{index}">"#)?;
            self.sprite(sprite, out)?;
        }
        writeln!(out, "</g></defs>")?;

        let mut position = self.start.to_vec();
        for (index, name) in std::iter::once("start".to_string()).chain(move_names).enumerate() {
            let before = self.rules.places(&position);
            if index > 0 {
                self.rules.apply(&mut position, self.moves[index - 1]);
            }
            let (x, y) = (index % columns * pitch_x + FRAME, index / columns * pitch_y + FRAME);
            write!(out, r##"<g transform="translate({x} {y})"><use href="#board"/>"##)?;
            for (sprite, cell) in self.rules.places(&position).into_iter().enumerate() {
                let outline =
                    if cell == before[sprite] { "" } else { r##" stroke="#111" stroke-width="4""## };
                write!(
                    out,
                    r##"<use href="#p{sprite}" transform="translate({})"{outline}/>"##,
                    self.corner(cell)
                )?;
            }
            self.caption(&format!("{index}. {name}"), out)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn board_size(&self) -> (usize, usize) {
        (self.scene.size.columns * self.cell.0 + 2 * FRAME, self.scene.size.rows * self.cell.1 + 2 * FRAME)
    }

    fn corner(&self, cell: usize) -> String {
        let (row, column) = self.scene.size.row_and_column(cell);
        format!("{} {}", FRAME + column * self.cell.0, FRAME + row * self.cell.1)
    }

    fn open(&self, width: usize, height: usize, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(
            out,
            r##"<title>{}</title><rect width="{width}" height="{height}" fill="#fff"/>"##,
            escape(self.title)
        )
    }

    fn caption(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.board_size();
        write!(
            out,
            r##"<text x="{}" y="{}" font-size="16" fill="#333">{}</text>"##,
            width / 2,
            height + 17,
            escape(text)
        )
    }

    fn board(&self, out: &mut dyn Write) -> io::Result<()> {
        const WOOD: &str = "#5b4636";
        const TARGET: &str = "#f2b8b0";
        let ((width, height), (cell_x, cell_y)) = (self.board_size(), self.cell);
        let mut rect = |x, y, width, height, fill| {
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
        };
        rect(0, 0, width, height, WOOD)?;
        rect(FRAME, FRAME, width - 2 * FRAME, height - 2 * FRAME, "#f4ecdc")?;
        for (cell, ground) in self.scene.ground.iter().enumerate() {
            let (row, column) = self.scene.size.row_and_column(cell);
            let (x, y) = (FRAME + column * cell_x, FRAME + row * cell_y);
            match ground {
                Ground::Floor => {}
                Ground::Wall => rect(x, y, cell_x, cell_y, WOOD)?,
                Ground::Door => rect(x, y, cell_x, cell_y, "#cdb891")?,
                Ground::Target => rect(x, y, cell_x, cell_y, TARGET)?,
                Ground::Peg => rect(x + cell_x / 4, y, cell_x / 2, cell_y, WOOD)?,
            }
        }
        if let Some(exit) = &self.scene.exit {
            rect(FRAME + exit.start * cell_x, height - FRAME, exit.len() * cell_x, FRAME, TARGET)?;
        }
        writeln!(out)
    }

    /// Any shape is the union of its largest rectangles, each rounded and set in by the gap.
    fn sprite(&self, sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
        let (cell_x, cell_y, gap) = (self.cell.0 as i32, self.cell.1 as i32, GAP as i32);
        let (red, green, blue) = sprite.colour;
        let parts = rectangles(&sprite.shape);
        for [top, left, rows, columns] in parts.iter().map(|part| part.map(i32::from)) {
            let (x, y, width, height) = (
                left * cell_x + gap,
                top * cell_y + gap,
                columns * cell_x - 2 * gap,
                rows * cell_y - 2 * gap,
            );
            write!(
                out,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="7" fill="#{red:02x}{green:02x}{blue:02x}"/>"##
            )?;
        }
        if !sprite.label.is_empty() {
            let [top, left, rows, columns] = parts[0].map(i32::from);
            let (x, y, size) = ((2 * left + columns) * cell_x / 2, (2 * top + rows) * cell_y / 2, cell_y / 2);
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
        (top..top + rows)
            .all(|row| (left..left + columns).all(|column| shape.binary_search(&(row, column)).is_ok()))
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
            outer[axis] <= inner[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]
        })
    };
    let mut parts: Vec<[i8; 4]> = Vec::new();
    for &(row, column) in shape {
        for seed in [[2, 2], [1, 2], [2, 1], [1, 1]].map(|[rows, columns]| [row, column, rows, columns]) {
            if is_full(seed) && !parts.iter().any(|part| holds(part, seed)) {
                parts.push(stretched(seed, [3, 2]));
            }
        }
    }
    parts
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
