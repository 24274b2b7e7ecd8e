//! What a list of moves may leave open. Each question has two answers, and the list is followed with both.

/// Each is put as the less usual of its two answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Or is a direction the way that the blank goes?
    TileGoes,
    /// Or is the first number a move, or a part of one?
    BeginsWithCount,
    /// Or is a number on a line of its own, after the moves, one more of them?
    EndsWithCount,
    /// Or is the number in `2R` a tile?
    CountComesFirst,
    /// Or is the number that begins each line a part of its move?
    LinesAreNumbered,
    /// Or is the number after a direction a count?
    TileFollowsWay,
    /// Or does `→` mean right?
    ArrowJoins,
    /// Or are three numbers a move and a half?
    DiskComesFirst,
    PegsFromZero,
    DisksFromZero,
    CellsFromZero,
}

/// The answers that one reading has given so far.
#[derive(Clone, Default)]
pub struct Answers(Vec<(Question, bool)>);

impl Answers {
    /// The error is the question itself, if it has no answer yet.
    pub fn to(&self, question: Question) -> Result<bool, Question> {
        let answer = self.0.iter().find(|(asked, _)| *asked == question);
        answer.map(|&(_, is_so)| is_so).ok_or(question)
    }

    pub fn add(&mut self, question: Question, is_so: bool) {
        self.0.push((question, is_so));
    }

    /// How many of them are the less usual one.
    pub fn unusual(&self) -> usize {
        self.0.iter().filter(|(_, is_so)| *is_so).count()
    }

    /// A sentence for each answer that does not go without saying.
    pub fn in_words(&self) -> Vec<&'static str> {
        let words = |&(question, is_so): &(Question, bool)| match (question, is_so) {
            (Question::TileGoes, false) => {
                Some("the directions are read as the way that the blank goes")
            }
            (Question::TileGoes, true) => {
                Some("the directions are read as the way that the tile goes")
            }
            (Question::PegsFromZero, false) => Some("the pegs are read as numbered from 1"),
            (Question::PegsFromZero, true) => Some("the pegs are read as numbered from 0"),
            (_, false) => None,
            (Question::BeginsWithCount, true) => {
                Some("the first number is read as the count of moves")
            }
            (Question::EndsWithCount, true) => {
                Some("the last number is read as the count of moves")
            }
            (Question::CountComesFirst, true) => {
                Some("the number before each direction is read as its count")
            }
            (Question::LinesAreNumbered, true) => {
                Some("the number that begins each line is read as the line's own")
            }
            (Question::TileFollowsWay, true) => {
                Some("the number after each direction is read as the tile")
            }
            (Question::ArrowJoins, true) => {
                Some("→ is read as standing between the moves, and not as a direction")
            }
            (Question::DiskComesFirst, true) => {
                Some("the first of three numbers is read as the disk")
            }
            (Question::DisksFromZero, true) => Some("the disks are read as numbered from 0"),
            (Question::CellsFromZero, true) => Some(
                "the rows and columns are read as numbered from 0; those named here count from 1",
            ),
        };
        self.0.iter().filter_map(words).collect()
    }
}
