//! Servers and watchers: commands that are meant to keep running. Each is on the core's leash,
//! which we simply hold on to, so it still ends with the agent.

use crate::{lessons::shared::prelude::*, shell};

const MOST_RUNNING: usize = 8;

struct Job {
    command: String,
    started: Instant,
    output: Arc<Mutex<Vec<u8>>>,
    /// `Err` once the job is over, with how it ended.
    leash: Result<shell::Leash, String>,
}

impl Job {
    fn state(&mut self) -> &str {
        if let Ok(Ok(Some(status))) = self.leash.as_mut().map(|leash| leash.child.try_wait()) {
            self.leash = Err(status.to_string());
        }
        self.leash.as_ref().err().map_or("running", String::as_str)
    }

    fn report(&mut self, id: usize) -> String {
        // A moment lets a command that fails at once say so, and last words arrive.
        thread::sleep(5 * TICK);
        let output = self.output.lock().map(|kept| String::from_utf8_lossy(&kept).to_string());
        // The age shows the model that time is passing, even if the job is quiet.
        let (output, age) = (output.unwrap_or_default(), self.started.elapsed().as_secs());
        format!("{output}[job {id}: {}] {age} s since its start", self.state())
    }
}

pub fn plug_in(agent: &mut Agent, session: &mut Session) {
    let all = Rc::new(RefCell::new(Vec::<Job>::new()));
    let this = all.clone();
    let background: Run = Rc::new(move |input, agent| {
        let (command, mut jobs) = (argument(input, "command")?.to_string(), this.borrow_mut());
        if jobs.iter_mut().map(Job::state).filter(|it| *it == "running").count() >= MOST_RUNNING {
            return Err(format!("{MOST_RUNNING} jobs are running; stop one first").into());
        }
        (agent.approve)(&format!("Run in the background: {command}"), &*agent.ui)?;
        let output = Arc::default();
        let leash = Ok(shell::start(&command, Arc::clone(&output))?.0);
        let mut job = Job { command, started: Instant::now(), output, leash };
        let report = job.report(jobs.len() + 1);
        jobs.push(job);
        Ok(report)
    });
    let about = "Start a command that keeps running, such as a server.";
    agent.tools.push((tool("background", about, "command"), background));

    let this = all.clone();
    let look: Run = Rc::new(move |input, _| {
        let (id, mut jobs) = (input["id"].as_u64().unwrap_or(0) as usize, this.borrow_mut());
        let job = jobs.get_mut(id.wrapping_sub(1)).ok_or("`id` must be the number of a job")?;
        if input["stop"] == true && job.state() == "running" {
            job.leash = Err("stopped".to_string());
        }
        Ok(job.report(id))
    });
    let about = "See a background job's output, or stop it.";
    agent.tools.push((tool("job", about, "id:integer stop?:boolean"), look));

    session.on("/jobs list the background jobs", move |_, _| {
        let mut lines = format!("{} jobs", all.borrow().len());
        for (id, job) in (1..).zip(all.borrow_mut().iter_mut()) {
            lines += &format!("\n{id} {} ({})", job.command.clone(), job.state());
        }
        Ok(lines)
    });
}
