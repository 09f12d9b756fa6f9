//! Why a call failed, and whether to try again. The rules for that are those of both providers' own clients.

use super::Key;
use crate::limits::MAX_LLM_WAIT_SECONDS;
use serde_json::Value;

/// Tries after the first.
pub const RETRIES: u32 = 2;
const FIRST_WAIT_MS: f64 = 500.0;
const LONGEST_OWN_WAIT_MS: f64 = 8_000.0;
/// Characters of a service's own message that are shown.
const QUOTED: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Network,
    Silence,
    Broken,
    Key,
    Billing,
    Permission,
    NotFound,
    TooLarge,
    BadRequest,
    RateLimit,
    Busy,
    Refusal,
    CutOff,
    Unfinished,
    Empty,
    Endless,
    Garbled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub cause: Cause,
    status: Option<u16>,
    /// The service's own words, which can quote the key.
    said: String,
    /// The service's word on whether to try again, and after how many milliseconds.
    retry: Option<bool>,
    wait: Option<f64>,
}

impl Failure {
    pub fn new(cause: Cause) -> Self {
        Self { cause, status: None, said: String::new(), retry: None, wait: None }
    }

    pub(super) fn saying(self, said: &str) -> Self {
        Self { said: said.trim().chars().take(2 * QUOTED).collect(), ..self }
    }

    /// A response that is no success. `until` gives the milliseconds from now to an HTTP date.
    pub fn of_response(
        status: u16,
        header: impl Fn(&str) -> Option<String>,
        until: impl Fn(&str) -> f64,
        body: &[u8],
    ) -> Self {
        let exact = header("retry-after-ms").and_then(|text| text.trim().parse().ok());
        let rough = header("retry-after").map(|text| text.trim().parse().map_or(until(&text), |s: f64| s * 1000.0));
        Self {
            status: Some(status),
            retry: header("x-should-retry").and_then(|text| text.parse().ok()),
            wait: exact.into_iter().chain(rough).find(|wait| *wait > 0.0),
            ..Self::of_error(status, &serde_json::from_slice(body).unwrap_or_default())
        }
    }

    /// An error event, which comes after the status has said that all is well.
    pub(super) fn in_stream(event: &Value) -> Self {
        let error = &event["error"];
        let status = match error["type"].as_str().unwrap_or_default() {
            "invalid_request_error" => 400,
            "authentication_error" => 401,
            "billing_error" => 402,
            "permission_error" => 403,
            "not_found_error" => 404,
            "rate_limit_error" => 429,
            _ => error["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(500),
        };
        Self::of_error(status, event)
    }

    fn of_error(status: u16, body: &Value) -> Self {
        let error = &body["error"];
        let codes = [&error["details"]["error_code"], &error["code"], &error["type"]];
        let has = |ending: &str| codes.iter().filter_map(|code| code.as_str()).any(|code| code.ends_with(ending));
        let cause = match status {
            _ if has("spend_limit_reached") || has("insufficient_quota") => Cause::Billing,
            _ if has("context_length_exceeded") || has("exceed_context_size_error") => Cause::TooLarge,
            401 => Cause::Key,
            402 => Cause::Billing,
            403 => Cause::Permission,
            404 => Cause::NotFound,
            413 => Cause::TooLarge,
            429 => Cause::RateLimit,
            408 | 409 | 500.. => Cause::Busy,
            _ => Cause::BadRequest,
        };
        Self::new(cause).saying(error["message"].as_str().or(error.as_str()).unwrap_or_default())
    }

    /// In words that do not give the key away.
    pub fn told(&self, key: Option<&Key>) -> String {
        let said =
            (!self.said.is_empty()).then(|| key.map_or_else(|| self.said.clone(), |key| key.hidden_in(&self.said)));
        let said = said.map(|said| format!("“{}”", said.chars().take(QUOTED).collect::<String>()));
        let details: Vec<String> = self.status.map(|status| format!("HTTP {status}")).into_iter().chain(said).collect();
        let mut text = self.cause.told().to_owned();
        if let Some(wait) = self.wait.filter(|wait| *wait > 1000.0 * MAX_LLM_WAIT_SECONDS as f64) {
            text += &format!(" It asks for a wait of {} minutes.", (wait / 60_000.0).ceil() as u64);
        }
        if details.is_empty() { text } else { format!("{text} ({})", details.join(": ")) }
    }

    /// Milliseconds to wait before the next try, if there is to be one. `chance` is from 0 to 1.
    pub fn wait(&self, retries_made: u32, chance: f64) -> Option<u64> {
        use Cause::*;
        let passes = self.retry.unwrap_or(matches!(self.cause, Network | Broken | RateLimit | Busy));
        let own = (FIRST_WAIT_MS * f64::from(1 << retries_made.min(8))).min(LONGEST_OWN_WAIT_MS) * (1.0 - chance / 4.0);
        let wait = self.wait.unwrap_or(own) as u64;
        (passes && retries_made < RETRIES && wait <= 1000 * MAX_LLM_WAIT_SECONDS).then_some(wait)
    }
}

impl Cause {
    fn told(self) -> &'static str {
        match self {
            Cause::Network => {
                "The service could not be reached. Check the address, that the service runs, and that it lets web pages call it (CORS)."
            }
            Cause::Silence => "The service stopped answering.",
            Cause::Broken => "The connection broke before the reply was complete.",
            Cause::Key => "The service did not accept the key.",
            Cause::Billing => "The account has no credit left, or has reached its spending limit.",
            Cause::Permission => "The key is not allowed to do this.",
            Cause::NotFound => "The service does not know this model or this address.",
            Cause::TooLarge => {
                "The text is too long for this model. Split the feature, or give the model a larger context."
            }
            Cause::BadRequest => "The service refused the request.",
            Cause::RateLimit => "The service's rate limit was reached.",
            Cause::Busy => "The service is overloaded or has a fault.",
            Cause::Refusal => "The model declined to answer.",
            Cause::CutOff => "The reply was cut off at its length limit. Allow a longer reply, or split the feature.",
            Cause::Unfinished => "The model stopped before it had answered.",
            Cause::Empty => "The reply was empty.",
            Cause::Endless => "The reply would not end, and was stopped.",
            Cause::Garbled => "The reply is not in the form of this API. Check the address and the kind of service.",
        }
    }
}
