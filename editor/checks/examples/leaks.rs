//! Times leak detection against q3map2's own test:
//!
//!     cargo run --release -p jamb-checks --example leaks -- GAME_DIR [--q3map2 PATH] MAP...
//!
//! "Open" reads the map and runs every check from nothing. "Edit" is the worst of several runs of
//! all checks after one sealing brush is deleted. "q3map2" is its whole `-leaktest` run on a copy
//! with a light in the void, which stops right after its flood.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_checks::{Checker, Seal};
use jamb_document::Document;

const EDITS: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from).peekable();
    let game_dir = arguments.next().ok_or("usage: leaks GAME_DIR [--q3map2 PATH] MAP...")?;
    let q3map2 = arguments.next_if(|it| it == "--q3map2").and_then(|_| arguments.next());
    let game =
        Arc::new(Game::load(Profile::load("openarena")?, std::slice::from_ref(&game_dir), &[])?);
    println!("| Map | Brushes | Open, ms | Edit, ms | Edits that leak | q3map2, ms |");
    println!("|---|---|---|---|---|---|");
    for path in arguments {
        let mut checker = Checker::new(game.clone(), None);
        let (opened, open) = timed(|| Document::open(&path).map(|it| checker.check(&it).document));
        let document = opened?;
        let world: Vec<_> = document.primitives_of(document.world()).map(|(id, _)| id).collect();
        let (mut slowest, mut leaks) = (0.0, 0);
        for &id in world.iter().step_by(world.len().div_ceil(EDITS).max(1)) {
            let mut edited = document.clone();
            edited.remove_primitive(id);
            let (report, edit) = timed(|| checker.check(&edited));
            slowest = edit.max(slowest);
            leaks += usize::from(report.seal != Seal::Sealed);
        }
        let compiler = q3map2.as_ref().map(|program| leak_test(program, &game_dir, &document));
        let compiler = compiler.transpose()?.map_or(String::new(), |time| format!("{time:.0}"));
        let (name, brushes) = (path.file_stem().unwrap_or_default(), document.primitive_count());
        println!(
            "| {} | {brushes} | {open:.0} | {slowest:.0} | {leaks} | {compiler} |",
            name.display()
        );
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1000.0)
}

fn leak_test(program: &Path, game_dir: &Path, document: &Document) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let map = folder.path().join("timed.map");
    let light = b"\n{\n\"classname\" \"light\"\n\"origin\" \"0 0 30000\"\n}\n";
    std::fs::write(&map, [&document.to_bytes()[..], light].concat())?;
    let mut command = Command::new(program);
    command.args(["-game", "quake3"]);
    for (option, path) in [
        ("-fs_basepath", folder.path()),
        ("-fs_homepath", folder.path()),
        ("-fs_pakpath", game_dir),
    ] {
        command.arg(option).arg(path);
    }
    let (output, time) = timed(|| command.arg("-leaktest").arg(&map).output());
    let has_leaked = String::from_utf8_lossy(&output?.stdout).contains("leaked");
    if has_leaked { Ok(time) } else { Err("q3map2 did not get as far as its flood".into()) }
}
