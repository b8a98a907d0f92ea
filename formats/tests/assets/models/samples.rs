//! One triangle, written in every format. Where a format has frames, the second lies 2 units higher.

use crate::{numbers, padded};

/// Counter-clockwise from above.
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 2.0, 3.0]];
pub const UV: [f32; 2] = [0.5, 0.75];
pub const SKIN_PATH: &str = "models/peg/skin.tga";
/// The triangle in one byte a coordinate, with a normal's index after each corner.
const PACKED: [u8; 12] = [0, 0, 0, 0, 2, 0, 0, 0, 0, 4, 0, 0];

pub const ASE: &str = r#"*3DSMAX_ASCIIEXPORT 200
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

pub const OBJ: &str =
    "mtllib peg.mtl\nv 0 3 0\nv 1 3 0\nv 0 3 -2\nvt 0.5 0.25\nusemtl Skin\nf 1/1 2/1 -1/-1\n";

pub const MD5: &str = r#"MD5Version 10 // comment
commandline ""
numJoints 2
numMeshes 1
joints {
  "origin" -1 ( 9 9 9 ) ( 0 0 0 )
  "lying" 0 ( 0 0 3 ) ( -1 0 0 )
}
mesh {
  shader "models/peg/skin.tga"
  numverts 3
  vert 0 ( 0.5 0.75 ) 0 1
  vert 1 ( 0.5 0.75 ) 1 1
  vert 2 ( 0.5 0.75 ) 2 2
  numtris 1
  tri 0 0 2 1
  numweights 4
  weight 0 1 1 ( 0 0 0 )
  weight 1 1 1 ( 1 0 0 )
  weight 2 1 0.5 ( 0 -1 0 )
  weight 3 1 0.5 ( 0 -3 0 )
}"#;

/// A child node lifts the mesh. `BUFFER` and `MATERIAL` stand for more fields.
const GLTF: &str = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"children":[1],"translation":[0,1,0]},{"mesh":0,"translation":[0,2,0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"indices":2,"material":0}]}],
"materials":[{MATERIAL}],"textures":[{"source":0}],"images":[{"uri":"my%20skin.png"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[2,0,1]},
{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC2"},
{"bufferView":0,"byteOffset":60,"componentType":5125,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":72}],"buffers":[{BUFFER"byteLength":72}]}"#;

pub fn every_format() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("peg.MD3", md3()),
        ("peg.mdc", mdc()),
        ("peg.ase", ASE.into()),
        ("peg.obj", OBJ.into()),
        ("quake.mdl", quake_mdl()),
        ("peg.mdl", studio()),
        ("b_peg.bsp", item_box()),
        ("tris.md2", md2()),
        ("peg.lwo", lwo()),
        ("peg.md5mesh", MD5.into()),
        ("peg.iqm", iqm()),
        ("peg.gltf", gltf("").into()),
        ("peg.glb", glb()),
    ]
}

/// The files beside the samples.
pub fn neighbour(name: &str) -> Option<Vec<u8>> {
    match name {
        "peg.mtl" => Some(b"newmtl Skin\nKd 1\nmap_Kd -s 1 1 1 ../../models/peg/skin.tga\n".into()),
        "peg.bin" => Some(gltf_buffer()),
        "pegt.mdl" => Some(studio_textures()),
        "peg01.mdl" => Some([b"IDSQ".into(), studio_animation(10)].concat()),
        _ => None,
    }
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Colour `n` is `[n, red, 0]`.
pub fn palette(red: u8) -> Vec<u8> {
    (0..=255).flat_map(|index| [index, red, 0]).collect()
}

/// Starts with a header of zeros, whose fields are set as the parts are added.
struct File(Vec<u8>);

impl File {
    fn new(magic: &[u8], header_bytes: usize) -> Self {
        Self([magic, &vec![0; header_bytes - magic.len()]].concat())
    }

    fn set(&mut self, field: usize, values: &[u32]) {
        self.0[field..][..values.len() * 4].copy_from_slice(&numbers(values));
    }

    /// Returns where they start.
    fn add(&mut self, bytes: &[u8]) -> u32 {
        self.0.extend(bytes);
        (self.0.len() - bytes.len()) as u32
    }

    fn add_at(&mut self, offset_field: usize, bytes: &[u8]) {
        let offset = self.add(bytes);
        self.set(offset_field, &[offset]);
    }

    fn finish(mut self, length_field: usize) -> Vec<u8> {
        self.add_at(length_field, &[]);
        self.0
    }
}

fn md3_frame(height: i16) -> Vec<u8> {
    shorts(&[0, 0, height * 64, 0, 64, 0, height * 64, 0, 0, 128, height * 64, 0])
}

fn md3() -> Vec<u8> {
    let mut surface = File::new(b"IDP3peg", 108);
    surface.set(72, &[2, 1, 3, 1]);
    surface.add_at(88, &numbers(&[0, 2, 1]));
    surface.add_at(92, &padded("models\\peg\\skin.tga", 68));
    surface.add_at(96, &floats(&UV).repeat(3));
    surface.add_at(100, &[md3_frame(3), md3_frame(5)].concat());
    let mut file = File::new(b"IDP3\x0F", 108);
    file.set(76, &[2, 0, 1]);
    file.add_at(100, &surface.finish(104));
    file.finish(104)
}

fn mdc() -> Vec<u8> {
    let mut surface = File::new(b"\0\0\0\0peg", 124);
    surface.set(72, &[1, 1, 1, 3, 1]);
    surface.add_at(92, &numbers(&[0, 2, 1]));
    surface.add_at(96, &padded(SKIN_PATH, 68));
    surface.add_at(100, &floats(&UV).repeat(3));
    surface.add_at(104, &md3_frame(3));
    surface.add_at(108, &[127, 127, 167, 0].repeat(3));
    surface.add_at(112, &shorts(&[0, 0]));
    surface.add_at(116, &shorts(&[-1, 0]));
    let mut file = File::new(b"IDPC\x02", 112);
    file.set(76, &[2, 0, 1]);
    file.add_at(104, &surface.finish(120));
    file.finish(108)
}

fn md2() -> Vec<u8> {
    let frame = |z| [floats(&[0.5, 0.5, 1.0, 0.0, 0.0, z]), padded("", 16), PACKED.into()].concat();
    let mut file = File::new(b"IDP2\x08", 68);
    file.set(8, &[2, 4, 52, 2, 3, 1, 1, 0, 2]);
    file.add_at(44, &[padded(SKIN_PATH, 64), padded("models/peg/pain.pcx", 64)].concat());
    file.add_at(48, &shorts(&[1, 3]));
    file.add_at(52, &shorts(&[0, 2, 1, 0, 0, 0]));
    file.add_at(56, &[frame(3.0), frame(5.0)].concat());
    file.finish(64)
}

/// Skin 0 and frame 0 are groups of two. The skins are all index 10, 11 and 255. The triangle is
/// on the back, and only its first corner is off the seam.
fn quake_mdl() -> Vec<u8> {
    let pose = |lift: u8| {
        let points = PACKED.as_chunks().0.iter().flat_map(|&[x, y, z, n]| [x, y, z + lift, n]);
        [padded("", 24), points.collect()].concat()
    };
    let mut file = File::new(b"IDPO\x06\0\0\0", 8);
    file.add(&floats(&[0.5, 0.5, 1.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0]));
    file.add(&numbers(&[2, 3, 2, 3, 1, 2, 0, 0x4000, 0]));
    file.add(&[numbers(&[1, 2, 0, 0]), vec![10; 6], vec![11; 6]].concat());
    file.add(&[numbers(&[0]), vec![255; 6]].concat());
    file.add(&numbers(&[0, 1, 1, 32, 0, 1, 32, 0, 1]));
    file.add(&numbers(&[0, 0, 2, 1]));
    file.add(&[numbers(&[1, 2, 0, 0, 0, 0]), pose(0), pose(1)].concat());
    file.add(&[numbers(&[0]), pose(2)].concat());
    file.0
}

/// Two frames, all index 10 and all index 128; the second is a group. `style` makes it GoldSrc's.
pub fn sprite(style: Option<u32>) -> Vec<u8> {
    let picture = |index| [numbers(&[-1_i32 as u32, 5, 4, 2]), vec![index; 8]].concat();
    let header = match style {
        None => numbers(&[1, 0, 0, 64, 64, 2, 0, 0]),
        Some(style) => {
            [numbers(&[2, 2, style, 0, 64, 64, 2, 0, 0]), shorts(&[256]), palette(7)].concat()
        }
    };
    [b"IDSP".into(), header, numbers(&[0]), picture(10), numbers(&[1, 1, 0]), picture(128)].concat()
}

/// Lifts the root bone by half of `steps`, and leaves the other alone.
fn studio_animation(steps: i16) -> Vec<u8> {
    shorts(&[0, 0, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x0101, steps])
}

/// The vertices hang on a child bone that is turned a quarter about X and then about Z. Sequence
/// 1 is in `peg01.mdl`, the textures are in `pegt.mdl`, and body 1 is a strip of two triangles.
fn studio() -> Vec<u8> {
    let quarter = std::f32::consts::FRAC_PI_2;
    let bone = |parent: i32, turn: f32| {
        let values = floats(&[0.0, 0.0, 0.0, turn, 0.0, turn]);
        [padded("", 32), numbers(&[parent as u32]), padded("", 28), values, floats(&[0.5; 6])]
            .concat()
    };
    let sequence = |offset, group| {
        [padded("", 124), numbers(&[offset]), padded("", 28), numbers(&[group]), padded("", 16)]
            .concat()
    };
    let mut file = File::new(b"IDST\x0A", 244);
    let bones = file.add(&[bone(-1, 0.0), bone(0, quarter)].concat());
    let animation = file.add(&studio_animation(6));
    let sequences = file.add(&[sequence(animation, 0), sequence(4, 1)].concat());
    let owners = file.add(&[1; 4]);
    let points = file.add(&floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 0.0, 0.0, 2.0, 0.0, 1.0]));
    let normal = file.add(&floats(&[0.0, 1.0, 0.0]));
    let mut choices = Vec::new();
    for (count, corners) in [(-3, &[0, 2, 1][..]), (4, &[0, 2, 1, 3])] {
        let runs = file.add(&shorts(&[count]));
        for &vertex in corners {
            file.add(&shorts(&[vertex, 0, 1, 3]));
        }
        file.add(&shorts(&[0]));
        let mesh = file.add(&numbers(&[0, runs, 0, 0, 0]));
        choices.extend(padded("", 72));
        choices.extend(numbers(&[1, mesh, 4, owners, points, 1, owners, normal, 0, 0]));
    }
    let choices = file.add(&choices);
    let part = file.add(&[padded("", 64), numbers(&[2, 1, choices])].concat());
    file.set(140, &[2, bones]);
    file.set(164, &[2, sequences]);
    file.set(204, &[1, part]);
    file.finish(72)
}

/// Skin 0 is all index 10, and skin 1 is masked and all index 255.
fn studio_textures() -> Vec<u8> {
    let mut file = File::new(b"IDST\x0A", 244);
    let mut records = Vec::new();
    for (flags, index) in [(0, 10), (0x40, 255)] {
        let pixels = file.add(&[vec![index; 8], palette(7)].concat());
        records.extend([padded("skin.bmp", 64), numbers(&[flags, 2, 4, pixels])].concat());
    }
    file.set(180, &[2]);
    file.add_at(184, &records);
    file.set(192, &[1, 2]);
    file.add_at(200, &shorts(&[0, 1]));
    file.finish(72)
}

/// Its first texture is missing, and the face uses the second, which is all index 10.
fn item_box() -> Vec<u8> {
    let miptex = [padded("box", 16), numbers(&[2, 4, 40, 0, 0, 0]), vec![10; 8]].concat();
    let mut file = File::new(&[29], 124);
    for (lump, bytes) in [
        (2, [numbers(&[2, u32::MAX, 12]), miptex].concat()),
        (3, floats(TRIANGLE.as_flattened())),
        (6, [floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]), numbers(&[1, 0])].concat()),
        (7, [numbers(&[0, 0]), shorts(&[3, 0]), numbers(&[0, 0])].concat()),
        (12, shorts(&[0, 0, 0, 2, 1, 2, 1, 0])),
        (13, numbers(&[1, -2_i32 as u32, 3])),
        (14, [padded("", 56), numbers(&[0, 1])].concat()),
    ] {
        let offset = file.add(&bytes);
        file.set(4 + lump * 8, &[offset, bytes.len() as u32]);
    }
    file.0
}

/// The last point's own UV is wrong, and its corner overrides it.
fn lwo() -> Vec<u8> {
    let big = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|it| it.to_be_bytes()));
    let chunk = |id: &str, parts: &[&[u8]]| {
        let data = parts.concat();
        [id.as_bytes(), &(data.len() as u32).to_be_bytes(), &data, &vec![0; data.len() % 2]]
            .concat()
    };
    let (map, uv) = (b"TXUV\0\x02uv\0\0", &big(&[0.5, 0.25]));
    let chunks = [
        chunk("TAGS", &[b"part\0\0", SKIN_PATH.as_bytes(), b"\0"]),
        chunk("TEXT", &[b"odd"]),
        chunk("LAYR", &[]),
        chunk("PNTS", &[&big(&[0.0, 3.0, 0.0, 1.0, 3.0, 0.0, 0.0, 3.0, 2.0])]),
        chunk("VMAP", &[map, &[0, 0], uv, &[0, 1], uv, &[0, 2], &big(&[9.0, 9.0])]),
        chunk("POLS", &[b"FACE", &[0x04, 3, 0, 0, 0xFF, 0, 0, 2, 0, 1]]),
        chunk("PTAG", &[b"PART", &[0, 0, 0, 0]]),
        chunk("PTAG", &[b"SURF", &[0, 0, 0, 1]]),
        chunk("VMAD", &[map, &[0, 2, 0, 0], uv]),
        chunk("LAYR", &[]),
        chunk("POLS", &[b"FACE", &[0, 3, 0, 0, 0, 1, 0, 2]]),
        chunk("CLIP", &[&[0, 0, 0, 7], b"STIL\0\x06a.png\0"]),
        chunk("SURF", &[SKIN_PATH.as_bytes(), b"\0\0\0BLOK\0\x08IMAG\0\x02\0\x07"]),
    ];
    chunk("FORM", &[b"LWO2", &chunks.concat()])
}

fn iqm() -> Vec<u8> {
    let mut file = File::new(b"INTERQUAKEMODEL\0\x02", 124);
    let text = file.add(format!("peg\0{SKIN_PATH}\0").as_bytes());
    let mesh = file.add(&numbers(&[0, 4, 0, 3, 0, 1]));
    let positions = file.add(&floats(TRIANGLE.as_flattened()));
    let uvs = file.add(&floats(&UV).repeat(3));
    let arrays = file.add(&numbers(&[1, 0, 7, 2, uvs, 0, 0, 7, 3, positions]));
    let triangle = file.add(&numbers(&[0, 2, 1]));
    file.set(28, &[mesh - text, text, 1, mesh, 2, 3, arrays, 1, triangle]);
    file.finish(20)
}

fn gltf_buffer() -> Vec<u8> {
    let positions = floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 0.0, 0.0]);
    [positions, floats(&UV).repeat(3), numbers(&[0, 1, 2])].concat()
}

pub fn gltf(material: &str) -> String {
    GLTF.replace("MATERIAL", material).replace("BUFFER", r#""uri":"peg.bin","#)
}

fn glb() -> Vec<u8> {
    let json = GLTF.replace("MATERIAL", "").replace("BUFFER", "");
    let mut file = File::new(b"glTF\x02", 12);
    file.add(&[numbers(&[json.len() as u32]), b"JSON".into(), json.into()].concat());
    file.add(&[numbers(&[72]), b"BIN\0".into(), gltf_buffer()].concat());
    file.finish(8)
}
