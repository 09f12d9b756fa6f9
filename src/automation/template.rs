//! Texts with a test's values in them: `EUR {total}`, `{day|DD.MM.YYYY}`, and `{*}` for whatever a check ignores.

use super::amounts::{any_spelling, currency_at_end, number, numbers, readings, roundings, sign_inside};
use crate::suite::Values;
use crate::text::capitalised;
use rust_decimal::Decimal;
use std::ops::Range;

const ANY: &str = "*";
const SPELLINGS: [&str; 6] = ["", "Capitalised", "Title Case", "lower case", "UPPER CASE", "decimal comma"];
/// Those that are recognised. Any other can be written with the same letters.
const DATES: [&str; 9] = [
    "YYYY-MM-DDTHH:mm",
    "DD.MM.YYYY",
    "D.M.YYYY",
    "DD/MM/YYYY",
    "MM/DD/YYYY",
    "M/D/YYYY",
    "D/M/YYYY",
    "D MMMM YYYY",
    "MMMM D, YYYY",
];
const MONTHS: &str = "January February March April May June July August September October November December";
/// What a name cannot hold between braces, and what is written there.
const STAND_INS: [(&str, &str); 3] = [("{", "⦃"), ("}", "⦄"), ("|", "¦")];

#[derive(Clone, Copy, PartialEq)]
enum Bit<'a> {
    Text(&'a str),
    /// A name and a format.
    Slot(&'a str, &'a str),
}

fn bits(mut template: &str) -> Vec<Bit<'_>> {
    let mut all = Vec::new();
    while let Some(at) = template.find(['{', '}']) {
        let (before, rest) = template.split_at(at);
        all.push(Bit::Text(before));
        let is_doubled = rest[1..].starts_with(&rest[..1]);
        let end = rest[1..]
            .find(['{', '}'])
            .map(|end| end + 1)
            .filter(|end| rest.starts_with('{') && rest[*end..].starts_with('}'));
        template = match end.filter(|_| !is_doubled) {
            Some(end) => {
                let (name, format) = rest[1..end].split_once('|').unwrap_or((&rest[1..end], ""));
                all.push(Bit::Slot(name.trim(), format.trim()));
                &rest[end + 1..]
            }
            None => {
                all.push(Bit::Text(&rest[..1]));
                &rest[1 + usize::from(is_doubled)..]
            }
        };
    }
    all.push(Bit::Text(template));
    all.retain(|bit| *bit != Bit::Text(""));
    all
}

pub fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

pub fn slot(name: &str, format: &str) -> String {
    let name = STAND_INS.iter().fold(name.to_owned(), |name, (own, other)| name.replace(own, other));
    if format.is_empty() { format!("{{{name}}}") } else { format!("{{{name}|{format}}}") }
}

pub fn slot_name(written: &str) -> String {
    STAND_INS.iter().fold(written.to_owned(), |name, (own, other)| name.replace(other, own))
}

pub fn names(template: &str) -> Vec<&str> {
    let name = |bit| if let Bit::Slot(name, _) = bit { Some(name).filter(|name| *name != ANY) } else { None };
    bits(template).into_iter().filter_map(name).collect()
}

pub fn renamed(template: &str, new: &dyn Fn(&str) -> String) -> String {
    let write = |bit| match bit {
        Bit::Text(text) => escaped(text),
        Bit::Slot(name, format) => slot(&new(name), format),
    };
    bits(template).into_iter().map(write).collect()
}

pub fn check(template: &str) -> Result<(), String> {
    let unknown = bits(template).into_iter().find_map(|bit| match bit {
        Bit::Slot(_, format) if !SPELLINGS.contains(&format) && !format.contains("YYYY") => Some(format),
        _ => None,
    });
    unknown.map_or(Ok(()), |format| {
        Err(format!("“{format}” is no format. There are {}, and dates such as DD.MM.YYYY.", SPELLINGS[1..].join(", ")))
    })
}

fn value_of(name: &str, format: &str, values: &Values) -> String {
    values.get(name).map_or_else(|| "…".to_owned(), |value| formatted(&value.to_string(), format))
}

pub fn filled(template: &str, values: &Values) -> String {
    let write = |bit| match bit {
        Bit::Text(text) => text.to_owned(),
        Bit::Slot(name, format) => value_of(name, format, values),
    };
    bits(template).into_iter().map(write).collect()
}

/// A value that is not of the format's kind stays as it is: it may be wrong on purpose.
fn formatted(value: &str, format: &str) -> String {
    match format {
        "" => value.to_owned(),
        "Capitalised" => capitalised(value),
        "Title Case" => value.split(' ').map(capitalised).collect::<Vec<_>>().join(" "),
        "lower case" => value.to_lowercase(),
        "UPPER CASE" => value.to_uppercase(),
        "decimal comma" => number(value).map_or_else(|| value.to_owned(), |_| value.replace('.', ",")),
        _ => dated(value, format).unwrap_or_else(|| value.to_owned()),
    }
}

fn dated(value: &str, mut format: &str) -> Option<String> {
    let shape: String = value.chars().map(|letter| if letter.is_ascii_digit() { '0' } else { letter }).collect();
    if shape != if format.contains("HH") { "0000-00-00 00:00" } else { "0000-00-00" } {
        return None;
    }
    let (month, day, time) = (&value[5..7], &value[8..10], |range| value.get(range).unwrap_or_default());
    let named =
        month.parse::<usize>().ok().and_then(|month| MONTHS.split(' ').nth(month.checked_sub(1)?)).unwrap_or(month);
    let [m, d] = [month, day].map(|digits| digits.strip_prefix('0').unwrap_or(digits));
    let parts = [
        ("YYYY", &value[..4]),
        ("MMMM", named),
        ("MM", month),
        ("M", m),
        ("DD", day),
        ("D", d),
        ("HH", time(11..13)),
        ("mm", time(14..16)),
    ];
    let mut written = String::new();
    while let Some(first) = format.chars().next() {
        let first = &format[..first.len_utf8()];
        let (letters, text) =
            parts.into_iter().find(|(letters, _)| format.starts_with(letters)).unwrap_or((first, first));
        written += text;
        format = &format[letters.len()..];
    }
    Some(written)
}

/// The value in each format. A date that reads the same with its day and month swapped does not tell which it has.
fn spellings(value: &str) -> impl Iterator<Item = (&'static str, String)> {
    let is_unclear = value.get(5..7) == value.get(8..10);
    let dates = DATES.into_iter().filter(move |format| !(is_unclear && format.contains('/')));
    SPELLINGS.into_iter().chain(dates).map(move |format| (format, formatted(value, format)))
}

/// The format in which `typed` is the value.
pub fn format_of(value: &str, typed: &str) -> Option<&'static str> {
    let is_same = |text: &str| number(value).is_some() && number(text) == number(value);
    let exact = spellings(value).find(|(_, text)| text == typed).map(|(format, _)| format);
    exact.or(is_same(typed).then_some("")).or(is_same(&typed.replace(',', ".")).then_some("decimal comma"))
}

/// Where the value stands in a text as whole words, and in which format.
fn place(value: &str, text: &str) -> Option<(Range<usize>, &'static str)> {
    let is_whole = |at: &Range<usize>| {
        let splits = |number: &Range<usize>| {
            number.start < at.end && at.start < number.end && (number.start < at.start || at.end < number.end)
        };
        !text[..at.start].ends_with(char::is_alphanumeric)
            && !text[at.end..].starts_with(char::is_alphanumeric)
            && !numbers(text).iter().any(splits)
    };
    spellings(value).filter(|_| !value.trim().is_empty()).find_map(|(format, spelled)| {
        Some((text.match_indices(&spelled).map(|(at, found)| at..at + found.len()).find(is_whole)?, format))
    })
}

/// The text with a slot where the value is.
pub fn around(name: &str, value: &str, text: &str) -> Option<String> {
    let (at, format) = place(value, text)?;
    Some(escaped(&text[..at.start]) + &slot(name, format) + &escaped(&text[at.end..]))
}

/// As `around`, for a text that is checked: a number can be spelled in any way, and other numbers are ignored.
pub fn around_result(name: &str, value: &str, text: &str) -> Option<String> {
    let text = &if number(value).is_some() { sign_inside(text) } else { text.to_owned() };
    let (at, format) = match number(value) {
        Some(wanted) => (
            numbers(text)
                .into_iter()
                .find(|at| readings(&text[at.clone()]).any(|read| roundings(wanted).contains(&read)))?,
            "",
        ),
        None => place(value, text)?,
    };
    let loose = |text: &str| {
        let (mut written, mut done) = (String::new(), 0);
        for at in numbers(text) {
            written.extend([escaped(&text[done..at.start]), slot(ANY, "")]);
            done = at.end;
        }
        written + &escaped(&text[done..])
    };
    Some(loose(&text[..at.start]) + &slot(name, format) + &loose(&text[at.end..]))
}

/// A regular expression for a checked text, if it has a number or an ignored part. Each character that means
/// something in an expression or its literal is escaped.
pub fn pattern(template: &str, values: &Values) -> Option<String> {
    let all = bits(template);
    let amount = |bit: &Bit| if let Bit::Slot(name, "") = bit { number(&values.get(*name)?.to_string()) } else { None };
    let is_any = |at: Option<usize>| matches!(at.and_then(|at| all.get(at)), Some(Bit::Slot(ANY, _)));
    // The text at this place in two, if it ends with the currency of an amount, and whether that is negative.
    let currency = |at: usize| {
        let Bit::Text(text) = all.get(at)? else { return None };
        Some((text.split_at(currency_at_end(text)?), amount(all.get(at + 1)?)? < Decimal::ZERO))
    };
    let write = |(at, bit): (usize, &Bit)| match (bit, amount(bit)) {
        _ if let Some(((words, symbol), is_negative)) = currency(at) => {
            let [words, symbol] = [words, symbol].map(literally);
            match is_negative {
                true => format!("{words}([-−]{symbol}|{symbol}[-−])"),
                false if words.is_empty() && at > 0 => format!("(?<![-−]){symbol}"),
                false => words + &symbol,
            }
        }
        (_, Some(amount)) => {
            let amount = if at > 0 && currency(at - 1).is_some() { amount.abs() } else { amount };
            let before = if is_any(at.checked_sub(1)) { r"(?<![-−\d]|\d[.,])" } else { "" };
            let all: Vec<String> = roundings(amount).into_iter().map(any_spelling).collect();
            let spelled = if let [only] = &all[..] { only.clone() } else { format!("({})", all.join("|")) };
            format!("{before}{spelled}{}", if is_any(Some(at + 1)) { r"(?![.,]?\d)" } else { "" })
        }
        (Bit::Slot(ANY, _), _) => "[^]*".to_owned(),
        (Bit::Slot(name, format), _) => literally(&value_of(name, format, values)),
        (Bit::Text(text), _) => literally(text),
    };
    let is_needed = (0..all.len()).any(|at| is_any(Some(at)) || amount(&all[at]).is_some());
    is_needed.then(|| format!(r"^\s*{}\s*$", all.iter().enumerate().map(write).collect::<String>()))
}

fn literally(text: &str) -> String {
    let mut written = String::new();
    for letter in text.chars() {
        match letter {
            _ if letter.is_whitespace() => written += if written.ends_with(r"\s+") { "" } else { r"\s+" },
            _ if letter.is_control() => written += &format!(r"\u{:04x}", u32::from(letter)),
            _ if r"\/^$.*+?()[]{}|".contains(letter) => written.extend(['\\', letter]),
            _ => written.push(letter),
        }
    }
    written
}
