//! What the builder remembers of values, and what it keeps of that when the store is full.
//!
//! A full store ends the search. The values that are still wanted are then packed, the store is freed, and the search
//! starts again with them in a new one. It soon stands where it was, since it finds the options that it had finished.
//! A value is a fact about its position alone, so keeping or dropping one changes no answer.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::{Builder, Game};
use crate::budget::{Limits, RecentTable, Stopped, TranspositionTable, lock};
use crate::game::{Packed, Packer, Store};
use crate::tuning::Technique;

/// A position with fewer cells is valued sooner than it is announced to other threads, or kept safe.
const FEWEST_DEAR_CELLS: usize = 7;

/// The most values that are kept safe for one position in progress.
const MOST_FINISHED: usize = 256;

/// A thread's own table should fit its processor's cache.
const MOST_RECENT: usize = 1 << 14;

/// Threads lose some of their places in a collection, so a few may show no progress.
const MOST_IDLE_COLLECTIONS: usize = 3;

/// The value of a position that one in progress has asked for.
#[derive(Clone, Copy)]
struct Finished<G> {
    key: u128,
    cells: usize,
    value: G,
}

/// The values that threads share.
pub(super) struct Values<'s> {
    table: TranspositionTable<Game<'s>>,
    /// The live values of the last collection, which the table might forget.
    kept: HashMap<u128, Game<'s>>,
    /// What the threads that have stopped had finished.
    live: Mutex<Vec<Finished<Game<'s>>>>,
}

/// One thread's values.
pub(super) struct OwnValues<'s> {
    recent: RecentTable<Game<'s>>,
    /// Those that the positions in progress have asked for, the innermost's from `frame` on.
    finished: Vec<Finished<Game<'s>>>,
    frame: usize,
}

impl<'s> OwnValues<'s> {
    pub fn new(limits: &Limits) -> Self {
        Self {
            recent: RecentTable::new(MOST_RECENT, limits),
            finished: Vec::new(),
            frame: 0,
        }
    }
}

impl<'s> Builder<'_, 's> {
    /// The value of the position `key`, made by `make` if need be. `None` if another thread is at it and the caller `can_wait`.
    #[inline(always)]
    pub(super) fn recall_or(
        &mut self,
        key: u128,
        cells: usize,
        can_wait: bool,
        make: impl FnOnce(&mut Self) -> Result<Game<'s>, Stopped>,
    ) -> Result<Option<Game<'s>>, Stopped> {
        let (shared, is_dear) = (self.shared, cells >= FEWEST_DEAR_CELLS);
        let value = match self.own.recent.get(key) {
            Some(value) => value,
            None => {
                let value = match shared.values.get(key, is_dear) {
                    Some(value) => value,
                    None => {
                        let mark = is_dear.then(|| shared.busy.enter(key, can_wait));
                        if matches!(mark, Some(None)) {
                            return Ok(None);
                        }
                        self.budget.count(Technique::ValueSearch, 1);
                        let start = self.own.finished.len();
                        let outer = std::mem::replace(&mut self.own.frame, start);
                        let value = make(self)?;
                        self.own.finished.truncate(start);
                        self.own.frame = outer;
                        shared.values.table.insert(key, value);
                        value
                    }
                };
                self.own.recent.insert(key, value);
                value
            }
        };
        if is_dear && self.own.finished.len() - self.own.frame < MOST_FINISHED {
            self.own.finished.push(Finished { key, cells, value });
        }
        Ok(Some(value))
    }
}

impl<'s> Values<'s> {
    /// The values that have survived, in `store`.
    pub fn new(
        survivors: Survivors,
        store: &Arc<Store<'s>>,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let nodes = match survivors.games.is_empty() {
            true => Vec::new(),
            false => store.calculator(limits).unpack(&survivors.games)?,
        };
        let table = TranspositionTable::new(limits);
        for (key, place) in survivors.others {
            table.insert(key, nodes[place as usize]);
        }
        let kept = survivors
            .live
            .iter()
            .map(|live| (live.key, nodes[live.value as usize]));
        Ok(Self {
            table,
            kept: kept.collect(),
            live: Mutex::default(),
        })
    }

    fn get(&self, key: u128, is_dear: bool) -> Option<Game<'s>> {
        let kept = || self.kept.get(&key).copied().filter(|_| is_dear);
        self.table.get(key).or_else(kept)
    }

    /// Takes over what a thread had finished when it stopped.
    pub fn inherit(&self, own: OwnValues<'s>) {
        lock(&self.live).extend(own.finished);
    }

    /// The live values, and as many others as fill half of the room that is left. Fails if that is too little.
    pub fn collect(self, mut packer: Packer, limits: &Limits) -> Result<Survivors, Stopped> {
        let (mut found, mut live) = (std::mem::take(&mut *lock(&self.live)), Vec::new());
        found.sort_unstable_by_key(|live| Reverse((live.cells, live.key)));
        found.dedup_by_key(|live| live.key);
        for Finished { key, cells, value } in found {
            let value = packer.add(value)?;
            live.push(Finished { key, cells, value });
        }
        let (needed, full) = (packer.packed(), packer.stored());
        if needed >= full - full / 8 {
            return Err(Stopped::Memory);
        }
        let (mut others, most) = (Vec::new(), 16 * limits.slack() / size_of::<(u128, u32)>());
        for (key, value) in self.table.into_entries() {
            limits.spend(1)?;
            if others.len() < most && (packer.packed() < needed.midpoint(full) || packer.has(value))
            {
                others.push((key, packer.add(value)?));
            }
        }
        Ok(Survivors {
            games: packer.finish(),
            live,
            others,
        })
    }
}

/// The values that outlive a store, each as its place among the `games`.
#[derive(Default)]
pub(super) struct Survivors {
    games: Packed,
    /// The largest positions first.
    live: Vec<Finished<u32>>,
    others: Vec<(u128, u32)>,
}

/// Sees that a search gets further between its collections, so that they come to an end.
#[derive(Default)]
pub(super) struct Headway {
    /// The sizes of the finished positions. A position outweighs all that it was made from, as those are smaller.
    furthest: Vec<usize>,
    idle: usize,
}

impl Headway {
    pub fn check(&mut self, survivors: &Survivors) -> Result<(), Stopped> {
        let sizes: Vec<usize> = survivors.live.iter().map(|live| live.cells).collect();
        if sizes > self.furthest {
            (self.furthest, self.idle) = (sizes, 0);
        } else {
            self.idle += 1;
        }
        match self.idle {
            ..MOST_IDLE_COLLECTIONS => Ok(()),
            _ => Err(Stopped::Memory),
        }
    }
}
