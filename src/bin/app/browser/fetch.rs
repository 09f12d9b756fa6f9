//! The app's only requests to anywhere but its own site: those to the user's LLM service.

use super::{Debounce, now};
use casewright::limits::{MAX_LLM_SILENCE_SECONDS, MAX_LLM_STREAM_BYTES};
use casewright::llm::wire::{Cause, Failure, Request};
use js_sys::{Promise, Uint8Array};
use leptos::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, AbortSignal, Headers, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCredentials, RequestInit, RequestRedirect, Response,
};

/// Carries one request at a time.
#[derive(Clone, Copy)]
pub struct Line {
    open: StoredValue<Option<AbortController>, LocalStorage>,
    silence: Debounce,
}

type Sink<'a> = dyn FnMut(&[u8]) -> Result<(), Failure> + 'a;

impl Line {
    pub fn new() -> Self {
        Self { open: StoredValue::new_local(None), silence: Debounce::default() }
    }

    /// Ends the request, which tells the service to stop writing.
    pub fn hang_up(self) {
        _ = self.open.get_value().map(|controller| controller.abort());
    }

    /// Gives `sink` the body of a successful response, as it arrives.
    pub async fn send(self, request: &Request, sink: &mut Sink<'_>) -> Result<(), Failure> {
        self.hang_up();
        let controller = AbortController::new().map_err(|_| Failure::new(Cause::Network))?;
        self.open.set_value(Some(controller.clone()));
        let silent = Rc::new(Cell::new(false));
        let listen = || {
            let (silent, controller) = (silent.clone(), controller.clone());
            self.silence.call(1000 * MAX_LLM_SILENCE_SECONDS, move || {
                silent.set(true);
                controller.abort();
            });
        };
        listen();
        let result = exchange(request, &controller.signal(), &mut |bytes| {
            listen();
            sink(bytes)
        })
        .await;
        controller.abort();
        result.map_err(|failure| if silent.get() { Failure::new(Cause::Silence) } else { failure })
    }

    /// The whole body.
    pub async fn get(self, request: &Request) -> Result<Vec<u8>, Failure> {
        let mut body = Vec::new();
        self.send(request, &mut |bytes| gather(&mut body, bytes)).await?;
        Ok(body)
    }
}

fn gather(body: &mut Vec<u8>, bytes: &[u8]) -> Result<(), Failure> {
    body.extend_from_slice(bytes);
    if body.len() > MAX_LLM_STREAM_BYTES { Err(Failure::new(Cause::Endless)) } else { Ok(()) }
}

async fn exchange(request: &Request, signal: &AbortSignal, sink: &mut Sink<'_>) -> Result<(), Failure> {
    let response = respond(request, signal).await.map_err(|_| Failure::new(Cause::Network))?;
    if response.ok() {
        return read(&response, sink).await;
    }
    // The status says enough if the body breaks off.
    let mut body = Vec::new();
    _ = read(&response, &mut |bytes| gather(&mut body, bytes)).await;
    let header = |name: &str| response.headers().get(name).ok().flatten();
    Err(Failure::of_response(response.status(), header, |date| js_sys::Date::parse(date) - now() as f64, &body))
}

async fn respond(request: &Request, signal: &AbortSignal) -> Result<Response, JsValue> {
    let (init, headers) = (RequestInit::new(), Headers::new()?);
    request.headers.iter().try_for_each(|(name, value)| headers.set(name, value))?;
    init.set_headers(&headers);
    if let Some(body) = &request.body {
        init.set_method("POST");
        init.set_body(&body.into());
    }
    init.set_signal(Some(signal));
    // A redirect would take the text, and perhaps the key, to an address that the user has not seen.
    init.set_redirect(RequestRedirect::Error);
    init.set_credentials(RequestCredentials::Omit);
    init.set_referrer_policy(ReferrerPolicy::NoReferrer);
    Ok(JsFuture::from(window().fetch_with_str_and_init(&request.url, &init)).await?.unchecked_into())
}

async fn read(response: &Response, sink: &mut Sink<'_>) -> Result<(), Failure> {
    let Some(body) = response.body() else { return Ok(()) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    loop {
        let part = JsFuture::from(reader.read()).await.map_err(|_| Failure::new(Cause::Broken))?;
        let part: ReadableStreamReadResult = part.unchecked_into();
        if part.get_done() == Some(true) {
            return Ok(());
        }
        sink(&part.get_value().unchecked_into::<Uint8Array>().to_vec())?;
    }
}

pub async fn pause(milliseconds: u64) {
    let timer = Promise::new(&mut |resolve, _| {
        set_timeout(move || _ = resolve.call0(&JsValue::NULL), Duration::from_millis(milliseconds));
    });
    _ = JsFuture::from(timer).await;
}
