//! The ways in which a sentence could be read, each tried out in its whole text.

use super::{Guidance, Taken};
use crate::reader::language::Language;
use crate::reader::{Context, Sentence, Status, read_guided};
use crate::text::Span;
use serde::{Deserialize, Serialize};

/// The most readings that are offered for a sentence.
const MOST_OFFERS: usize = 8;

/// One way to take a sentence, and what the reader then makes of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    /// `None` leaves it to the reader.
    pub taken: Option<Taken>,
    pub status: Status,
    pub explanation: String,
}

/// The words of a sentence that the user marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    /// Each with whether the effects follow where it does not hold.
    pub causes: Vec<(String, bool)>,
    /// One cause is enough.
    pub any: bool,
    pub effects: Vec<String>,
}

/// How a language writes a rule.
struct Phrasing {
    rule: [&'static str; 2],
    and: &'static str,
    or: &'static str,
    not: &'static str,
    holds: &'static str,
    /// Ends of a sentence before a list, which say that all of its conditions must hold, or any one.
    lists: [&'static str; 2],
    /// What such a sentence may end in already.
    follows: &'static str,
}

const ENGLISH: Phrasing = Phrasing {
    rule: ["If ", ", then "],
    and: " and ",
    or: " or ",
    not: "not ",
    holds: " holds",
    lists: [" all of the following", " any of the following"],
    follows: " the following",
};
const GERMAN: Phrasing = Phrasing {
    rule: ["Wenn ", ", dann "],
    and: " und ",
    or: " oder ",
    not: "nicht ",
    holds: " ist wahr",
    lists: [" alle der folgenden Bedingungen", " eine der folgenden Bedingungen"],
    follows: " die folgenden Bedingungen",
};

/// The sentence at `span` of the requirements.
pub struct Question<'a> {
    pub requirements: &'a str,
    pub contexts: &'a [Context],
    pub guidance: &'a Guidance,
    pub span: Span,
}

impl Question<'_> {
    fn text(&self) -> &str {
        self.requirements.get(self.span.range()).unwrap_or_default()
    }

    fn phrasing(&self) -> &'static Phrasing {
        if Language::of(self.requirements).code == "de" { &GERMAN } else { &ENGLISH }
    }

    /// The sentence before a list, saying that all of its items must hold, or any.
    fn list_readings(&self) -> Vec<String> {
        let Phrasing { lists, follows, .. } = self.phrasing();
        let lead = self.text().strip_suffix(':').map(|lead| lead.split_once(follows).unwrap_or((lead, "")));
        lead.iter().flat_map(|(before, after)| lists.map(|list| format!("{before}{list}{after}:"))).collect()
    }

    /// With the rewordings that would settle what is still in doubt.
    fn attempt(&self, taken: Option<Taken>) -> (Offer, Vec<String>) {
        let mut guidance = self.guidance.clone();
        guidance.choose(self.text(), taken.clone());
        let mut own = read_guided(self.requirements, self.contexts, &guidance).sentences;
        own.retain(|sentence| sentence.span == self.span);
        let has = |status: &Status| own.iter().any(|sentence| sentence.status == *status);
        let status = [Status::Unread, Status::Doubt, Status::Read].into_iter().find(has).unwrap_or(Status::Background);
        let explanation = own.iter().map(|sentence| sentence.explanation.as_str()).collect::<Vec<_>>().join(" ");
        let readings = if let [Sentence { readings, .. }] = &own[..] { readings.clone() } else { Vec::new() };
        (Offer { taken, status, explanation }, readings)
    }

    pub fn worded(&self, words: &str) -> Offer {
        self.attempt(Some(Taken::As(words.trim().to_owned()))).0
    }

    /// The reader's own reading first, then the user's earlier choice and the other meanings.
    pub fn offers(&self) -> Vec<Offer> {
        let chosen = self.guidance.taken(self.text()).filter(|taken| **taken != Taken::Background);
        let mut waiting = std::collections::VecDeque::from_iter([None].into_iter().chain(chosen.cloned().map(Some)));
        let mut all: Vec<Offer> = Vec::new();
        for _ in 0..2 * MOST_OFFERS {
            let Some(taken) = waiting.pop_front().filter(|_| all.len() < MOST_OFFERS) else { break };
            let is_kept = taken.as_ref().is_none_or(|taken| Some(taken) == chosen);
            let (offer, mut further) = self.attempt(taken);
            if offer.taken.is_none() && offer.status == Status::Doubt && further.is_empty() {
                further = self.list_readings();
            }
            let is_new = all.iter().all(|known| known.explanation != offer.explanation);
            // A sentence with two doubts is offered with both of them settled.
            all.extend((is_kept || is_new && further.is_empty() && offer.status != Status::Unread).then_some(offer));
            waiting.extend(further.into_iter().map(|words| Some(Taken::As(words))));
        }
        if all[0].status == Status::Background || all[0].status == Status::Unread {
            let whole = self.marked(&Marking { effects: vec![self.text().to_owned()], ..Marking::default() });
            all.extend(
                all.iter()
                    .all(|known| known.taken != whole.taken)
                    .then_some(whole)
                    .filter(|whole| whole.status == Status::Read),
            );
        }
        all
    }

    /// The marked words as a rule: with their meaning where the reader knows it, and else word for word.
    pub fn marked(&self, marking: &Marking) -> Offer {
        let mut first = None;
        for literal in [[false, false], [false, true], [true, false], [true, true]] {
            let offer = self.worded(&marking.sentence(self.phrasing(), literal));
            if offer.status == Status::Read {
                return offer;
            }
            first.get_or_insert(offer);
        }
        first.expect("there was an attempt")
    }
}

impl Marking {
    /// `literal` says whether the causes, and the effects, are quoted, so that nothing is made of their words.
    fn sentence(&self, phrasing: &Phrasing, literal: [bool; 2]) -> String {
        let part = |words: &str, is_quoted: bool| {
            let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
            let words = words.trim_end_matches([',', '.', ';', ':', '!', '?']);
            if is_quoted { format!("“{}”", words.replace(['“', '”'], "\"")) } else { words.to_owned() }
        };
        if self.causes.is_empty() {
            return format!(
                "{}{}.",
                self.effects.iter().map(|words| part(words, true)).collect::<Vec<_>>().join(phrasing.and),
                phrasing.holds
            );
        }
        let cause = |(words, negated): &(String, bool)| match (negated, self.causes.len()) {
            (false, 1) => part(words, literal[0]),
            _ => format!("{}({})", if *negated { phrasing.not } else { "" }, part(words, literal[0])),
        };
        let causes =
            self.causes.iter().map(cause).collect::<Vec<_>>().join(if self.any { phrasing.or } else { phrasing.and });
        let effects = self.effects.iter().map(|words| part(words, literal[1])).collect::<Vec<_>>().join(phrasing.and);
        format!("{}{causes}{}{effects}.", phrasing.rule[0], phrasing.rule[1])
    }
}
