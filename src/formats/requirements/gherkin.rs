//! Gherkin in English or German. Each scenario becomes one sentence, with its background, for each of its examples.

use super::grid::Budget;
use super::markdown::cells;
use super::table::{heading, requirement};
use crate::reader::identifier;

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
    Given,
    When,
    Then,
    And,
}

/// The keywords of a language, in the order of [`Keyword`]. A sentence gets the first of each kind of step.
type Dialect = [&'static str; 9];

const KEYWORDS: [Keyword; 9] = {
    use Keyword::*;
    [Feature, Rule, Background, Scenario, Examples, Given, When, Then, And]
};
const DIALECTS: [Dialect; 2] = [
    [
        "Feature|Business Need|Ability",
        "Rule",
        "Background",
        "Scenario|Example|Scenario Outline|Scenario Template",
        "Examples|Scenarios",
        "Given",
        "When",
        "Then",
        "And|But|*",
    ],
    [
        "Funktionalität|Funktion",
        "Regel|Rule",
        "Grundlage|Hintergrund|Voraussetzungen|Vorbedingungen",
        "Szenario|Beispiel|Szenariogrundriss|Szenarien",
        "Beispiele",
        "Angenommen|Gegeben sei|Gegeben seien",
        "Wenn",
        "Dann",
        "Und|Aber|*",
    ],
];

type Step = (Keyword, String);

#[derive(Default)]
struct Scenario {
    id: String,
    name: String,
    steps: Vec<Step>,
    /// Each table with its header.
    examples: Vec<Vec<Vec<String>>>,
}

fn keyword<'a>(dialect: &Dialect, line: &'a str) -> Option<(Keyword, &'a str)> {
    KEYWORDS.into_iter().zip(dialect).find_map(|(keyword, words)| {
        let ends: &[char] = if (keyword as usize) < Keyword::Given as usize { &[':'] } else { &[' ', ',', '\t'] };
        let rest = words.split('|').find_map(|word| {
            let (own, rest) = line.split_at_checked(word.len())?;
            rest.strip_prefix(ends).filter(|_| own == word || ends == [':'] && own.eq_ignore_ascii_case(word))
        });
        Some((keyword, rest?.trim()))
    })
}

/// The first tag that looks like a requirement's id: `@REQ-12`, `@id:12`, `@jira(SHOP-4)`.
fn tagged(line: &str) -> Option<String> {
    line.split_whitespace().filter_map(|tag| tag.strip_prefix('@')).find_map(|tag| {
        let (name, value) = tag.trim_end_matches(')').split_once([':', '=', '(']).unwrap_or(("", tag));
        let is_id = identifier(&value.to_uppercase()).is_some_and(|(_, rest)| rest.is_empty())
            && (value.contains(['-', '_']) || value.starts_with(['R', 'A', 'U', 'F']));
        (is_id || ["id", "req", "requirement"].contains(&name.to_lowercase().as_str())).then(|| value.to_owned())
    })
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<String, String> {
    let text = text.replace(['\u{a0}', '\u{202f}'], " ");
    let known = |dialect: &&Dialect| text.lines().filter(|line| keyword(dialect, line.trim()).is_some()).count();
    let dialect = DIALECTS.iter().rev().max_by_key(known).unwrap_or(&DIALECTS[0]);
    let mut writer = Writer { dialect, text: String::new(), budget: Budget::default(), has_steps: false };
    let (mut open, mut scenario) = (Keyword::Feature, Scenario::default());
    // The steps that the feature and the open rule put before each scenario, and their ids.
    let (mut shared, mut ids): ([Vec<Step>; 2], [String; 2]) = Default::default();
    let (mut in_rule, mut tag, mut has_table) = (false, None, false);
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    while let Some((number, line)) = lines.next() {
        let steps = if open == Keyword::Background { &mut shared[usize::from(in_rule)] } else { &mut scenario.steps };
        match keyword(dialect, line) {
            _ if line.starts_with('@') => tag = tag.or(tagged(line)),
            _ if line.starts_with('|') && open == Keyword::Examples => {
                scenario.examples.last_mut().into_iter().for_each(|table| table.push(cells(line)));
            }
            _ if line.starts_with('|') => {
                if let Some((_, step)) = steps.last_mut() {
                    step.truncate(step.trim_end_matches(if has_table { '”' } else { ':' }).len());
                    step.extend([if has_table { "; " } else { " “" }, &cells(line).join(", "), "”"]);
                }
                has_table = true;
            }
            _ if line.starts_with("\"\"\"") || line.starts_with("```") => {
                let quoted: Vec<&str> =
                    lines.by_ref().map(|(_, line)| line).take_while(|inner| *inner != &line[..3]).collect();
                steps
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, step)| *step = format!("{} “{}”", step.trim_end_matches(':'), quoted.join(" ")));
            }
            Some((Keyword::Examples, _)) => {
                (open, tag) = (Keyword::Examples, None);
                scenario.examples.push(Vec::new());
            }
            Some((kind @ (Keyword::Feature | Keyword::Rule | Keyword::Background | Keyword::Scenario), name)) => {
                writer.scenario(&std::mem::take(&mut scenario), &shared)?;
                open = kind;
                if matches!(kind, Keyword::Feature | Keyword::Rule) {
                    in_rule = kind == Keyword::Rule;
                    shared[usize::from(in_rule)..].fill(Vec::new());
                    ids[usize::from(in_rule)..].fill(tag.take().unwrap_or_default());
                    writer.text += &format!("{} {}\n\n", if in_rule { "##" } else { "#" }, heading(name));
                } else if kind == Keyword::Scenario {
                    let (own, name) = identifier(name).map_or((None, name), |(id, rest)| (Some(id), rest));
                    let inherited = ids.iter().rfind(|id| !id.is_empty()).cloned();
                    (scenario.id, scenario.name) =
                        (tag.take().or(own).or(inherited).unwrap_or_default(), name.to_owned());
                }
            }
            Some((kind, step)) if matches!(open, Keyword::Background | Keyword::Scenario) => {
                let kind =
                    if kind == Keyword::And { steps.last().map_or(Keyword::Given, |(last, _)| *last) } else { kind };
                steps.push((kind, step.trim_end_matches(['.', ',']).to_owned()));
                has_table = false;
            }
            _ if matches!(open, Keyword::Feature | Keyword::Rule) => {
                // The lines of a description stay together.
                writer.text.pop();
                writer.text += &format!("{line}\n\n");
            }
            _ if steps.is_empty() || open == Keyword::Examples => {
                super::note(
                    notes,
                    "Lines of a scenario that are no steps were taken as its description, and left out.",
                );
            }
            _ => {
                return Err(format!(
                    "Line {number} is no step: it starts with none of {}.",
                    dialect[5..].join("|").replace('|', ", ")
                ));
            }
        }
    }
    writer.scenario(&scenario, &shared)?;
    if !writer.has_steps {
        return Err("It holds no scenario with steps in English or German.".to_owned());
    }
    Ok(format!("{}\n", writer.text.trim_end()))
}

struct Writer<'a> {
    dialect: &'a Dialect,
    text: String,
    budget: Budget,
    has_steps: bool,
}

impl Writer<'_> {
    fn scenario(&mut self, scenario: &Scenario, shared: &[Vec<Step>; 2]) -> Result<(), String> {
        if scenario.steps.is_empty() {
            return Ok(());
        }
        let outline = self.sentences(shared.iter().flatten().chain(&scenario.steps));
        let mut all = Vec::new();
        for (header, rows) in scenario.examples.iter().filter_map(|table| table.split_first()) {
            for row in rows {
                all.push(self.filled(&outline, header, row)?);
            }
        }
        self.budget.spend(outline.len())?;
        let text = if all.is_empty() { outline } else { all.join("\n") };
        self.text += &(requirement(&scenario.id, &scenario.name, &text) + "\n\n");
        self.has_steps = true;
        Ok(())
    }

    fn filled(&mut self, outline: &str, header: &[String], row: &[String]) -> Result<String, String> {
        let mut parts = outline.split('<');
        let mut text = parts.next().unwrap_or_default().to_owned();
        self.budget.spend(outline.len())?;
        for part in parts {
            let value = part
                .split_once('>')
                .and_then(|(name, rest)| Some((row.get(header.iter().position(|own| own == name)?)?, rest)));
            let (value, rest) = value.map_or(("<", part), |(value, rest)| (value.as_str(), rest));
            self.budget.spend(value.len() + header.len())?;
            text.extend([value, rest]);
        }
        Ok(text)
    }

    /// "Given A and B, when C, then D." A step that follows the results starts another sentence.
    fn sentences<'a>(&self, steps: impl Iterator<Item = &'a Step>) -> String {
        let word = |keyword: Keyword| self.dialect[keyword as usize].split('|').next().unwrap_or_default();
        let (mut text, mut last) = (String::new(), None);
        for (kind, step) in steps {
            text += &match last {
                None => format!("{} {step}", word(*kind)),
                Some(last) if last == *kind => format!(" {} {step}", word(Keyword::And).to_lowercase()),
                Some(Keyword::Then) => format!(". {} {step}", word(*kind)),
                Some(_) => format!(", {} {step}", word(*kind).to_lowercase()),
            };
            last = Some(*kind);
        }
        text + "."
    }
}
