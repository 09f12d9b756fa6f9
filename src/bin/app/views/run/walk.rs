//! The procedure of the test on screen, with the step in hand.

use super::editing::{Outdated, ProcedureDialog, can_edit};
use super::marking::{Marking, listen_to_keys};
use super::state::{Filter, Page};
use super::{RunState, badge, class};
use crate::browser::{local_time, reveal_soon};
use crate::widgets::{Icon, MenuButton, MenuItem, RequirementChips, afresh, button};
use casewright::runs::{Instruction, Line, Status, Words, behind};
use leptos::html;
use leptos::prelude::*;

#[component]
pub fn Walk() -> impl IntoView {
    let run: RunState = expect_context();
    listen_to_keys(run);
    let frame = NodeRef::<html::Div>::new();
    Effect::new(move |_| {
        run.step.track();
        run.procedure.track();
        frame.get().map(|frame| reveal_soon(frame.into(), "[aria-current=step]"))
    });
    let status = Memo::new(move |_| run.board.status(run.at.get()));
    let more = move || {
        vec![
            MenuItem::new("Clear the verdict on this step", move || run.clear_step()),
            MenuItem::new("Run this test again", move || run.clear_test()),
            MenuItem::Separator,
            MenuItem::new("Show its values and reasons", move || {
                run.show(run.at.get());
                run.feature.workspace.tab.set("Tests");
            }),
        ]
    };
    let body = move || {
        let (procedure, words) = (run.procedure.get(), run.writer.read().words);
        let steps = procedure.steps.into_iter().enumerate().map(|(at, own)| step(run, words, at, own));
        afresh(untrack(|| {
            view! { {precondition(words, procedure.precondition)} <ol class="steps">{steps.collect_view()}</ol> }
                .into_any()
        }))
    };
    view! {
        <section class="run-walk" aria-label="Procedure">
            <div class="toolbar">
                <h3 class="truncate" title=move || run.test.read().title.clone()>
                    <span class="id">{move || run.test.read().id.clone()}</span> " " {move || run.test.read().title.clone()}
                </h3>
                {move || afresh(badge(status.get()))}
                <span class="spacer"></span>
                <button class="button" aria-keyshortcuts="E" title="Edit the procedure (E)" disabled=move || !can_edit(run) on:click=move |_| run.editing.set(true)>"Edit"</button>
                <MenuButton label="More for this test" class="icon-button" items=more>{Icon::More.view()}</MenuButton>
            </div>
            <Finished />
            <Changed />
            <Outdated />
            <div id="run-steps" class="scroll procedure" node_ref=frame tabindex="0" role="group" aria-label="Steps">
                {body}
                <p class="row muted">
                    {move || afresh(view! { <RequirementChips ids=run.test.read().requirements.clone() /> }.into_any())}
                    {move || run.result.get().filter(|result| result.time > 0).map(|result| format!("Last run on {}", local_time(result.time)))}
                </p>
            </div>
            <Marking />
            <p class="unseen" role="status">{move || spoken(run)}</p>
            <Show when=move || run.editing.get()><ProcedureDialog /></Show>
        </section>
    }
}

/// The step in hand, for a screen reader.
fn spoken(run: RunState) -> Option<String> {
    let (procedure, words) = (run.procedure.read(), run.writer.read().words);
    let step = procedure.steps.get(run.step.get())?;
    let [data, expected] = [&step.data, &step.expected].map(|lines| Line::texts(lines).join("; "));
    Some(format!(
        "{}, {} {}: {}. {data}. {}: {expected}",
        procedure.id, words.step, step.number, step.action, words.expected
    ))
}

#[component]
fn Finished() -> impl IntoView {
    let run: RunState = expect_context();
    let is_over = move || !run.board.is_earlier.get() && !run.board.statuses().iter().any(|status| status.is_open());
    let is_list_over = move || {
        let statuses = run.board.statuses();
        matches!(*run.filter.read(), Filter::Open | Filter::Requirement(_))
            && !run.listed.read().iter().any(|at| statuses.get(*at).is_some_and(|status| status.is_open()))
    };
    view! {
        <Show when=move || is_over() || is_list_over()>
            <div class="banner" role="status">
                <p><b>{move || if is_over() { "Every test has a result." } else { "Every listed test has a result." }}</b></p>
                {button("", "See the results", move || run.page.set(Page::Results))}
            </div>
        </Show>
    }
}

/// Says that the result is of the test as it once was.
#[component]
fn Changed() -> impl IntoView {
    let run: RunState = expect_context();
    move || {
        let result = run.result.get().filter(|result| result.status(&run.test.read()) == Status::Stale)?;
        let is_lost = |key| run.procedure.read().steps.iter().all(|step| step.key != key);
        let notes: String =
            result.notes().filter(|(key, _)| is_lost(*key)).map(|(_, note)| format!(" Note: {note}")).collect();
        let again = if run.board.is_earlier.get() { "" } else { " Run it again." };
        let text = format!("Its result then: {}.{again}{notes}", result.status_then().label().to_lowercase());
        Some(
            view! { <div class="banner is-warning" role="status"><p><b>"This test has changed since it was run. "</b> {text}</p></div> },
        )
    }
}

pub fn precondition(words: &Words, lines: Vec<String>) -> Option<AnyView> {
    let items: Vec<_> = lines.into_iter().map(|line| view! { <li>{line}</li> }).collect();
    (!items.is_empty())
        .then(|| view! { <div class="precondition"><h4>{words.precondition}</h4><ul>{items}</ul></div> }.into_any())
}

pub fn lines(words: &Words, lines: &[Line]) -> AnyView {
    view! { <ul>{lines.iter().map(|own| view! { <li>{line(words, own)}</li> }).collect_view()}</ul> }.into_any()
}

/// With its value set off.
fn line(words: &Words, Line { text, slot }: &Line) -> AnyView {
    let range = slot.as_ref().map_or(0..0, |slot| slot.range.clone());
    let free = text[range.end..].strip_suffix(&format!("({})", words.any));
    let [before, value, after] =
        [&text[..range.start], &text[range.clone()], free.unwrap_or(&text[range.end..])].map(str::to_owned);
    let any = free.map(|_| view! { <i class="muted" title=words.any>{words.any_in_short}</i> });
    view! { {before} <b>{value}</b> {after} {any} }.into_any()
}

/// The expected results of a failed step, each with a box to say that it was wrong and with its requirements.
fn wrong_results(run: RunState, words: &Words, at: usize, step: &Instruction) -> AnyView {
    let (suite, test) = (run.feature.suite.get().unwrap_or_default(), run.test.get());
    let item = |own: &Line| {
        let text = StoredValue::new(own.text.clone());
        let tick = move |event| {
            run.edit_note(at, |note| {
                note.wrong.retain(|other| *other != *text.read_value());
                note.wrong.extend(event_target_checked(&event).then(|| text.get_value()));
            })
        };
        let ids = behind(&suite, &test, step.key, Some(own));
        let ids = ids.iter().filter(|_| ids.len() <= 3).map(|id| view! { " " <span class="id">{(*id).clone()}</span> });
        view! {
            <li>
                <label class="check">
                    <input type="checkbox" disabled=run.is_locked prop:checked=move || run.note(at).wrong.contains(&text.read_value()) on:change=tick />
                    <span>{line(words, own)} {ids.collect_view()}</span>
                </label>
            </li>
        }
    };
    let items = step.expected.iter().map(item).collect_view();
    view! { <div role="group" aria-label="Wrong results"><h4>"Tick what was wrong"</h4><ul>{items}</ul></div> }
        .into_any()
}

fn step(run: RunState, words: &'static Words, at: usize, step: Instruction) -> AnyView {
    let key = step.key;
    let is_current = Memo::new(move |_| run.step.get() == at);
    let status = Memo::new(move |_| run.verdicts.read().get(&key).map(|verdict| Status::from(*verdict)));
    let note =
        move || (!is_current.get()).then(|| view! { <p class="step-note">{run.note(at).remark.trim().to_owned()}</p> });
    let part = move |heading: &'static str, own: &[Line]| {
        (!own.is_empty()).then(|| view! { <div><h4>{heading}</h4>{lines(words, own)}</div> }.into_any())
    };
    let (data, own) = (part(words.data, &step.data), step.clone());
    let expected = move || match status.get() {
        Some(Status::Failed) if !own.expected.is_empty() => {
            Some(afresh(untrack(|| wrong_results(run, words, at, &own))))
        }
        _ => part(words.expected, &own.expected).map(afresh),
    };
    let (number, action, is_before) = (step.number.clone(), step.action.clone(), step.precondition);
    view! {
        <li class=move || status.get().map(class) aria-current=move || is_current.get().then_some("step") on:click=move |_| run.step.set(at)>
            <div class="step-head">
                <span class="step-number">{number}</span>
                <b>{action}</b>
                {is_before.then(|| view! { <span class="badge">{words.precondition}</span> })}
                <span class="spacer"></span>
                {move || status.get().map(badge)}
            </div>
            <div class="step-parts">{data} {expected}</div>
            {note}
        </li>
    }
    .into_any()
}
