//! The panes, how faces are shown, and the camera's bookmarks and box.

use jamb_tools::Outcome;
use jamb_workspace::Shading;

use crate::action::ViewAction;
use crate::app::App;
use crate::views::layout;

pub(super) fn apply(app: &mut App, action: ViewAction) -> Outcome {
    let panes = &mut app.settings.panes;
    let map = &mut app.sessions.active_mut().map;
    let moves_panes = matches!(
        action,
        ViewAction::SetPaneCount(_) | ViewAction::NextView | ViewAction::ToggleMaximised
    );
    if moves_panes && map.workbench.is_button_held() {
        return Err("finish the drag first".into());
    }
    let active_view = &mut map.workbench.editor.active_view;
    match action {
        ViewAction::SetPaneCount(count) => layout::set_count(panes, count),
        ViewAction::NextView => layout::cycle(panes, active_view),
        ViewAction::ToggleMaximised => layout::toggle_maximised(panes, *active_view),
        ViewAction::SetShading(shading) => {
            map.own_shading = None;
            panes.shading = shading;
        }
        ViewAction::NextShading => {
            panes.shading = match map.own_shading.take().unwrap_or(panes.shading) {
                Shading::Textured => Shading::Flat,
                Shading::Flat => Shading::Wireframe,
                Shading::Wireframe | Shading::Lit | Shading::Lightmap => Shading::Textured,
            }
        }
        ViewAction::ToggleAnimation => {
            map.shader_seconds = map.shader_seconds.is_none().then_some(0.0);
        }
        ViewAction::Toggle2dFaces => panes.fills_2d = !panes.fills_2d,
        ViewAction::ToggleLabels => panes.shows_labels = !panes.shows_labels,
        ViewAction::AddBookmark(name) => map.add_bookmark(name),
        ViewAction::GoToBookmark(name) => map.go_to_bookmark(&name)?,
        ViewAction::NextBookmark => map.go_to_next_bookmark()?,
        ViewAction::RemoveBookmark(name) => map.remove_bookmark(&name)?,
        ViewAction::SetCameraBox(bounds) => map.set_camera_box(bounds)?,
        ViewAction::ClearCameraBox => map.clear_camera_box(),
    }
    Ok(())
}
