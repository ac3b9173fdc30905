//! Hint: a line's number is one more than the count of '\n' before it. `matches` skips matches
//! that overlap, so test text[at..].starts_with(from) at each of text.char_indices().

use super::edit;

fn error(text: &str, from: &str) -> String {
    edit(text, from, "new").expect_err("this edit should be refused")
}

#[test]
fn replaces_a_unique_match_and_nothing_else() {
    assert_eq!(edit("é a\r\nb", "a", "A"), Ok("é A\r\nb".to_string()), "only the match changes");
}

#[test]
fn says_why_it_refuses() {
    assert!(error("a", "").contains("empty"), "say \"empty\" for an empty `from`");
    assert!(error("a", "z").contains("not found"), "say \"not found\" for an absent one");
    assert!(error("x\né\nx", "x").contains("lines 1, 3"), "list the line of each match");
}

#[test]
fn overlapping_matches_are_two_matches() {
    assert!(edit("aaa", "aa", "b").is_err(), "\"aa\" starts at two places in \"aaa\"");
}
