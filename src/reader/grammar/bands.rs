//! Marginal tiers, which price each part of a quantity at its own rate: "5% of the first 1,000 and 8% of the rest".
//! They can run over several sentences, and are folded into one word that stands for their sum.

use super::amount::{Amount, amount};
use super::clause::verb_at;
use super::paraphrase::{implied, pieces};
use crate::reader::language::Class as C;
use crate::reader::words::{AUXILIARIES, Token, Word, Words};
use std::rc::Rc;

const SEPARATORS: [C; 5] = [C::Comma, C::And, C::Semicolon, C::Plus, C::Then];
const VERBS: [C; 9] = [C::Pay, C::Levy, C::Get, C::Add, C::Colon, C::Dash, C::Stated, C::Indefinite, C::Filler];

#[derive(Clone, Debug)]
pub struct Band {
    pub price: Amount,
    /// Whether the price is for each unit of the band, though it does not say "per".
    pub is_rate: bool,
    pub low: Option<Amount>,
    pub reach: Reach,
    /// What the tier calls the quantity.
    pub noun: Vec<Word>,
}

#[derive(Clone, Debug)]
pub enum Reach {
    UpTo(Amount),
    /// This much further than the tier before.
    Next(Amount),
    Rest,
}

/// A tier as written.
struct Tier<'a> {
    band: Band,
    /// The words that name the result, before a price that comes first.
    lead: &'a [Word],
    /// The verbs of a tier that is the subject.
    verbs: &'a [Word],
    /// Whether its wording shows that only a part is meant.
    marginal: bool,
}

/// The sentences from the first on as one, if they hold marginal tiers, and how many they are.
pub fn folded<'a>(mut sentences: impl Iterator<Item = &'a [Word]>) -> Option<(Vec<Word>, usize)> {
    let first = sentences.next()?.trimmed();
    let own = parts(first);
    let start = own.iter().position(|(_, piece)| tier(piece).is_some_and(|tier| opens(&tier)))?;
    let length = own[start..].iter().take_while(|(_, piece)| tier(piece).is_some()).count();
    let mut run: Vec<Vec<Word>> = own[start..start + length].iter().map(|(_, piece)| piece.clone()).collect();
    let flat = |parts: &[(&[Word], Vec<Word>)]| -> Vec<Word> {
        parts.iter().flat_map(|(link, piece)| link.iter().chain(piece).cloned()).collect()
    };
    let (mut after, mut count) = (flat(&own[start + length..]), 1);
    let mut next = sentences.next();
    while let Some(more) = next.map(|words| parts(words.trimmed())).filter(|_| after.is_empty() && !is_closed(&run)) {
        let length = more.iter().take_while(|(_, piece)| tier(piece).is_some()).count();
        if length == 0 {
            break;
        }
        run.extend(more[..length].iter().map(|(_, piece)| piece.clone()));
        (after, count, next) = (flat(&more[length..]), count + 1, sentences.next());
    }
    let tiers: Vec<Tier> = run.iter().filter_map(|piece| tier(piece)).collect();
    if tiers.len() < 2 || !tiers.iter().any(|tier| tier.marginal) || tiers[1..].iter().any(is_flat) {
        return None;
    }
    let sum = [sum(&run)];
    let before = [&flat(&own[..start]), own[start].0].concat();
    if let Some((subject, rest)) = next.and_then(|words| words.around(&[C::Total])).filter(|_| before.is_empty()) {
        return Some(([subject, &sum, &after, rest].concat(), count + 1));
    }
    Some(([&before, &lead(&tiers, &sum[0])[..], &sum, &after].concat(), count))
}

/// The tiers that a folded word holds.
pub fn bands(word: &Word) -> Option<Vec<Band>> {
    word.parts.iter().map(|piece| tier(piece).map(|tier| tier.band)).collect()
}

/// The pieces of a sentence. A leading "after that" moves to the end of the piece that it belongs to.
fn parts(words: &[Word]) -> Vec<(&[Word], Vec<Word>)> {
    let mut all: Vec<(&[Word], Vec<Word>)> = Vec::new();
    for (link, piece) in pieces(words, &SEPARATORS) {
        match all.last_mut().filter(|(_, last)| last.is_just(&[C::Rest])) {
            Some((_, last)) => *last = [piece, last].concat(),
            None => all.push((link, piece.to_vec())),
        }
    }
    all
}

fn opens(tier: &Tier) -> bool {
    tier.band.low.is_none() && matches!(tier.band.reach, Reach::UpTo(_))
}

fn is_closed(run: &[Vec<Word>]) -> bool {
    run.last().and_then(|piece| tier(piece)).is_some_and(|tier| matches!(tier.band.reach, Reach::Rest))
}

fn is_flat(tier: &Tier) -> bool {
    let is_lump = |unit: Option<crate::reader::words::Unit>| unit.is_none_or(|unit| unit.name != "%");
    !tier.band.is_rate
        && matches!(tier.band.price, Amount::Quantity(value, unit, _) if is_lump(unit) && !value.is_zero())
}

fn sum(run: &[Vec<Word>]) -> Word {
    let all = run.concat();
    let mut token = Token::new(format!("({})", all.text()), String::new(), all.span(), true);
    token.mark((C::Number, ""));
    token.parts = run.to_vec();
    Rc::new(token)
}

/// The words that say what the sum is.
fn lead(tiers: &[Tier], place: &Word) -> Vec<Word> {
    let written = tiers.iter().map(|tier| tier.lead).find(|lead| !lead.is_empty());
    let levied = tiers.iter().flat_map(|tier| tier.verbs).find_map(|verb| verb.detail(C::Levy));
    let counted = tiers.iter().find_map(|tier| match tier.band.price.first() {
        Amount::Quantity(_, _, noun) if !noun.is_empty() => Some(noun.text()),
        _ => None,
    });
    match (written, levied.map(str::to_owned).or(counted)) {
        (Some(lead), _) => lead.to_vec(),
        (None, Some(result)) => implied(&format!("the {result} is"), place),
        (None, None) if tiers.iter().all(|tier| !tier.verbs.has_any(&[C::Pay, C::Be])) => Vec::new(),
        (None, None) => implied("pay", place),
    }
}

fn tier(piece: &[Word]) -> Option<Tier<'_>> {
    let is_verb = |word: &Word| word.is_any(&AUXILIARIES) || word.is_any(&VERBS) && !word.is(C::Free);
    let as_subject = |at: usize| {
        let verbs = &piece[at..at + piece[at..].iter().take_while(|word| is_verb(word)).count()];
        let price = &piece[at + verbs.len()..];
        let stated =
            !verbs.is_empty() && !verbs.is_just(&[C::Indefinite]) || verbs.is_empty() && price.starts(&[C::Number]);
        let mut tier = stated.then(|| priced(price.dropping(&[C::Each, C::More]), &piece[..at]))??;
        tier.band.is_rate |= verbs.ends(&[C::Scope, C::Levy]) || price.ends(&[C::Each]);
        tier.marginal |= piece.starts(&[C::Each]) && tier.band.low.is_some();
        tier.marginal |= verbs.has(C::Levy) && !super::is_entity(&tier.band.noun);
        Some(Tier { verbs, ..tier })
    };
    let price_first = || {
        let start = piece.outer().find(|at| piece.is_at(*at, &[C::Number, C::Free]))?;
        let (lead, rest) = piece.split_at(start);
        // "The base price of 15 includes 200 minutes".
        if let Some(covered) =
            rest[1..].after(&[C::Supply]).filter(|_| rest.is_at(1, &[C::Plural]) && lead.has(C::Price))
        {
            let part = [&implied("the first", &rest[0]), covered.skipping(&[C::First, C::AtMost])].concat();
            return priced(&rest[..1], &part);
        }
        let names_result = lead.is_empty() || verb_at(lead).is_some() || lead.is_just(&[C::Pay, C::Add]);
        let tier = (1..=rest.len()).find_map(|at| {
            priced(rest[..at].dropping(&[C::Each, C::More]), &rest[at..]).map(|mut tier| {
                tier.band.is_rate |= rest[..at].ends(&[C::Each]);
                tier
            })
        })?;
        names_result.then_some(Tier { lead, ..tier })
    };
    let may_be_one = piece.len() <= 24 && piece.has_any(&[C::Number, C::Free]);
    may_be_one.then(|| (1..piece.len()).find_map(as_subject).or_else(price_first))?
}

/// A price with the words that say which part of the quantity it is for.
fn priced<'a>(price: &[Word], part: &[Word]) -> Option<Tier<'a>> {
    // "2 euros per hour after the first 30 minutes".
    if let Some(Amount::Rate(mut rate)) = amount(price).filter(|_| part.is_empty()) {
        let low = Some(rate.above.take()?);
        let band = Band { price: Amount::Rate(rate), is_rate: true, low, reach: Reach::Rest, noun: Vec::new() };
        return Some(Tier { band, lead: &[], verbs: &[], marginal: false });
    }
    let linked = part.starts(&[C::Of, C::Scope]) && !part.starts(&[C::For]);
    let part = if part.starts(&[C::Per]) { part } else { part.skipping(&[C::Of, C::Scope]) };
    let limit = part.find(&[C::AtMost, C::Greater, C::Between, C::AtLeast, C::Rest, C::First, C::Next, C::Number]);
    let (name, limits) = part.split_at(limit.unwrap_or(part.len()));
    let is_each = name.starts(&[C::Per, C::Each]) && name.len() > 1 && !name.ends(&[C::Plural, C::Part]);
    let continues = name.has_any(&[C::Extra, C::Other]) || limits.is_empty() && name.ends(&[C::Part]);
    let (low, reach, counted) =
        if limits.is_empty() && continues { (None, Reach::Rest, Vec::new()) } else { reach(limits)? };
    let noun = name.without(&[C::Determiner, C::Per, C::Extra, C::Other, C::Part, C::Of]);
    let price = if price.is_just(&[C::Free]) || price.starts(&[C::Not]) && price[1..].is_just(&[C::Levy, C::Pay]) {
        Amount::number(0)
    } else if is_each && !price.has(C::Per) && price.is_just(&[C::Number]) {
        amount(&[price, &implied("per", &name[0]), &noun].concat())?
    } else {
        amount(price)?
    };
    let noun = if counted.is_empty() { noun.without(&[C::Started, C::Full]) } else { counted };
    let is_plain = matches!(&price, Amount::Rate(rate) if rate.above.is_none())
        || matches!(price, Amount::Quantity(..))
        || !matches!(price, Amount::Rate(_) | Amount::Arith(crate::model::syntax::Arith::PercentOf, ..));
    let is_noun = noun.is_empty()
        || matches!(amount(&noun), Some(Amount::Name(_))) && verb_at(&noun).is_none_or(|_| noun.len() == 1);
    let marginal = limits.starts(&[C::First, C::Next])
        || continues
        || name.has(C::Part)
        || limits.has(C::Rest) && (linked || matches!(price, Amount::Rate(_)));
    let is_rate = is_each || matches!(&price, Amount::Name(name) if name.has(C::Rated));
    let band = Band { price, is_rate, low, reach, noun };
    (is_plain && is_noun).then_some(Tier { band, lead: &[], verbs: &[], marginal })
}

/// Where a tier starts, how far it goes, and what its numbers count.
fn reach(words: &[Word]) -> Option<(Option<Amount>, Reach, Vec<Word>)> {
    let quantity = |words: &[Word]| {
        let words = words.skipping(&[C::Determiner]);
        let counted =
            if words.starts(&[C::Number]) { words.to_vec() } else { [&implied("1", words.first()?), words].concat() };
        let (number, noun) = counted.split_first()?;
        let unit = number.unit().or(noun.first().and_then(|word| word.unit()));
        let noun = noun.without(&[C::Of, C::Determiner]);
        let is_noun = noun.is_empty() || matches!(amount(&noun), Some(Amount::Name(_)));
        is_noun.then_some((Amount::Quantity(number.value?, unit, Vec::new()), noun))
    };
    let (first, rest) = words.split_first()?;
    if first.is(C::Rest) || first.is(C::Greater) && rest.is_just(&[C::First]) {
        return rest.len().le(&usize::from(!first.is(C::Rest))).then_some((None, Reach::Rest, Vec::new()));
    }
    if first.is_any(&[C::First, C::AtMost, C::Next]) {
        let (size, noun) = quantity(rest.skipping(&[C::First]))?;
        return Some((None, if first.is(C::Next) { Reach::Next(size) } else { Reach::UpTo(size) }, noun));
    }
    let ends = if first.is(C::Number) { words } else { rest.skipping(&[C::First]) };
    match ends.around(&[C::To, C::Joiner, C::AtMost]) {
        Some((low, high)) => {
            let ((low, _), (high, noun)) = (quantity(low)?, quantity(high)?);
            let is_start = matches!(low, Amount::Quantity(value, ..) if value.is_zero());
            Some(((!is_start).then_some(low), Reach::UpTo(high), noun))
        }
        None => quantity(ends).filter(|_| first.is(C::Greater)).map(|(low, noun)| (Some(low), Reach::Rest, noun)),
    }
}
