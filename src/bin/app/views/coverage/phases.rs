//! The three phases in which sequences are chosen.

use crate::widgets::TestChip;
use casewright::suite::{Behaviour, Phase};
use leptos::prelude::*;

/// A phase names this many of its tests.
const NAMED: usize = 8;

pub fn phases(behaviour: &Behaviour) -> impl IntoView + use<> {
    let row = |phase: &Phase| {
        let chips = phase.tests.iter().take(NAMED).map(|id| view! { <TestChip id=id.clone() /> }).collect_view();
        let rest = (phase.tests.len() > NAMED).then(|| format!("+{}", phase.tests.len() - NAMED));
        view! {
            <li>
                <span><b>{phase.name.clone()}</b> " " {phase.text.clone()} " " <span class="chips">{chips} {rest}</span></span>
                <span class="muted">{format!("{} of {} covered", phase.covered, phase.possible)}</span>
            </li>
        }
    };
    view! {
        <section aria-label="Phases">
            <h3>{format!("Sequences: {}", behaviour.criterion.label().to_lowercase())}</h3>
            <p class="muted">{behaviour.derivation.clone()}</p>
            <ul class="card is-flush rows">{behaviour.phases.iter().map(row).collect_view()}</ul>
        </section>
    }
}
