//! One row of results: named values, in the order of their columns.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::time::Duration;

pub type Name = Cow<'static, str>;

/// Makes the words of a list one at a time, so that a long list takes no memory.
pub type Words<'a> = Box<dyn Fn() -> Box<dyn Iterator<Item = String> + 'a> + 'a>;

pub enum Value<'a> {
    Null,
    Truth(bool),
    Count(u64),
    /// It is written with no exponent, and with no fraction when it is whole.
    Decimal(f64),
    /// A number that a table shows with so many decimal places.
    Fixed(f64, usize),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Words(Words<'a>),
}

#[derive(Default)]
pub struct Row<'a> {
    pub(super) fields: Vec<(Name, Value<'a>)>,
    /// A last field that is too long for a cell, and that only JSON has.
    pub(super) json_field: Option<(Name, Value<'a>)>,
}

impl<'a> Row<'a> {
    pub fn new() -> Self {
        /// It is enough for `solve`, whose lists have millions of rows. A larger list would pass the size that the
        /// allocator serves without a lock, and the threads would wait for each other.
        const USUAL_COLUMNS: usize = 16;
        Row {
            fields: Vec::with_capacity(USUAL_COLUMNS),
            json_field: None,
        }
    }

    #[must_use]
    pub fn with(mut self, name: impl Into<Name>, value: impl Into<Value<'a>>) -> Self {
        self.fields.push((name.into(), value.into()));
        self
    }

    #[must_use]
    pub fn with_in_json(mut self, name: &'static str, value: Value<'a>) -> Self {
        self.json_field = Some((name.into(), value));
        self
    }

    pub fn names(&self) -> Vec<Name> {
        self.fields.iter().map(|(name, _)| name.clone()).collect()
    }
}

impl<'a> Value<'a> {
    /// A time, which a table shows to the microsecond.
    pub fn seconds(seconds: f64) -> Self {
        Value::Fixed(seconds, 6)
    }

    pub fn list<T: Into<Value<'a>>>(items: impl IntoIterator<Item = T>) -> Self {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

/// The value as the text of one cell. The items of a list have semicolons between them.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Truth(truth) => truth.fmt(f),
            Value::Count(count) => count.fmt(f),
            Value::Decimal(number) | Value::Fixed(number, _) if number.is_finite() => number.fmt(f),
            Value::Null | Value::Decimal(_) | Value::Fixed(..) => Ok(()),
            Value::Text(text) => f.write_str(text),
            Value::List(items) => {
                let items: Vec<String> = items.iter().map(Value::to_string).collect();
                f.write_str(&items.join("; "))
            }
            Value::Words(words) => Value::list(words()).fmt(f),
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Value::Truth(truth)
    }
}

impl From<u32> for Value<'_> {
    fn from(count: u32) -> Self {
        Value::Count(count.into())
    }
}

impl From<u64> for Value<'_> {
    fn from(count: u64) -> Self {
        Value::Count(count)
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Value::Count(count as u64)
    }
}

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        Value::Decimal(number)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Value::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Value::Text(text.into())
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Value::Null, Into::into)
    }
}

/// To four decimal places.
pub fn rounded(number: f64) -> f64 {
    // A larger number has no such decimals, and scaling it could overflow.
    if number.abs() < 1e14 {
        (number * 1e4).round() / 1e4
    } else {
        number
    }
}

pub fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
