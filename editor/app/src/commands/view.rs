//! The panes, how faces are shown, and the camera's bookmarks and box.

use jamb_geometry::Aabb;
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_workspace::Shading;

use super::command::{Command, WindowState, command};
use crate::action::{Action, ViewAction};

macro_rules! panes {
    ($count:literal, $label:literal, $help:literal) => {
        command!(concat!("layout ", $count), $label, ViewAction::SetPaneCount($count))
            .help($help)
            .menu("View/Layout")
            .keys(&[concat!("Ctrl+Alt+", $count)])
            .checked_when(|window| window.settings.panes.count == $count)
    };
}

pub(super) const LAYOUT: &[Command] = &[
    panes!(1, "One pane", "Shows the 3D view alone."),
    panes!(2, "Two panes", "Shows the 3D view and one 2D view."),
    panes!(4, "Four panes", "Shows the 3D view with top, front and side."),
    command!("view next", "Next view in this pane", ViewAction::NextView)
        .help("Goes round 3D, top, front and side in the pane under the pointer.")
        .menu("View/Layout")
        .keys(&["Space"]),
    command!("view maximise", "Maximise this pane", ViewAction::ToggleMaximised)
        .help("Gives the pane under the pointer all the room, or gives it back.")
        .menu("View/Layout")
        .keys(&["Ctrl+Space"])
        .checked_when(|window| window.settings.panes.maximised.is_some()),
];

macro_rules! shading {
    ($shading:ident, $name:literal, $label:literal, $help:literal) => {
        command!($name, $label, ViewAction::SetShading(Shading::$shading))
            .help($help)
            .menu("View/Faces")
            .checked_when(|window| window.map.shading(window.settings) == Shading::$shading)
    };
}

pub(super) const FACES: &[Command] = &[
    shading!(Textured, "view textured", "Textured", "Shows faces with their materials."),
    shading!(Lit, "view lit", "Lit", "Shows faces under the light that the build would bake."),
    shading!(Lightmap, "view lightmap", "Lightmap", "Shows the baked light alone, luxel by luxel."),
    shading!(Flat, "view flat", "Flat", "Shows each face in one colour."),
    shading!(Wireframe, "view wireframe", "Wireframe", "Shows edges alone."),
    command!("view shading", "Next way to show faces", ViewAction::NextShading)
        .help("Goes round textured, flat and wireframe.")
        .menu("View/Faces")
        .keys(&["F3"]),
    command!("view animate", "Animate shaders", ViewAction::ToggleAnimation)
        .help("Draws shaders as the game does and sets them moving, in Textured and Lit.")
        .menu("View/Faces")
        .checked_when(|window| window.map.shader_seconds.is_some()),
    command!("view fill", "Faces in 2D views too", ViewAction::Toggle2dFaces)
        .help("Shows faces in the 2D views, which are otherwise wireframes.")
        .menu("View/Faces")
        .checked_when(|window| window.settings.panes.fills_2d),
];

pub(super) const LABELS: &[Command] =
    &[command!("view labels", "Entity labels", ViewAction::ToggleLabels)
        .help("Shows or hides the class and name over nearby entities.")
        .menu("View")
        .keys(&["Alt+L"])
        .checked_when(|window| window.settings.panes.shows_labels)];

pub(super) const CAMERA: &[Command] = &[
    Command::new("bookmark add", "Bookmark this view", |words| {
        Ok(ViewAction::AddBookmark(name(words)).into())
    })
    .help("Remembers where the 3D camera is. A name that is in use is moved here.")
    .usage("[NAME]")
    .menu("View/Camera")
    .keys(&["Ctrl+Shift+B"]),
    command!("bookmark next", "Next bookmark", ViewAction::NextBookmark)
        .help("Goes round the bookmarks.")
        .menu("View/Camera")
        .keys(&["Shift+B"])
        .enabled_when(has_bookmarks),
    Command::new("bookmark go", "Go to a bookmark", |words| {
        Ok(ViewAction::GoToBookmark(name(words)).into())
    })
    .help("Puts the 3D camera where it was bookmarked.")
    .usage("NAME")
    .menu("View/Camera")
    .enabled_when(has_bookmarks),
    Command::new("bookmark remove", "Remove a bookmark", |words| {
        Ok(ViewAction::RemoveBookmark(name(words)).into())
    })
    .help("Forgets a bookmark.")
    .usage("NAME")
    .menu("View/Camera")
    .enabled_when(has_bookmarks),
    Command::new("camera box", "Keep the camera near the selection", camera_box)
        .help("Keeps the camera in this box, or else near the selection or the whole map.")
        .usage("[X0 Y0 Z0 X1 Y1 Z1]")
        .menu("View/Camera"),
    command!("camera box off", "Let the camera go anywhere", ViewAction::ClearCameraBox)
        .help("Removes the map's camera box, which leaves the game's world bounds.")
        .menu("View/Camera")
        .enabled_when(|window| window.map.side_file.camera_box.is_some()),
];

fn has_bookmarks(window: &WindowState<'_>) -> bool {
    !window.map.side_file.bookmarks.is_empty()
}

fn name(arguments: &mut Arguments) -> String {
    Vec::from_iter(std::iter::from_fn(|| arguments.optional_word())).join(" ")
}

fn camera_box(arguments: &mut Arguments) -> Outcome<Action> {
    if arguments.is_empty() {
        return Ok(ViewAction::SetCameraBox(None).into());
    }
    let bounds = Aabb::new(arguments.vector()?, arguments.vector()?);
    arguments.end()?;
    Ok(ViewAction::SetCameraBox(Some(bounds)).into())
}
