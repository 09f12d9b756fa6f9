//! The forms that add a node. Each stays open, since nodes tend to come several at a time.

use super::Board;
use crate::browser::focus_soon;
use crate::views::editing::{condition_entries, effect_entries};
use crate::widgets::{button, check_box, picker, submitting, text_box};
use casewright::model::edit::rules::{ConditionForm, EffectForm};
use casewright::views::graph::{self, Edit, Join};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Adding {
    Cause,
    Intermediate,
    Effect,
}

impl Adding {
    pub fn noun(self) -> &'static str {
        ["cause", "intermediate", "effect"][self as usize]
    }
}

pub fn adding_form(board: Board, adding: Adding) -> AnyView {
    let (cause, effect) = (RwSignal::new(ConditionForm::blank()), RwSignal::new(EffectForm::blank()));
    let (name, join, default) = (RwSignal::new(String::new()), RwSignal::new(Join::And), RwSignal::new(false));
    let (entries, hint) = match adding {
        Adding::Cause => (
            condition_entries(cause),
            view! { "A statement that is true or false, or a comparison such as age ≥ 18 or tier = gold." }.into_any(),
        ),
        Adding::Effect => (
            effect_entries(effect),
            check_box(
                "A default: it needs no arrow, and holds where nothing else sets this result",
                default.into(),
                move |on| default.set(on),
            ),
        ),
        Adding::Intermediate => {
            let joins =
                vec![(Join::And, "all inputs hold (and)".to_owned()), (Join::Or, "any input holds (or)".to_owned())];
            let entries = (
                text_box("Name", "is eligible", None, name.into(), move |text| name.set(text)),
                picker("True when", joins, join.into(), move |chosen| join.set(chosen)),
            );
            (entries.into_any(), view! { "A named step between causes and effects. Tests do not check it." }.into_any())
        }
    };
    let add = move || {
        let edit = match adding {
            Adding::Cause => Edit::AddCause(cause.get()),
            Adding::Effect => Edit::AddEffect { form: effect.get(), default: default.get() },
            Adding::Intermediate => Edit::AddIntermediate { name: name.get(), join: join.get() },
        };
        if board.editing.commit("adding a node", |text| graph::apply(text, &edit)) {
            cause.set(ConditionForm::blank());
            effect.set(EffectForm::blank());
            name.set(String::new());
            default.set(false);
            focus_soon(".graph-panel input");
        }
    };
    let close = move || {
        board.pick(None);
        focus_soon("#graph-canvas");
    };
    view! {
        <form aria-label=format!("New {}", adding.noun()) on:submit=submitting(add) on:keydown=move |event| _ = (event.key() == "Escape").then(close)>
            <div class="entries">
                {entries}
                <button class="button is-primary">"Add"</button>
                {button("", "Done", close)}
            </div>
            <p class="muted">{hint}</p>
        </form>
    }
    .into_any()
}
