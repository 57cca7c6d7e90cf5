//! What other programs and papers call the functions.

use crate::format::closest;

/// Each function, and the names under which a newcomer looks for it.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "value",
        &[
            "canonical",
            "canonical_form",
            "canonicalize",
            "canonicalise",
            "canon",
            "simplify",
            "reduce",
            "normalize",
            "normalise",
            "normal_form",
            "evaluate",
            "eval",
        ],
    ),
    ("winner", &["solve", "wins", "who_wins", "solve_state"]),
    (
        "winning_moves",
        &["best_move", "best_moves", "genmove", "find_winning"],
    ),
    ("connects", &["connected", "is_connected", "is_template"]),
    ("compare", &["equal", "equivalent", "leq", "geq"]),
    ("count", &["len", "length", "size"]),
    ("depth", &["birthday", "height"]),
    ("dual", &["negate", "negative", "opposite"]),
    ("turn", &["rotate"]),
    ("mirror", &["reflect", "flip"]),
    ("without", &["remove", "delete"]),
    ("play", &["place", "move"]),
    ("load", &["read", "open", "import", "loadsgf"]),
    ("why", &["explain", "prove", "proof", "strategy"]),
    ("witness", &["counterexample", "refute"]),
];

/// The function that `word` most likely stands for: one of `known`, or a built-in one by another name.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let synonyms = SYNONYMS.iter().flat_map(|row| row.1).copied();
    (function_for(word))
        .or_else(|| closest(word, known))
        .or_else(|| closest(word, synonyms).and_then(function_for))
}

/// The built-in function of which `word` is another name.
pub fn function_for<'a>(word: &str) -> Option<&'a str> {
    let is_word = |synonym: &&str| synonym.eq_ignore_ascii_case(word);
    let row = SYNONYMS.iter().find(|row| row.1.iter().any(is_word));
    row.map(|row| row.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::function;

    #[test]
    fn every_synonym_is_free_and_leads_to_a_function() {
        for (name, synonyms) in SYNONYMS {
            assert!(function(name).is_some(), "{name}");
            assert!(
                synonyms.iter().all(|word| function(word).is_none()),
                "{name}"
            );
        }
    }
}
