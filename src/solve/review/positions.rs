//! The positions of a game, and what the winner of one says of its neighbours.

use crate::grid::{Board, Colour};
use crate::region::{GameRecord, Ply, Region};
use crate::tuning::{Budget, Technique};

/// A position that a move is made in, or leads to.
pub(super) struct Moment {
    board: Board,
    stones: Vec<Option<Colour>>,
    pub mover: Colour,
    pub winner: Option<Colour>,
    /// The move that led here from the moment before, if nothing else did.
    reached_by: Option<Ply>,
    /// The work that its search has had.
    pub spent: u64,
}

impl Moment {
    pub fn region(&self) -> Region {
        Region::of_stones(self.board, &self.stones)
    }
}

/// A move, with the places of its two moments. They are the same if it leaves the position as it is.
pub(super) struct Played {
    pub player: Colour,
    pub ply: Ply,
    pub before: usize,
    pub after: usize,
}

/// The moments of `game` in order, and its moves.
///
/// Two moves in a row share a moment, unless stones are set up between them or one colour makes both.
pub(super) fn of(game: &GameRecord) -> (Vec<Moment>, Vec<Played>) {
    let (mut moments, mut moves) = (Vec::<Moment>::new(), Vec::new());
    let moment = |(board, stones), mover, reached_by| Moment {
        board,
        stones,
        mover,
        winner: None,
        reached_by,
        spent: 0,
    };
    game.replay(|game, player, ply| {
        let mover = match ply.takes_a_turn() {
            true => player,
            false => game.mover(),
        };
        let is_shared = |last: &Moment| last.mover == mover && last.stones == game.stones();
        if !moments.last().is_some_and(is_shared) {
            moments.push(moment((game.board(), game.stones().to_vec()), mover, None));
        }
        let before = moments.len() - 1;
        if ply.takes_a_turn() {
            let next = game
                .stones_after(player, ply)
                .expect("it was allowed before");
            moments.push(moment(next, !player, Some(ply)));
        }
        moves.push(Played {
            player,
            ply,
            before,
            after: moments.len() - 1,
        });
    });
    (moments, moves)
}

/// Notes the `winner` of the moment at `place`, and of each that follows from it.
///
/// A player who wins after a move won before it, by that move. After a pass any stone would do as well, since a stone
/// never harms its owner. Read backwards, a player who has lost still has after a move. Swapping pieces gives the
/// same position with the colours exchanged, and so the other winner.
pub(super) fn settle(moments: &mut [Moment], place: usize, winner: Colour, budget: &Budget) {
    let mut found = vec![(place, winner)];
    while let Some((place, winner)) = found.pop() {
        moments[place].winner = Some(winner);
        let is_lost = moments[place].mover != winner;
        let back = place.checked_sub(1).zip(moments[place].reached_by);
        let on = (moments.get(place + 1)).and_then(|next| Some((place + 1, next.reached_by?)));
        for (other, ply) in back.into_iter().chain(on) {
            let is_swap = ply == Ply::SwapPieces;
            if moments[other].winner.is_none()
                && (is_swap || is_lost)
                && budget.applies(Technique::ImpliedWinners)
            {
                found.push((other, if is_swap { !winner } else { winner }));
            }
        }
    }
}
