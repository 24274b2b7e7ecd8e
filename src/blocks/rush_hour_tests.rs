//! The engine for Rush Hour against the plain rules.

use super::merged::{merge_like_pieces, reordered};
use super::rules::{BlockRules, Kind, Terrain, straight};
use super::rush_hour::Lanes;
use super::tests::{METRICS, assert_moves_follow_rules};
use crate::rules::{Metric, Position, Rules, Size};
use fastrand::Rng;

/// Up to 16 cars of any length, and some walls, on a board of up to 8x8. The first car has a goal.
fn random_cars(rng: &mut Rng, metric: Metric) -> (BlockRules, Position) {
    let size = Size {
        rows: rng.usize(2..=8),
        columns: rng.usize(2..=8),
    };
    let terrain: Vec<Terrain> = (0..size.cells())
        .map(|_| {
            if rng.u8(..12) == 0 {
                Terrain::Wall
            } else {
                Terrain::Floor
            }
        })
        .collect();
    let mut is_free: Vec<bool> = terrain.iter().map(|&cell| cell == Terrain::Floor).collect();
    let mut kinds = Vec::new();
    let mut start = Vec::new();
    for _ in 0..40 {
        let first = rng.usize(..size.cells());
        let (row, column) = size.row_and_column(first);
        let is_horizontal = rng.bool();
        let length = rng.choice([2, 2, 2, 3, 3, 4, 7]).unwrap();
        let shape = straight(length, is_horizontal);
        let cells: Option<Vec<usize>> = shape
            .iter()
            .map(|&offset| size.offset(first, offset).filter(|&cell| is_free[cell]))
            .collect();
        let Some(cells) = cells else {
            continue;
        };
        if kinds.len() == 16 {
            continue;
        }
        for cell in cells {
            is_free[cell] = false;
        }
        kinds.push(Kind {
            lane: Some(if is_horizontal { row } else { column }),
            goals: if kinds.is_empty() {
                vec![first as u16]
            } else {
                Vec::new()
            },
            ..Kind::new(shape.into(), start.len()..start.len() + 1)
        });
        start.push(first as u16);
    }
    (
        BlockRules {
            exit_side: None,
            size,
            terrain,
            kinds,
            marks: None,
            metric,
        },
        start,
    )
}

#[test]
fn moves_are_those_of_the_plain_rules() {
    let mut rng = Rng::with_seed(1);
    for round in 0..1000 {
        let (mut rules, mut position) = random_cars(&mut rng, METRICS[round % 3]);
        if let Some((merged, order)) = merge_like_pieces(&rules) {
            position = reordered(&position, &order);
            rules = merged;
        }
        assert!(Lanes::can_hold(&rules));
        let engine = Lanes::new(&rules);
        for _ in 0..4 {
            assert_moves_follow_rules(&engine, &rules, &rules.canonical(&position));
            if let Some(step) = rng.choice(rules.moves(&position)) {
                rules.apply(&mut position, step);
            }
        }
    }
}
