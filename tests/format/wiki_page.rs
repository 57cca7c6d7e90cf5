//! Saved wiki pages.

use hexcgt::format::{hdg, hex_tag, wiki_page};

const PAGE: &str = r#"== Größe ==
If a < b & c, see <hexboard size="1x1"
  contents="R ↑:a1" /> and <HEX>R1 C2</HEX>.<ref>A note</ref>
<!-- <hex>R9 C9</hex> --> <nowiki><hexboard size="9x9"/></nowiki>
<pre class="wide"><hex>R9 C9</hex></pre> &lt;hex>R9 C9&lt;/hex> <hexagon>
<nowiki/><code><hexboard size="1x3"></hexboard></code> <nowiki> <hex>R1 C4</hex>
<!-- <hex>R9 C9</hex>"#;

fn sizes(file: &str) -> Vec<usize> {
    let regions = wiki_page::read(file).expect(file);
    regions.iter().map(|region| region.cells().len()).collect()
}

fn escaped(wikitext: &str) -> String {
    let replacements = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        ("\"", "&quot;"),
        ("↑", "&#x2191;"),
    ];
    let replace = |text: String, (from, to): (&str, &str)| text.replace(from, to);
    replacements.into_iter().fold(wikitext.into(), replace)
}

fn edit_page(wikitext: &str) -> String {
    let area = format!(
        "<textarea id=\"wpTextbox1\">{}</textarea>",
        escaped(wikitext)
    );
    format!("<!DOCTYPE html>\n<html><p>&lt;hex>R9 C9&lt;/hex></p>{area}</html>")
}

#[test]
fn the_diagrams_are_those_that_the_wiki_draws() {
    assert_eq!(sizes(PAGE), [1, 2, 3, 4]);
    assert!(sizes("no diagram <").is_empty());
}

#[test]
fn an_edit_page_and_an_export_hold_the_same_diagrams() {
    let export = format!(
        "<mediawiki><text/><text>{}</text></mediawiki>",
        escaped(PAGE)
    );
    for file in [edit_page(PAGE), export] {
        assert_eq!(wiki_page::read(&file), wiki_page::read(PAGE));
    }
}

#[test]
fn a_bad_diagram_is_refused_at_its_place_in_the_file() {
    for (bad, place) in [
        (r#"<hexboard size="2x2" contents="R ↑:a1 c9"/>"#, "c9"),
        ("<hex>R2 C2 Za1</hex>", "Za1"),
    ] {
        let wikitext = format!("é & <hex>R1 C1</hex> {bad} <hex>R1 C2</hex>");
        for file in [edit_page(&wikitext), wikitext] {
            assert_eq!(&file[wiki_page::read(&file).unwrap_err().span], place);
            let last = wiki_page::Page::new(&file).region(2);
            assert_eq!(last.unwrap().unwrap().cells().len(), 2);
        }
    }
}

#[test]
fn damaged_files_give_regions_or_errors_within_the_text() {
    let files = [
        PAGE.to_owned(),
        edit_page(PAGE),
        "; é\n---\n A   .\n   .   X ; x\n V   O\n  ----\n\nA V".into(),
        "<hex>R3 C4 N:on Mc3 2:S_RB R1a1</hex>".into(),
    ];
    for seed in 0..2000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text: Vec<char> = rng.choice(&files).unwrap().chars().collect();
        for _ in 0..rng.usize(1..6) {
            let (from, to) = (rng.usize(..text.len()), rng.usize(..text.len()));
            match rng.bool() {
                true => text[to] = text[from],
                false => drop(text.remove(to)),
            }
        }
        let text: String = text.into_iter().collect();
        let errors = [
            wiki_page::read(&text).err(),
            hdg::read(&text).err(),
            hex_tag::read(&text).err(),
        ];
        for error in errors.into_iter().flatten() {
            assert!(text.get(error.span).is_some(), "seed {seed}");
        }
    }
}
