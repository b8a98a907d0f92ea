//! Why an edit or an export was not done.

use jamb_assets::profile::{NoHingedDoor, SwingRefusal};
use jamb_geometry::{BrushError, UnknownAxis};

use crate::InvalidText;

/// Why something was not done, as a sentence for the mapper.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Outcome<T = ()> = Result<T, Refusal>;

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<BrushError> for Refusal {
    fn from(cause: BrushError) -> Self {
        Self(format!("that would make an invalid brush: {cause}"))
    }
}

impl From<UnknownAxis> for Refusal {
    fn from(cause: UnknownAxis) -> Self {
        Self(cause.to_string())
    }
}

impl From<InvalidText> for Refusal {
    fn from(cause: InvalidText) -> Self {
        Self(cause.to_string())
    }
}

impl From<NoHingedDoor> for Refusal {
    fn from(cause: NoHingedDoor) -> Self {
        Self(cause.to_string())
    }
}

impl From<SwingRefusal> for Refusal {
    fn from(cause: SwingRefusal) -> Self {
        Self(cause.to_string())
    }
}
