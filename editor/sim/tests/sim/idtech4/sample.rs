//! The built-in vault.

use glam::Vec3;
use jamb_assets::Game;
use jamb_assets::samples::{VAULT, VAULT_SCRIPT};
use jamb_document::Document;
use jamb_sim::collision::{Contents, Sweep};
use jamb_sim::idtech4::check_map;
use jamb_sim::math::{Bounds, Pose, axes};
use jamb_sim::{Action, Input, Simulation};

use super::{compile, console, start};

fn poses(simulation: &Simulation) -> Vec<Vec3> {
    simulation.world().bodies.iter().map(|body| body.pose().position).collect()
}

#[test]
fn the_vault_has_no_problems() {
    let (game, document) = (Game::built_in("doom3").unwrap(), Document::from_bytes(VAULT).unwrap());
    assert_eq!(
        check_map(&game.profile, &document, Some(&compile(&game, &document, VAULT_SCRIPT))),
        []
    );
    assert!(document.primitives().all(|(_, primitive)| primitive.brush().is_some()));
}

#[test]
fn no_line_from_either_room_leaves_the_world() {
    let simulation = start("doom3", &Document::from_bytes(VAULT).unwrap(), VAULT_SCRIPT);
    for start in [Vec3::new(30.0, -150.0, 100.0), Vec3::new(-20.0, 120.0, 100.0)] {
        for (pitch, yaw) in (-90..=90).flat_map(|pitch| (0..360).map(move |yaw| (pitch, yaw))) {
            let end = start + axes(Vec3::new(pitch as f32, yaw as f32, 0.0)).x_axis * 2000.0;
            let sweep =
                Sweep { start, end, extent: Bounds::default(), stopped_by: Contents::stops_shots };
            let hit = simulation.world().level.world_shape.sweep(Pose::default(), &sweep);
            assert!(!hit.is_free() && !hit.all_solid, "from {start} at {pitch} {yaw}");
        }
    }
}

#[test]
fn the_vault_opens_lets_the_player_in_and_seals_again_from_the_plate() {
    let mut simulation = start("doom3", &Document::from_bytes(VAULT).unwrap(), VAULT_SCRIPT);
    let closed = poses(&simulation);
    assert!(console(&mut simulation, 8000).ends_with("The vault is open"));
    assert!(
        poses(&simulation)[1..].iter().all(|part| part.y < -60.0),
        "the wheel and bolts swing out"
    );

    simulation.apply(&Action::Spawn { origin: Vec3::new(0.0, -200.0, 26.0), yaw: 90.0 });
    simulation.apply(&Action::Move(Input { forward: 127, yaw: 90.0, ..Input::default() }));
    simulation.advance_to(10_000);
    assert!(simulation.world().player.as_ref().unwrap().origin.y > 100.0);

    simulation.apply(&Action::Spawn { origin: Vec3::new(-104.0, -232.0, 28.0), yaw: 90.0 });
    simulation.advance_to(10_500);
    simulation.apply(&Action::Remove);
    assert!(console(&mut simulation, 20_000).ends_with("The vault is sealed"));
    assert!(poses(&simulation).iter().zip(closed).all(|(now, before)| now.distance(before) < 0.01));
}
