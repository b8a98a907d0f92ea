//! Doom 3 and The Dark Mod: recordings, rules that were only read, checks, the sample and the manual.

mod checks;
mod classes;
mod manual;
mod recordings;
mod rules;
mod sample;

use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_script::ScriptText;
use jamb_sim::idtech4::{called_functions, compile_scripts, console_line};
use jamb_sim::{Level, Simulation};

/// A map from lines of `class name key=value ...`, where `,` in a value is a space. The first line is
/// the worldspawn's. The word `brush` gives an entity a slab 64 by 8 by 96 about its origin.
fn map(entities: &str) -> Document {
    let mut text = "Version 2\n".to_owned();
    for line in entities.lines() {
        let mut words = line.split_whitespace();
        text += &format!(
            "{{\n\"classname\" \"{}\"\n\"name\" \"{}\"\n",
            words.next().unwrap(),
            words.next().unwrap()
        );
        for (key, value) in words.filter_map(|word| word.split_once('=')) {
            text += &format!("\"{key}\" \"{}\"\n", value.replace(',', " "));
        }
        if line.ends_with(" brush") {
            let planes =
                ["1 0 0 -32", "-1 0 0 -32", "0 1 0 -4", "0 -1 0 -4", "0 0 1 -48", "0 0 -1 -48"];
            let faces = planes.map(|plane| {
                format!("( {plane} ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"textures/jamb/iron\" 0 0 0\n")
            });
            text += &format!("{{\nbrushDef3\n{{\n{}}}\n}}\n", faces.concat());
        }
        text += "}\n";
    }
    Document::from_bytes(text).unwrap()
}

fn compile(game: &Game, document: &Document, script: &str) -> jamb_script::Compilation {
    let script = ScriptText { name: "test.script".to_owned(), text: script.into() };
    compile_scripts(&game.profile, &called_functions(document), Some(script), &|_| None)
}

fn start(game: &str, document: &Document, script: &str) -> Simulation {
    let game = Game::built_in(game).unwrap();
    Simulation::new(Arc::new(
        Level::compile(document, &game).with_scripts(compile(&game, document, script)),
    ))
}

fn engine(simulation: &Simulation) -> &dyn jamb_sim::ScriptState {
    simulation.scripts().unwrap()
}

/// The console lines up to `time_ms` that have not been taken yet, with `|` between them.
fn console(simulation: &mut Simulation, time_ms: i32) -> String {
    simulation.advance_to(time_ms);
    let lines: Vec<_> = simulation.take_log().filter_map(|entry| console_line(&entry)).collect();
    lines.join("|").replace('\t', " ")
}
