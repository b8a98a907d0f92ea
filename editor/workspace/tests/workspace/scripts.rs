//! A map's scripts as they are typed, saved, and changed by other programs.

use std::path::PathBuf;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_workspace::{MapScripts, SaveError, compile_map_scripts, compile_script_file};
use tempfile::{TempDir, tempdir};

use crate::{PATIENCE, document, put, text, waker};

struct Desk {
    folder: TempDir,
    path: PathBuf,
    game: Arc<Game>,
    scripts: MapScripts,
}

impl Desk {
    fn with(script: impl AsRef<[u8]>) -> Self {
        let folder = tempdir().unwrap();
        let path = put(folder.path(), "maps/a.script", script);
        let scripts = MapScripts::beside(&path.with_extension("map")).0;
        Self { folder, path, game: Arc::new(Game::built_in("doom3").unwrap()), scripts }
    }

    fn replace(&mut self, file: &str, old: &str, new: &str) {
        let name = self.path.with_file_name(file).display().to_string();
        let file = self.scripts.open(&name).unwrap();
        file.text = file.text.replace(old, new);
        self.scripts.text_changed();
    }

    /// The functions that the preview has, and the codes of the problems.
    fn settle(&mut self) -> (String, Vec<&'static str>) {
        let ((wake, woken), map) = (waker(), document(""));
        self.scripts.update(&map, &self.game, &wake).unwrap();
        while self.scripts.is_busy() {
            woken.recv_timeout(PATIENCE).unwrap();
            self.scripts.update(&map, &self.game, &wake).unwrap();
        }
        let program = self.scripts.for_preview().unwrap().program.as_ref().unwrap();
        let functions: Vec<_> = program.callable_functions().map(|it| it.name.as_str()).collect();
        (functions.join(" "), self.scripts.problems().iter().map(|it| it.code).collect())
    }
}

#[test]
fn typing_is_checked_saving_is_run_and_an_error_keeps_the_last_good_program() {
    let mut desk = Desk::with("void one() {}");
    assert_eq!(desk.settle(), ("one".into(), vec![]));
    desk.replace("a.script", "one() {", "two() { $ghost.hide();");
    assert_eq!(desk.settle(), ("one".into(), vec!["script-missing-entity"]));
    desk.scripts.save().unwrap();
    assert_eq!(desk.settle().0, "two");

    std::fs::write(&desk.path, "void three() { oops; }").unwrap();
    desk.scripts.follow_disk();
    assert_eq!(desk.settle(), ("two".into(), vec!["unknown_value"]));
    assert!(desk.scripts.saved().unwrap().error().is_some() && !desk.scripts.is_modified());
}

#[test]
fn an_included_file_is_checked_as_it_is_typed_and_saved_with_the_rest() {
    let mut desk = Desk::with("#include \"maps/b.script\"");
    let included = put(desk.folder.path(), "maps/b.script", "void one() {}");
    desk.settle();
    desk.replace("b.script", "one() {", "two() { sys.wait( 0 );");
    assert_eq!(desk.settle(), ("one".into(), vec!["script-never-wakes"]));
    desk.scripts.save().unwrap();
    assert_eq!(desk.settle().0, "two");
    assert_eq!(text(included), "void two() { sys.wait( 0 );}");
}

#[test]
fn saving_keeps_the_encoding_and_the_line_ends_of_untouched_lines() {
    let mut desk = Desk::with(b"// caf\xE9\r\n// lone\nvoid one() {}\r\n// last\n");
    desk.replace("a.script", "one() {}", "two() {\n}");
    desk.scripts.save().unwrap();
    let expected = b"// caf\xE9\r\n// lone\nvoid two() {\r\n}\r\n// last\n";
    assert_eq!(std::fs::read(&desk.path).unwrap(), expected);
}

#[test]
fn neither_side_of_a_conflict_is_lost_unasked() {
    for (keeps_mine, survivor) in [(true, "mine"), (false, "theirs")] {
        let mut desk = Desk::with("void one() {}");
        desk.replace("a.script", "one", "mine");
        std::fs::write(&desk.path, "void theirs() {}").unwrap();
        desk.scripts.follow_disk();
        assert!(matches!(desk.scripts.save(), Err(SaveError::ChangedOutside(_))));
        assert_eq!(desk.scripts.main().unwrap().text, "void mine() {}");
        assert_eq!(text(&desk.path), "void theirs() {}");

        desk.scripts.resolve(&desk.path.display().to_string(), keeps_mine).unwrap();
        assert_eq!(desk.settle().0, survivor);
        assert_eq!(text(&desk.path), desk.scripts.main().unwrap().text);
    }
}

#[test]
fn the_script_follows_its_map_to_a_new_name_but_spares_a_script_that_is_there() {
    let mut desk = Desk::with("void one() {}");
    desk.scripts.move_beside(&desk.path.with_file_name("b.map"));
    desk.scripts.save().unwrap();
    assert_eq!(text(desk.path.with_file_name("b.script")), "void one() {}");

    let taken = put(desk.folder.path(), "maps/c.script", "void other() {}");
    desk.scripts.move_beside(&taken.with_extension("map"));
    assert!(desk.scripts.save().is_err() && desk.scripts.main().unwrap().has_conflict());
    assert_eq!(text(taken), "void other() {}");
}

#[test]
fn restored_text_does_not_overwrite_what_was_written_meanwhile() {
    for (on_disk, survivor) in [("one", "mine"), ("theirs", "theirs")] {
        let mut desk = Desk::with("void one() {}");
        desk.replace("a.script", "one", "mine");
        std::fs::write(&desk.path, format!("void {on_disk}() {{}}")).unwrap();
        let mut later = MapScripts::beside(&desk.path.with_extension("map")).0;
        desk.scripts.unsaved_texts().into_iter().for_each(|script| later.restore(script));

        let main = later.main().unwrap();
        assert_eq!((&*main.text, main.has_conflict()), ("void mine() {}", survivor == "theirs"));
        assert_eq!(later.save().is_ok(), survivor == "mine");
        assert_eq!(text(&desk.path), format!("void {survivor}() {{}}"));
    }
}

#[test]
fn a_script_that_cannot_be_read_is_not_replaced_by_a_new_one() {
    let too_large = vec![b' '; (16 << 20) + 1];
    let mut desk = Desk::with(&too_large);
    assert!(desk.scripts.main().is_none() && desk.scripts.create("void main() {}").is_err());
    assert!(std::fs::read(&desk.path).unwrap() == too_large);
}

#[test]
fn scripts_are_found_beside_the_map_and_in_its_mod_folder() {
    let (game, folder) = (Game::built_in("doom3").unwrap(), tempfile::tempdir().unwrap());
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    };
    let document = jamb_document::Document::from_bytes(
        "{\n\"classname\" \"worldspawn\"\n\"call\" \"far::go\"\n}\n",
    )
    .unwrap();
    let far = write("script/far.script", "namespace far { void go() {} }");
    let functions = |map: &str| {
        let compilation =
            compile_map_scripts(&game, &document, Some(&folder.path().join(map)), None).unwrap();
        compilation
            .program
            .unwrap()
            .callable_functions()
            .map(|function| function.name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(functions("maps/game/a.map"), ["far::go"]);
    write("maps/game/a.script", "#include \"maps/game/b.script\"\nvoid own() {}");
    write("maps/game/b.script", "void shared() {}");
    assert_eq!(functions("maps/game/a.map"), ["shared", "own", "far::go"]);

    write("script/doom_main.script", "#include \"script/far.script\"");
    assert!(compile_script_file(&game, &far).unwrap().problems.is_empty());
    let absent =
        compile_map_scripts(&game, &document, None, Some(&folder.path().join("none.script")));
    assert!(absent.unwrap_err().to_string().contains("none.script"));
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::built_in("doom3").unwrap());
    let path = folder.path().join("Кафе.SCRIPT");
    let clean = "// café\n#define LONG 1 + \\\n2\nvoid go() {\n\tsys.wait( LONG + oops );\n}";
    let utf16 = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let stored: [Vec<u8>; 5] = [
        clean.into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{clean}").into(),
        clean.chars().map(|character| character as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in stored {
        std::fs::write(&path, bytes).unwrap();
        let problems = compile_script_file(&game, &path).unwrap().problems;
        assert_eq!((problems[0].kind.code(), problems[0].line()), ("unknown_value", 5));
    }
}

#[cfg(unix)]
#[test]
fn a_script_that_links_to_another_kind_of_file_is_not_written_through() {
    let folder = tempfile::tempdir().unwrap();
    for (target, is_written) in [(".profile", false), ("shared.script", true)] {
        let map = folder.path().join(format!("{is_written}.map"));
        std::os::unix::fs::symlink(target, map.with_extension("script")).unwrap();
        let created = MapScripts::beside(&map).0.create("void main() {}");
        assert_eq!(
            (created.is_ok(), folder.path().join(target).exists()),
            (is_written, is_written)
        );
    }
}
