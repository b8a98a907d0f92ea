//! Damaged maps: what still opens, and that no byte is lost.

use jamb_document::edit;
use jamb_document::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixtures::*;

fn world_of(primitives: &[&str]) -> String {
    format!(
        "{{\n\"classname\" \"worldspawn\"\n{}}}\n{{\n\"classname\" \"light\"\n}}\n",
        primitives.concat()
    )
}

#[test]
fn a_bad_primitive_costs_only_itself_and_names_its_line() {
    let cases = [
        (CUBE.replace("( 0 1 64 )", "( 2 0 64 )"), 3, "in line"),
        (
            CUBE.replace("0 0 64 ) ( 0 1 64 ) ( 1 0 64", "0 0 -8 ) ( 0 1 -8 ) ( 1 0 -8"),
            3,
            "enclose nothing",
        ),
        (CUBE.replace("6.4e1", "sixty"), 7, "expected a number, found `sixty`"),
        (CUBE.replace("6.4e1", "nan"), 7, "expected a number"),
        (CUBE.replace("}\n", ""), 9, "expected `}`"),
        (CUBE.replacen("{\n", "", 1), 3, "expected `{`"),
        (PATCH.replace("3 3 0", "99999 3 0"), 7, "odd number of points"),
        (
            "{\nterrainDef\n{\n{ ( 1 2 ) }\n}\n}\n".to_owned(),
            4,
            "`terrainDef` is a kind of primitive",
        ),
    ];
    for (bad, line, cause) in cases {
        let map = world_of(&[&bad, CUBE]);
        let state = open(&map);
        let diagnostic =
            &state.document[primitive(&state.document, 0)].broken().expect(cause).diagnostic;
        assert!(diagnostic.line == line && diagnostic.message.contains(cause), "{diagnostic}");
        assert!(state.document[primitive(&state.document, 1)].brush().is_some(), "{cause}");
        assert_eq!((state.document.entity_count(), text(&state)), (2, map));
    }
}

#[test]
fn a_missing_quote_or_brace_does_not_swallow_what_follows() {
    let sound = world_of(&[CUBE]).replacen("\"\n", "\"\n\"a\" \"b\"\n\"c\" \"d\"\n", 1);
    let damaged = [
        sound.replace("\"b\"", "\"b"),
        sound.replace(" \"b\"", ""),
        sound.replace("}\n}\n", "}\n"),
        sound.replace("\"a\"", "a\""),
    ];
    for map in damaged {
        let state = open(&map);
        let document = &state.document;
        assert_eq!(
            (document.damage().len(), document.entity_count(), document[document.world()].get("c")),
            (1, 2, Some("d")),
            "{map}"
        );
        assert_eq!(text(&state), map);
    }
}

#[test]
fn what_is_added_to_a_truncated_map_is_there_when_it_reopens() {
    let (game, whole) = (game("quake3"), world_of(&[CUBE, PATCH]));
    for length in (27..whole.len() - 3).step_by(7) {
        let state = open(&whole[..length]);
        let after = edited(&game, &state, |edit| {
            add_box(edit, bounds([0.0; 3], [7.0; 3]), "new".into())?;
            edit::place_entity(edit, "info_null", glam::DVec3::ONE)
        });
        let reopened = open(&text(&after)).document;
        let mut world = reopened.primitives_of(reopened.world());
        assert!(
            world.any(|(_, it)| it.bounds() == Some(bounds([0.0; 3], [7.0; 3]))),
            "{}",
            text(&after)
        );
        assert_eq!(reopened.entities().last().unwrap().1.class(), "info_null", "{}", text(&after));
    }
}

#[test]
fn what_is_added_after_a_comment_that_never_ends_is_there_when_it_reopens() {
    let map = "{\n\"classname\" \"worldspawn\"\n/* a note\n";
    assert_eq!(text(&open(map)), map);
    let after = edited(&game("quake3"), &open(map), |edit| {
        edit::place_entity(edit, "info_null", glam::DVec3::ONE)
    });
    assert_eq!(open(&text(&after)).document.entity_count(), 2);
    assert!(text(&after).ends_with("}\n/* a note\n"));
}

#[test]
fn files_of_another_kind_are_refused() {
    let refusal = |bytes: &[u8]| Document::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(refusal(b"IBSP.\0\0\0\x90\x01"), "1:6: this is a binary file, not a .map source");
    assert_eq!(
        refusal(b"\n  textures/a\n{\n map a.tga\n}\n"),
        "2:3: not a map: expected `{` to start an entity, found `textures/a`"
    );
}

#[test]
fn a_map_without_a_world_gets_one_only_when_it_needs_it() {
    let map = "{\n\"classname\" \"light\"\n}\n";
    assert_eq!(text(&open(map)), map);
    let after = edited(&game("quake3"), &open(map), |edit| edit::set_key(edit, "message", "hi"));
    assert_eq!(
        text(&after),
        format!("{{\n\"classname\" \"worldspawn\"\n\"message\" \"hi\"\n}}\n{map}")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_mutation_panics_or_loses_a_byte(mutations in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, prop::sample::select(&b"{}()[]\"\\/*;# \n\r-.e9\xE9\0"[..])), 1..6)) {
        let mut bytes = quirky_map().into_bytes();
        for (at, removed, byte) in mutations {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed.saturating_sub(6)).min(bytes.len()), [byte]);
        }
        let Ok(document) = Document::from_bytes(bytes.clone()) else { return Ok(()) };
        prop_assert_eq!(document.to_bytes(), bytes);

        let mut painted = document.clone();
        for (id, primitive) in document.primitives() {
            if let Some(mut brush) = primitive.brush().cloned() {
                brush.surfaces_mut().for_each(|surface| surface.material = "painted".into());
                painted.set_shape(id, brush);
            }
        }
        let reopened = Document::from_bytes(painted.to_bytes()).unwrap();
        let brushes = |document: &Document| document.primitives().filter_map(|(_, it)| it.brush().cloned()).collect::<Vec<_>>();
        prop_assert_eq!(brushes(&reopened), brushes(&painted));
    }
}
