//! When a grid is Rush Hour, and its settings then.

use super::Board;
use super::way_out::targets;
use crate::blocks::marks::Marks;
use crate::blocks::notation::exact::{Goal, Settings};
use crate::blocks::notation::goal::BoardExit;
use crate::blocks::notation::pieces::Found;
use crate::blocks::notation::red_car::{self, RedCar};
use crate::blocks::notation::terrain_marks::{as_on_a_card, check_has_room};
use crate::blocks::rules::CARD_SIZE;
use crate::family::{Choice, Pieces, Unread};
use crate::rules::{Direction, Size};
use crate::text::Fault;

const LONGEST_TRUCK: usize = 3;
/// With fewer cars than this, a board of another size than a card's suggests nothing.
const FEWEST_CARS: usize = 3;

pub fn is_a_card(size: Size, mut lengths: impl Iterator<Item = Option<usize>>) -> bool {
    size == CARD_SIZE && lengths.all(|length| length.is_some_and(|length| length <= LONGEST_TRUCK))
}

impl<'a> Board<'_, 'a> {
    fn is_a_card(&self, pieces: &[Found]) -> bool {
        let lengths = pieces
            .iter()
            .map(|piece| piece.is_car().then_some(piece.shape.len()));
        !pieces.is_empty() && is_a_card(self.grid().size, lengths)
    }

    /// Whether the pieces could well be meant to keep to their lanes.
    pub fn could_be_cars(&self, pieces: &[Found]) -> bool {
        self.is_a_card(pieces) || (pieces.len() >= FEWEST_CARS && pieces.iter().all(Found::is_car))
    }

    /// A lone grid is Rush Hour if the user says so, if it is a card, or if it has only cars and shows an exit.
    pub fn as_rush_hour(&self) -> Option<(Marks, Vec<Found<'a>>)> {
        if self.grids.goal.is_some() {
            return None;
        }
        let marks = as_on_a_card(&self.grids, &self.marks, self.options);
        let cars = self.pieces_by_rule(&marks);
        let shows_exit = self.exit.is_some_and(|exit| exit.lanes().is_some());
        let looks_so = self.is_a_card(&cars) || (shows_exit && self.could_be_cars(&cars));
        self.options
            .has_lanes()
            .unwrap_or(looks_so)
            .then_some((marks, cars))
    }

    pub fn rush_hour(
        self,
        mut marks: Marks,
        mut cars: Vec<Found<'a>>,
    ) -> Result<Settings<'a>, Unread<'a>> {
        check_has_room(self.grid(), &marks, self.options)?;
        if cars.is_empty() {
            return Err(Fault::at(self.grid().cells[0], "the board has no cars").into());
        }
        if let Some(Found { mark, .. }) = cars.iter().find(|piece| !piece.is_car()) {
            let cause = format!(
                "in Rush Hour every piece is straight, and at least two cells long, and '{mark}' is not"
            );
            return Err(Unread::offering(
                Fault::at(mark, cause),
                [Choice::Pieces(Pieces::Region)],
            ));
        }
        // A card that shows no exit has it on the right.
        let exit = self.exit.unwrap_or(BoardExit::at(Direction::Right));
        let goal = match self.red_car(&cars, exit)? {
            Some(car) => {
                cars[car].is_named = true;
                Goal::Exit(car, exit)
            }
            None => Goal::None,
        };
        // Other programs keep these two in the states that they write.
        let is_free = |mark: &str| cars.iter().all(|car| car.mark != mark);
        marks.other_empty = is_free("o").then_some("o");
        marks.other_wall = is_free("x").then_some("x");
        Ok(Settings {
            start: self.grids.start,
            marks,
            pieces: cars,
            goal,
            has_lanes: true,
        })
    }

    /// It is `None` only for a census, which needs no goal.
    fn red_car(&self, cars: &[Found<'a>], exit: BoardExit) -> Result<Option<usize>, Unread<'a>> {
        if let Some(mark) = &self.options.target {
            return Ok(Some(self.piece_named(cars, mark)?));
        }
        match red_car::find(cars, self.grid().size, exit) {
            RedCar::Conventional(found) if found.len() == 1 => {
                Ok(cars.iter().position(|car| car.first == found[0].first))
            }
            RedCar::Conventional(found) => Err(Unread::doubt(
                found[0].mark,
                "which car is the red one",
                targets(&found),
            )),
            RedCar::Unknown(_) if self.options.may_lack_goal && self.options.rush_hour => Ok(None),
            RedCar::Unknown(likely) => {
                let place = likely.first().map_or(self.grid().cells[0], |car| car.mark);
                let fault = Fault::at(
                    place,
                    "this is Rush Hour, but nothing tells which car must get out",
                );
                let mut offers = Vec::new();
                if self.options.may_lack_goal {
                    offers.extend([true, false].map(Choice::Lanes));
                }
                offers.extend(targets(&likely));
                Err(Unread::offering(fault, offers))
            }
        }
    }
}
