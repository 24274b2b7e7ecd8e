use super::*;
use crate::rules::Size;
use crate::rules::tiles::{StandardGoal, blank_of};
use crate::search::{Meter, Outcome};
use crate::solver::Algo;
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;

struct Nowhere;

impl TableStore for Nowhere {
    fn contains(&self, _: &str) -> bool {
        false
    }

    fn load(&self, _: &str, _: &str, _: &mut [u8], _: usize) -> bool {
        false
    }

    fn save(&self, _: &str, _: &str, _: &[u8]) {}
}

fn build(rules: &TileRules, heuristic: &'static str) -> Box<dyn Solver> {
    solver(rules, Choice::of(heuristic), Budget::default(), &Nowhere).unwrap()
}

fn solve(solver: &dyn Solver, start: &[u16], threads: usize) -> Outcome<Move> {
    solver.solve(
        start,
        Algo::Idastar.into(),
        &mut Meter::new(Budget { threads: Some(threads), ..Budget::default() }),
    )
}

/// Every solvable board's distance, by the plain rules and the `pathfinding` crate. Shifts cost nothing.
fn distances(tiles: &TileRules) -> HashMap<Position, usize> {
    let rules = Rules::Tiles(tiles.clone());
    let successors = |board: &Position| {
        rules.moves(board).into_iter().map(|step| (rules.after(board, step), step.cost())).collect::<Vec<_>>()
    };
    let reached =
        dijkstra_all(&tiles.goal, successors).into_iter().map(|(board, (_, distance))| (board, distance));
    reached.chain([(tiles.goal.clone(), 0)]).collect()
}

fn shuffled(size: Size, rng: &mut Rng) -> Position {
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
            let rules = TileRules { size, goal: shuffled(size, &mut rng), wraps, free_shifts };
            let distances = distances(&rules);
            assert_eq!(distances.len() as f64, rules.solvable_states(), "{rules:?}");
            for board in (0..200).map(|_| shuffled(size, &mut rng)) {
                assert_eq!(rules.is_solvable(&board), distances.contains_key(&board), "{rules:?} {board:?}");
            }
            for &name in HEURISTICS.iter().filter(|&&name| name != "pdb" || !wraps) {
                assert_consistent(&rules, &*build(&rules, name), &distances, name);
            }
        }
    }
}

fn assert_consistent(
    rules: &TileRules,
    solver: &dyn Solver,
    distances: &HashMap<Position, usize>,
    name: &str,
) {
    let values: HashMap<&Position, f64> =
        distances.keys().map(|board| (board, solver.estimate(board))).collect();
    for (board, &distance) in distances {
        assert!(values[board] <= distance as f64, "{name} overestimates {board:?} in {rules:?}");
        for step in rules.moves(board) {
            let mut next = board.clone();
            rules.apply(&mut next, step);
            assert!(
                values[board] <= values[&next] + step.cost() as f64,
                "{name} drops after {board:?} in {rules:?}"
            );
        }
    }
    for (board, &distance) in
        distances.iter().filter(|&(_, &distance)| distance % 6 == 5 && distance < 24).take(10)
    {
        assert_eq!(
            solve(solver, board, 1).map(|moves| crate::rules::cost_of(&moves)),
            Ok(distance),
            "{name}"
        );
    }
}

#[test]
fn pattern_databases_are_consistent_on_the_whole_8_puzzle() {
    let size = Size { rows: 3, columns: 3 };
    for goal in [StandardGoal::Last, StandardGoal::Snail] {
        let rules = TileRules::new(size, goal.position(size));
        assert_consistent(&rules, &*build(&rules, "pdb"), &distances(&rules), "pdb");
    }
}

/// With every tile in one group the table is no estimate but the distance itself.
#[test]
fn one_table_for_all_tiles_is_exact() {
    let size = Size { rows: 2, columns: 3 };
    let rules = TileRules::new(size, vec![3, 0, 1, 5, 2, 4]);
    let solver = build(&rules, "pdb");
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
        let solvers = ["manhattan", "linear-conflict", "pdb"].map(|name| build(&rules, name));
        for _ in 0..4 {
            let mut board = rules.goal.clone();
            for _ in 0..200 {
                let blank = blank_of(&board);
                board.swap(blank, rng.choice(rules.neighbours(blank)).unwrap());
            }
            let expected = solve(&*solvers[0], &board, 1);
            assert!(expected.is_ok());
            for (solver, threads) in solvers.iter().flat_map(|solver| [(solver, 1), (solver, 5)]) {
                assert_eq!(solve(&**solver, &board, threads), expected, "{rules:?} {board:?}");
            }
        }
    }
}

#[test]
fn euclidean_distance_keeps_its_fractions() {
    let size = Size { rows: 3, columns: 3 };
    let rules = TileRules::new(size, StandardGoal::Last.position(size));
    let value = build(&rules, "euclidean").estimate(&[5, 2, 3, 4, 1, 6, 7, 8, 0]);
    assert!((value - 2.0 * 2f64.sqrt()).abs() < 1e-3, "{value}");
}
