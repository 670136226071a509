#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((checker, text)) = benares_fuzz::unpack(data) else { return };
    let saved = String::from_utf8_lossy(&text);
    let Ok(reply) = benares::grade::unpacked(&saved) else { return };
    if let Ok(graded) = checker.grade(&reply) {
        benares_fuzz::examine(checker, &graded.report);
        assert!(graded.extraction.span.is_none_or(|span| span.end <= reply.chars().count()));
    }
});
