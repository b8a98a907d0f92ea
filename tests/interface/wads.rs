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
