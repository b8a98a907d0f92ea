//! A map's list of WADs: its problems, the edits on it, and what an export makes of it.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::materials::Image;
use jamb_assets::profile::Profile;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::export::{Export, Part};
use jamb_document::{Document, Selection, State, wads};
use jamb_formats::map::Dialect;
use jamb_formats::wad::{self, Colours};
use tempfile::TempDir;

use crate::fixture::{Checked, brush, entity};

/// A map of one brush for each texture, in a game with three WADs.
fn open(game: &str, keys: &[(&str, &str)], textures: &[&str]) -> (TempDir, Checked) {
    let root = TempDir::new().unwrap();
    std::fs::create_dir_all(root.path().join("id1/maps")).unwrap();
    for (name, textures) in [
        ("bright", &["wall", "+1lamp"][..]),
        ("dark", &["wall"]),
        ("more", &["wall", "floor", "+0lamp"]),
    ] {
        let image = Image::from_fn(16, 16, |_, _| [0, 0, 0, 255]);
        let miptex =
            |name: &&str| (name.to_string(), wad::miptex(name, &image, [16; 2], Colours::Own));
        let bytes = wad::write(&Vec::from_iter(textures.iter().map(miptex)), Colours::Own);
        std::fs::write(root.path().join(format!("id1/{name}.wad")), bytes).unwrap();
    }
    let brushes =
        (0..).zip(textures).map(|(x, name)| brush([x * 16, 0, 0, x * 16 + 8, 8, 8], name));
    let text = entity("worldspawn", keys, &String::from_iter(brushes)).replace(" 0 0 0\n", "\n");
    let document = Document::from_bytes(text.as_bytes()).unwrap();
    let game =
        Game::load(Profile::built_in(game).unwrap(), &[root.path().join("id1")], &[]).unwrap();
    game.materials.set_wads(wads::key(&document), Some(&root.path().join("id1/maps/a.map")));
    let checked = Checked::new(Arc::new(game), document);
    (root, checked)
}

/// The key after an edit with every brush selected.
fn key_after(map: &Checked, change: impl FnOnce(&mut Edit<'_>) -> Outcome) -> Outcome<String> {
    let selection = Selection::of(map.document.primitives().map(|(id, _)| id));
    let state = State { document: map.document.clone(), selection };
    let mut edit = Edit::new(&map.game, &state);
    change(&mut edit)?;
    Ok(wads::key(&edit.finish()?.0.document).to_owned())
}

/// With `ROOT` for the folder that holds the game.
fn exported_key(root: &TempDir, map: &Checked) -> String {
    let export = Export::new(&map.document, &map.game, &Part::Whole, None).unwrap();
    let world = &export.document[export.document.world()];
    assert_eq!(world.get("_wad"), None);
    world.get("wad").unwrap().replace(&root.path().to_str().unwrap().replace('\\', "/"), "ROOT")
}

#[test]
fn an_unlisted_wad_is_a_problem_whose_fix_changes_no_look() {
    for (game, fixed_key) in
        [("quake", "../more.wad;dark.wad"), ("halflife", "dark.wad;../more.wad")]
    {
        let (_root, map) = open(game, &[("wad", "dark.wad")], &["wall", "FLOOR", "clip"]);
        assert!(map.the("missing-wad").message.contains("1 texture of more.wad"));
        assert_eq!(map.the("missing-wad").objects.len(), 1);
        let fixed = map.fixed("missing-wad");
        assert_eq!(wads::key(&fixed.document), fixed_key);
        assert!(!fixed.codes().contains(&"missing-wad"));
    }
}

#[test]
fn a_wad_that_is_not_found_is_only_removed_when_no_texture_is_missing() {
    let (_root, whole) = open("quake", &[("_wad", "gone.wad;dark"), ("wad", "old.wad")], &["wall"]);
    let fixed = whole.fixed("missing-wad").document;
    assert_eq!(fixed[fixed.world()].get("_wad"), Some("dark"));
    let (_root, lacking) = open("quake", &[("wad", "gone.wad;dark")], &["wall", "roof"]);
    assert!(lacking.the("missing-wad").fix.is_none());
}

#[test]
fn using_a_texture_lists_its_wad_and_other_edits_leave_the_list_alone() {
    let (_root, map) = open("quake", &[], &["wall"]);
    let paint =
        |name: &str| key_after(&map, |edit| edit::apply_material(edit, name.into())).unwrap();
    assert_eq!(paint("floor"), "../more.wad");
    assert_eq!(paint("brick"), "");
    let shift = jamb_geometry::Transform::translation(glam::DVec3::X * 16.0);
    assert_eq!(key_after(&map, |edit| edit::transform(edit, &shift)).unwrap(), "");
}

#[test]
fn wads_are_added_removed_and_moved_without_respelling_the_others() {
    let (root, map) = open("quake", &[("wad", "C:\\q\\DARK.wad;gone.wad")], &["wall"]);
    let after = |change: &dyn Fn(&mut Edit<'_>) -> Outcome| {
        key_after(&map, change).unwrap_or_else(|refusal| refusal.to_string())
    };
    let more = root.path().join("id1/more.wad").display().to_string();
    assert_eq!(after(&|it| edit::add_wad(it, &more)), "C:\\q\\DARK.wad;gone.wad;../more.wad");
    assert!(after(&|it| edit::add_wad(it, "dark")).contains("already lists"));
    assert!(after(&|it| edit::add_wad(it, "none.wad")).contains("none.wad is not"));
    assert_eq!(after(&|it| edit::remove_wad(it, "dark")), "gone.wad");
    assert_eq!(after(&|it| edit::move_wad(it, "2", 1)), "gone.wad;C:\\q\\DARK.wad");
    assert!(after(&|it| edit::move_wad(it, "gone", 3)).contains("1 to 2"));
    assert!(after(&|it| edit::remove_wad(it, "more")).contains("lists no WAD more"));
}

#[test]
fn an_export_names_each_wad_by_its_whole_path() {
    let keys = [("_wad", "GFX\\dark.wad;gone.wad;bright")];
    let (root, map) = open("quake", &keys, &["wall", "floor"]);
    assert_eq!(
        exported_key(&root, &map),
        "ROOT/id1/more.wad;ROOT/id1/dark.wad;ROOT/id1/bright.wad"
    );
    // The compiler may find the WAD that has the missing texture.
    let (root, map) = open("quake", &keys, &["roof"]);
    assert_eq!(exported_key(&root, &map), "ROOT/id1/dark.wad;gone.wad;ROOT/id1/bright.wad");
}

#[test]
fn a_long_list_is_cut_to_the_wads_that_give_a_texture_or_a_frame() {
    let key = "dark;".repeat(60) + "more;bright";
    let (root, map) = open("quake", &[("wad", &key)], &["+0lamp"]);
    assert_eq!(exported_key(&root, &map), "ROOT/id1/more.wad;ROOT/id1/bright.wad");
}

#[test]
fn an_export_of_valve_faces_says_so_for_sdhlt() {
    let (_root, map) = open("halflife", &[], &["wall"]);
    let valve =
        Export::new(&map.document, &map.game, &Part::Whole, Some(Dialect::Valve220)).unwrap();
    let text = String::from_utf8(valve.to_bytes()).unwrap().replace("\"mapversion\" \"220\"\n", "");
    let unmarked = Document::from_bytes(text.as_bytes()).unwrap();
    let export = Export::new(&unmarked, &map.game, &Part::Whole, None).unwrap();
    assert_eq!(export.document[export.document.world()].get("mapversion"), Some("220"));
}
