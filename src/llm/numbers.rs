//! Whether the numbers in a statement come from its requirements, in whatever language those are.

use super::lines::Line;
use super::passages::Passages;
use crate::model::lexer::{TokenKind, tokens};
use crate::model::syntax::StatementKind;
use crate::reader::aids::Vocabulary;
use rust_decimal::Decimal;
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// The zero of each script's digits: Latin, Arabic, Persian, Devanagari, Bengali, Thai and full-width.
const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
const SEPARATORS: [char; 9] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’', '٫', '٬'];
/// After any other word, a number is part of a name.
const BEFORE_AMOUNTS: [&str; 10] =
    ["integer", "decimal", "number", "currency", "percentage", "text", "password", "username", "choose", "of"];
/// Groups of digits in one number.
const GROUPS: usize = 6;

/// Every number that a text can be taken to state, without its sign.
pub struct Numbers(BTreeSet<Decimal>);

impl Numbers {
    pub fn of(vocabulary: Vocabulary, text: &str) -> Self {
        let digit = |c: char| ZEROS.iter().find_map(|zero| char::from_digit((c as u32).checked_sub(*zero as u32)?, 10));
        let plain: String = text.chars().map(|letter| digit(letter).unwrap_or(letter)).collect();
        let mut all: BTreeSet<Decimal> = vocabulary.numbers(text).iter().map(Decimal::abs).collect();
        for run in plain.split(|letter: char| !letter.is_ascii_digit() && !SEPARATORS.contains(&letter)) {
            let groups: Vec<&str> = run.split(SEPARATORS).collect();
            // Which mark is the decimal point depends on the language, so each may be.
            for start in 0..groups.len() {
                let mut whole = String::new();
                for group in groups[start..].iter().take(GROUPS).take_while(|group| !group.is_empty()) {
                    all.extend(
                        (!whole.is_empty()).then(|| format!("{whole}.{group}").parse::<Decimal>().ok()).flatten(),
                    );
                    if !whole.is_empty() && group.len() != 3 {
                        break;
                    }
                    whole += group;
                    all.extend(whole.parse::<Decimal>());
                }
            }
        }
        let shares = all.iter().filter(|_| text.contains('%')).map(|number| number / Decimal::ONE_HUNDRED);
        all.extend(shares.collect::<Vec<_>>());
        Self(all)
    }

    pub fn has(&self, number: Decimal) -> bool {
        self.0.contains(&number.abs())
    }
}

/// The numbers of each passage, found when they are first asked for.
pub struct Stated<'a>(&'a Passages, Vec<OnceCell<Numbers>>);

impl<'a> Stated<'a> {
    pub fn new(passages: &'a Passages) -> Self {
        Self(passages, passages.all.iter().map(|_| OnceCell::new()).collect())
    }

    /// The numbers of a statement that none of its requirements states. Counting needs 0 and 1, and says neither.
    pub fn invented(&self, line: &Line) -> Vec<Decimal> {
        let states = |at: &usize, number| {
            let passage = &self.0.all[*at];
            self.1[*at]
                .get_or_init(|| Numbers::of(self.0.vocabulary, &format!("{}; {}", passage.lead, passage.text)))
                .has(number)
        };
        let is_free = |number: &Decimal| {
            !matches!(line.kind, StatementKind::Test(_)) && (number.is_zero() || *number == Decimal::ONE)
        };
        let mut all = written(line);
        all.retain(|number| !is_free(number) && !line.cites.iter().any(|at| states(at, *number)));
        all
    }
}

/// Those that stand for an amount: not those in names, the places of a rounding, a precision or an option.
fn written(line: &Line) -> Vec<Decimal> {
    let mut all = Vec::new();
    let mut calls: Vec<bool> = Vec::new();
    let parts = if matches!(line.kind, StatementKind::Option(_)) { Vec::new() } else { tokens(&line.text) };
    for pair in parts.windows(2) {
        let (before, token) = (pair[0].text.to_lowercase(), pair[1]);
        match token.text {
            "(" => calls.push(["round", "floor", "ceil"].contains(&before.as_str())),
            ")" => _ = calls.pop(),
            // A month can be a word, and an hour can be counted from noon.
            text if token.kind == TokenKind::Moment => {
                all.extend(text.split(['-', ' ', 'T']).step_by(2).flat_map(str::parse::<Decimal>));
            }
            _ if token.kind != TokenKind::Number || before == "," && calls.last() == Some(&true) => {}
            _ if pair[0].kind == TokenKind::Word && !BEFORE_AMOUNTS.contains(&&*before) => {}
            text => all.extend(text.parse::<Decimal>().ok().filter(|number| !all.contains(number))),
        }
    }
    all
}
