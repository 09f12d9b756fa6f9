//! What the grammar makes of a sentence.

use super::instruction::Request;
use crate::reader::words::Word;
use crate::text::Span;

#[derive(Clone, Debug)]
pub enum Statement {
    Rules(Vec<Part>),
    Term(Vec<Word>, Logic),
    Never(Logic),
    Test(Logic),
    /// How to test; `None` if it was not understood.
    Instruction(Option<Vec<Request>>),
    /// Introduces a list or a table.
    LeadIn,
    /// An item of a list that was read with the item at this index.
    Joined(usize),
    Prose,
    Foreign,
    TooLong,
    Unknown,
}

/// One condition with its effects.
#[derive(Clone, Debug)]
pub struct Part {
    pub opening: Opening,
    pub condition: Option<Logic>,
    /// "Only if": says what happens where the condition fails.
    pub necessary: bool,
    pub effect: Logic,
    pub effect_words: Vec<Word>,
}

/// How a part ranks against those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Opening {
    #[default]
    Plain,
    Otherwise,
    /// "In all other cases".
    Remaining,
    However,
    Default,
    /// "In that case".
    Same,
}

#[derive(Clone, Debug)]
pub enum Logic {
    Clause(Clause),
    /// Words before a colon, which may be a condition or only a title.
    Label(Vec<Word>),
    Not(Box<Logic>),
    All(Vec<Logic>),
    Any(Vec<Logic>),
    /// "And" beside "or" with nothing to group them; "and" was taken to bind tighter.
    Mixed(Box<Logic>, Groupings),
}

/// What brackets would enclose in each of the two readings.
#[derive(Clone, Debug)]
pub struct Groupings {
    pub and_first: Vec<Span>,
    pub or_first: Vec<Span>,
}

/// A noun phrase has only a subject; an order has none.
#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub subject: Vec<Word>,
    /// The auxiliary verbs.
    pub helpers: Vec<Word>,
    /// The main verb and all that follows, in positive form.
    pub body: Vec<Word>,
    pub negated: bool,
}

impl Clause {
    pub fn noun(words: &[Word]) -> Self {
        Self { subject: words.to_vec(), ..Self::default() }
    }

    pub fn is_noun(&self) -> bool {
        self.helpers.is_empty() && self.body.is_empty()
    }

    pub fn words(&self) -> Vec<Word> {
        [self.subject.as_slice(), &self.helpers, &self.body].concat()
    }
}

impl Logic {
    /// The conjunction of those that are there.
    pub fn all(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let mut parts: Vec<Self> = parts.into_iter().flatten().collect();
        if parts.len() > 1 { Some(Self::All(parts)) } else { parts.pop() }
    }

    pub fn negated_if(self, negated: bool) -> Self {
        if negated { Self::Not(Box::new(self)) } else { self }
    }

    /// Whether it is anything but clauses that all hold.
    pub fn has_alternatives(&self) -> bool {
        match self {
            Self::Clause(_) => false,
            Self::All(parts) => parts.iter().any(Self::has_alternatives),
            _ => true,
        }
    }

    pub fn clauses(&self) -> Vec<&Clause> {
        match self {
            Self::Clause(clause) => vec![clause],
            Self::Label(_) => Vec::new(),
            Self::Not(inner) | Self::Mixed(inner, _) => inner.clauses(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::clauses).collect(),
        }
    }
}

/// What a sentence takes over from the one that introduces its list.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub opening: Opening,
    pub condition: Option<Logic>,
    /// The start of an effect that a bare value completes.
    pub topic: Option<Clause>,
    /// What a bare range is a range of.
    pub measured: Option<Clause>,
    /// Whether no sentence precedes it.
    pub is_first: bool,
}
