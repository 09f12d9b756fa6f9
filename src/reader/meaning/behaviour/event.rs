//! What someone does or what happens, and when two wordings are one action.

use super::super::names::written;
use super::super::{Meaning, Pass};
use super::memory::gist;
use crate::reader::grammar::{clause_at, verb_at};
use crate::reader::language::{Class as C, Cue, Cued, ENGLISH, bare_verb};
use crate::reader::words::{AUXILIARIES, PEOPLE, RELATIONS, Word, Words};

#[derive(Clone, Default)]
pub struct Event {
    pub name: String,
    /// Who or what acts; empty if the text does not say.
    pub actor: Vec<Word>,
    /// In its bare form. Empty where a noun names the event, as in "a withdrawal".
    verb: String,
    pub object: Vec<Word>,
    /// A limit on its object: "over 100" in "withdraws an amount over 100".
    pub limit: Vec<Word>,
    /// "Is late" could as well be a condition.
    pub is_weak: bool,
}

fn is_person(words: &[Word]) -> bool {
    words.ends(&PEOPLE) || words.ends(&[C::Personal]) || words.before(Cue::Agent).is_some()
}

fn verb_of(words: &[Word]) -> Option<usize> {
    let is_finite = |at: &usize| {
        words[*at].is(C::Plural) && !words[*at].is(C::Number)
            || words[*at].is_any(&AUXILIARIES)
            || words[..*at].is_just(&[C::Pronoun])
    };
    let after_noun = |at: &usize| !words[..*at].ends(&[C::Determiner, C::Number, C::Preposition]);
    let places = || (1..words.len()).filter(is_finite).filter(after_noun);
    let inflected = |at: &usize| {
        words[*at].is(C::Verb) && words[*at].gloss().split(' ').next().is_some_and(|verb| verb.ends_with('s'))
    };
    (1..words.len())
        .find(|at| {
            (is_person(words[..*at].dropping(&[C::Filler])) || words[..*at].is_just(&[C::Pronoun]))
                && (is_finite(at) || inflected(at))
        })
        .or_else(|| verb_at(words).filter(|at| *at > 0))
        .or_else(|| places().next())
}

impl Event {
    /// A clause, a gerund, an order or a noun phrase. `actor` is that of the clause before.
    pub fn of(words: &[Word], actor: Option<&[Word]>) -> Option<Self> {
        let words = words.skipping(&[C::Filler]).dropping(&[C::Filler]);
        let words = words.before(Cue::Anywhere).unwrap_or(words);
        let first = words.first()?;
        let has_own_subject = first.is_any(&[C::Determiner, C::Pronoun, C::Number]) || first.is_any(&PEOPLE);
        if let Some(rest) = words.past(Cue::Try) {
            return Self::doing(&[], rest);
        }
        if !has_own_subject && (first.is(C::Gerund) || actor.is_some() && first.is(C::Plural)) {
            return Self::doing(actor.unwrap_or_default(), words);
        }
        let Some(verb) = verb_of(&words[..words.find(&[C::Open]).unwrap_or(words.len())]) else {
            return if first.is(C::Verb) && !first.is(C::Past) { Self::doing(&[], words) } else { Self::noun(words) };
        };
        let clause = clause_at(words, verb);
        let mut event = Self::of_parts(&clause.subject, &clause.helpers, &clause.body).filter(|_| !clause.negated)?;
        if !event.actor.is_empty() && !is_person(&event.actor) && !event.actor.ends(&[C::Pronoun, C::System]) {
            event.name = written(words[..words.len() - event.limit.len()].skipping(&[C::Each]));
        }
        Some(event)
    }

    pub fn of_parts(subject: &[Word], helpers: &[Word], body: &[Word]) -> Option<Self> {
        if !helpers.has(C::Be) {
            return Self::doing(subject, body.beyond(Cue::Try));
        }
        if body.starts(&[C::Past]) || body.starts(&[C::Verb]) && !body.starts(&[C::Gerund, C::Pole]) {
            let (rest, actor) =
                body[1..].around(&[C::By]).filter(|(_, by)| !by.has_digits()).unwrap_or((&body[1..], &[]));
            let subject: Vec<Word> = subject
                .iter()
                .take(1)
                .map(|first| first.respelled(&written(&subject[..1])))
                .map(|first| if subject.starts(&[C::Quoted]) { subject[0].clone() } else { first })
                .chain(subject.iter().skip(1).cloned())
                .collect();
            return Self::doing(actor, &[&body[..1], &subject, rest].concat());
        }
        let be = helpers.iter().find_map(|helper| helper.origin.as_ref());
        let name = be.map_or_else(|| format!("be {}", body.text()), |be| format!("{} {}", body.text(), be.lemma));
        (!body.is_empty()).then(|| Self {
            name,
            actor: subject.to_vec(),
            verb: "be".to_owned(),
            object: body.to_vec(),
            is_weak: true,
            ..Self::default()
        })
    }

    /// The words start with the verb.
    pub fn doing(actor: &[Word], words: &[Word]) -> Option<Self> {
        let (verb, rest) = words.split_first().filter(|(verb, _)| !verb.is_any(&[C::Symbol, C::Number, C::Quoted]))?;
        let (head, particle) = verb.gloss().split_once(' ').unwrap_or((verb.gloss(), ""));
        let (word, origin) = (verb, verb.origin.as_ref());
        let (object, limit) = limited(rest);
        let verb = format!("{} {particle}", bare_verb(head)).trim().to_owned();
        let named = if object.is_just(&[C::Pronoun]) { &[] } else { object };
        let name = match origin {
            Some(origin) if origin.lemma.is_empty() => plain(&[std::slice::from_ref(word), named].concat()),
            Some(origin) => format!("{} {}", plain(named), origin.lemma).trim().to_owned(),
            None => format!("{verb} {}", plain(named)).trim().to_owned(),
        };
        Some(Self { name, actor: actor.to_vec(), verb, object: object.to_vec(), limit: limit.to_vec(), is_weak: false })
    }

    pub fn noun(words: &[Word]) -> Option<Self> {
        let (object, limit) = limited(words.skipping(&[C::Determiner]));
        (!object.is_empty()).then(|| Self {
            name: written(object),
            object: object.to_vec(),
            limit: limit.to_vec(),
            ..Self::default()
        })
    }

    /// The same event, done to the object of another: "cancels" in "cancels or returns the order".
    pub fn with_object_of(&self, other: &Self) -> Self {
        Self { name: format!("{} {}", self.name, plain(&other.object)), object: other.object.clone(), ..self.clone() }
    }

    /// An action as a table or a typed step names it.
    pub fn typed(words: &[Word]) -> Option<Self> {
        Some(Self {
            name: written(words),
            ..Self::doing(&[], words).filter(|event| event.limit.is_empty()).or_else(|| Self::noun(words))?
        })
    }

    pub fn is_noun(&self) -> bool {
        self.verb.is_empty()
    }

    pub fn has_verb(&self, word: &Word) -> bool {
        let verb = ENGLISH.form(self.verb.split(' ').next().unwrap_or_default()).stem;
        // "Withdrawal" and "payment" start with their verbs.
        word.stem == verb
            || verb.len() > 2 && word.stem.starts_with(&verb) && word.stem.len() > verb.len() + 1
            || bare_verb(word.gloss()) == self.verb
    }

    fn shares_actor(&self, other: &Self) -> bool {
        let is_anyone = |actor: &[Word]| actor.is_empty() || actor.ends(&[C::Pronoun, C::System]);
        let head = |actor: &[Word]| actor.last().map(|word| word.stem.chars().take(5).collect::<String>());
        let are_general = self.actor.ends(&[C::Anyone]) && other.actor.ends(&[C::Anyone]);
        let alike = if is_person(&self.actor) {
            head(&self.actor) == head(&other.actor)
        } else {
            gist(&self.actor) == gist(&other.actor)
        };
        is_anyone(&self.actor) || is_anyone(&other.actor) || are_general || alike
    }
}

fn plain(words: &[Word]) -> String {
    words.iter().map(|word| word.respelled(word.unquoted())).collect::<Vec<_>>().text()
}

/// An object, and the comparison that ends it.
fn limited(words: &[Word]) -> (&[Word], &[Word]) {
    let compares = |at: &usize| {
        let is_aside = words[*at].is(C::Open) && words[*at..].has_digits()
            || words[*at].is(C::Shall) && words[..*at].ends(&[C::Relative]);
        let is_origin =
            words[*at].is(C::Preposition) && words[*at].is(C::AtLeast) && !words.is_at(at + 1, &[C::Number]);
        is_aside
            || (words[*at].is_any(&RELATIONS) || words[*at].is(C::Between)) && !is_origin && at + 1 < words.len()
            || words[*at].is(C::Number) && words.is_at(at + 1, &[C::OrMore, C::OrLess, C::To])
    };
    let Some(at) = (0..words.len()).find(compares) else { return (words, &[]) };
    (
        words[..at].dropping(&[C::Of, C::Relative, C::Be, C::Open, C::Not, C::Do]),
        &words[words[..at].dropping(&[C::Of, C::Relative, C::Be, C::Open, C::Not, C::Do]).len()..],
    )
}

impl Meaning<'_> {
    /// The words of an object that tell actions apart; `whole` keeps those after a preposition.
    fn marks(&self, event: &Event, whole: bool) -> Vec<String> {
        let object = &event.object[..];
        let end = (1..object.len().saturating_sub(1))
            .find(|at| object[*at].is(C::Preposition) && !whole)
            .unwrap_or(object.len());
        let holder = self.main_state().map(|main| gist(&self.field_of(main).words)).unwrap_or_default();
        let silent = |word: &&Word| {
            word.is_any(&[C::Determiner, C::Pronoun, C::Size, C::Filler, C::Of])
                || holder.contains(&word.stem.as_str())
                || word.value == Some(1.into()) && word.is(C::Numeral)
        };
        let mark = |word: &Word| match (word.detail(C::Pole), word.detail(C::Antipole)) {
            (Some(pole), _) => pole.to_owned(),
            (_, Some(pole)) => format!("not {pole}"),
            _ => word.stem.clone(),
        };
        object[..end].iter().filter(|word| !silent(word)).map(mark).collect()
    }

    /// "Cancels a paid order", "cancels an order that is paid" and "cancels in the paid state" all cancel, while it is paid.
    pub(super) fn without_state(&self, event: &Event) -> (Event, Option<Vec<String>>) {
        let Some(main) = self.main_state() else { return (event.clone(), None) };
        let object = &event.object[..];
        let states = |words: &[Word]| {
            let each = super::chunks::chunks(words).into_iter().map(|part| self.value(main, part.words));
            each.collect::<Option<Vec<_>>>().filter(|states| !states.is_empty())
        };
        let is_holder = |words: &[Word]| {
            !words.starts(&[C::Determiner, C::Pronoun])
                && self.memory(words, super::super::fields::Sort::Choice) == Some(main)
        };
        let adjective = |at: usize| {
            let end = (at + 1..object.len())
                .find(|end| is_holder(&object[*end..]))
                .filter(|_| !object.is_at(at, &[C::Preposition]))?;
            let before = object[..at].dropping(&[C::Only, C::Determiner]);
            Some(([before, &self.words("the"), &object[end..]].concat(), states(&object[at..end])?))
        };
        let closing = |at: usize| {
            let rest = object[at..].after(&[C::Relative]).and_then(|rest| rest.after(&[C::Be]));
            let is_place = object[at..].opens(Cue::While) && object[at..].mentions(Cue::States);
            Some((object[..at].to_vec(), states(rest.or(is_place.then_some(&object[at..]))?)?))
        };
        // "Submits a draft".
        let noun = || Some((Vec::new(), states(object.after(&[C::Indefinite]).filter(|_| !event.is_noun())?)?));
        match (0..object.len()).find_map(|at| closing(at).or_else(|| adjective(at))).or_else(noun) {
            Some((object, states)) => {
                let name = event.name.replace(&plain(&event.object), &plain(&object)).trim().to_owned();
                (Event { name, object, ..event.clone() }, Some(states))
            }
            None => (event.clone(), None),
        }
    }

    /// The actions that the event names: the one with the same words, or else all that it is short for.
    pub(super) fn known_actions(&self, event: &Event, loosely: bool) -> Vec<usize> {
        let actions = &self.machine.actions;
        let within = |part: &[String], whole: &[String]| part.iter().all(|mark| whole.contains(mark));
        let own = self.marks(event, true);
        let matching =
            |fits: &dyn Fn(&Event) -> bool| (0..actions.len()).filter(|at| fits(&actions[*at])).collect::<Vec<_>>();
        let same_verb = |known: &Event| known.verb == event.verb && known.shares_actor(event);
        let same = |known: &Event| {
            let marks = self.marks(known, true);
            same_verb(known) && within(&own, &marks) && within(&marks, &own)
                || known.name.eq_ignore_ascii_case(&event.name) && known.shares_actor(event)
        };
        let shorter = |known: &Event| {
            let marks = self.marks(known, true);
            same_verb(known)
                && (own == self.marks(known, false)
                    || marks == self.marks(event, false)
                    || (own.is_empty() || loosely) && within(&own, &marks)
                    || loosely && marks.is_empty())
        };
        // "A withdrawal" and "makes a withdrawal" are "withdraws an amount".
        let derived = |known: &Event| {
            let (noun, verb) = if known.is_noun() { (known, event) } else { (event, known) };
            let is_light = noun.is_noun() || noun.verb == "make";
            let others = self.marks(noun, true);
            let marks = self.marks(verb, true);
            is_light
                && (noun.object.iter().any(|word| verb.has_verb(word))
                    && others.iter().filter(|mark| !marks.contains(mark)).count() <= 1
                    || noun.is_noun() && !others.is_empty() && within(&others, &marks))
        };
        let tries: [&dyn Fn(&Event) -> bool; 3] = [&same, &shorter, &derived];
        tries.into_iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The actions that the event names, adding one if it is new.
    pub(super) fn actions(&mut self, event: &Event) -> Vec<usize> {
        let known = self.known_actions(event, false);
        if known.len() == 1 || !known.is_empty() && self.pass == Pass::Final {
            return known;
        }
        let mut new = event.clone();
        if self.machine.actions.iter().any(|known| known.name.eq_ignore_ascii_case(&new.name)) {
            new.name = format!("{} as {}", new.name, written(new.actor.skipping(&[C::Determiner])));
        }
        if known.is_empty() {
            self.machine.actions.push(new);
            return vec![self.machine.actions.len() - 1];
        }
        known
    }
}
