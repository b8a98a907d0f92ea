//! The profiles that come with Jamb.

macro_rules! built_in {
    ($($name:literal),*) => {
        pub(super) const NAMES: &[&str] = &[$($name),*];
        pub(super) const TEXTS: &[&str] =
            &[$(include_str!(concat!("../../builtin/games/", $name, ".toml"))),*];
    };
}
// The default game is first, and each family's own game comes before its mods.
#[rustfmt::skip]
built_in!(
    "quake3", "openarena", "padman", "tremulous", "unvanquished", "reaction", "smokinguns", "et",
    "quake", "quake2", "halflife", "doom3", "darkmod"
);

/// Not among [`NAMES`], since it is no game that a map could be taken for.
pub(super) const GENERIC_TEXT: &str = include_str!("../../builtin/games/generic.toml");
