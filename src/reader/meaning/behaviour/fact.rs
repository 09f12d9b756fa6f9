//! What a text says of a remembered value besides its start: whether it is shown, its type and its limits.

use super::super::Meaning;
use super::super::fields::Sort;
use super::chunks::chunks;
use super::memory::Limit;
use super::start::HOW_TO_START;
use crate::model::syntax::Relation;
use crate::reader::grammar::{Amount, Facet, clause, clause_at, predicate, verb_at};
use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{AUXILIARIES, Word, Words};

impl Meaning<'_> {
    /// A sentence that only says more of values that are remembered: "The streak is not shown".
    pub(super) fn describe_memory(&mut self, words: &[Word]) {
        let parts = chunks(words);
        let named = |words: &[Word]| self.memory(words, Sort::Number).or_else(|| self.memory(words, Sort::Choice));
        let mut about: Vec<usize> = parts.iter().map_while(|part| named(part.words)).collect();
        let facts = &parts[about.len()..];
        let Some(first) = facts.first() else { return };
        let leading =
            self.leading_memory(first.words, Sort::Number).or_else(|| self.leading_memory(first.words, Sort::Choice));
        let Some((memory, rest)) = leading else { return };
        about.push(memory);
        if self.fact(rest, &about).is_some() {
            self.machine.declaring.insert(self.here);
            self.text.steps.topic = Some(memory);
            for part in &facts[1..] {
                if self.fact(part.words, &about).is_none() {
                    self.reword(part.words, HOW_TO_START);
                }
            }
        }
    }

    /// Visibility, type or limits, of the value that the clause names or else of `about`.
    pub(super) fn fact(&mut self, words: &[Word], about: &[usize]) -> Option<()> {
        let named = self
            .leading_memory(words, Sort::Number)
            .or_else(|| self.leading_memory(words, Sort::Choice))
            .filter(|_| !words.starts(&[C::Pronoun]));
        let (about, rest) = named
            .map_or((about.to_vec(), words.skipping(&[C::Pronoun, C::Both])), |(memory, rest)| (vec![memory], rest));
        let said = rest.skipping(&AUXILIARIES).skipping(&[C::Filler]);
        let visibility = said
            .past(Cue::Hidden)
            .or(said.past(Cue::Shown))
            .filter(|rest| rest.is_empty() || rest.opens(Cue::Audience));
        for memory in &about {
            let field = self.machine.memories[*memory].field;
            if visibility.is_some() {
                self.machine.memories[*memory].hidden = said.opens(Cue::Hidden);
            } else {
                let clause = if verb_at(rest).is_some_and(|verb| verb > 0) && !rest.starts(&[C::Not]) {
                    clause(rest)
                } else {
                    clause_at(rest, 0)
                };
                let found = predicate(&clause.body)
                    .filter(|found| found.value().is_none() && self.fields[field].sort == Sort::Number)?;
                found.facets.iter().try_for_each(|facet| {
                    self.facet(*memory, facet, clause.negated, rest.has(C::Cap) || rest.opens(Cue::Stay))
                })?;
            }
            if !self.fields[field].described_in.contains(&self.here) {
                self.fields[field].described_in.push(self.here);
            }
        }
        (!about.is_empty()).then_some(())
    }

    fn facet(&mut self, memory: usize, facet: &Facet, negated: bool, is_cap: bool) -> Option<()> {
        let field = self.machine.memories[memory].field;
        match facet {
            Facet::Integer => self.fields[field].integer = Some(true),
            Facet::Decimal => {}
            Facet::Step(step) => self.fields[field].fractional |= !step.is_integer(),
            Facet::Unit(unit) => self.fields.set_unit(field, *unit),
            Facet::Compare(relation, Amount::Quantity(value, ..)) => {
                let relation = Some(if negated { relation.negated() } else { *relation });
                let relation = relation.filter(|relation| matches!(relation, Relation::AtLeast | Relation::AtMost))?;
                self.machine.memories[memory].limits.push(Limit { entry: self.here, relation, value: *value, is_cap });
            }
            _ => return None,
        }
        Some(())
    }
}
