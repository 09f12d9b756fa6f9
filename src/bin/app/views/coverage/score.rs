//! Scoring a suite that the user already has.

use super::goals::{Breakdown, Subject, Totals};
use crate::state::{FeatureState, Selection};
use crate::views::export::ExportButton;
use crate::views::tests::TestTable;
use crate::widgets::{afresh, button, file_button, paged};
use casewright::formats::own_suite::{self, OwnSuite};
use casewright::suite::{Score, Status, Suite, Verdict};
use casewright::tasks::ScoreSuite;
use casewright::text::{counted, listing};
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

#[component]
pub fn Scoring(suite: Arc<Suite>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let workspace = feature.workspace;
    let names: Vec<&str> = suite.fields.iter().map(|field| field.name.as_str()).collect();
    let header = names.join(", ");
    let suite = StoredValue::new(suite);
    let result: RwSignal<Option<Result<(OwnSuite, Score), String>>> = RwSignal::new(None);
    let score = move || {
        result.set(None);
        match own_suite::read(&feature.own_suite.get_untracked(), &suite.get_value()) {
            Err(why) => result.set(Some(Err(why))),
            Ok(own) => {
                let (model, options) = (feature.model.get_untracked(), feature.options.get_untracked());
                workspace.jobs.ask(&ScoreSuite { model, options, tests: own.tests.clone() }, move |answer| {
                    result.try_set(workspace.outcome("scoring the suite", answer).map(|score| Ok((own, score))));
                });
            }
        }
    };
    let on_file = move |name: String, text: Result<String, String>| match text {
        Ok(text) if !result.is_disposed() => {
            feature.type_own_suite(text);
            score();
        }
        other => _ = result.try_set(other.err().map(|why| Err(format!("“{name}” was not opened. {why}")))),
    };
    let report = move || {
        let view = match result.get()? {
            Err(why) => view! { <p class="banner is-error" role="alert">{why}</p> }.into_any(),
            Ok((own, score)) => view! { <Report own score suite=suite.get_value() /> }.into_any(),
        };
        Some(afresh(view))
    };
    view! {
        <section class="scoring">
            <p class="muted">
                "Paste rows from a spreadsheet, CSV or a Markdown table, under a header that names the fields. "
                "Write “rejected” as the result of invalid input."
            </p>
            <textarea
                class="input"
                aria-label="Your tests"
                rows="6"
                wrap="off"
                spellcheck="false"
                placeholder=header
                prop:value=feature.own_suite
                on:input=move |event| feature.type_own_suite(event_target_value(&event))
            ></textarea>
            <div class="row">
                {button("is-primary", "Score", score)}
                {file_button(("", "Open a CSV file"), ".csv,.tsv,.txt,.md", Rc::new(on_file))}
            </div>
        </section>
        {report}
    }
}

#[component]
fn Report(own: OwnSuite, score: Score, suite: Arc<Suite>) -> impl IntoView {
    let count = |status| score.tests.iter().filter(|verdict| verdict.status == status).count();
    let counts = [Status::Wrong, Status::Unusable, Status::Redundant, Status::Needed]
        .into_iter()
        .filter(|&status| count(status) > 0);
    let counts: Vec<String> = counts.map(|status| format!("{} {}", count(status), looks(status).0)).collect();
    let remark = |lead: &str, names: &[String]| {
        let text =
            format!("{lead} {}.", listing(&names.iter().map(|name| format!("“{name}”")).collect::<Vec<_>>(), "and"));
        (!names.is_empty()).then(|| view! { <p class="banner is-warning" role="status">{text}</p> })
    };
    let mut verdicts = score.tests.clone();
    verdicts.sort_by_key(|verdict| looks(verdict.status).2);
    let verdict = |Verdict { id, status, message }| {
        let (word, class, _) = looks(status);
        view! { <li><span><span class="id">{id}</span> " " {message}</span><span class=class>{word}</span></li> }
            .into_any()
    };
    let additions = Arc::new(Suite { fields: suite.fields.clone(), tests: score.additions, ..Suite::default() });
    view! {
        {remark("Columns that match no field were left out:", &own.ignored)}
        {remark("No column was found for", &own.missing)}
        <div class="stats">
            <Totals subject=Subject::Faults reports=&score.coverage.faults />
            <Totals subject=Subject::Goals reports=&score.coverage.goals />
        </div>
        <section aria-label="Verdicts">
            <h3>{format!("Your {}: {}", counted(own.tests.len(), "test"), counts.join(", "))}</h3>
            <ul class="card is-flush rows verdicts" tabindex="0">{paged(verdicts, verdict)}</ul>
        </section>
        <Additions suite=additions />
        <Breakdown title="Planted faults" subject=Subject::Faults reports=&score.coverage.faults foreign=true />
        <Breakdown title="Goals by technique" subject=Subject::Goals reports=&score.coverage.goals foreign=true />
    }
}

#[component]
fn Additions(suite: Arc<Suite>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    if suite.tests.is_empty() {
        return view! { <h3>"No further test is needed."</h3> }.into_any();
    }
    let title = format!("{}: additions", feature.name.get_untracked());
    view! {
        <section class="matrix">
            <div class="row">
                <h3>{format!("{} would complete it", counted(suite.tests.len(), "more test"))}</h3>
                <span class="spacer"></span>
                <ExportButton label="Export additions" extra=(title, suite.clone()) />
            </div>
            <div class="card is-flush"><TestTable label="Additions" suite selection=RwSignal::new(Selection::None) /></div>
        </section>
    }
    .into_any()
}

/// A status as a word, a class and a rank, the most urgent first.
fn looks(status: Status) -> (&'static str, &'static str, u8) {
    match status {
        Status::Wrong => ("wrong", "badge is-error", 0),
        Status::Unusable => ("unusable", "badge is-warning", 1),
        Status::Redundant => ("redundant", "badge", 2),
        Status::Needed => ("needed", "badge is-good", 3),
    }
}
