//! What the page asks of its worker to import a file.

use super::{Plan, Request};
use crate::Progress;
use crate::formats::requirements::Document;
use crate::project::Opened;
use crate::tasks::Task;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

/// Gives nothing for a file that turns out to hold a model.
#[derive(Serialize, Deserialize)]
pub struct ReadDocument {
    file: String,
    base64: String,
}

impl ReadDocument {
    pub fn new(file: &str, bytes: &[u8]) -> Self {
        Self { file: file.to_owned(), base64: BASE64_STANDARD.encode(bytes) }
    }
}

impl Task for ReadDocument {
    const NAME: &'static str = "read-document";
    type Output = Result<Option<Document>, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        Opened::document(&self.file, &BASE64_STANDARD.decode(self.base64).map_err(|error| error.to_string())?)
    }
}

impl Task for Request {
    const NAME: &'static str = "plan-import";
    type Output = Result<Plan, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        self.plan()
    }
}
