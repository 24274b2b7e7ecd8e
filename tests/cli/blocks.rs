//! Goal boards, letter grids, metrics and the digit dialect.

use crate::harness::*;

#[test]
fn the_built_in_classics_have_their_known_lengths() {
    let dir = TestDir::new();
    for (name, lengths) in [
        ("pennant", [83, 62, 59]),
        ("century", [131, 111, 99]),
        ("century-and-a-half", [206, 170, 149]),
    ] {
        for (metric, wanted) in ["step", "line", "piece"].into_iter().zip(lengths) {
            let solve = |options: &str| {
                dir.run(&format!("solve {name} --metric {metric} {options}"))
                    .exits(0)
                    .out
            };
            let solution = solve("");
            assert_eq!(
                solution.matches("\n\n").count(),
                wanted + 1,
                "{name} {metric}"
            );
            assert!(
                ["--heuristic advanced", "--algo bfs"]
                    .into_iter()
                    .all(|options| solve(options) == solution)
            );
            dir.feed(
                &format!("check {name} - --metric {metric} --optimal"),
                &solution,
            )
            .exits(0);
        }
    }
}

#[test]
fn letters_stay_on_their_pieces_and_only_capitals_and_the_target_pass_doors() {
    assert_eq!(
        hrd("solve ba.//.ba --alike shape").out,
        "ba.\n\nb.a\n\n.ba\n\n"
    );
    assert_eq!(
        hrd("solve ba.//.ab --alike shape").out,
        "ba.\n\nb.a\n\n.ba\n\n"
    );
    assert_eq!(hrd("solve BA.//.AB").exits(1).out, "No solution\n");
    assert_eq!(hrd("solve X-.//..X").out, "X-.\n\n.X.\n\n.-X\n\n");
    assert_eq!(hrd("solve x-.//..x").out, "x-.\n\n.x.\n\n.-x\n\n");
    hrd("solve Xa-..//X..a.").exits(1);
}

#[test]
fn a_grid_without_a_goal_serves_census_alone() {
    hrd("census aab./acd./efgh").says("reachable states: 208\n");
    hrd("solve aab./acd./efgh").exits(2).complains("no goal");
    hrd("solve ab./...//.../...").exits(2).complains("no goal");
}

#[test]
fn the_largest_board_is_crossed_and_a_larger_one_refused() {
    let board = |rows: usize, first: &str, last: &str| {
        format!(
            "{first:.<32}\n{}{last:.>32}\n",
            format!("{:.<32}\n", "").repeat(rows - 2)
        )
    };
    let dir = TestDir::new();
    dir.write(
        "open.txt",
        board(32, "ABC", "") + "\n" + &board(32, "", "ABC"),
    )
    .write("over.txt", board(33, "A", ""));
    assert_eq!(length(&dir, "open.txt"), (3 * (31 + 29)).to_string());
    dir.run("census over.txt").exits(2).complains("at most 32");
}

/// Each of 96 singles must fall 29 rows, which is 2,784 moves.
#[test]
fn idastar_gives_up_before_it_overflows_the_stack() {
    let full = format!("{:2<32}\n", "").repeat(3);
    let empty = format!("{:.<32}\n", "").repeat(29);
    TestDir::new()
        .feed(
            "solve - --algo idastar",
            &format!("{full}{empty}\n{empty}{full}"),
        )
        .exits(3)
        .complains("depth limit");
    assert_eq!(
        length(&TestDir::new(), "hanoi:12 --algo idastar --heuristic exact"),
        "4095"
    );
}

/// With a goal board, BFS searches from both ends and keeps every state in memory.
#[test]
#[cfg(unix)]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn a_deep_search_writes_the_same_bytes_as_bfs_and_leaves_no_file_at_full_size() {
    let dir = TestDir::new();
    let puzzle = "'1122/11<>/^^2^/vv2v/<>../2<>2//2<>2/<>../^^2^/vv2v/11<>/1122'";
    let expected = dir.run(&format!("solve {puzzle} --algo bfs")).exits(0).out;
    let roomy = dir.run(&format!("solve {puzzle} --threads 3 --stats"));
    let expanded = roomy
        .err
        .split("expanded ")
        .nth(1)
        .and_then(|rest| rest.split(',').next()?.parse().ok());
    assert!(
        roomy.out == expected && expanded > Some(300_000),
        "{}",
        roomy.err
    );
    let cramped = format!("TMPDIR=. hrd solve {puzzle} --max-memory 10M --threads 1");
    assert_eq!(dir.shell(&cramped).exits(0).out, expected);
    dir.shell(&format!("trap '' XFSZ; ulimit -f 100; {cramped}"))
        .exits(3)
        .complains("scratch file");
    assert_eq!(dir.names_in("."), [""; 0]);
}

#[test]
fn digits_are_answered_in_kind() {
    let puzzle = "7727/7727/3344/1105/1105";
    let states = "4434\n4434\n2222\n1103\n1103\n\n4434\n4434\n2222\n0113\n0113\n\n";
    assert_eq!(
        hrd(&format!("solve {puzzle}")).out,
        format!("Cost of the solution: 1\n{states}")
    );
    assert!(
        hrd(&format!("solve {puzzle} --dialect symbols"))
            .out
            .starts_with("22^2\n22v2\n<><>\n11.^\n11.v\n\n")
    );
    assert!(
        hrd("solve classic --dialect digits")
            .out
            .starts_with("Cost of the solution: 116\n3113\n3113\n3223\n3443\n4004\n\n")
    );
}

#[test]
fn spaces_between_walls_are_empty_cells() {
    let dir = TestDir::new();
    dir.write(
        "room.txt",
        "# a room\n#####\n#Xa.#\n#   #\n#...#\n#####\n\n#####\n#...#\n#   #\n#X..#\n#####\n",
    );
    assert_eq!(length(&dir, "room.txt"), "2");
}

#[test]
fn a_letter_whose_cells_do_not_touch_is_one_piece_only_if_the_user_says_so() {
    hrd("solve a.a/X../...//.../.../..X")
        .exits(2)
        .complains("the cells of 'a' do not all touch");
    assert_eq!(
        hrd("solve a.a/X../...//.../.../..X --pieces mark")
            .exits(0)
            .err,
        ""
    );
    assert_eq!(hrd("solve aa./X../...//.../.../..X").err, "");
}

#[test]
fn what_a_dialect_cannot_show_is_refused_or_shown_in_another() {
    let six = "solve '<><>/<><>/<><>/11../11..' --dialect digits";
    hrd(&format!("{six} --successors --format csv"))
        .exits(2)
        .complains("at most five");
    hrd(&format!("{six} --successors"))
        .exits(0)
        .says("2222\n2222\n2222\n0110\n0110\n");
    assert_eq!(
        hrd("solve Xa./...//.../..X --dialect symbols --format json").row()["goal"],
        ".../..X"
    );
}

#[test]
fn capitals_that_the_goal_does_not_name_cost_nothing() {
    let puzzle = "ABBC/ABBC/DEEF/DGHF/I..J//..../..../..../.BB./.BB.";
    let [capitals, classic] =
        [puzzle, "classic"].map(|puzzle| hrd(&format!("solve {puzzle} --format json")).row());
    assert_eq!(
        (&capitals["path"], &capitals["expanded"]),
        (&classic["path"], &classic["expanded"])
    );
    // Three named singles in four cells, of which half the orders can be reached.
    hrd("census AB/C.//../.A").says("reachable states: 12\n");
    // Only the capital may step aside through the door.
    assert_eq!(length(&TestDir::new(), "XB./#-#//..X/#-#"), "3");
    assert_eq!(length(&TestDir::new(), "XbC./##-#//...X/##-#"), "none");
}
