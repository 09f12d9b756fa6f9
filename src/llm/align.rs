//! Gives the built-in reader's statements the LLM's names, wherever the two mean the same thing.

use super::lines::Line;
use crate::model::behaviour::syntax::Behaviour;
use crate::model::key;
use crate::model::syntax::{Expr, ExprKind, Role, StatementKind, Type};
use crate::reader::aids::{self, Vocabulary};
use crate::suite::Value;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};

/// Past this many pairs of names, only those with the same words are matched.
const MAX_PAIRS: usize = 250_000;

/// Visits each name of a field, a value, a state or an action.
pub fn each_name(kind: &mut StatementKind, visit: &mut dyn FnMut(&mut String)) {
    match kind {
        StatementKind::Field(field) => {
            visit(&mut field.name);
            if let Type::Choice(values) = &mut field.kind {
                values.iter_mut().for_each(&mut *visit);
            }
        }
        StatementKind::Rule(rule) => {
            rule.branches
                .iter_mut()
                .flat_map(|branch| &mut branch.effects)
                .for_each(|effect| visit(&mut effect.target));
        }
        StatementKind::Behaviour(Behaviour::Step(step)) => {
            let targets = step.effects.iter_mut().map(|effect| &mut effect.target);
            targets.chain([&mut step.action]).chain(&mut step.sources).chain(&mut step.target).for_each(&mut *visit);
        }
        StatementKind::Behaviour(
            Behaviour::States { name, states: more } | Behaviour::Action { name, inputs: more },
        ) => {
            more.iter_mut().chain([name]).for_each(&mut *visit);
        }
        StatementKind::Behaviour(Behaviour::Initially(name, Value::Text(value))) => {
            [name, value].into_iter().for_each(&mut *visit)
        }
        StatementKind::Behaviour(
            Behaviour::Initially(name, _) | Behaviour::Once(name) | Behaviour::Publish { state: name, .. },
        ) => visit(name),
        _ => {}
    }
    each_part(kind, &mut |part| {
        if let ExprKind::Name(name) = &mut part.kind {
            visit(name);
        }
    });
}

/// Visits each part of each expression.
pub fn each_part(kind: &mut StatementKind, visit: &mut dyn FnMut(&mut Expr<String>)) {
    let mut open: Vec<&mut Expr<String>> = match kind {
        StatementKind::Rule(rule) => {
            let branches = rule.branches.iter_mut();
            branches
                .flat_map(|own| own.condition.iter_mut().chain(own.effects.iter_mut().map(|effect| &mut effect.value)))
                .collect()
        }
        StatementKind::Require(each) | StatementKind::Never(each) | StatementKind::Test(each) => vec![each],
        StatementKind::Behaviour(Behaviour::Step(step)) => step
            .guard
            .iter_mut()
            .chain(&mut step.condition)
            .chain(step.effects.iter_mut().map(|effect| &mut effect.value))
            .collect(),
        StatementKind::Behaviour(Behaviour::Publish { condition, .. }) => condition.iter_mut().collect(),
        _ => Vec::new(),
    };
    while let Some(part) = open.pop() {
        visit(part);
        open.extend(part.children_mut());
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Field { is_input: bool, kind: Discriminant<Type> },
    States,
    Action,
    Value,
}

struct Name<'a> {
    text: &'a str,
    sort: Sort,
    gist: BTreeSet<String>,
    values: &'a [String],
    /// The passages that declare or use it.
    cites: BTreeSet<usize>,
}

impl<'a> Name<'a> {
    fn new(vocabulary: Vocabulary, text: &'a str, sort: Sort, values: &'a [String]) -> Self {
        Self { text, sort, gist: vocabulary.gist(text), values, cites: BTreeSet::new() }
    }

    /// Whether one has all the other's words, and they come from the same requirement.
    fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.gist, &other.gist);
        let related = matches!(self.sort, Sort::Value) || !self.cites.is_disjoint(&other.cites);
        let within = (a.is_subset(b) || b.is_subset(a)) && a.contains(aids::NEGATION) == b.contains(aids::NEGATION);
        self.sort == other.sort && (self.sort == Sort::States || related && within && !a.is_empty() && !b.is_empty())
    }
}

fn names<'a>(vocabulary: Vocabulary, lines: &[&'a Line]) -> Vec<Name<'a>> {
    let mut cites: FxHashMap<String, BTreeSet<usize>> = FxHashMap::default();
    let mut all = indexmap::IndexMap::new();
    for line in lines {
        each_name(&mut line.kind.clone(), &mut |name| cites.entry(key(name)).or_default().extend(&line.cites));
        let (text, sort, values): (_, _, &[String]) = match &line.kind {
            StatementKind::Field(field) => {
                let sort = Sort::Field { is_input: field.role == Role::Input, kind: discriminant(&field.kind) };
                (&field.name, sort, if let Type::Choice(values) = &field.kind { values } else { &[] })
            }
            StatementKind::Behaviour(Behaviour::States { name, states }) => (name, Sort::States, states),
            StatementKind::Behaviour(Behaviour::Step(step)) => (&step.action, Sort::Action, &[]),
            _ => continue,
        };
        all.entry(key(text)).or_insert_with(|| Name::new(vocabulary, text, sort, values));
    }
    all.into_iter().map(|(key, name)| Name { cites: cites.remove(&key).unwrap_or_default(), ..name }).collect()
}

/// Names with the same words; then, of the rest, those that are like each other and like no third.
fn pairs(own: &[Name], theirs: &[Name]) -> Vec<(usize, usize)> {
    let mut by_words: FxHashMap<_, _> =
        theirs.iter().enumerate().map(|(at, name)| ((name.sort, &name.gist), at)).collect();
    let same = |(at, name): (usize, &Name)| Some((at, *by_words.get(&(name.sort, &name.gist))?));
    let mut all: Vec<(usize, usize)> = own.iter().enumerate().filter_map(same).collect();
    all.retain(|(_, at)| by_words.remove(&(theirs[*at].sort, &theirs[*at].gist)).is_some());
    let left: Vec<usize> = (0..own.len()).filter(|at| all.binary_search_by_key(at, |pair| pair.0).is_err()).collect();
    let free: BTreeSet<usize> = by_words.into_values().filter(|_| left.len() * theirs.len() <= MAX_PAIRS).collect();
    let alike = left.iter().flat_map(|a| free.iter().filter(|b| own[*a].is_like(&theirs[**b])).map(|b| (*a, *b)));
    let alike: Vec<(usize, usize)> = alike.collect();
    all.extend(alike.iter().filter(|(a, b)| alike.iter().filter(|other| other.0 == *a || other.1 == *b).count() == 1));
    all
}

/// The built-in reader's lines, renamed.
pub fn aligned(vocabulary: Vocabulary, built_in: &[Line], theirs: &[&Line]) -> Vec<Line> {
    let (own, theirs) = (names(vocabulary, &built_in.iter().collect::<Vec<_>>()), names(vocabulary, theirs));
    let mut renamed: FxHashMap<String, &str> = FxHashMap::default();
    for (own, theirs) in pairs(&own, &theirs).into_iter().map(|(a, b)| (&own[a], &theirs[b])) {
        renamed.insert(key(own.text), theirs.text);
        let [own, theirs] = [own, theirs].map(|name| {
            name.values.iter().map(|value| Name::new(vocabulary, value, Sort::Value, &[])).collect::<Vec<_>>()
        });
        renamed.extend(pairs(&own, &theirs).into_iter().map(|(a, b)| (key(own[a].text), theirs[b].text)));
    }
    let rename = |line: &Line| {
        let mut kind = line.kind.clone();
        each_name(&mut kind, &mut |name| _ = renamed.get(&key(name)).map(|new| (*new).clone_into(name)));
        line.with(kind)
    };
    built_in.iter().map(rename).collect()
}
