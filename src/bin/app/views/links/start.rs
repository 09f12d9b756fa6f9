//! Picking the published state that a feature starts from.

use crate::state::{FeatureState, Links};
use crate::widgets::paged;
use casewright::model::edit::key;
use casewright::project::Id;
use casewright::project::links::edit::start_from;
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
struct Choice {
    feature: Id,
    state: String,
    description: String,
}

pub fn choices() -> AnyView {
    let (feature, links): (FeatureState, Links) = (expect_context(), expect_context());
    let all = Memo::new(move |_| {
        let standings = links.standings.read();
        let others = standings.iter().filter(|(id, _)| **id != feature.id);
        let states = others.flat_map(|(id, standing)| standing.states.iter().map(move |state| (*id, state)));
        let choices = states.filter_map(|(feature, state)| {
            Some(Choice { feature, state: state.name.clone(), description: state.description.clone()? })
        });
        choices.collect::<Vec<_>>()
    });
    let own = Memo::new(move |_| {
        let standings = links.standings.read();
        let own = standings.get(&feature.id).cloned().unwrap_or_default();
        let used = own.uses.into_iter().filter_map(|used| Some((*standings.get_index(used.feature)?.0, used.state)));
        (used.collect::<Vec<_>>(), own.problems)
    });
    let pick = move |choice: Option<&Choice>| {
        let start = choice.map(|Choice { feature, state, .. }| {
            // Without the feature's name, the line survives a renaming.
            let shared = all.read_untracked().iter().filter(|other| key(&other.state) == key(state)).count() > 1;
            (state.clone(), shared.then(|| untrack(|| links.name(*feature))))
        });
        feature.edit_model("choosing the starting state", start_from(&feature.model.get_untracked(), start));
    };
    let row = move |choice: Choice| {
        let (this, label) = ((choice.feature, choice.state.clone()), choice.clone());
        view! {
            <li>
                <label class="check">
                    <input type="radio" name="start" prop:checked=move || own.read().0.contains(&this) on:change=move |_| pick(Some(&choice)) />
                    <span>
                        <b>{label.state}</b> " of " {links.name(label.feature)}
                        <span class="muted note">{label.description}</span>
                    </span>
                </label>
            </li>
        }
        .into_any()
    };
    let problems = move || {
        own.get().1.into_iter().map(|text| view! { <p class="edit-problem" role="alert">{text}</p> }).collect_view()
    };
    let none = move || match links.current.get() {
        true => "No other feature publishes a state yet. Features with states or a process do.",
        false => "Looking for published states…",
    };
    view! {
        <div class="links">
            <p class="muted">"Each test begins with the steps that lead to this state, and keeps the values that they leave."</p>
            {problems}
            <ul class="card is-flush rows" aria-label="Starting states">
                <li>
                    <label class="check">
                        <input type="radio" name="start" prop:checked=move || own.read().0.is_empty() && own.read().1.is_empty() on:change=move |_| pick(None) />
                        "The feature's own start"
                    </label>
                </li>
                {move || paged(all.get(), row)}
            </ul>
            {move || all.read().is_empty().then(|| view! { <p class="muted">{none}</p> })}
        </div>
    }
    .into_any()
}
