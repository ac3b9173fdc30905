//! Hint: list(&request["messages"]).iter().rev(), filtered to the role "user", and then
//! take_while(failed).count(). inner(request, ui)? gets the reply, and tokens(&reply) its cost.

use super::*;
use serde_json::json;

/// The model asked at each step, as a letter. Every reply costs 100 tokens.
fn models(commands: &[&str], cap: u64) -> String {
    let usage = json!({"input_tokens": 90, "output_tokens": 10});
    let steps = commands.iter().map(|it| json!({"content": [kit::shell(it)], "usage": usage}));
    let (mut agent, practice) = kit::scripted(steps.chain([json!("done")]).collect());
    agent.settings["model"] = json!("c");
    agent.model = escalating(agent.model.clone(), "S".to_string(), cap);
    agent.run().expect("the agent should finish");
    kit::requests(&practice).iter().map(|request| course::text(&request["model"])).collect()
}

#[test]
fn two_failures_in_a_row_escalate_until_something_works() {
    assert_eq!(models(&["false", "false", "true"], 1000), "ccSc", "c is cheap and S is strong");
    assert_eq!(models(&["false", "true", "false"], 1000), "cccc", "these were not in a row");
}

#[test]
fn the_cap_holds() {
    let asked = models(&["false"; 6], 200);
    assert_eq!(asked, "ccSSccc", "two strong replies (S) spend the cap; cheap ones (c) do not");
}
