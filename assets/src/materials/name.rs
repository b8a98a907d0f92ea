//! How the names of materials are compared.

use jamb_formats::image::ImageKind;

use crate::files::split_extension;

/// The form in which names are compared: lower case, forward slashes, no image extension.
pub(crate) fn key_of(name: &str) -> String {
    let mut key = name.to_lowercase().replace('\\', "/");
    let (stem, extension) = split_extension(&key);
    if ImageKind::from_extension(extension).is_some() {
        key.truncate(stem.len());
    }
    key
}
