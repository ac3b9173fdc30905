//! The names that nearly every lesson uses, so that each file imports only what is special.

pub use super::{CONFIG, STATE, list, listen::listen, session::Session, string, tool, user_folder};
pub use crate::agent::{Agent, Model, RESULT_BYTES, Run, argument};
pub use crate::text::{printable, redact, shorten, variable};
pub use crate::{Result, model, model::Server, options::Options, ui::Event, ui::TICK, ui::Ui};
pub use serde_json::{Map, Value, json};
pub use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
pub use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write, stderr, stdin, stdout};
pub use std::sync::mpsc::{Receiver, RecvTimeoutError::Disconnected, Sender};
pub use std::{cell::Cell, cell::RefCell, rc::Rc, sync::Arc, sync::Mutex, sync::mpsc, thread};
pub use std::{env, fs, fs::File, path::Path, path::PathBuf, time::Duration, time::Instant};
