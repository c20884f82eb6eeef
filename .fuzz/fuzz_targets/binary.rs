#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridsym::internal::fuzz::binary(data));
