//! An English message with slots, and the texts that it matches.

/// What a slot holds, by the mark between its braces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// `{}`: the user's words, which stay as they are.
    Own,
    /// `{*}`: the same, to the end of the message however many sentences follow.
    Rest,
    /// `{@}`: one word of the user's.
    Word,
    /// `{#}`
    Digits,
    /// `{,}`: digits, to be written with the language's own marks.
    Number,
    /// `{~}`: words of ours.
    Worded,
    /// `{^}`: the same, in a subordinate clause.
    Subordinate,
    /// `{=}`: the same, in whichever kind of clause the whole is.
    Alike,
}

const MARKS: [(&str, Slot); 7] = [
    ("*", Slot::Rest),
    ("@", Slot::Word),
    ("#", Slot::Digits),
    (",", Slot::Number),
    ("~", Slot::Worded),
    ("^", Slot::Subordinate),
    ("=", Slot::Alike),
];

pub struct Pattern {
    /// One before each slot, and one after the last.
    literals: Vec<String>,
    pub slots: Vec<Slot>,
}

impl Pattern {
    pub fn new(key: &str) -> Self {
        let mut pattern = Self { literals: Vec::new(), slots: Vec::new() };
        for (at, part) in key.replace('¦', "").split(['{', '}']).enumerate() {
            if at % 2 == 0 {
                pattern.literals.push(part.to_owned());
            } else {
                pattern.slots.push(MARKS.iter().find(|(mark, _)| *mark == part).map_or(Slot::Own, |(_, slot)| *slot));
            }
        }
        pattern
    }

    /// How much of a text that it matches is fixed.
    pub fn weight(&self) -> usize {
        self.literals.iter().map(String::len).sum()
    }

    pub fn ends(&self) -> [u8; 2] {
        ends(&self.literals[0], &self.literals[self.literals.len() - 1])
    }

    /// What stands in each slot. Only the first letter of a sentence can differ in case.
    pub fn matched<'a>(&self, text: &'a str, is_sentence: bool) -> Option<Vec<&'a str>> {
        let (first, others) = self.literals.split_first()?;
        let (start, rest) = text.split_at_checked(first.len())?;
        let is_same = start == first
            || is_sentence
                && start.eq_ignore_ascii_case(first)
                && start.as_bytes().get(1..) == first.as_bytes().get(1..);
        let could_fit = is_same
            && others.last().is_none_or(|last| rest.ends_with(last))
            && others.iter().all(|it| rest.contains(it));
        let mut found = Vec::new();
        (could_fit && fill(&self.slots, others, rest, &mut found)).then_some(found)
    }
}

/// The first byte of one text, in lower case, and the last of another; 0 where it is empty.
pub fn ends(first: &str, last: &str) -> [u8; 2] {
    [first.bytes().next().unwrap_or_default().to_ascii_lowercase(), last.bytes().next_back().unwrap_or_default()]
}

/// Each slot takes as little as it can.
fn fill<'a>(slots: &[Slot], literals: &[String], text: &'a str, found: &mut Vec<&'a str>) -> bool {
    let Some((slot, literal)) = slots.first().zip(literals.first()) else { return text.is_empty() };
    let suits = |own: &str| match slot {
        Slot::Digits | Slot::Number => own.chars().all(|letter| letter.is_ascii_digit() || "-.,".contains(letter)),
        Slot::Word => !own.contains(' '),
        _ => true,
    };
    let mut places = outside_marks(text).chain([text.len()]).filter(|at| *at > 0 && text[*at..].starts_with(literal));
    places.any(|at| {
        found.push(&text[..at]);
        let is_overrun = *slot != Slot::Rest && text[..at].matches('”').count() > text[..at].matches('“').count();
        let fits =
            suits(&text[..at]) && !is_overrun && fill(&slots[1..], &literals[1..], &text[at + literal.len()..], found);
        found.truncate(found.len() - usize::from(!fits));
        fits
    })
}

/// The positions that are in no quotation and no brackets, up to one that closes a mark from before the text.
pub fn outside_marks(text: &str) -> impl Iterator<Item = usize> {
    const PAIRS: [(char, char); 5] = [('“', '”'), ('„', '“'), ('"', '"'), ('(', ')'), ('`', '`')];
    let (mut open, mut is_over) = (Vec::new(), false);
    let each = move |(at, letter): (usize, char)| {
        let is_outside = open.is_empty();
        if is_over {
            return None;
        } else if open.pop_if(|closing| *closing == letter).is_none() {
            is_over = is_outside && (letter == '”' || letter == ')');
            open.extend(PAIRS.iter().find(|(opening, _)| *opening == letter).map(|(_, closing)| *closing));
        }
        Some(is_outside.then_some(at))
    };
    text.char_indices().map_while(each).flatten()
}
