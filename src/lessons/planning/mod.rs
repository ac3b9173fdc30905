//! Lesson 9: tools for long tasks. None of them makes the model cleverer. They keep its plan
//! in sight, its guesses few, and its history short.

mod jobs;

use crate::lessons::shared::{prelude::*, window::NOTE};

const REMINDER: &str = " Your plan is still:\n";

pub fn plug_in(agent: &mut Agent, session: &mut Session) {
    // The plan's hook comes next. A sub-agent has no plan, so it must not have that hook.
    let plan_hook = agent.hooks.len();
    add_todo(agent, session);
    let about = "Ask the user something that only they can decide.";
    let mut spec = tool("ask_user", about, "question options?:array");
    spec["input_schema"]["properties"]["options"]["items"] = json!({"type": "string"});
    agent.tools.push((spec, Rc::new(ask_user)));
    let about = "Give a self-contained job to a fresh agent. It sees only the prompt.";
    let run: Run = Rc::new(move |input, agent| task(argument(input, "prompt")?, agent, plan_hook));
    agent.tools.push((tool("task", about, "prompt"), run));
    jobs::plug_in(agent, session);
}

fn add_todo(agent: &mut Agent, session: &mut Session) {
    // A resumed conversation has its plan in its history.
    let mut calls = agent.messages.iter().flat_map(model::calls);
    let saved = calls.rfind(|call| call["name"] == "todo").and_then(|it| render(&it["input"]).ok());
    let noted = |it| Some(model::words(it).split_once(REMINDER)?.1.to_string());
    let saved = saved.or(agent.messages.iter().find_map(noted));
    let plan = Rc::new(RefCell::new(saved.unwrap_or_default()));

    let mut spec = tool("todo", "Set your whole plan. Update it as you work.", "items:array");
    let mut item = tool("", "", "text status")["input_schema"].take();
    item["properties"]["status"]["enum"] = json!(["pending", "in_progress", "done"]);
    spec["input_schema"]["properties"]["items"]["items"] = item;
    let this = plan.clone();
    let todo: Run = Rc::new(move |input, agent| {
        this.replace(render(input)?);
        agent.ui.show(Event::Notice(&this.borrow()));
        Ok("the plan is set".to_string())
    });
    agent.tools.push((spec, todo));
    let this = plan.clone();
    session.on("/plan show the plan", move |_, _| Ok(format!("the plan:\n{}", this.borrow())));

    // A history with no reply in it is new, or has just been compacted and holds a note.
    agent.hooks.push(Rc::new(move |agent| {
        if !plan.borrow().is_empty() && agent.messages.iter().all(|it| it["role"] == "user") {
            match agent.messages.iter().any(|message| model::words(message).contains(NOTE)) {
                true => agent.tell(&format!("{NOTE}{REMINDER}{}", plan.borrow())),
                false => plan.borrow_mut().clear(),
            }
        }
        Ok(())
    }));
}

fn render(input: &Value) -> Result<String> {
    let mut lines = Vec::new();
    for item in input["items"].as_array().ok_or("`items` must be a list")? {
        let mark = match string(&item["status"]) {
            "pending" => ' ',
            "in_progress" => '>',
            "done" => 'x',
            _ => return Err("each item needs a status: pending, in_progress or done".into()),
        };
        lines.push(format!("[{mark}] {}", argument(item, "text")?));
    }
    Ok(lines.join("\n"))
}

fn ask_user(input: &Value, agent: &Agent) -> Result<String> {
    let (question, options) = (argument(input, "question")?, list(&input["options"]));
    if File::open("/dev/tty").is_err() {
        return Ok("Nobody is there to ask. Choose for yourself, and say what you chose.".into());
    }
    let numbered = (1..).zip(options).map(|(number, it)| format!("{number} {}", string(it)));
    let numbered: Vec<String> = numbered.map(|choice| choice.replace('\n', " ")).collect();
    let choices: Vec<&str> = numbered.iter().map(String::as_str).chain(["(none)"]).collect();
    // The label keeps a model's question from passing for one of our own.
    let answer = agent.ui.ask(&format!("The model asks: {question}"), &choices)?;
    let picked = numbered.iter().find(|choice| choice.split(' ').next() == Some(&answer));
    Ok(format!("The user answered: {}", picked.unwrap_or(&answer).trim_start_matches("no: ")))
}

/// A sub-agent is this agent with no history. All that it reads stays in its own conversation,
/// and only its last words come back into ours.
fn task(prompt: &str, parent: &Agent, plan_hook: usize) -> Result<String> {
    let mut agent = Agent { messages: Vec::new(), ..parent.clone() };
    agent.tools.retain(|(spec, _)| !["task", "todo", "ask_user"].contains(&string(&spec["name"])));
    agent.hooks.remove(plan_hook);
    let step = |name: &str, input: &Value| shorten(&format!("  ↳ {name} {input}"), 160, " … ");
    // Under another role, its messages are saved without joining our history on a resume.
    let aside = |message: &Value| json!({"role": "sub-agent", "content": message["content"]});
    listen(&mut agent, move |event, ui| match event {
        Event::Call(name, input) => ui.show(Event::Notice(&step(name, input))),
        Event::Message(message) => ui.show(Event::Message(&aside(message))),
        Event::Delta(_) | Event::Text(_) | Event::Result(_) => {}
        _ => ui.show(event),
    });
    agent.tell(&format!("Do this job, then report what you found or did.\n\n{prompt}"));
    let report = agent.run();
    // The parent has not read what the sub-agent has. An empty history tells the hooks so.
    agent.messages.clear();
    agent.hooks.clone().iter().try_for_each(|hook| hook(&mut agent))?;
    Ok(format!("The sub-agent reports:\n{}", report?))
}
