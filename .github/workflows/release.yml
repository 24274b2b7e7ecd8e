# Builds a binary and a wheel for each system, tests the wheel, and keeps both as artifacts. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - run: .ci/package
      - uses: actions/upload-artifact@v7
        with:
          name: hrd-${{ matrix.runner }}
          path: target/dist/

  macos-and-windows:
    strategy:
      matrix:
        include:
          - runner: macos-latest
            program: hrd
            rustflags: ""
          - runner: macos-15-intel
            program: hrd
            rustflags: ""
          - runner: windows-latest
            program: hrd.exe
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: ${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build
        run: |
          pip install maturin
          maturin build --locked --release --bindings bin --out target/dist
          # An artifact loses the execute bit of its files, and an archive inside it keeps that.
          tar -czf target/dist/hrd.tar.gz -C target/release "$PROGRAM"
      - name: Run the main job from the wheel
        run: |
          pip install --no-index target/dist/*.whl
          for algo in astar dfs; do
            hrd --algo "$algo" --inputfile tests/expected/classic.txt --outputfile sol.txt
            cmp sol.txt "tests/expected/classic.$algo.txt"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: hrd-${{ matrix.runner }}
          path: target/dist/
