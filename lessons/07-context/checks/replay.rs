//! Hint: line.parse::<Value>().ok() drops a line that is cut off. model::words(&record) is
//! empty for a message of results, which is how to tell one from a prompt.

use super::*;

const SAVED: &str = r#"{"version":1,"folder":"/work","title":"Add up."}
{"role":"user","content":[{"type":"text","text":"Add up."}]}
{"role":"assistant","content":[{"type":"thinking","thinking":"","signature":"old"},{"type":"tool_use","id":"a","name":"shell","input":{"command":"expr 2 + 2"}}]}
{"role":"sub-agent","content":[{"type":"text","text":"Not ours."}]}
{"role":"user","content":[{"type":"tool_res
{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"4\n[exit status: 0]"}]}
{"role":"assistant","content":[{"type":"text","text":"Four."}]}
{"role":"user","content":[{"type":"text","text":"Thanks."}]}
{"role":"assistant","content":[{"type":"text","text":"Welcome."}]}
"#;

#[test]
fn reads_the_first_turn() {
    let recording = read(SAVED);
    assert_eq!(recording.task, "Add up.", "the task is the first prompt");
    assert_eq!(recording.replies.len(), 2, "the first turn has two replies");
    assert_eq!(recording.replies[0][0]["type"], "tool_use", "leave out the thinking");
    assert_eq!(recording.results, ["4\n[exit status: 0]"], "keep the text of each result");
}

#[test]
fn a_replay_notices_a_changed_result() {
    let differences = |saved: &str| replay(&read(saved), |_| {}).expect("it should replay").len();
    assert_eq!(differences(SAVED), 0, "nothing has changed");
    assert_eq!(differences(&SAVED.replace("2 + 2", "2 + 3")), 1, "the command now prints 5");
}
