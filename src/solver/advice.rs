//! What to try after a search has given up. It never names what is already in use.

use super::{Algo, Answer, Engines, HeuristicName, Settings};
use crate::search::Limit;

pub fn way_out(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "raise --time-limit",
        Limit::Memory => "raise --max-memory",
        Limit::SystemMemory => "raise `ulimit -v` or the container's limit",
        Limit::Disk => "free some space, or set TMPDIR",
        Limit::Steps => "raise --max-steps",
        Limit::Depth => "solve it another way",
        Limit::Interrupted => "let it run for longer",
    }
}

pub fn advice(family: &dyn Engines, answer: &Answer, limit: Limit) -> String {
    let had_no_tables = answer.estimate.is_none()
        && answer
            .settings
            .heuristic
            .is_some_and(|name| name.has_tables());
    let mut ways = vec![way_out(limit).to_string()];
    if had_no_tables && limit != Limit::Interrupted {
        let plainest = family.heuristics()[0].name();
        ways.push(format!("use --heuristic {plainest}, which needs no tables"));
    } else {
        ways.extend(faster_ways(family, &answer.settings));
    }
    ways.join(", or ")
}

/// What would answer sooner than these settings do.
pub fn faster_ways(family: &dyn Engines, used: &Settings) -> Vec<String> {
    if used.algo == Algo::Quick {
        return Vec::new();
    }
    let mut ways = Vec::new();
    if let Some(flags) = better_proof(family, used) {
        ways.push(format!("use {flags}"));
    }
    if family.quickest_proof().heuristic != Some(HeuristicName::Exact) {
        ways.push("use --algo quick for a solution that need not be shortest".into());
    }
    ways
}

/// The flags for an optimal search that suits the puzzle better.
fn better_proof(family: &dyn Engines, used: &Settings) -> Option<String> {
    let best = family.quickest_proof();
    let mut flags = Vec::new();
    if best.algo != used.algo {
        flags.push(format!("--algo {}", best.algo.name()));
    }
    if best.heuristic != used.heuristic
        && let Some(name) = best.heuristic
    {
        flags.push(format!("--heuristic {}", name.name()));
    }
    let reason = match best.algo {
        Algo::Bfs => ", which searches from both ends",
        Algo::Idastar => ", which needs little memory",
        _ => "",
    };
    if flags.is_empty() {
        return None;
    }
    Some(flags.join(" ") + reason)
}
