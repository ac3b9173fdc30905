#!/usr/bin/env bash
# Runs the demos through `cargo course`, as a learner does. This is not a Rust test because each
# demo builds its stage, which would replace the binary that the other tests are running.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
terminal() { tmux -S "$work/socket" -f /dev/null "$@"; }
trap 'terminal kill-server 2> /dev/null || true; rm -rf "$work"' EXIT

for stage in {0..10}; do
  cargo course demo "$stage" < /dev/null 2> "$work/log" || { cat "$work/log" && exit 1; }
done

wait_for() {
  for _ in {1..1200}; do
    terminal capture-pane -p -S - > "$work/screen"
    grep -q "$1" "$work/screen" && return
    sleep 0.05
  done
  cat "$work/screen" && echo "never saw: $1" && exit 1
}

# Chapter 3 asks for a Ctrl-C. It must cancel the turn, and leave the demo running.
terminal new-session -d -x 100 -y 50 'trap : INT; cargo course demo 3; echo "status $?"; sleep 60'
wait_for /help
terminal send-keys go Enter
wait_for asking
terminal send-keys C-c
wait_for cancelled
terminal send-keys /quit Enter
wait_for 'status 0'
echo "every demo ran, and Ctrl-C cancelled only the turn"
