//! Keeps tests from stating a result that unread or doubtful words could change.

use super::fields::{Field, Sort};
use super::logic::{effect, is_unknown};
use super::priority::Rule;
use super::{Expr, Line, Meaning, Remark};
use crate::model::syntax::{ExprKind, StatementKind};
use crate::reader::grammar::{Amount, Opening, Predicate, clause};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Unit, Word, Words};
use rustc_hash::FxHashMap;

/// How many rules on each side of an unread sentence it is taken to belong with.
const NEIGHBOURS: usize = 3;
/// How many unused inputs a name is compared with.
const MOST_IDLE: usize = 8;
/// How many fields a bare number is tried against.
const MOST_RIVALS: usize = 64;

fn unknown() -> Expr {
    ExprKind::Unknown.into()
}

fn forget(whole: &mut Expr, names: &FxHashMap<String, Remark>) {
    if matches!(&whole.kind, ExprKind::Name(name) if names.contains_key(name)) {
        *whole = unknown();
    }
    whole.children_mut().into_iter().for_each(|part| forget(part, names));
}

impl Meaning<'_> {
    pub(super) fn mentioned_results(&self, words: &[Word]) -> Vec<usize> {
        let stems: Vec<&str> = words.iter().map(|word| word.detail(C::Same).unwrap_or(&word.stem)).collect();
        let is_named = |at: &usize| {
            let field = &self.fields[*at];
            field.assigned
                && field.sort != Sort::Flag
                && field.key.core.last().is_some_and(|head| stems.contains(&head.as_str()))
        };
        let mut found: Vec<usize> =
            stems.iter().flat_map(|stem| self.fields.with_stem(stem)).filter(is_named).collect();
        found.dedup();
        found
    }

    /// A yes/no result with a shorter name, all of which the words hold.
    pub(super) fn mentioned_effect(&self, words: &[Word]) -> Option<usize> {
        let key = super::names::Key::of_statement(words);
        let stems: Vec<&str> = key.core.iter().chain(words.iter().map(|word| &word.stem)).map(String::as_str).collect();
        let is_named = |at: &usize| {
            let field = &self.fields[*at];
            field.assigned && field.key != key && field.key.core.iter().all(|stem| stems.contains(&stem.as_str()))
        };
        key.core.iter().find_map(|stem| self.fields.with_stem(stem).find(is_named))
    }

    /// Reports `unread`, and withholds the result that `effect` seems to set.
    pub(super) fn give_up(&mut self, unread: &[Word], effect_words: &[Word], condition: Option<&Expr>) {
        self.remark(Remark::Unread(unread.to_vec()));
        let made = clause(effect_words);
        let named = self.fields.meant_by(&made.subject, &|_| true).first().copied();
        let is_input = named.is_some_and(|at| {
            !self.fields[at].assigned
                && (self.fields[at].declared
                    || self.fields[at].tested
                    || self.fields[at].sort == Sort::Text
                    || made.helpers.has(C::Must)
                    || made.body.has_any(&[C::Between, C::Integer]))
        });
        let mentioned = || {
            self.mentioned_results(effect_words)
                .first()
                .copied()
                .or_else(|| self.mentioned_effect(effect_words).filter(|_| self.pass == super::Pass::Final))
        };
        let implied = || {
            self.text.results.last().copied().filter(|_| {
                effect_words.has_any(&[C::Pay, C::Add, C::Subtract, C::Free, C::Off, C::Get]) || made.subject.is_empty()
            })
        };
        let new = |meaning: &mut Self| {
            (made.subject.ends(&[C::Charge, C::Price])
                && made.helpers.has(C::Be)
                && !made.body.has(C::Pole)
                && !made.subject.has_digits())
            .then(|| meaning.create(&made.subject, Sort::Number))?
        };
        let is_narrowed = made.subject.has_digits();
        let named = named.filter(|_| !is_narrowed);
        if is_input && !is_narrowed {
            return;
        }
        let Some(at) = named.or_else(mentioned).or_else(implied).or_else(|| new(self)) else {
            if effect_words.has_digits() || effect_words.has_any(&[C::Free, C::Scale, C::Factor, C::Quoted, C::Levy]) {
                self.text.orphans.push((self.here, condition.cloned().unwrap_or_else(unknown)));
            }
            return;
        };
        (self.fields[at].assigned, self.fields[at].based) = (true, true);
        let effects = vec![effect(&self.fields[at].name, None, unknown())];
        self.place(Rule {
            opening: Opening::However,
            condition: Some(condition.cloned().unwrap_or_else(unknown)),
            effects,
            granted: false,
        });
    }

    /// "At 70 or above" names no quantity, and the sentence has compared none before.
    pub(super) fn doubt_bare_number(&mut self, chosen: usize, found: &Predicate) {
        let Some(Amount::Quantity(value, ..)) = found.amounts().next() else { return };
        let is_rival = |at: &usize| {
            let field = &self.fields[*at];
            let in_range = field.declared && field.range.high.is_none_or(|high| high.value >= *value);
            let is_worked_out = field.assigned && !field.words.has(C::Charge) && field.unit.is_none();
            *at != chosen && field.sort == Sort::Number && (in_range || is_worked_out)
        };
        let entry = &self.entries[self.here];
        let is_settled = self.text.compared_in == self.here
            || entry.item.parent.is_some() && self.entries[self.text.compared_in].item.parent == entry.item.parent;
        if let Some(rival) = (0..self.fields.len()).take(MOST_RIVALS).find(is_rival).filter(|_| !is_settled) {
            let (name, rival) = (&self.fields[chosen].name, &self.fields[rival].name);
            let message = format!("{value} can be a limit of “{name}” or of “{rival}”.");
            self.distrust(message, format!("Name the quantity, as in “if {name} is at least {value}”."));
        }
    }

    pub(super) fn withhold(&mut self) {
        let strangers = self.strangers();
        // Each sentence that loses a value says so, not only the first.
        let asks = |line: &Line| {
            Some((line.entry, strangers.get(*line.reads().iter().find(|it| strangers.contains_key(**it))?)?.clone()))
        };
        self.text.remarks.extend(self.text.lines.iter().filter_map(asks).collect::<Vec<_>>());
        for line in &mut self.text.lines {
            match &mut line.kind {
                StatementKind::Rule(rule) => {
                    for branch in &mut rule.branches {
                        branch.condition.iter_mut().for_each(|condition| forget(condition, &strangers));
                        for each in &mut branch.effects {
                            forget(&mut each.value, &strangers);
                            if self.text.unsure.contains(&line.entry) {
                                each.value = unknown();
                            }
                        }
                    }
                }
                StatementKind::Require(condition) => forget(condition, &strangers),
                _ => {}
            }
        }
        self.text.lines.retain(|line| !matches!(&line.kind, StatementKind::Require(check) if is_unknown(check)));
        self.adopt_orphans();
    }

    /// Whether the words hold something that could be a value of the result.
    fn could_set(&self, at: usize, words: &[Word]) -> bool {
        let field = &self.fields[at];
        if field.sort != Sort::Number {
            return words.has_any(&[C::Quoted, C::Capital])
                || words.iter().any(|word| self.choices_with(word).contains(&at))
                || words.has_digits() && field.words.has(C::Category);
        }
        let suits = |word: &Word| match (word.unit(), field.unit) {
            (Some(unit), Some(own)) => unit.dimension == own.dimension || unit == Unit::PERCENT,
            (Some(unit), None) => unit.is_money() || unit == Unit::PERCENT || !field.words.has(C::Charge),
            (None, _) => true,
        };
        let levied = words.iter().find_map(|word| word.detail(C::Levy));
        let is_value = |at: usize| words[at].is(C::Number) && !words[..at].ends(&RELATIONS) && suits(&words[at]);
        levied.is_none_or(|result| field.name.contains(result) || field.words.has(C::Price))
            && (words.has_any(&[C::Free, C::Scale, C::Factor, C::Levy, C::Cap]) || (0..words.len()).any(is_value))
    }

    /// An unread value that names no result can belong to those of the rules around it.
    fn adopt_orphans(&mut self) {
        let valued = |line: &Line| {
            let fields = line.targets().filter_map(|name| self.fields.named(name));
            fields.filter(|at| self.fields[*at].sort != Sort::Flag).map(|at| (line.entry, at)).collect::<Vec<_>>()
        };
        let mut set: Vec<(usize, usize)> = self.text.lines.iter().flat_map(valued).collect();
        set.sort_unstable();
        for (entry, condition) in std::mem::take(&mut self.text.orphans) {
            let place = set.partition_point(|(other, _)| *other <= entry);
            let near = &set[place.saturating_sub(NEIGHBOURS)..set.len().min(place + NEIGHBOURS)];
            let same_text =
                near.iter().filter(|(other, _)| self.entries[*other].context == self.entries[entry].context);
            let touched = same_text.map(|(_, at)| *at).filter(|at| self.could_set(*at, &self.entries[entry].words));
            let results: std::collections::BTreeSet<usize> = touched.collect();
            let effects = results.into_iter().map(|at| effect(&self.fields[at].name, None, unknown())).collect();
            self.here = entry;
            self.place(Rule { opening: Opening::However, condition: Some(condition), effects, granted: false });
        }
    }

    /// The inputs that nothing declares, and that may be a known field by another name, each with its doubt.
    fn strangers(&mut self) -> FxHashMap<String, Remark> {
        let (read_in, set_in) = self.sources();
        let is_own = |entry: &usize| self.entries[*entry].context.is_none();
        let inputs = || (0..self.fields.len()).filter(|at| set_in[*at].is_none());
        let is_idle = |at: &usize| read_in[*at].is_none() && self.fields[*at].described_in.iter().any(is_own);
        let idle: Vec<usize> = inputs().filter(is_idle).take(MOST_IDLE).collect();
        let undeclared: Vec<usize> =
            inputs().filter(|at| read_in[*at].is_some() && !self.fields[*at].declared).collect();
        let in_use = |at: usize| read_in[at].or(set_in[at]).is_some() || self.fields[at].declared;
        // "The fee is 1% of the building cost" has two amounts.
        let is_operand = |at: usize, result: usize| {
            let differ =
                self.fields[at].words.last().map(|it| &it.stem) != self.fields[result].words.last().map(|it| &it.stem);
            self.fields[at].used && set_in[result] == read_in[at] && differ
        };
        let unsettled = undeclared.into_iter().filter(|at| !self.fields.aliases.is_apart(&self.fields[*at].words));
        let pairs: Vec<(usize, usize)> = unsettled
            .filter_map(|at| Some((at, self.namesake(at, &idle, &in_use).filter(|other| !is_operand(at, *other))?)))
            .collect();
        // "A colour page costs 0.30" should have asked for the colour.
        for (at, entry) in set_in.iter().enumerate().filter_map(|(at, entry)| Some((at, (*entry)?))) {
            let mut choices = self.fields[at].words.iter().flat_map(|word| self.choices_with(word));
            if let Some(choice) = choices.find(|choice| idle.contains(choice) && self.fields[at].sort == Sort::Number) {
                let (name, known) = (&self.fields[at].name, &self.fields[choice].name);
                let (message, suggestion) = (
                    format!("“{name}” holds a value of “{known}”, which no rule asks for."),
                    format!("Write “If {known} is …, …”."),
                );
                self.here = entry;
                self.distrust(message, suggestion);
            }
        }
        let mut names = FxHashMap::default();
        for (at, other) in pairs {
            let (name, known) = (self.fields[at].name.clone(), self.fields[other].name.clone());
            let own = if self.fields[at].sort == Sort::Flag {
                format!("“{name}: yes/no”")
            } else {
                format!("a range for “{name}”")
            };
            let doubt = Remark::Doubt {
                message: format!(
                    "“{name}” may be about “{known}”, or be an input of its own. No test states what depends on it."
                ),
                suggestion: format!("If it is about “{known}”, use that name here. If not, add {own}."),
            };
            let is_alike = self.fields[at].sort == self.fields[other].sort;
            self.text.strangers.push((name.clone(), is_alike.then_some(known)));
            names.insert(name, doubt);
        }
        names
    }

    fn namesake(&self, at: usize, idle: &[usize], in_use: &dyn Fn(usize) -> bool) -> Option<usize> {
        let field = &self.fields[at];
        let shares_word = |other: &usize| field.key.core.iter().any(|stem| self.fields[*other].key.core.contains(stem));
        let is_number = |other: &usize| self.fields[*other].sort == Sort::Number;
        if field.sort == Sort::Flag {
            let mut owners = field.words.iter().flat_map(|word| self.choices_with(word));
            let is_about = |other: &usize| {
                let said = |word: &Word| {
                    let is_general = word.is_any(&PEOPLE) || word.is(C::Thing) && self.fields[*other].words.len() > 3;
                    !is_general && self.fields[*other].key.core.last() == Some(&word.stem)
                };
                let is_event = field.words.has(C::Past) || field.words.ends(&[C::Pole, C::Antipole]);
                shares_word(other) && field.words.iter().any(said) && !is_event
            };
            let named = idle.iter().copied().filter(is_number).find(is_about);
            return owners.find(|other| self.fields[*other].declared || self.fields[*other].assigned).or(named);
        }
        let is_vague = field.words.iter().all(|word| word.is_any(&[C::Unit, C::Size, C::Thing, C::Counted, C::Price]))
            || field.words.len() == 1 && !field.words.has_any(&[C::Quantity, C::Charge, C::Capital]);
        let same_unit = |other: &usize| is_vague && field.unit.is_some() && self.fields[*other].unit == field.unit;
        let contained = field.key.core.iter().flat_map(|stem| self.fields.with_stem(stem)).find(|other| {
            let known = &self.fields[*other];
            in_use(*other)
                && is_number(other)
                && (known.key.core.last() == field.key.core.last()
                    || field.words.is_at(known.words.len(), &[C::For])
                    || !known.assigned && !field.words.ends(&[C::Charge, C::Quantity]))
                && !known.words.has(C::Distinct)
                && known.key.core.iter().all(|stem| field.key.has(stem))
                && (known.declared || known.key.owners.iter().all(|stem| field.key.has(stem)))
                && (!field.words.has(C::Distinct) || field.words.starts(&[C::Base]) && known.based && field.tested)
                && field.typed.details.calendar().is_none()
                && (known.declared || !known.words.is_just(&[C::Unit, C::Plural]))
                && field.unit.zip(known.unit).is_none_or(|(own, other)| own.dimension == other.dimension)
                && field.key.core.len() > known.key.core.len()
        });
        let unused = idle.iter().copied().filter(is_number).find(|other| {
            let known = &self.fields[*other];
            let is_alike = field.unit.map(|unit| unit.dimension) == known.unit.map(|unit| unit.dimension)
                || field.unit.or(known.unit).is_some_and(|unit| !unit.is_time())
                    && !known.counted
                    && field.unit.and(known.unit).is_none();
            let has_head = |one: &Field, other: &Field| one.key.core.last().is_some_and(|head| other.key.has(head));
            let is_near =
                has_head(field, known) || has_head(known, field) && !field.words.ends(&[C::Quantity, C::Charge]);
            let is_within = |one: &Field, other: &Field| one.key.core.iter().all(|stem| other.key.has(stem));
            let differ =
                field.key.core.last() == known.key.core.last() && !is_within(field, known) && !is_within(known, field);
            is_near && is_alike && !differ && !known.is_setting() || same_unit(other)
        });
        unused.or(contained).filter(|_| is_number(&at))
    }
}
