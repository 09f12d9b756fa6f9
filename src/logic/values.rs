//! Between the whole numbers that terms use and the values that people read.

use super::value::Data;
use super::{Evaluator, Interval, Logic};
use crate::data::{Calendar, Format};
use crate::model::Field;
use crate::model::syntax::Type;
use crate::text::listing;
use crate::value::{Value, Values};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

/// What a test enters for "a value that is not in the list".
const UNLISTED: &str = "unlisted value";

impl Field {
    /// The number, or length, at a position on this input's grid, with the grid's places.
    pub fn number_at(&self, position: i128) -> String {
        let steps = Decimal::try_from_i128_with_scale(position, 0).ok().and_then(|n| n.checked_mul(self.grid.step));
        let mut number = steps.and_then(|steps| steps.checked_add(self.grid.origin)).unwrap_or(Decimal::MAX);
        if let Some(calendar) = self.details.calendar() {
            return calendar.write_decimal(number);
        }
        number = number.normalize();
        let places = self.grid.step.scale().max(self.grid.origin.scale());
        number.rescale(if self.start.is_some() { number.scale().max(places.min(2)) } else { places });
        number.to_string()
    }

    /// This input's value at a position.
    pub fn value_at(&self, position: i128) -> Value {
        if let Some(class) = self.stock.special(position) {
            return Value::Text(class.text.clone());
        }
        let index = usize::try_from(position).unwrap_or(0);
        match &self.kind {
            Type::Flag => Value::Flag(position > 0),
            Type::Choice(values) => Value::Text(values.get(index).cloned().unwrap_or_else(|| {
                let mut unlisted = self.labels.get(UNLISTED).to_owned();
                while values.iter().any(|value| value.eq_ignore_ascii_case(&unlisted)) {
                    unlisted.push('?');
                }
                unlisted
            })),
            Type::Text(_) => Value::Text(self.text_of(index)),
            _ => Value::Text(self.number_at(position)),
        }
    }

    /// The ends of a run of its ordinary positions. There is none where its values go on beyond those that tests use.
    pub fn ends_of(&self, run: Interval) -> (Option<i128>, Option<i128>) {
        let is_number = matches!(self.kind, Type::Number { .. }) && self.details.calendar() != Some(Calendar::Time);
        let is_endless = is_number || self.stock.endless || self.stock.span.highest().is_none();
        let all = self.positions();
        ((run.low > all.low || !is_number).then_some(run.low), (run.high < all.high || !is_endless).then_some(run.high))
    }

    /// The position of an ordinary value of this input, or why it has none.
    pub(crate) fn ordinary_position(&self, value: &Value) -> Result<i128, String> {
        let text = value.to_string();
        let misfit = |wanted: &str| format!("“{}” must be {wanted}, not “{text}”.", self.name);
        match &self.kind {
            Type::Flag => flag(&text).map(i128::from).ok_or_else(|| misfit("yes or no")),
            Type::Text(_) => Ok(text.chars().count() as i128),
            Type::Choice(values) => {
                let exact = values.iter().position(|listed| *listed == text);
                let listed = exact.or_else(|| values.iter().position(|listed| same_text(listed, &text)));
                let other = || values.iter().position(|listed| listed.eq_ignore_ascii_case("other"));
                Ok(listed.or_else(other).unwrap_or(values.len()) as i128)
            }
            _ => {
                let number: Decimal = match (self.details.calendar(), Calendar::read(&text)) {
                    (None, _) => text.trim().parse().map_err(|_| misfit("a number"))?,
                    (Some(wanted), Some(Ok((calendar, value)))) if calendar == wanted => value.into(),
                    (_, Some(Err(problem))) => return Err(problem.message(&text)),
                    (Some(wanted), _) => return Err(misfit(&Format::Moment(wanted).one())),
                };
                let steps = number.checked_sub(self.grid.origin).and_then(|rest| rest.checked_div(self.grid.step));
                let position = steps.filter(Decimal::is_integer).and_then(|steps| steps.to_i128());
                position.ok_or_else(|| misfit(&format!("given in steps of {}", self.grid.step)))
            }
        }
    }

    /// "age is 17", "the PIN is right: no" or "name has 3 characters".
    pub fn describe(&self, position: i128) -> String {
        let class = self.stock.special(position).or(self
            .stock
            .classes
            .iter()
            .find(|class| class.position == position && !class.verdict.is_valid()));
        match self.kind {
            _ if let Some(class) = class => format!("{} is {}", self.name, class.label),
            Type::Choice(ref values) if position >= values.len() as i128 => format!("{} is an {UNLISTED}", self.name),
            Type::Flag => format!("“{}” is {}", self.name, position > 0),
            Type::Text(_) if self.details.is_selection() => format!("{} has {position} chosen", self.name),
            Type::Text(_) if !self.is_measured() => format!("{} is {}", self.name, self.value_at(position)),
            Type::Text(_) if position == 1 => format!("{} has 1 character", self.name),
            Type::Text(_) => format!("{} has {position} characters", self.name),
            _ => format!("{} is {}", self.name, self.value_at(position)),
        }
    }
}

impl Value {
    /// Whether this stated result is the actual one, whatever its case or trailing zeros.
    pub fn agrees(&self, actual: &Self) -> bool {
        match actual {
            _ if self == actual => true,
            Self::Flag(actual) => flag(&self.to_string()) == Some(*actual),
            Self::Text(actual) => same_text(&self.to_string(), actual),
        }
    }
}

/// `top / bottom` with at least `places` places, and whether that is exact. The whole part can have more
/// digits than a `Decimal` holds.
fn written(top: i128, bottom: i128, places: u32) -> Option<(String, bool)> {
    let (mut fraction, exact) = super::decimal(top.abs() % bottom, bottom)?;
    fraction.rescale(fraction.scale().max(places));
    let whole = top.abs() / bottom + fraction.trunc().to_i128()?;
    Some((format!("{}{whole}{}", if top < 0 { "-" } else { "" }, &fraction.to_string()[1..]), exact))
}

fn flag(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

fn same_text(a: &str, b: &str) -> bool {
    let number = |text: &str| text.trim().parse::<Decimal>().ok();
    a.trim().to_lowercase() == b.trim().to_lowercase() || number(a).is_some() && number(a) == number(b)
}

impl Logic<'_> {
    /// A result's value, and whether it is exact; `None` where the requirements leave it open.
    pub fn result(&self, field: usize, at: &mut Evaluator) -> Option<(Value, bool)> {
        let value = self.field(field);
        let result = match value.data {
            _ if !at.holds(&self.terms, value.known) => return None,
            Data::Open => return None,
            Data::Flag(flag) => (Value::Flag(at.holds(&self.terms, flag)), true),
            Data::Number(number) if !self.model.fields[field].choices().is_empty() => {
                (self.model.fields[field].value_at(at.int(&self.terms, number.top)?), true)
            }
            Data::Number(number) => {
                let (top, bottom) = (at.int(&self.terms, number.top)?, at.int(&self.terms, number.bottom)?.max(1));
                if let Some(calendar) = self.model.fields[field].details.calendar() {
                    let value = i64::try_from(top.div_euclid(bottom)).ok()?;
                    // A time of day starts again at midnight.
                    let value = if calendar == Calendar::Time { value.rem_euclid(24 * 60) } else { value };
                    return (at.overflows() == 0).then(|| (Value::Text(calendar.write(value)), true));
                }
                // A column of prices reads better as 4.90 and 12.00 than as 4.9 and 12.
                let (text, exact) = written(top, bottom, if number.bottom == super::Int::ONE { 0 } else { 2 })?;
                (Value::Text(text), exact)
            }
        };
        (at.overflows() == 0).then_some(result)
    }

    pub fn inputs_at(&self, fields: &[usize], point: &[i128]) -> Values {
        let fields = fields.iter().map(|at| (&self.model.fields[*at], point[*at]));
        fields.map(|(field, position)| (field.name.clone(), field.value_at(position))).collect()
    }

    /// "age is 17 and tier is gold".
    pub fn describe(&self, fields: &[usize], point: &[i128]) -> String {
        listing(&fields.iter().map(|at| self.model.fields[*at].describe(point[*at])).collect::<Vec<_>>(), "and")
    }
}
