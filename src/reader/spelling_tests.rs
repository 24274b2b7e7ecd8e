//! Random puzzles in random spellings are read as the puzzles that they are. Without flags, that is so just
//! where the conventions of `docs/formats.md` leave no doubt.

use super::read;
use crate::family::{Problem, ReadOptions};
use crate::rounds::rounds;
use crate::rules::Direction;
use crate::solver::{Solvers, Truth};
use crate::text::decode;
use fastrand::Rng;
use pathfinding::prelude::bfs;

/// Its first piece is the target, and must cover `goal`. Each piece is its cells.
struct Puzzle {
    rows: i32,
    columns: i32,
    pieces: Vec<Vec<(i32, i32)>>,
    goal: Vec<(i32, i32)>,
    exit: Direction,
    has_lanes: bool,
}

impl Puzzle {
    fn random(rng: &mut Rng) -> Puzzle {
        let has_lanes = rng.u8(..3) > 0;
        let side = if has_lanes {
            *rng.choice(&[6, 6, 6, 5, 7]).unwrap()
        } else {
            4
        };
        let exit = if rng.bool() && has_lanes {
            Direction::Right
        } else {
            rng.choice(Direction::ALL).unwrap()
        };
        let lane = if rng.u8(..4) > 0 { 2 } else { rng.i32(0..side) };
        let target_at = |along: i32| -> Vec<(i32, i32)> {
            let lanes = if has_lanes { lane..lane + 1 } else { 1..3 };
            let cells =
                (along..along + 2).flat_map(|along| lanes.clone().map(move |lane| (lane, along)));
            let is_sideways = matches!(exit, Direction::Left | Direction::Right);
            let mut cells: Vec<_> = cells
                .map(|(lane, along)| {
                    if is_sideways {
                        (lane, along)
                    } else {
                        (along, lane)
                    }
                })
                .collect();
            cells.sort();
            cells
        };
        let (near, far) = if matches!(exit, Direction::Right | Direction::Down) {
            (0, side - 2)
        } else {
            (side - 2, 0)
        };
        let mut puzzle = Puzzle {
            rows: side,
            columns: side,
            pieces: vec![target_at(near)],
            goal: target_at(far),
            exit,
            has_lanes,
        };
        for _ in 0..if has_lanes { 11 } else { 5 } {
            let length = if has_lanes {
                rng.i32(2..4)
            } else {
                rng.i32(1..3)
            };
            let top = rng.i32(0..side);
            let left = rng.i32(0..side);
            let is_wide = rng.bool();
            let cells: Vec<_> = (0..length)
                .map(|along| {
                    if is_wide {
                        (top, left + along)
                    } else {
                        (top + along, left)
                    }
                })
                .collect();
            if cells
                .iter()
                .all(|&cell| puzzle.is_on_board(cell) && !puzzle.pieces.concat().contains(&cell))
            {
                puzzle.pieces.push(cells);
            }
        }
        puzzle
    }

    fn is_on_board(&self, (row, column): (i32, i32)) -> bool {
        (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
    }

    fn is_a_card(&self) -> bool {
        self.has_lanes && self.rows == 6
    }

    /// Whether the conventions tell which piece must get out, and where. The target has that mark.
    fn has_known_target(&self, mark: &str, shows_exit: bool) -> bool {
        if !self.has_lanes {
            return shows_exit;
        }
        if shows_exit {
            return !self.has_other_car_in_lane(self.lane_of(self.goal[0]));
        }
        let is_marked = ["X", "r", "red", "P", "*"].contains(&mark);
        self.is_a_card() && is_marked && !self.has_other_car_in_lane(2)
    }

    /// The row of a cell if the exit is at a side, and otherwise its column.
    fn lane_of(&self, (row, column): (i32, i32)) -> i32 {
        match self.exit {
            Direction::Left | Direction::Right => row,
            Direction::Up | Direction::Down => column,
        }
    }

    fn has_other_car_in_lane(&self, lane: i32) -> bool {
        let is_in_lane = |car: &Vec<(i32, i32)>| car.iter().all(|&cell| self.lane_of(cell) == lane);
        self.pieces[1..].iter().any(is_in_lane)
    }

    /// In steps, by a search of this test's own.
    fn truth(&self) -> Truth {
        let successors = |pieces: &Vec<Vec<(i32, i32)>>| {
            let covered = pieces.concat();
            let mut successors = Vec::new();
            for (index, piece) in pieces.iter().enumerate() {
                for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    let keeps_lane = !self.has_lanes || (down == 0) == (piece[0].0 == piece[1].0);
                    let moved: Vec<_> = piece
                        .iter()
                        .map(|&(row, column)| (row + down, column + right))
                        .collect();
                    if keeps_lane
                        && moved.iter().all(|cell| {
                            self.is_on_board(*cell)
                                && (piece.contains(cell) || !covered.contains(cell))
                        })
                    {
                        successors
                            .push([&pieces[..index], &[moved], &pieces[index + 1..]].concat());
                    }
                }
            }
            successors
        };
        bfs(&self.pieces, successors, |pieces| pieces[0] == self.goal)
            .map_or(Truth::Unsolvable, |path| Truth::Shortest(path.len() - 1))
    }

    fn rows(&self, marks: &[&str], empty: &str, separator: &str) -> Vec<String> {
        let mark_at = |cell| {
            self.pieces
                .iter()
                .position(|piece| piece.contains(&cell))
                .map_or(empty, |piece| marks[piece])
        };
        (0..self.rows)
            .map(|row| {
                (0..self.columns)
                    .map(|column| mark_at((row, column)))
                    .collect::<Vec<_>>()
                    .join(separator)
            })
            .collect()
    }
}

/// With a gap in line with the exit, if it is at a side.
fn framed(rows: &[String], gap: Option<(Direction, usize)>) -> Vec<String> {
    let border = format!("+{}+", "-".repeat(rows[0].chars().count()));
    let mut framed = vec![border.clone()];
    for (index, row) in rows.iter().enumerate() {
        let side = |side: Direction| if gap == Some((side, index)) { ' ' } else { '|' };
        framed.push(format!(
            "{}{row}{}",
            side(Direction::Left),
            side(Direction::Right)
        ));
    }
    framed.push(border);
    framed
}

/// Inside a ring of `#`, with a gap as wide as the target where it gets out.
fn walled(puzzle: &Puzzle, marks: &[&str], empty: &str, separator: &str) -> Vec<String> {
    let (down, right) = match puzzle.exit {
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
    };
    let mark_at = |cell: (i32, i32)| {
        if puzzle.is_on_board(cell) {
            let piece = puzzle.pieces.iter().position(|piece| piece.contains(&cell));
            return piece.map_or(empty, |piece| marks[piece]);
        }
        let is_gap = puzzle.goal.contains(&(cell.0 - down, cell.1 - right));
        if is_gap { empty } else { "#" }
    };
    let row_of = |row: i32| {
        Vec::from_iter((-1..=puzzle.columns).map(|column| mark_at((row, column)))).join(separator)
    };
    (-1..=puzzle.rows).map(row_of).collect()
}

fn truth_of(problem: &Problem) -> Truth {
    Solvers::new(&())
        .shortest(&*problem.family, &problem.start, Default::default())
        .unwrap()
        .truth()
}

#[test]
fn a_puzzle_in_any_spelling_gets_its_answer_from_flags_or_from_conventions() {
    let alphabets = [
        "X B C D E F G H I J K L",
        "r b c d e f g h i j k l",
        "* 1 2 3 4 5 6 7 8 9 B C",
        "Z Y W U T S Q N M L K J",
        "红 甲 乙 丙 丁 戊 己 庚 辛 壬 癸 子",
        "red blue teal pink gold lime grey plum rust sage navy mint",
        "P 11 12 13 14 15 16 17 18 19 20 21",
    ];
    let mut rng = Rng::with_seed(1);
    let mut answered = 0;
    let puzzles = rounds(60);
    for _ in 0..puzzles {
        let puzzle = Puzzle::random(&mut rng);
        let marks: Vec<&str> = rng.choice(alphabets).unwrap().split(' ').collect();
        let empty = rng
            .choice([".", ".", "-", "0", "_", "o", "~", "空"])
            .unwrap();
        let has_words = marks[1].chars().count() > 1;
        let separator = rng
            .choice(&[" ", ",", "\t", "; ", "", "", ""][..if has_words { 4 } else { 7 }])
            .unwrap();
        let mut rows = puzzle.rows(&marks, empty, separator);
        let is_sideways = matches!(puzzle.exit, Direction::Left | Direction::Right);
        let gap = (puzzle.has_lanes && is_sideways && rng.bool())
            .then_some((puzzle.exit, puzzle.goal[0].0 as usize));
        let has_frame = !has_words && rng.u8(..3) == 0;
        if has_frame {
            rows = framed(&rows, gap);
        }
        let has_ring = !has_frame && rng.u8(..4) == 0;
        if has_ring {
            rows = walled(&puzzle, &marks, empty, separator);
        }
        let heading = rng
            .choice([
                "",
                "",
                "% Start\n",
                "Start:\n",
                "# a card of mine\n",
                "Level twelve, from the first box:\n\n",
            ])
            .unwrap();
        let (mark, line_end) = rng.choice([("", "\n"), ("\u{FEFF}", "\r\n")]).unwrap();
        let saved = format!("{mark}{heading}{}\n", rows.join("\n")).replace('\n', line_end);
        let text = decode(saved.as_bytes());

        let truth = puzzle.truth();
        let told = ReadOptions {
            rush_hour: puzzle.has_lanes,
            no_rush_hour: !puzzle.has_lanes,
            target: Some(marks[0].into()),
            exit: Some(puzzle.exit),
            empty: Some(empty.into()),
            ..ReadOptions::default()
        };
        let problem = read(&text, &told).unwrap_or_else(|fault| panic!("{text}{fault}"));
        assert_eq!(truth_of(&problem), truth, "{text}");

        let shows_exit = (has_frame && gap.is_some()) || has_ring;
        // A card that shows no exit has it on the right, so this text is another puzzle.
        if puzzle.is_a_card() && !shows_exit && puzzle.exit != Direction::Right {
            continue;
        }
        let may_have_o = puzzle.has_lanes && !has_ring;
        let is_empty_known =
            [".", "-", "0", "_", "空"].contains(&empty) || (empty == "o" && may_have_o);
        let is_conventional = is_empty_known && puzzle.has_known_target(marks[0], shows_exit);
        let untold = read(&text, &ReadOptions::default()).ok();
        assert_eq!(
            untold.as_ref().map(truth_of),
            is_conventional.then_some(truth),
            "{text}"
        );
        answered += usize::from(is_conventional);
    }
    assert!(answered > puzzles / 10, "{answered}");
}

#[test]
fn spaces_in_a_frame_are_empty_cells_only_when_the_user_says_so() {
    let mut rng = Rng::with_seed(2);
    let marks: Vec<&str> = "X B C D E F G H I J K L".split(' ').collect();
    for _ in 0..rounds(20) {
        let puzzle = Puzzle::random(&mut rng);
        // A frame shows the spaces at the ends of the rows, which an editor would trim.
        let text = framed(&puzzle.rows(&marks, " ", ""), None).join("\n");
        let told = ReadOptions {
            rush_hour: puzzle.has_lanes,
            no_rush_hour: !puzzle.has_lanes,
            target: Some("X".into()),
            exit: Some(puzzle.exit),
            ..ReadOptions::default()
        };
        let truth = puzzle.truth();
        let problem = read(
            &text,
            &ReadOptions {
                empty: Some(" ".into()),
                ..told.clone()
            },
        )
        .unwrap_or_else(|fault| panic!("{text}\n{fault}"));
        assert_eq!(truth_of(&problem), truth, "{text}");
        assert!(read(&text, &told).is_err(), "{text}");
    }
}
