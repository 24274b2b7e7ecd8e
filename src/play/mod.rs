//! The terminal: watching a solution, and playing.

mod game;
mod screen;
#[cfg(test)]
mod tests;

use crate::interrupt::{self, Interrupted};
use crate::report::scene::Scene;
use crate::report::{counted, printable};
use crate::rules::tiles::blank_of;
use crate::rules::{Direction, Move, Rules, cost_of};
use crate::search::{Outcome, Stop};
use crate::text::{Problem, moves};
use anyhow::Result;
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use game::{Action, Game};
use screen::{Frame, Screen};
use std::time::{Duration, Instant};

/// How often a wait looks for a signal.
const TICK: Duration = Duration::from_millis(50);

fn goal_note(problem: &Problem) -> String {
    match (problem.draw_goal(), &problem.rules) {
        (Some(goal), _) => format!("Goal:\n{goal}"),
        (None, Rules::Hanoi(rules)) => format!("Goal: all\non peg {}", rules.pegs),
        (None, _) => "Goal: the 2x2\nat the exit".into(),
    }
}

/// Replays a solution in place.
pub fn animate(problem: &Problem, title: &str, solution: &[Move], pause: Duration) -> Result<()> {
    interrupt::check()?;
    let (scene, mut screen) = (Scene::of(&problem.rules), Screen::in_place()?);
    let (mut position, mut status, mut made) = (problem.start.clone(), "start".to_string(), 0);
    let (title, goal, total) = (printable(title), goal_note(problem), cost_of(solution));
    for step in solution.iter().map(Some).chain([None]) {
        screen.show(
            &scene,
            &Frame { position: &position, selected: None, above: &title, beside: &goal, below: &[status] },
        )?;
        let Some(&step) = step else { break };
        let shown = Instant::now();
        while let Some(left) = pause.checked_sub(shown.elapsed()) {
            std::thread::sleep(left.min(TICK));
            interrupt::check()?;
        }
        made += step.cost();
        status = format!("move {made} of {total}: {}", moves::write(&problem.rules, &position, step));
        problem.rules.apply(&mut position, step);
    }
    Ok(())
}

/// Looks for a shortest solution from a position: at a glance, or for longer if the player has asked.
pub type Adviser<'a> = &'a dyn Fn(&[u16], bool) -> Outcome<Move>;

/// Returns a line that sums the game up.
pub fn play(problem: &Problem, title: &str, adviser: Adviser, pause: Duration) -> Result<String> {
    interrupt::check()?;
    let mut session = Session {
        problem,
        scene: Scene::of(&problem.rules),
        screen: Screen::full()?,
        title: printable(title).into_owned(),
        game: Game::new(&problem.rules, &problem.start),
        adviser,
        advice: None,
        message: String::new(),
    };
    session.run(pause)?;
    let made = counted(session.game.moves_made(), "move");
    Ok(if session.game.is_won() { format!("Solved in {made}.") } else { format!("Stopped after {made}.") })
}

struct Session<'a> {
    problem: &'a Problem,
    scene: Scene<'a>,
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
            if self.advice.is_none() && !event::poll(Duration::ZERO)? {
                self.show()?;
                self.advice = Some((self.adviser)(&self.game.position, false));
            }
            let Some(key) = self.next_key(Duration::MAX)? else { continue };
            self.message.clear();
            match key {
                KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('h' | '?') => self.hint()?,
                KeyCode::Char('f') => self.finish(pause)?,
                other => action_of(other).into_iter().for_each(|action| self.act(action)),
            }
        }
    }

    /// Shows the game and waits for a key. A resized window ends the wait too.
    fn next_key(&mut self, patience: Duration) -> Result<Option<KeyCode>> {
        self.show()?;
        let started = Instant::now();
        while let Some(left) = patience.checked_sub(started.elapsed()) {
            interrupt::check()?;
            if event::poll(left.min(TICK))? {
                return match event::read()?.as_key_press_event() {
                    Some(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                        Err(Interrupted.into())
                    }
                    Some(key) => Ok(Some(
                        key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase())),
                    )),
                    _ => Ok(None),
                };
            }
        }
        Ok(None)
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
            (self.problem.rules.after(&before, first) == self.game.position).then(|| Ok(rest.to_vec()))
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
            self.message = format!("Hint: {}.", describe(&self.problem.rules, &self.game.position, step));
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
        let keys = match &self.problem.rules {
            Rules::Blocks(_) => "arrows slide   Tab picks a piece",
            Rules::Tiles(rules) if rules.free_shifts => "arrows slide a tile   [ ] shift the rows",
            Rules::Tiles(_) => "arrows slide a tile",
            Rules::Hanoi(_) => "a peg's number takes a disk, another puts it down",
        };
        let below = [
            format!("{status} {}", self.message),
            keys.into(),
            "u undo   y redo   r restart   h hint   f finish it for me   q quit".into(),
        ];
        let Game { position, selected, .. } = &self.game;
        let frame = Frame {
            position,
            selected: *selected,
            above: &self.title,
            beside: &goal_note(self.problem),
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

/// A move in terms of the keys that make it.
fn describe(rules: &Rules, position: &[u16], step: Move) -> String {
    match (rules, step) {
        (Rules::Blocks(rules), Move::Slide { from, to }) => {
            let route: Vec<_> =
                rules.route_taken(position, from, to).into_iter().map(Direction::name).collect();
            format!("slide the selected piece {}", route.join(", "))
        }
        (Rules::Tiles(rules), Move::Slide { to, .. }) => {
            format!(
                "slide tile {} {}",
                position[usize::from(to)],
                rules.direction(blank_of(position), to.into()).opposite().name()
            )
        }
        (_, Move::Slide { to, .. }) => format!("put the selected disk on peg {}", to + 1),
        (_, shift) => moves::write(rules, position, shift),
    }
}
