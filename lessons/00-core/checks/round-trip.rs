//! Hint: loop over reply["content"] and skip every block whose "type" is not "tool_use".
//! block["input"]["a"].as_f64() reads an argument. All the results go in the same message.

use super::*;

fn second_request(first_reply: Value) -> Value {
    let (_, model) = kit::scripted(json!([first_reply, "done"]));
    round_trip(&model.address, "m");
    kit::requests(&model).remove(1)["messages"].take()
}

fn add(a: i64, b: i64) -> Value {
    json!({"call": "add", "input": {"a": a, "b": b}})
}

#[test]
fn one_call_gets_its_sum() {
    let messages = second_request(json!([add(2, 3)]));
    assert_eq!(messages[2]["content"][0]["content"], "5", "the result is the sum, as a string");
}

#[test]
fn every_call_is_answered_and_the_reply_goes_back_whole() {
    let messages = second_request(json!([{"thinking": "hm"}, "Two sums.", add(1, 1), add(2, 2)]));
    assert_eq!(messages[1]["content"][0]["type"], "thinking", "send back all of the reply");
    assert_eq!(messages[2]["content"][1]["content"], "4", "the second call needs a result too");
}
