//! Finds the names that a model has under a new spelling, and gives texts and tests the new ones.

use crate::model::behaviour::syntax::Behaviour;
use crate::model::edit::Draft;
use crate::model::lexer::{Token, TokenKind, tokens};
use crate::model::syntax::Type;
use crate::model::{key, quote};
use crate::suite::{Test, Value, Values};
use crate::text::Span;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renames {
    /// From old to new.
    pairs: IndexMap<String, String>,
    old: Names,
}

/// The names of a model, each with whether it only labels something: a field or an action does, while a
/// choice, a state or a response is a value that tests enter or check.
#[derive(Clone, Debug, Default, PartialEq)]
struct Names {
    all: FxHashMap<String, bool>,
    /// By the key of how they are written.
    spelled: FxHashMap<String, String>,
    most_words: usize,
}

impl Renames {
    /// A name is renamed if it is gone, and most of its lines are there with one new name in its place.
    pub fn between(old: &str, new: &str) -> Self {
        if old.is_empty() || old == new {
            return Self::default();
        }
        let (before, after) = (Names::of(old), Names::of(new));
        let (mut gone, mut come) = (before.shapes(old, &after), after.shapes(new, &before));
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        gone.iter().flat_map(|line| &line.names).for_each(|name| *uses.entry(name).or_default() += 1);
        let mut votes: IndexMap<(&str, &str), usize> = IndexMap::new();
        // Lines that have the same numbers too are paired first.
        for strictness in 0..2 {
            let mut waiting: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
            for (at, line) in come.iter().enumerate().filter(|(_, line)| !line.names.is_empty()) {
                waiting.entry(line.shapes[strictness].clone()).or_default().push_back(at);
            }
            for line in gone.iter_mut().filter(|line| !line.names.is_empty()) {
                let Some(at) = waiting.get_mut(&line.shapes[strictness]).and_then(VecDeque::pop_front) else {
                    continue;
                };
                line.names
                    .drain(..)
                    .zip(come[at].names.drain(..))
                    .for_each(|pair| *votes.entry(pair).or_default() += 1);
            }
        }
        let mut taken = FxHashSet::default();
        votes.retain(|(old, new), count| *count * 2 > uses[old] && taken.insert(*new));
        let pairs = votes.keys().map(|(old, new)| ((*old).to_owned(), (*new).to_owned())).collect();
        Self { pairs, old: before }
    }

    /// Only those of fields and actions, which change nothing that a test enters or checks.
    pub fn of_labels(mut self) -> Self {
        self.pairs.retain(|old, _| self.old.all[old]);
        self
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&String, &String)> {
        self.pairs.iter()
    }

    /// For the old model, or an edited form of it.
    pub fn in_text(&self, text: &str) -> String {
        let mut renamed = String::with_capacity(text.len());
        let mut done = 0;
        let all = tokens(if self.pairs.is_empty() { "" } else { text });
        for (span, name) in self.old.parts(&all) {
            if let Some(new) = name.and_then(|name| self.pairs.get(name)) {
                renamed.extend([&text[done..span.start], &quote(new)]);
                done = span.end;
            }
        }
        renamed + &text[done..]
    }

    pub fn in_test(&self, test: &Test) -> Test {
        let mut test = test.clone();
        let rename = |name: &mut String| _ = self.pairs.get(name).map(|new| name.clone_from(new));
        let values = |values: &mut Values| {
            let entry = |(mut name, mut value)| {
                rename(&mut name);
                if let Value::Text(text) = &mut value
                    && self.old.all.get(text) == Some(&false)
                {
                    rename(text);
                }
                (name, value)
            };
            *values = std::mem::take(values).into_iter().map(entry).collect();
        };
        for step in test.steps.iter_mut().filter(|step| !self.pairs.is_empty() && !step.precondition) {
            [&mut step.inputs, &mut step.expected].into_iter().for_each(values);
            step.responses.iter_mut().chain(&mut step.state).chain([&mut step.action]).for_each(rename);
        }
        test.hand.irrelevant.iter_mut().for_each(|(_, name)| rename(name));
        test.hand.results.iter_mut().filter_map(|stated| stated.name.as_mut()).for_each(rename);
        test
    }
}

/// A line with gaps where the names are that the other model lacks.
struct Shape<'a> {
    /// With its numbers, and without.
    shapes: [String; 2],
    names: Vec<&'a str>,
}

impl Names {
    fn of(text: &str) -> Self {
        let (draft, mut names) = (Draft::new(text), Self::default());
        for (_, field) in draft.fields() {
            names.add(&field.name, true);
            if let Type::Choice(values) = &field.kind {
                values.iter().for_each(|value| names.add(value, false));
            }
        }
        for (.., behaviour) in draft.behaviours() {
            match behaviour {
                Behaviour::States { name, states } => {
                    names.add(name, true);
                    states.iter().for_each(|state| names.add(state, false));
                }
                Behaviour::Action { name, .. } => names.add(name, true),
                Behaviour::Node(name, _) => names.add(name, false),
                Behaviour::Step(step) => {
                    names.add(&step.action, true);
                    step.effects.iter().for_each(|effect| names.add(&effect.target, false));
                }
                _ => {}
            }
        }
        names
    }

    fn add(&mut self, name: &str, is_label: bool) {
        if name.chars().any(char::is_alphabetic) && !self.spelled.contains_key(&key(&quote(name))) {
            self.all.insert(name.to_owned(), is_label);
            self.spelled.extend([quote(name), format!("\"{name}\"")].map(|written| (key(&written), name.to_owned())));
            self.most_words = self.most_words.max(name.split(' ').count());
        }
    }

    /// The tokens, with those of the longest name at each place taken together.
    fn parts<'a>(&'a self, mut rest: &[Token]) -> Vec<(Span, Option<&'a str>)> {
        let mut parts = Vec::new();
        while let Some(first) = rest.first() {
            let is_word =
                |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::Quoted);
            let words: Vec<&str> =
                rest.iter().take(self.most_words).take_while(is_word).map(|token| token.text).collect();
            let found = (1..=words.len())
                .rev()
                .find_map(|count| Some((count, self.spelled.get(&key(&words[..count].join(" ")))?)));
            let count = found.map_or(1, |(count, _)| count);
            parts.push((first.span.to(rest[count - 1].span), found.map(|(_, name)| name.as_str())));
            rest = &rest[count..];
        }
        parts
    }

    /// None if `other` has all these names.
    fn shapes<'a>(&'a self, text: &str, other: &Self) -> Vec<Shape<'a>> {
        let shape = |line: &str| {
            let line = crate::model::lines::statement(line);
            let mut shape = Shape { shapes: Default::default(), names: Vec::new() };
            for (span, name) in self.parts(&tokens(line)) {
                let own = name.filter(|name| !other.all.contains_key(*name));
                let part = if own.is_some() { "\0" } else { name.unwrap_or(&line[span.range()]) };
                shape.names.extend(own);
                shape.shapes[0].extend([part, " "]);
                shape.shapes[1].extend(part.chars().filter(|letter| !letter.is_ascii_digit()).chain([' ']));
            }
            shape
        };
        let differs = self.all.keys().any(|name| !other.all.contains_key(name));
        text.lines().filter(|_| differs).map(shape).collect()
    }
}

/// For each line of a model, the names in it.
pub(crate) fn mentions<'a>(model: &str, lines: impl Iterator<Item = &'a str>) -> Vec<Vec<String>> {
    let names = Names::of(model);
    lines
        .map(|line| names.parts(&tokens(line)).into_iter().filter_map(|(_, name)| Some(name?.to_owned())).collect())
        .collect()
}
