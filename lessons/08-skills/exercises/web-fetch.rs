//! Write a `web_fetch` tool that asks first and caps what it reads.
//!
//! Fetching is not only reading: the address itself can carry your secrets to a stranger.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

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
    todo!()
    // END OF YOUR CODE
}

fn main() {
    let spec = tool("web_fetch", "Fetch a web page as text.", "url");
    kit::run(|agent| agent.tools.push((spec, Rc::new(web_fetch))));
}

#[cfg(test)]
#[path = "../checks/web-fetch.rs"]
mod checks;
