//! A feature's options.

use super::is_default;
use crate::options::{Criterion, Effort, Options};
use crate::suite::Technique;
use serde::{Deserialize, Serialize};

const EFFORTS: [(Effort, &str); 3] =
    [(Effort::Quick, "quick"), (Effort::Normal, "normal"), (Effort::Thorough, "thorough")];

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedOptions {
    #[serde(skip_serializing_if = "is_default")]
    three_value: bool,
    #[serde(skip_serializing_if = "is_default")]
    columns: bool,
    #[serde(skip_serializing_if = "is_default")]
    strength: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    criterion: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    skip: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    effort: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    seed: u64,
}

pub fn save_options(options: &Options) -> SavedOptions {
    let effort = EFFORTS.iter().find(|(effort, _)| *effort == options.effort && !is_default(effort));
    SavedOptions {
        three_value: options.three_value,
        columns: options.columns,
        strength: options.strength.map(|strength| strength.try_into().unwrap_or(u8::MAX)),
        criterion: (!is_default(&options.criterion)).then(|| options.criterion.name().to_owned()),
        skip: options.skip.iter().map(|technique| technique.name().to_owned()).collect(),
        effort: effort.map(|(_, name)| (*name).to_owned()),
        seed: options.seed,
    }
}

pub fn load_options(saved: SavedOptions) -> Result<Options, String> {
    let technique = |name: &String| {
        Technique::STANDARD.into_iter().find(|known| known.name() == name).ok_or(format!("“{name}” is no technique"))
    };
    let effort = |name: String| {
        EFFORTS.iter().find(|known| known.1 == name).map(|known| known.0).ok_or(format!("“{name}” is no effort"))
    };
    let criterion = |name: String| {
        Criterion::ALL.into_iter().find(|known| known.name() == name).ok_or(format!("“{name}” is no criterion"))
    };
    Ok(Options {
        three_value: saved.three_value,
        columns: saved.columns,
        strength: saved.strength.map(usize::from),
        criterion: saved.criterion.map(criterion).transpose()?.unwrap_or_default(),
        skip: saved.skip.iter().map(technique).collect::<Result<_, _>>()?,
        effort: saved.effort.map(effort).transpose()?.unwrap_or_default(),
        seed: saved.seed,
        ..Options::default()
    })
}
