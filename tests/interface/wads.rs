//! The WAD panel.

use tempfile::TempDir;

use crate::desk::Desk;

fn wall_comes_from(desk: &Desk, wad: &str) -> bool {
    let wall = desk.app().editor().game().materials.get("wall");
    wall.image_file.as_ref().is_some_and(|file| file.contains(wad))
}

#[test]
fn the_panel_reorders_removes_and_adds_and_the_views_follow() {
    let folder = TempDir::new().unwrap();
    let game = folder.path().join("id1");
    std::fs::create_dir_all(game.join("maps")).unwrap();
    std::fs::write(game.join("dark.wad"), include_bytes!("../cases/dark.wad")).unwrap();
    std::fs::write(game.join("bright.wad"), include_bytes!("../cases/bright.wad")).unwrap();
    std::fs::write(game.join("maps/a.map"), include_bytes!("../cases/quake-wad-order.map"))
        .unwrap();
    let mut desk = Desk::start(folder, Some("id1/maps/a.map"), Some("quake"), false);
    let original = desk.text();
    desk.run("panel wads");
    assert!(wall_comes_from(&desk, "bright.wad"));

    desk.click("Move bright.wad up");
    assert!(desk.text().contains("\"bright.wad;dark.wad\""));
    desk.wait_until(|desk| wall_comes_from(desk, "dark.wad"));
    desk.click("Remove dark.wad");
    desk.wait_until(|desk| wall_comes_from(desk, "bright.wad"));
    desk.click("List dark.wad");
    assert!(desk.text().contains("\"bright.wad;../dark.wad\""));

    for _ in 0..3 {
        desk.press("Ctrl+Z");
    }
    assert_eq!(desk.text(), original);
    desk.wait_until(|desk| wall_comes_from(desk, "bright.wad"));
}

#[test]
fn a_map_saved_in_another_folder_keeps_its_wads_through_undo() {
    let folder = TempDir::new().unwrap();
    for name in ["work/maps", "work/other", "far/away"] {
        std::fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    let put = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    put("work/dark.wad", include_bytes!("../cases/dark.wad"));
    put("work/maps/bright.wad", include_bytes!("../cases/bright.wad"));
    let map = include_str!("../cases/quake-wad-order.map");
    put("work/maps/a.map", map.replace("dark.wad;", "../dark.wad;gone.wad;").as_bytes());
    let mut desk = Desk::start(folder, Some("work/maps/a.map"), Some("quake"), false);
    desk.run("place light 0 0 0");
    let work = desk.path("work").display().to_string().replace('\\', "/");
    for (name, key) in [
        ("work/maps/b.map", "../dark.wad;gone.wad;bright.wad".to_owned()),
        ("work/other/a.map", "../dark.wad;gone.wad;../maps/bright.wad".to_owned()),
        ("far/away/a.map", format!("{work}/dark.wad;gone.wad;{work}/maps/bright.wad")),
    ] {
        desk.press("Ctrl+Shift+S");
        desk.fill("Path", desk.path(name).to_str().unwrap());
        let key = format!("\"{key}\"");
        let saved = std::fs::read_to_string(desk.path(name)).unwrap();
        assert!(saved.contains(&key) && saved == desk.text(), "{saved}");
        desk.press("Ctrl+Z");
        assert!(desk.text().contains(&key) && desk.text() != saved);
        desk.press("Ctrl+Shift+Z");
        assert!(!desk.app().editor().history().is_modified());
        desk.wait_until(|desk| !desk.app().map().is_reloading());
        assert!(wall_comes_from(&desk, "bright.wad"));
    }
}
