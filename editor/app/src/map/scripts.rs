//! A map's id Tech 4 scripts: keeping the preview and the checks supplied, and finding names in them.

use std::ops::Range;

use jamb_document::{EntityId, links};
use jamb_sim::idtech4::{calls_function, new_script};
use jamb_tools::Outcome;
use jamb_tools::action::TimelineAction;
use jamb_tools::features::entity::script_names::entity_mentions;

use super::open_map::OpenMap;

/// A file's name without its folders.
pub fn short_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

impl OpenMap {
    pub fn has_scripts(&self) -> bool {
        self.game().profile.has_scripts()
    }

    /// Collects a finished compilation, and starts one that is due.
    pub fn update_scripts(&mut self) {
        let editor = &self.workbench.editor;
        let document = &editor.history().current().document;
        match self.scripts.update(document, editor.game(), &self.wake) {
            Ok(true) => self.use_compiled_scripts(),
            Ok(false) => {}
            Err(error) => self.warn(error.to_string()),
        }
        if !self.scripts.is_busy() && std::mem::take(&mut self.runs_when_compiled) {
            let outcome = self.workbench.apply(TimelineAction::RunLevel);
            self.workbench.editor.report(outcome);
            (self.wake)();
        }
    }

    fn use_compiled_scripts(&mut self) {
        self.workbench.preview.set_scripts(self.scripts.for_preview().cloned());
        self.checks.follow_scripts(&self.workbench.editor, &self.scripts);
        (self.wake)();
        let Some(error) = self.scripts.saved().and_then(|saved| saved.error()) else { return };
        let has_earlier = self.scripts.for_preview().is_some_and(|it| it.program.is_some());
        let fate = if has_earlier { " The preview keeps the last good script." } else { "" };
        let file = short_name(&error.file);
        self.warn(format!("{file}:{}: {}.{fate}", error.line(), error.message));
    }

    pub fn run_when_compiled(&mut self) {
        self.runs_when_compiled = true;
    }

    /// Writes the same-name script, and has the worldspawn call it.
    pub fn create_script(&mut self) -> Outcome {
        if let Some(script) = self.scripts.main() {
            return Err(format!("the map already has {}", short_name(script.name())).into());
        }
        let name = self.name();
        let (text, function) = new_script(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem));
        self.scripts.create(&text).map_err(|error| error.to_string())?;
        self.workbench.editor.edit("Call the script", |edit| {
            let world = edit.document.world();
            Ok(edit.document.update_entity(world, |world| {
                // The game calls every key that starts so, and one that is there must go on working.
                let numbered = (1..).map(|number| format!("call{number}"));
                let mut keys = std::iter::once("call".to_owned()).chain(numbered);
                let key = keys.find(|key| world.get(key).is_none_or(|old| old == function));
                world.set(&key.expect("numbers never run out"), &function)
            })?)
        })
    }

    /// The functions that an entity calls, then each `$name` of it, by file name and bytes.
    pub fn script_places_of(&self, id: EntityId) -> Vec<(String, Range<usize>)> {
        let entity = &self.editor().document()[id];
        let game = self.game();
        let scripts = &self.scripts;
        let calls = entity
            .properties()
            .iter()
            .filter(|it| calls_function(&game.profile, entity.class(), it.key()));
        let functions = calls.filter_map(|call| {
            let program = scripts.program()?;
            let place = program.function(program.find_function(call.value())?).place;
            Some((program.sources.file(place).name.clone(), place.bytes()))
        });
        let name = links::name(game, entity);
        let mentions =
            scripts.sources().iter().filter(|source| source.belongs_to_map).flat_map(|source| {
                let own =
                    entity_mentions(&source.text).filter(|(_, mentioned)| Some(*mentioned) == name);
                own.map(|(bytes, _)| (source.name.clone(), bytes))
            });
        functions.chain(mentions).collect()
    }

    /// The map's own scripts that hold `$name`.
    pub fn scripts_mentioning(&self, name: &str) -> Vec<String> {
        let own = self.scripts.sources().iter().filter(|source| source.belongs_to_map);
        let mentioning = own.filter(|it| entity_mentions(&it.text).any(|(_, other)| other == name));
        mentioning.map(|source| source.name.clone()).collect()
    }

    /// As if it were typed: the scripts are left to be saved.
    pub fn rename_in_scripts(&mut self, old: &str, new: &str) -> Outcome {
        let files = self.scripts_mentioning(old);
        let written = format!("${new}");
        if !files.is_empty() && entity_mentions(&written).next().is_none_or(|(_, name)| name != new)
        {
            return Err(
                format!("a script cannot write {written}; use letters, digits and _").into()
            );
        }
        for name in files {
            let file = self.scripts.open(&name).filter(|file| !file.is_read_only());
            let file = file.ok_or_else(|| format!("{} is read-only", short_name(&name)))?;
            let places = entity_mentions(&file.text).filter(|(_, other)| *other == old);
            for bytes in Vec::from_iter(places.map(|(bytes, _)| bytes)).into_iter().rev() {
                file.text.replace_range(bytes, &written);
            }
            self.scripts.text_changed();
        }
        Ok(())
    }

    /// Whether this key of the selected entities names a script function.
    pub fn is_call_key(&self, key: &str) -> bool {
        let document = self.editor().document();
        let profile = &self.game().profile;
        let calls = |id: &EntityId| calls_function(profile, document[*id].class(), key);
        calls_function(profile, "worldspawn", key)
            && self.editor().selection().owners(document).iter().all(calls)
    }

    /// The functions that a `call` key can name.
    pub fn callable_functions(&self) -> Vec<String> {
        let functions = self.scripts.program().into_iter().flat_map(|it| it.callable_functions());
        functions.map(|function| function.name.clone()).collect()
    }
}
