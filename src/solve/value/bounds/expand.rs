//! Adding the moves of a stored position, and its options, to the table.

use super::list::{Link, List};
use super::table::Node;
use super::{Halt, Workspace, score};
use crate::grid::{Bits, Colour, vectorised};
use crate::solve::value::{Builder, SmallPosition};
use crate::tuning::Technique;

impl Builder<'_, '_> {
    /// Runs `task` on the graph of `node`.
    #[inline(always)]
    pub(super) fn with_graph<T>(
        &mut self,
        node: Node,
        task: impl FnOnce(&mut Self, &SmallPosition) -> T,
    ) -> T {
        let mut small = self.spare_positions.pop().unwrap_or_default();
        node.load(&mut self.workspace.packed);
        self.workspace.packed.unpack(&mut small.graph);
        let result = task(self, &small);
        self.spare_positions.push(small);
        result
    }

    /// The useful moves, the likeliest first.
    #[inline(never)]
    pub(super) fn list_moves<'t>(
        &mut self,
        node: Node<'t>,
        mover: Colour,
    ) -> Result<List<'t>, Halt> {
        self.games.meter.spend(node.size.cells() / 2)?;
        let mut cells = [0; 64];
        let count = self.with_graph(node, |builder, SmallPosition { graph, .. }| {
            vectorised::<1, _>(
                #[inline(always)]
                || {
                    let (mut entries, mut count) = ([0; 64], 0);
                    let moves = match builder.workspace.packed.lanes(builder.budget) {
                        Some(lanes) => {
                            Bits([lanes.useful_moves_of::<2>(mover).0[0] << graph.ports])
                        }
                        None => builder.moves(graph, mover),
                    };
                    for cell in moves {
                        entries[count] =
                            score(graph, mover, cell).to_bits() & !63 | (63 - cell) as u32;
                        count += 1;
                    }
                    // Counting the greater entries has no branches, which beats sorting on short lists.
                    for &entry in &entries[..count] {
                        let rank = entries[..count]
                            .iter()
                            .filter(|&&other| other > entry)
                            .count();
                        cells[rank] = (63 - (entry as usize & 63) - graph.ports) as u8;
                    }
                    count
                },
            )
        });
        Ok(node.set_list(mover, &cells[..count], &mut self.workspace.cursor)?)
    }

    /// The link to the option of a move, which is played if it has not been.
    #[inline(always)]
    pub(super) fn link(
        &mut self,
        node: Node,
        list: List,
        mover: Colour,
        index: usize,
    ) -> Result<Link, Halt> {
        match list.link(index) {
            Some(link) => Ok(link),
            None => self.play(node, list, mover, index),
        }
    }

    #[inline(never)]
    fn play(&mut self, node: Node, list: List, mover: Colour, index: usize) -> Result<Link, Halt> {
        self.games.meter.spend(node.size.cells() / 2)?;
        let Workspace {
            packed,
            graph,
            cursor,
            ..
        } = &mut self.workspace;
        node.load(packed);
        let held = vectorised::<1, _>(
            #[inline(always)]
            || packed.play(mover, list.cell(index), graph, self.budget),
        );
        self.budget
            .count(Technique::Isomorphs, packed.size.is_canonical().into());
        let link = Link {
            option: node.table.intern(packed, cursor)?.address,
            held,
        };
        list.set_link(index, link, cursor)?;
        Ok(link)
    }
}
