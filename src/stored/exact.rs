use alloc::string::String;
use core::{fmt, str::FromStr};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A float that comes back bit for bit. Text formats hold it as a string, because their own
/// parsers may round: `serde_json` does by default.
#[derive(Clone, Copy)]
pub(super) struct Exact<F>(pub(super) F);

impl<F: Serialize + fmt::Debug> Serialize for Exact<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{:?}", self.0))
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de, F: Deserialize<'de> + FromStr<Err: fmt::Display>> Deserialize<'de> for Exact<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
        } else {
            F::deserialize(deserializer).map(Self)
        }
    }
}
