//! Inherited classes, movers that are models, The Dark Mod's pairs, and Doom 3's other movers.
//! None of this is recorded: the expected values are worked out from the rules by hand.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_sim::{Level, LogKind, MoverState, Timeline, Travel, parse_events};

use super::map;
use crate::fixture::Run;

fn game(name: &str, definitions: &str) -> Game {
    game_with(name, &[("def/a.def", definitions)])
}

fn game_with(name: &str, files: &[(&str, &str)]) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let leaf = include_str!("../../../../../tests/cases/d3/models/leaf.ase");
    for (path, text) in files.iter().chain(&[("models/leaf.ase", leaf)]) {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let game = Game::load(Profile::built_in(name).unwrap(), &[folder.path().into()], &[]).unwrap();
    game.models.get("models/leaf.ase").unwrap();
    game.models.collision("models/leaf.ase").unwrap();
    game
}

fn level(game: &Game, entities: &str) -> Arc<Level> {
    Arc::new(Level::compile(&with_world(entities), game))
}

/// The world has a floor at -48, and a visportal in the plane y = 0 from x = -32 to 96.
fn with_world(entities: &str) -> Document {
    let brush = |planes: [&str; 6], portal: &str| {
        let faces = planes.iter().enumerate().map(|(index, plane)| {
            let material = if index == 2 { portal } else { "textures/common/caulk" };
            format!("( {plane} ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"{material}\" 0 0 0\n")
        });
        format!("{{\nbrushDef3\n{{\n{}}}\n}}\n", faces.collect::<String>())
    };
    let floor =
        ["1 0 0 -512", "-1 0 0 -512", "0 1 0 -512", "0 -1 0 -512", "0 0 1 48", "0 0 -1 -64"];
    let portal = ["1 0 0 -96", "-1 0 0 -32", "0 1 0 0", "0 -1 0 -1", "0 0 1 -48", "0 0 -1 -48"];
    let brushes =
        brush(floor, "textures/common/caulk") + &brush(portal, "textures/editor/visportal");
    let text = String::from_utf8(map(&format!("worldspawn world\n{entities}")).to_bytes()).unwrap();
    Document::from_bytes(text.replacen("}\n", &format!("{brushes}}}\n"), 1)).unwrap()
}

fn play(game: &Game, entities: &str, events: &str) -> Run {
    let level = level(game, entities);
    let events = parse_events(&events.replace(';', "\n"), level.entities.len()).unwrap();
    Run(Timeline::new(level, events))
}

fn dark(entities: &str, events: &str) -> Run {
    play(&Game::built_in("darkmod").unwrap(), entities, events)
}

fn doom(entities: &str, events: &str) -> Run {
    play(&Game::built_in("doom3").unwrap(), entities, events)
}

fn yaw(run: &mut Run, entity: usize, time_ms: i32) -> f32 {
    run.mover(entity, time_ms).pose.angles.y.round()
}

fn height(run: &mut Run, entity: usize, time_ms: i32) -> f32 {
    run.mover(entity, time_ms).pose.position.z.round()
}

#[test]
fn a_key_comes_from_the_map_then_the_definition_then_the_code() {
    let game = game(
        "darkmod",
        r#"slow { "inherit" "atdm:mover_door" "move_time" "3.2" "rotate" "0 45 0" }
        entityDef bare { "spawnclass" "CFrobDoor" }
        entityDef prop { "inherit" "atdm:mover_door" "spawnclass" "idStaticEntity" }"#,
    );
    let entities = "slow a brush\nslow b move_time=0.8 brush\nbare c brush\nprop d brush\nfunc_static e spawnclass=CFrobDoor brush";
    let doors = level(&game, entities);
    let doors: Vec<_> =
        doors.hinged_doors().map(|it| (it.entity, it.degrees, it.duration_ms)).collect();
    assert_eq!(doors[..3], [(1, 45.0, 3200), (2, 45.0, 800), (3, 90.0, 1008)]);
    assert_eq!((doors.len(), doors[3].0), (4, 5));
    assert_eq!(play(&game, entities, "0 use 1").degrees(1600), 22.5);
}

#[test]
fn a_door_whose_definition_is_missing_still_moves() {
    let game =
        game("darkmod", r#"entityDef mine { "inherit" "atdm:door_plank_01" "rotate" "0 -60 0" }"#);
    let entities = "mine a origin=0,200,0 model=models/gone.lwo\natdm:door_iron b origin=0,300,0 brush\natdm:lamp c brush";
    let mut run = play(&game, entities, "0 use 1; 0 use 2");
    assert_eq!([1, 2].map(|entity| yaw(&mut run, entity, 2000)), [-60.0, 90.0]);
    assert_eq!(run.0.level().movers.len(), 2);
    assert_eq!(game.profile.classes.missing_definition("mine"), Some("atdm:door_plank_01"));
}

#[test]
fn a_model_door_turns_about_its_origin_from_how_it_is_drawn() {
    let game = game(
        "darkmod",
        r#"entityDef leaf { "inherit" "atdm:mover_door" "model" "models/leaf.ase" }"#,
    );
    let level = level(&game, "leaf a origin=200,0,-48 angle=90");
    let door = level.hinged_doors().next().unwrap();
    assert!(door.closed_from_drawn.abs_diff_eq(glam::DAffine3::IDENTITY, 1e-4));
    let tip = door.open_from_drawn.transform_point3(DVec3::new(200.0, 64.0, 0.0));
    assert_eq!(tip.round(), DVec3::new(136.0, 0.0, 0.0));
}

#[test]
fn a_model_or_a_box_stops_the_player_until_it_opens() {
    let game = game("darkmod", "");
    for shape in [
        "model=models/leaf.ase",
        "mins=0,-2,0 maxs=64,2,96",
        "model=x.lwo clipmodel=models/leaf.ase",
    ] {
        let door = format!("atdm:mover_door a origin=200,0,-48 {shape}");
        let mut run =
            play(&game, &door, "0 place 240 -60 -23 90; 0 move 127 0 0 90 0; 1000 use-key");
        assert!(run.origin(990).y < -10.0, "{shape}: {}", run.origin(990));
        assert!(run.origin(4000).y > 100.0, "{shape}: {}", run.origin(4000));
    }
}

const PAIR: &str = "atdm:mover_door a move_time=0.64 brush\natdm:mover_door b origin=64,0,0 rotate=0,-90,0 move_time=0.64 brush";

#[test]
fn doors_that_share_a_visportal_are_a_pair_and_a_team_is_none() {
    let mut pair = dark(PAIR, "0 use 2; 1000 use 1");
    assert_eq!([1, 2].map(|entity| yaw(&mut pair, entity, 800)), [90.0, -90.0]);
    assert_eq!([1, 2].map(|entity| yaw(&mut pair, entity, 2000)), [0.0, 0.0]);
    assert_eq!(pair.times_of(LogKind::AreaPortal { is_open: true }), [0]);
    assert_eq!(pair.times_of(LogKind::AreaPortal { is_open: false }).len(), 1);
    assert_eq!(pair.0.level().hinged_doors().next().unwrap().team.len(), 2);

    let apart = "atdm:mover_door a origin=0,200,0 team=t brush\natdm:mover_door b origin=64,200,0 team=t brush";
    let mut apart = dark(apart, "0 use 1");
    assert_eq!(yaw(&mut apart, 2, 2000), 0.0);
    assert_eq!(apart.0.level().hinged_doors().next().unwrap().team.len(), 1);
}

#[test]
fn a_stop_is_not_passed_to_a_peer() {
    let mut run = dark(PAIR, "0 use 1; 320 use 1");
    assert_eq!([1, 2].map(|entity| yaw(&mut run, entity, 1000)), [45.0, -90.0]);
}

#[test]
fn a_handle_opens_its_own_door_so_a_peer_without_one_stays_shut() {
    let handle = |name, door| {
        format!("\natdm:mover_door_handle {name} bind={door} move_time=0.16 size=2,2,2")
    };
    let mut one = dark(&(PAIR.to_owned() + &handle("h", "a")), "0 use 1");
    assert_eq!(yaw(&mut one, 1, 160), 0.0);
    assert_eq!([1, 2].map(|entity| yaw(&mut one, entity, 1000)), [90.0, 0.0]);
    assert_eq!(one.mover(3, 1000).state, Some(MoverState::Pos1));
    let mut both = dark(&(PAIR.to_owned() + &handle("h", "a") + &handle("i", "b")), "0 use 1");
    assert_eq!([1, 2].map(|entity| yaw(&mut both, entity, 1000)), [90.0, -90.0]);
}

#[test]
fn a_door_stops_against_the_player_unless_it_may_push() {
    let events = "0 place 224 30 -23 0; 0 use 1";
    let mut stopped = dark("atdm:mover_door a origin=200,0,0 brush", events);
    assert_eq!(stopped.mover(1, 3000).state, Some(MoverState::Rest));
    assert_eq!(stopped.origin(3000).truncate().to_array(), [224.0, 30.0]);
    let mut pushing = dark("atdm:mover_door a origin=200,0,0 push_player=1 brush", events);
    assert_eq!(pushing.mover(1, 3000).state, Some(MoverState::Pos2));
}

#[test]
fn a_door_starts_part_open_only_with_open_and_half_a_turn_closes_by_going_on() {
    let start = |keys: &str| {
        let pose = dark(&format!("atdm:mover_door a {keys} brush"), "").mover(1, 0).pose;
        (pose.angles.y.round(), pose.position.z)
    };
    assert_eq!(start("start_rotate=0,30,0"), (0.0, 0.0));
    assert_eq!(start("open=1 start_rotate=0,30,0 translate=0,0,60"), (30.0, 20.0));
    assert_eq!(start("open=1 start_position=0,0,30 translate=0,0,60"), (45.0, 30.0));
    let mut round = dark("atdm:mover_door a rotate=0,180,0 open=1 move_time=0.64 brush", "0 use 1");
    assert_eq!(yaw(&mut round, 1, 320), -90.0);
}

#[test]
fn a_plat_starts_low_rises_for_a_rider_and_does_not_wait_for_them() {
    let plat = "func_plat p origin=200,200,-32 height=64 speed=100 brush";
    let mut run = doom(plat, "0 use 1");
    // 640 ms from 16, with ramps of 256.
    assert_eq!(
        [0, 336, 656, 1600, 2400].map(|at| height(&mut run, 1, at)),
        [-96.0, -64.0, -32.0, -32.0, -96.0]
    );
    let mut ridden = doom(plat, "0 place 200 200 -23 0");
    assert!(ridden.origin(1000).z > 39.0, "{}", ridden.origin(1000));
}

#[test]
fn a_bobber_and_a_riser_go_much_further_than_their_height() {
    let mut bobbing = doom("func_bobbing b phase=1 brush", "");
    assert_eq!([992, 3008, 7008].map(|at| height(&mut bobbing, 1, at)), [0.0, 91.0, -91.0]);
    let mut riser = doom("func_riser r brush", "0 use 1; 6000 use 1");
    assert_eq!([5600, 12_000].map(|at| height(&mut riser, 1, at)), [160.0, 320.0]);
    let mut pendulum = doom("func_pendulum p freq=1 brush", "");
    assert_eq!(pendulum.mover(1, 496).pose.angles.z.round(), 21.0);
    let level = riser.0.level().clone();
    let Some(Travel::Ends([_, top])) = level.travel(level.entities[1].id) else { panic!() };
    assert_eq!(top.translation.z, 160.0);
}

#[test]
fn an_elevator_waits_for_its_doors_travels_opens_them_and_returns() {
    let entities = "func_elevator e floorPos_1=0,0,0 floorPos_2=0,0,160 innerdoor=in floorDoor_2=top trigger=1 triggerFloor=2 returnTime=4 returnFloor=1 brush
        func_door in origin=0,100,0 time=0.32 wait=1 brush
        func_door top origin=0,120,160 time=0.32 wait=1 brush";
    let mut run = doom(entities, "100 use 1");
    // The inner door opened on arriving at floor 1, and is shut again after 1.7 s.
    assert_eq!(height(&mut run, 1, 2000), 0.0);
    assert_eq!([1, 2].map(|entity| height(&mut run, entity, 3600)), [160.0, 160.0]);
    assert_eq!([2, 3].map(|entity| run.mover(entity, 3600).pose.position.x), [58.0, 58.0]);
    assert_eq!(height(&mut run, 1, 9000), 0.0);
    let level = run.0.level().clone();
    let Some(Travel::Path { corners, .. }) = level.travel(level.entities[1].id) else { panic!() };
    assert_eq!(corners[1].as_vec3(), Vec3::Z * 160.0);
}

#[test]
fn a_definition_without_its_keyword_is_read() {
    let game = game("doom3", include_str!("../../../../../tests/cases/d3/def/no_keyword.def"));
    assert_eq!(level(&game, "my_class_without_keyword a brush").movers.len(), 1);
}

/// How far north a player gets who starts at y = -60 and this x.
fn gets_to(game: &Game, entities: &str, x: i32) -> f32 {
    play(game, entities, &format!("0 place {x} -60 -23 90; 0 move 127 0 0 90 0"))
        .origin(1000)
        .y
        .floor()
}

#[test]
fn a_static_model_is_solid_unless_its_keys_say_otherwise() {
    let game =
        game("doom3", r#"entityDef fence { "inherit" "func_static" "model" "models/leaf.ase" }"#);
    let prop = "func_static a origin=200,0,-48 model=models/leaf.ase";
    for solid in [prop, "fence a origin=200,0,-48", "fence a origin=264,0,-48 angle=180"] {
        assert!(gets_to(&game, solid, 240) < -14.0, "{solid}");
    }
    for key in ["solid=0", "hide=1", "inline=1", "noclipmodel=1"] {
        assert!(gets_to(&game, &format!("{prop} {key}"), 240) > 100.0, "{key}");
    }
}

#[test]
fn a_collision_file_takes_the_place_of_the_model_that_it_names() {
    let text = include_str!("../../../../../tests/cases/d3/models/sheet.cm");
    let prop = "func_static a origin=200,0,-48 model=models/leaf.ase";
    assert_eq!(gets_to(&game_with("doom3", &[("models/leaf.cm", text)]), prop, 310), 0.0);
    let of_another = text.replace("leaf.ase", "leaf.lwo");
    assert!(gets_to(&game_with("doom3", &[("models/leaf.cm", &of_another)]), prop, 310) > 100.0);
    for length in 0..text.rfind('}').unwrap() {
        let read = jamb_formats::model::collision::parse(&text[..length], "models/leaf.ase");
        assert!(!matches!(read, Ok(Some(_))), "{length}");
    }
}

#[test]
fn a_script_object_that_a_definition_names_is_run_unless_it_is_an_actors() {
    let game = game(
        "darkmod",
        r#"entityDef lamp { "inherit" "func_static" "scriptobject" "greeter" }
        entityDef guard { "spawnclass" "idAI" "scriptobject" "greeter" }"#,
    );
    let text =
        "object greeter { void init(); }; void greeter::init() { sys.println( getName() ); }";
    let read = |path: &str| {
        (path == "script/tdm_custom_scripts.script")
            .then(|| jamb_script::ScriptText { name: path.to_owned(), text: text.into() })
    };
    let scripts = jamb_sim::idtech4::compile_scripts(&game.profile, &[], None, &read);
    let level = Level::compile(&with_world("lamp a\nguard b"), &game).with_scripts(scripts);
    assert_eq!(super::console(&mut jamb_sim::Simulation::new(Arc::new(level)), 100), "16 a");
}

const GATE: &str = "atdm:mover_door gate origin=300,300,0 move_time=0.16 brush";
const AT_THE_SWITCH: &str = "0 place 200 -60 -23 90";

#[test]
fn a_button_fires_as_it_is_frobbed_or_shot_and_comes_back() {
    let entities = |keys| {
        format!(
            "{GATE}\natdm:mover_button b origin=200,0,0 translate=0,2,0 target=gate {keys} brush"
        )
    };
    for work in ["use-key", "aimed-shot"] {
        let mut run = dark(&entities(""), &format!("{AT_THE_SWITCH}; 100 {work}"));
        assert_eq!(
            (yaw(&mut run, 1, 1000), run.mover(2, 1000).state),
            (90.0, Some(MoverState::Pos1)),
            "{work}"
        );
    }
    for (keys, work) in [
        ("frobable=0", "use-key"),
        ("frob_distance=40", "use-key"),
        ("noimpact=1", "aimed-shot"),
        ("translate=0,-2,0", "aimed-shot"),
    ] {
        assert_eq!(
            yaw(&mut dark(&entities(keys), &format!("{AT_THE_SWITCH}; 100 {work}")), 1, 1000),
            0.0,
            "{keys}"
        );
    }
}

#[test]
fn a_lever_fires_at_each_end_but_not_on_coming_back_from_half_way() {
    let entities =
        format!("{GATE}\natdm:mover_lever l origin=200,0,0 move_time=0.64 target=gate brush");
    let mut thrown = dark(&entities, "0 use 2; 1000 use 2");
    assert_eq!([500, 990, 2000].map(|at| yaw(&mut thrown, 1, at)), [0.0, 90.0, 0.0]);
    let mut let_go = dark(&entities, "0 use 2; 320 use 2; 400 use 2");
    assert_eq!(
        (yaw(&mut let_go, 1, 2000), let_go.mover(2, 2000).state),
        (0.0, Some(MoverState::Pos1))
    );
}

#[test]
fn a_frob_goes_to_a_master_and_to_peers() {
    for switch in ["func_static s frobable=1 frob_master=gate", "atdm:mover_lever s frob_peer=gate"]
    {
        let mut run = dark(
            &format!("{GATE}\n{switch} origin=200,0,0 brush"),
            &format!("{AT_THE_SWITCH}; 100 use-key"),
        );
        assert_eq!(yaw(&mut run, 1, 1000), 90.0, "{switch}");
    }
}

#[test]
fn a_chosen_floor_sends_the_nearest_elevator_unless_it_is_under_way() {
    let lift = |name, x| {
        format!(
            "func_elevator {name} origin={x},200,0 floorPos_1={x},200,0 floorPos_2={x},200,160 floorPos_3={x},200,320 brush"
        )
    };
    let entities = format!("{}\n{}", lift("far", -300), lift("near", 300));
    let mut run = doom(&entities, "0 place 200 0 -23 0; 1500 floor 3; 2000 floor 2; 3000 floor 7");
    assert_eq!([1, 2].map(|entity| height(&mut run, entity, 5000)), [0.0, 320.0]);
}
