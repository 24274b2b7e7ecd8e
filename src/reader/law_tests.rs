//! Laws that hold for every puzzle of every family, tried on random ones.

use super::{Reader, read};
use crate::family::{Problem, ReadOptions};
use crate::solver::{Solvers, Truth};
use fastrand::Rng;
use pathfinding::prelude::bfs;

const FLOOR: i8 = -1;
const WALL: i8 = -2;
const SEPARATORS: [&str; 5] = [" ", ",", ", ", "\t", ""];
const NAMES: [[&str; 3]; 7] = [
    ["A", "B", "C"],
    ["Q", "X", "Z"],
    ["甲", "乙", "丙"],
    ["red", "blue", "teal"],
    ["11", "12", "13"],
    ["A", "BB", "big-1"],
    ["曹", "关羽", "cao_cao"],
];

/// Each cell holds a piece's number, the floor or a wall.
type Board = Vec<Vec<i8>>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blocks,
    Tiles,
    Hanoi,
}

/// For tiles each tile is a piece, and for Hanoi each row is a peg's disks.
struct Puzzle {
    kind: Kind,
    start: Board,
    goal: Board,
}

impl Puzzle {
    fn random(kind: Kind, rng: &mut Rng) -> Puzzle {
        let start = match kind {
            Kind::Blocks => random_blocks(rng),
            Kind::Tiles => random_tiles(rng),
            Kind::Hanoi => random_towers(rng),
        };
        let mut goal = start.clone();
        for _ in 0..rng.usize(1..9) {
            goal = rng.choice(successors(kind, &goal)).unwrap_or(goal);
        }
        Puzzle { kind, start, goal }
    }

    /// By a search of this test's own.
    fn truth(&self) -> Truth {
        let next = |board: &Board| successors(self.kind, board);
        let path = bfs(&self.start, next, |board| *board == self.goal).unwrap();
        Truth::Shortest(path.len() - 1)
    }

    fn cells(&self, board: &Board, names: [&str; 3]) -> Vec<Vec<String>> {
        let mark = |&cell: &i8| match (self.kind, cell) {
            (Kind::Blocks, FLOOR) => ".".into(),
            (Kind::Blocks, WALL) => "#".into(),
            (Kind::Blocks, piece) => names[piece as usize].into(),
            (Kind::Tiles | Kind::Hanoi, number) => (number + 1).to_string(),
        };
        Vec::from_iter(board.iter().map(|row| row.iter().map(mark).collect()))
    }

    /// The rows of the start and of the goal, with random names, separators and frames.
    fn spelled(&self, rng: &mut Rng) -> [Vec<String>; 2] {
        let names = rng.choice(NAMES).unwrap();
        let has_words = names[1].chars().count() > 1;
        let separator = SEPARATORS[rng.usize(..SEPARATORS.len() - usize::from(has_words))];
        let has_frame = !has_words && separator != "\t" && rng.u8(..3) == 0;
        [&self.start, &self.goal].map(|board| {
            let cells = self.cells(board, names);
            if self.kind == Kind::Hanoi {
                return Vec::from_iter(cells.iter().map(|peg| format!("| {}", peg.join(" "))));
            }
            let rows = Vec::from_iter(cells.iter().map(|row| row.join(separator)));
            if has_frame { framed(&rows) } else { rows }
        })
    }

    /// The whole text, with or without labels, and as a file or inline.
    fn text(&self, rng: &mut Rng) -> String {
        let [start, goal] = self.spelled(rng).map(|rows| rows.join("\n"));
        let as_list = |rows: &str| format!("[[{}]]", rows.replace('\n', "],\n ["));
        let suits_a_list = self.kind == Kind::Tiles && start.contains(',') && !start.contains('|');
        match rng.u8(..8) {
            0 => format!("{start}\n\n{goal}\n"),
            1 => format!("Start:\n{start}\nGoal:\n{goal}\n"),
            2 => format!("Goal:\n{goal}\n\nStart:\n{start}\n"),
            3 => format!("End:\n{goal}\nStart:\n{start}\n"),
            4 | 5 if suits_a_list => {
                format!("{} # goal\n{} # start\n", as_list(&goal), as_list(&start))
            }
            6 if suits_a_list => format!("theGoal = {}\n{}\n", as_list(&goal), as_list(&start)),
            4 => format!("The goal:\n{goal}\n\n{start}\n"),
            _ => format!("{start}\n\n{goal}").replace('\n', "/"),
        }
    }
}

fn random_blocks(rng: &mut Rng) -> Board {
    let rows = rng.usize(3..=4);
    let columns = rng.usize(3..=5);
    let mut board = vec![vec![FLOOR; columns]; rows];
    for piece in [0, 1, 2, WALL, WALL] {
        let (height, width) = rng.choice([(1, 1), (1, 1), (1, 2), (2, 1)]).unwrap();
        let top = rng.usize(..=rows - height);
        let left = rng.usize(..=columns - width);
        let covered = &mut board[top..top + height];
        let is_free = |row: &Vec<i8>| row[left..left + width].iter().all(|&cell| cell == FLOOR);
        if covered.iter().all(is_free) {
            for row in covered {
                row[left..left + width].fill(piece);
            }
        }
    }
    board
}

fn random_tiles(rng: &mut Rng) -> Board {
    let rows = rng.i8(2..=3);
    let columns = rng.i8(2..=3);
    let mut tiles = Vec::from_iter(FLOOR..rows * columns - 1);
    rng.shuffle(&mut tiles);
    tiles.chunks(columns as usize).map(Vec::from).collect()
}

fn random_towers(rng: &mut Rng) -> Board {
    let pegs = rng.usize(3..=4);
    let mut board = vec![Vec::new(); pegs];
    for disk in (0..rng.i8(1..=4)).rev() {
        board[rng.usize(..pegs)].push(disk);
    }
    board
}

fn successors(kind: Kind, board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    if kind == Kind::Hanoi {
        for from in 0..board.len() {
            for to in 0..board.len() {
                let mut next = board.clone();
                if let Some(disk) = next[from].pop()
                    && from != to
                    && next[to].last().is_none_or(|&top| top > disk)
                {
                    next[to].push(disk);
                    boards.push(next);
                }
            }
        }
        return boards;
    }
    for piece in 0..=board.concat().into_iter().max().unwrap() {
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        boards.extend(
            steps
                .into_iter()
                .filter_map(|step| slid(board, piece, step)),
        );
    }
    boards
}

fn slid(board: &Board, piece: i8, (down, right): (isize, isize)) -> Option<Board> {
    let mut next = board.clone();
    let mut covered = Vec::new();
    for (row, cells) in next.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            if *cell == piece {
                *cell = FLOOR;
                covered.push((
                    row.checked_add_signed(down)?,
                    column.checked_add_signed(right)?,
                ));
            }
        }
    }
    for (row, column) in covered {
        let cell = next.get_mut(row)?.get_mut(column)?;
        if *cell != FLOOR {
            return None;
        }
        *cell = piece;
    }
    Some(next)
}

fn framed(rows: &[String]) -> Vec<String> {
    let border = format!("+{}+", "-".repeat(rows[0].chars().count()));
    let mut framed = vec![border.clone()];
    framed.extend(rows.iter().map(|row| format!("|{row}|")));
    framed.push(border);
    framed
}

fn random_puzzles(seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut rng = Rng::with_seed(seed);
    let kinds = [
        Kind::Blocks,
        Kind::Blocks,
        Kind::Blocks,
        Kind::Tiles,
        Kind::Hanoi,
    ];
    (0..1000).map(move |round| Puzzle::random(kinds[round % kinds.len()], &mut rng))
}

/// No spelling can show that pieces which look like cars slide any way.
fn parsed(text: &str) -> Problem {
    let options = ReadOptions {
        no_rush_hour: true,
        ..ReadOptions::default()
    };
    read(text, &options).unwrap_or_else(|fault| panic!("{text}\n{fault}"))
}

fn truth_of(problem: &Problem) -> Truth {
    let solvers = Solvers::new(&());
    let answer = solvers.shortest(&*problem.family, &problem.start, Default::default());
    answer.unwrap().truth()
}

#[test]
fn separators_names_labels_and_frames_never_change_the_puzzle() {
    let mut rng = Rng::with_seed(1);
    for puzzle in random_puzzles(1) {
        let text = puzzle.text(&mut rng);
        let problem = parsed(&text);
        assert_eq!(truth_of(&problem), puzzle.truth(), "{text}");
        // The length alone would not show a start and a goal that have changed places.
        let moves = successors(puzzle.kind, &puzzle.start);
        let moves = moves.iter().filter(|&board| *board != puzzle.start).count();
        assert_eq!(problem.family.moves(&problem.start).len(), moves, "{text}");
    }
}

#[test]
fn the_plain_form_reads_back_as_the_same_puzzle() {
    let mut rng = Rng::with_seed(2);
    for puzzle in random_puzzles(2) {
        let text = puzzle.text(&mut rng);
        let problem = parsed(&text);
        let plain = problem.plain.as_ref().unwrap();
        let again = Reader::plain(plain).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert!(again.is_same_as(&problem), "{text}");
        assert_eq!(
            again.draw(&again.start),
            problem.draw(&problem.start),
            "{text}"
        );
    }
}

#[test]
fn a_row_with_a_cell_too_many_or_too_few_is_refused() {
    let mut rng = Rng::with_seed(3);
    for puzzle in random_puzzles(3).filter(|puzzle| puzzle.kind == Kind::Blocks) {
        // Among single letters, a wall and some words in a row of the wrong width are a comment.
        let names = rng.choice(&NAMES[..5]).copied().unwrap();
        let has_words = names[1].chars().count() > 1;
        let separator = SEPARATORS[rng.usize(..SEPARATORS.len() - usize::from(has_words))];
        let mut boards = vec![puzzle.cells(&puzzle.start, names)];
        let mut options = ReadOptions {
            no_rush_hour: true,
            ..ReadOptions::default()
        };
        if rng.bool() {
            boards.push(puzzle.cells(&puzzle.goal, names));
        } else {
            options.target = Some(names[0].into());
            options.exit = rng.choice(crate::rules::Direction::ALL);
        }
        let board = rng.usize(..boards.len());
        let row = &mut boards[board][rng.usize(..puzzle.start.len())];
        let at = rng.usize(..row.len());
        if rng.bool() {
            row.remove(at);
        } else {
            row.insert(at, rng.choice([".", "#", names[1]]).unwrap().into());
        }
        let lines = |rows: &Vec<Vec<String>>| {
            String::from_iter(rows.iter().map(|row| row.join(separator) + "\n"))
        };
        let text = Vec::from_iter(boards.iter().map(lines)).join("\n");
        assert!(read(&text, &options).is_err(), "{text}");
    }
}
