//! The manual's table of events says what the simulation does with each.

use std::fs;
use std::path::Path;

use jamb_script::{Event, Receiver, Type, built_in_events};
use jamb_sim::LogKind;

use super::{map, start};

const HEADER: &str = "| Sent to | Simulated | Logged |\n|---|---|---|\n";

/// Sends the event to something that answers it, and looks for its line in the log.
fn is_logged(event: &Event, receiver: Receiver) -> bool {
    let (subject, class) = match receiver {
        Receiver::System => ("sys", "func_static"),
        Receiver::Player => ("$player1", "info_player_start"),
        Receiver::Entity => ("$it", "func_static"),
        Receiver::Mover => ("$it", "func_mover"),
        Receiver::Door => ("$it", "func_door"),
        Receiver::HingedDoor => ("$it", "atdm:mover_door"),
        Receiver::Light => ("$it", "light"),
        Receiver::Trigger => ("$it", "trigger_multiple"),
        Receiver::Animated | Receiver::Actor | Receiver::Ai => ("$it", "monster_imp"),
        Receiver::Weapon | Receiver::Special => ("$it", "something_else"),
    };
    let arguments = event.parameters.iter().map(|parameter| match parameter.kind {
        Type::Float => "1",
        Type::Vector => "'1 1 1'",
        Type::Text => "\"text\"",
        _ => "$world",
    });
    let script = format!(
        "void main() {{ {subject}.{}( {} ); }}",
        event.name,
        arguments.collect::<Vec<_>>().join(", ")
    );
    let mut simulation = start("darkmod", &map(&format!("worldspawn world\n{class} it")), &script);
    assert!(super::engine(&simulation).failure().is_none(), "{script}");
    simulation.advance_to(16);
    let call = format!("{}(", event.name);
    simulation.take_log().any(|entry| {
        matches!(entry.kind, LogKind::Note(text) if text.trim_start_matches("player1: ").trim_start_matches("sys.").starts_with(&call))
    })
}

#[test]
fn the_manual_lists_each_event_as_simulated_or_logged() {
    let mut table = HEADER.to_owned();
    for receiver in Receiver::ALL {
        let events = built_in_events().iter().filter(|event| event.receivers.contains(&receiver));
        let (logged, simulated): (Vec<_>, Vec<_>) =
            events.partition(|event| is_logged(event, receiver));
        let names = |events: Vec<&Event>| {
            events.iter().map(|event| format!("`{}` ", event.name)).collect::<String>()
        };
        table += &format!("| {} | {}| {}|\n", receiver.title(), names(simulated), names(logged));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/scripts.md");
    let manual = fs::read_to_string(&path).unwrap();
    let current = format!("{}{table}", manual.split_once(HEADER).unwrap().0);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(
            manual == current,
            "docs/scripts.md is out of date; run this test with UPDATE_DOCS=1"
        );
    }
}
