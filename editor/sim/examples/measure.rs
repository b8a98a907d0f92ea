//! Times the simulation, and walks real maps at random to see that nobody sticks or falls through.
//!
//! `cargo run -p jamb-sim --example measure -- [GAME_DIR MAP...]`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use glam::Vec3;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_sim::collision::Sweep;
use jamb_sim::math::Bounds;
use jamb_sim::{Action, Input, Level, LogKind, Pose, STEP_MS, Simulation};

const WALK_MS: i32 = 60_000;
const WALKS_PER_MAP: usize = 100;
const DOOR_COUNT: usize = 1000;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (game_dirs, maps) = paths.split_at(paths.len().min(1));
    let game = Game::load(Profile::load("quake3")?, game_dirs, &[])?;
    swing_doors(&game)?;
    let mut faults = 0;
    for map in maps {
        faults += walk_map(map, &game)?;
    }
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn swing_doors(game: &Game) -> Result<(), Box<dyn Error>> {
    let door = "{\n\"classname\" \"func_door_rotating\"\n\"targetname\" \"all\"\n\"wait\" \"-1\"\n{\n\
        ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1\n\
        ( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 ) a 0 0 0 1 1\n\
        ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 0 0 96 ) ( 0 1 96 ) ( 1 0 96 ) a 0 0 0 1 1\n}\n}\n";
    let text = format!("{{\n\"classname\" \"worldspawn\"\n}}\n{}", door.repeat(DOOR_COUNT));
    let document = Document::from_bytes(text)?;
    let started = Instant::now();
    let mut simulation = Simulation::new(Arc::new(Level::compile(&document, game)));
    let (built, started) = (started.elapsed(), Instant::now());
    for time_ms in (0..WALK_MS).step_by(1600) {
        simulation.apply(&Action::Fire("all".to_owned()));
        simulation.advance_to(WALK_MS.min(time_ms + 1600));
        simulation.take_log();
    }
    let speed = f64::from(WALK_MS) / 1000.0 / started.elapsed().as_secs_f64();
    let count = simulation.world().bodies.len();
    println!("{count} swinging doors: built in {built:.1?}, {speed:.0} times real time");
    Ok(())
}

/// Returns how many steps ended inside a solid or went through one.
fn walk_map(path: &Path, game: &Game) -> Result<usize, Box<dyn Error>> {
    let document = Document::open(path)?;
    let started = Instant::now();
    let level = Arc::new(Level::compile(&document, game));
    let fresh = Simulation::new(Arc::clone(&level));
    level.lowest_height();
    let built = started.elapsed();
    let is_start =
        |class: &str| game.profile.player_starts.iter().any(|it| it.eq_ignore_ascii_case(class));
    let starts = level.entities.iter().filter(|entity| is_start(&entity.class));
    let starts: Vec<Vec3> = starts.map(|entity| entity.origin).collect();
    if starts.is_empty() {
        return Err(format!("{} has no player start", path.display()).into());
    }

    let (mut stuck, mut through, mut misplaced, mut fell_out, mut seconds) = (0, 0, 0, 0, 0.0);
    for (seed, &origin) in starts.iter().cycle().take(WALKS_PER_MAP).enumerate() {
        let (mut simulation, mut random) = (fresh.clone(), fastrand::Rng::with_seed(seed as u64));
        simulation.apply(&Action::Spawn { origin, yaw: 0.0 });
        let mut is_misplaced = false;
        let mut before = simulation.world().player.as_ref().ok_or("no player")?.origin;
        for time_ms in (STEP_MS..=WALK_MS).step_by(STEP_MS as usize) {
            if random.u8(..40) == 0 {
                simulation.apply(&Action::Input(random_input(&mut random)));
            }
            let started = Instant::now();
            simulation.advance_to(time_ms);
            seconds += started.elapsed().as_secs_f64();
            let mut has_jumped = false;
            for entry in simulation.take_log() {
                has_jumped |= matches!(entry.kind, LogKind::Teleported | LogKind::Respawned { .. });
                is_misplaced |= entry.kind == LogKind::Teleported;
                fell_out += usize::from(entry.kind == LogKind::Respawned { fell_out: true });
            }
            let player = simulation.world().player.as_ref().ok_or("no player")?;
            let line = Sweep { extent: Bounds::default(), ..player.sweep(before, player.origin) };
            let is_through =
                !has_jumped && !level.world_shape.sweep(Pose::default(), &line).is_free();
            // A destination inside a solid is the map's own fault, and the same in the game.
            is_misplaced &= simulation.world().is_stuck(player);
            misplaced += usize::from(is_misplaced);
            let is_stuck = !is_misplaced && simulation.world().is_stuck(player);
            if (is_stuck || is_through) && stuck + through == 0 {
                println!("  seed {seed}, {time_ms} ms: from {before} to {}", player.origin);
            }
            (stuck, through) = (stuck + usize::from(is_stuck), through + usize::from(is_through));
            before = player.origin;
        }
    }
    let speed = WALKS_PER_MAP as f64 * f64::from(WALK_MS) / 1000.0 / seconds;
    println!(
        "{}: built in {built:.0?}, {WALKS_PER_MAP} walks at {speed:.0} times real time; \
         {stuck} steps stuck, {through} through a solid, {misplaced} in one after a teleport, \
         {fell_out} falls out of the map",
        path.display()
    );
    Ok(stuck + through)
}

fn random_input(random: &mut fastrand::Rng) -> Input {
    let mut pick = |choices: &[i8]| choices[random.usize(..choices.len())];
    let (forward, right) = (pick(&[127, 127, 127, 0, -127]), pick(&[0, 0, 127, -127]));
    let up = pick(&[0, 0, 0, 127, 127, -127]);
    let yaw = random.f32() * 360.0;
    Input { forward, right, up, yaw, pitch: random.f32() * 120.0 - 60.0, ..Input::default() }
}
