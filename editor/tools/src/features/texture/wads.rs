//! The map's list of WADs, in the games that keep their textures in them.

use jamb_document::edit::{self, Outcome};

use crate::command::FeatureCommand;
use crate::core::Editor;

/// A listed WAD is named by its path in the list, its file name, or its place counted from 1.
#[derive(Clone, Debug)]
pub enum WadAction {
    Add { path: String },
    Remove { wad: String },
    Move { wad: String, place: usize },
}

type Command = FeatureCommand<WadAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("wad add", "List a WAD", |words| Ok(WadAction::Add { path: words.word()? }))
        .help("Adds a WAD at the end of the map's list.")
        .usage("FILE")
        .enabled_when(has_wads),
    Command::new("wad remove", "Unlist a WAD", |words| {
        Ok(WadAction::Remove { wad: words.word()? })
    })
    .help("Takes a WAD off the map's list, by its name or its place from 1.")
    .usage("WAD")
    .enabled_when(has_wads),
    Command::new("wad move", "Reorder the WADs", |words| {
        Ok(WadAction::Move { wad: words.word()?, place: words.count()? })
    })
    .help("Moves a WAD to a place in the map's list, counted from 1.")
    .usage("WAD PLACE")
    .enabled_when(has_wads),
];

fn has_wads(editor: &Editor) -> bool {
    editor.game().materials.wads().is_some()
}

impl WadAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Add { path } => editor.edit("Add WAD", |edit| edit::add_wad(edit, &path)),
            Self::Remove { wad } => editor.edit("Remove WAD", |edit| edit::remove_wad(edit, &wad)),
            Self::Move { wad, place } => {
                editor.edit("Reorder WADs", |edit| edit::move_wad(edit, &wad, place))
            }
        }
    }
}
