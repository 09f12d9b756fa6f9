//! A stored number as its format means it. Nothing is rounded away that the format would hide.

use crate::text::counted;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

/// Stands in a format for `[h]`, `[m]` or `[s]`, which count on past a day.
const ELAPSED: char = '[';

/// The formats that a file refers to by number alone, as far as they change the meaning.
pub fn built_in(id: &str) -> &'static str {
    match id.parse().unwrap_or(0) {
        2 | 4 => "0.00",
        9 | 10 => "0%",
        14..=17 => "yyyy-mm-dd",
        18..=21 => "hh:mm",
        45 | 47 => "mm:ss",
        46 => "[h]:mm:ss",
        22 => "yyyy-mm-dd hh:mm",
        _ => "",
    }
}

pub fn shown(stored: &str, format: &str, from_1904: bool) -> String {
    // Excel shows 15 digits, and stores 0.3 as 0.30000000000000004.
    let exact = stored.parse::<f64>().ok().and_then(|value| Decimal::from_scientific(&format!("{value:.14e}")).ok());
    let Some(value) = exact.map(|value| value.normalize()) else { return stored.to_owned() };
    let (before, code, after) = parts(format.split(';').next().unwrap_or_default());
    if code.contains(['y', 'd', 'h', ELAPSED]) || code.contains("ss") {
        return moment(value, &code, from_1904).unwrap_or_else(|| value.to_string());
    }
    let mut value = if code.contains('%') { value.saturating_mul(100.into()).normalize() } else { value };
    let (whole, places) = code.split_once('.').unwrap_or((&code, ""));
    value.rescale(value.scale().max(places.matches('0').count() as u32));
    let digits = if code.bytes().all(|byte| byte == b'0') && value.is_sign_positive() { whole.len() } else { 0 };
    format!("{before}{:0>digits$}{}{after}", value.to_string(), if code.contains('%') { "%" } else { "" })
}

/// The text before the number, the signs that shape it, and the text after it: `"REQ-"000`, `0.00 [$€-407]`.
fn parts(format: &str) -> (String, String, String) {
    let (mut texts, mut code) = ([String::new(), String::new()], String::new());
    let mut letters = format
        .strip_prefix("General")
        .map_or(format.to_owned(), |rest| format!("#{rest}"))
        .chars()
        .collect::<Vec<_>>()
        .into_iter();
    while let Some(letter) = letters.next() {
        let text = &mut texts[usize::from(!code.is_empty())];
        match letter {
            '"' => text.extend(letters.by_ref().take_while(|inner| *inner != '"')),
            '[' => {
                let inner: String = letters.by_ref().take_while(|inner| *inner != ']').collect();
                code.extend(["h", "hh", "m", "mm", "s", "ss"].contains(&&*inner.to_lowercase()).then_some(ELAPSED));
                text.extend(inner.strip_prefix('$').and_then(|currency| currency.split('-').next()));
            }
            '\\' => text.extend(letters.next()),
            '_' | '*' => _ = letters.next(),
            '$' | '€' | '£' | ' ' => text.push(letter),
            _ => code.push(letter.to_ascii_lowercase()),
        }
    }
    let [before, after] = texts;
    (before, code, after)
}

fn moment(days: Decimal, code: &str, from_1904: bool) -> Option<String> {
    const DAY: i64 = 24 * 60 * 60;
    let seconds =
        days.checked_mul(DAY.into())?.round().to_i64().filter(|seconds| (0..DAY * 3_000_000).contains(seconds))?;
    let is_duration = code.contains(ELAPSED) || !code.contains(['y', 'd', 'h']);
    if is_duration {
        // In one unit, since 20:30 would be read as a time of day.
        let units = [(3600, "hour"), (60, "minute"), (1, "second")];
        let (size, unit) = units.into_iter().find(|(size, _)| seconds % size == 0)?;
        return Some(counted(usize::try_from(seconds / size).ok()?, unit));
    }
    let rest = Some(seconds % 60).filter(|rest| *rest > 0).map(|rest| format!(":{rest:02}")).unwrap_or_default();
    let time = format!("{:02}:{:02}{rest}", seconds % DAY / 3600, seconds % 3600 / 60);
    if !code.contains(['y', 'd']) {
        return Some(time);
    }
    // The Julian days of 1904-01-01 and of 1899-12-30.
    let epoch = if from_1904 { 2_416_481 } else { 2_415_019 };
    let date = time::Date::from_julian_day(epoch + (seconds / DAY) as i32).ok()?;
    Some(if code.contains('h') { format!("{date} {time}") } else { date.to_string() })
}

#[test]
fn durations_keep_their_length() {
    let all =
        [("2", built_in("46")), ("1.5", "[h]:mm"), ("0.000231481481481", built_in("45")), ("0.5", built_in("21"))];
    assert_eq!(
        all.map(|(stored, format)| shown(stored, format, false)),
        ["48 hours", "36 hours", "20 seconds", "12:00"]
    );
}
