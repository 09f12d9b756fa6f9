//! Compares the fields of the whole text with each other: a condition may ask for what another sentence brings about, and a
//! denial may be an exception, though their words differ.

use super::fields::Sort;
use super::logic::{name, names, replace};
use super::overrides::{are_akin, telling};
use super::{Effect, Line, Meaning, Remark};
use crate::model::syntax::{ExprKind, StatementKind};
use crate::reader::grammar::{clause, verb_at};
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, Word, Words};

/// How many results before it a field is compared with.
const REACH: usize = 12;
/// How many sentences back a denial is suspected of being an exception.
const NEAR: usize = 2;

/// What one rule does to one result.
#[derive(Clone, Copy)]
struct Setting {
    entry: usize,
    field: usize,
    /// Of a yes/no result.
    value: Option<bool>,
    is_conditional: bool,
}

/// The words of a name that carry its meaning.
struct Gist<'w> {
    all: Vec<&'w Word>,
    /// Those before the verb.
    topic: Vec<&'w Word>,
    verb: Option<Word>,
}

impl<'w> Gist<'w> {
    fn of(words: &'w [Word]) -> Self {
        let verb = clause(words).body.first().cloned();
        Self { all: telling(words, verb.as_ref()), topic: telling(&words[..verb_at(words).unwrap_or(0)], None), verb }
    }

    fn has(&self, word: &Word) -> bool {
        self.all.iter().any(|own| are_akin(own, word))
    }

    /// The verb, if it says what happens.
    fn deed(&self) -> Option<&Word> {
        self.verb.as_ref().filter(|verb| verb.is(C::Verb) && !verb.is_any(&[C::Slight, C::Have, C::Set, C::Get]))
    }

    /// Whether the word is a part of what is said, rather than of what that is said of.
    fn states(&self, word: &Word) -> bool {
        self.has(word) && !self.topic.iter().any(|own| are_akin(own, word))
    }
}

impl Meaning<'_> {
    pub(super) fn link_results(&mut self) {
        self.follow_adjustments();
        let settings = self.settings();
        let mut setters = vec![0_usize; self.fields.len()];
        settings.iter().for_each(|setting| setters[setting.field] += 1);
        let (read_in, _) = self.sources();
        let before = |entry: usize| {
            let end = settings.partition_point(|setting| setting.entry < entry);
            settings[end.saturating_sub(REACH)..end].iter().rev()
        };
        for (at, entry) in read_in.iter().enumerate().filter_map(|(at, entry)| Some((at, (*entry)?))) {
            let field = &self.fields[at];
            let is_open = setters[at] == 0 && !field.declared && !self.text.read_apart.contains(&entry);
            if is_open && let Some(other) = before(entry).find(|it| self.echoes(at, it, read_in[it.field].is_some())) {
                self.ask_about(entry, at, other.field);
            }
        }
        for own in settings.iter().filter(|own| setters[own.field] == 1 && read_in[own.field].is_none()) {
            let field = &self.fields[own.field];
            if let Some(other) = before(own.entry).find(|other| self.nearly_denies(own, other)) {
                let known = &self.fields[other.field].name;
                let message =
                    format!("“{}” was read as a result of its own, and no exception to “{known}”.", field.name);
                self.offer_merge(own.entry, own.field, Some(other.field).filter(|_| own.value == Some(false)), message);
            } else if let Some(other) = self.bypassed(own.field, before(own.entry).map(|other| other.field), &setters) {
                let (name, known) = (&field.name, &self.fields[other].name);
                let message = format!("“{name}” was read as a result of its own, and does not change “{known}”.");
                self.offer_merge(own.entry, own.field, Some(other), message);
            }
        }
        self.link_units(&read_in);
    }

    /// The field that a result of its own seems to be meant for: the score for "points", the priority for "is P1".
    fn bypassed(&self, at: usize, mut earlier: impl Iterator<Item = usize>, setters: &[usize]) -> Option<usize> {
        let (field, last) = (&self.fields[at], self.fields[at].words.last()?);
        match field.sort {
            Sort::Number if !field.based && field.words.is_just(&[C::Plural]) => {
                earlier.find(|other| self.fields[*other].based && self.fields[*other].sort == Sort::Number)
            }
            Sort::Flag if field.words[..field.words.len() - 1].ends(&[C::Be]) && last.is(C::Capital) => {
                self.choices_with(last).into_iter().find(|choice| setters[*choice] == 0)
            }
            _ => None,
        }
    }

    /// An input that has no name but its unit may be the one in that unit just before it.
    fn link_units(&mut self, read_in: &[Option<usize>]) {
        for (at, entry) in read_in.iter().enumerate().filter_map(|(at, entry)| Some((at, (*entry)?))) {
            let field = &self.fields[at];
            let is_bare = field.words.starts(&[C::Unit]) && telling(&field.words[1..], None).is_empty();
            let is_near = |other: &usize| {
                let is_before =
                    read_in[*other].is_some_and(|other| other <= entry && entry - other <= NEAR) && *other != at;
                is_before && self.fields[*other].unit == field.unit && !self.fields[*other].assigned
            };
            let unit = field.unit.filter(|_| is_bare && field.tested && !field.declared && !field.assigned);
            if let Some(other) = unit.and_then(|unit| self.fields.measuring(unit).find(is_near)) {
                self.ask_about(entry, at, other);
            }
        }
    }

    fn ask_about(&mut self, entry: usize, at: usize, other: usize) {
        let (own, known) = (&self.fields[at].name, &self.fields[other].name);
        self.offer_merge(entry, at, Some(other), format!("“{own}” may be about “{known}”, or be an input of its own."));
    }

    /// In the order of the text.
    fn settings(&self) -> Vec<Setting> {
        let of_line = |line: &Line| {
            let setting = |each: &Effect| {
                let value = if let ExprKind::Flag(value) = each.value.kind { Some(value) } else { None };
                let field = self.fields.named(&each.target)?;
                Some(Setting { entry: line.entry, field, value, is_conditional: line.when.is_some() })
            };
            line.branch().into_iter().flat_map(|branch| &branch.effects).filter_map(setting).collect::<Vec<_>>()
        };
        let mut all: Vec<Setting> = self.text.lines.iter().flat_map(of_line).collect();
        all.sort_by_key(|setting| setting.entry);
        all
    }

    /// A doubt that merging the field with the other settles, or saying that it is one of its own.
    fn offer_merge(&mut self, entry: usize, at: usize, other: Option<usize>, message: String) {
        let field = &self.fields[at];
        let is_asked = self.text.strangers.iter().rev().take(REACH).any(|(name, _)| *name == field.name);
        if is_asked || self.fields.aliases.is_apart(&field.words) {
            return;
        }
        let other = other.map(|other| &self.fields[other]).filter(|other| other.sort == field.sort);
        self.text.strangers.push((field.name.clone(), other.map(|other| other.name.clone())));
        self.here = entry;
        self.doubt(message, "If they are one thing, give them one name.");
    }

    /// Whether an input seems to ask for the result.
    fn echoes(&self, at: usize, setting: &Setting, is_read: bool) -> bool {
        let (input, result) = (&self.fields[at], &self.fields[setting.field]);
        let mut stems = input.words.iter().filter(|word| word.stem.len() > 1 && !word.is(C::Determiner));
        if !stems.any(|word| result.words.iter().any(|other| are_akin(word, other))) {
            return false;
        }
        let (asked, given) = (Gist::of(&input.words), Gist::of(&result.words));
        if input.sort == Sort::Number {
            let is_sum = input.words.ends(&[C::Price]) && asked.all.len() > 1;
            let own = &asked.all[..asked.all.len() - usize::from(is_sum)];
            let is_named = match result.sort {
                Sort::Number => own.iter().all(|word| given.has(word)) && !result.words.has(C::Distinct),
                _ => {
                    let is_topic = |word: &&Word| given.topic.iter().any(|other| are_akin(word, other));
                    result.words.has_digits() && result.words.has(C::Be) && asked.all.iter().all(is_topic)
                }
            };
            let is_amount = input.used || input.words.ends(&[C::Price]);
            return is_named && is_amount && !is_read && !own.is_empty() && !input.words.has(C::Counted);
        }
        let is_state = |word: &&Word| word.is(C::Capital) && !word.is_any(&PEOPLE) && given.states(word);
        let names_state = input.words.len() > 1
            && asked.all.iter().any(is_state)
            && asked.all.iter().all(|word| given.has(word) || word.is_any(&[C::Thing, C::Input]));
        let is_done = given.deed().is_some_and(|deed| {
            let is_passive = |words: &[Word]| words.has_any(&[C::Be, C::Have]) && !words.starts(&PEOPLE);
            let is_same = asked.verb.as_ref().is_some_and(|verb| verb.is(C::Past) && verb.stem == deed.stem);
            let is_vague = given.topic.is_empty() || result.words.starts(&[C::Owned]);
            asked.has(deed) && asked.all.iter().all(|word| given.has(word))
                || is_same && is_passive(&input.words) && is_vague && deed.is(C::Past)
        });
        let is_event = input.words.starts(&[C::Gerund])
            || input.words.iter().take(2).any(|word| word.is_any(&PEOPLE)) && !input.words.has(C::Be);
        input.sort == Sort::Flag
            && setting.value == Some(true)
            && setting.is_conditional
            && !result.words.has(C::Can)
            && !is_event
            && (names_state || is_done)
    }

    /// Whether a result that no other rule has says no to something like the other.
    fn nearly_denies(&self, own: &Setting, other: &Setting) -> bool {
        let (words, sentence) = (&self.fields[own.field].words[..], &self.entries[own.entry].words[..]);
        let withholds = own.value == Some(true)
            && !sentence.has(C::And)
            && words.last().is_some_and(|verb| verb.detail(C::Withheld).is_some());
        let distance = own.entry - other.entry;
        if own.value != Some(false) && !withholds
            || other.value == Some(false)
            || !other.is_conditional
            || sentence.has_any(&[C::OnlyIf, C::Only])
            || distance > 2 * NEAR
        {
            return false;
        }
        let (denied, stated) = (Gist::of(words), Gist::of(&self.fields[other.field].words));
        // "Is never disconnected" and "gets a disconnection notice"; "no reminder is sent" and "is reminded".
        let is_reworded =
            denied.deed().is_some_and(|deed| {
                stated.states(deed)
                    && stated.deed().is_none_or(|other| other.stem != deed.stem)
                    && denied.all.len() <= denied.topic.len() + 2
            }) || stated.deed().is_some_and(|deed| denied.topic.last().is_some_and(|head| are_akin(head, deed)));
        let verbs = denied.verb.iter().zip(&stated.verb);
        let has_like_verb =
            verbs.into_iter().any(|(one, two)| if one.is(C::Slight) { two.is(C::Slight) } else { are_akin(one, two) });
        // The thing that both sentences are about does not make their results alike.
        let shares_more = sentence.has_any(&[C::If, C::Regardless])
            && denied.topic.last().is_some_and(|head| !head.is(C::Thing) && stated.states(head));
        let shares_word = denied.all.iter().any(|word| stated.has(word));
        let is_near = withholds || shares_word && (has_like_verb || distance == 1 && shares_more);
        let is_permission = self.fields[other.field].words.has(C::Can);
        other.value.is_some() && (is_reworded && !is_permission || own.is_conditional && distance <= NEAR && is_near)
    }

    /// Once rules have counted an input up or down, the conditions after them ask for its new value.
    fn follow_adjustments(&mut self) {
        let mut pairs: Vec<(usize, usize)> = self.text.adjusted.iter().map(|(input, copy)| (*input, *copy)).collect();
        pairs.retain(|(input, _)| !self.fields[*input].words.has_any(&[C::Charge, C::Price, C::Size]));
        pairs.sort_unstable();
        for (input, copy) in pairs.into_iter().take(REACH) {
            let (old, new) = (&self.fields[input].name, &self.fields[copy].name);
            let changes = |line: &Line| line.targets().any(|target| target == new);
            let lines = &mut self.text.lines;
            let conditions = lines.iter().filter(|line| changes(line)).filter_map(|line| line.when.as_ref());
            let grounds: Vec<String> = conditions.flat_map(names).map(str::to_owned).collect();
            let Some(last) = lines.iter().rposition(changes).filter(|_| !grounds.contains(old)) else { continue };
            let done = lines[last].entry;
            for line in &mut lines[last..] {
                let is_later = line.entry > done && !line.targets().any(|target| grounds.iter().any(|it| it == target));
                let StatementKind::Rule(rule) = &mut line.kind else { continue };
                let conditions = rule.branches.iter_mut().filter_map(|it| it.condition.as_mut()).chain(&mut line.when);
                if is_later && conditions.fold(false, |found, it| replace(it, &name(old), &name(new)) | found) {
                    let message = format!("“{old}” was taken to be about “{new}”.");
                    self.text.remarks.push((line.entry, Remark::Assumed(message)));
                }
            }
        }
    }
}
