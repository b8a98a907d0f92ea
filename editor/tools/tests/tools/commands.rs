use std::collections::{BTreeMap, BTreeSet};

use jamb_tools::command::{quote, split_words};
use jamb_tools::keymap::Keymap;

use crate::mapper::*;

#[test]
fn every_command_has_its_own_name_and_keys_and_says_what_it_does() {
    let table = Mapper::new("").table;
    let mut names = BTreeSet::new();
    for about in table.entries().map(|entry| entry.about()) {
        assert!(names.insert(about.name) && about.help.ends_with('.'), "{}", about.name);
    }
    let (keymap, problems) = Keymap::new(&table, &BTreeMap::new());
    assert_eq!((keymap.clashes(&table), problems), (vec![], vec![]));
}

#[test]
fn words_keep_their_backslashes_and_survive_quoting() {
    let words = ["set", "two words", "c:\\maps\\", "#1", "", "it's", "say \"hi\""];
    assert_eq!(split_words(&format!("{} # why", words.map(quote).join("  "))).unwrap(), words);
}

#[test]
fn a_bad_line_says_why_and_changes_nothing() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64");
    let before = mapper.text();
    let cases = [
        ("translate 1 2", "write `translate X Y Z`"),
        ("translate 1 2 3 4", "`4` is one word too many"),
        ("translate 1 2 nan", "`nan` is not a number"),
        ("rotate w 90", "not an axis"),
        ("box 0 0 0 64 64 0", "enclose nothing"),
        ("hollow 32", "no room inside"),
        ("select brush 0 1", "there is no brush 1"),
        ("select some", "select all"),
        ("make light", "point entity"),
        ("fly", "there is no command `fly`"),
        ("redo", "nothing to redo"),
    ];
    for (line, reason) in cases {
        assert!(mapper.refusal_of(line).contains(reason), "{line}: {}", mapper.refusal_of(line));
        assert_eq!(mapper.text(), before);
    }
}

#[test]
fn turns_go_about_the_centre_unless_told() {
    let mut mapper = Mapper::new("box 0 0 0 64 16 8; rotate z 90");
    assert_eq!(mapper.boxes(), [bounds([24, -24, 0], [40, 40, 8])]);
    mapper.run(
        "undo; rotate z 90 about 0 0 0; flip y about 0 0 0; translate 0,5 0 0; translate 0.5 0 0",
    );
    assert_eq!(mapper.boxes(), [bounds([-15, -64, 0], [1, 0, 8])]);
}

#[test]
fn subtracting_carves_what_is_cut_and_removes_the_cutter() {
    let mut mapper =
        Mapper::new("box 0 0 0 256 16 128; box 0 16 0 8 32 8; box 96 -8 0 160 16 96; subtract");
    assert_eq!(mapper.boxes().len(), 4);
    mapper.run("undo; undo; undo; undo");
    assert_eq!(mapper.text(), Mapper::new("").text());
}

#[test]
fn a_quick_run_of_nudges_is_one_step_and_follows_the_view() {
    let mut mapper = Mapper::new("box 0 0 0 16 16 16; camera 0 0 0 170 10");
    for key in ["Up", "Up", "Right", "PageUp"] {
        mapper.press_key(key);
    }
    assert_eq!((mapper.boxes(), mapper.steps()), (vec![bounds([-32, 16, 16], [-16, 32, 32])], 2));
    mapper.wait(2.0);
    mapper.press_key("Down");
    assert_eq!(mapper.steps(), 3);
}

#[test]
fn any_word_is_read_back_as_it_was_quoted() {
    use jamb_tools::command::{quote, split_words};
    let words = ["", "a b", "#1", "'", "\"", "Al's \"big\" map", "a\"b", "C:\\maps\\"];
    assert_eq!(split_words(&words.map(quote).join(" ")).unwrap(), words);
}
