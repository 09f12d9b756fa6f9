//! A feature's earlier versions.

use super::generated::{Names, Test, columns, load_test, save_test};
use super::is_default;
use super::options::{SavedOptions, load_options, save_options};
use crate::regeneration::{Piece, Version};
use serde::{Deserialize, Serialize};

/// What sets a version apart from the next newer one.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SavedVersion {
    /// When it was replaced, in seconds since 1970.
    until: u64,
    /// The lines of its requirements.
    requirements: Vec<SavedPiece<String>>,
    /// The lines of its model.
    model: Vec<SavedPiece<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    options: SavedOptions,
    /// The names that go with the inputs of its own tests.
    #[serde(default, skip_serializing_if = "is_default")]
    inputs: Names,
    /// The names that go with their results.
    #[serde(default, skip_serializing_if = "is_default")]
    results: Names,
    tests: Vec<SavedPiece<Test>>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a version must be made of ranges, lines and tests")]
enum SavedPiece<T> {
    /// These of the next newer version, counted from 0, the end excluded.
    Same(u32, u32),
    Own(T),
}

impl SavedVersion {
    pub fn weight(&self) -> u64 {
        let own =
            self.tests.iter().filter_map(|piece| if let SavedPiece::Own(test) = piece { Some(test) } else { None });
        own.map(|test| test.weight(&self.inputs, &self.results)).sum()
    }
}

fn save<T, S>(pieces: &[Piece<T>], own: impl Fn(&T) -> S) -> Vec<SavedPiece<S>> {
    let piece = |piece: &Piece<T>| match piece {
        Piece::Same(from, to) => SavedPiece::Same(*from as u32, *to as u32),
        Piece::Own(each) => SavedPiece::Own(own(each)),
    };
    pieces.iter().map(piece).collect()
}

fn load<T, S>(pieces: Vec<SavedPiece<S>>, own: impl Fn(S) -> Result<T, String>) -> Result<Vec<Piece<T>>, String> {
    let piece = |piece| match piece {
        SavedPiece::Same(from, to) => Ok(Piece::Same(from as usize, to as usize)),
        SavedPiece::Own(each) => own(each).map(Piece::Own),
    };
    pieces.into_iter().map(piece).collect()
}

pub fn save_version(version: &Version) -> SavedVersion {
    let columns =
        columns(version.tests.iter().filter_map(|piece| if let Piece::Own(test) = piece { Some(test) } else { None }));
    SavedVersion {
        until: version.until,
        requirements: save(&version.requirements, String::clone),
        model: save(&version.model, String::clone),
        options: save_options(&version.options),
        tests: save(&version.tests, |test| save_test(test, &columns)),
        inputs: columns.0,
        results: columns.1,
    }
}

pub fn load_version(saved: SavedVersion) -> Result<Version, String> {
    let columns = (saved.inputs, saved.results);
    Ok(Version {
        until: saved.until,
        requirements: load(saved.requirements, Ok)?,
        model: load(saved.model, Ok)?,
        options: load_options(saved.options)?,
        tests: load(saved.tests, |test| load_test(test, &columns))?,
    })
}
