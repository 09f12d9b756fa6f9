//! The tree of a model text. Broken text still has one: what cannot be parsed is `Unknown`.

use super::behaviour::syntax::Behaviour;
use super::combining::syntax::Steering;

use crate::data::{Classes, Details, OwnClass, Timing};
use crate::options::Criterion;
use crate::technique::Technique;
use crate::text::Span;
use rust_decimal::Decimal;

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The line, with its requirement ids but without its comment and line break.
    pub span: Span,
    pub requirements: Vec<String>,
    pub kind: StatementKind,
    /// For a validity rule: what is shown when input breaks it.
    pub message: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    Field(Declaration),
    Rule(RuleSyntax),
    Require(Expr<String>),
    Never(Expr<String>),
    Test(Expr<String>),
    Class(OwnClass),
    Option(Setting),
    Behaviour(Behaviour),
    Steering(Steering),
    /// A line that could not be parsed, with the names that it mentions.
    Broken(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub role: Role,
    pub name: String,
    pub kind: Type,
    pub unit: Option<String>,
    pub details: Details,
}

impl Statement {
    /// One that is in no text yet.
    pub fn new(requirements: Vec<String>, kind: StatementKind) -> Self {
        Self { span: Span::default(), requirements, kind, message: None }
    }
}

impl Declaration {
    /// One that is in no text yet, with no unit or details.
    pub fn new(role: Role, name: &str, kind: Type) -> Self {
        Self { role, name: name.to_owned(), kind, unit: None, details: Details::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    Hidden,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Number {
        integer: bool,
        range: Range,
        step: Option<Decimal>,
    },
    Flag,
    Choice(Vec<String>),
    /// The range is that of the length.
    Text(Range),
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    pub low: Option<Bound>,
    pub high: Option<Bound>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    pub value: Decimal,
    pub excluded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    ThreeValue(bool),
    Skip(Technique),
    Columns,
    Strength(usize),
    Criterion(Criterion),
    Classes(Classes),
    /// That of explanations and findings, by its code.
    Language(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleSyntax {
    pub lead: Lead,
    /// One, and one more for each `else` on the line.
    pub branches: Vec<Branch>,
}

/// The word in front of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    None,
    Otherwise,
    Except,
    /// The line continues the rule before it.
    Else,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub span: Span,
    pub condition: Option<Expr<String>>,
    pub effects: Vec<Effect<String>>,
}

/// `N` is a name as written, or what the checker resolved it to.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect<N, T = N> {
    pub span: Span,
    pub target: T,
    /// `Some` for `+=`, `-=` and `*=`.
    pub op: Option<Arith>,
    /// `Flag` for a bare or negated name.
    pub value: Expr<N>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr<N> {
    pub span: Span,
    pub kind: ExprKind<N>,
}

/// `x in (a, b)` is parsed as an `Or` of equalities, and `1 < x < 5` as an `And`.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind<N> {
    Number(Decimal),
    /// A date, a time or a period.
    Timed(Decimal, Timing),
    Flag(bool),
    Name(N),
    Unknown,
    Applies(String),
    Not(Box<Expr<N>>),
    And(Vec<Expr<N>>),
    Or(Vec<Expr<N>>),
    Compare(Relation, Box<Expr<N>>, Box<Expr<N>>),
    Arith(Arith, Box<Expr<N>>, Box<Expr<N>>),
    Call(Function, Vec<Expr<N>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arith {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    PercentOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Round,
    Floor,
    Ceil,
    Min,
    Max,
    Abs,
    Length,
    /// Of the options that are chosen.
    Count,
    /// Written as a minus sign.
    Negate,
}

impl Relation {
    pub const ALL: [Self; 6] = [Self::Equal, Self::Unequal, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub fn symbol(self) -> &'static str {
        ["=", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    /// As it follows "is".
    pub fn words(self) -> &'static str {
        ["equal to", "other than", "less than", "at most", "more than", "at least"][self as usize]
    }

    /// The relation that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        [Self::Unequal, Self::Equal, Self::AtLeast, Self::Greater, Self::AtMost, Self::Less][self as usize]
    }

    /// The same relation with its sides swapped.
    pub fn mirrored(self) -> Self {
        [Self::Equal, Self::Unequal, Self::Greater, Self::AtLeast, Self::Less, Self::AtMost][self as usize]
    }
}

impl Arith {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "mod", "% of"][self as usize]
    }
}

impl Function {
    /// Those that are written by name.
    pub const NAMED: [Self; 8] =
        [Self::Round, Self::Floor, Self::Ceil, Self::Min, Self::Max, Self::Abs, Self::Length, Self::Count];

    pub fn name(self) -> &'static str {
        ["round", "floor", "ceil", "min", "max", "abs", "length", "count", "-"][self as usize]
    }
}

impl<N> Expr<N> {
    pub fn new(span: Span, kind: ExprKind<N>) -> Self {
        Self { span, kind }
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Not(inner) => vec![inner],
            ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Call(_, parts) => parts.iter().collect(),
            ExprKind::Compare(_, left, right) | ExprKind::Arith(_, left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            ExprKind::Not(inner) => vec![inner],
            ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Call(_, parts) => parts.iter_mut().collect(),
            ExprKind::Compare(_, left, right) | ExprKind::Arith(_, left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    /// Calls `visit` on this expression and all inside it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }
}

/// So that trees can be built for printing, where places do not matter.
impl<N> From<ExprKind<N>> for Expr<N> {
    fn from(kind: ExprKind<N>) -> Self {
        Self::new(Span::default(), kind)
    }
}
