use super::*;
use crate::blocks::BlockRules;
use crate::family::Problem;
use crate::rounds::rounds;
use crate::rules::{Position, Rules, Size};
use crate::solver::{Engines, Solvers};
use crate::text::{Dialect, decode, one_line};
use fastrand::Rng;

const CLASSIC: &str = "^11^\nv11v\n^<>^\nv22v\n2..2\n";
const DIGITS: &str = "2113\n2113\n4556\n4776\n7007\n";
const TILES: &str = "8 6 7\n2 5 4\n3 0 1\n";
const LETTERS: &str = "#####\n#aXX#\n#a.b-\n#####\n\n.....\n.....\n...XX\n.....\n";
const GOAL_BOARD: &str = "<>^.\n22v.\n....\n\n....\n^<>2\nv..2\n";
const HANOI: &str = "| 3 1\n|\n| 2\n";
pub const SAMPLES: [&str; 6] = [CLASSIC, DIGITS, TILES, LETTERS, GOAL_BOARD, HANOI];

pub fn parse(text: &str) -> Problem {
    read(text, &Default::default()).unwrap_or_else(|fault| panic!("{text:?}: {fault}"))
}

/// Two puzzles are the same when this is.
fn meaning(text: &str) -> (String, Position, Dialect, Option<&'static str>) {
    let problem = parse(text);
    (
        problem.puzzle_file(&problem.start),
        problem.start,
        problem.dialect,
        problem.assumed_goal,
    )
}

fn fault(text: &str) -> String {
    let fault = read(text, &Default::default()).err().expect(text);
    format!("{}:{}: {}", fault.line, fault.column, fault.cause)
}

fn encode(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => [b"\xEF\xBB\xBF", text.as_bytes(), b"\x1A"].concat(),
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let mut any = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let sample = any(&SAMPLES);
        let line_end = any(&["\n", "\r\n", "\r", "\r\r\n"]);
        let heading = any(&[
            "",
            "\n\n",
            "# my puzzle, No. 12\n",
            // Above a grid in the user's own marks, four characters could be a row that is one short.
            if sample == LETTERS {
                "横刀立马\n\n"
            } else {
                "横刀立马\n"
            },
            "第一关:\n\n",
        ]);
        let indent = any(&["", " ", "\t", " \t "]);
        let trailing = any(&["", " ", "\t", "\u{A0} "]);
        let ending = "\n".repeat(rng.usize(..4));
        let encoding = rng.u8(..6);
        let is_full_width = rng.bool() && encoding != 4;
        let widen = |c: char| {
            if is_full_width && c.is_ascii_graphic() {
                char::from_u32(c as u32 + 0xFEE0).unwrap()
            } else {
                c
            }
        };
        let rows: Vec<String> = sample
            .lines()
            .map(|row| {
                format!(
                    "{indent}{}{trailing}",
                    row.chars().map(widen).collect::<String>()
                )
            })
            .collect();
        let text = format!("{heading}{}{ending}", rows.join("\n")).replace('\n', line_end);
        assert_eq!(
            meaning(&decode(&encode(&text, encoding))),
            meaning(sample),
            "{text:?}"
        );
    }
}

#[test]
fn a_board_of_tiles_survives_being_written() {
    let mut rng = Rng::with_seed(2);
    for style in [
        ("", " ", "\n", ""),
        ("", ",", "/", ""),
        ("[[", ", ", "], [", "]]"),
        ("", "\t", ";", ""),
    ]
    .repeat(400)
    {
        let rows = rng.usize(2..=10);
        let columns = rng.usize(2..=10);
        let mut tiles: Vec<u16> = (0..(rows * columns) as u16).collect();
        rng.shuffle(&mut tiles);
        let (open, between_cells, between_rows, close) = style;
        let row = |row: &[u16]| {
            row.iter()
                .map(u16::to_string)
                .collect::<Vec<_>>()
                .join(between_cells)
        };
        let problem = parse(&format!(
            "{open}{}{close}",
            tiles
                .chunks(columns)
                .map(row)
                .collect::<Vec<_>>()
                .join(between_rows)
        ));
        assert_eq!(
            (&problem.start, problem.draw(&tiles).lines().count()),
            (&tiles, rows)
        );
        assert_eq!(parse(&one_line(&problem.puzzle_file(&tiles))).start, tiles);
    }
}

#[test]
fn course_boards_may_be_typed_loosely() {
    let spaced = "^ 1 1 ^\nV 1 1 V\n^\t<\t>\t^\nv 2 2 v\n2 . . 2";
    for text in [
        spaced,
        &format!("Level 12: the classic\n{CLASSIC}"),
        &format!("#1\n{CLASSIC}"),
        &format!("```text\n{CLASSIC}```"),
        &CLASSIC.replace('\n', "\n\n"),
        &CLASSIC.replace('\n', "/"),
    ] {
        assert_eq!(parse(text).draw(&parse(text).start), CLASSIC, "{text}");
    }
}

#[test]
fn tiles_may_be_written_in_many_ways() {
    for text in [
        "867254301",
        "867/254/301",
        "867 254 301",
        "8 6 7 2 5 4 3 _ 1",
        "8,6,7;2,5,4;3,.,1",
        "8;6;7\n2;5;4\n3;0;1",
        "08 06 07\n02 05 04\n03 00 01",
        "# hard\n3\n8 6 7 # top\n2 5 4\n3 0 1",
        "3 3\n\n8 6 7\n2 5 4\n3 0 1",
        "3x3\n8 6 7 2 5 4 3 0 1",
        "Start state:\n8 6 7\n2 5 4\n3 0 1",
        "[[8,6,7],\n [2,5,4],\n [3,' ',1]]",
        "[8, 6, 7]\n[2, 5, 4]\n[3, 0, 1]",
        "(8, 6, 7, 2, 5, 4, 3, 0, 1)",
        "[2, 1, [[8, 6, 7], [2, 5, 4], [3, 0, 1]]]",
    ] {
        assert_eq!(meaning(text), meaning(TILES), "{text}");
    }
}

#[test]
fn a_tile_goal_comes_from_a_second_board_or_an_instance_file() {
    for text in [
        "3 1 2/4 0 5/6 7 8//0 1 2/3 4 5/6 7 8",
        "3 1 2\n4 0 5\n6 7 8\n0 1 2\n3 4 5\n6 7 8",
        "312405678\n012345678",
        "[[3,1,2],[4,0,5],[6,7,8]]\t[0, 0, [[0,1,2],[3,4,5],[6,7,8]]]",
        "CREATE_INITIAL_STATE = lambda x: [3, 1, 2, 4, 0, 5, 6, 7, 8]",
        "'''a <b>'''\nfrom EightPuzzle import *\n#CREATE_INITIAL_STATE = 1\nCREATE_INITIAL_STATE = lambda: [3, 1, 2,\n 4, 0, 5, #mid\n 6, 7, 8]\nprint(1)",
    ] {
        let problem = parse(text);
        assert_eq!(
            (problem.goal_name().as_str(), problem.start),
            ("first", vec![3, 1, 2, 4, 0, 5, 6, 7, 8]),
            "{text}"
        );
    }
    assert_eq!(
        tile_goal(
            "snail",
            Size {
                rows: 3,
                columns: 4
            }
        )
        .unwrap(),
        [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]
    );
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (text, expected) in [
        (
            "^11^\nv11v\n^<.^\nv22v\n2..2",
            "3:2: '<' has no '>' to its right",
        ),
        (
            "^11^\nv11v\n^.>^\nv22v\n2..2",
            "3:3: '>' has no '<' to its left",
        ),
        (
            "^11^\nv11v\n^<>^\n.22v\n2..2",
            "3:1: '^' has no 'v' below it",
        ),
        (
            "^11^\nv11v\n^<>^\nv22v\n2.v2",
            "5:3: 'v' has no '^' above it",
        ),
        ("^11^\nv11v\n^<>^\nv2xv\n2..2", "4:3: unknown character 'x'"),
        ("abc^\nv11v\n^<>^\nv22v\n2..2", "1:1: unknown character 'a'"),
        ("^ll^\nvllv\n^<>^\nvzzv\nz..z", "1:2: unknown character 'l'"),
        (
            "^11^\nv11v\n^<>^\nv22v\n2..2.",
            "5:5: this row has 5 columns, not 4",
        ),
        (
            "^11^\nv11v\n^<>^\nv22v",
            "4:1: this board has 4 rows, not 5",
        ),
        (
            "^11^\n^11^\nv11v\n^<>^\nv22v\n2..2",
            "6:1: this board has 6 rows, not 5",
        ),
        (
            "^11^\nv1.v\n^<>^\nv22v\n2..2",
            "1:2: the 2x2 piece is broken: '1' has no '1' below and to its right",
        ),
        (
            "^..^\nv..v\n^<>^\nv22v\n2..2",
            "1:1: the board has no 2x2 piece, and no goal board follows",
        ),
        ("1111\n1111\n^<>^\nv22v\n2..2", "1:3: a second 2x2 piece"),
        (
            " \n# nothing\n",
            "1:1: the file is empty: there is no board in it",
        ),
        (
            "^11^\nv\u{1}",
            "2:2: this is binary data, not text: it holds the control character U+0001",
        ),
        (
            "2./..//.2/..//../.2",
            "1:15: this file holds 3 boards, so it is a solution, not a puzzle",
        ),
        (
            "2<>/...//.22/<>2",
            "1:10: the pieces differ: the goal has 3 single pieces, the start has 1",
        ),
        (
            "2./..//.2.",
            "1:8: the boards differ in size: the goal is 1 by 3 and the start 2 by 2, in rows and columns",
        ),
        ("2113\n2113\n4556\n4776\n7087", "5:3: unknown character '8'"),
        (
            "2113\n2113\n4556\n4776\n7027",
            "5:3: piece '2' must cover 2 cells, not 3",
        ),
        (
            "1 2 3/4 5 5/7 8 0",
            "1:11: tile 5 is repeated, and tile 6 is missing",
        ),
        (
            "1 2 3/4 5 6/7 8 9",
            "1:17: tile 9 is too high for 9 cells, and the blank is missing",
        ),
        ("1 2 3/4 5/7 8 0", "1:10: this row has 2 columns, not 3"),
        (
            "4\n1 2 3\n4 5 6\n7 8 0",
            "1:1: the size is given as 4x4, but the board is 3x3",
        ),
        (
            "[0, 0, [[1,2],[3,0]]]",
            "1:2: the blank is at row 1, column 1, not at row 0, column 0",
        ),
        (
            "CREATE_INITIAL_STATE = lambda: [0,1,2,3][::-1]",
            "1:46: this row has 1 column, not 4",
        ),
        (
            "aX./...//..Y/...",
            "1:12: the goal's piece 'Y' is not in the start",
        ),
        (
            "aX./...//.XX/...",
            "1:11: the goal's piece 'X' has another shape than in the start",
        ),
        (
            "#DIV/0!,6,7\n2,5,4\n3,0,1",
            "1:5: this row has 1 column, not 3",
        ),
        (
            "3223_4224_3563_4774_7007",
            "1:5: '_' seems to stand between the rows",
        ),
        (
            "A,,b/.,,b//.,,b/A,,b",
            "1:3: there is nothing between these two separators",
        ),
        (
            "+---+/|XX./|.a.|/ b..|/+---+",
            "1:19: the frame has a second gap here",
        ),
        ("| 1 2/|/|", "1:5: disk 2 lies on the smaller disk 1"),
    ] {
        assert_eq!(fault(text), expected, "{text}");
    }
}

/// A state after a random walk reads back from a solution, and from a puzzle's file.
#[test]
fn writing_and_reading_back_is_the_identity_in_every_dialect() {
    let mut rng = Rng::with_seed(3);
    for problem in SAMPLES
        .iter()
        .chain(&["AbC./.bdd/E...//..../..../A..E", "aa./X../.#.//.../.../..X"])
        .map(|text| parse(text))
    {
        let family = &problem.family;
        let mut position = problem.start.clone();
        let is_writable = |dialect: &Dialect| family.check_writable_in(*dialect, false).is_ok();
        let dialects: Vec<_> = [Dialect::Symbols, Dialect::Digits]
            .into_iter()
            .filter(is_writable)
            .chain([problem.dialect])
            .collect();
        for _ in 0..300 {
            let previous = position.clone();
            family.apply(&mut position, rng.choice(family.moves(&previous)).unwrap());
            for &dialect in &dialects {
                let text = family.draw(dialect, &position);
                let lines = family.solution_lines(&text);
                assert_eq!(
                    family.dialect_of_states(problem.dialect, &lines, &previous),
                    dialect,
                    "{text}"
                );
                assert_eq!(
                    family.read_states(dialect, &lines, &previous).unwrap()[0].1,
                    position,
                    "{text}"
                );
            }
            let file = problem.puzzle_file(&position);
            // No grid shows a door that a piece stands in, both at the start and in the goal.
            if file.contains('-') || !problem.puzzle_file(&problem.start).contains('-') {
                for again in [parse(&file), parse(&one_line(&file))] {
                    assert!(
                        family.has_rules_of(&*again.family) && again.dialect == problem.dialect,
                        "{file}"
                    );
                    assert_eq!(
                        family.canonical(&again.start),
                        family.canonical(&position),
                        "{file}"
                    );
                }
            }
        }
    }
}

pub fn standard_boards(rng: &mut Rng, count: usize) -> Vec<(BlockRules, Position)> {
    let mut boards = Vec::new();
    for rules in (1..5).map(|wide| BlockRules::standard(wide, Default::default())) {
        let all = rules
            .population(usize::MAX, Default::default())
            .unwrap()
            .unwrap();
        boards.extend(
            (0..count / 4).map(|_| (rules.clone(), all.get(rng.usize(..all.len())).to_vec())),
        );
    }
    boards
}

/// The pairs of these cells of a course board that touch.
fn contacts_among(cells: &[u16]) -> Vec<[u16; 2]> {
    let mut contacts = Vec::new();
    for &cell in cells {
        if cell % 4 < 3 && cells.contains(&(cell + 1)) {
            contacts.push([cell, cell + 1]);
        }
        if cells.contains(&(cell + 4)) {
            contacts.push([cell, cell + 4]);
        }
    }
    contacts
}

#[test]
fn a_standard_board_has_the_same_length_under_any_marks() {
    let mut rng = Rng::with_seed(4);
    let solvers = Solvers::new(&());
    for (rules, start) in standard_boards(&mut rng, rounds(100)) {
        let (marks, separator) = rng
            .choice([
                ("A B C D E F G h i j k", ""),
                ("曹 关 张 赵 马 黄 兵 卒 甲 乙 丙", ""),
                ("α Ж é $ % & + = ! ~ 9", ""),
                ("10 11 12 13 14 15 16 17 18 19 20", " "),
                ("cao guan zhang zhao ma huang s1 s2 s3 s4 s5", ","),
            ])
            .unwrap();
        let mut marks: Vec<&str> = marks.split(' ').collect();
        rng.shuffle(&mut marks);
        let empty = rng.choice([".", "0", "_", "@", "空"]).unwrap();
        // The last four pieces are the singles. If all are joined, one mark would make them one piece.
        let contacts = contacts_among(&start[6..]);
        let shares_singles = rng.bool() && contacts.len() < 3;
        let owners = rules.owners(&start);
        let cell = |owner: &Option<usize>| {
            owner.map_or(empty, |piece| {
                marks[if shares_singles { piece.min(6) } else { piece }]
            })
        };
        let row =
            |row: &[Option<usize>]| row.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n";
        let text: String = owners.chunks(4).map(row).collect();

        let length = |family: &dyn Engines, start| {
            solvers
                .shortest(family, start, Default::default())
                .unwrap()
                .truth()
        };
        // They may be two long pieces of one shape, and two long pieces may be the singles.
        let are_two_like_pairs = match contacts[..] {
            [one, other] => one[1] - one[0] == other[1] - other[0] && one[1] != other[0],
            _ => false,
        };
        if shares_singles && are_two_like_pairs {
            assert!(fault(&text).contains("two readings"), "{text}");
        } else {
            let problem = parse(&text);
            assert_eq!(
                length(&*problem.family, &problem.start),
                length(&rules, &start),
                "{text}"
            );
        }
    }
}
