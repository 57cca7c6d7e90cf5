//! Scenes as SVG.

use super::scene::{Anchor, Point, Rgb, Scene, Shape, Style, point, rounded};
use crate::format::join;

const MARGIN: f64 = 8.0;

/// Makes `text` safe between tags and in a quoted attribute, in XML and in HTML.
pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into_owned()
}

/// A whole image, with the markup `overlay` on top. Its background keeps it legible on a dark page.
pub fn image(scene: &Scene, overlay: &str) -> String {
    let [x, y, width, height] = view_box(scene);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\" font-family=\"sans-serif\" stroke-linejoin=\"round\">\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#{}\"/>\n\
         {}{overlay}</svg>\n",
        Rgb::WHITE,
        elements(scene)
    )
}

/// The left, the top, the width and the height of the scene with a margin.
pub fn view_box(scene: &Scene) -> [f64; 4] {
    let ([start, end], margin) = (scene.bounds(), point(MARGIN, MARGIN));
    let (start, size) = (start - margin, end - start + margin * 2.0);
    [start.x, start.y, size.x, size.y].map(|n| rounded(n.round()))
}

pub fn points(points: impl IntoIterator<Item = Point>) -> String {
    let pair = |Point { x, y }| format!("{},{}", rounded(x), rounded(y));
    join(points.into_iter().map(pair), " ")
}

/// An element for each shape, one a line.
pub fn elements(scene: &Scene) -> String {
    scene.shapes.iter().map(|one| element(one) + "\n").collect()
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path(points, style) => {
            let name = style.fill.map_or("polyline", |_| "polygon");
            let points = self::points(points.iter().copied());
            format!("<{name} points=\"{points}\" {}/>", attributes(style))
        }
        Shape::Circle(centre, radius, style) => {
            let [x, y, radius] = [centre.x, centre.y, *radius].map(rounded);
            let style = attributes(style);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>")
        }
        Shape::Text {
            at,
            text,
            size,
            ink,
            anchor,
        } => {
            // Viewers disagree on `dominant-baseline`, so the baseline is placed by hand.
            let [x, y, size] = [at.x, at.y + size * 0.35, *size].map(rounded);
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
            };
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\" fill=\"#{ink}\">{}</text>",
                escaped(text)
            )
        }
    }
}

fn attributes(style: &Style) -> String {
    let fill = style.fill.map_or("none".into(), |fill| format!("#{fill}"));
    let dashes = if style.is_dashed {
        " stroke-dasharray=\"5 3\""
    } else {
        ""
    };
    format!(
        "fill=\"{fill}\" stroke=\"#{}\" stroke-width=\"{}\"{dashes}",
        style.stroke, style.width
    )
}
