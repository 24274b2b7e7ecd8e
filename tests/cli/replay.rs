//! An independent checker for the course's format. It works on characters and shares nothing with `hrd`.

use std::collections::BTreeSet;

/// Each piece as its symbol, row and column.
fn pieces(state: &str) -> BTreeSet<(char, usize, usize)> {
    let mut grid: Vec<Vec<char>> = state.lines().map(|row| row.chars().collect()).collect();
    let mut pieces = BTreeSet::new();
    for (row, column) in (0..5).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let symbol = grid[row][column];
        let rest: &[_] = match symbol {
            '.' => continue,
            '2' => &[],
            '<' => &[(0, 1, '>')],
            '^' => &[(1, 0, 'v')],
            '1' => &[(0, 1, '1'), (1, 0, '1'), (1, 1, '1')],
            _ => panic!("stray {symbol} in\n{state}"),
        };
        for &(down, right, wanted) in rest {
            assert_eq!(
                std::mem::replace(&mut grid[row + down][column + right], '.'),
                wanted,
                "\n{state}"
            );
        }
        pieces.insert((symbol, row, column));
    }
    pieces
}

/// Panics unless `solution` leads from `start` to the exit, a step at a time. Returns its length.
pub fn replay(start: &str, solution: &str) -> usize {
    assert!(solution.starts_with(start) && solution.ends_with("\n\n"));
    let states: Vec<&str> = solution.split_terminator("\n\n").collect();
    assert!(states.iter().all(|state| state.len() == 24));
    for pair in states.windows(2) {
        let before = pieces(pair[0]);
        let after = pieces(pair[1]);
        let (left, came): (Vec<_>, Vec<_>) = (
            before.difference(&after).collect(),
            after.difference(&before).collect(),
        );
        let is_one_step = matches!((&left[..], &came[..]), ([a], [b]) if a.0 == b.0 && a.1.abs_diff(b.1) + a.2.abs_diff(b.2) == 1);
        assert!(is_one_step, "\n{}\n\n{}", pair[0], pair[1]);
    }
    assert!(pieces(states[states.len() - 1]).contains(&('1', 3, 1)));
    states.len() - 1
}

#[test]
#[should_panic(expected = "..11")]
fn the_checker_refuses_a_jump() {
    replay(
        "",
        "....\n....\n....\n11..\n11..\n\n....\n....\n....\n..11\n..11\n\n....\n....\n....\n.11.\n.11.\n\n",
    );
}
