//! What blocks look like.

use super::notation::edge_name;
use super::rules::{BlockRules, COURSE_SHAPES, Kind, Terrain};
use crate::picture::scene::{Drawing, Ground, Opening, Scene, Sprite, is_named_red};
use crate::rules::Direction;
use crate::text::printable;
use std::borrow::Cow;

impl Drawing for BlockRules {
    fn scene(&self) -> Scene {
        let mut scene = Scene::bare(self.size);
        for (cell, ground) in scene.ground.iter_mut().enumerate() {
            *ground = match self.terrain(cell) {
                Terrain::Floor => Ground::Floor,
                Terrain::Wall => Ground::Wall,
                Terrain::Door => Ground::Door,
            };
        }
        scene.exit = self.opening();
        let is_whole_goal =
            self.only_goal().is_some() && self.exit().is_none() && scene.exit.is_none();
        // The first kind of each of the course's shapes has that shape's tone, and every other kind has a new one.
        let mut tones_of_shapes = [0, 1, 2, 3].map(Some);
        let mut last_tone = tones_of_shapes.len() - 1;
        let mut names = self.marks.iter().flat_map(|marks| &marks.pieces);
        let is_red_taken = names.any(|name| is_named_red(name));
        for kind in &self.kinds {
            let course_shape = COURSE_SHAPES
                .iter()
                .position(|&shape| *shape == *kind.shape);
            let is_hero = if is_whole_goal {
                course_shape == Some(0)
            } else {
                !kind.goals.is_empty()
            };
            if is_hero {
                self.mark_targets(kind, &mut scene.ground);
            }
            let tone_of_shape = course_shape.and_then(|shape| tones_of_shapes[shape].take());
            let tone = tone_of_shape.unwrap_or_else(|| {
                last_tone += 1;
                last_tone
            });
            for (piece, &goal) in kind.pieces.clone().zip(&kind.goals) {
                scene.goal.push((piece, goal.into()));
            }
            for piece in kind.pieces.clone() {
                let label = self
                    .marks
                    .as_ref()
                    .map_or(String::new(), |marks| marks.pieces[piece].clone());
                let mut sprite = Sprite::new(&kind.shape, label, tone);
                if is_hero {
                    sprite.make_hero(is_red_taken);
                }
                scene.sprites.push(sprite);
            }
        }
        if let Some(name) = own_name_of_heroes(&scene) {
            scene.heroes_name = name;
        }
        scene.goal_caption = self.goal_caption(&scene, is_whole_goal);
        scene.title = if self.has_lanes() {
            "Rush Hour".into()
        } else if self.has_course_goal() {
            "Hua Rong Dao".into()
        } else {
            format!("Sliding blocks, {}x{}", self.size.rows, self.size.columns)
        };
        scene
    }

    fn places(&self, position: &[u16]) -> Vec<usize> {
        position.iter().map(|&cell| cell.into()).collect()
    }

    fn cells_passed(&self, position: &[u16], from: usize, to: usize) -> Vec<usize> {
        let mut ways = self
            .route_taken(position, from as u16, to as u16)
            .into_iter();
        std::iter::successors(Some(from), |&cell| {
            self.size.offset(cell, ways.next()?.offset())
        })
        .collect()
    }
}

impl BlockRules {
    fn goal_caption(&self, scene: &Scene, is_whole_goal: bool) -> String {
        let is_one = scene.goal.len() == 1;
        let heroes = match own_name_of_heroes(scene) {
            Some(name) => name,
            None if self.has_course_goal() => "the red 2x2".into(),
            None if !is_one => "the red pieces".into(),
            None if self.has_lanes() && scene.exit.is_some() => "the red car".into(),
            None => "the red piece".into(),
        };
        match &scene.exit {
            Some(_) if self.has_course_goal() => format!("Goal: {heroes}\nat the exit"),
            Some(exit) => format!("Goal: {heroes}\nat the {} edge", edge_name(exit.side)),
            None if is_whole_goal => "Goal: every piece\nas on the small board".into(),
            None if is_one => format!("Goal: {heroes}\non its marked place"),
            None => format!("Goal: {heroes}\non their marked places"),
        }
    }

    fn mark_targets(&self, kind: &Kind, ground: &mut [Ground]) {
        for &goal in &kind.goals {
            for cell in self.cells(kind, goal.into()) {
                ground[cell] = if self.terrain(cell) == Terrain::Door {
                    Ground::TargetOnDoor
                } else {
                    Ground::Target
                };
            }
        }
    }

    /// Where the frame is open, if the goal is to get one piece out.
    fn opening(&self) -> Option<Opening> {
        let mut wanted = self.kinds.iter().filter(|kind| !kind.goals.is_empty());
        let kind = wanted.next()?;
        let is_implied = self.marks.as_ref().is_none_or(|marks| marks.implies_goal);
        if wanted.next().is_some()
            || kind.goals.len() > 1
            || !(is_implied || self.has_lanes() || self.has_course_goal())
        {
            return None;
        }
        let (extent, first_column) = kind.extent();
        let (top, column) = self.size.row_and_column(kind.goals[0].into());
        let rows = top..top + extent.rows;
        let columns = column - first_column..column - first_column + extent.columns;
        if let Some(side) = self.exit_side {
            let is_upright = matches!(side, Direction::Up | Direction::Down);
            return Some(Opening {
                side,
                lanes: if is_upright { columns } else { rows },
            });
        }
        // A goal grid names no side, but it may put the piece at one.
        let may_go_across = kind.lane.is_none() || kind.is_horizontal();
        let may_go_upright = kind.lane.is_none() || !kind.is_horizontal();
        let (side, lanes) = if may_go_upright && rows.end == self.size.rows {
            (Direction::Down, columns)
        } else if may_go_across && columns.end == self.size.columns {
            (Direction::Right, rows)
        } else if may_go_across && columns.start == 0 {
            (Direction::Left, rows)
        } else if may_go_upright && rows.start == 0 {
            (Direction::Up, columns)
        } else {
            return None;
        };
        Some(Opening { side, lanes })
    }
}

/// The names of the pieces that the goal is about, where the pieces have names and not mere marks. To call such a
/// piece red would mislead, since it or another may be named for a colour. A label that is not ASCII counts as a name
/// even if it is one character long, as Chinese names are.
fn own_name_of_heroes(scene: &Scene) -> Option<String> {
    let is_name = |sprite: &Sprite| {
        let letters = sprite.label.chars().filter(|c| c.is_alphabetic()).count();
        letters > 1 || !sprite.label.is_ascii()
    };
    let heroes = scene.sprites.iter().filter(|sprite| sprite.is_hero);
    let mut names: Vec<Cow<str>> = heroes.map(|hero| printable(&hero.label)).collect();
    names.dedup();
    (scene.sprites.iter().any(is_name) && !names.is_empty()).then(|| names.join(" and "))
}
