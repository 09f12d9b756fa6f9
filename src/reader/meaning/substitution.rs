//! Exceptions that change one figure of the rule before them: "for members, the limit is 500 instead".

use super::logic::{all, names, not, number, replace};
use super::{Expr, Line, Meaning, Remark};
use crate::model::syntax::{Lead, StatementKind};
use crate::reader::grammar::{Change, Clause, action};
use crate::reader::language::Class as C;
use crate::reader::words::{Unit, Word, Words};

impl Meaning<'_> {
    /// Writes the rule before again for where `condition` holds, if the clause changes a figure or drops a term of it.
    pub(super) fn substitute(&mut self, clause: &Clause, condition: &Expr) -> Option<()> {
        let (entry, old, new) = self.dropped_term(clause).or_else(|| self.other_figure(clause))?;
        let mut added = Vec::new();
        for line in self
            .text
            .lines
            .iter_mut()
            .rev()
            .skip_while(|line| line.entry > entry)
            .take_while(|line| line.entry == entry)
        {
            let StatementKind::Rule(rule) = &mut line.kind else { continue };
            let mut copy = rule.clone();
            let branch = &mut copy.branches[0];
            let is_limit = branch.condition.as_mut().is_some_and(|own| replace(own, &old, &new));
            let is_value =
                branch.effects.iter_mut().fold(false, |found, each| replace(&mut each.value, &old, &new) | found);
            if !is_limit && !is_value || rule.lead != Lead::None {
                continue;
            }
            branch.condition = Some(all([condition.clone()].into_iter().chain(branch.condition.take())));
            let when = branch.condition.clone();
            if is_limit || branch.effects.iter().any(|each| each.op.is_some()) {
                let own = &mut rule.branches[0].condition;
                *own = Some(all(own.take().into_iter().chain([not(condition.clone())])));
                line.when.clone_from(own);
            } else {
                copy.lead = Lead::Except;
            }
            added.push(Line { entry: self.here, kind: StatementKind::Rule(copy), when, granted: line.granted });
        }
        added.first()?;
        self.text.lines.extend(added);
        self.text.resolved.push((self.here, clause.words()));
        self.remark(Remark::Assumed(format!(
            "This was taken to put {new} in the place of {old} in the rule before it."
        )));
        Some(())
    }

    /// "Members do not pay the booking fee", where that is an input of a sum.
    fn dropped_term(&self, clause: &Clause) -> Option<(usize, Expr, Expr)> {
        let found = action(clause).filter(|found| found.change == Change::Cancel && found.target.ends(&[C::Charge]))?;
        self.fields.meant_by(&found.target, &|field| field.assigned).is_empty().then_some(())?;
        let terms = self.fields.meant_by(&found.target, &|field| field.used && !field.assigned);
        let name = &self.fields[super::fields::only(terms.into_iter())?].name;
        let reads = |line: &&Line| {
            line.branch()
                .is_some_and(|branch| branch.effects.iter().any(|each| names(&each.value).contains(&name.as_str())))
        };
        Some((self.earlier().find(reads)?.entry, super::logic::name(name), number(0)))
    }

    fn other_figure(&self, clause: &Clause) -> Option<(usize, Expr, Expr)> {
        let figures = |words: &[Word]| words.iter().filter(|word| word.value.is_some()).cloned().collect::<Vec<_>>();
        let words = clause.words();
        let [new] = &figures(&words)[..] else { return None };
        let is_figure = words.iter().any(|word| {
            word.is_any(&[C::Norm, C::Down]) || ["factor", "multiplier", "threshold"].contains(&word.stem.as_str())
        });
        let is_span =
            clause.subject.len() == 2 && ["window", "period", "threshold"].contains(&clause.subject[1].gloss());
        let is_figure = is_span
            || is_figure
                && !words.has(C::Extra)
                && (self.insists()
                    || self.entries[self.here].words.has(C::Instead)
                    || words.has(C::Norm) && !words.has(C::Charge) && clause.subject.len() <= 3);
        let is_new = self.mentioned_results(&words).is_empty()
            && self.fields.meant_by(&clause.subject, &|field| field.declared || field.used).is_empty();
        let is_share = new.unit() == Some(Unit::PERCENT)
            && self.entries[self.here].words.has(C::Instead)
            && self.earlier().next()?.when.is_none();
        let before = self.here.checked_sub(1).filter(|_| (is_figure && is_new || is_share) && !clause.negated)?;
        let alike = figures(&self.entries[before].words).into_iter().filter(|old| old.unit() == new.unit());
        Some((before, number(super::fields::only(alike)?.value?), number(new.value?)))
    }
}
