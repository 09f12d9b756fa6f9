//! Solves the linear facts of a justification, one connected group at a time, or says which of them clash.

use super::omega::{Assignment, Spent};
use super::products::{self, System};
use super::search::{Search, Step};
use super::unfold::Definition;
use crate::logic::{Linear, Lit, floor_div, times};
use rustc_hash::FxHashMap;

/// Inputs stay within this, so that results can be shown as decimals.
const LARGEST_INPUT: u128 = 10_u128.pow(26);
/// The steps that one system may take, as a share of what is left of the question's budget.
const SHARE: i64 = 2;
/// A clash among more items than this is learnt whole, and not reduced.
const MAX_REDUCED: usize = 24;

#[derive(Clone, Copy)]
enum Item<'a> {
    Fact(&'a Linear, &'a [Lit]),
    Definition(&'a Definition),
    /// An input, and whether this is its upper bound.
    Bound(usize, bool),
}

pub fn solve(search: &Search, point: &mut [i128], budget: &mut i64) -> Step {
    let mut values = derived_values(search, point);
    let mut users: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    for (at, fact) in search.facts.iter().enumerate() {
        let value = fact.row.value(|part| point.get(part as usize).or_else(|| values.get(&part)).copied());
        if value.is_some_and(|value| value >= 0) {
            continue;
        }
        if users.is_empty() {
            for (at, item) in items(search).enumerate() {
                variables(item).for_each(|variable| users.entry(variable).or_default().push(at));
            }
        }
        let (group, members) = connected(search, &users, at, point.len());
        values.extend(members.iter().filter_map(|part| Some((*part, *point.get(*part as usize)?))));
        match satisfy(search, &group, &mut values, budget) {
            Ok(true)
                if members.iter().all(|part| values.get(part).is_none_or(|v| v.unsigned_abs() < LARGEST_INPUT)) =>
            {
                for input in members.into_iter().filter(|part| (*part as usize) < search.bounds.len()) {
                    point[input as usize] = values[&input];
                }
            }
            Ok(false) => return Step::Conflict(clause(search, &reduced(search, group, &mut values, budget))),
            _ => return Step::GaveUp(clause(search, &group)),
        }
    }
    Step::Solved
}

/// The quotients and products at `point`, leaving out any that overflow.
fn derived_values(search: &Search, point: &[i128]) -> Assignment {
    let mut definitions: Vec<&Definition> = search.definitions.iter().collect();
    definitions.sort_unstable_by_key(|definition| definition.part);
    let mut values = Assignment::default();
    for definition in definitions {
        let of = |part: u32| point.get(part as usize).or_else(|| values.get(&part)).copied();
        let operands = definition.operands[0].value(of).zip(definition.operands[1].value(of));
        let value = operands
            .and_then(|(a, b)| if definition.quotient { (b > 0).then(|| floor_div(a, b)) } else { times(a, b) });
        values.extend(value.map(|value| (definition.part, value)));
    }
    values
}

fn items(search: &Search) -> impl Iterator<Item = Item<'_>> {
    let facts = search.facts.iter().map(|fact| Item::Fact(&fact.row, &fact.because));
    facts.chain(search.definitions.iter().map(Item::Definition))
}

fn variables(item: Item<'_>) -> impl Iterator<Item = u32> {
    let (rows, own) = match item {
        Item::Fact(row, _) => (std::slice::from_ref(row), None),
        Item::Definition(definition) => (&definition.operands[..], Some(definition.part)),
        Item::Bound(..) => (&[][..], None),
    };
    rows.iter().flat_map(|row| row.terms.iter().map(|term| term.0)).chain(own)
}

/// The items that share variables with item `first`, however remotely, and those variables.
fn connected<'a>(
    search: &'a Search,
    users: &FxHashMap<u32, Vec<usize>>,
    first: usize,
    inputs: usize,
) -> (Vec<Item<'a>>, Vec<u32>) {
    let mut unmet: Vec<Option<Item>> = items(search).map(Some).collect();
    let (mut group, mut members, mut pending) = (Vec::new(), Vec::new(), vec![first]);
    while let Some(at) = pending.pop() {
        let Some(item) = unmet[at].take() else { continue };
        group.push(item);
        for variable in variables(item) {
            if !members.contains(&variable) {
                members.push(variable);
                pending.extend_from_slice(&users[&variable]);
            }
        }
    }
    let bounded = members.iter().map(|part| *part as usize).filter(|part| *part < inputs);
    group.extend(bounded.flat_map(|input| [Item::Bound(input, false), Item::Bound(input, true)]));
    (group, members)
}

fn satisfy(search: &Search, group: &[Item], values: &mut Assignment, budget: &mut i64) -> Result<bool, Spent> {
    let mut system = System::default();
    for item in group {
        match *item {
            Item::Fact(row, _) => system.rows.push(row.clone()),
            Item::Bound(input, upper) => system.bound(input as u32, search.bounds[input], upper),
            Item::Definition(Definition { part, quotient: true, operands: [a, b], .. }) => {
                system.quotient(*part, a, b).ok_or(Spent)?;
            }
            Item::Definition(Definition { part, operands: [a, b], .. }) => system.product(*part, a, b).ok_or(Spent)?,
        }
    }
    let allowed = *budget / SHARE;
    let mut left = allowed;
    let result = products::solve(system, values, &mut left);
    *budget -= allowed - left + 1;
    result
}

fn reasons<'a>(search: &'a Search, item: &Item<'a>) -> &'a [Lit] {
    match *item {
        Item::Fact(_, because) => because,
        Item::Definition(definition) => &definition.because,
        Item::Bound(input, upper) => search.bound_reasons.get(&(input, upper)).map_or(&[], std::slice::from_ref),
    }
}

/// Drops each item without which the rest still clash.
fn reduced<'a>(
    search: &'a Search,
    mut group: Vec<Item<'a>>,
    values: &mut Assignment,
    budget: &mut i64,
) -> Vec<Item<'a>> {
    let droppable = |item: &Item| !reasons(search, item).is_empty();
    let count = group.iter().filter(|item| droppable(item)).count();
    if count <= 2 || count > MAX_REDUCED {
        return group;
    }
    // The first item is the fact that did not hold, and is nearly always needed.
    for at in (1..group.len()).rev() {
        if droppable(&group[at]) {
            let item = group.remove(at);
            let mut allowed = 60;
            if satisfy(search, &group, values, &mut allowed) != Ok(false) {
                group.push(item);
            }
            *budget -= 60 - allowed;
        }
    }
    group
}

fn clause(search: &Search, group: &[Item]) -> Vec<Lit> {
    group.iter().flat_map(|item| reasons(search, item)).map(|lit| !*lit).collect()
}
