//! Boards as people write them, and solutions that they can follow.

use crate::harness::*;
use serde_json::json;

const CHINESE: &str = "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒";
const CARD: &str = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";

/// Solves it in every form that `check` reads, and has each checked.
#[track_caller]
pub fn assert_solved_and_checked(dir: &TestDir, arguments: &str, moves: &str) {
    assert_eq!(length(dir, arguments), moves, "{arguments}");
    for format in ["states", "moves", "words"] {
        let solution = dir
            .run(&format!("solve {arguments} --format {format}"))
            .exits(0)
            .out;
        let row = dir
            .feed(
                &format!("check {arguments} - --optimal --format json"),
                &solution,
            )
            .exits(0)
            .row();
        assert_eq!(row["moves"].to_string(), moves, "{arguments} {format}");
        // The one warning: for blocks, a grader takes only states.
        let is_blocks = !["last", "first", "snail"].contains(&row["goal"].as_str().unwrap())
            && !arguments.contains("tiles-")
            && !arguments.contains('|');
        assert_eq!(
            row["warnings"].as_array().unwrap().len(),
            usize::from(format != "states" && is_blocks),
            "{row}"
        );
    }
}

#[test]
fn every_typed_board_has_its_answer() {
    let dir = TestDir::new();
    for row in table(&project("tests/typed/index.tsv")) {
        let arguments = format!(
            "'{}' {}",
            project(&format!("tests/typed/{}", row[0])).display(),
            row[1]
        );
        match row[2].strip_prefix("refused: ") {
            Some(cause) => {
                _ = dir
                    .run(&format!("solve {arguments}"))
                    .exits(2)
                    .complains(cause)
            }
            None => assert_solved_and_checked(&dir, &arguments, &row[2]),
        }
    }
}

#[test]
fn the_answer_is_in_the_users_own_marks() {
    let ran = hrd(&format!("solve {CHINESE}"))
        .exits(0)
        .complains("2x2 曹; horizontal 关; vertical 张 马 赵 黄; single 卒 卒 卒 卒");
    assert!(ran.out.starts_with("张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒空空卒\n\n张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n空卒空卒\n"));
    hrd(&format!("solve {CHINESE} --format words")).says("1. 卒 (row 5, column 1) right\n");
    hrd("solve X../##./...//.../##./.X. --format words")
        .says("1. X (row 1, column 1) right 2, down 2, left\nDone in 1 step and 5 moves.");
    hrd("solve classic --format words").says("1. single (row 5, column 1) right\n");
    hrd("solve 123456708 --format words").says("1. tile 8 left\nDone in 1 step and 1 move.");
    hrd("solve hanoi:1 --format words")
        .says("1. disk 1 from peg 1 to peg 3\nDone in 1 step and 1 move.");
}

#[test]
fn packaging_and_titles_change_nothing() {
    let dir = TestDir::new();
    for text in [
        "横刀立马\n张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒口口卒\n",
        "My board:\n4x5\nA B B C\nA B B C\nD E E F\nD G H F\nI . . J\n",
        "[\"ABBC\", \"ABBC\", \"DEEF\", \"DGHF\", \"I..J\"]",
        "[\n ['zf','cc','cc','mc'],\n ['zf','cc','cc','mc'],\n ['zy','gy','gy','hz'],\n ['zy','s','s','hz'],\n ['s','.','.','s']\n]",
        "{{0,1,1,2},{0,1,1,2},{3,4,4,5},{3,6,7,5},{8,.,.,9}}",
        "11 1 1 2 11 1 1 2 3 4 4 5 3 6 7 5 8 -1 -1 9",
        "^11^v11v^<>^v22v2..2",
        "ABBCABBCDEEFDGHFI__J",
    ] {
        assert_solved_and_checked(dir.write("board.txt", text), "board.txt", "116");
    }
    assert_solved_and_checked(
        dir.write("walls.txt", "X . .\n# # .\n. . .\n\n. . .\n# # .\nX . .\n"),
        "walls.txt",
        "6",
    );
    assert_solved_and_checked(
        &dir,
        "'ABBC/ABBC/DEEF/DGHF/I..J//A.../A.../..../..../....' --goal exit",
        "116",
    );
    dir.write(
        "gbk.txt",
        [&b"\xD5\xC5\xB2\xDC\xB2\xDC\xC2\xED\n"[..]; 5].concat(),
    )
    .run("solve gbk.txt")
    .exits(2)
    .complains("save the file as UTF-8");
    hrd("solve A00B/A00B/_CC_/DEFG/DHIG")
        .exits(2)
        .complains("either '0' or '_'");
}

#[test]
fn more_than_52_pieces_can_have_marks() {
    let row = |first: char| (first..).take(30).collect::<String>();
    let empty = ".".repeat(30);
    let puzzle = format!(
        "{}/{}/{empty}//{empty}/{empty}/{}",
        row('一'),
        row('人'),
        format_args!("{:.<30}", "一")
    );
    assert_eq!(length(&TestDir::new(), &puzzle), "4");
}

#[test]
fn every_verb_keeps_cars_in_their_lanes() {
    let dir = TestDir::new();
    dir.feed(&format!("check {CARD} -"), "3,2 D")
        .exits(1)
        .says("blocked going down");
    dir.run(&format!("solve {CARD} --successors --format moves"))
        .complains("Rush Hour")
        .says("1,1 R\n");
    // X can stand in 5 places and B in 5, less the 4 pairs in which they cross.
    assert_eq!(
        dir.run("census ....../....../XX..B./....B./....../...... --format json")
            .row()["states"],
        21
    );
    dir.run(&format!("audit {CARD} --heuristic advanced --dominates"))
        .exits(0);
    let cards = dir
        .run(&format!("generate --like {CARD} --moves 12 --count 3"))
        .exits(0)
        .out;
    assert_eq!(
        dir.feed("solve --list - --format json", &cards)
            .column("moves"),
        json!([12, 12, 12])
    );
    let with_goal = format!("{CARD}//....../....../....XX/....../....../......");
    dir.run(&format!("solve {with_goal}"))
        .exits(2)
        .complains("--rush-hour");
    dir.run("solve XX./a..//.XX/... --rush-hour")
        .exits(2)
        .complains("straight");
}

#[test]
fn tile_moves_may_be_written_in_many_ways() {
    let check = |moves: &str| TestDir::new().feed("check 123405786 - --optimal", moves);
    for (moves, reading) in [
        ("rd", "blank goes"),
        ("lu", "tile goes"),
        ("Right\nDown", "blank goes"),
        ("Left, Up", "tile goes"),
        ("WN", "tile goes"),
        ("5 6", ""),
        ("east south", ""),
    ] {
        check(moves).exits(0).complains(reading);
    }
    check("3\n1 2 3\n4 0 5\n7 8 6\n\n3\n1 2 3\n4 5 0\n7 8 6\n\n3\n1 2 3\n4 5 6\n7 8 0\n").exits(0);
    for moves in ["ru", "WS", "6 5", "1. tile 5 right"] {
        check(moves).exits(1);
    }
    assert_eq!(
        length(&TestDir::new(), "'Goal: 0 1 2 3\nStart: 1 0 2 3'"),
        "1"
    );
}

#[test]
fn a_course_board_with_one_piece_misnumbered_is_refused() {
    hrd("solve 2113/2113/4667/4887/7007")
        .exits(2)
        .complains("'8'");
}
