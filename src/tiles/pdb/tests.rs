use super::solvers::TableSolvers;
use super::{Scale, Tables};
use crate::rules::Size;
use crate::search::Limits;
use crate::solver::{Algo, Settings};
use crate::tiles::rules::{StandardGoal, TileRules};
use crate::tiles::tests::shuffled;
use fastrand::Rng;

/// A search that heeds its forecasts stops between two iterations, and then its counters are those of whole ones.
#[test]
fn batches_give_the_plain_descents_path_and_its_counts_in_every_completed_iteration() {
    let mut rng = Rng::with_seed(28);
    let mut paths_compared = 0;
    let mut large_counts_compared = 0;
    // The first has two views, and the second has one view and wide states.
    for (rows, columns) in [(4, 4), (6, 3)] {
        let size = Size { rows, columns };
        let rules = TileRules::new(size, StandardGoal::Last.position(size));
        let tables = Tables::obtain(&rules, Scale::Standard, Limits::default(), &()).unwrap();
        let solver = TableSolvers::new(&rules, tables, Limits::default()).usual;
        let starts = std::iter::repeat_with(|| shuffled(size, &mut rng));
        for (number, start) in starts
            .filter(|start| rules.has_right_parity(start))
            .take(6)
            .enumerate()
        {
            for max_expanded in [30_000, 300_000] {
                let search = |is_textbook: bool, threads: usize| {
                    let settings = Settings {
                        algo: Algo::Idastar,
                        is_textbook,
                        ..Settings::default()
                    };
                    let limits = Limits {
                        max_expanded,
                        worth_better_heuristic: max_expanded,
                        threads: Some(threads),
                        ..Limits::default()
                    };
                    solver.solve(&start, &settings, limits)
                };
                let plain = search(true, 1);
                let batched = search(false, 1 + number % 3);
                if plain.outcome.is_ok() && batched.outcome.is_ok() {
                    assert_eq!(batched.outcome, plain.outcome, "{start:?}");
                    paths_compared += usize::from(plain.counters.expanded > 20_000);
                } else if plain.outcome.is_err() && plain.counters.expanded <= max_expanded {
                    assert_eq!(batched.counters, plain.counters, "{start:?}");
                    assert_eq!(batched.lower_bound, plain.lower_bound);
                    large_counts_compared += usize::from(plain.counters.expanded > 20_000);
                }
            }
        }
    }
    assert!(
        paths_compared >= 2 && large_counts_compared >= 3,
        "{paths_compared} and {large_counts_compared}"
    );
}
