//! Which columns of a sheet its site imports, and what each is out of.

use crate::course::class::manifest::Site;
use crate::course::sheet::{Sheet, SheetRow, parse_number};
use anyhow::{Context, Result, bail, ensure};

/// A heading of Blackboard's is like `A1 [Total Pts: 90 Score] |534283`.
const BLACKBOARD_MAXIMUM: &str = "[Total Pts:";
const COMPUTED: &str = "the site works that column out, and does not import it; name one for marks";
const NO_MARKS: &str = "the site imports no marks from that column";

pub struct Columns<'a> {
    pub sheet: &'a Sheet,
    pub site: Option<Site>,
}

pub fn is_blackboards(header: &SheetRow) -> bool {
    header
        .texts()
        .any(|heading| heading.contains(BLACKBOARD_MAXIMUM))
}

/// The row in which Canvas or MarkUs states what each column is out of.
pub fn row_of_maxima(sheet: &Sheet) -> Option<usize> {
    let is_label = |text: &str| {
        ["Points Possible", "Out of"]
            .iter()
            .any(|label| label.eq_ignore_ascii_case(text))
    };
    // In another language it is known by having numbers and no key.
    let keys = sheet.rows[0]
        .find("Group name")
        .or(sheet.rows[0].find("ID"));
    let states_maxima = |row: &SheetRow| {
        let has_no_key = keys.is_some_and(|column| row.text(column).is_empty());
        let has_numbers = row.texts().any(|text| parse_maximum(text).is_some());
        row.texts().any(is_label) || (has_no_key && has_numbers)
    };
    // Canvas may put a row on the posting of marks before it.
    (1..sheet.rows.len())
        .take(2)
        .find(|&row| states_maxima(&sheet.rows[row]))
}

impl Columns<'_> {
    fn heading(&self, column: usize) -> &str {
        self.sheet.rows[0].text(column)
    }

    /// The column that `NAME` or `NAME=FIELD` means, and the field for it. A heading may have a `=` of its own.
    pub fn find<'a>(&self, argument: &'a str) -> Result<(usize, &'a str)> {
        let header = &self.sheet.rows[0];
        let readings = [Some((argument, "marks")), argument.rsplit_once('=')];
        for (name, field) in readings.into_iter().flatten() {
            let name = name.trim();
            let is_named = |&column: &usize| {
                let heading = self.heading(column);
                let title = heading
                    .split_once(BLACKBOARD_MAXIMUM)
                    .map(|(title, _)| title.trim());
                heading == name || title == Some(name)
            };
            match Vec::from_iter((0..header.len()).filter(is_named))[..] {
                [] => {}
                [only] => return Ok((only, field)),
                _ => bail!("more than one column is called {name}"),
            }
        }
        let names: Vec<&str> = header.texts().collect();
        bail!(
            "there is no such column; the sheet has these: {:.2000}",
            names.join(", ")
        )
    }

    /// `None` if the sheet does not say. It is an error if the site would not import the column.
    pub fn maximum(&self, column: usize) -> Result<Option<f64>> {
        match self.site {
            Some(Site::Markus) => self.of_markus(column),
            Some(Site::Canvas) => self.of_canvas(column),
            Some(Site::Moodle) => self.of_moodle(column),
            Some(Site::Blackboard) => self.of_blackboard(column),
            None => Ok(self.stated_below(column).and_then(parse_maximum)),
        }
    }

    fn stated_below(&self, column: usize) -> Option<&str> {
        row_of_maxima(self.sheet).map(|row| self.sheet.rows[row].text(column))
    }

    fn of_markus(&self, column: usize) -> Result<Option<f64>> {
        const TOTALS: [&str; 4] = ["Final grade", "Total mark", "Total", "Bonus/Deductions"];
        let heading = self.heading(column);
        ensure!(
            !TOTALS
                .iter()
                .any(|total| total.eq_ignore_ascii_case(heading)),
            COMPUTED
        );
        let Some(stated) = self.stated_below(column) else {
            return Ok(None);
        };
        // Every criterion has a maximum.
        parse_maximum(stated).context(NO_MARKS).map(Some)
    }

    fn of_canvas(&self, column: usize) -> Result<Option<f64>> {
        const TOTALS: [&str; 6] = [
            "Current Score",
            "Current Points",
            "Current Grade",
            "Final Score",
            "Final Points",
            "Final Grade",
        ];
        let stated = self.stated_below(column);
        // An assignment's heading ends in its number, whatever its title.
        let is_total = TOTALS
            .iter()
            .any(|total| self.heading(column).ends_with(total));
        ensure!(!is_total && stated != Some("(read only)"), COMPUTED);
        // The columns up to the section say who the student is.
        let section = self.sheet.rows[0].find("Section");
        ensure!(section.is_none_or(|section| column > section), NO_MARKS);
        Ok(stated.and_then(parse_maximum))
    }

    /// The grade stands just before its maximum. In another language, that is the last column with one number for all.
    fn of_moodle(&self, column: usize) -> Result<Option<f64>> {
        let (header, students) = self
            .sheet
            .rows
            .split_first()
            .expect("the sheet is not empty");
        let shared_number = |column: usize| {
            let first = students.first()?.text(column);
            let is_shared = students.iter().all(|row| row.text(column) == first);
            if is_shared {
                parse_maximum(first)
            } else {
                None
            }
        };
        ensure!(
            header.find("Scale").is_none(),
            "the assignment is graded on a scale, and takes no numbers; set its grade's type to points"
        );
        let grade = header.find("Grade");
        let maximum = match grade {
            Some(_) => header.find("Maximum Grade"),
            None => (1..header.len()).rfind(|&column| shared_number(column).is_some()),
        };
        if let Some(grade) = grade.or(maximum.map(|maximum| maximum - 1)) {
            ensure!(
                column == grade,
                "{NO_MARKS}; give --column {}",
                self.heading(grade)
            );
        }
        Ok(maximum.and_then(shared_number))
    }

    fn of_blackboard(&self, column: usize) -> Result<Option<f64>> {
        let Some((_, rest)) = self.heading(column).split_once(BLACKBOARD_MAXIMUM) else {
            ensure!(!is_blackboards(&self.sheet.rows[0]), NO_MARKS);
            return Ok(None);
        };
        let rest = rest.trim_start();
        ensure!(!rest.starts_with("up to"), COMPUTED);
        Ok(rest.split([' ', ']']).next().and_then(parse_maximum))
    }
}

/// A site may write a thousand as `1,000` or `1,000.00`.
fn parse_maximum(text: &str) -> Option<f64> {
    let groups_thousands = text
        .split_once(',')
        .is_some_and(|(_, rest)| rest.chars().take_while(char::is_ascii_digit).count() == 3);
    if groups_thousands {
        parse_number(&text.replace(',', ""))
    } else {
        parse_number(text)
    }
}
