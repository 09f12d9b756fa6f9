//! Writes results for one feature, or for all of a project's.

use crate::input::Origin;
use casewright::finding::Finding;
use casewright::formats::{self, findings_markdown};
use casewright::suite::Suite;
use serde::Serialize;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results have only text keys") + "\n"
}

#[derive(Serialize)]
struct OfFeature<'a, T> {
    feature: &'a str,
    #[serde(flatten)]
    item: &'a T,
}

/// The items of all features in one list, each saying which feature it is of.
fn merged<'a, S, T: 'a>(features: &'a [(String, S)], items: fn(&S) -> &Vec<T>) -> Vec<OfFeature<'a, T>> {
    features.iter().flat_map(|(feature, own)| items(own).iter().map(move |item| OfFeature { feature, item })).collect()
}

pub fn suites(suites: &[(String, Suite)], format: &str) -> Result<String, String> {
    let render = formats::format(format).ok_or_else(|| format!("There is no format “{format}”."))?.render;
    match (suites, format) {
        ([_], _) | (_, "md") => {
            Ok(suites.iter().map(|(name, suite)| render(name, suite)).collect::<Vec<_>>().join("\n"))
        }
        (_, "json") => {
            let (tests, findings) = (merged(suites, |suite| &suite.tests), merged(suites, |suite| &suite.findings));
            let origin = |(name, suite): &(String, Suite)| Origin {
                feature: name.clone(),
                model: suite.model.clone(),
                options: Some(suite.options.clone()),
                issued: suite.issued,
            };
            let (features, removed) =
                (Vec::from_iter(suites.iter().map(origin)), merged(suites, |suite| &suite.removed));
            Ok(json(
                &serde_json::json!({ "tests": tests, "findings": findings, "features": features, "removed": removed }),
            ))
        }
        _ => Err(crate::input::choose_one(suites.iter().map(|(name, _)| name))),
    }
}

pub fn findings(features: &[(String, Vec<Finding>)], as_json: bool) -> String {
    let text = |findings: &[Finding]| {
        if findings.is_empty() { "No findings.\n".to_owned() } else { listed(findings) }
    };
    match features {
        _ if as_json => json(&serde_json::json!({ "findings": merged(features, |findings| findings) })),
        [(_, findings)] => text(findings),
        _ => features
            .iter()
            .map(|(name, findings)| format!("# {name}\n\n{}", text(findings)))
            .collect::<Vec<_>>()
            .join("\n"),
    }
}

/// Nothing at all if there are none.
pub fn listed(findings: &[Finding]) -> String {
    if findings.is_empty() { String::new() } else { findings_markdown(findings) + "\n" }
}
