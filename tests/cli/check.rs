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
    check("123456708", "S", "").exits(1).says("leave the board");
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
    for slip in ["1,2 down", "4,4 LX", "No solution", "4.2 D", "abcd", "D"] {
        check("classic", &format!("{slip}\n{classic}"), "")
            .exits(1)
            .says("invalid");
    }
    for moves in [
        "U\nL\nE\n",
        "Q\nE\n",
        "Rihgt\nE\n",
        "E, Q, and more words\nE\n",
    ] {
        check("1 2 3/4 5 6/7 0 8", moves, "--optimal")
            .exits(1)
            .says("invalid");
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
