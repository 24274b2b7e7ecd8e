//! `hrd audit` for a heuristic: the row and the sentences that tell how it did.

use crate::family::Problem;
use crate::referee::audit::heuristic::{Audit, Failures, Witness};
use crate::rows::{Decimal, RowFormat, Text, rounded};
use crate::text::{counted, indented, side_by_side};
use std::io::{self, Write};

#[derive(serde::Serialize)]
pub struct AuditRow {
    boards: u64,
    solvable: u64,
    overestimates: u64,
    nonzero_at_goals: u64,
    inconsistent: u64,
    below_manhattan: u64,
    above_manhattan: u64,
    mean_value: Decimal,
    mean_distance: Decimal,
    counterexample: Option<Text<'static>>,
    counterexample_value: Option<Decimal>,
    counterexample_distance: Option<Decimal>,
    goal: Text<'static>,
}

impl AuditRow {
    pub fn of(audit: &Audit, problems: &[Problem], format: RowFormat) -> Self {
        let decimal = |number: f64| format.decimal(rounded(number));
        let witness = audit.overestimates.nearest.as_ref();
        let (mean_value, mean_distance) = audit.means();
        AuditRow {
            boards: audit.boards,
            solvable: audit.solvable,
            overestimates: audit.overestimates.count,
            nonzero_at_goals: audit.nonzero_at_goals.count,
            inconsistent: audit.inconsistent.count,
            below_manhattan: audit.below_baseline.count,
            above_manhattan: audit.above_baseline,
            mean_value: decimal(mean_value),
            mean_distance: decimal(mean_distance),
            counterexample: witness
                .map(|witness| format.text(problems[witness.puzzle].inline(&witness.position))),
            counterexample_value: witness.map(|witness| decimal(witness.value)),
            counterexample_distance: witness.map(|witness| decimal(witness.distance)),
            goal: format.text(problems[0].goal_name()),
        }
    }
}

/// Something that a heuristic should be, and how to say that it is not.
struct Property<'a> {
    name: &'a str,
    failures: &'a Failures,
    fault: &'a str,
    at_witness: fn(&Witness) -> String,
}

impl Property<'_> {
    fn explain(&self, problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        let Property { name, fault, .. } = self;
        let Some(witness) = &self.failures.nearest else {
            return writeln!(out, "{name}: yes");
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
        property.explain(problems, out)?;
    }

    let name = &format!("dominates {}", problems[0].family.baseline().name());
    if audit.below_baseline.count > 0 {
        let dominance = Property {
            name,
            failures: &audit.below_baseline,
            fault: "is below it",
            at_witness: |at| format!("it says {}, not {}", rounded(at.value), at.baseline),
        };
        dominance.explain(problems, out)?;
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
