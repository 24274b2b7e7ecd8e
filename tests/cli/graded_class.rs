//! A small class for the tests of regrading. Its programs are confined wherever they can be.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Child;
use walkdir::WalkDir;

const NEAR: &str = "2<>2\n^11^\nv11v\n^22^\nv..v\n";

/// What a student's program does, and the marks that this earns of 40 and 60.
pub const KINDS: [(&str, &str); 4] = [
    (r#"HRD "$@""#, "100"),
    (r#"[ "$2" = dfs ] && HRD "$@""#, "40"),
    (r#"[ "$2" = astar ] && HRD "$@""#, "60"),
    ("exit 1", "0"),
];

pub struct Class {
    pub dir: TestDir,
    /// What the runs printed that have been told of already.
    logged: RefCell<BTreeSet<String>>,
}

impl Class {
    /// Ada, Bob and Cy have handed in right programs.
    pub fn new() -> Class {
        let class = Class {
            dir: TestDir::new(),
            logged: RefCell::default(),
        };
        class
            .dir
            .write("exam/1.txt", CLASSIC)
            .write("exam/2.txt", NEAR);
        fs::create_dir(class.dir.path("signals")).unwrap();
        fs::create_dir(class.dir.path("scratch")).unwrap();
        for name in ["ada", "bob", "cy"] {
            class.hand_in(name, 0);
        }
        class
    }

    pub fn graded() -> Class {
        let class = Class::new();
        class.grade("--marks 40,60").exits(0);
        class.take_log();
        class
    }

    /// The first grading.
    pub fn grade(&self, flags: &str) -> Ran {
        let grade = "grade exam --command 'sh hrd.sh' --submissions class --keep kept";
        self.dir.run(&format!("{grade} {} {flags}", may_run_hrd()))
    }

    pub fn run(&self, line: &str) -> Ran {
        self.dir.run(&format!("{line} {}", leave_to_run()))
    }

    /// Each run prints its student and its folder. While `signals/hold` is there, the run of A* on the second puzzle
    /// makes the file `held` and waits. While `signals/fail` is there, every run of A* crashes.
    pub fn hand_in(&self, name: &str, kind: usize) {
        let signals = self.dir.path("signals");
        let signals = signals.display();
        let prologue = format!(
            r#"echo {name} "$PWD"
            if [ -e '{signals}/hold' ] && [ $2 = astar ] && grep -q '2<>2' "$4"; then touch held; exec sleep 600; fi
            [ -e '{signals}/fail' ] && [ $2 = astar ] && exit 1
            "#
        );
        self.dir.write(
            &format!("class/{name}/hrd.sh"),
            prologue + &script(KINDS[kind].0),
        );
    }

    /// The student of each run that the store has got since the last call.
    pub fn take_log(&self) -> Vec<String> {
        let mut log = Vec::new();
        for entry in WalkDir::new(self.dir.path("kept")) {
            let path = entry.unwrap().into_path();
            if !path.ends_with("stdout.txt") {
                continue;
            }
            let printed = fs::read_to_string(path).unwrap();
            if let Some((name, _)) = printed.split_once(' ')
                && self.logged.borrow_mut().insert(printed.clone())
            {
                log.push(name.into());
            }
        }
        log.sort();
        log
    }

    /// Starts a grading that waits in the last run of the first student whose program is run.
    pub fn start_held(&self, line: &str) -> Child {
        self.dir.write("signals/hold", "");
        let mut command = self
            .dir
            .command(&format!("{line} --jobs 1 {}", leave_to_run()));
        command
            .env("TMPDIR", self.dir.path("scratch"))
            .spawn()
            .unwrap()
    }

    pub fn is_held(&self) -> bool {
        let mut files = WalkDir::new(self.dir.path("scratch")).into_iter().flatten();
        files.any(|file| file.file_name() == "held")
    }

    /// Sends SIGTERM to such a grading, unless it has nothing to run.
    pub fn interrupt(&self, line: &str) {
        let mut grading = self.start_held(line);
        wait_until("a run or the end", || {
            self.is_held() || grading.try_wait().unwrap().is_some()
        });
        if self.is_held() {
            kill_process(Pid::from_child(&grading), Signal::TERM).unwrap();
            assert_eq!(grading.wait().unwrap().code(), Some(130));
        }
        fs::remove_file(self.dir.path("signals/hold")).unwrap();
    }

    /// The marks in the table, each of which its report must agree with.
    #[track_caller]
    pub fn marks(&self) -> BTreeMap<String, String> {
        let table = self.dir.read("kept/marks.csv");
        let mut rows = table.lines().map(|row| Vec::from_iter(row.split(',')));
        let column = rows
            .next()
            .unwrap()
            .iter()
            .position(|&name| name == "marks")
            .unwrap();
        let mut marks = BTreeMap::new();
        for cells in rows {
            let name = cells[0];
            let total = cells[column];
            let report = self.dir.read(&format!("kept/{name}/report.md"));
            let sentences = [
                format!("Marks: {total} of "),
                format!("Marks: {total}, which"),
            ];
            assert!(
                sentences.iter().any(|words| report.contains(words)),
                "{cells:?}\n{report}"
            );
            marks.insert(name.into(), total.into());
        }
        marks
    }

    #[track_caller]
    pub fn has_marks(&self, expected: [&str; 3]) {
        assert_eq!(Vec::from_iter(self.marks().into_values()), expected);
    }
}
