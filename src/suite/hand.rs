//! What a user did to a test by hand, and how it is laid over what the engine works out.

use super::edited::Edited;
use super::generate::value_of;
use super::types::*;
use crate::model::Model;
use crate::model::syntax::Type;
use crate::suite::steps::{is_one_step, outcome, own};
use serde::{Deserialize, Serialize};

/// A test with any of these is never removed by regeneration. Steps are counted from 0, after the precondition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hand {
    /// Its actions and inputs stay as they are.
    pub pinned: bool,
    /// In place of the engine's title.
    pub title: String,
    pub note: String,
    /// Steps, each with an input that does not matter there.
    pub irrelevant: Vec<(usize, String)>,
    /// The results that stay as the test has them, whatever the model gives.
    pub results: Vec<Stated>,
    /// The user's own words in its procedure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub procedure: Option<Box<Edited>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stated {
    pub step: usize,
    /// `None` for whether the step is accepted.
    pub name: Option<String>,
    /// What the model gave when the user chose their own result all the same.
    pub despite: Option<String>,
    /// What the model gives; `None` where it leaves the result open.
    pub model: Option<String>,
}

impl Hand {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn states(&self, step: usize, name: Option<&str>) -> bool {
        self.results.iter().any(|stated| stated.step == step && stated.name.as_deref() == name)
    }

    /// Settles each collision over a result in favour of the user's.
    pub fn confirm(&mut self) {
        self.results.iter_mut().for_each(|stated| stated.despite.clone_from(&stated.model));
    }

    /// Settles each of them in favour of the model's. With the outcome of a step go all its results.
    pub fn give_way(&mut self) {
        let colliding: Vec<Stated> = self.results.extract_if(.., |stated| stated.collides()).collect();
        self.results.retain(|stated| !colliding.iter().any(|other| other.name.is_none() && other.step == stated.step));
    }
}

impl Stated {
    pub fn new(step: usize, name: Option<&str>) -> Self {
        Self { step, name: name.map(str::to_owned), ..Self::default() }
    }

    pub fn collides(&self) -> bool {
        self.model.is_some() && self.model != self.despite
    }

    /// What the test says and what the model says, if they differ.
    fn readings(&self, written: &[Step], actual: &[Step]) -> Option<(String, Option<String>)> {
        let (written, actual) = (written.get(self.step)?, actual.get(self.step)?);
        let Some(name) = &self.name else {
            return (written.valid != actual.valid)
                .then(|| (outcome(written).to_owned(), Some(outcome(actual).to_owned())));
        };
        let shown = |value: Option<&Value>| value.map_or_else(|| "nothing".to_owned(), ToString::to_string);
        let (own, right) = (written.expected.get(name), actual.expected.get(name));
        let agrees = own.zip(right).map_or(own == right, |(own, right)| own.agrees(right));
        (!agrees).then(|| (shown(own), (!actual.undetermined.contains(name)).then(|| shown(right))))
    }
}

impl Test {
    /// The test pinned, with all its results as they are.
    pub fn held(mut self) -> Self {
        let results = own(&self).iter().enumerate().flat_map(|(at, step)| {
            let names = step.expected.keys().map(|name| Some(name.as_str())).chain([None]);
            names.map(move |name| Stated::new(at, name))
        });
        let results: Vec<Stated> = results.filter(|each| !self.hand.states(each.step, each.name.as_deref())).collect();
        self.hand.results.extend(results);
        self.hand.pinned = true;
        self
    }

    /// Whether all that the test expects is in `actual`, the steps that the model gives for it.
    pub(crate) fn is_borne_out(&self, actual: &[Step]) -> bool {
        let holds = |(written, actual): (&Step, &Step)| {
            let same =
                |(name, own): (&str, &Value)| value_of(&actual.expected, name).is_some_and(|right| own.agrees(right));
            written.valid == actual.valid && written.expected.iter().map(|(name, own)| (name.as_str(), own)).all(same)
        };
        own(self).len() == actual.len() && own(self).iter().zip(actual).all(holds)
    }

    /// Whether a result that was set by hand contradicts `actual`. Such a test shows nothing about the model.
    pub(crate) fn contradicts(&self, actual: &[Step]) -> bool {
        self.hand
            .results
            .iter()
            .filter_map(|stated| stated.readings(own(self), actual))
            .any(|(_, model)| model.is_some())
    }

    /// Gives a test that the engine has worked out all that the user did to it, as `written` has it.
    pub(crate) fn take_over(&mut self, written: &Test, model: &Model) {
        let first = self.steps.len() - own(self).len();
        for (step, old) in self.steps[first..].iter_mut().zip(own(written)) {
            keep_wording(model, &mut step.inputs, &old.inputs);
        }
        if written.hand.is_empty() {
            return;
        }
        let actual = own(self).to_vec();
        self.hand = Hand { results: Vec::new(), ..written.hand.clone() };
        self.hand.irrelevant.retain(|(at, name)| actual.get(*at).is_some_and(|step| step.inputs.contains_key(name)));
        for (at, name) in &self.hand.irrelevant {
            let marked = &mut self.steps[first + at].irrelevant;
            marked.extend((!marked.contains(name)).then(|| name.clone()));
        }
        for stated in &written.hand.results {
            let Some((mine, model)) = stated.readings(own(written), &actual) else { continue };
            let (step, old) = (&mut self.steps[first + stated.step], &own(written)[stated.step]);
            // Where the outcome itself is in dispute, the model's results are about another case.
            if stated.name.is_some() && old.valid != actual[stated.step].valid && written.hand.states(stated.step, None)
            {
                self.hand.results.push(Stated::new(stated.step, stated.name.as_deref()));
                continue;
            }
            set_result(step, old, stated.name.as_ref());
            let place = if is_one_step(step) { String::new() } else { format!(" in step {}", stated.step + 1) };
            let what = stated.name.as_ref().map_or_else(|| "The outcome".to_owned(), |name| format!("“{name}”"));
            let text = match &model {
                Some(model) => format!("{what}{place} was set to {mine} by hand, but the requirements give {model}."),
                None => format!("{what}{place} was set to {mine} by hand. The requirements leave it open."),
            };
            let stated = Stated { model, ..stated.clone() };
            self.collisions.extend(stated.collides().then(|| text.clone()));
            self.reasons.insert(0, Reason::manual(text));
            self.hand.results.push(stated);
        }
        self.show_wording();
    }

    /// A test that the model cannot work out, and that the user's work on it keeps in the suite.
    pub(crate) fn stranded(mut self, why: &str) -> Self {
        let text = format!("It does not fit the requirements. {why}");
        (self.title, self.reasons, self.collisions) =
            ("Kept by hand".to_owned(), vec![Reason::manual(text.clone())], vec![text]);
        self.show_wording();
        self
    }

    fn show_wording(&mut self) {
        if !self.hand.title.is_empty() {
            self.title.clone_from(&self.hand.title);
        }
        if !self.hand.note.is_empty() {
            self.reasons.insert(0, Reason::manual(format!("Note: {}", self.hand.note)));
        }
        if self.reasons.is_empty() {
            self.reasons.push(Reason::manual("The other tests show all that this one does.".to_owned()));
        }
    }
}

impl Reason {
    fn manual(text: String) -> Self {
        Self { technique: Technique::Manual, text, input: None }
    }
}

/// That an input was marked as irrelevant, and is not.
pub(crate) fn matters(name: &str) -> String {
    format!("“{name}” was marked as irrelevant by hand, but the results depend on it.")
}

/// The engine knows a text by its length, and an unlisted choice as just that, so the test's own words stay.
fn keep_wording(model: &Model, inputs: &mut Values, written: &Values) {
    for (name, value) in inputs.iter_mut() {
        let Some(old) = written.get(name).filter(|old| *old != value) else { continue };
        let Some((at, field)) = model.fields.iter().enumerate().find(|(_, field)| field.name == *name) else {
            continue;
        };
        let is_free = matches!(field.kind, Type::Text(_))
            || !field.choices().is_empty() && !field.choices().contains(&value.to_string());
        if is_free && model.position_of(at, old) == model.position_of(at, value) {
            value.clone_from(old);
        }
    }
}

fn set_result(step: &mut Step, written: &Step, name: Option<&String>) {
    let Some(name) = name else {
        let Step { valid, expected, responses, .. } = written.clone();
        *step = Step { valid, expected, responses, rejection: None, undetermined: Vec::new(), ..step.clone() };
        return;
    };
    for names in [&mut step.responses, &mut step.undetermined, &mut step.approximate] {
        names.retain(|each| each != name);
    }
    match written.expected.get(name) {
        Some(value) => _ = step.expected.insert(name.clone(), value.clone()),
        None => _ = step.expected.shift_remove(name),
    }
    step.responses.extend(written.responses.iter().filter(|each| *each == name).cloned());
}
