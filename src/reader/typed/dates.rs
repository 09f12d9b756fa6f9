//! Dates and times as people spell them.

use super::lexicon::meaning;
use crate::data::{Calendar, Misspelt};
use crate::reader::language::Class as C;
use crate::reader::words::{Token, Word, Words};
use std::rc::Rc;

/// No spelling has more words and marks than this.
const LONGEST: usize = 12;

type Read = Result<(Calendar, i64), Misspelt>;

#[derive(Clone, Copy)]
enum Atom<'a> {
    Year(i64),
    Small(i64),
    /// Digits with marks between them.
    Figures(&'a str),
    Month(i64),
    /// The hours that "am" or "pm" adds.
    Half(i64),
    Clock(i64),
    Hour,
    Week,
}

/// `None` if some word is no part of a date or a time.
fn atoms(text: &str) -> Option<Vec<Atom<'_>>> {
    let (mut all, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let belongs = |letter: char| match first.is_ascii_digit() {
            true => letter.is_ascii_digit() || ":-./".contains(letter),
            false => letter.is_alphabetic() || ".'’".contains(letter),
        };
        let (run, after) = rest.split_at(rest.find(|letter| !belongs(letter)).unwrap_or(rest.len()));
        let word =
            if first.is_ascii_digit() { run.trim_end_matches(['.', '-']).to_owned() } else { run.replace('.', "") };
        let number = |kind| meaning(&word, kind).and_then(|detail| detail.parse().ok());
        let named = || {
            let plain = [("Hour", Atom::Hour), ("Week", Atom::Week)]
                .into_iter()
                .find(|(kind, _)| meaning(&word, kind).is_some());
            let numbered = number("Month").map(Atom::Month).or(number("Half").map(Atom::Half));
            numbered.or(number("Clock").map(Atom::Clock)).or(plain.map(|(_, atom)| atom))
        };
        rest = after.trim_start_matches([' ', ',', '-', '\u{a0}', '\u{202f}']);
        all.push(match word.parse() {
            _ if run.is_empty() => return None,
            Ok(year @ 1800..=2200) if word.len() == 4 => Atom::Year(year),
            Ok(small) if word.len() <= 2 => Atom::Small(small),
            _ if first.is_ascii_digit() => Atom::Figures(&run[..word.len()]),
            _ if meaning(&word, "InDate").is_some() && !all.is_empty() && !rest.is_empty() => continue,
            _ => named()?,
        });
    }
    Some(all)
}

fn known(calendar: Calendar, value: Option<i64>) -> Option<Read> {
    Some(value.map(|value| (calendar, value)).ok_or(Misspelt::Impossible))
}

fn clock(atoms: &[Atom]) -> Option<Read> {
    let minutes = |atom| match atom {
        Atom::Small(hour) => Some(hour * 60),
        Atom::Figures(text) => {
            Calendar::read(&text.replace('.', ":"))?.ok().filter(|read| read.0 == Calendar::Time).map(|read| read.1)
        }
        _ => None,
    };
    match *atoms {
        [Atom::Clock(minute)] | [Atom::Small(12), Atom::Clock(minute)] => known(Calendar::Time, Some(minute)),
        [Atom::Figures(text)] if text.contains(':') => Calendar::read(text),
        [time, Atom::Hour] => known(Calendar::Time, Some(minutes(time)?).filter(|minute| *minute < 1440)),
        [time, Atom::Half(hours)] => {
            let minute = Some(minutes(time)?).filter(|minute| (60..780).contains(minute));
            known(Calendar::Time, minute.map(|minute| minute % 720 + hours * 60))
        }
        _ => None,
    }
}

/// What a text is as a date, a time, a week or a month; `None` if it looks like none of them.
pub fn spelled(text: &str) -> Option<Read> {
    if let Some(read) = Calendar::read(text) {
        return Some(read);
    }
    let atoms = atoms(text.trim())?;
    let (day, rest) = match atoms[..] {
        [Atom::Small(day), Atom::Month(month), Atom::Year(year), ref rest @ ..]
        | [Atom::Month(month), Atom::Small(day), Atom::Year(year), ref rest @ ..] => {
            (known(Calendar::Date, Calendar::day(year, month, day))?, rest)
        }
        [Atom::Month(month), Atom::Year(year)] => return known(Calendar::Month, Calendar::month(year, month)),
        [Atom::Week, Atom::Small(week), Atom::Year(year)] => return known(Calendar::Week, Calendar::week(year, week)),
        [Atom::Figures(date), ref rest @ ..] if !date.contains(':') && clock(&atoms).is_none() => {
            (Calendar::read(date)?, rest)
        }
        _ => return clock(&atoms),
    };
    match (day, rest) {
        (day, []) => Some(day),
        (Ok((Calendar::Date, day)), _) => {
            Some(clock(rest)?.map(|(_, minute)| (Calendar::DateTime, day * 1440 + minute)))
        }
        (Err(problem), _) => clock(rest).map(|_| Err(problem)),
        _ => None,
    }
}

/// One word, of no class, for all of these.
pub fn as_one(words: &[Word]) -> Token {
    let text = words.text();
    Token::new(text.clone(), text.to_lowercase(), words.span(), words[0].spaced)
}

/// The words with each date and time as one word.
pub fn with_dates(words: Vec<Word>) -> Vec<Word> {
    let is_telling = |word: &Word| {
        let last = word.text.rsplit(' ').next().unwrap_or_default();
        word.value.is_none() && word.text.len() > 3 && word.text.starts_with(|first: char| first.is_ascii_digit())
            || ["Month", "Half", "Clock", "Hour", "Week"].iter().any(|kind| meaning(last, kind).is_some())
            || word.text.eq_ignore_ascii_case("m")
    };
    if !words.has_digits() || !words.iter().any(is_telling) {
        return words;
    }
    let (mut all, mut rest) = (Vec::<Word>::new(), &words[..]);
    while let Some(first) = rest.first() {
        let is_date = |length: &usize| {
            let words = &rest[..*length];
            let is_closed = !words.ends(&[C::Symbol]) || words.text().to_lowercase().ends_with(".m.");
            is_closed && words.iter().any(is_telling) && spelled(&words.text()).is_some()
        };
        let can_start = first.value.is_some() || is_telling(first);
        let length = (1..=rest.len().min(LONGEST)).rev().filter(|_| can_start).find(is_date);
        all.push(length.map_or_else(|| first.clone(), |length| Rc::new(as_one(&rest[..length]))));
        rest = &rest[length.unwrap_or(1)..];
        // The "am" of "between 8 am and 6 pm" was taken for a verb that ends the range.
        if let ([.., between, _, and, _], Some(_)) = (&mut all[..], length)
            && between.is(C::Between)
            && and.is(C::And)
        {
            Rc::make_mut(and).only(Some(C::Joiner));
        }
    }
    all
}
