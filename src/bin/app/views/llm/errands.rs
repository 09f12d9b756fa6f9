//! A dialog for each thing that an LLM can be asked to do.

use super::exchange::Exchange;
use super::{CallProgress, kept};
use crate::state::FeatureState;
use crate::state::llm::{Intent, Llm};
use crate::widgets::{Dialog, close_dialog, suggestions, text_box};
use casewright::llm::{Conversation, Errand, Outcome, Question, Rewording};
use leptos::prelude::*;

const LANGUAGES: &str = "Chinese Dutch English French German Hindi Hungarian Italian Japanese Korean Polish Portuguese Spanish Turkish Ukrainian";

pub fn dialog(intent: Intent) -> AnyView {
    let llm: Llm = expect_context();
    let title = match &intent {
        Intent::Read { everything: true } => "Read with an LLM".to_owned(),
        Intent::Read { everything: false } => "Read the changes with an LLM".to_owned(),
        Intent::Reword => "Translate the explanations".to_owned(),
        Intent::Ask(test) => format!("Ask about {test}"),
    };
    let content = move || match intent {
        Intent::Read { everything } => reading(everything),
        Intent::Reword => rewording(),
        Intent::Ask(test) => asking(test),
    };
    view! { <Dialog title on_close=move || llm.intent.set(None)><div class="llm">{content()}</div></Dialog> }.into_any()
}

/// Sends a conversation whose outcome the feature keeps, and closes the dialog so that work can go on meanwhile.
fn in_background(feature: FeatureState, llm: Llm, conversation: Conversation, instead: &'static str) {
    let subject = llm.subject(feature.id);
    close_dialog();
    llm.send(subject.clone(), conversation, move |result| match result {
        Ok((outcome, problems)) => llm.adopt(&subject, outcome, &problems),
        Err(why) => llm.report(&subject, &why, instead),
    });
}

fn reading(everything: bool) -> AnyView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    let source = Box::new(feature.workspace.project.read_untracked().source(feature.id));
    let instead = if source.translation.entries.is_empty() {
        "The built-in reader has read the requirements instead."
    } else {
        "The LLM's earlier reading stays, and the built-in reader stands in for the rest."
    };
    view! {
        <p class="muted">
            "An LLM puts requirements in any language into the model, for you to check. Casewright still works out every test value and result itself."
        </p>
        <Exchange
            errand=Signal::stored(Ok(Errand::Read { source, everything }))
            send=move |conversation: Conversation| in_background(feature, llm, conversation, instead)
        />
    }
    .into_any()
}

fn rewording() -> AnyView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    let known = kept(feature).rewording.clone();
    let language = RwSignal::new(known.language.clone());
    let errand = Signal::derive(move || -> Result<Errand, &'static str> {
        let suite = feature
            .original_suite
            .get()
            .ok_or("Generate tests first: it is their explanations that are translated.")?;
        let language =
            Some(language.read().trim().to_owned()).filter(|name| !name.is_empty()).ok_or("Name a language.")?;
        let known =
            if known.language == language { known.clone() } else { Rewording { language, ..Rewording::default() } };
        Ok(Errand::Reword { known, texts: Rewording::texts_of(&suite) })
    });
    view! {
        <p class="muted">"The tests' titles and reasons are translated, here and in exports. Names, values and results stay as they are."</p>
        {text_box("Language", "Any language", Some("languages"), language.into(), move |name| language.set(name))}
        {suggestions("languages", LANGUAGES.split(' ').map(str::to_owned).collect())}
        <Exchange errand send=move |conversation: Conversation| in_background(feature, llm, conversation, "The explanations stay as they were.") />
    }
    .into_any()
}

fn asking(id: String) -> AnyView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    let (text, earlier) =
        (RwSignal::new("Why is this the expected result?".to_owned()), RwSignal::new(Vec::<(String, String)>::new()));
    let (failure, pending) = (RwSignal::new(None::<String>), RwSignal::new(false));
    let errand = Signal::derive(move || -> Result<Errand, &'static str> {
        let test = feature.suite.get().and_then(|suite| suite.tests.iter().find(|test| test.id == id).cloned());
        let made = feature.workspace.project.read().feature(feature.id).and_then(|own| own.generated.clone());
        let (test, made) = test.zip(made).ok_or("This test is gone.")?;
        let text = Some(text.read().trim().to_owned()).filter(|text| !text.is_empty()).ok_or("Type a question.")?;
        let (requirements, model) = (feature.requirements.get(), made.model.clone());
        Ok(Errand::Ask(Box::new(Question { requirements, model, test, earlier: earlier.get(), text })))
    });
    let send = move |conversation: Conversation| {
        let asked = text.get_untracked();
        failure.set(None);
        pending.set(true);
        llm.send(llm.subject(feature.id), conversation, move |result| {
            pending.try_set(false);
            if let Ok((Outcome::Answered(answer), _)) = result {
                earlier.try_update(|all| all.push((asked, answer)));
                text.try_set(String::new());
            } else {
                failure.try_set(result.err());
            }
        });
    };
    // Nobody would see the answer.
    on_cleanup(move || _ = (pending.try_get_untracked() == Some(true)).then(|| llm.cancel()));
    let busy = Memo::new(move |_| pending.get() && llm.call.read().is_some());
    let exchange = |(asked, answer): (String, String)| view! { <b>{asked}</b><p>{answer}</p> };
    view! {
        <div class="llm-answers" role="log" aria-label="Answers" tabindex="0" hidden=move || earlier.read().is_empty()>
            {move || earlier.get().into_iter().map(exchange).collect_view()}
            <small class="muted">"These are the LLM's words. They are not checked, and change no test."</small>
        </div>
        {text_box("Question", "In any language", None, text.into(), move |typed| text.set(typed))}
        {move || busy.get().then(|| view! { <div class="llm-bar"><CallProgress /></div> })}
        {move || failure.get().map(|why| view! { <p class="edit-problem" role="alert">{why}</p> })}
        <Exchange errand send answer_stays=true />
    }
    .into_any()
}
