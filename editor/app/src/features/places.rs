//! Camera bookmarks and the camera's box, which are kept in the map's side file.

use egui::Ui;
use glam::DVec3;
use jamb_document::{Selection, objects};
use jamb_geometry::Aabb;
use jamb_tools::Outcome;
use jamb_tools::command::{Arguments, quote};
use jamb_workspace::{Bookmark, CameraBox};

use super::Feature;
use crate::shell::menus;
use crate::{App, Command};

pub(super) const FEATURE: Feature = Feature {
    commands: COMMANDS,
    submenus: &[
        ("bookmark go", |app, ui| list(app, ui, "bookmark go")),
        ("bookmark remove", |app, ui| list(app, ui, "bookmark remove")),
    ],
    map_opened: take_box,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("bookmark add", "Bookmark this view", add)
        .help("Remembers where the 3D camera is. A name that is in use is moved here.")
        .usage("[NAME]")
        .menu("View/Camera")
        .keys(&["Ctrl+Shift+B"]),
    Command::new("bookmark next", "Next bookmark", next)
        .help("Goes round the bookmarks.")
        .menu("View/Camera")
        .keys(&["Shift+B"])
        .enabled_when(has_bookmarks),
    Command::new("bookmark go", "Go to a bookmark", |app, arguments| {
        let index = named(app, arguments)?;
        go(app, index)
    })
    .help("Puts the 3D camera where it was bookmarked.")
    .usage("NAME")
    .menu("View/Camera")
    .enabled_when(has_bookmarks),
    Command::new("bookmark remove", "Remove a bookmark", |app, arguments| {
        let index = named(app, arguments)?;
        app.map.side_file.bookmarks.remove(index);
        app.save_side_file();
        Ok(())
    })
    .help("Forgets a bookmark.")
    .usage("NAME")
    .menu("View/Camera")
    .enabled_when(has_bookmarks),
    Command::new("camera box", "Keep the camera near the selection", set_box)
        .help("Keeps the camera in this box, or else near the selection or the whole map.")
        .usage("[X0 Y0 Z0 X1 Y1 Z1]")
        .menu("View/Camera"),
    Command::new("camera box off", "Let the camera go anywhere", |app, _| {
        app.map.side_file.camera_box = None;
        take_box(app);
        app.save_side_file();
        Ok(())
    })
    .help("Removes the map's camera box, which leaves the game's world bounds.")
    .menu("View/Camera")
    .enabled_when(|app| app.editor.camera_box.is_some()),
];

/// Room to look at what the box was fitted to from outside.
const BOX_MARGIN: f64 = 256.0;

/// Which bookmark `bookmark next` goes to.
#[derive(Default)]
struct Tour(usize);

fn has_bookmarks(app: &App) -> bool {
    !app.map.side_file.bookmarks.is_empty()
}

fn list(app: &mut App, ui: &mut Ui, command: &str) {
    for Bookmark { name, .. } in app.map.side_file.bookmarks.clone() {
        if menus::button(ui, &name).clicked() {
            app.run(format!("{command} {}", quote(&name)));
        }
    }
}

fn typed_name(arguments: &mut Arguments) -> String {
    Vec::from_iter(std::iter::from_fn(|| arguments.optional_word())).join(" ")
}

fn position_of(app: &App, name: &str) -> Option<usize> {
    app.map.side_file.bookmarks.iter().position(|it| it.name.eq_ignore_ascii_case(name))
}

fn named(app: &App, arguments: &mut Arguments) -> Outcome<usize> {
    let name = typed_name(arguments);
    position_of(app, &name).ok_or_else(|| format!("there is no bookmark `{name}`").into())
}

fn add(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let numbered = (1..).map(|number| format!("View {number}"));
    let mut names = [typed_name(arguments)].into_iter().filter(|name| !name.is_empty());
    let name =
        names.next().or_else(|| numbered.into_iter().find(|it| position_of(app, it).is_none()));
    let (name, camera) = (name.unwrap_or_default(), app.editor.views[0].camera);
    app.say(format!("Bookmarked as {name}"));
    let (old, position) = (position_of(app, &name), camera.position.to_array());
    let bookmark =
        Bookmark { name, position, yaw_degrees: camera.yaw, pitch_degrees: camera.pitch };
    match old {
        Some(index) => app.map.side_file.bookmarks[index] = bookmark,
        None => app.map.side_file.bookmarks.push(bookmark),
    }
    app.save_side_file();
    Ok(())
}

fn next(app: &mut App, _: &mut Arguments) -> Outcome {
    let count = app.map.side_file.bookmarks.len();
    let index = app.state_mut::<Tour>().0.checked_rem(count).ok_or("this map has no bookmarks")?;
    go(app, index)
}

fn go(app: &mut App, index: usize) -> Outcome {
    let Bookmark { name, position: [x, y, z], yaw_degrees, pitch_degrees } =
        app.map.side_file.bookmarks[index].clone();
    app.state_mut::<Tour>().0 = index + 1;
    app.run_now(&format!("camera {x} {y} {z} {yaw_degrees} {pitch_degrees}"))?;
    app.say(name);
    Ok(())
}

fn set_box(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let (editor, document) = (&app.editor, app.editor.document());
    let whole_map =
        || objects::selection_bounds(document, editor.game(), &Selection::all(document));
    let bounds = match arguments.is_empty() {
        true => editor
            .selection_bounds()
            .or_else(whole_map)
            .ok_or("the map is empty")?
            .grown(BOX_MARGIN),
        false => Aabb::new(arguments.vector()?, arguments.vector()?),
    };
    arguments.end()?;
    app.map.side_file.camera_box =
        Some(CameraBox { min: bounds.min.into(), max: bounds.max.into() });
    take_box(app);
    app.say("The camera now stays inside the map's box");
    app.save_side_file();
    Ok(())
}

/// The side file may have been written by hand, so the box is held within the world.
fn take_box(app: &mut App) {
    let reach = DVec3::splat(app.editor.game().profile.world_half_size);
    let corners = app.map.side_file.camera_box.map(|it| [it.min, it.max].map(DVec3::from));
    let corners = corners.filter(|corners| corners.iter().all(|it| it.is_finite()));
    app.editor.camera_box =
        corners.map(|[min, max]| Aabb::new(min.clamp(-reach, reach), max.clamp(-reach, reach)));
    app.editor.confine_camera();
}
