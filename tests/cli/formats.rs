use crate::harness::*;
use serde_json::json;

#[test]
fn rows_carry_the_same_fields_in_every_format() {
    let row = hrd("solve classic --format json").row();
    let fields = [
        "case",
        "puzzle",
        "goal",
        "algo",
        "heuristic",
        "metric",
        "status",
        "moves",
        "optimal",
        "expanded",
        "generated",
        "seconds",
    ];
    let values = json!([
        1,
        "classic",
        "exit",
        "astar",
        "manhattan",
        "step",
        "solved",
        116,
        true
    ]);
    assert_eq!(
        fields[..9]
            .iter()
            .map(|&field| row[field].clone())
            .collect::<serde_json::Value>(),
        values
    );
    assert!(
        fields[9..]
            .iter()
            .all(|&field| row[field].as_f64() > Some(0.0))
    );
    assert_eq!(
        row["path"],
        json!(
            hrd("solve classic --format moves")
                .out
                .lines()
                .collect::<Vec<_>>()
        )
    );
    assert!(
        hrd("solve classic --format csv")
            .out
            .starts_with(&fields.join(","))
    );
    assert!(
        hrd("solve classic classic")
            .out
            .split_whitespace()
            .take(12)
            .eq(fields)
    );
}

#[test]
fn a_move_names_the_first_cell_and_each_step() {
    assert_eq!(
        hrd("solve X../##.//.../##X --metric piece --format moves").out,
        "1,1 RRD\n"
    );
    assert_eq!(
        hrd("solve classic --successors --format moves").out,
        "4,2 D\n4,3 D\n5,1 R\n5,4 L\n"
    );
    assert_eq!(
        hrd("solve 0123 --successors").out,
        "E\n1 0\n2 3\n\nS\n2 1\n0 3\n\n"
    );
    assert_eq!(hrd("solve hanoi:1").out, "| 1\n|\n|\n\n|\n|\n| 1\n\n");
}

#[test]
fn compare_tallies_its_runs() {
    let ran = hrd("compare '1 2 3/4 0 6/7 5 8' --algo random-walk,astar --heuristic misplaced,manhattan --runs 40 --max-steps 10 --format json").exits(0);
    assert_eq!(
        ran.column("heuristic"),
        json!([null, "misplaced", "manhattan"])
    );
    let seeds_that_solve = (0..40).filter(|seed| {
        hrd(&format!(
            "solve 123406758 --algo random-walk --max-steps 10 --seed {seed}"
        ))
        .code
            == Some(0)
    });
    assert_eq!(
        ran.column("solved"),
        json!([seeds_that_solve.count(), 40, 40])
    );
    assert!(
        ran.rows()
            .iter()
            .all(|row| row["seconds_min"].as_f64() <= row["seconds"].as_f64())
    );
    hrd("compare classic --algo iddfs --time-limit 0.05")
        .exits(0)
        .says("time limit");
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text() {
    let dir = TestDir::new();
    let name = "=1+\"a,<b>&\x1b[31m";
    dir.write(name, CLASSIC);
    let run = |format: &str| {
        dir.run(&format!("solve '{name}' --format {format} --stats"))
            .exits(0)
    };
    assert_eq!(run("json").row()["puzzle"], name);
    run("csv").says("\"'=1+\"\"a,<b>&");
    assert!(
        ["table", "csv", "svg", "html"]
            .map(run)
            .iter()
            .all(|ran| !ran.out.contains('\x1b') && !ran.err.contains('\x1b'))
    );
    assert!(roxmltree::Document::parse(&run("svg").out).is_ok());
}

#[test]
fn in_the_animation_the_2x2_glides_to_the_exit() {
    let svg = hrd("solve classic --format svg").out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let tracks: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("animateTransform"))
        .collect();
    assert_eq!(tracks.len(), 10);
    for track in &tracks {
        let times: Vec<f64> = track
            .attribute("keyTimes")
            .unwrap()
            .split(';')
            .map(|time| time.parse().unwrap())
            .collect();
        assert!(times.is_sorted() && times[0] == 0.0 && times[times.len() - 1] == 1.0);
        assert_eq!(
            times.len(),
            track.attribute("values").unwrap().split(';').count()
        );
    }
    // Cells are 50 wide, and the 2x2 ends three rows down.
    let big = tracks[0].attribute("values").unwrap();
    assert!(
        tracks[0].attribute("href") == Some("#p0")
            && big.starts_with("0 0;")
            && big.ends_with(";0 150"),
        "{big}"
    );
}

#[test]
fn a_sheet_numbers_every_state() {
    let svg = hrd("solve hanoi:2 --format svg --sheet").out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let captions: Vec<_> = document
        .descendants()
        .filter(|node| node.is_text())
        .filter_map(|node| node.text())
        .filter(|text| text.contains(". "))
        .collect();
    assert_eq!(captions, ["1. 1>2", "2. 1>3", "3. 2>3"]);
    assert_eq!(
        (
            svg.matches(r#"class="arrow""#).count(),
            document.root_element().attribute("width")
        ),
        (3, Some("680"))
    );
}

#[test]
fn the_page_holds_each_sentence_and_keeps_marks_as_text() {
    let puzzle = "'<&&!/<&&!/d\"\"f/dghf/i..j'";
    let page = hrd(&format!("solve {puzzle} --format html")).exits(0).out;
    let words = hrd(&format!("solve {puzzle} --format words")).out;
    let (_, json) = page.split_once(r#"id="solution">"#).unwrap();
    let (json, _) = json.split_once('<').unwrap();
    let solution: serde_json::Value = serde_json::from_str(json).unwrap();
    let mut lines = Vec::new();
    for (number, index) in (1..).zip(solution["steps"].as_array().unwrap()) {
        let step = &solution["distinct_steps"][index.as_u64().unwrap() as usize];
        lines.push(format!("{number}. {}", step["words"].as_str().unwrap()));
    }
    lines.push(solution["total"].as_str().unwrap().into());
    assert_eq!(lines, words.lines().collect::<Vec<_>>());
    assert!(lines[100].starts_with("Done in 100 steps and 116 moves."));
    assert!(
        page.contains("<li>&lt; (row") && page.contains("<li>&amp; (row") && !page.contains("http")
    );
}

#[test]
fn a_page_grows_by_little_for_each_step() {
    for (puzzle, most_bytes) in [
        ("classic", 60_000),
        ("hanoi:14", 2_000_000),
        ("'8 6 7/2 5 4/3 0 1' --algo dfs", 5_000_000),
    ] {
        let page = hrd(&format!("solve {puzzle} --format html")).exits(0).out;
        assert!(page.len() < most_bytes, "{puzzle}: {} bytes", page.len());
    }
}
