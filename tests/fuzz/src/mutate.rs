//! Changes to words and lines, which get further into a parser than changes to bytes.

use fastrand::Rng;
use std::sync::LazyLock;
use std::{env, fs};

const SWOLLEN_BYTES: usize = 200_000;

const ODD: [&str; 30] = [
    "0",
    "-1",
    "1",
    "255",
    "65536",
    "4294967295",
    "999999999999999",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
    "79228162514264337593543950335",
    "0.000000001",
    "1e308",
    "(",
    ")",
    "\"",
    "'",
    "\\",
    "\n",
    "\t",
    "|",
    ":",
    ",",
    "é",
    "ẞ",
    "İ",
    "日本",
    "🚲",
    "\u{a0}",
    "−",
];

/// The words and phrases in the parser's own source, one to a line.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let text = env::var_os("FUZZ_WORDS").map(|file| fs::read_to_string(file).expect("FUZZ_WORDS")).unwrap_or_default();
    text.lines().chain(ODD).map(str::to_owned).collect()
});

pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let text = str::from_utf8(&bytes[..size]).ok().filter(|text| !text.is_empty() && rng.u8(..5) > 0);
    let Some(text) = text else { return libfuzzer_sys::fuzzer_mutate(bytes, size, most) };
    let by_line = rng.u8(..4) == 0;
    let mut parts: Vec<&str> = if by_line { text.split_inclusive('\n').collect() } else { words(text) };
    let (at, other) = (rng.usize(..parts.len()), parts[rng.usize(..parts.len())]);
    let word = if rng.u8(..4) == 0 { ODD[rng.usize(..ODD.len())] } else { &WORDS[rng.usize(..WORDS.len())] };
    match rng.u8(..if by_line { 3 } else { 6 }) {
        0 => _ = parts.drain(at..parts.len().min(at + rng.usize(1..4))),
        1 => parts.insert(at, other),
        2 => parts[at] = other,
        3 => _ = parts.splice(at..at, [" ", word, " "]),
        _ => parts[at] = word,
    }
    let new = parts.concat();
    let size = new.len().min(most);
    bytes[..size].copy_from_slice(&new.as_bytes()[..size]);
    size
}

/// With one stretch repeated many times, to find deep recursion and time or memory that grows too fast.
pub fn swollen(input: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let mut rng =
        Rng::with_seed(input.iter().fold(0, |sum: u64, byte| sum.wrapping_mul(31).wrapping_add((*byte).into())));
    let parts: Vec<&str> = if rng.u8(..3) == 0 { text.split_inclusive('\n').collect() } else { words(&text) };
    let start = rng.usize(..=parts.len());
    let stretch = parts[start..].iter().take(rng.usize(1..6)).copied().collect::<String>();
    let repeated = stretch.repeat(SWOLLEN_BYTES / stretch.len().max(1));
    [parts[..start].concat(), repeated, parts[start..].concat()].concat().into_bytes()
}

/// Runs of letters and digits, and each other character.
fn words(text: &str) -> Vec<&str> {
    let (mut all, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(end.max(first.len_utf8()));
        all.push(word);
        rest = after;
    }
    all
}
