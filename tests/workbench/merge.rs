use casewright::project::{Edits, Merged, Side};

/// Lines are written with `;` between them.
fn text(lines: &str) -> String {
    lines.split_terminator("; ").map(|line| format!("{line}\n")).collect()
}

fn merge(base: &str, edited: &str, read: &str) -> (Edits, Merged) {
    let edits = Edits { base: text(base), text: text(edited) };
    let merged = Edits::merge(Some(&edits), &text(read));
    (edits, merged)
}

#[test]
fn edits_and_changed_requirements_both_survive() {
    let cases = [
        (
            "neighbouring lines",
            "R1: a = 1; R2: b = 2",
            "R1: a = 9; R2: b = 2",
            "R1: a = 1; R2: b = 7",
            "R1: a = 9; R2: b = 7",
        ),
        (
            "a line added by hand stays last",
            "R1: a = 1",
            "R1: a = 1; test x",
            "R1: a = 1; R2: b = 2",
            "R1: a = 1; R2: b = 2; test x",
        ),
        ("a deleted line stays deleted", "R1: a = 1; R2: b = 2", "R2: b = 2", "R1: a = 1; R2: b = 3", "R2: b = 3"),
        (
            "renumbering",
            "R1: a = 1",
            "R1: a = 9; R1: c = applies(R1)",
            "R1: z = 0; R2: a = 1",
            "R1: z = 0; R2: a = 9; R2: c = applies(R2)",
        ),
        (
            "a moved requirement",
            "R1: a = 1; R2: b = 2; R3: c = 3",
            "R1: a = 9; R2: b = 2; R3: c = 3",
            "R1: b = 2; R2: c = 3; R3: a = 1",
            "R1: b = 2; R2: c = 3; R3: a = 9",
        ),
        ("the same change on both sides", "R1: a = 1", "R1: a = 2", "R1: a = 2", "R1: a = 2"),
        (
            "the same line added on both sides",
            "R1: a = 1",
            "R1: a = 1; b = 2",
            "R1: a = 1; R2: b = 2",
            "R1: a = 1; R2: b = 2",
        ),
        (
            "an else stays with its rule",
            "R1: if x then a = 1",
            "R1: if x then a = 1; else a = 2",
            "R1: if x then a = 1; R2: b = 2",
            "R1: if x then a = 1; else a = 2; R2: b = 2",
        ),
        ("requirements for a drawn model", "", "input x: yes/no", "R1: a = 1", "R1: a = 1; input x: yes/no"),
        ("all requirements deleted", "R1: a = 1", "R1: a = 1; b = 2", "", "b = 2"),
    ];
    for (name, base, edited, read, expected) in cases {
        let (_, merged) = merge(base, edited, read);
        assert_eq!((merged.text, merged.collisions), (text(expected), vec![]), "{name}");
    }
}

#[test]
fn a_collision_keeps_the_edit_until_the_user_chooses() {
    let read = "R1: if age > 21 then fee = 5; R2: if member then bonus = 4";
    let (edits, merged) = merge(
        "R1: if age > 18 then fee = 5; R2: if member then bonus = 3",
        "R1: if age > 18 then fee = 6; R2: if member then bonus = 3",
        read,
    );
    let kept = text("R1: if age > 18 then fee = 6; R2: if member then bonus = 4");
    assert_eq!(merged.text, kept);
    let [collision] = &merged.collisions[..] else { panic!("{:?}", merged.collisions) };

    let edited_further = merged.edited(kept.clone() + "test member\n");
    assert_eq!(Edits::merge(edited_further.as_ref(), &text(read)).collisions, merged.collisions);

    assert_eq!(edits.resolve(&text(read), collision, Side::Read), None);
    let settled = Edits::merge(edits.resolve(&text(read), collision, Side::Edited).as_ref(), &text(read));
    assert_eq!((settled.text, settled.collisions), (kept, vec![]));
}

#[test]
fn deleting_an_edited_requirement_collides() {
    let (_, merged) = merge("R1: a = 1; R2: b = 2", "R1: a = 9; R2: b = 2", "R1: b = 2");
    assert!(merged.text.contains("a = 9"));
    assert_eq!(merged.collisions.iter().map(|collision| &collision.read).collect::<Vec<_>>(), [&None]);
}

#[test]
fn random_changes_lose_no_line_of_either_side() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let base: Vec<String> = (0..random.usize(0..7)).map(|line| format!("value {} = {line}", line % 5)).collect();
        let mut change = |mark: &str| {
            let mut lines = base.clone();
            for number in 0..random.usize(0..4) {
                let at = random.usize(0..=lines.len());
                match random.u8(0..3) {
                    0 if at < lines.len() => drop(lines.remove(at)),
                    1 if at < lines.len() => lines[at] += &format!(" + {mark}{number}"),
                    _ => lines.insert(at, format!("test {mark}{number}")),
                }
            }
            lines.join("; ")
        };
        let (edited, read) = (change("mine"), change("theirs"));
        let (_, merged) = merge(&base.join("; "), &edited, &read);
        let has = |line: &str| merged.text.lines().any(|kept| kept == line);
        let offered = |line: &str| merged.collisions.iter().any(|collision| collision.read.as_deref() == Some(line));
        let case = format!("{base:?}\n{edited}\n{read}\n{merged:?}");
        assert!(edited.split("; ").filter(|line| line.contains("mine")).all(has), "{case}");
        assert!(
            read.split("; ").filter(|line| line.contains("theirs")).all(|line| has(line) || offered(line)),
            "{case}"
        );
        // What the user types next must come back letter for letter, or their caret would jump.
        for typed in [merged.text.clone() + "x", merged.text.clone() + "\n", format!("x{}", merged.text)] {
            assert_eq!(Edits::merge(merged.edited(typed.clone()).as_ref(), &text(&read)).text, typed, "{case}");
        }
    }
}
