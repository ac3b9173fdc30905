//! Write an MCP server with one tool, `count_words`.
//!
//! It reads a request a line and writes a reply a line. Any MCP client can then use it.

use serde_json::{Value, json};

/// The result for a request, or `None` if we do not know its method.
fn answer(method: &str, params: &Value) -> Option<Value> {
    // YOUR CODE: answer these methods with these fields.
    //   initialize  protocolVersion "2025-11-25", capabilities {"tools": {}}, and serverInfo
    //               with a name and a version
    //   ping        no fields
    //   tools/list  tools: each has a name, a description and an inputSchema. Ours takes "text"
    //   tools/call  content: [{"type": "text", "text": "3"}] for three words, and isError if
    //               `params` has another "name" or its "arguments" have no text
    match method {
        "initialize" => Some(json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "words", "version": "1.0"},
        })),
        "ping" => Some(json!({})),
        "tools/list" => Some(json!({"tools": [{
            "name": "count_words",
            "description": "Count the words in a text.",
            "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}},
        }]})),
        "tools/call" => {
            let text =
                params["arguments"]["text"].as_str().filter(|_| params["name"] == "count_words");
            let count = text.map(|text| text.split_whitespace().count().to_string());
            let words = count.unwrap_or("the only tool is count_words, and it needs text".into());
            Some(json!({"content": [{"type": "text", "text": words}], "isError": text.is_none()}))
        }
        _ => None,
    }
    // END OF YOUR CODE
}

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let request: Value = line.parse().unwrap_or_default();
        // A message with no id is a notification, and gets no reply.
        let (Some(id), Some(method)) = (request.get("id"), request["method"].as_str()) else {
            continue;
        };
        let mut reply = json!({"jsonrpc": "2.0", "id": id});
        match answer(method, &request["params"]) {
            Some(result) => reply["result"] = result,
            None => reply["error"] = json!({"code": -32601, "message": "no such method"}),
        }
        println!("{reply}");
    }
}

#[cfg(test)]
#[path = "../checks/mcp-server.rs"]
mod checks;
