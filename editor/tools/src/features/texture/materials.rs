//! The current material, replacing materials, face flags, and whether textures move with their
//! faces.

use jamb_assets::profile::FaceFlagNames;
use jamb_document::edit::{self, FlagChange, Outcome};
use jamb_document::{Selection, Shape};
use jamb_geometry::{MaterialName, TextureLock};

use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};
use crate::tool::selection::has_surfaces;

#[derive(Clone, Debug)]
pub enum MaterialAction {
    /// Puts it on the selection, and on new brushes.
    Use(MaterialName),
    /// `None` switches it the other way.
    TextureLock(Option<bool>),
    /// In the selection, or in the whole map when there is none or `ignores_selection` is set.
    Replace {
        old: String,
        new: String,
        ignores_selection: bool,
    },
    Caulk,
    ChangeFlags(FlagChange),
    SetNamedFlag {
        name: String,
        is_on: bool,
    },
}

type Command = FeatureCommand<MaterialAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("material", "Use material", |words| {
        Ok(MaterialAction::Use(words.word()?.as_str().into()))
    })
    .help("Puts a material on the selected faces, brushes and patches, and on new brushes.")
    .usage("NAME")
    .menu("Texture"),
    Command::new("texture lock", "Texture lock", |words| {
        Ok(MaterialAction::TextureLock(words.switch()))
    })
    .help("With it on, textures move, turn and mirror with their faces.")
    .usage("[on|off]")
    .menu("Texture")
    .keys(&["Shift+T"])
    .checked_when(|editor| editor.preferences.get().texture_lock == TextureLock::On),
    Command::new("material replace", "Replace material by name", |words| {
        Ok(MaterialAction::Replace {
            old: words.word()?,
            new: words.word()?,
            ignores_selection: false,
        })
    })
    .help("Changes one material to another in the selection, or with none in the whole map.")
    .usage("OLD NEW"),
    Command::new("caulk", "Caulk hidden faces", |_| Ok(MaterialAction::Caulk))
        .help(
            "Caulks the faces that other brushes cover wholly: in the selection, or with none \
             in the whole map.",
        )
        .menu("Texture"),
    Command::new("face flag", "Set a face flag", |words| {
        Ok(MaterialAction::SetNamedFlag {
            name: words.word()?,
            is_on: words.switch().ok_or("write `on` or `off` after the flag's name")?,
        })
    })
    .help("Sets or clears one named contents or surface bit on the selected faces.")
    .usage("NAME on|off")
    .enabled_when(has_surfaces),
];

impl MaterialAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Use(material) => {
                editor.edit("Apply material", |edit| edit::apply_material(edit, material))?;
                editor.material = material;
            }
            Self::TextureLock(is_on) => {
                editor.preferences.update(|it| switch_lock(&mut it.texture_lock, is_on))
            }
            Self::Replace { old, new, ignores_selection } => {
                if ignores_selection || editor.selection().is_empty() {
                    warn_of_skipped(editor, |shape| {
                        shape.materials().any(|it| it.eq_ignore_ascii_case(&old))
                    });
                }
                let count = editor.edit("Replace material", |edit| {
                    let selection = edit.selection.clone();
                    if ignores_selection {
                        edit.selection = Selection::default();
                    }
                    let count = edit::replace_material(edit, &old, new.as_str().into())?;
                    edit.selection = selection;
                    Ok(count)
                })?;
                editor
                    .notify(Notice::Done(format!("Surfaces changed from {old} to {new}: {count}")));
            }
            Self::Caulk => {
                if editor.selection().is_empty() {
                    warn_of_skipped(editor, |shape| matches!(shape, Shape::Brush(_)));
                }
                let count = editor.edit("Caulk hidden faces", edit::caulk_hidden_faces)?;
                editor.notify(Notice::Done(format!("Hidden faces caulked: {count}")));
            }
            Self::ChangeFlags(change) => {
                editor.edit("Change face flags", |edit| edit::change_face_flags(edit, change))?
            }
            Self::SetNamedFlag { name, is_on } => {
                Self::ChangeFlags(named_flag(editor, &name, is_on)?).apply(editor)?
            }
        }
        Ok(())
    }
}

fn named_flag(editor: &Editor, name: &str, is_on: bool) -> Outcome<FlagChange> {
    let FaceFlagNames { contents, surface } = &editor.game().profile.face_flags;
    Ok(match (contents.get(name), surface.get(name)) {
        (Some(&mask), _) => FlagChange::Contents { mask, is_on },
        (_, Some(&mask)) => FlagChange::Surface { mask, is_on },
        _ => {
            let known: Vec<_> = contents.keys().chain(surface.keys()).map(String::as_str).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("`{name}` is not a face flag; this game has {known}").into());
        }
    })
}

/// An edit of the whole map leaves out what is locked or hidden, and says so.
fn warn_of_skipped(editor: &mut Editor, is_concerned: impl Fn(&Shape) -> bool) {
    let concerned = editor.document().primitives().filter(|(_, it)| is_concerned(it.shape()));
    editor.keep_pickable(Vec::from_iter(concerned.map(|(id, _)| id.into())));
}

/// `is_on` of `None` switches it the other way.
pub(crate) fn switch_lock(lock: &mut TextureLock, is_on: Option<bool>) {
    let is_on = is_on.unwrap_or(*lock == TextureLock::Off);
    *lock = if is_on { TextureLock::On } else { TextureLock::Off };
}
