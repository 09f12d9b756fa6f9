//! Terms to the engine's words: their glosses get classes as any text does, and keep the spelling of the source.

use super::origin::Origin;
use super::term::Term;
use crate::reader::language::{Class as C, ENGLISH, Lexicon, Trait as T, Traits};
use crate::reader::tokens::tokens;
use crate::reader::words::{Token, Word};
use crate::text::Span;
use std::ops::Range;
use std::rc::Rc;

pub fn spoken(lexicon: &'static Lexicon, terms: Vec<Term>) -> Vec<Word> {
    let mut said: Vec<(Range<usize>, Term)> = Vec::new();
    let mut text = String::new();
    for term in voiced(terms).into_iter().flat_map(parted) {
        let touches = !term.spaced
            && (term.is(T::Operator) || !term.gloss.starts_with(char::is_alphanumeric))
            && !term.is(T::Quoted);
        text.push_str(if text.is_empty() || touches && !term.gloss.is_empty() { "" } else { " " });
        let start = text.len();
        text.push_str(&inflected(lexicon, &term));
        said.push((start..text.len(), term));
    }
    let word = |word: Word| {
        let first = said.partition_point(|(range, _)| range.end <= word.span.start);
        let count = said[first..].iter().take_while(|(range, _)| range.start < word.span.end).count();
        Rc::new(respelled(lexicon, Rc::unwrap_or_clone(word), &said[first..first + count]))
    };
    // Phrases about dates are joined anew once their words have their own spelling.
    let apart = |word: Word| if word.phrase.is_empty() { vec![word] } else { word.phrase.clone() };
    tokens(&ENGLISH, &text, 0).into_iter().flat_map(apart).map(word).collect()
}

/// Gives the spelling of each word that has no gloss to a neighbour.
fn voiced(terms: Vec<Term>) -> Vec<Term> {
    let mut all: Vec<Term> = Vec::new();
    for mut term in terms {
        if term.is(T::Mute) {
            term.text.clear();
        }
        match all.last_mut() {
            _ if term.gloss != "-" => all.push(term),
            Some(last) if term.late > 0 => last.tail = term.text,
            Some(last) if !term.text.is_empty() && !last.is_any(&[T::Comma, T::Break]) => last.join(&term),
            _ => {}
        }
    }
    // A turn of phrase can do without a verb.
    for at in 0..all.len() {
        if !all[at].helped.is_empty() && !all.iter().any(|verb| verb.text == all[at].helped) {
            all[at].helped.clear();
        }
    }
    all
}

/// A compound is two words that touch.
fn parted(mut term: Term) -> Vec<Term> {
    let Some((at, base)) = term.modifier.take().filter(|(at, _)| term.text.is_char_boundary(*at)) else {
        return vec![term];
    };
    let cut = (term.span.start + at).min(term.span.end);
    let mut first = Term {
        text: term.text[..at].to_owned(),
        span: Span::new(term.span.start, cut),
        spaced: term.spaced,
        ..Term::default()
    };
    if !base.is(T::Modifier) {
        term.compound.clone_from(&term.text);
    }
    first.read_as(base);
    first.traits = first.traits.among(&[T::Like]).with(&[T::Noun, T::Mass]).and(term.traits.among(&[T::Subject]));
    (term.text, term.span.start, term.spaced) = (term.text[at..].to_owned(), cut, false);
    vec![first, term]
}

fn inflected(lexicon: &Lexicon, term: &Term) -> String {
    let gloss = if term.gloss.is_empty() { lexicon.stand_in(&term.lemma) } else { term.gloss.clone() };
    // Where it has become a number, it is the count alone.
    if term.is(T::Frequency) && term.is(T::Number) {
        return gloss.split(' ').next().unwrap_or_default().to_owned();
    }
    if term.is(T::Fixed)
        && !(term.is(T::Verb)
            && term.is_any(&[T::Be, T::Become, T::Have])
            && !gloss.starts_with("must")
            && gloss != "will")
    {
        return gloss;
    }
    let (bare, past) = gloss.split_once(',').map_or((&*gloss, None), |(bare, past)| (bare, Some(past)));
    let (first, rest) = bare.split_at(bare.find(' ').unwrap_or(bare.len()));
    let is_finite = term.is(T::Finite) && term.is(T::Verb);
    match first {
        _ if term.is(T::Gerund) => format!("{}ing{rest}", first.trim_end_matches('e')),
        "be" if is_finite => format!("{}{rest}", if term.is(T::Plural) { "are" } else { "is" }),
        "be" if term.is(T::Participle) => if rest.is_empty() { "been" } else { rest.trim_start() }.to_owned(),
        "have" if is_finite && !term.is(T::Plural) => format!("has{rest}"),
        _ if is_finite && !term.is(T::Plural) => format!("{}{rest}", ENGLISH.third_person(first)),
        _ if term.is(T::Participle) && !is_finite => {
            past.map_or_else(|| format!("{}{rest}", ENGLISH.past(first)), str::to_owned)
        }
        _ if term.is(T::Noun) && term.is(T::Plural) => ENGLISH.plural(bare),
        _ => bare.to_owned(),
    }
}

/// `said` are the terms whose glosses the token covers, wholly or in part.
fn respelled(lexicon: &'static Lexicon, mut token: Token, said: &[(Range<usize>, Term)]) -> Token {
    let Some((_, first)) = said.first() else { return token };
    // Of several tokens for one term, one has its spelling: the last of a noun or a verb, and else the first.
    let is_spelled = |(range, term): &&(Range<usize>, Term)| {
        if term.is_any(&[T::Noun, T::Verb, T::Setting]) {
            range.end <= token.span.end
        } else {
            range.start >= token.span.start
        }
    };
    let mut whole = Term { span: Span::new(first.span.start, first.span.start), ..Term::default() };
    let mut traits = Traits::default();
    for (_, term) in said.iter().filter(is_spelled) {
        if whole.text.is_empty() {
            whole = Term { tail: whole.tail + &term.tail, ..term.clone() };
        } else if !term.text.is_empty() {
            whole.join(term);
            whole.tail.push_str(&term.tail);
        }
        traits = traits.and(term.traits);
    }
    if traits.is(T::Noun) && !traits.is(T::Gerund) && said.len() == 1 {
        token.forget(&[C::Verb, C::Comparing, C::Be, C::Can, C::Gerund, C::Foreign]);
    }
    token.forget(&[C::Finite, C::Singular]);
    if traits.is(T::Verb) && !whole.is_helper() && !token.is(C::Be) {
        token.mark((C::Verb, ""));
    }
    if traits.is_any(&[T::Thing, T::Role]) {
        token.forget(&[C::Category, C::Charge, C::Price, C::Quantity, C::Measure]);
    }
    if traits.is(T::Event) {
        token.forget(&[C::Thing]);
    }
    if traits.is(T::Adjective) && token.is_only(&[]) {
        token.mark((C::Adjective, ""));
    }
    let marks = [
        (T::Finite, C::Conjugated),
        (T::Participle, C::Past),
        (T::Doubtful, C::Unsure),
        (T::Guessed, C::Antecedent),
        (T::Tangled, C::Tangled),
        (T::Thing, C::Thing),
        (T::Role, C::Role),
    ];
    marks.into_iter().filter(|(own, _)| traits.is(*own)).for_each(|(_, class)| token.mark((class, "")));
    if traits.is(T::Like) && said.len() == 1 {
        token.stem = lexicon.stand_in(&whole.lemma);
        token.forget(&[C::Same]);
    }
    let gloss = std::mem::replace(&mut token.text, std::mem::take(&mut whole.text));
    let gloss = if traits.is(T::Quoted) { token.text.clone() } else { gloss };
    if traits.is(T::Quoted) {
        token.stem = token.unquoted().to_lowercase();
    }
    (token.span, token.spaced) = (whole.span, whole.spaced || token.text.is_empty());
    let is_noun = whole.is(T::Noun) && !whole.is(T::Fixed)
        || whole.is(T::Unit) && token.value.is_none() && token.text.starts_with(char::is_uppercase);
    let is_one = is_noun && said.len() == 1 && !traits.is_any(&[T::Plural, T::Mass, T::Unit, T::Participle]);
    let lemma = if traits.is(T::Verb) {
        whole.lemma.clone()
    } else if !whole.plain.is_empty() {
        whole.plain.clone()
    } else if let Some(plain) =
        lexicon.undeclined(&token.text).filter(|_| traits.is_any(&[T::Plural, T::Unit]) && token.value.is_none())
    {
        plain
    } else if is_one && whole.lemma.len() < token.text.len() {
        token
            .text
            .get(..whole.lemma.len())
            .filter(|start| start.to_lowercase() == whole.lemma.to_lowercase())
            .unwrap_or_default()
            .to_owned()
    } else {
        String::new()
    };
    let (is_attribute, is_subject) = (!whole.plain.is_empty() && said.len() == 1, whole.is(T::Subject));
    let is_conditional = whole.is(T::Conditional) && (is_noun || whole.is(T::Setting));
    let Term { late, tail, helped, compound, .. } = whole;
    token.origin = Some(Rc::new(Origin {
        lexicon,
        gloss,
        lemma,
        is_noun,
        is_attribute,
        late,
        tail,
        helped,
        compound,
        is_subject,
        is_conditional,
    }));
    token
}
