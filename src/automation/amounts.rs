//! Numbers as pages spell them: with separators, either decimal mark, and a sign before or after the currency.

use rust_decimal::{Decimal, RoundingStrategy};
use std::ops::Range;

pub fn number(value: &str) -> Option<Decimal> {
    let is_plain =
        value.strip_prefix('-').unwrap_or(value).chars().all(|letter| letter.is_ascii_digit() || letter == '.');
    Decimal::from_str_exact(value).ok().filter(|_| is_plain)
}

/// Whether a text has numbers, and none of them is this one, even rounded.
pub fn contradicts(text: &str, wanted: Decimal) -> bool {
    let is_rounded = |read: Decimal| {
        read == wanted.round_dp_with_strategy(read.scale(), RoundingStrategy::MidpointAwayFromZero) && read.scale() >= 2
    };
    let text = &sign_inside(text);
    let all = numbers(text);
    !all.is_empty() && !all.into_iter().any(|at| readings(&text[at]).any(is_rounded))
}

/// The numbers in a text, each with its sign and separators.
pub fn numbers(text: &str) -> Vec<Range<usize>> {
    let digits = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let (mut all, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find(|letter: char| letter.is_ascii_digit()).map(|at| end + at) {
        let unsigned = text[end..start].strip_suffix(['-', '−']).map(|before| end + before.len());
        let signed = unsigned.filter(|at| !text[..*at].ends_with(char::is_alphanumeric)).unwrap_or(start);
        end = start + digits(start);
        while let Some(mark) = text[end..].chars().next() {
            let count = digits(end + mark.len_utf8());
            if !(count > 0 && ".,".contains(mark) || count == 3 && "'’ ".contains(mark)) {
                break;
            }
            end += mark.len_utf8() + count;
        }
        all.push(signed..end);
    }
    all
}

/// What a number is with a decimal point, and with a decimal comma.
pub fn readings(written: &str) -> impl Iterator<Item = Decimal> {
    ['.', ','].into_iter().filter_map(move |mark| {
        let unsigned = written.trim_start_matches(['-', '−']);
        let (whole, places) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<&str> = whole.split(|letter: char| !letter.is_ascii_digit()).collect();
        let plain = format!("{}{}{places}", groups.concat(), if places.is_empty() { "" } else { "." });
        let size = number(&plain).filter(|_| groups[1..].iter().all(|group| group.len() == 3))?;
        Some(if unsigned == written { size } else { -size })
    })
}

/// What a page may show for a number. One with endless decimals, which a test gives to ten places, may have as few as two.
pub fn roundings(amount: Decimal) -> Vec<Decimal> {
    let least = if amount.scale() >= 10 { 2 } else { amount.scale() };
    (least..=amount.scale())
        .map(|places| amount.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero))
        .collect()
}

pub fn any_spelling(amount: Decimal) -> String {
    let plain = amount.abs().normalize().to_string();
    let (whole, places) = plain.split_once('.').unwrap_or((&plain, ""));
    let mut written = if amount < Decimal::ZERO { "[-−]" } else { "" }.to_owned();
    for (at, digit) in whole.char_indices() {
        written += if at > 0 && (whole.len() - at).is_multiple_of(3) { r"[.,'’\s]?" } else { "" };
        written.push(digit);
    }
    // Three zeros would make a thousand of it.
    written + &if places.is_empty() { "([.,](0|00|0000+))?".to_owned() } else { format!("[.,]{places}0*") }
}

/// Where the currency begins that a text ends with, such as "$" or "EUR ".
pub fn currency_at_end(text: &str) -> Option<usize> {
    let end = text.strip_suffix(' ').unwrap_or(text);
    let bare = end.strip_suffix(['$', '€', '£', '¥', '₹', '₩', '₺', '₽']);
    let start = bare.unwrap_or(end).trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len();
    (bare.is_some() || end.len() - start == 3).then_some(start)
}

/// "$-5.00" for "-$5.00".
pub fn sign_inside(text: &str) -> String {
    let (mut written, mut done) = (String::new(), 0);
    for at in numbers(text) {
        let before = &text[done..at.start];
        let (words, currency) = before.split_at(currency_at_end(before).unwrap_or(before.len()));
        match words
            .strip_suffix(['-', '−'])
            .filter(|words| !currency.is_empty() && !words.ends_with(char::is_alphanumeric))
        {
            Some(words) => written.extend([words, currency, "-"]),
            None => written += before,
        }
        written += &text[at.clone()];
        done = at.end;
    }
    written + &text[done..]
}
