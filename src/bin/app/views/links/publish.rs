//! A feature's states, each to publish or withdraw.

use crate::state::{FeatureState, Links};
use crate::views::editing::Editing;
use crate::widgets::{paged, submitting, text_box};
use casewright::project::links::Offer;
use casewright::project::links::edit::{publish, unpublish};
use casewright::text::listing;
use leptos::prelude::*;

pub fn states() -> AnyView {
    let (feature, links, editing): (FeatureState, Links, _) = (expect_context(), expect_context(), Editing::new());
    let states =
        Memo::new(move |_| links.standings.read().get(&feature.id).map(|own| own.states.clone()).unwrap_or_default());
    // Rows keep their places, and so the focus, when a state is published or withdrawn.
    let names = Memo::new(move |last: Option<&Vec<String>>| {
        let now: indexmap::IndexSet<String> = states.read().iter().map(|state| state.name.clone()).collect();
        let kept = last.filter(|last| last.len() == now.len() && last.iter().all(|name| now.contains(name)));
        kept.cloned().unwrap_or_else(|| now.into_iter().collect())
    });
    let [name, condition, description] = [(); 3].map(|()| RwSignal::new(String::new()));
    let add = submitting(move || {
        if editing
            .commit("publishing a state", |model| publish(model, &name.get(), &condition.get(), &description.get()))
        {
            [name, condition, description].iter().for_each(|text| text.set(String::new()));
        }
    });
    let row = move |own: String| {
        row(editing, Memo::new(move |_| states.read().iter().find(|state| state.name == own).cloned()))
    };
    view! {
        <div class="links">
            <p class="muted">"Other features can start from a published state. The end of each happy path is published unless you withdraw it."</p>
            <ul class="card is-flush rows" aria-label="States" hidden=move || names.read().is_empty()>{move || paged(names.get(), row)}</ul>
            <form class="publish-form" aria-label="Publish or describe a state" on:submit=add>
                {text_box("State", "listed, or a new name", None, name.into(), move |text| name.set(text))}
                {text_box("Condition, for a new name", "items >= 1", None, condition.into(), move |text| condition.set(text))}
                {text_box("Description", "optional", None, description.into(), move |text| description.set(text))}
                <button class="button">"Publish"</button>
            </form>
            {editing.problem()}
        </div>
    }
    .into_any()
}

fn row(editing: Editing, state: Memo<Option<Offer>>) -> AnyView {
    let links: Links = expect_context();
    let name = move || state.get().map(|state| state.name).unwrap_or_default();
    let is_on = move || state.get().is_some_and(|state| state.description.is_some() || state.unreachable);
    let verb = move || if is_on() { "Unpublish" } else { "Publish" };
    let note = move || match state.get()? {
        Offer { unreachable: true, .. } => Some("No steps lead there. See the findings.".to_owned()),
        Offer { description, .. } => description.or(Some("Not published".to_owned())),
    };
    let users = move || {
        let (standings, name) = (links.standings.read(), name());
        let own = standings.get_index_of(&editing.feature.id)?;
        let users = standings
            .iter()
            .filter(|(_, other)| other.uses.iter().any(|used| used.feature == own && used.state == name));
        let users: Vec<String> = users.map(|(id, _)| links.name(*id)).collect();
        (!users.is_empty()).then(|| view! { <span class="note">{format!("Used by {}", listing(&users, "and"))}</span> })
    };
    let toggle = move |_| match (links.current.get(), is_on()) {
        (false, _) => {}
        (true, true) => _ = editing.commit("withdrawing a state", |model| Ok(unpublish(model, &name()))),
        (true, false) => _ = editing.commit("publishing a state", |model| publish(model, &name(), "", "")),
    };
    view! {
        <li>
            <span><b>{name}</b> <span class="muted note">{note}</span> {users}</span>
            <button class="button" aria-label=move || format!("{} {}", verb(), name()) aria-disabled=move || (!links.current.get()).to_string() on:click=toggle>
                {verb}
            </button>
        </li>
    }
    .into_any()
}
