//! A constraint as `never` statements. What a model cannot compare as PICT does, such as texts by their order or
//! by a pattern, becomes the list of values for which it holds.

use super::constraint::{Atom, Constraint, Node};
use super::parameters::{Parameter, Parameters, Value, number};
use super::{Notes, did_you_mean};
use crate::limits::MAX_PICT_COMPARISONS;
use crate::model::edit::conditions::{Condition, all_of, any_of, is_value, opposite, unless};
use crate::model::edit::key;
use crate::model::parse_expression;
use crate::model::syntax::{ExprKind, Relation};
use rustc_hash::FxHashSet;
use std::cmp::Ordering;

type Translated = Result<Condition, String>;

pub struct Translator<'a> {
    parameters: &'a Parameters,
    comparisons: usize,
}

impl<'a> Translator<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Self { parameters, comparisons: 0 }
    }

    pub fn statements(&mut self, id: &str, constraint: &Constraint, notes: &mut Notes) -> Result<Vec<String>, String> {
        let mut part = |node: &Node| self.condition(node, notes).map_err(|why| notes.refusal(why));
        let condition = constraint.condition.as_ref().map(&mut part).transpose()?;
        let mut forbidden = vec![unless(condition.clone(), part(&constraint.then)?)];
        if let Some(otherwise) = &constraint.otherwise {
            forbidden.push(unless(condition.map(opposite), part(otherwise)?));
        }
        forbidden.retain(|condition| condition.kind != ExprKind::Flag(false));
        if forbidden.is_empty() {
            return Ok(vec![format!("# {id}, from line {}, rules nothing out.", notes.line)]);
        }
        Ok(forbidden.iter().map(|condition| format!("{id}: never {condition}")).collect())
    }

    fn condition(&mut self, node: &Node, notes: &mut Notes) -> Translated {
        let mut all =
            |parts: &[Node]| parts.iter().map(|part| self.condition(part, notes)).collect::<Result<Vec<_>, _>>();
        match &node.kind {
            ExprKind::And(parts) => all(parts).map(all_of),
            ExprKind::Or(parts) => all(parts).map(any_of),
            ExprKind::Not(inner) => self.condition(inner, notes).map(opposite),
            ExprKind::Compare(relation, left, right) => self.comparison(*relation, left, right, notes),
            ExprKind::Name(Atom::Negative(name)) => {
                let parameters = self.parameters;
                let asked =
                    if name.is_empty() { &parameters.all } else { std::slice::from_ref(parameters.named(name)?) };
                asked
                    .iter()
                    .map(|each| self.values_where(each, |value| value.invalid))
                    .collect::<Result<_, _>>()
                    .map(any_of)
            }
            _ => Err("Expected a comparison, such as [Size] > 10 or [OS] = \"Linux\".".to_owned()),
        }
    }

    fn comparison(&mut self, relation: Relation, left: &Node, right: &Node, notes: &mut Notes) -> Translated {
        let parameters = self.parameters;
        let named = |side: &Node| match &side.kind {
            ExprKind::Name(Atom::Parameter(name)) => parameters.named(name).map(Some),
            _ => Ok(None),
        };
        match (named(left)?, named(right)?, &left.kind, &right.kind) {
            (Some(first), Some(second), ..) => self.between(first, relation, second),
            (Some(parameter), _, _, ExprKind::Name(Atom::Pattern(pattern))) => {
                let wanted: Vec<char> = parameters.compared(pattern).chars().collect();
                let matching = self.values_where(parameter, |value| is_like(&value.compared, &wanted))?;
                if matching.kind == ExprKind::Flag(false) {
                    notes.warn(format!("No value of “{}” is like “{pattern}”.", parameter.name));
                }
                Ok(matching)
            }
            (Some(parameter), _, _, ExprKind::Name(Atom::Text(text) | Atom::Number(text))) => {
                self.with_value(parameter, relation, text, notes)
            }
            (_, Some(parameter), ExprKind::Name(Atom::Text(text) | Atom::Number(text)), _) => {
                self.with_value(parameter, relation.mirrored(), text, notes)
            }
            _ => Ok(ExprKind::Compare(relation, self.operand(left)?.into(), self.operand(right)?.into()).into()),
        }
    }

    /// A side of a calculation.
    fn operand(&self, node: &Node) -> Translated {
        Ok(match &node.kind {
            ExprKind::Name(Atom::Parameter(name)) => match self.parameters.named(name)? {
                parameter if is_calculable(parameter) => ExprKind::Name(parameter.name.clone()),
                _ => return Err(format!("“{name}” has values that are not plain numbers, so it can only be compared with a value or a parameter.")),
            },
            ExprKind::Name(Atom::Number(text)) => plain_number(text).ok_or_else(|| format!("{text} has too many digits to calculate with."))?,
            ExprKind::Name(Atom::Text(text) | Atom::Pattern(text)) => return Err(format!("“{text}” is text, and can only be compared with a parameter.")),
            ExprKind::Arith(op, left, right) => ExprKind::Arith(*op, self.operand(left)?.into(), self.operand(right)?.into()),
            ExprKind::Call(function, parts) => ExprKind::Call(*function, vec![self.operand(&parts[0])?]),
            _ => return Err("Join conditions with AND or OR.".to_owned()),
        }
        .into())
    }

    fn with_value(&mut self, parameter: &Parameter, relation: Relation, text: &str, notes: &mut Notes) -> Translated {
        let is_ordered = !relation.is_equality();
        let (name, amount, compared) = (&parameter.name, number(text.trim()), self.parameters.compared(text));
        if is_ordered && parameter.is_numeric && amount.is_none() {
            return Err(format!("“{name}” holds numbers, and “{text}” is none."));
        }
        if is_ordered && let Some(limit) = plain_number(text).filter(|_| is_calculable(parameter)) {
            return Ok(ExprKind::Compare(
                relation,
                Box::new(ExprKind::Name(name.clone()).into()),
                Box::new(limit.into()),
            )
            .into());
        }
        if is_ordered
            && amount.is_some()
            && let Some(odd) = parameter.values.iter().find(|value| value.number.is_none())
        {
            notes.warn(format!(
                "“{name}” is compared as text, in which 10 comes before 9, since its value “{}” is no number.",
                odd.name
            ));
        }
        let order = |value: &Value| match value.number.zip(amount).filter(|_| parameter.is_numeric) {
            Some((own, other)) => own.partial_cmp(&other).unwrap_or(Ordering::Equal),
            None => value.compared.cmp(&compared),
        };
        if is_ordered {
            return self.values_where(parameter, |value| holds(relation, order(value)));
        }
        self.spend(parameter.values.len())?;
        let same: Vec<_> = parameter.values.iter().filter(|value| order(value).is_eq()).collect();
        if same.is_empty() {
            let likely = did_you_mean(text, parameter.values.iter().map(|value| value.name.as_str()));
            notes.warn(format!("“{text}” is not a value of “{name}”, so no row has it.{likely}"));
        }
        let equal = any_of(same.iter().map(|value| is_value(name, Relation::Equal, &value.name)).collect());
        Ok(if relation == Relation::Equal { equal } else { opposite(equal) })
    }

    fn between(&mut self, first: &Parameter, relation: Relation, second: &Parameter) -> Translated {
        let order =
            |a: &Value, b: &Value| match a.number.zip(b.number).filter(|_| first.is_numeric && second.is_numeric) {
                Some((a, b)) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
                None => a.compared.cmp(&b.compared),
            };
        self.spend(first.values.len().saturating_mul(second.values.len()))?;
        let model_agrees = if relation.is_equality() {
            let keys =
                |parameter: &Parameter| parameter.values.iter().map(|value| key(&value.name)).collect::<Vec<_>>();
            let (own, other) = (keys(first), keys(second));
            let is_distinct = |keys: &[String]| keys.iter().collect::<FxHashSet<_>>().len() == keys.len();
            let agrees = |(a, a_key): (&Value, &String)| {
                second.values.iter().zip(&other).all(|(b, b_key)| order(a, b).is_eq() == (a_key == b_key))
            };
            is_distinct(&own)
                && is_distinct(&other)
                && !own.contains(&key(&second.name))
                && first.values.iter().zip(&own).all(agrees)
        } else {
            is_calculable(first) && is_calculable(second)
        };
        if model_agrees {
            let [first, second] = [first, second].map(|side| Box::new(ExprKind::Name(side.name.clone()).into()));
            return Ok(ExprKind::Compare(relation, first, second).into());
        }
        let mut cases = Vec::new();
        for own in &first.values {
            let others = self.values_where(second, |other| holds(relation, order(own, other)))?;
            cases.push(all_of(vec![is_value(&first.name, Relation::Equal, &own.name), others]));
        }
        Ok(any_of(cases))
    }

    /// Names the values that pass, or those that do not if they are fewer.
    fn values_where(&mut self, parameter: &Parameter, passes: impl Fn(&Value) -> bool) -> Translated {
        let (taken, left): (Vec<_>, Vec<_>) = parameter.values.iter().partition(|value| passes(value));
        // A value that is named costs memory as well as time.
        self.spend(parameter.values.len() + 100 * taken.len().min(left.len()))?;
        let each = |values: Vec<&Value>, relation| {
            values.iter().map(|value| is_value(&parameter.name, relation, &value.name)).collect()
        };
        Ok(if taken.len() <= left.len() {
            any_of(each(taken, Relation::Equal))
        } else {
            all_of(each(left, Relation::Unequal))
        })
    }

    fn spend(&mut self, comparisons: usize) -> Result<(), String> {
        self.comparisons = self.comparisons.saturating_add(comparisons);
        if self.comparisons > MAX_PICT_COMPARISONS {
            return Err("The constraints up to here compare too many values. Split the model.".to_owned());
        }
        Ok(())
    }
}

/// The number as a model writes it, if it can.
fn plain_number(text: &str) -> Option<ExprKind<String>> {
    let read = |text: &str| Some(parse_expression(text).ok()?.kind).filter(|kind| matches!(kind, ExprKind::Number(_)));
    read(text).or_else(|| read(&number(text)?.to_string()))
}

fn is_calculable(parameter: &Parameter) -> bool {
    let is_plain =
        |name: &str| name.len() <= crate::limits::MAX_DIGITS && name.parse::<rust_decimal::Decimal>().is_ok();
    parameter.is_numeric
        && parameter.values.iter().all(|value| !value.name.contains(['e', 'E']) && is_plain(&value.name))
}

fn holds(relation: Relation, order: Ordering) -> bool {
    [order.is_eq(), order.is_ne(), order.is_lt(), order.is_le(), order.is_gt(), order.is_ge()][relation as usize]
}

/// `*` stands for any characters and `?` for one.
fn is_like(text: &str, pattern: &[char]) -> bool {
    let text: Vec<char> = text.chars().collect();
    let (mut at, mut wanted, mut star) = (0, 0, None);
    while at < text.len() {
        match (pattern.get(wanted), star) {
            (Some('*'), _) => (wanted, star) = (wanted + 1, Some((wanted + 1, at))),
            (Some(&letter), _) if letter == '?' || letter == text[at] => (at, wanted) = (at + 1, wanted + 1),
            (_, Some((after, from))) => (at, wanted, star) = (from + 1, after, Some((after, from + 1))),
            _ => return false,
        }
    }
    pattern[wanted..].iter().all(|letter| *letter == '*')
}
