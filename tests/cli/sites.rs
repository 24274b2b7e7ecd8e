//! From each course site's download to its filled sheet.

use crate::harness::*;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub type Files = Vec<(String, Vec<u8>)>;

pub fn zip_of<N: AsRef<str>, B: AsRef<[u8]>>(files: &[(N, B)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Four students, whose files have these beginnings: two namesakes who earn 90 and 30, one with a zip who earns 60,
/// and one whose zip is broken.
fn class_with(prefixes: [&str; 4]) -> Files {
    let solver = |test: &str| script(&format!(r#"{test} && HRD "$@""#)).into_bytes();
    let inner = zip_of(&[
        ("A1/hrd.sh", solver("[ $2 = astar ]")),
        ("__MACOSX/A1/._hrd.sh", Vec::new()),
    ]);
    vec![
        (format!("{}hrd.sh", prefixes[0]), solver("true")),
        (format!("{}advanced.pdf", prefixes[0]), b"%PDF-1.7".to_vec()),
        (format!("{}hrd-1.sh", prefixes[1]), solver("[ $2 = dfs ]")),
        (format!("{}作业.zip", prefixes[2]), inner),
        (
            format!("{}A1.zip", prefixes[3]),
            b"PK\x03\x04 cut short".to_vec(),
        ),
    ]
}

const CANVAS: [&str; 4] = [
    "liwei_11_901_",
    "liwei_LATE_12_902_",
    "张三_13_903_",
    "de_la_cruz_14_904_",
];
const CANVAS_SHEET: &str = "Student,ID,SIS User ID,Section,A1 (1234),Total\r\n    Points Possible,,,,90.00,(read only)\r\n\
    \"Li, Wei\",12,11,L01,,\r\n\"Li, Wei\",11,12,L01,,\r\n张三,13,,L01,55.00,\r\n\"Cruz, \"\"D\"\"\",14,,L01,,\r\nAbsent,15,,L02,,\r\n";

fn graded(site: &str, files: &Files) -> (TestDir, Ran) {
    let dir = TestDir::new();
    dir.write("download.zip", zip_of(files));
    let unpacked = dir
        .run(&format!(
            "class unpack download.zip --site {site} --dir class"
        ))
        .exits(0);
    let unpacked = unpacked.says("4 students").says("A1.zip was not opened");
    dir.run(&format!(
        "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep graded {}",
        may_run_hrd()
    ))
    .exits(1);
    (dir, unpacked)
}

#[track_caller]
fn export(dir: &TestDir, sheet: impl AsRef<[u8]>, columns: &str) -> Ran {
    dir.write("sheet.csv", sheet).run(&format!(
        "class export graded sheet.csv {columns} -o upload.csv"
    ))
}

#[test]
fn canvas() {
    let (dir, unpacked) = graded("canvas", &class_with(CANVAS));
    unpacked.says("1 late: 12 (liwei)");
    assert_eq!(dir.names_in("class/11"), ["advanced.pdf", "hrd.sh"]);
    assert!(
        dir.read("graded/marks.csv")
            .contains("\n12,1,1,0,30,0,30,12,liwei,true\n")
    );
    assert!(
        dir.read("graded/14/report.md")
            .contains("A1.zip was not opened")
    );
    export(&dir, CANVAS_SHEET, "--column 'A1 (1234)'")
        .exits(0)
        .complains("13, A1 (1234): 55.00 becomes 60")
        .complains("left as they are: 15");
    let filled = "Student,ID,SIS User ID,Section,A1 (1234),Total\r\n    Points Possible,,,,90.00,(read only)\r\n\
        \"Li, Wei\",12,11,L01,30,\r\n\"Li, Wei\",11,12,L01,90,\r\n张三,13,,L01,60,\r\n\"Cruz, \"\"D\"\"\",14,,L01,0,\r\nAbsent,15,,L02,,\r\n";
    assert_eq!(dir.read("upload.csv"), filled);

    export(
        &dir,
        CANVAS_SHEET.replace(",13,", ",31,"),
        "--column 'A1 (1234)'",
    )
    .exits(2)
    .complains("no row for these graded students: 13");
    export(&dir, CANVAS_SHEET, "--column A1")
        .exits(2)
        .complains("A1 (1234)");
    export(&dir, CANVAS_SHEET, "--column 'A1 (1234)=name'")
        .exits(2)
        .complains("dfs_marks");
    export(&dir, CANVAS_SHEET, "--column ID")
        .exits(2)
        .complains("holds the keys");
    dir.run("class export graded sheet.csv --column Total -o sheet.csv")
        .exits(2)
        .complains("may not be");
    assert_eq!(dir.read("upload.csv"), filled);
}

#[test]
fn canvas_roster_gives_a_groups_mark_to_its_members_and_to_nobody_else() {
    let groups = [
        "red_11_901_",
        "blue_12_902_",
        "gold_13_903_",
        "cruz_14_904_",
    ];
    let (dir, _) = graded("canvas", &class_with(groups));
    let sheet = "Student,ID,A1\nA,11,\nB,12,\nC,13,\nD,14,\nE,15,\nF,16,\nG,17,\n";
    let roster = "canvas_user_id,group_name\n11,Red\n12,Blue\n13,Gold\n14,\n15,Red\n16,\n17,Grey\n";
    let with = |roster: &str| {
        dir.write("roster.csv", roster);
        export(&dir, sheet, "--column A1 --groups roster.csv")
    };
    with(roster).exits(0).complains("as they are: 16, 17");
    assert_eq!(
        dir.read("upload.csv"),
        "Student,ID,A1\nA,11,90\nB,12,30\nC,13,60\nD,14,0\nE,15,90\nF,16,\nG,17,\n"
    );
    for (wrong, words) in [
        (
            roster.replace("Blue", "Lab 2"),
            "this assignment's group set",
        ),
        (roster.replace("13,Gold\n", ""), "does not have 13"),
        (roster.replace("11,Red", "11,"), "in no group"),
        (format!("{roster}15,Blue\n"), "in both Red and Blue"),
        (roster.replace("group_name", "team"), "no column group_name"),
    ] {
        with(&wrong).exits(2).complains(words);
    }
}

#[test]
fn markus() {
    let (dir, _) = graded(
        "markus",
        &class_with(["liwei/", "liwei2/", "group_0001/", "cruz/"]),
    );
    let sheet = |marks: [&str; 4]| {
        let [first, second, group, last] = marks;
        format!(
            "Group name,User name,Last name,Final grade,DFS,A*,Bonus/Deductions\n , ,Out of,90,30,60,\n\
             liwei,liwei,Li,,{first},0\nliwei2,liwei2,Li,,{second},0\ngroup_0001,zhang,张,,{group},0\n\
             group_0001,liwei3,Li,,{group},0\ncruz,cruz,Cruz,,{last},0\n"
        )
    };
    export(
        &dir,
        sheet([","; 4]),
        "--column DFS=dfs_marks --column 'A*=astar_marks'",
    )
    .exits(0)
    .complains("5 rows");
    assert_eq!(
        dir.read("upload.csv"),
        sheet(["30,60", "30,0", "0,60", "0,0"])
    );
}

#[test]
fn moodle_in_folders_or_flat_with_a_sheet_that_a_spreadsheet_has_saved() {
    for ending in ["/", "_/", "_"] {
        let names = ["Li Wei_21", "Li Wei_22", "张 三_23", "D Cruz_24"]
            .map(|name| format!("{name}_assignsubmission_file{ending}"));
        let mut files = class_with(names.each_ref().map(String::as_str));
        files.push((
            "Li Wei_21_assignsubmission_onlinetext/onlinetext.html".into(),
            Vec::new(),
        ));
        let (dir, _) = graded("moodle", &files);
        dir.write("graded/adjustments.csv", "22,-2.5,late\n");
        let sheet = |marks: [&str; 4]| {
            let students = ["21;Wei Li", "22;Wei Li", "23;张三", "24;D Cruz"];
            let rows = students
                .iter()
                .zip(marks)
                .map(|(student, marks)| format!("Teilnehmer/in{student};{marks};90,00;-\r\n"));
            "\u{FEFF}ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert\r\n".to_string()
                + &String::from_iter(rows)
        };
        export(&dir, sheet([""; 4]), "--column Bewertung").exits(0);
        assert_eq!(dir.read("upload.csv"), sheet(["90", "27,5", "60", "0"]));
        dir.run("class unpack download.zip --site markus --dir other")
            .exits(2)
            .complains("--site moodle");
    }
}

#[test]
fn a_later_download_adds_and_replaces_but_keeps_the_graders_edits() {
    let mut files = class_with(CANVAS);
    let (dir, _) = graded("canvas", &files);
    dir.write("class/12/hrd-1.sh", "mended")
        .write("class/13/A1/hrd.sh", "mended");
    files.remove(1);
    files[1].1 = b"a new version".to_vec();
    files.push(("eve_15_905_hrd.sh".into(), Vec::new()));
    let ran = dir
        .write("later.zip", zip_of(&files))
        .run("class unpack later.zip --site canvas --dir class")
        .exits(1);
    ran.says("replaced: 11")
        .says("added: 15")
        .says("not replaced: 12");
    assert_eq!(dir.names_in("class/11"), ["hrd.sh"]);
    assert_eq!(
        [
            dir.read("class/12/hrd-1.sh"),
            dir.read("class/13/A1/hrd.sh")
        ],
        ["mended"; 2]
    );

    export(&dir, CANVAS_SHEET, "--column 'A1 (1234)'")
        .exits(2)
        .complains("unfinished");
    dir.run("grade --keep graded --resume").exits(1);
    export(&dir, CANVAS_SHEET, "--column 'A1 (1234)'").exits(0);
    dir.write("graded/marks.csv", "edited");
    export(&dir, CANVAS_SHEET, "--column 'A1 (1234)'")
        .exits(2)
        .complains("adjustments.csv");
}

#[test]
fn a_file_that_is_nobodys_stops_the_unpacking_before_it_begins() {
    let dir = TestDir::new();
    for (site, stray) in [
        ("canvas", "notes.txt"),
        ("markus", "../up/hrd.py"),
        ("markus", "/root/hrd.py"),
    ] {
        let good = if site == "canvas" {
            "ada_1_2_hrd.py"
        } else {
            "ada/hrd.py"
        };
        dir.write("download.zip", zip_of(&[(good, ""), (stray, "")]));
        dir.run(&format!(
            "class unpack download.zip --site {site} --dir a/class"
        ))
        .exits(2)
        .complains(stray);
        assert_eq!(dir.names_in("."), ["download.zip"]);
    }
}

#[test]
fn nothing_leaves_a_students_folder_and_no_zip_ends_the_class() {
    let dir = TestDir::new();
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked
        .add_symlink(
            "out",
            dir.path("").to_str().unwrap(),
            SimpleFileOptions::default(),
        )
        .unwrap();
    linked
        .start_file("out/through-a-link", SimpleFileOptions::default())
        .unwrap();
    let nested = (0..5).fold(Vec::new(), |inner, depth| {
        zip_of(&[(format!("{depth}.zip"), inner)])
    });
    let many: Vec<_> = (0..10_001).map(|number| (number.to_string(), "")).collect();
    let escapes = [
        ("../../up", ""),
        (r"..\..\back", ""),
        ("/whole", ""),
        ("hrd.py", "from the zip"),
        ("hrd.py/below", ""),
    ];
    dir.write("download/a_1_1_A.zip", zip_of(&escapes))
        .write("download/a_1_2_hrd.py", "loose")
        .write(
            "download/b_2_1_A.zip",
            linked.finish().unwrap().into_inner(),
        )
        .write("download/c_3_1_A.zip", nested)
        .write("download/d_4_1_A.zip", zip_of(&many));
    dir.run("class unpack download --site canvas --dir class")
        .exits(0)
        .says("../../up was left out")
        .says("two different files called hrd.py")
        .says("out was left out: it is a link")
        .says("only 3 deep")
        .says("may hold 10000 files")
        .says("4 students");
    assert_eq!(dir.names_in("."), ["class", "download"]);
    assert_eq!(
        dir.names_in("class"),
        [".hrd-class.json", "1", "2", "3", "4"]
    );
    assert_eq!(dir.names_in("class/1"), ["hrd.py", "hrd.py.2"]);
    assert_eq!(dir.read("class/1/hrd.py"), "loose");
}

const MARKUS_SHEET: &str = "Group name,User name,Final grade,DFS,A*,Write-up,Bonus/Deductions\n,Out of,100,30,60,10,\n\
    a,a,,,,,\nb,b,,,,,\nc,c,,,,,\nd,d,,,,,\n";
const CRITERIA: &str = "--column DFS=dfs_marks --column 'A*=astar_marks'";

#[test]
fn every_mark_and_adjustment_reaches_a_column() {
    let (dir, _) = graded("markus", &class_with(["a/", "b/", "c/", "d/"]));
    export(&dir, MARKUS_SHEET, "--column DFS=dfs_marks")
        .exits(2)
        .complains("add --column NAME=astar_marks");
    dir.write("graded/adjustments.csv", "a,-9,Late\nc,5,Neat\nd,-9,Late\n");
    export(&dir, MARKUS_SHEET, CRITERIA)
        .exits(2)
        .complains("adjustments of a, c, d would reach no column")
        .complains("NAME=astar_marks+adjustment");
    export(
        &dir,
        MARKUS_SHEET,
        "--column DFS=dfs_marks+adjustment --column 'A*=astar_marks+adjustment'",
    )
    .exits(2)
    .complains("count twice");
    assert!(!dir.path("upload.csv").exists());
    export(&dir, MARKUS_SHEET, &format!("{CRITERIA}+adjustment"))
        .exits(0)
        .complains("c, A*: 65 of 60")
        .complains("at the next --resume: a, c, d");
    assert!(
        dir.read("upload.csv")
            .ends_with("a,a,,30,51,,\nb,b,,30,0,,\nc,c,,0,65,,\nd,d,,0,0,,\n")
    );
    export(
        &dir,
        MARKUS_SHEET,
        &format!("{CRITERIA} --column Write-up=adjustment"),
    )
    .exits(0);
    assert!(
        dir.read("upload.csv")
            .ends_with("a,a,,21,60,0,\nb,b,,30,0,0,\nc,c,,0,60,5,\nd,d,,0,0,0,\n")
    );
    let roomy = "Group name,DFS,A*\nOut of,90,90\na,,\nb,,\nc,,\nd,,\n";
    for columns in [
        "--column DFS --column 'A*=adjustment'",
        "--column DFS --column 'A*'",
    ] {
        export(&dir, roomy, columns)
            .exits(2)
            .complains("the whole mark already");
    }
    export(&dir, roomy, "--column DFS=dfs_marks+dfs_marks")
        .exits(2)
        .complains("count twice");
    dir.write("graded/adjustments.csv", "b,-10,Late\n");
    export(&dir, MARKUS_SHEET, &format!("{CRITERIA}+adjustment")).exits(0);
    assert!(dir.read("upload.csv").contains("\nb,b,,20,0,,\n"));
}

#[test]
fn a_column_that_is_too_small_or_that_the_site_computes_is_refused() {
    let dir = TestDir::new();
    dir.write("class/7/hrd.sh", "");
    let grade = "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep graded";
    dir.run(&format!("{grade} {}", leave_to_run())).exits(1);
    let markus = "Group name,Last name,Final grade,DFS,Bonus/Deductions\n,Out of,90,30,\n7,Li,,,\n";
    let canvas = "Student,ID,Section,A1 (1),Big (2),Labs Current Score,Sum\n,,,Manual Posting,,,\n\
        Points Possible,,,30.00,\"1,000.00\",,(read only)\nLi,7,L1,,,,\n";
    let moodle = "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Li,,30.00\n";
    let german = "Kennung;Name;Bewertung;Bestwertung;Geändert\nTeilnehmer/in7;Li;;30,00;-\n";
    let blackboard = "Last Name,Username,Total [Total Pts: up to 90 Score] |1,A1 [Total Pts: 30 Score] |2\nLi,7,,\n";
    let too_small = "out of 30, but marks is out of 90";
    for (sheet, column, words) in [
        (markus, "DFS", too_small),
        (markus, "Final grade", "does not import"),
        (markus, "Bonus/Deductions", "does not import"),
        (markus, "Last name", "no marks"),
        (canvas, "A1 (1)", too_small),
        (canvas, "Labs Current Score", "does not import"),
        (canvas, "Sum", "does not import"),
        (canvas, "Section", "no marks"),
        (moodle, "Grade", too_small),
        (moodle, "Maximum Grade", "give --column Grade"),
        (german, "Bewertung", too_small),
        (german, "Bestwertung", "give --column Bewertung"),
        (blackboard, "A1", too_small),
        (blackboard, "Total", "does not import"),
        (blackboard, "Last Name", "no marks"),
    ] {
        export(&dir, sheet, &format!("--column '{column}'"))
            .exits(2)
            .complains(words);
    }
    export(&dir, canvas, "--column 'Big (2)'").exits(0);
}

#[test]
fn any_sheet_can_be_filled_in_by_a_key_whatever_tools_have_left_behind() {
    let dir = TestDir::new();
    dir.write("class/ada-b/hrd.sh", script(r#"HRD "$@""#))
        .write("class/bob/hrd.sh", "");
    let grade = "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep graded";
    dir.run(&format!("{grade} {}", may_run_hrd())).exits(1);
    for leftover in [".DS_Store", "__pycache__/a.pyc", ".git/index"] {
        dir.write(&format!("class/bob/{leftover}"), "");
    }
    let sheet = "number,repository,A1\n1,bob,\n2,ada-b,\n3,ada-b,\n4,cy,\n";
    export(&dir, sheet, "--column A1")
        .exits(2)
        .complains("add --key");
    export(&dir, sheet, "--column A1 --key repo")
        .exits(2)
        .complains("number, repository");
    export(&dir, sheet, "--column A1 --key repository")
        .exits(0)
        .complains("as they are: cy");
    assert_eq!(
        dir.read("upload.csv"),
        "number,repository,A1\n1,bob,0\n2,ada-b,90\n3,ada-b,90\n4,cy,\n"
    );
}

#[test]
fn the_number_of_a_group_on_moodle_is_never_taken_for_a_participants() {
    let names = ["Red_1", "Blue_2", "Gold_3", "Grey_4"]
        .map(|name| format!("{name}_assignsubmission_file/"));
    let (dir, _) = graded("moodle", &class_with(names.each_ref().map(String::as_str)));
    let rows = "P 1,Ada,-,Grey,,90\nP 2,Bob,-,Gold,,90\nP 3,Cy,-,Blue,,90\nP 4,Di,-,Red,,90\n";
    export(
        &dir,
        format!("Kennung,Name,Status,Gruppe,Bewertung,Bestwertung\n{rows}"),
        "--column Bewertung",
    )
    .exits(0);
    assert!(
        dir.read("upload.csv").ends_with(
            "Grey,0,90\nP 2,Bob,-,Gold,60,90\nP 3,Cy,-,Blue,30,90\nP 4,Di,-,Red,90,90\n"
        )
    );
    let without_groups = "Identifier,Full name,Grade\nP 1,Ada,\nP 2,Bob,\nP 3,Cy,\nP 4,Diana,\n";
    export(&dir, without_groups, "--column Grade")
        .exits(2)
        .complains("needs its column Group");
    export(
        &dir,
        "Identifier,Grade\nP 1,\nP 2,\nP 3,\nP 4,\n",
        "--column Grade",
    )
    .exits(2)
    .complains("neither Full name nor Group");
    let translated_in_part =
        format!("Identifier,Full name,Status,Gruppe,Grade,Maximum Grade\n{rows}");
    export(&dir, translated_in_part, "--column Grade --key Identifier")
        .exits(2)
        .complains("done in groups");
    let with_one_word_each =
        "Identifier,Full name,Grade\nP 1,Ada Red,\nP 2,Bob Blue,\nP 3,Cy Gold,\nP 4,Di Grey,\n";
    export(&dir, with_one_word_each, "--column Grade")
        .exits(2)
        .complains("needs its column Group");
    let renamed = "Identifier,Group,Grade\nP 1,Reds,\nP 2,Blues,\nP 3,Golds,\nP 4,Greys,\n";
    for key in ["", "--key Identifier"] {
        export(&dir, renamed, &format!("--column Grade {key}"))
            .exits(2)
            .complains("Group has no Red");
    }
    export(
        &dir,
        "Identifier,Group,Grade,Scale\nP 1,Red,,\nP 2,Blue,,\nP 3,Gold,,\nP 4,Grey,,\n",
        "--column Grade",
    )
    .exits(2)
    .complains("on a scale");
}

#[test]
fn groups_on_moodle_that_are_named_with_numbers_go_by_their_names() {
    let names = ["1_2", "2_1", "3_4", "4_3"].map(|name| format!("{name}_assignsubmission_file/"));
    let (dir, _) = graded("moodle", &class_with(names.each_ref().map(String::as_str)));
    let sheet = "Identifier,Group,Grade\nP 1,1,\nP 2,2,\nP 3,3,\nP 4,4,\n";
    for key in ["", "--key Group"] {
        export(&dir, sheet, &format!("--column Grade {key}")).exits(0);
        assert!(
            dir.read("upload.csv")
                .ends_with("P 1,1,90\nP 2,2,30\nP 3,3,60\nP 4,4,0\n")
        );
    }
}

#[test]
fn the_site_is_the_one_that_the_names_fit() {
    let dir = TestDir::new();
    let blackboard = "Lab_1_100_200_attempt_2026-01-31-09-00-00_hrd.py";
    for (number, (names, site, folder)) in [
        (["ada/hrd.py", "bob/hrd.py"], "markus", "ada"),
        (["ada_1_20_hrd.py", "bob_2_21_hrd.py"], "canvas", "1"),
        (
            ["unzipped/ada_1_20_hrd.py", "unzipped/bob_2_21_hrd.py"],
            "canvas",
            "1",
        ),
        (
            [
                "Ada_1_assignsubmission_file/hrd.py",
                "Bob_2_assignsubmission_file/hrd.py",
            ],
            "moodle",
            "1",
        ),
        (
            [blackboard, &blackboard.replace("100_", "300_")],
            "blackboard",
            "100_200",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        dir.write("download.zip", zip_of(&names.map(|name| (name, ""))));
        let unpack = format!("class unpack download.zip --dir class{number}");
        for other in ["markus", "canvas", "moodle", "blackboard"]
            .into_iter()
            .filter(|&other| other != site)
        {
            dir.run(&format!("{unpack} --site {other}"))
                .exits(2)
                .complains(&format!("give --site {site}"));
        }
        dir.run(&unpack).exits(0).complains(site).says("2 students");
        assert_eq!(dir.names_in(&format!("class{number}/{folder}")), ["hrd.py"]);
    }
}

#[test]
fn an_older_download_replaces_nothing() {
    for (older, newer) in [
        ("ada_7_900_hrd.py", "ada_7_1000_hrd-1.py"),
        (
            "A1_7_attempt_2026-01-31-23-00-00_hrd.py",
            "A1_7_attempt_2026-02-01-01-00-00_hrd-1.py",
        ),
    ] {
        let dir = TestDir::new();
        dir.write("older.zip", zip_of(&[(older, "")]))
            .write("newer.zip", zip_of(&[(newer, "")]));
        dir.run("class unpack older.zip --dir class").exits(0);
        dir.run("class unpack newer.zip --dir class")
            .exits(0)
            .says("replaced: 7");
        dir.run("class unpack older.zip --dir class")
            .exits(2)
            .complains("it is older");
        assert_eq!(dir.names_in("class/7"), ["hrd-1.py"]);
        dir.shell("mv class/7 aside; hrd class unpack older.zip --dir class")
            .exits(0);
    }
}

#[test]
fn a_group_on_canvas_gets_no_second_folder_under_another_member() {
    let dir = TestDir::new();
    dir.write("first.zip", zip_of(&[("red_7_900_hrd.py", "")]))
        .write("later.zip", zip_of(&[("red_8_950_hrd.py", "")]));
    dir.run("class unpack first.zip --dir class").exits(0);
    dir.run("class unpack later.zip --dir class")
        .exits(2)
        .complains("delete the folder 7");
    dir.shell("rm -r class/7; hrd class unpack later.zip --dir class")
        .exits(0);
    assert_eq!(dir.names_in("class"), [".hrd-class.json", "8"]);
    dir.write("latest.zip", zip_of(&[("red_7_990_hrd.py", "")]))
        .run("class unpack latest.zip --dir class")
        .exits(2)
        .complains("delete the folder 8");
}

#[test]
fn usernames_on_blackboard_that_all_begin_alike_reach_their_rows() {
    let names =
        ["s_1", "s_2", "s_3", "s_4"].map(|name| format!("A1_{name}_attempt_2026-01-31-09-00-00_"));
    let (dir, _) = graded(
        "blackboard",
        &class_with(names.each_ref().map(String::as_str)),
    );
    export(
        &dir,
        "Username,A1 [Total Pts: 90] |7\n1,\ns_4,\ns_3,\ns_2,\ns_1,\n",
        "--column A1",
    )
    .exits(0);
    assert!(
        dir.read("upload.csv")
            .ends_with("\n1,\ns_4,0\ns_3,60\ns_2,30\ns_1,90\n")
    );
    let both = "Username,A1 [Total Pts: 90] |7\n1,\n2,\n3,\n4,\ns_4,\ns_3,\ns_2,\ns_1,\n";
    export(&dir, both, "--column A1")
        .exits(2)
        .complains("of 1 or of s_1");
}

/// Python writes the zips, since it can repeat a name. A block of Deflate that is not compressed is Deflate64 too.
const STUDENTS_ZIPS: &str = r#"
import os, zipfile
os.mkdir("download")
def hand_in(key, method, files, stated_method=None, level=None):
    with zipfile.ZipFile(f"download/a_{key}_90_A1.zip", "w", method, compresslevel=level) as archive:
        for name, text in files:
            archive.writestr(name, text)
    if stated_method:
        data = bytearray(open(archive.filename, "rb").read())
        data[8] = data[data.rindex(b"PK\1\2") + 10] = stated_method
        open(archive.filename, "wb").write(data)
program = [("hrd.py", "right")]
hand_in(1, zipfile.ZIP_BZIP2, program)
hand_in(2, zipfile.ZIP_LZMA, program)
hand_in(3, zipfile.ZIP_DEFLATED, program, stated_method=9, level=0)
hand_in(4, zipfile.ZIP_STORED, [("hrd.py", "wrong")] + program)
hand_in(5, zipfile.ZIP_STORED, [(f".venv/lib/{number}.py", "") for number in range(10_001)] + program)
hand_in(6, zipfile.ZIP_STORED, [("pyvenv.cfg", ""), ("Lib/site-packages/a.py", ""), ("Lib/board.py", "")] + program)
hand_in(7, zipfile.ZIP_STORED, program, stated_method=93)
"#;

#[test]
fn a_students_zip_is_opened_however_it_was_made() {
    let dir = TestDir::new();
    dir.write("make.py", STUDENTS_ZIPS)
        .shell("python3 make.py")
        .exits(0);
    dir.run("class unpack download --dir class")
        .exits(0)
        .says("4 (a): The zip has two entries called hrd.py")
        .says("5 (a): A virtual environment")
        .says("7 (a): hrd.py was left out: it is compressed with Zstd");
    for key in 1..=6 {
        assert_eq!(dir.read(&format!("class/{key}/hrd.py")), "right");
    }
    assert_eq!(dir.names_in("class/6"), ["Lib", "hrd.py", "pyvenv.cfg"]);
    assert_eq!(dir.names_in("class/6/Lib"), ["board.py"]);
}

#[test]
fn the_guides_first_four_commands_work_as_written() {
    let dir = TestDir::new();
    // It knows the answers to the boards that it is given, which a solver in Python would take minutes to find.
    let solver = "import shutil, sys\nshutil.copy(open(sys.argv[4]).read().replace('\\n', '').encode().hex(), sys.argv[6])";
    let guide = block_in_docs("docs/grading.md", "first-grading.sh");
    let commands: Vec<&str> = guide.lines().collect();
    dir.shell(commands[0]).exits(0);
    let mut files = vec![("liwei_12_900_hrd.py".to_string(), solver.to_string())];
    for (id, name) in (901..).zip(dir.names_in("exam")) {
        let board = dir.read(&format!("exam/{name}")).replace('\n', "");
        let in_hex = String::from_iter(board.bytes().map(|byte| format!("{byte:02x}")));
        files.push((
            format!("liwei_12_{id}_{in_hex}"),
            dir.run(&format!("solve exam/{name}")).out,
        ));
    }
    dir.write("submissions.zip", zip_of(&files))
        .write("gradebook.csv", CANVAS_SHEET);
    dir.shell(commands[1]).exits(0);
    dir.shell(&format!("{} {}", commands[2], leave_to_run()))
        .exits(0);
    dir.shell(commands[3]).exits(0);
    assert!(dir.read("upload.csv").contains("\"Li, Wei\",12,11,L01,90,"));
}
