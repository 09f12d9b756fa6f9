//! The address of the application, the state of the link, and the ways to put the recorder into it.

use super::session::{Link, Session};
use crate::browser::{address, assets, copy, tested};
use crate::views::help::HelpLink;
use crate::widgets::button;
use casewright::automation::web_address;
use leptos::prelude::*;

pub fn view(session: Session) -> AnyView {
    let id = session.run.feature.id;
    let address = Memo::new(move |_| session.planner.get().address(id).to_owned());
    let set = move |typed: String| match if typed.trim().is_empty() { Ok(String::new()) } else { web_address(&typed) } {
        Ok(whole) => {
            session.change(id, "setting the address", |automation| automation.address = whole);
            session
                .link
                .maybe_update(|link| matches!(link, Link::Refused(_)).then(|| *link = Link::Unopened).is_some());
            true
        }
        Err(why) => {
            session.link.set(Link::Refused(why));
            false
        }
    };
    let input = NodeRef::<leptos::html::Input>::new();
    let open = move || {
        let typed = input.get_untracked().map(|input| input.value()).unwrap_or_default();
        if typed == address.get_untracked() || set(typed.clone()) {
            session.open(&typed);
        }
    };
    view! {
        <section class="card" aria-label="Application under test">
            <div class="automation-address">
                <label for="automation-address">"Application"</label>
                <input
                    id="automation-address"
                    class="input"
                    inputmode="url"
                    placeholder="https://staging.example.com/cart"
                    spellcheck="false"
                    node_ref=input
                    prop:value=address
                    on:change=move |event| _ = set(event_target_value(&event))
                />
                {button("", "Open", open)}
            </div>
            <div role="status" aria-label="Link to the application">{move || status(session)}</div>
            {ways()}
        </section>
    }
    .into_any()
}

fn status(session: Session) -> AnyView {
    let link = session.link.get();
    let (class, label, text) = match &link {
        Link::Unopened => return ().into_any(),
        Link::Connected => ("is-good", "Connected", String::new()),
        Link::Waiting => ("is-warning", "Waiting", "If the application has no script tag, click the Casewright bookmark in its window.".to_owned()),
        Link::Left => ("is-warning", "Waiting", "The page has changed, and the recorder went with it. Click the bookmark again; the script tag would come back by itself.".to_owned()),
        Link::Stranger(origin) => ("is-warning", "Another site", format!("The window has gone to {origin}. Nothing is recorded or replayed there unless you trust it.")),
        Link::Closed | Link::Cut => {
            let cause = "If it is still open, the site has cut the link with a Cross-Origin-Opener-Policy header. Turn that off for testing, or import steps from Chrome's DevTools Recorder.";
            (if link == Link::Cut { "is-error" } else { "" }, "No link", format!("The window is closed. {cause}"))
        }
        Link::Refused(why) => ("is-error", "Not opened", why.clone()),
    };
    let trust = match link {
        Link::Stranger(origin) => Some(button("", "Trust it", move || {
            tested::trust(&origin);
            tested::call();
        })),
        _ => None,
    };
    view! { <p class="automation-link"><span class=format!("badge {class}")>{label}</span> <span class="muted">{text}</span> {trust}</p> }.into_any()
}

fn ways() -> AnyView {
    let script = address::beside("recorder.js");
    let (tag, home) = (format!("<script src=\"{script}\"></script>"), tested::origin_of(&script).unwrap_or_default());
    let (bookmark, copied) = (RwSignal::new(None), RwSignal::new(""));
    assets::load("../recorder.js", move |code| {
        let code = code.map(|code| code.replace('%', "%25").replace('\n', "%0A").replace('#', "%23"));
        bookmark.try_set(code.map(|code| format!("javascript:{{const CASEWRIGHT = \"{home}\";{code}}}")));
    });
    let take = move |text: String| {
        copy(&text, move |done| _ = copied.try_set(if done { "Copied." } else { "The browser did not allow copying." }))
    };
    view! {
        <details>
            <summary>"How to connect your application"</summary>
            <p>
                <b>"With a bookmark. "</b> "Drag "
                <a class="chip" href=bookmark on:click=|event| event.prevent_default()>"Casewright recorder"</a>
                " to the bookmarks bar. Click it in the application's window, and again after each page load."
            </p>
            <p><b>"With a script tag. "</b> "Add this line to the pages of your test system. It outlasts page loads."</p>
            <code>{tag.clone()}</code>
            <p class="row">
                {button("", "Copy the bookmark", move || take(bookmark.get_untracked().unwrap_or_default()))}
                {button("", "Copy the tag", move || take(tag.clone()))}
                <span class="muted" role="status">{copied}</span>
            </p>
            <p><b>"With neither. "</b> "Each step's menu imports from Chrome's DevTools Recorder, and steps can be typed."</p>
            <p><HelpLink topic="recording" label="More on recording" /></p>
        </details>
    }
    .into_any()
}
