//! What the page offers before anything is drawn or typed.

use hexcgt::Template;
use hexcgt::lang::{Session, keywords, topics};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::picture::Picture;

#[derive(Serialize, Tsify)]
pub struct NamedTemplate {
    name: &'static str,
    picture: Picture,
}

#[derive(Serialize, Tsify)]
pub struct Help {
    name: &'static str,
    topic: &'static str,
    signature: &'static str,
    summary: &'static str,
    details: &'static str,
    example: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Vocabulary {
    functions: Vec<Help>,
    /// With the keywords, the atoms and the templates.
    names: Vec<String>,
    keywords: Vec<&'static str>,
}

#[wasm_bindgen]
pub fn templates() -> Result<Vec<Ts<NamedTemplate>>> {
    let named = |template: &Template| NamedTemplate {
        name: template.names[0],
        picture: Picture::of(&template.region()),
    };
    Template::all()
        .iter()
        .map(|template| Ok(named(template).into_ts()?))
        .collect()
}

#[wasm_bindgen]
pub fn vocabulary() -> Result<Ts<Vocabulary>> {
    let functions = topics().iter().flat_map(|topic| {
        topic.functions.iter().map(|function| Help {
            name: function.name,
            topic: topic.title,
            signature: function.signature,
            summary: function.summary,
            details: function.details,
            example: function.example,
        })
    });
    Ok(Vocabulary {
        functions: functions.collect(),
        names: Session::default().names(),
        keywords: keywords().collect(),
    }
    .into_ts()?)
}
