//! Whether two wordings name the same state.

use crate::model::key;

const ARTICLES: [&str; 3] = ["a", "an", "the"];
/// What stands between a subject and its state.
const LINKING: [&str; 8] = ["is", "are", "was", "were", "has", "have", "been", "already"];

/// How well two names agree; the best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    /// "The cart is filled" and "cart filled".
    SameWords,
    /// "The user is logged in" and "logged in".
    WithoutSubject,
}

/// `subject` is what the feature that has `state` calls its states, such as "account".
pub fn likeness(wanted: &str, state: &str, subject: &str) -> Option<Likeness> {
    if key(wanted) == key(state) {
        return Some(Likeness::Same);
    }
    let ((wanted, wanted_tail), (state, state_tail)) = (words(wanted), words(state));
    let after = |subject: &str| wanted.strip_prefix(&words(subject).0[..]) == Some(&state[..]);
    if wanted.is_empty() || state.is_empty() {
        None
    } else if wanted == state {
        Some(Likeness::SameWords)
    } else {
        let agree = wanted[wanted_tail..] == state || state[state_tail..] == wanted || after(subject) || after("user");
        agree.then_some(Likeness::WithoutSubject)
    }
}

/// The words that carry meaning, and how many of them are the subject.
fn words(name: &str) -> (Vec<String>, usize) {
    let name = name.to_lowercase();
    let (mut kept, mut subject) = (Vec::new(), None);
    let all: Vec<&str> = name
        .split(|letter: char| letter.is_whitespace() || "-_.,".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    for (at, word) in all.iter().enumerate() {
        if LINKING.contains(word) {
            subject.get_or_insert(kept.len());
        } else if !ARTICLES.contains(word) || at + 1 == all.len() {
            // At the end it is a name, as in "plan A".
            kept.push((*word).to_owned());
        }
    }
    let denied = kept.first().is_some_and(|word| ["no", "not", "nobody", "nothing", "none"].contains(&word.as_str()));
    (kept, subject.filter(|_| !denied).unwrap_or(0))
}
