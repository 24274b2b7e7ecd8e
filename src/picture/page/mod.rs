//! A solution as one self-contained web page, for following beside a real board.
//!
//! The page holds each piece once, the start, and then the steps, from which `script.js` draws the board.
//! Without scripts it shows the start and the steps in words.

use super::geometry::{Picture, Point, escape};
use super::step::Step;
use crate::rules::{Direction, Move};
use crate::text::printable;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::io::{self, Write};
use std::time::Duration;

const STYLE: &str = include_str!("style.css");
const CONTROLS: &str = include_str!("controls.html");
const SCRIPT: &str = include_str!("script.js");
/// The width of a printed board is chosen so that it is about this many millimetres tall, within limits.
const PRINTED_HEIGHT: usize = 40;
/// A large board is made wider still, until a cell has so many millimetres and its label is about 10 points.
const PRINTED_CELL: usize = 7;
const PAGE_WIDTH: usize = 180;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct WordedStep {
    words: String,
    #[serde(flatten)]
    step: Step,
}

/// What the script reads. A long solution repeats a few steps many times, so each is stored once.
#[derive(Serialize)]
struct Solution {
    start: Vec<Point>,
    distinct_steps: Vec<WordedStep>,
    /// Indices into the distinct steps.
    steps: Vec<u32>,
    total: String,
    pause_in_ms: u128,
    cells: usize,
}

impl Picture<'_> {
    /// Each of the `steps` is a sentence, with the moves that it stands for. `total` sums up so many of them.
    pub fn page(
        &self,
        start: &[u16],
        steps: &mut dyn Iterator<Item = (String, &[Move])>,
        total: &dyn Fn(usize) -> String,
        pause: Duration,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_head(out)?;
        self.write_puzzle(start, out)?;
        write!(out, "{CONTROLS}")?;

        let mut solution = Solution {
            start: self
                .drawing
                .places(start)
                .into_iter()
                .map(|cell| self.corner(cell))
                .collect(),
            distinct_steps: Vec::new(),
            steps: Vec::new(),
            total: String::new(),
            pause_in_ms: pause.as_millis(),
            // A sliver costs a browser nothing by itself.
            cells: if self.scene.has_narrow_cells {
                self.scene.sprites.len()
            } else {
                self.scene.size.cells()
            },
        };
        let mut indices = FxHashMap::default();
        let mut position = start.to_vec();
        writeln!(out, "<noscript><ol>")?;
        for (sentence, moves) in steps {
            let step = self.step(&mut position, moves);
            let across_seam = match step.seam {
                Some(Direction::Up) => ", out at the top and in at the bottom",
                Some(_) => ", out at the bottom and in at the top",
                None => "",
            };
            let words = format!("{}{across_seam}", printable(&sentence));
            writeln!(out, "<li>{}", escape(&words))?;
            let step = WordedStep { words, step };
            let index = indices.entry(step).or_insert_with_key(|step| {
                solution.distinct_steps.push(step.clone());
                solution.distinct_steps.len() as u32 - 1
            });
            solution.steps.push(*index);
        }
        solution.total = total(solution.steps.len());
        writeln!(out, "</ol><p>{}</p></noscript>", solution.total)?;

        // With no `<` in it, no mark can end the element.
        let json = serde_json::to_string(&solution)?.replace('<', "\\u003c");
        writeln!(
            out,
            r#"<script type="application/json" id="solution">{json}</script>"#
        )?;
        writeln!(
            out,
            "<script type=\"module\">\n{SCRIPT}</script></body></html>"
        )
    }

    fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        let readable_width = (PRINTED_CELL * width / self.cell.1).min(PAGE_WIDTH);
        let printed_width =
            (PRINTED_HEIGHT * width / height)
                .clamp(32, 85)
                .max(if self.scene.has_narrow_cells {
                    0
                } else {
                    readable_width
                });
        writeln!(out, "<!doctype html>")?;
        writeln!(
            out,
            r#"<html lang="en"><head><meta charset="utf-8"><title>{}</title>"#,
            escape(&self.title)
        )?;
        writeln!(
            out,
            r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#
        )?;
        writeln!(out, r#"<link rel="icon" href="data:,">"#)?;
        writeln!(
            out,
            "<style>\n{STYLE}body {{ --printed-width: {printed_width}mm }}\n</style></head>"
        )
    }

    fn write_puzzle(&self, start: &[u16], out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        let view = format!(r#"viewBox="0 0 {width} {height}" role="img""#);
        writeln!(out, r#"<body><svg id="parts" aria-hidden="true">"#)?;
        self.definitions(out)?;
        writeln!(out, "</svg><header><div><h1>{}</h1>", escape(&self.title))?;
        writeln!(
            out,
            "<p>{}.</p>",
            escape(&self.scene.goal_caption.replace('\n', " "))
        )?;
        write!(out, r#"<p id="key">"#)?;
        for (colour, meaning) in self.key() {
            let meaning = escape(&meaning);
            write!(
                out,
                r#"<span><i style="background: {colour}"></i>{meaning}</span> "#
            )?;
        }
        writeln!(out, "</p></div>")?;
        if self.scene.exit.is_none() {
            write!(
                out,
                r##"<svg id="goal" {view} aria-label="The goal"><use href="#board"/>"##
            )?;
            for &(sprite, cell) in &self.scene.goal {
                let (x, y) = self.corner(cell);
                write!(out, r##"<use href="#p{sprite}" x="{x}" y="{y}"/>"##)?;
            }
            writeln!(out, "</svg>")?;
        }
        write!(
            out,
            r#"</header><main><svg id="view" {view} aria-label="The board"><g id="shown">"#
        )?;
        let no_step = self.step(&mut start.to_vec(), &[]);
        self.write_step(&self.drawing.places(start), &no_step, out)?;
        writeln!(out, "</g></svg></main>")
    }
}
