//! The fixed words of procedures. They are apart from `messages`, whose catalogue the page does not load.

use super::{Run, Standing, Status};

#[derive(Debug)]
pub struct Words {
    /// As in `option language`.
    pub code: &'static str,
    pub requirements: &'static str,
    pub tests: &'static str,
    pub precondition: &'static str,
    pub step: &'static str,
    pub action: &'static str,
    pub data: &'static str,
    pub expected: &'static str,
    /// Marks a value that does not matter, where `any` would be too long.
    pub any_in_short: &'static str,
    /// In the order of `Status::ALL`.
    statuses: [&'static str; 7],
    /// `{}` is the status that a stale result had.
    was: &'static str,
    /// `{}` is its number.
    run: &'static str,
    pub(super) quotes: [&'static str; 2],
    pub(super) no_and_yes: [&'static str; 2],
    pub(super) enter: &'static str,
    pub(super) empty: &'static str,
    pub(super) spaces: &'static str,
    pub any: &'static str,
    pub(super) about: &'static str,
    pub(super) open: &'static str,
    pub(super) message: &'static str,
    pub(super) kept: &'static str,
    /// Of an input, then of an action: turned down, and taken.
    pub(super) outcomes: [[&'static str; 2]; 2],
    /// `{}` is the state.
    pub(super) starts: &'static str,
    /// `{}` is the state, with `of` and its feature.
    pub(super) given: &'static str,
    pub(super) of: &'static str,
}

pub(super) static ENGLISH: Words = Words {
    code: "en",
    requirements: "Requirements",
    tests: "Tests",
    precondition: "Precondition",
    step: "Step",
    action: "Action",
    data: "Data",
    expected: "Expected result",
    any_in_short: "any",
    statuses: ["Passed", "Failed", "Blocked", "Stale", "Inconclusive", "Started", "Not run"],
    was: "was {}",
    run: "Run {}",
    quotes: ["“", "”"],
    no_and_yes: ["no", "yes"],
    enter: "Enter the data",
    empty: "(empty)",
    spaces: "(spaces only: {})",
    any: "any valid value will do",
    about: "about",
    open: "left open by the requirements",
    message: "Error message",
    kept: "Kept and shown as plain text",
    outcomes: [["The input is rejected", "The input is accepted"], ["The action is refused", "The action is accepted"]],
    starts: "The starting state is {}",
    given: "The state {} has been reached",
    of: "of",
};

static GERMAN: Words = Words {
    code: "de",
    requirements: "Anforderungen",
    tests: "Tests",
    precondition: "Vorbedingung",
    step: "Schritt",
    action: "Aktion",
    data: "Daten",
    expected: "Erwartetes Ergebnis",
    any_in_short: "beliebig",
    statuses: ["Bestanden", "Fehlgeschlagen", "Blockiert", "Veraltet", "Unklar", "Begonnen", "Nicht ausgeführt"],
    was: "zuvor {}",
    run: "Durchlauf {}",
    quotes: ["„", "“"],
    no_and_yes: ["nein", "ja"],
    enter: "Daten eingeben",
    empty: "(leer)",
    spaces: "(nur Leerzeichen: {})",
    any: "jeder gültige Wert genügt",
    about: "etwa",
    open: "von den Anforderungen offengelassen",
    message: "Fehlermeldung",
    kept: "Unverändert übernommen und als Text angezeigt",
    outcomes: [
        ["Die Eingabe wird abgelehnt", "Die Eingabe wird angenommen"],
        ["Die Aktion wird abgelehnt", "Die Aktion wird ausgeführt"],
    ],
    starts: "Der Anfangszustand ist {}",
    given: "Der Zustand {} ist erreicht",
    of: "aus",
};

impl Words {
    pub fn of_model(model: &str) -> &'static Self {
        Self::of(&crate::messages::language_of(model).unwrap_or_default())
    }

    /// English, unless the code is that of another language that there are words for.
    pub fn of(code: &str) -> &'static Self {
        if code == GERMAN.code { &GERMAN } else { &ENGLISH }
    }

    pub fn status(&self, status: Status) -> &'static str {
        self.statuses[status as usize]
    }

    /// "Passed", or "Stale, was failed".
    pub fn standing(&self, Standing { status, was, .. }: &Standing) -> String {
        let was = was.map(|was| format!(", {}", self.was.replace("{}", &self.status(was).to_lowercase())));
        self.status(*status).to_owned() + &was.unwrap_or_default()
    }

    pub fn run(&self, run: &Run) -> String {
        match run.name.trim() {
            "" => self.run.replace("{}", &run.number.to_string()),
            name => name.to_owned(),
        }
    }

    pub(super) fn quoted(&self, text: &str) -> String {
        format!("{}{text}{}", self.quotes[0], self.quotes[1])
    }
}
