//! Which texts of the engine's results are its own words.

use super::Catalogue;
use crate::finding::Finding;
use crate::reader::{Reading, Sentence};
use crate::suite::{Behaviour, Coverage, Score, Suite, Test};
use crate::text::TextEdit;

pub trait Translate {
    fn translate(&mut self, catalogue: &Catalogue);
}

/// In the language of the model.
pub fn translated<T: Translate>(mut result: T, model: &str) -> T {
    Catalogue::of_model(model).into_iter().for_each(|catalogue| result.translate(catalogue));
    result
}

impl Translate for String {
    fn translate(&mut self, catalogue: &Catalogue) {
        *self = catalogue.text(self);
    }
}

impl<T: Translate> Translate for Option<T> {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.iter_mut().for_each(|each| each.translate(catalogue));
    }
}

impl<T: Translate> Translate for Vec<T> {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.iter_mut().for_each(|each| each.translate(catalogue));
    }
}

impl Translate for Finding {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.message.translate(catalogue);
        self.suggestion.translate(catalogue);
        for fix in &mut self.fixes {
            fix.label.translate(catalogue);
            // A replacement is made of the user's own words.
            if let Some(TextEdit::Append(sentence)) = &mut fix.requirements {
                sentence.translate(catalogue);
            }
        }
    }
}

impl Translate for Sentence {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.explanation.translate(catalogue);
    }
}

impl Translate for Reading {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.sentences.translate(catalogue);
        self.inherited.translate(catalogue);
        self.findings.translate(catalogue);
    }
}

impl Translate for Test {
    fn translate(&mut self, catalogue: &Catalogue) {
        if self.hand.title.is_empty() {
            self.title.translate(catalogue);
        }
        self.reasons.iter_mut().for_each(|reason| reason.text.translate(catalogue));
        self.steps.iter_mut().for_each(|step| step.rejection.translate(catalogue));
        self.collisions.translate(catalogue);
    }
}

impl Translate for Coverage {
    fn translate(&mut self, catalogue: &Catalogue) {
        for goal in self.goals.iter_mut().chain(&mut self.faults) {
            goal.text.translate(catalogue);
            goal.kind.translate(catalogue);
        }
    }
}

impl Translate for Behaviour {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.derivation.translate(catalogue);
        self.phases.iter_mut().for_each(|phase| phase.text.translate(catalogue));
        self.missing.iter_mut().for_each(|step| step.reason.translate(catalogue));
    }
}

impl Translate for Suite {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.tests.translate(catalogue);
        self.techniques.iter_mut().for_each(|used| used.why.translate(catalogue));
        self.coverage.translate(catalogue);
        self.behaviour.translate(catalogue);
        self.findings.translate(catalogue);
    }
}

impl Translate for Score {
    fn translate(&mut self, catalogue: &Catalogue) {
        self.tests.iter_mut().for_each(|verdict| verdict.message.translate(catalogue));
        self.coverage.translate(catalogue);
        self.additions.translate(catalogue);
    }
}
