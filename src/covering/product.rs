//! Every row that the constraints allow.

use super::{Cell, Space, Value};

pub struct Product {
    /// For each group of connected parameters, its assignments.
    groups: Vec<Vec<Vec<Cell>>>,
    /// The number of rows, which floating point holds exactly wherever they can be listed.
    pub size: f64,
    /// False where a group was too large to count, and `size` ignores its constraints.
    pub exact: bool,
}

/// Groups with more than `limit` assignments are not listed.
pub fn product(space: &mut Space, limit: usize) -> Product {
    let mut parameters: Vec<usize> = (0..space.sizes.len()).collect();
    parameters.sort_by_key(|parameter| space.group_of(*parameter));
    let groups = parameters.chunk_by(|a, b| space.group_of(*a) == space.group_of(*b));
    let mut groups: Vec<Vec<usize>> = groups.map(<[usize]>::to_vec).collect();
    groups.sort();
    let mut product = Product { groups: Vec::new(), size: 1.0, exact: true };
    for group in groups {
        let (mut found, row) = (Vec::new(), space.row_with(&[]).unwrap_or_default());
        extend(space, &group, &mut Vec::new(), row, &mut found, limit);
        let unconstrained = group.iter().map(|at| space.sizes[*at] as f64).product();
        product.exact &= found.len() <= limit;
        product.size *= if found.len() <= limit { found.len() as f64 } else { unconstrained };
        product.groups.push(found);
    }
    product
}

/// `row` is some row that has the `chosen` cells.
fn extend(
    space: &mut Space,
    rest: &[usize],
    chosen: &mut Vec<Cell>,
    row: Vec<Value>,
    found: &mut Vec<Vec<Cell>>,
    limit: usize,
) {
    let Some((&parameter, rest)) = rest.split_first() else { return found.push(chosen.clone()) };
    for value in 0..space.sizes[parameter] as Value {
        let mut row = row.clone();
        chosen.push((parameter, value));
        if found.len() <= limit && space.impose(&mut row, chosen) {
            extend(space, rest, chosen, row, found, limit);
        }
        chosen.pop();
    }
}

impl Product {
    /// The last group changes fastest.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        let width = self.groups.iter().filter_map(|group| group.first()).map(Vec::len).sum();
        let row = |mut number: usize| {
            let mut row = vec![0; width];
            for group in self.groups.iter().rev() {
                group[number % group.len()].iter().for_each(|(parameter, value)| row[*parameter] = *value);
                number /= group.len();
            }
            row
        };
        (0..self.size as usize).map(row).collect()
    }
}
