//! The values of settings. A flag and a key of the file are read from text by the same code.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::puzzle::{KINDS, Kind};
use crate::report::Format;
use crate::results::RequestFormat;
use crate::text::suggest;

/// A setting with a fixed list of words.
pub(crate) trait Choice: Copy {
    fn choices() -> Vec<(&'static str, Self)>;
}

macro_rules! choices {
    ($($choice:ty => $list:expr;)*) => {$(
        impl Choice for $choice {
            fn choices() -> Vec<(&'static str, Self)> {
                $list.into_iter().collect()
            }
        }

        impl FromStr for $choice {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let (words, values): (Vec<_>, Vec<_>) = Self::choices().into_iter().unzip();
                let found = words.iter().position(|word| word.eq_ignore_ascii_case(text.trim()));
                found.map(|index| values[index]).ok_or_else(|| suggest(text, &words))
            }
        }
    )*};
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colour {
    Auto,
    Always,
    Never,
}

/// `None` is the word `none`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ReportChoice(pub(super) Option<Format>);

choices! {
    Output => [("human", Self::Human), ("json", Self::Json)];
    Colour => [("auto", Self::Auto), ("always", Self::Always), ("never", Self::Never)];
    RequestFormat => [("json", Self::Json), ("text", Self::Text)];
    Kind => KINDS.iter().map(|&kind| (kind.name(), kind));
    ReportChoice => Format::ALL.map(|it| (it.name(), Self(Some(it)))).into_iter().chain([("none", Self(None))]);
}

macro_rules! numbers {
    ($($name:ident($number:ty), $is_valid:expr, $help:literal;)*) => {$(
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(crate) $number);

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().ok().filter($is_valid).map(Self).ok_or($help)
            }
        }
    )*};
}

numbers! {
    Count(u64), |&count| count > 0, "write a whole number from 1";
    Jobs(usize), |jobs| (1..=1024).contains(jobs), "write a number of threads from 1 to 1,024";
    Seconds(f64), |&seconds| seconds > 0.0 && seconds < f64::INFINITY, "write a number of seconds above 0, such as 10 or 0.5";
    Percent(f64), |percent| (0.0..=100.0).contains(percent), "write a number from 0 to 100, with no % sign";
}

/// The value of `sandbox`.
#[derive(Clone, Copy)]
pub(crate) struct OnlyTrue;

impl FromStr for OnlyTrue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (text == "true")
            .then_some(Self)
            .ok_or("a file can only turn the sandbox on; to grade without it, give `--no-sandbox`")
    }
}

/// One value of the file.
pub(super) struct Parsed<T>(pub(super) T);

/// A list; or one text, which stands for a list of one.
pub(super) struct List<T>(pub(super) Vec<T>);

/// A key that only a flag may give.
pub(super) enum Refused {}

impl FromStr for Refused {
    type Err = &'static str;

    fn from_str(_: &str) -> Result<Self, Self::Err> {
        Err(
            "only a flag can give this, so that no file can start a program or turn the sandbox off",
        )
    }
}

fn parse<T: FromStr<Err: Display>, E: de::Error>(text: &str) -> Result<T, E> {
    // YAML has more words for a switch than Rust does.
    let switch = || crate::yaml::switch(text)?.to_string().parse().ok();
    text.parse().or_else(|error| {
        switch().ok_or_else(|| {
            E::custom(format!("{} can't be used; {error}", crate::text::quoted(text)))
        })
    })
}

struct Reader<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for Reader<Parsed<T>> {
    type Value = Parsed<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        parse(text).map(Parsed)
    }
}

impl<'d, T: FromStr<Err: Display>> Deserialize<'d> for Parsed<T> {
    fn deserialize<D: Deserializer<'d>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Reader::<Self>(PhantomData))
    }
}

impl<'d> Deserialize<'d> for Refused {
    fn deserialize<D: Deserializer<'d>>(input: D) -> Result<Self, D::Error> {
        Parsed::deserialize(input).map(|Parsed(refused)| refused)
    }
}

impl<'d, T: FromStr<Err: Display>> Visitor<'d> for Reader<List<T>> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list, such as `[a, b]`")
    }

    /// Flags such as `--report json,tap` take commas, where a comma can't be part of a value.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let whole = parse::<T, E>(text).ok().filter(|_| text.matches('=').count() < 2);
        whole.map_or_else(|| text.split(',').map(parse).collect(), |only| Ok(vec![only])).map(List)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'d>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.map(|item| item.map(|Parsed(value)| value)).collect::<Result<_, _>>().map(List)
    }

    /// `points: {rules: 40}` is `rules=40`.
    fn visit_map<A: MapAccess<'d>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        let pairs = std::iter::from_fn(|| pairs.next_entry::<String, f64>().transpose());
        pairs
            .map(|pair| pair.and_then(|(key, value)| parse(&format!("{key}={value}"))))
            .collect::<Result<_, _>>()
            .map(List)
    }
}

impl<'d, T: FromStr<Err: Display>> Deserialize<'d> for List<T> {
    fn deserialize<D: Deserializer<'d>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Reader::<Self>(PhantomData))
    }
}
