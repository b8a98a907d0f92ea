//! Rules that no recording covers. The expected times are worked out from the rules by hand.

use glam::{Vec3, Vec4};
use jamb_sim::{Action, LogKind, Simulation};

use super::{console, engine, map, start};

fn run(game: &str, entities: &str, functions: &str, main: &str) -> Simulation {
    let script = format!("#define P( x ) sys.println( x )\n{functions}\nvoid main() {{ {main} }}");
    start(game, &map(&format!("worldspawn world\n{entities}")), &script)
}

fn printed(entities: &str, functions: &str, main: &str) -> String {
    console(&mut run("doom3", entities, functions, main), 8000)
}

const MOVER: &str = "func_mover m brush";
const TELL: &str = "void tell() { P( \"told\" ); }";

#[test]
fn a_new_command_forgets_the_waiter_but_rotate_once_releases_it() {
    let waiter = "void waiter() { sys.waitFor( $m ); P( \"woke\" ); }";
    let after = |second: &str| {
        printed(
            MOVER,
            waiter,
            &format!("$m.rotateTo( '0 90 0' ); thread waiter(); sys.waitFrame(); {second}"),
        )
    };
    assert_eq!(after("$m.rotateTo( '0 10 0' );"), "");
    assert_eq!(after("$m.rotateOnce( '0 10 0' );"), "32 woke");
    assert_eq!(after("$m.stopRotating();"), "32 woke");
    assert_eq!(after("sys.waitFor( $m ); P( \"used up\" );"), "32 used up|1024 woke");
}

#[test]
fn turns_ignore_speed_and_ramps_longer_than_the_move_are_scaled() {
    assert_eq!(
        printed(
            MOVER,
            "",
            "$m.speed( 9 ); $m.rotateOnce( '0 90 0' ); sys.waitFor( $m ); P( $m.getAngles() );"
        ),
        "32 0 90 0"
    );
    let main = "$m.time( 0.32 ); $m.accelTime( 0.96 ); $m.decelTime( 0.32 ); $m.move( UP, 100 ); sys.wait( 0.24 ); P( $m.getOrigin() );";
    assert_eq!(printed(MOVER, "", main), "256 0 0 75");
}

#[test]
fn relative_moves_use_the_whole_orientation() {
    let main = "$m.setAngles( '-30 0 0' ); $m.move( REL_FORWARD, 100 ); sys.waitFor( $m ); P( $m.getOrigin() );";
    assert_eq!(printed(MOVER, "", main), "1024 86.6 0 50");
}

#[test]
fn a_triggered_mover_shows_itself_and_rides_its_own_b_spline() {
    let mover = "func_mover m hide=1 curve_Nurbs=3,(,0,0,0,60,0,0,60,60,0,) brush";
    let main = "$m.time( 0.64 ); sys.trigger( $m ); sys.wait( 0.32 ); P( $m.isHidden() + \" \" + $m.getOrigin() );";
    assert_eq!(printed(mover, "", main), "336 0 50 10 0");
}

#[test]
fn the_games_main_function_runs_before_anything_spawns() {
    assert_eq!(printed(MOVER, "void doom_main() { P( !$m ); }", "P( !$m );"), "0 1|16 0");
}

#[test]
fn fatal_mistakes_stop_the_map() {
    for (entities, main, error) in [
        (MOVER, "$m.time( 0 );", "16 ERROR: Cannot set time less than or equal to 0."),
        (
            "func_mover m curve_Nurbs=2,(,0,0,0,9,0,0,)",
            "while ( 1 ) { $m.startSpline( $m ); }",
            "16 ERROR: runaway loop error",
        ),
        (MOVER, "$m.bind( $m );", "16 ERROR: Tried to bind an object to itself."),
        (
            "func_door d target=d brush",
            "sys.trigger( $d );",
            "16 ERROR: 'd' is fired in a loop that never ends",
        ),
        (
            "trigger_timer t start_on=1 wait=0",
            "",
            "0 ERROR: Event overflow. Possible infinite loop in script.",
        ),
        (MOVER, "while ( 1 ) { sys.spawn( \"light\" ); }", "16 ERROR: no free entities"),
        (MOVER, "nothing();", "0 ERROR: file test.script, line 3: Unknown value \"nothing\""),
    ] {
        assert_eq!(printed(entities, "", main), error);
    }
    let unknown = console(&mut start("doom3", &map("worldspawn world call=gone"), ""), 100);
    assert_eq!(
        unknown,
        "0 ERROR: Function 'gone' not found in script for 'call' key on worldspawn"
    );
}

#[test]
fn triggers_arm_repeat_and_tick() {
    let twice = "sys.trigger( $t ); sys.wait( 0.1 ); sys.trigger( $t ); sys.wait( 0.1 );";
    assert_eq!(printed("trigger_relay t call=tell triggerFirst=1", TELL, twice), "128 told");
    assert_eq!(
        printed("trigger_count t call=tell count=2 repeat=1", TELL, &twice.repeat(2)),
        "128 told|352 told"
    );
    let timer = "trigger_timer t wait=0.5 target=r\ntrigger_relay r call=tell";
    assert_eq!(
        printed(timer, TELL, "sys.trigger( $t ); sys.wait( 0.6 ); sys.trigger( $t );"),
        "16 told|528 told"
    );
}

#[test]
fn a_target_calls_a_method_and_spawned_entities_fill_their_names() {
    let object = "object bell { void ring(); }; void bell::ring() { P( getName() ); }";
    let entities =
        "target_callobjectfunction c call=ring target=b\ntarget_null b scriptobject=bell";
    let main = "sys.trigger( $c ); P( !$late ); sys.setSpawnArg( \"name\", \"late\" ); sys.spawn( \"light\" ); P( !$late );";
    assert_eq!(printed(entities, object, main), "16 b|16 1|16 0");
}

#[test]
fn a_removed_target_keeps_its_place_in_the_list() {
    let entities = "target_null list target=a target1=b\ntarget_null a\ntarget_null b";
    let main = "$a.remove(); sys.waitFrame(); P( $list.numTargets() ); P( !$list.getTarget( 0 ) );
        P( $list.getTarget( 1 ).getName() + $list.randomTarget( \"b\" ).getName() );";
    assert_eq!(printed(entities, "", main), "32 2|32 1|32 bb");
}

#[test]
fn door_teams_locks_and_ends() {
    let team = "func_door a movedir=0 time=0.32 wait=0.16 team=t locked=2 triggerClosed=r brush\n\
        func_door b movedir=-2 time=0.32 wait=0.16 team=t brush\ntrigger_relay r call=tell";
    let main = "sys.trigger( $b ); P( $a.isOpen() + \" \" + $a.isLocked() ); sys.trigger( $b ); sys.waitFor( $a ); P( $b.getOrigin() );";
    assert_eq!(printed(team, TELL, main), "16 0 0|352 0 0 -90|832 told");
    let main = "sys.waitFrame(); P( $d.getOrigin() ); $d.open(); sys.waitFor( $d ); $d.close(); sys.wait( 5 ); P( $d.getOrigin() );";
    assert_eq!(
        printed("func_door d angle=-1 time=0.16 start_open=1 toggle=1 brush", "", main),
        "32 0 0 90|5200 0 0 0"
    );
}

#[test]
fn the_player_touches_triggers_opens_doors_and_blocks_movers() {
    let floor = "func_static floor origin=0,0,-100 rotation=1,0,0,0,0,1,0,-1,0 brush";
    let stand = Action::Place { origin: Vec3::new(0.0, 0.0, -71.0), yaw: 0.0 };
    let walk = |entity: &str, main: &str| {
        let mut simulation = run("doom3", &format!("{floor}\n{entity}"), TELL, main);
        simulation.apply(&stand);
        console(&mut simulation, 3000)
    };
    assert_eq!(walk("trigger_once t call=tell origin=0,0,-50 brush", ""), "16 told");
    assert_eq!(walk("trigger_once t call=tell origin=0,99,-50 brush", ""), "");
    let is_open = "sys.wait( 0.1 ); P( $d.isOpen() );";
    assert_eq!(walk("func_door d movedir=0 origin=0,100,-50 brush", is_open), "128 1");
    assert_eq!(walk("func_door d movedir=0 origin=0,100,-50 locked=1 brush", is_open), "128 0");
    let press = "$m.move( DOWN, 100 ); sys.wait( 2 ); P( $m.isMoving() ); $floor.hide(); sys.waitFor( $m ); P( $m.getOrigin() );";
    assert!(walk("func_mover m origin=0,0,50 brush", press).starts_with("2016 1|"));
}

#[test]
fn lights_cameras_and_fades_reach_the_view() {
    let main =
        "$l.fadeOutLight( 0.32 ); sys.setCamera( $c ); sys.fadeOut( '1 0 0', 0.64 ); sys.wait( 1 );
        sys.firstPerson(); $l.setColor( 1, 1, 1 ); sys.trigger( $l ); sys.fadeIn( '1 0 0', 0 );";
    let mut simulation =
        run("doom3", "light l _color=1,0.5,0\nfunc_cameraview c origin=1,2,3 fov=60", "", main);
    simulation.advance_to(176);
    let shining = |simulation: &Simulation| {
        let mut props = engine(simulation).props(&simulation.world().level).into_iter();
        props.find_map(|prop| Some(prop.light?.colour))
    };
    let view = engine(&simulation);
    assert_eq!(shining(&simulation), Some(Vec3::new(0.5, 0.25, 0.0)));
    assert_eq!(
        view.camera().map(|camera| (camera.pose.position, camera.field_of_view)),
        Some((Vec3::new(1.0, 2.0, 3.0), 60.0))
    );
    assert_eq!(view.fade(), Vec4::new(1.0, 0.0, 0.0, 0.25));
    simulation.advance_to(1100);
    let view = engine(&simulation);
    assert_eq!((shining(&simulation), view.camera(), view.fade().w), (None, None, 0.0));
}

#[test]
fn wait_action_blocks_only_when_something_can_finish_it() {
    let finisher = "void later() { sys.wait( 0.5 ); $imp.finishAction( \"other\" ); sys.wait( 0.5 ); $imp.finishAction( \"roar\" ); }";
    let main =
        "thread later(); $imp.waitAction( \"walk\" ); P( 1 ); $imp.waitAction( \"roar\" ); P( 2 );";
    assert_eq!(printed("monster_imp imp", finisher, main), "32 1|1040 2");
}

#[test]
fn events_that_are_not_simulated_are_logged_and_sounds_have_a_length() {
    let mut simulation =
        run("doom3", MOVER, "", "sys.wait( $m.startSoundShader( \"clank\", 2 ) ); P( 1 );");
    simulation.advance_to(16);
    let note = LogKind::Note("startSoundShader(\"clank\", 2)".to_owned());
    assert!(simulation.take_log().any(|entry| (entry.entity, &entry.kind) == (Some(1), &note)));
    assert_eq!(console(&mut simulation, 500), "128 1");
}

#[test]
fn dark_mod_doors_swing_stop_reverse_and_lock() {
    let dark = |keys: &str, main: &str| {
        let entities = format!(
            "atdm:mover_door d move_time=0.64 target=r trigger_on_open=0 {keys} brush\ntrigger_relay r call=tell"
        );
        console(&mut run("darkmod", &entities, TELL, main), 8000)
    };
    let swing = "$d.Open(); sys.waitFor( $d ); P( $d.getAngles() );";
    assert_eq!(dark("rotate=0,270,0 trigger_when_opened=1", swing), "656 0 -90 0|656 told");
    assert_eq!(
        dark("auto_close_time=0.16 trigger_on_close=1 trigger_on_open=1", "$d.Open();"),
        "16 told|1456 told"
    );
    let interrupt = "sys.trigger( $d ); sys.wait( 0.16 ); sys.trigger( $d ); sys.wait( 0.16 ); P( $d.GetFractionalPosition() );
        sys.trigger( $d ); sys.waitFor( $d ); P( $d.IsOpen() );";
    assert_eq!(dark("", interrupt), "336 0.250000|496 0");
    assert_eq!(
        dark(
            "locked=1",
            "sys.trigger( $d ); P( $d.IsOpen() ); $d.Unlock(); $d.ToggleOpen(); P( $d.IsOpen() );"
        ),
        "16 0|16 1"
    );
    let part_open = "sys.trigger( $d ); sys.waitFor( $d ); P( $d.getAngles() );";
    assert_eq!(dark("open=1 start_rotate=0,45,0", part_open), "336 0 90 0");
    assert_eq!(dark("open=1", part_open), "656 0 0 0");
    let sliding = "atdm:mover_door_sliding d translate=0,0,64 translate_speed=100 brush";
    assert_eq!(
        console(
            &mut run("darkmod", sliding, "", "$d.Open(); sys.waitFor( $d ); P( $d.getOrigin() );"),
            999
        ),
        "656 0 0 64"
    );
}

#[test]
fn only_the_dark_mods_world_fires_its_targets() {
    let document = map("worldspawn world target=r\ntrigger_relay r call=tell");
    let script = "void tell() { sys.println( 1 ); }";
    assert_eq!(
        ["doom3", "darkmod"].map(|game| console(&mut start(game, &document, script), 99)),
        ["", "16 1"]
    );
}

#[test]
fn absurd_numbers_leave_every_pose_finite() {
    let entities = "func_mover m brush\nfunc_static s bind=m origin=9,9,9 brush\nfunc_door d wait=1e30 speed=1e-30 brush";
    for number in ["0", "-1", "1e-30", "1e30", "-1e30", "3e38 * 10"] {
        for call in [
            "time( n )",
            "speed( n )",
            "accelTime( n )",
            "decelTime( n )",
            "move( n, n )",
            "rotate( v )",
            "rotateOnce( v )",
            "rotateUpTo( 0, n )",
            "bob( n, n, v )",
            "sway( n, n, v )",
            "setOrigin( v )",
            "setAngles( v )",
            "setShaderParm( n, n )",
        ] {
            let main = format!(
                "float n = {number}; vector v = '1 1 1' * n; $d.open(); $m.{call}; sys.waitFrame(); $d.close(); $m.{call};
                sys.waitFrame(); $m.move( UP, 9 ); $m.rotate( '9 9 9' );"
            );
            let mut simulation = run("doom3", entities, "", &main);
            simulation.advance_to(200);
            let mut poses = simulation.world().bodies.iter().map(|body| body.pose());
            assert!(
                poses.all(|pose| pose.position.is_finite() && pose.angles.is_finite()),
                "{main}"
            );
        }
    }
}
