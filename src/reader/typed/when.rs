//! What words say about a date or a time: "after the start date", "from 9 am to 5 pm", "at least 18 years ago".

use super::dates::{as_one, spelled};
use super::lexicon::Phrases;
use super::named_type;
use crate::data::{Calendar, Misspelt, Period};
use crate::model::syntax::Relation;
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, CONNECTORS, RELATIONS, Word, Words};
use rust_decimal::Decimal;

/// No such phrase has more words than this, and no name in it more than `LONGEST_NAME`.
const LONGEST: usize = 12;
const LONGEST_NAME: usize = 5;

#[derive(Clone, Debug)]
pub enum Base {
    Literal(Calendar, i64),
    Misspelt(String, Misspelt),
    /// Today, or this minute.
    Present,
    Named(Vec<Word>),
}

/// The subject stands in `relation` to `base` moved by `offset`.
#[derive(Clone, Debug)]
pub struct Limit {
    pub relation: Relation,
    pub base: Base,
    pub offset: Option<(Decimal, Period)>,
}

fn relation(symbol: &str) -> Relation {
    Relation::ALL.into_iter().find(|relation| relation.symbol() == symbol).unwrap_or(Relation::Equal)
}

fn base(words: &[Word]) -> Option<Base> {
    if words.being("Today").is_some() {
        return Some(Base::Present);
    }
    let name = words.skipping(&[C::Determiner]);
    if let [only] = name
        && let Some(read) = spelled(&only.text)
    {
        return Some(read.map_or_else(
            |problem| Base::Misspelt(only.text.clone(), problem),
            |(calendar, value)| Base::Literal(calendar, value),
        ));
    }
    let is_plain =
        |word: &Word| !word.is_any(&AUXILIARIES) && !word.is_any(&CONNECTORS) && !word.is_any(&[C::Symbol, C::Timing]);
    let is_name = (1..=LONGEST_NAME).contains(&name.len()) && !name.has_digits() && name.iter().all(is_plain);
    is_name.then(|| Base::Named(words.to_vec()))
}

fn span(words: &[Word]) -> Option<((Decimal, Period), &[Word])> {
    let (first, rest) = words.split_first()?;
    Some(((first.value?, Period::named(first.unit()?.name)?), rest))
}

/// Whether it lies after what the words name, and that.
fn direction(words: &[Word]) -> Option<(bool, Base)> {
    let present = [("Ahead", true), ("Ago", false)].into_iter().find(|(kind, _)| words.being(kind).is_some());
    present.map(|(_, later)| (later, Base::Present)).or_else(|| {
        let (order, rest) = words.opening("Order").filter(|(order, _)| ["<", ">", ">="].contains(order))?;
        Some((order != "<", base(rest)?))
    })
}

/// All that the words ask of a date or a time.
pub fn when(words: &[Word]) -> Option<Vec<Limit>> {
    let words = words.past("Links").unwrap_or(words).dropping(&[C::Inclusive, C::Joiner, C::Open, C::Close, C::Stop]);
    let plain = |relation, base| Limit { relation, base, offset: None };
    let present = [("Future", Relation::Greater), ("Past", Relation::Less)]
        .into_iter()
        .find(|(kind, _)| words.being(kind).is_some());
    if let Some((_, relation)) = present {
        return Some(vec![plain(relation, Base::Present)]);
    }
    let inner = words.past("Range").unwrap_or(words);
    let range = (1..inner.len()).find_map(|at| {
        let ends = [base(&inner[..at])?, base(inner[at..].past("Until")?)?];
        (inner.len() < words.len() || ends.iter().all(|end| !matches!(end, Base::Named(_)))).then_some(ends)
    });
    if let Some([low, high]) = range {
        return Some(vec![plain(Relation::AtLeast, low), plain(Relation::AtMost, high)]);
    }
    let closed =
        (1..words.len()).find_map(|at| Some(plain(relation(words[at..].being("OrderAfter")?), base(&words[..at])?)));
    let stated = Relation::ALL.into_iter().zip(RELATIONS).find(|(_, class)| words.starts(&[*class]));
    let stated = stated.map(|(relation, _)| (relation, &words[1..]));
    let moved = || {
        let (relation, rest) = stated.unwrap_or((Relation::Equal, words));
        let ((count, period), rest) = span(rest)?;
        let (later, base) = direction(rest)?;
        let (relation, count) = if later { (relation, count) } else { (relation.mirrored(), -count) };
        Some(Limit { relation, base, offset: Some((count, period)) })
    };
    let ordered = || words.opening("Order").and_then(|(order, rest)| Some(plain(relation(order), base(rest)?)));
    let bare = || {
        let (relation, rest) = stated.unwrap_or((Relation::Equal, words));
        base(rest).filter(|base| !matches!(base, Base::Named(_))).map(|base| plain(relation, base))
    };
    within(words).or_else(|| closed.or_else(moved).or_else(ordered).or_else(bare).map(|limit| vec![limit]))
}

fn within(words: &[Word]) -> Option<Vec<Limit>> {
    let present = [("WithinNext", true), ("WithinLast", false)].into_iter().find_map(|(kind, later)| {
        let (length, _) = span(words.past(kind)?).filter(|(_, rest)| rest.is_empty())?;
        Some((length, Some(later), Base::Present))
    });
    let ((count, period), later, base) = present.or_else(|| {
        let (length, rest) = span(words.past("Within")?)?;
        match rest.after(&[C::Of]) {
            Some(rest) => Some((length, None, base(rest)?)),
            None => direction(rest).map(|(later, base)| (length, Some(later), base)),
        }
    })?;
    let end = |relation, count, reaches: bool| Limit {
        relation,
        base: base.clone(),
        offset: reaches.then_some((count, period)),
    };
    Some(vec![end(Relation::AtLeast, -count, later != Some(true)), end(Relation::AtMost, count, later != Some(false))])
}

/// The calendar that a field's name implies, where its sentence is about dates or times.
pub fn named_calendar(name: &[Word]) -> Option<Calendar> {
    let by_type = named_type(name).and_then(crate::data::Format::named);
    let time = || name.closing("TimeNoun").map(|_| Calendar::Time);
    by_type.and_then(|format| crate::data::Details::of(format).calendar()).or_else(time)
}

/// The words with each such phrase after a verb as one word, so that the grammar does not cut it at "or" or "after".
pub fn with_phrases(words: Vec<Word>) -> Vec<Word> {
    let mut all: Vec<Word> = Vec::new();
    let (mut rest, mut is_about_one) = (&words[..], false);
    while let Some(first) = rest.first() {
        let follows_verb =
            all.ends(&[C::Be, C::Not, C::Past, C::Colon]) || is_about_one && all.ends(&[C::And, C::Or, C::But]);
        if first.is_any(&AUXILIARIES) && !all.ends(&AUXILIARIES) && !all.ends(&[C::And, C::Or, C::Not]) {
            is_about_one = named_calendar(&all[all.len().saturating_sub(3)..]).is_some();
        }
        let is_sure = |limit: &Limit| match &limit.base {
            Base::Named(name) => is_about_one && named_calendar(name).is_some(),
            Base::Present => is_about_one,
            _ => true,
        };
        let can_start = follows_verb
            && (is_about_one
                || rest
                    .iter()
                    .take(LONGEST)
                    .any(|word| word.value.is_none() && word.text.contains(|c: char| c.is_ascii_digit())));
        let is_phrase = |length: &usize| {
            !rest[..*length].ends(&[C::Symbol]) && when(&rest[..*length]).is_some_and(|all| all.iter().all(is_sure))
        };
        let length = (2..=rest.len().min(LONGEST)).rev().filter(|_| can_start).find(is_phrase);
        let phrase = length.map(|length| {
            let mut one = as_one(&rest[..length]);
            one.phrase = rest[..length].to_vec();
            one.into()
        });
        all.push(phrase.unwrap_or_else(|| first.clone()));
        rest = &rest[length.unwrap_or(1)..];
    }
    all
}
