use super::screen::compose;
use super::*;
use crate::family::ReadOptions;
use crate::reader;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::rules::Metric;

fn puzzle(text: &str) -> Problem {
    reader::Reader::default()
        .puzzle(&reader::Source::Text(text.into()))
        .unwrap()
}

fn act_all(game: &mut Game, actions: &[Action]) {
    actions
        .iter()
        .for_each(|&action| assert!(game.act(action), "{action:?}"));
}

#[test]
fn tab_goes_round_the_pieces_that_can_move() {
    let problem = puzzle("classic");
    let mut game = Game::new(&*problem.family, &problem.start);
    let mut cells = Vec::new();
    for action in [Action::NextPiece; 4]
        .into_iter()
        .chain([Action::PreviousPiece; 2])
    {
        cells.push(game.position[game.selected.unwrap()]);
        game.act(action);
    }
    assert_eq!(cells, [13, 14, 16, 19, 13, 19]);
}

#[test]
fn a_blocked_push_goes_to_the_only_piece_that_can_take_it() {
    let problem = puzzle("classic");
    let mut game = Game::new(&*problem.family, &problem.start);
    assert!(!game.act(Action::Push(Up)));
    act_all(&mut game, &[Action::Push(Left)]);
    assert_eq!(problem.inline(&game.position), "^11^/v11v/^<>^/v22v/2.2.");
}

#[test]
fn undo_redo_and_restart_retrace_the_game() {
    let problem = puzzle("1 2 3/4 0 6/7 5 8");
    let mut game = Game::new(&*problem.family, &problem.start);
    act_all(&mut game, &[Action::Push(Up), Action::Push(Left)]);
    assert!(game.is_won() && game.moves_made() == 2);
    act_all(&mut game, &[Action::Undo]);
    assert_eq!(problem.inline(&game.position), "1 2 3/4 5 6/7 0 8");
    act_all(&mut game, &[Action::Restart]);
    assert!(game.position == problem.start && !game.act(Action::Undo));
    act_all(&mut game, &[Action::Redo, Action::Redo]);
    assert!(game.is_won());
    act_all(&mut game, &[Action::Undo, Action::Push(Right)]);
    assert!(!game.act(Action::Redo));
}

#[test]
fn moves_are_counted_in_the_metric() {
    for (metric, expected) in [(Metric::Step, 3), (Metric::Line, 2), (Metric::Piece, 1)] {
        let options = ReadOptions {
            metric: Some(metric),
            ..Default::default()
        };
        let problem = reader::read("X../...//.../..X", &options).unwrap();
        let mut game = Game::new(&*problem.family, &problem.start);
        act_all(&mut game, &[Right, Right, Down].map(Action::Push));
        assert_eq!((game.is_won(), game.moves_made()), (true, expected));
    }
}

#[test]
fn a_disk_may_not_go_on_a_smaller_one() {
    let problem = puzzle("hanoi:2");
    let mut game = Game::new(&*problem.family, &problem.start);
    act_all(&mut game, &[0, 1, 0].map(Action::Peg));
    assert!(!game.act(Action::Peg(1)));
    act_all(&mut game, &[0, 2, 1, 2].map(Action::Peg));
    assert!(game.is_won() && game.moves_made() == 3);
}

fn picture(name: &str, window: (usize, usize), has_colour: bool) -> Vec<String> {
    let problem = puzzle(name);
    let frame = Frame {
        places: &problem.family.places(&problem.start),
        selected: None,
        above: "title",
        beside: "",
        below: &["status".into()],
    };
    compose(&problem.family.scene(), &frame, window, has_colour)
}

#[test]
fn without_colour_the_2x2_and_the_exit_stand_out() {
    let expected = "\
title
┌─────────────────────┐
│ ░░░░ █████████ ░░░░ │
│ ░░░░ █████████ ░░░░ │
│ ░░░░ █████████ ░░░░ │
│                     │
│ ░░░░ ░░░░░░░░░ ░░░░ │
│ ░░░░           ░░░░ │
│ ░░░░ ░░░░·░░░░ ░░░░ │
│      ·········      │
│ ░░░░ ········· ░░░░ │
└─────┘  EXIT   └─────┘
status";
    assert_eq!(picture("classic", (80, 14), false).join("\n"), expected);
    assert!(
        picture("classic", (80, 24), true)
            .concat()
            .contains("\x1b[")
    );
}

#[test]
fn an_exit_at_the_top_is_a_gap_in_the_frame() {
    let options = ReadOptions {
        target: Some("X".into()),
        exit: Some(Up),
        ..Default::default()
    };
    let problem = reader::read("a..\n.X.", &options).unwrap();
    let frame = Frame {
        places: &problem.family.places(&problem.start),
        selected: None,
        above: "title",
        beside: "",
        below: &[],
    };
    let lines = compose(&problem.family.scene(), &frame, (80, 24), false);
    assert_eq!(lines[1], "┌────────┐ EXIT ┌────────┐");
}

#[test]
fn no_frame_overflows_its_window() {
    for name in ["classic", "pennant", "8 6 7/2 5 4/3 0 1", "hanoi:12"] {
        for window in (1..90)
            .step_by(4)
            .flat_map(|columns| (1..24).map(move |rows| (columns, rows)))
        {
            let lines = picture(name, window, false);
            let fits = lines
                .iter()
                .filter(|line| line.starts_with('│'))
                .all(|line| line.chars().count() <= window.0);
            assert!(fits && lines.len() <= window.1, "{name} in {window:?}");
        }
    }
    assert_eq!(
        picture("classic", (10, 5), false)[0],
        "The window is too small."
    );
}

#[test]
fn wide_characters_line_up() {
    use unicode_width::UnicodeWidthStr;
    for rows in [9, 14, 24] {
        let lines = picture(
            "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒",
            (80, rows),
            false,
        );
        let board = &lines[1..lines.len() - 1];
        assert!(
            board.concat().contains('曹')
                && board.iter().all(|line| line.width() == board[0].width()),
            "{lines:#?}"
        );
    }
}

#[test]
fn a_typed_mark_selects_its_piece_unless_it_is_a_command() {
    let problem = puzzle("ABBC/ABBC/DEEF/DGHF/I..J");
    let mut game = Game::new(&*problem.family, &problem.start);
    let command = |typed: char| command_of(KeyCode::Char(typed), &*problem.family);
    for (typed, first_cell) in [('H', 14), ('j', 19), ('A', 0)] {
        assert_eq!(command(typed), Some(Command::Act(Action::Mark(typed))));
        act_all(&mut game, &[Action::Mark(typed)]);
        assert_eq!(game.position[game.selected.unwrap()], first_cell);
    }
    assert_eq!(command('h'), Some(Command::Hint));
    assert_eq!(command('Q'), Some(Command::Quit));
}

#[test]
fn unproven_advice_leads_back_to_its_one_solution() {
    let problem = puzzle("1 2 3/4 5 6/0 7 8");
    let rules = &*problem.family;
    let solution = vec![Move::slide(6, 7), Move::slide(7, 8)];
    let strayed = rules.after(&problem.start, Move::slide(6, 3));
    let after_straying = |is_shortest: bool| {
        let advice = Advice {
            outcome: Ok(solution.clone()),
            is_shortest,
        };
        advice
            .after_move(rules, &problem.start, &strayed)
            .map(|advice| advice.outcome)
    };
    assert_eq!(after_straying(true), None);
    assert_eq!(
        after_straying(false),
        Some(Ok(vec![Move::slide(3, 6), solution[0], solution[1]]))
    );
}
