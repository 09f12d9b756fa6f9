//! Constraints as sentences, and as the form that builds one from pickers.

use super::{Kind, Parameter, Table, labels};
use crate::model::edit::conditions::{Condition, all_of, any_of, compared, conjuncts, is_value, opposite};
use crate::model::edit::{Draft, Edited, negated};
use crate::model::parse_expression;
use crate::model::syntax::{ExprKind, Relation, Statement, StatementKind};
use crate::text::listing;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraint {
    /// Its index in [`Draft::lines`]; `None` for a new one.
    pub line: Option<usize>,
    pub requirements: Vec<String>,
    pub sentence: String,
    pub shape: Shape,
    /// All of these: what is never so, or the part after "if".
    pub when: Vec<Clause>,
    /// All of these: what is always so, or the part after "then".
    pub then: Vec<Clause>,
    /// The condition of its statement, as the model has it.
    pub formula: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    IfThen,
    Never,
    Always,
    /// What is never so, as typed.
    Formula,
    /// What valid rows meet, as typed.
    Validity,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    pub parameter: String,
    pub test: Test,
    pub values: Vec<String>,
    /// The other side of `Test::Compare`: a parameter or a number.
    pub other: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Test {
    /// One of `values`.
    #[default]
    Is,
    IsNot,
    Compare(Relation),
}

impl Test {
    /// Those that suit a parameter.
    pub fn all_for(parameter: &Parameter) -> Vec<Self> {
        let by_value = [Self::Is, Self::IsNot].into_iter().filter(|_| !parameter.values.is_empty());
        by_value
            .chain(Relation::ALL.into_iter().take(if parameter.is_numeric() { 6 } else { 2 }).map(Self::Compare))
            .collect()
    }

    pub fn words(self) -> String {
        match self {
            Self::Is => "is".to_owned(),
            Self::IsNot => "is not".to_owned(),
            Self::Compare(relation) => format!("is {}", relation.words()),
        }
    }
}

impl Clause {
    fn of(table: &Table, condition: &Condition) -> Option<Self> {
        let listed = |part: &Condition| {
            let (at, relation, value) = table.listed(part)?;
            let (Parameter { name, values, .. }, test) =
                (&table.parameters[at], if relation == Relation::Equal { Test::Is } else { Test::IsNot });
            Some(Self { parameter: name.clone(), test, values: vec![values[value].name.clone()], other: String::new() })
        };
        if let ExprKind::Or(parts) = &condition.kind {
            let all: Vec<Self> = parts.iter().map(listed).collect::<Option<_>>()?;
            let is_one = all.iter().all(|each| each.test == Test::Is && each.parameter == all[0].parameter);
            return is_one
                .then(|| Self { values: all.iter().flat_map(|each| each.values.clone()).collect(), ..all[0].clone() });
        }
        listed(condition).or_else(|| {
            let (name, relation, other) = compared(condition)?;
            let parameter = table.parameter(name)?.name.clone();
            let is_known = table.parameter(&other).is_some() || other.parse::<rust_decimal::Decimal>().is_ok();
            is_known.then_some(Self { parameter, test: Test::Compare(relation), values: Vec::new(), other })
        })
    }

    fn all_of(table: &Table, parts: &[Condition]) -> Option<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for part in parts {
            let next = Self::of(table, part)?;
            match all.last_mut() {
                Some(last) if last.parameter == next.parameter && [last.test, next.test] == [Test::IsNot; 2] => {
                    last.values.extend(next.values)
                }
                _ => all.push(next),
            }
        }
        Some(all)
    }

    fn words(&self) -> String {
        let other = match self.test {
            Test::Compare(_) => self.other.clone(),
            _ => listing(&self.values, "or"),
        };
        format!("{} {} {other}", self.parameter, self.test.words())
    }

    fn condition(&self, table: &Table) -> Result<Condition, String> {
        let parameter = table.parameter(&self.parameter).ok_or("Choose a parameter in each line.")?;
        let Test::Compare(relation) = self.test else {
            if self.values.is_empty() {
                return Err(format!("Tick at least one value of “{}”.", parameter.name));
            }
            let any = self.values.iter().map(|value| parameter.is(value)).collect::<Result<_, _>>().map(any_of)?;
            return Ok(if self.test == Test::Is { any } else { opposite(any) });
        };
        let other = match (table.parameter(&self.other), parse_expression(self.other.trim())) {
            (Some(other), _) => ExprKind::Name(other.name.clone()).into(),
            (None, Ok(typed)) => typed,
            _ => return Err(format!("Compare “{}” with a number or with another parameter.", parameter.name)),
        };
        Ok(ExprKind::Compare(relation, Box::new(ExprKind::Name(parameter.name.clone()).into()), other.into()).into())
    }
}

impl Parameter {
    /// The condition that it has a value, which for a range is a number as typed.
    pub fn is(&self, value: &str) -> Result<Condition, String> {
        let name = || Condition::from(ExprKind::Name(self.name.clone()));
        let listed = self.position(value).map(|at| self.values[at].name.as_str());
        match (&self.kind, listed, parse_expression(value).map(|typed| typed.kind)) {
            (Kind::List, Some(value), _) => Ok(is_value(&self.name, Relation::Equal, value)),
            (Kind::Flag, _, Ok(ExprKind::Flag(yes))) => Ok(if yes { name() } else { negated(name()) }),
            (Kind::Range(_), _, Ok(ExprKind::Number(_))) => Ok(is_value(&self.name, Relation::Equal, value.trim())),
            _ => Err(format!("“{value}” is not a value of “{}”.", self.name)),
        }
    }
}

impl Constraint {
    pub(super) fn of(table: &Table, line: usize, statement: &Statement) -> Option<Self> {
        let (StatementKind::Never(condition) | StatementKind::Require(condition)) = &statement.kind else {
            return None;
        };
        let is_never = matches!(statement.kind, StatementKind::Never(_));
        let (when, then) = match conjuncts(condition) {
            [first @ .., last]
                if is_never
                    && let ExprKind::Not(inner) = &last.kind
                    && !matches!(inner.kind, ExprKind::Name(_)) =>
            {
                (first, conjuncts(inner))
            }
            all => (all, &[][..]),
        };
        let clauses = [when, then].map(|parts| Clause::all_of(table, parts));
        let words = |parts, clauses: &Option<Vec<Clause>>| match clauses {
            Some(clauses) => clauses.iter().map(Clause::words).collect::<Vec<_>>().join(" and "),
            None => labels(parts, " and "),
        };
        let (first, second) = (words(when, &clauses[0]), words(then, &clauses[1]));
        let (shape, sentence) = match (when, then) {
            _ if !is_never => (Shape::Validity, format!("Invalid unless {first}")),
            (_, []) => (Shape::Never, format!("Never: {first}")),
            ([], _) => (Shape::Always, format!("Always: {second}")),
            _ => (Shape::IfThen, format!("If {first}, then {second}")),
        };
        let shape = if is_never && clauses.contains(&None) { Shape::Formula } else { shape };
        let [when, then] = clauses.map(Option::unwrap_or_default);
        Some(Self {
            line: Some(line),
            requirements: statement.requirements.clone(),
            sentence,
            shape,
            when,
            then,
            formula: condition.to_string(),
        })
    }

    /// The condition of its statement.
    pub fn condition(&self, table: &Table) -> Result<Condition, String> {
        let all = |clauses: &[Clause]| match clauses {
            [] => Err("Add a condition.".to_owned()),
            _ => clauses.iter().map(|clause| clause.condition(table)).collect::<Result<_, _>>().map(all_of),
        };
        let not_then = || all(&self.then).map(|then| Condition::from(ExprKind::Not(then.into())));
        match self.shape {
            Shape::IfThen => Ok(all_of(vec![all(&self.when)?, not_then()?])),
            Shape::Never => all(&self.when),
            Shape::Always => not_then(),
            _ if self.formula.trim().is_empty() => Err("Give a condition, such as “width + depth > 100”.".to_owned()),
            _ => parse_expression(self.formula.trim()).map_err(|error| error.message),
        }
    }
}

pub fn save(text: &str, constraint: &Constraint) -> Edited {
    let mut draft = Draft::new(text);
    let condition = constraint.condition(&Table::in_draft(&draft))?;
    let kind = if constraint.shape == Shape::Validity {
        StatementKind::Require(condition)
    } else {
        StatementKind::Never(condition)
    };
    match constraint.line {
        Some(line) => *draft.kind_mut(line)? = kind,
        None => draft.add(kind),
    }
    draft.finish()
}
