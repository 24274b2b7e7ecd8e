//! Which car of a Rush Hour board must get out, where the user has not said.

use super::goal::Exit;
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

/// `None` if nothing decides.
pub fn choose(pieces: &[Found], size: Size, exit: Exit) -> Option<Choice> {
    let cars: Vec<usize> = (0..pieces.len())
        .filter(|&car| pieces[car].points(exit.side))
        .collect();
    let lane_of = |car: usize| exit.lane_of(size.row_and_column(pieces[car].first.into()));
    let is_sideways = matches!(exit.side, Direction::Left | Direction::Right);
    let usual_lane = (size == CARD_SIZE && is_sideways).then_some(EXIT_ROW);
    let in_lane: Vec<usize> = cars
        .iter()
        .copied()
        .filter(|&car| Some(lane_of(car)) == exit.lane.or(usual_lane))
        .collect();
    let convention = |car: usize| Convention::of(pieces[car].mark);
    let marked =
        |cars: &[usize], mark: &str| cars.iter().copied().find(|&car| pieces[car].mark == mark);
    // In the usual sets of pieces a red car is two cells long, and the trucks have letters such as P and R.
    let surer_than = |car: usize| {
        cars.iter().copied().find(|&other| {
            pieces[other].shape.len() == 2
                && convention(other).is_some()
                && convention(other) < convention(car)
        })
    };

    if let [only] = in_lane[..] {
        if exit.lane.is_some() {
            return Some(Choice {
                car: only,
                rival: None,
            });
        }
        if convention(only).is_some() {
            return Some(Choice {
                car: only,
                rival: surer_than(only),
            });
        }
    }
    // Of several cars in the lane, only the one nearest the exit can ever get out.
    if let [first, .., last] = in_lane[..] {
        let (foremost, hindmost) = if matches!(exit.side, Direction::Right | Direction::Down) {
            (last, first)
        } else {
            (first, last)
        };
        if let Some(car) = marked(&in_lane, "X") {
            return Some(Choice {
                car,
                rival: Some(if car == foremost { hindmost } else { foremost }),
            });
        }
        if pieces[foremost].mark == "A" {
            return Some(Choice {
                car: foremost,
                rival: Some(hindmost),
            });
        }
    }
    if exit.lane.is_some() {
        return None;
    }
    if let Some(car) = marked(&cars, "X") {
        return Some(Choice {
            car,
            rival: in_lane.first().copied(),
        });
    }
    if !in_lane.is_empty() {
        return None;
    }

    // No lane is special here, so the marks alone must decide.
    let conventional: Vec<usize> = cars
        .iter()
        .copied()
        .filter(|&car| convention(car).is_some())
        .collect();
    if let [only] = conventional[..] {
        return Some(Choice {
            car: only,
            rival: None,
        });
    }
    let car = marked(&cars, "A")?;
    let rival = surer_than(car);
    if rival.is_some_and(|rival| convention(rival) != Some(Convention::P)) {
        return None;
    }
    Some(Choice { car, rival })
}
