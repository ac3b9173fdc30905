//! A skill is a folder of instructions for one kind of job. The prompt carries a line about
//! each, and the model loads the rest only when the job comes up.

use super::{find, front_matter::field, front_matter::split};
use crate::lessons::shared::{LENT, files::read_text, prelude::*};

/// Returns the part of the system prompt that lists the skills.
pub fn plug_in(agent: &mut Agent, session: &mut Session, [here, root]: [&Path; 2]) -> String {
    let home = env::home_dir().unwrap_or_default();
    let shelves = [here, root, &home].map(|top| [top.join(".agents"), top.join(".claude")]);
    let shelves = shelves.concat().into_iter().chain([user_folder(CONFIG)]);
    let folders = shelves.flat_map(|shelf| shelf.join("skills").read_dir()).flatten().flatten();
    let (mut skills, mut seen) = (BTreeMap::new(), HashSet::new());
    for folder in folders.map(|entry| entry.path()) {
        let Some(file) = find(&folder, "SKILL.md") else { continue };
        match read(&file) {
            _ if !seen.insert(file.clone()) => {}
            // The project's shelves come first, so its skills win.
            Ok([name, about, body]) => _ = skills.entry(name).or_insert((about, body, folder)),
            Err(why) => agent.ui.show(Event::Notice(&format!("skipped {}: {why}", file.display()))),
        }
    }
    let index: String = skills.iter().map(|(name, it)| format!("\n- {name}: {}", it.0)).collect();
    let listing = format!("skills: {}{index}", skills.len());
    session.on("/skills list the skills", move |_, _| Ok(listing.clone()));
    if skills.is_empty() {
        return index;
    }
    let load: Run = Rc::new(move |input, _| {
        let (_, body, folder) = skills.get(argument(input, "name")?).ok_or("no such skill")?;
        // From now on, `read_file` may leave the project for this one folder.
        LENT.with_borrow_mut(|folders| folders.extend(fs::canonicalize(folder)));
        // A result that is too long would lose its middle, so we stop early and say so.
        let page = &body[..body.floor_char_boundary(RESULT_BYTES - 1000)];
        let more = format!("\n[there is more: read SKILL.md from line {}]", page.lines().count());
        let more = if page.len() < body.len() { &more } else { "" };
        Ok(format!("[The skill's files are in {}]\n\n{page}{more}", folder.display()))
    });
    agent.tools.push((tool("load_skill", "Get a skill's instructions.", "name"), load));
    format!("\n\nSkills. When one fits the task, call load_skill first:{index}")
}

/// A skill's name, description and body.
fn read(file: &Path) -> Result<[String; 3]> {
    let text = read_text(file)?.unwrap_or_default().replace("\r\n", "\n");
    let (head, body) = split(&text).ok_or("it has no front matter")?;
    let about = field(head, "description").ok_or("it has no description")?;
    let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
    let name = field(head, "name").unwrap_or(folder.to_string_lossy().to_string());
    Ok([format!("{name:.64}"), format!("{about:.1024}"), body.to_string()])
}
