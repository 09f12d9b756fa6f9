//! Picks values that a tester might have picked: of everyday size, fairly round, and clear of the ends.

use crate::logic::{Interval, floor_div};

/// The largest power of ten that is at most `number`, or 1.
fn magnitude(number: i128) -> i128 {
    10_i128.pow(number.max(1).ilog10())
}

/// A value in `range`. `usual` is the size of an everyday value, and 0 where values have no size.
pub fn pick(range: Interval, usual: i128, random: &mut fastrand::Rng) -> i128 {
    if range.width() <= 0 {
        return range.low;
    }
    let mut between = |low: i128, high: i128| low + i128::from(random.u64(..)) % (high - low + 1);
    if usual == 0 {
        return between(range.low, range.high);
    }
    if range.high <= 0 {
        return -pick(Interval::new(-range.high, -range.low), usual, random);
    }
    let low = range.low.max(0);
    let reach = if range.highest().is_some() { 20 * usual } else { usual };
    let high = range.high.min(low.saturating_add(reach.max(low)));
    // Keeping off 0, 1 and the ends lets a wrong factor or a wrong limit show.
    let margin = ((high - low) / 8).max(2).min((high - low) / 2);
    let grain = magnitude((high - low) / 12);
    let value = between(low + margin, high - margin);
    (value - value % grain).max(low)
}

/// `wish` if it is in `range`, or else a round value near the end that is closest to it.
pub fn nearest_round(range: Interval, wish: i128) -> i128 {
    if wish > range.high {
        return -nearest_round(Interval::new(-range.high, -range.low), -wish);
    }
    if wish >= range.low {
        return wish;
    }
    let grain = magnitude((range.low.abs() / 5).min(range.width() / 2));
    -floor_div(-range.low, grain) * grain
}
