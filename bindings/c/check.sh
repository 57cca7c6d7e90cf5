#!/usr/bin/env bash
# Checks the header, and compiles and runs the example.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Nothing here searches for long, so the library is built the quick way.
quick=(--package hexcgt-c --config profile.dev.package.hexcgt.opt-level=0)
cargo test --quiet "${quick[@]}"
cargo build --quiet "${quick[@]}"
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
for program in example bench; do
    cc -std=c99 -Wall -Wextra -Werror -I bindings/c/include "bindings/c/$program.c" \
        -L "$built" -Wl,-rpath,"$built" -lhexcgt_c -o "$built/c-$program"
done
"$built/c-example"
