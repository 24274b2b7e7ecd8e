//! Typos whose outcome is known beforehand: the text is still a board and is read as typed, or it is none.

use super::read;
use super::tests::standard_boards;
use crate::family::Notation;
use crate::rounds::rounds;
use crate::text::Dialect;
use fastrand::Rng;

/// A row of a course board has four cells and its line's end.
const ROW_BYTES: usize = 5;

/// Where the cells are, in a text of one character for each.
fn cell_places(text: &[u8]) -> Vec<usize> {
    Vec::from_iter((0..text.len()).filter(|&at| text[at] != b'\n'))
}

/// Overwrites a cell with one of the marks, or exchanges two cells.
fn mistyped(text: &str, marks: &[u8], rng: &mut Rng) -> String {
    let mut text = text.as_bytes().to_vec();
    let places = cell_places(&text);
    let at = *rng.choice(&places).unwrap();
    if rng.bool() {
        text[at] = *rng.choice(marks).unwrap();
    } else {
        text.swap(at, *rng.choice(&places).unwrap());
    }
    String::from_utf8(text).unwrap()
}

/// Whether every piece has all its cells, and just one is a 2x2.
fn is_course_board(text: &[u8]) -> bool {
    let places_of = |mark: u8| Vec::from_iter((0..text.len()).filter(|&at| text[at] == mark));
    let moved = |places: Vec<usize>, by: usize| Vec::from_iter(places.iter().map(|at| at + by));
    let ones = places_of(b'1');
    let square = [0, 1, ROW_BYTES, ROW_BYTES + 1].map(|offset| ones[0] + offset);
    ones == square
        && moved(places_of(b'<'), 1) == places_of(b'>')
        && moved(places_of(b'^'), ROW_BYTES) == places_of(b'v')
}

/// Expects the text to be read as it stands if it is a board, and otherwise to be refused.
#[track_caller]
fn assert_outcome(text: &str, is_board: bool) {
    let problem = read(text, &Default::default()).ok();
    let drawing = problem.map(|problem| problem.draw(&problem.start));
    assert_eq!(drawing.as_deref(), is_board.then_some(text), "{text}");
}

#[test]
fn a_course_board_with_a_wrong_symbol_is_read_just_if_its_pieces_are_whole() {
    let mut rng = Rng::with_seed(1);
    let mut changed_boards = 0;
    let boards = rounds(100);
    for (rules, start) in standard_boards(&mut rng, boards) {
        let clean = rules.draw(Dialect::Symbols, &start);
        for _ in 0..10 {
            let text = mistyped(&clean, b"12<>^v.", &mut rng);
            let is_board = is_course_board(text.as_bytes());
            assert_outcome(&text, is_board);
            changed_boards += usize::from(is_board && text != clean);
        }
    }
    assert!(changed_boards > boards / 10, "{changed_boards}");
}

#[test]
fn tiles_with_a_wrong_number_are_read_just_if_each_number_still_comes_once() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(500) {
        let packed = mistyped("867\n254\n301\n", b"0123456789", &mut rng);
        let is_board = ('0'..='8').all(|tile| packed.contains(tile));
        let mut text = String::new();
        for row in packed.lines() {
            text += &Vec::from_iter(row.chars().map(String::from)).join(" ");
            text.push('\n');
        }
        assert_outcome(&text, is_board);
    }
}

#[test]
fn a_course_file_with_a_foreign_letter_or_without_a_cell_is_refused() {
    let mut rng = Rng::with_seed(3);
    for (rules, start) in standard_boards(&mut rng, rounds(100)) {
        let symbols = rules.draw(Dialect::Symbols, &start);
        let with_goal = format!("{symbols}\n{symbols}");
        for clean in [
            symbols,
            with_goal,
            rules.draw_start(Dialect::Digits, &start),
        ] {
            let at = *rng.choice(&cell_places(clean.as_bytes())).unwrap();
            let letter = rng.choice(["a", "l", "x", "O", "I", "张"]).unwrap();
            for (removed, inserted) in [(1, letter), (0, letter), (1, "")] {
                let mut text = clean.clone();
                text.replace_range(at..at + removed, inserted);
                assert_outcome(&text, false);
            }
        }
    }
}
