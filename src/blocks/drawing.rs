//! What blocks look like.

use super::rules::{BlockRules, COURSE_SHAPES, Terrain};

use crate::report::scene::{Drawing, Ground, Scene, Sprite};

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
        let is_whole_goal = self.only_goal().is_some() && self.exit().is_none();
        for (index, kind) in self.kinds.iter().enumerate() {
            let course_shape = COURSE_SHAPES
                .iter()
                .position(|&shape| *shape == *kind.shape);
            let is_hero = if is_whole_goal {
                course_shape == Some(0)
            } else {
                !kind.goals.is_empty()
            };
            for cell in kind
                .goals
                .iter()
                .filter(|_| is_hero)
                .flat_map(|&goal| self.cells(kind, goal.into()))
            {
                scene.ground[cell] = Ground::Target;
            }
            for piece in kind.pieces.clone() {
                let label = self
                    .marks
                    .as_ref()
                    .map_or(String::new(), |marks| marks.pieces[piece].clone());
                let sprite = Sprite::new(&kind.shape, label, course_shape.unwrap_or(4 + index % 2));
                scene
                    .sprites
                    .push(if is_hero { sprite.into_hero() } else { sprite });
            }
        }
        let goal_caption = if self.has_lanes() {
            "Goal: the red car\nat the right edge"
        } else {
            "Goal: the 2x2\nat the exit"
        };
        Scene {
            exit: self.has_course_goal().then_some(1..3),
            goal_caption: goal_caption.into(),
            ..scene
        }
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
