//! The forms for a step and a flow, and the offer of a missing step. The graph and the States table share them.

use super::editing::*;
use crate::browser::focus_soon;
use crate::state::FeatureState;
use crate::widgets::{Dialog, check_box, close_dialog, part_box, picker, segments, submitting, suggestions};
use casewright::model::behaviour::syntax::Verdict;
use casewright::model::edit::Draft;
use casewright::model::edit::steps::{FlowForm, StepForm};
use casewright::suite::MissingStep;
use casewright::views::diagram::StateTable;
use casewright::views::tasks::FindGaps;
use leptos::prelude::*;
use std::sync::Arc;

pub const REQUIREMENTS: (&str, &str, Option<&str>) = ("Requirements", "such as R1, R2", Some("requirement-ids"));

#[derive(Clone)]
pub enum Link {
    Step(StepForm),
    Flow(FlowForm),
}

/// The model's steps, with what is missing among them.
#[derive(Clone, Copy)]
pub struct Steps {
    pub editing: Editing,
    /// Where guards leave something open, as far as that is known for the model as it is now.
    pub gaps: Memo<Vec<MissingStep>>,
    pub table: Memo<Arc<StateTable>>,
    /// The form that is open.
    pub opened: RwSignal<Option<Link>>,
}

impl Steps {
    pub fn new() -> Self {
        let editing = Editing::new();
        let model = editing.feature.model;
        let whole = Memo::new(move |_| model.get() + &editing.feature.analysis.read().1.precondition);
        let found = worked_out("looking for missing steps", move || FindGaps(whole.get()));
        let gaps = Memo::new(move |_| {
            found.get().filter(|answer| answer.0.0 == *whole.read()).map(|answer| answer.1.clone()).unwrap_or_default()
        });
        let table = Memo::new(move |_| Arc::new(StateTable::new(&model.read(), &gaps.read())));
        Self { editing, gaps, table, opened: RwSignal::default() }
    }

    /// Opens the form of the step or flow that is this statement.
    pub fn open(self, line: usize) {
        let text = self.editing.feature.model.read_untracked();
        self.opened
            .set(StepForm::at(&text, line).map(Link::Step).or_else(|| FlowForm::at(&text, line).map(Link::Flow)));
    }

    /// The buttons that accept, edit or reject a missing step.
    pub fn offer(self, missing: MissingStep, decided: Callback<()>) -> AnyView {
        let group = format!("Missing step {}", missing.action);
        let missing = StoredValue::new(missing);
        let form = move |verdict| StepForm::filling(&missing.read_value(), verdict);
        let decide = move |verdict: Verdict, text: &'static str, title: &'static str| {
            let label = if verdict == Verdict::Impossible { "rejecting a step" } else { "accepting a step" };
            let save =
                move |_| _ = self.editing.commit(label, |text| form(verdict).save(text)).then(|| decided.run(()));
            view! { <button class="button" title=title on:click=save>{text}</button> }
        };
        view! {
            <span class="step-offer" role="group" aria-label=group>
                {decide(Verdict::Refused, "Accept as refused", "Tests check that the action is refused")}
                {decide(Verdict::Accepted, "Accept as no change", "Tests check that the action changes nothing")}
                <button class="button" title="Say what happens" on:click=move |_| self.opened.set(Some(Link::Step(form(Verdict::Accepted))))>"Edit"</button>
                {decide(Verdict::Impossible, "Reject: cannot happen", "It is not tested, and not offered again")}
            </span>
        }
        .into_any()
    }

    /// What opened it may be drawn anew when it saves, so the focus then goes to `home`.
    pub fn dialog(self, home: &'static str) -> AnyView {
        let close = move || {
            self.opened.set(None);
            focus_soon(home);
        };
        let dialog = move |link: Link| {
            let title = match &link {
                Link::Step(form) => ["New step", "Edit step"][usize::from(form.line.is_some())],
                Link::Flow(form) => ["New flow", "Edit flow"][usize::from(form.line.is_some())],
            };
            view! { <Dialog title on_close=close>{untrack(|| link_form(link, self.table.get()))}</Dialog> }
        };
        (move || self.opened.get().map(dialog), move || requirement_ids(self.editing.feature)).into_any()
    }
}

fn requirement_ids(feature: FeatureState) -> AnyView {
    let mut ids: Vec<String> =
        feature.analysis.read().1.reading.sentences.iter().map(|sentence| sentence.requirement.clone()).collect();
    ids.dedup();
    suggestions("requirement-ids", ids)
}

fn link_form(link: Link, table: Arc<StateTable>) -> AnyView {
    let editing = Editing::new();
    let places: Vec<String> = Draft::new(&editing.feature.model.read()).places().into_iter().cloned().collect();
    let (entries, save): (_, Box<dyn Fn() -> bool>) = match link {
        Link::Step(form) => {
            let form = RwSignal::new(form);
            let save = move || editing.commit("saving a step", |text| form.read_untracked().save(text));
            (step_entries(form, places, table.actions.clone()), Box::new(save))
        }
        Link::Flow(form) => {
            let form = RwSignal::new(form);
            let save = move || editing.commit("saving a flow", |text| form.read_untracked().save(text));
            (flow_entries(form, places), Box::new(save))
        }
    };
    view! {
        <form class="field-form" on:submit=submitting(move || _ = save().then(close_dialog))>
            {entries}
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}

/// Chooses some of the places, or none, which `none` puts in words.
fn place_picker(
    label: &'static str,
    none: Option<&str>,
    places: &[String],
    now: Vec<String>,
    set: Box<dyn Fn(Vec<String>)>,
) -> AnyView {
    let mut choices: Vec<(Vec<String>, String)> = none.map(|none| (Vec::new(), none.to_owned())).into_iter().collect();
    choices.extend(places.iter().map(|place| (vec![place.clone()], place.clone())));
    if choices.iter().all(|(own, _)| *own != now) {
        choices.insert(0, (now.clone(), now.join(" or ")));
    }
    picker(label, choices, Signal::stored(now), set)
}

fn step_entries(form: RwSignal<StepForm>, states: Vec<String>, actions: Vec<String>) -> AnyView {
    let (verdict, named) = (Memo::new(move |_| form.read().verdict), !states.is_empty());
    let verdicts = [
        (Verdict::Accepted, "It is accepted"),
        (Verdict::Refused, "It is refused"),
        (Verdict::Impossible, "It cannot happen"),
    ];
    let sources = Box::new(move |sources| form.write().sources = sources);
    let sources = named.then(|| place_picker("In state", Some("every state"), &states, form.get().sources, sources));
    let target = Box::new(move |mut states: Vec<String>| form.write().target = states.pop());
    let target =
        named.then(|| place_picker("Next state", Some("the same"), &states, Vec::from_iter(form.get().target), target));
    view! {
        <div class="entries">{part_box(("Action", "enter the password", Some("step-actions")), form, |form| &mut form.action)} {sources}</div>
        {part_box(("Guard", "none, or such as amount <= balance", None), form, |form| &mut form.guard)}
        <div>{segments("Outcome", &verdicts, verdict.into(), move |verdict| form.write().verdict = verdict)}</div>
        <div class="field-form" hidden=move || verdict.get() != Verdict::Accepted>
            <div class="entries">{part_box(("Updates", "none, or such as attempts += 1", None), form, |form| &mut form.updates)} {target}</div>
        </div>
        <label class="entry" hidden=move || verdict.get() == Verdict::Impossible>
            <span>"Responses, one on each line"</span>
            <textarea class="input" rows="2" placeholder="the dashboard appears" prop:value=form.get().responses on:input=move |event| form.write().responses = event_target_value(&event)></textarea>
        </label>
        <div class="entries">
            {move || (verdict.get() == Verdict::Accepted).then(|| part_box(("Only if, after earlier steps’ updates", "always", None), form, |form| &mut form.condition))}
            {part_box(REQUIREMENTS, form, |form| &mut form.requirements)}
        </div>
        {suggestions("step-actions", actions)}
    }
    .into_any()
}

fn flow_entries(form: RwSignal<FlowForm>, nodes: Vec<String>) -> AnyView {
    let is_else = Memo::new(move |_| form.read().is_else);
    view! {
        <div hidden=is_else>{part_box(("Condition", "none, or such as amount > 1000", None), form, |form| &mut form.guard)}</div>
        {check_box("Else: taken where no other flow’s condition holds", is_else.into(), move |on| form.write().is_else = on)}
        <div class="entries">
            {place_picker("From", None, &nodes, vec![form.get().from], Box::new(move |node| form.write().from = node.concat()))}
            {place_picker("To", None, &nodes, vec![form.get().to], Box::new(move |node| form.write().to = node.concat()))}
        </div>
        <div class="entries">
            {part_box(("Label", "none, or such as timeout", None), form, |form| &mut form.label)}
            {part_box(REQUIREMENTS, form, |form| &mut form.requirements)}
        </div>
    }
    .into_any()
}
