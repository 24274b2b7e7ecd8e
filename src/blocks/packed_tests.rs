//! The main job's board against the plain rules and the general engine.

use super::packed::Packed;
use super::rules::BlockRules;
use super::solvers::{general, packed};
use super::tests::{METRICS, assert_moves_follow_rules, random_course_board, solve};
use crate::family::Notation;
use crate::huarong::text;
use crate::rounds::rounds;
use crate::rules::{Metric, Position, Rules};
use crate::search::Limits;
use crate::solver::HeuristicName::{Advanced, Manhattan};
use crate::solver::{Algo, Engine, Settings};
use crate::text::Dialect;
use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

#[test]
fn moves_are_those_of_the_plain_rules() {
    let mut rng = Rng::with_seed(1);
    for round in 0..rounds(600) {
        let (rules, start) = random_course_board(&mut rng, METRICS[round % 3]);
        assert!(Packed::can_hold(&rules));
        assert_moves_follow_rules(&Packed::new(&rules, true), &rules, &start);
    }
}

#[test]
fn a_board_is_written_as_the_plain_rules_write_it() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(300) {
        let (rules, start) = random_course_board(&mut rng, Metric::Step);
        let board = Packed::new(&rules, true).pack(&start);
        let mut written = Vec::new();
        text::write(&[board], &mut written).unwrap();
        let expected = rules.draw(Dialect::Symbols, &start) + "\n";
        assert_eq!(String::from_utf8(written).unwrap(), expected);
        assert_eq!(
            text::read(expected.as_bytes()),
            (expected.matches('1').count() == 4).then_some(board)
        );
    }
}

/// The quick reader may pass on any file, but must not accept one that the general reader refuses.
#[test]
fn the_two_readers_agree_on_mistyped_boards() {
    let mut rng = Rng::with_seed(4);
    let mut accepted = 0;
    let boards = rounds(200);
    for _ in 0..boards {
        let (rules, start) = random_course_board(&mut rng, Metric::Step);
        let clean = rules.draw(Dialect::Symbols, &start).into_bytes();
        for _ in 0..100 {
            let mut file = clean.clone();
            for _ in 0..rng.usize(1..3) {
                file[rng.usize(..25)] = rng.choice(*b"12<>^v..\n x").unwrap();
            }
            let Some(board) = text::read(&file) else {
                continue;
            };
            let file = String::from_utf8(file).unwrap();
            let problem = crate::reader::read(&file, &Default::default()).unwrap();
            let mut written = Vec::new();
            text::write(&[board], &mut written).unwrap();
            assert_eq!(written, (problem.draw(&problem.start) + "\n").as_bytes());
            accepted += 1;
        }
    }
    assert!(accepted > 5 * boards, "{accepted}");
}

#[test]
fn the_general_engine_writes_the_same_solutions() {
    let mut rng = Rng::with_seed(3);
    let mut solved = 0;
    let boards = rounds(18);
    for round in 0..boards {
        let (rules, start) = random_course_board(&mut rng, METRICS[round % 3]);
        for (algo, heuristic) in [
            (Algo::Astar, Some(Manhattan)),
            (Algo::Astar, Some(Advanced)),
            (Algo::Bfs, None),
            (Algo::Dfs, None),
        ] {
            let moves = solve(packed, &rules, &start, algo, heuristic);
            assert_eq!(
                moves,
                solve(general, &rules, &start, algo, heuristic),
                "{algo:?} {rules:?} {start:?}"
            );
            solved += usize::from(moves.is_ok_and(|moves| moves.len() > 3));
        }
    }
    assert!(
        solved > boards,
        "only {solved} of the boards took any solving"
    );
}

/// The true distances come from the plain rules and a search of this test's own.
#[test]
fn advanced_is_admissible_consistent_and_dominant_on_every_standard_board() {
    let mut boards = 0;
    let mut solvable = 0;
    let mut hardest = 0;
    let mut above = 0;
    for wide in 0..=5 {
        let rules = BlockRules::standard(wide, Metric::Step);
        let [advanced, manhattan] = [Advanced, Manhattan].map(|name| {
            packed(&rules, &Settings::with_heuristic(name), Limits::default()).unwrap()
        });
        let all = rules
            .population(usize::MAX, Limits::default())
            .unwrap()
            .unwrap();
        let all: Vec<Position> = all.iter().map(<[u16]>::to_vec).collect();
        let index: FxHashMap<&Position, usize> = all.iter().zip(0..).collect();
        let neighbours_of = |board: &Position| -> Vec<usize> {
            rules
                .moves(board)
                .into_iter()
                .map(|step| index[&rules.canonical(&rules.after(board, step))])
                .collect()
        };
        let neighbours: Vec<_> = all.iter().map(neighbours_of).collect();

        let mut distances = vec![f64::INFINITY; all.len()];
        let mut layer: FxHashSet<usize> = (0..all.len())
            .filter(|&board| rules.is_goal(&all[board]))
            .collect();
        for distance in 0.. {
            layer
                .iter()
                .for_each(|&board| distances[board] = f64::from(distance));
            solvable += layer.len();
            layer = layer
                .iter()
                .flat_map(|&board| &neighbours[board])
                .copied()
                .filter(|&next| distances[next].is_infinite())
                .collect();
            if layer.is_empty() {
                hardest = hardest.max(distance);
                break;
            }
        }

        let values: Vec<f64> = all.iter().map(|board| advanced.estimate(board)).collect();
        for (board, position) in all.iter().enumerate() {
            let row = position[0] / 4;
            let column = position[0] % 4;
            let to_exit = f64::from(3 - row + column.abs_diff(1));
            assert_eq!(manhattan.estimate(position), to_exit);
            assert!(
                to_exit <= values[board] && values[board] <= distances[board],
                "{position:?}"
            );
            assert!(
                neighbours[board]
                    .iter()
                    .all(|&next| values[board] <= values[next] + 1.0),
                "{position:?}"
            );
            above += usize::from(values[board] > to_exit);
        }
        boards += all.len();
    }
    assert_eq!((boards, solvable, hardest), (363_480, 267_115, 179));
    assert!(above > boards / 2);
}
