//! Prints the checksum of a fixed set of queries. On wasm32, which cannot print, it is exported.

#[path = "../../../src/checksum.rs"]
mod queries;

// The queries name the library's items as `crate::...`.
use gridnav::*;

#[unsafe(no_mangle)]
extern "C" fn checksum() -> u64 {
    queries::checksum()
}

fn main() {
    println!("{}", checksum());
}
