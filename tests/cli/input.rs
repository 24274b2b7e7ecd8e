//! Bad input, failed output and limits.

use crate::harness::*;

#[test]
fn an_error_shows_the_place_and_the_way_out() {
    let ran = TestDir::new()
        .write("hrd5.txt", CLASSIC.replace("<>", "<."))
        .run("--inputfile hrd5.txt")
        .exits(2);
    assert_eq!(
        ran.err,
        "error: hrd5.txt:3:2: '<' has no '>' to its right\n  ^<.^\n   ^ a horizontal piece is written <>\n"
    );
}

#[test]
fn an_existing_output_survives_bad_input_and_giving_up() {
    let dir = TestDir::new();
    dir.write("out.txt", "precious")
        .write("empty.txt", "")
        .write("binary.txt", b"\x7FELF\x02\x01\0\0")
        .write("folder/file", "");
    dir.write("huge.txt", CLASSIC.to_string() + &"\n".repeat(1 << 20))
        .write("good.txt", CLASSIC)
        .write("list.txt", "classic\nout.txt\n");
    for (arguments, code, cause) in [
        (
            "--inputfile empty.txt",
            2,
            "empty.txt:1:1: the file is empty",
        ),
        ("--inputfile binary.txt", 2, "binary data"),
        ("--inputfile missing.txt", 2, "missing.txt: cannot open"),
        ("--inputfile classic", 2, "classic: cannot open"),
        ("--inputfile folder", 2, "directory"),
        ("--inputfile huge.txt", 2, "1 MiB"),
        ("--inputfile ./out.txt", 2, "may not be the input"),
        ("--inputfile good.txt --time-limit 0", 3, "--time-limit"),
        (
            "--inputfile good.txt --max-memory 1M --format json",
            3,
            "--max-memory",
        ),
        (
            "--inputfile good.txt --algo random-walk --max-steps 5",
            3,
            "--max-steps",
        ),
        (
            "--inputfile good.txt --algo iddfs --time-limit 0.05",
            3,
            "time limit",
        ),
        ("solve empty.txt missing.txt --format csv", 2, "missing.txt"),
        ("solve --list list.txt", 2, "may not be the input"),
        ("solve --list empty.txt", 2, "the list is empty"),
        ("solve clasic", 2, "hrd list"),
        ("solve aa/bb.txt", 2, "cannot open"),
        ("compare missing.txt", 2, "missing.txt"),
    ] {
        dir.run(&format!("{arguments} --outputfile out.txt"))
            .exits(code)
            .complains(cause);
        assert_eq!(dir.read("out.txt"), "precious", "{arguments}");
    }
}

#[test]
fn an_existing_file_wins_over_a_name() {
    assert_eq!(
        length(TestDir::new().write("classic", UNSOLVABLE), "classic"),
        "none"
    );
}

#[test]
fn a_failed_write_is_an_error() {
    hrd("solve classic -o no/such/folder.txt")
        .exits(2)
        .complains("cannot write");
}

#[test]
#[cfg(target_os = "linux")]
fn devices_and_links_are_taken_for_what_they_are() {
    let dir = TestDir::new();
    dir.run("solve classic -o /dev/full")
        .exits(2)
        .complains("cannot write");
    dir.run("--inputfile /dev/zero").exits(2).complains("1 MiB");
    dir.run("solve --list /dev/zero")
        .exits(2)
        .complains("too long");
    std::os::unix::fs::symlink("real.txt", dir.write("real.txt", CLASSIC).path("link.txt"))
        .unwrap();
    dir.run("solve real.txt -o link.txt")
        .exits(2)
        .complains("may not be the input");
    dir.run("solve classic --format moves -o link.txt").exits(0);
    assert_eq!(dir.read("real.txt").lines().count(), 116);
}

#[test]
fn one_failure_does_not_stop_a_batch() {
    let dir = TestDir::new();
    dir.write("stuck.txt", UNSOLVABLE);
    let list = "classic\n# a comment\n\n^11^/v11v\nstuck.txt\nhanoi:3\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{list}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        list.into(),
        list.replace('\n', "\r\n").into(),
        list.replace('\n', "\r").into(),
        utf16,
    ] {
        let ran = dir
            .write("list", bytes)
            .run("solve --list list --format json")
            .exits(2)
            .complains("list:4:");
        assert_eq!(
            ran.column("status"),
            serde_json::json!(["solved", "error", "unsolvable", "solved"])
        );
    }
    dir.run("solve classic stuck.txt").exits(1);
    dir.run("solve classic stuck.txt --algo hill-climb")
        .exits(3);
}

#[test]
fn a_long_batch_keeps_its_order_and_exact_agrees_with_search() {
    let boards = hrd("generate --moves 0..30 --count 3000").out;
    let lengths = |options: &str| {
        let out = TestDir::new()
            .feed(&format!("solve --list - --format csv {options}"), &boards)
            .exits(0)
            .out;
        assert!(
            out.lines()
                .skip(1)
                .map(|row| row.split(',').nth(1).unwrap())
                .eq(boards.lines())
        );
        out.lines()
            .map(|row| row.split(',').nth(7).unwrap().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        lengths("--heuristic exact --threads 7"),
        lengths("--threads 1")
    );
}

#[test]
fn an_encoding_that_is_not_read_is_refused_with_the_way_out() {
    let dir = TestDir::new();
    let marked = format!("\u{FEFF}{CLASSIC}");
    let units = || marked.chars().map(u32::from);
    let files: [Vec<u8>; 4] = [
        CLASSIC.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLASSIC.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        units().flat_map(u32::to_le_bytes).collect(),
        units().flat_map(u32::to_be_bytes).collect(),
    ];
    for bytes in files {
        dir.write("wide.txt", bytes);
        dir.run("--inputfile wide.txt")
            .exits(2)
            .complains("save the file as UTF-8");
        dir.run("solve --list wide.txt")
            .exits(2)
            .complains("save the file as UTF-8");
        dir.run("check classic wide.txt")
            .exits(2)
            .complains("save the file as UTF-8");
    }
}
