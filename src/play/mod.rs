//! The terminal: watching a solution, and playing.

mod game;
mod keyboard;
mod screen;
#[cfg(test)]
mod tests;

use crate::family::Problem;
use crate::report::printable;
use crate::report::scene::Scene;
use crate::rules::{Direction, Move, cost_of};
use crate::search::{Outcome, Stop};
use crate::text::counted;
use anyhow::Result;
use crossterm::event::KeyCode;
use game::{Action, Game};
use screen::{Frame, Screen};
use std::io::IsTerminal;
use std::time::Duration;

fn goal_note(problem: &Problem, scene: &Scene) -> String {
    problem
        .family
        .draw_goal(problem.dialect)
        .map_or(scene.goal_caption.clone(), |goal| format!("Goal:\n{goal}"))
}

/// Replays a solution in place. Space pauses it.
pub fn animate(problem: &Problem, title: &str, solution: &[Move], pause: Duration) -> Result<()> {
    let scene = problem.family.scene();
    let mut screen = Screen::in_place()?;
    let mut position = problem.start.clone();
    let mut status = "start".to_string();
    let mut made = 0;
    let title = printable(title);
    let goal = goal_note(problem, &scene);
    let total = cost_of(solution);
    if std::io::stdin().is_terminal() {
        screen.take_keyboard()?;
    }
    for step in solution.iter().map(Some).chain([None]) {
        let places = problem.family.places(&position);
        let mut show = |status: String| {
            screen.show(
                &scene,
                &Frame {
                    places: &places,
                    selected: None,
                    above: &title,
                    beside: &goal,
                    below: &[status],
                },
            )
        };
        show(status.clone())?;
        let Some(&step) = step else { break };
        let mut key = keyboard::next_key(pause)?;
        if key == Some(KeyCode::Char(' ')) {
            show(format!("{status} (paused; Space goes on)"))?;
            key = None;
            while !matches!(key, Some(KeyCode::Char(' ' | 'q') | KeyCode::Esc)) {
                key = keyboard::next_key(Duration::MAX)?;
            }
        }
        if matches!(key, Some(KeyCode::Char('q') | KeyCode::Esc)) {
            break;
        }
        made += step.cost();
        status = format!(
            "move {made} of {total}: {}",
            problem.family.move_name(&position, step)
        );
        problem.family.apply(&mut position, step);
    }
    Ok(())
}

/// Looks for a shortest solution from a position: at a glance, or for longer if the player has asked.
pub type Adviser<'a> = &'a dyn Fn(&[u16], bool) -> Outcome<Move>;

/// Returns a line that sums the game up.
pub fn play(problem: &Problem, title: &str, adviser: Adviser, pause: Duration) -> Result<String> {
    let mut session = Session {
        problem,
        scene: problem.family.scene(),
        screen: Screen::full()?,
        title: printable(title).into_owned(),
        game: Game::new(&*problem.family, &problem.start),
        adviser,
        advice: None,
        message: String::new(),
    };
    session.run(pause)?;
    let made = counted(session.game.moves_made(), "move");
    Ok(if session.game.is_won() {
        format!("Solved in {made}.")
    } else {
        format!("Stopped after {made}.")
    })
}

struct Session<'a> {
    problem: &'a Problem,
    scene: Scene,
    screen: Screen,
    title: String,
    game: Game<'a>,
    adviser: Adviser<'a>,
    /// What the adviser said of the present position, once asked.
    advice: Option<Outcome<Move>>,
    message: String,
}

impl Session<'_> {
    fn run(&mut self, pause: Duration) -> Result<()> {
        loop {
            if self.advice.is_none() && !keyboard::has_waiting_key() {
                self.show()?;
                self.advice = Some((self.adviser)(&self.game.position, false));
            }
            let Some(key) = self.next_key(Duration::MAX)? else {
                continue;
            };
            self.message.clear();
            match key {
                KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('h' | '?') => self.hint()?,
                KeyCode::Char('f') => self.finish(pause)?,
                other => {
                    if let Some(action) = action_of(other) {
                        self.act(action);
                    }
                }
            }
        }
    }

    /// Shows the game and waits for a key. A resized window ends the wait too.
    fn next_key(&mut self, patience: Duration) -> Result<Option<KeyCode>> {
        self.show()?;
        Ok(keyboard::next_key(patience)?)
    }

    fn act(&mut self, action: Action) {
        let before = self.game.position.clone();
        if !self.game.act(action) {
            self.message = "That cannot be done here.".into();
        }
        if self.game.position == before {
            return;
        }
        // A player who follows the advice keeps the rest of it.
        self.advice = self.advice.take().and_then(Result::ok).and_then(|moves| {
            let (&first, rest) = moves.split_first()?;
            (self.problem.family.after(&before, first) == self.game.position)
                .then(|| Ok(rest.to_vec()))
        });
    }

    /// The rest of a shortest solution, searching for longer if need be.
    fn think(&mut self) -> Result<Vec<Move>> {
        if matches!(self.advice, None | Some(Err(Stop::Limit(_)))) {
            self.message = "Thinking...".into();
            self.show()?;
            self.advice = Some((self.adviser)(&self.game.position, true));
        }
        self.message = if let Some(Err(Stop::Limit(_))) = self.advice {
            "No solution was found in time.".into()
        } else {
            String::new()
        };
        Ok(self.advice.clone().and_then(Result::ok).unwrap_or_default())
    }

    fn hint(&mut self) -> Result<()> {
        if let Some(&step) = self.think()?.first() {
            self.game.point_at(step);
            self.message = format!(
                "Hint: {}.",
                self.problem.family.hint(&self.game.position, step)
            );
        }
        Ok(())
    }

    /// Plays the solution out, until a key is pressed.
    fn finish(&mut self, pause: Duration) -> Result<()> {
        let moves = self.think()?;
        for (index, &step) in moves.iter().enumerate() {
            self.game.try_move(step);
            self.advice = Some(Ok(moves[index + 1..].to_vec()));
            if !self.game.is_won() && self.next_key(pause)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let made = counted(self.game.moves_made(), "move");
        let status = match &self.advice {
            _ if self.game.is_won() => format!("Solved in {made}!"),
            Some(Ok(moves)) => format!("{made} made, {} to go at best.", cost_of(moves)),
            Some(Err(Stop::Unsolvable)) => format!("{made} made. There is no solution."),
            _ => format!("{made} made."),
        };
        let below = [
            format!("{status} {}", self.message),
            self.problem.family.keys().into(),
            "u undo   y redo   r restart   h hint   f finish it for me   q quit".into(),
        ];
        let Game {
            position, selected, ..
        } = &self.game;
        let frame = Frame {
            places: &self.problem.family.places(position),
            selected: *selected,
            above: &self.title,
            beside: &goal_note(self.problem, &self.scene),
            below: &below,
        };
        Ok(self.screen.show(&self.scene, &frame)?)
    }
}

fn action_of(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Up | KeyCode::Char('w') => Action::Push(Direction::Up),
        KeyCode::Left | KeyCode::Char('a') => Action::Push(Direction::Left),
        KeyCode::Down | KeyCode::Char('s') => Action::Push(Direction::Down),
        KeyCode::Right | KeyCode::Char('d') => Action::Push(Direction::Right),
        KeyCode::Tab | KeyCode::Char(' ') => Action::NextPiece,
        KeyCode::BackTab => Action::PreviousPiece,
        KeyCode::Char(digit @ '1'..='8') => Action::Peg(digit as u16 - '1' as u16),
        KeyCode::Char('[') => Action::Shift(Move::ShiftUp),
        KeyCode::Char(']') => Action::Shift(Move::ShiftDown),
        KeyCode::Char('u') | KeyCode::Backspace => Action::Undo,
        KeyCode::Char('y') => Action::Redo,
        KeyCode::Char('r') => Action::Restart,
        _ => return None,
    })
}
