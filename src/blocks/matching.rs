//! The assignment problem, by shortest augmenting paths (the Hungarian method).

/// The least total cost of giving every goal a piece of its own. There are no fewer pieces than goals.
pub fn cheapest_assignment(goals: usize, pieces: usize, cost: impl Fn(usize, usize) -> i32) -> u32 {
    #[derive(Clone, Copy)]
    struct Piece {
        goal: Option<usize>,
        price: i32,
        /// In the current search: the cheapest way to claim this piece, and the piece claimed before it.
        slack: i32,
        after: Option<usize>,
        is_claimed: bool,
    }
    let fresh = Piece {
        goal: None,
        price: 0,
        slack: i32::MAX,
        after: None,
        is_claimed: false,
    };
    let mut table = vec![fresh; pieces];
    let mut credit = vec![0; goals];

    for newcomer in 0..goals {
        for piece in &mut table {
            *piece = Piece {
                goal: piece.goal,
                price: piece.price,
                ..fresh
            };
        }
        // Each goal claims its best piece, displacing the next goal, until a claim lands on a free piece.
        let mut claimant = Some(newcomer);
        let mut last = None;
        while let Some(goal) = claimant {
            let mut least = i32::MAX;
            let mut best = 0;
            for (index, piece) in table
                .iter_mut()
                .enumerate()
                .filter(|(_, piece)| !piece.is_claimed)
            {
                let slack = cost(goal, index) - credit[goal] - piece.price;
                if slack < piece.slack {
                    (piece.slack, piece.after) = (slack, last);
                }
                if piece.slack < least {
                    least = piece.slack;
                    best = index;
                }
            }
            credit[newcomer] += least;
            for piece in &mut table {
                match piece.goal {
                    Some(owner) if piece.is_claimed => {
                        credit[owner] += least;
                        piece.price -= least;
                    }
                    _ => piece.slack -= least,
                }
            }
            table[best].is_claimed = true;
            claimant = table[best].goal;
            last = Some(best);
        }
        while let Some(index) = last {
            last = table[index].after;
            table[index].goal = last.map_or(Some(newcomer), |earlier| table[earlier].goal);
        }
    }
    (0..pieces)
        .filter_map(|index| Some(cost(table[index].goal?, index) as u32))
        .sum()
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::{Matrix, kuhn_munkres_min};

    #[test]
    fn agrees_with_the_pathfinding_crate() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let goals = rng.usize(1..7);
            let costs = Matrix::from_fn(goals, goals + rng.usize(..3), |_| rng.i32(0..12));
            let ours = super::cheapest_assignment(goals, costs.columns, |goal, piece| {
                costs[(goal, piece)]
            });
            assert_eq!(ours as i32, kuhn_munkres_min(&costs).0, "{costs:?}");
        }
    }
}
