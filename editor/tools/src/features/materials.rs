//! The current material, and whether textures move with their faces.

use jamb_document::edit;
use jamb_geometry::{MaterialName, TextureLock};

use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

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
];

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
