//! An exchange with an LLM: what to send, and what follows from each answer. It always ends.

use super::{INSTRUCTIONS, Question, Rewording, Translation, answer, rewording, translating};
use crate::Progress;
use crate::limits::{MAX_LLM_PROMPT_BYTES, MAX_TEXT_BYTES};
use crate::project::Source;
use crate::tasks::Task;
use crate::text::{counted, grouped};
use serde::{Deserialize, Serialize};

/// How often an answer is sent back with its problems.
pub const REPAIRS: usize = 2;
/// Problems in one message. Later ones often follow from the first.
const LISTED: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// Unless `everything`, only the requirements that the LLM has not read as they stand.
    Read {
        source: Box<Source>,
        everything: bool,
    },
    /// Those of `texts` that `known` does not have yet.
    Reword {
        known: Rewording,
        texts: Vec<String>,
    },
    Ask(Box<Question>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Read(Translation),
    Reworded(Rewording),
    Answered(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub system: String,
    /// The user's is first and last.
    pub messages: Vec<(Speaker, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    User,
    Llm,
}

impl Prompt {
    /// All of it as one text, for a new chat.
    pub fn whole(&self) -> String {
        let messages = self.messages.iter().map(|(_, text)| text.trim_end());
        [self.system.trim_end()].into_iter().chain(messages).collect::<Vec<_>>().join("\n\n---\n\n") + "\n"
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// To be sent next.
    pub prompt: Prompt,
    /// All that the conversation will disclose, in a few words each.
    pub contents: Vec<String>,
    /// How many answers have been sent back, and what was wrong with the last.
    pub repairs: usize,
    pub problems: Vec<String>,
    /// What there is to use if it ends here, and the problems of that.
    pub best: Option<(Outcome, Vec<String>)>,
    /// What stayed wrong in earlier batches.
    skipped: Vec<String>,
    errand: Errand,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    Again(Box<Conversation>),
    /// With the problems that remain.
    Done(Outcome, Vec<String>),
    Refused(String),
}

impl Conversation {
    pub fn begin(mut errand: Errand) -> Result<Self, String> {
        let (prompt, contents) = match &mut errand {
            Errand::Read { source, everything } => {
                let (message, contents) = translating::request(source, *everything)?;
                (opening(INSTRUCTIONS, message), contents)
            }
            Errand::Reword { known, texts } => {
                known.texts = texts.iter().filter_map(|text| known.texts.remove_entry(text)).collect();
                texts.retain(|text| !known.texts.contains_key(text));
                if texts.is_empty() {
                    return Err(format!("All explanations are in {} already.", known.language));
                }
                let count = counted(texts.len(), "explanation");
                (
                    next_batch(known, texts),
                    vec![format!("{count} of this feature's tests, which hold names and values")],
                )
            }
            Errand::Ask(question) => (question.prompt(), question.contents()),
        };
        if prompt.whole().len() > MAX_LLM_PROMPT_BYTES {
            let limit = grouped(MAX_LLM_PROMPT_BYTES as u64);
            return Err(format!("This would send more than {limit} bytes. Split the feature into smaller ones."));
        }
        Ok(Self { prompt, contents, repairs: 0, problems: Vec::new(), skipped: Vec::new(), best: None, errand })
    }

    /// What a chat that has seen the earlier messages needs next.
    pub fn to_paste(&self) -> String {
        self.prompt
            .messages
            .last()
            .filter(|_| self.repairs > 0)
            .map_or_else(|| self.prompt.whole(), |last| last.1.clone())
    }

    /// `by` names the LLM.
    pub fn answered(mut self, reply: &str, by: &str) -> Turn {
        if reply.len() > MAX_TEXT_BYTES {
            return self.ended(format!("The answer is longer than {} bytes.", grouped(MAX_TEXT_BYTES as u64)));
        }
        if self.prompt.system.lines().next().is_some_and(|first| reply.contains(first)) {
            return self.ended("This is the prompt, not the answer to it.".to_owned());
        }
        let (outcome, problems) = match &mut self.errand {
            Errand::Ask(_) => return Turn::Done(Outcome::Answered(answer::spoken(reply).to_owned()), Vec::new()),
            Errand::Read { source, everything } => {
                let judged = translating::judge(source, *everything, reply, by);
                (judged.translation.map(Outcome::Read), judged.problems)
            }
            Errand::Reword { known, texts } => {
                let count = rewording::batch(texts);
                let (good, mut problems) = rewording::judge(&texts[..count], reply);
                known.texts.extend(good);
                let missing = texts[..count].iter().filter(|text| !known.texts.contains_key(*text)).count();
                problems.retain(|_| missing > 0);
                let outcome = Outcome::Reworded(known.clone());
                self.best = (!known.texts.is_empty()).then(|| (outcome.clone(), problems.clone()));
                if count < texts.len() && (missing == 0 || self.repairs == REPAIRS && missing < count) {
                    texts.drain(..count);
                    self.skipped.append(&mut problems);
                    let prompt = next_batch(known, texts);
                    return Turn::Again(Box::new(Self { prompt, repairs: 0, problems: Vec::new(), ..self }));
                }
                (
                    self.best
                        .as_ref()
                        .map(|_| outcome)
                        .ok_or_else(|| "The answer holds no usable translation.".to_owned()),
                    problems,
                )
            }
        };
        let refusal = outcome.as_ref().err().cloned().unwrap_or_default();
        if self.best.as_ref().is_none_or(|(_, known)| problems.len() <= known.len()) {
            self.best = outcome.ok().map(|outcome| (outcome, problems.clone())).or(self.best);
        }
        if problems.is_empty() || self.repairs == REPAIRS {
            return self.ended(refusal);
        }
        self.prompt
            .messages
            .extend([(Speaker::Llm, answer::spoken(reply).to_owned()), (Speaker::User, repair(&problems))]);
        Turn::Again(Box::new(Self { repairs: self.repairs + 1, problems, ..self }))
    }

    fn ended(self, refusal: String) -> Turn {
        self.best.map_or(Turn::Refused(refusal), |(outcome, problems)| {
            Turn::Done(outcome, [self.skipped, problems].concat())
        })
    }
}

fn opening(system: &str, message: String) -> Prompt {
    Prompt { system: system.to_owned(), messages: vec![(Speaker::User, message)] }
}

fn next_batch(known: &Rewording, texts: &[String]) -> Prompt {
    opening(rewording::INSTRUCTIONS, rewording::request(&known.language, &texts[..rewording::batch(texts)]))
}

fn repair(problems: &[String]) -> String {
    let listed: String = problems.iter().take(LISTED).map(|problem| format!("- {problem}\n")).collect();
    let ask = "Put them right and change nothing else. Give your whole answer again, as one code block that ends with";
    format!("Casewright found these problems in your answer:\n\n{listed}\n{ask} `{}`.", answer::END)
}

/// Starts a conversation in the worker.
#[derive(Serialize, Deserialize)]
pub struct Begin(pub Errand);

impl Task for Begin {
    const NAME: &'static str = "begin conversation";
    type Output = Result<Conversation, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        Conversation::begin(self.0)
    }
}

/// Judges a reply in the worker.
#[derive(Serialize, Deserialize)]
pub struct Continue {
    pub conversation: Conversation,
    pub reply: String,
    pub by: String,
}

impl Task for Continue {
    const NAME: &'static str = "continue conversation";
    type Output = Turn;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Turn {
        self.conversation.answered(&self.reply, &self.by)
    }
}
