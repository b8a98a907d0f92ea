//! Unsaved work outlives a kill and a panic, and is offered only once its editor has gone.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use jamb_workspace::{Autosaves, Home, MapFile, Recovered, Snapshot};
use tempfile::tempdir;

use crate::{PATIENCE, document, map_text, names_in, put, text, waker};

const NEVER: Duration = Duration::from_secs(3600);

fn snapshot(message: &str) -> Snapshot {
    Snapshot { document: document(message), file: None, game: "padman".into(), scripts: Vec::new() }
}

/// Waits, because a test that starts a program shares every lock with it for an instant.
pub fn wait_for_recovered(home: &Home, count: usize) -> Vec<Recovered> {
    let start = std::time::Instant::now();
    loop {
        let found = Recovered::find(home);
        if found.len() >= count || start.elapsed() > PATIENCE {
            assert_eq!(found.len(), count);
            return found;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn running_editors_keep_their_work_apart_and_a_saved_map_leaves_nothing() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    let [first, second] = [(); 2].map(|()| Autosaves::new(&home, NEVER, waker().0).start());
    let path = std::path::absolute("/карты/a.map").unwrap();
    let file = MapFile::of_loaded(&path, &document("saved"));
    first.keep(Snapshot { file: Some(file), ..snapshot("first") });
    second.keep(snapshot("second"));
    assert!(first.flush() && second.flush());
    assert!(Recovered::find(&home).is_empty());

    second.clear();
    drop((first, second));
    let recovered = wait_for_recovered(&home, 1).remove(0);
    assert_eq!(text(recovered.map_file()), map_text("first"));
    assert_eq!(
        (recovered.file.as_ref().map(|file| file.path().to_owned()), recovered.game.as_deref()),
        (Some(path), Some("padman"))
    );
    assert!(Recovered::find(&home).is_empty());
    recovered.discard().unwrap();
    assert_eq!(names_in(&home.recovery_folders()[0]), [""; 0]);
}

#[test]
fn an_unwritable_folder_warns_once_and_another_is_used() {
    let folder = tempdir().unwrap();
    put(folder.path(), "recovery", "a file where the folder should be");
    let home = Home::at(folder.path());
    let (wake, woken) = waker();
    let autosave = Autosaves::new(&home, Duration::ZERO, wake).start();
    autosave.keep(snapshot("older"));
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(autosave.take_warning().unwrap().contains("instead"));
    autosave.keep(snapshot("newest"));
    assert!(autosave.flush());
    assert_eq!(autosave.take_warning(), None);
    drop(autosave);
    assert_eq!(text(wait_for_recovered(&home, 1)[0].map_file()), map_text("newest"));
    std::fs::remove_dir_all(&home.recovery_folders()[1]).unwrap();
}

/// Runs itself again as the editor, which panics on a thread and is then killed.
#[test]
fn work_outlives_a_panic_and_a_kill() {
    const AS_EDITOR: &str = "JAMB_TEST_AS_EDITOR";
    if std::env::var_os(AS_EDITOR).is_some() {
        let autosaves = Autosaves::new(&Home::locate(), NEVER, waker().0);
        autosaves.flush_on_panic();
        let autosave = autosaves.start();
        autosave.keep(snapshot("unnamed"));
        std::thread::spawn(|| panic!("a bug in the editor")).join().unwrap_err();
        std::thread::sleep(PATIENCE);
        std::process::exit(1);
    }
    let folder = tempdir().unwrap();
    let mut editor = Command::new(std::env::current_exe().unwrap())
        .args(["work_outlives_a_panic_and_a_kill", "--nocapture"])
        .envs([(AS_EDITOR, folder.path()), ("JAMB_HOME", folder.path())])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(editor.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("a bug in the editor")));
    let home = Home::at(folder.path());
    assert!(Recovered::find(&home).is_empty());
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(text(wait_for_recovered(&home, 1)[0].map_file()), map_text("unnamed"));
}

#[test]
fn a_write_that_failed_is_tried_again_without_another_edit() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    let [usual, spare] = home.recovery_folders();
    [&usual, &spare].into_iter().for_each(|path| std::fs::write(path, "in the way").unwrap());
    let (wake, woken) = waker();
    let autosave = Autosaves::new(&home, Duration::ZERO, wake).start();
    autosave.keep(snapshot("only edit"));
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(autosave.take_warning().unwrap().contains("would be lost"));

    std::fs::remove_file(&usual).unwrap();
    let start = std::time::Instant::now();
    while !usual.is_dir() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::fs::remove_file(spare).unwrap();
    assert!(usual.is_dir());
    drop(autosave);
    assert_eq!(text(wait_for_recovered(&home, 1)[0].map_file()), map_text("only edit"));
}

#[test]
fn another_map_gets_another_folder_which_is_found_even_without_its_lock() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    let (autosave, [recovery, _]) =
        (Autosaves::new(&home, NEVER, waker().0).start(), home.recovery_folders());
    let [first, again, other] = ["/a.map", "/a.map", "/b.map"].map(|path| {
        let file = MapFile::of_loaded(path.as_ref(), &document("saved"));
        autosave.keep(Snapshot { file: Some(file), ..snapshot(path) });
        assert!(autosave.flush());
        names_in(&recovery)
    });
    assert!(first == again && first != other && other.len() == 1);
    drop(autosave);
    std::fs::remove_file(recovery.join(&other[0]).join("lock")).unwrap();
    assert_eq!(text(wait_for_recovered(&home, 1)[0].map_file()), map_text("/b.map"));
}
