//! Requests, and the list of models.

use super::{Api, Cause, Failure, Key, Service};
use crate::llm::{Prompt, Speaker};
use serde_json::{Value, json};

const ANTHROPIC_VERSION: &str = "2026-10-21";
/// Anthropic needs a limit, and thinking counts towards it.
const ANTHROPIC_REPLY_LIMIT: u32 = 32_000;

pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    /// A request with a body is a POST.
    pub body: Option<String>,
}

impl Service {
    /// Asks for a streamed reply. It sets no temperature and no format, which some models refuse.
    pub fn chat(&self, key: Option<&Key>, prompt: &Prompt) -> Request {
        let turn = |(speaker, text): &(Speaker, String)| json!({ "role": if *speaker == Speaker::User { "user" } else { "assistant" }, "content": text });
        let mut messages: Vec<Value> = prompt.messages.iter().map(turn).collect();
        let mut body = json!({ "model": self.model, "stream": true });
        let path = match self.api {
            Api::Anthropic => {
                // One mark keeps the instructions for other features; the other keeps the whole for a repair.
                let cached = json!({ "type": "ephemeral" });
                body["system"] = json!([{ "type": "text", "text": prompt.system, "cache_control": cached }]);
                body["cache_control"] = cached;
                body["max_tokens"] = self.reply_limit.unwrap_or(ANTHROPIC_REPLY_LIMIT).into();
                "/messages"
            }
            Api::OpenAi => {
                messages.insert(0, json!({ "role": "system", "content": prompt.system }));
                body["stream_options"] = json!({ "include_usage": true });
                if let Some(limit) = self.reply_limit {
                    // OpenAI's reasoning models refuse the older name, and Ollama reads no other.
                    let is_openai = self.address.host() == "api.openai.com";
                    body[if is_openai { "max_completion_tokens" } else { "max_tokens" }] = limit.into();
                }
                "/chat/completions"
            }
        };
        body["messages"] = messages.into();
        self.request(key, path, Some(body.to_string()))
    }

    /// One page of the models, after the one with this id.
    pub fn models(&self, key: Option<&Key>, after: Option<&str>) -> Request {
        let escaped = |id: &str| id.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
        let query = after.map_or_else(String::new, |id| format!("?after_id={}", escaped(id)));
        self.request(key, &format!("/models{query}"), None)
    }

    fn request(&self, key: Option<&Key>, path: &str, body: Option<String>) -> Request {
        let mut headers = Vec::from_iter(body.as_ref().map(|_| ("content-type", "application/json".to_owned())));
        let secret = key.and_then(|key| key.for_address(&self.address));
        headers.extend(secret.map(|secret| ("authorization", format!("Bearer {secret}"))));
        if self.api == Api::Anthropic {
            headers.push(("anthropic-version", ANTHROPIC_VERSION.to_owned()));
            headers.push(("anthropic-dangerous-direct-browser-access", "true".to_owned()));
        }
        Request { url: format!("{}{path}", self.address), headers, body }
    }
}

/// One page of a service's models.
#[derive(Debug, PartialEq)]
pub struct Listing {
    pub models: Vec<Offered>,
    /// The id after which the next page starts.
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offered {
    pub id: String,
    pub name: String,
    /// Its longest reply, if that is less than would be asked for.
    pub reply_limit: Option<u32>,
}

impl Listing {
    pub fn read(body: &[u8]) -> Result<Self, Failure> {
        let page: Value = serde_json::from_slice(body).unwrap_or_default();
        // Ollama's `data` is null while it has no model.
        if page.get("data").is_none() {
            return Err(Failure::new(Cause::Garbled));
        }
        let offered = |entry: &Value| {
            let id = entry["id"].as_str().filter(|_| entry["lifecycle"] != "retired")?;
            let limit = entry["max_tokens"].as_u64().and_then(|limit| u32::try_from(limit).ok());
            Some(Offered {
                id: id.to_owned(),
                name: entry["display_name"].as_str().unwrap_or(id).to_owned(),
                reply_limit: limit.filter(|limit| (1..ANTHROPIC_REPLY_LIMIT).contains(limit)),
            })
        };
        Ok(Self {
            models: page["data"].as_array().into_iter().flatten().filter_map(offered).collect(),
            next: page["last_id"].as_str().filter(|_| page["has_more"] == true).map(str::to_owned),
        })
    }
}
