//! Which sounds each game plays, when, and how loud.

use glam::Vec3;

use crate::rig::{Rig, steady_wav};

#[test]
fn a_mover_plays_what_its_games_code_names() {
    let cases = [
        (
            "quake3",
            "func_door",
            "sound/movers/doors/dr1_strt.wav sound/movers/doors/dr1_end.wav",
            2,
        ),
        ("quake3", "func_button", "sound/movers/switches/butn2.wav", 1),
        ("padman", "func_door", "sound/world/doors/start sound/world/doors/end", 2),
        (
            "tremulous",
            "func_door sound1to2=a soundPos2=b sound2to1=c",
            "a b c sound/movers/doors/dr1_end.wav",
            1,
        ),
        (
            "unvanquished",
            "func_button noise=whirr target=x",
            "whirr sound/movers/switches/button1.wav whirr",
            1,
        ),
        ("reaction", "func_door soundmove=a soundstop=b soundstart=c", "a b a c", 1),
        ("et", "func_door", "", 1),
        ("quake", "func_door", "", 1),
        ("quake", "func_door sounds=2", "doors/hydro1.wav doors/hydro2.wav", 2),
        ("quake", "func_button", "buttons/airbut1.wav", 1),
        ("quake2", "func_door", "doors/dr1_mid.wav doors/dr1_strt.wav doors/dr1_end.wav", 2),
        ("quake2", "func_door sounds=1", "", 1),
        ("quake2", "func_button", "switches/butn2.wav", 1),
        (
            "halflife",
            "func_door movesnd=10 stopsnd=3 wait=1",
            "doors/doormove10.wav doors/doorstop3.wav",
            2,
        ),
        ("halflife", "func_button sounds=22", "buttons/lever2.wav", 1),
        ("doom3", "func_door snd_open=a snd_opened=b snd_close=c wait=1", "a b c", 1),
    ];
    for (game, entity, names, times) in cases {
        let mut rig = Rig::new(game, &[("sound/any.wav", b"")], entity, "100 use 1");
        assert_eq!(rig.names(7000), vec![names; times].join(" "), "{game}: {entity}");
    }
    let names = Rig::new("et", &[], "func_door type=3 wait=1", "100 use 1").names(5000);
    assert_eq!(
        names.replace("sound/movers/doors/door3_", ""),
        "loopo.wav open.wav endo.wav loopc.wav close.wav endc.wav"
    );
}

#[test]
fn each_engine_fades_and_pans_by_its_own_formula() {
    let once = steady_wav(false);
    let marked = steady_wav(true);
    let files: [(&str, &[u8]); 4] = [
        ("sound/a.wav", &marked),
        ("sound/ambience/comp1.wav", &marked),
        ("sound/b.wav", &once),
        ("sound/x.sndshd", b"hum { description \"sound/no.wav\" minDistance 2.54 maxDistance 12.7 volume -6 looping sound/b.wav }"),
    ];
    // Ahead, and then to the right, each at this distance.
    let cases = [
        ("quake3", "target_speaker noise=sound/b spawnflags=1", 705.0, [18, 18], [0, 35]),
        ("quake", "ambient_comp_hum", 250.0, [25, 25], [0, 50]),
        ("quake2", "target_speaker noise=b spawnflags=1 attenuation=-1", 280.0, [20, 20], [0, 40]),
        (
            "halflife",
            "ambient_generic message=a.wav health=5 spawnflags=2",
            300.0,
            [20, 20],
            [0, 40],
        ),
        (
            "halflife",
            "ambient_generic message=a.wav health=10 spawnflags=1",
            9000.0,
            [100, 100],
            [100, 100],
        ),
        ("doom3", "speaker s_shader=hum", 200.0, [15, 15], [7, 28]),
        ("doom3", "speaker s_shader=hum s_omni=1 s_maxdistance=7.62", 200.0, [10, 10], [10, 10]),
    ];
    for (game, entity, distance, ahead, right) in cases {
        let mut rig = Rig::new(game, &files, entity, "");
        rig.listener.position = Vec3::NEG_Y * distance;
        assert_eq!(rig.gains_at(500), ahead, "{game}: {entity}");
        rig.listener.position = Vec3::NEG_X * distance;
        assert_eq!(rig.gains_at(1000), right, "{game}: {entity}");
    }
}

#[test]
fn a_marked_start_sound_loops_until_the_door_arrives() {
    let marked = steady_wav(true);
    let files: [(&str, &[u8]); 2] =
        [("sound/doors/hydro1.wav", &marked), ("sound/doors/doormove1.wav", &marked)];
    for (game, keys) in [("quake", "sounds=2"), ("halflife", "movesnd=1")] {
        let mut rig = Rig::new(
            game,
            &files,
            &format!("func_door {keys} speed=40 wait=9 angle=-1"),
            "100 use 1",
        );
        assert_eq!(rig.gains_at(50), [0, 0]);
        assert!(rig.gains_at(1000)[0] > 90, "{game}");
        assert_eq!(rig.gains_at(2500), [0, 0], "{game}");
    }
}

#[test]
fn a_quake_3_doors_noise_plays_until_it_first_moves() {
    let mut rig = Rig::new(
        "quake3",
        &[("sound/a.wav", &steady_wav(false))],
        "func_door noise=sound/a.wav",
        "1000 use 1",
    );
    assert_eq!(rig.gains_at(900), [50, 50]);
    assert_eq!(rig.gains_at(1100), [0, 0]);
    assert_eq!(rig.gains_at(5000), [0, 0]);
    let missing = ["dr1_strt", "dr1_end"]
        .map(|it| format!("the game's data has no sound sound/movers/doors/{it}.wav"));
    assert_eq!(rig.library.take_warnings(), missing);
}

#[test]
fn firing_a_looping_speaker_switches_it() {
    let files: [(&str, &[u8]); 1] = [("sound/a.wav", &steady_wav(true))];
    for (game, entity) in [
        ("quake3", "target_speaker noise=sound/a.wav spawnflags=2"),
        ("quake2", "target_speaker noise=a.wav spawnflags=2"),
        ("halflife", "ambient_generic message=a.wav health=10 spawnflags=16"),
        ("doom3", "speaker s_shader=sound/a.wav s_looping=1 s_waitfortrigger=1"),
    ] {
        let mut rig = Rig::new(game, &files, entity, "500 fire it; 1500 fire it");
        let heard = [400, 1400, 2000].map(|time_ms| rig.gains_at(time_ms)[0] > 0);
        assert_eq!(heard, [false, true, false], "{game}");
    }
}

#[test]
fn a_quake_3_speaker_repeats_only_with_a_random_key() {
    let count = |keys| {
        let names =
            Rig::new("quake3", &[], &format!("target_speaker noise=a {keys}"), "").names(9000);
        names.split_whitespace().count()
    };
    assert_eq!(count("wait=2"), 0);
    assert_eq!(count("wait=2 random=0.1"), 5);
}

#[test]
fn a_half_life_fan_is_heard_while_it_turns() {
    let files: [(&str, &[u8]); 1] = [("sound/fans/fan2.wav", &steady_wav(true))];
    let mut rig = Rig::new(
        "halflife",
        &files,
        "func_rotating sounds=2 volume=5 speed=90",
        "500 use 1; 2000 use 1",
    );
    assert_eq!([400, 1500, 3000].map(|time_ms| rig.gains_at(time_ms)[0]), [0, 50, 0]);
}

#[test]
fn with_no_game_data_every_games_door_is_heard_and_nothing_is_reported() {
    for game in ["quake3", "quake", "quake2", "halflife", "doom3"] {
        let mut rig = Rig::new(game, &[], "func_door sounds=2 movesnd=1", "100 use 1");
        assert!((2..12).any(|frame| rig.gains_at(frame * 50) != [0, 0]), "{game}");
        assert!(rig.library.take_warnings().is_empty());
    }
}
