//! The route tool: click a train's next corner, a jump pad's landing place or a teleporter's
//! destination.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use jamb_document::edit::Outcome;
use jamb_document::{EntityId, Selection};
use jamb_geometry::Plane;
use jamb_sim::{Level, Motion, Route, Travel};
use jamb_view::overlay::{Ink, Overlay};

use super::route::{add_corner, present_peak, set_destination, set_landing};
use super::travel::{FACING_LENGTH, Outline, draw_player, facing};
use crate::command::{FeatureCommand, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::marks::draw_arrow;
use crate::tool::selection::{has_objects, select_clicked};
use crate::tool::surface::standing_place;
use crate::tool::{Gesture, Hint, Tool};

/// A new destination faces as the camera does, to the nearest multiple of this.
const YAW_STEP: f64 = 45.0;
/// Near the horizon one pixel is a huge distance.
const FARTHEST_CORNER: f64 = 8192.0;
/// From above, a destination is put on the first floor below this height over the last one.
pub(super) const HEADROOM: f64 = 64.0;

pub(crate) const TOOL: ToolCommand = tool_command!(Route, "tool route", "Route tool").help(
    "Click the selected train's next corner, jump pad's landing place or teleporter's destination.",
);

/// Where the selection is to lead: the middle of a train's underside, or a player's feet.
#[derive(Clone, Copy, Debug)]
pub struct RouteAction(pub DVec3);

type Command = FeatureCommand<RouteAction>;

pub(crate) const COMMANDS: &[Command] = &[Command::new(
    "route to",
    "Lead it to a place",
    |words| Ok(RouteAction(words.vector()?)),
)
.help(
    "Gives the selected train a corner that takes the middle of its underside there, or has \
             a jump pad or teleporter put a player's feet there.",
)
.usage("X Y Z")
.menu("Door/Mover")
.enabled_when(has_objects)];

impl RouteAction {
    pub(crate) fn apply(self, editor: &mut Editor, level: Arc<Level>) -> Outcome {
        Subject::selected(editor, level).ok_or(NOTHING_SELECTED)?.lead_to(editor, self.0, None)
    }
}

const NOTHING_SELECTED: &str = "select a train, a jump pad or a teleporter first";

/// The train, pad or teleporter that the selection is, or belongs to.
struct Subject {
    level: Arc<Level>,
    selection: Selection,
    id: EntityId,
    route: Route,
    /// The selected corner, which the next one follows.
    corner: Option<EntityId>,
    outline: Outline,
    /// Takes a drawn train to that corner, or else to its last.
    pose: DAffine3,
}

impl Subject {
    fn selected(editor: &Editor, level: Arc<Level>) -> Option<Self> {
        let &[owner] = &editor.selection().owners(editor.document())[..] else { return None };
        let travellers = level.travellers(owner).into_iter();
        let (id, route) = travellers.chain([owner]).find_map(|id| Some((id, level.route(id)?)))?;
        let corner = (route == Route::Corners && id != owner).then_some(owner);
        let pose = match (level.travel(id), level.mover_summary(id).map(|it| it.motion)) {
            (Some(Travel::Path { stops, .. }), Some(Motion::Path { corners, .. })) => {
                let index = corners.iter().position(|&it| Some(it) == corner);
                index.map_or(stops.last(), |index| stops.get(index)).copied()
            }
            _ => None,
        };
        Some(Self {
            outline: Outline::of(editor.document(), editor.game(), id),
            selection: editor.selection().clone(),
            pose: pose.unwrap_or_default(),
            level,
            id,
            route,
            corner,
        })
    }

    /// The middle of its underside, at the corner that the next one follows.
    fn foot(&self) -> DVec3 {
        let bounds = self.outline.bounds.transformed(&self.pose);
        bounds.center().with_z(bounds.min.z)
    }

    fn place_under(&self, editor: &mut Editor, pointer: &Pointer) -> Option<DVec3> {
        let foot = self.foot();
        if self.route != Route::Corners {
            let ceiling = match self.route {
                Route::Landing => present_peak(&self.level, self.id),
                _ => foot.z + HEADROOM,
            };
            return standing_place(editor, pointer, foot, ceiling);
        }
        let ray = pointer.ray();
        let point = match pointer.view.camera.flat_axis() {
            Some(axis) => {
                let centre = self.pose.transform_point3(self.outline.bounds.center());
                Plane::through(centre, axis.unit()).project(ray.origin) + (foot - centre)
            }
            None if pointer.modifiers.shift => {
                return standing_place(editor, pointer, foot, foot.z);
            }
            None => {
                let distance = ray.hit_plane(Plane::through(foot, DVec3::Z));
                ray.at(distance.filter(|&distance| distance < FARTHEST_CORNER)?)
            }
        };
        Some(foot + editor.grid().snap_point(point - foot))
    }

    fn lead_to(&self, editor: &mut Editor, place: DVec3, yaw: Option<f64>) -> Outcome {
        match self.route {
            Route::Corners => {
                let offset = ((place - self.foot()) * 1e3).round() / 1e3;
                if offset == DVec3::ZERO {
                    return Err("the train is there already".into());
                }
                editor.edit("Add corner", |edit| {
                    let added = add_corner(edit, &self.level, self.id, self.corner, offset)?;
                    if self.corner.is_some() {
                        edit.selection = Selection::of([added]);
                    }
                    Ok(())
                })
            }
            Route::Landing => {
                let peak = present_peak(&self.level, self.id);
                editor.edit("Aim jump pad", |edit| {
                    set_landing(edit, &self.level, self.id, place, peak)
                })
            }
            Route::Destination => {
                editor.edit("Place destination", |edit| set_destination(edit, self.id, place, yaw))
            }
        }
    }
}

#[derive(Default)]
pub struct RouteTool {
    subject: Option<Subject>,
    hovered: Option<DVec3>,
    is_done: bool,
}

impl RouteTool {
    /// Takes in the map and the selection as they are now.
    pub(crate) fn follow(&mut self, editor: &Editor, level: Arc<Level>) {
        let is_current = self.subject.as_ref().is_some_and(|subject| {
            Arc::ptr_eq(&subject.level, &level) && subject.selection == *editor.selection()
        });
        if !is_current {
            self.subject = Subject::selected(editor, level);
        }
    }
}

fn camera_yaw(editor: &Editor) -> f64 {
    ((editor.views[0].camera.yaw / YAW_STEP).round() * YAW_STEP).rem_euclid(360.0)
}

impl Tool for RouteTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        let aimed = self.subject.as_ref().zip(pointer);
        self.hovered = aimed.and_then(|(subject, pointer)| subject.place_under(editor, pointer));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let Some(subject) = &self.subject else {
            select_clicked(editor, pointer);
            return Ok(());
        };
        let place = subject.place_under(editor, pointer);
        let place = place.ok_or("that is not level with it: hold Shift, or click in a 2D view")?;
        subject.lead_to(editor, place, Some(camera_yaw(editor)))?;
        self.is_done = subject.route != Route::Corners;
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn drag(&mut self, _: &mut Editor, _: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        None
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let (Some(subject), Some(place)) = (&self.subject, self.hovered) else { return };
        let foot = subject.foot();
        overlay.line([foot, place], Ink::Handle, 1.0);
        if subject.route == Route::Corners {
            let pose = DAffine3::from_translation(place - foot) * subject.pose;
            subject.outline.ghost(overlay, &pose, Ink::Handle);
            return;
        }
        let top = draw_player(overlay, &subject.level, place, Ink::Handle);
        if subject.route == Route::Destination {
            let middle = top.midpoint(place);
            draw_arrow(overlay, middle, middle + facing(camera_yaw(editor)) * FACING_LENGTH);
        }
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        let mut hints = match self.subject.as_ref().map(|subject| subject.route) {
            Some(Route::Corners) => vec![
                Hint::Fixed("Click", "add a corner, level with the last"),
                Hint::Fixed("Shift+Click", "add one on the surface"),
            ],
            Some(Route::Landing) => vec![Hint::Fixed("Click", "land the player there")],
            Some(Route::Destination) => vec![Hint::Fixed("Click", "put the destination there")],
            None => vec![Hint::Fixed("Click", "select a train, a jump pad or a teleporter")],
        };
        hints.push(Hint::Fixed("Esc", "leave the tool"));
        hints
    }
}
