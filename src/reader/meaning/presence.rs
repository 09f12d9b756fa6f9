//! Whether an input can be left out: "is optional", "is required", "may or may not be employed".

use super::fields::Sort;
use super::logic::{any, compare, number};
use super::{Line, Meaning, Pass, Remark};
use crate::model::syntax::{Bound, Relation, StatementKind};
use crate::reader::grammar::{Clause, is_entity};
use crate::reader::language::Class as C;
use crate::reader::words::Words;
use rust_decimal::Decimal;

impl Meaning<'_> {
    /// Reads the clause, which has no condition, if it is of that kind.
    pub(super) fn presence(&mut self, clause: &Clause) -> Option<()> {
        if clause.helpers.has(C::Maybe) {
            let helpers = [self.words("does"), clause.helpers.without(&[C::Maybe])].concat();
            return self.declare_flag(&self.positive_words(&Clause { helpers, ..clause.clone() }));
        }
        let word = clause.body.first().filter(|word| clause.body.len() == 1 && word.is(C::Presence))?;
        let optional = word.is(C::Antipole) != clause.negated;
        let known = self.find(&clause.subject, &|field| !field.assigned);
        let is_new = optional && self.pass == Pass::Final && !is_entity(&clause.subject);
        let flag = self.known_flag(&clause.subject).filter(|at| !self.fields[*at].assigned && optional);
        let at = known.or(flag).or_else(|| is_new.then(|| self.create(&clause.subject, Sort::Text))?)?;
        match (self.fields[at].sort, optional) {
            (Sort::Text, _) => {
                self.note_declared(at);
                self.text.presence.push((self.here, at, optional));
            }
            (Sort::Flag, _) | (_, false) => self.remark(Remark::Implied),
            (_, true) => self.doubt(
                format!("“{}” can be left out, but only text can be empty in a test.", self.fields[at].name),
                "Say what holds without it, as in “If no code is given, …”, or give it a value such as “none”.",
            ),
        }
        Some(())
    }

    /// Optional text may be empty whatever its shortest length; required text may not.
    pub(super) fn settle_presence(&mut self) {
        for (entry, at, optional) in std::mem::take(&mut self.text.presence) {
            let low = self.fields[at].range.low.filter(|low| low.excluded || !low.value.is_zero());
            if !optional {
                self.fields[at].range.low = low.or(Some(Bound { value: Decimal::ONE, excluded: false }));
            } else if let Some(low) = low {
                self.fields[at].range.low = Some(Bound { value: Decimal::ZERO, excluded: false });
                let length = self.subject(at).value.expr;
                let relation = if low.excluded { Relation::Greater } else { Relation::AtLeast };
                let allowed =
                    [compare(length.clone(), Relation::Equal, number(0)), compare(length, relation, number(low.value))];
                self.text.lines.push(Line {
                    entry,
                    kind: StatementKind::Require(any(allowed)),
                    when: None,
                    granted: false,
                });
            }
        }
    }
}
