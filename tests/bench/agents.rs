//! What every agent does: start, take turns, and use memory.

use crate::{median, ms, support::*, time};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// A name, a program, and its arguments.
type Contender<'a> = (&'a str, &'a str, &'a str);

const PEERS: [Contender; 3] = [
    ("Codex", "codex", "exec --skip-git-repo-check -s danger-full-access go"),
    ("pi", "pi", "--provider mock --model mock -p go"),
    ("mini-swe-agent", "mini", "-m openai/gpt-4o -l 0 --exit-immediately -y -t go"),
];

struct Run {
    launch: f64,
    turn: f64,
    mebibytes: f64,
    bytes: usize,
}

pub fn compare(core: &str, lesson10: &str) {
    let ours = "--yes --max-steps 999 go";
    let on_path =
        |program: &str| Command::new("sh").args(["-c", "command -v $0", program]).output();
    let peers = PEERS.into_iter().filter(|peer| on_path(peer.1).unwrap().status.success());
    let contenders = [("core", core, ours), ("lesson10", lesson10, ours)].into_iter().chain(peers);

    let scene = Scene::calling([]);
    let mut bash = scene.scratch.command("bash", "");
    bash.args(["-c", "echo hi"]);
    let floor = median(201, || time(|| bash.output().unwrap()));
    println!("The floor, `bash -c 'echo hi'`: {floor:.2} ms. Times are ms (floors).\n");
    println!("| | Launch | A turn of 50 | A turn of 500 | MiB, 50 | MiB, 500 | First request |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for contender in contenders {
        let runs = if contender.2 == ours { 9 } else { 3 };
        let timed = |figure: f64| format!("{figure:.1} ({:.1})", figure / floor);
        let launch = timed(median(runs * 2 + 1, || run(contender, 1, "echo hi").launch));
        let [short, long] = [50, 500].map(|turns| {
            let mut all: Vec<Run> = (0..runs).map(|_| run(contender, turns, "echo hi")).collect();
            all.sort_by(|a, b| a.turn.total_cmp(&b.turn));
            all.swap_remove(runs / 2)
        });
        let turns = format!("{} | {}", timed(short.turn), timed(long.turn));
        let memory = format!("{:.1} | {:.1}", short.mebibytes, long.mebibytes);
        println!("| {} | {launch} | {turns} | {memory} | {} B |", contender.0, short.bytes);
    }

    println!(
        "\n| | Binary, MiB | MiB after `echo hi` | MiB after 200 MB of output |\n|---|--:|--:|--:|"
    );
    for (name, program) in [("core", core), ("lesson10", lesson10)] {
        let size = std::fs::metadata(program).unwrap().len() as f64 / 1048576.0;
        let memory = |command| run((name, program, ours), 1, command).mebibytes;
        let (quiet, flood) = (memory("echo hi"), memory("yes | head -c 200000000"));
        println!("| {name} | {size:.1} | {quiet:.1} | {flood:.1} |");
    }
}

fn run((_, program, arguments): Contender, turns: usize, command: &'static str) -> Run {
    let (tool, argument, ending) = match program {
        "codex" => ("exec_command", "cmd", json!("done")),
        "pi" => ("bash", "command", json!("done")),
        "mini" => (
            "bash",
            "command",
            call("bash", json!({"command": "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"})),
        ),
        _ => ("shell", "command", json!("done")),
    };
    let watched = Arc::new(Mutex::new((0, 0.0)));
    let (shared, mut step) = (watched.clone(), 0);
    let scene = Scene::thinking(json!({"forgetful": true}), move |_| {
        step += 1;
        if step <= turns {
            // The number keeps an agent from deciding that the model is going in circles.
            return call(tool, json!({argument: format!("{command} # {step}")}));
        }
        let (process, peak) = &mut *shared.lock().unwrap();
        *peak = peak_mebibytes(&process.to_string());
        ending.clone()
    });
    let scene = if PEERS.iter().any(|peer| peer.1 == program) { for_peers(scene) } else { scene };
    let mut agent = scene.command(program);
    agent.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = agent.spawn().unwrap();
    watched.lock().unwrap().0 = child.id();
    let status = child.wait().unwrap();

    let log = scene.model.log();
    assert!(
        status.success() && log.requests.len() == turns + 1,
        "{program}: {status} {:?}",
        log.refusals
    );
    let gaps = (0..turns).map(|turn| ms(log.replied[turn], log.requests[turn + 1].arrived));
    let (first, mebibytes) = (&log.requests[0], watched.lock().unwrap().1);
    Run {
        launch: ms(start, first.arrived),
        turn: gaps.sum::<f64>() / turns as f64,
        mebibytes,
        bytes: first.bytes,
    }
}

/// The most that a process, or its largest descendant, has had in memory. 0 without /proc.
pub fn peak_mebibytes(process: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let own = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    let children = Command::new("pgrep").args(["-P", process]).output().unwrap().stdout;
    let children = String::from_utf8_lossy(&children).to_string();
    children
        .lines()
        .map(peak_mebibytes)
        .fold(own.map_or(0.0, |it| it.parse::<f64>().unwrap() / 1024.0), f64::max)
}

/// Points each peer at the practice model, with its telemetry and update checks off.
fn for_peers(scene: Scene) -> Scene {
    let address = &scene.model.address;
    let codex = include_str!("codex.toml").replace("$MODEL", address);
    let pi = json!({"providers": {"mock": {
        "baseUrl": address, "api": "anthropic-messages", "apiKey": KEY, "models": [{"id": "mock"}],
    }}});
    let variables = "OPENAI_API_KEY=dummy OPENAI_API_BASE=$MODEL/v1 PI_OFFLINE=1 PI_TELEMETRY=0 \
        PI_SKIP_VERSION_CHECK=1 MSWEA_CONFIGURED=1 MSWEA_COST_TRACKING=ignore_errors \
        LITELLM_TELEMETRY=False LITELLM_LOCAL_MODEL_COST_MAP=True";
    let temporary = scene.scratch.project.display().to_string();
    let scene =
        scene.file("~/.codex/config.toml", codex).file("~/.pi/agent/models.json", pi.to_string());
    let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.fold(scene.env("TMPDIR", &temporary), |scene, (name, value)| scene.env(name, value))
}
