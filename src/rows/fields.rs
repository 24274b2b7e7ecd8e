//! The values of a row that JSON and CSV write differently. Whole numbers, truth values and our own fixed
//! words need none of this.

use super::RowFormat;
use crate::text::printable;
use serde::Serialize;
use std::borrow::Cow;
use std::fmt::Display;

#[derive(Serialize)]
pub struct Text<'a>(Cow<'a, str>);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Decimal {
    Number(f64),
    Digits(String),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum List<'a, T> {
    Items(&'a [T]),
    Joined(Text<'a>),
}

impl RowFormat {
    /// Text from a user or a program, in a form that stays text.
    pub fn text<'a>(self, text: impl Into<Cow<'a, str>>) -> Text<'a> {
        let mut text = text.into();
        if self == RowFormat::Json {
            return Text(text);
        }
        if let Cow::Owned(spelled_out) = printable(&text) {
            text = spelled_out.into();
        }
        let looks_like_formula = text.starts_with(['=', '+', '-', '@']) && text != "-";
        if self == RowFormat::Csv && looks_like_formula {
            text = format!("'{text}").into();
        }
        Text(text)
    }

    /// It is written with no exponent, and with no fraction when it is whole.
    pub fn decimal(self, number: f64) -> Decimal {
        if self == RowFormat::Json {
            return Decimal::Number(number);
        }
        Decimal::Digits(if number.is_finite() {
            number.to_string()
        } else {
            String::new()
        })
    }

    /// Outside JSON, its items have semicolons between them.
    pub fn list<T: Display>(self, items: &[T]) -> List<'_, T> {
        if self == RowFormat::Json {
            return List::Items(items);
        }
        let items: Vec<String> = items.iter().map(T::to_string).collect();
        List::Joined(self.text(items.join("; ")))
    }
}
