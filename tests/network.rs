//! Servers that are busy, broken or not what they seem.

use crate::support::*;

#[test]
fn every_step_uses_one_connection_and_carries_the_key() {
    let scene = Scene::calling([shell("echo 1"), shell("echo 2")]).env("ANTHROPIC_API_KEY", KEY);
    scene.results_of_run();
    let requests = &scene.model.log().requests;
    assert_eq!(requests.len(), 3);
    for request in requests {
        assert_eq!(request.connection, requests[0].connection);
        assert_eq!(request.headers["authorization"], format!("Bearer {KEY}"));
        assert_eq!(request.headers["x-api-key"], KEY);
    }
}

#[test]
fn a_token_is_sent_as_a_bearer_alone() {
    let scene = Scene::calling([]).env("ANTHROPIC_API_KEY", "");
    let scene = scene.env("ANTHROPIC_AUTH_TOKEN", &format!("{KEY}\r"));
    scene.results_of_run();
    let headers = &scene.model.log().requests[0].headers;
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(headers.get("x-api-key"), None);
}

#[test]
fn trouble_that_may_pass_is_retried_visibly_and_no_tool_runs_twice() {
    let limited = json!({"status": 429, "headers": {"retry-after": "1"}, "body": "slow down"});
    let overloaded = json!({"status": 529, "body": "overloaded"});
    let cut = json!({"content": [shell("echo cut >> log")], "cut_after": "log"});
    let steps = [limited, shell("echo ran >> log"), overloaded.clone(), overloaded, cut];
    let scene = Scene::calling(steps);
    let outcome = scene.run(&["-y", "go"]);
    outcome.exits(0).says("slow down; trying again in 1.").says("529: overloaded; trying again");
    assert_eq!(outcome.stderr.matches("trying again").count(), 4);
    assert_eq!(scene.read("log"), "ran\n");
}

#[test]
fn retries_are_bounded() {
    let scene = Scene::new(vec![json!({"status": 500, "body": "down"}); 9].into());
    scene.run(&["go"]).exits(1).says("500: down");
    assert_eq!(scene.requests().len(), 5);
}

#[test]
fn trouble_that_will_not_pass_stops_at_once_with_the_servers_words() {
    let cases = [
        json!({"status": 429, "headers": {"retry-after": "86400"}, "body": "quota spent"}),
        json!({"status": 401, "body": "bad key"}),
        json!({"status": 200, "body": "<html>Please log in</html>"}),
        json!({"status": 200, "body": "{\"error\": \"no such model\"}"}),
    ];
    for step in cases {
        let scene = Scene::calling([step.clone()]);
        scene.run(&["go"]).exits(1).says(text(&step["body"])).says("check the server's address");
        assert_eq!(scene.requests().len(), 1);
    }
}

#[test]
fn a_key_that_the_server_repeats_is_hidden() {
    let scene = Scene::new(json!([{"status": 401, "body": format!("{KEY} is wrong")}]));
    let scene = scene.env("ANTHROPIC_API_KEY", KEY);
    lacks(&scene.run(&["--wire", "go"]).exits(1).says("[redacted] is wrong").stderr, KEY);
}

#[test]
fn the_key_follows_no_redirect() {
    let elsewhere = Scene::calling([]);
    let location = format!("{}/v1/messages", elsewhere.model.address);
    for status in [302, 307] {
        let step = json!({"status": status, "headers": {"location": location}, "body": ""});
        let scene = Scene::calling([step]).env("ANTHROPIC_API_KEY", KEY);
        scene.run(&["go"]).exits(1).says(&format!("answered {status}"));
    }
    assert_eq!(elsewhere.requests().len(), 0);
}

#[test]
fn loopback_bypasses_a_proxy() {
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    proxy.set_nonblocking(true).unwrap();
    let address = format!("http://{}", proxy.local_addr().unwrap());
    Scene::calling([]).env("HTTP_PROXY", &address).env("ALL_PROXY", &address).results_of_run();
    assert!(proxy.accept().is_err());
}

#[test]
fn the_address_may_end_in_a_slash_or_v1() {
    for base in ["$MODEL/", "$MODEL/v1", "$MODEL/v1/"] {
        Scene::calling([]).env("ANTHROPIC_BASE_URL", base).run(&["go"]).exits(0);
    }
    let scene = Scene::calling([]).env("ANTHROPIC_BASE_URL", "localhost:11434");
    scene.run(&["go"]).exits(2).says("not an address like http://");
}

/// A company's network re-signs TLS with a certificate that only its own machines trust.
/// (macOS keeps its certificates in the keychain, which a test should not touch.)
#[test]
#[cfg(target_os = "linux")]
fn the_systems_certificates_are_trusted_and_no_others() {
    let scene = Scene::calling([]).file("relay.py", include_str!("fixtures/tls_relay.py")).bash(
        "exec 2> /dev/null; new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
         $new -subj /CN=company -keyout ca.key -out ca.pem
         $new -subj /CN=other -keyout other.key -out other.pem
         $new -subj /CN=server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
           -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    );
    let mut relay = scene.command("python3");
    relay.args(["relay.py", &scene.model.address]).stdin(std::process::Stdio::piped());
    let mut relay = relay.spawn().unwrap();
    assert!(eventually(|| scene.exists("port")));
    let address = format!("https://127.0.0.1:{}", scene.read("port"));
    let scene = scene.env("ANTHROPIC_BASE_URL", &address).env("SSL_CERT_FILE", "other.pem");
    scene.run(&["go"]).exits(1).says("invalid peer certificate: UnknownIssuer");
    assert_eq!(scene.env("SSL_CERT_FILE", "ca.pem").run(&["go"]).exits(0).stdout, "done\n");
    // Waiting closes its input, which is its signal to stop.
    relay.wait().unwrap();
}
