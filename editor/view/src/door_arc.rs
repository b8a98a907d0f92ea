//! The arc that a door's far edge sweeps. The scene draws it and the hinge tool drags its end.

use glam::{DQuat, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::Swing;
use jamb_document::{Document, EntityId, Shape, edit, objects};
use jamb_sim::HingedDoor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorArc {
    pub door: EntityId,
    pub hinge: DVec3,
    pub swing: Swing,
    /// From the hinge to the leaf's far edge, square to the axis.
    pub reach: DVec3,
    /// Where the leaf begins and ends along the axis, from the hinge.
    pub span: [f64; 2],
}

impl DoorArc {
    /// About the pivot as it is drawn, which is the world's origin when the door has none.
    pub fn of(document: &Document, game: &Game, door: EntityId) -> Option<Self> {
        if !objects::is_hinged_door(document, game, door) {
            return None;
        }
        let hinge = objects::drawn_pivot(document, game, door).unwrap_or_default();
        Self::around(
            door,
            hinge,
            edit::swing(document, game, door)?,
            leaf_corners(document, game, door),
        )
    }

    /// As the game has the door, which keys such as `origin` may displace.
    pub fn in_game(document: &Document, game: &Game, door: &HingedDoor) -> Option<Self> {
        let corners = leaf_corners(document, game, door.id)
            .map(|corner| door.closed_from_drawn.transform_point3(corner));
        Self::around(door.id, door.hinge, Swing { axis: door.axis, degrees: door.degrees }, corners)
    }

    fn around(
        door: EntityId,
        hinge: DVec3,
        swing: Swing,
        corners: impl Iterator<Item = DVec3>,
    ) -> Option<Self> {
        let offsets: Vec<DVec3> = corners.map(|corner| corner - hinge).collect();
        let across = offsets.iter().map(|offset| offset.reject_from_normalized(swing.axis));
        let reach = across.max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let along = offsets.iter().map(|offset| offset.dot(swing.axis));
        let span =
            [along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max)];
        Some(Self { door, hinge, swing, reach, span })
    }

    /// At the end of the leaf, as on a floor plan: in its middle the arc is often seen edge on.
    pub fn center(&self) -> DVec3 {
        self.hinge + self.swing.axis * (self.span[0] + 1.0)
    }

    /// From the centre to the arc, `share` of the way through the swing.
    pub fn spoke(&self, share: f64) -> DVec3 {
        turned(self.swing, share) * self.reach
    }

    pub fn end(&self) -> DVec3 {
        self.center() + self.spoke(1.0)
    }
}

/// The turn at `share` of the way through a swing.
pub fn turned(swing: Swing, share: f64) -> DQuat {
    DQuat::from_axis_angle(swing.axis, (swing.degrees * share).to_radians())
}

fn leaf_corners(document: &Document, game: &Game, door: EntityId) -> impl Iterator<Item = DVec3> {
    let model = objects::model_hull(document, game, door).map(Shape::from);
    let of_model: Vec<_> = model.iter().flat_map(Shape::corners).collect();
    let body = objects::body(document, game, door).into_iter();
    body.flat_map(|id| document[id].shape().corners()).chain(of_model)
}
