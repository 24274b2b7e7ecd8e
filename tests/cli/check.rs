use crate::harness::*;
use serde_json::json;

const PUZZLE: &str = "2.../..../.11./.11./....";
const GOAL: &str = "2.../..../..../.11./.11.";

fn states(boards: &[&str]) -> String {
    boards
        .iter()
        .map(|board| board.replace('/', "\n") + "\n\n")
        .collect()
}

fn check(puzzle: &str, solution: &str, options: &str) -> Ran {
    TestDir::new().feed(&format!("check '{puzzle}' - {options}"), solution)
}

#[test]
fn a_fault_is_told_with_its_line_in_a_students_words() {
    for (boards, fault) in [
        (
            &[PUZZLE, ".2../..../..../.11./.11."][..],
            "line 7: move 1: two pieces moved",
        ),
        (
            &[PUZZLE, "..2./..../.11./.11./...."],
            "line 7: move 1: the single piece at row 1, column 1 jumped two cells",
        ),
        (&[PUZZLE, PUZZLE, GOAL], "line 7: move 1: nothing moved"),
        (&[GOAL], "line 1: the first state is not the puzzle"),
        (&[PUZZLE], "line 1: the last state is not a goal"),
        (&[GOAL, PUZZLE], "line 1: the file is backwards"),
        (
            &[PUZZLE, "..../..../..../.11./.11."],
            "line 7: the pieces differ",
        ),
        (
            &[PUZZLE, "2.../..../.11./.11."],
            "line 10: this board has 4 rows",
        ),
        (&["No solution"], "there is one of 1 move"),
        (&[], "the file is empty"),
        (
            &["3,2 D", "1,1 U"],
            "line 3: move 2: the piece at row 1, column 1 is blocked going up",
        ),
        (&["3,3 D"], "no piece has its first cell"),
    ] {
        check(PUZZLE, &states(boards), "").exits(1).says(fault);
    }
    check(PUZZLE, &states(&[GOAL, PUZZLE]), "").says("  .11.  ->  ....\n");
    check("123456708", "1 2 3/4 5 6/7 0 8\n0 2 3/4 5 6/7 1 8", "")
        .exits(1)
        .says("tile 1 jumped");
    check("123456708", "SSS", "")
        .exits(1)
        .says("leave the board");
    check("hanoi:2", "1>2 1>2", "")
        .exits(1)
        .says("move 2: the top disk of peg 1 would lie on a smaller one");
}

#[test]
fn any_spelling_of_a_valid_solution_passes() {
    let clean = states(&[PUZZLE, GOAL]);
    for solution in [
        clean.trim_end().into(),
        clean.replace('\n', "\r\n"),
        clean.replace("\n\n", "\n"),
        clean.replace("\n\n", "\n\n\n"),
        format!(
            "Cost of the solution: 1\n{}",
            clean.replace('.', "0").replace('2', "4")
        ),
        format!("{PUZZLE}\n{GOAL}"),
        "3,2 d".into(),
    ] {
        let row = check(PUZZLE, &solution, "--optimal --format json")
            .exits(0)
            .row();
        let is_strict = check(PUZZLE, &solution, "--strict").code == Some(0);
        assert_eq!(
            is_strict,
            solution.replace('\r', "").trim_end() == clean.trim_end(),
            "{solution}"
        );
        assert_eq!(row["moves"], 1, "{solution}");
        assert_eq!(
            row["warnings"]
                .to_string()
                .contains("a grader would refuse"),
            !is_strict,
            "{solution}"
        );
    }
    check(&UNSOLVABLE.replace('\n', "/"), "No solution", "--optimal").exits(0);
    check("123456078", "EE", "--optimal").exits(0);
    check("123456780", "", "--optimal").exits(0);
}

#[test]
fn a_detour_and_a_wrong_cost_are_only_warnings() {
    let solution = format!(
        "Cost of the solution: 4\n{}",
        states(&[PUZZLE, GOAL, PUZZLE, GOAL])
    );
    let row = check(PUZZLE, &solution, "--format json").exits(0).row();
    assert_eq!(
        json!([
            row["valid"],
            row["moves"],
            row["shortest"],
            row["optimal"],
            row["fault"]
        ]),
        json!([true, 3, 1, false, null])
    );
    assert_eq!(row["warnings"].as_array().unwrap().len(), 3);
    check(PUZZLE, &solution, "--optimal")
        .exits(1)
        .says("not shortest");
}

#[test]
fn validity_is_judged_where_the_shortest_is_out_of_reach() {
    let solution = hrd("solve classic --algo dfs").out;
    let row = check("classic", &solution, "--time-limit 0 --format json")
        .exits(0)
        .row();
    assert_eq!(json!([row["valid"], row["shortest"]]), json!([true, null]));
    check("classic", &solution, "--time-limit 0 --optimal").exits(3);
    check("classic", "No solution", "--time-limit 0")
        .exits(3)
        .says("undecided");
}

#[test]
fn no_line_is_skipped_in_silence() {
    let classic = hrd("solve classic --format moves").out;
    check("classic", &format!("1,2 down\n{classic}"), "")
        .exits(1)
        .says("invalid");
    for slip in ["4,4 LX", "4.2 D", "abcd", "D"] {
        check("classic", &format!("{slip}\n{classic}"), "")
            .exits(2)
            .complains("cannot read line 1");
    }
    check("classic", &format!("No solution\n{classic}"), "")
        .exits(2)
        .complains("cannot read line 2");
    check("1 2 3/4 5 6/7 0 8", "U\nL\nE\n", "")
        .exits(1)
        .says("invalid");
    for moves in [
        "Q\nE\n",
        "Rihgt\nE\n",
        "E, Q, and more words\nE\n",
        "Swop 5\n5\n",
    ] {
        check("1 2 3/4 5 6/7 0 8", moves, "")
            .exits(2)
            .complains("cannot read line 1");
    }
    for title in ["Solution:", "My best attempt"] {
        check("classic", &format!("{title}\n{classic}"), "--optimal")
            .exits(0)
            .says(&format!("warning: line 1: '{title}'"));
    }
}

#[test]
fn states_in_the_courses_symbols_need_not_name_their_pieces() {
    let puzzle = "XY./...//.../Y.X";
    check(
        puzzle,
        &hrd(&format!("solve {puzzle} --dialect symbols")).out,
        "--optimal",
    )
    .exits(0);
    check(puzzle, "22./...\n2.2/...\n2../..2\n.../2.2", "")
        .exits(1)
        .says("not a goal");
}

#[test]
fn the_first_wasted_move_and_a_broken_piece_are_shown() {
    check("123456078", "EWEE", "")
        .says("move 2 is the first to leave every shortest solution; after it the best is 4");
    let broken = states(&[PUZZLE, "2.../..../..../.11./.1.."]);
    check(PUZZLE, &broken, "")
        .exits(1)
        .says("the 2x2 piece is broken")
        .says("  ....\n  .11.  <-\n  .1..\n");
}

#[test]
fn every_slip_in_a_solution_has_its_exit_code() {
    for row in table(&project("tests/slips/solutions.tsv")) {
        check(&row[0], &row[1].replace("\\n", "\n"), "").exits(row[2].parse().unwrap());
    }
}

const TILES: &str = "1 2 3/4 5 6/0 7 8";
const LETTERS: &str = "Ab./...//..A/...";

#[test]
fn it_says_which_reading_makes_the_moves_valid() {
    for (puzzle, moves, reading) in [
        (TILES, "WW", "the way that the tile goes"),
        (TILES, "2 RR", "the count of moves"),
        (TILES, "7 8\n2", "the last number"),
        (TILES, "2R", "its count"),
        (TILES, "#1 right\n#2 right", "the way that the blank goes"),
        (TILES, "10\nR R", "the count of moves"),
        (TILES, "1 R\n2 R", "the line's own"),
        (TILES, "LEFT 7\nLEFT 8", "read as the tile"),
        (TILES, "Right → Right", "between the moves"),
        (TILES, "(2, 1) left, (2, 2) left", "numbered from 0"),
        (
            "hanoi:2",
            "[(0, 1), (0, 2), (1, 2)]",
            "pegs are read as numbered from 0",
        ),
        ("hanoi:2", "1 1 2\n2 1 3\n1 2 3", "read as the disk"),
        (
            "hanoi:2",
            "disk 0 A-B, disk 1 A-C, disk 0 B-C",
            "disks are read as numbered from 0",
        ),
        (LETTERS, "(0,1) down\n(0,0) right 2", "numbered from 0"),
    ] {
        check(puzzle, moves, "--optimal")
            .exits(0)
            .complains(reading);
    }
}

#[test]
fn a_subject_that_is_named_must_be_the_one_that_moves() {
    for (puzzle, moves, fault) in [
        (TILES, "2 left\n8 left", "move 1: tile 2 cannot go left"),
        (TILES, "1 left\n8 left", "move 1: tile 1 cannot go left"),
        (TILES, "4\n7\n8", "move 2: tile 7 is not next to the blank"),
        ("hanoi:2", "1 A B\n1 A C\n1 B C", "is disk 2, not disk 1"),
        (LETTERS, "1. A (row 1, column 2) down", "is 'b', not 'A'"),
        (
            "classic",
            "1. vertical (row 5, column 1) right",
            "is 'single', not 'vertical'",
        ),
    ] {
        check(puzzle, moves, "").exits(1).says(fault);
    }
}

#[test]
fn what_cannot_be_read_is_not_called_invalid_unless_a_grader_judges_it() {
    let tiles = "1 2 3\n4 5 6\n0 7 8\n\nRight\n1 2 3\n4 5 6\n7 0 8\n";
    for (puzzle, solution, line) in [
        (TILES, tiles, 5),
        (TILES, "Right\n1 2 3\n4 5 6\n7 0 8\n", 2),
        (TILES, "R\nRihgt\n", 2),
        (TILES, "R\nand so on from here\n", 2),
        (TILES, "Down the rabbit hole\nRR", 1),
        ("hanoi:2", "[[2, 1], [], []]\n[[2], [1], []]", 1),
        ("hanoi:2", "S -> X", 1),
        ("classic", "single down", 1),
        (LETTERS, "Z down", 1),
        (PUZZLE, &states(&[PUZZLE, "depth 1 f=3", GOAL]), 7),
    ] {
        let ran = check(puzzle, solution, "--format json")
            .exits(2)
            .complains(&format!("cannot read line {line}:"));
        assert_eq!(ran.out, "");
        check(puzzle, solution, "--strict").exits(1).says("invalid");
    }
}

#[test]
fn each_form_that_a_refusal_shows_is_read() {
    let card = "....../....../XX.B../...B../....../......";
    for puzzle in [TILES, LETTERS, card, "classic", "hanoi:3"] {
        let refusal = check(puzzle, "?", "").exits(2).err;
        let (_, examples) = refusal.split_once("drawn like this:\n").unwrap();
        let (state, moves) = examples.split_once("or it is").unwrap();
        assert!(moves.lines().count() > 2, "{refusal}");
        for example in moves.lines().skip(1).chain([state]) {
            check(puzzle, example, "")
                .exits(1)
                .says("the last state is not a goal");
        }
    }
}

#[test]
fn our_own_row_of_json_is_read() {
    let unsolvable = UNSOLVABLE.replace('\n', "/");
    for puzzle in [
        TILES,
        "123456780",
        LETTERS,
        "classic",
        "hanoi:3",
        &unsolvable,
    ] {
        let row = hrd(&format!("solve '{puzzle}' --format json")).out;
        check(puzzle, &row, "--optimal").exits(0);
    }
    let row = hrd("solve hanoi:2 --format json").out;
    check("hanoi:3", &row, "").exits(1).says("not a goal");
}

#[test]
fn no_move_is_passed_over_as_a_total_a_count_or_a_title() {
    let solved = "A -> B\nA -> C\nB -> C\n";
    for (puzzle, solution, code) in [
        (LETTERS, "b moves down 1\nA right 2", 0),
        (LETTERS, "b down\nA right 2\nA moves left 2 steps", 1),
        (LETTERS, "b down\nA right 2\nMove A to (1,1)", 2),
        (LETTERS, "Piece Z: (1,2) down\nPiece Q: (1,1) right 2", 2),
        (TILES, "R\nLfet 2 steps\nR", 2),
        (TILES, "R\nTime: 3\nR", 2),
        (TILES, "R\n4\nR", 2),
        (TILES, "R\nR\nSlide 6 into the gap", 2),
        (TILES, "Move tile 1 left\nMove tile 2 left", 1),
        (TILES, "Move tile 2\nMove tile 7\nMove tile 8", 1),
        (TILES, "7 left 1\nTile 8 moves left", 0),
        (TILES, "(2,1)\n(2,2)", 2),
        (TILES, "1 2 3\n4 5 6\n  7 8\n\n1 2 3\n4 5 6\n7   8", 2),
        (TILES, "Moves: 4\n7\n8", 0),
        (
            TILES,
            "New solution\nR\nR\nTotal: 2 move(s)\nTime (s): 0.01\nNodes left in queue: 4\nEnd",
            0,
        ),
        ("hanoi:2", "12\n12\n13\n23", 1),
        ("hanoi:2", "1 2\n1 3\n2 3\n3 1 cost 4", 1),
        ("hanoi:2", &format!("{solved}Move disk 1 from C to Z"), 2),
        (
            "hanoi:2",
            &format!("Ed Smith\nPuzzle 1 of 2\nLab 3\n{solved}3"),
            0,
        ),
        ("hanoi:1", "Move disk 1 from source A to destination C", 0),
        (PUZZLE, "Move piece 1 down", 0),
        (PUZZLE, "(3,2)->(4,2)", 2),
        (
            PUZZLE,
            &(states(&[PUZZLE, GOAL]) + "1\nTime taken (s): 0.01"),
            0,
        ),
        ("1 2/3 0", &hrd("solve '1 2/3 0' --format words").out, 0),
    ] {
        let ran = check(puzzle, solution, "");
        assert_eq!(ran.code, Some(code), "{solution}\n{}{}", ran.out, ran.err);
    }
}
