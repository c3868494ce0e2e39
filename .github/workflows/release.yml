# The download for Windows, and one abi3 wheel for each system, so that nobody needs Rust.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        # There is no wheel for Intel Macs, for which torch has none.
        include:
          - { os: windows-latest, target: x64 }
          - { os: macos-latest, target: aarch64 }
          - { os: ubuntu-latest, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1
      - name: Test the wheel and its daemon, outside the checkout
        run: |
          python -m pip install --no-cache-dir dist/*.whl pytest pytest-asyncio
          mkdir "$RUNNER_TEMP/checks" && cp -r tests pyproject.toml packaging/tests.txt "$RUNNER_TEMP/checks"
          cd "$RUNNER_TEMP/checks" && python -m pytest -ra @tests.txt
      - name: Play a match and a night from the wheel
        working-directory: ${{ runner.temp }}
        env:
          TAPSTER_HOME: ${{ runner.temp }}/home
        run: |
          tapster demo --seed 1
          tapster nightly --minutes 1 | tee night.txt
          grep -q "^train: ok" night.txt
          grep "^gate: ok" night.txt | grep -qv "refused at G[12]"
          tapster verify
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error

  download:
    needs: wheel
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: wheel-windows-latest
          path: dist
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the installer
        run: |
          sudo apt-get update && sudo apt-get install -y nsis
          pipx install uv
          packaging/assemble dist/*.whl "$RUNNER_TEMP/program"
          makensis -DPROGRAM="$RUNNER_TEMP/program" -DOUT="$PWD/dist/Tapster-setup.exe" packaging/installer.nsi
      - uses: actions/upload-artifact@v4
        with:
          name: download
          path: dist/Tapster-setup.exe
          if-no-files-found: error

  try-download:
    needs: download
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: |
            packaging
            tests
      - uses: actions/download-artifact@v5
        with:
          name: download
      - name: Install it, run the tests and a demo with its own Python, and uninstall it
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process ./Tapster-setup.exe /S -Wait
          $program = "$env:LOCALAPPDATA/Programs/Tapster"
          & "$program/python.exe" -m pip install pytest pytest-asyncio python-xlib
          & "$program/python.exe" -m pytest -ra "@packaging/tests.txt"
          & "$program/python.exe" -m tui demo --seed 1
          Start-Process "$program/Uninstall.exe" /S -Wait
          if (Test-Path "$program/python.exe") { throw "The uninstaller left the program in place." }

  release:
    if: github.ref_type == 'tag'
    needs: try-download
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Attach the download and the wheels to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
