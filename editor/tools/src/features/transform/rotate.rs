//! Rotating and flipping: by typed numbers, and by keys that follow the view.

use glam::DVec3;
use jamb_document::edit::Outcome;
use jamb_geometry::{Axis, Transform};

use super::repeat;
use super::rotate_tool::RotateTool;
use crate::command::FeatureCommand;
use crate::core::{Editor, Step};
use crate::tool::selection::{has_objects, selection_center};
use crate::tool::view_direction::ViewDirection;

#[derive(Clone, Copy, Debug)]
pub enum RotateAction {
    /// Without a point: about the rotate tool's centre while that is in use, or else the
    /// selection's.
    By {
        axis: Axis,
        degrees: f64,
        about: Option<DVec3>,
    },
    /// Moves the rotate tool's centre.
    MoveCenter(DVec3),
    /// A right-handed quarter turn about this direction.
    Quarter(ViewDirection),
    Flip {
        axis: Axis,
        about: Option<DVec3>,
    },
    FlipHorizontally,
    FlipVertically,
}

type Command = FeatureCommand<RotateAction>;

macro_rules! quarter_turn {
    ($name:literal, $label:literal, $key:literal, $axis:expr) => {
        Command::new($name, $label, |_| Ok(RotateAction::Quarter($axis)))
            .help(
                "Turns the selection 90° as the view sees it, about the grid point nearest its \
             centre.",
            )
            .menu("Edit/Turn and flip")
            .keys(&[$key])
            .enabled_when(has_objects)
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("rotate", "Rotate by", |words| {
        Ok(RotateAction::By {
            axis: words.axis()?,
            degrees: words.number()?,
            about: words.about()?,
        })
    })
    .help("Turns the selection, right-handed. A door's hinge, axis and direction follow.")
    .usage("AXIS DEGREES [about X Y Z]")
    .menu("Edit/Turn and flip")
    .enabled_when(has_objects),
    Command::new("rotate centre", "Move the rotate tool's centre to", |words| {
        Ok(RotateAction::MoveCenter(words.vector()?))
    })
    .help("Puts the centre of the rotate tool's rings there.")
    .usage("X Y Z"),
    Command::new("flip", "Flip along an axis", |words| {
        Ok(RotateAction::Flip { axis: words.axis()?, about: words.about()? })
    })
    .help("Mirrors the selection. A door's swing is mirrored too.")
    .usage("AXIS [about X Y Z]")
    .menu("Edit/Turn and flip")
    .enabled_when(has_objects),
    quarter_turn!("yaw left", "Turn left", "Alt+Left", ViewDirection::Up),
    quarter_turn!("yaw right", "Turn right", "Alt+Right", ViewDirection::Down),
    quarter_turn!("roll clockwise", "Roll clockwise", "Alt+Up", ViewDirection::Forward),
    quarter_turn!("roll anticlockwise", "Roll anticlockwise", "Alt+Down", ViewDirection::Back),
    quarter_turn!("pitch up", "Pitch up", "Alt+PageUp", ViewDirection::Right),
    quarter_turn!("pitch down", "Pitch down", "Alt+PageDown", ViewDirection::Left),
    Command::new("flip horizontally", "Flip horizontally", |_| Ok(RotateAction::FlipHorizontally))
        .help("Mirrors the selection left to right, as the view sees it.")
        .menu("Edit/Turn and flip")
        .keys(&["Ctrl+F"])
        .enabled_when(has_objects),
    Command::new("flip vertically", "Flip vertically", |_| Ok(RotateAction::FlipVertically))
        .help("Mirrors the selection top to bottom, as the view sees it.")
        .menu("Edit/Turn and flip")
        .keys(&["Ctrl+Alt+F"])
        .enabled_when(has_objects),
];

impl RotateAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: Option<&mut RotateTool>) -> Outcome {
        match self {
            Self::By { axis, degrees, about } => rotate(editor, tool, axis, degrees, about),
            Self::MoveCenter(center) => {
                tool.ok_or("take up the rotate tool first")?.pin(editor, center);
                Ok(())
            }
            Self::Quarter(about) => {
                let direction = about.in_world(editor);
                let center = editor.grid().snap_point(selection_center(editor)?);
                let turn = Transform::rotation(
                    Axis::nearest(direction),
                    90.0 * direction.element_sum(),
                    center,
                );
                repeat::perform(editor, "Rotate", &[Step::Transform(turn)])
            }
            Self::Flip { axis, about } => {
                let center = about.map_or_else(|| selection_center(editor), Ok)?;
                repeat::perform(editor, "Flip", &[Step::Transform(Transform::flip(axis, center))])
            }
            Self::FlipHorizontally => flip_in_view(editor, ViewDirection::Right.in_world(editor)),
            Self::FlipVertically => {
                let camera = editor.view().camera;
                flip_in_view(
                    editor,
                    if camera.flat_axis().is_some() { camera.up() } else { DVec3::Z },
                )
            }
        }
    }
}

fn rotate(
    editor: &mut Editor,
    mut tool: Option<&mut RotateTool>,
    axis: Axis,
    degrees: f64,
    about: Option<DVec3>,
) -> Outcome {
    let center = about
        .or_else(|| tool.as_ref()?.center(editor))
        .map_or_else(|| selection_center(editor), Ok)?;
    // Pinned before and after, so that the centre holds through an undo too.
    if let Some(tool) = &mut tool {
        tool.pin(editor, center);
    }
    repeat::perform(
        editor,
        "Rotate",
        &[Step::Transform(Transform::rotation(axis, degrees, center))],
    )?;
    if let Some(tool) = tool {
        tool.pin(editor, center);
    }
    Ok(())
}

fn flip_in_view(editor: &mut Editor, direction: DVec3) -> Outcome {
    // Half a step keeps a mirrored grid point on the grid, and a box of odd size in its place.
    let mirror = Transform::flip(
        Axis::nearest(direction),
        editor.grid().snap_point(selection_center(editor)? * 2.0) / 2.0,
    );
    repeat::perform(editor, "Flip", &[Step::Transform(mirror)])
}
