//! What the rows cover, what they lost, and what no row can hold.

use super::{Matrix, Page, heat_map};
use crate::widgets::{Empty, afresh, button, paged};
use casewright::suite::{Combinations, Impossible, Outcome, Technique};
use casewright::text::grouped;
use leptos::prelude::*;
use std::sync::Arc;

/// What generating could not do: a refused product, a dropped seed row, or a required row that is impossible.
pub fn remarks(matrix: Matrix) -> Option<AnyView> {
    let feature = matrix.feature;
    let suite = feature.suite.get().filter(|_| !feature.stale.get() && feature.analysed.get())?;
    let analysis = feature.analysis.get();
    let own = suite
        .findings
        .iter()
        .filter(|finding| analysis.1.findings.iter().all(|known| known.message != finding.message));
    let own = own.map(|finding| format!("{} {}", finding.message, finding.suggestion.as_deref().unwrap_or_default()));
    let unmet = suite
        .coverage
        .goals
        .iter()
        .filter(|goal| goal.technique == Technique::Requested && matches!(goal.outcome, Outcome::Impossible(_)));
    let all: Vec<String> = own
        .chain(unmet.map(|goal| format!("A required row is impossible under the constraints: {}.", goal.text)))
        .collect();
    let lines = all.iter().map(|text| view! { <li>{text.clone()}</li> }).collect_view();
    (!all.is_empty()).then(|| {
        view! { <ul class="matrix-remarks" aria-label="Remarks on the rows" tabindex="0">{lines}</ul> }.into_any()
    })
}

/// The line of figures under every page.
pub fn summary(matrix: Matrix) -> AnyView {
    let feature = matrix.feature;
    let Some(report) = matrix.report.get() else {
        let text = move || match (feature.suite.read().is_some(), feature.explained.get()) {
            _ if matrix.table.read().parameters.is_empty() => "Add parameters, then press Generate.",
            (true, true) if feature.suite.read().as_ref().is_some_and(|suite| suite.tests.is_empty()) => {
                "There are no rows."
            }
            (true, true) => "These tests have no combinations. Choose a strength, then press Generate.",
            (true, false) => "The saved tests are being checked.",
            _ => "Press Generate to build the table.",
        };
        return view! { <div class="toolbar is-foot muted">{text}</div> }.into_any();
    };
    let figure = |value: String, label: &'static str| view! { <span class="figure"><b>{value}</b> " " <span>{label}</span></span> };
    let (count, lost) = (report.rows.len() as u64, report.possible.saturating_sub(report.covered));
    let link = move |count: u64, what: &str, class: &'static str| {
        (count > 0).then(|| view! { <button class=class on:click=move |_| matrix.page.set(Page::Coverage)>{format!("{} {what}", grouped(count))}</button> })
    };
    let can_shrink = !report.optimal && lost == 0;
    view! {
        <div class="toolbar is-foot matrix-summary">
            <div class="figures" role="status" aria-label="Summary of combinations">
                {figure(grouped(count), if count == 1 { "row" } else { "rows" })}
                {report.uncut.map(|uncut| figure(grouped(uncut as u64), "before the cut"))}
                {if report.optimal {
                    view! { <span class="badge is-good" title="No table that covers them all has fewer rows.">"optimal"</span> }.into_any()
                } else {
                    view! { <span title="No table that covers them all has fewer rows.">{figure(grouped(report.lower_bound as u64), "is the lower bound")}</span> }.into_any()
                }}
                {figure(format!("{} of {}", grouped(report.covered), grouped(report.possible)), "combinations")}
                {move || feature.improving.get().then(|| view! { <span class="badge">"still improving"</span> })}
            </div>
            {link(lost, "lost", "badge is-warning")}
            {link(report.impossible_count, "impossible", "badge")}
            <span class="spacer"></span>
            <button
                class="button is-quiet"
                hidden=move || !can_shrink || feature.improving.get()
                title="Generate keeps the rows that still serve. This searches again from nothing."
                on:click=move |_| feature.workspace.regenerate(vec![feature.id], casewright::Mode::Optimise)
            >
                "Look for fewer rows"
            </button>
            {button("", "Show the rows", move || feature.workspace.tab.set("Tests"))}
        </div>
    }
    .into_any()
}

pub fn section(matrix: Matrix) -> AnyView {
    let picked = RwSignal::new((0, 1));
    let body = move || {
        match matrix.report.get() {
        None => view! { <Empty title="No combinations yet"><p>"Generate the tests to see which pairs they cover."</p></Empty> }.into_any(),
        Some(report) => view! { {(report.parameters.len() > 1).then(|| heat_map::section(matrix, report.clone(), picked))} {lists(matrix, report)} }.into_any(),
    }
    };
    (move || afresh(body())).into_any()
}

fn lists(matrix: Matrix, report: Arc<Combinations>) -> AnyView {
    let list = |title: &'static str, hint, (listed, count): (usize, u64), lines: AnyView| {
        let rest = count.checked_sub(listed as u64).filter(|rest| *rest > 0);
        let rest = rest.map(|rest| view! { <p class="muted">{format!("{} more are not listed.", grouped(rest))}</p> });
        (count > 0).then(|| view! { {matrix.heading(title, hint, Vec::new())} <ul class="statement-list" aria-label=title>{lines}</ul> {rest} })
    };
    let (first, second) = (report.clone(), report.clone());
    let lost = paged(report.lost.clone(), move |values| {
        view! { <li><span class="statement">{first.describe(&values)}</span></li> }.into_any()
    });
    let impossible = paged(report.impossible.clone(), move |each| {
        view! { <li><span class="statement">{second.describe(&each.values)}</span><span class="statement muted">{reason(&each, &matrix.table.read_untracked())}</span></li> }.into_any()
    });
    view! {
        {list("Lost combinations", "These are possible, but no row that was kept has them.", (report.lost.len(), report.possible.saturating_sub(report.covered)), lost.into_any())}
        {list("Impossible combinations", "No row can have these, because of the constraints beside them.", (report.impossible.len(), report.impossible_count), impossible.into_any())}
    }
    .into_any()
}

/// The constraints in the words of the table, as long as it still has them.
pub fn reason(impossible: &Impossible, table: &casewright::views::combinations::Table) -> String {
    let words = |written: &String| {
        let own = table.constraints.iter().find(|constraint| {
            written
                .split_once("never ")
                .is_some_and(|(_, formula)| formula.replace('"', "") == constraint.formula.replace('"', ""))
        });
        own.map_or(written.clone(), |own| own.sentence.clone())
    };
    let ids = if impossible.requirements.is_empty() {
        String::new()
    } else {
        format!(" ({})", impossible.requirements.join(", "))
    };
    impossible.constraints.iter().map(words).collect::<Vec<_>>().join("; ") + &ids
}
