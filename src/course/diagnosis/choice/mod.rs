//! Choosing the probes from the census. It takes too long to do at each run, so a test keeps the table true.

mod mistakes;

use super::probes::{Purpose, TABLE};
use super::schedule::PYTHON_RECURSION_LIMIT;
use crate::blocks::BlockRules;
use crate::course::edition::CoursePuzzle;
use crate::course::step_kinds::{
    StepKind, StepKinds, distance_without, needed_kinds, states_within,
};
use crate::family::Notation;
use crate::huarong::board::{Board, Piece};
use crate::huarong::{HuaRong, text};
use crate::rules::{Metric, Rules};
use crate::search::{Flood, Limits, Meter, parallel};
use crate::text::{Dialect, one_line};
use clap::ValueEnum;
use mistakes::{DfsOrder, FaultyAstar, Key, ORDERS};
use rustc_hash::FxHashMap;

/// A student can still follow a solution of this length by hand.
const MOST_MOVES: usize = 40;
/// A heuristic of four times Manhattan misleads on no board that short. A sample of longer ones is tried for it.
const SUBTLE_WEIGHT: u32 = 4;
const MOST_MOVES_TO_MISLEAD: usize = 60;
const LONGER_BOARDS_STRIDE: usize = 8;
/// The lengths of the small boards, and the most states that each may reach.
const SMALL_LENGTHS: [usize; 11] = [1, 2, 3, 4, 6, 9, 12, 16, 20, 26, 32];
const SMALL_STATES: usize = 500;
/// A little to spare, for a student who raises the limit slightly.
const DEEP: usize = PYTHON_RECURSION_LIMIT + 100;
/// Boards that reach fewer states than this are deep under few move orders.
const LEAST_STATES_OF_DEEP_BOARD: usize = 10_000;
const DEEP_BOARDS_SAMPLED: usize = 400;
/// The control and the permuting board have within their length so many states: enough to time, and few enough to be quick.
const TIMED_STATES: std::ops::Range<usize> = 400..3000;
/// How many boards are kept for each faulty search.
const BOARDS_PER_MISTAKE: usize = 3;

#[derive(Clone, Copy)]
struct Entry {
    board: Board,
    distance: usize,
    reachable: usize,
}

/// Every solvable standard board: the nearest to the goal first, and of those the ones that reach fewest states.
fn census() -> Vec<Entry> {
    let puzzle = HuaRong::unfolded();
    let flood = |sources: Vec<Board>| {
        let mut meter = Meter::new(Limits::default());
        let flood = Flood::new(&puzzle, &mut sources.into_iter(), &mut meter).unwrap();
        flood.spread(u32::MAX, usize::MAX, &mut meter).unwrap()
    };
    let mut goals = Vec::new();
    for rules in (0..=5).map(|wide| BlockRules::standard(wide, Metric::Step)) {
        for goal in rules
            .goals(usize::MAX, Limits::default())
            .unwrap()
            .unwrap()
            .iter()
        {
            goals.extend(text::read(rules.draw(Dialect::Symbols, goal).as_bytes()));
        }
    }
    let solvable = flood(goals);
    let mut reachable = FxHashMap::default();
    let mut entries = Vec::new();
    for (index, &board) in solvable.states().iter().enumerate() {
        if !reachable.contains_key(&board) {
            let component = flood(vec![board]);
            reachable.extend(
                component
                    .states()
                    .iter()
                    .map(|&member| (member, component.states().len())),
            );
        }
        entries.push(Entry {
            board,
            distance: solvable.distance_at(index) as usize,
            reachable: reachable[&board],
        });
    }
    entries.sort_by_key(|entry| (entry.distance, entry.reachable, entry.board));
    entries
}

fn nearest(entries: &[Entry], is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
    entries.iter().copied().find(is_wanted)
}

/// For each length, the board that reaches most states without passing the limit, and the one with fewest.
fn small_boards(entries: &[Entry]) -> Vec<Entry> {
    let mut chosen = Vec::new();
    for length in SMALL_LENGTHS {
        let mut fitting = entries
            .iter()
            .filter(|entry| entry.distance == length && entry.reachable <= SMALL_STATES);
        chosen.extend(fitting.next());
        chosen.extend(fitting.next_back());
    }
    chosen
}

/// For each kind, the nearest board that needs it, and the nearest that cannot be solved at all without it.
fn boards_that_need_each_kind(entries: &[Entry]) -> Vec<Entry> {
    let kinds: Vec<StepKind> = StepKind::all().collect();
    let found = parallel::map(parallel::cores(), kinds.len(), &|index| {
        let kind = StepKinds::only(kinds[index]);
        let needs =
            |entry: &Entry| needed_kinds(CoursePuzzle::to_exit(entry.board), kind).unwrap() == kind;
        let first = nearest(entries, needs).expect("every kind is needed somewhere");
        let is_lost = |entry: &Entry| {
            entry.distance <= MOST_MOVES
                && entry.reachable <= SMALL_STATES
                && distance_without(CoursePuzzle::to_exit(entry.board), kind)
                    .unwrap()
                    .is_none()
        };
        [Some(first), nearest(entries, is_lost)]
    });
    found.into_iter().flatten().flatten().collect()
}

/// The nearest boards on which a search goes wrong under the most move orders.
fn boards_that_mislead(entries: &[Entry], search: FaultyAstar) -> Vec<Entry> {
    let mut scored: Vec<(usize, Entry)> = Vec::new();
    // A mirror image is left out: the orders cover left and right alike.
    let up_to = |moves: usize| entries.partition_point(|entry| entry.distance <= moves);
    let short = &entries[up_to(0)..up_to(MOST_MOVES)];
    let longer = &entries[up_to(MOST_MOVES)..up_to(MOST_MOVES_TO_MISLEAD)];
    let candidates = short
        .iter()
        .chain(longer.iter().step_by(LONGER_BOARDS_STRIDE))
        .filter(|entry| crate::huarong::board::mirrored(entry.board) >= entry.board);
    for &entry in candidates {
        if entry.distance > MOST_MOVES && search.weight != Some(SUBTLE_WEIGHT) {
            break;
        }
        let is_wrong = |order: &usize| search.length(entry.board, *order) != Some(entry.distance);
        // Few boards mislead any search, so two orders sift them.
        if !(0..2).any(|order| is_wrong(&order)) {
            continue;
        }
        scored.push(((0..ORDERS).filter(is_wrong).count(), entry));
        if scored
            .iter()
            .filter(|(orders, _)| *orders == ORDERS)
            .count()
            == BOARDS_PER_MISTAKE
        {
            break;
        }
    }
    scored.sort_by_key(|&(orders, _)| std::cmp::Reverse(orders));
    scored
        .into_iter()
        .take(BOARDS_PER_MISTAKE)
        .map(|(_, entry)| entry)
        .collect()
}

/// On any one board DFS is lucky under some move orders. So each board is the one that is deep under most of the
/// orders that are left, and then under most orders of all.
fn deep_boards(entries: &[Entry]) -> Vec<Entry> {
    let fitting: Vec<Entry> = entries
        .iter()
        .copied()
        .filter(|entry| {
            entry.distance <= MOST_MOVES && entry.reachable >= LEAST_STATES_OF_DEEP_BOARD
        })
        .collect();
    let stride = fitting.len().div_ceil(DEEP_BOARDS_SAMPLED);
    let sample: Vec<Entry> = fitting.into_iter().step_by(stride).collect();
    let orders = DfsOrder::all();
    // Each board gets a set of the orders under which it is deep, with a bit for each.
    let mut candidates = parallel::map(parallel::cores(), sample.len(), &|index| {
        let entry = sample[index];
        let mut deep_orders: u128 = 0;
        for (bit, order) in orders.iter().enumerate() {
            if order.goes_deeper(entry.board, DEEP) {
                deep_orders |= 1 << bit;
            }
        }
        (entry, deep_orders)
    });
    let mut orders_left: u128 = (1 << orders.len()) - 1;
    let mut chosen = Vec::new();
    while orders_left != 0 {
        candidates.sort_by_key(|(_, deep_orders)| {
            let newly_deep = deep_orders & orders_left;
            std::cmp::Reverse((newly_deep.count_ones(), deep_orders.count_ones()))
        });
        let (entry, deep_orders) = candidates.remove(0);
        assert_ne!(
            deep_orders & orders_left,
            0,
            "some move order is deep on no board"
        );
        chosen.push(entry);
        orders_left &= !deep_orders;
    }
    chosen
}

/// The boards whose states grow least and most when like pieces are told apart.
fn control_and_permuting(entries: &[Entry]) -> [Entry; 2] {
    // Boards of one length and one component are much alike, so a sample will do.
    const STRIDE: usize = 100;
    let timed = entries
        .iter()
        .filter(|entry| (MOST_MOVES / 2..=MOST_MOVES).contains(&entry.distance));
    let mut growths = Vec::new();
    for &entry in timed.step_by(STRIDE) {
        let visited = states_within(entry.board, entry.distance as u32).unwrap();
        if TIMED_STATES.contains(&visited) {
            // A* expands at least the states this near, as Manhattan distance is at most four.
            let with_identity = mistakes::states_with_identity(entry.board, entry.distance - 4);
            growths.push((100 * with_identity / visited, entry));
        }
    }
    growths.sort_by_key(|&(growth, _)| growth);
    [growths[0].1, growths[growths.len() - 1].1]
}

fn table() -> String {
    let entries = census();
    let in_corner = |cell: u32| {
        nearest(&entries, |entry| {
            entry.distance >= 2 && Piece::Big.on(entry.board) == 1 << cell
        })
    };
    let [control, permuting] = control_and_permuting(&entries);
    let first = small_boards(&entries)
        .into_iter()
        .map(|entry| (Purpose::Small, entry));

    let mut rest = Vec::new();
    let mut add = |purpose: Purpose, found: Vec<Entry>| {
        rest.extend(found.into_iter().map(|entry| (purpose, entry)))
    };
    add(
        Purpose::Solved,
        Vec::from_iter(nearest(&entries, |entry| {
            entry.distance == 0 && entry.reachable > 10
        })),
    );
    add(
        Purpose::Corner,
        [12, 14].into_iter().filter_map(in_corner).collect(),
    );
    add(Purpose::Needs, boards_that_need_each_kind(&entries));
    for edge in mistakes::EDGES {
        add(
            Purpose::Wrap,
            Vec::from_iter(nearest(&entries, |entry| {
                mistakes::wrapping_is_shorter(entry.board, entry.distance, edge)
            })),
        );
    }
    let mistakes_in_f = [
        (Some(SUBTLE_WEIGHT), false),
        (None, false),
        (Some(10), false),
        (Some(1), true),
    ];
    let searches = mistakes_in_f.map(|(weight, uses_parents_h)| FaultyAstar {
        weight,
        key: Key::Whole,
        uses_parents_h,
    });
    let forgetful = [Key::CoveredCells, Key::FirstCells].map(|key| FaultyAstar {
        weight: Some(1),
        key,
        uses_parents_h: false,
    });
    for (purpose, searches) in [
        (Purpose::Detour, &searches[..]),
        (Purpose::Orientation, &forgetful[..]),
    ] {
        add(
            purpose,
            parallel::map(parallel::cores(), searches.len(), &|index| {
                boards_that_mislead(&entries, searches[index])
            })
            .concat(),
        );
    }
    add(Purpose::Deep, deep_boards(&entries));
    rest.sort_by_key(|(_, entry)| entry.distance);
    let place = rest.partition_point(|(_, entry)| entry.distance <= permuting.distance);
    rest.splice(
        place..place,
        [(Purpose::Control, control), (Purpose::Permuting, permuting)],
    );

    let mut table = String::from("purpose\tboard\n");
    let mut written: Vec<Board> = Vec::new();
    for (purpose, entry) in first.chain(rest) {
        let has_special_use = matches!(
            purpose,
            Purpose::Orientation | Purpose::Deep | Purpose::Control | Purpose::Permuting
        );
        if written.contains(&entry.board) && !has_special_use {
            continue;
        }
        written.push(entry.board);
        let mut drawing = Vec::new();
        text::write(&[entry.board], &mut drawing).unwrap();
        table += &format!(
            "{}\t{}\n",
            purpose.to_possible_value().unwrap().get_name(),
            one_line(&String::from_utf8(drawing).unwrap())
        );
    }
    table
}

#[test]
#[ignore = "it searches the whole census many times, which takes minutes"]
fn the_table_holds_the_boards_that_the_search_chooses() {
    let derived = table();
    assert!(
        derived == TABLE,
        "puzzles/diagnosis/boards.tsv should hold:\n{derived}"
    );
}
