//! Turns of phrase that span several words, each put into a form that the grammar has a rule for.

use super::amount::{Amount, amount};
use super::clause::verb_at;
use super::cuts::MARKERS;
use super::nominal::is_entity;
use super::paraphrase::implied;
use super::predicate::starts_predicate;
use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, RELATIONS, Word, Words};

pub fn reworded(words: Vec<Word>) -> Vec<Word> {
    let all = [
        whole_units,
        numbered_day,
        first_span,
        ones,
        moved_value,
        counted_up_to,
        owning,
        both_ways,
        granted_to,
        rated,
        next_group,
        likewise,
    ];
    all.iter().fold(words, |words, reword| reword(&words).unwrap_or(words))
}

/// "A whole-dollar amount".
fn whole_units(words: &[Word]) -> Option<Vec<Word>> {
    let apart = |word: &Word| {
        let parts = implied(&word.text.contains('-').then(|| word.text.replace('-', " "))?, word);
        (parts.len() == 2 && parts.starts(&[C::Integer]) && parts.ends(&[C::Unit])).then_some(parts)
    };
    let (at, parts) = words.iter().enumerate().find_map(|(at, word)| Some((at, apart(word)?)))?;
    Some([&words[..at], &parts, &words[at + 1..]].concat())
}

fn is_time(word: &Word) -> bool {
    word.unit().is_some_and(|unit| ["duration", "period"].contains(&unit.dimension))
}

/// "From day 11 through day 60" is from 11 days through 60 days.
fn numbered_day(words: &[Word]) -> Option<Vec<Word>> {
    let mut all: Vec<Word> = Vec::new();
    for word in words {
        match &all[..] {
            [.., link, unit]
                if word.is(C::Number)
                    && !word.is(C::Unit)
                    && is_time(unit)
                    && !unit.is_any(&[C::Number, C::Plural])
                    && (link.is_any(&RELATIONS) || link.is(C::To)) =>
            {
                let joined = implied(&format!("{} {}s", word.text, unit.text), word);
                all.pop();
                all.extend(joined);
            }
            _ => all.push(word.clone()),
        }
    }
    Some(all)
}

/// "No fee during the first 10 days" holds for up to 10 days, not for the tenth alone.
fn first_span(words: &[Word]) -> Option<Vec<Word>> {
    let at = words.windows(3).position(|three| {
        three[0].is(C::Scope) && three[1].is_any(&[C::First, C::Grace]) && three[2].is(C::Number) && is_time(&three[2])
    })?;
    let (before, after) = (&words[..at], &words[at + 2..]);
    (before.has(C::No) && !before.has_digits() && !after[1..].has_digits())
        .then(|| [before, &implied("for up to", &words[at]), after].concat())
}

/// "4 for small parcels and 9 for large ones".
fn ones(words: &[Word]) -> Option<Vec<Word>> {
    let at = words.find(&[C::Ones])?;
    let noun = words[..at].iter().rfind(|word| word.is(C::Plural) && !word.is_any(&[C::Number, C::Unit, C::Pay]))?;
    Some([&words[..at], &implied(&noun.text, &words[at]), &words[at + 1..]].concat())
}

/// "A fee below 12 is raised to 12".
fn moved_value(words: &[Word]) -> Option<Vec<Word>> {
    let start = words.find(&[C::Comma]).map_or(0, |comma| comma + 1);
    let (opening, core) = words.split_at(start);
    let (subject, rest) = core.around(&[C::Be]).filter(|_| start == 0 || opening.starts(&[C::Rest, C::Filler]))?;
    let (name, limit) = subject.split_at(subject.find(&[C::Less, C::Greater])?);
    let name = name.skipping(&[C::Determiner]);
    let moves = rest.after(&[C::Increase, C::Decrease, C::Rounded, C::Set])?.skipping(&[C::Up, C::Down]);
    let ([value], [_, end]) = (moves.after(&[C::To, C::AtMost])?, limit) else { return None };
    let is_name = matches!(amount(name), Some(Amount::Name(_))) && !is_entity(name);
    (is_name && value.value.is_some() && value.value == end.value).then(|| {
        let stated = [&implied("the", &name[0]), name, &implied("is", value)].concat();
        [&implied("if", &name[0]), &stated, limit, &implied(",", value), &stated, &moves[1..]].concat()
    })
}

/// "120 per child, counting no more than 4 children" is a cap.
fn counted_up_to(words: &[Word]) -> Option<Vec<Word>> {
    let per = words.find(&[C::Per])?;
    let each = words.get(per + 1)?;
    let tail = words[per + 2..].skipping(&[C::Comma, C::But, C::For, C::Counting]).after(&[C::AtMost])?;
    let Amount::Quantity(_, unit, noun) = amount(tail)? else { return None };
    let is_same = unit.is_some() && unit == each.unit() || noun.last().is_some_and(|noun| noun.stem == each.stem);
    // Without the comma or "counting", the limit can be where a tier ends.
    (is_same && words.is_at(per + 2, &[C::Comma, C::But, C::Counting]))
        .then(|| [&words[..per + 2], &implied("capped at", each), tail].concat())
}

/// "For customers with 20 or more flights and a spend above 3,000": the verb keeps the list together.
fn owning(words: &[Word]) -> Option<Vec<Word>> {
    let at = words
        .windows(3)
        .position(|three| three[0].is(C::For) && three[1].is_any(&[C::Anyone, C::Thing]) && three[2].is(C::With))?;
    let owned = words[at + 3..].skipping(&[C::Both, C::Either]);
    let (first, second) = owned.around(&[C::And, C::Or])?;
    let is_list = starts_predicate(first) && second.has_digits() && second.starts(&[C::Indefinite, C::With]);
    let is_plain = verb_at(&words[..at]).is_some() && !owned.has_any(&MARKERS) && !owned.has_any(&[C::For, C::Be]);
    (is_list && is_plain)
        .then(|| [&words[..at], &implied("if the customer has", &words[at + 2]), &owned.without(&[C::With])].concat())
}

/// "Only if ..., and always then" says what happens in both cases.
fn both_ways(words: &[Word]) -> Option<Vec<Word>> {
    let only = words.find(&[C::OnlyIf])?;
    let and = words.iter().rposition(|word| word.is(C::And)).filter(|and| *and > only + 1)?;
    let tail = &words[and + 1..];
    let repeats = |word: &Word| {
        word.is_any(&[C::Always, C::Then, C::Pronoun, C::Be]) || words[..only].iter().any(|said| said.stem == word.stem)
    };
    (tail.has(C::Always) && tail.has(C::Then) && tail.iter().all(repeats))
        .then(|| [&words[..only], &implied("if", &words[only]), words[only + 1..and].trimmed()].concat())
}

/// "Access is granted to gold members" names those for whom it holds.
fn granted_to(words: &[Word]) -> Option<Vec<Word>> {
    let is_granted =
        |three: &[Word]| three[0].is(C::Be) && three[1].is(C::Get) && three[1].is(C::Pole) && three[2].is(C::To);
    let to = words.windows(3).position(is_granted)? + 2;
    let group = &words[to + 1..];
    (group.ends(&PEOPLE) && group.ends(&[C::Plural]) && !words.has(C::Only) && !words.has_any(&MARKERS))
        .then(|| [&words[..to], &implied("for", &words[to]), group].concat())
}

/// "Employees rated 3 or 4".
fn rated(words: &[Word]) -> Option<Vec<Word>> {
    let each = words.iter().enumerate().flat_map(|(at, word)| {
        let is_rated = word.is(C::Rated) && word.is(C::Charge) && word.is(C::Past) && words[..at].ends(&PEOPLE);
        if is_rated && starts_predicate(&words[at + 1..]) {
            implied("with a rating of", word)
        } else {
            vec![word.clone()]
        }
    });
    Some(each.collect())
}

/// "Guests get no bonus, and neither does anyone on leave".
fn likewise(words: &[Word]) -> Option<Vec<Word>> {
    let at = words.windows(2).position(|pair| pair[0].is(C::Likewise) && pair[1].is(C::Do))?;
    let (first, others) = (words[..at].dropping(&[C::And, C::Comma]), &words[at + 2..]);
    let verb = first.iter().rposition(|word| word.is_any(&[C::Get, C::Pay]) && word.is(C::Verb))?;
    let is_plain = !words.has_any(&MARKERS) && !first.has(C::Not) && !others.is_empty();
    is_plain.then(|| [first, &implied(";", &words[at]), others, &implied(&first[verb..].text(), &words[at])].concat())
}

/// "..., and staff with a level of 3 or 4 receive 2": the "or" is part of the second subject.
fn next_group(words: &[Word]) -> Option<Vec<Word>> {
    let opens =
        |four: &[Word]| four[0].is(C::Comma) && four[1].is(C::And) && is_entity(&four[2..3]) && four[3].is(C::With);
    let at = words.windows(4).position(opens)?;
    let (first, second) = (&words[..at], &words[at + 2..]);
    let is_rule = |half: &[Word]| verb_at(half).is_some_and(|verb| half.is_at(verb, &[C::Get, C::Pay]));
    (is_rule(first) && is_rule(second) && second.has(C::Or) && !words.has_any(&MARKERS))
        .then(|| [first, &implied(";", &words[at]), second].concat())
}
