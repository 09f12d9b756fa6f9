//! The Graph tab, which shows the kind of graph that suits the model.

use super::{diagram, graph};
use crate::browser::focus_soon;
use crate::state::FeatureState;
use crate::widgets::picker;
use casewright::views::Outline;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    CauseEffect,
    States,
    Process,
}

#[component]
pub fn GraphTab() -> impl IntoView {
    let model = expect_context::<FeatureState>().model;
    // The first is the usual one.
    let kinds = Memo::new(move |_| match Outline::of(&model.read()) {
        Outline { is_process: true, .. } => vec![Kind::Process, Kind::CauseEffect],
        Outline { has_steps: true, .. } => vec![Kind::States, Kind::CauseEffect],
        _ => vec![Kind::CauseEffect, Kind::States, Kind::Process],
    });
    let chosen = RwSignal::new(None);
    let shown = Memo::new(move |_| kinds.with(|all| chosen.get().filter(|kind| all.contains(kind)).unwrap_or(all[0])));
    let switch = move || {
        let name = |kind: Kind| (kind, ["Cause-effect", "States", "Process"][kind as usize].to_owned());
        let choose = move |kind| {
            chosen.set(Some(kind));
            focus_soon(".graph-kind select");
        };
        let list = move || picker("Kind of graph", kinds.get().into_iter().map(name).collect(), shown.into(), choose);
        view! { <span class="graph-kind">{list}</span> }.into_any()
    };
    let graph = move |kind| match kind {
        Kind::CauseEffect => graph::cause_effect(switch()),
        _ => diagram::diagram(kind == Kind::Process, switch()),
    };
    view! { <For each=move || [shown.get()] key=|kind| *kind children=graph /> }
}
