//! The worked examples, of which a first visit opens the first. They have no tests until the engine generates them.

use super::{Content, Documentation, Feature, Project, Refusal};
use std::sync::Arc;

const BEHAVIOUR: [(&str, &str); 5] = [
    ("Free days", include_str!("behaviour/free-days.txt")),
    ("Captcha", include_str!("behaviour/captcha.txt")),
    ("Check all", include_str!("behaviour/check-all.txt")),
    ("Team luring", include_str!("behaviour/team-luring.txt")),
    ("Car rental", include_str!("behaviour/car-rental.txt")),
];

impl Project {
    pub fn example() -> Self {
        let build = || -> Result<Self, Refusal> {
            let feature = |text| Content::Feature(Arc::new(Feature::from_requirements(text)));
            let mut project = Self::new("Example: bike rental");
            let rides = project.add(None, "Rides", Content::Folder)?;
            project.add(Some(rides), "Ride price", feature(include_str!("ride-price.txt")))?;
            let unlocking = project.add(Some(rides), "Unlocking", feature(include_str!("unlocking.txt")))?;
            let accounts = project.add(None, "Accounts", Content::Folder)?;
            let deposit = project.add(Some(accounts), "Deposit (has holes)", feature(include_str!("deposit.txt")))?;
            project.add(Some(accounts), "Sign-up form", feature(include_str!("sign-up.txt")))?;
            let riders =
                Documentation { text: include_str!("riders.txt").into(), features: Some(vec![unlocking, deposit]) };
            project.add(None, "Riders", Content::Context(Arc::new(riders)))?;
            Ok(project)
        };
        build().expect("the example is within the limits")
    }

    /// A configuration matrix.
    pub fn combinations_example() -> Self {
        let mut project = Self::new("Example: combinations");
        let feature = Content::Feature(Arc::new(Feature::from_model(include_str!("video-call.model"))));
        project.add(None, "Video call", feature).expect("the example is within the limits");
        project
    }

    /// Requirements in German.
    pub fn german_example() -> Self {
        let mut project = Self::new("Beispiel: Parkhaus");
        let feature = Content::Feature(Arc::new(Feature::from_requirements(include_str!("parkhaus.txt"))));
        project.add(None, "Parkgebühr", feature).expect("the example is within the limits");
        project
    }

    /// Features whose tests are sequences.
    pub fn behaviour_example() -> Self {
        let mut project = Self::new("Examples: sequences");
        for (name, text) in BEHAVIOUR {
            let feature = Content::Feature(Arc::new(Feature::from_requirements(text)));
            project.add(None, name, feature).expect("the example is within the limits");
        }
        project
    }
}
