//! The current material, replacing materials, face flags, and whether textures move with their faces.

use jamb_assets::profile::FaceFlagNames;
use jamb_document::edit::{self, FlagChange};
use jamb_geometry::{MaterialName, TextureLock};

use super::has_surfaces;
use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("material", "Use material", use_typed)
        .help("Puts a material on the selected faces, brushes and patches, and on new brushes.")
        .usage("NAME")
        .menu("Texture"),
    Command::new("texture lock", "Texture lock", set_lock)
        .help("With it on, textures move, turn and mirror with their faces.")
        .usage("[on|off]")
        .menu("Texture")
        .keys(&["Shift+T"])
        .checked_when(|editor| editor.texture_lock == TextureLock::On),
    Command::new("material replace", "Replace material by name", replace)
        .help("Changes one material to another in the selection, or with none in the whole map.")
        .usage("OLD NEW"),
    Command::new("caulk", "Caulk hidden faces", caulk)
        .help("Caulks the faces that other brushes cover wholly: in the selection, or with none in the whole map.")
        .menu("Texture"),
    Command::new("face flag", "Set a face flag", set_flag)
        .help("Sets or clears one named contents or surface bit on the selected faces.")
        .usage("NAME on|off")
        .enabled_when(has_surfaces),
];

fn replace(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (old, new) = (arguments.word()?, arguments.word()?);
    arguments.end()?;
    replace_material(editor, &old, &new)
}

pub fn replace_material(editor: &mut Editor, old: &str, new: &str) -> Outcome {
    let count =
        editor.edit("Replace material", |edit| edit::replace_material(edit, old, new.into()))?;
    editor.notify(Notice::Done(format!("Surfaces changed from {old} to {new}: {count}")));
    Ok(())
}

fn caulk(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let count = editor.edit("Caulk hidden faces", edit::caulk_hidden_faces)?;
    editor.notify(Notice::Done(format!("Hidden faces caulked: {count}")));
    Ok(())
}

fn set_flag(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (name, is_on) = (arguments.word()?, arguments.keyword("on"));
    if !is_on && !arguments.keyword("off") {
        return Err("write `on` or `off` after the flag's name".into());
    }
    arguments.end()?;
    let FaceFlagNames { contents, surface } = &editor.game().profile.face_flags;
    let change = match (contents.get(&name), surface.get(&name)) {
        (Some(&mask), _) => FlagChange::Contents { mask, is_on },
        (_, Some(&mask)) => FlagChange::Surface { mask, is_on },
        _ => {
            let known: Vec<_> = contents.keys().chain(surface.keys()).map(String::as_str).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("`{name}` is not a face flag; this game has {known}").into());
        }
    };
    change_flags(editor, change)
}

pub fn change_flags(editor: &mut Editor, change: FlagChange) -> Outcome {
    editor.edit("Change face flags", |edit| edit::change_face_flags(edit, change))
}

fn use_typed(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word()?;
    arguments.end()?;
    use_material(editor, name.as_str().into())
}

pub fn use_material(editor: &mut Editor, material: MaterialName) -> Outcome {
    editor.edit("Apply material", |edit| edit::apply_material(edit, material))?;
    editor.material = material;
    Ok(())
}

fn set_lock(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let is_on = arguments.switch(editor.texture_lock == TextureLock::On)?;
    editor.texture_lock = if is_on { TextureLock::On } else { TextureLock::Off };
    Ok(())
}
