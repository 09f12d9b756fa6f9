//! A plain interpreter of a small part of the language, written apart from the engine.

use rust_decimal::{Decimal, RoundingStrategy};
use std::fmt;

/// Stands for the number of broken rules where none is known to be broken, and one has no value.
pub const VALIDITY_UNKNOWN: usize = usize::MAX;

/// Fields are named by their index: the inputs, and then the results in the order they are worked out.
#[derive(Clone, Debug)]
pub enum Term {
    Number(Decimal),
    Field(usize),
    Op(&'static str, Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Lead {
    Default,
    OtherwiseIf,
    If,
    ElseIf,
    Add,
    Except,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub lead: Lead,
    pub condition: Term,
    pub value: Term,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub low: i64,
    pub high: i64,
    /// Values are whole multiples of this.
    pub step: Decimal,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub hidden: bool,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub inputs: Vec<Input>,
    pub results: Vec<Outcome>,
    pub requires: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    Value(Decimal),
    Gap,
    Conflict,
    Unknown,
}

impl Found {
    pub fn value(self) -> Option<Decimal> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

impl Term {
    /// Conditions are 1 or 0.
    fn value(&self, fields: &[Found]) -> Option<Decimal> {
        let (op, parts) = match self {
            Self::Number(number) => return Some(*number),
            Self::Field(at) => return fields[*at].value(),
            Self::Op(op, parts) => (*op, parts),
        };
        let values: Vec<Option<Decimal>> = parts.iter().map(|part| part.value(fields)).collect();
        let flag = |holds: bool| Decimal::from(u8::from(holds));
        if let "and" | "or" = op {
            let deciding = Some(flag(op == "or"));
            return if values.contains(&deciding) {
                deciding
            } else {
                (!values.contains(&None)).then(|| flag(op == "and"))
            };
        }
        let (a, b) = (values[0]?, (*values.last()?)?);
        Some(match op {
            "not" => flag(a.is_zero()),
            "<" => flag(a < b),
            "<=" => flag(a <= b),
            ">" => flag(a > b),
            ">=" => flag(a >= b),
            "=" => flag(a == b),
            "!=" => flag(a != b),
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a.checked_div(b)?,
            "mod" => (a.checked_rem(b)? + b) % b,
            "min" => a.min(b),
            "max" => a.max(b),
            "abs" => a.abs(),
            "floor" => a.floor(),
            "ceil" => a.ceil(),
            "round" => a.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero),
            _ => unreachable!("{op}"),
        })
    }

    fn holds(&self, fields: &[Found]) -> Option<bool> {
        self.value(fields).map(|value| !value.is_zero())
    }
}

fn work_out(rules: &[Rule], fields: &[Found]) -> Found {
    let mut firing = Vec::new();
    let mut reached = Some(true);
    for rule in rules {
        let holds = if rule.lead == Lead::Default { Some(true) } else { rule.condition.holds(fields) };
        let and = |a: Option<bool>, b: Option<bool>| {
            if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
        };
        let from = if rule.lead == Lead::ElseIf { reached } else { Some(true) };
        firing.push(and(from, holds));
        reached = and(from, holds.map(|holds| !holds));
    }
    let mut found = Found::Gap;
    for level in [&[Lead::Default][..], &[Lead::OtherwiseIf], &[Lead::If, Lead::ElseIf]] {
        let live =
            rules.iter().zip(&firing).filter(|(rule, fires)| level.contains(&rule.lead) && **fires != Some(false));
        let values: Vec<Option<Decimal>> = live.map(|(rule, fires)| fires.and(rule.value.value(fields))).collect();
        let known: Vec<Decimal> = values.iter().copied().flatten().collect();
        found = match known.first() {
            _ if values.is_empty() => found,
            Some(first) if known.iter().any(|other| other != first) => Found::Conflict,
            Some(first) if known.len() == values.len() => Found::Value(*first),
            _ => Found::Unknown,
        };
    }
    for (rule, fires) in
        rules.iter().zip(firing).filter(|(rule, fires)| rule.lead >= Lead::Add && *fires != Some(false))
    {
        found = match (fires.and(rule.value.value(fields)), found) {
            (Some(value), _) if rule.lead == Lead::Except => Found::Value(value),
            (Some(value), Found::Value(before)) => Found::Value(before + value),
            (_, Found::Value(_)) => Found::Unknown,
            (_, open) => open,
        };
    }
    found
}

impl Spec {
    /// How many limits and validity rules the input breaks, and every result.
    pub fn run(&self, inputs: &[Decimal]) -> (usize, Vec<Found>) {
        let mut fields: Vec<Found> = inputs.iter().map(|value| Found::Value(*value)).collect();
        for result in &self.results {
            fields.push(work_out(&result.rules, &fields));
        }
        let outside = |(input, value): &(&Input, &Decimal)| {
            !(input.low.into()..=input.high.into()).contains(&(**value / input.step))
        };
        let broken = self.requires.iter().filter(|require| require.holds(&fields) == Some(false)).count();
        let broken = broken + self.inputs.iter().zip(inputs).filter(outside).count();
        let unknown = broken == 0 && self.requires.iter().any(|require| require.holds(&fields).is_none());
        (if unknown { VALIDITY_UNKNOWN } else { broken }, fields.split_off(inputs.len()))
    }

    /// Every input within the limits.
    pub fn points(&self) -> Vec<Vec<Decimal>> {
        self.inputs.iter().fold(vec![Vec::new()], |points, input| {
            let values = || (input.low..=input.high).map(|position| input.step * Decimal::from(position));
            points.iter().flat_map(|point| values().map(|value| [&point[..], &[value]].concat())).collect()
        })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let texts = |parts: &[Term]| parts.iter().map(Term::to_string).collect::<Vec<_>>();
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Field(at) => write!(out, "f{at}"),
            Self::Op(op @ ("not" | "min" | "max" | "abs" | "floor" | "ceil" | "round"), parts) => {
                write!(out, "{op}({})", texts(parts).join(", "))
            }
            Self::Op(op, parts) => write!(out, "({})", texts(parts).join(&format!(" {op} "))),
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (at, Input { low, high, step }) in self.inputs.iter().enumerate() {
            let [low, high] = [low, high].map(|end| step * Decimal::from(*end));
            writeln!(out, "input f{at}: decimal {low}..{high} step {step}")?;
        }
        for (at, result) in (self.inputs.len()..).zip(&self.results) {
            writeln!(out, "{} f{at}: number", if result.hidden { "hidden" } else { "output" })?;
            for Rule { lead, condition, value } in &result.rules {
                let start = ["", "otherwise if", "if", "else if", "if", "except if"][*lead as usize];
                let start = if start.is_empty() { String::new() } else { format!("{start} {condition} then ") };
                writeln!(out, "{start}f{at} {}= {value}", if *lead == Lead::Add { "+" } else { "" })?;
            }
        }
        self.requires.iter().try_for_each(|require| writeln!(out, "require {require}"))
    }
}
