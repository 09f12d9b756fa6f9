//! A feature's options for generating.

use crate::state::FeatureState;
use crate::widgets::{Dialog, Icon, check_box};
use casewright::data::Classes;
use casewright::options::{Criterion, Effort, Options};
use casewright::suite::Technique;
use leptos::prelude::*;

const BOUNDARIES: [(bool, &str); 2] = [(false, "2-value"), (true, "3-value")];
pub const STRENGTHS: [(Option<usize>, &str); 7] = [
    (None, "None"),
    (Some(1), "Each value"),
    (Some(2), "Pairs"),
    (Some(3), "Triples"),
    (Some(4), "Fours"),
    (Some(5), "Fives"),
    (Some(6), "Sixes"),
];
const CLASSES: [(Classes, &str); 3] =
    [(Classes::Auto, "Automatic"), (Classes::All, "Every input"), (Classes::None, "None")];

pub fn efforts() -> [(Effort, &'static str); 3] {
    Effort::ALL.map(|effort| (effort, effort.label()))
}

#[component]
pub fn OptionsButton() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let open = RwSignal::new(false);
    view! {
        <button class="button" aria-haspopup="dialog" on:click=move |_| open.set(true)>
            {Icon::Options.view()}
            "Options"
            <Show when=move || *feature.options.read() != Options::default()>
                <span class="dot" title="Not the defaults"></span>
            </Show>
        </button>
        <Show when=move || open.get()>
            <Dialog title="Options" on_close=move || open.set(false)><OptionsForm /></Dialog>
        </Show>
    }
}

#[component]
fn OptionsForm() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let technique = move |technique: Technique| {
        let toggle = move |event| {
            feature.set_options(|options| {
                options.skip.retain(|&other| other != technique);
                options.skip.extend((!event_target_checked(&event)).then_some(technique));
                options.skip.sort();
            });
        };
        let used = move || !feature.options.read().skip.contains(&technique);
        view! { <label class="check"><input type="checkbox" prop:checked=used on:change=toggle />{technique.label()}</label> }
    };
    view! {
        <form method="dialog" class="options">
            {move || feature.analysis.read().1.has_actions.then(criterion)}
            <fieldset>
                <legend>"Techniques"</legend>
                <div class="two-columns">
                    {Technique::STANDARD.map(technique).collect_view()}
                    {every_column(feature, "Every decision table column")}
                </div>
            </fieldset>
            {choice("Boundaries", "3-value also tests the next value on each side.", &BOUNDARIES, |all| &mut all.three_value)}
            {choice("Combinations", "Tests every combination of the partitions of this many inputs.", &STRENGTHS, |all| &mut all.strength)}
            {choice("Data classes", "Wrong types, malformed values and unusual text. Automatic is for text, dates and the inputs of a form.", &CLASSES, |all| &mut all.classes)}
            {choice("Effort", "More effort decides more hard cases, and can find a smaller suite.", &efforts(), |all| &mut all.effort)}
            <p class="muted">"Instructions in the requirements or the model take precedence."</p>
            <div class="dialog-actions">
                <button type="button" class="button is-quiet" on:click=move |_| feature.set_options(|all| *all = Options::default())>
                    "Reset"
                </button>
                <span class="spacer"></span>
                <button class="button">"Close"</button>
                <button class="button is-primary" on:click=move |_| feature.generate()>"Generate"</button>
            </div>
        </form>
    }
}

fn criterion() -> impl IntoView {
    let hint = "Which sequences are chosen. All states and all transitions only count the planted faults; the others catch them.";
    choice("Selection criterion", hint, &Criterion::ALL.map(|each| (each, each.label())), |all| &mut all.criterion)
}

/// Radio buttons for one option.
pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    legend: &'static str,
    hint: &'static str,
    values: &[(T, &'static str)],
    option: fn(&mut Options) -> &mut T,
) -> impl IntoView + use<T> {
    let feature: FeatureState = expect_context();
    let radio = move |&(value, label): &(T, &'static str)| {
        view! {
            <label class="check">
                <input
                    type="radio"
                    name=legend
                    prop:checked=move || *option(&mut feature.options.get()) == value
                    on:change=move |_| feature.set_options(|options| *option(options) = value)
                />
                {label}
            </label>
        }
    };
    view! {
        <fieldset>
            <legend>{legend}</legend>
            <div class="row">{values.iter().map(radio).collect_view()}</div>
            <p class="muted">{hint}</p>
        </fieldset>
    }
}

/// Asks for a test for each column of the decision tables.
pub fn every_column(feature: FeatureState, label: &'static str) -> AnyView {
    let is_on = Signal::derive(move || feature.options.read().columns);
    check_box(label, is_on, move |on| feature.set_options(|options| options.columns = on))
}
