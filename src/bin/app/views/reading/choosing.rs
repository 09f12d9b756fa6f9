//! The dialog in which the user settles how one sentence is read.

use super::marking::Marker;
use super::wordings::Unsure;
use super::{guide, looks};
use crate::browser::Debounce;
use crate::state::FeatureState;
use crate::widgets::{Dialog, button};
use casewright::project::Source;
use casewright::reader::{Offer, Role, Sentence, Status, Taken};
use casewright::tasks::{Draft, OfferReadings, TryReading};
use leptos::prelude::*;

/// Milliseconds without a change before the user's own reading is tried.
const PAUSE: u64 = 150;

#[derive(Clone, PartialEq)]
enum Way {
    /// As an offer takes it, or as background.
    Listed(Option<Taken>),
    Marked,
    Worded,
}

fn outcome(offer: &Offer) -> impl IntoView + use<> {
    let (sign, word, class) = looks(offer.status);
    view! { <span class=format!("choice-outcome {class}")><b role="img" aria-label=word>{sign}</b>{offer.explanation.clone()}</span> }
}

#[component]
pub fn Choosing(source: Source, sentence: Sentence, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let (workspace, span, is_whole) = (feature.workspace, sentence.span, sentence.role != Role::Part);
    let text = source.requirements.get(span.range()).unwrap_or_default().to_owned();
    let earlier = source.guidance.taken(&text).cloned();
    let words = RwSignal::new(if let Some(Taken::As(words)) = &earlier { words.clone() } else { text.clone() });
    let (way, marking) = (RwSignal::new(Way::Listed(earlier.clone())), RwSignal::new(None));
    let (offers, tried) = (RwSignal::new(Vec::<Offer>::new()), RwSignal::new(None::<(Draft, Offer)>));
    workspace.live.ask(&OfferReadings(source.clone(), span), move |answer| {
        workspace.outcome("finding other readings", answer).map(|found| offers.try_set(found));
    });

    let draft = Memo::new(move |_| match way.get() {
        Way::Marked => marking.get().map(Draft::Marked),
        Way::Worded => Some(words.get()).filter(|words| !words.trim().is_empty()).map(Draft::Worded),
        Way::Listed(_) => None,
    });
    let pause = Debounce::default();
    Effect::new(move |_| {
        let task = TryReading(source.clone(), span, draft.get()?);
        pause.call(PAUSE, move || {
            let draft = task.2.clone();
            workspace.live.ask(&task, move |answer| {
                workspace.outcome("trying the reading", answer).map(|offer| tried.try_set(Some((draft, offer))));
            });
        });
        Some(())
    });
    // The outer `None` is that there is nothing to take yet.
    let taken = move || match way.get() {
        Way::Listed(taken) => Some(taken),
        _ => tried.get().filter(|(of, _)| Some(of) == draft.read().as_ref()).map(|(_, offer)| offer.taken),
    };
    let original = StoredValue::new(text.clone());
    let submit = move |event: web_sys::SubmitEvent| match taken() {
        Some(taken) => guide(feature, "choosing a reading", |guidance| guidance.choose(&original.read_value(), taken)),
        None => event.prevent_default(),
    };

    let option = move |own: Way, label: &'static str, detail: AnyView| {
        let own = StoredValue::new(own);
        view! {
            <label class="choice">
                <input type="radio" name="reading" prop:checked=move || *way.read() == *own.read_value() on:change=move |_| way.set(own.get_value()) />
                <span><b>{label}</b>{detail}</span>
            </label>
        }
    };
    let offer = move |offer: Offer| {
        let label = match &offer.taken {
            None => "Leave it to Casewright",
            taken if *taken == earlier => "Your choice",
            _ => "Read it as",
        };
        option(Way::Listed(offer.taken.clone()), label, outcome(&offer).into_any())
    };
    let hint = |text: &'static str| view! { <span class="muted">{text}</span> }.into_any();
    let result = move |own: Way| {
        let shown = tried.get().filter(|_| *way.read() == own && draft.read().is_some());
        let advice = shown
            .as_ref()
            .is_some_and(|(_, offer)| offer.status == Status::Background)
            .then_some(" Try “If …, then ….”");
        view! { <p role="status">{shown.map(|(_, offer)| outcome(&offer))}{advice}</p> }
    };
    let mut unsure = feature.analysis.read_untracked().1.reading.names.clone();
    unsure.retain(|name| {
        name.is_unsure && name.wordings.iter().any(|wording| wording.requirements.contains(&sentence.requirement))
    });
    let name = if sentence.requirement.is_empty() { "this" } else { &sentence.requirement };
    view! {
        <Dialog title=format!("How should {name} be read?") on_close=move || on_close.run(())>
            <form class="choosing" method="dialog" on:submit=submit>
                <blockquote>{text}</blockquote>
                {unsure.into_iter().map(|name| view! { <Unsure name on_done=move || on_close.run(()) /> }).collect_view()}
                <fieldset aria-label="Readings">
                    <For each=move || offers.get() key=Clone::clone children=offer />
                    {is_whole.then(|| view! {
                        {option(Way::Listed(Some(Taken::Background)), "Background", hint("It states no rule, and needs no test."))}
                        {option(Way::Marked, "Mark cause and effect", hint("Point out the words yourself."))}
                        <div class="choice-tool" hidden=move || *way.read() != Way::Marked>
                            <Marker text=original.get_value() marking />
                            {move || result(Way::Marked)}
                        </div>
                    })}
                    {option(Way::Worded, "Say it in other words", hint("Your text stays as it is."))}
                    <div class="choice-tool" hidden=move || *way.read() != Way::Worded>
                        <textarea class="input" rows="3" aria-label="Other words" bind:value=words></textarea>
                        {move || result(Way::Worded)}
                    </div>
                </fieldset>
                <div class="dialog-actions">
                    {button("", "Cancel", move || on_close.run(()))}
                    <button class="button is-primary" disabled=move || taken().is_none()>"Use this reading"</button>
                </div>
            </form>
        </Dialog>
    }
}
