//! What the user asked for: the command line, piped input and the environment.

use crate::{Result, lessons, text::variable};
use std::io::{IsTerminal, Read, Write, stdin, stdout};

#[derive(Clone, Default)]
pub struct Options {
    pub prompt: String,
    pub address: Option<String>,
    pub key: Option<String>,
    pub model: Option<String>,
    pub timeout: u64,
    pub max_steps: u64,
    pub yes: bool,
    pub wire: bool,
    /// The options that lessons add, by name.
    pub more: std::collections::HashMap<String, String>,
}

impl Options {
    pub fn read() -> Result<Options> {
        let mut options = Options { timeout: 120, max_steps: 100, ..Options::default() };
        options.key = variable("ANTHROPIC_API_KEY").or(variable("ANTHROPIC_AUTH_TOKEN"));
        let hosted = options.key.as_ref().map(|_| "https://api.anthropic.com".to_string());
        let base = variable("ANTHROPIC_BASE_URL").or(hosted);
        options.address = base.map(|url| url.trim_end_matches('/').trim_end_matches("/v1").into());
        let mut words = Vec::new();
        let mut args = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().to_string());
        while let Some(arg) = args.next() {
            let mut value = || args.next().ok_or(format!("{arg} needs a value"));
            let not_a_number = Err(format!("{arg} needs a whole number"));
            match arg.as_str() {
                "-y" | "--yes" => options.yes = true,
                "-m" | "--model" => options.model = Some(value()?),
                "--timeout" => options.timeout = value()?.parse().or(not_a_number)?,
                "--max-steps" => options.max_steps = value()?.parse().or(not_a_number)?,
                "--wire" => options.wire = true,
                "-h" | "--help" => leave(&lessons::help(include_str!("help.txt"))),
                "-V" | "--version" => leave(concat!("agentling ", env!("CARGO_PKG_VERSION"), "\n")),
                "--" => words.extend(&mut args),
                name if name.starts_with('-') => lessons::option(&mut options, name, &mut args)?,
                _ => words.push(arg),
            }
        }
        let mut piped = Vec::new();
        if !stdin().is_terminal() && stdin().take(1_000_001).read_to_end(&mut piped)? > 1_000_000 {
            return Err("piped input is over 1,000,000 bytes; name the file instead".into());
        }
        let prompt = format!("{}\n\n{}", words.join(" "), String::from_utf8_lossy(&piped));
        options.prompt = prompt.trim().to_string();
        lessons::configure(options)
    }
}

fn leave(message: &str) -> ! {
    write!(stdout(), "{message}").ok();
    std::process::exit(0)
}
