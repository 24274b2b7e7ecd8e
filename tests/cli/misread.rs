//! No answer is about another puzzle than the one that was brought, and every piece of advice leads to the right one.

use crate::harness::*;
use crate::typed::assert_solved_and_checked;
use serde_json::json;

fn file(name: &str) -> String {
    format!("'{}'", project(&format!("tests/misread/{name}")).display())
}

#[test]
fn every_board_that_was_misread_has_its_answer() {
    let dir = TestDir::new();
    let rows = table(&project("tests/misread/index.tsv"));
    for row in rows.iter().filter(|row| row[2].parse::<u32>().is_ok()) {
        assert_solved_and_checked(&dir, &format!("{} {}", file(&row[0]), row[1]), &row[2]);
    }
    assert_eq!(
        length(&dir, "'#####/#.XX#/#####' --rush-hour --algo bfs"),
        "0"
    );
    assert_eq!(
        length(&dir, "'#####/#XX.#/#####' --rush-hour --algo bfs"),
        "1"
    );
    dir.run("solve '..../XX.#/....' --rush-hour")
        .exits(2)
        .complains("a wall");
}

#[test]
fn following_a_refusals_advice_gives_the_right_answer() {
    let dir = TestDir::new();
    let card = |name: &str| format!("{} --metric line", file(name));
    let seven = "......./...B.../XX.B.../......./CC...../......./.......";
    for (puzzle, advice, flags, moves) in [
        (
            card("two-cars-in-the-row.txt"),
            "--target",
            "--target Q",
            "2",
        ),
        (
            card("red-in-fourth-row.txt"),
            "--target",
            "--target R",
            "35",
        ),
        (
            card("exit-down.txt"),
            "--exit",
            "--target Z --exit down",
            "34",
        ),
        (
            card("exit-down.txt") + " --target Z",
            "--exit down",
            "--exit down",
            "34",
        ),
        (
            file("blank-is-sixteen.txt"),
            "--empty 16",
            "--empty 16",
            "3",
        ),
        (
            "ABBC/ABBC/DEEF/DGHF/I**J".into(),
            "--empty",
            "--empty *",
            "116",
        ),
        (
            "A00B/A00B/C__D/CEFD/G@@H".into(),
            "--empty",
            "--empty @",
            "116",
        ),
        (
            "~~B~~~/~~B~~~/XXB~~~/~~~~~~/CC~DD~/EE~~~~ --metric line".into(),
            "--empty",
            "--empty ~",
            "2",
        ),
        (
            format!("{seven} --metric line"),
            "add --rush-hour\n",
            "--rush-hour",
            "2",
        ),
        (
            format!("{seven} --metric line --target X --exit right"),
            "--rush-hour",
            "--rush-hour",
            "2",
        ),
        (
            "a../.X./...".into(),
            "add --target X --exit down\n",
            "--target X --exit down",
            "1",
        ),
        (
            "a../.X./... --exit left".into(),
            "--target",
            "--target X",
            "1",
        ),
        (
            "a../.X./... --target a".into(),
            "--exit",
            "--exit down",
            "3",
        ),
    ] {
        dir.run(&format!("solve {puzzle}"))
            .exits(2)
            .complains(advice);
        assert_eq!(
            length(&dir, &format!("{puzzle} {flags}")),
            moves,
            "{puzzle}"
        );
    }
    dir.run("solve 3223_4224_3563_4774_7007")
        .exits(2)
        .complains("write / there");
    dir.run("solve X.../.... --target X --exit down")
        .exits(2)
        .complains("--goal");
    assert_eq!(length(&dir, "X.../.... --goal ..../.X.."), "2");
}

#[test]
fn a_list_is_told_apart_from_a_puzzle() {
    let dir = TestDir::new();
    let list = file("list-with-columns.txt");
    dir.run(&format!("solve {list}"))
        .exits(2)
        .complains("--list, and --fields 2");
    dir.run(&format!("solve --list {list}"))
        .exits(2)
        .complains("add --fields 2");
    assert_eq!(
        dir.run(&format!(
            "solve --list {list} --fields 2 --metric line --format json"
        ))
        .exits(0)
        .column("moves"),
        json!([9, 16, 15])
    );
    dir.run(&format!("solve --list {list} --fields 4"))
        .exits(2)
        .complains("too few fields");
    dir.write("tiles.csv", "7,1,2,3,4,5,6,7,0,8\n8,1,2,3,4,5,6,0,7,8\n");
    assert_eq!(
        dir.run("solve --list tiles.csv --fields 2-10 --format json")
            .column("moves"),
        json!([1, 2])
    );
    dir.write("many.txt", "123456708\n123456078\n123405786\n")
        .run("solve many.txt")
        .exits(2)
        .complains("--list");
}

#[test]
fn packaging_shows_the_exit_and_changes_nothing_else() {
    let dir = TestDir::new();
    for (text, moves) in [
        (
            "+----+\n|^11^|\n|v11v|\n|^<>^|\n|v22v|\n|2..2|\n+-  -+\n",
            "116",
        ),
        (
            "┌───┬───┐\n│ 1 │ 2 │\n├───┼───┤\n│ 0 │ 3 │\n└───┴───┘\n",
            "1",
        ),
        (
            " ......\n ..B...\nK..BPP.\n ......\n ......\n ....CC\n",
            "4",
        ),
        (
            "   K\n......\n......\n..BB..\n...P..\n...P..\nCC....\n",
            "4",
        ),
        (
            "......\n......\nxx.B.. -> exit\n...B..\n......\n......\n",
            "5",
        ),
        ("# blue .\n. . .\nred . .\n\n# . .\n. . blue\n. . .\n", "2"),
        ("Goal:\n..X\n\nStart:\nX..\n", "2"),
        (
            "[[2,1,1,3],[2,1,1,3],[4,6,6,5],[4,7,7,5],[7,0,0,7]\n",
            "116",
        ),
    ] {
        assert_eq!(
            length(dir.write("board.txt", text), "board.txt"),
            moves,
            "{text}"
        );
    }
    dir.write("goal.txt", "....\n....\n....\n11..\n11..\n");
    assert_eq!(
        length(
            &dir,
            &format!("{} --goal goal.txt", file("goal-by-flag.txt"))
        ),
        "83"
    );
    dir.run("solve X.. --goal ..Y")
        .exits(2)
        .complains("--goal:1:3: the goal's piece 'Y'");
}

#[test]
fn rush_hour_moves_are_read_as_people_write_them() {
    let card = "....../....../XX.B../...B../....../...... --metric line";
    let check = |moves: &str| TestDir::new().feed(&format!("check {card} - --optimal"), moves);
    for moves in [
        "BD1 XR4",
        "B D 1\nX R 4\n",
        "B+1, X+4",
        "B-2 X+6",
        "B down 1\nX right 4",
    ] {
        check(moves)
            .exits(0)
            .complains("X must reach the right edge");
    }
    for moves in ["XR4", "B+1 X+3", "BR1 XR4", "B+9 X+4"] {
        check(moves).exits(1);
    }
}

#[test]
fn generate_does_not_lose_an_exit_that_only_packaging_shows() {
    let dir = TestDir::new();
    dir.write(
        "card.txt",
        " ......\n ..B...\nK..BPP.\n ......\n ......\n ....CC\n",
    );
    dir.run("generate --like card.txt --moves 3")
        .exits(2)
        .complains("give --target and --exit");
    let flags = "--target P --exit left";
    let made = dir
        .run(&format!("generate --like card.txt --moves 3 {flags}"))
        .exits(0)
        .out;
    assert_eq!(length(&dir, &format!("{} {flags}", made.trim())), "3");
}
