//! Something that a test must show.

use crate::data::{Calendar, Timing};
use crate::logic::{Evaluator, Exposure, Lit, Num, Terms, Ways};
use crate::technique::Technique;
use rust_decimal::Decimal;

#[derive(Clone, Debug)]
pub struct Goal {
    pub technique: Technique,
    pub source: Source,
    /// With a measure, a noun phrase that its value "is"; without, a statement.
    pub text: String,
    /// Why that matters, to follow the text in a test's reasons.
    pub detail: &'static str,
    /// Whether it pins a value to an edge, which makes it the better title for a test.
    pub at_edge: bool,
    /// The kind of a planted fault.
    pub fault: Option<&'static str>,
    pub measure: Option<Measure>,
    /// The input whose value it explains.
    pub input: Option<usize>,
    /// A test covers the goal where `given` and `wanted` hold. Many goals share one `given`.
    pub given: Lit,
    pub wanted: Lit,
    /// A stricter `wanted`, which tests aim for where it is possible.
    pub preferred: Option<Lit>,
    /// What `wanted` asks of the inputs, before it asks that a result depends on them.
    pub local: Lit,
    /// Where a result must depend on it.
    pub ways: Option<Ways>,
}

/// The part of the model that a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Field(usize),
    Rule(usize),
    Constraint(usize),
}

/// A number that a goal places, and that the test's reason quotes.
#[derive(Clone, Debug)]
pub struct Measure {
    pub label: String,
    pub number: Num,
    /// The places to show at least.
    pub places: u32,
    /// Where the number is a date or a time.
    pub calendar: Option<Calendar>,
    /// Where it is how far one date or time lies past another: the first, which is what a test quotes.
    pub moment: Option<Num>,
    /// Where it is one side of a comparison.
    pub limit: Option<Limit>,
}

/// What a measure is compared with.
#[derive(Clone, Debug)]
pub struct Limit {
    /// As a value of the measure.
    pub at: Decimal,
    /// From one value of the measure to the next.
    pub step: Decimal,
    /// Both sides as written, unless one is a number that bounds the other.
    pub sides: Option<[String; 2]>,
}

impl Measure {
    pub fn value(&self, terms: &Terms, at: &mut Evaluator) -> Option<String> {
        let number = at.number(terms, self.moment.unwrap_or(self.number))?.0;
        Some(self.calendar.map_or_else(|| self.written(number), |calendar| calendar.write_decimal(number)))
    }

    /// "age is 17, just below the limit of 18", or "the amount is equal to the balance".
    pub fn in_words(&self, terms: &Terms, at: &mut Evaluator) -> Option<String> {
        let value = self.value(terms, at)?;
        let plain = match self
            .label
            .strip_prefix("length(")
            .and_then(|rest| rest.strip_suffix(')'))
            .filter(|name| !name.contains(')'))
        {
            Some(text) if value == "1" => format!("{text} has 1 character"),
            Some(text) => format!("{text} has {value} characters"),
            None => format!("{} is {value}", self.label),
        };
        let Some(limit) = &self.limit else { return Some(plain) };
        let excess = at.number(terms, self.number)?.0.checked_sub(limit.at)?;
        let sides = if self.calendar.is_some() { ["before", "after"] } else { ["below", "above"] };
        let side = format!(
            "{}{}",
            if excess.abs() <= limit.step { "just " } else { "" },
            sides[usize::from(excess.is_sign_positive())]
        );
        Some(match (&limit.sides, excess.is_zero()) {
            (Some([left, right]), true) => format!("{left} is equal to {right}"),
            (Some([left, right]), false) => format!("{left} is {side} {right}"),
            (None, true) => format!("{plain}, exactly at the limit"),
            (None, false) => {
                format!("{plain}, {side} the limit of {}", Self { places: 0, ..self.clone() }.written(limit.at))
            }
        })
    }

    pub fn written(&self, number: Decimal) -> String {
        if let Some(calendar) = self.calendar {
            let timing = if self.moment.is_some() { Timing::Span(calendar.period()) } else { Timing::Point(calendar) };
            let sign = if self.moment.is_some() && !number.is_sign_negative() { "+" } else { "" };
            return format!("{sign}{}", timing.write(number.normalize()));
        }
        let mut number = number.normalize();
        number.rescale(number.scale().max(self.places));
        number.to_string()
    }
}

impl Goal {
    pub fn new(technique: Technique, source: Source, text: String, given: Lit, wanted: Lit) -> Self {
        Self {
            technique,
            source,
            text,
            detail: "",
            at_edge: false,
            fault: None,
            measure: None,
            input: None,
            given,
            wanted,
            preferred: None,
            local: wanted,
            ways: None,
        }
    }

    /// Also asks that a change to the model would show.
    pub fn exposing(self, exposure: &Exposure, terms: &mut Terms) -> Self {
        Self {
            given: exposure.given,
            wanted: terms.and([self.local, exposure.anywhere]),
            preferred: exposure.at_the_end.map(|end| terms.and([self.local, end])),
            ways: Some(exposure.ways.clone()),
            ..self
        }
    }

    pub fn because(self, detail: &'static str) -> Self {
        Self { detail, ..self }
    }

    pub fn explaining(self, input: Option<usize>) -> Self {
        Self { input, ..self }
    }

    pub fn measuring(self, measure: Measure) -> Self {
        Self { measure: Some(measure), ..self }
    }
}
