#!/usr/bin/env bash
# Builds an unoptimised wheel, installs it in a fresh environment, and lints and tests it.
# With --stubs, it instead adds the language's new functions to functions.pyi.
set -euo pipefail
package=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH" PYTHONDONTWRITEBYTECODE=1
install() { pip install --quiet --disable-pip-version-check --no-compile "$@"; }

install maturin
install ruff mypy pytest distributed numpy &
tools=$!
cd "$package"
# The path of the environment is new each time, and would make cargo start over.
CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false \
    maturin build --quiet --locked --profile dev --interpreter "$(readlink -f "$scratch/venv/bin/python")" --out "$scratch"
wait "$tools"
wheel=("$scratch"/hexcgt-*.whl)
install "${wheel[0]}[dask,numpy]"

if [ "${1:-}" = --stubs ]; then
    python -c 'from hexcgt._table import extend_stubs; extend_stubs("python/hexcgt/functions.pyi")'
    ruff format --quiet --no-cache python/hexcgt/functions.pyi
    exit
fi

installed=("$scratch"/venv/lib/python*/site-packages/hexcgt-*.dist-info)
grep --quiet --fixed-strings "$(head -n 3 DESCRIPTION.md | tail -n 1)" "${installed[0]}/METADATA" ||
    { echo "the wheel has no readme" >&2 && exit 1; }
for licence in LICENSE-APACHE LICENSE-MIT; do
    cmp "../../$licence" "${installed[0]}/licenses/licenses/$licence"
done

ruff format --check --no-cache .
ruff check --no-cache .
ruff format --check --no-cache --config pyproject.toml ../../training
ruff check --no-cache --config pyproject.toml ../../training
# PyTorch is too large to install for its types alone.
mypy --cache-dir "$scratch/training" --ignore-missing-imports --allow-subclassing-any ../../training
mypy --cache-dir "$scratch/mypy" &
types=$!

cd "$scratch"
python -c 'import hexcgt as h; Z = h.Region("ziggurat"); assert h.minimal(Z); print("the ziggurat is", h.value(h.walled(Z)))'
cp -r "$package/tests" "$package/examples" .
pytest --quiet --durations 5 tests
wait "$types"
