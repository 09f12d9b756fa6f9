//! What the rules leave unsaid: where a tier ends, and what a result is where no rule gives it.

use super::fields::Sort;
use super::logic::{all, compare, conjuncts, names, not, number, simplified};
use super::{Expr, Line, Meaning, Remark};
use crate::model::syntax::{ExprKind, Lead, Relation, RuleSyntax, StatementKind};
use crate::reader::language::Class as C;
use crate::reader::words::Words;
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

/// Tiers with more ends than this are not compared with each other.
const MOST_ENDS: usize = 100;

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
    /// In one list, "over 100" stops where "over 500" starts.
    pub(super) fn narrow_tiers(&mut self) {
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

    /// Whether each tier ends where another starts, or is the last.
    fn leave_no_hole(&self, tiers: &[&Line]) -> bool {
        let mut ends = Vec::new();
        for part in tiers.iter().filter_map(|line| line.branch()?.condition.clone()).flat_map(conjuncts) {
            if let ExprKind::Compare(relation, left, right) = simplified(part).kind
                && let (ExprKind::Name(name), ExprKind::Number(value)) = (left.kind, right.kind)
                && !matches!(relation, Relation::Equal | Relation::Unequal)
            {
                ends.push((name, relation, value));
            }
        }
        let is_whole = |name: &str| self.fields.named(name).is_some_and(|at| self.fields[at].integer == Some(true));
        let starts = || ends.iter().filter(|(_, relation, _)| is_lower_limit(*relation));
        ends.len() <= MOST_ENDS
            && ends.iter().filter(|(_, relation, _)| !is_lower_limit(*relation)).all(|(name, upper, end)| {
                let step = if is_whole(name) { Decimal::ONE } else { Decimal::new(1, 2) };
                let follows = |(other, lower, start): &(String, Relation, Decimal)| {
                    let touches = *lower == upper.negated() && start == end;
                    other == name
                        && (touches
                            || (*upper, *lower) == (Relation::AtMost, Relation::AtLeast) && *start - *end == step)
                };
                starts().any(follows) || starts().all(|(_, _, start)| start < end) && starts().count() > 1
            })
    }

    /// "It is free from 50 euros", after all the rules for a charge and on other grounds, is their exception.
    pub(super) fn raise_waivers(&mut self) {
        let lines = &self.text.lines;
        let mut changes: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (at, line) in lines.iter().enumerate() {
            line.targets().for_each(|target| changes.entry(target).or_default().push(at));
        }
        let grounds =
            |at: usize| lines[at].branch().and_then(|branch| branch.condition.as_ref()).map(names).unwrap_or_default();
        let lead = |at: usize| {
            lines
                .get(at)
                .and_then(|line| if let StatementKind::Rule(rule) = &line.kind { Some(rule.lead) } else { None })
        };
        let mut raised = Vec::new();
        for (target, all) in changes {
            let sets = |at: &usize| {
                let mut effects = lines[*at].branch().into_iter().flat_map(|branch| &branch.effects);
                effects.any(|effect| {
                    effect.target == target && effect.op.is_none() && !names(&effect.value).contains(&target)
                })
            };
            let Some((last, earlier)) = all.iter().rposition(sets).map(|at| (all[at], &all[..at])) else { continue };
            let is_zero = lines[last]
                .branch()
                .is_some_and(|branch| matches!(&branch.effects[..], [only] if only.value == number(0)));
            let own = grounds(last);
            let is_apart = |at: &usize| {
                sets(at) && lines[*at].entry != lines[last].entry && grounds(*at).iter().all(|name| !own.contains(name))
            };
            let is_waiver = is_zero && self.text.waivers.contains(&lines[last].entry) && !own.is_empty();
            let stands_alone =
                lead(last) == Some(Lead::None) && !matches!(lead(last + 1), Some(Lead::Else | Lead::Otherwise));
            let rivals = earlier
                .iter()
                .filter(|at| lead(**at) == Some(Lead::None) && !grounds(**at).is_empty())
                .collect::<Vec<_>>();
            if is_waiver
                && stands_alone
                && !rivals.is_empty()
                && rivals.into_iter().all(is_apart)
                && earlier.iter().all(sets)
            {
                raised.push(last);
            }
        }
        for at in raised {
            let line = &mut self.text.lines[at];
            if let StatementKind::Rule(rule) = &mut line.kind {
                rule.lead = Lead::Except;
            }
            let message = "This was taken to be an exception to the rules before it.".to_owned();
            self.text.remarks.push((line.entry, Remark::Assumed(message)));
        }
    }

    /// A "gold member" is a "member".
    pub(super) fn relate_kinds(&mut self) {
        let (read_in, set_in) = self.sources();
        let is_input = |at: usize| self.fields[at].sort == Sort::Flag && read_in[at].is_some() && set_in[at].is_none();
        let mut added = Vec::new();
        for at in (0..self.fields.len()).filter(|at| is_input(*at)) {
            let [_, head] = &self.fields[at].words[..] else { continue };
            let group = self.fields.named(&head.text).filter(|group| head.is(C::Role) && is_input(*group));
            if let Some((group, entry)) = group.zip(read_in[at]) {
                let kind = StatementKind::Never(all([self.name(at), not(self.name(group))]));
                added.push(Line { entry, kind, when: None, granted: false });
            }
        }
        self.text.lines.extend(added);
    }

    /// What is only ever granted is 0 elsewhere, and a fee starts as its base fee.
    pub(super) fn add_defaults(&mut self) {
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
                    || lines.iter().all(|line| threshold(line).is_none())
                    || self.leave_no_hole(&lines));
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
}
