//! Hint: `match *event` to a pair of a mood's number and a detail, then format once.
//! The events are listed in src/ui.rs. Trim the line, for when there is no detail.

use super::*;
use serde_json::json;

fn reaction(faces: Moods, labels: Moods, event: Event) -> String {
    let mascot = Mascot { faces, labels, plain: Rc::new(kit::Answering::with("no")) };
    mascot.react(&event).unwrap_or("nothing".to_string())
}

#[test]
fn each_event_has_its_mood() {
    let cases = [
        ("a request", Event::Request(&json!({})), "(o.o)? thinking"),
        ("a call", Event::Call("shell", &json!({})), "(>.<) using shell"),
        ("a result", Event::Result("fine"), "(^.^) done"),
        ("an error", Event::Result("error: no"), "(;.;) oh no error: no"),
        ("a notice", Event::Notice("retrying"), "(;.;) oh no retrying"),
        ("a message", Event::Message(&json!({})), "nothing"),
    ];
    for (what, event, wanted) in cases {
        assert_eq!(reaction(OWL, ENGLISH, event), wanted, "for {what}");
    }
}

#[test]
fn the_theme_and_the_language_can_change() {
    assert_eq!(
        reaction(CAT, SPANISH, Event::Result("ok")),
        "=^.^= hecho",
        "use the mascot's own lists"
    );
}

#[test]
fn a_model_cannot_command_the_terminal() {
    let line = reaction(OWL, ENGLISH, Event::Call("\u{1b}[2J", &json!({})));
    assert!(!line.contains('\u{1b}'), "that name would clear the screen: use `printable`");
}
