//! Finite fields. An element is a polynomial, whose coefficients are its digits in the base of a prime.

use super::digits;

pub struct Field {
    pub size: usize,
    sums: Vec<usize>,
    products: Vec<usize>,
}

impl Field {
    /// The smallest with at least this many elements.
    pub fn at_least(mut size: usize) -> Self {
        size = size.max(2);
        loop {
            let prime = (2..size).find(|factor| size.is_multiple_of(*factor)).unwrap_or(size);
            let degree = size.ilog(prime);
            if prime.pow(degree) == size
                && let Some(field) = (1..size).find_map(|modulus| Self::with(prime, degree as usize, modulus))
            {
                return field;
            }
            size += 1;
        }
    }

    /// The field in which `x` to the power of `degree` is `modulus`, if the powers of `x` are all its units.
    fn with(prime: usize, degree: usize, modulus: usize) -> Option<Self> {
        let size = prime.pow(degree as u32);
        let add = |a: usize, b: usize, times: usize| {
            let sums: Vec<usize> =
                digits(a, prime, degree).zip(digits(b, prime, degree)).map(|(a, b)| (a + b * times) % prime).collect();
            sums.iter().rev().fold(0, |number, digit| number * prime + digit)
        };
        let times_x = |power: &usize| Some(add(power * prime % size, modulus, power * prime / size));
        let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(size - 1).collect();
        let logs: Vec<usize> =
            (1..size).map(|unit| powers.iter().position(|power| *power == unit)).collect::<Option<_>>()?;
        let product =
            |a: usize, b: usize| if a * b == 0 { 0 } else { powers[(logs[a - 1] + logs[b - 1]) % (size - 1)] };
        let pairs = || (0..size * size).map(|pair| (pair / size, pair % size));
        Some(Self {
            size,
            sums: pairs().map(|(a, b)| add(a, b, 1)).collect(),
            products: pairs().map(|(a, b)| product(a, b)).collect(),
        })
    }

    pub fn add(&self, a: usize, b: usize) -> usize {
        self.sums[a * self.size + b]
    }

    pub fn times(&self, a: usize, b: usize) -> usize {
        self.products[a * self.size + b]
    }

    /// Whether the vectors, as many as each has elements, span the whole space.
    pub fn are_independent<const N: usize>(&self, vectors: &mut [[usize; N]]) -> bool {
        let minus_one = (0..self.size).find(|each| self.add(*each, 1) == 0).unwrap_or(0);
        (0..vectors.len()).all(|at| {
            let Some(found) = (at..vectors.len()).find(|row| vectors[*row][at] != 0) else { return false };
            vectors.swap(at, found);
            let (pivot, length) = (vectors[at], vectors.len());
            for vector in &mut vectors[at + 1..] {
                let factor = self.times(minus_one, vector[at]);
                for (own, other) in vector.iter_mut().zip(pivot).take(length) {
                    *own = self.add(self.times(*own, pivot[at]), self.times(other, factor));
                }
            }
            true
        })
    }
}
