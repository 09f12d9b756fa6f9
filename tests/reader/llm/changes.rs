//! An LLM's reading while the requirements change.

use super::*;
use casewright::reader::{Context, Taken};

fn edited(source: &Source, requirements: &str) -> Source {
    Source { requirements: requirements.to_owned(), ..source.clone() }
}

fn fares() -> Source {
    answered(&source(FARES), FARES_READ)
}

fn states_no_fare(model: &str) -> bool {
    let suite = casewright::generate(model, &Default::default(), &[], &mut |_| {});
    suite.tests.iter().all(|test| test.steps[0].expected.is_empty())
}

#[test]
fn any_order_numbering_or_wrapping_keeps_the_reading() {
    let (own, mut random) = (fares(), fastrand::Rng::with_seed(1));
    for round in 0..12 {
        let mut order = [0, 1, 2, 3];
        random.shuffle(&mut order);
        let id = |place: usize| if round % 2 == 0 { format!("R{}", place + 1) } else { format!("FARE-{}", 10 * place) };
        let line = |(place, old): (usize, &usize)| {
            let sentence = FARES.lines().nth(*old).unwrap().replace(" is ", "  is ");
            if round % 2 == 0 { sentence + "\n" } else { format!("{}: {sentence}\n", id(place)) }
        };
        let moved = edited(&own, &order.iter().enumerate().map(line).collect::<String>());
        let retagged = |line: &str| {
            let old = usize::from(line.as_bytes()[1] - b'1');
            format!("{}{}\n", id(order.iter().position(|own| *own == old).unwrap()), &line[2..])
        };
        let read = reading(&moved);
        assert_eq!(read.model, FARES_READ.lines().map(retagged).collect::<String>());
        assert!(read.waiting.is_empty() && !read.flagged && read.by_llm.len() == 4, "{read:#?}");
        assert!(Conversation::begin(Errand::Read { source: Box::new(moved), everything: false }).is_err());
    }
}

#[test]
fn only_a_changed_requirement_is_asked_for_and_taken() {
    let own = edited(&fares(), &format!("Le tarif dépend de l'âge.\n{}", FARES.replace("under 18", "under 16")));
    let prompt = begin(&own, false).prompt.messages.remove(0).1;
    assert!(prompt.contains("Translate only R1, R4.") && prompt.contains("R5: if age > 65 then fare = 6"), "{prompt}");
    let read =
        reading(&answered(&own, "R1: @none intro\nR4: if age < 16 then fare = 5\nR5: if age > 99 then fare = 6"));
    let expected = "R2: input age: integer 0..120\nR3: output fare: number unit euros\nR3: fare = 9\nR4: if age < 16 then fare = 5\nR5: if age > 65 then fare = 6\n";
    assert_eq!((read.model.as_str(), read.waiting.len(), statuses(&read)[0]), (expected, 0, Status::Background));
}

#[test]
fn until_then_the_built_in_reader_stands_in_under_the_llms_names() {
    let own = answered(&source(FARES), &FARES_READ.replace("age", "passenger age"));
    let read = reading(&edited(&own, &FARES.replace("under 18", "under 16").replace("120", "110")));
    assert_eq!(read.model, FARES_READ.replace("age", "passenger age").replace("18", "16").replace("120", "110"));
    assert_eq!((read.by_llm.join(" "), read.waiting.join(" ")), ("R2 R4".into(), "R1 R3".into()));
}

#[test]
fn no_test_rests_on_words_that_are_gone() {
    let foreign = reading(&edited(
        &fares(),
        &FARES.replace("If the age is under 18, the fare is 5 euros.", "16 歳未満は 4 ユーロ。"),
    ));
    assert!(!foreign.model.contains("18") && states_no_fare(&foreign.model), "{}", foreign.model);
    assert!(!states_no_fare(FARES_READ));

    let deleted = reading(&edited(&fares(), &FARES.lines().skip(1).take(2).collect::<Vec<_>>().join("\n")));
    assert_eq!(
        deleted.model,
        "R2: input age: integer\nR1: output fare: number unit euros\nR1: fare = 9\nR2: if age < 18 then fare = 5\n"
    );
    assert!(deleted.waiting.is_empty());
}

#[test]
fn a_changed_field_loses_its_form() {
    let text = "Почта обязательна, не длиннее 64 знаков.\nВот и всё.";
    let own = answered(
        &source(text),
        "R1: input mail: email ..64, required\nR2: output long: yes/no\nR2: long = length(mail) > 1",
    );
    let model = reading(&edited(&own, &text.replace("обязательна", "желательна"))).model;
    assert!(model.contains("input mail: email\n"), "{model}");
}

#[test]
fn a_changed_step_blocks_its_action() {
    let text = "Дверь открыта или закрыта.\nТолчок открывает дверь.\nРывок закрывает дверь.";
    let own = answered(
        &source(text),
        "R1: state door: shut | open\nR2: on push while shut => -> open\nR3: on pull while open => -> shut",
    );
    let model = edited(&own, &text.replace("закрывает", "ломает")).read().1;
    let suite = casewright::generate(&model, &Default::default(), &[], &mut |_| {});
    let actions: Vec<&str> = suite.tests.iter().flat_map(|test| &test.steps).map(|step| step.action.as_str()).collect();
    assert_eq!(actions, ["push"], "{model}");
}

#[test]
fn a_new_reading_takes_the_old_ones_place_among_adjustments() {
    let text = "Цена не выше 30.\nЦена равна 25.\nВ праздник цена выше на 8.";
    let model = "R2: output price: number\nR3: input holiday: yes/no\nR2: price = 25\nR3: if holiday then price += 8\nR1: price = min(price, 30)\n";
    let own = edited(&answered(&source(text), model), &text.replace('8', "9"));
    assert_eq!(reading(&answered(&own, "R3: if holiday then price += 9")).model, model.replace('8', "9"));
}

#[test]
fn a_rule_of_two_requirements_is_read_again_for_both() {
    let text = "Старше 60: скидка 10.\nИначе скидка 2.\nВот и всё.";
    let model = "R1: input age: integer\nR1: output discount: number\nR1: if age > 60 then discount = 10\nR2: else discount = 2\nR3: @none";
    let own = edited(&answered(&source(text), model), &text.replace('2', "3"));
    assert_eq!(reading(&own).waiting, ["R1", "R2"]);
    let read = reading(&answered(&own, "R1, R2: if age > 60 then discount = 10 else discount = 3"));
    assert!(
        read.model.ends_with("discount: number\nR1, R2: if age > 60 then discount = 10 else discount = 3\n")
            && !read.flagged,
        "{read:#?}"
    );
}

#[test]
fn a_table_row_changes_alone_and_its_header_changes_all() {
    let text = "| zona | precio |\n|---|---|\n| norte | 4 |\n| sur | 7 |";
    let model = "R1: input zona: norte | sur\nR1: output precio: number\nR1, R2: if zona = norte then precio = 4\nR1, R3: if zona = sur then precio = 7";
    let own = answered(&source(text), model);
    assert_eq!(reading(&edited(&own, &text.replace('7', "8"))).waiting, ["R3"]);
    assert_eq!(reading(&edited(&own, &text.replace("precio", "descuento"))).waiting, ["R1", "R2", "R3"]);
}

#[test]
fn a_changed_context_and_a_users_own_reading_count_as_changes() {
    let terms = |text: &str| vec![Context { name: "Terms".into(), text: text.into() }];
    let own = answered(
        &Source { contexts: terms("Use 3-value boundaries."), ..source(FARES) },
        &format!("{FARES_READ}Terms: option boundaries 3"),
    );
    let read = reading(&Source { contexts: terms("Use 2-value boundaries."), ..own.clone() });
    assert!(
        read.waiting == ["Terms"]
            && read.model.contains("Terms: option boundaries 2")
            && !read.model.contains("boundaries 3"),
        "{read:#?}"
    );

    let mut guided = own;
    guided
        .guidance
        .choose(FARES.lines().nth(2).unwrap(), Some(Taken::As("If the age is at most 18, the fare is 5 euros".into())));
    guided.guidance.choose(FARES.lines().nth(3).unwrap(), Some(Taken::Background));
    let read = reading(&guided);
    assert!(read.waiting == ["R3"] && read.model.contains("age <= 18") && !read.model.contains("65"), "{read:#?}");
}
