//! Writing each dialect, telling them apart, and converting between them.

use glam::{DVec2, DVec3};
use jamb_document::*;
use jamb_formats::map::Dialect;
use jamb_geometry::{Axis, Transform};

use crate::fixtures::*;

#[test]
fn every_dialect_reopens_with_the_geometry_and_textures_that_were_saved() {
    let game = game("quake3");
    for dialect in Dialect::ALL {
        let empty = State {
            document: Document::new(dialect, Some("Any")),
            selection: Selection::default(),
        };
        let saved = edited(&game, &empty, |edit| {
            add_box(edit, bounds([8.0, 0.0, 0.0], [72.0, 8.5, 96.0]), "wall".into())?;
            edit::transform(edit, &Transform::rotation(Axis::Z, 30.0, DVec3::ZERO))
        });
        let reopened = open(&text(&saved)).document;
        assert_eq!(reopened.dialect(), dialect);
        assert_eq!(
            reopened[reopened.world()].get("mapversion").is_some(),
            dialect.name().contains("valve")
        );
        let [before, after] =
            [&saved.document, &reopened].map(|it| it[primitive(it, 0)].brush().unwrap());
        for (before, after) in before.faces().iter().zip(after.faces()) {
            assert!(before.plane().coincides_with(after.plane()), "{dialect}");
            assert_eq!(before.surface.projection, after.surface.projection, "{dialect}");
        }
    }
}

#[test]
fn converting_keeps_volume_and_texture_coordinates() {
    let game = game("quake3");
    let source = open(&quirky_map().replace("-0 0 0 0.500000 .5", "8 4 30 0.5 2")).document;
    let original = source[primitive(&source, 0)].brush().unwrap();
    for dialect in Dialect::ALL {
        let (converted, losses) = source.converted(&game, dialect).unwrap();
        let reopened = Document::from_bytes(converted.to_bytes()).unwrap();
        assert_eq!(reopened.dialect().face_syntax(), dialect.face_syntax());
        assert_eq!(
            losses.iter().any(|loss| loss.contains("patches left out")),
            !dialect.has_patches()
        );
        assert_eq!(
            losses.iter().any(|loss| loss.contains("no face flags")),
            !dialect.has_face_flags()
        );
        let brush = reopened[primitive(&reopened, 0)].brush().unwrap();
        assert_eq!(brush.volume(), original.volume());
        for (index, face) in original.visible_faces() {
            let [before, after] =
                [face, &brush.faces()[index]].map(|it| it.uv_map(DVec2::splat(64.0)));
            assert!(
                original
                    .corners(index)
                    .all(|corner| before.uv(corner).abs_diff_eq(after.uv(corner), 1e-8)),
                "{dialect}"
            );
        }
    }
}

#[test]
fn doom3_brushes_are_relative_to_their_entity_only_in_the_file() {
    let game = game("doom3");
    let leaf = bounds([100.0, 0.0, 0.0], [164.0, 8.0, 96.0]);
    let made = edited(&game, &new_map(&game), |edit| {
        add_box(edit, leaf, "textures/a".into())?;
        edit::make_entity(edit, "func_mover")
    });
    assert!(text(&made).contains("\"name\" \"func_mover_1\"\n\"model\" \"func_mover_1\"\n"));
    assert!(text(&made).contains("( 1 0 0 -32 )"));

    let hinged = edited(&game, &open(&text(&made)), |edit| {
        edit::place_hinge(edit, entity(&edit.document, 1), DVec3::X * 100.0)
    });
    assert!(text(&hinged).contains("( 1 0 0 -64 )"));
    let reopened = open(&text(&hinged)).document;
    assert_eq!(reopened.primitive_bounds(entity(&reopened, 1)), Some(leaf));

    let (converted, losses) = reopened.converted(&game, Dialect::Quake3).unwrap();
    let converted = open(&String::from_utf8(converted.to_bytes()).unwrap()).document;
    let mover = entity(&converted, 1);
    assert_eq!(
        (converted.primitive_bounds(mover), converted[mover].get("origin")),
        (Some(leaf), None)
    );
    assert!(losses[1].ends_with("lost that pivot: 1"), "{losses:?}");
}

#[test]
fn one_face_cut_short_does_not_make_a_map_hexen2() {
    let dialect = |map: String| open(&map).document.dialect();
    assert_eq!(dialect(quirky_map().replacen(".5 0 0 0", ".5 0", 1)), Dialect::Quake3);
    let without_patch = quirky_map().replace(PATCH, "");
    assert!(dialect(without_patch.replacen(".5 0 0 0", ".5 0", 1)).has_face_flags());
    assert_eq!(dialect(without_patch.replace(".5 0 0 0", ".5 0")), Dialect::Hexen2);
}

#[test]
fn comments_outlast_the_way_to_hexen2_and_back() {
    let converted = |map: &str, dialect| {
        let (document, _) = open(map).document.converted(&game("quake"), dialect).unwrap();
        String::from_utf8(document.to_bytes()).unwrap()
    };
    let quake = converted(&quirky_map().replace("base/", ""), Dialect::Quake);
    let hexen2 = converted(&quake, Dialect::Hexen2);
    assert!(hexen2.contains("// brush 7\n") && hexen2.contains(" 0.5 0.5 0 // underside\n"));
    assert_eq!(converted(&hexen2, Dialect::Quake), quake);
}

#[test]
fn a_map_converted_for_another_game_no_longer_names_the_old_one() {
    let source = Document::new(Dialect::Quake3, Some("Quake 3"));
    for (dialect, name) in [(Dialect::Quake3Valve, Some("Quake 3")), (Dialect::Quake2, None)] {
        let (converted, _) = source.converted(&game("quake3"), dialect).unwrap();
        let reopened = Document::from_bytes(converted.to_bytes()).unwrap();
        assert_eq!((reopened.dialect(), reopened.header_game()), (dialect, name));
    }
}

#[test]
fn the_game_decides_which_of_a_repeated_key_counts_when_the_text_does_not() {
    for (dialect, read) in [(Dialect::Quake3, "first"), (Dialect::Quake, "last")] {
        let map = "{\n\"classname\" \"worldspawn\"\n\"a\" \"first\"\n\"a\" \"last\"\n}\n";
        let mut document = open(map).document;
        document.adopt_game_dialect(dialect);
        assert_eq!(document[document.world()].get("a"), Some(read));
    }
}
