//! Error messages in quotes: "otherwise show 'Invalid email'".

use super::lexicon::Phrases;
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};

#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    /// Whether its words say that it is shown where what precedes it fails.
    pub is_otherwise: bool,
    /// Whether they call it an error, or say that input is rejected.
    pub is_error: bool,
}

/// All of the words as a message, if they are nothing else.
pub fn message(words: &[Word]) -> Option<Message> {
    let at = words.iter().position(|word| word.is(C::Quoted))?;
    let mut kinds = Vec::new();
    for mut rest in [&words[..at], &words[at + 1..]] {
        while !rest.is_empty() {
            let kind_at = |kind: &'static str| Some((kind, rest.past(kind)?));
            let (kind, after) = ["Otherwise", "Error", "Message", "Around"].into_iter().find_map(kind_at)?;
            kinds.push(kind);
            rest = after;
        }
    }
    let (is_otherwise, is_error) = (kinds.contains(&"Otherwise"), kinds.contains(&"Error"));
    let text = words[at].unquoted().to_owned();
    (is_error || kinds.contains(&"Message")).then_some(Message { text, is_otherwise, is_error })
}

/// The words before a message that ends the sentence, and that message.
pub fn split_off(words: &[Word]) -> Option<(&[Word], Message)> {
    let opens = |at: &usize| {
        words[*at..].starts(&[C::Comma, C::Semicolon, C::Open, C::Then, C::Dash])
            || words[*at..].past("Otherwise").is_some()
    };
    (1..words.len())
        .filter(|_| words.has(C::Quoted))
        .filter(opens)
        .find_map(|at| Some((&words[..at], message(&words[at..])?)))
}
