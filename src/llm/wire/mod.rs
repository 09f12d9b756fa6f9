//! The two HTTP APIs, as data: what to send, what comes back, and when to try again. The caller does the sending.

mod failure;
mod reply;
mod request;
mod service;

pub use failure::{Cause, Failure, RETRIES};
pub use reply::{Reply, Usage};
pub use request::{Listing, Offered, Request};
pub use service::{Address, Api, Key, Service};
