//! The numbers of a record that can fill a column.

use crate::course::class::manifest::Site;
use crate::course::grading::Record;
use crate::rows::rounded;
use crate::solver::Algo;
use anyhow::{Result, bail, ensure};
use std::fmt;

/// A sum of terms.
pub struct Field(Vec<Term>);

/// A column of numbers in `marks.csv`.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Puzzles,
    Passed(Algo),
    Earned(Algo),
    Total,
    Adjustment,
}

impl Term {
    fn all_of(record: &Record) -> Vec<Term> {
        let algos = record.algos_in_table();
        let mut terms = vec![Term::Puzzles];
        terms.extend(algos.iter().copied().map(Term::Passed));
        terms.extend(algos.iter().copied().map(Term::Earned));
        terms.extend([Term::Total, Term::Adjustment]);
        terms
    }

    fn name(self) -> String {
        match self {
            Term::Puzzles => "puzzles".into(),
            Term::Passed(algo) => format!("{}_passed", algo.name()),
            Term::Earned(algo) => format!("{}_marks", algo.name()),
            Term::Total => "marks".into(),
            Term::Adjustment => "adjustment".into(),
        }
    }

    fn value(self, record: &Record) -> f64 {
        match self {
            Term::Puzzles => record.puzzles as f64,
            Term::Passed(algo) => record.passed(algo) as f64,
            Term::Earned(algo) => record.earned(algo),
            Term::Total => record.total(),
            // The site adds the columns up, and a penalty takes nobody below zero.
            Term::Adjustment => record.total() - record.earned_in_all(),
        }
    }

    fn full_marks(self, record: &Record) -> f64 {
        let searches = record.searches.iter();
        match self {
            Term::Puzzles | Term::Passed(_) => record.puzzles as f64,
            Term::Earned(algo) => searches
                .filter(|search| search.algo == algo)
                .map(|search| search.marks)
                .sum(),
            Term::Total => searches.map(|search| search.marks).sum(),
            Term::Adjustment => 0.0,
        }
    }
}

impl Field {
    /// All the records of a grading have the same terms.
    pub fn parse(text: &str, record: &Record) -> Result<Field> {
        let known = Term::all_of(record);
        let mut terms = Vec::new();
        for name in text.split('+').map(str::trim) {
            let Some(&term) = known.iter().find(|term| term.name() == name) else {
                let names: Vec<String> = known.iter().map(|term| term.name()).collect();
                bail!(
                    "{name} is no column of numbers in marks.csv; those are {}",
                    names.join(", ")
                );
            };
            terms.push(term);
        }
        Ok(Field(terms))
    }

    pub fn value(&self, record: &Record) -> f64 {
        rounded(
            self.0
                .iter()
                .fold(0.0, |sum, term| sum + term.value(record)),
        )
    }

    /// What a student gets who passes every run, and has no adjustment.
    pub fn full_marks(&self, record: &Record) -> f64 {
        rounded(self.0.iter().map(|term| term.full_marks(record)).sum())
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<String> = self.0.iter().map(|term| term.name()).collect();
        f.write_str(&names.join("+"))
    }
}

/// Refuses fields that leave out the marks of a search or an adjustment, or that count an adjustment twice.
pub fn check_nothing_is_lost(
    fields: &[&Field],
    records: &[Record],
    site: Option<Site>,
) -> Result<()> {
    let terms: Vec<Term> = fields.iter().flat_map(|field| field.0.clone()).collect();
    for field in fields {
        ensure!(
            field.0.len() == 1 || !field.0.contains(&Term::Total),
            "{field}: marks is the whole mark already, with the adjustments"
        );
        let is_repeated = |index: usize| field.0[..index].contains(&field.0[index]);
        ensure!(
            !(0..field.0.len()).any(is_repeated),
            "{field}: a term of it would count twice"
        );
    }
    ensure!(
        terms
            .iter()
            .filter(|&&term| term == Term::Adjustment)
            .count()
            <= 1,
        "the adjustments would count twice; add them to one column only"
    );
    if terms.contains(&Term::Total) {
        ensure!(
            site != Some(Site::Markus) || terms.len() == 1,
            "MarkUs adds its criteria up, and marks is the whole mark already; give each criterion its own field, as in DFS=dfs_marks"
        );
        return Ok(());
    }
    for search in records[0]
        .searches
        .iter()
        .filter(|search| search.marks > 0.0)
    {
        let earned = Term::Earned(search.algo);
        ensure!(
            terms.contains(&earned) || terms.contains(&Term::Passed(search.algo)),
            "the marks for {} would reach no column; add --column NAME={}",
            search.algo.name(),
            earned.name()
        );
    }
    let adjusted: Vec<&str> = records
        .iter()
        .filter(|record| record.adjustment() != 0.0)
        .map(Record::key)
        .collect();
    if adjusted.is_empty() || terms.contains(&Term::Adjustment) {
        return Ok(());
    }
    let last_field = fields.last().expect("a column is required");
    let of_site = match site {
        Some(Site::Markus) => {
            ". MarkUs does not import its Bonus/Deductions, so that column must be a criterion"
        }
        _ => "",
    };
    bail!(
        "the adjustments of {:.500} would reach no column. Add them to a field, as in --column NAME={last_field}+adjustment, or give them a column of their own with --column NAME=adjustment{of_site}",
        adjusted.join(", ")
    )
}
