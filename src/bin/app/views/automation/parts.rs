//! The test on screen, with a row for each thing to do or to check.

use super::session::{Link, Session};
use super::walk::{Key, Mark, Replayed, Way, key};
use super::{editor, overview};
use crate::browser::{files, find, focus_soon, reveal_soon};
use crate::widgets::{Icon, MenuButton, MenuItem, afresh, button};
use casewright::automation::{Kind, Part, ReadFlow, Recording, Scope, State, Step};
use casewright::suite::steps::number;
use leptos::prelude::*;

const PICKER: &str = "#automation-file";

pub fn view(session: Session) -> AnyView {
    let test = session.run.test;
    let parts = Memo::new(move |_| session.planner.get().parts(&test.read()));
    let active = Memo::new(move |_| session.job.read().as_ref().map(|job| key(&job.part)));
    let importing = StoredValue::new(None::<Part>);
    let buttons = move || match (active.read().is_some(), parts.read().iter().all(Part::is_ready)) {
        (true, _) => vec![button("", "Stop", move || session.stop())],
        (_, true) => vec![button("is-primary", "Replay test", move || session.walk(Way::Replay, |all| all))],
        _ => vec![
            button("", "Replay test", move || session.walk(Way::Replay, |all| all)),
            button("is-primary", "Record test", move || session.walk(Way::Complete, |all| all)),
        ],
    };
    let row = move |own: Key| {
        let wanted = own.clone();
        let part = Memo::new(move |_| parts.read().iter().find(|part| key(part) == wanted).cloned());
        row(session, own, part, active, importing)
    };
    let list = NodeRef::<leptos::html::Ol>::new();
    Effect::new(move |_| active.read().as_ref().and(list.get()).map(|list| reveal_soon(list.into(), ".is-active")));
    let failure =
        Memo::new(move |_| session.marks.read().last().filter(|(_, mark)| matches!(mark, Mark::Failed(_))).cloned());
    Effect::new(move |_| failure.read().as_ref().and(list.get()).map(|list| reveal_soon(list.into(), ".has-failed")));
    let offer = move || {
        let is_open = |own: &Replayed| own.test == *test.read() && !session.run.is_locked.get();
        let failure = session.replayed.get().filter(is_open)?.failure;
        let label = if failure.is_some() { "Save as failed" } else { "Save as passed" };
        let save = button("", label, move || {
            session.run.keep_replay(failure.clone());
            session.replayed.set(None);
        });
        Some(view! { <p class="row">"A replay is no result of the run until you save it." {save}</p> })
    };
    let on_file = move |_, text| {
        importing.get_value().into_iter().zip([text]).for_each(|(part, text)| import(session, part, text))
    };
    view! {
        <section aria-label="Steps of the test">
            <div class="automation-head">
                <h2><span class="id">{move || test.read().id.clone()}</span> " " {move || test.read().title.clone()}</h2>
                {buttons}
            </div>
            <div class="automation-ending"><p role="status" aria-label="Outcome">{session.ending}</p> {offer}</div>
            <ol class="automation-parts" node_ref=list>
                <For each=move || { parts.read().iter().map(key).collect::<Vec<_>>() } key=Key::clone children=row />
            </ol>
            <input type="file" hidden accept=".json" id=&PICKER[1..] on:change=move |event| files::read_picked(&event, on_file) />
        </section>
    }
    .into_any()
}

fn row(
    session: Session,
    own: Key,
    part: Memo<Option<Part>>,
    active: Memo<Option<Key>>,
    importing: StoredValue<Option<Part>>,
) -> AnyView {
    let own = StoredValue::new(own);
    let is = move |other: &Option<Key>| other.as_ref() == Some(&own.read_value());
    let (is_active, is_edited) =
        (Memo::new(move |_| is(&active.read())), Memo::new(move |_| is(&session.editing.read())));
    let mark = Memo::new(move |_| {
        session.marks.read().iter().find(|(key, _)| *key == *own.read_value()).map(|(_, mark)| mark.clone())
    });
    let has_failed =
        move || matches!(session.marks.read().last(), Some((key, Mark::Failed(_))) if *key == *own.read_value());
    let title = move || part.read().as_ref().map(Part::title);
    let place = move || match *own.read_value() {
        (_, step, Kind::Action, _) => number(&session.run.test.read(), step),
        _ => String::new(),
    };
    let badge = move || {
        let (class, label) = standing(part.read().as_ref()?, mark.read().as_ref());
        Some(view! { <span class=format!("badge {class}")>{label}</span> })
    };
    let is_ready = move || part.read().as_ref().is_some_and(Part::is_ready);
    let main =
        move |_| session.walk(if untrack(is_ready) { Way::Replay } else { Way::Record }, |_| vec![own.get_value()]);
    let items = move || part.get_untracked().map(|part| commands(session, part, importing)).unwrap_or_default();
    let body = move || {
        let part = part.get()?;
        Some(if is_active.get() {
            live(session)
        } else if is_edited.get() {
            editor::view(session, part)
        } else {
            steps(&part, mark.get())
        })
    };
    view! {
        <li class:is-active=is_active class:has-failed=has_failed class:is-check=matches!(own.read_value().2, Kind::Check | Kind::Refusal) aria-label=title>
            <span class="id">{place}</span>
            <div class="automation-head">
                <p>{title}</p>
                {badge}
                <button class="button is-quiet" on:click=main>{move || if is_ready() { "Replay" } else { "Record" }}</button>
                <MenuButton label="More for this step" class="icon-button" items=items>{Icon::More.view()}</MenuButton>
            </div>
            <div class="automation-body">{move || body().map(afresh)}</div>
        </li>
    }
    .into_any()
}

fn standing(part: &Part, mark: Option<&Mark>) -> (&'static str, &'static str) {
    match (&part.state, mark) {
        (State::Ready(_), Some(Mark::Passed)) => ("is-good", "Passed"),
        (State::Ready(_), Some(Mark::Failed(_))) => ("is-error", "Failed"),
        (State::Ready(_), _) if matches!(part.source, Some(Recording { scope: Scope::Own { .. }, .. })) => {
            ("", "Own recording")
        }
        (State::Ready(_), _) => ("", "Automated"),
        (State::Missing(_), _) => ("is-warning", "Not recorded"),
        (State::Stale(_), _) => ("is-warning", "Out of date"),
        (State::Broken(_), _) => ("is-error", "Cannot run"),
        (State::Impossible, _) => ("", "Skipped"),
    }
}

fn lines(steps: &[Step]) -> AnyView {
    view! { <pre>{steps.iter().map(Step::to_string).collect::<Vec<_>>().join("\n")}</pre> }.into_any()
}

fn steps(part: &Part, mark: Option<Mark>) -> AnyView {
    let (class, note) = match mark {
        Some(Mark::Failed(problem)) => ("is-error", problem),
        Some(Mark::Recorded(note)) if part.is_ready() => ("muted", note),
        _ => {
            ("muted", part.problem().filter(|_| part.source.is_some() || part.kind == Kind::Start).unwrap_or_default())
        }
    };
    let own = if let State::Ready(steps) = &part.state { &steps[..] } else { &[] };
    view! { {lines(own)} <p class=class>{note}</p> }.into_any()
}

/// The part in hand, as it is recorded or played.
fn live(session: Session) -> AnyView {
    let view = move || {
        let job = session.job.get()?;
        let text = match job.is_recording {
            _ if *session.link.read() != Link::Connected => {
                "The recorder is not connected. See “Application”, above.".to_owned()
            }
            true if job.problem.is_empty() => "Recording. Go on in the application's window.".to_owned(),
            true => job.problem,
            false => "Replaying…".to_owned(),
        };
        let done = (job.is_recording && matches!(job.part.kind, Kind::Start | Kind::Action))
            .then(|| button("", "Done", move || session.done()));
        Some(view! { {lines(&job.steps)} <p class="row">{text} {done}</p> })
    };
    view.into_any()
}

fn commands(session: Session, part: Part, importing: StoredValue<Option<Part>>) -> Vec<MenuItem> {
    let held = StoredValue::new(part.clone());
    let own = move || key(&held.read_value());
    let change = move |label, recording: Recording| {
        session.change(held.read_value().owner, label, |automation| automation.put(recording));
        session.mark(own(), None);
    };
    let mut items = vec![
        MenuItem::new(if part.source.is_some() { "Record again" } else { "Record" }, move || {
            session.walk(Way::Record, |_| vec![own()])
        }),
        MenuItem::new("Replay the test up to here", move || {
            session.walk(Way::Replay, |all| all.into_iter().take_while(|key| *key != own()).collect())
        }),
        MenuItem::new("Go on from here", move || {
            session.walk(Way::Complete, |all| all.into_iter().skip_while(|key| *key != own()).collect())
        }),
        MenuItem::Separator,
        MenuItem::new(if part.source.is_some() { "Edit the steps" } else { "Type the steps" }, move || {
            session.editing.set(Some(own()));
            focus_soon("#automation-steps");
        }),
        MenuItem::new("Import from DevTools Recorder", move || {
            importing.set_value(Some(held.get_value()));
            _ = find(PICKER).map(|picker| picker.click());
        }),
    ];
    if part.kind == Kind::Action && !part.is_ready() {
        items.push(MenuItem::new("This cannot be done in the application", move || {
            change("skipping a test", held.read_value().impossible())
        }));
    }
    let (planner, id) = (session.planner.get_untracked(), session.run.feature.id);
    let spare = session
        .survey
        .read_untracked()
        .unused
        .iter()
        .map(|at| planner.automation(id).recordings[*at].clone())
        .collect::<Vec<_>>();
    for other in spare
        .into_iter()
        .filter(|other| other.kind == part.kind && other.scope == Scope::All && part.source.is_none())
        .take(8)
    {
        let label = format!("Use {}", overview::name(&other).replacen('T', "t", 1));
        items.push(MenuItem::new(label, move || change("reusing a recording", other.named(&held.read_value().name))));
    }
    if let Some(source) = part.source {
        items.push(MenuItem::new("Delete the recording", move || {
            change("deleting a recording", Recording { text: String::new(), ..source.clone() })
        }));
    }
    items
}

fn import(session: Session, part: Part, text: Result<String, String>) {
    let (workspace, own) = (session.run.feature.workspace, key(&part));
    let fail = move |why: String| session.mark(own, Some(Mark::Failed(format!("Nothing was imported. {why}"))));
    let text = match text {
        Ok(text) => text,
        Err(why) => return fail(why),
    };
    workspace.live.ask(&ReadFlow(text), move |answer| {
        let Some(flow) = workspace.outcome("reading the file", answer).filter(|_| !session.marks.is_disposed()) else {
            return;
        };
        match flow.and_then(|flow| {
            session
                .keep(&part, &flow.steps, &flow.notes)
                .map(|()| flow.address)
                .map_err(|why| [vec![why], flow.notes].concat().join(" "))
        }) {
            Ok(Some(address)) if session.planner.get_untracked().address(part.owner).is_empty() => {
                session.change(part.owner, "setting the address", |automation| automation.address = address);
            }
            Ok(_) => {}
            Err(why) => fail(why),
        }
    });
}
