//! A file is whole and new, or untouched.

use crate::harness::*;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    for command in [
        "solve pennant",
        "solve pennant hanoi:12 --format states",
        "--algo dfs --inputfile in.txt",
    ] {
        let dir = TestDir::new();
        dir.write("in.txt", CLASSIC).write("k.txt", "precious");
        for output in ["k.txt", "new.txt"] {
            dir.shell(&format!(
                "trap '' XFSZ; ulimit -f 1; hrd {command} -o {output}"
            ))
            .exits(2)
            .complains("cannot write");
        }
        assert_eq!(
            (dir.read("k.txt"), dir.names_in(".")),
            ("precious".into(), vec!["in.txt".into(), "k.txt".into()])
        );
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let dir = TestDir::new();
    fs::set_permissions(
        dir.write("real.txt", "old").path("real.txt"),
        PermissionsExt::from_mode(0o640),
    )
    .unwrap();
    symlink("real.txt", dir.path("link.txt")).unwrap();
    symlink("absent.txt", dir.path("dangling.txt")).unwrap();
    for (link, target) in [("link.txt", "real.txt"), ("dangling.txt", "absent.txt")] {
        dir.run(&format!("solve hanoi:1 --format moves -o {link}"))
            .exits(0);
        assert!(dir.path(link).is_symlink() && dir.read(target) == "1>3\n");
    }
    assert_eq!(
        fs::metadata(dir.path("real.txt")).unwrap().mode() & 0o777,
        0o640
    );
}

#[test]
fn a_loop_of_links_is_an_error_and_stays() {
    let dir = TestDir::new();
    dir.write("in.txt", CLASSIC);
    symlink("two", dir.path("one")).unwrap();
    symlink("one", dir.path("two")).unwrap();
    symlink("itself", dir.path("itself")).unwrap();
    for command in ["solve pennant", "--algo astar --inputfile in.txt"] {
        for link in ["one", "itself"] {
            dir.run(&format!("{command} -o {link}"))
                .exits(2)
                .complains(&format!("{link}: cannot write it"))
                .complains("symbolic links");
        }
    }
    for link in ["one", "two", "itself"] {
        assert!(dir.path(link).is_symlink());
    }
}

#[test]
fn more_links_than_the_system_follows_lead_to_no_file() {
    let dir = TestDir::new();
    dir.write("0", CLASSIC);
    for number in 1..=70 {
        symlink((number - 1).to_string(), dir.path(&number.to_string())).unwrap();
    }
    dir.run("solve pennant -o 70")
        .exits(2)
        .complains("symbolic links");
    assert_eq!(dir.read("0"), CLASSIC);
}

#[test]
fn fifos_and_descriptors_are_written_as_they_are() {
    let dir = TestDir::new();
    dir.shell("mkfifo pipe; hrd solve hanoi:1 --format moves -o pipe & cat pipe; test -p pipe")
        .exits(0)
        .says("1>3");
    dir.shell("hrd solve hanoi:1 --format moves -o /dev/fd/3 3> third.txt")
        .exits(0);
    assert_eq!(dir.read("third.txt"), "1>3\n");
    dir.write("log", "before\n")
        .shell("ln -s /dev/stderr link")
        .exits(0);
    for name in ["/dev/stderr", "link"] {
        dir.shell(&format!(
            "hrd solve hanoi:1 --format moves -o {name} 2>> log"
        ))
        .exits(0);
    }
    assert_eq!(dir.read("log"), "before\n1>3\n1>3\n");
}

#[test]
fn a_writable_file_in_a_read_only_folder_is_written() {
    let dir = TestDir::new();
    let set_mode =
        |mode| fs::set_permissions(dir.path("locked"), PermissionsExt::from_mode(mode)).unwrap();
    dir.write("locked/out.txt", "a longer old text");
    set_mode(0o555);
    // The superuser may write anywhere, until it gives up that right.
    let plainly = if dir.shell("id -u").out == "0\n" && cfg!(target_os = "linux") {
        "setpriv --bounding-set -dac_override"
    } else {
        ""
    };
    dir.shell(&format!(
        "{plainly} hrd solve hanoi:1 --format moves -o locked/out.txt"
    ))
    .exits(0);
    set_mode(0o755);
    assert_eq!(dir.read("locked/out.txt"), "1>3\n");
}

/// The small disk is mounted where only this test's own commands see it.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_nothing_of_a_file_in_a_read_only_folder() {
    let dir = TestDir::new();
    if dir
        .shell("mkdir disk; unshare -Urm mount -t tmpfs small disk")
        .code
        != Some(0)
    {
        return skip("no disk can be mounted here");
    }
    let steps = "
        mount -t tmpfs -o size=16k small disk
        printf precious > disk/out.txt
        chmod 555 disk
        solve() { setpriv --bounding-set -dac_override HRD solve $1 -o disk/out.txt; }
        solve hanoi:12; echo exit $?; cp disk/out.txt after-failure.txt
        truncate -s 1M disk/out.txt
        solve hanoi:12; echo exit $?; head -c 8 disk/out.txt > with-holes.txt
        solve hanoi:3; echo exit $?; cp disk/out.txt after-success.txt";
    let ran = dir
        .write("steps.sh", script(steps))
        .shell("unshare -Urm sh steps.sh")
        .complains("No space left");
    assert_eq!(ran.out, "exit 2\nexit 2\nexit 0\n");
    assert_eq!(dir.read("after-failure.txt"), "precious");
    assert_eq!(dir.read("with-holes.txt"), "precious");
    assert_eq!(dir.read("after-success.txt"), hrd("solve hanoi:3").out);
}

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let dir = TestDir::new();
    for command in [
        "solve 123456708 --goal g.csv",
        "solve 123456708 123456078 --goal g.csv",
        "compare 123456708 --goal g.csv",
        "check 123456780 g.csv",
        "census hanoi:2 --graph g.csv",
        "generate --like g.csv --moves 1",
        "audit hanoi:2 --command 'cat g.csv'",
        "grade classic --command 'cat g.csv'",
    ] {
        dir.write("g.csv", "123456780")
            .run(&format!("{command} -o ./g.csv"))
            .exits(2)
            .complains("may not be");
        assert_eq!(dir.read("g.csv"), "123456780", "{command}");
    }
    dir.run("census hanoi:2 --graph new.csv -o ./new.csv")
        .exits(2)
        .complains("may not be");
}

/// The search would never end.
#[test]
fn an_output_that_cannot_be_written_is_noticed_first() {
    for output in ["no/such/folder.txt", "."] {
        hrd(&format!("solve classic --algo iddfs -o {output}"))
            .exits(2)
            .complains("cannot write");
    }
}
