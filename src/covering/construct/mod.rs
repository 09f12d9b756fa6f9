//! Arrays that mathematics gives outright, for parameters of about one size. They ignore the constraints and
//! the smaller parameters, and so only suggest rows to start from.

mod field;
mod linear;
mod starter;

use super::{Cell, Space, Tuples, Value};

/// Rows of symbols, a column for each of the first parameters.
type Table = Vec<Vec<usize>>;

/// What a construction has to reach.
#[derive(Clone, Copy)]
struct Shape {
    strength: usize,
    symbols: usize,
    columns: usize,
    /// Further columns that are welcome if they cost no rows.
    spare: usize,
    /// It must have fewer rows than this.
    limit: usize,
}

const CONSTRUCTIONS: [fn(Shape, &mut fastrand::Rng) -> Option<Table>; 4] =
    [zero_sum, binary, linear::build, starter::build];

/// The smallest start that has fewer than `limit` rows.
pub fn smallest(tuples: &Tuples, limit: usize, space: &mut Space) -> Option<Vec<Vec<Cell>>> {
    let family = tuples.families.first().filter(|family| family.strength >= 2)?;
    let size = |parameter: &usize| tuples.sizes[*parameter];
    let symbols = size(&family.parameters[0]);
    let columns = family.parameters.iter().filter(|each| 8 * size(each) >= 7 * symbols).count().max(family.strength);
    let spare = family.parameters.len() - columns;
    let mut shape = Shape { strength: family.strength, symbols, columns, spare, limit };
    let mut best = None;
    for construction in CONSTRUCTIONS {
        if power(symbols, shape.strength) < shape.limit
            && let Some(table) = construction(shape, &mut space.random).filter(|table| table.len() < shape.limit)
        {
            shape.limit = table.len();
            best = Some(table);
        }
    }
    let cells = |row: Vec<usize>| {
        let own = family.parameters.iter().zip(row).filter(|(parameter, symbol)| *symbol < size(parameter));
        own.map(|(parameter, symbol)| (*parameter, symbol as Value)).collect()
    };
    Some(best?.into_iter().map(cells).collect())
}

/// It stops growing where a 32-bit platform would overflow.
fn power(base: usize, exponent: usize) -> usize {
    (base as u32).saturating_pow(exponent as u32) as usize
}

/// The first `count` digits of a number, lowest first.
fn digits(number: usize, base: usize, count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), move |rest| Some(rest / base)).take(count).map(move |rest| rest % base)
}

/// One column more than the strength: the last is the sum of the others.
fn zero_sum(shape: Shape, _: &mut fastrand::Rng) -> Option<Table> {
    let Shape { strength, symbols, .. } = shape;
    let row = |number| {
        let own = || digits(number, symbols, strength);
        own().chain([own().sum::<usize>() % symbols]).collect()
    };
    let field_does_more = shape.columns + shape.spare > strength + 1 && field::Field::at_least(symbols).size == symbols;
    (shape.columns <= strength + 1 && !(field_does_more && symbols > strength))
        .then(|| (0..power(symbols, strength)).map(row).collect())
}

/// The subsets of `rows - 1` rows that have just over half of them.
fn halves(rows: usize) -> impl Iterator<Item = u32> {
    (0..1_u32 << (rows - 1)).filter(move |subset| subset.count_ones() as usize == rows.div_ceil(2))
}

/// The fewest rows with all pairs of this many yes/no parameters, as Kleitman, Spencer and Katona proved.
pub fn binary_rows(columns: usize) -> usize {
    (4..24).find(|rows| halves(*rows).take(columns).count() == columns).unwrap_or(24)
}

/// Two such subsets overlap and neither holds the other, and the last row is in none.
fn binary(shape: Shape, _: &mut fastrand::Rng) -> Option<Table> {
    let rows = (shape.strength == 2 && shape.symbols == 2).then(|| binary_rows(shape.columns))?;
    let columns: Vec<u32> = halves(rows).take(shape.columns).collect();
    Some((0..rows).map(|row| columns.iter().map(|subset| (subset >> row & 1) as usize).collect()).collect())
}
