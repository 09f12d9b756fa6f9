//! A language as data: its phrases with their classes, and the forms of its words.

mod class;
mod cues;
mod detection;
mod inflection;
pub mod instructions;
mod lexicon;
mod traits;
mod turn;

pub use class::Class;
pub use cues::{Cue, Cued, bare_verb};
pub use inflection::Base;
pub use lexicon::{Entry, Lexicon};
pub use traits::{Trait, Traits};
pub use turn::{Kind as SlotKind, Slot, Test as SlotTest, Turn};

use super::rewrite::{Rewrites, Stage};
use super::scan::pieces;
use super::words::Word;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const ENGLISH_DATA: &str = concat!(include_str!("english.txt"), include_str!("english-words.txt"));

pub static ENGLISH: LazyLock<Language> =
    LazyLock::new(|| Language::new(ENGLISH_DATA, include_str!("english-rewrites.txt")));

/// The languages that are read through English, each with its code and its lexicon.
static GLOSSED: LazyLock<[Language; 1]> =
    LazyLock::new(|| [("de", include_str!("german.txt"))].map(|(code, data)| Language::glossed(code, data)));

/// A class, with the detail that the data gives for it.
pub type Sense = (Class, &'static str);

#[derive(Default)]
pub struct Language {
    /// As in `option language de`; empty for English.
    pub code: &'static str,
    /// Of a language that is read through English.
    pub lexicon: Option<&'static Lexicon>,
    /// By the stem of their first word.
    phrases: FxHashMap<String, Vec<Phrase>>,
    irregular: FxHashMap<&'static str, (&'static str, &'static str)>,
    contractions: FxHashMap<&'static str, &'static str>,
    /// Suffixes, endings, prefixes and abbreviations.
    affixes: Vec<(Sense, &'static str)>,
    rewrites: Rewrites,
}

struct Phrase {
    words: Vec<Pattern>,
    sense: Sense,
}

enum Pattern {
    Exact(String),
    Stem(String),
}

/// A word in lower case, and without its inflection.
pub struct Form {
    pub lower: String,
    pub stem: String,
}

impl Language {
    fn new(data: &'static str, rewrites: &'static str) -> Self {
        let mut language = Self::default();
        // Word forms come first, as the stems of the phrases depend on them.
        let (forms, phrases): (Vec<_>, Vec<_>) = entries(data)
            .into_iter()
            .partition(|((class, _), _)| matches!(class, Class::Suffix | Class::Ending | Class::Irregular));
        for (sense, phrase) in forms.into_iter().chain(phrases) {
            match sense.0 {
                Class::Suffix | Class::Ending | Class::Prefix | Class::Abbreviation => {
                    language.affixes.push((sense, phrase));
                }
                Class::Irregular => language.irregular.extend(sense.1.split_once(' ').map(|form| (phrase, form))),
                Class::Contraction => language.contractions.extend([(phrase, sense.1)]),
                _ => language.add_phrase(phrase, sense),
            }
        }
        language.rewrites = Rewrites::new(&language, rewrites);
        language
    }

    fn glossed(code: &'static str, data: &'static str) -> Self {
        let lexicon: &Lexicon = Box::leak(Box::new(Lexicon::new(data)));
        let lists = [(Class::Abbreviation, "abbreviation"), (Class::Prefix, "outsider")];
        let affixes = lists.into_iter().flat_map(|(class, list)| lexicon.list(list).map(move |it| ((class, ""), it)));
        Self { code, lexicon: Some(lexicon), affixes: affixes.collect(), ..Self::default() }
    }

    /// Whether some phrase starts with the word.
    pub fn knows(&self, lower: &str) -> bool {
        self.phrases.contains_key(&self.stem(lower))
    }

    /// The words with their turns of phrase put plainly.
    pub fn rewritten(&self, stage: Stage, words: &[Word]) -> Vec<Word> {
        self.rewrites.apply(self, stage, &self.rewrites.apply(self, Stage::Words, words))
    }

    fn add_phrase(&mut self, phrase: &str, sense: Sense) {
        let mut words = Vec::new();
        for word in phrase.split(' ') {
            match word.strip_suffix('~').filter(|base| !base.is_empty()) {
                Some(base) => words.push(Pattern::Stem(self.stem(base))),
                None => words.extend(pieces(word).iter().map(|piece| Pattern::Exact(piece.text.to_owned()))),
            }
        }
        let first = match words.first() {
            Some(Pattern::Exact(word)) => self.stem(word),
            Some(Pattern::Stem(stem)) => stem.clone(),
            None => return,
        };
        self.phrases.entry(first).or_default().push(Phrase { words, sense });
    }

    /// The senses of every phrase that `forms` starts with, and its length in words.
    pub fn phrases_at<'a>(&'a self, forms: &'a [Form]) -> impl Iterator<Item = (usize, Sense)> + 'a {
        let fits = |(pattern, form): (&Pattern, &Form)| match pattern {
            Pattern::Exact(word) => *word == form.lower,
            Pattern::Stem(stem) => *stem == form.stem,
        };
        let candidates = forms.first().and_then(|first| self.phrases.get(&first.stem)).into_iter().flatten();
        candidates
            .filter(move |phrase| phrase.words.len() <= forms.len() && phrase.words.iter().zip(forms).all(fits))
            .map(|phrase| (phrase.words.len(), phrase.sense))
    }

    pub fn form(&self, word: &str) -> Form {
        let lower = word.to_lowercase().replace('’', "'");
        Form { stem: self.stem(&lower), lower }
    }

    fn affixes(&self, class: Class) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.affixes.iter().filter(move |(sense, _)| sense.0 == class).map(|(sense, affix)| (*affix, sense.1))
    }

    fn without_ending<'a>(&self, word: &'a str, kind: &str) -> Option<&'a str> {
        self.affixes(Class::Ending).filter(|(_, of)| *of == kind).find_map(|(ending, _)| word.strip_suffix(ending))
    }

    /// What all forms of a word share. It need not be a word.
    fn stem(&self, lower: &str) -> String {
        let word = self.without_ending(lower, "possessive").unwrap_or(lower);
        let mut stem = self.irregular.get(word).map_or_else(|| self.uninflected(word), |(base, _)| (*base).to_owned());
        if stem.len() > 3 {
            let mut last = stem.chars().rev();
            let doubled = last.next().is_some_and(|letter| letter.is_alphabetic() && Some(letter) == last.next());
            if doubled || self.without_ending(&stem, "silent").is_some() {
                stem.pop();
            }
        }
        if stem.len() > 3 && stem.ends_with("ss") {
            stem.pop();
        }
        stem
    }

    fn uninflected(&self, word: &str) -> String {
        let replaced = |(suffix, new): (&str, &str)| {
            word.strip_suffix(suffix).filter(|base| base.len() + new.len() > 2).map(|base| format!("{base}{new}"))
        };
        self.affixes(Class::Suffix).find_map(replaced).unwrap_or_else(|| word.to_owned())
    }

    /// The class that a word has by its ending.
    pub fn inflection(&self, lower: &str) -> Option<Class> {
        let kinds = [
            ("possessive", Class::Possessive),
            ("plural", Class::Plural),
            ("past", Class::Past),
            ("gerund", Class::Gerund),
        ];
        let irregular = self.irregular.get(lower).map(|(_, kind)| *kind);
        let has = |kind: &str| match irregular {
            Some(known) => known == kind,
            None => self.without_ending(lower, kind).is_some() && self.uninflected(lower) != lower,
        };
        kinds.iter().find(|(kind, _)| has(kind)).map(|(_, class)| *class)
    }

    /// Whether the word is a known verb with a prefix: "reissue".
    pub fn is_derived_verb(&self, lower: &str) -> bool {
        let prefixes = self.affixes(Class::Ending).filter(|(_, kind)| *kind == "prefix");
        let mut bases = prefixes.filter_map(|(prefix, _)| lower.strip_prefix(prefix)).filter(|base| base.len() > 3);
        bases.any(|base| self.phrases_at(&[self.form(base)]).any(|(_, (class, _))| class == Class::Verb))
    }

    pub fn looks_like_adjective(&self, lower: &str) -> bool {
        self.without_ending(lower, "adjective").is_some_and(|base| base.len() > 2) || lower.contains('-')
    }

    pub fn expanded(&self, lower: &str) -> Option<&'static str> {
        self.contractions.get(lower).copied()
    }

    pub fn is_abbreviation(&self, word: &str) -> bool {
        self.affixes(Class::Abbreviation).any(|(known, _)| known.eq_ignore_ascii_case(word))
    }

    /// "member" for "non-member".
    pub fn without_negation<'a>(&self, word: &'a str) -> Option<&'a str> {
        let rest = |(prefix, _): (&str, _)| {
            word.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        };
        self.affixes(Class::Prefix).find_map(rest).map(|(_, rest)| rest)
    }

    pub fn singular(&self, noun: &str) -> String {
        if let Some(lexicon) = self.lexicon {
            return lexicon.singular(noun);
        }
        let stem = self.uninflected(noun);
        if stem.ends_with('y') && !noun.starts_with(&stem) {
            return stem;
        }
        let irregular = self.irregular.get(noun.to_lowercase().as_str()).filter(|(_, kind)| *kind == "plural");
        let sibilant = || {
            noun.strip_suffix("es").filter(|base| ["tch", "nch", "sh", "x", "ss"].iter().any(|end| base.ends_with(end)))
        };
        irregular
            .map(|(base, _)| *base)
            .or_else(sibilant)
            .or_else(|| self.without_ending(noun, "plural"))
            .unwrap_or(noun)
            .to_owned()
    }

    pub fn plural(&self, noun: &str) -> String {
        let irregular =
            self.irregular.iter().filter(|(_, form)| **form == (noun, "plural")).map(|(plural, _)| *plural).min();
        irregular.map_or_else(|| self.third_person(noun), str::to_owned)
    }

    /// "opened" for "open".
    pub fn past(&self, verb: &str) -> String {
        let irregular = self
            .irregular
            .iter()
            .filter(|(_, form)| **form == (verb, "past"))
            .map(|(past, _)| *past)
            .max_by_key(|past| (past.len(), *past));
        let regular = || match self.third_person(verb).strip_suffix("ies") {
            Some(start) => format!("{start}ied"),
            None => format!("{}ed", verb.trim_end_matches('e')),
        };
        irregular.map_or_else(regular, str::to_owned)
    }

    /// "opens" for "open".
    pub fn third_person(&self, verb: &str) -> String {
        if self.lexicon.is_some() {
            return verb.to_owned();
        }
        let stem = self.stem(verb);
        let forms = [format!("{}ies", verb.trim_end_matches('y')), format!("{verb}es"), format!("{verb}s")];
        let after_consonant = verb.strip_suffix('y').is_some_and(|rest| !rest.ends_with(['a', 'e', 'o', 'u']));
        let sibilant = self.without_ending(verb, "sibilant").is_some();
        let form = &forms[if after_consonant {
            0
        } else if sibilant {
            1
        } else {
            2
        }];
        if self.stem(form) == stem { form.clone() } else { verb.to_owned() }
    }
}

/// Each phrase of the data with its sense.
fn entries(data: &'static str) -> Vec<(Sense, &'static str)> {
    let sensed = |((name, detail), phrase)| {
        let class = Class::named(name);
        debug_assert!(class.is_some(), "unknown class {name}");
        Some(((class?, detail), phrase))
    };
    phrases_of(data).into_iter().filter_map(sensed).collect()
}

/// Each phrase of a data file, with the name and the detail of its entry.
pub fn phrases_of(data: &str) -> Vec<((&str, &str), &str)> {
    let mut all = Vec::new();
    let mut entry = ("", "");
    for line in data.lines().filter(|line| !line.starts_with('#')) {
        let mut phrases = line;
        if let Some((head, rest)) = line.split_once(": ").filter(|_| !line.starts_with(' ')) {
            (entry, phrases) = (head.split_once(' ').unwrap_or((head, "")), rest);
        }
        all.extend(phrases.split('|').map(str::trim).filter(|phrase| !phrase.is_empty()).map(|phrase| (entry, phrase)));
    }
    all
}
