//! The conventions for which car of a Rush Hour board must get out.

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

/// The cars that could be the red one, the likeliest first.
pub enum RedCar<'p, 'a> {
    /// A convention fits each of them.
    Conventional(Vec<&'p Found<'a>>),
    /// None fits any.
    Unknown(Vec<&'p Found<'a>>),
}

pub fn find<'p, 'a>(pieces: &'p [Found<'a>], size: Size, exit: BoardExit) -> RedCar<'p, 'a> {
    let is_sideways = matches!(exit.side, Direction::Left | Direction::Right);
    let lanes = match exit.lanes() {
        None if size == CARD_SIZE && is_sideways => EXIT_ROW..EXIT_ROW + 1,
        shown => shown.unwrap_or_default(),
    };
    let is_in_lane =
        |car: &&Found| lanes.contains(&exit.lane_of(size.row_and_column(car.first.into())));
    let convention = |car: &Found| Convention::of(car.mark);
    let cars = || pieces.iter().filter(|piece| piece.points(exit.side));
    let in_lane: Vec<&Found> = cars().filter(is_in_lane).collect();
    let named: Vec<&Found> = cars().filter(|car| convention(car).is_some()).collect();
    // In the usual sets of pieces a red car is two cells long, and the trucks have letters such as P and R.
    let with_surer = |car: &'p Found<'a>| {
        let is_surer =
            |other: &&Found| other.shape.len() == 2 && convention(other) < convention(car);
        RedCar::Conventional(
            [car]
                .into_iter()
                .chain(named.iter().copied().filter(is_surer))
                .collect(),
        )
    };
    let marked = |mark: &str| cars().find(|car| car.mark == mark);
    let is_shown = exit.lanes().is_some();
    match (&in_lane[..], &named[..], marked("X").or(marked("A"))) {
        ([_, ..], _, _) if is_shown => RedCar::Conventional(in_lane),
        (&[car], _, _) if convention(car).is_some() => with_surer(car),
        ([], &[car], _) if !is_shown => with_surer(car),
        ([], _, Some(car)) if !is_shown => with_surer(car),
        _ => {
            let mut likely: Vec<&Found> = pieces.iter().collect();
            likely.sort_by_key(|car| {
                (
                    convention(car).is_none() && !(car.points(exit.side) && is_in_lane(car)),
                    convention(car),
                )
            });
            RedCar::Unknown(likely)
        }
    }
}
