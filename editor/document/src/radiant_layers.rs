//! NetRadiant-custom's layers. A `//@$& layer N` comment holds for every primitive and point
//! entity after it, so each object remembers its layer and a save says it again where needed.

const LAYER: &str = "//@$& layer ";

/// The layer in force after these comments, when `current` was before them.
pub(crate) fn after(comments: &str, current: u32) -> u32 {
    let Some((_, rest)) = comments.rsplit_once(LAYER) else { return current };
    rest.split_whitespace().next().and_then(|word| word.parse().ok()).unwrap_or(current)
}

/// Whether a file with this header has such layers.
pub(crate) fn are_defined(header: &str) -> bool {
    header.contains("//@$& layerdef")
}

pub(crate) fn comment(layer: u32) -> String {
    format!("{LAYER}{layer}")
}
