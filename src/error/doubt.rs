//! The shapes on which the theory leaves a no open.

/// Why the order of a region's outcomes is only partly known. A yes is still right; a no may not be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// The region surrounds outside cells that wires could use.
    #[error("the region has a hole, so its links do not settle the order of its outcomes")]
    Hole,
    /// One walk round the region does not pass each port once.
    #[error(
        "the region meets the edges with a rim that one walk does not cover, \
         so its links do not settle the order of its outcomes"
    )]
    BrokenRim,
    /// There are too many sheltered ports to colour.
    #[error("the region has too many sheltered cells beside it to try their colourings")]
    ShelteredPorts,
}
