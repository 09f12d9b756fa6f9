//! Merges the columns of a full table whose results are the same.

use super::Column;

/// Each possible column ends in exactly one merged column. Impossible ones are left out, or merged freely.
pub fn collapse(full: &[Column]) -> Vec<Column> {
    let mut kinds = indexmap::IndexSet::new();
    let kinds: Vec<usize> = full.iter().map(|column| kinds.insert_full(&column.entries).0).collect();
    let mut taken = vec![false; full.len()];
    let mut merged = Vec::new();
    for seed in 0..full.len() {
        if taken[seed] {
            continue;
        }
        let rows = 0..full[seed].cells.len();
        let fits = |other: usize| kinds[other] == kinds[seed] && !taken[other];
        let widened =
            [widen(full, seed, rows.clone().collect(), &fits), widen(full, seed, rows.rev().collect(), &fits)];
        let Some((cells, members)) = widened.into_iter().max_by_key(|(_, members)| members.len()) else { continue };
        let mut column = Column { cells, entries: full[seed].entries.clone(), ..Column::default() };
        for member in members {
            taken[member] = true;
            column.tests.extend(full[member].tests.iter().cloned());
            let new = full[member].requirements.iter().filter(|id| !column.requirements.contains(id));
            column.requirements.extend(new.cloned().collect::<Vec<_>>());
        }
        merged.push(column);
    }
    merged
}

/// Frees the cells of column `seed` one by one, as long as every column that it then covers `fits`.
fn widen(
    full: &[Column],
    seed: usize,
    mut rows: Vec<usize>,
    fits: &dyn Fn(usize) -> bool,
) -> (Vec<Option<bool>>, Vec<usize>) {
    let mut cells = full[seed].cells.clone();
    // "Tier is gold" says more than "not silver" and "not bronze" do, so the latter go first.
    rows.sort_by_key(|row| cells[*row]);
    let differences = |other: &Column| other.cells.iter().zip(&cells).filter(|(theirs, own)| theirs != own).count();
    let mut distances: Vec<usize> = full.iter().map(differences).collect();
    for row in rows {
        let differing = || (0..full.len()).filter(|other| full[*other].cells[row] != full[seed].cells[row]);
        if differing().all(|other| distances[other] > 1 || fits(other)) {
            differing().for_each(|other| distances[other] -= 1);
            cells[row] = None;
        }
    }
    (cells, (0..full.len()).filter(|other| distances[*other] == 0).collect())
}
