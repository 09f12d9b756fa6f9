//! Writes syntax trees as model text that parses back to the same tree.

use super::lexer::{TokenKind, is_one_of, tokens};
use super::parser::{FLAG_WORDS, TYPE_WORDS, VERDICT_WORDS};
use super::syntax::*;
use crate::data::{Details, Format, OwnClass};
use std::fmt::{self, Display, Formatter};

/// A name or choice value as it must be written: in quotes, if it needs them.
pub fn quote(name: &str) -> String {
    let parts = tokens(name);
    let words: Vec<&str> = parts.iter().map(|token| token.text).collect();
    let bare = parts.first().is_some_and(|first| first.kind == TokenKind::Word)
        && parts.iter().all(|token| matches!(token.kind, TokenKind::Word | TokenKind::Number))
        && words.join(" ") == name
        && !is_one_of(name, &FLAG_WORDS)
        && !is_one_of(name, &TYPE_WORDS)
        && !is_one_of(name, &VERDICT_WORDS);
    if bare { name.to_owned() } else { in_quotes(name) }
}

pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\"").replace(['\n', '\r'], " "))
}

/// A value in a list as it must be written. A number needs no quotes, if it reads back with the same digits.
pub fn quote_value(value: &str) -> String {
    let is_number = value.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        && super::parse_expression(value)
            .is_ok_and(|parsed| matches!(parsed.kind, ExprKind::Number(number) if number.to_string() == value));
    match is_number {
        true => value.to_owned(),
        // At the start of a list, these words would make it a multiple choice.
        false if value.to_lowercase().starts_with("any of") => in_quotes(value),
        false => quote(value),
    }
}

impl<N> Expr<N> {
    /// The expression as text, with each name as `name` gives it.
    pub fn written(&self, name: &dyn Fn(&N) -> String) -> String {
        let part = |part: &Self, tightness: u8| {
            let text = part.written(name);
            if part.tightness() < tightness { format!("({text})") } else { text }
        };
        let list = |parts: &[Self], tightness: u8, between: &str| {
            parts.iter().map(|each| part(each, tightness)).collect::<Vec<_>>().join(between)
        };
        let own = self.tightness();
        match &self.kind {
            ExprKind::Number(number) => number.to_string(),
            ExprKind::Timed(number, timing) => timing.write(*number),
            ExprKind::Flag(value) => if *value { "yes" } else { "no" }.to_owned(),
            ExprKind::Name(each) => name(each),
            ExprKind::Unknown => "?".to_owned(),
            ExprKind::Applies(id) => format!("applies({id})"),
            // These brackets are for the reader: the parser needs neither pair.
            ExprKind::Not(inner) => format!("not {}", part(inner, 5)),
            ExprKind::Or(parts) => list(parts, 3, " or "),
            ExprKind::And(parts) => list(parts, 3, " and "),
            ExprKind::Compare(relation, left, right) => {
                format!("{} {} {}", part(left, 5), relation.symbol(), part(right, 5))
            }
            ExprKind::Arith(Arith::PercentOf, rate, base) => format!("{}% of {}", part(rate, 8), part(base, 7)),
            ExprKind::Arith(op, left, right) => {
                format!("{} {} {}", part(left, own), op.symbol(), part(right, own + 1))
            }
            ExprKind::Call(Function::Negate, parts) => format!("-{}", list(parts, 8, "")),
            ExprKind::Call(function, parts) => format!("{}({})", function.name(), list(parts, 0, ", ")),
        }
    }

    fn tightness(&self) -> u8 {
        match self.kind {
            ExprKind::Or(_) => 1,
            ExprKind::And(_) => 2,
            ExprKind::Not(_) => 3,
            ExprKind::Compare(..) => 4,
            ExprKind::Arith(Arith::Add | Arith::Subtract, ..) => 5,
            ExprKind::Arith(Arith::PercentOf, ..) | ExprKind::Call(Function::Negate, _) => 7,
            ExprKind::Number(number) if number.is_sign_negative() => 7,
            ExprKind::Arith(..) => 6,
            _ => 8,
        }
    }
}

impl<N, T> Effect<N, T> {
    pub fn written(&self, target: &str, name: &dyn Fn(&N) -> String) -> String {
        match (&self.value.kind, self.op) {
            (ExprKind::Flag(true), None) => target.to_owned(),
            (ExprKind::Flag(false), None) => format!("not {target}"),
            (_, op) => format!("{target} {}= {}", op.map_or("", Arith::symbol), self.value.written(name)),
        }
    }
}

impl Display for Expr<String> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.written(&|name| quote(name)))
    }
}

impl Display for Effect<String> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.written(&quote(&self.target), &|name| quote(name)))
    }
}

impl Display for Branch {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Some(condition) = &self.condition {
            write!(out, "if {condition} then ")?;
        }
        out.write_str(&self.effects.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl Range {
    fn written(&self, details: &Details) -> String {
        let end = |bound: Option<Bound>, mark: &str| {
            bound.map_or_else(String::new, |b| {
                format!("{}{}", if b.excluded { mark } else { "" }, details.written(b.value))
            })
        };
        format!("{}..{}", end(self.low, ">"), end(self.high, "<"))
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.written(&Details::default()))
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (word, range, step) = match self {
            Self::Number { integer: true, range, step } => ("integer", range, *step),
            Self::Number { range, step: None, .. } if *range == Range::default() => ("number", range, None),
            Self::Number { range, step, .. } => ("decimal", range, *step),
            Self::Text(range) => ("text", range, None),
            Self::Flag => return out.write_str("yes/no"),
            Self::Unknown => return out.write_str("?"),
            Self::Choice(values) if values.len() == 1 => return write!(out, "| {}", quote_value(&values[0])),
            Self::Choice(values) => {
                return out.write_str(&values.iter().map(|value| quote_value(value)).collect::<Vec<_>>().join(" | "));
            }
        };
        out.write_str(word)?;
        if *range != Range::default() {
            write!(out, " {range}")?;
        }
        step.map_or(Ok(()), |step| write!(out, " step {step}"))
    }
}

impl Display for Declaration {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let role = ["input", "output", "hidden"][self.role as usize];
        let details = &self.details;
        write!(out, "{role} {}: ", quote(&self.name))?;
        match (details.format, &self.kind) {
            (Some(format), Type::Number { range, .. } | Type::Text(range)) => {
                let (word, before_range) = match format {
                    Format::Selection => (format!("any of {}", Type::Choice(details.options.clone())), ", choose "),
                    _ => (format.word().to_owned(), " "),
                };
                out.write_str(&word)?;
                if *range != Range::default() {
                    write!(out, "{before_range}{}", range.written(details))?;
                }
                match self.kind {
                    Type::Number { step: Some(step), .. } => write!(out, " step {step}")?,
                    Type::Number { integer: true, .. } if details.calendar().is_none() => out.write_str(" step 1")?,
                    _ => {}
                }
            }
            (_, kind) => kind.fmt(out)?,
        }
        self.unit.iter().try_for_each(|unit| write!(out, " unit {}", quote(unit)))?;
        let kinds: Vec<&str> = details.needs.iter().map(|kind| kind.word()).collect();
        let compared: Vec<_> = details.compares.iter().map(|name| quote(name)).collect();
        let clauses = [
            details.required.map(|required| if required { "required" } else { "optional" }.to_owned()),
            details.pattern.as_ref().map(|pattern| format!("pattern {}", in_quotes(pattern))),
            (!kinds.is_empty()).then(|| format!("needs {}", kinds.join(" "))),
            (!compared.is_empty()).then(|| format!("compares {}", compared.join(" and "))),
            details.rejection.then(|| "rejection".to_owned()),
            details.classes.map(|on| format!("classes {}", if on { "all" } else { "none" })),
        ];
        let messages = details.messages.iter();
        let messages = messages
            .map(|(cause, text)| format!("{} {}", format!("error {}", cause.word()).trim_end(), in_quotes(text)));
        clauses.into_iter().flatten().chain(messages).try_for_each(|clause| write!(out, ", {clause}"))
    }
}

impl Display for OwnClass {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let values: Vec<String> = self.values.iter().map(|value| in_quotes(value)).collect();
        let verdict = if self.valid { "valid" } else { "invalid" };
        write!(out, "test class {} for {}: {verdict} {}", in_quotes(&self.name), quote(&self.target), values.join(", "))
    }
}

impl Display for StatementKind {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Field(declaration) => declaration.fmt(out),
            Self::Rule(rule) => {
                let branches: Vec<String> = rule.branches.iter().map(ToString::to_string).collect();
                let lead = ["", "otherwise ", "except ", "else "][rule.lead as usize];
                write!(out, "{lead}{}", branches.join(" else "))
            }
            Self::Require(condition) => write!(out, "require {condition}"),
            Self::Never(condition) => write!(out, "never {condition}"),
            Self::Test(condition) => write!(out, "test {condition}"),
            Self::Option(Setting::ThreeValue(three)) => write!(out, "option boundaries {}", 2 + u8::from(*three)),
            Self::Option(Setting::Skip(technique)) => write!(out, "option skip {}", technique.name()),
            Self::Class(class) => class.fmt(out),
            Self::Option(Setting::Classes(classes)) => write!(out, "option classes {}", classes.name()),
            Self::Option(Setting::Language(code)) => write!(out, "option language {code}"),
            Self::Option(Setting::Columns) => out.write_str("option columns"),
            Self::Option(Setting::Strength(strength)) => write!(out, "option strength {strength}"),
            Self::Option(Setting::Criterion(criterion)) => write!(out, "option criterion {}", criterion.name()),
            Self::Behaviour(behaviour) => behaviour.fmt(out),
            Self::Steering(steering) => steering.fmt(out),
            Self::Broken(names) => write!(out, "? {}", names.join(" ")),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.requirements.is_empty() {
            write!(out, "{}: ", self.requirements.join(", "))?;
        }
        self.kind.fmt(out)?;
        let message = self.message.as_ref().filter(|_| matches!(self.kind, StatementKind::Require(_)));
        message.map_or(Ok(()), |message| write!(out, ", error {}", in_quotes(message)))
    }
}
