//! A level editor for Quake-family maps that previews doors as the game moves them.
