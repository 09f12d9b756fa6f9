//! Follows the lines of a text into its next form, also where requirements were moved or renumbered.

use super::Model;
use super::lexer::{TokenKind, tokens};
use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp, capture_diff_slices};
use std::collections::{BTreeMap, BTreeSet};

/// How far ahead a changed line looks for its new form, and how alike the two must be.
const LOOK_AHEAD: usize = 30;
const LIKENESS: f64 = 0.6;

pub fn lines(text: &str) -> Vec<&str> {
    text.split_terminator('\n').collect()
}

pub fn tags(line: &str) -> Vec<&str> {
    tokens(line).into_iter().filter(|token| token.kind == TokenKind::Tag).map(|token| token.text).collect()
}

/// The line without the requirement ids in front.
pub fn statement(line: &str) -> &str {
    line.split_once(':').filter(|_| !tags(line).is_empty()).map_or(line, |(_, rest)| rest).trim()
}

pub fn statements<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| statement(line)).collect()
}

/// For each old line, the new line that it is or has become.
pub fn follow(old: &[&str], new: &[&str], may_move: bool) -> Vec<Option<usize>> {
    let changes = capture_diff_slices(Algorithm::Patience, old, new);
    let mut fate = vec![None; old.len()];
    let mut taken = vec![false; new.len()];
    for change in changes.iter().filter(|change| matches!(change, DiffOp::Equal { .. })) {
        for (from, to) in change.old_range().zip(change.new_range()) {
            (fate[from], taken[to]) = (Some(to), true);
        }
    }
    if may_move {
        let mut free: FxHashMap<&str, usize> =
            (0..new.len()).filter(|&to| !taken[to]).map(|to| (new[to], to)).collect();
        for (line, fate) in old.iter().zip(&mut fate).filter(|(_, fate)| fate.is_none()) {
            *fate = free.remove(line).inspect(|&to| taken[to] = true);
        }
    }
    for change in changes.iter().filter(|change| matches!(change, DiffOp::Replace { .. })) {
        let from: Vec<usize> = change.old_range().filter(|&from| fate[from].is_none()).collect();
        let to: Vec<usize> = change.new_range().filter(|&to| !taken[to]).collect();
        let likeness = |a: usize, b: usize| strsim::sorensen_dice(old[from[a]], new[to[b]]);
        for (a, b) in pair(from.len(), to.len(), LIKENESS, likeness) {
            fate[from[a]] = Some(to[b]);
        }
    }
    fate
}

/// Pairs the old lines of a changed block with its new ones, in order, if they are at least this alike.
pub fn pair(old: usize, new: usize, least: f64, likeness: impl Fn(usize, usize) -> f64) -> Vec<(usize, usize)> {
    if (old, new) == (1, 1) {
        return vec![(0, 0)];
    }
    let mut pairs = Vec::new();
    let mut next = 0;
    for from in 0..old {
        let candidates = (next..new.min(next + LOOK_AHEAD)).rev().map(|to| (likeness(from, to), to));
        let Some((score, to)) = candidates.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        if score >= least && (from + 1..old.min(from + LOOK_AHEAD)).all(|later| likeness(later, to) <= score) {
            pairs.push((from, to));
            next = to + 1;
        }
    }
    pairs
}

/// The new id of each requirement that has a line in both readings.
pub fn renumbering<'a>(base: &[&'a str], read: &[&'a str], fate: &[Option<usize>]) -> FxHashMap<&'a str, &'a str> {
    let pairs = base.iter().zip(fate).filter_map(|(old, fate)| Some((tags(old), tags(read[(*fate)?]))));
    pairs.filter(|(old, new)| old.len() == new.len()).flat_map(|(old, new)| old.into_iter().zip(new)).collect()
}

/// The line with new requirement ids, in front and in `applies(…)`.
pub fn retag(line: &str, renumbered: &FxHashMap<&str, &str>) -> String {
    let all = tokens(line);
    let mut line = line.to_owned();
    for (index, token) in all.iter().enumerate().rev() {
        let cited = index >= 2 && all[index - 2].text.eq_ignore_ascii_case("applies") && all[index - 1].text == "(";
        // A cited id such as REQ-1.2 is several tokens.
        let last = all[index..].iter().take_while(|next| cited && next.text != ")").last().unwrap_or(token);
        let id = token.span.start..last.span.end;
        if let Some(new) =
            line.get(id.clone()).and_then(|id| renumbered.get(id)).filter(|_| cited || token.kind == TokenKind::Tag)
        {
            line.replace_range(id, new);
        }
    }
    line
}

/// Lines as (in the old text, in the new), in the new order. A line that the new text has lost
/// follows the one that it followed before.
pub fn order(fate: &[Option<usize>], read: usize) -> Vec<(Option<usize>, Option<usize>)> {
    let mut origin = vec![None; read];
    let mut lost = vec![Vec::new(); read + 1];
    let mut anchor = 0;
    for (line, fate) in fate.iter().enumerate() {
        match *fate {
            Some(to) => (origin[to], anchor) = (Some(line), to + 1),
            None => lost[anchor].push((Some(line), None)),
        }
    }
    let kept = |to: usize| origin.get(to).map(|&line| (line, Some(to)));
    lost.into_iter().enumerate().flat_map(|(to, lost)| lost.into_iter().chain(kept(to))).collect()
}

/// The lines of the old model with the requirement ids of the new one, and the line that each has become.
pub fn followed(old: &[&str], new: &[&str]) -> (Vec<String>, Vec<Option<usize>>) {
    let fate = follow(&statements(old), &statements(new), true);
    let renumbered = renumbering(old, new, &fate);
    (old.iter().map(|line| retag(line, &renumbered)).collect(), fate)
}

/// Whether a statement is more than a comment.
pub fn counts(statement: &str) -> bool {
    !statement.is_empty() && !statement.starts_with('#')
}

/// Whether two models have the same statements, whatever their requirement ids, in an order that gives the same results.
pub fn says_the_same(old: &str, new: &str) -> bool {
    let (old, new) = (lines(old), lines(new));
    let retagged = followed(&old, &new).0;
    let both = [retagged.iter().map(String::as_str).collect(), new];
    let [mut before, mut after] = both
        .each_ref()
        .map(|all| all.iter().map(|line| statement(line)).filter(|line| counts(line)).collect::<Vec<_>>());
    let is_in_order = before == after;
    before.sort_unstable();
    after.sort_unstable();
    is_in_order || before == after && stages(&both[0]) == stages(&both[1])
}

/// For each result, the effects in each of its stages, with their own condition and that of the branch before.
fn stages(lines: &[&str]) -> BTreeMap<String, Vec<BTreeSet<String>>> {
    let model = Model::new(&lines.join("\n"));
    let condition = |rule: Option<usize>| Some(model.source(model.rules[rule?].condition.as_ref()?));
    let effect = |&(rule, at): &(usize, usize)| {
        let conditions = [Some(rule), model.rules[rule].after].map(|rule| condition(rule).unwrap_or_default());
        conditions.join("\n") + &model.show_effect(&model.rules[rule].effects[at])
    };
    let of = |field| model.stages_of(field).map(|at| model.stages[at].effects.iter().map(effect).collect()).collect();
    model.fields.iter().enumerate().map(|(at, field)| (field.name.clone(), of(at))).collect()
}
