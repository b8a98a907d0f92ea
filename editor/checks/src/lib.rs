//! Problems in a map and their fixes.
