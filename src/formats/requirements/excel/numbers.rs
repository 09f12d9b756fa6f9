//! A stored number as its format means it. Nothing is rounded away that the format would hide.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

/// The formats that a file refers to by number alone, as far as they change the meaning.
pub fn built_in(id: &str) -> &'static str {
    match id.parse().unwrap_or(0) {
        2 | 4 => "0.00",
        9 | 10 => "0%",
        14..=17 => "yyyy-mm-dd",
        18..=21 | 45..=47 => "hh:mm",
        22 => "yyyy-mm-dd hh:mm",
        _ => "",
    }
}

pub fn shown(stored: &str, format: &str, from_1904: bool) -> String {
    // Excel shows 15 digits, and stores 0.3 as 0.30000000000000004.
    let exact = stored.parse::<f64>().ok().and_then(|value| Decimal::from_scientific(&format!("{value:.14e}")).ok());
    let Some(value) = exact.map(|value| value.normalize()) else { return stored.to_owned() };
    let (before, code, after) = parts(format.split(';').next().unwrap_or_default());
    if code.contains(['y', 'd', 'h']) {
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
    const DAY: i64 = 24 * 60;
    let minutes =
        days.checked_mul(DAY.into())?.round().to_i64().filter(|minutes| (0..DAY * 3_000_000).contains(minutes))?;
    let time = format!("{:02}:{:02}", minutes % DAY / 60, minutes % 60);
    if !code.contains(['y', 'd']) {
        return Some(time);
    }
    // The Julian days of 1904-01-01 and of 1899-12-30.
    let epoch = if from_1904 { 2_416_481 } else { 2_415_019 };
    let date = time::Date::from_julian_day(epoch + (minutes / DAY) as i32).ok()?;
    Some(if code.contains('h') { format!("{date} {time}") } else { date.to_string() })
}
