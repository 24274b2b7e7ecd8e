//! An ordinary program runs confined as it does at home.

use crate::harness::*;
use serde_json::json;

const NEAR: &str = "^<>^\nv22v\n^11^\nv11v\n2..2\n";
const GRADE: &str = "hrd grade exam --algo astar --submissions class --format json";

/// Each does something ordinary, and is followed by a line that copies the right answer to the output file.
const PYTHON_PROGRAMS: [(&str, &str); 9] = [
    (
        "pool",
        "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as pool: assert pool.map(abs, [-1]) == [1]",
    ),
    (
        "manager",
        "import multiprocessing\nwith multiprocessing.get_context('fork').Manager() as manager: manager.list([1])",
    ),
    (
        "shared_memory",
        "from multiprocessing.shared_memory import SharedMemory\nSharedMemory(create=True, size=9).unlink()",
    ),
    (
        "dot_slash",
        "open('./' + sys.argv[4]).read(); open('./' + sys.argv[6], 'w')",
    ),
    (
        "copy2",
        "shutil.copy2('answer.txt', 'a'); shutil.copytree('.', '../b'); assert open('../b/a').read()",
    ),
    (
        "tempfile",
        "import tempfile\nwith tempfile.TemporaryDirectory() as folder: tempfile.NamedTemporaryFile(dir=folder).close()",
    ),
    (
        "subprocess",
        "import subprocess\nsubprocess.run([sys.executable, '-c', 'pass'], check=True)",
    ),
    (
        "limits",
        "import os, resource\nresource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.nice(1)",
    ),
    (
        "script",
        "import os\nopen('s', 'w').write('#!/bin/sh\\n'); os.chmod('s', os.stat('s').st_mode | 0o100); assert os.system('./s') == 0",
    ),
];

const C_PROGRAM: &str = r#"
#include <stdio.h>
int main(int count, char **words) {
    FILE *answer = fopen("answer.txt", "r"), *output = fopen(words[6], "w");
    for (int byte; (byte = getc(answer)) != EOF;) putc(byte, output);
}"#;

const JAVA_PROGRAM: &str = r#"
import java.nio.file.*;
public class Hrd {
    public static void main(String[] words) throws Exception {
        Path draft = Files.createTempFile("hrd", "");
        Files.write(draft, Files.readAllBytes(Paths.get("answer.txt")));
        Files.move(draft, Paths.get(words[5]));
    }
}"#;

struct Course(TestDir);

impl Course {
    /// It is `None`, with a word of that, where nothing can be confined or the command `needs` fails.
    fn new(needs: &str) -> Option<Course> {
        let dir = TestDir::new();
        if !can_confine() {
            skip("this system cannot confine programs");
            return None;
        }
        if dir.shell(needs).code != Some(0) {
            skip(&format!("`{needs}` fails here"));
            return None;
        }
        dir.write("exam/1.txt", NEAR);
        dir.run("solve exam/1.txt -o answer.txt").exits(0);
        Some(Course(dir))
    }

    /// The answer goes beside the file, whose path is from the class's folder.
    fn hand_in(&self, file: &str, text: &str) {
        let (folder, _) = file.rsplit_once('/').unwrap();
        self.0.write(&format!("class/{file}"), text);
        self.0.write(
            &format!("class/{folder}/answer.txt"),
            self.0.read("answer.txt"),
        );
    }

    fn hand_in_python(&self, file: &str, lines: &str) {
        self.hand_in(
            file,
            &format!("import shutil, sys\n{lines}\nshutil.copy('answer.txt', sys.argv[6])"),
        );
    }

    /// Both with mounts of their own and without.
    #[track_caller]
    fn all_pass(&self, students: usize, flags: &str) {
        let without_mounts = without_mount_namespaces();
        if without_mounts.is_none() {
            skip("no user namespace can be made for its second half");
        }
        for prefix in [""].into_iter().chain(without_mounts) {
            let ran = self.0.shell(&format!("{prefix} {GRADE} {flags}")).exits(0);
            assert_eq!(ran.column("verdict"), json!(vec!["pass"; students]));
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn python_with_its_own_library() {
    let Some(course) = Course::new("true") else {
        return;
    };
    for (name, lines) in PYTHON_PROGRAMS {
        course.hand_in_python(&format!("{name}/hrd.py"), lines);
    }
    course.all_pass(PYTHON_PROGRAMS.len(), "--command 'python3 hrd.py'");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn a_script_that_compiles_c_and_runs_it() {
    let Some(course) = Course::new("cc --version") else {
        return;
    };
    course.hand_in("ada/hrd.c", C_PROGRAM);
    // As from a site, it has lost its right to run.
    course.hand_in(
        "ada/run.sh",
        "#!/bin/sh\ncc hrd.c && cp a.out b && chmod +x b && ./b \"$@\"",
    );
    course.all_pass(1, "--command ./run.sh");
}

/// A share of the memory for each of 1,024 jobs is too little to start in. Under 300M, Java starts only if it is told.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn java_with_little_memory() {
    let Some(course) = Course::new("javac -version") else {
        return;
    };
    course.hand_in("ada/Hrd.java", JAVA_PROGRAM);
    course.0.shell("javac class/ada/Hrd.java").exits(0);
    course.all_pass(1, "--command 'java Hrd' --jobs 1024");
    course.all_pass(1, "--command 'java Hrd' --student-memory 300M");
}

/// `HRD_NUMPY_PYTHON` names a Python that has numpy, if the usual one has not.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn numpy_with_little_memory() {
    const HAS_NUMPY: &str = r#""${HRD_NUMPY_PYTHON:-python3}" -c 'import numpy'"#;
    let Some(course) = Course::new(HAS_NUMPY) else {
        return;
    };
    course.hand_in_python(
        "ada/hrd.py",
        "import numpy\nnumpy.eye(200) @ numpy.eye(200)",
    );
    course.all_pass(
        1,
        r#"--command "'${HRD_NUMPY_PYTHON:-python3}' hrd.py" --jobs 1024"#,
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn a_program_that_must_be_looked_for_behind_an_interpreter_with_a_version() {
    let Some(course) = Course::new("true") else {
        return;
    };
    course.hand_in_python("ada/A1/hrd.py", "");
    course.hand_in_python("bob/hrd-1.py", "");
    course
        .0
        .shell("mkdir bin; ln -s $(command -v python3) bin/py3.11")
        .exits(0);
    let grade = format!("PATH=$PWD/bin:$PATH {GRADE} --command 'env A=1 py3.11 hrd.py'");
    assert_eq!(
        course.0.shell(&grade).column("verdict"),
        json!(["pass", "pass"])
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn an_interpreter_behind_a_namesake_that_cannot_run() {
    let Some(course) = Course::new("true") else {
        return;
    };
    course.hand_in("ada/hrd.sh", r#"cat answer.txt > "$6""#);
    let interpreter = "#!/bin/sh\nexec sh \"$@\"\n";
    course
        .0
        .write("home/bin/my-sh", interpreter)
        .write("first/bin/my-sh", interpreter)
        .write("second/bin/my-sh", interpreter);
    // The system does not expand the `~`, and the file in `first` is not executable.
    let path = r#"HOME=$PWD/home PATH="~/bin:$PWD/first/bin:$PWD/second/bin:$PATH""#;
    let grade = format!(
        "chmod +x home/bin/my-sh second/bin/my-sh; {path} {GRADE} --command 'my-sh hrd.sh'"
    );
    assert_eq!(course.0.shell(&grade).column("verdict"), json!(["pass"]));
}

#[test]
fn your_own_solver_gets_relative_names_too() {
    let dir = TestDir::new();
    dir.write("solver.sh", script(r#"HRD solve "./$4" -o "./$6""#));
    dir.run("grade hanoi:2 --command 'sh solver.sh'").exits(0);
}

#[test]
fn an_output_that_was_handed_in_is_not_the_runs_own() {
    let dir = TestDir::new();
    dir.write("ada/hrd.sh", "").write("ada/input.txt/notes", "");
    dir.run("solve hanoi:2 -o ada/output.txt").exits(0);
    let grade = format!(
        "grade hanoi:2 --command 'sh hrd.sh' --submissions ada --format json {}",
        leave_to_run()
    );
    assert_eq!(
        dir.run(&grade).column("verdict"),
        json!(["no-output", "no-output"])
    );
}
