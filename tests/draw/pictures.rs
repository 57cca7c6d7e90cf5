//! SVG and TikZ.

use hexcgt::{Board, Cell, Error, Shade, Spot};
use roxmltree::Document;

use super::*;

/// An attribute of each element that has this name. The image must be well-formed XML.
fn each(svg: &str, element: &str, attribute: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let nodes = document.descendants();
    nodes
        .filter(|node| node.has_tag_name(element))
        .filter_map(|node| node.attribute(attribute).map(String::from))
        .collect()
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let nodes = document.descendants();
    nodes
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

fn count(items: &[String], wanted: &str) -> usize {
    items.iter().filter(|item| *item == wanted).count()
}

fn height_of(svg: &str, text: &str) -> f64 {
    let place = texts(svg).iter().position(|other| other == text).unwrap();
    each(svg, "text", "y")[place].parse().unwrap()
}

#[test]
fn a_region_shows_its_cells_stones_edge_labels_and_own_coordinates() {
    let tag =
        r#"<hexboard size="4x4" edges="bottom" visible="c3 b4 c4" contents="R 7:c3 E x:b4"/>"#;
    let (svg, tikz) = (drawn(tag, Format::Svg), drawn(tag, Format::Tikz));
    let corners = each(&svg, "polygon", "points");
    let corners: Vec<_> = corners.iter().map(|one| one.split(' ').count()).collect();
    assert_eq!(corners, [4, 4, 4, 4, 6, 6, 6]);
    assert_eq!(each(&svg, "circle", "r").len(), 1);
    assert_eq!(texts(&svg), ["b", "c", "3", "4", "7", "x"]);
    let counts = ["cycle", "circle", r"\node"].map(|word| tikz.matches(word).count());
    assert_eq!(counts, [7, 1, 6]);
}

#[test]
fn stones_differ_without_colour() {
    let svg = drawn("board {\n R B\n}", Format::Svg);
    let brightness = |fill: &String| {
        let [_, red, green, blue] = u32::from_str_radix(&fill[1..], 16).unwrap().to_be_bytes();
        (0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue)) / 255.0
    };
    let fills = each(&svg, "circle", "fill");
    assert!(brightness(&fills[0]) < 0.35 && brightness(&fills[1]) > 0.7);
}

#[test]
fn labels_and_the_names_of_shades_stay_text() {
    let spot = Spot {
        stone: Some(Colour::Red),
        label: Some(format!("{AWKWARD}\0α")),
        shade: Some(Shade::Other(AWKWARD.into())),
    };
    let region = Region::new(Board::new(1, 1, []).unwrap(), [(Cell::new(0, 0), spot)]).unwrap();
    let subject = Subject::Region(&region);
    let svg = written(subject, Format::Svg);
    assert_eq!(texts(&svg), ["a", "1", &format!("{AWKWARD} α")]);
    assert!(written(subject, Format::Tikz).contains(
        r"{\ensuremath{<}b\ensuremath{>}\&\ensuremath{\backslash}x\{\{\_\%\}\}\texttt{\char34}[['{}'{} \ensuremath{\alpha}};"
    ));
    let tag = written(subject, Format::Wiki);
    assert_eq!(tag.matches(['<', '&', '\\']).count(), 1);
    assert_eq!(tag.parse::<Region>().unwrap(), region);
}

#[test]
fn an_analysis_marks_each_move_of_each_player() {
    let svg = drawn("analyze(<hexboard size=\"2x2\"/>)", Format::Svg);
    let mut stars = each(&svg, "polygon", "points");
    stars.retain(|corners| corners.split(' ').count() == 10);
    let dominated = texts(&svg).into_iter().filter(|text| text.starts_with('<'));
    // Each player wins on the short diagonal only, and the legend has one of each mark.
    assert_eq!([stars.len(), dominated.count()], [2 * 2 + 1; 2]);
}

#[test]
fn a_shared_part_of_a_game_is_drawn_once() {
    let svg = drawn("let G = {a | b}; tree({G, {top | G} | G})", Format::Svg);
    let texts = texts(&svg);
    assert_eq!(["G1", "a", "⊤"].map(|text| count(&texts, text)), [3, 1, 1]);
    // The legend has a line of each kind.
    assert_eq!(each(&svg, "polyline", "points").len(), 7 + 2);
    assert_eq!(each(&svg, "polyline", "stroke-dasharray").len(), 3 + 1);
}

#[test]
fn a_game_past_the_stated_size_is_refused() {
    let chain = |depth| format!("let G = a; for n in 1..{depth} do let G = {{G | G}} end; tree(G)");
    assert!(try_drawing(&chain(draw::MOST_MOVES / 2), Format::Svg).is_ok());
    let error = try_drawing(&chain(draw::MOST_MOVES / 2 + 1), Format::Svg).unwrap_err();
    let message = "this has 202 moves, and a picture holds at most 200";
    assert!(error.to_string().contains(message), "{error}");
}

#[test]
fn better_outcomes_are_drawn_higher() {
    let fork = "board {\n   B 2 B\n  1 . . B\n   B 3 B\n}";
    let svg = drawn(&format!("outcomes({fork})"), Format::Svg);
    let [top, middle, bottom] = ["⊤", "a", "⊥"].map(|text| height_of(&svg, text));
    assert!(top < middle && middle < bottom);
    assert!(texts(&svg).iter().any(|text| text.starts_with("a: ")));
}

#[test]
fn any_order_can_be_drawn_but_not_a_circle() {
    let labels = &["low", "one", "two", AWKWARD, "high"].map(String::from);
    let write = |covers| {
        let subject = Subject::Order { labels, covers };
        draw::write(subject, Format::Svg, &Budget::default())
    };
    let svg = write(&[(2, 4), (1, 2), (0, 1), (0, 3), (3, 4)]).unwrap();
    assert_eq!(texts(&svg), labels);
    assert_eq!(each(&svg, "polyline", "points").len(), 5);
    assert!(height_of(&svg, "high") < height_of(&svg, "two"));
    assert!(matches!(
        write(&[(0, 1), (1, 0)]),
        Err(Error::CyclicOrder(_))
    ));
    assert_eq!(write(&[(0, 5)]), Err(Error::NoSuchElement(5)));
}

#[test]
fn the_readme_shows_what_its_command_draws() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let readme = std::fs::read_to_string(root.join("README.md")).unwrap();
    let (before, _) = readme.split_once("' -o docs/ziggurat.svg").unwrap();
    let svg = drawn(before.rsplit('\'').next().unwrap(), Format::Svg);
    let path = root.join("docs/ziggurat.svg");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &svg).unwrap();
    }
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .eq(svg.lines()),
        "run: UPDATE_DOCS=1 cargo test --test draw readme"
    );
}

#[test]
fn a_list_of_games_is_drawn_as_its_order() {
    let svg = drawn("values([0, 1], 9)", Format::Svg);
    let image = roxmltree::Document::parse(&svg).unwrap();
    let labels = image.descendants().filter(|node| node.has_tag_name("text"));
    let height = |node: roxmltree::Node| node.attribute("y").unwrap().parse::<f64>().unwrap();
    let mut labels: Vec<_> = labels.collect();
    labels.sort_by(|&one, &other| height(one).total_cmp(&height(other)));
    let texts: Vec<_> = labels.iter().filter_map(|label| label.text()).collect();
    assert_eq!(texts, ["1", "{1 | 0}", "0"]);
}

#[test]
fn each_outcome_of_an_open_region_has_a_picture_of_what_red_joins() {
    let svg = drawn(
        r#"outcomes(<hexboard size="1x1" edges="none"/>)"#,
        Format::Svg,
    );
    assert_eq!(each(&svg, "polygon", "points").len(), 2);
    // The six cells round it are joined in one outcome, and not in the other.
    let fills = each(&svg, "circle", "fill");
    assert_eq!([count(&fills, "#C01818"), fills.len()], [6, 6 + 2 * 6]);
    let walled = drawn("outcomes(walled(bridge))", Format::Svg);
    assert!(each(&walled, "polygon", "points").is_empty());
}

#[test]
fn a_record_and_a_line_of_play_show_their_move_numbers() {
    // The swap and the pass count, and the swap moves the first stone.
    let record = "numbered(https://hexworld.org/board/#3c1,a2:sc3:pb2)";
    let tag = "<hexboard size=\"3x3\" contents=\"R 5:b2 3:c3 B 1:b1\"/>\n";
    assert_eq!(drawn(record, Format::Wiki), tag);
    assert!(drawn(record, Format::Sgf).contains("LB[b1:1][b2:5][c3:3]PL[W]"));
    assert!(texts(&drawn(record, Format::Svg)).ends_with(&["1", "5", "3"].map(String::from)));
    assert!(drawn(record, Format::Tikz).contains("{5};"));

    let line = drawn("numbered(II, blue, a2, b2)", Format::Wiki);
    assert!(line.contains("R b1 2:b2 B 1:a2"), "{line}");
    for script in ["numbered(II)", "numbered(II, red, b1)", "numbered(II, a2)"] {
        assert!(try_drawing(script, Format::Svg).is_err(), "{script}");
    }
}

#[test]
fn a_stone_that_a_record_sets_up_has_no_number() {
    let record = hexcgt::format::sgf::read("(;SZ[3];B[a1];W[b2];AB[b2][c3];W[a3])").unwrap();
    let cell = |name: &str| name.parse().ok();
    let moves = record.replayed(None, &[]).unwrap().game.cells_of_moves();
    assert_eq!(moves, [cell("a1"), None, cell("a3")]);
}

#[test]
fn a_proof_as_a_picture_has_the_diagrams_of_the_wiki() {
    let [wiki, svg, tikz] = [Format::Wiki, Format::Svg, Format::Tikz]
        .map(|format| drawn("why(connects(IV_1_a))", format));
    let hexagons = each(&svg, "polygon", "points")
        .into_iter()
        .filter(|corners| corners.split(' ').count() == 6);
    assert_eq!(hexagons.count(), 20 * wiki.matches("<hexboard").count());
    assert_eq!(
        tikz.matches(" circle[").count(),
        each(&svg, "circle", "r").len()
    );
    assert!(texts(&proof_of_comparison(Format::Svg)).contains(&AWKWARD.into()));
}
