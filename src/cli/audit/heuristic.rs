//! `hrd audit` for a heuristic: the row and the sentences that tell how it did.

use crate::family::Problem;
use crate::referee::audit::heuristic::{Audit, Failures, Witness};
use crate::rows::{Row, rounded};
use crate::text::{counted, indented, side_by_side};
use std::io::{self, Write};

const UNDECIDED: &str = "undecided, as the time ran out";

pub fn row(audit: &Audit, problems: &[Problem]) -> Row<'static> {
    let witness = audit.overestimates.nearest.as_ref();
    let board = witness.map(|witness| problems[witness.puzzle].inline(&witness.position));
    let (mean_value, mean_distance) = audit.means();
    Row::new()
        .with("boards", audit.boards)
        .with("solvable", audit.solvable)
        .with("overestimates", audit.overestimates.count)
        .with("nonzero_at_goals", audit.nonzero_at_goals.count)
        .with("inconsistent", audit.inconsistent.count)
        .with("below_manhattan", audit.below_baseline.count)
        .with("above_manhattan", audit.above_baseline)
        .with("mean_value", rounded(mean_value))
        .with("mean_distance", rounded(mean_distance))
        .with("counterexample", board)
        .with(
            "counterexample_value",
            witness.map(|witness| rounded(witness.value)),
        )
        .with(
            "counterexample_distance",
            witness.map(|witness| rounded(witness.distance)),
        )
        .with("goal", problems[0].goal_name())
        .with("complete", !audit.was_cut_short)
}

/// Something that a heuristic should be, and how to say that it is not.
struct Property<'a> {
    name: &'a str,
    failures: &'a Failures,
    fault: &'a str,
    at_witness: fn(&Witness) -> String,
}

impl Property<'_> {
    fn explain(&self, audit: &Audit, problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        let Property { name, fault, .. } = self;
        let Some(witness) = &self.failures.nearest else {
            let verdict = if audit.was_cut_short {
                UNDECIDED
            } else {
                "yes"
            };
            return writeln!(out, "{name}: {verdict}");
        };
        let boards = counted(self.failures.count as usize, "board");
        let detail = (self.at_witness)(witness);
        writeln!(
            out,
            "{name}: no, it {fault} on {boards}. Nearest the goal, {detail}:"
        )?;
        let problem = &problems[witness.puzzle];
        let mut drawing = problem.draw(&witness.position);
        if let Some((next, _)) = &witness.neighbour {
            drawing = side_by_side(&drawing, &problem.draw(next));
        }
        write!(out, "{}", indented(&drawing))
    }
}

pub fn explain(audit: &Audit, problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    let boards = counted(audit.boards as usize, "board");
    writeln!(
        out,
        "tested: {boards}, {} of them solvable; goal: {}",
        audit.solvable,
        problems[0].goal_name()
    )?;
    let properties = [
        Property {
            name: "admissible",
            failures: &audit.overestimates,
            fault: "overestimates",
            at_witness: |at| {
                format!(
                    "it says {} where the truth is {}",
                    rounded(at.value),
                    at.distance
                )
            },
        },
        Property {
            name: "zero at goals",
            failures: &audit.nonzero_at_goals,
            fault: "is not zero",
            at_witness: |at| format!("it says {}", rounded(at.value)),
        },
        Property {
            name: "consistent",
            failures: &audit.inconsistent,
            fault: "drops by more than 1 in one move",
            at_witness: |at| {
                let next = at.neighbour.as_ref().map_or(0.0, |&(_, value)| value);
                format!("from {} to {}", rounded(at.value), rounded(next))
            },
        },
    ];
    for property in properties {
        property.explain(audit, problems, out)?;
    }

    let name = &format!("dominates {}", problems[0].family.baseline().name());
    if audit.below_baseline.count > 0 {
        let dominance = Property {
            name,
            failures: &audit.below_baseline,
            fault: "is below it",
            at_witness: |at| format!("it says {}, not {}", rounded(at.value), at.baseline),
        };
        dominance.explain(audit, problems, out)?;
    } else if audit.was_cut_short {
        writeln!(out, "{name}: {UNDECIDED}")?;
    } else if audit.above_baseline == 0 {
        writeln!(out, "{name}: no, it is never above it")?;
    } else {
        let boards = counted(audit.above_baseline as usize, "board");
        writeln!(out, "{name}: yes, it is above it on {boards}")?;
    }
    let (value, distance) = audit.means();
    let percent = 100.0 * value / distance.max(f64::MIN_POSITIVE);
    writeln!(
        out,
        "on average: {value:.2} against a true {distance:.2}, or {percent:.1}%"
    )
}
