//! Texts that are damaged at random. Nobody knows what each should be read as, so these tests hold the reader to what
//! is true of every text. `typo_tests.rs` has the damage whose outcome is known.

use super::read;
use super::tests::{SAMPLES, parse, standard_boards};
use crate::family::{Alike, Notation, Pieces, Problem, ReadOptions};
use crate::referee::review::Review;
use crate::rounds::rounds;
use crate::rules::{Direction, Move, Rules};
use crate::text::{Dialect, decode, grid};
use fastrand::Rng;

fn mutate(text: &str, rng: &mut Rng) -> Vec<u8> {
    const LIKELY: &[u8] = b"0123456789<>^vV.#-_|/;,[]()'aXN+%: \t\n\n\r";
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        let other = rng.usize(..bytes.len());
        let byte = if rng.u8(..10) == 0 {
            rng.u8(..)
        } else {
            LIKELY[rng.usize(..LIKELY.len())]
        };
        match rng.u8(..6) {
            0 => bytes.insert(at, byte),
            1 if bytes.len() > 1 => drop(bytes.remove(at)),
            2 => bytes.swap(at, other),
            3 => bytes.truncate(at + 1),
            4 => drop(bytes.splice(at..at, bytes[at.min(other)..other].to_vec())),
            _ => bytes[at] = byte,
        }
    }
    bytes
}

#[test]
fn no_puzzle_has_a_row_that_its_text_lacks() {
    let more = [
        "[2, 1, [[8, 6, 7], [2, 5, 4], [3, 0, 1]]]",
        "3\n8 6 7\n2 5 4\n3 0 1",
        "CREATE_INITIAL_STATE = lambda: [3, 1, 2, 0]",
    ];
    let samples = [&SAMPLES[..], &more].concat();
    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    let texts = rounds(6_000);
    for round in 0..texts {
        let bytes = mutate(samples[round % samples.len()], &mut rng);
        let text = decode(&bytes);
        let problem = match read(&text, &Default::default()) {
            Ok(problem) => problem,
            Err(fault) => {
                assert!(
                    fault.line <= 1 + text.matches(['\n', '\r']).count()
                        && !fault.to_string().is_empty()
                );
                continue;
            }
        };
        accepted += 1;
        let written = problem.puzzle_file(&problem.start);
        let again = read(
            &written,
            &ReadOptions {
                may_lack_goal: true,
                ..ReadOptions::default()
            },
        )
        .unwrap_or_else(|fault| panic!("{text:?}: {fault}"));
        assert_eq!(
            again.draw(&again.start),
            problem.draw(&problem.start),
            "{text:?}"
        );

        let has_comment = text.contains('#');
        let cells = |text: &str| match problem.dialect {
            Dialect::Letters => text.replace(|c: char| !c.is_ascii_alphabetic() && c != '.', ""),
            Dialect::Symbols => text
                .replace('V', "v")
                .replace(|c| !"12<>^v.".contains(c), ""),
            Dialect::Digits => text.replace(|c| !"017".contains(c), ""),
            _ => text.replace(|c| !"123456789".contains(c), ""),
        };
        // The rows are the text's own, in order. A comment may stand between two of them.
        let spelled_out = |line: &str| {
            if grid::has_spaces_only_between_walls(line) {
                line.replace(' ', ".")
            } else {
                line.into()
            }
        };
        let text: String = text
            .split(['\n', '\r', '/'])
            .map(|line| {
                if problem.dialect == Dialect::Letters {
                    spelled_out(line.trim())
                } else {
                    line.into()
                }
            })
            .collect();
        let text = cells(&text);
        let mut read_up_to = 0;
        let rows = problem.inline(&problem.start);
        for part in if has_comment {
            rows.split('/').collect()
        } else {
            vec![rows.as_str()]
        } {
            let at = text[read_up_to..].find(&cells(part));
            read_up_to += at.unwrap_or_else(|| panic!("{bytes:?} was read as {written:?}"))
                + cells(part).len();
        }
    }
    assert!((texts / 50..texts / 2).contains(&accepted), "{accepted}");
}

#[test]
fn no_solution_makes_a_panic() {
    let mut rng = Rng::with_seed(2);
    let mut accepted = 0;
    let mut refused = 0;
    let texts_of_each = rounds(500);
    for problem in SAMPLES.map(parse) {
        let step = [problem.family.moves(&problem.start)[0]];
        let mut states = Vec::new();
        problem.write_states(&step, &mut states).unwrap();
        let forms = [
            String::from_utf8(states).unwrap(),
            problem.family.move_name(&problem.start, step[0]),
        ];
        for round in 0..texts_of_each {
            let bytes = mutate(&forms[round % 2], &mut rng);
            let review = Review::of(
                &problem,
                Box::new(std::io::Cursor::new(bytes)),
                Default::default(),
            )
            .unwrap();
            if review.moves.is_some() {
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(
        accepted > texts_of_each / 10 && refused > 2 * texts_of_each,
        "{accepted} accepted, {refused} refused"
    );
}

#[test]
fn a_typo_in_a_course_file_is_never_read_in_another_dialect() {
    let mut rng = Rng::with_seed(5);
    let mut refused = 0;
    let typed: Vec<char> = (' '..='~').chain("\n空张".chars()).collect();
    let boards = rounds(40);
    for (rules, start) in standard_boards(&mut rng, boards) {
        let other = rules.draw(
            Dialect::Symbols,
            &rules.after(
                &start,
                rules
                    .moves(&start)
                    .first()
                    .copied()
                    .unwrap_or(Move::ShiftUp),
            ),
        );
        for (dialect, goal) in [
            (Dialect::Symbols, ""),
            (Dialect::Digits, ""),
            (Dialect::Symbols, &other),
        ] {
            let file: Vec<char> = format!("{}\n{goal}", rules.draw_start(dialect, &start))
                .chars()
                .collect();
            for _ in 0..12 {
                let mut text = file.clone();
                let at = rng.usize(..file.len());
                let removed = rng.usize(..2);
                let mut inserted = rng.choice(&typed).copied();
                if removed > 0 && rng.u8(..8) == 0 {
                    inserted = None;
                }
                text.splice(at..at + removed, inserted);
                let text = String::from_iter(text);
                match read(
                    &text,
                    &ReadOptions {
                        may_lack_goal: rng.bool(),
                        ..ReadOptions::default()
                    },
                ) {
                    Ok(problem) => assert_eq!(problem.dialect, dialect, "{text}"),
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 25 * boards, "{refused}");
}

/// It tries both the reader and the parser of `check`.
#[test]
fn no_text_makes_a_panic_or_an_error_outside_itself() {
    let mut samples = Vec::new();
    for folder in ["typed", "misread", "doubtful"] {
        let mut files: Vec<_> =
            std::fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR")))
                .unwrap()
                .map(|entry| entry.unwrap().path())
                .collect();
        files.sort();
        samples.extend(
            files
                .iter()
                .map(|file| std::fs::read_to_string(file).unwrap()),
        );
    }
    let puzzles: Vec<Problem> = samples
        .iter()
        .filter_map(|text| read(text, &ReadOptions::default()).ok())
        .collect();
    let mut rng = Rng::with_seed(0);
    for _ in 0..rounds(1_000) {
        let mutated = |text: &str, rng: &mut Rng| decode(&mutate(text, rng)).into_owned();
        let text = mutated(rng.choice(&samples).unwrap(), &mut rng);
        let goal = mutated(rng.choice(&samples).unwrap(), &mut rng);
        let mut sometimes = |marks: &[&'static str]| {
            if rng.u8(..6) == 0 {
                rng.choice(marks).map(|mark| mark.to_string())
            } else {
                None
            }
        };
        let mut options = ReadOptions {
            target: sometimes(&["X", "1", "A", "曹"]),
            empty: sometimes(&["0", "-", "#", "16", " "]),
            ..ReadOptions::default()
        };
        if rng.u8(..4) == 0 {
            options.rush_hour = rng.bool();
            options.no_rush_hour = !options.rush_hour;
        }
        if rng.u8(..4) == 0 {
            options.pieces = rng.choice([Pieces::Mark, Pieces::Region, Pieces::Cell]);
        }
        if rng.u8(..6) == 0 {
            options.alike = rng.choice([Alike::Shape, Alike::Mark]);
        }
        if rng.u8(..10) == 0 {
            options.columns = Some(rng.usize(1..7));
        }
        options.may_lack_goal = rng.bool();
        if rng.u8(..6) == 0 {
            options.exit = rng.choice(Direction::ALL);
        }
        if rng.u8(..8) == 0 {
            options.goal = Some(goal.clone());
        }
        match read(&text, &options) {
            Ok(problem) => assert!(
                !problem.draw(&problem.start).is_empty()
                    && !problem.family.scene().sprites.is_empty(),
                "{text}\n{:?}",
                options.words()
            ),
            Err(fault) => {
                let source = if fault.is_in_goal { &goal } else { &text };
                assert!(
                    fault.line
                        <= 1 + source
                            .matches(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'])
                            .count()
                        && fault.column <= 1 + source.len(),
                    "{source}{fault}"
                );
            }
        }

        let problem = rng.choice(&puzzles).unwrap();
        let Some(step) = rng.choice(problem.family.moves(&problem.start)) else {
            continue;
        };
        let forms = [
            problem.draw(&problem.start),
            problem.family.move_name(&problem.start, step),
            format!("1. {}", problem.family.sentence(&problem.start, &[step]).0),
            "AR1 X+2 B D 1".into(),
        ];
        let solution = mutated(rng.choice(&forms).unwrap(), &mut rng);
        let review = Review::of(
            problem,
            Box::new(std::io::Cursor::new(solution.clone())),
            Default::default(),
        )
        .unwrap();
        assert!(
            review
                .mistake
                .is_none_or(|mistake| mistake.line <= 1 + solution.len()),
            "{solution}"
        );
    }
}
