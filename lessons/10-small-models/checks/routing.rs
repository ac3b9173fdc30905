//! Hint: model::words(&inner(&mut question(request), ui)?) is the answer. Then
//! request["tools"].as_array_mut() and `retain` narrow the list.

use super::*;

fn offered_after(answer: &str) -> String {
    let (mut agent, practice) = kit::scripted(json!([answer, "done"]));
    for name in ["grep", "write_file"] {
        agent.tools.push((
            agentling::lessons::shared::tool(name, "", "path"),
            Rc::new(|_, _| Ok("".into())),
        ));
    }
    agent.model = routed(agent.model.clone());
    assert_eq!(agent.run().unwrap(), "done", "return the reply to the second request");
    let requests = kit::requests(&practice);
    assert!(requests[0].get("tools").is_none(), "the first request shows no schemas");
    list(&requests[1]["tools"]).iter().map(|it| format!("{} ", course::text(&it["name"]))).collect()
}

#[test]
fn one_kind_narrows_the_tools() {
    assert_eq!(offered_after("look"), "finished grep ", "keep that kind's tools, and finished");
    assert_eq!(offered_after("Run."), "shell finished ", "small models add capitals and dots");
}

#[test]
fn an_unclear_answer_keeps_them_all() {
    for answer in ["I am not sure", "look, then change"] {
        assert_eq!(offered_after(answer), "shell finished grep write_file ", "after {answer:?}");
    }
}
