//! Hint: json!({"role": "user", "content": question}) is a message, and "messages" is a list
//! of them. reply["content"].as_array() gives the blocks. The first may be thinking, not text.

use super::*;

fn ask_a_model_that_says(reply: Value) -> (String, Value) {
    let (_, model) = kit::scripted(json!([reply]));
    let answer = ask("some-model", "Is \"2+2\" 4?", |request| kit::post(&model.address, &request));
    (answer, kit::requests(&model).pop().expect("you sent no request"))
}

#[test]
fn sends_the_question_and_returns_the_answer() {
    let (answer, request) = ask_a_model_that_says(json!("Yes."));
    assert_eq!(request["model"], "some-model", "use the model that you were given");
    assert!(request["messages"].to_string().contains("2+2"), "the question is not in the messages");
    assert_eq!(answer, "Yes.", "return the text itself, with no JSON around it");
}

#[test]
fn skips_thinking_and_joins_the_text() {
    let (answer, _) = ask_a_model_that_says(json!([{"thinking": "hm"}, "Yes", ", it is."]));
    assert_eq!(answer, "Yes, it is.", "join every text block, and only those");
}
