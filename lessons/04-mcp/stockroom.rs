//! A whole MCP server, for the demo. It knows what the corner shop has in stock.

use serde_json::{Value, json};

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let request: Value = line.parse().unwrap_or_default();
        let Some(id) = request.get("id") else { continue };
        let mut reply = json!({"jsonrpc": "2.0", "id": id});
        match request["method"].as_str() {
            Some("initialize") => {
                let us = json!({"name": "stockroom", "version": "1.0"});
                reply["result"] = json!({
                    "protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": us,
                });
            }
            Some("tools/list") => {
                let schema = json!({"type": "object", "properties": {"item": {"type": "string"}}});
                let about = "Count how many of an item the shop has.";
                let tool = json!({"name": "count", "description": about, "inputSchema": schema});
                reply["result"] = json!({"tools": [tool]});
            }
            Some("tools/call") => {
                let item = request["params"]["arguments"]["item"].as_str().unwrap_or_default();
                let count = if item.starts_with("apple") { "7" } else { "0" };
                reply["result"] = json!({"content": [{"type": "text", "text": count}]});
            }
            _ => reply["error"] = json!({"code": -32601, "message": "no such method"}),
        }
        println!("{reply}");
    }
}
