//! A result as plain data, before it has a format.

use std::borrow::Cow;
use std::fmt;

/// Named fields, in the order that they are written.
pub type Record = Vec<(&'static str, Value)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Flag(bool),
    Count(u64),
    Number(f64),
    Time(std::time::Duration),
    Text(Cow<'static, str>),
    List(Vec<Value>),
}

impl Value {
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Count(count) => Some(count as f64),
            Value::Number(number) => Some(number),
            Value::Time(time) => Some(time.as_secs_f64()),
            _ => None,
        }
    }
}

/// As one cell: nothing for null, and a list with semicolons.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => Ok(()),
            Value::Flag(flag) => write!(f, "{flag}"),
            Value::Count(count) => write!(f, "{count}"),
            Value::Number(number) => write!(f, "{}", (number * 1e4).round() / 1e4),
            Value::Time(time) => write!(f, "{}.{:09}", time.as_secs(), time.subsec_nanos()),
            Value::Text(text) => f.write_str(text),
            Value::List(items) => items
                .iter()
                .enumerate()
                .try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { "; " } else { "" })),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Value {
                $make(value)
            }
        }
    )*};
}

values_from! {
    bool => Value::Flag,
    u64 => Value::Count,
    u32 => |count: u32| Value::Count(count.into()),
    usize => |count| Value::Count(count as u64),
    f64 => |number: f64| if number.is_finite() { Value::Number(number) } else { Value::Null },
    std::time::Duration => Value::Time,
    &'static str => |text: &'static str| Value::Text(text.into()),
    String => |text: String| Value::Text(text.into()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}
