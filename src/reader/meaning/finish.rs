//! Completes the model: implied defaults, tiers, what the contexts add, and the declarations.

use super::fields::Sort;
use super::logic::{all, compare, conjuncts, effect, names, number, simplified};
use super::{Expr, Meaning, Remark};
use crate::model::syntax::{Branch, Declaration, ExprKind, Lead, Relation, Role, RuleSyntax, StatementKind, Type};
use crate::reader::language::Class as C;
use crate::reader::words::Words;
use crate::text::{Span, listing};
use rust_decimal::Decimal;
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
}

impl Line {
    pub fn branch(&self) -> Option<&Branch> {
        if let StatementKind::Rule(rule) = &self.kind { rule.branches.first() } else { None }
    }

    fn targets(&self) -> impl Iterator<Item = &str> {
        self.branch().into_iter().flat_map(|branch| &branch.effects).map(|effect| effect.target.as_str())
    }

    fn reads(&self) -> Vec<&str> {
        match &self.kind {
            StatementKind::Require(condition) | StatementKind::Never(condition) | StatementKind::Test(condition) => {
                names(condition)
            }
            _ => self
                .branch()
                .into_iter()
                .flat_map(|branch| branch.condition.iter().chain(branch.effects.iter().map(|effect| &effect.value)))
                .flat_map(names)
                .collect(),
        }
    }

    fn default(entry: usize, target: &str, value: Expr) -> Self {
        let branch = Branch { span: Span::default(), condition: None, effects: vec![effect(target, None, value)] };
        Self {
            entry,
            kind: StatementKind::Rule(RuleSyntax { lead: Lead::None, branches: vec![branch] }),
            when: None,
            granted: false,
        }
    }
}

/// A condition that ends in one threshold: its other parts, its quantity, the relation and the number.
fn threshold(line: &Line) -> Option<(Vec<Expr>, Expr, Relation, Decimal)> {
    let mut parts = conjuncts(simplified(line.branch()?.condition.clone()?));
    let ExprKind::Compare(relation, left, right) = parts.pop()?.kind else { return None };
    let ExprKind::Number(value) = right.kind else { return None };
    (!matches!(relation, Relation::Equal | Relation::Unequal)).then_some((parts, *left, relation, value))
}

fn is_lower_limit(relation: Relation) -> bool {
    matches!(relation, Relation::Greater | Relation::AtLeast)
}

impl Meaning<'_> {
    pub(super) fn finish(mut self) -> super::Outcome {
        self.narrow_tiers();
        self.add_defaults();
        let needed = self.drop_unused_context();
        let mut sources: Vec<Option<usize>> = vec![None; self.fields.len()];
        let mut set_in = sources.clone();
        for line in &self.text.lines {
            for at in line.targets().filter_map(|name| self.fields.named(name)) {
                set_in[at].get_or_insert(line.entry);
            }
            for at in line.reads().into_iter().filter_map(|name| self.fields.named(name)) {
                sources[at].get_or_insert(line.entry);
            }
        }
        let mut fields = Vec::new();
        let mut described = Vec::new();
        for at in (0..self.fields.len()).filter(|at| needed.contains(at)) {
            let mut entries = self.fields[at].described_in.clone();
            described.push(entries.clone());
            entries.extend(set_in[at].or(sources[at]).filter(|_| entries.is_empty()));
            self.here = entries.first().copied().unwrap_or_default();
            fields.push((self.declaration(at, set_in[at].is_some()), entries));
        }
        self.doubt_strangers(&needed, &sources, &set_in);
        Outcome { fields, described, lines: self.text.lines, remarks: self.text.remarks, wordings: self.text.wordings }
    }

    /// In one list, "over 100" stops where "over 500" starts.
    fn narrow_tiers(&mut self) {
        let mut groups: indexmap::IndexMap<String, Vec<(usize, Relation, Decimal)>, rustc_hash::FxBuildHasher> =
            Default::default();
        for (at, line) in self.text.lines.iter().enumerate() {
            let StatementKind::Rule(RuleSyntax { lead: lead @ (Lead::None | Lead::Otherwise), branches }) = &line.kind
            else {
                continue;
            };
            let Some((others, quantity, relation, value)) = threshold(line).filter(|_| {
                branches[0]
                    .effects
                    .iter()
                    .all(|effect| effect.op.is_none() && !matches!(effect.value.kind, ExprKind::Flag(_)))
            }) else {
                continue;
            };
            let entry = &self.entries[line.entry];
            let is_row = matches!(entry.item.shape, crate::reader::layout::Form::Row(_));
            let is_terse = entry.item.parent.is_some() && !entry.words.has(C::If);
            let list = if is_row || is_terse { (true, entry.item.paragraph) } else { (false, line.entry) };
            let key = format!(
                "{:?} {list:?} {lead:?} {:?} {} {quantity} {}",
                entry.context,
                line.targets().collect::<Vec<_>>(),
                all(others),
                is_lower_limit(relation)
            );
            groups.entry(key).or_default().push((at, relation, value));
        }
        for mut tiers in groups.into_values() {
            tiers.sort_by_key(|(_, relation, value)| if is_lower_limit(*relation) { *value } else { -*value });
            for pair in tiers.windows(2).filter(|pair| pair[0].2 != pair[1].2) {
                let ((at, ..), (_, relation, value)) = (pair[0], pair[1]);
                let line = &mut self.text.lines[at];
                let (Some((_, quantity, ..)), StatementKind::Rule(rule)) = (threshold(line), &mut line.kind) else {
                    continue;
                };
                let end = compare(quantity, relation.negated(), number(value));
                rule.branches[0].condition =
                    Some(all(rule.branches[0].condition.take().into_iter().chain([end.clone()])));
                line.when = Some(all(line.when.take().into_iter().chain([end])));
                self.text.remarks.push((
                    line.entry,
                    Remark::Assumed(format!("This tier ends where the next one starts, at {value}.")),
                ));
            }
        }
    }

    /// What is only ever granted is 0 elsewhere, and a fee starts as its base fee.
    fn add_defaults(&mut self) {
        let mut setters: indexmap::IndexMap<&str, Vec<&Line>, rustc_hash::FxBuildHasher> = Default::default();
        for line in &self.text.lines {
            let set = line
                .branch()
                .into_iter()
                .flat_map(|branch| &branch.effects)
                .filter(|effect| effect.op.is_none() && !names(&effect.value).contains(&effect.target.as_str()));
            set.for_each(|effect| setters.entry(&effect.target).or_default().push(line));
        }
        let mut added = Vec::new();
        for (name, lines) in setters {
            let is_number = self.fields.named(name).is_some_and(|at| self.fields[at].sort == Sort::Number);
            if !is_number || lines.iter().any(|line| line.branch().is_some_and(|branch| branch.condition.is_none())) {
                continue;
            }
            let base = self
                .fields
                .with_stem(
                    &self
                        .fields
                        .named(name)
                        .and_then(|at| self.fields[at].key.core.last().cloned())
                        .unwrap_or_default(),
                )
                .find(|at| {
                    let field = &self.fields[*at];
                    field.used && field.words.starts(&[C::Base]) && field.words[1..].text().eq_ignore_ascii_case(name)
                });
            // Tiers with upper ends may have holes between them, which must stay in sight.
            let has_upper_end = |line: &&Line| {
                line.branch().and_then(|branch| branch.condition.clone()).is_some_and(|condition| {
                    conjuncts(condition)
                        .iter()
                        .any(|part| matches!(part.kind, ExprKind::Compare(Relation::Less | Relation::AtMost, ..)))
                })
            };
            let is_zero = |line: &&Line| {
                line.branch().is_some_and(|branch| branch.effects.iter().all(|effect| effect.value == number(0)))
            };
            let granted =
                lines.iter().any(|line| line.granted) && lines.iter().all(|line| line.granted || is_zero(line));
            let open = granted
                && (lines.len() == 1
                    || !lines.iter().any(has_upper_end)
                    || lines.iter().all(|line| threshold(line).is_none()));
            if let Some(value) = base.map(|at| self.name(at)).or(open.then(|| number(0))) {
                let message = format!("Where no rule gives “{name}”, it was taken to be {value}.");
                added.push((Line::default(lines[0].entry, name, value), message));
            }
        }
        for (line, message) in added {
            self.text.remarks.push((line.entry, Remark::Assumed(message)));
            self.text.lines.push(line);
        }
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
        let mut kept: Vec<bool> =
            lines.iter().map(|line| is_own(line.entry) || matches!(line.kind, StatementKind::Option(_))).collect();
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
            || field.unit.is_none()
                && field.words.ends(&[C::Plural])
                && field.words.ends(&[C::Thing, C::Anyone, C::AgeGroup, C::Role]);
        let guessed_whole = field.sort == Sort::Number
            && field.integer.is_none()
            && field.step.is_none()
            && counts
            && !field.fractional
            && !is_set;
        if guessed_whole {
            self.remark(Remark::Assumed(format!("“{}” was taken to be a whole number.", field.name)));
        }
        let kind = match field.sort {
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
        Declaration { role, name: field.name, name_span: Span::default(), kind, unit }
    }

    /// A rule reads a number that nothing declares, while a declared one is never used: they may be one.
    fn doubt_strangers(&mut self, needed: &FxHashSet<usize>, read_in: &[Option<usize>], set_in: &[Option<usize>]) {
        let inputs = || {
            (0..self.fields.len())
                .filter(|at| needed.contains(at) && set_in[*at].is_none() && self.fields[*at].sort == Sort::Number)
        };
        let idle: Vec<usize> = inputs().filter(|at| read_in[*at].is_none()).take(8).collect();
        let strangers: Vec<usize> = inputs().filter(|at| !self.fields[*at].declared).collect();
        for at in strangers {
            let field = &self.fields[at];
            let shares_word = |other: &usize| field.key.core.iter().any(|stem| self.fields[*other].key.has(stem));
            let same_unit = |other: &usize| field.unit.is_some() && self.fields[*other].unit == field.unit;
            let contained = field.key.core.iter().flat_map(|stem| self.fields.with_stem(stem)).find(|other| {
                let known = &self.fields[*other];
                *other != at
                    && needed.contains(other)
                    && known.sort == Sort::Number
                    && known.key.core.iter().all(|stem| field.key.has(stem))
                    && !field.words.has(C::Distinct)
                    && field.key.core.len() > known.key.core.len()
            });
            let Some(other) = idle.iter().copied().find(|other| shares_word(other) || same_unit(other)).or(contained)
            else {
                continue;
            };
            self.here = read_in[at].unwrap_or_default();
            let (name, known) = (field.name.clone(), self.fields[other].name.clone());
            self.doubt(
                format!("“{name}” was read as an input of its own, not as “{known}”."),
                format!("If they are the same, write “{known}” here. If not, give “{name}” a range."),
            );
        }
    }
}
