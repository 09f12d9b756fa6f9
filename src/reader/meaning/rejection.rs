//! Tells a result that turns the whole case down from one that refuses a part of it, such as a voucher.

use crate::reader::language::{Class as C, Cue, Cued};
use crate::reader::words::{Word, Words};

/// "The application is rejected" or "decline the claim", but not "the discount code is rejected".
pub fn is_rejection(words: &[Word]) -> bool {
    let Some((before, after)) = words.split_by(Cue::TurnDown) else { return false };
    let is_passive = before.ends(&[C::Be]);
    let object = after.split_by(Cue::Manner).map_or(after, |(object, _)| object);
    let case = if is_passive { before.dropping(&[C::Be, C::Must, C::Shall]) } else { object };
    !before.has_any(&[C::Not, C::No])
        && (case.before(Cue::Case).is_some() || case.beyond(Cue::Article).says(Cue::Asking))
}
