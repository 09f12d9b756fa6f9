//! Expressions, by recursive descent.

use super::FLAG_WORDS;
use super::cursor::{Cursor, Parsed};
use crate::data::Timing;
use crate::limits::MAX_NESTING;
use crate::model::lexer::{TokenKind, is_one_of};
use crate::model::syntax::*;
use crate::text::Span;

type Node = Expr<String>;

const RELATIONS: [(&str, Relation); 11] = [
    ("=", Relation::Equal),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<>", Relation::Unequal),
    ("≠", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
];

impl Cursor<'_> {
    /// An expression that ends at one of `stops` or with the line; `Unknown` if it is broken.
    pub fn expression_up_to(&mut self, stops: &[&str]) -> Node {
        let (first, start) = (self.at, self.here());
        let parsed = self.expression().and_then(|expression| match self.peek(0) {
            Some(next) if !is_one_of(next.text, stops) => {
                Err(self.expected(&stops.first().map_or("the end of the line".to_owned(), |stop| format!("“{stop}”"))))
            }
            _ => Ok(expression),
        });
        parsed.unwrap_or_else(|error| {
            self.errors.push(*error);
            (self.at, self.depth) = (first, 0);
            self.skip_to(stops);
            Expr::new(self.since(start), ExprKind::Unknown)
        })
    }

    pub fn expression(&mut self) -> Parsed<Node> {
        self.nested(|this| this.joined("or", ExprKind::Or, |this| this.joined("and", ExprKind::And, Self::negation)))
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.error(format!(
                "This is nested or chained more than {MAX_NESTING} deep. Give a part of it a name with `hidden`."
            )));
        }
        Ok(())
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        let depth = self.depth;
        self.deeper()?;
        let node = parse(self)?;
        self.depth = depth;
        Ok(node)
    }

    fn node(&self, start: Span, kind: ExprKind<String>) -> Node {
        Expr::new(self.since(start), kind)
    }

    fn group(&self, start: Span, mut parts: Vec<Node>, join: fn(Vec<Node>) -> ExprKind<String>) -> Node {
        if parts.len() == 1 { parts.remove(0) } else { self.node(start, join(parts)) }
    }

    pub fn list(&mut self, between: &str, part: fn(&mut Self) -> Parsed<Node>) -> Parsed<Vec<Node>> {
        let mut parts = vec![part(self)?];
        while self.eat(between) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Node>) -> ExprKind<String>,
        part: fn(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Node> {
        let start = self.here();
        let parts = self.list(word, part)?;
        Ok(self.group(start, parts, join))
    }

    fn negation(&mut self) -> Parsed<Node> {
        let start = self.here();
        if !self.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.node(start, ExprKind::Not(Box::new(inner))))
    }

    fn comparison(&mut self) -> Parsed<Node> {
        let start = self.here();
        let mut left = self.sum()?;
        let compare = |relation, left: &Node, right: &Node| {
            Expr::new(left.span.to(right.span), ExprKind::Compare(relation, left.clone().into(), right.clone().into()))
        };
        let negated = self.sees(1, "in") && self.eat("not");
        // These forms copy an operand, so one inside another would double the size with each level.
        let compares = |operand: &Node| {
            let mut found = false;
            operand.walk(&mut |part| found |= matches!(part.kind, ExprKind::Compare(..)));
            found
        };
        if self.sees(0, "in") && compares(&left) {
            return Err(self.expected("“and” or “or”"));
        }
        if self.eat("in") {
            self.expect("(")?;
            let values = self.list(",", Self::sum)?;
            self.expect(")")?;
            let tests = values.iter().map(|value| compare(Relation::Equal, &left, value)).collect();
            let mut any = self.group(start, tests, ExprKind::Or);
            any.span = self.since(start);
            return Ok(if negated { self.node(start, ExprKind::Not(any.into())) } else { any });
        }
        let mut tests = Vec::new();
        while let Some(relation) = self.eat_any(&RELATIONS) {
            if !tests.is_empty() && compares(&left) {
                return Err(self.expected("“and” or “or”"));
            }
            let right = self.sum()?;
            tests.push(compare(relation, &left, &right));
            left = right;
        }
        Ok(if tests.is_empty() { left } else { self.group(start, tests, ExprKind::And) })
    }

    fn sum(&mut self) -> Parsed<Node> {
        self.chain(&[("+", Arith::Add), ("-", Arith::Subtract)], |this| {
            this.chain(&[("*", Arith::Multiply), ("/", Arith::Divide), ("mod", Arith::Remainder)], Self::factor)
        })
    }

    fn chain(&mut self, ops: &[(&str, Arith)], part: fn(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        let (start, depth) = (self.here(), self.depth);
        let mut left = part(self)?;
        while let Some(op) = self.eat_any(ops) {
            self.deeper()?;
            let right = part(self)?;
            left = self.node(start, ExprKind::Arith(op, left.into(), right.into()));
        }
        self.depth = depth;
        Ok(left)
    }

    fn factor(&mut self) -> Parsed<Node> {
        let start = self.here();
        if !self.at_number() && self.eat("-") {
            let inner = self.nested(Self::factor)?;
            return Ok(self.node(start, ExprKind::Call(Function::Negate, vec![inner])));
        }
        let rate = self.primary()?;
        if !self.eat("%") {
            return Ok(rate);
        }
        let hint = "Write `10% of price` for a share, `10` for a value in percent, and `mod` for a remainder.";
        self.expect("of").map_err(|error| error.suggest(hint))?;
        let base = self.nested(Self::factor)?;
        Ok(self.node(start, ExprKind::Arith(Arith::PercentOf, rate.into(), base.into())))
    }

    fn primary(&mut self) -> Parsed<Node> {
        let start = self.here();
        let function = Function::NAMED.into_iter().find(|function| self.sees(0, function.name()));
        let kind = if self.at_number() {
            self.quantity()?
        } else if let Some((calendar, value)) = self.moment()? {
            ExprKind::Timed(value, Timing::Point(calendar))
        } else if self.eat("?") {
            ExprKind::Unknown
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.kind
        } else if self.sees(0, "applies") && self.sees(1, "(") {
            self.at += 2;
            let mut id = String::new();
            while let Some(token) = self.peek(0).filter(|token| token.text != ")") {
                id.push_str(token.text);
                self.at += 1;
            }
            self.expect(")")?;
            ExprKind::Applies(id)
        } else if let Some(function) = function.filter(|_| self.sees(1, "(")) {
            self.at += 2;
            let arguments = self.list(",", Self::expression)?;
            self.expect(")")?;
            ExprKind::Call(function, arguments)
        } else {
            let bare = self.peek(0).is_some_and(|token| token.kind == TokenKind::Word);
            let (name, _) = self.name("a name or a number")?;
            if bare && is_one_of(&name, &FLAG_WORDS) {
                ExprKind::Flag(is_one_of(&name, &FLAG_WORDS[..2]))
            } else {
                ExprKind::Name(name)
            }
        };
        Ok(self.node(start, kind))
    }
}
