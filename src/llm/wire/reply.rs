//! A reply, put together from server-sent events as they arrive.

use super::{Api, Cause, Failure};
use crate::limits::{MAX_LLM_STREAM_BYTES, MAX_TEXT_BYTES};
use crate::text::grouped;
use serde_json::Value;
use std::fmt;

/// Tokens, as the service counted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// With those from the cache.
    pub input: u64,
    pub cached: u64,
    pub output: u64,
}

impl std::ops::Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input: self.input.saturating_add(other.input),
            cached: self.cached.saturating_add(other.cached),
            output: self.output.saturating_add(other.output),
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cached =
            if self.cached > 0 { format!(" ({} from the cache)", grouped(self.cached)) } else { String::new() };
        write!(out, "{} tokens in{cached}, {} out", grouped(self.input), grouped(self.output))
    }
}

pub struct Reply {
    api: Api,
    /// So far, and without the model's thinking.
    pub text: String,
    pub usage: Usage,
    /// Bytes so far.
    pub received: usize,
    /// The line that is still arriving; or all so far, from a server that does not stream.
    pending: Vec<u8>,
    /// The data of the event that is still arriving.
    data: Vec<u8>,
    /// Anthropic's input tokens: fresh, written to the cache, and read from it.
    inputs: [u64; 3],
    stop: Option<String>,
    refusal: String,
}

impl Reply {
    pub fn new(api: Api) -> Self {
        let (text, refusal, pending, data) = Default::default();
        Self { api, text, usage: Usage::default(), received: 0, pending, data, inputs: [0; 3], stop: None, refusal }
    }

    /// Takes the next bytes of the body, which can end anywhere.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.received += bytes.len();
        if self.received > MAX_LLM_STREAM_BYTES || self.text.len() > MAX_TEXT_BYTES {
            return Err(Failure::new(Cause::Endless));
        }
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.pending.extend_from_slice(part);
            if self.pending.ends_with(b"\n") && !self.pending.starts_with(b"{") {
                let line = std::mem::take(&mut self.pending);
                match line.trim_ascii() {
                    [] => self.dispatch()?,
                    line => self.data.extend_from_slice(line.strip_prefix(b"data:").unwrap_or_default()),
                }
            }
        }
        Ok(())
    }

    /// The text, if the body has ended because the model had said all that it had to say.
    pub fn finish(&mut self) -> Result<String, Failure> {
        if self.pending.starts_with(b"{") {
            self.data = std::mem::take(&mut self.pending);
        }
        // An event that the connection broke off is no event.
        match self.feed(b"\n\n") {
            Err(failure) if failure.cause != Cause::Garbled => return Err(failure),
            _ => {}
        }
        let cause = match self.stop.as_deref() {
            _ if !self.refusal.is_empty() => Cause::Refusal,
            Some("end_turn" | "stop_sequence" | "stop") if self.text.trim().is_empty() => Cause::Empty,
            Some("end_turn" | "stop_sequence" | "stop") => return Ok(self.text.clone()),
            Some("refusal" | "content_filter") => Cause::Refusal,
            Some("max_tokens" | "length") => Cause::CutOff,
            Some("model_context_window_exceeded") => Cause::TooLarge,
            Some(other) => return Err(Failure::new(Cause::Unfinished).saying(other)),
            None if self.text.is_empty() && self.usage == Usage::default() => Cause::Garbled,
            None => Cause::Broken,
        };
        Err(Failure::new(cause).saying(&self.refusal))
    }

    fn dispatch(&mut self) -> Result<(), Failure> {
        let data = std::mem::take(&mut self.data);
        if matches!(data.trim_ascii(), b"" | b"[DONE]") {
            return Ok(());
        }
        let event: Value = serde_json::from_slice(&data).map_err(|_| Failure::new(Cause::Garbled))?;
        if !event["error"].is_null() {
            return Err(Failure::in_stream(&event));
        }
        match self.api {
            Api::Anthropic => self.anthropic(event.get("message").unwrap_or(&event)),
            Api::OpenAi => self.openai(&event),
        }
        Ok(())
    }

    /// An event, or a whole message.
    fn anthropic(&mut self, event: &Value) {
        let whole = event["content"].as_array().into_iter().flatten();
        for block in whole.chain([&event["content_block"], &event["delta"]]) {
            if block["type"] == "text" || block["type"] == "text_delta" {
                self.text += block["text"].as_str().unwrap_or_default();
            }
        }
        let ending = event.get("delta").unwrap_or(event);
        self.stop = ending["stop_reason"].as_str().map(str::to_owned).or(self.stop.take());
        self.refusal += ending["stop_details"]["explanation"].as_str().unwrap_or_default();
        // Each count is the total so far, and can be left out.
        let names = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
        for (count, name) in self.inputs.iter_mut().zip(names) {
            *count = event["usage"][name].as_u64().unwrap_or(*count);
        }
        let output = event["usage"]["output_tokens"].as_u64().unwrap_or(self.usage.output);
        self.usage =
            Usage { input: self.inputs.into_iter().fold(0, u64::saturating_add), cached: self.inputs[2], output };
    }

    /// A chunk, or a whole completion.
    fn openai(&mut self, event: &Value) {
        let choice = &event["choices"][0];
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        self.text += message["content"].as_str().unwrap_or_default();
        self.refusal += message["refusal"].as_str().unwrap_or_default();
        self.stop = choice["finish_reason"].as_str().map(str::to_owned).or(self.stop.take());
        if let usage @ Value::Object(_) = &event["usage"] {
            let counts = [
                &usage["prompt_tokens"],
                &usage["prompt_tokens_details"]["cached_tokens"],
                &usage["completion_tokens"],
            ];
            let [input, cached, output] = counts.map(|count| count.as_u64().unwrap_or(0));
            self.usage = Usage { input, cached, output };
        }
    }
}
