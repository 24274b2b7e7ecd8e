//! Testing a heuristic on every state, against the true distances.

use crate::rules::Position;
use crate::search::{Limit, Limits};
use crate::solver::{Solver, Space};

/// Differences below this are rounding in somebody's arithmetic.
const TOLERANCE: f64 = 1e-6;

/// A state that shows a property failing.
pub struct Witness {
    /// Which of the audited puzzles it belongs to.
    pub puzzle: usize,
    pub position: Position,
    pub value: f64,
    pub distance: f64,
    pub baseline: f64,
    /// For an inconsistency, the state one move on and its value.
    pub neighbour: Option<(Position, f64)>,
}

/// How often a property fails, and the case nearest the goal.
#[derive(Default)]
pub struct Failures {
    pub count: u64,
    pub nearest: Option<Witness>,
}

impl Failures {
    fn note(&mut self, fails: bool, distance: f64, witness: impl FnOnce() -> Witness) {
        if !fails {
            return;
        }
        self.count += 1;
        if self
            .nearest
            .as_ref()
            .is_none_or(|nearest| distance < nearest.distance)
        {
            self.nearest = Some(witness());
        }
    }
}

#[derive(Default)]
pub struct Audit {
    /// Some states were not tested, so a property that never failed is still undecided.
    pub was_cut_short: bool,
    pub boards: u64,
    pub solvable: u64,
    pub overestimates: Failures,
    pub nonzero_at_goals: Failures,
    /// States with a move that lowers the value by more than one.
    pub inconsistent: Failures,
    pub below_baseline: Failures,
    pub above_baseline: u64,
    /// Sums over the solvable states.
    value_sum: f64,
    distance_sum: f64,
}

impl Audit {
    /// Adds one puzzle's states. `values` is the heuristic on those that were tested, and `baseline` is what
    /// it should dominate.
    pub fn add(
        &mut self,
        puzzle: usize,
        space: &dyn Space,
        values: &[Option<f64>],
        truth: &dyn Solver,
        baseline: &dyn Solver,
        limits: Limits,
    ) -> Result<(), Limit> {
        for (state, &value) in values.iter().enumerate() {
            let Some(value) = value else { continue };
            limits.tick(self.boards, "boards tested")?;
            let position = space.position(state);
            let distance = truth.estimate(&position);
            let baseline = baseline.estimate(&position);
            let witness = || Witness {
                puzzle,
                position: position.clone(),
                value,
                distance,
                baseline,
                neighbour: None,
            };
            let mut neighbours = space
                .neighbours(state)
                .into_iter()
                .filter_map(|next| Some((next, values[next]?)));
            let steep_drop =
                neighbours.find(|&(_, next_value)| value > next_value + 1.0 + TOLERANCE);

            self.overestimates
                .note(value > distance + TOLERANCE, distance, witness);
            self.nonzero_at_goals.note(
                distance == 0.0 && value.abs() > TOLERANCE,
                distance,
                witness,
            );
            self.below_baseline
                .note(value < baseline - TOLERANCE, distance, witness);
            self.inconsistent
                .note(steep_drop.is_some(), distance, || Witness {
                    neighbour: steep_drop.map(|(next, value)| (space.position(next), value)),
                    ..witness()
                });
            self.above_baseline += u64::from(value > baseline + TOLERANCE);
            self.boards += 1;
            if distance.is_finite() {
                self.solvable += 1;
                self.value_sum += value;
                self.distance_sum += distance;
            }
        }
        Ok(())
    }

    /// Never below the baseline, and somewhere above it.
    pub fn dominates(&self) -> bool {
        self.below_baseline.count == 0 && self.above_baseline > 0
    }

    /// The mean value and the mean true distance, over the solvable states.
    pub fn means(&self) -> (f64, f64) {
        (
            self.value_sum / self.solvable as f64,
            self.distance_sum / self.solvable as f64,
        )
    }
}
