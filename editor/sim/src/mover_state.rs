//! The states that movers of every engine are reported in.

/// What a mover is doing. [`Self::name`] is the word in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverState {
    /// Where it spawned.
    Pos1,
    ToPos2,
    Pos2,
    ToPos1,
    /// A mover without two ends.
    Moving,
    Rest,
}

impl MoverState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pos1 => "pos1",
            Self::ToPos2 => "1to2",
            Self::Pos2 => "pos2",
            Self::ToPos1 => "2to1",
            Self::Moving => "moving",
            Self::Rest => "rest",
        }
    }

    pub fn is_between_ends(self) -> bool {
        matches!(self, Self::ToPos2 | Self::ToPos1)
    }
}
