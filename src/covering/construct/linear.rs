//! Orthogonal arrays over a finite field, and their products.
//!
//! A block has a row for every vector, and each column is the dot product with a vector of its own. Columns
//! whose vectors are independent hold every combination. One block is Bush's orthogonal array. With more, each
//! set of columns need be independent in only one of them: a covering perfect hash family.

use super::field::Field;
use super::{Shape, Table, digits, power};
use crate::covering::{Family, MAX_STRENGTH, Tuples, below};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

type Vector = [usize; MAX_STRENGTH];

/// The tests of independence that finding the columns may take, for one number of blocks.
const TESTS: u32 = 300_000;

pub fn build(shape: Shape, random: &mut fastrand::Rng) -> Option<Table> {
    let field = Field::at_least(shape.symbols);
    let (size, block) = (field.size, power(field.size, shape.strength));
    // Blocks share their constant rows.
    let mut affordable = (1..).take_while(|blocks| block < shape.limit && blocks * (block - size) + size < shape.limit);
    let columns = affordable.find_map(|blocks| {
        let known = (blocks == 1 || shape.strength == 2).then(|| on_curve(&field, shape, blocks));
        known.unwrap_or_else(|| by_trial(&field, shape, blocks, random))
    })?;
    let mut rows = IndexSet::<_, FxBuildHasher>::default();
    for (at, number) in (0..columns[0].len()).flat_map(|at| (0..block).map(move |number| (at, number))) {
        let dot = |column: &Vec<Vector>| {
            digits(number, size, shape.strength)
                .zip(column[at])
                .fold(0, |sum, (a, b)| field.add(sum, field.times(a, b)))
        };
        rows.insert(columns.iter().map(dot).collect());
    }
    Some(rows.into_iter().collect())
}

/// Any `strength` different points of the curve (1, x, x², …) are independent. Each block takes one digit of
/// the column's number as its point, so that two columns differ in some block.
fn on_curve(field: &Field, shape: Shape, blocks: usize) -> Option<Vec<Vec<Vector>>> {
    let unit = |at: usize| std::array::from_fn(|place| usize::from(place == at));
    let powers = |x: usize| std::array::from_fn(|exponent| (0..exponent).fold(1, |power, _| field.times(power, x)));
    let mut points: Vec<Vector> = (0..field.size).map(powers).collect();
    if blocks == 1 || power(field.size, blocks) < shape.columns {
        points.push(unit(shape.strength - 1));
    }
    if shape.strength == 3 && field.size.is_multiple_of(2) {
        points.push(unit(1));
    }
    let count = power(points.len(), blocks).min(shape.columns + shape.spare);
    let column = |number| digits(number, points.len(), blocks).map(|digit| points[digit]).collect();
    (count >= shape.columns).then(|| (0..count).map(column).collect())
}

/// Draws each column until it suits those before it.
fn by_trial(field: &Field, shape: Shape, blocks: usize, random: &mut fastrand::Rng) -> Option<Vec<Vec<Vector>>> {
    let family = Family { parameters: (0..shape.columns).collect(), strength: shape.strength };
    let sets = Tuples::new(&vec![field.size; shape.columns], vec![family]);
    let (mut columns, mut tests): (Vec<Vec<Vector>>, u32) = (Vec::new(), 0);
    while columns.len() < shape.columns {
        let draw = |_| std::array::from_fn(|at| if at == 0 { 1 } else { below(random, field.size) });
        columns.push((0..blocks).map(draw).collect());
        let is_covered = |set: &[usize]| {
            (0..blocks).any(|block| {
                tests += 1;
                let mut vectors = [[0; MAX_STRENGTH]; MAX_STRENGTH];
                vectors.iter_mut().zip(set).for_each(|(vector, column)| *vector = columns[*column][block]);
                field.are_independent(&mut vectors[..set.len()])
            })
        };
        if columns.len() >= shape.strength && !sets.sets_ending(0, columns.len() - 1, is_covered) {
            // Now and then it goes back further, since the first columns can rule out all others.
            let back = if below(random, 200) == 0 { 1 + below(random, columns.len()) } else { 1 };
            columns.truncate(columns.len() - back);
        }
        (tests < TESTS).then_some(())?;
    }
    Some(columns)
}
