//! The players' clocks, and the share of them that a move may take.

use std::time::Duration;

use hexcgt::Colour;

/// A move takes at most this fraction of the main time.
const MOVES_AHEAD: u32 = 15;

#[derive(Clone, Copy, Default)]
pub struct Clocks {
    /// What each player starts a game with.
    main_time: Option<Duration>,
    /// In overtime, the time for each stone.
    overtime: Duration,
    left: [Option<Duration>; 2],
    /// The stones to play in the time that is left, or 0 in the main time.
    stones: [u32; 2],
}

impl Clocks {
    /// Canadian overtime, as GTP has it: a `period` with no `stones` means that there is no limit.
    pub fn new(main_time: Duration, period: Duration, stones: u32) -> Clocks {
        let clocks = Clocks {
            main_time: (stones > 0 || period.is_zero()).then_some(main_time),
            overtime: period.checked_div(stones).unwrap_or_default(),
            ..Clocks::default()
        };
        clocks.restarted()
    }

    pub fn restarted(self) -> Clocks {
        Clocks {
            left: [self.main_time; 2],
            stones: [0; 2],
            ..self
        }
    }

    pub fn left(&self, colour: Colour) -> Option<Duration> {
        self.left[colour as usize]
    }

    pub fn set(&mut self, colour: Colour, left: Duration, stones: u32) {
        (self.left[colour as usize], self.stones[colour as usize]) = (Some(left), stones);
    }

    pub fn spend(&mut self, colour: Colour, time: Duration) {
        if let Some(left) = &mut self.left[colour as usize] {
            *left = left.saturating_sub(time);
        }
        let stones = &mut self.stones[colour as usize];
        if *stones == 1 {
            // A new period begins, and nothing of the last is saved.
            self.left[colour as usize] = Some(Duration::ZERO);
        }
        *stones = stones.saturating_sub(1);
    }

    /// A fifth of an overtime is kept for the controller's delays.
    pub fn share(&self, colour: Colour) -> Option<Duration> {
        let (left, stones) = (self.left(colour)?, self.stones[colour as usize]);
        Some(match left.checked_div(stones) {
            Some(each) if !self.overtime.is_zero() => each / 5 * 4,
            _ => (left / MOVES_AHEAD).max(self.overtime / 5 * 4),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_takes_a_share_of_the_main_time_or_of_the_period() {
        let seconds = Duration::from_secs;
        let mut clocks = Clocks::new(seconds(150), seconds(50), 10);
        assert_eq!(clocks.share(Colour::Red), Some(seconds(10)));
        clocks.spend(Colour::Red, seconds(150));
        assert_eq!(clocks.share(Colour::Red), Some(seconds(4)));
        clocks.set(Colour::Red, seconds(5), 2);
        assert_eq!(clocks.share(Colour::Red), Some(seconds(2)));
        assert_eq!(
            Clocks::new(seconds(0), seconds(1), 0).share(Colour::Red),
            None
        );
    }
}
