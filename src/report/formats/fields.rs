//! Declares a result's fields once. The tool's JSON and CSV come from the declaration, and so do the types of
//! Python and TypeScript.

use super::record::{Record, Value};
use crate::jobs::compare::Interval;
use crate::keywords::Keyword;
use crate::numbers::whole_part;
use crate::tiles::{Board, Cost, Goal, Shape};
use std::marker::PhantomData;

/// The type of a value in JSON.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "they are JSON's own")]
pub enum JsonType {
    Bool,
    Integer,
    /// A whole number that may be past 2^53.
    Count,
    Real,
    Text,
    Board,
    /// The list `[low, high]`.
    Interval,
    Word {
        name: &'static str,
        choices: &'static [&'static str],
    },
    List(Box<JsonType>),
    Nullable(Box<JsonType>),
    Object {
        name: &'static str,
        meaning: &'static str,
        fields: Vec<JsonField>,
    },
}

/// One field of a [`JsonType::Object`].
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct JsonField {
    pub name: &'static str,
    pub meaning: &'static str,
    pub json_type: JsonType,
    pub may_be_absent: bool,
}

/// A way to write a field.
pub(crate) trait FieldValue {
    /// What its value is made from.
    type Source;

    fn value(source: Self::Source) -> Value;

    fn json_type() -> JsonType;

    fn add_to(record: &mut Record, name: &'static str, source: Self::Source) {
        record.0.push((name.into(), Self::value(source)));
    }

    fn describe(name: &'static str, meaning: &'static str) -> Vec<JsonField> {
        vec![JsonField { name, meaning, json_type: Self::json_type(), may_be_absent: false }]
    }
}

/// Declares a type that holds a [`Record`]. It is made by `new`, from the arguments in brackets. The statements
/// after `with` run first, and then each field takes its value, in the order of output.
macro_rules! fields {
    ($(
        #[doc = $meaning:literal]
        $visibility:vis $name:ident $(<$generic:ident>)? ($($argument:ident: $kind:ty),* $(,)?)
        $(with { $($statement:tt)* })?
        { $($(#[doc = $doc:literal])? $field:ident: $writer:ty = $value:expr,)+ }
    )+) => {$(
        #[doc = $meaning]
        #[derive(Clone)]
        $visibility struct $name $(<$generic>)? (pub $crate::report::formats::record::Record, $(std::marker::PhantomData<$generic>)?);

        impl $(<$generic: $crate::report::formats::fields::FieldValue<Source = $generic>>)? $name $(<$generic>)? {
            pub fn new($($argument: $kind),*) -> Self {
                $($($statement)*)?
                let record = $crate::report::formats::record::Record(Vec::with_capacity([$(stringify!($field)),+].len()));
                Self(record $(.with::<$writer>(stringify!($field), $value))+, $(std::marker::PhantomData::<$generic>)?)
            }
        }

        impl $(<$generic: $crate::report::formats::fields::FieldValue>)? $crate::report::formats::fields::FieldValue for $name $(<$generic>)? {
            type Source = Self;

            fn value(source: Self) -> $crate::report::formats::record::Value {
                $crate::report::formats::record::Value::Record(source.0)
            }

            fn json_type() -> $crate::report::formats::fields::JsonType {
                let fields = [$(<$writer>::describe(stringify!($field), concat!($($doc)?))),+].concat();
                $crate::report::formats::fields::JsonType::Object { name: stringify!($name), meaning: $meaning, fields }
            }
        }
    )+};
}
pub(crate) use fields;

/// A real number that has no `.0` if it is whole and small enough to be exact.
pub(crate) struct Number;

/// The same, as its own source.
pub(crate) struct Real(pub f64);

/// The text of a state, which Python makes a `Board` if it is one.
pub(crate) struct StateText;

macro_rules! plain_fields {
    ($($writer:ty as $json:ident: |$argument:ident: $source:ty| $value:expr,)+) => {$(
        #[allow(clippy::extra_unused_lifetimes, reason = "some borrow their source")]
        impl<'a> FieldValue for $writer {
            type Source = $source;

            fn value($argument: $source) -> Value {
                $value
            }

            fn json_type() -> JsonType {
                JsonType::$json
            }
        }
    )+};
}

plain_fields! {
    bool as Bool: |flag: bool| Value::Bool(flag),
    u8 as Integer: |count: u8| Value::Count(count.into()),
    u32 as Integer: |count: u32| Value::Count(count.into()),
    u64 as Integer: |count: u64| Value::Count(count.into()),
    usize as Integer: |count: usize| Value::Count(count as u128),
    i64 as Integer: |number: i64| Value::Signed(number),
    u128 as Count: |count: u128| Value::Count(count),
    f64 as Real: |number: f64| Value::Real(number),
    Number as Real: |number: f64| match number.fract() == 0.0 && number.abs() < 9e15 {
        true => Value::Signed(whole_part(number)),
        false => Value::Real(number),
    },
    Real as Real: |number: Real| Number::value(number.0),
    Interval as Interval: |ends: Interval| Value::List(vec![Value::Real(ends.low), Value::Real(ends.high)]),
    String as Text: |text: String| Value::Text(text),
    &'a str as Text: |text: &'a str| Value::Text(text.into()),
    StateText as Board: |text: String| Value::Text(text),
    Shape as Text: |shape: Shape| Value::Text(shape.to_string()),
    &'a Cost as Text: |cost: &'a Cost| Value::Text(cost.to_string()),
    &'a Goal as Text: |goal: &'a Goal| match goal {
        Goal::Exact(board) => <&Board>::value(board),
        loose => Value::Text(loose.to_string()),
    },
    Board as Board: |board: Board| <&Board>::value(&board),
    &'a Board as Board: |board: &'a Board| {
        let mut text = String::with_capacity(3 * board.tiles().len());
        board.write_into(&mut text);
        Value::Text(text)
    },
}

impl<T: Keyword> FieldValue for T {
    type Source = T;

    fn value(word: T) -> Value {
        Value::Text(word.to_string())
    }

    fn json_type() -> JsonType {
        JsonType::Word { name: T::NAME, choices: T::WORDS }
    }
}

impl<T: FieldValue> FieldValue for Vec<T> {
    type Source = Vec<T::Source>;

    fn value(items: Self::Source) -> Value {
        Value::List(items.into_iter().map(T::value).collect())
    }

    fn json_type() -> JsonType {
        JsonType::List(T::json_type().into())
    }
}

/// `None` is `null`.
impl<T: FieldValue> FieldValue for Option<T> {
    type Source = Option<T::Source>;

    fn value(source: Self::Source) -> Value {
        source.map_or(Value::Null, T::value)
    }

    fn json_type() -> JsonType {
        JsonType::Nullable(T::json_type().into())
    }
}

/// A figure that is `null` only where a user's solver has not given it. Its type does not say so, since most programs
/// never meet one.
pub(crate) struct UnlessOmitted<T>(PhantomData<T>);

impl<T: FieldValue> FieldValue for UnlessOmitted<T> {
    type Source = Option<T::Source>;

    fn value(source: Self::Source) -> Value {
        Option::<T>::value(source)
    }

    fn json_type() -> JsonType {
        T::json_type()
    }
}

/// A field that JSON leaves out where its source is `None`. A table then has an empty cell if it `HAS_COLUMN`.
pub(crate) struct Omissible<T, const HAS_COLUMN: bool, const MAY_BE_ABSENT: bool>(PhantomData<T>);

/// Some rows have it, and every table has its column.
pub(crate) type Optional<T> = Omissible<T, true, true>;
/// Only a row that has an `error` lacks it.
pub(crate) type UnlessError<T> = Omissible<T, true, false>;
/// The field and its column are there only if some setting calls for them.
pub(crate) type OnRequest<T> = Omissible<T, false, true>;

impl<T: FieldValue, const HAS_COLUMN: bool, const MAY_BE_ABSENT: bool> FieldValue
    for Omissible<T, HAS_COLUMN, MAY_BE_ABSENT>
{
    type Source = Option<T::Source>;

    fn value(source: Self::Source) -> Value {
        source.map_or(Value::Absent, T::value)
    }

    fn json_type() -> JsonType {
        T::json_type()
    }

    fn add_to(record: &mut Record, name: &'static str, source: Self::Source) {
        match source {
            Some(source) => T::add_to(record, name, source),
            None => record.0.extend(HAS_COLUMN.then(|| (name.into(), Value::Absent))),
        }
    }

    fn describe(name: &'static str, meaning: &'static str) -> Vec<JsonField> {
        let relax = |field: JsonField| JsonField {
            may_be_absent: MAY_BE_ABSENT || field.may_be_absent,
            ..field
        };
        T::describe(name, meaning).into_iter().map(relax).collect()
    }
}

/// The fields of another declaration, in place of a field that holds them.
pub(crate) struct Flatten<T>(PhantomData<T>);

impl<T: FieldValue> FieldValue for Flatten<T> {
    type Source = T::Source;

    fn value(source: T::Source) -> Value {
        T::value(source)
    }

    fn json_type() -> JsonType {
        T::json_type()
    }

    fn add_to(record: &mut Record, _: &'static str, source: T::Source) {
        let Value::Record(inner) = T::value(source) else {
            unreachable!("only an object has fields")
        };
        record.0.extend(inner.0);
    }

    fn describe(_: &'static str, _: &'static str) -> Vec<JsonField> {
        let JsonType::Object { fields, .. } = T::json_type() else {
            unreachable!("only an object has fields")
        };
        fields
    }
}
