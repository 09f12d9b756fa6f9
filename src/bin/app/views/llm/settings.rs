//! Which service to use, with which key and model.

use crate::browser::fetch::Line;
use crate::state::llm::Llm;
use crate::widgets::{Dialog, check_box, picker, text_box};
use casewright::llm::wire::{Address, Api, Cause, Failure, Key, Listing, Offered, Reply, Service};
use casewright::llm::{Prompt, Speaker};
use casewright::text::counted;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::SubmitEvent;

/// A name, an API, the usual address, and what it takes to call it from a page.
const PRESETS: [(&str, Api, &str, &str); 6] = [
    ("Anthropic", Api::Anthropic, "https://api.anthropic.com/v1", ""),
    ("OpenAI", Api::OpenAi, "https://api.openai.com/v1", ""),
    (
        "Ollama",
        Api::OpenAi,
        "http://localhost:11434/v1",
        "Add this site to OLLAMA_ORIGINS, and set a context length of 16k or more: Ollama cuts longer prompts silently.",
    ),
    (
        "LM Studio",
        Api::OpenAi,
        "http://localhost:1234/v1",
        "Turn on “Enable CORS”, and load the model with a context length of 16k or more.",
    ),
    ("llama.cpp", Api::OpenAi, "http://localhost:9931/v1", "Use the port that llama-server prints when it starts."),
    ("Other OpenAI-compatible service", Api::OpenAi, "", "It must let web pages call it (CORS)."),
];
/// Pages of a service's models that are fetched.
const PAGES: usize = 10;

#[derive(Clone, Copy)]
struct Form {
    preset: RwSignal<usize>,
    address: RwSignal<String>,
    secret: RwSignal<String>,
    model: RwSignal<String>,
    limit: RwSignal<String>,
    offered: RwSignal<Vec<Offered>>,
    /// What came of the last check, and whether all is well.
    status: RwSignal<(String, bool)>,
    line: Line,
    /// Counts changes and checks, so that a late result is dropped.
    turn: StoredValue<u32>,
}

impl Form {
    fn new(llm: Llm) -> Self {
        let service = llm.service.get_untracked();
        let of = |part: fn(&Service) -> String| service.as_ref().map(part);
        let address = of(|own| own.address.to_string()).unwrap_or_else(|| PRESETS[0].2.to_owned());
        let is_anthropic = service.as_ref().is_none_or(|own| own.api == Api::Anthropic);
        let preset =
            PRESETS.iter().position(|own| if is_anthropic { own.1 == Api::Anthropic } else { own.2 == address });
        let key = llm.key.get_untracked();
        let secret = service.as_ref().and_then(|own| key.as_ref()?.for_address(&own.address));
        Self {
            preset: RwSignal::new(preset.unwrap_or(PRESETS.len() - 1)),
            address: RwSignal::new(address),
            secret: RwSignal::new(secret.unwrap_or_default().to_owned()),
            model: RwSignal::new(of(|own| own.model.clone()).unwrap_or_default()),
            limit: RwSignal::new(
                of(|own| own.reply_limit.map(|limit| limit.to_string()).unwrap_or_default()).unwrap_or_default(),
            ),
            offered: RwSignal::default(),
            status: RwSignal::default(),
            line: Line::new(),
            turn: StoredValue::default(),
        }
    }

    /// A key is for the address that it was entered for, so it goes when that changes.
    fn set_address(self, address: String) {
        let had_key = !self.secret.read_untracked().is_empty();
        self.address.set(address);
        self.secret.set(String::new());
        self.offered.set(Vec::new());
        self.say(if had_key { "The key was cleared, because it was entered for another address." } else { "" }, true);
    }

    fn say(self, text: &str, is_well: bool) {
        *self.turn.write_value() += 1;
        self.status.set((text.to_owned(), is_well));
    }

    fn read(self) -> Result<(Service, Option<Key>), &'static str> {
        let address = Address::try_from(self.address.get_untracked())?;
        let key = Key::new(&address, &self.secret.read_untracked())?;
        let model = self.model.read_untracked().trim().to_owned();
        let reply_limit = match self.limit.read_untracked().replace([',', '.', ' '], "").as_str() {
            "" => self.offered.read_untracked().iter().find(|own| own.id == model).and_then(|own| own.reply_limit),
            typed => Some(
                typed.parse().ok().filter(|limit| *limit > 0).ok_or("The longest reply must be a number of tokens.")?,
            ),
        };
        Ok((Service { api: PRESETS[self.preset.get_untracked()].1, address, model, reply_limit }, key))
    }

    /// Lists the models; and with `greet`, has the chosen one answer a word.
    fn check(self, greet: bool) {
        let (service, key) = match self.read() {
            Ok(read) => read,
            Err(why) => return self.say(why, false),
        };
        self.say(&format!("Calling {}…", service.address.host()), true);
        let turn = self.turn.get_value();
        spawn_local(async move {
            let result = if greet && !service.model.is_empty() {
                greeting(self.line, &service, key.as_ref())
                    .await
                    .map(|()| (format!("Connected: {} answers.", service.model), None))
            } else {
                let found = models(self.line, &service, key.as_ref()).await;
                found.map(|all| (format!("Connected. The service offers {}.", counted(all.len(), "model")), Some(all)))
            };
            match result {
                _ if self.turn.try_get_value() != Some(turn) => {}
                Ok((text, offered)) => {
                    if let Some(all) = offered {
                        _ = all
                            .first()
                            .filter(|_| service.model.is_empty())
                            .map(|first| self.model.set(first.id.clone()));
                        self.offered.set(all);
                    }
                    self.say(&text, true);
                }
                Err(failure) => self.say(&failure.told(key.as_ref()), false),
            }
        });
    }
}

async fn models(line: Line, service: &Service, key: Option<&Key>) -> Result<Vec<Offered>, Failure> {
    let (mut all, mut after) = (Vec::new(), None);
    for _ in 0..PAGES {
        let page = Listing::read(&line.get(&service.models(key, after.as_deref())).await?)?;
        all.extend(page.models);
        after = page.next;
        if after.is_none() {
            break;
        }
    }
    Ok(all)
}

async fn greeting(line: Line, service: &Service, key: Option<&Key>) -> Result<(), Failure> {
    let prompt = Prompt {
        system: "This is a test of the connection.".to_owned(),
        messages: vec![(Speaker::User, "Say OK.".to_owned())],
    };
    let (brief, mut reply) = (Service { reply_limit: Some(16), ..service.clone() }, Reply::new(service.api));
    line.send(&brief.chat(key, &prompt), &mut |bytes| reply.feed(bytes)).await?;
    // A model that thinks first has no time to answer, but it is there.
    reply.finish().map(drop).or_else(|failure| if failure.cause == Cause::CutOff { Ok(()) } else { Err(failure) })
}

#[component]
pub fn Settings() -> impl IntoView {
    let llm: Llm = expect_context();
    let (form, keep) = (Form::new(llm), RwSignal::new(Llm::is_key_kept()));
    on_cleanup(move || form.line.hang_up());
    let choose = move |preset: usize| {
        form.preset.set(preset);
        form.model.set(String::new());
        form.limit.set(String::new());
        form.set_address(PRESETS[preset].2.to_owned());
    };
    let save = move |event: SubmitEvent| match form.read() {
        Ok((service, key)) if !service.model.is_empty() => llm.set_up(Some(service), key, keep.get()),
        read => {
            event.prevent_default();
            form.say(read.err().unwrap_or("Choose a model: list the service's, or type a name."), false);
        }
    };
    let forget = move |_| {
        llm.set_up(None, None, false);
        llm.settings_shown.set(false);
    };
    let listed = move || {
        let mut all: Vec<(String, String)> = form.offered.get().into_iter().map(|own| (own.id, own.name)).collect();
        let typed = form.model.get_untracked();
        if all.is_empty() {
            return text_box("Model", "List them, or type a name", None, form.model.into(), move |name| {
                form.model.set(name)
            })
            .into_any();
        }
        all.extend(all.iter().all(|(id, _)| *id != typed).then(|| (typed.clone(), typed)));
        picker("Model", all, form.model.into(), move |id| form.model.set(id))
    };
    let presets = PRESETS.iter().enumerate().map(|(at, own)| (at, own.0.to_owned())).collect();
    view! {
        <Dialog title="LLM settings" on_close=move || llm.settings_shown.set(false)>
            <div class="llm">
                <p class="muted">"These settings stay in this browser, and are never part of a project, an export or a link."</p>
                <div class="entries">
                    {picker("Service", presets, form.preset.into(), choose)}
                    {text_box("Address", "https://example.com/v1", None, form.address.into(), move |typed| form.set_address(typed))}
                </div>
                <p class="muted" hidden=move || PRESETS[form.preset.get()].3.is_empty()>{move || PRESETS[form.preset.get()].3}</p>
                <div>
                    <label class="entry">
                        <span>"Key"</span>
                        <input class="input" type="password" autocomplete="off" placeholder="Local services mostly need none" bind:value=form.secret />
                    </label>
                    {check_box("Keep the key in this browser, unencrypted. Otherwise it lasts until this tab is closed or reloaded.", keep.into(), move |chosen| keep.set(chosen))}
                </div>
                <div class="entries llm-model">
                    {listed}
                    <button class="button" on:click=move |_| form.check(false)>"List models"</button>
                    {text_box("Longest reply, in tokens", "The usual", None, form.limit.into(), move |typed| form.limit.set(typed))}
                </div>
                <p class="muted">"“List models” and “Test connection” send the key to this address, and none of your text."</p>
                <p role="status" aria-label="Connection" class=move || if form.status.read().1 { "llm-status" } else { "llm-status edit-problem" }>
                    {move || form.status.get().0}
                </p>
                <div class="dialog-actions">
                    <button class="button" on:click=move |_| form.check(true)>"Test connection"</button>
                    <button class="button is-quiet" hidden=move || llm.service.read().is_none() on:click=forget>"Forget service and key"</button>
                    <span class="spacer"></span>
                    <form method="dialog"><button class="button">"Cancel"</button></form>
                    <form method="dialog" on:submit=save><button class="button is-primary">"Save"</button></form>
                </div>
            </div>
        </Dialog>
    }
}
