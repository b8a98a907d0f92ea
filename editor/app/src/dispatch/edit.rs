//! Edits that need the window: the system's clipboard, a dialog or a view.

use egui::{Event, ViewportCommand};
use jamb_tools::Outcome;
use jamb_tools::action::ClipboardAction;
use jamb_tools::input::PointerEvent;

use crate::action::{EditAction, PathRequest, Wanted};
use crate::app::App;
use crate::dialogs::asset_picker::AssetPicker;
use crate::dialogs::replace_material::ReplaceMaterial;
use crate::thumbnails::{AssetItem, Placeable};

/// The clipboard's text comes within a few frames. An empty clipboard sends nothing at all.
const PASTE_PATIENCE_FRAMES: u64 = 12;

pub(super) fn apply(app: &mut App, action: EditAction) -> Outcome {
    match action {
        EditAction::Cut => {
            app.ctx.copy_text(app.editor().copy()?);
            app.actions.push(ClipboardAction::Cut);
        }
        EditAction::Copy => {
            app.ctx.copy_text(app.editor().copy()?);
            app.map_mut().say("Copied as .map text");
        }
        EditAction::Paste(placing) => {
            app.pending_paste = Some((placing, app.ctx.cumulative_frame_nr()));
            app.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        EditAction::PlaceMidView(item) => {
            let workbench = &mut app.map_mut().workbench;
            let editor = &mut workbench.editor;
            let placeable = Placeable::of(&item, editor.game())?;
            let offset = placeable.offset(editor, editor.active_view, editor.view().size / 2.0);
            workbench.apply(placeable.action(offset))?;
        }
        EditAction::ImportPrefab => {
            let place = |path| EditAction::PlaceMidView(AssetItem::PrefabFile(path));
            app.actions.push(PathRequest::new("Place a prefab", Wanted::File(&["map"]), place));
        }
        EditAction::PickAsset { key, key_type, current } => {
            app.open_dialog(AssetPicker::new(app.map().game(), key, key_type, current));
        }
        EditAction::ReplaceMaterial(old) => {
            let editor = app.editor();
            app.open_dialog(ReplaceMaterial::new(editor, old.unwrap_or(editor.material)));
        }
        EditAction::ReleasePointer(button, held) => {
            let workbench = &mut app.map_mut().workbench;
            let view = workbench.editor.active_view;
            workbench.handle_pointer(view, PointerEvent::Released(button), held);
        }
        EditAction::ToggleSilence(rule) => {
            let map = app.map_mut();
            let rules = &mut map.side_file.silenced;
            let count = rules.len();
            rules.retain(|old| !old.covers(&rule.code, rule.subject.as_deref()));
            if rules.len() == count {
                rules.push(rule);
            }
            map.scope_fixes();
            map.save_side_file();
        }
    }
    Ok(())
}

/// Queues a paste once the clipboard has sent the text that it was asked for.
pub fn receive_paste(app: &mut App) {
    let Some((placing, since)) = app.pending_paste else { return };
    let event = app.ctx.input_mut(|input| {
        input.events.extract_if(.., |event| matches!(event, Event::Paste(_))).next()
    });
    if let Some(Event::Paste(text)) = event {
        app.actions.push(ClipboardAction::Paste { text, placing });
    } else if app.ctx.cumulative_frame_nr() < since + PASTE_PATIENCE_FRAMES {
        return app.ctx.request_repaint();
    } else {
        app.actions.report::<()>(Err("the clipboard holds no text".into()));
    }
    app.pending_paste = None;
}
