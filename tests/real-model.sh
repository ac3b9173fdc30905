#!/usr/bin/env bash
# Has a real model do small tasks, and checks the results on disk. Run on demand, not in CI.
#
#   tests/real-model.sh [core|tuning|set-aside] [agent options]
#
# `core` (the default) gives three tasks to the core. The other two sets are for lesson 10.
# FEATURES chooses another build, ONLY=name a single task, and SECONDS_A_TASK the limit (150).
#
# It uses the model that the environment names (ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY or
# OPENAI_BASE_URL). With none, it starts Ollama on loopback, and on the first run downloads
# SmolLM2-1.7B-Instruct (3.4 GB) and the Python package `gguf`. Linux only: the model's commands
# run under bubblewrap, with no network, no view of the home folder, and nothing to write to but
# the task's folder.
set -euo pipefail
cd "$(dirname "$0")/.."

wanted_set=${1:-core}
shift || true
options=("$@")
case $wanted_set in
  core) features=${FEATURES-} model=smollm2-tools ;;
  tuning | set-aside) features=${FEATURES-lesson10} model=smollm2-q8 ;;
  *) echo "usage: $0 [core|tuning|set-aside] [agent options]" >&2 && exit 2 ;;
esac
command -v bwrap > /dev/null || { echo "install bubblewrap first" >&2 && exit 2; }

work=$(mktemp -d)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -rf "$work"' EXIT
cargo build --quiet --features "$features"
cp "${CARGO_TARGET_DIR:-target}/debug/agentling" "$work/"

import_model() {
  local from=https://huggingface.co/HuggingFaceTB/SmolLM2-1.7B-Instruct/resolve/main
  curl --fail --location --create-dirs --output "$work/weights/#1" \
    "$from/{config.json,tokenizer.json,tokenizer_config.json,special_tokens_map.json,model.safetensors}"
  echo "FROM $work/weights" > "$work/Modelfile"
  ollama create imported --quantize q8_0 --file "$work/Modelfile"
  # Ollama does not recognise how this model splits text into tokens, and its guess parts " -p"
  # after the space. The model never saw that in training, and writes broken commands.
  python3 -m venv "$work/python"
  "$work/python/bin/pip" install --quiet gguf
  "$work/python/bin/gguf-new-metadata" --pre-tokenizer smollm \
    "$(ollama show --modelfile imported | sed -n 's/^FROM //p')" "$work/model.gguf"
  echo "FROM $work/model.gguf" > "$work/Modelfile"
  ollama create smollm2-q8 --file "$work/Modelfile"
  ollama rm imported
}

start_ollama() {
  export OLLAMA_NO_CLOUD=1 OLLAMA_HOST=127.0.0.1:18435
  export OLLAMA_MODELS=${OLLAMA_MODELS:-$PWD/target/real-model}
  ollama serve > "$work/ollama.log" 2>&1 &
  curl --silent --fail --retry 30 --retry-connrefused --retry-delay 1 "$OLLAMA_HOST" > /dev/null
  ollama show smollm2-q8 > /dev/null 2>&1 || import_model
  ollama create smollm2-tools --file tests/fixtures/Modelfile 2> /dev/null
  if [ "$wanted_set" = core ]; then
    export ANTHROPIC_BASE_URL=http://$OLLAMA_HOST ANTHROPIC_MODEL=$model
  else
    export OPENAI_BASE_URL=http://$OLLAMA_HOST/v1 OPENAI_MODEL=$model
  fi
}
[ -n "${ANTHROPIC_BASE_URL-}${ANTHROPIC_API_KEY-}${OPENAI_BASE_URL-}" ] || start_ollama

# The agent finds bash on its PATH, so a stand-in there confines every command it runs.
mkdir "$work/bin" "$work/home"
cat > "$work/bin/bash" << END
#!/bin/sh
exec bwrap --unshare-all --die-with-parent --ro-bind / / --dev /dev --proc /proc \\
  --tmpfs /tmp --tmpfs /run --tmpfs "$HOME" --bind "\$PWD" "\$PWD" \\
  --setenv PATH /usr/bin:/bin $(command -v bash) "\$@"
END
chmod +x "$work/bin/bash"

passed=0 failed=0
# task SET NAME PROMPT SETUP CHECK. The check can read the agent's answer from $ANSWER.
# A task counts only if the check holds and the agent ended by itself, with status 0.
task() {
  [ "$1" = "$wanted_set" ] && [ "${ONLY:-$2}" = "$2" ] || return 0
  local folder=$work/project status=0 start=$SECONDS answer
  rm -rf "$folder" && mkdir "$folder"
  (cd "$folder" && bash -ec "$4")
  printf '\n=== %s: %s\n' "$2" "$3"
  answer=$(cd "$folder" && PATH=$work/bin:$PATH HOME=$work/home XDG_CONFIG_HOME='' XDG_STATE_HOME='' \
    timeout "${SECONDS_A_TASK:-150}" "$work/agentling" --yes --max-steps 12 --timeout 10 "${options[@]}" "$3" < /dev/null) ||
    status=$?
  echo "$answer"
  if [ $status = 0 ] && (cd "$folder" && ANSWER=$answer timeout 20 "$work/bin/bash" -c "$5" < /dev/null); then
    echo "PASS $2 ($((SECONDS - start)) s)" && passed=$((passed + 1))
  else
    echo "FAIL $2 ($((SECONDS - start)) s, exit $status)" && failed=$((failed + 1))
  fi
}

# shellcheck source=tests/real-model-tasks.sh
source tests/real-model-tasks.sh
printf '\n%s passed, %s failed\n' $passed $failed
[ $failed = 0 ] && [ $passed -gt 0 ]
