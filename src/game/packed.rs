//! Games as one list of words, which takes a fifth of their room in a store, and outlives it.

use hashbrown::HashMap;

use super::{Calculator, Dag, Form, Outcome, StoredGame};
use crate::budget::{Lease, Limits, Meter, Stopped, with_stack};

/// Games in an order that has options first.
#[derive(Default)]
pub(crate) struct Packed {
    /// For each game: the number of its options, that of the left ones or its outcome, and the places of the options.
    words: Vec<u32>,
    games: usize,
    lease: Option<Lease>,
}

impl Packed {
    pub fn is_empty(&self) -> bool {
        self.games == 0
    }

    /// The outcome of each game, or its left and right options.
    fn forms(&self) -> impl Iterator<Item = Result<Outcome, [&[u32]; 2]>> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let (&[count, split], after) = rest.split_first_chunk()?;
            let options;
            (options, rest) = after.split_at(count as usize);
            Some(match count {
                0 => Ok(split as Outcome),
                _ => Err(options.split_at(split as usize).into()),
            })
        })
    }

    /// The one game that was packed.
    pub fn into_dag(self, limits: &Limits) -> Result<Dag, Stopped> {
        // Sorting the positions will hold a second list of them, and their places.
        let bytes = self.games * (2 * size_of::<Form>() + 64);
        limits.require_room(bytes + self.words.len() * size_of::<usize>())?;
        let (mut forms, mut meter) = (Vec::with_capacity(self.games), limits.meter());
        for form in self.forms() {
            meter.spend(4)?;
            let wide = |side: &[u32]| side.iter().map(|&place| place as usize).collect();
            forms.push(form.map_or_else(|sides| Form::Options(sides.map(wide)), Form::Atom));
        }
        Ok(Dag(forms))
    }
}

/// The place of each game that has been packed, by its id. A list is quicker, once a good share of the store is in it.
enum Places {
    Few(HashMap<u32, u32>),
    Many(Vec<Option<std::num::NonZeroU32>>),
}

/// Packs games of one store, each position once.
pub(crate) struct Packer {
    packed: Packed,
    places: Places,
    stored: usize,
    meter: Meter,
}

impl Packer {
    /// For a store that has `stored` games.
    pub(super) fn new(stored: usize, limits: &Limits) -> Self {
        Self {
            packed: Packed::default(),
            places: Places::Few(HashMap::new()),
            stored,
            meter: limits.meter(),
        }
    }

    /// How many games the store has.
    pub fn stored(&self) -> usize {
        self.stored
    }

    /// How many of them are packed.
    pub fn packed(&self) -> usize {
        self.packed.games
    }

    pub fn has(&self, game: &StoredGame) -> bool {
        self.place(game).is_some()
    }

    #[inline]
    fn place(&self, game: &StoredGame) -> Option<u32> {
        match &self.places {
            Places::Few(places) => places.get(&game.id).copied(),
            Places::Many(places) => Some(places[game.id as usize]?.get() - 1),
        }
    }

    fn set_place(&mut self, id: u32, place: u32) {
        match &mut self.places {
            Places::Many(places) => places[id as usize] = (place + 1).try_into().ok(),
            Places::Few(places) => {
                places.insert(id, place);
                if places.len() > self.stored / 64 {
                    let places = std::mem::take(places);
                    self.places = Places::Many(vec![None; self.stored + 1]);
                    for (id, place) in places {
                        self.set_place(id, place);
                    }
                }
            }
        }
    }

    /// Packs `game` and its positions, and gives its place.
    pub fn add(&mut self, game: &StoredGame) -> Result<u32, Stopped> {
        if let Some(place) = self.place(game) {
            return Ok(place);
        }
        self.meter.spend(4)?;
        for option in game.options {
            if !self.has(option) {
                with_stack(|| self.add(option))?;
            }
        }
        let mut words = std::mem::take(&mut self.packed.words);
        if words.capacity() - words.len() < 2 + game.options.len() {
            words.reserve_exact(words.len() / 4 + game.options.len() + 64);
            // Results leave a quarter of the memory to caches, so a full store can still be packed.
            let limits = self.meter.limits();
            let lease = self.packed.lease.get_or_insert_with(|| limits.lease());
            lease.set_cache_size(words.capacity() * size_of::<u32>());
        }
        words.extend([game.options.len() as u32, game.split]);
        words.extend(game.options.iter().filter_map(|option| self.place(option)));
        let place = self.packed.games as u32;
        (self.packed.words, self.packed.games) = (words, self.packed.games + 1);
        self.set_place(game.id, place);
        Ok(place)
    }

    pub fn finish(self) -> Packed {
        self.packed
    }
}

impl<'s> Calculator<'s> {
    /// A copy of `game` that outlives the store.
    pub fn pack(&mut self, game: &StoredGame) -> Result<Packed, Stopped> {
        let mut packer = self.store.packer(self.meter.limits());
        packer.add(game)?;
        Ok(packer.finish())
    }

    /// The same, in the form that users hold.
    pub fn export(&mut self, game: &StoredGame) -> Result<Dag, Stopped> {
        self.pack(game)?.into_dag(self.meter.limits())
    }

    /// The games of `packed` as they are, by their places. Their store had the same outcomes as this one.
    pub fn unpack(&mut self, packed: &Packed) -> Result<Vec<&'s StoredGame<'s>>, Stopped> {
        let mut nodes = Vec::with_capacity(packed.games);
        for form in packed.forms() {
            self.meter.spend(4)?;
            let side = |side: &[u32]| side.iter().map(|&place| nodes[place as usize]).collect();
            let node = match form {
                Ok(outcome) => self.atom(outcome)?,
                Err(sides) => self.unsimplified(sides.map(side))?,
            };
            nodes.push(node);
        }
        Ok(nodes)
    }
}
