//! The empty board in SVG: its frame, the gaps in that, and the kinds of floor.

use super::geometry::{FRAME, LABELS, Picture, escape};
use super::scene::{Ground, Opening};
use crate::rules::Direction;
use std::io::{self, Write};

const WOOD: &str = "#5b4636";
const FLOOR: &str = "#f4ecdc";
const TARGET: &str = "#f2b8b0";
const DOOR: &str = "#c2a15c";
const SEAM: &str = "#a9d3ee";

/// Left, top, width and height.
type Area = [usize; 4];

fn fill([x, y, width, height]: Area, colour: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#
    )
}

impl Picture<'_> {
    pub fn board(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        let (floor_width, floor_height) = self.floor_size();
        fill([0, 0, width, height], WOOD, out)?;
        fill([FRAME, FRAME, floor_width, floor_height], FLOOR, out)?;
        for (cell, &ground) in self.scene.ground.iter().enumerate() {
            self.ground(cell, ground, out)?;
        }
        if let Some(exit) = &self.scene.exit {
            fill(self.gap(exit), TARGET, out)?;
        }
        if self.scene.wraps {
            for side in [Direction::Up, Direction::Down] {
                fill(
                    self.gap(&Opening {
                        side,
                        lanes: 0..self.scene.size.columns,
                    }),
                    SEAM,
                    out,
                )?;
            }
        }
        for (column, label) in &self.scene.column_labels {
            let x = FRAME + column * self.cell.0 + self.cell.0 / 2;
            let y = height - (FRAME + LABELS) / 2;
            write!(
                out,
                r##"<text x="{x}" y="{y}" dy=".35em" font-size="20" fill="#fff">{}</text>"##,
                escape(label)
            )?;
        }
        writeln!(out)
    }

    /// The colours of the floor that this board has, and what each means.
    pub fn key(&self) -> Vec<(&'static str, String)> {
        let has = |ground: Ground| self.scene.ground.contains(&ground);
        let mut key = Vec::new();
        if has(Ground::Target) || has(Ground::TargetOnDoor) {
            key.push((TARGET, format!("where {} must go", self.scene.heroes_name)));
        }
        if has(Ground::Door) || has(Ground::TargetOnDoor) {
            key.push((DOOR, "door, which not every piece may enter".into()));
        }
        if has(Ground::Wall) {
            key.push((WOOD, "wall".into()));
        }
        if self.scene.wraps {
            key.push((SEAM, "open edge, which leads to the other".into()));
        }
        key
    }

    fn floor_size(&self) -> (usize, usize) {
        (
            self.scene.size.columns * self.cell.0,
            self.scene.size.rows * self.cell.1,
        )
    }

    fn ground(&self, cell: usize, ground: Ground, out: &mut dyn Write) -> io::Result<()> {
        const PEG_WIDTH: usize = 5;
        let (width, height) = self.cell;
        let (row, column) = self.scene.size.row_and_column(cell);
        let x = FRAME + column * width;
        let y = FRAME + row * height;
        let whole = [x, y, width, height];
        match ground {
            Ground::Floor => Ok(()),
            Ground::Wall => fill(whole, WOOD, out),
            Ground::Door => fill(whole, DOOR, out),
            Ground::Target => fill(whole, TARGET, out),
            Ground::TargetOnDoor => {
                fill(whole, DOOR, out)?;
                fill(
                    [x + width / 4, y + height / 4, width / 2, height / 2],
                    TARGET,
                    out,
                )
            }
            Ground::Peg => fill(
                [x + (width - PEG_WIDTH) / 2, y, PEG_WIDTH, height],
                WOOD,
                out,
            ),
        }
    }

    fn gap(&self, Opening { side, lanes }: &Opening) -> Area {
        let (floor_width, floor_height) = self.floor_size();
        let (width, height) = self.cell;
        let across = |y: usize| [FRAME + lanes.start * width, y, lanes.len() * width, FRAME];
        let upright = |x: usize| [x, FRAME + lanes.start * height, FRAME, lanes.len() * height];
        match side {
            Direction::Up => across(0),
            Direction::Down => across(FRAME + floor_height),
            Direction::Left => upright(0),
            Direction::Right => upright(FRAME + floor_width),
        }
    }
}
