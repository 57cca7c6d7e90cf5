//! The graph as DOT and JSON, and the outlines that pictures take from it.

use hexcgt::format::draw::{Format, Subject};
use hexcgt::{Board, Cell, Colour, Region, Side, Spot};
use serde_json::{Value, json};

use crate::{drawn, written};

const RING: &str = r#"<hexboard size="3x3" edges="none" visible="-a1 b2 c3"/>"#;
const LABEL: &str = "\\N\"&lt;\n\\";

fn labelled(format: Format) -> String {
    let spot = Spot {
        stone: Some(Colour::Red),
        label: Some(LABEL.into()),
        ..Spot::default()
    };
    let board = Board::new(1, 1, [Side::Left]).unwrap();
    let region = Region::new(board, [(Cell::new(0, 0), spot)]).unwrap();
    written(Subject::Region(&region), format)
}

#[test]
fn both_formats_hold_the_whole_graph() {
    let graph: Value = serde_json::from_str(&drawn(RING, Format::Json)).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let (nodes, links) = (list(&graph["nodes"]), list(&graph["links"]));
    let count = |kind| nodes.iter().filter(|node| node["kind"] == kind).count();
    assert_eq!(["cell", "side", "corner"].map(count), [6, 30, 24]);
    assert_eq!(links.len(), 6 * 12 + 30 * 2);

    let outlines = Vec::from_iter(list(&graph["outlines"]).iter().map(list));
    assert_eq!(Vec::from_iter(outlines.iter().map(Vec::len)), [18, 6]);
    for corner in outlines.concat() {
        assert!(nodes.iter().any(|node| node["id"] == corner), "{corner}");
    }

    let dot = drawn(RING, Format::Dot);
    assert_eq!(dot.matches("pos=").count(), nodes.len());
    assert_eq!(dot.matches(" -- ").count(), links.len());
    for link in links {
        assert!(dot.contains(&format!("{} -- {}", link["source"], link["target"])));
    }
}

#[test]
fn labels_stay_text() {
    assert!(labelled(Format::Dot).contains(r#"label="\\N\"&amp;lt; \\","#));
    let graph: Value = serde_json::from_str(&labelled(Format::Json)).unwrap();
    assert_eq!(graph["nodes"][0]["label"], LABEL);
    assert_eq!(graph["nodes"][0]["stone"], "red");
    assert_eq!(graph["nodes"][4]["id"], "W side of a1");
    assert_eq!(graph["nodes"][4]["edges"], json!(["left"]));
}

#[test]
fn a_picture_outlines_the_region_its_holes_and_its_shaded_areas() {
    let outlines = |script: &str| drawn(script, Format::Svg).matches("<polyline").count();
    assert_eq!(outlines(RING), 2);
    assert_eq!(outlines(&format!("[{RING}, b1, c1, a3]")), 4);
}
