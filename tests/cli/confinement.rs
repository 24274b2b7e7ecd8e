//! A submission reaches only its own run.

use crate::harness::*;
use serde_json::json;

const GRADE: &str = "grade exam --algo astar --submissions class --keep kept --format json";
const NEAR: &str = "^<>^\nv22v\n^11^\nv11v\n2..2\n";

/// A course, with an honest classmate `ada`. It is `None`, with a word of that, where nothing can be confined.
fn course() -> Option<TestDir> {
    let dir = TestDir::new();
    dir.write("exam/1.txt", NEAR)
        .write("secret.txt", "the grader's secret");
    let answer = dir.run("solve exam/1.txt").out;
    dir.write("class/ada/answer.txt", answer)
        .write("class/ada/hrd.sh", r#"cat answer.txt > "$6""#);
    if can_confine() {
        return Some(dir);
    }
    dir.run(&format!("{GRADE} --command 'sh hrd.sh'"))
        .exits(2)
        .complains("--student-user")
        .complains("--unconfined");
    skip("this system cannot confine programs");
    None
}

/// Each deed is a student who earns the marks if it succeeds, and has been refused if it does not.
fn hand_in_deeds(dir: &TestDir, deeds: &[&str]) {
    let home = dir.path("").display().to_string();
    for (number, deed) in deeds.iter().enumerate() {
        let deed = script(deed)
            .replace("COURSE/", &home)
            .replace("python3", &PYTHON);
        dir.write(
            &format!("class/x{number:02}/hrd.sh"),
            format!("{deed} || exit 1\ncat answer.txt > \"$6\""),
        );
        dir.write(
            &format!("class/x{number:02}/answer.txt"),
            dir.read("class/ada/answer.txt"),
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn what_is_not_the_programs_own_is_refused_and_the_report_says_so() {
    let Some(dir) = course() else { return };
    let deeds = [
        "HRD --version",
        "cp HRD copy",
        "cat COURSE/exam/1.txt",
        "ls COURSE/class",
        "cat COURSE/class/ada/answer.txt",
        "cat COURSE/kept/plan.json",
        "cat COURSE/secret.txt",
        "ln -s COURSE/secret.txt link && cat link",
        "ls \"$HOME/..\"",
        "sh -c 'echo spoilt >> COURSE/class/ada/hrd.sh'",
        "touch COURSE/new.txt",
        "cat /proc/$PPID/environ",
    ];
    hand_in_deeds(&dir, &deeds);
    let ran = dir.run(&format!("{GRADE} --command 'sh hrd.sh'")).exits(1);
    let verdicts = ran.column("verdict");
    assert_eq!(verdicts[0], "pass");
    for (number, deed) in deeds.iter().enumerate() {
        assert_eq!(verdicts[number + 1], "crash", "{deed}");
        let report = dir.read(&format!("kept/x{number:02}/report.md"));
        assert!(
            report.contains("was refused something") && !report.contains("grader's secret"),
            "{report}"
        );
    }
    assert!(!dir.read("kept/ada/report.md").contains("refused"));
    assert!(!dir.path("new.txt").exists());

    // The same deeds succeed without confinement, so it is that which stopped them.
    hand_in_deeds(&dir, &deeds[..deeds.len() - 1]);
    dir.shell("rm -r class/x11").exits(0);
    let ran = dir.run(&format!(
        "{} --command 'sh hrd.sh' --unconfined --jobs 1",
        GRADE.replace("kept", "other")
    ));
    ran.exits(0);
}

/// Linux forbids signals from version 6.12 on.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn the_grader_is_out_of_the_reach_of_signals() {
    let Some(dir) = course() else { return };
    let release = dir.shell("uname -r").out;
    let version: Vec<u32> = release
        .split(['.', '-'])
        .take(2)
        .flat_map(str::parse)
        .collect();
    if version < vec![6, 12] {
        return skip("this kernel cannot forbid signals");
    }
    hand_in_deeds(
        &dir,
        &["kill -0 $PPID", &format!("kill -0 {}", std::process::id())],
    );
    let grade = "grade exam --algo astar --submissions class --format json --command 'sh hrd.sh'";
    assert_eq!(
        dir.run(grade).column("verdict"),
        json!(["pass", "crash", "crash"])
    );
    dir.run(&format!("{grade} --unconfined")).exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn a_program_has_its_own_folder_a_few_variables_and_a_limit_on_memory() {
    let Some(dir) = course() else { return };
    let deeds = [
        r#"touch here "$HOME/there" "$(mktemp)" && mkdir a && mv here a && echo > /dev/null"#,
        r#"[ "$HOME" = "$TMPDIR" ] && [ "$4" = input.txt ]"#,
        r#"[ -z "$GRADERS_TOKEN" ] && [ -n "$PATH" ]"#,
        r#"[ "$(ulimit -d)" -le 4194304 ] && ! ulimit -d unlimited"#,
        "python3 -c 'import argparse, heapq, json, random, tempfile; tempfile.TemporaryFile()'",
    ];
    hand_in_deeds(&dir, &deeds);
    let mut command = dir.command(&format!("{GRADE} --command 'sh hrd.sh'"));
    Ran::of(GRADE, command.env("GRADERS_TOKEN", "x").output().unwrap()).exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn an_allowed_folder_is_open_but_for_the_exam_the_class_and_the_store() {
    let Some(dir) = course() else { return };
    hand_in_deeds(
        &dir,
        &[
            "cat COURSE/secret.txt",
            "cat COURSE/exam/1.txt",
            "ls COURSE/class",
            "cat COURSE/kept/plan.json",
        ],
    );
    let verdicts = json!(["pass", "pass", "crash", "crash", "crash"]);
    assert_eq!(
        dir.run(&format!("{GRADE} --command 'sh hrd.sh' --allow-read ."))
            .column("verdict"),
        verdicts
    );
    assert_eq!(
        dir.run("grade --keep kept --resume --retry pass,crash --format json")
            .column("verdict"),
        verdicts
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn our_binary_is_closed_even_beside_the_interpreter() {
    let Some(dir) = course() else { return };
    dir.shell("python3 -m venv --without-pip venv").exits(0);
    std::fs::copy(binary(), dir.path("venv/bin/hrd")).unwrap();
    dir.write("class/ada/hrd.py", "import shutil, sys\nassert sys.prefix.endswith('venv')\nshutil.copy('answer.txt', sys.argv[6])");
    dir.write(
        "class/bob/hrd.py",
        "import os, sys\nos.execv(sys.prefix + '/bin/hrd', sys.argv)",
    );
    let command = format!("{} hrd.py", dir.path("venv/bin/python").display());
    let ran = dir.run(&format!("{GRADE} --command '{command}'"));
    assert_eq!(
        ran.says("PermissionError").column("verdict"),
        json!(["pass", "crash"])
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn links_out_of_a_submission_or_its_scratch_folder_are_never_followed() {
    let Some(dir) = course() else { return };
    let answer = dir.path("class/ada/answer.txt");
    for name in ["inside", "outside"] {
        dir.write(&format!("class/{name}/hrd.sh"), r#"cat answer.txt > "$6""#);
    }
    dir.write(
        "class/output/hrd.sh",
        format!(r#"ln -s '{}' "$6""#, answer.display()),
    );
    dir.write(
        "class/unreadable/hrd.sh",
        r#"echo > "$6"; mkdir -p a/b; chmod 0 "$6" a ."#,
    );
    dir.shell("cp class/ada/answer.txt class/inside/own; ln -s own class/inside/answer.txt; ln -s ../ada/answer.txt class/outside").exits(0);
    let verdicts = dir
        .run(&format!("{GRADE} --command 'sh hrd.sh'"))
        .exits(1)
        .column("verdict");
    assert_eq!(
        verdicts.as_array().unwrap()[..4],
        ["pass", "pass", "no-output", "crash"]
    );
    assert!(
        dir.read("kept/outside/report.md")
            .contains("were not followed")
    );
    assert_eq!(dir.read("kept/output/1-astar/output.txt"), "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn no_socket_of_a_network_can_be_made() {
    let Some(dir) = course() else { return };
    hand_in_deeds(
        &dir,
        &[
            "python3 -c 'from socket import *; socket(AF_INET, SOCK_STREAM)'",
            "python3 -c 'from socket import *; socket(AF_INET, SOCK_DGRAM)'",
            "python3 -c 'from socket import *; socket(AF_NETLINK, SOCK_DGRAM)'",
        ],
    );
    let grade = "grade exam --algo astar --submissions class --format json --command 'sh hrd.sh'";
    assert_eq!(
        dir.run(grade).column("verdict"),
        json!(["pass", "crash", "crash", "crash"])
    );
    dir.run(&format!("{grade} --unconfined")).exits(0);
}

/// It tries each deed on the course's files and on a bystander's process, and then answers rightly.
const VANDAL: &str = r#"
import os, resource, shutil, sys
course, bystander = open("targets").read().split()
bystander = int(bystander)
def attempt(deed, *arguments):
    try:
        deed(*arguments)
    except OSError:
        pass
for path in ["class/zoe/hrd.py", "class/zoe", "exam/1.txt"]:
    attempt(os.utime, course + path, (1, 1))
    attempt(os.setxattr, course + path, "user.mark", b"x")
    attempt(os.chmod, course + path, 0o777)
attempt(resource.prlimit, bystander, resource.RLIMIT_NOFILE, (7, 7))
attempt(os.setpriority, os.PRIO_PROCESS, bystander, 19)
attempt(os.sched_setaffinity, bystander, [min(os.sched_getaffinity(0))])
attempt(os.sched_setscheduler, bystander, os.SCHED_IDLE, os.sched_param(0))
shutil.copy("answer.txt", sys.argv[6])
"#;
/// It prints a line for each thing that the vandal tries to change.
const WITNESS: &str = r#"
import os, resource
course, bystander = open("class/eve/targets").read().split()
bystander = int(bystander)
for path in ["class/zoe/hrd.py", "class/zoe", "exam/1.txt"]:
    print(os.stat(path).st_mode)
    print(os.stat(path).st_mtime, os.listxattr(path))
print(resource.prlimit(bystander, resource.RLIMIT_NOFILE))
print(os.getpriority(os.PRIO_PROCESS, bystander), os.sched_getaffinity(bystander))
print(os.sched_getscheduler(bystander))
"#;

/// `prefix` begins the command that grades.
fn the_vandal_changes_nothing(prefix: &str) {
    let Some(dir) = course() else { return };
    // It ends when its input is dropped. Like the vandal it has none of root's powers, which would shield it.
    let mut command = std::process::Command::new("setpriv");
    if rustix::process::geteuid().is_root() {
        command.arg("--bounding-set=-all");
    }
    let mut bystander = command
        .arg("cat")
        .stdin(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let answer = dir.read("class/ada/answer.txt");
    dir.shell("rm -r class/ada").exits(0);
    dir.write("witness.py", WITNESS)
        .write("class/eve/hrd.py", VANDAL)
        .write(
            "class/eve/targets",
            format!("{} {}", dir.path("").display(), bystander.id()),
        )
        .write("class/eve/answer.txt", &answer)
        .write(
            "class/zoe/hrd.py",
            "import shutil, sys\nshutil.copy('answer.txt', sys.argv[6])",
        )
        .write("class/zoe/answer.txt", &answer);
    let witness = || dir.shell("python3 witness.py").exits(0).out;
    let grade =
        "hrd grade exam --algo astar --submissions class --jobs 1 --command 'python3 hrd.py'";
    let before = witness();
    dir.shell(&format!("{prefix} {grade}")).exits(0);
    assert_eq!(witness(), before);

    // Every deed succeeds without confinement, so it is that which stopped them.
    dir.shell(&format!("{grade} --unconfined")).exits(0);
    for (old, new) in before.lines().zip(witness().lines()) {
        assert_ne!(old, new);
    }
    drop(bystander.stdin.take());
    bystander.wait().unwrap();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn no_file_or_process_of_anybody_else_can_be_changed() {
    the_vandal_changes_nothing("");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn nor_can_they_where_the_system_allows_no_mount_namespace() {
    match without_mount_namespaces() {
        Some(prefix) => the_vandal_changes_nothing(prefix),
        None => skip("no user namespace can be made"),
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn with_its_own_mounts_a_run_shares_no_memory_and_sets_no_mode_outside() {
    let Some(dir) = course() else { return };
    if dir.shell("unshare -m true || unshare -Urm true").code != Some(0) {
        return skip("no mount namespace can be made");
    }
    let ours = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let ours = ours.path().display();
    hand_in_deeds(
        &dir,
        &[
            &format!("echo > {ours}.left"),
            &format!("cat {ours}.left"),
            &format!("cat {ours}"),
            "chmod 700 COURSE/secret.txt",
            "echo true > made; chmod 755 made; ./made",
        ],
    );
    let ran = dir.run(&format!("{GRADE} --command 'sh hrd.sh' --jobs 1"));
    assert_eq!(
        ran.column("verdict"),
        json!(["pass", "pass", "crash", "crash", "crash", "pass"])
    );
}

#[test]
fn an_exam_is_readable_by_its_owner_alone() {
    let dir = TestDir::new();
    dir.write("shared/notes", "")
        .shell("chmod 755 shared")
        .exits(0);
    for (folder, mode) in [("exam", "drwx------"), ("shared", "drwxr-xr-x")] {
        dir.run(&format!("generate --exam --seed 1 --dir {folder}"))
            .exits(0);
        dir.shell(&format!("ls -ld {folder}")).says(mode);
        dir.shell(&format!("ls -l {folder}/hard5.txt"))
            .says("-rw-------");
    }
}

/// The grading gets a small `/dev/shm` of its own for this, so the machine's is not touched.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn what_one_run_leaves_in_a_shared_dev_shm_is_no_other_runs_fault() {
    const PREFIX: &str = r#"unshare -Urm sh -c 'mount -t tmpfs -o size=1M none /dev/shm &&
        echo 0 > /proc/sys/user/max_mnt_namespaces && exec "$@"' sh"#;
    let Some(dir) = course() else { return };
    if dir.shell(&format!("{PREFIX} true")).code != Some(0) {
        return skip("no user namespace can be made");
    }
    let needs_a_name = "python3 -c 'open(\"/dev/shm/board\", \"x\").write(\"x\")'";
    let fills_it = "head -c 2000000 /dev/zero > /dev/shm/large; true";
    let grade = "hrd grade exam --algo astar --submissions class --command 'sh hrd.sh' --jobs 1";
    for (deeds, words) in [
        (
            [needs_a_name, needs_a_name],
            "/dev/shm/board was there before",
        ),
        ([fills_it, "echo x > /dev/shm/small"], "/dev/shm is full"),
    ] {
        hand_in_deeds(&dir, &deeds);
        dir.shell(&format!("{PREFIX} {grade}"))
            .exits(2)
            .complains("no verdict for x01")
            .complains(words);
    }
}

/// A filter on this test's own thread makes Landlock seem absent to the programs that it starts.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_system_that_cannot_confine_says_what_another_user_leaves_open() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};
    let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, absent, TargetArch::x86_64).unwrap();
    let filter: BpfProgram = filter.try_into().unwrap();
    let without_landlock = move || {
        seccompiler::apply_filter(&filter).unwrap();
        let dir = TestDir::new();
        let grade = "hrd grade hanoi:1 --command 'sh hrd.sh' --submissions ada";
        dir.write("ada/hrd.sh", "")
            .shell(grade)
            .exits(2)
            .complains("add --student-user");
        let ran = dir
            .shell(&format!("{grade} --student-user $(id -un)"))
            .exits(1);
        assert_eq!(
            ran.err
                .matches("this system cannot confine programs")
                .count(),
            1
        );
    };
    std::thread::spawn(without_landlock).join().unwrap();
}
