//! One step of a solution in a picture: the pieces that it shifts, and the arrow that shows their way.

use super::geometry::{FRAME, Picture, Point};
use crate::rules::{Direction, Move};
use serde::Serialize;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// An arrow begins this far from the middle of its piece, which has the label.
const CLEAR_OF_LABEL: i32 = 15;
const HEAD: i32 = 10;
/// An arrow across the seam ends, and begins again, this far inside the picture.
const MARGIN: i32 = 5;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Journey {
    sprite: usize,
    from: Point,
    to: Point,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Step {
    journeys: Vec<Journey>,
    /// When every row shifts, outlines would only hide the board.
    is_outlined: bool,
    /// An SVG path.
    arrow: String,
    /// The edge by which a piece leaves, to come in at the other.
    #[serde(skip)]
    pub seam: Option<Direction>,
}

impl Picture<'_> {
    /// Makes some moves, and tells what they did.
    pub fn step(&self, position: &mut [u16], moves: &[Move]) -> Step {
        let mut routes = vec![Vec::new(); self.scene.sprites.len()];
        for &step in moves {
            for (sprite, cells) in self.drawing.journeys(position, step) {
                routes[sprite].pop();
                routes[sprite].extend(cells);
            }
            self.drawing.apply(position, step);
        }
        let shift = moves.iter().find(|step| step.ends().is_none());
        let mut step = Step {
            journeys: Vec::new(),
            is_outlined: shift.is_none(),
            arrow: shift.map_or(String::new(), |&shift| self.shift_arrow(shift)),
            seam: None,
        };
        for (sprite, cells) in routes.iter().enumerate() {
            let &[from, .., to] = cells.as_slice() else {
                continue;
            };
            step.journeys.push(Journey {
                sprite,
                from: self.corner(from),
                to: self.corner(to),
            });
            if shift.is_none() {
                step.arrow += &self.arrows(sprite, cells);
                step.seam = self.scene.seam_between(from, to);
            }
        }
        step
    }

    /// The board with its sprites on some cells, before a step.
    pub fn write_step(&self, places: &[usize], step: &Step, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r##"<use href="#board"/>"##)?;
        for (sprite, &cell) in places.iter().enumerate() {
            let (x, y) = self.corner(cell);
            // The piece covers the inner half of its outline, and so the seams between its rectangles.
            if step.is_outlined && step.journeys.iter().any(|journey| journey.sprite == sprite) {
                write!(
                    out,
                    r##"<use href="#p{sprite}" x="{x}" y="{y}" stroke="#111" stroke-width="6"/>"##
                )?;
            }
            write!(out, r##"<use href="#p{sprite}" x="{x}" y="{y}"/>"##)?;
        }
        let path = &step.arrow;
        if !path.is_empty() {
            write!(
                out,
                r#"<g class="arrow" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
            )?;
            write!(
                out,
                r##"<path d="{path}" stroke="#fff" stroke-width="9"/><path d="{path}" stroke="#111" stroke-width="5"/></g>"##
            )?;
        }
        Ok(())
    }

    /// The corners that a sprite passes on its way through some cells. Across the seam they are two stretches:
    /// out at one edge, and in at the other.
    pub fn stretches(&self, cells: &[usize]) -> Vec<Vec<Point>> {
        let corners: Vec<Point> = cells.iter().map(|&cell| self.corner(cell)).collect();
        let Some(side) = self.scene.seam_between(cells[0], cells[cells.len() - 1]) else {
            return vec![corners];
        };
        let to_the_edge = (self.cell.1 / 2 + FRAME) as i32 - MARGIN;
        let down = if side == Direction::Down {
            to_the_edge
        } else {
            -to_the_edge
        };
        let from = corners[0];
        let to = corners[corners.len() - 1];
        vec![
            vec![from, (from.0, from.1 + down)],
            vec![(to.0, to.1 - down), to],
        ]
    }

    fn arrows(&self, sprite: usize, cells: &[usize]) -> String {
        let (right, down) = self.middles[sprite];
        let mut stretches = self.stretches(cells);
        let beyond_label =
            self.shift_beyond_label(sprite) * heading(stretches[0][0], stretches[0][1]).0;
        for point in stretches.iter_mut().flatten() {
            *point = (point.0 + right + beyond_label, point.1 + down);
        }
        let first = &mut stretches[0];
        let (right, down) = heading(first[0], first[1]);
        first[0].0 += CLEAR_OF_LABEL * right;
        first[0].1 += CLEAR_OF_LABEL * down;
        stretches
            .iter()
            .map(|points| arrow_through(points))
            .collect()
    }

    /// How much farther along an arrow must lie that sets out sideways, to leave a long label readable.
    fn shift_beyond_label(&self, sprite: usize) -> i32 {
        /// Half the width of an arrow with its halo.
        const HALO: i32 = 5;
        if self.scene.has_narrow_cells {
            return 0;
        }
        let sprite = &self.scene.sprites[sprite];
        // A character is about two thirds as wide as its font is high.
        let half_width = self.font_size(sprite) * sprite.label.width() as i32 / 3;
        (half_width + HALO - CLEAR_OF_LABEL).max(0)
    }

    /// It runs the height of the board, between two columns.
    fn shift_arrow(&self, shift: Move) -> String {
        let (x, _) = self.corner(self.scene.size.columns / 2);
        let top = (x, MARGIN);
        let bottom = (x, self.size().1 as i32 - MARGIN);
        if shift == Move::ShiftUp {
            arrow_through(&[bottom, top])
        } else {
            arrow_through(&[top, bottom])
        }
    }
}

fn heading(from: Point, to: Point) -> Point {
    ((to.0 - from.0).signum(), (to.1 - from.1).signum())
}

fn arrow_through(points: &[Point]) -> String {
    let tip = points[points.len() - 1];
    let (right, down) = heading(points[points.len() - 2], tip);
    let barb = |side: i32| {
        (
            tip.0 - HEAD * (right + side * down),
            tip.1 - HEAD * (down + side * right),
        )
    };
    let line =
        |points: &[Point]| -> String { points.iter().map(|(x, y)| format!(" {x} {y}")).collect() };
    format!("M{}M{}", line(points), line(&[barb(1), tip, barb(-1)]))
}
