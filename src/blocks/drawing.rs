//! Blocks on a screen: their picture, and their keys.

use super::rules::{BlockRules, COURSE_SHAPES, Terrain};
use crate::family::{Controls, Grip};
use crate::report::scene::{Drawing, Ground, Scene, Sprite};
use crate::rules::{Direction, Move, Position};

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

impl Controls for BlockRules {
    fn grip(&self) -> Grip {
        Grip::Piece
    }

    fn keys(&self) -> &'static str {
        "arrows slide   Tab picks a piece"
    }

    /// If the selected piece is blocked and just one other can go that way, that is the one meant.
    fn push(&self, position: &[u16], selected: Option<usize>, way: Direction) -> Option<Move> {
        let owners = self.owners(position);
        let step_of = |piece: usize| {
            let from = position[piece].into();
            self.step(&owners, piece, from, way)
                .map(|to| Move::slide(from, to))
        };
        let others: Vec<Move> = (0..position.len()).filter_map(step_of).collect();
        selected
            .and_then(step_of)
            .or(others.first().copied().filter(|_| others.len() == 1))
    }

    fn hint(&self, position: &[u16], step: Move) -> String {
        let route: Vec<_> = self
            .route_of(position, step)
            .into_iter()
            .map(Direction::name)
            .collect();
        format!("slide the selected piece {}", route.join(", "))
    }

    /// The steps of one piece in a row may be a single move.
    fn cost_of_turns(&self, turns: &[(Position, Move)]) -> usize {
        let runs = turns.chunk_by(|(_, first), (_, next)| {
            first.ends().map(|ends| ends.1) == next.ends().map(|ends| ends.0)
        });
        let route = |run: &[(Position, Move)]| {
            run.iter()
                .flat_map(|(before, step)| self.route_of(before, *step))
                .collect::<Vec<_>>()
        };
        runs.map(|run| self.metric.cost(&route(run))).sum()
    }
}
