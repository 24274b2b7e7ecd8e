# shellcheck shell=bash
# Installing the tools that the scripts here need. They are kept outside the checkout.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/hrd-ci"

# skipped WHAT WHY
skipped() {
  echo "SKIPPED: $1, because $2." >&2
}

# debian_tool PROGRAM PACKAGE
debian_tool() {
  command -v "$1" >/dev/null && return
  apt-get update -qq && apt-get install -y -qq --no-install-recommends "$2"
}

# conda_tools FOLDER PROGRAM PACKAGE...: puts the packages in $TOOLS/FOLDER, unless the program is there.
conda_tools() {
  local folder="$TOOLS/$1" program="$2"
  shift 2
  [ -x "$folder/bin/$program" ] && return
  command -v micromamba >/dev/null &&
    micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$@"
}

# python_tools: a virtual environment with maturin and the linters.
python_tools() {
  [ -x "$TOOLS/python/bin/maturin" ] && return
  python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install -q ruff mypy maturin
}

# node_tools: puts TypeScript, the linter and the browser's driver on the paths.
node_tools() {
  local modules="$TOOLS/node/node_modules"
  [ -x "$modules/.bin/oxlint" ] ||
    npm install --silent --prefix "$TOOLS/node" typescript@5.6.3 oxlint@1.12.0 playwright-core@1.48.2
  export PATH="$modules/.bin:$PATH" NODE_PATH="$modules"
}
