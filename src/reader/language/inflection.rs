//! From a word as written to its entry, by the endings and prefixes that its lexicon lists.

use super::lexicon::{Entry, Lexicon};
use super::traits::{Trait as T, Traits};

/// The fewest letters that a stem or a part of a compound has.
const SHORTEST: usize = 3;

/// A word without its inflection. Its entry has no gloss if the lexicon lacks the word.
#[derive(Clone, Debug, Default)]
pub struct Base {
    pub lemma: String,
    pub entry: Entry,
}

impl Base {
    fn with(mut self, traits: &[T]) -> Self {
        self.entry.traits = self.entry.traits.with(traits);
        self
    }

    pub fn is(&self, one: T) -> bool {
        self.entry.traits.is(one)
    }
}

impl Lexicon {
    /// The word without each of the list's endings that it has.
    fn stripped<'a>(&'a self, word: &'a str, list: &'a str) -> impl Iterator<Item = &'a str> {
        self.list(list).filter_map(|ending| word.strip_suffix(ending)).filter(|rest| rest.len() >= SHORTEST)
    }

    /// `Plural` says only that its form can be one.
    pub fn noun(&self, word: &str) -> Option<Base> {
        let folded = self.folded(word);
        let entry = [&*folded].into_iter().chain(self.stripped(&folded, "noun")).find_map(|key| self.nouns.get(key))?;
        let base = Base { lemma: entry.lemma.to_owned(), entry: *entry };
        let is_inflected = entry.lemma.to_lowercase() != word.to_lowercase();
        (!base.is(T::Modifier)).then(|| base.with(if is_inflected { &[T::Plural] } else { &[] }))
    }

    /// Where the longest known noun that ends a compound starts, and that noun.
    pub fn head(&self, word: &str) -> Option<(usize, Base)> {
        let starts = word.char_indices().skip(SHORTEST).map(|(at, _)| at).filter(|at| word.len() - at >= SHORTEST);
        let is_prefix = |start: String| self.list("prefix").chain(self.list("particle")).any(|it| it == start);
        let mut heads = starts.filter_map(|at| Some((at, self.noun(&word[at..])?)));
        heads.find(|(at, _)| !is_prefix(word[..*at].to_lowercase())).filter(|(_, head)| !head.is(T::Whole))
    }

    /// The first part of a compound.
    pub fn modifier(&self, part: &str) -> Base {
        let folded = self.folded(part.trim_end_matches('-'));
        let known = [&*folded].into_iter().chain(self.stripped(&folded, "link")).find_map(|key| self.nouns.get(key));
        let entry = known.or_else(|| self.adjectives.get(&*part.to_lowercase())).copied().unwrap_or_default();
        let lemma = self.stripped(&folded, "link").next().unwrap_or(&folded);
        Base { lemma: if entry.lemma.is_empty() { lemma } else { entry.lemma }.to_owned(), entry }
    }

    pub fn singular(&self, noun: &str) -> String {
        let whole = self.noun(noun).map(|base| (0, base));
        match whole.or_else(|| self.head(noun)) {
            Some((0, base)) => base.lemma,
            Some((at, base)) if noun[at..].starts_with(char::is_uppercase) => format!("{}{}", &noun[..at], base.lemma),
            Some((at, base)) => format!("{}{}", &noun[..at], base.lemma.to_lowercase()),
            None => {
                let replaced = |(plural, one): (&str, &str)| Some(format!("{}{one}", noun.strip_suffix(plural)?));
                self.detailed("singular").find_map(replaced).unwrap_or_else(|| noun.to_owned())
            }
        }
    }

    /// A plural without the ending of its case.
    pub fn undeclined(&self, plural: &str) -> Option<String> {
        let ending = self.list("dative").find(|ending| plural.to_lowercase().ends_with(ending))?;
        Some(plural.strip_suffix(ending.chars().next_back()?)?.to_owned())
    }

    /// An adjective without the ending that it has before a noun.
    pub fn predicative<'a>(&'a self, adjective: &'a str) -> &'a str {
        self.stripped(adjective, "adjective").next().unwrap_or(adjective)
    }

    /// An adjective as it is written where nothing precedes it. `opener` is the word that does.
    pub fn unaccompanied(&self, adjective: &str, opener: &str, noun: &str, is_plural: bool) -> Option<String> {
        let bare = self.stripped(adjective, "adjective").next()?;
        let has = |list: &str| self.list(list).any(|ending| noun.to_lowercase().ends_with(ending));
        let is_feminine = self.list("feminine-sign").any(|sign| sign == opener)
            || adjective.ends_with('e') && opener != "das" && !has("neuter")
            || has("feminine");
        let gender = match (is_plural || is_feminine, has("neuter") || adjective.ends_with("es")) {
            (true, _) => "Feminine",
            (_, true) => "Neuter",
            _ => "Masculine",
        };
        let is_dative_feminine = !opener.is_empty() && !opener.ends_with("ein");
        let gender = if is_dative_feminine && adjective.ends_with("er") { "Feminine" } else { gender };
        self.detailed("strong").find(|(_, of)| *of == gender).map(|(ending, _)| format!("{bare}{ending}"))
    }

    /// What a word's forms share, as a word that the engine's language does not have.
    pub fn stand_in(&self, lemma: &str) -> String {
        let mut stem = self.folded(lemma);
        for list in ["noun-stem", "derived"] {
            let kept = self.stripped(&stem, list).next().map_or(stem.len(), str::len);
            stem.truncate(kept);
        }
        let letters = stem.chars().filter(|letter| letter.is_alphanumeric());
        let ascii = letters.map(|it| if it.is_ascii() { it } else { char::from(b'a' + (u32::from(it) % 26) as u8) });
        format!("q{}q", ascii.collect::<String>())
    }

    /// An adjective or a participle with the ending that it has before a noun.
    pub fn attribute(&self, lower: &str) -> Option<Base> {
        let known = |bare: &str| self.adjective(bare).or_else(|| self.verb(bare).filter(|it| it.is(T::Participle)));
        let unknown = |bare: &str| Base { lemma: bare.to_owned(), entry: Entry::default() }.with(&[T::Adjective]);
        let bare = || self.stripped(lower, "adjective");
        let found =
            bare().filter_map(known).min_by_key(|base| !base.is(T::Known)).or_else(|| bare().next().map(unknown));
        found.map(|mut base| {
            base.entry.traits = base.entry.traits.without(&[T::Verb, T::Finite, T::Infinitive, T::Singular, T::Plural]);
            base.with(&[T::Adjective, T::Attributive])
        })
    }

    pub fn adjective(&self, lower: &str) -> Option<Base> {
        self.adjectives.get(lower).map(|entry| Base { lemma: lower.to_owned(), entry: *entry })
    }

    /// What follows a prefix that negates an adjective.
    pub fn negated<'a>(&self, lower: &'a str) -> Option<&'a str> {
        let is_adjective = |rest: &&str| {
            self.adjective(rest).is_some()
                || self.verb(rest).is_some_and(|verb| verb.is(T::Participle))
                || self.stripped(rest, "adjectival").next().is_some()
        };
        self.list("negating").filter_map(|prefix| lower.strip_prefix(prefix)).find(is_adjective)
    }

    pub fn infinitive(&self, lemma: &str) -> Base {
        Base { lemma: lemma.to_owned(), entry: self.verbs.get(lemma).copied().unwrap_or_default() }.with(&[T::Verb])
    }

    /// The length of the particle that an infinitive surely starts with.
    pub fn separable(&self, lemma: &str) -> Option<usize> {
        let is_verb =
            |rest: &str| self.verbs.contains_key(rest) || self.strong.values().flatten().any(|(it, _)| *it == rest);
        let parts = |particle: &&str| {
            lemma.strip_prefix(particle).is_some_and(is_verb) && !self.list("prefix").any(|it| it == *particle)
        };
        self.list("particle").filter(parts).map(str::len).max()
    }

    /// With the traits of every form that it can be.
    pub fn verb(&self, lower: &str) -> Option<Base> {
        let particles = self.list("particle").filter_map(|particle| Some((particle, lower.strip_prefix(particle)?)));
        let mut readings: Vec<(usize, Base)> = Vec::new();
        for (particle, rest) in [("", lower)].into_iter().chain(particles).filter(|(_, rest)| rest.len() > SHORTEST) {
            for (lemma, traits, sureness) in self.conjugated(rest, !particle.is_empty()) {
                let mut base = self.infinitive(&format!("{particle}{lemma}"));
                let rank = 8 * usize::from(base.is(T::Known)) + 4 * usize::from(self.verbs.contains_key(&*lemma));
                base.entry.traits = base.entry.traits.and(traits);
                match readings.iter_mut().find(|(_, other)| other.lemma == base.lemma) {
                    Some((_, other)) => other.entry.traits = other.entry.traits.and(traits),
                    None => readings.push((rank + sureness, base)),
                }
            }
        }
        readings.into_iter().rev().max_by_key(|(rank, _)| *rank).map(|(_, base)| base)
    }

    /// Each infinitive that a word with no particle can be a form of, with that form and how sure it is.
    fn conjugated(&self, word: &str, after_particle: bool) -> Vec<(String, Traits, usize)> {
        let mut all = Vec::new();
        let mark = self.list("participle").next().unwrap_or_default();
        let prefixes = || self.list("prefix").filter_map(|prefix| Some((prefix, word.strip_prefix(prefix)?)));
        for (prefix, rest) in [("", word)].into_iter().chain(prefixes()) {
            let marked = (!prefix.is_empty()).then(|| format!("{mark}{rest}"));
            let forms = [Some(rest), marked.as_deref()].into_iter().flatten().filter_map(|form| self.strong.get(form));
            all.extend(forms.flatten().map(|(lemma, traits)| (format!("{prefix}{lemma}"), *traits, 3)));
        }
        let is_unmarked = prefixes().next().is_some() || self.stripped(word, "unmarked").next().is_some();
        let after = |list| self.list(list).find_map(|mark| word.strip_prefix(mark)).filter(|it| it.len() > SHORTEST);
        for (ending, form) in self.detailed("conjugation") {
            let form = Traits::named(form).unwrap_or_default();
            let lemma = |word: &str| word.strip_suffix(ending).filter(|stem| stem.len() > 1).map(|it| self.lemma(it));
            let plain = if is_unmarked { form } else { form.without(&[T::Participle]) };
            all.extend(lemma(word).map(|lemma| (lemma, plain, 0)));
            if form.is(T::Participle) {
                all.extend(after("participle").and_then(lemma).map(|it| (it, Traits::of(&[T::Participle]), 2)));
            }
            if form.is(T::Infinitive) && after_particle {
                all.extend(after("to").and_then(lemma).map(|it| (it, Traits::of(&[T::Infinitive, T::To]), 2)));
            }
        }
        all
    }

    fn lemma(&self, stem: &str) -> String {
        let endings = || self.detailed("infinitive").filter(|(last, _)| *last == "*" || stem.ends_with(last));
        let forms = || endings().map(|(_, ending)| format!("{stem}{ending}"));
        forms().find(|form| self.verbs.contains_key(&**form)).or_else(|| forms().next()).unwrap_or_default()
    }

    /// The third person singular of an infinitive.
    pub fn third_person(&self, infinitive: &str) -> String {
        let finite = Traits::of(&[T::Finite, T::Singular]);
        let strong = self.strong.iter().filter_map(|(form, senses)| {
            let (lemma, _) = senses.iter().find(|(lemma, traits)| *traits == finite && infinitive.ends_with(lemma))?;
            Some((infinitive.len() - lemma.len(), *form))
        });
        let weak = || {
            let replaced = |(end, new): (&str, &str)| Some(format!("{}{new}", infinitive.strip_suffix(end)?));
            self.detailed("third").find_map(replaced).unwrap_or_else(|| infinitive.to_owned())
        };
        strong.min().map_or_else(weak, |(at, form)| format!("{}{form}", &infinitive[..at]))
    }

    /// The value of a number that is written as one word.
    pub fn numeral(&self, lower: &str) -> Option<u64> {
        let (mut total, mut group, mut rest) = (0_u64, 0_u64, lower);
        while !rest.is_empty() {
            let fitting = self.detailed("numeral").filter(|(word, _)| rest.starts_with(word));
            let (word, value) = fitting.max_by_key(|(word, _)| word.len())?;
            match value.parse::<u64>() {
                Ok(1000) => (total, group) = (total.checked_add(group.max(1).checked_mul(1000)?)?, 0),
                Ok(100) => group = group.max(1).checked_mul(100)?,
                Ok(value) => group = group.checked_add(value)?,
                Err(_) if rest.len() == lower.len() || rest.len() == word.len() => return None,
                Err(_) => {}
            }
            rest = &rest[word.len()..];
        }
        total.checked_add(group)
    }
}
