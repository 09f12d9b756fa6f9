//! What comes from elsewhere: a table of parameters, seed rows, or a whole PICT model.

use super::Matrix;
use crate::state::{FeatureState, Notice};
use crate::views::editing::Editing;
use crate::widgets::{close_dialog, file_button, segments, submitting};
use casewright::formats::pict;
use casewright::project::Opened;
use casewright::tasks::OpenFile;
use casewright::text::counted;
use casewright::views::combinations::paste::{self, Names};
use casewright::views::combinations::{Parameter, parameters, rows};
use leptos::prelude::*;
use std::rc::Rc;

const NAMES: [(Names, &str); 2] =
    [(Names::FirstRow, "Names in the first row"), (Names::FirstColumn, "Names in the first column")];
/// Lines of a preview.
const PREVIEWED: usize = 50;

/// A form with a box to paste into, a file picker that fills it, and the lines of what it was read as.
fn sheet_form(
    hint: &'static str,
    text: RwSignal<String>,
    extra: AnyView,
    preview: impl Fn() -> Result<Vec<String>, String> + Send + Sync + 'static,
    save: impl Fn(Editing) -> bool + 'static,
) -> AnyView {
    let (editing, unread) = (Editing::new(), RwSignal::new(None));
    let load = move |_, read: Result<String, String>| _ = unread.try_set(read.map(|read| text.try_set(read)).err());
    let preview = move || match unread.get().map_or_else(&preview, Err) {
        Ok(lines) => lines
            .into_iter()
            .take(PREVIEWED)
            .map(|line| view! { <li class="truncate">{line}</li> })
            .collect_view()
            .into_any(),
        Err(_) if text.read().trim().is_empty() && unread.read().is_none() => ().into_any(),
        Err(why) => view! { <li class="edit-problem">{why}</li> }.into_any(),
    };
    let on_input = move |event| {
        unread.set(None);
        text.set(event_target_value(&event));
    };
    view! {
        <form class="field-form is-wide" on:submit=submitting(move || _ = save(editing).then(close_dialog))>
            <p class="muted">{hint}</p>
            <textarea class="input pasted" aria-label="Pasted cells" rows="7" wrap="off" spellcheck="false" prop:value=text on:input=on_input></textarea>
            <div class="entries">
                {extra}
                <span class="spacer"></span>
                {file_button(("", "Load a file"), ".txt,.tsv,.csv", Rc::new(load))}
            </div>
            <ul class="preview" aria-label="How it was read" tabindex="0">{preview}</ul>
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}

pub fn parameters_form() -> AnyView {
    let (text, names) = (RwSignal::new(String::new()), RwSignal::new(Names::default()));
    let read = Memo::new(move |_| paste::parameters(&text.read(), names.get()));
    let line = |Parameter { name, values, .. }: Parameter| {
        let values = values
            .into_iter()
            .map(|value| if value.invalid { format!("{} (invalid)", value.name) } else { value.name });
        format!("{name}: {}", values.collect::<Vec<_>>().join(" · "))
    };
    sheet_form(
        "Copy the cells in your spreadsheet and paste them here. A ~ in front of a value marks it as invalid.",
        text,
        segments("Where the names are", &NAMES, names.into(), move |own| names.set(own)),
        move || Ok(read.get()?.into_iter().map(line).collect()),
        move |editing| editing.commit("pasting parameters", |text| parameters::add_all(text, &read.get_untracked()?)),
    )
}

pub fn seeds_form(matrix: Matrix) -> AnyView {
    let text = RwSignal::new(String::new());
    let read = Memo::new(move |_| paste::seeds(&text.read(), &matrix.table.read()));
    sheet_form(
        "The names of parameters, and under them a line for each row: cells from a spreadsheet, or a seed file of PICT. A cell can be empty.",
        text,
        ().into_any(),
        move || read.get().map(|(rows, remarks)| [vec![counted(rows.len(), "row")], remarks].concat()),
        move |editing| editing.commit("adding seed rows", |text| rows::save(text, &read.get_untracked()?.0)),
    )
}

/// Offers to convert requirements that are a PICT model.
#[component]
pub fn PictOffer() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let workspace = feature.workspace;
    let is_model = Memo::new(move |_| pict::is_model(&feature.requirements.read()));
    let take_up = move |Opened { model, findings, .. }| {
        feature.replace_with_model("converting a PICT model", &model.unwrap_or_default());
        workspace.tab.set("Combinations");
        if let Some(first) = findings.first() {
            let text = format!(
                "It was converted with {}, kept as comments in the model. {}",
                counted(findings.len(), "remark"),
                first.message
            );
            workspace.notices.show(Notice::problem("file", text));
        }
        feature.generate();
    };
    let convert = move |_| {
        let text = feature.requirements.get_untracked();
        workspace.notices.clear("file");
        workspace.live.ask(&OpenFile { name: "pasted.pict".to_owned(), text: text.clone() }, move |answer| {
            match workspace
                .outcome("converting the model", answer)
                .filter(|_| feature.requirements.try_get_untracked() == Some(text))
            {
                Some(Ok(opened)) => take_up(opened),
                Some(Err(why)) => {
                    workspace.notices.show(Notice::problem("file", format!("It was not converted. {why}")))
                }
                None => {}
            }
        });
    };
    view! {
        <Show when=move || is_model.get()>
            <div class="banner" role="status">
                <p>"This looks like a PICT model."</p>
                <button class="button is-primary" on:click=convert>"Convert to a table"</button>
            </div>
        </Show>
    }
}
