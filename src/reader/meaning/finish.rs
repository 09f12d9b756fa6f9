//! Completes the model: what the contexts add, and the declarations.

use super::fields::Sort;
use super::logic::{effect, names};
use super::{Expr, Meaning, Remark};
use crate::model::syntax::{Branch, Declaration, Lead, Role, RuleSyntax, StatementKind, Type};
use crate::reader::language::Class as C;
use crate::reader::words::Words;
use crate::text::{Span, listing};
use rustc_hash::{FxHashMap, FxHashSet};

/// One statement of the model.
pub struct Line {
    pub entry: usize,
    pub kind: StatementKind,
    /// Where a rule holds, with what its "otherwise" implies.
    pub when: Option<Expr>,
    pub granted: bool,
}

pub struct Outcome {
    /// Each with the entries that it comes from.
    pub fields: Vec<(Declaration, Vec<usize>)>,
    /// The entries that describe each field, in the same order.
    pub described: Vec<Vec<usize>>,
    pub lines: Vec<Line>,
    pub remarks: Vec<(usize, Remark)>,
    /// The text's own words for each simple condition, by its model text.
    pub wordings: FxHashMap<String, String>,
    /// The message for the validity rules of each entry.
    pub messages: FxHashMap<usize, String>,
    /// Each entry with a field that it names, and its words for that.
    pub mentions: Vec<(usize, String, String)>,
    /// The names that were left out since they may mean another field, each with that field if it is of its sort.
    pub strangers: Vec<(String, Option<String>)>,
}

impl Line {
    pub fn branch(&self) -> Option<&Branch> {
        if let StatementKind::Rule(rule) = &self.kind { rule.branches.first() } else { None }
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &str> {
        self.branch().into_iter().flat_map(|branch| &branch.effects).map(|effect| effect.target.as_str())
    }

    pub(super) fn reads(&self) -> Vec<&str> {
        match &self.kind {
            StatementKind::Require(condition) | StatementKind::Never(condition) | StatementKind::Test(condition) => {
                names(condition)
            }
            StatementKind::Behaviour(crate::model::behaviour::syntax::Behaviour::Step(step)) => {
                let values = step.effects.iter().map(|effect| &effect.value);
                step.guard.iter().chain(&step.condition).chain(values).flat_map(names).collect()
            }
            _ => self
                .branch()
                .into_iter()
                .flat_map(|branch| branch.condition.iter().chain(branch.effects.iter().map(|effect| &effect.value)))
                .flat_map(names)
                .collect(),
        }
    }

    pub(super) fn default(entry: usize, target: &str, value: Expr) -> Self {
        let branch = Branch { span: Span::default(), condition: None, effects: vec![effect(target, None, value)] };
        Self {
            entry,
            kind: StatementKind::Rule(RuleSyntax { lead: Lead::None, branches: vec![branch] }),
            when: None,
            granted: false,
        }
    }
}

impl Meaning<'_> {
    pub(super) fn finish(mut self) -> super::Outcome {
        self.settle_complaints();
        self.narrow_tiers();
        self.raise_waivers();
        self.add_defaults();
        self.relate_kinds();
        self.withhold();
        self.link_results();
        self.check_accounts();
        self.test_tier_ends();
        let needed = self.drop_unused_context();
        let (sources, set_in) = self.sources();
        let mut fields = Vec::new();
        let mut described = Vec::new();
        for at in (0..self.fields.len()).filter(|at| needed.contains(at)) {
            let mut entries = self.fields[at].described_in.clone();
            described.push(entries.clone());
            entries.extend(set_in[at].or(sources[at]).filter(|_| entries.is_empty()));
            self.here = entries.first().copied().unwrap_or_default();
            fields.push((self.declaration(at, set_in[at].is_some()), entries));
        }
        let super::Progress { lines, remarks, wordings, mentions, strangers, messages, .. } = self.text;
        Outcome { fields, described, lines, remarks, wordings, mentions, strangers, messages }
    }

    /// For each field, the first entry that reads it and the first that sets it.
    pub(super) fn sources(&self) -> (Vec<Option<usize>>, Vec<Option<usize>>) {
        let mut sources: Vec<Option<usize>> = vec![None; self.fields.len()];
        let mut set_in = sources.clone();
        self.machine.starts().for_each(|(at, entry)| set_in[at] = Some(entry));
        for line in &self.text.lines {
            for at in line.targets().filter_map(|name| self.fields.named(name)) {
                set_in[at].get_or_insert(line.entry);
            }
            for at in line.reads().into_iter().filter_map(|name| self.fields.named(name)) {
                sources[at].get_or_insert(line.entry);
            }
        }
        (sources, set_in)
    }

    /// Keeps of the contexts only their instructions and what the feature needs. Gives the fields that are left.
    fn drop_unused_context(&mut self) -> FxHashSet<usize> {
        let is_own = |entry: usize| self.entries[entry].context.is_none();
        let fields_of = |line: &Line| {
            line.reads()
                .into_iter()
                .chain(line.targets())
                .filter_map(|name| self.fields.named(name))
                .collect::<Vec<_>>()
        };
        let lines = &self.text.lines;
        let mut kept: Vec<bool> = lines
            .iter()
            .map(|line| is_own(line.entry) || matches!(line.kind, StatementKind::Option(_) | StatementKind::Class(_)))
            .collect();
        let mut setters: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (at, line) in lines.iter().enumerate().filter(|(at, _)| !kept[*at]) {
            line.targets()
                .filter_map(|name| self.fields.named(name))
                .for_each(|field| setters.entry(field).or_default().push(at));
        }
        let mut pending: Vec<usize> = (0..self.fields.len())
            .filter(|at| self.fields[*at].described_in.iter().any(|entry| is_own(*entry)))
            .collect();
        pending.extend(lines.iter().zip(&kept).filter(|(_, kept)| **kept).flat_map(|(line, _)| fields_of(line)));
        let mut needed = FxHashSet::default();
        while let Some(field) = pending.pop() {
            for at in needed.insert(field).then(|| setters.remove(&field)).flatten().unwrap_or_default() {
                // An `else` needs the lines that it continues.
                let is_else =
                    |at: &usize| matches!(&lines[*at].kind, StatementKind::Rule(rule) if rule.lead == Lead::Else);
                let first = (0..=at).rev().find(|at| !is_else(at) || kept[*at]).unwrap_or(at);
                (first..=at).for_each(|at| {
                    pending.extend(
                        (!std::mem::replace(&mut kept[at], true)).then(|| fields_of(&lines[at])).into_iter().flatten(),
                    )
                });
            }
        }
        let applies =
            |line: &Line| line.branch().is_none() && fields_of(line).iter().all(|field| needed.contains(field));
        let kept: Vec<bool> = lines.iter().zip(kept).map(|(line, kept)| kept || applies(line)).collect();
        let mut kept = kept.into_iter();
        self.text.lines.retain(|_| kept.next().unwrap_or_default());
        needed
    }

    fn declaration(&mut self, at: usize, is_set: bool) -> Declaration {
        let field = self.fields[at].clone();
        let is_constant = field.used && !field.declared && self.entries[self.here].context.is_some();
        let role = if !is_set {
            Role::Input
        } else if field.is_term && field.tested || is_constant {
            Role::Hidden
        } else {
            Role::Output
        };
        if is_set
            && !field.used
            && !field.tested
            && field.words.has_any(&[C::Maximum, C::Minimum])
            && self.text.lines.iter().any(|line| line.entry == self.here && line.when.is_none())
        {
            self.doubt(
                format!("“{}” was read as a value that limits nothing.", field.name),
                "Say what it limits, as in “The fee is capped at 20.”",
            );
        }
        let counts = field.counted
            || field.words.has(C::Countable)
            || field
                .unit
                .or_else(|| field.words.last()?.unit())
                .is_some_and(|unit| ["days", "weeks", "months", "years"].contains(&unit.name))
            || field.unit.is_none() && field.words.len() > 1 && field.words.ends(&[C::Length]) && !field.used
            || field.unit.is_none()
                && field.words.ends(&[C::Plural])
                && field.words.ends(&[C::Thing, C::Anyone, C::AgeGroup, C::Role]);
        let details = self.details_of(at, is_set);
        let guessed_whole = field.sort == Sort::Number
            && details.format.is_none()
            && field.integer.is_none()
            && field.step.is_none()
            && counts
            && !field.fractional
            && !is_set;
        if guessed_whole {
            self.remark(Remark::Assumed(format!("“{}” was taken to be a whole number.", field.name)));
        }
        let kind = match field.sort {
            Sort::Number if details.calendar().is_some() => {
                Type::Number { integer: true, range: field.range, step: field.step }
            }
            Sort::Number if is_set => Type::Number { integer: false, range: Default::default(), step: None },
            Sort::Number => Type::Number {
                integer: field.integer == Some(true) || guessed_whole,
                range: field.range,
                step: field.step,
            },
            Sort::Flag => Type::Flag,
            Sort::Text => Type::Text(field.range),
            Sort::Choice
                if is_set || field.declared || field.values.iter().any(|value| value.eq_ignore_ascii_case("other")) =>
            {
                Type::Choice(field.values)
            }
            Sort::Choice => {
                self.remark(Remark::Assumed(format!(
                    "The text lists no values for “{}”, so it was taken to be {} or some other value.",
                    field.name,
                    listing(&field.values, "or")
                )));
                Type::Choice([field.values, vec!["other".to_owned()]].concat())
            }
        };
        let unit = field.unit.filter(|_| field.sort == Sort::Number).map(|unit| unit.name.to_owned());
        let unit = unit.filter(|_| details.calendar().is_none());
        Declaration { unit, details, ..Declaration::new(role, &field.name, kind) }
    }
}
