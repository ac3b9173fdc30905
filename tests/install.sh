#!/usr/bin/env bash
# Installs the agent as a user would, and has it do a task outside the checkout.
# By default it installs the crate that `cargo package` makes; with `git`, this repository's HEAD.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -rf "$work"' EXIT

if [ "${1-}" = git ]; then
  from=(--git "file://$PWD" agentling)
else
  cargo package --quiet --locked --allow-dirty --no-verify --package agentling --target-dir "$work"
  tar -xzf "$work"/package/agentling-*.crate -C "$work"
  from=(--path "$work"/agentling-*/)
fi
(cd "$work" && cargo install --quiet --locked --features lesson10 --root "$work" "${from[@]}")
[ "$(ls "$work/bin")" = agentling ]

echo '[{"call": "write_file", "input": {"path": "made", "content": "yes"}}, "done"]' > "$work/script.json"
cargo build --quiet --package course
"${CARGO_TARGET_DIR:-target}/debug/course" model "$work/script.json" > "$work/log" &
for _ in {1..100}; do grep -q export "$work/log" || sleep 0.1; done
cd "$work"
env -i PATH="$PATH" HOME="$work" "$(grep -o 'ANTHROPIC_BASE_URL=[^ ]*' log)" bin/agentling --yes go < /dev/null
[ "$(cat made)" = yes ]
echo "installed one binary of $(wc -c < bin/agentling) bytes, and it did a task"
