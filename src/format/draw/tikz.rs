//! Scenes as TikZ, with no need for a library or another package.

use std::collections::BTreeSet;

use super::scene::{Anchor, Point, Rgb, Scene, Shape, Style, rounded};
use crate::format::join;

/// This makes ordinary text about as large as that of a paper.
const POINTS_PER_PIXEL: f64 = 0.65;
/// TeX refuses lengths over 16383 points.
const MOST_POINTS: f64 = 8000.0;

/// The letters from α to ω.
const GREEK: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";

const SYMBOLS: [(char, &str); 19] = [
    ('⊤', r"\top"),
    ('⊥', r"\bot"),
    ('≤', r"\leq"),
    ('≥', r"\geq"),
    ('↑', r"\uparrow"),
    ('↗', r"\nearrow"),
    ('→', r"\rightarrow"),
    ('↘', r"\searrow"),
    ('↓', r"\downarrow"),
    ('↙', r"\swarrow"),
    ('←', r"\leftarrow"),
    ('↖', r"\nwarrow"),
    ('×', r"\times"),
    ('…', r"\ldots"),
    ('*', r"\ast"),
    ('<', "<"),
    ('>', ">"),
    ('|', "|"),
    ('\\', r"\backslash"),
];

pub fn picture(scene: &Scene) -> String {
    let [start, end] = scene.bounds();
    let scale = POINTS_PER_PIXEL.min(MOST_POINTS / (end.x - start.x).max(end.y - start.y));
    let mut pen = Pen {
        origin: start,
        scale,
        colours: BTreeSet::new(),
    };
    let commands = join(scene.shapes.iter().map(|shape| pen.command(shape)), "\n");
    let definition = |colour| format!("\\definecolor{{hex{colour}}}{{HTML}}{{{colour}}}\n");
    let colours: String = pen.colours.iter().map(definition).collect();
    format!(
        "% Needs \\usepackage{{tikz}}.\n\
         \\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, inner sep=0pt, \
         font=\\sffamily\\fontsize{{10}}{{12}}\\selectfont]\n\
         {colours}{commands}\n\\end{{tikzpicture}}\n"
    )
}

struct Pen {
    origin: Point,
    scale: f64,
    colours: BTreeSet<Rgb>,
}

impl Pen {
    fn length(&self, pixels: f64) -> f64 {
        rounded(pixels * self.scale)
    }

    fn place(&self, at: Point) -> String {
        let Point { x, y } = at - self.origin;
        format!("({},{})", self.length(x), self.length(y))
    }

    fn colour(&mut self, colour: Rgb) -> String {
        self.colours.insert(colour);
        format!("hex{colour}")
    }

    fn options(&mut self, style: &Style) -> String {
        let (stroke, width) = (self.colour(style.stroke), self.length(style.width));
        let mut options = format!("draw={stroke}, line width={width}pt");
        if let Some(fill) = style.fill {
            options += &format!(", fill={}", self.colour(fill));
        }
        if style.is_dashed {
            options += ", densely dashed";
        }
        options
    }

    fn command(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Path(points, style) => {
                let places = points.iter().map(|&at| self.place(at));
                let path = join(places.chain(style.fill.map(|_| "cycle".into())), " -- ");
                format!("\\path[{}] {path};", self.options(style))
            }
            Shape::Circle(centre, radius, style) => {
                let (centre, radius) = (self.place(*centre), self.length(*radius));
                let options = self.options(style);
                format!("\\path[{options}] {centre} circle[radius={radius}pt];")
            }
            Shape::Text {
                at,
                text,
                size,
                ink,
                anchor,
            } => {
                let anchor = match anchor {
                    Anchor::Start => "base west",
                    Anchor::Middle => "base",
                };
                let baseline = Point {
                    y: at.y + size * 0.33,
                    ..*at
                };
                format!(
                    "\\node[anchor={anchor}, text={}, scale={}] at {} {{{}}};",
                    self.colour(*ink),
                    self.length(size / 10.0).max(0.05),
                    self.place(baseline),
                    text.chars().map(escaped).collect::<String>()
                )
            }
        }
    }
}

/// Spells one character so that it prints as itself, in any font encoding.
fn escaped(letter: char) -> String {
    if let Some((_, symbol)) = SYMBOLS.iter().find(|(known, _)| *known == letter) {
        return format!(r"\ensuremath{{{symbol}}}");
    }
    match letter {
        '{' | '}' | '&' | '%' | '#' | '$' | '_' => format!(r"\{letter}"),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '"' | '`' => format!(r"\texttt{{\char{}}}", u32::from(letter)),
        // The braces stop ligatures.
        '-' | '\'' => format!("{letter}{{}}"),
        '–' => "--{}".into(),
        'α'..='ω' => {
            let name = GREEK.split(' ').nth(letter as usize - 'α' as usize);
            format!(r"\ensuremath{{{}}}", name.unwrap_or_default())
        }
        ' '..='~' | 'À'..='ÿ' if !"ÐÞðþ".contains(letter) => letter.into(),
        // Only the Unicode engines define `\Umathchar`. pdfLaTeX would stop at the letter.
        _ => format!(
            r"\ifdefined\Umathchar {letter}\else[U+{:04X}]\fi{{}}",
            u32::from(letter)
        ),
    }
}
