//! Commands for a door's hinge, axis, angle and direction, and for swinging it.

use glam::DVec3;
use jamb_assets::profile::Swing;
use jamb_document::edit::{self, Edit};
use jamb_document::{EntityId, objects};
use jamb_geometry::tolerance::ON_PLANE;
use jamb_geometry::{Aabb, Axis};

use super::has_primitives;
use super::hinge_tool::HINGE_TOOL;
use crate::command::{Arguments, Command, Scope};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("swing", "Swing open or shut", swing)
        .help("Swings the selected door with its team, with the game's timing. The map does not change.")
        .menu("Door")
        .keys(&["O"])
        .mid_drag()
        .enabled_when(has_primitives),
    Command::new("reverse", "Reverse the swing", |editor, _| editor.edit("Reverse swing", edit::reverse_swing))
        .help("Makes the selected doors open the other way, in the game's own keys.")
        .menu("Door")
        .keys(&["Ctrl+Enter"])
        .enabled_when(has_primitives),
    Command::new("swing next axis", "Next axis", next_axis)
        .help("Turns the selected doors about the next of X, Y and Z.")
        .menu("Door")
        .keys(&["Tab"])
        .scope(Scope::Tool(HINGE_TOOL))
        .enabled_when(has_primitives),
    Command::new("swing about", "Set axis and angle", set_swing)
        .help("Makes the selected doors open by these right-handed degrees about this axis.")
        .usage("AXIS DEGREES")
        .menu("Door")
        .enabled_when(has_primitives),
    Command::new("hinge", "Put the hinge at", hinge)
        .help("Puts the selected door's pivot there, in its game's way. World brushes become a door first.")
        .usage("X Y Z")
        .menu("Door")
        .enabled_when(has_primitives),
    Command::new("hinge edge", "Hinge on an edge", hinge_edge)
        .help("Makes the selection a door that turns about the edge between two points.")
        .usage("X0 Y0 Z0 X1 Y1 Z1")
        .enabled_when(has_primitives),
];

fn swing(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let (document, game) = (editor.document().clone(), editor.game().clone());
    let movers = edit::selected_movers(&document, &game, editor.selection());
    let first = editor.selection().owners(&document)[0];
    if movers.is_empty() && !document.is_world_or_group(first) {
        return Err(
            format!("{} does not move a {}", game.profile.title, document[first].class()).into()
        );
    }
    editor.preview.swing(&document, &game, movers)
}

fn change_swings(editor: &mut Editor, label: &str, change: impl Fn(Swing) -> Swing) -> Outcome {
    editor.edit(label, |edit| {
        let owners = edit.selection.owners(&edit.document).into_iter();
        let doors: Vec<_> = owners
            .filter_map(|id| Some((id, edit::swing(edit.game, &edit.document[id])?)))
            .collect();
        if doors.is_empty() {
            return Err("select a rotating door first".into());
        }
        doors.into_iter().try_for_each(|(id, swing)| edit::set_swing(edit, id, change(swing)))
    })
}

fn next_axis(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    change_swings(editor, "Change axis", |swing| Swing {
        axis: Axis::nearest(swing.axis).others()[0].unit(),
        ..swing
    })
}

fn set_swing(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let wanted = Swing { axis: arguments.axis()?.unit(), degrees: arguments.number()? };
    arguments.end()?;
    change_swings(editor, "Set swing", |_| wanted)
}

fn hinge(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let point = arguments.vector()?;
    arguments.end()?;
    editor.edit("Place hinge", |edit| {
        // Any brush entity may have a pivot: a fan, a pendulum, a scripted mover.
        let id = match edit.selection.owners(&edit.document)[..] {
            [id] if !edit.document.is_world_or_group(id) => id,
            _ => edit::make_hinged_door(edit)?,
        };
        edit::place_hinge(edit, id, point)
    })
}

fn hinge_edge(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let ends = [arguments.vector()?, arguments.vector()?];
    arguments.end()?;
    editor.edit("Hinge door", |edit| hinge_on_edge(edit, ends).map(drop))
}

/// Makes the selection a door on this edge. It keeps its angle and, like a door on butt hinges,
/// opens towards the side that the edge is on.
pub fn hinge_on_edge(edit: &mut Edit<'_>, [from, to]: [DVec3; 2]) -> Outcome<EntityId> {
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
    let degrees = edit::swing(edit.game, &edit.document[id])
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
