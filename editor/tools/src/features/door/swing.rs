//! Commands for a door's hinge, axis, angle and direction, and for swinging it.

use glam::DVec3;
use jamb_assets::profile::Swing;
use jamb_document::edit::{self, Edit, Outcome, Stay};
use jamb_document::{EntityId, objects};
use jamb_geometry::tolerance::ON_PLANE;
use jamb_geometry::{Aabb, Axis};

use crate::command::{FeatureCommand, Scope};
use crate::core::Editor;
use crate::preview::Preview;
use crate::tool::ToolKind;
use crate::tool::selection::has_objects;

#[derive(Clone, Copy, Debug)]
pub enum DoorChange {
    Swing(Swing),
    Axis(Axis),
    NextAxis,
    /// How far each opens, the way that it does now.
    Degrees(f64),
    /// How long each takes to open.
    Seconds(f64),
    Stay(Stay),
}

#[derive(Clone, Debug)]
pub enum DoorAction {
    /// Previews the selected doors opening, or shutting again.
    Swing,
    Reverse,
    /// Without `doors`, the selected ones.
    Change {
        doors: Option<Vec<EntityId>>,
        change: DoorChange,
    },
    PlaceHinge(DVec3),
    HingeOnEdge([DVec3; 2]),
}

type Command = FeatureCommand<DoorAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("swing", "Swing open or shut", |_| Ok(DoorAction::Swing))
        .help(
            "Works the selected door, button or lift with its team, with the game's timing. The \
             map does not change.",
        )
        .menu("Door")
        .keys(&["O"])
        .enabled_when(has_objects),
    Command::new("reverse", "Reverse the swing", |_| Ok(DoorAction::Reverse))
        .help("Makes the selected doors, buttons and rotators go the other way, in the game's own keys.")
        .menu("Door")
        .keys(&["Ctrl+Enter"])
        .enabled_when(has_objects),
    Command::new("swing next axis", "Next axis", |_| {
        Ok(DoorAction::Change { doors: None, change: DoorChange::NextAxis })
    })
    .help("Turns the selected doors about the next of X, Y and Z.")
    .menu("Door")
    .keys(&["Tab"])
    .scope(Scope::Tool(ToolKind::Hinge.name()))
    .enabled_when(has_objects),
    Command::new("swing about", "Set axis and angle", |words| {
        Ok(DoorAction::Change {
            doors: None,
            change: DoorChange::Swing(Swing {
                axis: words.axis()?.unit(),
                degrees: words.number()?,
            }),
        })
    })
    .help("Makes the selected doors open by these right-handed degrees about this axis.")
    .usage("AXIS DEGREES")
    .menu("Door")
    .enabled_when(has_objects),
    Command::new("hinge", "Put the hinge at", |words| Ok(DoorAction::PlaceHinge(words.vector()?)))
        .help(
            "Puts the selected door's pivot there, in its game's way. World brushes become a \
             door first.",
        )
        .usage("X Y Z")
        .menu("Door")
        .enabled_when(has_objects),
    Command::new("hinge edge", "Hinge on an edge", |words| {
        Ok(DoorAction::HingeOnEdge([words.vector()?, words.vector()?]))
    })
    .help("Makes the selection a door that turns about the edge between two points.")
    .usage("X0 Y0 Z0 X1 Y1 Z1")
    .enabled_when(has_objects),
];

impl DoorAction {
    pub(crate) fn apply(self, editor: &mut Editor, preview: &mut Preview) -> Outcome {
        match self {
            Self::Swing => swing(editor, preview),
            Self::Reverse => editor.edit("Reverse swing", edit::reverse_swing),
            Self::Change { doors, change } => change_doors(editor, doors, change),
            Self::PlaceHinge(point) => place_hinge(editor, point),
            Self::HingeOnEdge(ends) => {
                editor.edit("Hinge door", |edit| hinge_on_edge(edit, ends).map(drop))
            }
        }
    }
}

fn swing(editor: &Editor, preview: &mut Preview) -> Outcome {
    let document = editor.document();
    let game = editor.game();
    let movers = edit::selected_movers(document, game, editor.selection());
    let first = editor.selection().owners(document)[0];
    if movers.is_empty() && !document.is_world_or_group(first) {
        return Err(
            format!("{} does not move a {}", game.profile.title, document[first].class()).into()
        );
    }
    preview.swing(editor, movers)
}

impl DoorChange {
    fn label(self) -> &'static str {
        match self {
            Self::Swing(_) => "Set swing",
            Self::Axis(_) | Self::NextAxis => "Change axis",
            Self::Degrees(_) => "Set opening angle",
            Self::Seconds(_) => "Set swing time",
            Self::Stay(_) => "Set wait",
        }
    }

    fn apply(self, edit: &mut Edit<'_>, door: EntityId, swing: Swing) -> Outcome {
        let swing = match self {
            Self::Swing(wanted) => wanted,
            Self::Axis(axis) => Swing { axis: axis.unit(), ..swing },
            Self::NextAxis => Swing { axis: Axis::nearest(swing.axis).others()[0].unit(), ..swing },
            Self::Degrees(degrees) => Swing { degrees: degrees * swing.degrees.signum(), ..swing },
            Self::Seconds(seconds) => return edit::set_swing_seconds(edit, door, seconds),
            Self::Stay(stay) => return edit::set_stay(edit, door, stay),
        };
        edit::set_swing(edit, door, swing)
    }
}

fn change_doors(editor: &mut Editor, doors: Option<Vec<EntityId>>, change: DoorChange) -> Outcome {
    editor.edit(change.label(), |edit| {
        let ids = doors.unwrap_or_else(|| edit.selection.owners(&edit.document));
        let with_swing = |id| Some((id, edit::swing(&edit.document, edit.game, id)?));
        let doors: Vec<_> = ids.into_iter().filter_map(with_swing).collect();
        if doors.is_empty() {
            return Err("select a rotating door first".into());
        }
        doors.into_iter().try_for_each(|(id, swing)| change.apply(edit, id, swing))
    })
}

fn place_hinge(editor: &mut Editor, point: DVec3) -> Outcome {
    editor.edit("Place hinge", |edit| {
        // Any brush entity may have a pivot: a fan, a pendulum, a scripted mover.
        let id = match edit.selection.owners(&edit.document)[..] {
            [id] if !edit.document.is_world_or_group(id) => id,
            _ => edit::make_hinged_door(edit)?,
        };
        edit::place_hinge(edit, id, point)
    })
}

/// Makes the selection a door on this edge. It keeps its angle and, like a door on butt hinges,
/// opens towards the side that the edge is on.
pub(super) fn hinge_on_edge(edit: &mut Edit<'_>, [from, to]: [DVec3; 2]) -> Outcome<EntityId> {
    let axis = Axis::along(to - from)
        .ok_or("the game turns doors only about X, Y or Z, and this edge is slanted")?;
    let id = edit::make_hinged_door(edit)?;
    let mut pivot = from;
    pivot[axis.index()] = from.midpoint(to)[axis.index()].round();
    edit::place_hinge(edit, id, pivot)?;

    let body = objects::body(&edit.document, edit.game, id);
    let leaf = Aabb::enclosing(body.iter().filter_map(|&it| edit.document[it].bounds()))
        .ok_or("a door needs a leaf")?;
    let [first, second] =
        axis.others().map(|other| leaf.center()[other.index()] - pivot[other.index()]);
    // The leaf's long reach turns away from where its thickness lies.
    let thickness_side = if first.abs() >= second.abs() { first * second } else { -first * second };
    let degrees = edit::swing(&edit.document, edit.game, id)
        .map(|swing| swing.degrees.abs())
        .filter(|&it| it > 0.0)
        .unwrap_or(edit::USUAL_DEGREES);
    edit::set_swing(
        edit,
        id,
        Swing {
            axis: axis.unit(),
            degrees: if thickness_side > ON_PLANE { -degrees } else { degrees },
        },
    )?;
    Ok(id)
}
