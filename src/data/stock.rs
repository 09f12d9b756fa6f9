//! All the values that one input can be given in a test, each with its position.

use super::{Calendar, Format, Pattern};
use crate::limits::MAX_TEXT_LENGTH;
use crate::logic::{Interval, UNBOUNDED};
use crate::model::Field;
use crate::model::syntax::Type;
use crate::value::Value;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

#[derive(Clone, Debug)]
pub struct Stock {
    /// Bounds the ordinary positions.
    pub span: Interval,
    /// The position of an everyday valid value.
    pub usual: i128,
    /// Ordinary positions within the limits that are invalid all the same, as no text of that length is well-formed.
    pub holes: Vec<i128>,
    pub classes: Vec<Class>,
    /// Whether its pattern allows texts longer than any that is tested.
    pub endless: bool,
    /// Whether it takes its text from another input, and so has no valid values of its own to test.
    pub follows: bool,
    pub(super) pattern: Option<Pattern>,
}

impl Default for Stock {
    fn default() -> Self {
        Self {
            span: Interval::ALL,
            usual: 0,
            holes: Vec::new(),
            classes: Vec::new(),
            endless: false,
            follows: false,
            pattern: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Class {
    /// Follows "is".
    pub label: String,
    pub text: String,
    pub position: i128,
    pub verdict: Verdict,
    /// Whether a test is owed to it. Otherwise it is there for rules, or for the user's own tests, to reach.
    pub tested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Left empty, though it is required.
    Missing,
    Malformed,
    /// An ordinary value outside the limits.
    Outside,
    /// Left empty, as it may be.
    Omitted,
    Valid,
    /// Valid, and to be kept and shown as plain text.
    Kept,
}

/// What a condition can ask about an input besides its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Empty,
    Malformed,
    /// That the option with this index is chosen.
    Has(usize),
}

impl Verdict {
    pub fn is_valid(self) -> bool {
        self >= Self::Omitted
    }
}

impl Stock {
    /// The classes that are no ordinary values.
    pub fn specials(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(|class| class.position < self.span.low)
    }

    pub fn special(&self, position: i128) -> Option<&Class> {
        (position < self.span.low).then(|| self.specials().find(|class| class.position == position))?
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.classes.iter().any(|class| class.verdict == verdict)
    }

    /// The special positions of the classes that `wanted` picks, joined into runs.
    pub fn runs(&self, wanted: impl Fn(&Class) -> bool) -> Vec<Interval> {
        runs(self.specials().filter(|class| wanted(class)).map(|class| class.position).collect())
    }
}

fn runs(mut positions: Vec<i128>) -> Vec<Interval> {
    positions.sort_unstable();
    positions.chunk_by(|a, b| a + 1 == *b).map(|run| Interval::new(run[0], run[run.len() - 1])).collect()
}

impl Field {
    /// The positions of its ordinary values, valid or not.
    pub fn positions(&self) -> Interval {
        self.stock.span.meet(match &self.kind {
            Type::Number { .. } => Interval::ALL,
            Type::Text(_) => Interval::new(0, 2 * MAX_TEXT_LENGTH as i128),
            Type::Choice(values) => Interval::new(0, values.len() as i128 - i128::from(!self.has_closed_list())),
            _ => Interval::new(0, 1),
        })
    }

    /// The positions that its range allows.
    pub fn stated_positions(&self) -> Interval {
        let (Type::Number { range, .. } | Type::Text(range)) = self.kind else { return Interval::ALL };
        let end = |bound: Option<_>, up| bound.and_then(|bound| self.grid.inside(bound, up).to_i128());
        Interval::new(end(range.low, true).unwrap_or(-UNBOUNDED), end(range.high, false).unwrap_or(UNBOUNDED))
    }

    pub fn valid_positions(&self) -> Interval {
        self.positions().meet(self.stated_positions())
    }

    /// Whether its values lie along a line: numbers, dates, or lengths.
    pub fn is_measured(&self) -> bool {
        matches!(self.kind, Type::Number { .. } | Type::Text(_)) && !self.details.format.is_some_and(Format::is_fixed)
    }

    /// The word for its type that a class of the user's own can name.
    pub fn type_word(&self) -> &'static str {
        match (self.details.format, &self.kind) {
            (Some(format), _) => format.word(),
            (_, Type::Number { integer: true, .. }) => "integer",
            (_, Type::Number { .. }) => "decimal",
            (_, Type::Text(_)) => "text",
            _ => "",
        }
    }

    /// The positions at which `test` holds.
    pub fn positions_where(&self, test: Test) -> Vec<Interval> {
        let (stock, ordinary) = (&self.stock, self.positions());
        let (special, ordinary) = match test {
            Test::Empty => {
                let none = matches!(self.kind, Type::Text(_)).then_some(ordinary.meet(Interval::only(0)));
                (stock.runs(|class| matches!(class.verdict, Verdict::Missing | Verdict::Omitted)), Vec::from_iter(none))
            }
            Test::Malformed => (stock.runs(|class| class.verdict == Verdict::Malformed), runs(stock.holes.clone())),
            Test::Has(option) => (
                stock.runs(|class| self.chosen(&class.text).is_some_and(|chosen| chosen.contains(&option))),
                vec![Interval::new(option as i128 + 1, ordinary.high)],
            ),
        };
        special.into_iter().chain(ordinary).filter(|run| !run.is_empty()).collect()
    }

    /// The length of a special value, or how many options it chooses.
    pub fn size_at(&self, class: &Class) -> i128 {
        if class.verdict == Verdict::Omitted { 0 } else { self.size_of(&class.text) as i128 }
    }

    /// What a malformed value fails to be; it follows "must".
    pub fn form_demanded(&self) -> String {
        let details = &self.details;
        let form = match (&details.pattern, details.format, &self.kind) {
            (Some(pattern), ..) => Some(format!("match {pattern}")),
            (_, Some(Format::Selection), _) => Some("be chosen from its list".to_owned()),
            (_, Some(Format::Password | Format::Address), _) | (_, None, Type::Text(_)) => None,
            (_, Some(Format::Username), _) => Some("have only letters, digits, dots, hyphens and underscores".into()),
            (_, Some(format @ Format::Moment(_)), _) if self.grid.step > Decimal::ONE => {
                Some(format!("be {} in its steps", format.one()))
            }
            (_, Some(format), Type::Text(_) | Type::Number { integer: true, .. }) => {
                Some(format!("be a valid {}", format.noun()))
            }
            (.., Type::Number { integer: true, step: None, .. }) => Some("be a whole number".to_owned()),
            _ => Some(format!("be a number in steps of {}", self.grid.step)),
        };
        let needs = (!details.needs.is_empty()).then(|| format!("have {}", details.needed()));
        let all: Vec<String> = form.into_iter().chain(needs).collect();
        if all.is_empty() { "be a value that is accepted".to_owned() } else { all.join(" and ") }
    }

    pub(super) fn is_same(&self, a: &str, b: &str) -> bool {
        a == b || self.details.is_selection() && self.chosen(a).is_some() && self.chosen(a) == self.chosen(b)
    }

    /// The position of any value, ordinary or not, or why it has none.
    pub fn position_of(&self, value: &Value) -> Result<i128, String> {
        let (stock, text) = (&self.stock, value.to_string());
        let same = stock.specials().find(|class| self.is_same(&class.text, &text));
        // Any run of spaces is the blank class if there is one, and else counts as empty.
        let missing = || stock.specials().filter(|class| class.text.trim().is_empty() && text.trim().is_empty()).last();
        if let Some(class) = same.or_else(missing) {
            return Ok(class.position);
        }
        let malformed = stock.specials().filter(|class| class.verdict == Verdict::Malformed).last();
        let malformed = malformed.map(|class| class.position);
        if let Type::Text(_) = self.kind {
            let (size, ordinary) = (self.size_of(&text) as i128, self.positions());
            return match malformed.filter(|_| !self.is_well_formed(&text)) {
                _ if !self.stated_positions().contains(size) && ordinary.contains(size) => Ok(size),
                _ if text.is_empty() && ordinary.low > 0 => {
                    Err(format!("The requirements do not say whether “{}” can be empty.", self.name))
                }
                Some(position) => Ok(position),
                None => Ok(size.clamp(ordinary.low, ordinary.high)),
            };
        }
        let is_assumed = matches!(self.kind, Type::Number { integer: false, step: None, .. })
            && self.details.format != Some(Format::Currency)
            && text.trim().parse::<Decimal>().is_ok();
        let is_ambiguous = matches!(Calendar::read(&text), Some(Err(super::Misspelt::Ambiguous(_))));
        match self.ordinary_position(value) {
            Ok(position) if self.positions().contains(position) || self.choices().len() as i128 == position => {
                Ok(position)
            }
            Ok(_) => Err(format!("{text} is too far out for “{}” to be tested with.", self.name)),
            Err(problem) => {
                malformed.filter(|_| !is_assumed && !is_ambiguous && !text.trim().is_empty()).ok_or(problem)
            }
        }
    }
}
