//! What takes the place of the words that a pattern fits.

use super::pattern::Pattern;
use crate::reader::language::{Class as C, Language, bare_verb};
use crate::reader::tokens::{own_words, tokens};
use crate::reader::words::{Token, Word, Words};
use crate::text::Span;
use std::iter::Peekable;
use std::ops::Range;
use std::rc::Rc;
use std::str::SplitWhitespace;

pub struct Template(Vec<Piece>);

enum Piece {
    Text(String),
    /// What an element of the pattern took, and how it is changed.
    Taken(usize, Vec<Change>),
    /// One name, which the grammar does not take apart.
    Name(Template, Vec<Change>),
    /// Read afresh, so that a number joins its unit.
    Reread(Template),
}

#[derive(Clone, Copy)]
enum Change {
    /// The forms of the verb that the words start with.
    Bare,
    Third,
    /// The forms of the noun that they end with.
    Singular,
    Plural,
    Head,
    /// Without determiners at the start.
    Core,
    /// With a space for each hyphen.
    Apart,
    /// A number without its unit.
    Value,
    /// The last word also has this class.
    Marked(C),
    /// The detail of the first word's class.
    Detail(C),
}

impl Change {
    fn named(name: &str) -> Option<Self> {
        let plain = [
            ("bare", Self::Bare),
            ("third", Self::Third),
            ("singular", Self::Singular),
            ("plural", Self::Plural),
            ("head", Self::Head),
            ("core", Self::Core),
            ("apart", Self::Apart),
            ("value", Self::Value),
        ];
        let by_class = || match name.strip_prefix('=') {
            Some(class) => C::named(class).map(Self::Detail),
            None => C::named(name).map(Self::Marked),
        };
        plain.iter().find(|(known, _)| *known == name).map(|(_, change)| *change).or_else(by_class)
    }

    fn apply(self, language: &Language, words: Vec<Word>) -> Vec<Word> {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return words };
        let verb = |form: &dyn Fn(String) -> String| {
            let (head, rest) = first.text.split_once(' ').unwrap_or((&first.text, ""));
            [&placed(language, &format!("{} {rest}", form(bare_verb(head))), first.span), &words[1..]].concat()
        };
        let ending = |own: Vec<Word>| [&words[..words.len() - 1], &own].concat();
        match self {
            Self::Bare | Self::Third | Self::Singular | Self::Plural | Self::Apart if words.is_glossed() => words,
            Self::Bare => verb(&|bare| bare),
            Self::Third => verb(&|bare| {
                let finite = tokens(language, &bare, 0).first().and_then(|verb| verb.detail(C::Finite));
                finite.map_or_else(|| language.third_person(&bare), str::to_owned)
            }),
            Self::Singular if last.is(C::Plural) => ending(placed(language, &language.singular(&last.text), last.span)),
            Self::Plural if !last.is(C::Plural) => ending(placed(language, &language.plural(&last.text), last.span)),
            Self::Singular | Self::Plural => words,
            Self::Head => vec![last.clone()],
            Self::Core => words.skipping(&[C::Determiner]).to_vec(),
            Self::Apart => placed(language, &words.text().replace('-', " "), words.span()),
            Self::Value => placed(language, &first.value.unwrap_or_default().to_string(), first.span),
            Self::Marked(class) => ending(vec![last.marked(class)]),
            Self::Detail(class) => said(&words, language, first.detail(class).unwrap_or_default(), first.span),
        }
    }
}

fn placed(language: &Language, text: &str, span: Span) -> Vec<Word> {
    // Without a noun after it, a closing article would be taken for a name.
    let mut words = tokens(language, &format!("{text} noun"), 0);
    words.pop();
    words.iter_mut().for_each(|word| Rc::make_mut(word).span = span);
    words
}

/// The reader's own words, spelled in the language of the sentence.
fn said(sentence: &[Word], language: &Language, text: &str, span: Span) -> Vec<Word> {
    let Some(origin) = sentence.iter().find_map(|word| word.origin.as_ref()) else {
        return placed(language, text, span);
    };
    own_words(Some(origin.lexicon), text).iter().map(|word| Rc::new(Token::clone(word).placed(span))).collect()
}

impl Template {
    /// Reads up to the end, or to the bracket that closes it.
    pub fn parse(parts: &mut Peekable<SplitWhitespace>, pattern: &Pattern) -> Option<Self> {
        let changes = |part: &str| part.split('.').skip(1).map(Change::named).collect::<Option<_>>();
        let mut pieces = Vec::new();
        while let Some(part) = parts.next_if(|part| !part.starts_with([']', '}'])) {
            let piece = match (part, part.strip_prefix('$'), pieces.last_mut()) {
                ("[", ..) => Piece::Name(Self::parse(parts, pattern)?, changes(parts.next()?)?),
                ("{", ..) => Piece::Reread(Self::parse(parts, pattern).filter(|_| parts.next().is_some())?),
                (_, Some(taken), _) => Piece::Taken(pattern.position_of(taken.split('.').next()?)?, changes(taken)?),
                (_, None, Some(Piece::Text(text))) => {
                    text.extend([" ", part]);
                    continue;
                }
                _ => Piece::Text(part.to_owned()),
            };
            pieces.push(piece);
        }
        Some(Self(pieces))
    }

    /// Words of its own get an empty span at `place`, which moves on with the words taken.
    pub fn filled(&self, language: &Language, words: &[Word], taken: &[Range<usize>], place: &mut usize) -> Vec<Word> {
        let mut all = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => all.extend(said(words, language, text, Span::new(*place, *place))),
                Piece::Taken(element, changes) => {
                    let mut own = words[taken[*element].clone()].to_vec();
                    if let Some(first) = own.first_mut().filter(|_| taken[*element].start == 0) {
                        *first = first.uncapitalised();
                    }
                    *place = own.last().map_or(*place, |last| last.span.end);
                    all.extend(changes.iter().fold(own, |own, change| change.apply(language, own)));
                }
                Piece::Name(inner, changes) => {
                    let own = vec![Token::joined(&inner.filled(language, words, taken, place))];
                    all.extend(changes.iter().fold(own, |own, change| change.apply(language, own)));
                }
                Piece::Reread(inner) => {
                    let own = inner.filled(language, words, taken, place);
                    all.extend(if own.is_glossed() { own } else { placed(language, &own.text(), own.span()) });
                }
            }
        }
        all
    }
}
