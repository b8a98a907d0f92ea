//! Handles that set where a selected mover, jump pad or teleporter goes.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_checks::sweep::deck_height;
use jamb_document::edit::{self, Outcome};
use jamb_document::{EntityId, format_vector};
use jamb_geometry::{Plane, Transform};
use jamb_sim::{Level, Motion, MoverSummary, Travel};
use jamb_view::overlay::{Ink, Overlay};

use super::route::{set_destination, set_landing, transform_one, turn_destination};
use super::route_tool::HEADROOM;
use super::settings::MoverChange;
use super::travel::{FACING_LENGTH, Outline, Wheel, facing, feet_below, peak_of};
use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Pointer};
use crate::tool::drag::{DragPlane, NormalDrag, angle_step, on_turning_plane, wound_on};
use crate::tool::surface::standing_place;
use crate::tool::{Gesture, Hint};

const ANGLE_STEP: f64 = 5.0;
const FACING_STEP: f64 = 15.0;

#[derive(Clone, Copy)]
enum Role {
    /// It stands `amount` along `direction` from where it would for a mover that stayed put.
    Distance {
        direction: DVec3,
        amount: f64,
    },
    /// The lowered deck of a lift whose raised one is at this height.
    Deck {
        top: f64,
    },
    /// `sense` is -1 if the mover's own distance counts the other way round.
    Angle {
        wheel: Wheel,
        degrees: f64,
        sense: f64,
    },
    Pivot {
        pivot: DVec3,
        axis: DVec3,
    },
    Corner(EntityId),
    Landing {
        peak: f64,
    },
    Peak {
        landing: DVec3,
    },
    Destination,
    Facing {
        eye: DVec3,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Handle {
    entity: EntityId,
    pub(super) position: DVec3,
    /// The middle of the entity, which must stay free to move it by.
    middle: DVec3,
    role: Role,
}

pub(super) fn of_mover(
    level: &Level,
    game: &Game,
    outline: &Outline,
    mover: &MoverSummary,
) -> Vec<Handle> {
    let document = level.document();
    let rest = mover.legs.first().map(|leg| leg.world_from_drawn(0.0)).unwrap_or_default();
    let bounds = outline.bounds.transformed(&rest);
    let middle = outline.bounds.center();
    let handle = |position, role| Handle { entity: mover.id, position, middle, role };
    let at_leading_side = |direction: DVec3, amount: f64| {
        let half_length = bounds.size().dot(direction.abs()) / 2.0;
        handle(
            bounds.center() + direction * (half_length + amount),
            Role::Distance { direction, amount },
        )
    };
    match (&mover.motion, outline.wheel(mover)) {
        (&Motion::Slide { direction, distance }, _) => vec![at_leading_side(direction, distance)],
        (&Motion::Bob { axis, reach }, _) => {
            [axis.unit(), -axis.unit()].map(|direction| at_leading_side(direction, reach)).into()
        }
        (&Motion::Lift { height }, _) => {
            let top = deck_height(document, game, mover.id).unwrap_or(outline.bounds.max.z)
                + bounds.max.z
                - outline.bounds.max.z;
            vec![handle(bounds.center().with_z(top - height), Role::Deck { top })]
        }
        (Motion::Path { corners, .. }, _) => {
            let points = corners.iter().filter(|&&corner| document.is_point_entity(corner));
            points.map(|&corner| handle(document[corner].origin(), Role::Corner(corner))).collect()
        }
        (
            &(Motion::Turn { pivot, swing }
            | Motion::Sway { pivot, swing }
            | Motion::Spin { pivot, swing }),
            Some(wheel),
        ) => {
            let end = |degrees: f64| {
                handle(
                    wheel.rim_at(degrees),
                    Role::Angle { wheel, degrees, sense: degrees.signum() },
                )
            };
            let mut handles = vec![end(swing.degrees)];
            if matches!(mover.motion, Motion::Sway { .. }) {
                handles.push(end(-swing.degrees));
            }
            if !document.is_point_entity(mover.id) {
                handles.push(handle(wheel.axle[1], Role::Pivot { pivot, axis: swing.axis }));
            }
            handles
        }
        _ => Vec::new(),
    }
}

pub(super) fn of_passenger(
    level: &Level,
    entity: EntityId,
    middle: DVec3,
    travel: &Travel,
) -> Vec<Handle> {
    let handle = |position, role| Handle { entity, position, middle, role };
    match *travel {
        Travel::Flight { ref points, landing } => {
            let Some(peak) = peak_of(points) else { return Vec::new() };
            // A flight into the void is taken hold of where it falls past the pad.
            let level_with_pad = points.iter().rfind(|point| point.z >= points[0].z);
            let landing = landing.or(level_with_pad.copied()).unwrap_or(peak);
            vec![
                handle(landing, Role::Landing { peak: peak.z }),
                handle(peak, Role::Peak { landing }),
            ]
        }
        Travel::Teleport { destination, yaw } => {
            let feet = feet_below(level, destination) - DVec3::Z;
            let ahead = destination + facing(yaw) * FACING_LENGTH;
            vec![handle(feet, Role::Destination), handle(ahead, Role::Facing { eye: destination })]
        }
        _ => Vec::new(),
    }
}

impl Handle {
    /// One that is seen over the middle of its own entity is left alone.
    pub(super) fn is_under(&self, pointer: &Pointer) -> bool {
        pointer.distance_to(self.position) < GRAB_RADIUS
            && pointer.distance_to(self.middle) > GRAB_RADIUS
    }

    /// Whether it only moves this entity, which then needs no handle while it is selected.
    pub(super) fn stands_for(&self, id: EntityId) -> bool {
        matches!(self.role, Role::Corner(corner) if corner == id)
    }

    pub(crate) fn hints(&self) -> Vec<Hint> {
        let drag = |effect| Hint::Fixed("Drag", effect);
        let fine = Hint::Fixed("Ctrl", "1° steps");
        match self.role {
            Role::Distance { .. } => vec![drag("set how far it goes")],
            Role::Deck { .. } => vec![drag("set how low the lift goes")],
            Role::Angle { .. } => vec![drag("set how far it turns, in 5° steps"), fine],
            Role::Pivot { .. } => vec![drag("move the pivot")],
            Role::Corner(_) => vec![drag("move the corner"), Hint::Fixed("Alt", "up and down")],
            Role::Landing { .. } => vec![drag("set where the player lands")],
            Role::Peak { .. } => vec![drag("set how high the player flies")],
            Role::Destination => vec![drag("move the destination")],
            Role::Facing { .. } => vec![drag("turn the player, in 15° steps"), fine],
        }
    }
}

pub(crate) struct DragHandle {
    handle: Handle,
    level: Arc<Level>,
    start: Pointer,
    plane: DragPlane,
    /// Unsnapped, and counted on past half a turn.
    degrees: f64,
    /// Where the handle was last put, since aiming a pad again for the same place is slow.
    shown: Option<DVec3>,
}

impl DragHandle {
    pub(super) fn new(handle: Handle, level: Arc<Level>, start: &Pointer) -> Self {
        let degrees = match handle.role {
            Role::Angle { degrees, .. } => degrees,
            _ => 0.0,
        };
        let plane = DragPlane::new(handle.position, start);
        Self { handle, level, start: *start, plane, degrees, shown: None }
    }

    fn pulled(&self, direction: DVec3, pointer: &Pointer) -> Option<f64> {
        NormalDrag::along(self.handle.position, direction, Vec::new(), &self.start)
            .unsnapped(pointer)
    }

    fn throw(&mut self, editor: &mut Editor, shown: DVec3, landing: DVec3, peak: f64) -> Outcome {
        if self.shown.replace(shown) == Some(shown) {
            return Ok(());
        }
        editor.draft(|edit| set_landing(edit, &self.level, self.handle.entity, landing, peak))
    }

    /// `None` while the pointer gives no place.
    fn follow(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Outcome> {
        let Handle { entity, position, role, .. } = self.handle;
        let grid = editor.grid();
        let set_distance = |editor: &mut Editor, distance| {
            editor.draft(|edit| MoverChange::Distance(distance).apply(edit, entity))
        };
        let stepped = |degrees: f64, usual_step: f64| {
            let step = angle_step(pointer, usual_step);
            (degrees / step).round() * step
        };
        Some(match role {
            Role::Distance { direction, amount } => {
                let distance = grid.snap(amount + self.pulled(direction, pointer)?);
                (distance != 0.0).then(|| set_distance(editor, distance))?
            }
            Role::Deck { top } => {
                let deck = grid.snap(position.z + self.pulled(DVec3::Z, pointer)?);
                (deck < top).then(|| set_distance(editor, top - deck))?
            }
            Role::Angle { wheel, sense, .. } => {
                let towards = on_turning_plane(pointer, position, wheel.axis)? - wheel.hub;
                self.degrees = wound_on(self.degrees, wheel.axis, wheel.arm, towards);
                let degrees = stepped(self.degrees, ANGLE_STEP) * sense;
                (degrees != 0.0).then(|| set_distance(editor, degrees))?
            }
            Role::Pivot { pivot, axis } => {
                let point = on_turning_plane(pointer, position, axis)?;
                let point = Plane::through(pivot, axis).project(grid.snap_point(point));
                self.shown = Some(point);
                editor.draft(|edit| edit::place_hinge(edit, entity, point))
            }
            Role::Corner(corner) => {
                let modifiers = pointer.modifiers;
                let offset = grid.snap_point(self.plane.travel(
                    position,
                    pointer,
                    modifiers.alt,
                    modifiers.shift,
                ));
                self.shown = Some(position + offset);
                editor.draft(|edit| transform_one(edit, corner, &Transform::translation(offset)))
            }
            Role::Landing { peak } => {
                let landing = standing_place(editor, pointer, position, peak)?;
                self.throw(editor, landing, landing, peak)
            }
            Role::Peak { landing } => {
                let peak = grid.snap(position.z + self.pulled(DVec3::Z, pointer)?);
                self.throw(editor, position.with_z(peak), landing, peak)
            }
            Role::Destination => {
                let feet = standing_place(editor, pointer, position, position.z + HEADROOM)?;
                self.shown = Some(feet);
                editor.draft(|edit| set_destination(edit, entity, feet, None))
            }
            Role::Facing { eye } => {
                let towards = on_turning_plane(pointer, position, DVec3::Z)? - eye;
                let yaw = stepped(towards.y.atan2(towards.x).to_degrees(), FACING_STEP);
                editor.draft(|edit| turn_destination(edit, entity, yaw))
            }
        })
    }
}

impl<T> Gesture<T> for DragHandle {
    fn label(&self) -> &'static str {
        match self.handle.role {
            Role::Distance { .. } | Role::Deck { .. } | Role::Angle { .. } => "Set travel",
            Role::Pivot { .. } => "Move pivot",
            Role::Corner(_) => "Move corner",
            Role::Landing { .. } | Role::Peak { .. } => "Aim jump pad",
            Role::Destination | Role::Facing { .. } => "Place destination",
        }
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.follow(editor, pointer).unwrap_or(Ok(()))
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        if let Some(place) = self.shown {
            overlay.handle(place, Ink::Hovered);
            overlay.label(place, format_vector(place.round()), Ink::Handle);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        [self.handle.hints(), vec![Hint::Fixed("Esc", "cancel")]].concat()
    }
}
