//! Text that the window paints over a view.

use glam::{DVec2, DVec3};
use jamb_document::EntityId;
use jamb_render::{Colour, Projector};

/// Roughly the room that a character takes, in points.
const CHARACTER_SIZE: DVec2 = DVec2::new(6.5, 18.0);

/// Text to paint over a view.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The middle of the text, in points from the view's top left corner.
    pub position: DVec2,
    pub text: String,
    /// Fades with distance.
    pub colour: Colour,
    /// The entity that it names, unless it is a read-out.
    pub entity: Option<EntityId>,
}

impl Label {
    /// A read-out just above a place in the world, if that is in view.
    pub(crate) fn above(
        projector: &Projector,
        place: DVec3,
        text: String,
        colour: Colour,
    ) -> Option<Self> {
        let position = projector.locate(place)? - DVec2::Y * CHARACTER_SIZE.y * 0.8;
        Some(Self { position, text, colour, entity: None })
    }

    /// Whether the two overlap, or have less than `clearance` points between them.
    pub(crate) fn is_within(&self, clearance: f64, other: &Self) -> bool {
        let characters = (self.text.chars().count() + other.text.chars().count()) as f64 / 2.0;
        (self.position - other.position)
            .abs()
            .cmplt(CHARACTER_SIZE * DVec2::new(characters + 1.0, 1.0) + clearance)
            .all()
    }
}
