//! Counting distinct states: the exercises that come before search in a course.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

/// A number, and the steps that reach it.
pub struct Count {
    pub total: BigUint,
    pub steps: Vec<String>,
}

/// Players take turns to mark a cell of a 3x3 or 3x3x3 board, until one has three in a line.
struct Game {
    cells: usize,
    players: usize,
    /// Each as a set of cells.
    lines: Vec<u32>,
}

impl Game {
    fn new(dimensions: u32, players: usize) -> Self {
        let cells = 3usize.pow(dimensions);
        // Three cells are in line when, in every coordinate, the middle one is the mean of the others.
        let is_line = |&[a, b, c]: &[usize; 3]| {
            (0..dimensions)
                .map(|axis| 3usize.pow(axis))
                .all(|unit| a / unit % 3 + c / unit % 3 == 2 * (b / unit % 3))
        };
        let triples = (0..cells).flat_map(|a| (a + 2..cells).map(move |c| [a, (a + c) / 2, c]));
        Game {
            cells,
            players,
            lines: triples
                .filter(is_line)
                .map(|line| line.iter().map(|cell| 1 << cell).sum())
                .collect(),
        }
    }

    /// Plays every game, a move at a time.
    fn enumerate(&self, moves: usize) -> Count {
        let is_won = |board: &[u32; 3]| {
            board
                .iter()
                .any(|marks| self.lines.iter().any(|line| marks & line == *line))
        };
        let mut boards = FxHashSet::from_iter([[0u32; 3]]);
        let mut steps = vec![
            "Start from the empty board, make every move, and keep each board once.".to_string(),
        ];
        for turn in 0..moves.min(self.cells + 1) {
            let marked = |mut board: [u32; 3], cell: usize| {
                let is_free = board.iter().all(|marks| (marks >> cell) & 1 == 0);
                board[turn % self.players] |= 1 << cell;
                is_free.then_some(board)
            };
            let in_play = boards.iter().filter(|board| !is_won(board));
            boards = in_play
                .flat_map(|&board| (0..self.cells).filter_map(move |cell| marked(board, cell)))
                .collect();
            let won = boards.iter().filter(|board| is_won(board)).count();
            steps.push(format!(
                "After move {}: {} boards, of which {won} are won and go no further.",
                turn + 1,
                boards.len()
            ));
        }
        Count {
            total: BigUint::from(boards.len() as u128),
            steps,
        }
    }

    /// Counts the ways to place the marks, less those where an earlier player has already won.
    /// It holds while nobody has more than three marks.
    fn by_formula(&self, moves: usize) -> Count {
        let marks: Vec<usize> = (0..self.players)
            .map(|player| (moves + self.players - 1 - player) / self.players)
            .collect();
        let could_have_won = moves.saturating_sub(2 * self.players + 1);
        let mut total = placings(self.cells, &marks);
        let mut steps = vec![
            format!(
                "After {moves} moves the players have {marks:?} marks on {} cells.",
                self.cells
            ),
            format!(
                "They can be placed in {} = {total} ways.",
                placings_formula(self.cells, &marks)
            ),
        ];
        if could_have_won == 0 {
            steps.push("Nobody could have won before the last move, so all of them occur.".into());
        }
        // Inclusion and exclusion, over the players whose three marks make one of the lines.
        for winners in 1..=could_have_won {
            let boards = placings(could_have_won, &[winners])
                * self.disjoint_lines(winners, 0)
                * placings(self.cells - 3 * winners, &marks[winners..]);
            let verb = if winners % 2 == 1 {
                "Subtract"
            } else {
                "Add back"
            };
            steps.push(format!(
                "{verb} {boards}, where {winners} of the earlier players already had one of the {} lines.",
                self.lines.len()
            ));
            total = if winners % 2 == 1 {
                total - boards
            } else {
                total + boards
            };
        }
        Count {
            total: BigUint::from(total),
            steps,
        }
    }

    /// The ways to pick so many lines in turn that share no cell with each other or with `taken`.
    fn disjoint_lines(&self, count: usize, taken: u32) -> u128 {
        let free = self.lines.iter().filter(|&line| line & taken == 0);
        if count == 0 {
            1
        } else {
            free.map(|line| self.disjoint_lines(count - 1, taken | line))
                .sum()
        }
    }
}

fn placings(cells: usize, marks: &[usize]) -> u128 {
    let factorial = |n: usize| (1..=n as u128).product::<u128>();
    marks.iter().fold(
        factorial(cells) / factorial(cells - marks.iter().sum::<usize>()),
        |ways, &alike| ways / factorial(alike),
    )
}

fn placings_formula(cells: usize, marks: &[usize]) -> String {
    let divisors: String = marks.iter().map(|count| format!("{count}! ")).collect();
    format!(
        "{cells}! / ({divisors}{}!)",
        cells - marks.iter().sum::<usize>()
    )
}

pub fn tictactoe(moves: usize) -> Count {
    Game::new(2, 2).enumerate(moves)
}

pub const TRITACTOE_MAX_MOVES: usize = 9;

pub fn tritactoe(moves: usize) -> Count {
    Game::new(3, 3).by_formula(moves)
}

/// Two-colour patterns on a square that differ however they are turned, by Burnside's lemma.
pub fn paperweights(side: usize) -> Count {
    let cells = side * side;
    let half_turn = cells.div_ceil(2);
    let quarter_turn = cells.div_ceil(4);
    let steps = vec![
        "Burnside's lemma: average, over the four rotations, the patterns that each leaves unchanged.".into(),
        format!("No turn leaves all 2^{cells}."),
        format!(
            "A half turn ties the cells into {half_turn} groups of one colour, and leaves 2^{half_turn}."
        ),
        format!("A quarter turn, either way, ties them into {quarter_turn}, and leaves 2^{quarter_turn}."),
        format!("So there are (2^{cells} + 2^{half_turn} + 2 * 2^{quarter_turn}) / 4."),
        "For any n, that is (2^(n^2) + 2^ceil(n^2 / 2) + 2 * 2^ceil(n^2 / 4)) / 4.".into(),
    ];
    let power_of_two = |exponent: usize| BigUint::from(1u8) << exponent;
    let unchanged = power_of_two(cells) + power_of_two(half_turn) + power_of_two(quarter_turn + 1);
    Count {
        total: unchanged / 4u8,
        steps,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_their_known_lines() {
        assert_eq!(
            [Game::new(2, 2).lines.len(), Game::new(3, 3).lines.len()],
            [8, 49]
        );
    }

    /// Three players on the flat board reach every term of the formula, at a size that can be played out.
    #[test]
    fn the_formula_agrees_with_playing_every_game() {
        for (dimensions, players, most) in [(2, 2, 6), (2, 3, 9), (3, 3, 4)] {
            let game = Game::new(dimensions, players);
            for moves in 0..=most {
                assert_eq!(
                    game.by_formula(moves).total,
                    game.enumerate(moves).total,
                    "{players} players, {moves} moves"
                );
            }
        }
    }

    #[test]
    fn burnside_agrees_with_turning_every_pattern() {
        for side in 1..=4 {
            let turned = |pattern: u32| {
                (0..side * side)
                    .map(|cell| {
                        ((pattern >> cell) & 1) << (cell % side * side + side - 1 - cell / side)
                    })
                    .sum()
            };
            let is_least = |&pattern: &u32| {
                std::iter::successors(Some(pattern), |&last| Some(turned(last)))
                    .take(4)
                    .all(|other| pattern <= other)
            };
            assert_eq!(
                paperweights(side).total,
                BigUint::from((0..1 << (side * side)).filter(is_least).count() as u128)
            );
        }
    }
}
