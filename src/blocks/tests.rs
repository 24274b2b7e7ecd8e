use super::bit_layout::Layout;
use super::general::{BlockEngine, Blocks};
use super::rules::{BlockRules, COURSE_SIZE, EXIT, Kind, Terrain};
use super::solvers::general;
use crate::rules::{Metric, Move, Position, Rules, Size};
use crate::search::{self, Limits, Meter, Priority, State, Stop};
use crate::solver::HeuristicName::{self, Advanced};
use crate::solver::{Algo, Engine, Engines, Settings, Solver};
use fastrand::Rng;

pub const METRICS: [Metric; 3] = [Metric::Step, Metric::Line, Metric::Piece];

type Build = fn(&BlockRules, &Settings, Limits) -> anyhow::Result<Box<dyn Solver>>;

pub fn solve(
    build: Build,
    rules: &BlockRules,
    start: &[u16],
    algo: Algo,
    heuristic: Option<HeuristicName>,
) -> Result<Vec<Move>, Stop> {
    let settings = Settings {
        algo,
        heuristic,
        ..Settings::default()
    };
    build(rules, &settings, Limits::default())
        .unwrap()
        .solve(start, &settings, Limits::default())
        .outcome
}

/// Drops the pieces on the board at random, if they happen to fit.
fn scatter(rules: &BlockRules, rng: &mut Rng) -> Option<Position> {
    let mut position = Vec::new();
    let mut is_covered = vec![false; rules.size.cells()];
    for piece in 0..rules.piece_count() {
        let kind = rules.kind_of(piece);
        let is_free = |&first: &usize| {
            rules.fits(kind, first) && rules.cells(kind, first).all(|cell| !is_covered[cell])
        };
        let first = rng.choice((0..is_covered.len()).filter(is_free).collect::<Vec<_>>())?;
        rules
            .cells(kind, first)
            .for_each(|cell| is_covered[cell] = true);
        position.push(first as u16);
    }
    Some(rules.canonical(&position))
}

fn wander(rules: &BlockRules, from: &[u16], rng: &mut Rng) -> Position {
    let step = |position: Position, _| {
        rng.choice(rules.moves(&position))
            .map_or(position.clone(), |step| rules.after(&position, step))
    };
    rules.canonical(&(0..300).fold(from.to_vec(), step))
}

/// Two or three empty cells. The goal is the exit, or a whole board that may have any number of 2x2s.
pub fn random_course_board(rng: &mut Rng, metric: Metric) -> (BlockRules, Position) {
    loop {
        let has_exit = rng.u8(..3) > 0;
        let big = if has_exit { 1 } else { rng.usize(0..3) };
        let wide = rng.usize(0..5);
        let tall = rng.usize(0..5);
        let Some(single @ ..6) = rng.usize(17..19).checked_sub(4 * big + 2 * (wide + tall)) else {
            continue;
        };
        let mut rules = BlockRules {
            metric,
            ..BlockRules::with_course_pieces(COURSE_SIZE, [big, wide, tall, single])
        };
        let Some(start) = scatter(&rules, rng) else {
            continue;
        };
        if has_exit {
            rules.kinds[0].goals.push(EXIT);
        } else {
            let goal = wander(
                &BlockRules {
                    metric: Metric::Step,
                    ..rules.clone()
                },
                &start,
                rng,
            );
            rules
                .kinds
                .iter_mut()
                .for_each(|kind| kind.goals = goal[kind.pieces.clone()].to_vec());
        }
        return (rules, start);
    }
}

/// Odd shapes, with walls and doors as often symmetric as not, and a goal for some of the pieces.
pub fn random_grid(
    rng: &mut Rng,
    size: Size,
    most_of_a_kind: usize,
    metric: Metric,
) -> (BlockRules, Position) {
    const SHAPES: [&[(i8, i8)]; 8] = [
        &[(0, 0), (1, -1), (1, 0), (1, 1)],
        &[(0, 0), (0, 1), (1, 0)],
        &[(0, 0), (0, 1), (1, 1)],
        &[(0, 0), (0, 2)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0)],
        &[(0, 0)],
    ];
    loop {
        let mut terrain = vec![Terrain::Floor; size.cells()];
        for _ in 0..rng.usize(..3) {
            let cell = rng.usize(..size.cells());
            let ground = if rng.bool() {
                Terrain::Wall
            } else {
                Terrain::Door
            };
            let (row, column) = size.row_and_column(cell);
            (
                terrain[cell],
                terrain[row * size.columns
                    + if rng.bool() {
                        column
                    } else {
                        size.columns - 1 - column
                    }],
            ) = (ground, ground);
        }
        let mut kinds = Vec::new();
        let mut end = 0;
        for (index, shape) in SHAPES.into_iter().enumerate() {
            let opens_doors = index % 3 == 0;
            let count = if opens_doors {
                1
            } else {
                rng.usize(1..=most_of_a_kind)
            };
            if rng.u8(..5) < 2 {
                kinds.push(Kind {
                    opens_doors,
                    ..Kind::new(shape.into(), end..end + count)
                });
                end += count;
            }
        }
        let mut rules = BlockRules {
            exit_side: None,
            size,
            terrain,
            kinds,
            marks: None,
            metric,
        };
        let (Some(start), Some(goal)) = (scatter(&rules, rng), scatter(&rules, rng)) else {
            continue;
        };
        let is_whole = rng.u8(..4) == 0;
        for kind in &mut rules.kinds {
            kind.goals.clear();
            for &cell in &goal[kind.pieces.clone()] {
                if is_whole || rng.bool() {
                    kind.goals.push(cell);
                }
            }
        }
        if rules.kinds.iter().any(|kind| !kind.goals.is_empty()) {
            return (rules, start);
        }
    }
}

pub fn assert_moves_follow_rules<S: State>(
    engine: &dyn BlockEngine<S>,
    rules: &BlockRules,
    start: &[u16],
) {
    let state = engine.pack(start);
    assert_eq!(engine.unpack(state), start);
    assert_eq!(engine.is_goal(state), rules.is_goal(start));
    let mut successors = Vec::new();
    let mut batch = Vec::new();
    engine.successors(state, &mut successors);
    let found: Vec<_> = successors
        .iter()
        .map(|&next| (engine.move_between(state, next), engine.unpack(next)))
        .collect();
    let expected: Vec<_> = rules
        .moves(start)
        .into_iter()
        .map(|step| (step, rules.canonical(&rules.after(start, step))))
        .collect();
    assert_eq!(found, expected, "{rules:?} {start:?}");
    assert!(found.len() <= engine.most_successors());

    engine.expand(&[state], &mut batch);
    let mut folded: Vec<_> = successors
        .iter()
        .map(|&next| engine.unpack(engine.fold(next)))
        .collect();
    let mut batch: Vec<_> = batch.iter().map(|&next| engine.unpack(next)).collect();
    folded.sort();
    batch.sort();
    assert_eq!(batch, folded, "{rules:?} {start:?}");
}

#[test]
fn moves_are_those_of_the_plain_rules_at_every_width() {
    fn test<const CELLS: usize, const WORDS: usize>(
        rows: usize,
        columns: usize,
        most_of_a_kind: usize,
        rounds: usize,
    ) {
        let mut rng = Rng::with_seed(1);
        for round in 0..rounds {
            let (rules, start) = random_grid(
                &mut rng,
                Size { rows, columns },
                most_of_a_kind,
                METRICS[round % 3],
            );
            assert!(Layout::of(&rules).words <= WORDS);
            assert_moves_follow_rules(&Blocks::<CELLS, WORDS>::new(&rules, true), &rules, &start);
        }
    }
    test::<1, 2>(4, 5, 6, 300);
    test::<2, 6>(7, 8, 8, 60);
    test::<2, 6>(9, 11, 8, 60);
    test::<16, 24>(17, 19, 20, 12);
    test::<16, 88>(32, 32, 40, 3);
}

/// The `pathfinding` crate's BFS takes successors in order, so it too finds the first shortest solution.
#[test]
fn every_optimal_search_finds_the_first_shortest_solution_in_every_metric() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for round in 0..600 {
        let metric = METRICS[round % 3];
        let (rules, start) = random_grid(
            &mut rng,
            Size {
                rows: 3,
                columns: 4,
            },
            2,
            metric,
        );
        let after = |position: &Position, step| rules.canonical(&rules.after(position, step));
        let successors = |position: &Position| {
            rules
                .moves(position)
                .into_iter()
                .map(|step| after(position, step))
                .collect::<Vec<_>>()
        };
        let expected =
            pathfinding::prelude::bfs(&start, successors, |position| rules.is_goal(position))
                .ok_or(Stop::Unsolvable);
        solved += usize::from(expected.as_ref().is_ok_and(|states| states.len() > 2));

        let is_short = expected.as_ref().map_or(true, |states| states.len() < 7);
        let astars = rules
            .heuristics()
            .iter()
            .map(|&name| (Algo::Astar, Some(name)));
        for (algo, heuristic) in astars
            .chain([(Algo::Bfs, None)])
            .chain(is_short.then_some((Algo::Idastar, Some(Advanced))))
        {
            let states = solve(general, &rules, &start, algo, heuristic).map(|moves| {
                let mut moves = moves.into_iter();
                std::iter::successors(Some(start.clone()), |position| {
                    Some(after(position, moves.next()?))
                })
                .collect()
            });
            assert_eq!(states, expected, "{algo:?} {heuristic:?} {rules:?}");
        }
    }
    assert!(solved > 100, "only {solved} of the grids took any solving");
}

#[test]
fn the_deep_search_writes_what_astar_does_even_through_its_scratch_file() {
    let mut rng = Rng::with_seed(3);
    let disk = search::tests::Disk::default();
    for round in 0..30 {
        let (rules, start) = random_course_board(&mut rng, METRICS[round % 3]);
        let engine = std::sync::Arc::new(Blocks::<1, 2>::new(&rules, true));
        let manhattan = super::heuristics::manhattan(engine.clone(), &rules);
        let start = engine.pack(&start);
        let limits = Limits {
            host: &disk,
            threads: Some(1 + round % 4),
            ..Limits::default()
        };
        let mut deep = Meter::new(limits);
        let mut plain = Meter::new(limits);
        assert_eq!(
            search::external_astar(
                &*engine,
                search::Consistent::new(&manhattan).unwrap(),
                start,
                1 << (10 + round % 10),
                &mut deep
            ),
            search::astar(
                &*engine,
                &manhattan,
                Priority::FIRST_SHORTEST,
                start,
                &mut plain
            )
        );
        assert_eq!(deep.counters, plain.counters);
    }
    assert!(disk.0.into_inner() >= 5);
}

/// The engine treats a piece's first four cells apart from the rest, so each later one must block in its turn.
#[test]
fn every_cell_of_a_large_piece_can_be_blocked() {
    for text in [
        "XXXXX\n....a\n\n.....\nXXXXX",
        "XXXXXX\n....a.\n\n......\nXXXXXX",
        "XXX.\nXXXa\nXXX.\n\n.XXX\n.XXX\n.XXX",
    ] {
        let problem = crate::reader::read(text, &Default::default()).unwrap();
        let family: &dyn std::any::Any = &*problem.family;
        let rules: &BlockRules = family.downcast_ref().unwrap();
        assert_moves_follow_rules(&Blocks::<1, 2>::new(rules, true), rules, &problem.start);
    }
}
