//! Moves for Rush Hour. A car never leaves its lane, so a state is three bits for each car's place in it.
//!
//! The moves of all cars are found at once, in a number with a byte for each car and a bit for each place.

use super::general::{BlockEngine, Pieces};
use super::rules::{BlockRules, Terrain};
use crate::rules::{Metric, Move, Position};
use crate::search::Puzzle;
use crate::solver::Engine;
use std::ops::Range;

const PLACE_BITS: usize = 3;
/// The places in the longest lane, and the bits in a byte.
const PLACES: usize = 1 << PLACE_BITS;
const MOST_CARS: usize = size_of::<u128>();

/// A byte for each row and then for each column, with a bit for each of its cells.
type Cells = u128;
/// A byte for each car, with a bit for each place in its lane.
type Places = u128;

struct Car {
    /// Its lane's byte in [`Cells`].
    lane: usize,
    length: usize,
    /// At each place: the cells that it covers, and the first of them on the board.
    covers: [Cells; PLACES],
    first_cells: [u16; PLACES],
}

pub struct Lanes {
    cars: Vec<Car>,
    /// The cars of each kind, in the order in which they stand in their lane.
    kinds: Vec<Range<usize>>,
    floor: Cells,
    /// For each place that the goal names, the cars that would do there.
    goals: Vec<(Range<usize>, u16)>,
    /// Every place of those cars.
    goal_cars: Places,
    /// The most cells that one move covers.
    reach: usize,
}

fn cell_at(row: usize, column: usize) -> Cells {
    let in_row: Cells = 1 << (PLACES * row + column);
    let in_column: Cells = 1 << (PLACES * (PLACES + column) + row);
    in_row | in_column
}

#[inline]
fn place_of(state: u64, car: usize) -> usize {
    (state >> (PLACE_BITS * car)) as usize % PLACES
}

#[inline]
fn with_place(state: u64, car: usize, place: usize) -> u64 {
    state ^ (((place_of(state, car) ^ place) as u64) << (PLACE_BITS * car))
}

impl Car {
    fn new(rules: &BlockRules, is_horizontal: bool, lane: usize, length: usize) -> Car {
        let row_and_column = |place: usize| {
            if is_horizontal {
                (lane, place)
            } else {
                (place, lane)
            }
        };
        let mut car = Car {
            lane: if is_horizontal { lane } else { PLACES + lane },
            length,
            covers: [0; PLACES],
            first_cells: [u16::MAX; PLACES],
        };
        let lane_length = if is_horizontal {
            rules.size.columns
        } else {
            rules.size.rows
        };
        for place in 0..=lane_length - length {
            let (row, column) = row_and_column(place);
            car.first_cells[place] = (row * rules.size.columns + column) as u16;
            for (row, column) in (place..place + length).map(row_and_column) {
                car.covers[place] |= cell_at(row, column);
            }
        }
        car
    }
}

impl Lanes {
    pub fn can_hold(rules: &BlockRules) -> bool {
        let are_cars = rules
            .kinds
            .iter()
            .all(|kind| kind.lane.is_some() && kind.shape.len() > 1);
        are_cars
            && rules.piece_count() <= MOST_CARS
            && rules.size.rows.max(rules.size.columns) <= PLACES
            && !rules.terrain.contains(&Terrain::Door)
    }

    pub fn new(rules: &BlockRules) -> Lanes {
        let mut lanes = Lanes {
            cars: Vec::new(),
            kinds: Vec::new(),
            floor: 0,
            goals: Vec::new(),
            goal_cars: 0,
            reach: if rules.metric == Metric::Step {
                1
            } else {
                rules.size.rows.max(rules.size.columns) - 2
            },
        };
        for cell in (0..rules.size.cells()).filter(|&cell| rules.terrain(cell) != Terrain::Wall) {
            let (row, column) = rules.size.row_and_column(cell);
            lanes.floor |= cell_at(row, column);
        }
        for kind in &rules.kinds {
            let lane = kind.lane.expect("every piece is a car");
            for car in kind.pieces.clone() {
                lanes.cars.push(Car::new(
                    rules,
                    kind.is_horizontal(),
                    lane,
                    kind.shape.len(),
                ));
                if !kind.goals.is_empty() {
                    lanes.goal_cars |= Places::from(u8::MAX) << (PLACES * car);
                }
            }
            lanes.kinds.push(kind.pieces.clone());
            for &goal in &kind.goals {
                lanes.goals.push((kind.pieces.clone(), goal));
            }
        }
        lanes
    }

    #[inline]
    fn first_cell(&self, state: u64, car: usize) -> u16 {
        self.cars[car].first_cells[place_of(state, car)]
    }

    /// Everywhere that one move can take each car.
    #[inline]
    fn destinations(&self, state: u64) -> Places {
        let mut empty = self.floor;
        for (index, car) in self.cars.iter().enumerate() {
            empty ^= car.covers[place_of(state, index)];
        }
        let empty_in_lane = empty.to_le_bytes();

        // A car needs room for its first cell to go back, and for its last cell to go on.
        let mut here = [0; MOST_CARS];
        let mut room_for_first = [0; MOST_CARS];
        let mut room_for_last = [0; MOST_CARS];
        for (index, car) in self.cars.iter().enumerate().take(MOST_CARS) {
            let empty = empty_in_lane[car.lane % empty_in_lane.len()];
            here[index] = 1 << place_of(state, index);
            // No car starts at the last place. Leaving it out keeps each car within its own byte.
            room_for_first[index] = empty & (u8::MAX >> 1);
            room_for_last[index] = empty >> (car.length - 1);
        }

        let mut back = Places::from_le_bytes(here);
        let mut on = back;
        let mut destinations = 0;
        for _ in 0..self.reach {
            back = (back >> 1) & Places::from_le_bytes(room_for_first);
            on = (on << 1) & Places::from_le_bytes(room_for_last);
            destinations |= back | on;
        }
        destinations
    }

    #[inline]
    fn make_moves(state: u64, mut destinations: Places, out: &mut Vec<u64>) {
        while destinations != 0 {
            let bit = destinations.trailing_zeros() as usize;
            destinations &= destinations - 1;
            out.push(with_place(state, bit / PLACES, bit % PLACES));
        }
    }
}

impl Puzzle<u64> for Lanes {
    fn is_goal(&self, state: u64) -> bool {
        let is_met = |(cars, goal): &(Range<usize>, u16)| {
            cars.clone().any(|car| self.first_cell(state, car) == *goal)
        };
        !self.goals.is_empty() && self.goals.iter().all(is_met)
    }

    fn successors(&self, state: u64, out: &mut Vec<u64>) {
        let first = out.len();
        Self::make_moves(state, self.destinations(state), out);
        out[first..].sort_by_key(|&successor| {
            let car = (state ^ successor).trailing_zeros() as usize / PLACE_BITS;
            self.first_cell(state, car)
        });
    }

    fn most_successors(&self) -> usize {
        self.cars.len() * self.reach.max(2)
    }

    fn expand(&self, batch: &[u64], out: &mut Vec<u64>) -> usize {
        out.clear();
        let mut goal_car_moves = Vec::new();
        for &state in batch {
            let destinations = self.destinations(state);
            Self::make_moves(state, destinations & !self.goal_cars, out);
            Self::make_moves(state, destinations & self.goal_cars, &mut goal_car_moves);
        }
        let non_goal_moves = out.len();
        out.append(&mut goal_car_moves);
        non_goal_moves
    }
}

impl Engine<u64> for Lanes {
    fn pack(&self, position: &[u16]) -> u64 {
        let mut state = 0;
        for cars in &self.kinds {
            let cells = &position[cars.clone()];
            for cell in cells {
                let car = cars.start + cells.iter().filter(|&other| other < cell).count();
                let place = self.cars[car]
                    .first_cells
                    .iter()
                    .position(|first| first == cell);
                state = with_place(state, car, place.expect("a car is in its lane"));
            }
        }
        state
    }

    fn unpack(&self, state: u64) -> Position {
        (0..self.cars.len())
            .map(|car| self.first_cell(state, car))
            .collect()
    }

    fn move_between(&self, state: u64, successor: u64) -> Move {
        let car = (state ^ successor).trailing_zeros() as usize / PLACE_BITS;
        Move::Slide {
            from: self.first_cell(state, car),
            to: self.first_cell(successor, car),
        }
    }
}

impl Pieces for Lanes {
    fn first_cells(&self, state: &[u64], kind: usize, out: &mut Position) {
        for car in self.kinds[kind].clone() {
            out.push(self.first_cell(state[0], car));
        }
    }
}

impl BlockEngine<u64> for Lanes {}
