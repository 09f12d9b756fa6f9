//! Requirements from documents and tables. Each file in `documents/` has the text that it gives beside it.

use casewright::formats::requirements::{Document, read};
use casewright::limits::{MAX_IMPORT_BYTES, MAX_IMPORT_ROWS};
use casewright::reader::{self, Role, Status};
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/imports/documents");
const FILES: [&str; 9] = [
    "parcels.docx",
    "loans.xlsx",
    "doors.reqif",
    "doors.reqifz",
    "jira.csv",
    "tickets.feature",
    "karten.feature",
    "word-clipboard.html",
    "wiki-page.html",
];

fn bytes(file: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{file}")).unwrap()
}

fn document(file: &str) -> Document {
    read(file, &bytes(file)).unwrap()
}

fn text(file: &str, content: impl AsRef<[u8]>) -> String {
    let document = read(file, content.as_ref()).unwrap();
    document.sheets[document.likeliest].requirements(None)
}

/// The ids that the reader finds, each once.
fn ids(text: &str) -> String {
    let mut all = reader::read(text, &[]).sentences;
    all.retain(|sentence| sentence.role != Role::Heading && sentence.status != Status::Background);
    let ids: indexmap::IndexSet<String> = all.into_iter().map(|sentence| sentence.requirement).collect();
    Vec::from_iter(ids).join(" ")
}

#[test]
fn files_give_their_texts() {
    let mut wrong = String::new();
    for file in FILES {
        let wanted = fs::read_to_string(format!("{FOLDER}/{}.md", file.split('.').next().unwrap())).unwrap_or_default();
        let found = text(file, bytes(file));
        wrong.extend((found != wanted.replace('\r', "")).then(|| format!("=== {file}\n{found}")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_reader_keeps_the_ids_of_the_source() {
    let of = |file| ids(&text(file, bytes(file)));
    assert_eq!(of("loans.xlsx"), "LN-001 LN-002 LN-003");
    assert_eq!(of("doors.reqif"), "R17 door.chime");
    assert_eq!(of("jira.csv"), "SHOP-12 SHOP-12.AC1 SHOP-13 SHOP-14");
    assert_eq!(of("tickets.feature"), "TIC-1 TIC-2");
    assert!(
        of("parcels.docx").starts_with("R1.1 R1.2 SHIP-01 SHIP-02") && of("parcels.docx").ends_with("TR-1 TR-2 TR-3")
    );
}

#[test]
fn what_is_left_out_is_said() {
    assert!(
        matches!(&document("parcels.docx").notes[..], [a, b] if a.contains("tracked changes") && b.contains("struck through"))
    );
    assert!(
        matches!(&document("loans.xlsx").notes[..], [a, b] if a.contains("struck through") && b.contains("Hidden sheets"))
    );
}

#[test]
fn a_sheet_of_values_is_one_table_with_the_values_as_they_are_meant() {
    let wanted = "| Secured | From | Fee | Rate |\n|---|---|---|---|\n| yes | 2024-02-29 | 0.30 € | 3.5% |\n| no | 2023-03-15 18:00 | 12.00 € | 7% |\n";
    assert_eq!(document("loans.xlsx").sheets[2].requirements(None), wanted);
}

#[test]
fn a_table_gives_the_same_however_it_is_saved() {
    let (a, b) = ("If it rains, the café is closed.", "Age is from 1 to 9.");
    let wanted = format!("A-1: {a}\nA-2: {b}\n");
    let clean = format!("id,requirement\nA-1,\"{a}\"\nA-2,{b}\n");
    for saved in [
        clean.clone(),
        format!("\u{feff}Plan; draft 2\r\n\r\nID;Prio;Anforderung\r\nA-1;1;{a}\r\n;;\r\nA-2;2;{b}\r\n"),
        format!("sep=|\nText|Key\n{a}|A-1\n{b}|A-2"),
        format!("A-1\t{a}\nA-2\t{b}"),
        format!("id,requirement\nA-1,{a}\nid,requirement\nA-2,{b}\n"),
        format!("id, requirement\nA-1, \"{a}\"\nA-2, {b}\n"),
        format!("Code,Wording,Owner\nA-1,\"{a}\",Sales\nA-2,{b},Sales\n"),
    ] {
        assert_eq!(text("a.csv", &saved), wanted, "{saved}");
    }
    let wide: Vec<u8> =
        format!("\u{feff}id\ttext\nA-1\t{a}\nA-2\t{b}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text("a.txt", wide), wanted);
    assert_eq!(text("a.csv", clean.chars().map(|letter| letter as u8).collect::<Vec<_>>()), wanted);
    assert_eq!(text("a.md", format!("| ID | Requirement |\n|--|--|\n| A-1 | {a} |\n| A-2 | {b} |\n")), wanted);
    assert_eq!(text("a.csv", format!("{a}\n{a}\n{b}")), format!("{a}\n\n{a}\n\n{b}\n"));
}

#[test]
fn text_and_its_tables_of_rules_stay_as_they_are() {
    let own = "# Fees\n\nR1:\tThe tier is gold or basic.\n\n| Rule | Tier | Fee |\n|---|---|---|\n| R2 | gold | 0 |\n| R3 | basic | 5 |";
    assert_eq!(text("a.md", own), own);
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let rows = format!("id,text\n{}", "A-1,It shall do so.\n".repeat(MAX_IMPORT_ROWS + 5));
    let mut flipped = bytes("doors.reqifz");
    flipped[200] ^= 1;
    let cases: [(&str, Vec<u8>, &str); 12] = [
        ("a.docx", b"plain words".into(), "damaged"),
        ("a.reqifz", flipped, "damaged"),
        ("a.docx", bytes("loans.xlsx"), "not a Word document"),
        ("a.xlsx", vec![0xd0, 0xcf, 0x11, 0xe0, 0], "password"),
        ("a.doc", vec![1], "(.docx)"),
        ("a.csv", b"id,text\nA-1,\"open\nA-2,more\n".into(), "line 2"),
        ("a.csv", rows.into(), "20,000 rows"),
        ("a.csv", b",,\n\n".into(), "no text"),
        ("a.txt", bytes("loans.xlsx"), "not a text file"),
        ("a.reqif", "<a>".repeat(500).into(), "nested"),
        ("a.html", "<table><td>".repeat(500).into(), "nested"),
        ("a.feature", "Fonctionnalité: A\n  Scénario: B\n    Soit c".into(), "English or German"),
    ];
    for (file, content, cause) in cases {
        let error = read(file, &content).unwrap_err();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn a_small_file_cannot_unpack_to_a_huge_one() {
    let mut packed = bytes("doors.reqifz");
    // The first entry's data gives way to spaces, and the offsets and sizes after it follow.
    let spaces = miniz_oxide::deflate::compress_to_vec(&vec![b' '; MAX_IMPORT_BYTES + 1], 1);
    let number = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let (start, old, end) = (30 + "export/doors.reqif".len(), number(&packed, 18), packed.len() - 6);
    let (directory, growth) = (number(&packed, end), spaces.len() - old);
    for at in [18, directory + 20, end] {
        let grown = (number(&packed, at) + growth) as u32;
        packed[at..at + 4].copy_from_slice(&grown.to_le_bytes());
    }
    packed.splice(start..start + old, spaces);
    assert!(read("a.reqifz", &packed).unwrap_err().contains("Unpacked"));
}

#[test]
fn mangled_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    for file in FILES.into_iter().filter(|file| !file.ends_with(['x', 'z'])) {
        let letters: Vec<char> = String::from_utf8(bytes(file)).unwrap().chars().collect();
        for _ in 0..150 {
            let mut own = letters.clone();
            for _ in 0..4 {
                let at = random.usize(..own.len());
                let new = random.choice("é<>|\"*_{[!&-\\\n".chars().collect::<Vec<_>>());
                own.splice(at..own.len().min(at + random.usize(..6)), new);
            }
            if let Ok(document) = read(file, String::from_iter(own).as_bytes()) {
                let text = document.sheets[0].requirements(None);
                let spans: Vec<_> = reader::stretches(&text).into_iter().map(|stretch| stretch.span).collect();
                assert!(spans.windows(2).all(|pair| text[pair[0].end..pair[1].start].trim().is_empty()), "{text}");
            }
        }
    }
}

#[test]
fn a_table_of_rules_with_ids_keeps_its_results() {
    let table = "| ID | Condition | Result |\n|---|---|---|\n| R1 | The order is over 100 euros and paid by card | Free shipping |\n";
    assert!(text("rules.md", table).contains("Free shipping"));
}

#[test]
fn any_element_can_be_struck_or_hidden_and_only_numbers_are_powers() {
    let html = "<p style='text-decoration: line-through'>Old<p>The 1<sup>st</sup> is 2<sup>3</sup>.</p>\
                <ul><li style='display: none'>Hidden<li>Shown</ul><p>Last</p>";
    let found = text("page.html", html);
    assert_eq!(found.split_whitespace().collect::<Vec<_>>().join(" "), "The 1st is 2^3. - Shown Last");
}

#[test]
fn a_hash_for_number_is_no_heading() {
    assert!(
        text("list.csv", "ID,Description\nA-1,# of attempts is at most 3\n")
            .contains("Number of attempts is at most 3")
    );
}
