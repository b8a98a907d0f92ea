//! What a map asks of its scripts. Their files are found and read elsewhere.

use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_script::{Compilation, Conventions, Request, ScriptText, compile};

use super::keys::Keys;

/// The values of the map's `call` keys: all of it that its scripts' compilation depends on.
pub fn called_functions(document: &Document) -> Vec<String> {
    let mut calls = Vec::new();
    for (_, entity) in document.entities() {
        calls.extend(keys_of(entity).with_prefix("call").map(|(_, function)| function.to_owned()));
    }
    calls
}

/// `read` gives the file at a game path, for includes and the game's own scripts.
pub fn compile_scripts(
    profile: &Profile,
    calls: &[String],
    script: Option<ScriptText>,
    read: &dyn Fn(&str) -> Option<ScriptText>,
) -> Compilation {
    let conventions = Conventions {
        prefix: profile.scripts.prefix.clone(),
        engine_declares_events: profile.scripts.engine_declares_events,
    };
    compile(Request { conventions: &conventions, script, calls, read })
}

pub(super) fn keys_of(entity: &jamb_document::Entity) -> Keys {
    entity.properties().iter().map(|property| (property.key(), property.value())).collect()
}

/// The text of a first script for a map, and the value of the worldspawn's `call` key that starts it.
pub fn new_script(map_name: &str) -> (String, String) {
    let as_name = |character: char| if character.is_ascii_alphanumeric() { character } else { '_' };
    let namespace = format!("map_{}", map_name.chars().map(as_name).collect::<String>());
    let text = format!(
        "namespace {namespace} {{\n\n// The worldspawn's call key starts this in the first frame.\n\
         void main() {{\n\tsys.println( \"{namespace} has started\" );\n}}\n\n}}\n"
    );
    (text, format!("{namespace}::main"))
}
