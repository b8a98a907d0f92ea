//! Scripts written for a released version get the answers that it gave.

use crate::shell::Shell;

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/0.1.0");

fn released(name: &str) -> String {
    std::fs::read_to_string(format!("{RELEASE}/{name}")).unwrap()
}

#[test]
fn a_released_map_and_run_give_the_same_report_and_trace() {
    let shell = Shell::new();
    for name in ["keep.map", "keep.jamb.toml", "castle.toml", "swing.events"] {
        shell.write(name, released(name));
    }
    let trace = shell.ok("simulate keep.map --events swing.events --until 2000");
    assert_eq!(trace, released("swing.csv"));
    assert_holds(&shell.json("info keep.map"), &released("info.json").parse().unwrap());
    shell.ok("edit keep.map -o again.map");
    assert_eq!(shell.read("again.map"), released("keep.map"));
}

/// A report may gain fields, and keeps those that it had.
#[track_caller]
fn assert_holds(new: &serde_json::Value, old: &serde_json::Value) {
    if let Some(fields) = old.as_object() {
        fields.iter().for_each(|(key, old)| assert_holds(&new[key], old));
    } else if let (Some(new), Some(old)) = (new.as_array(), old.as_array()) {
        assert_eq!(new.len(), old.len());
        new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old));
    } else {
        assert_eq!(new, old);
    }
}
