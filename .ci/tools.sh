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

# python_tools: a virtual environment with the packagers, the linters, and numpy for the tests.
python_tools() {
  [ -x "$TOOLS/python/bin/numpy-config" ] && return
  python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install -q ruff==0.17.8 mypy==2.5.0 maturin wheel numpy
}

# node_tools: puts TypeScript, the linter and the browsers' drivers on the paths.
node_tools() {
  local modules="$TOOLS/node/node_modules"
  [ -d "$modules/puppeteer-core" ] ||
    npm install --silent --prefix "$TOOLS/node" typescript@5.6.3 oxlint@1.12.0 playwright-core@1.48.2 \
      puppeteer-core@23.11.1
  export PATH="$modules/.bin:$PATH" NODE_PATH="$modules"
}
