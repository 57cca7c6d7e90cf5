//! A duel in progress, and moves as people write them.

use std::sync::Arc;

use crate::format::strategy;
use crate::{Budget, Cell, Colour, Duel, Error, Move, Role};

/// A game that a claim is about, with the moves played so far. Clones are cheap.
#[derive(Clone, Debug)]
pub struct PlaySession {
    /// The game and its solver.
    pub duel: Arc<Duel>,
    /// The moves so far.
    pub played: Vec<Move>,
    /// The side to move.
    pub mover: Role,
    /// What the user calls the lower and the upper board of a comparison.
    pub names: [String; 2],
}

impl PlaySession {
    pub(crate) fn new(duel: Duel, names: [String; 2]) -> PlaySession {
        PlaySession {
            mover: duel.first(),
            duel: Arc::new(duel),
            played: Vec::new(),
            names,
        }
    }

    pub(crate) fn on_one_board(duel: Duel) -> PlaySession {
        PlaySession::new(duel, Default::default())
    }

    /// The names as [`format::strategy`](strategy) takes them.
    pub fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    /// Whether there are two boards.
    pub fn is_comparison(&self) -> bool {
        self.duel.regions().len() == 2
    }

    /// Makes a legal move, and passes the turn.
    pub fn play(&mut self, stone: Move) {
        self.played.push(stone);
        self.mover = !self.mover;
    }

    /// What each side plays for.
    pub fn rules(&self) -> String {
        let [lower, upper] = self.names();
        match self.duel.owner() {
            Some(owner) => format!(
                "{} must connect within the region, and {} must prevent it.",
                Role::Player(owner),
                Role::Player(!owner)
            ),
            None if self.is_comparison() => format!(
                "Falsifier plays red in {lower} or blue in {upper}, and Truthifier the other way round.\n\
                 Truthifier wins if {upper} ends at least as good for Red as {lower}."
            ),
            None => "Red joins top to bottom, and Blue left to right.".into(),
        }
    }

    /// A sentence that gives the mover a winning move, or else a likely one.
    pub fn hint(&self, budget: &Budget) -> crate::Result<String> {
        let wins = self.duel.winner(&self.played, self.mover, budget)? == self.mover;
        let best = self.duel.best_move(&self.played, self.mover, budget)?;
        Ok(match (best.map(|stone| self.describe(stone)), wins) {
            (Some(stone), true) => format!("{stone} wins."),
            (Some(stone), false) => format!("Every move loses against best play. Try {stone}."),
            (None, _) => "There is no move left.".into(),
        })
    }

    /// The solver's move for the mover, if there is any.
    pub fn solver_move(&self, budget: &Budget) -> crate::Result<Option<Move>> {
        let (duel, played) = (&self.duel, &self.played);
        match duel.best_move(played, self.mover, budget) {
            // Where the theory cannot tell who wins, the game can still go on.
            Err(Error::Undecided(_)) => Ok(duel.legal_moves(played, self.mover).first().copied()),
            best => best,
        }
    }

    /// A move in words, such as `Red c3 in P`.
    pub fn describe(&self, stone: Move) -> String {
        strategy::describe_move(&self.duel, stone, self.names())
    }

    /// The mover's legal move in `text`, such as `c3`, `red x` or `c3 in P`, or else what is wrong with it.
    pub fn read_move(&self, text: &str) -> Result<Move, String> {
        let mut words: Vec<&str> = text
            .split([' ', '\t', ',', '.'])
            .filter(|word| !["", "in"].contains(word))
            .collect();
        let mut take = |choices: [&str; 2], is_like: fn(&str, &str) -> bool| {
            let meaning = |word: &str| choices.iter().position(|choice| is_like(choice, word));
            let place = words.iter().position(|word| meaning(word).is_some());
            meaning(words.remove(place.filter(|_| words.len() > 1)?))
        };
        let colour = take(["red", "blue"], str::eq_ignore_ascii_case);
        let board = take(self.names(), str::eq);
        match words[..] {
            [cell] => self.find_move(colour.map(|index| Colour::BOTH[index]), board, cell),
            _ => Err(format!("`{}` is not a move", text.trim())),
        }
    }

    /// The one legal move on a cell or a label that has this colour and board, where they are given.
    pub(crate) fn find_move(
        &self,
        colour: Option<Colour>,
        board: Option<usize>,
        cell: &str,
    ) -> Result<Move, String> {
        let mover = self.mover;
        let tries: Vec<_> = (0..self.duel.regions().len())
            .filter(|&index| board.is_none_or(|board| board == index))
            .filter(|&index| colour.is_none_or(|colour| colour == mover.colour_on(index)))
            .map(|index| self.move_on(index, cell))
            .collect();
        let [lower, upper] = self.names();
        let [below, above] = [0, 1].map(|board| mover.colour_on(board));
        match &tries[..] {
            [Ok(_), Ok(_)] => Err(format!(
                "{cell} is empty on both boards: put {below} before it for {lower}, or {above} for {upper}"
            )),
            [Err(one), Err(other)] if one != other => Err(format!("{one}, and {other}")),
            [Err(_), only] | [only, ..] => only.clone(),
            [] if self.is_comparison() => Err(format!(
                "{mover} is to move, and plays {below} in {lower} or {above} in {upper}"
            )),
            [] => Err(format!("{mover} is to move")),
        }
    }

    fn move_on(&self, board: usize, name: &str) -> Result<Move, String> {
        let region = &self.duel.regions()[board];
        let cell = (region.labelled(name).or_else(|_| name.parse::<Cell>()))
            .map_err(|_| format!("`{name}` is not a cell, or the label of just one"))?;
        let stone = Move {
            board,
            colour: self.mover.colour_on(board),
            cell,
        };
        let legal = self.duel.legal_moves(&self.played, self.mover);
        let place = match self.is_comparison() {
            true => self.names()[board],
            false => "the region",
        };
        let is_played = |other: &Move| (other.board, other.cell) == (board, cell);
        match region.spot(cell) {
            _ if legal.contains(&stone) => Ok(stone),
            None => Err(format!("{name} is not in {place}")),
            Some(spot) if spot.stone.is_none() && !self.played.iter().any(is_played) => {
                Err(format!("{name} is shaded, so it is outside the carrier"))
            }
            Some(_) if self.is_comparison() => Err(format!("{name} is not empty in {place}")),
            Some(_) => Err(format!("{name} is not empty")),
        }
    }
}
