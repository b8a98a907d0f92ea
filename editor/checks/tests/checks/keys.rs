//! Names that lead nowhere, and keys that an entity lacks, by each game's own rules.

use jamb_checks::Severity;

use crate::fixture::*;

type Keys<'a> = &'a [(&'a str, &'a str)];

fn checked(game: &str, entities: &[(&str, Keys)]) -> Checked {
    let text: String = entities.iter().map(|(class, keys)| entity(class, keys, "")).collect();
    check_as(game, entity("worldspawn", &[], "") + &text)
}

fn missing(game: &str, entities: &[(&str, Keys)]) -> Vec<String> {
    let problems = checked(game, entities).problems.into_iter();
    problems.filter(|it| it.code == "missing-target").filter_map(|it| it.subject).collect()
}

#[test]
fn only_what_the_game_would_miss_is_missing() {
    let half_life: &[(&str, Keys)] = &[
        ("multi_manager", &[("origin", "0 0 0"), ("kid#1", "0"), ("lost", "1"), ("wait", "1")]),
        ("monstermaker", &[("netname", "kid"), ("target", "!activator"), ("killtarget", "a*")]),
        ("scripted_sequence", &[("m_iszEntity", "monstermaker")]),
        ("trigger_changelevel", &[("changetarget", "elsewhere")]),
        ("path_corner", &[("message", "gone")]),
    ];
    assert_eq!(missing("halflife", half_life), ["lost", "gone"]);
    let quake_2: Keys = &[("target", "monster_tank"), ("pathtarget", "gone")];
    assert_eq!(missing("quake2", &[("target_spawner", quake_2)]), ["gone"]);
    let quake: Keys = &[("target", "lightning"), ("killtarget", "gone")];
    assert_eq!(missing("quake", &[("trigger_relay", quake)]), ["gone"]);
    let relay: Keys = &[("name", "a"), ("onAct", "a:toggle"), ("target2", "gone")];
    assert_eq!(missing("unvanquished", &[("ctrl_relay", relay)]), ["gone"]);
    let relay: Keys = &[("alias", "a,b"), ("target", "b gone")];
    assert_eq!(missing("reaction", &[("target_relay", relay)]), ["gone"]);
}

#[test]
fn letter_case_counts_where_the_game_counts_it() {
    let pair: &[(&str, Keys)] =
        &[("trigger_relay", &[("target", "Gate")]), ("light", &[("targetname", "gate")])];
    assert!(missing("quake2", pair).is_empty());
    let fixed = checked("quake", pair).fixed("missing-target");
    assert_eq!(fixed.document.entities().nth(1).unwrap().1.get("target"), Some("gate"));
}

#[test]
fn a_needed_key_is_reported_and_given() {
    for (game, class, keys) in [
        ("halflife", "light", &[][..]),
        ("halflife", "light_spot", &[("_light", "9"), ("angles", "0 0 0")]),
        ("quake", "trigger_push", &[("angle", "0")]),
    ] {
        assert!(
            !checked(game, &[(class, keys)]).fixed("missing-key").codes().contains(&"missing-key")
        );
    }
    let speaker = checked("quake3", &[("target_speaker", &[])]);
    assert_eq!(speaker.the("missing-key").severity, Severity::Error);
    let half: Keys = &[("light_target", "0 0 -8"), ("light_up", "0 8 0")];
    assert!(
        checked("doom3", &[("light", half)]).the("missing-key").message.contains("light_right")
    );
    for (game, class, keys) in [
        ("doom3", "light", &[][..]),
        ("quake", "trigger_push", &[("angles", "-90 0 0")]),
        ("unvanquished", "path_corner", &[("name", "a")]),
    ] {
        assert!(!checked(game, &[(class, keys)]).codes().contains(&"missing-key"), "{class}");
    }
}
