//! Runs the target that `FUZZ_TARGET` names under libFuzzer. It goes on after a panic, and keeps the shortest
//! input for each place in the folder `FUZZ_FINDINGS`.
#![no_main]

mod mutate;
mod targets;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| targets::named(&env::var("FUZZ_TARGET").expect("FUZZ_TARGET")));
static SWELL: LazyLock<bool> = LazyLock::new(|| env::var_os("FUZZ_SWELL").is_some());
/// The place and the message of the last panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

fuzz_target!(
    init: {
        LazyLock::force(&TARGET);
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|at| format!("{}-{}", at.file(), at.line())).unwrap_or_default();
            let place = place.rsplit("src/").next().unwrap_or_default().replace('/', "-");
            *PANIC.lock().unwrap() = (place, panic.to_string());
        }));
    },
    |input: &[u8]| {
        let swollen = SWELL.then(|| mutate::swollen(input));
        let input = swollen.as_deref().unwrap_or(input);
        if panic::catch_unwind(|| TARGET(input)).is_err() {
            keep(input);
        }
    }
);

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| { mutate::mutate(bytes, size, most, seed) });

fn keep(input: &[u8]) {
    let (place, message) = PANIC.lock().unwrap().clone();
    let file = PathBuf::from(env::var_os("FUZZ_FINDINGS").unwrap_or_default()).join(format!("panic-{place}"));
    if fs::read(&file).map_or(true, |known| input.len() < known.len()) {
        eprintln!("{message}");
        fs::write(file, input).expect("the folder of findings exists");
    }
}
