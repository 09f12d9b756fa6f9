//! The controls of forms and toolbars. Each hands its handler on in a box, so that its markup is compiled only once.

use super::Icon;
use crate::browser::{files, find};
use leptos::html;
use leptos::prelude::*;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

/// A button that submits no form.
pub fn button(class: &'static str, label: impl Into<String>, run: impl Fn() + 'static) -> AnyView {
    fn markup(class: &str, label: String, run: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=format!("button {class}") on:click=move |_| run()>{label}</button> }
            .into_any()
    }
    markup(class, label.into(), Box::new(run))
}

/// A button that asks for a file. `read` is given its name, and its text or what is wrong with it.
pub fn file_button(
    (class, label): (&'static str, &'static str),
    accept: &'static str,
    read: Rc<dyn Fn(String, Result<String, String>)>,
) -> AnyView {
    let input = NodeRef::<html::Input>::new();
    let on_change = move |event| {
        let read = read.clone();
        files::read_picked(&event, move |name, text| read(name, text));
    };
    view! {
        <button type="button" class=format!("button {class}") on:click=move |_| _ = input.get().map(|input| input.click())>
            {Icon::Upload.view()} {label}
        </button>
        <input type="file" hidden node_ref=input accept=accept on:change=on_change />
    }
    .into_any()
}

/// A text box with its label.
pub fn text_box(
    label: &'static str,
    hint: &'static str,
    list: Option<&'static str>,
    value: Signal<String>,
    set: impl Fn(String) + 'static,
) -> AnyView {
    fn markup(
        [label, hint]: [&'static str; 2],
        list: Option<&'static str>,
        value: Signal<String>,
        set: Box<dyn Fn(String)>,
    ) -> AnyView {
        view! {
            <label class="entry">
                <span>{label}</span>
                <input class="input" type="text" autocomplete="off" placeholder=hint list=list prop:value=value on:input=move |event| set(event_target_value(&event)) />
            </label>
        }
        .into_any()
    }
    markup([label, hint], list, value, Box::new(set))
}

pub fn check_box(label: impl Into<String>, value: Signal<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    fn markup(label: String, value: Signal<bool>, set: Box<dyn Fn(bool)>) -> AnyView {
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=value on:change=move |event| set(event_target_checked(&event)) />
                {label}
            </label>
        }
        .into_any()
    }
    markup(label.into(), value, Box::new(set))
}

/// Some choices, known by their places.
struct Choices {
    texts: Vec<String>,
    chosen: Signal<Option<usize>>,
    choose: Rc<dyn Fn(usize)>,
}

impl Choices {
    fn new<T: Clone + PartialEq + Send + Sync + 'static>(
        all: Vec<(T, String)>,
        value: Signal<T>,
        set: Box<dyn Fn(T)>,
    ) -> Self {
        let (values, texts): (Vec<T>, _) = all.into_iter().unzip();
        let known = values.clone();
        let chosen = Signal::derive(move || value.with(|value| known.iter().position(|own| own == value)));
        Self { texts, chosen, choose: Rc::new(move |at| values.get(at).cloned().into_iter().for_each(&set)) }
    }

    fn list(self, label: String) -> AnyView {
        let Self { texts, chosen, choose } = self;
        let option = |(at, text): (usize, String)| view! { <option value=at prop:selected=move || chosen.get() == Some(at)>{text}</option> };
        let options = texts.into_iter().enumerate().map(option).collect_view();
        let on_change = move |event| event_target_value(&event).parse().into_iter().for_each(&*choose);
        view! { <label class="entry"><span>{label.clone()}</span><select class="input" aria-label=label.clone() on:change=on_change>{options}</select></label> }.into_any()
    }

    fn buttons(self, label: &'static str) -> AnyView {
        let Self { texts, chosen, choose } = self;
        let button = |(at, text): (usize, String)| {
            let choose = choose.clone();
            view! { <button type="button" aria-pressed=move || (chosen.get() == Some(at)).to_string() on:click=move |_| choose(at)>{text}</button> }
        };
        let buttons = texts.into_iter().enumerate().map(button).collect_view();
        view! { <span class="segments" role="group" aria-label=label>{buttons}</span> }.into_any()
    }
}

/// A drop-down list with its label.
pub fn picker<T: Clone + PartialEq + Send + Sync + 'static>(
    label: impl Into<String>,
    choices: Vec<(T, String)>,
    value: Signal<T>,
    set: impl Fn(T) + 'static,
) -> AnyView {
    Choices::new(choices, value, Box::new(set)).list(label.into())
}

/// Buttons of which one is pressed.
pub fn segments<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    choices: &[(T, &str)],
    value: Signal<T>,
    set: impl Fn(T) + 'static,
) -> AnyView {
    Choices::new(choices.iter().map(|(own, text)| (*own, (*text).to_owned())).collect(), value, Box::new(set))
        .buttons(label)
}

/// A text box for one part of a form.
pub fn part_box<F: Send + Sync + 'static>(
    (label, hint, list): (&'static str, &'static str, Option<&'static str>),
    form: RwSignal<F>,
    part: fn(&mut F) -> &mut String,
) -> AnyView {
    let typed = Signal::derive(move || {
        form.track();
        part(&mut form.write_untracked()).clone()
    });
    text_box(label, hint, list, typed, move |text| *part(&mut form.write()) = text)
}

/// What the text boxes with this list offer.
pub fn suggestions(list: &'static str, names: Vec<String>) -> AnyView {
    view! { <datalist id=list>{names.into_iter().map(|name| view! { <option value=name></option> }).collect_view()}</datalist> }.into_any()
}

/// Closing it this way gives the focus back to what opened it.
pub fn close_dialog() {
    _ = find("dialog[open]").map(|dialog| dialog.unchecked_into::<HtmlDialogElement>().close());
}

/// A handler for a form's `submit` event that keeps the page from reloading.
pub fn submitting(run: impl Fn() + 'static) -> impl Fn(web_sys::SubmitEvent) {
    move |event| {
        event.prevent_default();
        run();
    }
}
