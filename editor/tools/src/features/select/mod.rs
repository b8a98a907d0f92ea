//! Selecting, and the select tool, which also starts the drags of other features.

pub mod choose;
pub mod regions;
pub mod select_tool;
pub mod similar;
