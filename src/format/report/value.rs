//! A value in words, for a reader who knows no game theory.

use super::words::{counted, list};
use crate::{Budget, Colour, Game, Result, Role, leq, tri};

/// With more, the sentences would be longer than the value.
const MOST_OUTCOMES: usize = 14;
const LONGEST_LIST: usize = 3;

/// Sentences on what each player can make sure of in `value`, which is a region's.
///
/// ```
/// use hexcgt::{Budget, Template};
///
/// let (budget, bridge) = (Budget::default(), Template::named("bridge").unwrap().region());
/// let words = hexcgt::format::value::describe(&bridge.walled().value(&budget)?, &budget)?;
/// assert!(words[0].starts_with("Whoever starts, it comes to ⊤"));
/// # Ok::<(), hexcgt::Error>(())
/// ```
pub fn describe(value: &Game, budget: &Budget) -> Result<Vec<String>> {
    let (outcomes, legend) = (value.outcomes().games(), value.outcomes().legend());
    let name = |index: usize| match legend.get(index) {
        Some((name, meaning)) => format!("{name} ({meaning})"),
        None => value.outcomes().atoms()[index].to_string(),
    };
    if value.as_atom().is_some() {
        return Ok(vec![format!("Whoever starts, it comes to {}.", name(0))]);
    }
    let mut sentences = vec![format!(
        "It matters who starts. The value has {} and {}.",
        counted(value.nodes(), "position"),
        counted(outcomes.len(), "outcome")
    )];
    for player in Colour::BOTH
        .into_iter()
        .filter(|_| outcomes.len() <= MOST_OUTCOMES)
    {
        let best = best_moving_first(value, &outcomes, player, budget)?;
        let mut names = Vec::from_iter(best.iter().take(LONGEST_LIST).map(|&index| name(index)));
        names.extend(
            (best.len() > LONGEST_LIST).then(|| counted(best.len() - LONGEST_LIST, "other")),
        );
        let verb = if player == Colour::Red {
            "make sure of"
        } else {
            "hold Red to"
        };
        let choice = if best.len() > 1 { "any one of " } else { "" };
        if !names.is_empty() {
            sentences.push(format!(
                "{}, moving first, can {verb} {choice}{}.",
                Role::Player(player),
                list(names, "and")
            ));
        }
    }
    Ok(sentences)
}

/// The places of the best `outcomes` that `player` can force.
fn best_moving_first(
    value: &Game,
    outcomes: &[Game],
    player: Colour,
    budget: &Budget,
) -> Result<Vec<usize>> {
    let as_red_sees = |worse, better| {
        if player == Colour::Red {
            (worse, better)
        } else {
            (better, worse)
        }
    };
    let mut forced = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let (lower, upper) = as_red_sees(outcome, value);
        if tri(lower, upper, budget)? {
            forced.push(index);
        }
    }
    let mut best = Vec::new();
    'outcomes: for &index in &forced {
        for &rival in forced.iter().filter(|&&rival| rival != index) {
            let (lower, upper) = as_red_sees(&outcomes[index], &outcomes[rival]);
            if leq(lower, upper, budget)? {
                continue 'outcomes;
            }
        }
        best.push(index);
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Region;

    #[test]
    fn each_player_gets_the_best_that_can_be_forced() {
        let (region, budget) = (
            "board {\n B 2 B\n1 . . B\n B 3 B\n}"
                .parse::<Region>()
                .unwrap(),
            Budget::default(),
        );
        let words = describe(&region.value(&budget).unwrap(), &budget).unwrap();
        assert!(
            words[1].starts_with("Red, moving first, can make sure of ⊤"),
            "{words:?}"
        );
        assert!(
            words[2].starts_with("Blue, moving first, can hold Red to a"),
            "{words:?}"
        );
    }
}
