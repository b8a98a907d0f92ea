//! Commands, gestures, cameras and keymaps.
