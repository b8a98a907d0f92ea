//! Loading, saving and editing, judged by the text that comes out.

mod assemblies;
mod awkward;
mod character_sets;
mod compiled;
mod damage;
mod darkradiant;
mod dialects;
mod doors;
mod fixtures;
mod keys;
mod keys_round_trip;
mod linked;
mod names;
mod quark;
mod saving;
mod soundness;
mod texture_lock;
