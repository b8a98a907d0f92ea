//! Edits that need the window: the system's clipboard, a dialog or a view.

use jamb_assets::definitions::KeyType;
use jamb_document::{needs, values};
use jamb_tools::Outcome;
use jamb_tools::action::ClipboardAction;
use jamb_tools::input::PointerEvent;

use crate::action::{EditAction, PathRequest, Wanted};
use crate::app::App;
use crate::dialogs::asset_picker::AssetPicker;
use crate::dialogs::replace_material::ReplaceMaterial;
use crate::thumbnails::{AssetItem, Placeable};

pub(super) fn apply(app: &mut App, action: EditAction) -> Outcome {
    match action {
        EditAction::Cut => {
            app.clipboard.copy(&app.ctx, app.sessions.active().map.editor())?;
            app.actions.push(ClipboardAction::Cut);
        }
        EditAction::Copy => {
            app.clipboard.copy(&app.ctx, app.sessions.active().map.editor())?;
            app.map_mut().say("Copied as .map text");
        }
        EditAction::Paste(placing) => app.clipboard.ask_for_text(&app.ctx, placing),
        EditAction::PlaceMidView(item) => {
            let workbench = &mut app.map_mut().workbench;
            let editor = &mut workbench.editor;
            let placeable = Placeable::of(&item, editor.game())?;
            let offset = placeable.offset(editor, editor.active_view, editor.view().size / 2.0);
            workbench.apply(placeable.action(offset))?;
            offer_model(app);
        }
        EditAction::ImportPrefab => {
            let place = |path| EditAction::PlaceMidView(AssetItem::PrefabFile(path));
            app.actions.push(PathRequest::new("Place a prefab", Wanted::File(&["map"]), place));
        }
        EditAction::PickAsset { key, key_type, current } => {
            app.open_dialog(AssetPicker::new(app.map().game(), key, key_type, current));
        }
        EditAction::OfferModel => offer_model(app),
        EditAction::PickSkin { key, model, current } => {
            app.open_dialog(AssetPicker::of_skins(app.map().game(), key, model, current));
        }
        EditAction::ToggleFavourite(name) => {
            let game = app.map().game().profile.name.clone();
            let favourites = &mut app.settings.game_mut(&game).favourite_materials;
            let name = name.to_lowercase();
            match favourites.iter().position(|it| *it == name) {
                Some(index) => drop(favourites.remove(index)),
                None => favourites.push(name),
            }
            app.save_settings();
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

fn offer_model(app: &mut App) {
    let editor = app.editor();
    let game = editor.game();
    let [id] = Vec::from_iter(editor.selection().entities())[..] else { return };
    let entity = &editor.document()[id];
    let mut missing = needs::unmet(game, entity).into_iter().map(|(key, _)| key);
    if let Some(key) = missing.find(|key| values::key_type(game, entity, key) == KeyType::Model)
        && !game.models.paths().is_empty()
    {
        app.open_dialog(AssetPicker::new(game, key.into(), KeyType::Model, String::new()));
    }
}
