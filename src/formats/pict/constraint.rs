//! The syntax of a constraint: PICT's own, and arithmetic.

use super::at_line;
use crate::limits::MAX_NESTING;
use crate::model::syntax::{Arith, Expr, ExprKind, Function, Relation};

pub type Node = Expr<Atom>;

/// `IN` is parsed as an `Or` of equalities, and `LIKE` as equality with a pattern.
#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Parameter(String),
    Text(String),
    /// As written, since PICT takes numbers that a model does not.
    Number(String),
    Pattern(String),
    /// `IsNegative(name)`; with no name, of any parameter.
    Negative(String),
}

pub struct Constraint {
    pub condition: Option<Node>,
    pub then: Node,
    pub otherwise: Option<Node>,
}

const RELATIONS: [(&str, Relation); 8] = [
    ("<>", Relation::Unequal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

/// What ends a name or a text that starts with `opener`. Word processors curl the quotes.
pub fn closer(opener: char) -> Option<char> {
    [('[', ']'), ('"', '"'), ('“', '”')].into_iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

/// The constraint at the start of `text`, which is on line `line`, and its length.
pub fn parse(text: &str, line: usize) -> Result<(Constraint, usize), String> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    match parser.constraint() {
        Ok(constraint) => Ok((constraint, parser.at)),
        Err(message) => Err(at_line(line + text[..parser.at].matches('\n').count(), &message)),
    }
}

type Parsed<T = Node> = Result<T, String>;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// What follows the white space and comments ahead.
    fn ahead(&self) -> &'a str {
        let mut rest = self.text[self.at..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, after)| after).trim_start();
        }
        rest
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let rest = self.ahead();
        let Some((found, after)) = rest.split_at_checked(wanted.len()) else { return false };
        let fits = found.eq_ignore_ascii_case(wanted);
        if fits {
            self.at = self.text.len() - after.len();
        }
        fits
    }

    fn expect(&mut self, wanted: &str) -> Parsed<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("“{wanted}”"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.ahead().split_whitespace().next() {
            Some(found) => format!("Expected {what}, but found “{}”.", found.chars().take(40).collect::<String>()),
            None => format!("Expected {what}, but the file ends."),
        }
    }

    fn constraint(&mut self) -> Parsed<Constraint> {
        let condition = self.eat("IF").then(|| self.predicate()).transpose()?;
        if condition.is_some() {
            self.expect("THEN")?;
        }
        let then = self.predicate()?;
        let otherwise = (condition.is_some() && self.eat("ELSE")).then(|| self.predicate()).transpose()?;
        if !self.ahead().is_empty() {
            self.expect(";")?;
        }
        Ok(Constraint { condition, then, otherwise })
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        // The model's own limit must hold for what this becomes.
        let most = MAX_NESTING / 2;
        if self.depth > most { Err(format!("This is nested or chained more than {most} deep.")) } else { Ok(()) }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.deeper()?;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn list(&mut self, between: &str, part: fn(&mut Self) -> Parsed) -> Parsed<Vec<Node>> {
        let mut parts = vec![part(self)?];
        while self.eat(between) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn predicate(&mut self) -> Parsed {
        let all = |this: &mut Self| Ok(grouped(this.list("AND", Self::clause)?, ExprKind::And));
        self.nested(|this| Ok(grouped(this.list("OR", all)?, ExprKind::Or)))
    }

    fn clause(&mut self) -> Parsed {
        if self.eat("NOT") {
            return self.nested(Self::clause).map(not);
        }
        for (function, negative) in [("IsNegative", true), ("IsPositive", false)] {
            if self.eat(function) {
                self.expect("(")?;
                let name = self.enclosed(')')?;
                let test = atom(Atom::Negative(name.trim().trim_matches(['[', ']']).to_owned()));
                return Ok(if negative { test } else { not(test) });
            }
        }
        let left = self.sum()?;
        let compare = |relation, right: Node| ExprKind::Compare(relation, left.clone().into(), right.into()).into();
        let negated = self.eat("NOT");
        let test = if self.eat("IN") {
            self.expect("{")?;
            let values = self.list(",", Self::factor)?;
            self.expect("}")?;
            ExprKind::Or(values.into_iter().map(|value| compare(Relation::Equal, value)).collect()).into()
        } else if self.eat("LIKE") {
            match self.factor()?.kind {
                ExprKind::Name(Atom::Text(pattern)) => compare(Relation::Equal, atom(Atom::Pattern(pattern))),
                _ => return Err("LIKE needs a pattern in quotes, such as \"FAT*\".".to_owned()),
            }
        } else if negated {
            return Err(self.expected("IN or LIKE"));
        } else if let Some((_, relation)) = RELATIONS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            compare(relation, self.sum()?)
        } else {
            left
        };
        Ok(if negated { not(test) } else { test })
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Arith::Add), ("-", Arith::Subtract)], |this| {
            this.chain(&[("*", Arith::Multiply), ("/", Arith::Divide), ("%", Arith::Remainder)], Self::factor)
        })
    }

    fn chain(&mut self, ops: &[(&str, Arith)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let depth = self.depth;
        let mut left = part(self)?;
        while let Some((_, op)) = ops.iter().find(|(symbol, _)| self.eat(symbol)) {
            self.deeper()?;
            left = ExprKind::Arith(*op, left.into(), part(self)?.into()).into();
        }
        self.depth = depth;
        Ok(left)
    }

    fn factor(&mut self) -> Parsed {
        let rest = self.ahead();
        let start = self.text.len() - rest.len();
        if let Some(length) = number_length(rest) {
            self.at = start + length;
            Ok(atom(Atom::Number(rest[..length].to_owned())))
        } else if self.eat("-") {
            Ok(ExprKind::Call(Function::Negate, vec![self.nested(Self::factor)?]).into())
        } else if self.eat("(") {
            let inner = self.predicate()?;
            self.expect(")").map(|()| inner)
        } else if let Some((opener, closer)) = rest.chars().next().and_then(|first| Some((first, closer(first)?))) {
            self.at = start + opener.len_utf8();
            let inner = self.enclosed(closer)?;
            Ok(atom(if opener == '[' { Atom::Parameter(inner) } else { Atom::Text(inner) }))
        } else {
            Err(self.expected("a [parameter], a \"value\" in quotes or a number"))
        }
    }

    /// The text up to `closer`, on this line.
    fn enclosed(&mut self, closer: char) -> Parsed<String> {
        let (mut inner, mut letters) = (String::new(), self.text[self.at..].char_indices().peekable());
        while let Some((at, letter)) = letters.next().filter(|(_, letter)| *letter != '\n') {
            if letter == closer {
                self.at += at + closer.len_utf8();
                return Ok(inner);
            }
            let escaped = letters.next_if(|(_, next)| letter == '\\' && "\\\"]".contains(*next));
            inner.push(escaped.map_or(letter, |(_, next)| next));
        }
        Err(format!("A closing {closer} is missing."))
    }
}

/// The length of the number that `text` starts with.
pub fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let past = |at: usize, marks: &[char]| at + usize::from(text[at..].starts_with(marks));
    let end = digits(past(digits(past(0, &['+', '-'])), &['.']));
    if !text[..end].contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let power = past(past(end, &['e', 'E']), &['+', '-']);
    Some(if text[end..].starts_with(['e', 'E']) && digits(power) > power { digits(power) } else { end })
}

fn grouped(mut parts: Vec<Node>, join: fn(Vec<Node>) -> ExprKind<Atom>) -> Node {
    if parts.len() == 1 { parts.remove(0) } else { join(parts).into() }
}

fn atom(atom: Atom) -> Node {
    ExprKind::Name(atom).into()
}

fn not(inner: Node) -> Node {
    ExprKind::Not(inner.into()).into()
}
