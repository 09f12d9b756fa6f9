//! Conditions inside the subject or the object of an effect: "members over 65 get …", "… rejects orders under 10".

use super::clause::clause_at;
use super::coordination::{Use, VALUES, logic};
use super::nominal::{is_entity, is_group, is_qualified, nominal, restriction_at};
use super::paraphrase::implied;
use super::predicate::predicate;
use super::threshold::threshold;
use super::tree::{Clause, Logic, Opening, Part};
use crate::reader::language::Class as C;
use crate::reader::words::{MODALS, PEOPLE, RELATIONS, Word, Words};

/// The most words after its verb that a sentence has if it states a rule by its subject alone.
const LONGEST_RULING: usize = 16;

/// Gives each effect whose subject states a condition a part of its own.
pub fn by_subject(part: Part) -> Vec<Part> {
    if let Some(triggered) = super::trigger::by_trigger(&part) {
        return vec![by_object(&triggered).unwrap_or(triggered)];
    }
    let part = by_object(&part).unwrap_or(part);
    let clauses = part.effect.clauses();
    let stands_alone = part.condition.is_none();
    // In "if A, only the name is shown", the name is no condition.
    let is_whole = |clause: &&Clause| {
        clause.subject.starts(&[C::Only])
            && !clause.subject.ends(&PEOPLE)
            && !clause.helpers.has(C::Can)
            && !clause.subject.has_any(&[C::Relative, C::With, C::Number])
    };
    if !stands_alone && clauses.iter().any(is_whole) {
        return vec![part];
    }
    let share_verb = |first: &Clause, second: &Clause| {
        first.body.iter().map(|word| word.span).eq(second.body.iter().map(|word| word.span))
    };
    // "Only" holds for each of several subjects.
    let is_only = |clause: &Clause| clauses[0].subject.starts(&[C::Only]) && share_verb(clauses[0], clause);
    let mut found: Vec<_> =
        clauses.iter().map(|clause| subject_condition(clause, stands_alone, is_only(clause))).collect();
    for at in 0..clauses.len() {
        let is_named = |other: usize| {
            let shares =
                share_verb(clauses[other], clauses[at]) || clauses[other].subject.span() == clauses[at].subject.span();
            other != at && shares && found[other].is_some()
        };
        // In "contractors and visitors", both are groups.
        // So are "a win" and "a draw", where each earns its own amount.
        let earns = |clause: &Clause| {
            clause.body.starts(&[C::Get]) && clause.body.has_any(&VALUES) && clause.subject.starts(&[C::Indefinite])
        };
        let is_rival = |other: &&Clause| earns(other) && other.subject.text() != clauses[at].subject.text();
        if found[at].is_none()
            && ((0..clauses.len()).any(is_named) || earns(clauses[at]) && clauses.iter().any(is_rival))
        {
            found[at] = subject_condition(clauses[at], stands_alone, true);
        }
    }
    let alternatives = part.effect.has_alternatives()
        && clauses.windows(2).all(|pair| pair[0].subject.span() == pair[1].subject.span());
    // "Guests with a dog must book a kennel or a cabin".
    if let Some(Some((Some(condition), subject))) =
        found.first().filter(|_| alternatives && !part.effect_words.has_digits())
        && let Some(end) =
            part.effect_words.iter().position(|word| Some(word.span) == clauses[0].subject.last().map(|last| last.span))
        && end + 1 == clauses[0].subject.len()
    {
        let effect_words = [subject, &part.effect_words[end + 1..]].concat();
        let effect = logic(&effect_words, None, Use::Effect);
        return vec![within(Part { condition: Some(condition.clone()), effect, effect_words, ..part.clone() }, &part)];
    }
    if alternatives || found.iter().all(Option::is_none) {
        return vec![part];
    }
    let each = |(clause, found): (&&Clause, Option<Narrowed>)| {
        let remaining = matches!(found, Some((None, _)));
        let (condition, subject) = found.unwrap_or_else(|| (None, clause.subject.clone()));
        let effect = Clause { subject, ..(*clause).clone() };
        Part {
            opening: if remaining { Opening::Remaining } else { part.opening },
            condition,
            necessary: part.necessary || clause.subject.starts(&[C::Only]),
            effect_words: effect.words(),
            effect: Logic::Clause(effect),
        }
    };
    let mut all: Vec<Part> = Vec::new();
    for (at, next) in clauses.iter().zip(found).map(each).enumerate() {
        // "Students and seniors pay half" halves once for someone who is both.
        let shares_verb = at > 0 && share_verb(clauses[at - 1], clauses[at]) && next.condition.is_some();
        match all.last_mut().filter(|_| shares_verb).and_then(|last| Some((last.condition.take()?, last))) {
            Some((before, last)) => {
                last.condition = Some(Logic::Any([before].into_iter().chain(next.condition).collect()));
                if let Logic::Clause(effect) = &mut last.effect
                    && let Some((own, other)) = effect.subject.last().zip(next.effect_words.first())
                    && own.stem != other.stem
                    && (own.is_any(&PEOPLE)
                        || own.is(C::Plural) && effect.subject.len() == 1 && !own.is(C::Thing) && own.origin.is_none())
                {
                    effect.subject = they(own);
                }
            }
            // "A stolen card is blocked and its owner is told" is about the same card throughout.
            None if next.condition.is_none()
                && next.opening == part.opening
                && !clauses[at].subject.ends(&[C::Plural]) =>
            {
                all.push(Part { condition: all.last().and_then(|last| last.condition.clone()), ..next });
            }
            None => all.push(next),
        }
    }
    all.into_iter().map(|own| within(own, &part)).collect()
}

/// Joins the condition of a subject to that of its sentence.
fn within(own: Part, whole: &Part) -> Part {
    // In "guests can book only if A", it is for guests that A is needed.
    let limits_need = whole.necessary && own.effect.clauses().iter().all(|clause| !clause.body.has_any(&VALUES));
    let condition = match (whole.condition.clone(), own.condition) {
        (Some(needed), Some(scope)) if limits_need => Some(Logic::Any(vec![scope.negated_if(true), needed])),
        // In "if A, only managers can book", it is where A holds that a manager is needed.
        (Some(scope), Some(needed)) if own.necessary && !whole.necessary => {
            Some(Logic::Any(vec![scope.negated_if(true), needed]))
        }
        (outer, scope) => Logic::all([outer, scope]),
    };
    Part { condition, ..own }
}

/// Stands for a group that has become a condition, so that what is said of other groups is the same result.
fn they(group: &Word) -> Vec<Word> {
    let mut word = (*implied("they", group)[0]).clone().placed(group.span);
    word.only(Some(C::Anyone));
    [C::Personal, C::Plural].into_iter().for_each(|class| word.mark((class, "")));
    vec![word.into()]
}

/// "The system rejects orders under 10 euros": the condition is in the object.
fn by_object(part: &Part) -> Option<Part> {
    let Logic::Clause(clause) = &part.effect else { return None };
    let (verb, object) = clause.body.split_first().filter(|(verb, _)| verb.is(C::Verb) && !verb.is(C::Past))?;
    let narrows = |at: &usize| {
        let (head, rest) = object.split_at(*at);
        let is_any = head.ends(&[C::Plural]) || head.starts(&[C::Some, C::Each]);
        let is_plain = (is_any || head.starts(&[C::Indefinite]) && !rest.starts(&[C::For]))
            && !head.has(C::Preposition)
            && !head.starts(&[C::Number])
            && !rest.starts(&[C::To]);
        is_plain
            && ((is_entity(head)
                || is_group(head)
                    && !head.ends(&[C::Size, C::Input, C::Integer, C::Decimal])
                    && threshold(rest).is_some())
                && rest.has_digits()
                || is_any && rest.starts(&[C::Relative, C::Without]))
    };
    let at = restriction_at(object).filter(narrows)?;
    let is_deadline =
        object.is_at(at, &[C::Preposition]) && object.last()?.unit().is_some_and(|unit| unit.dimension == "duration");
    let acts = clause.subject.is_empty() || clause.subject.ends(&[C::System]) || clause.helpers.has(C::Shall);
    let effect = Clause { body: [std::slice::from_ref(verb), &object[..at]].concat(), ..clause.clone() };
    (acts && !is_deadline && !verb.is_any(&[C::Get, C::Pay, C::Add])).then(|| Part {
        condition: Logic::all([part.condition.clone(), Some(nominal(object))]),
        effect_words: effect.words(),
        effect: Logic::Clause(effect),
        ..part.clone()
    })
}

/// The condition in a subject (`None` for "all other customers"), and the subject without it.
type Narrowed = (Option<Logic>, Vec<Word>);

/// `stands_alone` says that the sentence has no other condition, so that a kind of thing can be meant as one.
pub fn subject_condition(clause: &Clause, stands_alone: bool, is_only: bool) -> Option<Narrowed> {
    let subject = clause.subject.skipping(&[C::Only]);
    let body = &clause.body[..];
    let concrete = body.has_any(&VALUES) && !body.has(C::Step) || body.has_any(&[C::Charge, C::Factor]);
    let benefits = concrete && body.starts(&[C::Get, C::Pay, C::Have, C::Delivery, C::Levy]) || body.has(C::Free);
    let permits = clause.helpers.has(C::Can)
        || body.starts(&[C::Pole, C::Antipole, C::Get]) && clause.helpers.has(C::Be)
        || stands_alone
            && body.starts(&[C::Get])
            && subject.ends(&[C::Role, C::AgeGroup])
            && subject.ends(&[C::Plural]);
    if let Some((result, scope)) = subject.around(&[C::Scope]).filter(|(result, scope)| {
        concrete
            && result.ends(&[C::Charge, C::Distinct, C::Category])
            && !scope.is_empty()
            && !scope.is_just(&[C::Unit])
    }) {
        let scope = if subject[result.len()].is(C::Without) { &subject[result.len()..] } else { scope };
        let condition = (!scope.starts(&[C::Other, C::Remaining])).then(|| logic(scope, None, Use::Condition));
        return Some((condition, result.to_vec()));
    }
    let is_limit = |words: &[Word]| predicate(words).is_some_and(|found| found.value().is_none());
    let is_class = clause.helpers.is_just(&[C::Be]) && body.len() <= 2 && !body.starts(&[C::Past, C::Quality, C::Pole]);
    if (is_class || benefits) && subject.has_digits() && is_limit(subject) {
        return Some((Some(Logic::Clause(clause_at(subject, 0))), Vec::new()));
    }
    let at = restriction_at(subject);
    let (head, rest) = subject.split_at(at.unwrap_or(subject.len()));
    let (last, rest) = (head.last()?, rest.skipping(&[C::Filler, C::Adverb]));
    // "Friends of the museum".
    let is_many = last.is(C::Plural)
        || head
            .around(&[C::Of])
            .is_some_and(|(noun, _)| is_group(noun) && noun.ends(&[C::Plural]) && !noun.ends(&[C::Charge]));
    // "Organic grain".
    let is_mass = head.len() == 2
        && head.starts(&[C::Adjective])
        && head[1].is_only(&[])
        && clause.helpers.has_any(&[C::Must, C::Can]);
    let general =
        is_many || head.starts(&[C::Indefinite, C::Each, C::Some]) || !head.starts(&[C::Determiner]) && head.len() > 1;
    // "A score of 90 or more is excellent".
    let group = is_entity(head)
        || is_limit(rest)
            && (!head.ends(&[C::Charge, C::Price])
                || body.len() > 1
                    && !body.starts(&[C::Get, C::Pay, C::Add, C::Subtract, C::Apply])
                    && !body.has_digits())
        || is_group(head) && !head.ends(&[C::Charge, C::Price])
        || is_mass
        || head.starts(&[C::Indefinite, C::Some])
            && rest.starts(&[C::With, C::Without])
            && !head.ends(&[C::Charge])
            && body.starts(&[C::Past])
            && stands_alone
        || general
            && rest.starts(&[C::Relative, C::Past, C::Gerund, C::Adjective, C::Without])
            && !head.ends(&[C::Charge])
            && !head.ends(&[C::Preposition])
        || is_many && benefits && head.has(C::Of) && !head.has_digits()
        || is_only;
    if group && (head.starts(&[C::Other]) || head.starts(&[C::Comparative]) && at.is_none()) {
        return Some((None, vec![last.clone()]));
    }
    // Running prose has kinds and participles that set nothing apart.
    let is_ruling = (stands_alone || !rest.is_empty())
        && (!head.starts(&[C::Determiner]) || head.starts(&[C::Indefinite, C::Each, C::Some]))
        && body.len() <= LONGEST_RULING
        && !clause.helpers.has(C::Have)
        && (!clause.helpers.has(C::Shall)
            || clause.negated
            || head.ends(&PEOPLE)
            || !rest.is_empty()
            || is_qualified(head) && head.len() == 2);
    let describes = is_limit(body) || is_limit(body.skipping(&[C::Have, C::Contain]));
    let narrowed = rest.has_digits()
        || rest.starts(&[C::Relative, C::With, C::Without])
        || rest.starts(&RELATIONS) && (is_entity(head) || is_group(head) && !rest.starts(&[C::AtLeast]))
        || !rest.is_empty() && (benefits || (permits || is_ruling) && head.ends(&PEOPLE))
        || rest.starts(&[C::Past, C::Gerund, C::Adjective, C::Quality])
            && is_ruling
            && (stands_alone && (is_entity(head) || !clause.helpers.has(C::Shall))
                || is_many
                || is_entity(head) && rest.starts(&[C::Past]))
            && !rest.starts(&[C::Stated])
        || rest.starts(&[C::Preposition])
            && is_ruling
            && is_many
            && (permits
                || clause.negated
                || rest.starts(&RELATIONS)
                || stands_alone && !clause.helpers.has(C::Shall) && !describes);
    let own = head.skipping(&[C::Determiner]);
    let forbids = clause.negated && clause.helpers.has_any(&[C::Can, C::Must]);
    let is_kind = own.len() <= 3
        && (is_qualified(own)
            || own.ends(&PEOPLE)
            || (forbids || is_entity(own) && !body.has(C::Or) && !clause.helpers.has(C::Shall)) && own.len() > 1);
    let kind = at.is_none()
        && general
        && (benefits && (is_entity(head) || is_many)
            || permits && head.ends(&PEOPLE)
            || is_ruling
                && (last.is(C::Plural)
                    || is_mass
                    || is_entity(head) && is_qualified(own) && (clause.negated || permits))
                && is_kind
                && !describes
                && !(body.starts(&[C::Offers]) && body.starts(&[C::Chosen]) && !clause.negated && own.len() == 1)
                && !(clause.helpers.has(C::Be) && body.starts(&[C::Determiner]) && !body.starts(&[C::Indefinite]))
                && !head.starts(&[C::Number]))
        && !own.skipping(&[C::System]).is_just(&[C::Anyone, C::Thing, C::Pronoun]);
    let is_plural = last.is(C::Plural) || clause.helpers.starts(&MODALS);
    let noun = if is_plural
        && (head.ends(&[C::Role, C::AgeGroup]) && at.is_none()
            || is_only && (head.ends(&PEOPLE) || clause.helpers.is_just(&[C::Can]) && !head.ends(&[C::Thing])))
        || is_many && benefits && head.has(C::Of)
    {
        they(last)
    } else if last.is(C::Past)
        || at.is_some() && !is_qualified(head) && !head.ends(&PEOPLE) && !benefits && !is_limit(rest)
    {
        head.skipping(&[C::Determiner]).to_vec()
    } else {
        vec![head.iter().rfind(|word| word.is(C::Plural)).filter(|_| head.has(C::Gerund)).unwrap_or(last).clone()]
    };
    // The result's name keeps the role, so "students who are late are warned" needs no input for being a student.
    let mut subject = subject.to_vec();
    if own.is_just(&[C::Role]) && !rest.is_empty() && !concrete && !benefits && !is_only {
        subject[head.len() - 1] = last.marked(C::Anyone);
    }
    (group && (narrowed || kind || is_only)).then(|| (Some(nominal(&subject)), noun))
}
