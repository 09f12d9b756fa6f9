//! Text to words: joins fixed phrases and numbers with their units, and gives each its classes.

use super::gloss;
use super::language::{Class as C, ENGLISH, Form, Language, Lexicon};
use super::scan::{Piece, Shape, pieces};
use super::typed;
use super::words::{AUXILIARIES, RELATIONS, Token, Word};
use crate::limits::MAX_DIGITS;
use crate::text::Span;
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The words of `text`, which starts at `offset` in its document.
pub fn tokens(language: &Language, text: &str, offset: usize) -> Vec<Word> {
    let mut all = quantities(phrases(language, text, offset));
    // "3 hours 15 minutes".
    all.dedup_by(|part, whole| {
        let is_time = |token: &Token| token.unit().is_some_and(|unit| unit.dimension == "duration");
        let converted = || whole.unit()?.convert(whole.value?, part.unit()?)?.checked_add(part.value?);
        let Some(sum) = converted().filter(|_| is_time(whole) && whole.unit() != part.unit()) else { return false };
        let text = format!("{} {}", whole.text, part.text);
        let span = whole.span.to(part.span);
        whole.clone_from(part);
        (whole.text, whole.span, whole.value) = (text, span, Some(sum));
        true
    });
    // "Thirty (30) days".
    let repeats = |four: &[Token]| {
        four[0].value.is_some() && four[0].value == four[2].value && four[1].is(C::Open) && four[3].is(C::Close)
    };
    while let Some(at) = all.windows(4).position(repeats) {
        all.drain(at + 1..at + 4);
        all = quantities(all);
    }
    for at in 0..all.len() {
        settle(&mut all, at);
        super::tagging::tag(&mut all, at);
    }
    mark_joiners(&mut all);
    typed::joined(all.into_iter().map(Rc::new).collect())
}

/// The words of a sentence or a cell of `document`, in whichever language that is.
pub fn words_at(language: &Language, document: &str, span: Span) -> Vec<Word> {
    let text = &document[span.range()];
    match language.lexicon.filter(|_| !language.is_left_in(text)) {
        Some(lexicon) => typed::joined(gloss::sentence(lexicon, text, span.start, &document[..span.start])),
        None => tokens(&ENGLISH, text, span.start),
    }
}

/// Words that the reader has put together, of English ones and the text's own.
pub fn own_words(lexicon: Option<&'static Lexicon>, text: &str) -> Vec<Word> {
    lexicon.map_or_else(|| english(text), |lexicon| gloss::phrase(lexicon, text))
}

/// The reader asks for the same few phrases thousands of times, so their words are kept.
fn english(text: &str) -> Vec<Word> {
    const MOST_KEPT: usize = 4096;
    thread_local!(static KEPT: RefCell<FxHashMap<String, Vec<Word>>> = RefCell::default());
    KEPT.with_borrow(|kept| kept.get(text).cloned()).unwrap_or_else(|| {
        let words = tokens(&ENGLISH, text, 0);
        KEPT.with_borrow_mut(|kept| {
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            kept.insert(text.to_owned(), words.clone());
        });
        words
    })
}

fn phrases(language: &Language, text: &str, offset: usize) -> Vec<Token> {
    let (mut parts, mut forms) = (Vec::new(), Vec::new());
    for piece in pieces(text) {
        let form = language.form(piece.text);
        let span = Span::new(offset + piece.start, offset + piece.start + piece.text.len());
        let spaced =
            piece.start == 0 || text[..piece.start].trim_end_matches(['*', '_', '`']).ends_with(char::is_whitespace);
        if let Some(long) = language.expanded(&form.lower) {
            parts.extend(long.split(' ').map(|text| (Piece { text, ..piece }, span, true)));
            forms.extend(long.split(' ').map(|word| language.form(word)));
        } else {
            parts.push((piece, span, spaced));
            forms.push(form);
        }
    }
    let mut all = Vec::new();
    let mut at = 0;
    while let Some((piece, span, spaced)) = parts.get(at) {
        let mut senses: Vec<_> = language.phrases_at(&forms[at..]).collect();
        // In "the plan is Lite or Max", the capitals make names.
        let is_name = at > 0
            && matches!(parts[at - 1].0.shape, Shape::Word)
            && piece.text.starts_with(char::is_uppercase)
            && piece.text.ends_with(char::is_lowercase)
            && parts.get(at + 1).is_none_or(|(next, ..)| {
                next.text.starts_with(char::is_lowercase)
                    || next.text == ","
                    || next.text == "." && at + 2 == parts.len()
            });
        if is_name
            && piece.text.len() <= 4
            && senses.iter().any(|(_, (class, _))| matches!(class, C::Maximum | C::Plus))
        {
            senses.clear();
        }
        // In "under 5 or over 9" and "or more than 9", "or" starts no postfix.
        let operand_at = |next: usize| {
            let is_number = parts.get(next).is_some_and(|(piece, ..)| matches!(piece.shape, Shape::Number(_)));
            is_number || forms.get(next).is_some_and(|form| is_currency_sign(&form.lower) || form.lower == "-")
        };
        let overlapped = |length: usize| {
            operand_at(at + length) || language.phrases_at(&forms[at + 1..]).any(|(other, _)| other >= length)
        };
        let usable = senses.iter().filter(|(length, (class, _))| {
            // In "anything heavier than", the comparison is the phrase.
            let compares = *class == C::Remaining && forms.get(at + length).is_some_and(|next| next.lower == "than");
            // "If not collected" is a condition.
            let is_participle = |form: &Form| language.inflection(&form.lower) == Some(C::Past);
            let denies =
                *class == C::Otherwise && forms[at].lower == "if" && forms.get(at + length).is_some_and(is_participle);
            let joins = matches!(class, C::OrMore | C::OrLess | C::Measure)
                && *length > 1
                && senses.iter().any(|(_, (c, _))| matches!(c, C::Or | C::And))
                && overlapped(*length);
            !(compares || denies || joins)
        });
        let length = usable.map(|(length, _)| *length).max().unwrap_or(1);
        let stem = forms[at..at + length].iter().map(|form| form.stem.as_str()).collect::<Vec<_>>().join(" ");
        let mut token = Token::new(piece.text.to_owned(), stem, span.to(parts[at + length - 1].1), *spaced);
        for (piece, _, spaced) in &parts[at + 1..at + length] {
            token.text.extend([if *spaced { " " } else { "" }, piece.text]);
        }
        senses.iter().filter(|(of, _)| *of == length).for_each(|(_, sense)| token.mark(*sense));
        mark_shape(language, &mut token, piece.shape, &forms[at], length);
        if at > 0 && piece.text.starts_with(char::is_uppercase) && parts[at - 1].0.text != ":" {
            token.mark((C::Capital, ""));
            // "Basic, Plus or Premium" names a tier, unlike "Price Plus Tax" and "price PLUS tax".
            if piece.text.ends_with(char::is_lowercase) && !parts[at - 1].0.text.starts_with(char::is_uppercase) {
                token.forget(&[C::Plus]);
            }
        }
        all.push(token);
        at += length;
    }
    all
}

fn is_currency_sign(text: &str) -> bool {
    ["$", "€", "£", "¥", "₹"].contains(&text)
}

fn mark_shape(language: &Language, token: &mut Token, shape: Shape, form: &Form, length: usize) {
    match shape {
        Shape::Number(value) if length == 1 => token.value = Some(value),
        Shape::Quoted => {
            token.mark((C::Quoted, ""));
            token.stem = token.unquoted().to_lowercase();
        }
        Shape::Symbol => token.mark((C::Symbol, "")),
        _ if token.is_any(&AUXILIARIES) || token.is(C::Determiner) => {}
        _ => {
            let numeral = |word: &str| {
                let form = [language.form(word)];
                let mut senses = language.phrases_at(&form);
                senses.find(|(_, (class, _))| *class == C::Numeral)?.1.1.parse::<Decimal>().ok()
            };
            token.value = match form.lower.split_once('-') {
                Some((tens, ones)) => numeral(tens).zip(numeral(ones)).filter(|(a, b)| a > b).map(|(a, b)| a + b),
                None => token.detail(C::Numeral).and_then(|value| value.parse().ok()),
            };
            if token.is_only(&[]) && language.is_derived_verb(&form.lower) {
                token.mark((C::Verb, ""));
            } else if token.is_only(&[]) && token.value.is_none() && language.looks_like_adjective(&form.lower) {
                token.mark((C::Adjective, ""));
            }
            language.inflection(&form.lower).into_iter().for_each(|class| token.mark((class, "")));
        }
    }
    if token.value.is_some() {
        token.mark((C::Number, ""));
    }
}

/// Makes one token of a number, its magnitude and its unit.
fn quantities(tokens: Vec<Token>) -> Vec<Token> {
    let mut all: Vec<Token> = Vec::new();
    for token in tokens {
        let Some(last) = all.last_mut() else {
            all.push(token);
            continue;
        };
        // "No larger than".
        if last.is(C::No) && token.is_any(&[C::Greater, C::Less]) && token.text.contains(' ') {
            let measure = token.detail(C::Measure).map(|measure| (C::Measure, measure));
            last.text.extend([" ", &token.text]);
            last.stem.extend([" ", &token.stem]);
            last.span.end = token.span.end;
            last.only(Some(if token.is(C::Greater) { C::AtMost } else { C::AtLeast }));
            measure.into_iter().for_each(|sense| last.mark(sense));
            continue;
        }
        let bare = last.value.filter(|_| !last.is(C::Unit));
        let magnitude = token.detail(C::Magnitude).and_then(|size| size.parse::<Decimal>().ok());
        let scaled = last.value.zip(magnitude).and_then(|(value, size)| value.checked_mul(size));
        let is_sign = last.value.is_none()
            && last.unit().is_some_and(|unit| unit.is_money())
            && !last.text.contains(char::is_lowercase);
        let (value, unit) = if let Some(scaled) = scaled.filter(|value| value.trunc().to_string().len() <= MAX_DIGITS) {
            (Some(scaled.normalize()), last.detail(C::Unit))
        } else if bare.is_some() && token.is(C::Unit) && token.value.is_none() {
            (bare, token.detail(C::Unit))
        } else if is_sign && token.value.is_some() {
            (token.value, last.detail(C::Unit))
        } else if last.is(C::Numeral) && token.is(C::Numeral) && bare >= Some(20.into()) && bare > token.value {
            (bare.zip(token.value).map(|(tens, ones)| tens + ones), None)
        } else {
            all.push(token);
            continue;
        };
        last.text.extend([if token.spaced { " " } else { "" }, &token.text]);
        last.span.end = token.span.end;
        last.only(Some(C::Number));
        last.value = value;
        unit.into_iter().for_each(|unit| last.mark((C::Unit, unit)));
        last.stem = format!("{}{}", value.unwrap_or_default().normalize(), last.unit().map_or("", |unit| unit.name));
    }
    all
}

/// Decides what a word is where only its neighbours can tell.
fn settle(all: &mut [Token], at: usize) {
    let (before, rest) = all.split_at_mut(at);
    let Some((token, after)) = rest.split_first_mut() else { return };
    let (previous, next) = (before.last(), after.first());
    let numeric = |token: Option<&Token>| token.is_some_and(|token| token.is(C::Number));
    if token.is(C::Dash) && numeric(previous) && numeric(next) {
        token.only(Some(C::To));
    } else if token.is(C::Plus)
        && !token.spaced
        && numeric(previous)
        && next.is_none_or(|next| next.spaced || next.is(C::Symbol))
    {
        token.only(Some(C::OrMore));
    } else if token.is_any(&[C::Indefinite, C::Divided])
        && numeric(previous)
        && next.is_some_and(|next| next.is(C::Unit) && next.value.is_none())
    {
        // "40 euros a day", "2 €/kg". Any other quotient of units is not known.
        let is_price = previous.and_then(Token::unit).is_none_or(|unit| unit.is_money() || unit.name == "%");
        token.only(Some(if is_price { C::Per } else { C::Symbol }));
    } else if token.is(C::Be)
        && token.is(C::Thing)
        && previous.is_none_or(|word| word.is_any(&[C::Determiner, C::Preposition, C::Comparative]))
    {
        token.only(Some(C::Thing));
        token.mark((if token.text.ends_with('s') { C::Plural } else { C::Thing }, ""));
    } else if token.is(C::Be)
        && token.is(C::Distinct)
        && previous
            .is_none_or(|word| word.is_any(&[C::Determiner, C::If, C::Preposition, C::Possessive, C::Comma, C::Minus]))
    {
        // "The remaining budget".
        token.forget(&[C::Be]);
    } else if token.is(C::Indefinite) && token.text.len() == 1 {
        let no_noun = [
            C::Symbol,
            C::And,
            C::Or,
            C::If,
            C::Then,
            C::Unless,
            C::Otherwise,
            C::Preposition,
            C::Plus,
            C::Minus,
            C::Times,
            C::Divided,
            C::OnlyIf,
        ];
        let ends_noun = |next: &Token| {
            next.is_any(&no_noun)
                || next.is_any(&AUXILIARIES) && !next.is(C::Thing)
                || next.is_any(&RELATIONS)
                || next.is(C::Verb) && next.is(C::Plural)
        };
        let capital_inside = token.text == "A" && previous.is_some_and(|word| !word.is(C::Symbol));
        if capital_inside || next.is_none_or(ends_noun) {
            token.only(None);
        }
    } else if token.is(C::Times) && token.text.eq_ignore_ascii_case("x") {
        let operand = |word: &Token| {
            word.is(C::Number)
                || !word.is_any(&[
                    C::Symbol,
                    C::Preposition,
                    C::If,
                    C::And,
                    C::Or,
                    C::Times,
                    C::Plus,
                    C::Minus,
                    C::Then,
                ]) && !word.is_any(&AUXILIARIES)
                    && !word.is_any(&RELATIONS)
        };
        if !(previous.is_some_and(operand) && next.is_some_and(operand)) && (previous.is_some() || next.is_some()) {
            token.only(None);
        }
    } else if token.is(C::Increase)
        && !token.is_any(&[C::Plural, C::Past, C::Gerund])
        && previous.is_some_and(|word| word.is_any(&[C::Indefinite, C::No]) || word.text.eq_ignore_ascii_case("the"))
        && next.is_none_or(|next| !next.is_any(&[C::Preposition, C::Determiner]) || next.is(C::Of))
    {
        // "A raise of 5%".
        token.only(Some(C::Charge));
    } else if token.is(C::Remaining)
        && ["other", "the other"].contains(&token.stem.as_str())
        && previous.is_some_and(|word| {
            word.is_any(&[C::Verb, C::With, C::By, C::Of])
                || word.is(C::To) && next.is_some_and(|next| next.is_any(&[C::If, C::Unless]))
        })
    {
        // "Invites others".
        token.only(Some(C::Plural));
    } else if token.is(C::Remaining)
        && token.is(C::Rest)
        && next.is_some_and(|next| next.is(C::Of))
        && previous.is_some_and(|word| word.is(C::And))
        && after.iter().any(|word| word.is(C::Be))
    {
        // "… and the rest of the booking is cancelled".
        token.only(Some(C::Determiner));
    } else if token.is(C::Participial) && previous.is_some_and(|word| word.is_any(&[C::Be, C::Not, C::Determiner])) {
        let kept =
            [C::Get, C::Stated, C::Past, C::Verb].into_iter().filter(|class| token.is(*class)).collect::<Vec<_>>();
        token.only(None);
        kept.into_iter().for_each(|class| token.mark((class, "")));
    }
}

/// Marks the commas and conjunctions that belong to a phrase, and so join no clauses.
fn mark_joiners(all: &mut [Token]) {
    const LISTS: [C; 8] =
        [C::Between, C::Sum, C::Product, C::Difference, C::Average, C::Least, C::Greatest, C::Outside];
    let mut open: Option<usize> = None;
    for at in 0..all.len() {
        let next_is = |classes: &[C]| all.get(at + 1).is_some_and(|next| next.is_any(classes));
        let is_function = all[at].is_any(&[C::Minimum, C::Maximum]) && next_is(&[C::Open]);
        if all[at].is_any(&LISTS) || is_function {
            open = Some(at);
        } else if all[at].is_any(&AUXILIARIES) || all[at].is_any(&[C::To, C::If, C::Comparing, C::Then, C::Close]) {
            open = None;
        } else if all[at].is_any(&[C::Comma, C::And])
            && next_is(&[C::Rounded, C::Inclusive, C::Excluding, C::Plus, C::Minus, C::Times, C::Divided])
            && !is_listed(all, at + 1)
        {
            all[at].only(Some(C::Joiner));
        } else if all[at].is_any(&[C::WhicheverLess, C::WhicheverMore]) {
            let start = all[..at].iter().rposition(|token| token.is(C::Or)).unwrap_or(at);
            join(&mut all[start..at]);
        } else if let Some(start) = open.filter(|_| all[at].is_any(&[C::And, C::Or])) {
            join(&mut all[start..=at]);
            open = None;
        }
    }
}

/// Whether an operator has no operand, and so is a value in a list: "basic, plus or premium".
fn is_listed(all: &[Token], at: usize) -> bool {
    let is_operator = all[at].is_any(&[C::Plus, C::Minus, C::Times, C::Divided]);
    is_operator && all.get(at + 1).is_none_or(|next| next.is_any(&[C::Comma, C::And, C::Or, C::Stop]))
}

fn join(phrase: &mut [Token]) {
    phrase
        .iter_mut()
        .filter(|token| token.is_any(&[C::Comma, C::And, C::Or]))
        .for_each(|token| token.only(Some(C::Joiner)));
}
