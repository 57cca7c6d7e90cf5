#!/usr/bin/env bash
# Checks the header, and compiles and runs the example.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Nothing here searches for long, so it is built the quick way, which the Python package's check shares.
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
cargo test --quiet --package hexcgt-c
cargo build --quiet --package hexcgt-c
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
for program in example bench; do
    cc -std=c99 -Wall -Wextra -Werror -I bindings/c/include "bindings/c/$program.c" \
        -L "$built" -Wl,-rpath,"$built" -lhexcgt_c -o "$built/c-$program"
done
"$built/c-example"
