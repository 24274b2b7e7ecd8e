//! From each course site's download to its filled sheet.

use crate::harness::*;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

type Files = Vec<(String, Vec<u8>)>;

fn zip_of<N: AsRef<str>, B: AsRef<[u8]>>(files: &[(N, B)]) -> Vec<u8> {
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
    export(&dir, CANVAS_SHEET, "--column Total=name")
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
            let rows = (21..)
                .zip(marks)
                .map(|(key, marks)| format!("Teilnehmer/in{key};Name;{marks};90,00;-\r\n"));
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

    export(&dir, CANVAS_SHEET, "--column Total")
        .exits(2)
        .complains("unfinished");
    dir.run("grade --keep graded --resume").exits(1);
    export(&dir, CANVAS_SHEET, "--column Total").exits(0);
    dir.write("graded/marks.csv", "edited");
    export(&dir, CANVAS_SHEET, "--column Total")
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
        .says("over 10000 files")
        .says("4 students");
    assert_eq!(dir.names_in("."), ["class", "download"]);
    assert_eq!(
        dir.names_in("class"),
        [".hrd-class.json", "1", "2", "3", "4"]
    );
    assert_eq!(dir.names_in("class/1"), ["hrd.py", "hrd.py.2"]);
    assert_eq!(dir.read("class/1/hrd.py"), "loose");
}
