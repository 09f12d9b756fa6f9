//! Whether an input can be left out: "is optional", "is required", "may or may not be employed".

use super::fields::Sort;
use super::{Meaning, Pass, Remark};
use crate::reader::grammar::{Clause, is_entity};
use crate::reader::language::Class as C;
use crate::reader::typed::Typed;
use crate::reader::words::Words;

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
        let is_form = || self.entries.iter().any(|entry| matches!(entry.typed, Some(Typed::Fields(_))));
        let is_new = self.pass == Pass::Final && !is_entity(&clause.subject) && (optional || is_form());
        let flag = self.known_flag(&clause.subject).filter(|at| !self.fields[*at].assigned && optional);
        let at = known.or(flag).or_else(|| is_new.then(|| self.create(&clause.subject, Sort::Text))?)?;
        if known.or(flag).is_none() && !optional {
            self.remark(Remark::Assumed(format!("“{}” was taken to be text.", self.fields[at].name)));
        }
        if self.fields[at].sort == Sort::Flag {
            self.remark(Remark::Implied);
        } else {
            self.fields[at].typed.details.required = Some(!optional);
            self.note_declared(at);
        }
        Some(())
    }
}
