//! Cargo's build script. A position-independent program patches thousands of addresses as it starts, which
//! is a fifth of the main job's time. So on Linux `hrd` is linked at a fixed address.

use std::env;

fn main() {
    let has = |key: &str, word: &str| env::var(key).is_ok_and(|value| value.contains(word));
    if has("TARGET", "linux-gnu") && !has("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=src/build.rs");
}
