//! A solution as one self-contained SVG: animated, or as a numbered sheet.
//!
//! The animation is SMIL, which plays inside an `<img>` and so in a README, with no script.

use super::geometry::{FRAME, Picture, Point, escape};
use crate::rules::{Move, cost_of};
use crate::text::counted;
use std::io::{self, Write};
use std::time::Duration;

const CAPTION: usize = 26;
/// The pauses before the first move and after the last, and the part of its time that a move glides.
const LEAD_IN: f64 = 2.0;
const LEAD_OUT: f64 = 6.0;
const GLIDE: f64 = 0.8;
/// The tracks of this many moves are held at a time. Each later set is added to those before it.
const MOVES_AT_A_TIME: usize = 4096;
/// A sheet is laid out about this wide, and then scaled to its page.
const SHEET_WIDTH: usize = 1250;
/// 18 cm, which fits A4 and Letter.
const PAGE_WIDTH: usize = 680;

impl Picture<'_> {
    pub fn animated(
        &self,
        start: &[u16],
        moves: &[Move],
        pause: Duration,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (width, height) = self.size();
        open(
            &self.title,
            (width, height + CAPTION),
            &format!(r#"width="{width}" height="{}""#, height + CAPTION),
            out,
        )?;
        self.board(out)?;
        for (sprite, (x, y)) in self
            .drawing
            .places(start)
            .into_iter()
            .map(|cell| self.corner(cell))
            .enumerate()
        {
            write!(out, r#"<g id="p{sprite}" transform="translate({x} {y})">"#)?;
            self.sprite(sprite, out)?;
            writeln!(out, "</g>")?;
        }
        let beats = LEAD_IN + moves.len() as f64 + LEAD_OUT;
        let timing = format!(
            r#"dur="{:.3}s" repeatCount="indefinite""#,
            beats * pause.as_secs_f64()
        );
        let mut position = start.to_vec();
        for (part, moves) in moves.chunks(MOVES_AT_A_TIME).enumerate() {
            for (sprite, track) in self
                .tracks(&mut position, moves, part * MOVES_AT_A_TIME)
                .into_iter()
                .enumerate()
            {
                let (Some(&(_, first)), Some(&(_, last))) = (track.first(), track.last()) else {
                    continue;
                };
                let mut times = String::new();
                let mut values = String::new();
                for (beat, (x, y)) in [(0.0, first)]
                    .into_iter()
                    .chain(track)
                    .chain([(beats, last)])
                {
                    times += &format!(";{}", (beat / beats * 1e8).round() / 1e8);
                    values += &format!(";{} {}", x - first.0, y - first.1);
                }
                let times = &times[1..];
                let values = &values[1..];
                writeln!(
                    out,
                    r##"<animateTransform href="#p{sprite}" attributeName="transform" type="translate" additive="sum" {timing} keyTimes="{times}" values="{values}"/>"##
                )?;
            }
        }
        let y = height + CAPTION - 4;
        writeln!(
            out,
            r##"<rect y="{y}" height="4" fill="#d93a32"><animate attributeName="width" {timing} values="0;{width}"/></rect>"##
        )?;
        self.caption(&counted(cost_of(moves), "move"), out)?;
        writeln!(out, "</svg>")
    }

    /// Makes some moves, after `earlier` others. For each sprite, it gives the beat at which it is at each point.
    fn tracks(
        &self,
        position: &mut [u16],
        moves: &[Move],
        earlier: usize,
    ) -> Vec<Vec<(f64, Point)>> {
        let mut tracks = vec![Vec::new(); self.scene.sprites.len()];
        for (index, &step) in (earlier..).zip(moves) {
            for (sprite, cells) in self.drawing.journeys(position, step) {
                let stretches = self.stretches(&cells);
                let legs: usize = stretches.iter().map(|points| points.len() - 1).sum();
                let mut legs_done = 0;
                for points in stretches {
                    for (leg, &point) in (legs_done..).zip(&points) {
                        let beat = LEAD_IN + index as f64 + GLIDE * leg as f64 / legs as f64;
                        tracks[sprite].push((beat, point));
                    }
                    legs_done += points.len() - 1;
                }
            }
            self.drawing.apply(position, step);
        }
        tracks
    }

    /// Each move, numbered, as an arrow on the position before it; and then the goal.
    pub fn sheet(
        &self,
        start: &[u16],
        moves: &[Move],
        names: &mut dyn Iterator<Item = String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (width, height) = self.size();
        let pitch_x = width + 2 * FRAME;
        let pitch_y = height + CAPTION + FRAME;
        let states = moves.len() + 1;
        let columns = (SHEET_WIDTH / pitch_x).clamp(1, states);
        let size = (
            columns * pitch_x,
            states.div_ceil(columns) * pitch_y + FRAME,
        );
        // Without a height of its own, a browser would shrink the whole sheet onto one page.
        let printed = size.0.min(PAGE_WIDTH);
        open(
            &self.title,
            size,
            &format!(
                r#"width="{printed}" height="{}""#,
                size.1 * printed / size.0
            ),
            out,
        )?;
        self.definitions(out)?;
        let mut position = start.to_vec();
        for index in 0..states {
            write!(
                out,
                r#"<g transform="translate({} {})">"#,
                index % columns * pitch_x + FRAME,
                index / columns * pitch_y + FRAME
            )?;
            let places = self.drawing.places(&position);
            let step = self.step(&mut position, moves.get(index..=index).unwrap_or_default());
            self.write_step(&places, &step, out)?;
            self.caption(
                &names
                    .next()
                    .map_or("done".into(), |name| format!("{}. {name}", index + 1)),
                out,
            )?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn caption(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        write!(
            out,
            r##"<text x="{}" y="{}" font-size="18" fill="#333">{}</text>"##,
            width / 2,
            height + 18,
            escape(text)
        )
    }
}

fn open(
    title: &str,
    (width, height): (usize, usize),
    extent: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {extent} font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(
        out,
        r##"<title>{}</title><rect width="{width}" height="{height}" fill="#fff"/>"##,
        escape(title)
    )
}
