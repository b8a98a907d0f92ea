//! Opens a glTF and its buffers, refusing the damage on which the `gltf` crate would panic.

use data_url::DataUrl;
use gltf::buffer::{Source, View};
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Gltf};
use percent_encoding::percent_decode_str;

use crate::model::bytes::Bytes;
use crate::model::error::{MAX_FILE_BYTES, ModelError, at_most};
use crate::model::mesh::Neighbours;
use crate::text::decode;

const GLB_HEADER_BYTES: usize = 12;
const MAX_BUFFERS: usize = 4096;

pub(super) struct Data {
    buffers: Vec<Vec<u8>>,
}

impl Data {
    pub fn open(
        mut bytes: Vec<u8>,
        neighbours: Neighbours<'_>,
    ) -> Result<(Document, Self), ModelError> {
        if bytes.starts_with(b"glTF") {
            let file = Bytes(&bytes);
            file.part(0, file.usize(8)?)?.after(GLB_HEADER_BYTES)?;
        } else {
            bytes = decode(&bytes).into_bytes();
        }
        let Gltf { document, mut blob } =
            Gltf::from_slice_without_validation(&bytes).map_err(invalid)?;
        let document = validate(document.into_json())?;
        at_most(MAX_BUFFERS, "buffers", document.buffers().len())?;
        let mut buffers = Vec::new();
        let mut total_bytes = 0;
        for buffer in document.buffers() {
            let bytes = match buffer.source() {
                Source::Bin => blob.take().ok_or(ModelError::CutShort)?,
                Source::Uri(uri) => read_uri(uri, neighbours)?,
            };
            Bytes(&bytes).part(0, buffer.length())?;
            total_bytes += bytes.len() as u64;
            if total_bytes > MAX_FILE_BYTES {
                return Err(ModelError::FileTooLarge);
            }
            buffers.push(bytes);
        }
        let data = Self { buffers };
        for view in document.views() {
            data.view(&view)?;
        }
        Ok((document, data))
    }

    pub fn buffer(&self, index: usize) -> Option<&[u8]> {
        self.buffers.get(index).map(Vec::as_slice)
    }

    pub fn view(&self, view: &View<'_>) -> Result<&[u8], ModelError> {
        let buffer = self.buffer(view.buffer().index()).ok_or(ModelError::CutShort)?;
        Ok(Bytes(buffer).part(view.offset(), view.length())?.0)
    }
}

fn validate(root: gltf::json::Root) -> Result<Document, ModelError> {
    // The crate is built with no extension, and Draco's and the rest change what the data means.
    if let Some(extension) = root.extensions_required.first() {
        return Err(ModelError::Extension(extension.clone()));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(ModelError::Damaged("a mesh uses an accessor that does not exist"));
    }
    let index_types = [ComponentType::U8, ComponentType::U16, ComponentType::U32];
    for sparse in root.accessors.iter().filter_map(|accessor| accessor.sparse.as_ref()) {
        if let Checked::Valid(index_type) = sparse.indices.component_type
            && !index_types.contains(&index_type.0)
        {
            return Err(ModelError::Damaged("a sparse accessor's indices are not unsigned"));
        }
    }
    Document::from_json(root).map_err(invalid)
}

fn invalid(error: gltf::Error) -> ModelError {
    match error {
        gltf::Error::Deserialize(cause) if cause.is_eof() => ModelError::CutShort,
        gltf::Error::Validation(mut faults) => {
            faults.truncate(1);
            ModelError::Gltf(
                faults.iter().map(|(path, fault)| format!("{path}: {fault}")).collect(),
            )
        }
        other => ModelError::Gltf(other.to_string()),
    }
}

/// The bytes in a `data:` URI, or of the file that a relative one names.
pub(super) fn read_uri(uri: &str, neighbours: Neighbours<'_>) -> Result<Vec<u8>, ModelError> {
    if let Ok(inline) = DataUrl::process(uri) {
        let decoded = inline.decode_to_vec().map(|(bytes, _fragment)| bytes);
        return decoded.map_err(|_| ModelError::Damaged("a data URI is not valid base64"));
    }
    let path = percent_decode_str(uri).decode_utf8_lossy();
    neighbours(&path).ok_or_else(|| ModelError::MissingFile(path.into_owned()))
}

/// Checks that an accessor has elements, and that they all lie within their views.
pub(super) fn check_accessor(accessor: &Accessor<'_>) -> Result<(), ModelError> {
    let fits = |view: View<'_>, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = count.saturating_sub(1).saturating_mul(stride).saturating_add(offset);
        count > 0 && stride >= size && end.saturating_add(size) <= view.length()
    };
    let (count, size) = (accessor.count(), accessor.size());
    let mut is_sound = (1..=u32::MAX as usize).contains(&count)
        && accessor.view().is_none_or(|view| fits(view, accessor.offset(), count, size));
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        let index_size = indices.index_type().size();
        is_sound &= fits(indices.view(), indices.offset(), sparse.count(), index_size)
            && fits(values.view(), values.offset(), sparse.count(), size);
    }
    if is_sound { Ok(()) } else { Err(ModelError::Damaged("an accessor does not fit its data")) }
}
