//! Patterns over words, and finding where one fits. The head of a language's rewrites gives their syntax.

use super::shape::Shape;
use crate::reader::language::{Class, Language};
use crate::reader::words::{Word, Words};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

/// How many steps the search for one pattern in one sentence may take.
const MOST_STEPS: usize = 4000;
const MARKS: usize = 2048;

pub type Macros = FxHashMap<&'static str, Arc<Test>>;

/// What the words at one place must be.
pub enum Test {
    Any,
    Start,
    End,
    Class(Class, Option<&'static str>),
    /// Each word, and whether it is a stem; and the stem of the first.
    Phrase(Vec<(String, bool)>, String),
    Not(Arc<Test>),
    All(Vec<Arc<Test>>),
    Either(Vec<Arc<Test>>),
}

struct Element {
    name: &'static str,
    test: Arc<Test>,
    is_optional: bool,
    repeats: bool,
    shape: Option<Shape>,
}

pub struct Pattern {
    elements: Vec<Element>,
    /// A sentence can fit only if it has one mark of each list.
    needs: Vec<Vec<usize>>,
}

/// The classes and, by their hashes, the stems that a sentence has. A clash only costs a search.
pub struct Marks([bool; MARKS]);

fn stem_mark(stem: &str) -> usize {
    Class::COUNT + (FxBuildHasher.hash_one(stem) >> 8) as usize % (MARKS - Class::COUNT)
}

impl Marks {
    pub fn of(words: &[Word]) -> Self {
        let mut marks = [false; MARKS];
        for word in words {
            word.classes().chain(word.stem.split(' ').map(stem_mark)).for_each(|mark| marks[mark] = true);
        }
        Self(marks)
    }
}

impl Test {
    pub fn parse(text: &'static str, language: &Language, macros: &Macros) -> Option<Arc<Self>> {
        let each = |separator| text.split(separator).map(|part| Self::parse(part.trim(), language, macros)).collect();
        Some(Arc::new(if text.contains('|') {
            let options: Option<_> = each('|');
            Self::Either(options?)
        } else if text.contains('&') {
            Self::All(each('&')?)
        } else if let Some(inner) = text.strip_prefix('!') {
            Self::Not(Self::parse(inner, language, macros)?)
        } else if text.starts_with('@') {
            return macros.get(text).cloned();
        } else if text.starts_with(char::is_uppercase) {
            let (name, detail) = text.split_once('.').map_or((text, None), |(name, detail)| (name, Some(detail)));
            Self::Class(Class::named(name)?, detail)
        } else {
            let word = |word: &str| match word.strip_suffix('~') {
                Some(base) => (language.form(base).stem, true),
                None => (word.to_owned(), false),
            };
            match text {
                "_" => Self::Any,
                "^" => Self::Start,
                "$" => Self::End,
                _ => Self::Phrase(
                    text.split('_').map(word).collect(),
                    language.form(text.split(['_', '~']).next()?).stem,
                ),
            }
        }))
    }

    /// How many words it takes at this place, if it fits there.
    fn length(&self, words: &[Word], at: usize) -> Option<usize> {
        let is_break = |word: Option<&Word>| word.is_none_or(|word| word.is(Class::Semicolon));
        match self {
            Self::Any => (!is_break(words.get(at))).then_some(1),
            Self::Start => is_break(words[..at].last()).then_some(0),
            Self::End => is_break(words.get(at)).then_some(0),
            Self::Class(class, detail) => {
                let word = words.get(at).filter(|word| word.is(*class))?;
                let has = |wanted| word.detail(*class).is_some_and(|own| own.split(' ').any(|part| part == wanted));
                detail.is_none_or(has).then_some(1)
            }
            Self::Phrase(phrase, _) => words[at..].phrase_length(phrase),
            Self::Not(inner) => (!is_break(words.get(at)) && inner.length(words, at).is_none()).then_some(1),
            Self::All(parts) => parts.iter().try_fold(0, |most, part| Some(most.max(part.length(words, at)?))),
            Self::Either(options) => options.iter().filter_map(|option| option.length(words, at)).max(),
        }
    }

    /// The marks of which a sentence needs one, if it can be told.
    fn needs(&self) -> Option<Vec<usize>> {
        match self {
            Self::Class(class, _) => Some(vec![*class as usize]),
            Self::Phrase(_, stem) => Some(vec![stem_mark(stem)]),
            Self::All(parts) => parts.iter().find_map(|part| part.needs()),
            Self::Either(options) => {
                options.iter().map(|option| option.needs()).collect::<Option<Vec<_>>>().map(|each| each.concat())
            }
            _ => None,
        }
    }
}

impl Element {
    fn parse(text: &'static str, language: &Language, macros: &Macros) -> Option<Self> {
        let (name, text) = text.split_once(':').unwrap_or(("", text));
        let (text, shape) = match text.strip_suffix('}').and_then(|text| text.split_once('{')) {
            Some((text, shape)) => (if text.is_empty() { "_+" } else { text }, Some(Shape::named(shape)?)),
            None => (text, None),
        };
        let test = Test::parse(text.trim_end_matches(['?', '*', '+']), language, macros)?;
        Some(Self { name, test, is_optional: text.ends_with(['?', '*']), repeats: text.ends_with(['*', '+']), shape })
    }
}

/// One search for a pattern in a sentence.
pub struct Search<'a> {
    pattern: &'a Pattern,
    words: &'a [Word],
    /// What each element took in the last fit.
    pub taken: Vec<Range<usize>>,
    steps: usize,
}

impl Pattern {
    pub fn parse(text: &'static str, language: &Language, macros: &Macros) -> Option<Self> {
        let elements: Vec<Element> =
            text.split_whitespace().map(|part| Element::parse(part, language, macros)).collect::<Option<_>>()?;
        let needs = elements.iter().filter(|element| !element.is_optional).filter_map(|element| element.test.needs());
        Some(Self { needs: needs.collect(), elements })
    }

    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.elements.iter().position(|element| element.name == name)
    }

    pub fn search<'a>(&'a self, words: &'a [Word], marks: &Marks) -> Option<Search<'a>> {
        let may_fit = self.needs.iter().all(|options| options.iter().any(|mark| marks.0[*mark]));
        may_fit.then(|| Search { pattern: self, words, taken: vec![0..0; self.elements.len()], steps: 0 })
    }
}

impl Search<'_> {
    /// The first place from `start` on where the pattern takes some words.
    pub fn next_from(&mut self, start: usize) -> Option<Range<usize>> {
        (start..self.words.len()).find_map(|at| Some(at..self.rest(0, at).filter(|end| *end > at)?))
    }

    /// Where the elements from this one on end, if they fit here. A run takes as few words as it can.
    fn rest(&mut self, index: usize, start: usize) -> Option<usize> {
        let Some(element) = self.pattern.elements.get(index) else { return Some(start) };
        if element.is_optional
            && element.repeats
            && let Some(end) = self.taking(index, start..start)
        {
            return Some(end);
        }
        let mut at = start;
        while let Some(length) = element.test.length(self.words, at).filter(|_| self.steps < MOST_STEPS) {
            at += length;
            if let Some(end) = self.taking(index, start..at) {
                return Some(end);
            } else if !element.repeats || length == 0 {
                break;
            }
        }
        (element.is_optional && !element.repeats).then(|| self.taking(index, start..start))?
    }

    fn taking(&mut self, index: usize, range: Range<usize>) -> Option<usize> {
        self.steps += 1;
        let (element, words) = (&self.pattern.elements[index], &self.words[range.clone()]);
        let end = self.rest(index + 1, range.end)?;
        let count = |class| words.iter().filter(|word| word.is(class)).count();
        let is_whole = !element.repeats || count(Class::Open) == count(Class::Close);
        self.steps += words.len();
        self.taken[index] = range;
        (is_whole && element.shape.is_none_or(|shape| words.is_empty() || shape.fits(words))).then_some(end)
    }
}
