//! A map as a value: edits, history, lossless load and save.
