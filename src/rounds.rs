//! How long the property tests go on. The tests of the binary use this file too.

/// So many rounds, times `HRD_ROUNDS` if that is set. The seeds are fixed, so a longer run begins with the usual one.
pub fn rounds(usual: usize) -> usize {
    match std::env::var("HRD_ROUNDS") {
        Ok(factor) => usual * factor.parse::<usize>().expect("HRD_ROUNDS is a number"),
        Err(_) => usual,
    }
}
