//! The part of FEEL that the model language can say. An error names the part that it cannot.
//! `!` and `%` are read too, so that scripts need only their tokens respelled.

use crate::limits::{MAX_DIGITS, MAX_NESTING, MAX_PLACES};
use crate::model::syntax::{Arith, Expr, ExprKind, Function, Relation};
use crate::text::spaced;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A variable, or a path into one.
    Variable(String),
    Text(String),
}

pub type Feel = Expr<Term>;
type Parsed<T = Feel> = Result<T, String>;
/// The values of an `if … then … else`, each with the condition for it. The first that holds counts.
pub type Cases = Vec<(Option<Feel>, Feel)>;

const KEYWORDS: [&str; 9] = ["and", "or", "then", "else", "between", "in", "instance", "return", "satisfies"];
const RELATIONS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("=", Relation::Equal),
];

/// A literal expression. `names` are the declared ones, longest first: they can hold spaces and signs.
pub fn cases(text: &str, names: &[String]) -> Parsed<Cases> {
    Parser::whole(text, names, None, Parser::cases)
}

pub fn expression(text: &str, names: &[String]) -> Parsed {
    Parser::whole(text, names, None, Parser::expression)
}

/// An input entry or a list of allowed values, as a condition on `input`.
pub fn unary_tests(text: &str, names: &[String], input: &Feel) -> Parsed {
    Parser::whole(text, names, Some(input), |parser| {
        let start = parser.rest;
        if parser.eat("not") && parser.eat("(") {
            let tests = parser.tests(input);
            if parser.eat(")") && parser.rest.is_empty() {
                return Ok(ExprKind::Not(tests?.into()).into());
            }
        }
        parser.rest = start;
        parser.tests(input)
    })
}

/// The parts joined by `and` or `or`, with no brackets that are not needed.
pub fn group(parts: Vec<Feel>, all: bool) -> Feel {
    let mut parts: Vec<Feel> = parts
        .into_iter()
        .flat_map(|part| match (part.kind, all) {
            (ExprKind::And(inner), true) | (ExprKind::Or(inner), false) => inner,
            (kind, _) => vec![kind.into()],
        })
        .collect();
    match (parts.len(), all) {
        (0, _) => ExprKind::Flag(all).into(),
        (1, _) => parts.remove(0),
        (_, true) => ExprKind::And(parts).into(),
        (_, false) => ExprKind::Or(parts).into(),
    }
}

fn compare(relation: Relation, left: &Feel, right: Feel) -> Parsed {
    let ordered = !relation.is_equality();
    Ok(match right.kind {
        ExprKind::Name(Term::Text(_)) if ordered => return Err("the order of strings".to_owned()),
        ExprKind::Flag(value) if !ordered && value == (relation == Relation::Equal) => left.clone(),
        ExprKind::Flag(_) if !ordered => ExprKind::Not(left.clone().into()).into(),
        _ => ExprKind::Compare(relation, left.clone().into(), right.into()).into(),
    })
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

struct Parser<'a> {
    /// Never starts with white space or a comment.
    rest: &'a str,
    names: &'a [String],
    /// What `?` stands for, and whether it has been met.
    input: Option<&'a Feel>,
    input_used: bool,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(
        text: &'a str,
        names: &'a [String],
        input: Option<&'a Feel>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let mut parser = Self { rest: text, names, input, input_used: false, depth: 0 };
        parser.advance(0);
        let parsed = parse(&mut parser)?;
        if parser.rest.is_empty() { Ok(parsed) } else { Err(parser.unexpected()) }
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
        while let Some((_, end)) = [("//", "\n"), ("/*", "*/")].iter().find(|(open, _)| self.rest.starts_with(open)) {
            self.rest = self.rest[2..].split_once(end).map_or("", |(_, rest)| rest.trim_start());
        }
    }

    fn sees(&self, text: &str) -> bool {
        let splits_word = |rest: &str| text.ends_with(is_name_letter) && rest.starts_with(is_name_letter);
        self.rest.strip_prefix(text).is_some_and(|rest| !splits_word(rest))
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.advance(if found { text.len() } else { 0 });
        found
    }

    fn eat_any<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(text, _)| self.eat(text)).map(|(_, value)| *value)
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> String {
        match self.rest.split_whitespace().next() {
            Some(next) => format!("“{}” in this place", next.chars().take(20).collect::<String>()),
            None => "an unfinished expression".to_owned(),
        }
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        // Half of the model's own limit, since a test and its input expression are nested in each other.
        if self.depth > MAX_NESTING / 2 { Err(format!("nesting more than {} deep", MAX_NESTING / 2)) } else { Ok(()) }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.deeper().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    fn list(&mut self, between: &str, mut part: impl FnMut(&mut Self) -> Parsed) -> Parsed<Vec<Feel>> {
        let mut parts = vec![part(self)?];
        while self.eat(between) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn cases(&mut self) -> Parsed<Cases> {
        let mut cases = Vec::new();
        while self.eat("if") {
            let condition = self.expression()?;
            self.expect("then")?;
            for (inner, value) in self.nested(Self::cases)? {
                cases.push((Some(group([condition.clone()].into_iter().chain(inner).collect(), true)), value));
            }
            self.expect("else")?;
        }
        cases.push((None, self.expression()?));
        Ok(cases)
    }

    fn tests(&mut self, input: &Feel) -> Parsed {
        Ok(group(self.list(",", |this| this.nested(|this| this.test(input)))?, false))
    }

    fn test(&mut self, input: &Feel) -> Parsed {
        if let Some(bracketed) = self.bracketed_test(input)? {
            return Ok(bracketed);
        }
        if let Some(relation) = self.eat_any(&RELATIONS) {
            return compare(relation, input, self.sum()?);
        }
        let used_before = std::mem::take(&mut self.input_used);
        let value = self.expression()?;
        let is_condition = self.input_used;
        self.input_used |= used_before;
        if is_condition { Ok(value) } else { compare(Relation::Equal, input, value) }
    }

    /// An interval such as `[1..5)` or `]1..5[`, or a list such as `[1, 2]`.
    fn bracketed_test(&mut self, input: &Feel) -> Parsed<Option<Feel>> {
        let start = self.rest;
        let openers = [("[", Relation::AtLeast), ("(", Relation::Greater), ("]", Relation::Greater)];
        let Some(above) = self.eat_any(&openers) else { return Ok(None) };
        match self.sum() {
            Ok(low) if self.eat("..") => {
                let high = self.sum()?;
                let closers = [("]", Relation::AtMost), (")", Relation::Less), ("[", Relation::Less)];
                let below = self.eat_any(&closers).ok_or_else(|| self.unexpected())?;
                Ok(Some(group(vec![compare(above, input, low)?, compare(below, input, high)?], true)))
            }
            _ => {
                self.rest = start;
                if !self.eat("[") {
                    return Ok(None);
                }
                let any = self.tests(input)?;
                self.expect("]").map(|()| Some(any))
            }
        }
    }

    fn expression(&mut self) -> Parsed {
        let conjunction = |this: &mut Self| Ok(group(this.list("and", Self::comparison)?, true));
        self.nested(|this| Ok(group(this.list("or", conjunction)?, false)))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        if self.eat("between") {
            let above = compare(Relation::AtLeast, &left, self.sum()?)?;
            self.expect("and")?;
            Ok(group(vec![above, compare(Relation::AtMost, &left, self.sum()?)?], true))
        } else if self.eat("in") {
            if let Some(bracketed) = self.bracketed_test(&left)? {
                Ok(bracketed)
            } else if self.eat("(") {
                let any = self.tests(&left)?;
                self.expect(")").map(|()| any)
            } else {
                compare(self.eat_any(&RELATIONS).unwrap_or(Relation::Equal), &left, self.sum()?)
            }
        } else if let Some(relation) = self.eat_any(&RELATIONS) {
            compare(relation, &left, self.sum()?)
        } else {
            Ok(left)
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Arith::Add), ("-", Arith::Subtract)], |this| {
            this.chain(&[("*", Arith::Multiply), ("/", Arith::Divide), ("%", Arith::Remainder)], Self::factor)
        })
    }

    fn chain(&mut self, ops: &[(&str, Arith)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let (depth, mut left) = (self.depth, part(self)?);
        while let Some(op) = self.eat_any(ops) {
            self.deeper()?;
            let right = part(self)?;
            if [&left, &right].iter().any(|side| matches!(side.kind, ExprKind::Name(Term::Text(_)))) {
                return Err("joining strings".to_owned());
            }
            left = ExprKind::Arith(op, left.into(), right.into()).into();
        }
        self.depth = depth;
        Ok(left)
    }

    fn factor(&mut self) -> Parsed {
        let value = if self.eat("-") {
            match self.nested(Self::factor)?.kind {
                ExprKind::Number(number) => ExprKind::Number(rust_decimal::Decimal::ZERO - number).into(),
                other => ExprKind::Call(Function::Negate, vec![other.into()]).into(),
            }
        } else if self.eat("!") {
            ExprKind::Not(self.nested(Self::factor)?.into()).into()
        } else {
            self.primary()?
        };
        if self.sees("**") { Err("the power operator **".to_owned()) } else { Ok(value) }
    }

    fn primary(&mut self) -> Parsed {
        if let Some(name) = self.name() {
            return self.named(name);
        }
        if self.eat("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(input) = self.input.filter(|_| self.sees("?")) {
            self.advance(1);
            self.input_used = true;
            return Ok(input.clone());
        }
        match self.rest.chars().next() {
            Some('"') => self.string(),
            Some('0'..='9' | '.') => self.number(),
            Some('[') => Err("a list".to_owned()),
            Some('{') => Err("a context".to_owned()),
            Some('@') => Err("a date, time or duration".to_owned()),
            _ => Err(self.unexpected()),
        }
    }

    /// The longer of a declared name and a run of words, with the path that follows it.
    fn name(&mut self) -> Option<String> {
        let declared = self.names.iter().find(|name| self.sees(name)).map_or(0, String::len);
        let mut length = declared;
        loop {
            let after = &self.rest[length..];
            let next = if length == 0 { after } else { after.strip_prefix('.').unwrap_or(after.trim_start()) };
            let word = &next[..next.find(|letter| !is_name_letter(letter)).unwrap_or(next.len())];
            let stops = KEYWORDS.contains(&word) || length == 0 && word.starts_with(|first: char| first.is_numeric());
            if word.is_empty() || stops {
                break;
            }
            length = self.rest.len() - next.len() + word.len();
        }
        let name = spaced(&self.rest[..length]);
        self.advance(length);
        (length > 0).then_some(name)
    }

    fn named(&mut self, name: String) -> Parsed {
        let first = name.split(' ').next().unwrap_or("");
        if ["if", "for", "some", "every", "function"].contains(&first) && !self.names.contains(&name) {
            return Err(format!("“{first}” within an expression"));
        }
        if self.eat("(") {
            return self.call(&name);
        }
        Ok(match name.as_str() {
            "null" => return Err("null".to_owned()),
            "true" | "false" => ExprKind::Flag(name == "true").into(),
            _ => ExprKind::Name(Term::Variable(name)).into(),
        })
    }

    fn call(&mut self, name: &str) -> Parsed {
        let unsupported = || format!("the function {name}()");
        let mut arguments = self.list(",", Self::expression).map_err(|_| unsupported())?;
        self.expect(")").map_err(|_| unsupported())?;
        let function = match (name, arguments.len()) {
            ("not", 1) => return Ok(ExprKind::Not(arguments.remove(0).into()).into()),
            ("modulo", 2) => {
                let divisor = arguments.remove(1);
                return Ok(ExprKind::Arith(Arith::Remainder, arguments.remove(0).into(), divisor.into()).into());
            }
            ("floor", 1 | 2) => Function::Floor,
            ("ceiling", 1 | 2) => Function::Ceil,
            // `decimal` is not here: it rounds ties to the even digit.
            ("round half up", 1 | 2) => Function::Round,
            ("abs", 1) => Function::Abs,
            ("min", 2..) => Function::Min,
            ("max", 2..) => Function::Max,
            _ => return Err(unsupported()),
        };
        Ok(ExprKind::Call(function, arguments).into())
    }

    fn string(&mut self) -> Parsed {
        // FEEL's escapes are JSON's, but for some rare ones.
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text =
            strings.next().and_then(Result::ok).ok_or("a string that is not closed, or has an unknown escape")?;
        self.advance(strings.byte_offset());
        Ok(ExprKind::Name(Term::Text(text)).into())
    }

    fn number(&mut self) -> Parsed {
        let digits = |text: &str| text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len());
        let whole = digits(self.rest);
        let places = self.rest[whole..].strip_prefix('.').map_or(0, digits);
        if whole > MAX_DIGITS || places > MAX_PLACES {
            return Err(format!("a number with over {MAX_DIGITS} digits or {MAX_PLACES} places"));
        }
        let length = whole + places + usize::from(places > 0);
        let number = self.rest[..length].parse().map_err(|_| self.unexpected())?;
        self.advance(length);
        Ok(ExprKind::Number(number).into())
    }
}
