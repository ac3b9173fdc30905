#!/usr/bin/env bash
cd "$(dirname "$0")" && mkdir -p target && rustc --edition 2024 tests.rs -o target/tests && target/tests
