//! MD3, ASE and OBJ models, sound and damaged.

use jamb_formats::model::{Model, ModelError};

use crate::{for_mutations_of, numbers, padded};

const ASE: &str = r#"*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST {
  *MATERIAL 0 {
    *MATERIAL_NAME "Multi"
    *SUBMATERIAL 0 {
      *MATERIAL_NAME "unused"
    }
    *SUBMATERIAL 1 {
      *MATERIAL_NAME "Material #2"
      *MAP_DIFFUSE {
        *BITMAP "C:\Games\baseq3\models\peg\skin.tga"
      }
    }
  }
}
*GEOMOBJECT {
  *MESH {
    *MESH_VERTEX_LIST {
      *MESH_VERTEX 0 0 0 3
      *MESH_VERTEX 1 1 0 3
      *MESH_VERTEX 2 0 2 3
    }
    *MESH_FACE_LIST {
      *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 1,2 *MESH_MTLID 1
    }
    *MESH_TVERTLIST {
      *MESH_TVERT 0 0.5 0.25 0
    }
    *MESH_TFACELIST {
      *MESH_TFACE 0 0 0 0
    }
  }
  *MATERIAL_REF 0
}
"#;

const OBJ: &str =
    "mtllib peg.mtl\nv 0 3 0\nv 1 3 0\nv 0 3 -2\nvt 0.5 0.25\nusemtl Skin\nf 1/1 2/1 -1/-1\n";

fn md3() -> Vec<u8> {
    let header = [
        b"IDP3".into(),
        numbers(&[15]),
        padded("", 64),
        numbers(&[0, 1, 0, 1, 0, 108, 108, 108, 344]),
    ];
    let surface =
        [b"IDP3".into(), padded("peg", 64), numbers(&[0, 1, 1, 3, 1, 108, 120, 188, 212, 236])];
    let points = [0_i16, 0, 192, 0, 64, 0, 192, 0, 0, 128, 192, 0].map(i16::to_le_bytes).concat();
    let uvs = numbers(&[0.5_f32, 0.75].map(f32::to_bits)).repeat(3);
    [
        header.concat(),
        surface.concat(),
        numbers(&[0, 2, 1]),
        padded("models\\peg\\skin.tga", 68),
        uvs,
        points,
    ]
    .concat()
}

fn every_format() -> [(&'static str, Vec<u8>); 3] {
    [("MD3", md3()), ("ase", ASE.into()), ("obj", OBJ.into())]
}

fn parse(bytes: Vec<u8>, extension: &str) -> Result<Model, ModelError> {
    let library = b"newmtl Skin\nmap_Kd -s 1 1 1 ../../models/peg/skin.tga\n";
    Model::parse(bytes, extension, |name| (name == "peg.mtl").then(|| library.into()))
}

#[test]
fn one_triangle_is_the_same_in_every_format() {
    for (extension, bytes) in every_format() {
        let model = parse(bytes, extension).unwrap();
        let [surface] = &model.surfaces[..] else { panic!("{model:?}") };
        assert_eq!(surface.material, "models/peg/skin.tga", "{extension}");
        let corners = surface.triangles[0].map(|index| surface.vertices[index as usize]);
        let positions = [[0.0, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 2.0, 3.0]];
        assert_eq!(corners.map(|corner| corner.position), positions, "{extension}");
        assert_eq!(
            (corners[2].uv, corners[2].normal),
            ([0.5, 0.75], [0.0, 0.0, 1.0]),
            "{extension}"
        );
        assert_eq!(model.bounds(), [[0.0, 0.0, 3.0], [1.0, 2.0, 3.0]]);
    }
}

#[test]
fn a_fault_in_a_text_model_names_its_line() {
    let message = |text: String, extension| parse(text.into(), extension).unwrap_err().to_string();
    assert_eq!(
        message(OBJ.replace("2/1", "9/1"), "obj"),
        "line 7: the face uses a vertex that does not exist"
    );
    assert_eq!(
        message(ASE.replace("0 2 3", "0 nan 3"), "ase"),
        "line 21: a number is missing or is not one"
    );
}

#[test]
fn a_damaged_model_is_safe_to_draw_or_an_error() {
    for (extension, sound) in every_format() {
        for_mutations_of(&sound, |bytes| {
            for surface in parse(bytes, extension).unwrap_or_default().surfaces {
                for &index in surface.triangles.iter().flatten() {
                    let vertex = surface.vertices[index as usize];
                    let mut parts = vertex.position.iter().chain(&vertex.normal).chain(&vertex.uv);
                    assert!(parts.all(|part| part.is_finite()));
                }
            }
        });
    }
}
