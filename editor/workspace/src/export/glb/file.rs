//! A glTF file as it is put together: its lists of objects, and the one buffer behind them.

use std::collections::BTreeMap;

use gltf::binary::{Glb, Header};
use serde_json::{Map, Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const LIGHTS: &str = "KHR_lights_punctual";

/// What the graphics card reads a range of the buffer as.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Vertices = 34962,
    Indices = 34963,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum GlbError {
    #[error("a .glb file holds at most 4 GiB; export a part of the map")]
    TooLarge,
    #[error(transparent)]
    Container(#[from] gltf::Error),
}

#[derive(Default)]
pub(super) struct File {
    /// By their keys in the file. glTF allows no empty list, and so none is here.
    lists: BTreeMap<&'static str, Vec<Value>>,
    lights: Vec<Value>,
    buffer: Vec<u8>,
}

impl File {
    /// Returns its index in that list.
    pub fn add(&mut self, list: &'static str, object: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(object);
        list.len() - 1
    }

    /// Returns the `extensions` of a node that holds it.
    pub fn add_light(&mut self, light: Value) -> Value {
        self.lights.push(light);
        json!({ LIGHTS: { "light": self.lights.len() - 1 } })
    }

    pub fn add_view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Adds an accessor with its bounds, which glTF demands of positions and times.
    pub fn add_floats<const N: usize>(
        &mut self,
        items: &[[f32; N]],
        target: Option<Target>,
    ) -> usize {
        let bytes = Vec::from_iter(items.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        let extreme = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).filter_map(|axis| items.iter().map(|it| it[axis]).reduce(pick)))
        };
        let accessor = json!({
            "bufferView": self.add_view(&bytes, target),
            "componentType": FLOAT,
            "count": items.len(),
            "type": if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") },
            "min": extreme(f32::min),
            "max": extreme(f32::max),
        });
        self.add("accessors", accessor)
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let bytes = Vec::from_iter(indices.iter().flat_map(|index| index.to_le_bytes()));
        let accessor = json!({
            "bufferView": self.add_view(&bytes, Some(Target::Indices)),
            "componentType": UNSIGNED_INT,
            "count": indices.len(),
            "type": "SCALAR",
        });
        self.add("accessors", accessor)
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, GlbError> {
        let lists = self.lists.into_iter().map(|(key, list)| (key.to_owned(), list.into()));
        let mut root = Value::Object(Map::from_iter(lists));
        let generator = concat!("Jamb ", env!("CARGO_PKG_VERSION"));
        root["asset"] = json!({ "version": "2.0", "generator": generator });
        root["scene"] = 0.into();
        if !self.lights.is_empty() {
            root["extensionsUsed"] = json!([LIGHTS]);
            root["extensions"] = json!({ LIGHTS: { "lights": self.lights } });
        }
        let mut bin = None;
        if !self.buffer.is_empty() {
            root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
            bin = Some(self.buffer.as_slice().into());
        }
        let json = root.to_string().into_bytes();
        // The headers and the padding take at most 32 bytes. The writer works out the exact length.
        let length =
            u32::try_from(json.len() + self.buffer.len() + 32).or(Err(GlbError::TooLarge))?;
        let header = Header { magic: *b"glTF", version: 2, length };
        Ok(Glb { header, json: json.into(), bin }.to_vec()?)
    }
}
