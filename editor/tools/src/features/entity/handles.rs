//! Handles on selected point entities: which way one faces, and how far a light reaches.

use glam::{DMat3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{LightFalloff, read_number, read_vector};
use jamb_document::edit::{self, Outcome};
use jamb_document::models::PlacedModel;
use jamb_document::orientation::{Body, Orientation};
use jamb_document::{Entity, EntityId, Selection, format_number, objects};
use jamb_geometry::tolerance::SAME_DIRECTION;
use jamb_geometry::{Aabb, Axis, Plane, Transform};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Overlay, ring};

use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Pointer};
use crate::tool::drag::angle_step;
use crate::tool::{Gesture, Hint};

/// With more selected, handles would only be in the way.
const MOST_WITH_HANDLES: usize = 4;
/// How far the facing handle stands clear of the entity's box, in points.
const FACING_CLEARANCE: f64 = 36.0;
const ANGLE_STEP: f64 = 15.0;
/// q3map2 gives a light 7,500 times its `light` over the distance squared, of 255. Its ring is
/// drawn where that is 64.
const SQUARED_REACH_PER_LIGHT: f64 = 7500.0 / 64.0;
const BOX_KEY: &str = "light_radius";
const BRIGHTNESS_KEY: &str = "light";

/// How a light's keys say how far it reaches.
#[derive(Clone, Copy)]
enum Reach {
    /// Half its size along each of the light's own axes.
    Box(DVec3, DMat3),
    Ball {
        radius: f64,
        falloff: LightFalloff,
    },
}

impl Reach {
    fn of(game: &Game, entity: &Entity, axes: DMat3) -> Option<Self> {
        if !entity.is_light() {
            return None;
        }
        let class = game.definitions.class(entity.class())?;
        let value = |key| {
            let declared = class.key(key)?;
            entity.get(key).or(declared.default.as_deref())
        };
        if let Some(text) = value(BOX_KEY) {
            // A projected light has a frustum in place of its box.
            return entity
                .get("light_target")
                .is_none()
                .then(|| Self::Box(read_vector(text), axes));
        }
        let light = read_number(value(BRIGHTNESS_KEY)?).abs();
        let is_linear = class.flag("LINEAR").is_some_and(|it| entity.spawnflags() & it.mask != 0);
        let falloff = if is_linear { LightFalloff::Linear } else { game.profile.light_falloff };
        let radius = match falloff {
            LightFalloff::Linear => light,
            LightFalloff::Square => (light * SQUARED_REACH_PER_LIGHT).sqrt(),
        };
        Some(Self::Ball { radius, falloff })
    }
}

#[derive(Clone, Copy)]
enum Role {
    Facing,
    Reach(Reach),
}

#[derive(Clone, Copy)]
pub(crate) struct Handle {
    entity: EntityId,
    origin: DVec3,
    position: DVec3,
    role: Role,
}

/// They stand in the same places in every view, so `view` only sets the facing arrow's length.
fn handles(editor: &Editor, view: &View) -> Vec<Handle> {
    let document = editor.document();
    let game = editor.game();
    let mut handles = Vec::new();
    if editor.selection().objects().len() > MOST_WITH_HANDLES {
        return handles;
    }
    for id in editor.selection().entities().filter(|&id| document.is_point_entity(id)) {
        let entity = &document[id];
        let orientation = Orientation::of(game, entity, Body::Point);
        let (origin, axes) = orientation.light_frame(entity);
        let handle = |offset, role| Handle { entity: id, origin, position: origin + offset, role };
        let reach = Reach::of(game, entity, axes);
        if let Some(reach) = reach {
            let (size, axes) = match reach {
                Reach::Box(size, axes) => (size, axes),
                Reach::Ball { radius, .. } => (DVec3::splat(radius), DMat3::IDENTITY),
            };
            let ends = DVec3::AXES.into_iter().flat_map(|axis| [axis * size, -axis * size]);
            handles.extend(ends.map(|offset| handle(axes * offset, Role::Reach(reach))));
        }
        if let Some(ahead) = heading(&orientation, entity)
            && (reach.is_none() || orientation.is_stated(entity))
        {
            let of_box = objects::class_bounds(game, entity.class()).size() / 2.0;
            let of_mesh = PlacedModel::of_prop(document, game, id)
                .map(|it| it.own_bounds.min.abs().max(it.own_bounds.max.abs()) * it.scale);
            let length = of_mesh.unwrap_or(of_box).truncate().length()
                + FACING_CLEARANCE * view.units_per_point(origin);
            handles.push(handle(ahead * length, Role::Facing));
        }
    }
    handles
}

/// The level part of the way it faces. What points straight up or down has none to drag.
fn heading(orientation: &Orientation<'_>, entity: &Entity) -> Option<DVec3> {
    let level = orientation.forward(entity)?.with_z(0.0);
    (level.length() > SAME_DIRECTION).then(|| level.normalize())
}

/// One that is seen over its own entity is left alone, so that the entity can still be moved.
pub(crate) fn under(editor: &Editor, pointer: &Pointer) -> Option<Handle> {
    let distance = |handle: &Handle| pointer.distance_to(handle.position);
    let is_in_reach =
        |it: &Handle| distance(it) < GRAB_RADIUS && pointer.distance_to(it.origin) > GRAB_RADIUS;
    let near = handles(editor, &pointer.view).into_iter().filter(is_in_reach);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(crate) fn draw(editor: &Editor, hovered: Option<Handle>, overlay: &mut Overlay) {
    let mut last = None;
    for Handle { entity, origin, position, role } in handles(editor, editor.view()) {
        overlay.handle(position, Ink::Handle);
        let shape = (entity, matches!(role, Role::Facing));
        if last.replace(shape) == Some(shape) {
            continue;
        }
        match role {
            Role::Facing => {
                overlay.line([origin, position], Ink::Handle, 2.0);
                overlay.path(&ring(origin, Axis::Z, origin.distance(position)), Ink::Guide, 1.0);
            }
            Role::Reach(Reach::Box(size, axes)) => {
                let corners = Aabb::around(DVec3::ZERO, size.abs()).corners();
                for (index, bit) in (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, bit))) {
                    if index & bit == 0 {
                        let ends = [index, index | bit].map(|end| origin + axes * corners[end]);
                        overlay.line(ends, Ink::Handle, 1.0);
                    }
                }
            }
            Role::Reach(Reach::Ball { radius, .. }) => {
                for axis in Axis::ALL {
                    overlay.path(&ring(origin, axis, radius), Ink::Handle, 1.0);
                }
            }
        }
    }
    if let Some(handle) = hovered {
        overlay.handle(handle.position, Ink::Hovered);
        handle.read_out(editor, handle.position, overlay);
    }
}

impl Handle {
    pub fn hints(&self) -> Vec<Hint> {
        match self.role {
            Role::Facing => {
                vec![Hint::Fixed("Drag", "turn it in 15° steps"), Hint::Fixed("Ctrl", "1° steps")]
            }
            Role::Reach(_) => vec![Hint::Fixed("Drag", "set how far the light reaches")],
        }
    }

    fn read_out(&self, editor: &Editor, at: DVec3, overlay: &mut Overlay) {
        let Some(entity) = editor.document().entity(self.entity) else { return };
        let pair = |key| format!("{key} {}", entity.get(key).unwrap_or("at its default"));
        let text = match self.role {
            Role::Facing => {
                let orientation = Orientation::of(editor.game(), entity, Body::Point);
                format!("{}°", heading(&orientation, entity).map_or(0.0, yaw_of).round())
            }
            Role::Reach(Reach::Box(..)) => pair(BOX_KEY),
            Role::Reach(Reach::Ball { .. }) => pair(BRIGHTNESS_KEY),
        };
        overlay.label(at, text, Ink::Handle);
    }

    fn turn(&self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let ray = pointer.ray();
        let Some(distance) = ray.hit_plane(Plane::through(self.origin, DVec3::Z)) else {
            return Err("turn it in the top view, or from above".into());
        };
        let step = angle_step(pointer, ANGLE_STEP);
        let wanted = (yaw_of(ray.at(distance) - self.origin) / step).round() * step;
        let turn = wanted - yaw_of(self.position - self.origin);
        editor.draft(|edit| {
            let selection = std::mem::replace(&mut edit.selection, Selection::of([self.entity]));
            edit::transform(edit, &Transform::rotation(Axis::Z, turn, self.origin))?;
            edit.selection = selection;
            Ok(())
        })
    }

    fn stretch(&self, reach: Reach, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let ray = pointer.ray();
        let outward = (self.position - self.origin).normalize_or(DVec3::X);
        let facing_the_eye = ray.direction.reject_from(outward).try_normalize();
        let met = facing_the_eye.and_then(|it| ray.hit_plane(Plane::through(self.origin, it)));
        let Some(distance) = met else { return Ok(()) };
        let pulled = (ray.at(distance) - self.origin).dot(outward);
        let radius = editor.grid().snap(pulled).max(editor.grid().snap_step());
        editor.draft(|edit| {
            Ok(edit.document.update_entity(self.entity, |light| match reach {
                Reach::Box(mut size, axes) => {
                    size[Axis::nearest(axes.transpose() * outward).index()] = radius;
                    light.set_vector(BOX_KEY, size)
                }
                Reach::Ball { falloff, .. } => {
                    let strength = match falloff {
                        LightFalloff::Linear => radius,
                        LightFalloff::Square => radius * radius / SQUARED_REACH_PER_LIGHT,
                    };
                    let sign = light.number(BRIGHTNESS_KEY).unwrap_or(1.0);
                    let value = strength.round().max(1.0).copysign(sign);
                    light.set(BRIGHTNESS_KEY, &format_number(value))
                }
            })?)
        })
    }
}

fn yaw_of(direction: DVec3) -> f64 {
    direction.y.atan2(direction.x).to_degrees().rem_euclid(360.0)
}

impl<T> Gesture<T> for Handle {
    fn label(&self) -> &'static str {
        match self.role {
            Role::Facing => "Turn entity",
            Role::Reach(_) => "Set light's reach",
        }
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        match self.role {
            Role::Facing => self.turn(editor, pointer),
            Role::Reach(reach) => self.stretch(reach, editor, pointer),
        }
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        self.read_out(editor, self.origin, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        Handle::hints(self)
    }
}
