//! One clause: finds its subject, and puts its verbs after that and its objects after them.

use super::phrases::{Greed, Kind, Phrase, phrases};
use super::term::{Term, Terms};
use super::verbs::Verbs;
use crate::reader::language::{Lexicon, Trait as T};

/// With more prepositional phrases than this, some belong to a noun and some to the verb.
const MOST_PLACES: usize = 3;
const GREEDY: Greed = Greed { genitives: true, limits: true };

/// What the clauses of a sentence pass on to each other.
pub struct Scene<'a> {
    pub lexicon: &'a Lexicon,
    /// Whether the last subject was one that acts.
    pub is_agent: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// Whether it can have the subject of the clause before.
    pub shares: bool,
    /// Whether its verb stands first to make it a condition.
    pub asks: bool,
    pub is_condition: bool,
    /// Whether it starts a rule.
    pub is_first: bool,
}

pub struct Clause {
    /// What precedes a verb that stands second.
    front: Vec<Term>,
    verbs: Verbs,
    middle: Vec<Term>,
    /// What follows the verbs that close it.
    rest: Vec<Term>,
    is_subordinate: bool,
}

impl Clause {
    pub fn verb_final(terms: &[Term]) -> Self {
        let end = terms.iter().rposition(|term| term.is(T::Verb)).map_or(0, |last| last + 1);
        let start = end - terms[..end].iter().rev().take_while(|term| term.is(T::Verb)).count();
        let mut chain = terms[start..end].to_vec();
        chain.reverse();
        let middle = [&terms[..start], &terms[end..]].concat();
        Self { front: Vec::new(), verbs: Verbs::new(chain, None), middle, rest: Vec::new(), is_subordinate: true }
    }

    pub fn verb_second(terms: &[Term], is_gapped: bool) -> Self {
        // "Versichert werden Räder".
        if let [first, helper, rest @ ..] = terms
            && first.is(T::Verb)
            && first.is(T::Participle)
            && helper.is_helper()
            && helper.is(T::Finite)
            && !rest.is_empty()
        {
            let end = rest.iter().position(|term| term.is_any(&[T::Verb, T::Clause])).unwrap_or(rest.len());
            let end = end - usize::from(rest[..end].ends(&[T::Comma]));
            let order = [std::slice::from_ref(helper), &rest[..end], std::slice::from_ref(first), &rest[end..]];
            return Self::verb_second(&order.concat(), is_gapped);
        }
        let Some(at) = terms.iter().position(|term| term.is_any(&[T::Finite, T::Imperative])) else {
            let is_order = terms.ends(&[T::Infinitive]) || terms.ends(&[T::Participle]) && terms.len() > 1;
            let whole = Self { middle: terms.to_vec(), ..Self::verb_final(&[]) };
            return Self {
                is_subordinate: false,
                ..if is_order && terms.ends(&[T::Infinitive]) { Self::verb_final(terms) } else { whole }
            };
        };
        let (front, after) = (&terms[..at], &terms[at + 1..]);
        let opening = phrases(front, Greed { limits: false, ..GREEDY });
        let is_subject = |it: &Phrase| {
            it.opens(&[T::Definite]) || it.head_is(&[T::Agent]) || terms[at].is_any(&[T::Intransitive, T::Copula])
        };
        if after.is_empty() && terms[at].is(T::Infinitive) && !terms[at].is_helper() && !opening.iter().any(is_subject)
        {
            // "Keine Grenzwerte testen".
            let mut order = terms.to_vec();
            order[at].unmark(&[T::Finite]);
            return Self { is_subordinate: false, ..Self::verb_final(&order) };
        }
        // An item of a list can go on with the "if" before the list.
        let is_crowded = opening.iter().filter(|it| it.kind != Kind::Opener).count() > 1
            && opening.last().is_some_and(|last| last.kind != Kind::Place)
            && opening.iter().all(|it| it.kind != Kind::Link);
        if after.is_empty() && (is_crowded || front.ends(&[T::Verb]))
            || after.iter().all(|it| it.is(T::Verb)) && after.ends(&[T::Finite]) && !terms[at].is_helper() && !is_gapped
        {
            return Self::verb_final(terms);
        }
        let is_end = |at: usize| {
            after.get(at).is_none_or(|next| next.is_any(&[T::Comma, T::Conjunction, T::Clause, T::Relative, T::Group]))
        };
        let closes = |own: &usize| {
            after[*own].is(T::Verb)
                && (terms[at].is_helper() || after[*own].is(T::Infinitive) && !after[*own].is(T::To))
                && !(after[*own].is(T::To) && after[..*own].has(&[T::Comma]))
                || after[*own].is(T::Particle) && is_end(own + 1) && !terms[at].is_helper()
        };
        let start = (0..after.len()).find(closes).unwrap_or(after.len());
        let particle = after.get(start).filter(|term| !term.is(T::Verb));
        let end =
            start + particle.map_or_else(|| after[start..].iter().take_while(|term| term.is(T::Verb)).count(), |_| 1);
        let closing = after[start..end].iter().rev().filter(|term| term.is(T::Verb));
        let verbs = Verbs::new([&terms[at]].into_iter().chain(closing).cloned().collect(), particle.cloned());
        let (mut middle, mut rest) = (after[..start].to_vec(), after[end..].to_vec());
        if rest.starts(&[T::Relative]) {
            let noun = middle.iter().rposition(|term| term.is(T::Noun));
            let clause = rest.remove(0);
            match noun {
                Some(noun) => middle.insert(noun + 1, clause),
                None => return Self { front: [front, &[clause]].concat(), verbs, middle, rest, is_subordinate: false },
            }
        }
        Self { front: front.to_vec(), verbs, middle, rest, is_subordinate: false }
    }

    pub fn arranged(mut self, scene: &mut Scene, order: Order) -> Vec<Term> {
        if self.verbs.is_empty() {
            return without_verb(&self.middle);
        }
        self.middle.iter_mut().filter(|term| term.is(T::Participle)).for_each(|term| term.unmark(&[T::Finite]));
        let reflexive = self.middle.iter().position(|term| term.is(T::Reflexive)).map(|at| self.middle.remove(at));
        self.verbs.settle(scene.lexicon, reflexive, order.is_condition);
        let (mut lead, mut front) = (Vec::new(), phrases(&self.front, GREEDY));
        while front.first().is_some_and(|it| {
            matches!(it.kind, Kind::Opener | Kind::Link) || it.kind == Kind::Filler && front.len() == 1
        }) {
            lead.extend(front.remove(0).terms);
        }
        let is_order = !self.verbs.is_finite()
            || !self.is_subordinate && self.front.is_empty() && self.verbs.is_order(&self.middle);
        let (mut subject, mut middle) = self.subject(scene, &mut front, order, is_order);
        if let Some(subject) = subject.first() {
            scene.is_agent = subject.head_is(&[T::Agent, T::Pronoun])
                || subject.opens(&[T::Agent])
                || subject.terms.len() == 1 && !subject.head_is(&[T::Known, T::Plural]);
        }
        if let Some(at) = subject.iter().position(|phrase| phrase.opens(&[T::Except])) {
            self.rest.splice(0..0, subject.drain(at..).flat_map(|phrase| phrase.terms));
        }
        if is_tangled(&front, &subject, &middle) {
            self.verbs.doubt_order();
        }
        agree(&mut subject, &self.verbs);
        for stray in [T::Extra, T::Rate] {
            join_amount(stray, [&mut middle, &mut subject, &mut front]);
        }
        if let Some(first) = subject.first_mut().and_then(|phrase| phrase.terms.first_mut()) {
            first.mark(&[T::Nominative]);
            first.unmark(&[T::Genitive, T::Dative, T::Accusative]);
        }
        if order.is_first || self.is_subordinate {
            let is_opener = |phrase: &Phrase| {
                phrase.kind == Kind::Opener || phrase.kind == Kind::Link && phrase.opens(&[T::Opener])
            };
            let own = middle
                .iter()
                .position(|phrase| phrase.kind == Kind::Link && !is_opener(phrase))
                .unwrap_or(middle.len());
            while let Some(at) =
                middle.iter().take(own).position(is_opener).filter(|at| middle[*at].kind == Kind::Opener || *at == 0)
            {
                let opener = middle.remove(at).terms;
                lead.extend(opener.into_iter().filter(|term| !term.is(T::Then)));
            }
        }
        if order.asks {
            lead.push(Term::implied(
                if self.verbs.is(T::Copula) { "if" } else { "when" },
                T::Subjunction,
                self.verbs.first(),
            ));
        }
        let has_tiers = (1..middle.len()).any(|at| middle[at - 1].kind == Kind::Link && is_tier(&middle[at..]));
        let has_value = middle.iter().any(|phrase| phrase.terms.has(&[T::Number]))
            || subject.iter().any(|it| it.terms.has(&[T::Number]));
        let is_scope = front.first().is_some_and(|first| is_scope(first, has_value)) && !order.is_condition;
        let scope: Vec<Term> = front.iter().flat_map(|phrase| phrase.terms.clone()).collect();
        if is_scope && !has_tiers {
            lead.extend(scope);
            lead.push(Term::implied(",", T::Comma, self.verbs.first()));
        } else if front.len() > 1 && (is_scope || front[0].kind == Kind::Place) {
            middle.insert(0, Phrase { kind: Kind::Place, terms: scope });
        } else {
            middle.splice(0..0, front);
        }
        let subject: Vec<Term> = subject.into_iter().flat_map(|phrase| phrase.terms).collect();
        [lead, subject, self.predicate(middle)].concat()
    }

    /// The phrases of the subject, and the others after the verb. `front` keeps what is no subject.
    fn subject(
        &self,
        scene: &Scene,
        front: &mut Vec<Phrase>,
        order: Order,
        is_order: bool,
    ) -> (Vec<Phrase>, Vec<Phrase>) {
        let mut middle = phrases(&self.middle, GREEDY);
        if is_order {
            middle.retain(|phrase| {
                !(phrase.terms.len() == 1
                    && phrase.opens(&[T::Pronoun])
                    && phrase.terms[0].text.starts_with(char::is_uppercase))
            });
            return (Vec::new(), middle);
        }
        let later = middle.iter().find(|phrase| phrase.can_be_subject());
        if let Some(first) = front.first().filter(|first| first.can_be_subject()) {
            let is_empty = first.opens(&[T::Expletive])
                && later.is_some()
                && (self.verbs.is_passive() || self.verbs.is_plural() || self.verbs.is(T::Intransitive));
            let is_plural = first.head_is(&[T::Plural]) && !first.opens(&[T::Determiner, T::Number]);
            let is_recipient = is_plural
                && first.head_is(&[T::Agent])
                && !self.verbs.is_plural()
                && self.verbs.is_passive()
                && later.is_some();
            let acts_later = later.is_some_and(|it| {
                it.head_is(&[T::Agent])
                    && (it.is_nominative()
                        || it.opens(&[T::Noun]) && self.verbs.is_plural() && !first.head_is(&[T::Plural]))
                    || it.opens(&[T::Pronoun]) && it.is_nominative()
            });
            let is_object =
                acts_later && !first.is_nominative() && !first.head_is(&[T::Agent]) && !self.verbs.is(T::Copula);
            if is_empty {
                front.clear();
            } else if is_recipient {
                let marker = Term::implied("for", T::Scope, &first.terms[0]);
                front[0].terms.insert(0, marker);
                front[0].kind = Kind::Place;
            } else if !is_object {
                return (std::mem::take(front), middle);
            }
        }
        let lacks_value = |all: &[Phrase]| {
            self.verbs.is(T::Copula) && all.iter().filter(|it| it.is_value() || it.kind == Kind::Limit).count() < 2
        };
        if !middle.iter().any(Phrase::can_be_subject) {
            middle = phrases(&self.middle, Greed { genitives: false, ..GREEDY });
        } else if lacks_value(&middle) && front.is_empty() {
            middle = phrases(&self.middle, Greed { limits: false, ..GREEDY });
        }
        let named = middle.iter().position(|it| it.can_be_subject() && !(it.is_amount() && it.head().is_none()));
        // "Bis zu 5 Gäste können kommen".
        let counted =
            || middle.iter().position(|it| it.kind == Kind::Limit && it.opens(&[T::Until]) && it.head().is_some());
        let first = middle.iter().position(Phrase::can_be_subject).or_else(|| counted().filter(|_| !order.shares));
        let Some(start) = named.filter(|at| middle[..*at].iter().all(|it| it.kind != Kind::Link)).or(first) else {
            return (Vec::new(), middle);
        };
        if order.shares && front.is_empty() && !self.is_own_subject(scene, &middle, start) {
            return (Vec::new(), middle);
        }
        let end = self.subject_end(&middle, start, order);
        let subject = middle.drain(start..end).collect();
        (subject, middle)
    }

    /// Whether a clause that could share the subject before it has one of its own, at `at`.
    fn is_own_subject(&self, scene: &Scene, middle: &[Phrase], at: usize) -> bool {
        let (first, others) = (&middle[at], &middle[at + 1..]);
        let others = &others[..others.iter().position(|it| it.kind == Kind::Link).unwrap_or(others.len())];
        if first.opens(&[T::Pronoun]) && first.opens(&[T::Nominative]) && (self.is_subordinate || first.is_nominative())
        {
            return true;
        }
        if self.verbs.is(T::Copula) {
            return !first.is_amount()
                && others.iter().any(|it| {
                    it.is_value() || matches!(it.kind, Kind::Limit | Kind::Place) && first.opens(&[T::Determiner])
                })
                || first.is_amount() && first.head().is_some() && others.iter().any(|it| it.kind == Kind::Other);
        }
        if self.verbs.is_passive() {
            return first.head().is_some();
        }
        let has_object = others.iter().any(|it| it.kind == Kind::Noun) && !first.is_amount();
        let is_active = !self.verbs.is(T::Have) && !first.is_amount() && self.is_subordinate;
        first.is_nominative()
            || has_object
            || self.verbs.is(T::Intransitive) && first.head().is_some()
            || is_active && (!scene.is_agent || first.head_is(&[T::Agent]) && first.opens(&[T::Definite]))
    }

    /// A subject takes in the nouns joined to it, and what narrows it.
    fn subject_end(&self, middle: &[Phrase], start: usize, order: Order) -> usize {
        let mut end = start + 1;
        while let Some(next) = middle.get(end) {
            let (last, after) = (&middle[end - 1], &middle[end + 1..]);
            let has_value =
                after.iter().take_while(|it| it.kind != Kind::Link).any(|it| it.is_value() || it.kind == Kind::Limit);
            let is_complete = has_value || !self.verbs.is(T::Copula);
            let is_general = (middle[start].head_is(&[T::Plural]) || self.verbs.is_plural())
                && !middle[start].opens(&[T::Definite, T::Pronoun])
                || middle[start].head_is(&[T::Agent]) && !middle[start].opens(&[T::Definite]);
            let is_measured = (self.is_subordinate || order.is_condition)
                && self.verbs.is(T::Copula)
                && after.iter().any(|it| it.kind == Kind::Limit || it.is_amount());
            end += match next.kind {
                Kind::Link if after.first().is_some_and(Phrase::can_be_subject) && !next.opens(&[T::Opener]) => 2,
                Kind::Limit if is_general && (has_value || self.verbs.is_passive()) => 1,
                Kind::Place
                    if is_complete
                        && !last.opens(&[T::Pronoun])
                        && (is_measured
                            || is_general
                                && next.opens(&[T::Scope])
                                && (has_value || next.terms.has(&[T::Number]))) =>
                {
                    1
                }
                Kind::Noun
                    if self.verbs.is_passive()
                        && next.terms.len() == 1
                        && next.opens(&[T::Noun, T::Quoted])
                        && !next.head_is(&[T::Plural])
                        && last.terms.ends(&[T::Noun]) =>
                {
                    1
                }
                _ => break,
            };
        }
        end
    }

    /// The verbs and all that follows them.
    fn predicate(mut self, mut middle: Vec<Phrase>) -> Vec<Term> {
        // "Erhält, wenn …, 5 Euro": a condition between commas goes to the end.
        let inner = middle
            .windows(3)
            .position(|it| it[0].kind == Kind::Link && it[1].kind == Kind::Clause && it[2].kind == Kind::Link);
        if let Some(at) = inner.filter(|at| !middle[..*at].iter().any(|it| it.is_value()) || at + 3 == middle.len()) {
            let clause = middle.drain(at..at + 3).nth(1).map(|phrase| phrase.terms).unwrap_or_default();
            self.rest.splice(0..0, clause);
        }
        let own = middle.iter().position(|it| matches!(it.kind, Kind::Link | Kind::Clause)).unwrap_or(middle.len());
        let mut later: Vec<Phrase> = middle.split_off(own);
        later.extend(phrases(&self.rest, GREEDY));
        let only = middle.iter().position(|it| it.terms.len() == 1 && it.opens(&[T::Only]));
        let condition =
            later.iter_mut().find(|it| it.kind == Kind::Clause).and_then(|it| it.terms[0].inner.first_mut());
        if let Some((at, marker)) = only.zip(condition) {
            marker.gloss = format!("only {}", marker.gloss);
            marker.text = format!("{} {}", middle.remove(at).terms[0].text, marker.text);
        }
        let mut take =
            |kind: Kind| -> Vec<Term> { middle.extract_if(.., |it| it.kind == kind).flat_map(|it| it.terms).collect() };
        let (fillers, negations) = (take(Kind::Filler), take(Kind::Not));
        let is_denied = !negations.is_empty() || middle.iter().any(|it| it.opens(&[T::Not]) && it.kind == Kind::Noun);
        let is_limit = self.verbs.is(T::Copula) || middle.iter().any(|it| it.terms.has(&[T::Number]));
        let verbs = self.verbs.written(fillers, negations, is_denied && is_limit);
        if !middle.iter().any(Phrase::is_value) {
            // "Fällt nachts unter 5": the limit is what the verb needs.
            middle.sort_by_key(|phrase| phrase.kind != Kind::Limit);
        }
        middle.extend(later);
        [verbs, complements(middle)].concat()
    }
}

/// Whether the clause has parts that can be grouped in several ways, or that no phrase accounts for.
fn is_tangled(front: &[Phrase], subject: &[Phrase], middle: &[Phrase]) -> bool {
    let all = || front.iter().chain(subject).chain(middle);
    let is_stray = |phrase: &Phrase| {
        phrase.terms.ends(&[T::Determiner])
            || phrase.terms.ends(&[T::Attributive]) && !phrase.terms.ends(&[T::Known])
            || phrase.kind == Kind::Other && phrase.opens(&[T::Finite]) && phrase.opens(&[T::Known])
    };
    let has_tiers = (1..middle.len()).any(|at| {
        middle[at - 1].kind == Kind::Link
            && is_tier(&middle[at..])
            && middle[at..].iter().any(|it| it.terms.has(&[T::Number, T::Quoted]))
    });
    let places = all().filter(|phrase| phrase.kind == Kind::Place).count();
    let links = all().filter(|phrase| phrase.kind == Kind::Link && phrase.opens(&[T::Conjunction])).count();
    // In "darf Kindern und Jugendlichen nicht …", the negation is that of both.
    let is_denied_late = middle
        .iter()
        .skip_while(|it| it.kind != Kind::Link)
        .skip(1)
        .skip_while(|it| it.kind == Kind::Noun)
        .take(1)
        .any(|it| it.kind == Kind::Not)
        && middle.last().is_some_and(|last| last.kind == Kind::Not);
    let limits =
        all().filter(|phrase| phrase.kind == Kind::Place && phrase.terms.has(&[T::Comparison, T::Number])).count();
    all().any(is_stray)
        || is_denied_late
        || !has_tiers
            && (places > MOST_PLACES || links > 0 && places > 2 || limits > 0 && places > 1 && subject.len() > 1)
}

/// The verb settles the number of nouns whose forms do not.
fn agree(subject: &mut [Phrase], verbs: &Verbs) {
    let is_one = subject.iter().all(|phrase| phrase.kind != Kind::Link);
    for (at, phrase) in subject.iter_mut().enumerate().filter(|(_, it)| it.kind == Kind::Noun && !it.opens(&[T::Unit]))
    {
        let is_many =
            verbs.is_plural() && (is_one && at == 0 || phrase.head_is(&[T::Agent]) && !phrase.opens(&[T::Determiner]));
        let is_one_of = phrase.terms.starts(&[T::Determiner]) && phrase.terms.starts(&[T::Plural]);
        let Some(head) = phrase.terms.iter_mut().find(|term| term.is_any(&[T::Noun, T::Pronoun])) else { continue };
        if is_many && head.is(T::Pronoun) && head.is(T::Feminine) {
            head.say("they");
        } else if is_many && !head.is(T::Mass) {
            head.mark(&[T::Plural]);
        } else if at == 0 && verbs.is_finite() && !verbs.is_plural() && !is_one_of {
            head.unmark(&[T::Plural]);
        }
    }
}

/// Moves "zusätzlich" before the clause's amount, or "pro Tag" after it.
fn join_amount(stray: T, fields: [&mut Vec<Phrase>; 3]) {
    let find = |test: &dyn Fn(&Phrase) -> bool| {
        let own = |phrases: &[Phrase]| phrases.iter().take_while(|it| it.kind != Kind::Link).position(test);
        fields.iter().enumerate().find_map(|(field, phrases)| Some((field, own(phrases)?)))
    };
    let amount =
        find(&|phrase| phrase.kind == Kind::Noun && phrase.terms.has(&[T::Number]) && !phrase.head_is(&[T::Agent]));
    let Some(((field, at), (home, place))) = find(&|phrase| phrase.opens(&[stray])).zip(amount) else { return };
    let mut words = fields[field].remove(at).terms;
    let amount = &mut fields[home][place - usize::from(field == home && at < place)].terms;
    if stray == T::Rate {
        return amount.append(&mut words);
    }
    let start = usize::from(amount.starts(&[T::Determiner]));
    words[0].say(if start == 0 { "an additional" } else { "additional" });
    words[0].mark(&[T::Mute]);
    amount.splice(start..start, words);
}

/// Whether the phrase, at the start of a clause, says when the clause holds.
fn is_scope(phrase: &Phrase, has_value: bool) -> bool {
    // "Für die Anmeldung ist ein Ausweis nötig".
    let is_purpose = phrase.terms[0].gloss == "for"
        && phrase.terms.is_at(1, &[T::Definite])
        && !phrase.terms.has(&[T::Agent, T::Naming, T::Setting]);
    let is_place =
        phrase.kind == Kind::Place && !phrase.opens(&[T::Attached, T::To, T::Particle, T::Complement, T::Rate]);
    phrase.kind == Kind::Limit && phrase.opens(&[T::Scope, T::Attached])
        || phrase.kind == Kind::Place
            && !is_purpose
            && (phrase.opens(&[T::Scope])
                || phrase.terms.has(&[T::Setting, T::Naming]) && !phrase.opens(&[T::Attached, T::Complement]))
        || is_place && has_value
        || phrase.opens(&[T::Setting]) && phrase.kind == Kind::Other
}

/// Whether the phrases start with a case and its value, whose verb an earlier clause has.
fn is_tier(phrases: &[Phrase]) -> bool {
    let is_case = |phrase: &Phrase| {
        matches!(phrase.kind, Kind::Place | Kind::Limit) || phrase.opens(&[T::Setting]) && phrase.kind == Kind::Other
    };
    let cases = phrases.iter().take_while(|phrase| is_case(phrase)).count();
    cases > 0 && phrases[cases..].iter().find(|phrase| phrase.kind != Kind::Filler).is_some_and(Phrase::is_value)
}

fn without_verb(terms: &[Term]) -> Vec<Term> {
    let mut all = terms.to_vec();
    if let Some(comma) = all.windows(2).position(|pair| pair.starts(&[T::Comma]) && pair.ends(&[T::Subjunction])) {
        all.remove(comma);
    }
    all
}

/// Between each two links, what the verb needs comes before where, when and for whom.
fn complements(phrases: Vec<Phrase>) -> Vec<Term> {
    let (mut all, mut places): (Vec<Term>, Vec<Term>) = (Vec::new(), Vec::new());
    for (at, phrase) in phrases.iter().enumerate() {
        let mut terms = phrase.terms.clone();
        let next = phrases.get(at + 1);
        let is_first_link = phrases.iter().position(|it| it.kind == Kind::Link) == Some(at);
        let shares_value = phrase.kind == Kind::Link
            && !places.is_empty()
            && all.is_empty()
            && phrases[at..].iter().skip(2).any(Phrase::is_value);
        let continues = at > 0 && phrases[at - 1].kind == Kind::Link && !places.is_empty();
        let opens_clause = next.is_some_and(|it| it.kind == Kind::Clause)
            || phrases[at + 1..]
                .iter()
                .take_while(|it| it.kind != Kind::Link)
                .any(|it| it.terms.ends(&[T::To]) && it.terms.ends(&[T::Verb]));
        if phrase.kind == Kind::Link && terms.starts(&[T::Comma]) && opens_clause {
            continue;
        } else if is_first_link && places.is_empty() && all.has(&[T::Number]) && is_tier(&phrases[at + 1..]) {
            // "Beträgt 5, bei Regen 7": the first value is that of all other cases.
            all.push(Term::implied(";", T::Break, &terms[0]));
        } else if phrase.kind == Kind::Noun
            && phrase.opens(&[T::Dative])
            && phrase.is_oblique()
            && !phrase.opens(&[T::Accusative])
            && phrase.head_is(&[T::Agent, T::Pronoun])
            && next.is_none_or(|it| it.kind != Kind::Noun || it.terms.has(&[T::Number, T::Not]))
        {
            places.push(Term::implied("to", T::Preposition, &terms[0]));
            places.append(&mut terms);
        } else if matches!(phrase.kind, Kind::Place | Kind::Limit)
            || shares_value
            || continues
            || phrase.opens(&[T::Setting]) && phrase.kind == Kind::Other
        {
            places.append(&mut terms);
        } else if terms.ends(&[T::To]) && terms.ends(&[T::Verb]) {
            let start =
                all.iter().rposition(|term| term.is_any(&[T::Comma, T::Conjunction])).map_or(0, |link| link + 1);
            terms[0].late = 1;
            all.splice(start..start, [Term::implied("to", T::To, &terms[0]), terms.remove(0)]);
        } else {
            if matches!(phrase.kind, Kind::Link | Kind::Clause) {
                all.append(&mut places);
            }
            all.append(&mut terms);
        }
    }
    all.append(&mut places);
    all
}
