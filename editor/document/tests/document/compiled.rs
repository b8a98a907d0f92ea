//! Jamb's texture coordinates against those that q3map2 compiled from the same maps.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::Document;
use jamb_document::surfaces::{self, SurfaceId};

/// q3map2 rounds a vertex to an eighth of a unit, and the recording a normal to three decimals.
const SAME_PLACE: f64 = 0.063;
const SAME_NORMAL: f64 = 0.001;
const SAME_TEXELS: f64 = 0.02;

#[test]
fn every_compiled_vertex_has_the_coordinates_that_jamb_draws() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces/q3map2");
    let game = Game::built_in("quake3").unwrap();
    for name in ["quake3", "quake3-valve", "quake3-bp"] {
        let read =
            |extension| fs::read_to_string(folder.join(name).with_extension(extension)).unwrap();
        let document = Document::from_bytes(read("map")).unwrap();
        let all = document.primitives().flat_map(|(id, _)| surfaces::of_primitive(&document, id));
        let drawn =
            all.filter(|id| !game.materials.get(&id.material(&document).unwrap()).is_tool());
        let faces = Vec::from_iter(
            drawn
                .filter_map(SurfaceId::face)
                .map(|id| surfaces::uv_frame(&document, &game, id).unwrap()),
        );
        let mut met = BTreeSet::new();
        for line in read("uv").lines() {
            let numbers = Vec::from_iter(line.split(' ').map(|word| word.parse::<f64>().unwrap()));
            let [place, normal] = [0, 3].map(|at| DVec3::from_slice(&numbers[at..]));
            let index = faces.iter().position(|face| {
                face.plane.normal.abs_diff_eq(normal, SAME_NORMAL)
                    && face.corners.iter().any(|corner| corner.abs_diff_eq(place, SAME_PLACE))
            });
            let face = &faces[index.unwrap_or_else(|| panic!("{name}: no face has {line}"))];
            let repeats =
                face.texels().uv(place) / face.texture_size - DVec2::from_slice(&numbers[6..]);
            let slip = ((repeats - repeats.round()) * face.texture_size).length();
            assert!(slip < SAME_TEXELS, "{name}: {slip} texels off at {line}");
            met.insert(index);
        }
        assert_eq!(met.len(), faces.len(), "{name}");
    }
}
