//! The procedures as a document, which takes the place of the app while the browser prints.

use super::walk::{lines, precondition};
use super::worded_badge;
use crate::state::FeatureState;
use casewright::runs::{Instruction, Standing, Status, Words, Writer, standings};
use casewright::suite::Test;
use leptos::mount::mount_to;
use leptos::prelude::*;
use std::any::Any;
use std::sync::Arc;

/// For as long as the calling view is shown. `chosen` gives indices into the suite's tests, or `None` for all.
pub fn print_procedures(feature: FeatureState, chosen: impl Fn() -> Option<Arc<Vec<usize>>> + 'static) {
    let mounted = StoredValue::new_local(None::<Box<dyn Any>>);
    // The browser lays the pages out as soon as this returns, before any effect has run.
    let before = window_event_listener_untyped("beforeprint", move |_| {
        let both = document().body().zip(untrack(|| paper(feature, chosen())));
        mounted.set_value(both.map(|(body, paper)| Box::new(mount_to(body, || paper)) as Box<dyn Any>));
    });
    let after = window_event_listener_untyped("afterprint", move |_| mounted.set_value(None));
    on_cleanup(move || [before, after].into_iter().for_each(WindowListenerHandle::remove));
}

fn paper(feature: FeatureState, chosen: Option<Arc<Vec<usize>>>) -> Option<AnyView> {
    let (suite, project) = (feature.suite.get()?, feature.workspace.project.get());
    let own = project.feature(feature.id)?;
    let (writer, run) = (Writer::new(&suite, &own.wording), own.runs.first().filter(|run| !run.results.is_empty()));
    let (words, standings) = (writer.words, standings(run.map(|run| &**run), &suite.tests));
    let is_chosen = |at: &usize| chosen.as_ref().is_none_or(|chosen| chosen.binary_search(at).is_ok());
    let tests = (0..suite.tests.len()).filter(is_chosen).map(|at| test(&writer, &suite.tests[at], &standings[at]));
    let requirements = feature.traced(&suite).into_iter().map(|each| {
        let ids: Vec<&str> =
            each.tests.iter().copied().filter(is_chosen).map(|at| suite.tests[at].id.as_str()).collect();
        let more = if ids.len() > LISTED { " …" } else { "" };
        let tests = ids[..ids.len().min(LISTED)].join(", ") + more;
        view! { <tr><th scope="row">{each.id}</th><td>{each.text}</td><td>{tests}</td></tr> }
    });
    let origin = [
        Some(project.name.clone()),
        run.map(|run| words.run(run)),
        Some(crate::browser::local_time(crate::browser::now() / 1000)),
    ];
    let paper = view! {
        <article class="paper procedure" lang=words.code>
            <h1>{feature.name.get()}</h1>
            <p class="muted">{origin.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</p>
            <h2>{words.requirements}</h2>
            <table class="paper-requirements"><tbody>{requirements.collect_view()}</tbody></table>
            <h2>{words.tests}</h2>
            {tests.collect_view()}
        </article>
    };
    Some(paper.into_any())
}

/// The tests that are named beside a requirement, and the reasons beside a test.
const LISTED: usize = 12;

fn test(writer: &Writer, test: &Test, standing: &Standing) -> AnyView {
    let (procedure, words): (_, &Words) = (writer.procedure(test), writer.words);
    let row = |step: &Instruction| {
        view! {
            <tr>
                <th scope="row">{step.number.clone()}</th>
                <td>{step.action.clone()}</td>
                <td>{lines(words, &step.data)}</td>
                <td>{lines(words, &step.expected)}</td>
                <td class="paper-tick"></td>
            </tr>
        }
    };
    let headings = ["", words.action, words.data, words.expected, ""].map(|text| view! { <th scope="col">{text}</th> });
    let mut reasons: Vec<&str> = test.reasons.iter().take(LISTED).map(|reason| reason.text.as_str()).collect();
    reasons.extend((test.reasons.len() > LISTED).then_some("…"));
    view! {
        <section>
            <div class="row">
                <h3><span class="id">{procedure.id}</span> " " {procedure.title}</h3>
                <span class="muted">{test.requirements.join(", ")}</span>
                <span class="spacer"></span>
                {(standing.status != Status::NotRun).then(|| worded_badge(standing.status, words.standing(standing)))}
            </div>
            {precondition(words, procedure.precondition)}
            <table><thead><tr>{headings}</tr></thead><tbody>{procedure.steps.iter().map(row).collect_view()}</tbody></table>
            {standing.notes.iter().map(|note| view! { <p class="step-note">{note.clone()}</p> }).collect_view()}
            <p class="paper-why muted">{reasons.join(" ")}</p>
        </section>
    }
    .into_any()
}
