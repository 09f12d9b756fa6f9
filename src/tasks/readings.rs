//! What the page asks of its worker to settle how a sentence is read.

use super::Task;
use crate::Progress;
use crate::project::Source;
use crate::reader::{Marking, Offer, Question};
use crate::text::Span;
use serde::{Deserialize, Serialize};

fn question(source: &Source, span: Span) -> Question<'_> {
    Question { requirements: &source.requirements, contexts: &source.contexts, guidance: &source.guidance, span }
}

/// The readings to pick from for the sentence at this place.
#[derive(Serialize, Deserialize)]
pub struct OfferReadings(pub Source, pub Span);

impl Task for OfferReadings {
    const NAME: &'static str = "offer-readings";
    type Output = Vec<Offer>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Vec<Offer> {
        question(&self.0, self.1).offers()
    }
}

/// What the reader makes of the user's own way to take it.
#[derive(Serialize, Deserialize)]
pub struct TryReading(pub Source, pub Span, pub Draft);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Draft {
    Marked(Marking),
    Worded(String),
}

impl Task for TryReading {
    const NAME: &'static str = "try-reading";
    type Output = Offer;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Offer {
        match &self.2 {
            Draft::Marked(marking) => question(&self.0, self.1).marked(marking),
            Draft::Worded(words) => question(&self.0, self.1).worded(words),
        }
    }
}
