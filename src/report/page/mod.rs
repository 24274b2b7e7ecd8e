//! A solution as one self-contained web page, for following beside a real board.
//!
//! Every step is a figure. On a screen the script shows one at a time, and in print they are all there.

use super::picture::{Picture, escape};
use crate::rules::{Move, cost_of};
use crate::text::counted;
use std::io::{self, Write};
use std::time::Duration;

const STYLE: &str = include_str!("style.css");
const CONTROLS: &str = include_str!("controls.html");
/// The width of a printed board is chosen so that it is about this many millimetres tall, within limits.
const PRINTED_HEIGHT: usize = 40;

impl Picture<'_> {
    /// Each of the `steps` is a sentence, with the moves that it stands for.
    pub fn page(
        &self,
        title: &str,
        start: &[u16],
        steps: &mut dyn Iterator<Item = (String, &[Move])>,
        pause: Duration,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (width, height) = self.size();
        let title = escape(title);
        let printed_width = (PRINTED_HEIGHT * width / height).clamp(32, 85);
        writeln!(
            out,
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>{title}</title>"
        )?;
        writeln!(
            out,
            r#"<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">"#
        )?;
        writeln!(
            out,
            "<style>\n{STYLE}main {{ --printed-width: {printed_width}mm }}\n</style></head>"
        )?;
        writeln!(
            out,
            r#"<body data-pause="{}"><h1>{title}</h1><svg class="parts" aria-hidden="true">"#,
            pause.as_millis()
        )?;
        self.definitions(out)?;
        writeln!(out, r#"</svg><main aria-live="polite">"#)?;

        let mut position = start.to_vec();
        let mut figure = |caption: &str, moves: &[Move]| {
            write!(
                out,
                r#"<figure><svg viewBox="0 0 {width} {height}" aria-hidden="true">"#
            )?;
            self.step(&mut position, moves, out)?;
            writeln!(out, "</svg><figcaption>{caption}</figcaption></figure>")
        };
        let mut cost = 0;
        for (number, (sentence, moves)) in (1..).zip(steps) {
            figure(&format!("<b>{number}.</b> {}", escape(&sentence)), moves)?;
            cost += cost_of(moves);
        }
        figure(&format!("<b>Done</b> in {}", counted(cost, "move")), &[])?;
        writeln!(out, "</main>\n{CONTROLS}</body></html>")
    }
}
