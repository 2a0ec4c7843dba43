//! Prints the public items in a rustdoc JSON file, one to a line.

use std::collections::HashSet;

/// Auto traits that come and go with the compiler, or that no user relies on.
const IGNORED: [&str; 4] = ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("usage: list-api RUSTDOC_JSON")?;
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    // A trait says what its methods are, so its implementations need not repeat them.
    let (mut trait_impls, mut printed) = (HashSet::new(), HashSet::new());
    for item in builder.build()?.items() {
        let line = item.to_string();
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        let is_implied = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_ignored = IGNORED.iter().any(|name| line.contains(name));
        if !is_implied && !is_ignored && printed.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}
