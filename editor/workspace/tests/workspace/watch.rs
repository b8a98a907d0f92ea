//! Changes on disk wake the window; reading, and other files, do not.

use jamb_workspace::{Changed, Watcher};
use tempfile::tempdir;

use crate::{PATIENCE, put, save_atomically, text, waker};

#[test]
fn the_map_and_the_assets_are_told_apart_and_nothing_else_counts() {
    let folder = tempdir().unwrap();
    let game = folder.path().join("baseq3");
    let map = put(folder.path(), "a.map", "");
    let shader = put(&game, "scripts/a.shader", "");
    let definitions = put(folder.path(), "defs/mine.txt", "");
    let (wake, woken) = waker();
    let watcher = Watcher::new(
        Some(&map),
        std::slice::from_ref(&game),
        std::slice::from_ref(&definitions),
        wake,
    )
    .unwrap();
    let next = || loop {
        woken.recv_timeout(PATIENCE).unwrap();
        let changed = watcher.take_changes();
        if changed != Changed::default() {
            break changed;
        }
    };

    // Twice, because the first save replaces the very file that was there.
    for _ in 0..2 {
        text(&shader);
        put(&game, "games.log", "a frag");
        save_atomically(&map, |out| out.write_all(b"new")).unwrap();
        assert_eq!(next(), Changed { map: true, ..Changed::default() });
    }
    for asset in [shader, definitions] {
        text(&map);
        save_atomically(&asset, |out| out.write_all(b"new")).unwrap();
        assert_eq!(next(), Changed { assets: true, ..Changed::default() });
    }
    put(folder.path(), "a.script", "");
    assert_eq!(next(), Changed { scripts: true, ..Changed::default() });
}
