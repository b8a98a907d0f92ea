//! Rotating and flipping: by typed numbers, and by keys that follow the view.

use glam::DVec3;
use jamb_document::objects;
use jamb_geometry::{Axis, Transform};

use super::has_objects;
use super::moving::ViewAxes;
use super::repeating::{self, Step};
use super::rotate_tool::RotateTool;
use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

macro_rules! quarter_turn {
    ($name:literal, $label:literal, $key:literal, $axis:expr) => {
        Command::new($name, $label, |editor, _| turn_quarter(editor, $axis))
            .help("Turns the selection 90° as the view sees it, about the grid point nearest its centre.")
            .menu("Edit/Turn and flip")
            .keys(&[$key])
            .enabled_when(has_objects)
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("rotate", "Rotate by", rotate)
        .help("Turns the selection, right-handed. A door's hinge, axis and direction follow.")
        .usage("AXIS DEGREES [about X Y Z]")
        .menu("Edit/Turn and flip")
        .enabled_when(has_objects),
    Command::new("rotate centre", "Move the rotate tool's centre to", set_center)
        .help("Puts the centre of the rotate tool's rings there.")
        .usage("X Y Z"),
    Command::new("flip", "Flip along an axis", flip)
        .help("Mirrors the selection. A door's swing is mirrored too.")
        .usage("AXIS [about X Y Z]")
        .menu("Edit/Turn and flip")
        .enabled_when(has_objects),
    quarter_turn!("yaw left", "Turn left", "Alt+Left", |axes| axes.out),
    quarter_turn!("yaw right", "Turn right", "Alt+Right", |axes| -axes.out),
    quarter_turn!("roll clockwise", "Roll clockwise", "Alt+Up", |axes| axes.ahead),
    quarter_turn!("roll anticlockwise", "Roll anticlockwise", "Alt+Down", |axes| -axes.ahead),
    quarter_turn!("pitch up", "Pitch up", "Alt+PageUp", |axes| axes.right),
    quarter_turn!("pitch down", "Pitch down", "Alt+PageDown", |axes| -axes.right),
    Command::new("flip horizontally", "Flip horizontally", |editor, _| {
        flip_in_view(editor, ViewAxes::of(&editor.view().camera).right)
    })
    .help("Mirrors the selection left to right, as the view sees it.")
    .menu("Edit/Turn and flip")
    .keys(&["Ctrl+F"])
    .enabled_when(has_objects),
    Command::new("flip vertically", "Flip vertically", flip_vertically)
        .help("Mirrors the selection top to bottom, as the view sees it.")
        .menu("Edit/Turn and flip")
        .keys(&["Ctrl+Alt+F"])
        .enabled_when(has_objects),
];

pub fn center(editor: &Editor) -> Outcome<DVec3> {
    objects::selection_center(editor.document(), editor.selection())
        .ok_or_else(|| "select something first".into())
}

pub(super) fn typed_center(editor: &Editor, arguments: &mut Arguments) -> Outcome<DVec3> {
    let about = arguments.about()?;
    arguments.end()?;
    about.map_or_else(|| center(editor), Ok)
}

/// While the rotate tool is in use, its centre is the one that counts.
fn rotate(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (axis, degrees) = (arguments.axis()?, arguments.number()?);
    let of_tool = editor.tool::<RotateTool>().and_then(|tool| tool.center(editor));
    let center = of_tool
        .filter(|_| arguments.is_empty())
        .map_or_else(|| typed_center(editor, arguments), Ok)?;
    let pin = |editor: &mut Editor| {
        editor.with_tool(|tool: &mut RotateTool, editor| tool.pin(editor, center))
    };
    pin(editor);
    repeating::perform(
        editor,
        "Rotate",
        &[Step::Transform(Transform::rotation(axis, degrees, center))],
    )?;
    pin(editor);
    Ok(())
}

fn set_center(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let center = arguments.vector()?;
    arguments.end()?;
    let pinned = editor.with_tool(|tool: &mut RotateTool, editor| tool.pin(editor, center));
    pinned.ok_or("take up the rotate tool first".into())
}

fn flip(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let mirror = Transform::flip(arguments.axis()?, typed_center(editor, arguments)?);
    repeating::perform(editor, "Flip", &[Step::Transform(mirror)])
}

fn turn_quarter(editor: &mut Editor, about: fn(ViewAxes) -> DVec3) -> Outcome {
    let direction = about(ViewAxes::of(&editor.view().camera));
    let turn = Transform::rotation(
        Axis::nearest(direction),
        90.0 * direction.element_sum(),
        editor.grid.snap_point(center(editor)?),
    );
    repeating::perform(editor, "Rotate", &[Step::Transform(turn)])
}

fn flip_vertically(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let camera = editor.view().camera;
    flip_in_view(editor, if camera.flat_axis().is_some() { camera.up() } else { DVec3::Z })
}

fn flip_in_view(editor: &mut Editor, direction: DVec3) -> Outcome {
    // Half a step keeps a mirrored grid point on the grid, and a box of odd size in its place.
    let mirror = Transform::flip(
        Axis::nearest(direction),
        editor.grid.snap_point(center(editor)? * 2.0) / 2.0,
    );
    repeating::perform(editor, "Flip", &[Step::Transform(mirror)])
}
