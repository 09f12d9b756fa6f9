//! Marks the causes and effects in a sentence, word by word.

use crate::widgets::segments;
use casewright::reader::Marking;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Pen {
    Cause,
    Effect,
}

/// `marking` is `None` until there is an effect.
#[component]
pub fn Marker(text: String, marking: RwSignal<Option<Marking>>) -> impl IntoView {
    let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    let (marks, pen) = (RwSignal::new(vec![None; words.len()]), RwSignal::new(Pen::Cause));
    // The causes that must not hold, by their first words.
    let (negated, any) = (RwSignal::new(Vec::<usize>::new()), RwSignal::new(false));
    let all = StoredValue::new(words.clone());
    let parts = move |wanted: Pen| {
        let marked: Vec<(usize, Option<Pen>)> = marks.get().into_iter().enumerate().collect();
        let runs = marked.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == Some(wanted));
        runs.map(|run| (run[0].0, all.read_value()[run[0].0..][..run.len()].join(" "))).collect::<Vec<_>>()
    };
    Effect::new(move |_| {
        let causes = parts(Pen::Cause).into_iter().map(|(first, words)| (words, negated.read().contains(&first)));
        let effects = parts(Pen::Effect).into_iter().map(|(_, words)| words);
        let new = Marking { causes: causes.collect(), any: any.get(), effects: effects.collect() };
        marking.set(Some(new).filter(|new| !new.effects.is_empty()));
    });

    // What a drag puts on the words that it crosses.
    let stroke = StoredValue::new(None);
    let word = move |(at, word): (usize, String)| {
        let start = move || {
            stroke.set_value(Some(pen.get()).filter(|pen| marks.read()[at] != Some(*pen)));
            marks.write()[at] = stroke.get_value();
        };
        let is = move |pen| marks.read()[at] == Some(pen);
        view! {
            <button
                type="button"
                class:is-cause=move || is(Pen::Cause)
                class:is-effect=move || is(Pen::Effect)
                aria-pressed=move || marks.read()[at].is_some().to_string()
                title=move || marks.read()[at].map(|pen| if pen == Pen::Cause { "Cause" } else { "Effect" })
                on:pointerdown=move |event| _ = (event.button() == 0).then(start)
                on:pointerenter=move |event| _ = (event.buttons() == 1).then(|| marks.write()[at] = stroke.get_value())
                on:click=move |event| _ = (event.detail() == 0).then(start)
            >
                {word}
            </button>
        }
    };
    let denial = move |(first, words): (usize, String)| {
        let toggle = move |event| {
            negated.write().retain(|other| *other != first);
            negated.write().extend(event_target_checked(&event).then_some(first));
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || negated.read().contains(&first) on:change=toggle />
                {format!("Only where “{}” does not hold", words.trim_end_matches([',', '.']))}
            </label>
        }
    };
    view! {
        <div class="row">
            {segments("Mark as", &[(Pen::Cause, "Cause"), (Pen::Effect, "Effect")], pen.into(), move |own| pen.set(own))}
            <span class="muted">"Click words or drag over them. A gap starts another."</span>
        </div>
        <div class="marker" role="group" aria-label="Words">{words.into_iter().enumerate().map(word).collect_view()}</div>
        <div>
            <For each=move || parts(Pen::Cause) key=Clone::clone children=denial />
            <label class="check" hidden=move || parts(Pen::Cause).len().lt(&2)>
                <input type="checkbox" bind:checked=any />"Any one cause is enough"
            </label>
        </div>
    }
}
