//! Write a `web_fetch` tool that asks first and caps what it reads.
//!
//! Fetching is not only reading: the address itself can carry your secrets to a stranger.

use agentling::Result;
use agentling::agent::{Agent, argument};
use agentling::lessons::shared::tool;
use serde_json::Value;
use std::{io::Read, rc::Rc, time::Duration};

const MOST_BYTES: usize = 10_000;

/// A redirect would lead to an address that the user never saw, so this client follows none.
fn client() -> ureq::Agent {
    let config = ureq::Agent::config_builder().max_redirects(0).proxy(None);
    let roots = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier);
    config.tls_config(roots.build()).timeout_global(Some(Duration::from_secs(20))).build().into()
}

fn web_fetch(input: &Value, agent: &Agent) -> Result<String> {
    // YOUR CODE: get approval for the whole "url", then fetch it. For a redirect, return its
    // "location" header. Otherwise return at most MOST_BYTES, and add "[cut]" if there was more.
    let url = argument(input, "url")?;
    (agent.approve)(&format!("Fetch: {url}"), &*agent.ui)?;
    let response = client().get(url).call()?;
    if let Some(location) = response.headers().get("location") {
        return Ok(format!("moved to {}", location.to_str()?));
    }
    let mut bytes = Vec::new();
    response.into_body().into_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let note = if bytes.len() > MOST_BYTES { "[cut]" } else { "" };
    bytes.truncate(MOST_BYTES);
    Ok(format!("{}{note}", String::from_utf8_lossy(&bytes)))
    // END OF YOUR CODE
}

fn main() {
    let spec = tool("web_fetch", "Fetch a web page as text.", "url");
    kit::run(|agent| agent.tools.push((spec, Rc::new(web_fetch))));
}

#[cfg(test)]
#[path = "../checks/web-fetch.rs"]
mod checks;
