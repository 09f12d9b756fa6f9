//! How much is automated, and what to record next.

use super::session::Session;
use crate::views::export::ExportButton;
use crate::widgets::{afresh, button, paged};
use casewright::automation::{Gap, Kind, Recording, Scope, Survey};
use casewright::text::counted;
use leptos::prelude::*;

pub fn view(session: Session) -> AnyView {
    let summary = move || {
        let Survey { tests, automated_tests, skipped_tests, steps, automated_steps, recordings, .. } =
            *session.survey.read();
        let verb = if recordings == 1 { "automates" } else { "automate" };
        let skipped = if skipped_tests > 0 { format!(", and {skipped_tests} skipped") } else { String::new() };
        let (recordings, steps, tests) =
            (counted(recordings, "recording"), counted(steps, "step"), counted(tests, "test"));
        format!("{recordings} {verb} {automated_steps} of {steps}. Ready: {automated_tests} of {tests}{skipped}.")
    };
    view! {
        <section class="card" aria-label="Automation of the feature">
            <div class="automation-head">
                <p role="status" aria-label="Automated steps">{summary}</p>
                <ExportButton label="Export to Playwright" format="playwright" />
            </div>
            <progress aria-hidden="true" max=move || session.survey.read().steps.max(1) value=move || session.survey.read().automated_steps></progress>
            {move || afresh(to_do(session, session.survey.get()))}
        </section>
    }
    .into_any()
}

fn to_do(session: Session, Survey { next, gaps, unused, .. }: Survey) -> AnyView {
    let show = move |test: String, class| button(class, format!("Show {test}"), move || session.run.go_to(&test));
    let next = next.map(|(test, steps)| {
        let text = format!("Record {test} next: it would supply {}.", counted(steps, "step"));
        let button = show(test.clone(), "is-quiet");
        view! { <div class="automation-head"><p>{text}</p> <span hidden=move || session.run.test.read().id == test>{button}</span></div> }
    });
    let item =
        |text: String, button: AnyView| view! { <li class="automation-head"><p>{text}</p> {button}</li> }.into_any();
    let list = |title: String, items: AnyView| view! { <details><summary>{title}</summary><ul>{items}</ul></details> };
    let gap =
        move |Gap { text, steps, test }| item(format!("{text} ({})", counted(steps, "step")), show(test, "is-quiet"));
    let id = session.run.feature.id;
    let spare = move |at: usize| {
        let name = session.planner.get_untracked().automation(id).recordings.get(at).map(name).unwrap_or_default();
        item(
            name,
            button("is-quiet", "Delete", move || {
                session.change(id, "deleting a recording", |own| _ = own.recordings.remove(at))
            }),
        )
    };
    let gaps =
        (!gaps.is_empty()).then(|| list(format!("Still to record ({})", gaps.len()), paged(gaps, gap).into_any()));
    let unused = (!unused.is_empty())
        .then(|| list(format!("Recordings that no test uses ({})", unused.len()), paged(unused, spare).into_any()));
    view! { {next} {gaps} {unused} }.into_any()
}

pub fn name(recording: &Recording) -> String {
    let subject = match recording.kind {
        Kind::Start => "the start".to_owned(),
        Kind::Refusal => format!("the refusal of “{}”", recording.name),
        _ => format!("“{}”", recording.name),
    };
    match &recording.scope {
        Scope::All => format!("The recording of {subject}"),
        Scope::Refused => format!("The recording of {subject}, where it is refused"),
        Scope::Own { test, .. } => format!("The recording of {subject} in {test}"),
    }
}
