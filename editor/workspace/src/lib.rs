//! Settings, side files, safe saving, recovery, file watching and compilers.
