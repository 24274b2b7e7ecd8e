//! What to try after a search has given up. It never names what is already in use.

use super::{Algo, Answer, Engines};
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
    let mut ways = vec![way_out(limit).to_string()];
    ways.extend(other_search(family, answer, limit).map(|flags| format!("use {flags}")));
    ways.join(", or ")
}

/// The flags for a search that suits the puzzle better.
pub fn other_search(family: &dyn Engines, answer: &Answer, limit: Limit) -> Option<String> {
    let (used, best) = (answer.settings, family.quickest_proof());
    let had_no_tables = answer.estimate.is_none() && used.heuristic.is_some_and(|name| name.has_tables());
    if had_no_tables && limit != Limit::Interrupted {
        return Some(format!("--heuristic {}, which needs no tables", family.heuristics()[0].name()));
    }
    let mut flags = Vec::new();
    if best.algo != used.algo {
        flags.push(format!("--algo {}", best.algo.name()));
    }
    if let Some(name) = best.heuristic.filter(|_| best.heuristic != used.heuristic) {
        flags.push(format!("--heuristic {}", name.name()));
    }
    let reason = match best.algo {
        Algo::Bfs => ", which searches from both ends",
        Algo::Idastar => ", which needs little memory",
        _ => "",
    };
    (!flags.is_empty()).then(|| flags.join(" ") + reason)
}
