//! Moves for Rush Hour. A car never leaves its lane, so a state is three bits for each car's place in it.
//!
//! The moves of all cars are found at once, in a number with a byte for each car and a bit for each place.

use super::general::{BlockEngine, Pieces};
use super::rules::{BlockRules, Terrain};
use crate::rules::{Metric, Move, Position};
use crate::search::{Bits, Puzzle};
use crate::solver::Engine;
use std::ops::Range;

const PLACE_BITS: usize = 3;
/// The places in the longest lane, and the bits in a byte.
const PLACES: usize = 1 << PLACE_BITS;
const MOST_CARS: usize = size_of::<u128>();

/// The places of two cars are looked up together.
const PAIR_BITS: usize = 2 * PLACE_BITS;
const PAIR_VALUES: usize = 1 << PAIR_BITS;

/// A bit for each cell of the largest board.
type Cells = u64;
/// A byte for each car, with a bit for each place in its lane.
type Places = u128;

struct Car {
    /// At each place: the cells that it covers, and the first of them on the board. A place beyond the end of its lane
    /// covers none.
    covers: [Cells; PLACES],
    first_cells: [u16; PLACES],
}

/// What some cars do by standing where they are.
#[derive(Clone, Copy, Default)]
struct Standing {
    here: Places,
    /// The places at which another car would overlap one of them.
    barred: Places,
}

pub struct Lanes {
    cars: Vec<Car>,
    /// The cars of each kind, in the order in which they stand in their lane.
    kinds: Vec<Range<usize>>,
    /// For each two cars, by their bits in a state.
    pairs: Vec<[Standing; PAIR_VALUES]>,
    /// The places that walls and edges allow. No car has the last place of a byte, which keeps the bytes apart.
    allowed: Places,
    /// For each place that the goal names, the cars that would do there.
    goals: Vec<(Range<usize>, u16)>,
    /// Every place of those cars.
    goal_cars: Places,
    /// The most cells that one move covers.
    reach: usize,
    metric: Metric,
}

fn cell_at(row: usize, column: usize) -> Cells {
    1 << (PLACES * row + column)
}

#[inline]
fn place_of(state: u64, car: usize) -> usize {
    (state >> (PLACE_BITS * car)) as usize % PLACES
}

#[inline]
fn with_place(state: u64, car: usize, place: usize) -> u64 {
    state ^ (((place_of(state, car) ^ place) as u64) << (PLACE_BITS * car))
}

fn places_of(car: usize) -> Places {
    Places::from(u8::MAX) << (PLACES * car)
}

impl Standing {
    #[inline(always)]
    fn with(self, other: Standing) -> Standing {
        Standing {
            here: self.here | other.here,
            barred: self.barred | other.barred,
        }
    }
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
            pairs: Vec::new(),
            allowed: 0,
            goals: Vec::new(),
            goal_cars: 0,
            metric: rules.metric,
            reach: if rules.metric == Metric::Step {
                1
            } else {
                rules.size.rows.max(rules.size.columns) - 2
            },
        };
        let mut floor = 0;
        for cell in (0..rules.size.cells()).filter(|&cell| rules.terrain(cell) != Terrain::Wall) {
            let (row, column) = rules.size.row_and_column(cell);
            floor |= cell_at(row, column);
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
                    lanes.goal_cars |= places_of(car);
                }
            }
            lanes.kinds.push(kind.pieces.clone());
            for &goal in &kind.goals {
                lanes.goals.push((kind.pieces.clone(), goal));
            }
        }
        let over_cells = lanes.places_over_cells();
        let over = |cells: Cells| {
            Bits([cells])
                .iter()
                .fold(0, |places, cell| places | over_cells[cell])
        };
        lanes.allowed = over(floor) & !over(!floor);
        for first in (0..lanes.cars.len()).step_by(2) {
            lanes.pairs.push(lanes.pair_from(first, &over));
        }
        lanes
    }

    /// For each cell, the places at which any car covers it.
    fn places_over_cells(&self) -> [Places; Cells::BITS as usize] {
        let mut places = [0; Cells::BITS as usize];
        for (index, car) in self.cars.iter().enumerate() {
            for (place, &covers) in car.covers.iter().enumerate() {
                for cell in Bits([covers]).iter() {
                    places[cell] |= 1 << (PLACES * index + place);
                }
            }
        }
        places
    }

    /// `over` gives the places that cover any of some cells. A car that the puzzle lacks does nothing.
    fn pair_from(&self, first: usize, over: &dyn Fn(Cells) -> Places) -> [Standing; PAIR_VALUES] {
        let mut pair = [Standing::default(); PAIR_VALUES];
        for (index, car) in self.cars.iter().enumerate().skip(first).take(2) {
            let alone: [Standing; PLACES] = std::array::from_fn(|place| Standing {
                here: 1 << (PLACES * index + place),
                barred: over(car.covers[place]) & !places_of(index),
            });
            for (bits, standing) in (0..).zip(&mut pair) {
                *standing = standing.with(alone[place_of(bits, index - first)]);
            }
        }
        pair
    }

    #[inline]
    fn first_cell(&self, state: u64, car: usize) -> u16 {
        self.cars[car].first_cells[place_of(state, car)]
    }

    /// Everywhere that one move can take each car.
    #[inline(always)]
    fn destinations(&self, state: u64) -> Halves {
        let mut all = Standing::default();
        let mut rest = state;
        for pair in &self.pairs {
            all = all.with(pair[rest as usize % PAIR_VALUES]);
            rest >>= PAIR_BITS;
        }
        let here = halves(all.here);
        let room = halves(self.allowed & !all.barred);
        [0, 1].map(|half| {
            let here = here[half];
            let room = room[half];
            if self.metric == Metric::Step {
                return ((here >> 1) | (here << 1)) & room;
            }
            // The carry of the sum runs on through the free places. Going back takes steps of one, two and four.
            let on = room & !room.wrapping_add(here);
            let pairs = room & (room >> 1);
            let mut back = here | (room & (here >> 1));
            back |= pairs & (back >> 2);
            back |= pairs & (pairs >> 2) & (back >> 4);
            (on | back) ^ here
        })
    }

    #[inline(always)]
    fn expand_batch(&self, batch: &[u64], out: &mut Vec<u64>) -> usize {
        let mut others = Successors::over(std::mem::take(out));
        let mut of_goal_cars = Successors::over(Vec::new());
        let goal_cars = halves(self.goal_cars);
        for &state in batch {
            let destinations = self.destinations(state);
            // Each number is how many moves are written at a time, without a branch.
            others.add::<8>(state, 0, destinations[0] & !goal_cars[0]);
            others.add::<4>(state, 1, destinations[1] & !goal_cars[1]);
            for half in [0, 1] {
                if goal_cars[half] != 0 {
                    of_goal_cars.add::<3>(state, half, destinations[half] & goal_cars[half]);
                }
            }
        }
        *out = others.into_list();
        let non_goal_moves = out.len();
        out.append(&mut of_goal_cars.into_list());
        non_goal_moves
    }
}

/// The places of the first eight cars, and of the rest.
type Halves = [u64; 2];

#[inline(always)]
fn halves(places: Places) -> Halves {
    [places as u64, (places >> u64::BITS) as u64]
}

/// A list that is filled several states at a time. The number of moves follows no pattern, so it is quicker to make a
/// few too many, and count only the real ones, than to stop at the last.
struct Successors {
    states: Vec<u64>,
    len: usize,
}

/// For each bit of [`Places`], the bits of a state that stay, and those that put the car there. The entry after the last
/// is for the moves that are made in excess.
const MOVES: [(u64, u64); Places::BITS as usize + 1] = {
    let mut moves = [(0, 0); Places::BITS as usize + 1];
    let mut bit = 0;
    while bit < Places::BITS as usize {
        let shift = PLACE_BITS * (bit / PLACES);
        moves[bit] = (
            !((PLACES as u64 - 1) << shift),
            ((bit % PLACES) as u64) << shift,
        );
        bit += 1;
    }
    moves
};

impl Successors {
    /// What the list holds is written over.
    fn over(states: Vec<u64>) -> Self {
        Successors { states, len: 0 }
    }

    #[inline(always)]
    fn add<const AT_A_TIME: usize>(&mut self, state: u64, half: usize, mut destinations: u64) {
        const GROWTH: usize = 256;
        loop {
            if self.states.len() < self.len + AT_A_TIME {
                self.states.resize(self.len + GROWTH, 0);
            }
            let count = destinations.count_ones() as usize;
            for successor in &mut self.states[self.len..][..AT_A_TIME] {
                let (kept, place) = MOVES[64 * half + destinations.trailing_zeros() as usize];
                *successor = (state & kept) | place;
                destinations &= destinations.wrapping_sub(1);
            }
            self.len += count.min(AT_A_TIME);
            if destinations == 0 {
                return;
            }
        }
    }

    fn into_list(mut self) -> Vec<u64> {
        self.states.truncate(self.len);
        self.states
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
        for (half, destinations) in self.destinations(state).into_iter().enumerate() {
            for bit in Bits([destinations]).iter() {
                out.push(with_place(state, 8 * half + bit / PLACES, bit % PLACES));
            }
        }
        out[first..].sort_by_key(|&successor| {
            let car = (state ^ successor).trailing_zeros() as usize / PLACE_BITS;
            self.first_cell(state, car)
        });
    }

    fn most_successors(&self) -> usize {
        self.cars.len() * self.reach.max(2)
    }

    fn expand(&self, batch: &[u64], out: &mut Vec<u64>) -> usize {
        // Newer processors get a copy that finds and counts bits in one instruction.
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || self.expand_batch(batch, out),
        )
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
