//! Turns a document, poses and overlays into render data.
