//! `Serialize` and `Deserialize`, through private mirrors of what is stored.
//!
//! The names, types and order of a mirror's fields and variants are the file format. To change
//! one, add a version and keep reading the old one.

/// Stores `$type` as `$mirror`. `$load` validates, and returns a `Result` whose error says why not.
macro_rules! stored_as {
    ($type:ty, $mirror:ty, |$value:ident| $save:expr, |$stored:pat_param| $load:expr $(,)?) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                let mirror: $mirror = $save;
                serde::Serialize::serialize(&mirror, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load = |$stored: $mirror| -> Result<Self, crate::values::Error> { $load };
                load(serde::Deserialize::deserialize(deserializer)?)
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Stores an enum without fields by the names and in the order given here.
macro_rules! stored_by_name {
    ($type:ident, $mirror:ident, [$($variant:ident),*]) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        enum $mirror {
            $($variant),*
        }

        stored_as!(
            $type,
            $mirror,
            |value| match value { $($type::$variant => $mirror::$variant),* },
            |stored| Ok(match stored { $($mirror::$variant => Self::$variant),* }),
        );
    };
}

mod bytes;
mod exact;
mod fields;
mod maps;
mod navigators;
mod topologies;
mod values;
mod version;
mod world;
