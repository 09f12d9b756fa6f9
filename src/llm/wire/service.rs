//! Where requests go, and with which key.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Api {
    Anthropic,
    OpenAi,
}

/// A setting of the browser, and never part of a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Service {
    pub api: Api,
    pub address: Address,
    pub model: String,
    /// The most tokens in one reply.
    pub reply_limit: Option<u32>,
}

/// The base of an API, such as `https://api.openai.com/v1`. It is encrypted, or else on this computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

const LOOPBACK: [&str; 2] = ["localhost", "127.0.0.1"];
const ENDPOINTS: [&str; 3] = ["/chat/completions", "/messages", "/models"];

impl TryFrom<String> for Address {
    type Error = &'static str;

    /// Takes an address as people copy it: with no scheme, with no version, or with an endpoint at its end.
    fn try_from(typed: String) -> Result<Self, &'static str> {
        let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("", typed.trim()));
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let authority = authority.to_ascii_lowercase();
        let (host, port) = authority.split_once(':').unwrap_or((&authority, "0"));
        let only = |text: &str, marks| text.chars().all(|c| c.is_ascii_alphanumeric() || str::contains(marks, c));
        if host.is_empty() || !only(host, "-._") || port.parse::<u16>().is_err() || !only(path, "/-._~%@:") {
            return Err("Enter an address such as https://example.com/v1, with no user name and no “?” part.");
        }
        let scheme = match (scheme.to_ascii_lowercase().as_str(), LOOPBACK.contains(&host)) {
            ("https", _) | ("", false) => "https",
            ("http" | "", true) => "http",
            _ => return Err("The address must start with https://, unless it is on localhost or 127.0.0.1."),
        };
        let path = path.trim_end_matches('/');
        let path = ENDPOINTS.iter().find_map(|endpoint| path.strip_suffix(endpoint)).unwrap_or(path);
        Ok(Self(format!("{scheme}://{authority}{}", if path.is_empty() { "/v1" } else { path })))
    }
}

impl Address {
    /// With the port, if there is one.
    pub fn host(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }

    pub fn is_local(&self) -> bool {
        self.host().split(':').next().is_some_and(|host| LOOPBACK.contains(&host))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A secret, and the one address that may be given it. It has no `Debug`, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Key {
    address: Address,
    secret: String,
}

/// A service's message may quote a key's ends; this many of its characters in a row give a word away.
const TELLING: usize = 8;

impl Key {
    /// `None` if nothing was typed.
    pub fn new(address: &Address, typed: &str) -> Result<Option<Self>, &'static str> {
        let secret = typed.trim().trim_start_matches("Bearer ");
        if !secret.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err("The key holds a space or a character that no key has. Copy it again.");
        }
        Ok((!secret.is_empty()).then(|| Self { address: address.clone(), secret: secret.to_owned() }))
    }

    pub fn for_address(&self, address: &Address) -> Option<&str> {
        (self.address == *address).then_some(&self.secret)
    }

    /// A reply without the key. Local servers take any word as a key, and that may well be a word of the text.
    pub fn removed_from(&self, reply: &str) -> String {
        if self.secret.len() < 2 * TELLING { reply.to_owned() } else { reply.replace(&self.secret, "[key]") }
    }

    /// A message without the words that hold the key, or a telling part of it.
    pub fn hidden_in(&self, text: &str) -> String {
        let parts = self.secret.as_bytes().windows(TELLING);
        let tells = |word: &str| parts.clone().any(|part| word.as_bytes().windows(part.len()).any(|own| own == part));
        text.split(' ').map(|word| if tells(word) { "[key]" } else { word }).collect::<Vec<_>>().join(" ")
    }
}
