//! Lesson 8: what the model should know before it starts. There are three kinds, and all are
//! only text for the system prompt: the project's instructions, skills, and its own notes.

pub mod front_matter;
mod library;

use crate::lessons::shared::{files::private_file, files::read_text, prelude::*};

/// These join every request, so they are capped.
const INSTRUCTION_BYTES: usize = 32_000;
const NOTE_BYTES: usize = 8000;

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let mut system = string(&agent.settings["system"]).to_string();
    system += &instructions(root, &here, &*agent.ui);
    system += &library::plug_in(agent, session, [&here, root]);
    system += &notes(agent, session, root)?;
    // The prompt is fixed from here on. Changing it would spoil the cache and the signatures.
    agent.settings["system"] = redact(&system.replace("\r\n", "\n")).into();
    Ok(())
}

/// Each AGENTS.md from the root down to here. The nearest comes last, and is the last to be cut.
fn instructions(root: &Path, here: &Path, ui: &dyn Ui) -> String {
    let (mut all, mut room) = (String::new(), INSTRUCTION_BYTES);
    let folders = here.ancestors().take_while(|folder| folder.starts_with(root));
    for path in folders.filter_map(|folder| find(folder, "AGENTS.md")) {
        let warn = |why: String| ui.show(Event::Notice(&format!("{}: {why}", path.display())));
        // A cloned project could make it a link to one of the user's secrets.
        let ours = path.starts_with(root) && path.to_string_lossy().to_lowercase().ends_with(".md");
        let text = if ours { read_text(&path) } else { Err("not this project's Markdown".into()) };
        let Ok(Some(text)) = text.map_err(|why| warn(format!("skipped: {why}"))) else { continue };
        let kept = &text[..text.floor_char_boundary(room)];
        if kept.len() < text.len() {
            warn(format!("cut, since instructions may take {INSTRUCTION_BYTES} bytes in all"));
        }
        room -= kept.len();
        all = format!("\n\nInstructions from {}:\n{}{all}", path.display(), kept.trim());
    }
    all
}

/// Finds a file whatever the case of its name, as macOS would, and follows any link.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let named = |entry: &fs::DirEntry| entry.file_name().eq_ignore_ascii_case(name);
    folder.read_dir().ok()?.flatten().find(named)?.path().canonicalize().ok()
}

/// Notes live outside the project, in a file that the user can edit.
fn notes(agent: &mut Agent, session: &mut Session, root: &Path) -> Result<String> {
    let name = format!("memory{}/notes.md", root.display());
    let path = user_folder(STATE).join(&name);
    let saved = read_text(&path)?.map(|notes| shorten(&notes, 2 * NOTE_BYTES, "\n…\n"));
    let remember: Run = Rc::new(move |input, agent| {
        let note = redact(argument(input, "note")?).replace('\n', " ");
        // A note is read in every later run, so a planted one would be a lasting injection.
        (agent.approve)(&format!("Remember: {note}"), &*agent.ui)?;
        let (_, mut file) = private_file(&name)?;
        if file.metadata()?.len() as usize + note.len() > NOTE_BYTES {
            return Err("the notes are full; the user can trim the file that /memory names".into());
        }
        Ok(write!(file, "\n- {note}").map(|()| "noted".to_string())?)
    });
    let about = "Keep a short fact about this project for later conversations.";
    agent.tools.push((tool("remember", about, "note"), remember));
    session.on("/memory show the notes kept for this project", move |_, _| {
        Ok(format!("{}:{}", path.display(), read_text(&path)?.unwrap_or(" no notes".into())))
    });
    Ok(saved.map(|notes| format!("\n\nYour notes:\n{}", notes.trim())).unwrap_or_default())
}
