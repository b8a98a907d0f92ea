//! The door tool's sliding doors, in every game.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use jamb_sim::{Action, Input, Level, Motion, Simulation};

use crate::doors::{HALL, NONE, problems};
use crate::mapper::*;
use crate::movers::{GAMES, movers};

/// How far each leaf slides, to the nearest four units: games differ by two in what they measure.
fn slides(mapper: &Mapper) -> Vec<[i32; 3]> {
    let slide = |motion| match motion {
        Motion::Slide { direction, distance } => direction * distance,
        _ => DVec3::ZERO,
    };
    let rounded = |slide: DVec3| ((slide / 4.0 * 0.99).round() * 4.0).as_ivec3().to_array();
    movers(mapper).into_iter().map(|mover| rounded(slide(mover.motion))).collect()
}

#[test]
fn a_double_door_parts_and_lets_a_player_through_in_every_game() {
    for game in GAMES {
        let mut mapper = Mapper::in_game(game, &format!("{HALL}; door sliding"));
        let steps = mapper.steps();
        mapper.drag([-62, 0, 110], [66, 0, 4]);
        assert_eq!(
            (slides(&mapper), mapper.steps()),
            (vec![[-56, 0, 0], [56, 0, 0]], steps + 1),
            "{game}"
        );
        assert_eq!(movers(&mapper)[0].team.len(), 2, "{game}");
        assert_eq!(problems(&mapper), NONE, "{game}");

        let editor = &mapper.workbench.editor;
        let mut run = Simulation::new(Arc::new(Level::compile(editor.document(), editor.game())));
        run.apply(&Action::Spawn { origin: Vec3::new(-4.0, -150.0, 40.0), yaw: 90.0 });
        run.apply(&Action::Move(Input {
            forward: 127,
            ..run.world().player.as_ref().unwrap().turned_input(0.0, 0.0)
        }));
        run.advance_to(1000);
        run.apply(&Action::UseKey);
        run.advance_to(3000);
        assert!(run.world().player.as_ref().unwrap().origin.y > 32.0, "{game}");
    }
}

#[test]
fn one_leaf_slides_to_where_the_drag_began_or_up() {
    for game in ["openarena", "doom3", "halflife", "darkmod", "quake"] {
        let mut mapper = Mapper::in_game(game, &format!("{HALL}; door sliding"));
        mapper.drag([32, 0, 112], [-32, 0, 4]);
        assert_eq!(slides(&mapper), [[56, 0, 0]], "{game}");
        mapper.press_key("Ctrl+Enter");
        assert_eq!(slides(&mapper), [[-56, 0, 0]], "{game}");
        mapper.run("door towards; door kind up");
        assert_eq!((slides(&mapper), problems(&mapper)), (vec![[0, 0, 104]], vec![]), "{game}");
        mapper.run("tool select");
        mapper.press_key("Ctrl+Enter");
        assert_eq!(slides(&mapper), [[0, 0, -104]], "{game}");
    }
}

#[test]
fn sliding_is_the_default_only_where_there_is_no_hinged_door() {
    for (game, count) in [("openarena", 2), ("doom3", 2), ("quake3", 0)] {
        let mapper = Mapper::in_game(game, &format!("{HALL}; door -64 0 0 64 16 112"));
        assert_eq!(movers(&mapper).len(), count, "{game}");
    }
    for words in ["double sliding", "sliding double"] {
        let mapper = Mapper::new(&format!("{HALL}; door -32 0 0 32 16 112 {words} portal"));
        assert_eq!((slides(&mapper), problems(&mapper)), (vec![[-24, 0, 0], [24, 0, 0]], vec![]));
    }
}

#[test]
fn a_leaf_in_a_slanted_wall_slides_along_it_by_its_own_width() {
    for game in ["openarena", "quake", "quake2"] {
        let wall = "box -256 -256 -16 256 256 0; box -192 0 0 192 16 192; rotate z 135 about 0 0 0";
        let mut mapper = Mapper::in_game(
            game,
            &format!("{wall}; select none; camera 150 150 90 225 10; door sliding"),
        );
        mapper.click([0, 0, 60]);
        let Motion::Slide { direction, distance } = movers(&mapper)[0].motion else { panic!() };
        assert!(direction.dot(DVec3::new(1.0, 1.0, 0.0)).abs() < 1e-4, "{game}: {direction}");
        assert!((distance - 56.0).abs() <= 2.5, "{game}: {distance}");
    }
}
