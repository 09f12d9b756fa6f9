//! The model as text.

use super::tabs::severity_badge;
use crate::state::{FeatureState, Selection};
use crate::widgets::{Change, Editor, Mark, button, paged};
use casewright::finding::{Finding, Severity};
use casewright::model::lexer::{Token, TokenKind, tokens};
use casewright::project::{Collision, Side};
use casewright::suite::summary::kind_label;
use casewright::text::Span;
use leptos::prelude::*;

const PLACEHOLDER: &str = "The model appears here as you write requirements. You can also type one:

input age: integer 18..65
output fare: number
if age < 26 then fare = 5 else fare = 9";

#[component]
pub fn Model() -> impl IntoView {
    let feature: FeatureState = expect_context();
    // Errors and warnings, at their places in the text as it is now.
    let problems = Memo::new(move |_| {
        let (analysis, text) = (&feature.analysis.read().1, feature.model.read());
        let change = Change::between(&analysis.model, &text);
        let place = |finding: &Finding| Some((visible(change.carry(finding.span?)?, &text), finding.clone()));
        analysis
            .findings
            .iter()
            .filter(|finding| finding.severity != Severity::Note)
            .filter_map(place)
            .collect::<Vec<_>>()
    });
    let marks = Signal::derive(move || {
        let (text, related) = (feature.model.read(), feature.related.read());
        let mut marks = Vec::new();
        for line in tokens(&text).split(|token| token.kind == TokenKind::LineBreak) {
            marks.extend(line.iter().filter_map(|token| Some(Mark::new(token.span, colour(token.kind)?))));
            if related.touches(&tags(line)) {
                marks.push(Mark::new(line[0].span.to(line[line.len() - 1].span), "is-related"));
            }
        }
        let underline = |(span, finding): &(Span, Finding)| {
            Mark::new(*span, if finding.severity == Severity::Error { "has-error" } else { "has-warning" })
        };
        marks.extend(problems.read().iter().map(underline));
        marks
    });
    let on_caret = move |at: usize| {
        let text = feature.model.get();
        let line = text.split('\n').nth(line_number(&text, at) - 1).unwrap_or_default();
        feature.selection.set(tags(&tokens(line)).into_iter().next().map_or(Selection::None, Selection::Requirement));
    };
    let problem = move |(span, finding): (Span, Finding)| {
        let line = line_number(&feature.model.read_untracked(), span.start);
        view! {
            <li>
                <button on:click=move |_| feature.spot.set(Some(span))>
                    <span class=severity_badge(finding.severity)>{kind_label(finding.kind)}</span>
                    <span class="id">{format!("Line {line}")}</span>
                    <span>{finding.message}</span>
                </button>
            </li>
        }
        .into_any()
    };
    view! {
        <Origin />
        <div class="collisions">
            {move || feature.merged.get().collisions.into_iter().map(|collision| view! { <Choice collision /> }).collect_view()}
        </div>
        <Editor
            label="Model"
            kind="code"
            placeholder=PLACEHOLDER
            text=feature.model
            marks
            on_input=move |text| feature.type_model(text)
            on_caret
            spot=feature.spot
        />
        <ul class="problems" aria-label="Problems" hidden=move || problems.read().is_empty()>{move || paged(problems.get(), problem)}</ul>
    }
}

/// Says where the model comes from.
#[component]
fn Origin() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let state = Memo::new(move |_| (!feature.requirements.read().trim().is_empty(), feature.edited.get()));
    let text = move || match state.get() {
        (false, _) => "Every expected result is computed from this model.",
        (true, false) => "Written from the requirements. Edit it freely: your edits are kept when they change.",
        (true, true) => "Edited by hand. Your edits are kept when the requirements change.",
    };
    view! {
        <div class="toolbar">
            <span class="muted truncate">{text}</span>
            <span class="spacer"></span>
            <Show when=move || state.get() == (true, true)>
                {button("", "Back to the requirements", move || feature.discard_edits())}
            </Show>
        </div>
    }
}

#[component]
fn Choice(collision: Collision) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let side = |line: &Option<String>, label, side| {
        let collision = collision.clone();
        view! {
            <code>{line.clone().unwrap_or_else(|| "(line removed)".to_owned())}</code>
            <button class="button" on:click=move |_| feature.resolve(&collision, side)>{label}</button>
        }
    };
    view! {
        <div class="collision" role="group" aria-label="Collision">
            <p>"The requirements changed a line that you edited. Tests follow your edit until you choose."</p>
            {side(&collision.edited, "Keep my edit", Side::Edited)}
            {side(&collision.read, "Use the requirements", Side::Read)}
        </div>
    }
}

fn colour(kind: TokenKind) -> Option<&'static str> {
    match kind {
        TokenKind::Tag => Some("token-tag"),
        TokenKind::Keyword => Some("token-keyword"),
        TokenKind::Number | TokenKind::Moment => Some("token-number"),
        TokenKind::Comment | TokenKind::Symbol => Some("token-quiet"),
        TokenKind::Word | TokenKind::Quoted | TokenKind::LineBreak | TokenKind::Invalid => None,
    }
}

fn tags(line: &[Token]) -> Vec<String> {
    line.iter().filter(|token| token.kind == TokenKind::Tag).map(|token| token.text.to_owned()).collect()
}

fn line_number(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
}

/// Something that is missing has no text to underline, so the letter before it stands in.
fn visible(span: Span, text: &str) -> Span {
    let blank = text.get(span.range()).is_some_and(|marked| marked.trim().is_empty());
    let before =
        text.get(..span.start).filter(|_| blank).and_then(|before| before.trim_end().char_indices().next_back());
    before.map_or(span, |(at, letter)| Span::new(at, at + letter.len_utf8()))
}
