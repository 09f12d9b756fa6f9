//! The Omega test (Pugh, 1991): decides linear constraints over the whole numbers, and finds a solution.

use super::natural::nearest_round;
use crate::logic::{Interval, Linear, floor_div, times};
use rustc_hash::FxHashMap;

/// Holds the values to stay close to on the way in, and the solution on the way out.
pub type Assignment = FxHashMap<u32, i128>;

/// The budget ran out, or a number outgrew 128 bits.
#[derive(Debug, PartialEq, Eq)]
pub struct Spent;

/// Eliminating a variable may give this many rows.
const MAX_ROWS: usize = 2_000;

/// This many rows take as long as one more step.
const ROWS_PER_STEP: i64 = 12;

fn value(linear: &Linear, values: &Assignment) -> Result<i128, Spent> {
    linear.value(|variable| Some(values.get(&variable).copied().unwrap_or(0))).ok_or(Spent)
}

/// Whether every row can be at least 0 at once.
pub fn solve(rows: Vec<Linear>, values: &mut Assignment, budget: &mut i64) -> Result<bool, Spent> {
    *budget -= 1 + rows.len() as i64 / ROWS_PER_STEP;
    if *budget < 0 {
        return Err(Spent);
    }
    let Some(bands) = bands(rows) else { return Ok(false) };
    let Some(narrowest) = bands.iter().min_by_key(|band| (band.1.width(), smallest_factor(&band.0).1.abs())) else {
        return Ok(true);
    };
    let (form, band) = narrowest.clone();
    let rows = rows_of(bands);
    if band.width() == 0 {
        return with_equality(rows, form.plus(-band.low), values, budget);
    }
    eliminate(rows, (form, band), values, budget)
}

/// Each distinct form with the values that it may take; `None` if one may take none.
fn bands(rows: Vec<Linear>) -> Option<Vec<(Linear, Interval)>> {
    let mut bands = Vec::with_capacity(rows.len());
    for mut row in rows {
        let Some(&(_, first)) = row.terms.first() else {
            if row.constant < 0 {
                return None;
            }
            continue;
        };
        row.divide(row.divisor());
        let band = Interval::solving(first.signum(), std::mem::take(&mut row.constant));
        row.terms.iter_mut().for_each(|term| term.1 *= first.signum());
        bands.push((row, band));
    }
    bands.sort_unstable_by(|a, b| a.0.terms.cmp(&b.0.terms));
    bands.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 = kept.1.meet(next.1);
        }
        same
    });
    bands.iter().all(|band| !band.1.is_empty()).then_some(bands)
}

fn rows_of(bands: Vec<(Linear, Interval)>) -> Vec<Linear> {
    let mut rows = Vec::with_capacity(2 * bands.len());
    for (form, band) in bands {
        rows.extend(band.highest().map(|high| form.negated().plus(high)));
        rows.extend(band.lowest().map(|low| form.plus(-low)));
    }
    rows
}

fn smallest_factor(linear: &Linear) -> (u32, i128) {
    linear.terms.iter().copied().min_by_key(|term| term.1.abs()).unwrap_or((0, 1))
}

/// Solves `rows` together with `zero = 0`, by changes of variable that shrink its factors as in Euclid's algorithm.
fn with_equality(
    mut rows: Vec<Linear>,
    mut zero: Linear,
    values: &mut Assignment,
    budget: &mut i64,
) -> Result<bool, Spent> {
    let divisor = zero.divisor();
    if zero.constant % divisor != 0 {
        return Ok(false);
    }
    zero.divide(divisor);
    let (variable, factor) = smallest_factor(&zero);
    let mut shift = if factor < 0 { zero.negated() } else { zero.clone() };
    shift.terms.retain(|term| term.0 != variable);
    let nearest = |number: i128| floor_div(number + factor.abs() / 2, factor.abs());
    shift.terms.iter_mut().for_each(|term| term.1 = nearest(term.1));
    shift.terms.retain(|term| term.1 != 0);
    shift.constant = nearest(shift.constant);
    // The variable becomes `variable - shift`. With a factor of 1 the new variable is 0, and is dropped.
    let solved = factor.abs() == 1;
    for row in rows.iter_mut().chain([&mut zero]) {
        let own = row.factor_of(variable);
        if own != 0 {
            *row = row.combined(1, &shift, -own).ok_or(Spent)?;
            row.terms.retain(|term| !solved || term.0 != variable);
        }
    }
    let before = values.get(&variable).copied().unwrap_or(0);
    values.insert(variable, if solved { 0 } else { before.checked_add(value(&shift, values)?).ok_or(Spent)? });
    let found = if solved { solve(rows, values, budget) } else { with_equality(rows, zero, values, budget) };
    let after = if found == Ok(true) { values[&variable].checked_sub(value(&shift, values)?) } else { Some(before) };
    values.insert(variable, after.ok_or(Spent)?);
    found
}

/// The variable whose elimination loses nothing if there is one, and makes the fewest rows.
fn easiest_variable(rows: &[Linear]) -> u32 {
    let mut uses: Vec<(u32, i128)> = rows.iter().flat_map(|row| row.terms.iter().copied()).collect();
    uses.sort_unstable();
    let cost = |uses: &&[(u32, i128)]| {
        let upper = uses.iter().filter(|term| term.1 < 0).count();
        let steepest = (-uses[0].1).min(uses[uses.len() - 1].1).max(1);
        (steepest, upper * (uses.len() - upper))
    };
    uses.chunk_by(|a, b| a.0 == b.0).min_by_key(cost).map_or(0, |uses| uses[0].0)
}

/// `narrowest` is the form with the fewest values to try, should it come to trying them.
fn eliminate(
    rows: Vec<Linear>,
    narrowest: (Linear, Interval),
    values: &mut Assignment,
    budget: &mut i64,
) -> Result<bool, Spent> {
    let variable = easiest_variable(&rows);
    let (own, rest): (Vec<Linear>, Vec<Linear>) = rows.into_iter().partition(|row| row.factor_of(variable) != 0);
    let (lower, upper): (Vec<&Linear>, Vec<&Linear>) = own.iter().partition(|row| row.factor_of(variable) > 0);
    if lower.len() * upper.len() > MAX_ROWS {
        return Err(Spent);
    }
    let steepest = |rows: &[&Linear]| rows.iter().map(|row| row.factor_of(variable).abs()).max().unwrap_or(1);
    let shadow = |mut rows: Vec<Linear>, dark: bool| {
        for (low, high) in lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high))) {
            let (a, b) = (low.factor_of(variable), -high.factor_of(variable));
            let margin = if dark { times(a - 1, b - 1).ok_or(Spent)? } else { 0 };
            rows.push(low.combined(b, high, a).ok_or(Spent)?.plus(-margin));
        }
        Ok(rows)
    };
    if steepest(&lower).min(steepest(&upper)) == 1 {
        return Ok(solve(shadow(rest, false)?, values, budget)? && extend(&own, variable, values)?);
    }
    if !solve(shadow(rest.clone(), false)?, values, budget)? {
        return Ok(false);
    }
    if extend(&own, variable, values)?
        || solve(shadow(rest.clone(), true)?, values, budget)? && extend(&own, variable, values)?
    {
        return Ok(true);
    }
    // Any solution that the dark shadow misses lies close to a lower bound.
    let most = steepest(&upper);
    let reach =
        |row: &Linear| times(row.factor_of(variable), most).map(|n| (n - row.factor_of(variable) - most) / most);
    let splinters: Option<Vec<(Linear, i128)>> = lower.iter().map(|row| Some(((*row).clone(), reach(row)?))).collect();
    let mut splinters = splinters.ok_or(Spent)?;
    if narrowest.1.width() < splinters.iter().fold(0, |sum, splinter| splinter.1.saturating_add(sum + 1)) {
        splinters = vec![(narrowest.0.plus(-narrowest.1.low), narrowest.1.width())];
    }
    let all = [own.as_slice(), &rest].concat();
    for (row, reach) in splinters {
        for distance in 0..=reach {
            *budget -= 1;
            if *budget < 0 {
                return Err(Spent);
            }
            if with_equality(all.clone(), row.clone().plus(-distance), values, budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Gives `variable` a value that meets `rows` with the others as they are, if there is one.
fn extend(rows: &[Linear], variable: u32, values: &mut Assignment) -> Result<bool, Spent> {
    let wish = values.insert(variable, 0).unwrap_or(0);
    let mut room = Interval::ALL;
    for row in rows {
        room = room.meet(Interval::solving(row.factor_of(variable), value(row, values)?));
    }
    values.insert(variable, if room.is_empty() { wish } else { nearest_round(room, wish) });
    Ok(!room.is_empty())
}
