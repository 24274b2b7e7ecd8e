use super::rules::{StandardGoal, TileRules, blank_of};
use crate::rules::{Move, Position, Rules, Size};
use crate::search::{Limits, Stop};
use crate::solver::HeuristicName::{self, Euclidean, LinearConflict, Manhattan, Pdb};
use crate::solver::{Algo, Engines, Settings, Solver};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use rustc_hash::FxHashMap;

fn build(rules: &TileRules, heuristic: HeuristicName) -> Box<dyn Solver> {
    rules
        .build(&Settings::with_heuristic(heuristic), Limits::default(), &())
        .unwrap()
}

fn solve(solver: &dyn Solver, start: &[u16], threads: usize) -> Result<Vec<Move>, Stop> {
    let settings = Settings {
        algo: Algo::Idastar,
        ..Settings::default()
    };
    solver
        .solve(
            start,
            &settings,
            Limits {
                threads: Some(threads),
                ..Limits::default()
            },
        )
        .outcome
}

/// Every solvable board's distance, by the plain rules and the `pathfinding` crate. Shifts cost nothing.
fn distances(rules: &TileRules) -> FxHashMap<Position, usize> {
    let successors = |board: &Position| {
        rules
            .moves(board)
            .into_iter()
            .map(|step| (rules.after(board, step), step.cost()))
            .collect::<Vec<_>>()
    };
    let reached = dijkstra_all(&rules.goal, successors)
        .into_iter()
        .map(|(board, (_, distance))| (board, distance));
    reached.chain([(rules.goal.clone(), 0)]).collect()
}

pub fn shuffled(size: Size, rng: &mut Rng) -> Position {
    let mut board = StandardGoal::First.position(size);
    rng.shuffle(&mut board);
    board
}

#[test]
fn heuristics_are_consistent_and_parity_is_right_on_every_small_board() {
    let mut rng = Rng::with_seed(1);
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (4, 2), (2, 4)] {
        for (wraps, free_shifts) in [(false, false), (true, false), (true, true)] {
            let size = Size { rows, columns };
            let rules = TileRules {
                size,
                goal: shuffled(size, &mut rng),
                wraps,
                free_shifts,
            };
            let distances = distances(&rules);
            assert_eq!(
                distances.len() as f64,
                rules.solvable_states().unwrap(),
                "{rules:?}"
            );
            for board in (0..200).map(|_| shuffled(size, &mut rng)) {
                assert_eq!(
                    rules.has_right_parity(&board),
                    distances.contains_key(&board),
                    "{rules:?} {board:?}"
                );
            }
            for &name in rules
                .heuristics()
                .iter()
                .filter(|&&name| name != Pdb || !wraps)
            {
                assert_consistent(&rules, &*build(&rules, name), &distances, name.name());
            }
        }
    }
}

fn assert_consistent(
    rules: &TileRules,
    solver: &dyn Solver,
    distances: &FxHashMap<Position, usize>,
    name: &str,
) {
    let values: FxHashMap<&Position, f64> = distances
        .keys()
        .map(|board| (board, solver.estimate(board)))
        .collect();
    for (board, &distance) in distances {
        let value = values[board];
        assert!(
            value <= distance as f64,
            "{name} overestimates {board:?} in {rules:?}"
        );
        for step in rules.moves(board) {
            let mut next = board.clone();
            rules.apply(&mut next, step);
            assert!(
                value <= values[&next] + step.cost() as f64,
                "{name} drops after {board:?} in {rules:?}"
            );
        }
    }
    for (board, &distance) in distances
        .iter()
        .filter(|&(_, &distance)| distance % 6 == 5 && distance < 24)
        .take(10)
    {
        assert_eq!(
            solve(solver, board, 1).map(|moves| crate::rules::cost_of(&moves)),
            Ok(distance),
            "{name}"
        );
    }
}

fn assert_tables_consistent_on_8_puzzle(goal: StandardGoal) {
    let size = Size {
        rows: 3,
        columns: 3,
    };
    let rules = TileRules::new(size, goal.position(size));
    assert_consistent(&rules, &*build(&rules, Pdb), &distances(&rules), "pdb");
}

#[test]
fn pattern_databases_are_consistent_on_the_whole_8_puzzle() {
    assert_tables_consistent_on_8_puzzle(StandardGoal::Last);
}

#[test]
#[ignore = "it goes through all 181,440 boards a second time"]
fn pattern_databases_are_consistent_with_the_blank_in_the_middle() {
    assert_tables_consistent_on_8_puzzle(StandardGoal::Snail);
}

/// With every tile in one group the table is no estimate but the distance itself.
#[test]
fn one_table_for_all_tiles_is_exact() {
    let size = Size {
        rows: 2,
        columns: 3,
    };
    let rules = TileRules::new(size, vec![3, 0, 1, 5, 2, 4]);
    let solver = build(&rules, Pdb);
    distances(&rules)
        .into_iter()
        .for_each(|(board, distance)| assert_eq!(solver.estimate(&board), distance as f64));
}

#[test]
fn the_path_depends_on_neither_heuristic_nor_threads() {
    let mut rng = Rng::with_seed(2);
    for (rows, columns) in [(3, 4), (4, 3), (2, 6), (3, 5), (2, 9)] {
        let size = Size { rows, columns };
        let rules = TileRules::new(size, shuffled(size, &mut rng));
        let solvers = [Manhattan, LinearConflict, Pdb].map(|name| build(&rules, name));
        for _ in 0..4 {
            let mut board = rules.goal.clone();
            for _ in 0..200 {
                let blank = blank_of(&board);
                board.swap(blank, rng.choice(rules.neighbours(blank)).unwrap());
            }
            let expected = solve(&*solvers[0], &board, 1);
            assert!(expected.is_ok());
            for (solver, threads) in solvers.iter().flat_map(|solver| [(solver, 1), (solver, 5)]) {
                assert_eq!(
                    solve(&**solver, &board, threads),
                    expected,
                    "{rules:?} {board:?}"
                );
            }
        }
    }
}

#[test]
fn euclidean_distance_keeps_its_fractions() {
    let size = Size {
        rows: 3,
        columns: 3,
    };
    let rules = TileRules::new(size, StandardGoal::Last.position(size));
    let value = build(&rules, Euclidean).estimate(&[5, 2, 3, 4, 1, 6, 7, 8, 0]);
    assert!((value - 2.0 * 2f64.sqrt()).abs() < 1e-3, "{value}");
}

/// Each tile of a walk that never crosses itself is one step from home, so the walk is a shortest solution.
#[test]
fn boards_of_every_width_are_solved() {
    for (rows, columns) in [(4, 4), (5, 5), (6, 6), (7, 9), (10, 10)] {
        let size = Size { rows, columns };
        let rules = TileRules::new(size, StandardGoal::First.position(size));
        let walk: Vec<usize> = (0..columns)
            .chain((1..rows).map(|row| (row + 1) * columns - 1))
            .collect();
        let mut board = rules.goal.clone();
        walk.windows(2)
            .for_each(|pair| board.swap(pair[0], pair[1]));
        let expected: Vec<_> = walk
            .windows(2)
            .rev()
            .map(|pair| Move::slide(pair[1], pair[0]))
            .collect();
        for (algo, heuristic) in [
            (Algo::Idastar, LinearConflict),
            (Algo::Idastar, Euclidean),
            (Algo::Astar, Manhattan),
        ] {
            let answer = build(&rules, heuristic).solve(
                &board,
                &Settings {
                    algo,
                    ..Settings::default()
                },
                Limits::default(),
            );
            assert_eq!(answer.outcome.as_ref(), Ok(&expected), "{size:?} {algo:?}");
        }
    }
}
