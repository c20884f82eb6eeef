#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridsym::cli::fuzz::contest(data));
