//! Writes a connection as lemmas, by the rule that gave it.

use smallvec::SmallVec;

use super::Links;
use super::reason::Reason;
use crate::budget::with_stack;
use crate::grid::Bits;
use crate::solve::prover::certifier::ledger::{Id, Lemma, Win};
use crate::solve::prover::certifier::{Certifier, Found, found};
use crate::solve::prover::lemmas::Layout;

/// The arguments of an `and` that is not written yet. Connections in a row then take one line.
#[derive(Clone, Default)]
pub(super) struct Row<const W: usize> {
    pub key: Option<usize>,
    pub premises: SmallVec<[Id; 4]>,
    pub stones: Bits<W>,
}

impl<const W: usize> Row<W> {
    fn of(lemma: Id, key: Option<usize>) -> Self {
        Self {
            key,
            premises: SmallVec::from_slice(&[lemma]),
            stones: Bits::EMPTY,
        }
    }

    pub fn then(mut self, other: Self) -> Self {
        self.key = self.key.or(other.key);
        self.premises.extend(other.premises);
        self.with(other.stones)
    }

    fn with(mut self, stones: Bits<W>) -> Self {
        self.stones |= stones;
        self
    }
}

impl<const W: usize> Links<W> {
    /// The connection at `place`, as a lemma of its own.
    pub(super) fn written(&mut self, certifier: &mut Certifier<W>, place: usize) -> Found<Win> {
        let (row, ends) = (
            found!(self.row(certifier, place)?),
            found!(self.ends(certifier, place)).0,
        );
        let lemma = certifier
            .ledger
            .and(self.owner, Some(ends), &row.premises, row.stones);
        Ok(lemma.map(|lemma| Win {
            lemma,
            key: row.key,
        }))
    }

    pub(super) fn row(&mut self, certifier: &mut Certifier<W>, place: usize) -> Found<Row<W>> {
        if let Some(known) = self.rows.get(&place) {
            return Ok(known.clone());
        }
        let row = with_stack(|| self.derive(certifier, place))?;
        self.rows.insert(place, row.clone());
        Ok(row)
    }

    fn derive(&mut self, certifier: &mut Certifier<W>, place: usize) -> Found<Row<W>> {
        let ((reason, captor), (ends, stones)) = (
            found!(self.reason(place)),
            found!(self.ends(certifier, place)),
        );
        let captured = captor.map_or(Bits::EMPTY, |cell| self.connections.around[cell].captured);
        let row = match reason {
            Reason::Touch => Row::default(),
            Reason::Seed(seed) => found!(self.seeded(certifier, seed, ends[1])?),
            Reason::And([first, second], key) => {
                let row =
                    found!(self.row(certifier, first)?).then(found!(self.row(certifier, second)?));
                Row {
                    key: row.key.or(key),
                    ..row
                }
            }
            Reason::Step(first, key) => {
                let step = self.step(self.layout(certifier), key, ends[1]);
                Row {
                    key: Some(key),
                    ..found!(self.row(certifier, first)?).with(step)
                }
            }
            Reason::Bridge(first, key, pair) => {
                let bridge = found!(self.bridge(certifier, [key, ends[1]], pair));
                found!(self.row(certifier, first)?).then(Row::of(bridge, Some(key)))
            }
            Reason::Or(semis) => {
                let mut threats = Vec::new();
                for semi in semis {
                    threats.push(found!(self.written(certifier, semi)?));
                }
                Row::of(certifier.ledger.or(&threats, &[], captured), None)
            }
        };
        let row = row.with(stones);
        match captor {
            Some(captor) => Ok(self.release(certifier, row, ends, captor)),
            None => Ok(Some(row)),
        }
    }

    /// The stones that make `one` and `other` neighbours, if they do not touch.
    fn step(&self, layout: &Layout<W>, one: usize, other: usize) -> Bits<W> {
        match layout.near[one].has(other) {
            true => Bits::EMPTY,
            false => {
                self.groups_beside(layout, Bits::one(one))
                    & self.groups_beside(layout, Bits::one(other))
            }
        }
    }

    fn bridge(
        &self,
        certifier: &mut Certifier<W>,
        ends: [usize; 2],
        pair: [usize; 2],
    ) -> Option<Id> {
        let mut threat = |key: usize| {
            let steps = ends.map(|end| self.step(self.layout(certifier), end, key).with(end));
            let lemma = certifier.ledger.and(
                self.owner,
                Some(ends),
                &[],
                (steps[0] | steps[1]).with(key),
            )?;
            Some(Win {
                lemma,
                key: Some(key),
            })
        };
        let threats = [threat(pair[0])?, threat(pair[1])?];
        Some(certifier.ledger.or(&threats, &[], Bits::EMPTY))
    }

    /// The row of a seed, whose far end is the vertex `end`.
    fn seeded(&mut self, certifier: &mut Certifier<W>, seed: usize, end: usize) -> Found<Row<W>> {
        let seed = &self.connections.seeds[seed];
        let from = found!(self.end(certifier, self.connections.end_of(seed.anchor)));
        let win = found!(certifier.learned(seed.serial)?);
        let (lemma, layout) = (certifier.ledger[win.lemma], self.layout(certifier));
        let stones = self.groups_of(
            layout,
            lemma.ends.into_iter().flatten().chain([end]).collect(),
        ) | (lemma.carrier & self.stones)
            | from.1
            | (Bits::one(end) - layout.fixed);
        let key = (lemma.stones - self.stones).without(end).first();
        // The seed may have gone to another anchor with the same cells round it, which this finds out.
        let lemma = certifier
            .ledger
            .and(self.owner, Some([from.0, end]), &[win.lemma], stones);
        Ok(lemma.map(|lemma| Row::of(lemma, key)))
    }

    /// Writes `row` with stones on the cells that `captor` captures, and then makes them empty again, twins by twins.
    fn release(
        &self,
        certifier: &mut Certifier<W>,
        row: Row<W>,
        ends: [usize; 2],
        captor: usize,
    ) -> Option<Row<W>> {
        let mut captured = self.connections.around[captor].captured;
        let beside = self.groups_beside(self.layout(certifier), captured.with(captor));
        let key = row.key.filter(|&key| !captured.has(key));
        let mut id = certifier.ledger.and(
            self.owner,
            Some(ends),
            &row.premises,
            row.stones | captured | beside,
        )?;
        while let Some(one) = captured.first() {
            let twins = twins(&self.near, captor, captured, one);
            let (pair, old) = ([one, twins.without(one).first()?], certifier.ledger[id]);
            let serves = |cell| {
                certifier.ledger.copies(
                    &old,
                    &Lemma {
                        stones: (old.stones - twins).with(cell),
                        ..old
                    },
                    None,
                )
            };
            if !pair.into_iter().all(serves) {
                return None;
            }
            id = certifier.ledger.capture(id, pair, old.stones - twins);
            captured -= twins;
        }
        Some(Row::of(id, key))
    }
}

/// Those of `cells` that have the neighbours of `one`, once there is a stone on `captor`.
pub(super) fn twins<const W: usize>(
    near: &[Bits<W>],
    captor: usize,
    cells: Bits<W>,
    one: usize,
) -> Bits<W> {
    let beyond = |cell: usize| near[cell] - near[captor].with(captor);
    cells
        .filter(|&other| beyond(other) == beyond(one))
        .collect()
}
