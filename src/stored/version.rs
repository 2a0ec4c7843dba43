//! The version tag. It wraps the data, so it is read first even where a format reorders fields.

use core::{fmt, marker::PhantomData};
use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const NAME: &str = "Versioned";
const TAG: &str = "v1";

/// Version 1 of a stored form: `{"v1": ...}` in text, and variant 0 in binary.
pub(super) struct V1<T>(pub(super) T);

impl<T: Serialize> Serialize for V1<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_variant(NAME, 0, TAG, &self.0)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for V1<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(NAME, &[TAG], Contents(PhantomData))
    }
}

struct Contents<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Contents<T> {
    type Value = V1<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("gridnav data under a version tag")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<V1<T>, A::Error> {
        data.variant::<KnownTag>()?.1.newtype_variant().map(V1)
    }
}

struct KnownTag;

impl<'de> Deserialize<'de> for KnownTag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self)
    }
}

impl Visitor<'_> for KnownTag {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a version tag")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Self, E> {
        if index == 0 { Ok(self) } else { Err(unknown(format_args!("v{}", u128::from(index) + 1))) }
    }

    fn visit_str<E: de::Error>(self, tag: &str) -> Result<Self, E> {
        if tag == TAG { Ok(self) } else { Err(unknown(tag)) }
    }

    fn visit_bytes<E: de::Error>(self, tag: &[u8]) -> Result<Self, E> {
        self.visit_str(&alloc::string::String::from_utf8_lossy(tag))
    }
}

fn unknown<E: de::Error>(tag: impl fmt::Display) -> E {
    E::custom(format_args!("unknown version `{tag}`: this release of gridnav reads `{TAG}`"))
}
