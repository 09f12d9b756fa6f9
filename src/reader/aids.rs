//! What the reader knows of text, for those who bring a reading of their own.

use super::language::{Class as C, Language};
use super::layout::{self, Form};
use super::report::wording;
use super::tokens::own_words;
use super::words::{AUXILIARIES, Word};
use crate::model::syntax::{Branch, Lead, RuleSyntax, StatementKind};
use crate::text::Span;
use rust_decimal::Decimal;
use std::collections::BTreeSet;

/// Stands for "not" and its like in a gist.
pub const NEGATION: &str = "¬";

/// A heading, a sentence, a list item or a table row.
pub struct Part {
    /// Of its requirement. A line that only looks like a heading gets H1, H2, …, and one that is marked as one none.
    pub id: String,
    pub span: Span,
    /// The heading, lead-in or table header that it stands under.
    pub lead: Option<Span>,
}

pub fn outline(text: &str) -> Vec<Part> {
    let items = layout::items(Language::of(text), text);
    let given: BTreeSet<String> = items.iter().map(|item| item.id.to_uppercase()).collect();
    let mut free = (1_u32..).map(|count| format!("H{count}")).filter(|id| !given.contains(id));
    let mut header = None;
    let part = |item: &layout::Item| {
        let lead = match item.shape {
            Form::Row(_) => header,
            _ => item.parent.map(|at| items[at].span),
        };
        if matches!(item.shape, Form::Header(_)) {
            header = Some(item.span);
        }
        let is_guessed = item.id.is_empty() && !text[..item.span.start].trim_end_matches([' ', '\t']).ends_with('#');
        Part { id: if is_guessed { free.next().unwrap_or_default() } else { item.id.clone() }, span: item.span, lead }
    };
    items.iter().map(part).collect()
}

pub fn context_id(name: &str) -> String {
    super::context_id(name)
}

/// The words of a text's language, if the reader knows it; else those of English.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static Language);

impl Vocabulary {
    pub fn of(text: &str) -> Self {
        Self(Language::of(text))
    }

    /// The numbers that a text states, in digits or in words such as "twelve" and "half".
    pub fn numbers(self, text: &str) -> Vec<Decimal> {
        let of_word = |word: &Word| {
            let ratio: Vec<Decimal> =
                word.detail(C::Factor).into_iter().flat_map(|ratio| ratio.split('/')).flat_map(str::parse).collect();
            let share = if let [top, bottom] = ratio[..] { top.checked_div(bottom) } else { None };
            let place = word.detail(C::Ordinal).and_then(|place| place.parse().ok());
            [word.value, share, share.map(|share| share * Decimal::ONE_HUNDRED), place]
                .into_iter()
                .flatten()
                .chain(ratio)
        };
        own_words(self.0.lexicon, text).iter().flat_map(of_word).collect()
    }

    /// The stems of the words that carry a name's meaning.
    pub fn gist(self, name: &str) -> BTreeSet<String> {
        let stem = |word: &Word| match word {
            _ if word.is_any(&[C::Not, C::No]) => Some(NEGATION.to_owned()),
            _ if word.is_any(&AUXILIARIES) || word.is_any(&[C::Determiner, C::Of]) => None,
            _ => Some(word.stem.clone()),
        };
        let all: BTreeSet<String> = own_words(self.0.lexicon, name).iter().filter_map(stem).collect();
        if all.is_empty() { BTreeSet::from([name.to_lowercase()]) } else { all }
    }
}

/// A statement in plain words.
pub fn in_words(statement: &StatementKind) -> String {
    match statement {
        StatementKind::Field(field) => wording::field(field),
        StatementKind::Rule(rule) => {
            let branch = |(at, branch): (usize, &Branch)| {
                let lead = if at == 0 { rule.lead } else { Lead::Else };
                wording::statement(&StatementKind::Rule(RuleSyntax { lead, branches: vec![branch.clone()] }))
            };
            rule.branches.iter().enumerate().map(branch).collect::<Vec<_>>().join("; ")
        }
        other => wording::statement(other),
    }
}
