//! The searches that a grading runs, and the marks for each.

use crate::course::interface::ALGOS;
use crate::solver::Algo;
use crate::system::program::CommandLine;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub algo: Algo,
    /// They are shared over the puzzles.
    pub marks: f64,
}

/// Which number of `--marks` goes to which search, when `--algo` is left out.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MarksOrder {
    /// It may name a search that is not run: `--algo astar --marks 30,60` has a number for DFS too.
    Typed(Vec<Algo>),
    /// The grading has DFS and A*, and did not store which was typed first.
    #[default]
    Unknown,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Searches {
    /// In the order in which they are run and shown.
    pub searches: Vec<Search>,
    #[serde(default)]
    pub marks_order: MarksOrder,
}

impl Search {
    pub fn with_usual_marks(algo: Algo) -> Search {
        let marks = if algo.is_optimal() { 60.0 } else { 30.0 };
        Search { algo, marks }
    }
}

impl Searches {
    /// Searches whose marks were typed in this same order.
    pub fn in_typed_order(searches: Vec<Search>) -> Searches {
        let algos = searches.iter().map(|search| search.algo).collect();
        Searches {
            searches,
            marks_order: MarksOrder::Typed(algos),
        }
    }

    pub fn algos(&self) -> Vec<Algo> {
        self.searches.iter().map(|search| search.algo).collect()
    }

    /// It is 0 for a search that is not among them.
    pub fn marks_of(&self, algo: Algo) -> f64 {
        let search = self.searches.iter().find(|search| search.algo == algo);
        search.map_or(0.0, |search| search.marks)
    }

    /// `--algo` can add a search to a stored grading, and takes none away.
    pub fn add(&mut self, asked: &[Algo], command: &CommandLine) -> Result<()> {
        for &algo in asked {
            ensure!(
                command.serves(algo),
                "--algo {}: --command has no output for it",
                algo.name()
            );
        }
        let wanted = if asked.is_empty() && self.searches.is_empty() {
            &ALGOS
        } else {
            asked
        };
        for &algo in wanted {
            if self.algos().contains(&algo) {
                continue;
            }
            self.searches.push(Search::with_usual_marks(algo));
            if let MarksOrder::Typed(order) = &mut self.marks_order
                && !order.contains(&algo)
            {
                order.push(algo);
            }
        }
        self.searches.retain(|search| command.serves(search.algo));
        ensure!(
            !self.searches.is_empty(),
            "--command has no output for the search that was graded; add --algo"
        );
        if has_only_usual_searches(&self.searches) {
            self.searches.sort_by_key(|search| search.algo != Algo::Dfs);
        }
        Ok(())
    }

    /// Gives the numbers of `--marks` to the searches of `--algo`, or else to all in the order that was typed last.
    pub fn take_marks(&mut self, marks: &[f64], asked: &[Algo]) -> Result<()> {
        if marks.is_empty() {
            return Ok(());
        }
        let algos = self.takers_of(marks, asked)?;
        for search in &mut self.searches {
            if let Some(index) = algos.iter().position(|&algo| algo == search.algo) {
                search.marks = marks[index];
            }
        }
        if self.algos().iter().all(|algo| algos.contains(algo)) {
            self.marks_order = MarksOrder::Typed(algos);
        }
        Ok(())
    }

    /// The search that each of the marks is for.
    fn takers_of(&self, marks: &[f64], asked: &[Algo]) -> Result<Vec<Algo>> {
        if marks.len() == asked.len() {
            return Ok(asked.to_vec());
        }
        let mut all = match &self.marks_order {
            MarksOrder::Typed(order) => order.clone(),
            MarksOrder::Unknown => {
                self.check_ranked_as_before(marks)?;
                self.algos()
            }
        };
        let is_usual_pair = marks.len() == ALGOS.len() && has_only_usual_searches(&self.searches);
        if marks.len() == all.len() && (asked.is_empty() || is_usual_pair) {
            return Ok(all);
        }
        all.retain(|algo| self.algos().contains(algo));
        if marks.len() == all.len() && asked.is_empty() {
            return Ok(all);
        }
        if is_usual_pair {
            return Ok(ALGOS.into());
        }
        let named = if asked.is_empty() { &all } else { asked };
        let names: Vec<&str> = named.iter().map(|algo| algo.name()).collect();
        bail!(
            "--marks needs a number for each search, in this order: {}",
            names.join(", ")
        );
    }

    /// Marks that would change the ranking of two searches may well be meant in the other order.
    fn check_ranked_as_before(&self, marks: &[f64]) -> Result<()> {
        let ([first, second, ..], [new_first, new_second, ..]) = (&self.searches[..], marks) else {
            return Ok(());
        };
        let ranking = first.marks.total_cmp(&second.marks);
        ensure!(
            new_first == new_second || new_first.total_cmp(new_second) == ranking,
            "the stored grading has {}, and does not say in which order --marks was typed; add --algo with the searches in the order that you mean",
            self.marks_in_words()
        );
        Ok(())
    }

    pub fn marks_in_words(&self) -> String {
        let each = |search: &Search| format!("{} for {}", search.marks, search.algo.name());
        let parts: Vec<String> = self.searches.iter().map(each).collect();
        parts.join(" and ")
    }
}

/// Whether some searches are DFS, A* or both, for which the tables have fixed columns.
pub fn has_only_usual_searches(searches: &[Search]) -> bool {
    searches.iter().all(|search| ALGOS.contains(&search.algo))
}
