//! The requirements, and how each sentence was read.

use super::help::HelpButton;
use super::reading::{ReadingList, Wordings, looks};
use crate::state::{FeatureState, Selection};
use crate::widgets::{Change, Editor, Mark, later, segments};
use casewright::reader::{Sentence, Status};
use leptos::prelude::*;

const PLACEHOLDER: &str = "Paste or type requirements, such as:

Age is a whole number from 18 to 65.
If the age is over 60, the discount is 10%. Otherwise it is 0.";

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Text,
    Reading,
    Wordings,
}

#[component]
pub fn Requirements() -> impl IntoView {
    let feature: FeatureState = expect_context();
    // At their places in the text as it is now, though that may not have been read yet.
    let placed = Memo::new(move |_| {
        let (source, analysis) = &**feature.analysis.read();
        let change = Change::between(&source.requirements, &feature.requirements.read());
        let carry = |sentence: &Sentence| Some(Sentence { span: change.carry(sentence.span)?, ..sentence.clone() });
        analysis.reading.sentences.iter().filter_map(carry).collect::<Vec<_>>()
    });
    let marks = Signal::derive(move || {
        let related = feature.related.read();
        let mut marks = Vec::new();
        let text = feature.requirements.read();
        // The last tag, and where its sentence starts.
        let mut last: Option<(String, usize)> = None;
        for Sentence { requirement, span, status, .. } in placed.read().iter() {
            let (sign, _, class) = looks(*status);
            let beside = last
                .as_ref()
                .filter(|(_, start)| text.get(*start..span.start).is_some_and(|between| !between.contains('\n')));
            let tag = (*status != Status::Background).then(|| format!("{sign} {requirement}"));
            let tag = tag.filter(|tag| beside.is_none_or(|(other, _)| other != tag));
            marks.extend((beside.is_some() && tag.is_some()).then(|| Mark::new(*span, "is-later")));
            last = tag.clone().map(|tag| (tag, span.start)).or(last);
            marks.push(Mark { span: *span, class, tag });
            marks.extend(related.requirements.contains(requirement).then(|| Mark::new(*span, "is-related")));
        }
        marks
    });
    let on_caret = move |at: usize| {
        let under = placed.get().into_iter().rfind(|sentence| (sentence.span.start..=sentence.span.end).contains(&at));
        let id = under.map(|sentence| sentence.requirement).filter(|id| !id.is_empty());
        feature.selection.set(id.map_or(Selection::None, Selection::Requirement));
    };
    let remark = move || {
        let names: Vec<String> =
            feature.analysis.read().0.contexts.iter().map(|context| context.name.clone()).collect();
        if feature.requirements.read().is_empty() && feature.edited.get() {
            return Some("This feature was built without text. See its graph or its model.".to_owned());
        }
        (!names.is_empty()).then(|| format!("Read together with {}", casewright::text::listing(&names, "and")))
    };
    // The margin is as wide as the longest id needs.
    let margin = Memo::new(move |_| {
        let longest =
            feature.analysis.read().1.reading.sentences.iter().map(|each| each.requirement.chars().count()).max();
        format!("{}px", 30 + 7 * longest.unwrap_or(0).clamp(4, 11))
    });
    let guide =
        Signal::derive(
            move || if feature.analysis.read().1.reading.language == "de" { "phrases-de" } else { "phrases" },
        );
    let face = RwSignal::new(Face::Text);
    let faces = [(Face::Text, "Text"), (Face::Reading, "Reading"), (Face::Wordings, "Wordings")];
    view! {
        <section class="requirements" style=("--ids", margin)>
            <div class="pane-head">
                <h2 class="truncate">"Requirements"</h2>
                {segments("View of the requirements", &faces, face.into(), move |own| face.set(own))}
                <HelpButton topic=guide label="Phrase guide" keys="Control+/" />
            </div>
            {move || remark().map(|text| view! { <p class="requirements-with muted">{text}</p> })}
            {later!(|| view! { <super::llm::LlmBar /> <super::combinations::PictOffer /> })}
            <div class="requirements-text" hidden=move || face.get() != Face::Text>
                <Editor
                    label="Requirements"
                    kind="prose"
                    placeholder=PLACEHOLDER
                    text=feature.requirements
                    marks
                    on_input=move |text| feature.type_requirements(text)
                    on_caret
                />
            </div>
            {later!(|face: RwSignal<Face>| view! {
                <Show when=move || face.get() != Face::Wordings fallback=Wordings>
                    <ReadingList in_full=Signal::derive(move || face.get() == Face::Reading) />
                </Show>
            })}
        </section>
    }
}
