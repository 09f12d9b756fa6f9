//! The fields of a form: their types and details, and which limit or rule each error message belongs to.

use super::fields::{Field, Sort};
use super::logic::{is_unknown, name, names, not, not_if, simplified};
use super::rejection::is_rejection;
use super::{Entry, Expr, Line, Meaning, Pass, Remark};
use crate::data::{Cause, Details, Format};
use crate::model::syntax::{Bound, ExprKind, Lead, Relation, StatementKind};
use crate::reader::grammar::{Clause, Logic, Statement};
use crate::reader::language::Class as C;
use crate::reader::typed::{Described, Facts, Message, Phrases, Typed, named_type};
use crate::reader::words::{Word, Words};

impl Meaning<'_> {
    /// Reads the entry if it is about typed fields, and says whether it was.
    pub(super) fn typed(&mut self, entry: &Entry) -> bool {
        match &entry.typed {
            Some(Typed::Fields(all)) => all.iter().for_each(|described| self.describe_field(described)),
            Some(Typed::Class(class)) => self.add(StatementKind::Class(class.clone())),
            Some(Typed::Complaint { fault, message }) => {
                let is_input = |field: &Field| field.declared && !field.assigned;
                let known = fault
                    .as_ref()
                    .filter(|_| !self.machine.is_on)
                    .and_then(|(name, cause)| Some((self.find(name, &is_input)?, *cause)));
                // A password that is "invalid" is a wrong one, not a malformed one.
                let is_fault = |(at, cause): &(usize, Cause)| {
                    *cause != Cause::Format || named_type(&self.fields[*at].words) != Some("password")
                };
                let Some((at, cause)) = known.filter(is_fault) else {
                    self.text.complaints.push((self.here, message.clone()));
                    return false;
                };
                self.complain(at, cause, &message.text);
            }
            None => return false,
        }
        true
    }

    fn plain(&mut self, statement: &Statement) {
        match statement {
            Statement::Rules(parts) => parts.iter().for_each(|part| self.part(part)),
            _ if self.pass == Pass::Declarations => {}
            _ => self.give_up(&self.entries[self.here].words, &self.entries[self.here].words, None),
        }
    }

    fn complain(&mut self, at: usize, cause: Cause, text: &str) {
        let details = &mut self.fields[at].typed.details;
        details.required = details.required.or((cause == Cause::Empty).then_some(true));
        details.messages.insert(if cause == Cause::Format { Cause::Any } else { cause }, text.to_owned());
        self.note_declared(at);
    }

    /// The field that a name and facts are about, made if they tell its sort.
    fn typed_field(&mut self, name: &[Word], facts: &Facts, is_last_chance: bool) -> Option<usize> {
        let implied = named_type(name);
        let format = facts.details.format.or(implied.and_then(Format::named));
        let has_form = facts.causes.contains(&Cause::Format);
        let sort = match format {
            Some(format) if !format.is_text() => Some(Sort::Number),
            _ => (format.is_some() || has_form || is_last_chance).then_some(Sort::Text),
        };
        let key = super::names::Key::of_noun(name);
        let fits = |field: &Field| field.key.core == key.core && (!has_form || Some(field.sort) == sort);
        let known = self.find(name, &fits).or_else(|| self.known_flag(name).filter(|at| self.fields[*at].declared));
        let at = known.or_else(|| self.create(name, sort?))?;
        let own = &mut self.fields[at];
        if Some(own.sort) == sort {
            own.typed.details.format = facts.details.format.or(own.typed.details.format).or(format);
        }
        Some(at)
    }

    fn describe_field(&mut self, described: &Described) {
        let Described { name, facts, rest, message, .. } = described;
        self.mention(name);
        self.text.result_subject.clone_from(name);
        // "The country is required and is DE or FR" must not be taken for text, so the rest comes first.
        let early = self.typed_field(name, facts, false);
        let before = early.map(|at| self.fields[at].range).unwrap_or_default();
        let lines = self.text.lines.len();
        match (message, &rest[..], early) {
            (Some(_), [Statement::Rules(parts)], None)
                if facts.causes.is_empty() && !self.entries[self.here].words.has_digits() =>
            {
                parts.iter().for_each(|part| self.demand(&part.effect))
            }
            // With the whole name, as the grammar may take "new" in "new password" for a condition.
            (_, [Statement::Rules(parts)], _) if described.compares => {
                for clause in parts.iter().flat_map(|part| part.effect.clauses()) {
                    self.demand(&Logic::Clause(Clause { subject: name.clone(), ..clause.clone() }));
                }
            }
            _ => rest.iter().for_each(|statement| self.plain(statement)),
        }
        let is_last_chance = self.pass == Pass::Final && (facts.details.required.is_some() || described.is_whole);
        let at = early.or_else(|| self.typed_field(name, facts, is_last_chance));
        let has_rules = self.text.lines[lines..].iter().any(|line| matches!(line.kind, StatementKind::Require(_)));
        let mut causes = facts.causes.clone();
        if let Some(at) = at {
            let Field { typed, range, .. } = &mut self.fields[at];
            causes.extend(
                [(before.low != range.low, Cause::Low), (before.high != range.high, Cause::High)]
                    .into_iter()
                    .filter(|each| each.0)
                    .map(|each| each.1),
            );
            typed.add(facts);
            if facts.details.is_selection() {
                *range = facts.count;
            }
            facts.details.options.iter().for_each(|option| self.fields.offer(at, option));
            self.note_declared(at);
        }
        if let Some(notation) = facts.notation.as_ref().filter(|notation| notation.contains(['/', '.'])) {
            self.remark(Remark::Assumed(format!("Tests write dates with the year first. Enter them as {notation}.")));
        }
        let Some(Message { text, .. }) = message.as_ref().filter(|_| self.pass == Pass::Final) else {
            return self.check_taken(at.is_some() || facts.causes.is_empty(), name);
        };
        self.text.messages.extend(has_rules.then(|| (self.here, text.clone())));
        // A message for the type, or for several things at once, is the field's own.
        let is_range = |cause: &Cause| matches!(cause, Cause::Low | Cause::High);
        let is_general = described.is_whole
            || facts.details.format.is_some()
            || causes.len() > 1 && !causes.iter().all(is_range)
            || has_rules && !causes.is_empty()
            || causes.iter().any(is_range) && at.is_some_and(|at| self.fields[at].sort == Sort::Number);
        if let Some(at) = at {
            let messages = &mut self.fields[at].typed.details.messages;
            let causes = if is_general && !messages.contains_key(&Cause::Any) { &[Cause::Any][..] } else { &causes };
            let rival =
                causes.iter().find_map(|cause| messages.insert(*cause, text.clone()).filter(|other| other != text));
            causes.iter().for_each(|cause| _ = messages.insert(*cause, text.clone()));
            if let Some(rival) = rival {
                let message = format!(
                    "Tests expect “{text}” in place of “{rival}” for malformed input, as a field has one message for that."
                );
                self.doubt(message, "Give one message for all the rules about its form.");
            }
        }
        if !has_rules && (at.is_none() || causes.is_empty() && !is_general) {
            self.doubt(
                format!("It is not clear when “{text}” is shown."),
                "State the limit first: “Age must be at least 18, otherwise show …”.",
            );
        }
    }

    fn check_taken(&mut self, is_taken: bool, name: &[Word]) {
        if !is_taken && self.pass == Pass::Final {
            self.remark(Remark::Unread(name.to_vec()));
        }
    }

    /// What "must" hold, as a validity rule.
    fn demand(&mut self, logic: &Logic) {
        if self.pass == Pass::Declarations {
            return;
        }
        let Logic::Clause(clause) = logic else { return self.constraint(logic, StatementKind::Require) };
        let verbs = if clause.helpers.has(C::Be) { ["is", "are"] } else { ["does", "do"] };
        let helpers = self.words(verbs[usize::from(clause.subject.ends(&[C::Plural]))]);
        self.constraint(&Logic::Clause(Clause { helpers, ..clause.clone() }), StatementKind::Require);
    }

    /// "The code is empty", "a code is given", "the toppings include ham".
    pub(super) fn entry_cause(&mut self, clause: &Clause) -> Option<Expr> {
        let state = [("Empty", false), ("Given", true)].into_iter().find(|(kind, _)| clause.body.being(kind).is_some());
        let (at, asked, negated) = match (state, clause.body.past("Includes")) {
            (Some((_, negated)), _) => {
                let can_be_empty = |field: &Field| {
                    field.declared && (field.sort == Sort::Text || field.typed.details.required == Some(false))
                };
                (self.find(&clause.subject, &can_be_empty)?, "is empty".to_owned(), negated)
            }
            (_, object) => {
                let chosen = clause.body.is_just(&[C::Chosen]).then_some(&clause.subject[..]);
                let option = object.or(chosen)?.skipping(&[C::Determiner]).text().to_lowercase();
                let at = self.fields.offering(&option)?;
                (at, format!("has {option}"), false)
            }
        };
        let asked = format!("{} {asked}", self.fields[at].name);
        self.fields.also_call(at, &asked);
        Some(not_if(negated, name(&asked)))
    }

    /// Turns the rules that show a message into the messages of limits, or into validity rules.
    pub(super) fn settle_complaints(&mut self) {
        let is_form = (0..self.fields.len())
            .any(|at| self.fields[at].declared && self.fields[at].typed.details != Details::default());
        let complaints: rustc_hash::FxHashMap<usize, Message> =
            std::mem::take(&mut self.text.complaints).into_iter().collect();
        let lines = std::mem::take(&mut self.text.lines);
        let continued: Vec<bool> = lines
            .iter()
            .map(|line| matches!(&line.kind, StatementKind::Rule(rule) if rule.lead != Lead::None))
            .collect();
        for (index, line) in lines.into_iter().enumerate() {
            let is_alone = !continued[index] && continued.get(index + 1) != Some(&true);
            let condition = line
                .branch()
                .and_then(|branch| branch.condition.clone())
                .filter(|condition| is_alone && !is_unknown(condition));
            let Some((message, condition)) = complaints.get(&line.entry).zip(condition) else {
                self.text.lines.push(line);
                continue;
            };
            let valid = simplified(not(condition));
            let is_input = |name: &&str| {
                self.fields.named(name).is_some_and(|at| self.fields[at].declared && !self.fields[at].assigned)
            };
            self.here = line.entry;
            if let Some((at, cause)) = self.limit_stated_by(&valid) {
                self.complain(at, cause, &message.text);
            } else if is_form && message.is_error && names(&valid).iter().all(is_input) {
                self.text.messages.insert(line.entry, message.text.clone());
                self.text.resolved.push((line.entry, self.entries[line.entry].words.clone()));
                self.text.lines.push(Line { kind: StatementKind::Require(valid), when: None, granted: false, ..line });
            } else {
                self.text.lines.push(line);
            }
        }
    }

    /// The field and the end of its range that a condition repeats.
    fn limit_stated_by(&self, condition: &Expr) -> Option<(usize, Cause)> {
        let ExprKind::Compare(relation, left, right) = &condition.kind else { return None };
        let (ExprKind::Number(value) | ExprKind::Timed(value, _)) = right.kind else { return None };
        let at = self.fields.named(names(left).first()?).filter(|at| self.subject(*at).value.expr == **left)?;
        let bound = Some(Bound { value, excluded: matches!(relation, Relation::Less | Relation::Greater) });
        let range = self.fields[at].range;
        match relation {
            Relation::AtLeast | Relation::Greater => (range.low == bound).then_some((at, Cause::Low)),
            Relation::AtMost | Relation::Less => (range.high == bound).then_some((at, Cause::High)),
            _ => None,
        }
    }

    /// The details of a field as it is declared in the end.
    pub(super) fn details_of(&mut self, at: usize, is_result: bool) -> Details {
        let Field { typed, words, sort, name, range, .. } = &self.fields[at];
        let mut details = typed.details.clone();
        if is_result {
            let is_amount = |at: usize| self.fields[at].sort == Sort::Number && self.fields[at].is_result();
            let rejection = *sort == Sort::Flag && is_rejection(words) && (0..self.fields.len()).any(is_amount);
            return Details { rejection, ..details.of_result() };
        }
        let implied = named_type(words).and_then(Format::named).filter(|format| format.is_text() && !format.is_fixed());
        details.format = details.format.or(implied.filter(|_| *sort == Sort::Text));
        // A text that repeats another takes whatever that one has, well-formed or not.
        details.format = details.format.filter(|_| *sort != Sort::Text || details.classes != Some(false));
        let pattern = match (&typed.starts_with, typed.made_of.as_deref(), details.format) {
            (None, None, _) | (None, Some("\\S"), Some(Format::Email | Format::Url | Format::Username)) => None,
            (None, Some("[0-9]"), Some(Format::Phone)) if range.high.is_none() => Some("[0-9]{7,15}".to_owned()),
            (None, Some("\\S"), Some(Format::Phone)) => Some("\\+?[0-9]{7,15}".to_owned()),
            (None, Some(set), _) => Some(format!("{set}+")),
            (Some(first), None, Some(Format::Username)) => Some(format!("{first}[A-Za-z0-9._\\-]*")),
            (Some(first), set, _) => Some(format!("{first}{}*", set.unwrap_or("."))),
        };
        details.pattern = details.pattern.or(pattern);
        let is_asked = self.fields.named(&format!("{name} is empty")) == Some(at);
        if is_asked && details.required.is_none() && (details.format.is_some() || details.pattern.is_some()) {
            details.required = Some(false);
            self.remark(Remark::Assumed(format!(
                "“{name}” was taken to be optional, as a rule asks whether it is given."
            )));
        }
        details
    }
}
