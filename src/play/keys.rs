//! What each key does in a game.

use super::game::Action;
use crate::family::Family;
use crate::rules::{Direction, Move};
use crossterm::event::KeyCode;

#[derive(Debug, PartialEq)]
pub enum Command {
    Quit,
    Hint,
    Finish,
    Act(Action),
}

/// A command wins over a piece's mark. Commands are in lower case, so a capital selects its piece, if it has one.
pub fn command_of(key: KeyCode, family: &dyn Family) -> Option<Command> {
    let KeyCode::Char(typed) = key else {
        return fixed_command(key);
    };
    if let Some(command) = fixed_command(key) {
        return Some(command);
    }
    if !family.pieces_marked(typed).is_empty() {
        return Some(Command::Act(Action::Mark(typed)));
    }
    match typed {
        '1'..='8' => Some(Command::Act(Action::Peg(typed as u16 - '1' as u16))),
        _ => fixed_command(KeyCode::Char(typed.to_ascii_lowercase())),
    }
}

fn fixed_command(key: KeyCode) -> Option<Command> {
    let action = match key {
        KeyCode::Char('q') | KeyCode::Esc => return Some(Command::Quit),
        KeyCode::Char('h' | '?') => return Some(Command::Hint),
        KeyCode::Char('f') => return Some(Command::Finish),
        KeyCode::Up | KeyCode::Char('w') => Action::Push(Direction::Up),
        KeyCode::Left | KeyCode::Char('a') => Action::Push(Direction::Left),
        KeyCode::Down | KeyCode::Char('s') => Action::Push(Direction::Down),
        KeyCode::Right | KeyCode::Char('d') => Action::Push(Direction::Right),
        KeyCode::Tab | KeyCode::Char(' ') => Action::NextPiece,
        KeyCode::BackTab => Action::PreviousPiece,
        KeyCode::Char('[') => Action::Shift(Move::ShiftUp),
        KeyCode::Char(']') => Action::Shift(Move::ShiftDown),
        KeyCode::Char('u') | KeyCode::Backspace => Action::Undo,
        KeyCode::Char('y') => Action::Redo,
        KeyCode::Char('r') => Action::Restart,
        _ => return None,
    };
    Some(Command::Act(action))
}
