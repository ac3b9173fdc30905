//! The lessons plug in here. The core names none of them.

use crate::{Result, agent::Agent, options::Options};

/// Takes over from `main` once the agent is ready.
pub type Driver = Box<dyn FnOnce(Agent) -> Result<()>>;

/// The lines that lessons add to `--help`.
pub fn help(core: &str) -> String {
    core.to_string()
}

pub fn configure(options: Options) -> Result<Options> {
    Ok(options)
}

pub fn plug_in(_: &mut Agent, _: &Options) -> Result<Option<Driver>> {
    Ok(None)
}

pub fn option(
    _: &mut Options,
    name: &str,
    _: impl FnOnce() -> Result<String, String>,
) -> Result<()> {
    Err(format!("unknown option {name} (see --help)").into())
}
