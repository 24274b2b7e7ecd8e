//! Which car of a Rush Hour board must get out, where the user has not said.

use super::goal::BoardExit;
use super::pieces::Found;
use crate::blocks::rules::CARD_SIZE;
use crate::rules::{Direction, Size};

/// The row of a card's exit, counted from 0.
pub const EXIT_ROW: usize = 2;

/// The marks that conventionally name the red car, in either case. The surest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convention {
    X,
    R,
    Sign,
    P,
    A,
}

impl Convention {
    pub fn of(mark: &str) -> Option<Convention> {
        match mark.to_lowercase().as_str() {
            "x" => Some(Convention::X),
            "r" | "red" => Some(Convention::R),
            "p" => Some(Convention::P),
            "a" => Some(Convention::A),
            sign if !sign.contains(char::is_alphanumeric) => Some(Convention::Sign),
            _ => None,
        }
    }
}

/// The index of the red car, and that of another which it could well have been.
pub struct Choice {
    pub car: usize,
    pub rival: Option<usize>,
}

/// The cars that point at the exit, by their indices among the pieces.
struct Candidates<'p, 'a> {
    pieces: &'p [Found<'a>],
    cars: Vec<usize>,
    /// Those of them that are in the exit's lane, in reading order.
    in_lane: Vec<usize>,
}

/// `None` if nothing decides.
pub fn choose(pieces: &[Found], size: Size, exit: BoardExit) -> Option<Choice> {
    let candidates = Candidates::new(pieces, size, exit);
    if let Some(choice) = candidates.choose_in_lane(exit) {
        return Some(choice);
    }
    // The red car is in line with an exit that the board shows.
    if exit.lane.is_some() {
        return None;
    }
    candidates.choose_by_mark()
}

impl<'p, 'a> Candidates<'p, 'a> {
    fn new(pieces: &'p [Found<'a>], size: Size, exit: BoardExit) -> Self {
        let is_sideways = matches!(exit.side, Direction::Left | Direction::Right);
        let exit_lane = match exit.lane {
            None if size == CARD_SIZE && is_sideways => Some(EXIT_ROW),
            shown => shown,
        };
        let mut cars = Vec::new();
        let mut in_lane = Vec::new();
        for (car, piece) in pieces.iter().enumerate() {
            if !piece.points(exit.side) {
                continue;
            }
            cars.push(car);
            let lane = exit.lane_of(size.row_and_column(piece.first.into()));
            if Some(lane) == exit_lane {
                in_lane.push(car);
            }
        }
        Candidates {
            pieces,
            cars,
            in_lane,
        }
    }

    fn choose_in_lane(&self, exit: BoardExit) -> Option<Choice> {
        match self.in_lane[..] {
            [] => None,
            [car] if exit.lane.is_some() => Some(Choice { car, rival: None }),
            [car] if self.convention(car).is_some() => Some(Choice {
                car,
                rival: self.surer_than(car),
            }),
            [_] => None,
            [first, .., last] => match exit.side {
                Direction::Right | Direction::Down => self.choose_in_queue(last, first),
                Direction::Left | Direction::Up => self.choose_in_queue(first, last),
            },
        }
    }

    /// Of several cars in the lane, only the one nearest the exit can ever get out.
    fn choose_in_queue(&self, foremost: usize, hindmost: usize) -> Option<Choice> {
        let car = match self.marked(&self.in_lane, "X") {
            Some(car) => car,
            None if self.pieces[foremost].mark == "A" => foremost,
            None => return None,
        };
        let rival = if car == foremost { hindmost } else { foremost };
        Some(Choice {
            car,
            rival: Some(rival),
        })
    }

    fn choose_by_mark(&self) -> Option<Choice> {
        if let Some(car) = self.marked(&self.cars, "X") {
            let rival = self.in_lane.first().copied();
            return Some(Choice { car, rival });
        }
        if !self.in_lane.is_empty() {
            return None;
        }
        let mut conventional = self.cars.clone();
        conventional.retain(|&car| self.convention(car).is_some());
        if let [car] = conventional[..] {
            return Some(Choice { car, rival: None });
        }
        let car = self.marked(&self.cars, "A")?;
        let rival = self.surer_than(car);
        if rival.is_some_and(|rival| self.convention(rival) != Some(Convention::P)) {
            return None;
        }
        Some(Choice { car, rival })
    }

    fn convention(&self, car: usize) -> Option<Convention> {
        Convention::of(self.pieces[car].mark)
    }

    fn marked(&self, cars: &[usize], mark: &str) -> Option<usize> {
        cars.iter()
            .copied()
            .find(|&car| self.pieces[car].mark == mark)
    }

    /// In the usual sets of pieces a red car is two cells long, and the trucks have letters such as P and R.
    fn surer_than(&self, car: usize) -> Option<usize> {
        self.cars.iter().copied().find(|&other| {
            self.pieces[other].shape.len() == 2
                && self.convention(other).is_some()
                && self.convention(other) < self.convention(car)
        })
    }
}
