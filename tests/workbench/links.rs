use casewright::finding::Severity;
use casewright::options::Options;
use casewright::project::links::edit::{publish, start_from, unpublish};
use casewright::project::{Content, Feature, Job, Project};
use casewright::tasks::{Analyse, Generate, Survey, Task};
use std::sync::Arc;

const LOGIN: &str = "state account: logged out | logged in
output credit: integer
initially credit = 0
on log in while logged out => credit += 50, a greeting -> logged in
otherwise refused
";
const CART: &str = "R1: given \"the user is logged in\"
state cart: empty | filled
output credit: integer
initially credit = 0
on add while empty if credit >= 20 => credit -= 20 -> filled
otherwise refused
";
const PAY: &str = "given \"The cart is filled\"
state order: open | paid
output credit: integer
initially credit = 0
on pay while open => credit -= 1 -> paid
otherwise refused
";

fn project(features: &[(&str, &str)]) -> Project {
    let mut project = Project::new("Shop");
    for (name, model) in features {
        project.add(None, name, Content::Feature(Arc::new(Feature::from_model(model)))).unwrap();
    }
    project
}

/// The job of the first feature.
fn job(features: &[(&str, &str)]) -> Job {
    project(features).jobs().remove(0)
}

fn before(job: &Job) -> Vec<&str> {
    job.model.lines().filter_map(|line| line.strip_prefix("before ")?.split(" =>").next()).collect()
}

#[test]
fn steps_and_values_are_carried_through_a_chain() {
    let shop = project(&[("Pay", PAY), ("Cart", CART), ("Login", LOGIN)]);
    let (job, id) = (shop.jobs().remove(0), shop.features().next().unwrap().id);
    assert_eq!(job.findings, []);
    let task = Generate {
        source: shop.source(id),
        analysed: None,
        options: Options::default(),
        previous: Default::default(),
        mode: Default::default(),
    };
    let suite = task.run(&mut |_| {});
    let model = suite.model.clone();
    for test in &suite.tests {
        let actions: Vec<_> = test.steps.iter().filter(|step| step.precondition).map(|step| &*step.action).collect();
        assert_eq!(actions, ["log in", "add"]);
    }
    let paid = suite.tests[0].steps.iter().find(|step| step.action == "pay" && step.valid).unwrap();
    assert_eq!(paid.expected["credit"].to_string(), "29");

    let analysis = Analyse(shop.source(id)).run(&mut |_| {});
    let standings = Survey(shop.sources().into_iter().map(|(_, source)| source).collect()).run(&mut |_| {});
    assert_eq!(analysis.model, PAY);
    assert_eq!([&job.model, &standings[0].model, &(analysis.model + &analysis.precondition)], [&model; 3]);
    assert_eq!(standings.iter().map(|each| each.depth).collect::<Vec<_>>(), [2, 1, 0]);
}

#[test]
fn only_a_change_to_the_way_there_reaches_the_users() {
    let with = |login: &str| job(&[("Pay", PAY), ("Cart", CART), ("Login", login)]).model;
    assert_ne!(with(&LOGIN.replace("50", "60")), with(LOGIN));
    assert_eq!(with(&format!("{LOGIN}on log out while logged in => -> logged out")), with(LOGIN));
}

#[test]
fn names_are_matched_leniently_but_not_wrongly() {
    let cases = [
        ("Logged  In", true),
        ("logged-in", true),
        ("a user has been logged in", true),
        ("user logged in", true),
        ("account logged in", true),
        ("the user is not logged in", false),
        ("no user is logged in", false),
        ("never logged in", false),
        ("logged", false),
    ];
    for (name, found) in cases {
        let job = job(&[("User", &format!("given \"{name}\"")), ("Login", LOGIN)]);
        assert_eq!((job.findings.is_empty(), before(&job).len()), (found, usize::from(found)), "{name}");
    }
}

#[test]
fn what_cannot_be_started_from_is_an_error() {
    let (withdrawn, circular) = (unpublish(LOGIN, "logged in"), format!("{LOGIN}given paid"));
    let both = format!("{LOGIN}publish logged out");
    let cases: [(&[(&str, &str)], &str); 8] = [
        (&[("Cart", CART)], "no other feature publishes"),
        (&[("Cart", CART), ("Login", &withdrawn)], "“Login” has withdrawn"),
        (&[("Pay", PAY), ("Cart", CART), ("Login", &withdrawn)], "whose own starting state is in error"),
        (&[("Cart", CART), ("Login", LOGIN), ("Admin", LOGIN)], "could be “logged in” of “Login” or"),
        (&[("Cart", CART), ("Login", &circular), ("Pay", PAY)], "“Cart” → “Login” → “Pay” → “Cart”"),
        (&[("Cart", "given logged in: Entry"), ("Login", LOGIN)], "no other feature has that name"),
        (&[("Pay", PAY), ("Cart", CART), ("Login", &LOGIN.replace("50", "5"))], "“Cart” does not publish"),
        (&[("Cart", "given logged in\ngiven logged out"), ("Login", &both)], "in different states"),
    ];
    for (features, cause) in cases {
        let findings = job(features).findings;
        assert!(
            matches!(&findings[..], [one] if one.severity == Severity::Error && one.message.contains(cause)),
            "{findings:?}"
        );
    }
}

#[test]
fn a_fix_settles_an_ambiguous_state() {
    let admin = LOGIN.replace("on log in", "on enter");
    let fix = job(&[("Cart", CART), ("Login", LOGIN), ("Admin", &admin)]).findings[0].fixes[1].model.clone().unwrap();
    let fixed = fix.apply(CART).unwrap();
    assert!(fixed.starts_with("R1: given logged in: Admin\n"), "{fixed}");
    assert_eq!(before(&job(&[("Cart", &fixed), ("Login", LOGIN), ("Admin", &admin)])), ["enter"]);
}

#[test]
fn several_starting_states_share_their_common_steps() {
    let profile = "given logged in\nstate profile: blank | saved\non save while blank => -> saved";
    let cart = CART.replace("credit -= 20 ", "");
    let job = job(&[
        ("All", "given filled\ngiven logged in\ngiven saved"),
        ("Cart", &cart),
        ("Login", LOGIN),
        ("Profile", profile),
    ]);
    assert_eq!((before(&job), &job.findings), (vec!["log in", "add", "save"], &vec![]));
}

#[test]
fn edits_publish_withdraw_and_choose_a_start() {
    let states = |model: &str| {
        casewright::published(model).into_iter().map(|each| (each.name, each.description)).collect::<Vec<_>>()
    };
    let withdrawn = unpublish(LOGIN, "logged in");
    assert_eq!(states(&withdrawn), []);
    let rich = publish(&withdrawn, "rich", "credit > 9", "Can buy").unwrap();
    assert_eq!(states(&rich), [("rich".to_owned(), "Can buy".to_owned())]);
    assert_eq!(publish(&unpublish(&rich, "rich"), "Rich", "", ""), Ok(rich));
    assert!(["credit >", ""].iter().all(|condition| publish(LOGIN, "rich", condition, "").is_err()));

    let own_start = start_from(CART, None);
    assert_eq!(own_start, CART.split_once('\n').unwrap().1);
    assert_eq!(start_from(CART, Some(("paid".into(), Some("Pay".into())))), own_start + "given paid: Pay\n");
}
