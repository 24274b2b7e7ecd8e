//! The terminal: watching a solution, and playing.

mod advice;
mod game;
mod keyboard;
mod keys;
mod screen;
#[cfg(test)]
mod tests;

pub use advice::Advice;

use crate::family::Problem;
use crate::picture::scene::Scene;
use crate::rules::{Move, cost_of};
use crate::search::{Outcome, Stop};
use crate::text::{counted, printable};
use advice::Adviser;
use anyhow::Result;
use crossterm::event::KeyCode;
use game::{Action, Game};
use keys::{Command, command_of};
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
            while !matches!(key, Some(KeyCode::Char(' ' | 'q' | 'Q') | KeyCode::Esc)) {
                key = keyboard::next_key(Duration::MAX)?;
            }
        }
        if matches!(key, Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc)) {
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
    advice: Option<Advice>,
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
            match command_of(key, &*self.problem.family) {
                Some(Command::Quit) => return Ok(()),
                Some(Command::Hint) => self.hint()?,
                Some(Command::Finish) => self.finish(pause)?,
                Some(Command::Act(action)) => self.act(action),
                None => {}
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
        let advice = self.advice.take();
        self.advice = advice.and_then(|advice| {
            advice.after_move(&*self.problem.family, &before, &self.game.position)
        });
    }

    /// The rest of a solution, searching for longer if need be.
    fn think(&mut self) -> Result<Vec<Move>> {
        if matches!(self.outcome(), None | Some(Err(Stop::Limit(_)))) {
            self.message = "Thinking...".into();
            self.show()?;
            self.advice = Some((self.adviser)(&self.game.position, true));
        }
        self.message.clear();
        match self.outcome() {
            Some(Ok(moves)) => return Ok(moves.clone()),
            Some(Err(Stop::Unsolvable)) => {}
            _ => self.message = "No solution was found in time.".into(),
        }
        Ok(Vec::new())
    }

    fn outcome(&self) -> Option<&Outcome<Move>> {
        self.advice.as_ref().map(|advice| &advice.outcome)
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
            if let Some(advice) = &mut self.advice {
                advice.outcome = Ok(moves[index + 1..].to_vec());
            }
            if !self.game.is_won() && self.next_key(pause)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let made = counted(self.game.moves_made(), "move");
        let is_shortest = self
            .advice
            .as_ref()
            .is_some_and(|advice| advice.is_shortest);
        let status = match self.outcome() {
            _ if self.game.is_won() => format!("Solved in {made}!"),
            Some(Ok(moves)) if is_shortest => {
                format!("{made} made, {} to go at best.", cost_of(moves))
            }
            Some(Ok(moves)) => format!(
                "{made} made, {} to go; that may not be shortest.",
                cost_of(moves)
            ),
            Some(Err(Stop::Unsolvable)) => format!("{made} made. There is no solution."),
            _ => format!("{made} made."),
        };
        let below = [
            status,
            self.message.clone(),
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
