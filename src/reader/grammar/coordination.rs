//! Clauses joined by "and", "or" and commas, with the subjects and verbs that they share.

use super::clause::{clause, clause_at, starts_with_verb, verb_at};
use super::nominal::{nominal, restriction_at};
use super::predicate::starts_predicate;
use super::tree::{Clause, Groupings, Logic};
use crate::reader::language::Class as C;
use crate::reader::words::{CONNECTORS, MODALS, PEOPLE, RELATIONS, Unit, Word, Words};
use crate::text::Span;

pub const VALUES: [C; 3] = [C::Number, C::Quoted, C::Free];

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Condition,
    Effect,
}

/// How closely a piece is tied to the one before it, from tightest to loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tie {
    SameVerb,
    SameSubject,
    Clause,
    AfterComma,
}

struct Segment<'a> {
    link: &'a [Word],
    words: &'a [Word],
    is_last: bool,
}

struct Piece {
    logic: Logic,
    span: Span,
    tie: Tie,
    /// Whether "or" joins it to the piece before; a bare comma does not say.
    or: Option<bool>,
}

/// `previous` supplies what the first clause leaves out.
pub fn logic(words: &[Word], previous: Option<&Clause>, using: Use) -> Logic {
    let segments = segments(words.trimmed());
    let mut previous = previous.cloned();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut at = 0;
    while let Some(segment) = segments.get(at) {
        let subjects = shared_subjects(&segments[at..], previous.as_ref());
        let mut or = connective(segment.link);
        let (logic, mut tie) = match subjects {
            0 => single(segment, previous.as_ref(), using, &mut or),
            _ => (each_subject(&segments[at..=at + subjects]), Tie::Clause),
        };
        if tie > Tie::SameVerb && segment.link.len() > 1 && segment.link.has(C::Comma) {
            tie = Tie::AfterComma;
        }
        if segments[..at].last().is_some_and(|before| before.words.starts(&[C::Either, C::Both])) && tie == Tie::Clause
        {
            tie = Tie::SameSubject;
        }
        previous = logic.clauses().last().map(|clause| (*clause).clone()).or(previous);
        at += subjects + 1;
        pieces.push(Piece { logic, span: segment.words.span().to(segments[at - 1].words.span()), tie, or });
    }
    fold(pieces)
}

fn connective(link: &[Word]) -> Option<bool> {
    link.has_any(&[C::And, C::Or, C::Nor]).then(|| link.has(C::Or))
}

fn segments(words: &[Word]) -> Vec<Segment<'_>> {
    // The conjunctions in "those who A or B get ..." belong to the subject.
    let restricted = words.find(&[C::Relative, C::With]).filter(|at| *at > 0 && verb_at(&words[..*at]).is_none());
    let described = || {
        let subject = &words[..verb_at(words)?];
        restriction_at(subject).filter(|at| {
            subject.is_at(*at, &[C::Gerund, C::Past, C::Preposition])
                && (!subject.has_digits() || !subject.is_at(*at, &[C::Preposition]))
                && !subject[..*at].has_any(&CONNECTORS)
        })
    };
    let inside_subject = restricted
        .or_else(|| words.has_any(&CONNECTORS).then(described)?)
        .zip(verb_at(words))
        .map_or(0..0, |(start, verb)| start..verb);
    // So does that in "customers under 18 or over 65 get ...".
    let subject = &words[..verb_at(words).unwrap_or(0)];
    let joins_limits = |at: usize| {
        at < subject.len()
            && subject[..at].has_digits()
            && starts_predicate(&subject[at + 1..])
            && !starts_predicate(subject)
            && words[at].is_any(&[C::And, C::Or])
    };
    let mut all = Vec::new();
    let (mut link, mut start) = (0, 0);
    for at in words.outer().filter(|at| {
        words[*at].is_any(&CONNECTORS) && !inside_subject.contains(at) && !joins_limits(*at) && !adds_detail(words, *at)
    }) {
        if at > start {
            all.push(Segment { link: &words[link..start], words: &words[start..at], is_last: false });
            link = at;
        }
        start = at + 1;
    }
    if start < words.len() || all.is_empty() {
        all.push(Segment { link: &words[link..start], words: &words[start..], is_last: true });
    }
    all
}

/// Whether a comma only says more of the words before it: ", such as a passport", ", followed by a digit".
fn adds_detail(words: &[Word], at: usize) -> bool {
    words[at].is(C::Comma)
        && words[at + 1..].skipping(&[C::Adverb, C::Filler]).starts(&[C::Detailing])
        && !words[at..].has_any(&[C::And, C::Or])
}

fn is_fragment(words: &[Word], previous: Option<&Clause>) -> bool {
    group(words).is_none() && !starts_with_verb(words, previous) && verb_at(words).is_none()
}

/// The inside of brackets that group, and whether "not" precedes them.
fn group(words: &[Word]) -> Option<(&[Word], bool)> {
    let negated = words.after(&[C::Not]);
    negated.unwrap_or(words).bracketed().map(|inside| (inside, negated.is_some()))
}

/// How many of the first segments are further subjects of the clause after them.
fn shared_subjects(segments: &[Segment], previous: Option<&Clause>) -> usize {
    let is_noun = |segment: &&Segment| {
        let order = previous.is_none() && !segment.words.is_at(1, &[C::Determiner, C::Number, C::Quoted]);
        !starts_predicate(segment.words)
            && (is_fragment(segment.words, previous)
                || order && verb_at(segment.words).is_none() && group(segment.words).is_none())
    };
    let count = segments.iter().take_while(is_noun).count();
    let Some(next) = segments.get(count).filter(|next| count > 0 && !starts_with_verb(next.words, previous)) else {
        return 0;
    };
    let Some(verb) = verb_at(next.words).map(|at| &next.words[at]) else { return 0 };
    let singular = verb.is_any(&[C::Plural, C::Symbol]) || verb.gloss().ends_with('s');
    let or = next.link.has_any(&[C::Or, C::Nor]);
    let shared = match previous {
        None => !verb.is(C::Symbol) && (or || !singular || verb.is(C::Colon)),
        Some(clause) => {
            let first = segments[0].words;
            let has_object = clause.body.has_any(&[C::Determiner, C::With]) || clause.body.starts(&[C::Have]);
            let plural_subject = !singular
                && !verb.is_any(&MODALS)
                && !or
                && !clause_at(next.words, 0).body.is_empty()
                && !next.words[..verb_at(next.words).unwrap_or(0)].ends(&[C::Plural]);
            first.starts(&[C::Determiner, C::No]) && (!has_object && (or || !singular) || plural_subject)
        }
    };
    if shared { count } else { 0 }
}

/// "The lab and exam scores are ...": a clause for each subject.
fn each_subject(segments: &[Segment]) -> Logic {
    let Some((last, others)) = segments.split_last() else { return Logic::All(Vec::new()) };
    let whole = clause(last.words);
    let own = whole.subject.skipping(&[C::Determiner]);
    let is_modifier = |segment: &Segment| {
        let words = segment.words.skipping(&[C::Determiner, C::Filler]);
        words.len() == 1 && !words.ends(&[C::Plural, C::Countable]) && !words.ends(&PEOPLE)
    };
    let shares_head =
        own.len() == 2 && own.ends(&[C::Plural]) && own.len() == whole.subject.len() && others.iter().all(is_modifier);
    let head = own
        .last()
        .filter(|_| shares_head)
        .map(|head| head.respelled(&crate::reader::language::ENGLISH.singular(&head.text)));
    let negated_all = segments[0].words.starts(&[C::No]);
    let mut clauses = Vec::new();
    for segment in others {
        let subject = segment.words.skipping(&[C::No, C::Filler]).iter().chain(&head).cloned().collect();
        clauses.push(Clause { subject, ..whole.clone() });
    }
    let kept = whole.subject.len() - usize::from(shares_head);
    clauses.push(Clause { subject: whole.subject[..kept].iter().chain(&head).cloned().collect(), ..whole });
    clauses.iter_mut().for_each(|clause| clause.negated ^= negated_all);
    let parts = clauses.into_iter().map(Logic::Clause).collect();
    if last.link.has(C::Or) && !negated_all { Logic::Any(parts) } else { Logic::All(parts) }
}

fn single(segment: &Segment, previous: Option<&Clause>, using: Use, or: &mut Option<bool>) -> (Logic, Tie) {
    let words = segment.words;
    if let Some((inside, negated)) = group(words) {
        return (logic(inside, previous, using).negated_if(negated), Tie::Clause);
    }
    let verb_first =
        starts_with_verb(words, previous) && (using == Use::Effect || previous.is_some() || verb_at(words) == Some(0));
    let (mut made, tie) = if verb_first || previous.is_some() && words.starts(&[C::With, C::Without]) {
        (same_subject(words, previous, or), Tie::SameSubject)
    } else if let Some(made) = previous.and_then(|previous| gapped(words, previous)) {
        (made, Tie::Clause)
    } else if verb_at(words).is_some() {
        (clause(words), Tie::Clause)
    } else if let Some(previous) = previous.filter(|previous| takes_complement(previous, words, using)) {
        (same_verb(segment, previous, or), Tie::SameVerb)
    } else if using == Use::Effect {
        (clause_at(words, 0), Tie::Clause)
    } else {
        // "For children and seniors" means either.
        if previous.is_some()
            && (words.has(C::Plural)
                || previous.is_some_and(Clause::is_noun)
                    && words.iter().all(|word| word.is(C::Capital) && word.text.len() > 1))
            && *or == Some(false)
        {
            *or = Some(true);
        }
        return (nominal(words), Tie::Clause);
    };
    made.negated |= segment.link.has(C::Nor);
    match made.body.bracketed().filter(|inside| inside.has_any(&CONNECTORS) && !made.subject.is_empty()) {
        Some(inside) => {
            let start = Clause { body: Vec::new(), negated: false, ..made.clone() };
            (logic(inside, Some(&start), using).negated_if(made.negated), tie)
        }
        None => (Logic::Clause(made), tie),
    }
}

/// "The card is kept and the bank told": a passive with the auxiliaries of the one before.
fn gapped(words: &[Word], previous: &Clause) -> Option<Clause> {
    let is_passive = previous.helpers.has(C::Be) && previous.body.starts(&[C::Past]) && !previous.negated;
    let is_passive =
        is_passive && !previous.body.ends(&[C::Preposition]) && (previous.body.len() == 1 || words.ends(&[C::Past]));
    let verb = words.find(&[C::Past]).filter(|at| is_passive && *at > 1 && words.starts(&[C::Determiner]))?;
    let (subject, body) = words.split_at(verb);
    verb_at(words).is_none_or(|at| at == verb).then(|| Clause {
        subject: subject.to_vec(),
        body: body.to_vec(),
        ..previous.clone()
    })
}

fn takes_complement(previous: &Clause, words: &[Word], using: Use) -> bool {
    let has_verb = !previous.helpers.is_empty() || previous.body.starts(&[C::Verb, C::Have, C::With, C::Comparing]);
    let is_group = previous.helpers.is_empty() && words.has_any(&PEOPLE) && !words.starts(&[C::Determiner]);
    // "Ships over 90 m and all tankers".
    let is_other_kind = previous.body.has_digits()
        && previous.body.has_any(&RELATIONS)
        && !words.has_digits()
        && words.ends(&[C::Plural]);
    using == Use::Effect || starts_predicate(words) || has_verb && !is_group && !is_other_kind
}

/// A verb phrase, with the subject and any modal of the clause before.
fn same_subject(words: &[Word], previous: Option<&Clause>, or: &mut Option<bool>) -> Clause {
    let mut made = clause_at(words, 0);
    let Some(previous) = previous else { return made };
    made.subject.clone_from(&previous.subject);
    let is_infinitive = made.helpers.first().or(made.body.first()).is_some_and(|verb| {
        let is_inflected =
            if verb.is(C::Verb) { verb.is_any(&[C::Plural, C::Past]) } else { verb.gloss().ends_with(['s', 'd']) };
        let is_finite = verb.is(C::Be) && !verb.is(C::Finite) && verb.is(C::Singular);
        !is_inflected && !is_finite && !verb.is_any(&MODALS) && !verb.is(C::Symbol)
    });
    let is_participle = made.helpers.is_empty() && made.body.starts(&[C::Past]);
    let is_shared = |helper: &&Word| {
        is_infinitive && (helper.is_any(&MODALS) || helper.is(C::Do)) || is_participle && helper.is(C::Have)
    };
    if let Some(modal) = previous.helpers.first().filter(is_shared) {
        made.helpers.insert(0, modal.clone());
        share_negation(&mut made, previous, or);
    }
    made
}

/// "Not A or B" is "not A and not B".
fn share_negation(made: &mut Clause, previous: &Clause, or: &mut Option<bool>) {
    if previous.negated && !made.negated && *or != Some(false) {
        (made.negated, *or) = (true, Some(false));
    }
}

/// A complement, with all of the clause before that leads up to its own.
fn same_verb(segment: &Segment, previous: &Clause, or: &mut Option<bool>) -> Clause {
    let negated = segment.words.len() > 1 && segment.words.starts(&[C::Not, C::No]);
    let words = segment.words[usize::from(negated)..].skipping(&[C::Filler]);
    let body = &previous.body[..];
    // "A fee of 5 applies to members, and 9 to guests".
    if let Some((name, _)) =
        previous.subject.around(&[C::Number]).filter(|(name, rest)| name.ends(&[C::Of]) && rest.is_empty())
        && words.is_just(&[C::Number])
        && body.is_just(&[C::Get, C::Pay])
    {
        return Clause { subject: [name, words].concat(), ..previous.clone() };
    }
    // "Divisible by 4 but not by 100".
    let words = if body.starts(&[C::Multiple]) { words.skipping(&[C::By, C::Of]) } else { words };
    let verb = usize::from(
        body.starts(&[C::Have, C::With, C::Without])
            || body.starts(&[C::Verb])
                && (!previous.helpers.has(C::Be)
                    || body.starts(&[C::Pay, C::Get])
                    || body.len() > 1
                        && body.starts(&[C::Gerund])
                        && !words.starts(&[C::Gerund, C::Past, C::Adjective, C::Quality, C::Pole, C::Antipole]))
                && !body.starts(&[C::Comparing]),
    );
    let last_preposition =
        body.iter().rposition(|word| word.is(C::Preposition) && !word.is(C::Of) && !word.is_any(&RELATIONS));
    let shared = if body.len() == 1
        && words.first().is_some_and(|first| {
            first.span == body[0].span && first.text == body[0].text
                || words.is_just(&[C::Past]) && body.starts(&[C::Past])
        }) {
        0
    } else if segment.link.is_empty() && !body.has_any(&VALUES) && body.ends(&[C::Preposition, C::Verb]) {
        body.len()
    } else if words.starts(&VALUES) {
        body.find(&VALUES)
            .filter(|at| {
                !body[..*at].has_any(&RELATIONS)
                    && !body[..*at].has_any(&[
                        C::Between,
                        C::Plus,
                        C::Minus,
                        C::Times,
                        C::Divided,
                        C::Least,
                        C::Greatest,
                        C::Factor,
                    ])
            })
            .unwrap_or(verb)
    } else if starts_predicate(words) {
        verb
    } else if words.starts(&[C::Preposition]) {
        last_preposition.unwrap_or(verb)
    } else if body.starts(&RELATIONS) && !body.has_digits() {
        1
    } else {
        last_preposition.filter(|_| !body.has_digits() && !words.has_digits()).map_or(verb, |at| at + 1)
    };
    // "5% of the price for food and 7% for books".
    let is_share = |word: &Word| word.unit() == Some(Unit::PERCENT);
    let repeats_share = words.len() == 1 && is_share(&words[0]) && body.get(shared).is_some_and(is_share);
    let base = if repeats_share && !body[shared + 1..].has_digits() { &body[shared + 1..] } else { &[] };
    let mut made = Clause { body: [&body[..shared], words, base].concat(), negated, ..previous.clone() };
    if shared > 0 && !segment.link.is_empty() && !words.is_empty() && !are_parallel(&body[shared..], segment) {
        made.body[shared] = words[0].marked(C::Strained);
    }
    if !segment.link.is_empty() && !segment.link.has(C::But) {
        share_negation(&mut made, previous, or);
        let is_placed = words.starts(&[C::Preposition]) || body[..shared].ends(&[C::Preposition]);
        made.negated |= previous.negated && is_placed && !starts_predicate(words);
    }
    made
}

/// Whether the segment is of the same kind as the complement that it stands beside.
fn are_parallel(first: &[Word], segment: &Segment) -> bool {
    let second = segment.words;
    let is_value =
        |words: &[Word]| words.has_digits() || words.has_any(&[C::Free, C::Quoted, C::Factor, C::Comparative]);
    let is_limit = |words: &[Word]| starts_predicate(words) && words.has_digits();
    let has_own_verb = |words: &[Word]| {
        words.windows(2).any(|pair| {
            pair[1].is(C::Past)
                && pair[1].is(C::Verb)
                && !pair[0].is_any(&[C::Determiner, C::Adverb, C::Preposition, C::Filler])
        })
    };
    let is_loose = segment.is_last
        && segment.link.is_just(&[C::Comma])
        && !is_value(second)
        && !starts_predicate(second)
        && second.len() > 1;
    !(is_limit(first) && !is_value(second) && !starts_predicate(second) && second.len() > 1
        || has_own_verb(second) && !has_own_verb(first)
        || is_loose)
}

/// Builds the tree, cutting at the loosest ties first.
fn fold(mut pieces: Vec<Piece>) -> Logic {
    // A bare comma stands for the conjunction that ends its list.
    let mut next = (false, None);
    for piece in pieces.iter_mut().skip(1).rev() {
        match piece.or {
            Some(or) => next = (or, Some(piece.tie)),
            None => {
                piece.or = Some(next.0);
                piece.tie = next.1.filter(|tie| piece.tie > Tie::SameVerb && *tie > piece.tie).unwrap_or(piece.tie);
            }
        }
    }
    for tie in [Tie::SameVerb, Tie::SameSubject, Tie::Clause, Tie::AfterComma] {
        let mut runs: Vec<Vec<Piece>> = Vec::new();
        for piece in pieces {
            match runs.last_mut().filter(|_| piece.tie <= tie) {
                Some(run) => run.push(piece),
                None => runs.push(vec![piece]),
            }
        }
        pieces = runs.into_iter().map(joined).collect();
    }
    pieces.pop().map_or(Logic::All(Vec::new()), |piece| piece.logic)
}

fn joined(run: Vec<Piece>) -> Piece {
    let (tie, or, span) = (run[0].tie, run[0].or, run[0].span.to(run[run.len() - 1].span));
    let groups = |or: bool| -> Vec<Span> {
        let chunks = run.chunk_by(|_, next| next.or == Some(or)).filter(|chunk| chunk.len() > 1);
        chunks.map(|chunk| chunk[0].span.to(chunk[chunk.len() - 1].span)).collect()
    };
    let groupings = Groupings { and_first: groups(false), or_first: groups(true) };
    let conjunctions = run.chunk_by(|_, next| next.or != Some(true));
    let mut options: Vec<Logic> =
        conjunctions.filter_map(|chunk| Logic::all(chunk.iter().map(|piece| Some(piece.logic.clone())))).collect();
    let mut logic = if options.len() == 1 { options.remove(0) } else { Logic::Any(options) };
    if !groupings.and_first.is_empty() && !groupings.or_first.is_empty() {
        logic = Logic::Mixed(Box::new(logic), groupings);
    }
    Piece { logic, span, tie, or }
}
