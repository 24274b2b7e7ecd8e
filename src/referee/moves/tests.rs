//! Our own solutions are spelled in random ways, whole and with one slip. The verdict must be that of a plain replay.

use crate::family::{Problem, ReadOptions};
use crate::reader::read;
use crate::referee::review::{MistakeKind, Review};
use crate::rules::{Direction, Move, Position};
use crate::solver::Solvers;
use fastrand::Rng;

const WAYS: [[&str; 4]; 6] = [
    ["U", "L", "R", "D"],
    ["u", "l", "r", "d"],
    ["N", "W", "E", "S"],
    ["Up", "Left", "Right", "Down"],
    ["NORTH", "WEST", "EAST", "SOUTH"],
    ["↑", "←", "→", "↓"],
];
const PEGS: [[&str; 4]; 4] = [
    ["1", "2", "3", "4"],
    ["0", "1", "2", "3"],
    ["A", "B", "C", "D"],
    ["a", "b", "c", "d"],
];

/// Each puzzle has its width and its spellings. In those, `$` stands before a part of the move.
const PUZZLES: [(&str, usize, &[&str]); 6] = [
    ("1 5 2/8 7 3/4 0 6", 3, TILES),
    ("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", 4, TILES),
    ("| 4 3 2 1/|/|", 0, DISKS),
    ("| 4 2/| 3/| 1/|", 0, DISKS),
    ("AAbc/AAde/f.g.//..../..AA/..AA", 4, PIECES),
    ("AA...O/P..Q.O/PXXQ.O/P..Q../B...DD/B.RRR.", 6, PIECES),
];
const TILES: &[&str] = &[
    "$way",
    "$back",
    "'$way'",
    "Move blank $way",
    "$name",
    "Move $name $back",
    "slide tile $name to the $back",
    "($name, '$back')",
];
const DISKS: &[&str] = &[
    "$from>$to",
    "$from -> $to",
    "($from, $to)",
    "$from → $to",
    "from $from to $to",
    "Move disk $name from $from to $to",
    "Move disk $name from rod $from to rod $to.",
    "disk $name: $from => $to",
    "take the top disc to peg $to from peg $from",
];
const PIECES: &[&str] = &[
    "$name $way",
    "$name $way 1",
    "Move $name $way",
    "('$name', '$way', 1)",
    "$name: $way by 1 cell",
    "$row,$column $way",
    "($row, $column) $way",
    "$name (row $row, column $column) $way",
];

/// A move with all that any spelling says of it. For tiles the ends are the blank's.
#[derive(Clone)]
struct Told {
    name: String,
    from: usize,
    to: usize,
}

struct Case {
    problem: Problem,
    width: usize,
    forms: &'static [&'static str],
}

impl Case {
    fn tell(&self, position: &[u16], step: Move) -> Told {
        let (from, to) = step.ends().unwrap();
        let name = if self.forms == TILES {
            position[to].to_string()
        } else if self.forms == DISKS {
            (position
                .iter()
                .position(|&peg| usize::from(peg) == from)
                .unwrap()
                + 1)
            .to_string()
        } else {
            self.problem.draw(position).replace('\n', "")[from..=from].into()
        };
        Told { name, from, to }
    }

    fn way(&self, told: &Told) -> Direction {
        match told.to as isize - told.from as isize {
            -1 => Direction::Left,
            1 => Direction::Right,
            ..=0 => Direction::Up,
            _ => Direction::Down,
        }
    }

    /// The words of one move.
    fn spell(&self, told: &Told, style: &Style) -> String {
        let way = self.way(told);
        let width = self.width.max(1);
        style
            .form
            .replace("$name", &told.name)
            .replace("$way", style.ways[way as usize])
            .replace("$back", style.ways[way.opposite() as usize])
            .replace("$from", style.pegs[told.from % 4])
            .replace("$to", style.pegs[told.to % 4])
            .replace("$row", &(told.from / width + style.first_cell).to_string())
            .replace(
                "$column",
                &(told.from % width + style.first_cell).to_string(),
            )
    }

    /// Each move must be spelled as some legal one is.
    fn is_solution(&self, moves: &[String], style: &Style) -> bool {
        let family = &self.problem.family;
        let mut position: Position = self.problem.start.clone();
        for words in moves {
            let is_meant = |&step: &Move| self.spell(&self.tell(&position, step), style) == *words;
            let Some(step) = family.moves(&position).into_iter().find(is_meant) else {
                return false;
            };
            family.apply(&mut position, step);
        }
        family.is_goal(&position)
    }
}

struct Style {
    form: &'static str,
    ways: [&'static str; 4],
    pegs: [&'static str; 4],
    first_cell: usize,
}

fn packaged(moves: &[String], rng: &mut Rng) -> String {
    let count = moves.len();
    let numbered = |numbering: &str| {
        let line = |(index, words): (usize, &String)| {
            format!(
                "{}{words}\n",
                numbering.replace('$', &(index + 1).to_string())
            )
        };
        String::from_iter(moves.iter().enumerate().map(line))
    };
    let list = match rng.u8(..8) {
        0 => format!("[{}]\n", moves.join(", ")),
        1 => format!("Solution: {}\n", moves.join("; ")),
        2 => numbered("$. "),
        3 => numbered("Step $: "),
        4 => numbered("Move #$: "),
        5 => numbered("$) "),
        _ => numbered(""),
    };
    let before = [
        String::new(),
        format!("{count}\n"),
        "Found a path!\n".into(),
        format!("Number of moves = {count}\n"),
    ];
    let after = [
        String::new(),
        format!("Total moves: {count}\nTime: 0.52 s\n"),
        format!("{count} steps, 1204 nodes expanded\n"),
    ];
    rng.choice(before).unwrap() + &list + &rng.choice(after).unwrap()
}

#[test]
fn any_spelling_gets_the_verdict_of_a_plain_replay() {
    let mut rng = Rng::with_seed(1);
    let solvers = Solvers::new(&());
    let mut verdicts = [0, 0];
    for (text, width, forms) in PUZZLES {
        let problem = read(text, &ReadOptions::default()).unwrap();
        let case = Case {
            problem,
            width,
            forms,
        };
        let Problem { family, start, .. } = &case.problem;
        let answer = solvers
            .shortest(&**family, start, Default::default())
            .unwrap();
        let mut position = start.clone();
        let mut solution = Vec::new();
        let mut other_moves = Vec::new();
        for step in answer.outcome.ok().unwrap() {
            solution.push(case.tell(&position, step));
            other_moves.extend(
                family
                    .moves(&position)
                    .into_iter()
                    .map(|other| case.tell(&position, other)),
            );
            family.apply(&mut position, step);
        }
        for round in 0..600 {
            let style = Style {
                form: rng.choice(forms).unwrap(),
                ways: rng.choice(WAYS).unwrap(),
                pegs: rng.choice(PEGS).unwrap(),
                first_cell: rng.usize(..2),
            };
            let mut told = solution.clone();
            let at = rng.usize(..told.len());
            match round % 4 {
                0 => {}
                1 => told[at] = rng.choice(&other_moves).unwrap().clone(),
                2 => drop(told.remove(at)),
                _ => told.insert(at, told[at].clone()),
            }
            let moves: Vec<String> = told.iter().map(|told| case.spell(told, &style)).collect();
            let is_solution = case.is_solution(&moves, &style);
            assert!(is_solution || round % 4 > 0);
            let file = packaged(&moves, &mut rng);
            let review = Review::of(
                &case.problem,
                Box::new(std::io::Cursor::new(file.clone())),
                Default::default(),
            )
            .unwrap();
            let kind = review.mistake.as_ref().map(|mistake| mistake.kind);
            assert_ne!(
                kind,
                Some(MistakeKind::Unreadable),
                "{text}\n{file}{:?}",
                review.mistake
            );
            assert_eq!(
                kind.is_none(),
                is_solution,
                "{text}\n{file}{:?}",
                review.mistake
            );
            if is_solution {
                assert_eq!(review.moves, Some(moves.len()), "{text}\n{file}");
            }
            verdicts[usize::from(is_solution)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 800), "{verdicts:?}");
}
