//! Selecting by class, key, value or material.

use jamb_document::search;

use crate::command::{Arguments, Command};
use crate::outline::{self, Node};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[Command::new("select matching", "Select matching", find)
    .help(
        "Selects what has all the words in its class, keys, values or materials. \
         `class:`, `key:`, `value:`, `material:` or `KEY=` before a word narrows it.",
    )
    .usage("WORD...")
    .menu("Select")];

fn find(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let query = arguments.rest()?;
    let found =
        Vec::from_iter(search::find(editor.document(), &query).into_iter().map(Node::Object));
    if found.is_empty() {
        return Err(format!("nothing matches {query}").into());
    }
    outline::select(editor, &found, false)?;
    editor.notify(Notice::Done(format!("{} found", found.len())));
    Ok(())
}
