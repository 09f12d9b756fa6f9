//! Regular expressions as an automaton, which both judges a text and makes one of a given length.

use crate::limits::MAX_PATTERN_STATES;
use fixedbitset::FixedBitSet;
use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::*;

#[derive(Clone, Debug)]
pub struct Pattern {
    /// State 0 is the end of a match.
    states: Vec<State>,
    start: usize,
    /// For each number of characters still to come, the states from which they can end a match.
    reach: Vec<FixedBitSet>,
    /// The characters that texts are made of, the plainest first.
    alphabet: Vec<char>,
}

#[derive(Clone, Debug)]
enum State {
    /// Takes one character, and goes on to a state.
    Take(Ast, usize),
    Either(Vec<usize>),
}

/// Whether a part that stands for one character admits this one; `None` for a kind that is not supported.
fn admits(part: &Ast, letter: char) -> Option<bool> {
    match part {
        Ast::Literal(literal) => Some(literal.c == letter),
        Ast::Dot(_) => Some(letter != '\n'),
        Ast::ClassPerl(class) => Some(in_perl(class, letter)),
        Ast::ClassUnicode(class) => in_unicode(class, letter),
        Ast::ClassBracketed(class) => in_brackets(class, letter),
        _ => None,
    }
}

fn in_perl(class: &ClassPerl, letter: char) -> bool {
    class.negated
        != match class.kind {
            ClassPerlKind::Digit => letter.is_ascii_digit(),
            ClassPerlKind::Space => letter.is_whitespace(),
            ClassPerlKind::Word => letter.is_ascii_alphanumeric() || letter == '_',
        }
}

fn in_unicode(class: &ClassUnicode, letter: char) -> Option<bool> {
    let name = match &class.kind {
        ClassUnicodeKind::OneLetter(name) => name.to_string(),
        ClassUnicodeKind::Named(name) => name.clone(),
        ClassUnicodeKind::NamedValue { .. } => return None,
    };
    let inside = match name.as_str() {
        "L" => letter.is_alphabetic(),
        "Lu" => letter.is_uppercase(),
        "Ll" => letter.is_lowercase(),
        "N" => letter.is_numeric(),
        _ => return None,
    };
    Some(inside != class.negated)
}

fn in_brackets(class: &ClassBracketed, letter: char) -> Option<bool> {
    let ClassSet::Item(item) = &class.kind else { return None };
    Some(in_item(item, letter)? != class.negated)
}

fn in_item(item: &ClassSetItem, letter: char) -> Option<bool> {
    match item {
        ClassSetItem::Empty(_) => Some(false),
        ClassSetItem::Literal(literal) => Some(literal.c == letter),
        ClassSetItem::Range(range) => Some((range.start.c..=range.end.c).contains(&letter)),
        ClassSetItem::Perl(class) => Some(in_perl(class, letter)),
        ClassSetItem::Unicode(class) => in_unicode(class, letter),
        ClassSetItem::Bracketed(class) => in_brackets(class, letter),
        ClassSetItem::Union(all) => all.items.iter().try_fold(false, |any, item| Some(in_item(item, letter)? || any)),
        ClassSetItem::Ascii(_) => None,
    }
}

impl Pattern {
    /// It can make texts of up to `longest` characters. The error follows "has a pattern that".
    pub fn new(source: &str, longest: usize) -> Result<Self, String> {
        let tree = Parser::new().parse(source).map_err(|error| match error.kind() {
            ErrorKind::UnsupportedLookAround => {
                "looks ahead or behind, which is not supported. State the kinds of character that it needs".to_owned()
            }
            kind => format!("cannot be read: {kind}"),
        })?;
        let plain = ('a'..='z').chain('A'..='Z').chain('1'..='9').chain("0-._".chars()).chain('!'..='~');
        let alphabet = plain.chain([' ']).chain(source.chars().filter(|letter| !letter.is_ascii())).collect();
        let mut pattern = Self { states: vec![State::Either(Vec::new())], start: 0, reach: Vec::new(), alphabet };
        pattern.start = pattern.add(&tree, 0, source)?;
        pattern.find_reach(longest);
        Ok(pattern)
    }

    fn push(&mut self, state: State) -> Result<usize, String> {
        if self.states.len() >= MAX_PATTERN_STATES {
            return Err(format!("has more than {MAX_PATTERN_STATES} parts once its repetitions are written out"));
        }
        self.states.push(state);
        Ok(self.states.len() - 1)
    }

    /// Gives the state from which `part` leads to `next`.
    fn add(&mut self, part: &Ast, next: usize, source: &str) -> Result<usize, String> {
        use AssertionKind::{EndLine, EndText, StartLine, StartText};
        match part {
            Ast::Empty(_) => self.push(State::Either(vec![next])),
            Ast::Assertion(mark) if matches!(mark.kind, StartLine | EndLine | StartText | EndText) => {
                self.push(State::Either(vec![next]))
            }
            Ast::Group(group) if group.flags().is_none_or(|flags| flags.items.is_empty()) => {
                self.add(&group.ast, next, source)
            }
            Ast::Concat(all) => all.asts.iter().rev().try_fold(next, |next, part| self.add(part, next, source)),
            Ast::Alternation(all) => {
                let ways = all.asts.iter().map(|part| self.add(part, next, source)).collect::<Result<_, _>>()?;
                self.push(State::Either(ways))
            }
            Ast::Repetition(repeated) => self.repeat(repeated, next, source),
            _ if admits(part, 'a').is_some() => self.push(State::Take(part.clone(), next)),
            _ => Err(format!(
                "uses “{}”, which is not supported",
                &source[part.span().start.offset..part.span().end.offset]
            )),
        }
    }

    fn repeat(&mut self, repeated: &Repetition, next: usize, source: &str) -> Result<usize, String> {
        let (least, most) = match repeated.op.kind {
            RepetitionKind::ZeroOrOne => (0, Some(1)),
            RepetitionKind::ZeroOrMore => (0, None),
            RepetitionKind::OneOrMore => (1, None),
            RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count, Some(count)),
            RepetitionKind::Range(RepetitionRange::AtLeast(least)) => (least, None),
            RepetitionKind::Range(RepetitionRange::Bounded(least, most)) => (least, Some(most)),
        };
        let mut entry = self.push(State::Either(vec![next]))?;
        if most.is_none() {
            self.states[entry] = State::Either(vec![self.add(&repeated.ast, entry, source)?, next]);
        }
        for _ in least..most.unwrap_or(0) {
            let again = self.add(&repeated.ast, entry, source)?;
            entry = self.push(State::Either(vec![again, next]))?;
        }
        (0..least).try_fold(entry, |next, _| self.add(&repeated.ast, next, source))
    }

    /// The states that `open` leads to without taking a character.
    fn closure(&self, mut open: Vec<usize>) -> FixedBitSet {
        let mut all = FixedBitSet::with_capacity(self.states.len());
        while let Some(at) = open.pop() {
            if let (false, State::Either(ways)) = (all.put(at), &self.states[at]) {
                open.extend(ways);
            }
        }
        all
    }

    fn after(&self, states: &FixedBitSet, letter: char) -> FixedBitSet {
        let taken = |at: usize| match &self.states[at] {
            State::Take(part, next) if admits(part, letter) == Some(true) => Some(*next),
            _ => None,
        };
        self.closure(states.ones().filter_map(taken).collect())
    }

    fn find_reach(&mut self, longest: usize) {
        // For each state, those that lead to it without a character, and those that take one.
        let mut before = vec![[Vec::new(), Vec::new()]; self.states.len()];
        for (at, state) in self.states.iter().enumerate() {
            match state {
                State::Either(ways) => ways.iter().for_each(|way| before[*way][0].push(at)),
                State::Take(part, next) if self.alphabet.iter().any(|letter| admits(part, *letter) == Some(true)) => {
                    before[*next][1].push(at)
                }
                State::Take(..) => {}
            }
        }
        let mut open = vec![0];
        for _ in 0..=longest {
            let mut reach = FixedBitSet::with_capacity(self.states.len());
            while let Some(at) = open.pop() {
                open.extend(before[at][0].iter().filter(|_| !reach[at]));
                reach.insert(at);
            }
            open.extend(reach.ones().flat_map(|at| &before[at][1]));
            self.reach.push(reach);
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        text.chars().fold(self.closure(vec![self.start]), |states, letter| self.after(&states, letter))[0]
    }

    pub fn has_length(&self, length: usize) -> bool {
        self.reach.get(length).is_some_and(|reach| reach[self.start])
    }

    /// A match of that length, made of the characters of `hint` in turn wherever they fit.
    pub fn make(&self, length: usize, hint: &str) -> Option<String> {
        let (mut states, mut hint) = (self.closure(vec![self.start]), hint.chars().peekable());
        let mut text = self.has_length(length).then(String::new)?;
        for (place, left) in (0..length).rev().enumerate() {
            let fits = |letter: char| {
                Some((letter, self.after(&states, letter))).filter(|(_, next)| !next.is_disjoint(&self.reach[left]))
            };
            let wished = hint.peek().copied().and_then(fits).inspect(|_| _ = hint.next());
            let varied = [b'a' + (place % 26) as u8, b'A' + (place % 26) as u8, b'0' + ((place + 1) % 10) as u8];
            let others = varied.map(char::from).into_iter().chain(self.alphabet.iter().copied());
            let (letter, next) = wished.or_else(|| others.into_iter().find_map(fits))?;
            text.push(letter);
            states = next;
        }
        Some(text)
    }
}
