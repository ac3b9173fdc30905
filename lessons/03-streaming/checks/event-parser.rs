//! Hint: go byte by byte, pushing onto self.line, and make text of it only at a b'\n'.
//! std::mem::take(&mut self.data) hands you the lines and leaves the field empty.

use super::Parser;

#[test]
fn an_event_ends_at_a_blank_line() {
    let mut parser = Parser::default();
    assert!(parser.feed(b"data: one\n").is_empty(), "the event may have more lines yet");
    assert_eq!(parser.feed(b"data:  two\n\n"), ["one\n two"], "join lines, less one space each");
    assert_eq!(parser.feed(b"data:three\n\n"), ["three"], "the next event starts empty");
}

#[test]
fn other_lines_make_no_event() {
    let events = Parser::default().feed(b": keep alive\n\nevent: ping\n\n\n");
    assert!(events.is_empty(), "there is no data here, but you found {events:?}");
}

#[test]
fn it_does_not_matter_where_the_bytes_are_split() {
    let stream = "event: a\r\ndata: 界🙂\r\n\r\ndata: b\n\n".as_bytes();
    for size in 1..=stream.len() {
        let mut parser = Parser::default();
        let events: Vec<_> = stream.chunks(size).flat_map(|piece| parser.feed(piece)).collect();
        assert_eq!(events, ["界🙂", "b"], "when fed {size} bytes at a time");
    }
}
