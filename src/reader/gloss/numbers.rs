//! Digits as a language writes them, in the spelling of the engine.

use crate::reader::language::Lexicon;

/// A number with a decimal point, a date with its year first, or else the digits as they are.
pub fn respelled(lexicon: &Lexicon, written: &str) -> String {
    let mark = |name| lexicon.list(name).next().unwrap_or_default();
    let (decimal, grouping) = (mark("decimal"), mark("grouping"));
    let plain = written.replace([' ', '\u{a0}', '\u{202f}'], "");
    if let [day, month, year] = plain.split(mark("date")).collect::<Vec<_>>()[..]
        && day.len() <= 2
        && month.len() <= 2
        && year.len() == 4
    {
        return format!("{year}-{month:0>2}-{day:0>2}");
    }
    let (whole, places) = plain.split_once(decimal).map_or((&*plain, None), |(whole, places)| (whole, Some(places)));
    let groups: Vec<&str> = whole.split(grouping).collect();
    let first = groups[0].trim_start_matches(['-', '−']);
    let is_grouped = (1..=3).contains(&first.len()) && first != "0" && groups[1..].iter().all(|it| it.len() == 3);
    let whole = if is_grouped { groups.concat() } else { whole.to_owned() };
    // A second mark among the places leaves a word that is no number, and so is reported.
    places.map_or_else(|| whole.clone(), |places| format!("{whole}.{}", places.replace(decimal, ".")))
}

pub fn is_digits(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−', '.']);
    digits.starts_with(|first: char| first.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}
