//! Words with their classes, and what the grammar asks of a run of them.

use super::gloss::{Origin, natural};
use super::language::{Class, Sense};
use crate::text::Span;
use rust_decimal::Decimal;
use std::rc::Rc;

/// A word, a fixed phrase, a quotation, or a number with its unit.
#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub stem: String,
    pub span: Span,
    /// Whether white space precedes it.
    pub spaced: bool,
    pub value: Option<Decimal>,
    /// The marginal tiers that it stands for, if it is their sum.
    pub parts: Vec<Vec<Word>>,
    /// The words that it stands for, if it is a phrase about a date or a time.
    pub phrase: Vec<Word>,
    /// Of a word that is read through its gloss.
    pub origin: Option<Rc<Origin>>,
    classes: [u64; Class::COUNT.div_ceil(64)],
    details: Vec<Sense>,
}

pub type Word = Rc<Token>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub name: &'static str,
    /// What it measures.
    pub dimension: &'static str,
    size: Decimal,
}

impl Unit {
    pub const PERCENT: Self = Self { name: "%", dimension: "share", size: Decimal::ZERO };

    pub fn is_money(self) -> bool {
        self.dimension == "money"
    }

    pub fn is_time(self) -> bool {
        ["duration", "period"].contains(&self.dimension)
    }

    pub fn is_cents(self) -> bool {
        self.is_money() && self.size == Decimal::ONE
    }

    /// `value` of this unit in `other`, where that is exact.
    pub fn convert(self, value: Decimal, other: Self) -> Option<Decimal> {
        let is_scale_unsaid = self.dimension == other.dimension && [self.name, other.name].contains(&"degrees");
        if self.name == other.name || is_scale_unsaid {
            return Some(value);
        }
        let related = self.dimension == other.dimension && self.size != other.size && !self.size.is_zero();
        let converted = value.checked_mul(self.size)?.checked_div(other.size)?.normalize();
        (related && converted.scale() as usize <= crate::limits::MAX_PLACES).then_some(converted)
    }
}

impl Token {
    pub fn new(text: String, stem: String, span: Span, spaced: bool) -> Self {
        Self {
            text,
            stem,
            span,
            spaced,
            value: None,
            parts: Vec::new(),
            phrase: Vec::new(),
            origin: None,
            classes: Default::default(),
            details: Vec::new(),
        }
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes[class as usize / 64] >> (class as usize % 64) & 1 == 1
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|class| self.is(*class))
    }

    /// Whether it has no class but these.
    pub fn is_only(&self, classes: &[Class]) -> bool {
        self.classes().all(|own| own >= Class::Brings as usize || classes.iter().any(|class| *class as usize == own))
    }

    /// The numbers of its classes.
    pub fn classes(&self) -> impl Iterator<Item = usize> {
        self.classes.into_iter().enumerate().flat_map(|(at, bits)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rests.take_while(|bits| *bits != 0).map(move |bits| 64 * at + bits.trailing_zeros() as usize)
        })
    }

    pub fn mark(&mut self, (class, detail): Sense) {
        self.classes[class as usize / 64] |= 1 << (class as usize % 64);
        if !detail.is_empty() {
            self.details.push((class, detail));
        }
    }

    /// Takes all classes away but `class`.
    pub fn only(&mut self, class: Option<Class>) {
        self.classes = Default::default();
        self.details.clear();
        class.into_iter().for_each(|class| self.mark((class, "")));
    }

    pub fn forget(&mut self, classes: &[Class]) {
        classes.iter().for_each(|class| self.classes[*class as usize / 64] &= !(1 << (*class as usize % 64)));
        self.details.retain(|(class, _)| !classes.contains(class));
    }

    /// The word in English, whatever language it is written in.
    pub fn gloss(&self) -> &str {
        self.origin.as_ref().map_or(&self.text, |origin| &origin.gloss)
    }

    pub fn detail(&self, class: Class) -> Option<&'static str> {
        self.details.iter().find(|(of, _)| *of == class).map(|(_, detail)| *detail)
    }

    pub fn unit(&self) -> Option<Unit> {
        let mut parts = self.detail(Class::Unit)?.split(' ');
        Some(Unit { name: parts.next()?, dimension: parts.next()?, size: parts.next()?.parse().ok()? })
    }

    /// The text, without the marks of a quotation.
    pub fn unquoted(&self) -> &str {
        let mut letters = self.text.chars();
        if self.is(Class::Quoted) {
            letters.next();
            letters.next_back();
        }
        letters.as_str()
    }

    pub fn placed(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// The words as one noun.
    pub fn joined(words: &[Word]) -> Word {
        let stems: Vec<&str> = words.iter().map(|word| word.stem.as_str()).collect();
        let mut whole = Self::new(words.text(), stems.join(" "), words.span(), true);
        whole.origin = Origin::of_name(words);
        if words.starts(&[Class::Plural]) {
            whole.mark((Class::Plural, ""));
        }
        Rc::new(whole)
    }

    /// A copy that has this class too.
    pub fn marked(&self, class: Class) -> Word {
        let mut copy = self.clone();
        copy.mark((class, ""));
        Rc::new(copy)
    }

    /// A copy without the capital that only starts a sentence.
    pub fn uncapitalised(&self) -> Word {
        let is_plain = self.text.chars().skip(1).all(|letter| !letter.is_uppercase()) && !self.is(Class::Quoted);
        let is_word = (self.text.len() > 1 || self.is(Class::Determiner)) && self.origin.is_none();
        self.respelled(&if is_plain && is_word { self.text.to_lowercase() } else { self.text.clone() })
    }

    /// A copy that is written differently.
    pub fn respelled(&self, text: &str) -> Word {
        let mut copy = self.clone();
        copy.text = text.to_owned();
        Rc::new(copy)
    }
}

pub const RELATIONS: [Class; 6] =
    [Class::Equal, Class::Unequal, Class::Less, Class::AtMost, Class::Greater, Class::AtLeast];
pub const AUXILIARIES: [Class; 6] = [Class::Be, Class::Have, Class::Do, Class::Shall, Class::Must, Class::Can];
pub const MODALS: [Class; 3] = [Class::Shall, Class::Must, Class::Can];
pub const CONNECTORS: [Class; 4] = [Class::And, Class::Or, Class::Nor, Class::Comma];
pub const PEOPLE: [Class; 3] = [Class::Anyone, Class::Role, Class::AgeGroup];

pub trait Words {
    fn words(&self) -> &[Word];

    fn has(&self, class: Class) -> bool {
        self.words().iter().any(|word| word.is(class))
    }

    fn has_any(&self, classes: &[Class]) -> bool {
        self.words().iter().any(|word| word.is_any(classes))
    }

    fn is_at(&self, at: usize, classes: &[Class]) -> bool {
        self.words().get(at).is_some_and(|word| word.is_any(classes))
    }

    fn starts(&self, classes: &[Class]) -> bool {
        self.is_at(0, classes)
    }

    fn ends(&self, classes: &[Class]) -> bool {
        self.words().last().is_some_and(|word| word.is_any(classes))
    }

    /// Whether this is one word, of one of the classes.
    fn is_just(&self, classes: &[Class]) -> bool {
        self.words().len() == 1 && self.starts(classes)
    }

    /// The rest, if the first word has one of the classes.
    fn after(&self, classes: &[Class]) -> Option<&[Word]> {
        self.starts(classes).then(|| &self.words()[1..])
    }

    fn skipping(&self, classes: &[Class]) -> &[Word] {
        let words = self.words();
        &words[words.iter().take_while(|word| word.is_any(classes)).count()..]
    }

    fn dropping(&self, classes: &[Class]) -> &[Word] {
        let words = self.words();
        &words[..words.len() - words.iter().rev().take_while(|word| word.is_any(classes)).count()]
    }

    fn without(&self, classes: &[Class]) -> Vec<Word> {
        self.words().iter().filter(|word| !word.is_any(classes)).cloned().collect()
    }

    /// Without the punctuation at its ends.
    fn trimmed(&self) -> &[Word] {
        const MARKS: [Class; 4] = [Class::Comma, Class::Stop, Class::Semicolon, Class::Colon];
        self.skipping(&MARKS).dropping(&MARKS)
    }

    /// The positions that are in no brackets.
    fn outer(&self) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        self.words().iter().enumerate().filter_map(move |(at, word)| {
            let outside = depth == 0;
            depth = (depth + usize::from(word.is(Class::Open))).saturating_sub(usize::from(word.is(Class::Close)));
            outside.then_some(at)
        })
    }

    /// The first position outside brackets with one of the classes.
    fn find(&self, classes: &[Class]) -> Option<usize> {
        self.outer().find(|at| self.is_at(*at, classes))
    }

    /// What stands before and after that position.
    fn around(&self, classes: &[Class]) -> Option<(&[Word], &[Word])> {
        self.find(classes).map(|at| (&self.words()[..at], &self.words()[at + 1..]))
    }

    /// The inside, if one pair of brackets holds everything.
    fn bracketed(&self) -> Option<&[Word]> {
        let words = self.words();
        (self.starts(&[Class::Open]) && self.ends(&[Class::Close]) && self.outer().count() == 1)
            .then(|| &words[1..words.len() - 1])
    }

    /// How many tokens the phrase covers at the start. Each of its words says whether it is a stem.
    fn phrase_length(&self, phrase: &[(String, bool)]) -> Option<usize> {
        // Nearly all tries end at the first letter.
        let (first, (word, is_stem)) = (self.words().first()?, phrase.first()?);
        let initial =
            |text: &str| text.bytes().next().filter(|byte| *byte != b' ').map(|byte| byte.to_ascii_lowercase());
        if initial(if *is_stem { &first.stem } else { first.gloss() }) != initial(word) {
            return None;
        }
        let mut wanted = phrase.iter();
        for (at, token) in self.words().iter().enumerate() {
            let mut stems = token.stem.split(' ');
            for text in token.gloss().split(' ') {
                let ((word, is_stem), stem) = (wanted.next()?, stems.next());
                let fits = if *is_stem { stem == Some(word) } else { text.eq_ignore_ascii_case(word) };
                if !fits || token.is(Class::Quoted) {
                    return None;
                }
            }
            if wanted.len() == 0 {
                return Some(at + 1);
            }
        }
        None
    }

    fn has_digits(&self) -> bool {
        let shows_digits = |word: &Word| !word.is(Class::Quoted) && word.text.contains(|c: char| c.is_ascii_digit());
        self.words().iter().any(|word| word.value.is_some() || shows_digits(word))
    }

    /// Whether they are of another language, and so may not stand in the order written.
    fn is_glossed(&self) -> bool {
        self.words().iter().any(|word| word.origin.is_some())
    }

    fn span(&self) -> Span {
        let words = self.words();
        if self.is_glossed()
            || words.first().zip(words.last()).is_some_and(|(first, last)| first.span.start > last.span.end)
        {
            let written = words.iter().map(|word| word.span).filter(|span| span.start < span.end);
            let whole = written.reduce(|all, one| Span::new(all.start.min(one.start), all.end.max(one.end)));
            return whole.unwrap_or(words[0].span);
        }
        words.first().zip(words.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
    }

    fn text(&self) -> String {
        if self.is_glossed() {
            return natural(self.words());
        }
        let mut text = String::new();
        let mut end = 0;
        for word in self.words() {
            let touches = !word.spaced && (word.span.start == end || word.is(Class::Symbol));
            if !text.is_empty() && !touches {
                text.push(' ');
            }
            text.push_str(&word.text);
            end = word.span.end;
        }
        text
    }
}

impl Words for [Word] {
    fn words(&self) -> &[Word] {
        self
    }
}
