use super::lanes::Task;
use super::*;
use crate::blocks::tests::{assert_moves_follow_rules, random_course_board, solve};
use crate::rules::Rules;
use crate::solver::Algo;
use fastrand::Rng;
use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

const METRICS: [Metric; 3] = [Metric::Step, Metric::Line, Metric::Piece];

#[test]
fn moves_are_those_of_the_plain_rules() {
    let mut rng = Rng::with_seed(1);
    for round in 0..3000 {
        let (rules, start) = random_course_board(&mut rng, METRICS[round % 3]);
        assert!(fits(&rules));
        assert_moves_follow_rules(&HuaRong::new(&rules, true), &rules, &start);
    }
}

#[test]
fn one_lane_and_the_widest_lanes_agree_with_the_ordered_moves() {
    let mut rng = Rng::with_seed(2);
    for (metric, folds) in METRICS.into_iter().flat_map(|metric| [(metric, true), (metric, false)]) {
        let engine = HuaRong::new(&BlockRules::standard(1, metric), folds);
        let node = |g| {
            let (rules, start) = random_course_board(&mut rng, metric);
            Node { state: HuaRong::new(&rules, false).pack(&start), g }
        };
        let nodes: Vec<_> = (0..999).map(node).collect();
        let successors = |node: &Node<Board>| {
            let g = node.g + 1;
            engine.successor_list(node.state).into_iter().map(move |(_, next)| (g, next))
        };
        let mut expected: Vec<_> =
            nodes.iter().flat_map(successors).map(|(g, next)| (g, engine.fold(next).0)).collect();
        expected.sort_unstable();

        let (mut narrow, mut wide) = (Vec::new(), Vec::new());
        batch::Expansion { nodes: &nodes, metric, folds, children: &mut narrow }.run::<u64>();
        engine.expand(&nodes, &mut wide);
        for children in [narrow, wide] {
            let mut found: Vec<_> = children.iter().map(|child| (child.g, child.state.0)).collect();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn the_general_engine_writes_the_same_solutions() {
    let mut rng = Rng::with_seed(3);
    let mut solved = 0;
    for round in 0..150 {
        let (rules, start) = random_course_board(&mut rng, METRICS[round % 3]);
        for (algo, heuristic) in [
            (Algo::Astar, Some("manhattan")),
            (Algo::Astar, Some("advanced")),
            (Algo::Bfs, None),
            (Algo::Dfs, None),
        ] {
            let packed = solve(solver, &rules, &start, algo, heuristic);
            assert_eq!(
                packed,
                solve(blocks::solver, &rules, &start, algo, heuristic),
                "{algo:?} {rules:?} {start:?}"
            );
            solved += usize::from(packed.is_ok_and(|moves| moves.len() > 3));
        }
    }
    assert!(solved > 150, "only {solved} of the boards took any solving");
}

/// The true distances come from the plain rules and a search of this test's own.
#[test]
fn advanced_is_admissible_consistent_and_dominant_on_every_standard_board() {
    let (mut boards, mut solvable, mut hardest, mut above) = (0, 0, 0, 0);
    for wide in 0..=5 {
        let blocks = BlockRules::standard(wide, Metric::Step);
        let [advanced, manhattan] = ["advanced", "manhattan"]
            .map(|name| solver(&blocks, Choice::of(name), Budget::default()).unwrap());
        let all = blocks.arrangements(usize::MAX).unwrap();
        let rules = Rules::Blocks(blocks);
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
        let mut layer: FxHashSet<usize> =
            (0..all.len()).filter(|&board| rules.is_goal(&all[board])).collect();
        for distance in 0.. {
            layer.iter().for_each(|&board| distances[board] = f64::from(distance));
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
            let (row, column) = (position[0] / 4, position[0] % 4);
            let to_exit = f64::from(3 - row + column.abs_diff(1));
            assert_eq!(manhattan.estimate(position), to_exit);
            assert!(to_exit <= values[board] && values[board] <= distances[board], "{position:?}");
            assert!(
                neighbours[board].iter().all(|&next| values[board] <= values[next] + 1.0),
                "{position:?}"
            );
            above += usize::from(values[board] > to_exit);
        }
        boards += all.len();
    }
    assert_eq!((boards, solvable, hardest), (363_480, 267_115, 179));
    assert!(above > boards / 2);
}

#[test]
fn the_classic_layout_reaches_its_known_number_of_states() {
    let engine = HuaRong::new(&BlockRules::standard(1, Metric::Step), true);
    let start = engine.pack(&[1, 9, 0, 3, 8, 11, 13, 14, 16, 19]);
    assert_eq!(
        bfs_reach(start, |&board| engine.successor_list(board).into_iter().map(|(_, next)| next)).count(),
        25_955
    );
}
