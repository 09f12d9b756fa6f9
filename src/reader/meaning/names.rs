//! What makes two wordings one name.

use crate::reader::language::Class as C;
use crate::reader::words::{PEOPLE, Word, Words};

/// The words that tell a field from others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    /// Stems, in the order written.
    pub core: Vec<String>,
    /// Whose it is: "the customer's age" is "the age", but not "the driver's age".
    pub owners: Vec<String>,
    /// Whether it is the opposite of the positive wording: "invalid", "closed".
    pub opposite: bool,
    ordered: bool,
}

fn stem(word: &Word) -> String {
    let ability = word.is(C::Can).then_some("can");
    ability.or(word.detail(C::Same)).unwrap_or(&word.stem).to_owned()
}

impl Key {
    /// Of a quantity or a choice.
    pub fn of_noun(words: &[Word]) -> Self {
        let has_of = words.has(C::Of);
        let words = words.without(&[C::Determiner, C::Of, C::Counted, C::Symbol, C::Be, C::Have]);
        let specific =
            words.last().is_some_and(|head| head.is(C::Same) && !head.is(C::Size) || head.is(C::Thing) && !has_of);
        let is_owner = |word: &Word| {
            word.is_any(&[C::Anyone, C::Possessive]) || word.is(C::Thing) && !word.is(C::Delivery) && !specific
        };
        let core: Vec<String> = words.iter().filter(|word| !is_owner(word) && !word.is(C::Size)).map(stem).collect();
        if core.is_empty() || words.is_just(&[C::Thing]) {
            // "Orders" counts them; "the order" does not.
            let counted = |word: &Word| {
                if word.is(C::Plural) && !word.is(C::Size) && words.len() == 1 {
                    format!("{}+", word.stem)
                } else {
                    stem(word)
                }
            };
            return Self { core: words.iter().map(counted).collect(), ..Self::default() };
        }
        Self { core, owners: words.iter().filter(|word| is_owner(word)).map(stem).collect(), ..Self::default() }
    }

    /// Of a cause or an effect in free text.
    pub fn of_statement(words: &[Word]) -> Self {
        const SILENT: [C; 12] = [
            C::Personal,
            C::Determiner,
            C::Be,
            C::Have,
            C::Do,
            C::Shall,
            C::Must,
            C::Filler,
            C::Symbol,
            C::There,
            C::Pronoun,
            C::With,
        ];
        let mut key = Self {
            ordered: words.iter().filter(|word| word.is_any(&[C::Preposition, C::Number])).count() > 1,
            ..Self::default()
        };
        let kept: Vec<Word> = words
            .iter()
            .filter(|word| {
                !word.is_any(&SILENT)
                    && !(word.is(C::Rated) && (word.text.contains(' ') || !word.is(C::Charge) && word.is(C::Past)))
                    || word.is(C::Comparing)
            })
            .cloned()
            .collect();
        // What a person does is no state: not opening a door is not closing it.
        let is_deed = kept.starts(&PEOPLE) && !words.has(C::Be) && kept.len() > 2;
        for (at, word) in kept.iter().enumerate() {
            let is_particle = word.is_any(&[C::Preposition, C::Off])
                && (at + 1 < kept.len() && !(at > 0 && kept[at - 1].is(C::Verb) && kept.starts(&[C::System, C::Verb])));
            let pole =
                word.detail(C::Pole).or(word.detail(C::Antipole)).filter(|_| !(is_particle || is_deed && at == 1));
            let is_head = at == 1
                && words.len() == 2
                && word.is(C::Thing)
                && !word.is(C::Delivery)
                && !kept[0].is_any(&[C::Past, C::Verb, C::Pole, C::Antipole, C::Thing]);
            if word.is_any(&[C::Anyone, C::System])
                || is_head
                || at == 0
                    && word.is(C::Thing)
                    && kept.len() == 2
                    && !kept[1].is_any(&[C::Past, C::Verb, C::Pole, C::Antipole])
            {
                key.owners.push(stem(word));
            } else if let Some(pole) = pole {
                key.opposite ^= word.is(C::Antipole);
                key.core.push(pole.to_owned());
            } else if !(word.is(C::By) && kept.is_at(at + 1, &[C::Anyone, C::System])) {
                key.core.push(stem(word));
            }
        }
        if key.core.is_empty() {
            key.core = words.iter().map(stem).collect();
        }
        key
    }

    /// The same for all wordings that differ only in their owners.
    pub fn signature(&self) -> String {
        let mut stems: Vec<&str> = self.core.iter().map(String::as_str).collect();
        if !self.ordered {
            stems.sort_unstable();
        }
        stems.join(" ")
    }

    pub fn stems(&self) -> impl Iterator<Item = &String> {
        self.core.iter().chain(&self.owners)
    }

    pub fn has(&self, stem: &str) -> bool {
        self.stems().any(|own| own == stem)
    }

    pub fn shares_owner(&self, other: &Self) -> bool {
        self.owners.is_empty() || other.owners.is_empty() || self.owners == other.owners
    }
}

/// The words as a field's name: with no capital that only starts a sentence.
pub fn written(words: &[Word]) -> String {
    let text = if words.is_just(&[C::Quoted]) { words[0].unquoted().to_owned() } else { words.text() };
    let first = text.split(' ').next().unwrap_or_default();
    let is_code = first.chars().skip(1).any(|letter| !letter.is_lowercase() && !"-'’".contains(letter))
        || first.chars().count() == 1 && !words.starts(&[C::Determiner]);
    if is_code || words.starts(&[C::Quoted]) || words.is_glossed() {
        text
    } else {
        first.to_lowercase() + &text[first.len()..]
    }
}
