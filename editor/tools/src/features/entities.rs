//! Making entities and setting their keys.

use glam::DVec3;
use jamb_document::{Selection, edit, hierarchy, links, objects, values};

use super::has_primitives;
use crate::command::{Arguments, Command, quote};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("place", "Place a point entity", place)
        .help(
            "Adds a point entity there, or else on the surface under the pointer, and selects it.",
        )
        .usage("CLASS [X Y Z]")
        .menu("Entity"),
    Command::new("place player start", "Place a player start", place_player_start)
        .help(
            "Adds the game's usual player start on the surface under the pointer, and selects it.",
        )
        .menu("Entity"),
    Command::new("make", "Make an entity", make)
        .help("Turns the selected brushes into an entity, and selects it.")
        .usage("CLASS")
        .menu("Entity")
        .enabled_when(has_primitives),
    Command::new("make worldspawn", "Return brushes to the world", |editor, _| {
        make_class(editor, "worldspawn")
    })
    .help("Takes the selected brushes out of their entities.")
    .menu("Entity")
    .enabled_when(has_primitives),
    Command::new("move into entity", "Move brushes into the first entity", |editor, _| {
        editor.edit("Move into entity", |edit| {
            let first = edit.selection.first().and_then(|id| edit.document.owner(id));
            let owner = first.filter(|&id| !hierarchy::is_container(&edit.document, id));
            edit::move_into_entity(
                edit,
                owner.ok_or("select a brush of the entity first, then add the others")?,
            )
        })
    })
    .help("Gives the selected brushes to the entity of the one that was selected first.")
    .menu("Entity")
    .keys(&["Ctrl+M"])
    .enabled_when(has_primitives),
    Command::new("set", "Set a key", set)
        .help("Sets a key on the selected entities, or on the world when none is selected.")
        .usage("KEY VALUE")
        .menu("Entity"),
    Command::new("unset", "Remove a key", unset)
        .help("Removes a key from the selected entities.")
        .usage("KEY")
        .menu("Entity"),
    Command::new("flag", "Set a flag", flag)
        .help("Sets or clears one spawnflag, by its name or its value, and leaves the others.")
        .usage("FLAG [on|off]"),
];

fn place(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let class = arguments.word()?;
    let origin = if arguments.is_empty() {
        origin_under_pointer(editor, &class)?
    } else {
        arguments.vector()?
    };
    arguments.end()?;
    place_at(editor, &class, origin)
}

fn place_player_start(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let class = editor
        .game()
        .profile
        .player_starts
        .first()
        .ok_or("this game names no player start")?
        .clone();
    let origin = origin_under_pointer(editor, &class)?;
    place_at(editor, &class, origin)
}

fn place_at(editor: &mut Editor, class: &str, origin: DVec3) -> Outcome {
    editor.edit("Place entity", |edit| edit::place_entity(edit, class, origin).map(drop))
}

fn origin_under_pointer(editor: &mut Editor, class: &str) -> Outcome<DVec3> {
    if editor.now.is_none() {
        return Err("too few arguments; write `place CLASS X Y Z`".into());
    }
    Ok(editor.resting_offset(&editor.pointer(), objects::class_bounds(editor.game(), class)))
}

fn make(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let class = arguments.word()?;
    arguments.end()?;
    make_class(editor, &class)
}

fn make_class(editor: &mut Editor, class: &str) -> Outcome {
    editor.edit(&format!("Make {class}"), |edit| edit::make_entity(edit, class).map(drop))
}

fn set(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    // A vector is usually typed without its quotes.
    let (key, value) = (arguments.word()?, arguments.rest()?);
    editor.edit(&format!("Set {key}"), |edit| {
        let game = edit.game;
        let first = edit.selection.owners(&edit.document)[0];
        let old_name = links::name(game, &edit.document[first]).map(str::to_owned);
        // A definition may be wrong about a key, so this command is the way past the inspector.
        if let Err(refusal) = values::check(&edit.document, game, first, &key, &value) {
            edit.note(format!("{key}: {refusal}"));
        }
        edit::set_key(edit, &key, &value)?;
        let is_stranded = |old: &String| {
            links::is_name_key(game, &key) && links::stranded(&edit.document, game, old) > 0
        };
        if let Some(old) = old_name.filter(is_stranded) {
            let line = format!("retarget {} {}", quote(&old), quote(&value));
            edit.note(format!("links still lead to {old}; `{line}` has them follow"));
        }
        Ok(())
    })
}

fn unset(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let key = arguments.word()?;
    arguments.end()?;
    editor.edit(&format!("Remove {key}"), |edit| edit::remove_key(edit, &key))
}

fn flag(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word()?;
    let is_on = arguments.keyword("on") || !arguments.keyword("off");
    arguments.end()?;
    editor.edit(&format!("Set {name}"), |edit| {
        let selection = edit.selection.clone();
        // One name can be a different bit in each selected class.
        for id in selection.owners(&edit.document) {
            let class = edit.document[id].class();
            let named = edit
                .game
                .definitions
                .class(class)
                .and_then(|class| class.flag(&name))
                .map(|flag| flag.mask);
            let mask =
                name.parse().ok().or(named).ok_or_else(|| format!("{class} has no flag {name}"))?;
            edit.selection = Selection::of([id]);
            edit::set_flags(edit, mask, is_on)?;
        }
        edit.selection = selection;
        Ok(())
    })
}
