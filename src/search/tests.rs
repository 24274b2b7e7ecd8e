//! Every algorithm on random graphs, against the `pathfinding` crate.

use super::*;
use fastrand::Rng;
use pathfinding::prelude as peer;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// A state is the number of a vertex, and the start is 0.
#[derive(Debug)]
pub struct Graph {
    neighbours: Vec<Vec<u64>>,
    goals: Vec<u64>,
}

impl Graph {
    /// Edges join nearby numbers, so that paths are long and there are many of one length.
    pub fn random(rng: &mut Rng, vertices: u64) -> Graph {
        let mut neighbours = vec![Vec::new(); vertices as usize];
        for _ in 0..vertices * 2 {
            let from = rng.u64(..vertices - 1);
            let to = (from + rng.u64(1..8)).min(vertices - 1);
            if !neighbours[from as usize].contains(&to) {
                neighbours[from as usize].push(to);
                neighbours[to as usize].push(from);
            }
        }
        Graph {
            neighbours,
            goals: (0..rng.usize(1..3)).map(|_| rng.u64(..vertices)).collect(),
        }
    }

    /// The peer's BFS takes successors in order, so it too finds the first shortest solution.
    pub fn first_shortest(&self, from: u64) -> Outcome<u64> {
        peer::bfs(
            &from,
            |&state| self.neighbours[state as usize].clone(),
            |&state| self.is_goal(state),
        )
        .ok_or(Stop::Unsolvable)
    }

    /// The true distance, divided by `divisor`.
    pub fn heuristic(&self, divisor: u32) -> Estimate {
        let distance = |from| {
            self.first_shortest(from)
                .map_or(0, |path| path.len() as u32 - 1)
        };
        let values: Vec<u32> = (0..self.neighbours.len() as u64)
            .map(|state| distance(state) / divisor)
            .collect();
        Estimate::new(Quality::Consistent, move |state| values[state[0] as usize])
    }

    #[track_caller]
    pub fn length_of(&self, path: &[u64]) -> usize {
        assert!(
            path[0] == 0 && self.is_goal(path[path.len() - 1]),
            "{path:?}"
        );
        assert!(
            path.windows(2)
                .all(|pair| self.neighbours[pair[0] as usize].contains(&pair[1])),
            "{path:?}"
        );
        path.len() - 1
    }
}

impl Puzzle<u64> for Graph {
    fn is_goal(&self, state: u64) -> bool {
        self.goals.contains(&state)
    }

    fn successors(&self, state: u64, out: &mut Vec<u64>) {
        out.extend(&self.neighbours[state as usize]);
    }

    fn most_successors(&self) -> usize {
        16
    }
}

pub fn graphs(count: usize, vertices: u64) -> impl Iterator<Item = Graph> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(move |_| Graph::random(&mut rng, vertices))
}

/// A host with a disk, which counts the scratch files that it gives out.
#[derive(Default)]
pub struct Disk(pub AtomicUsize);

impl Host for Disk {
    fn scratch_file(&self) -> std::io::Result<std::fs::File> {
        self.0.fetch_add(1, Relaxed);
        tempfile::tempfile()
    }
}

#[test]
fn external_astar_finds_the_same_solution_with_any_memory() {
    let disk = Disk::default();
    for (graph, memory) in graphs(150, 120).zip([0, 2000, 1 << 30].into_iter().cycle()) {
        let meter = &mut Meter::new(Limits {
            host: &disk,
            ..Limits::default()
        });
        assert_eq!(
            external_astar(
                &graph,
                Consistent::new(&graph.heuristic(3)).unwrap(),
                0,
                memory,
                meter
            ),
            graph.first_shortest(0),
            "{graph:?}"
        );
    }
    assert!((50..=100).contains(&disk.0.load(Relaxed)));
}

fn meter() -> Meter<'static> {
    Meter::new(Limits::default())
}

#[test]
fn every_optimal_algorithm_finds_the_first_shortest_solution() {
    let mut unsolvable = 0;
    for graph in graphs(300, 60) {
        let expected = graph.first_shortest(0);
        let heuristic = &graph.heuristic(2);
        assert_eq!(bfs(&graph, 0, &mut meter()), expected, "{graph:?}");
        assert_eq!(
            astar(&graph, heuristic, Priority::FIRST_SHORTEST, 0, &mut meter()),
            expected,
            "{graph:?}"
        );
        if let [goal] = graph.goals[..] {
            assert_eq!(
                bfs_from_both_ends(&graph, 0, goal, &mut meter()),
                expected,
                "{graph:?}"
            );
        }
        if expected.is_err() {
            unsolvable += 1;
            continue;
        }
        assert_eq!(
            straight_to_goal(&graph, &graph.heuristic(1), 0, &mut meter()),
            expected,
            "{graph:?}"
        );
        assert_eq!(
            follow_exact(&graph, &graph.heuristic(1), 0, &mut meter()),
            expected,
            "{graph:?}"
        );
        for threads in [1, 3] {
            let limits = Limits {
                threads: Some(threads),
                ..Limits::default()
            };
            let tree = WholeStates {
                puzzle: &graph,
                heuristic,
                limits,
            };
            assert_eq!(
                idastar(&tree, None, Weight::ONE, 0, &mut Meter::new(limits)),
                expected,
                "{graph:?}"
            );
        }
    }
    assert!((10..200).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn dfs_is_the_recursive_one() {
    fn enter(graph: &Graph, path: &mut Vec<u64>, entered: &mut Vec<u64>) -> bool {
        let state = path[path.len() - 1];
        entered.push(state);
        graph.is_goal(state)
            || graph.neighbours[state as usize].iter().any(|next| {
                !entered.contains(next) && {
                    path.push(*next);
                    enter(graph, path, entered) || path.pop().is_none()
                }
            })
    }
    for graph in graphs(300, 60) {
        let mut path = vec![0];
        let expected = enter(&graph, &mut path, &mut Vec::new()).then_some(path);
        assert_eq!(
            dfs(Listed::new(&graph), 0, &mut meter()).ok(),
            expected,
            "{graph:?}"
        );
    }
}

#[test]
fn local_searches_take_legal_moves() {
    for graph in graphs(100, 30) {
        let Ok(shortest) = graph.first_shortest(0) else {
            continue;
        };
        assert!(
            graph.length_of(&random_walk(&graph, 0, 1, &mut meter()).unwrap())
                >= shortest.len() - 1
        );
        assert_eq!(
            graph.length_of(&hill_climb(&graph, &graph.heuristic(1), 0, 1, &mut meter()).unwrap()),
            shortest.len() - 1
        );
        let on_a_plateau = hill_climb(&graph, &Estimate::zero(), 0, 1, &mut meter());
        assert_eq!(
            on_a_plateau,
            if shortest.len() == 1 {
                Ok(shortest)
            } else {
                Err(Stop::Stuck)
            }
        );
    }
}

#[test]
fn a_flood_gives_true_distances_and_a_bound_beyond_them() {
    for (graph, max_states) in graphs(60, 60).zip([10, 30, 1000].into_iter().cycle()) {
        let flood = Flood::new(&graph, &mut graph.goals.iter().copied(), &mut meter()).unwrap();
        let distances = flood
            .spread(u32::MAX, max_states, &mut meter())
            .unwrap()
            .into_distances(&Limits::default())
            .unwrap();
        for state in 0..60 {
            let truth = graph
                .first_shortest(state)
                .map_or(DEAD_END, |path| path.len() as u32 - 1);
            assert!(
                distances.at_least(state) == truth
                    || (max_states < 60 && distances.at_least(state) < truth)
            );
        }
    }
}

#[test]
fn each_limit_stops_each_search() {
    let graph = &graphs(50, 200)
        .find(|graph| graph.first_shortest(0).is_ok_and(|path| path.len() > 20))
        .unwrap();
    for (limits, limit) in [
        (
            Limits {
                deadline: Some(Instant::now()),
                ..Limits::default()
            },
            Limit::Time,
        ),
        (
            Limits {
                max_expanded: 5,
                ..Limits::default()
            },
            Limit::Steps,
        ),
        (
            Limits {
                max_bytes: 1,
                ..Limits::default()
            },
            Limit::Memory,
        ),
    ] {
        let meter = || Meter::new(limits);
        for outcome in [
            astar(
                graph,
                &Estimate::zero(),
                Priority::FIRST_SHORTEST,
                0,
                &mut meter(),
            ),
            bfs(graph, 0, &mut meter()),
            dfs(Listed::new(graph), 0, &mut meter()),
            random_walk(graph, 0, 0, &mut meter()),
        ] {
            assert_eq!(outcome, Err(limit.into()));
        }
    }
}

#[test]
fn the_scheduler_runs_each_task_once_even_when_nested() {
    for threads in [1, 2, 7] {
        let runs: Vec<_> = (0..400).map(|_| AtomicUsize::new(0)).collect();
        parallel::for_each(threads, 20, &|outer| {
            parallel::for_each(threads, 20, &|inner| {
                _ = runs[20 * outer + inner].fetch_add(1, Relaxed)
            });
        });
        assert!(runs.iter().all(|count| count.load(Relaxed) == 1));
    }
}

#[test]
fn a_weight_bounds_the_length_and_greedy_search_finds_some_way() {
    let mut longer = 0;
    for (graph, weight) in graphs(300, 80).zip([1100, 1500, 3000].into_iter().cycle()) {
        let Ok(shortest) = graph.first_shortest(0) else {
            continue;
        };
        let heuristic = &graph.heuristic(2);
        let weight = Weight(weight);
        let priority = |weight| Priority {
            weight,
            is_deepest_first: true,
        };
        let tree = WholeStates {
            puzzle: &graph,
            heuristic,
            limits: Limits::default(),
        };
        for path in [
            astar(&graph, heuristic, priority(Some(weight)), 0, &mut meter()),
            idastar(&tree, None, weight, 0, &mut meter()),
        ] {
            let length = graph.length_of(&path.unwrap());
            assert!(
                1000 * length <= weight.0 as usize * (shortest.len() - 1),
                "{graph:?}"
            );
            longer += usize::from(length >= shortest.len());
        }
        graph.length_of(&astar(&graph, heuristic, priority(None), 0, &mut meter()).unwrap());
    }
    assert!(longer > 10, "{longer}");
}

#[test]
fn external_astar_cannot_be_given_a_heuristic_that_may_jump() {
    let jumping = Estimate::new(Quality::Inadmissible, |state| 7 * state[0] as u32);
    assert!(Consistent::<u64>::new(&jumping).is_none());
    assert!(Consistent::<u64>::new(&Estimate::zero().with_unit(10)).is_none());
}

#[test]
fn novelty_search_is_complete_and_shortening_reaches_the_shortest() {
    let describe = |state: &[u64], features: &mut Features| {
        features.stage = state[0] / 10;
        features.places = vec![state[0] as u32 % 5, 5 + state[0] as u32 % 3];
    };
    let mut shortened = 0;
    for graph in graphs(200, 80) {
        let found = novelty_search(&graph, &describe, 0, 1, &mut meter());
        let Ok(shortest) = graph.first_shortest(0) else {
            assert_eq!(found, Err(Stop::Unsolvable));
            continue;
        };
        let mut solution = Shortening::of(found.unwrap());
        shortened += usize::from(graph.length_of(&solution.path) >= shortest.len());
        solution.improve(&graph, usize::MAX, &mut meter()).unwrap();
        assert_eq!(graph.length_of(&solution.path), shortest.len() - 1);
    }
    assert!(shortened > 20, "{shortened}");
}

fn narrowing(width: usize, traits_of: narrow_bfs::TraitsOf) -> Narrowing {
    Narrowing {
        width,
        layer_successors: usize::MAX,
        most_moves: 1000,
        most_successors: u64::MAX,
        traits_of,
        seed: 1,
    }
}

#[test]
fn a_narrow_search_with_room_for_every_state_finds_a_shortest_solution() {
    let traits_of = |state: &[u64]| Traits {
        stage: state[0] % 3,
        arrangement: state[0] % 5,
    };
    for graph in graphs(200, 80).filter(|graph| !graph.is_goal(0)) {
        let found = narrow_bfs(&graph, &narrowing(240, &traits_of), 0, &mut meter()).unwrap();
        let shortest = graph.first_shortest(0).ok();
        assert_eq!(
            found.map(|path| graph.length_of(&path)),
            shortest.map(|path| path.len() - 1)
        );
    }
}

/// Vertex 0 has a hundred neighbours, and only the fiftieth leads on to the goal.
fn star_with_one_way_on() -> Graph {
    let mut neighbours = vec![vec![0]; 102];
    neighbours[0] = (1..=100).collect();
    neighbours[50].push(101);
    neighbours[101] = vec![50];
    Graph {
        neighbours,
        goals: vec![101],
    }
}

#[test]
fn a_narrow_search_keeps_a_rare_stage_and_a_rare_arrangement() {
    let rare_stage = |state: &[u64]| Traits {
        stage: u64::from(state[0] == 50),
        arrangement: 0,
    };
    let rare_arrangement = |state: &[u64]| Traits {
        stage: 0,
        arrangement: u64::from(state[0] == 50),
    };
    let rarest_of_many_stages = |state: &[u64]| Traits {
        stage: if state[0] == 50 { 7 } else { state[0] % 7 },
        arrangement: 0,
    };
    let ways: [narrow_bfs::TraitsOf; 3] = [&rare_stage, &rare_arrangement, &rarest_of_many_stages];
    for traits_of in ways {
        let mut meter = meter();
        let narrowing = narrowing(2, traits_of);
        let found = narrow_bfs(&star_with_one_way_on(), &narrowing, 0, &mut meter);
        assert_eq!(found, Ok(Some(vec![0, 50, 101])));
        assert_eq!(meter.counters.expanded, 3);
    }
}

/// The dead ends all look alike, and the one way on looks new.
#[test]
fn novelty_search_tries_what_is_new_before_what_is_familiar() {
    let graph = star_with_one_way_on();
    let describe =
        |state: &[u64], features: &mut Features| features.places = vec![u32::from(state[0] == 50)];
    let mut meter = meter();
    assert_eq!(
        novelty_search(&graph, &describe, 0, 1, &mut meter),
        Ok(vec![0, 50, 101])
    );
    assert_eq!(meter.counters.expanded, 2);
}

/// On a line of eleven vertices each search expands ten, and each of those has one move onwards.
#[test]
fn counters_are_those_of_a_count_by_hand() {
    let beside = |vertex: u64| {
        (0..=10)
            .filter(|&other| vertex.abs_diff(other) == 1)
            .collect()
    };
    let line = Graph {
        neighbours: (0..=10).map(beside).collect(),
        goals: vec![10],
    };
    let exact = line.heuristic(1);
    let tree = WholeStates {
        puzzle: &line,
        heuristic: &exact,
        limits: Limits::default(),
    };
    let mut meters = [meter(), meter(), meter(), meter(), meter()];
    bfs(&line, 0, &mut meters[0]).unwrap();
    dfs(Listed::new(&line), 0, &mut meters[1]).unwrap();
    astar(&line, &exact, Priority::FIRST_SHORTEST, 0, &mut meters[2]).unwrap();
    external_astar(
        &line,
        Consistent::new(&exact).unwrap(),
        0,
        1 << 20,
        &mut meters[3],
    )
    .unwrap();
    idastar(&tree, None, Weight::ONE, 0, &mut meters[4]).unwrap();
    for Meter { counters, .. } in &meters {
        assert_eq!(
            [
                counters.expanded,
                counters.generated(false),
                counters.generated(true)
            ],
            [10, 10, 19]
        );
    }
}

/// In a full binary tree whose last leaf is the goal, each iteration expands every node within its bound.
#[test]
fn idastar_counts_every_node_once_on_any_number_of_threads() {
    const DEPTH: u32 = 13;
    let nodes_within = |depth: u32| (2u64 << depth) - 1;
    let mut neighbours = vec![Vec::new(); nodes_within(DEPTH) as usize];
    for child in 1..nodes_within(DEPTH) {
        let parent = (child - 1) / 2;
        neighbours[parent as usize].push(child);
        neighbours[child as usize].push(parent);
    }
    let graph = Graph {
        neighbours,
        goals: vec![nodes_within(DEPTH) - 1],
    };
    let all_but_the_goal = (0..=DEPTH).map(nodes_within).sum::<u64>() - 1;
    for threads in [1, 4] {
        let limits = Limits {
            threads: Some(threads),
            ..Limits::default()
        };
        let tree = WholeStates {
            puzzle: &graph,
            heuristic: &Estimate::zero(),
            limits,
        };
        let mut meter = Meter::new(limits);
        idastar(&tree, None, Weight::ONE, 0, &mut meter).unwrap();
        assert_eq!(meter.counters.expanded, all_but_the_goal, "{threads}");
    }
}

#[test]
fn a_job_that_ran_short_of_memory_beside_others_runs_again_alone() {
    let has_failed = std::sync::atomic::AtomicBool::new(false);
    let mut meter = Meter::new(Limits {
        threads: Some(4),
        ..Limits::default()
    });
    let mut jobs = [10, 20, 30];
    let endings = meter.side_by_side(&mut jobs, &|job, meter| {
        *job += 1;
        meter.count(1, 0)?;
        if *job == 21 && !has_failed.swap(true, Relaxed) {
            return Err(Limit::Memory);
        }
        Ok(())
    });
    assert_eq!(
        (jobs, endings, meter.counters.expanded),
        ([11, 21, 31], vec![Ok(()); 3], 4)
    );
}

#[test]
fn a_proven_bound_is_never_above_the_shortest_length() {
    for graph in graphs(200, 60) {
        let Ok(shortest) = graph.first_shortest(0) else {
            continue;
        };
        let mut meters = [meter(), meter(), meter()];
        bfs(&graph, 0, &mut meters[0]).unwrap();
        astar(
            &graph,
            &graph.heuristic(2),
            Priority::FIRST_SHORTEST,
            0,
            &mut meters[1],
        )
        .unwrap();
        if let [goal] = graph.goals[..] {
            bfs_from_both_ends(&graph, 0, goal, &mut meters[2]).unwrap();
        }
        for meter in meters {
            assert!((meter.lower_bound as usize) < shortest.len(), "{graph:?}");
        }
    }
}

/// With exact estimates every state on a shortest solution has the same f, so only the rule for ties decides.
#[test]
fn astar_breaks_ties_so_that_it_sees_every_shortest_solution() {
    for graph in graphs(200, 60) {
        let found = astar(
            &graph,
            &graph.heuristic(1),
            Priority::FIRST_SHORTEST,
            0,
            &mut meter(),
        );
        assert_eq!(found, graph.first_shortest(0), "{graph:?}");
    }
    // The first way, 0 1 3 5, looks worse at 1 than the second, 0 2 4 5, does anywhere.
    let neighbours = vec![
        vec![1, 2],
        vec![0, 3],
        vec![0, 4],
        vec![1, 5],
        vec![2, 5],
        vec![3, 4],
    ];
    let graph = Graph {
        neighbours,
        goals: vec![5],
    };
    let heuristic = Estimate::new(Quality::Consistent, |state| {
        [2, 2, 1, 1, 0, 0][state[0] as usize]
    });
    assert_eq!(
        astar(
            &graph,
            &heuristic,
            Priority::FIRST_SHORTEST,
            0,
            &mut meter()
        ),
        Ok(vec![0, 1, 3, 5])
    );
}

#[test]
fn a_flood_to_a_depth_holds_exactly_the_states_within_it() {
    for (graph, depth) in graphs(40, 60).zip((0..5).cycle()) {
        let flood = Flood::new(&graph, &mut graph.goals.iter().copied(), &mut meter()).unwrap();
        let flood = flood.spread(depth, usize::MAX, &mut meter()).unwrap();
        for state in 0..60 {
            let truth = graph
                .first_shortest(state)
                .ok()
                .map(|path| path.len() as u32 - 1);
            assert_eq!(
                flood.distance(&state),
                truth.filter(|&moves| moves <= depth)
            );
        }
    }
}

#[test]
fn the_counters_of_two_searches_add_up() {
    let graph = graphs(50, 60)
        .find(|graph| graph.first_shortest(0).is_ok_and(|path| path.len() > 5))
        .unwrap();
    let mut once = meter();
    bfs(&graph, 0, &mut once).unwrap();
    let mut twice = once.counters;
    twice.add(once.counters);
    for with_moves_back in [false, true] {
        assert_eq!(
            twice.generated(with_moves_back),
            2 * once.counters.generated(with_moves_back)
        );
    }
}

#[test]
fn the_least_of_two_wide_states_is_the_lesser_number() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let mut random_words = || -> [u64; 3] { std::array::from_fn(|_| rng.u64(..3)) };
        let pair = [random_words(), random_words()];
        let least = pair
            .into_iter()
            .min_by_key(|&[low, middle, high]| (high, middle, low));
        assert_eq!(Some(Bits(pair[0]).least(Bits(pair[1])).0), least);
    }
}

/// Every place is old by the second layer, and only vertex 60 shows two of them together for the first time.
#[test]
fn novelty_search_takes_a_new_pair_of_old_places_for_new() {
    let mut neighbours = vec![vec![0]; 102];
    neighbours[0] = (1..=100).collect();
    neighbours[60].push(101);
    neighbours[101] = vec![60];
    let graph = Graph {
        neighbours,
        goals: vec![101],
    };
    let describe = |state: &[u64], features: &mut Features| {
        features.places = match state[0] {
            0 => vec![0],
            60 => vec![0, 1],
            _ => vec![1],
        };
    };
    let mut meter = meter();
    novelty_search(&graph, &describe, 0, 1, &mut meter).unwrap();
    assert!(meter.counters.expanded <= 5, "{}", meter.counters.expanded);
}
