//! Hint: split on each of ; & | ( ) ` and the newline, then split each part into words and
//! compare words, not letters. Do not try to understand quotes: when in doubt, ask.

use super::{Verdict, judge};

fn expect(wanted: Verdict, commands: &[&str]) {
    for command in commands {
        let verdict = judge(command, &["ls", "git status"], &["rm", "git push"]);
        assert_eq!(
            verdict, wanted,
            "for {command:?}, with ls and git status allowed, and rm and git push denied"
        );
    }
}

#[test]
fn allowed_commands_run_alone_or_together() {
    expect(Verdict::Allow, &["ls", " git  status -s", "ls -l && git status", "ls; ls\n"]);
}

#[test]
fn a_rule_matches_whole_words() {
    expect(Verdict::Ask, &["lsof", "git", "git stash", "rmdir x"]);
}

#[test]
fn nothing_rides_along_with_an_allowed_command() {
    expect(
        Verdict::Ask,
        &["ls && touch m", "ls;touch m", "ls | sh", "ls & touch m", "ls\ntouch m"],
    );
    expect(Verdict::Ask, &["ls $(touch m)", "ls `touch m`", "ls > m", "ls <(touch m)", "X=1 ls"]);
}

#[test]
fn a_denied_part_denies_the_whole() {
    expect(Verdict::Deny, &["rm x", "ls && rm x", "make || git push -f", "ls $(rm x)"]);
}
