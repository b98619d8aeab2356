# Checks an emulator in four shards, merges their results, and posts the summary. See docs/check.md.
#
# 1. Copy this file to .github/workflows/parity.yml.
# 2. Replace the step that starts moto, and the two variables below, with your emulator's.
# 3. Write parity-gaps.json with "parity run --gaps parity-gaps.json --update-gaps" and the same two variables, and commit it.
name: parity

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  PARITY_TARGET: http://127.0.0.1:5000
  PARITY_TARGET_NAME: moto

jobs:
  # One job fetches the binary and the last durations, so that every shard divides the scenarios alike.
  prepare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: GOBIN="$PWD" go install github.com/cfn-parity/cfn-parity/cmd/parity@latest
      - uses: actions/cache/restore@v4
        with:
          path: merged.json
          key: parity-${{ github.run_id }}
          restore-keys: parity-
      - uses: actions/upload-artifact@v4
        with:
          name: tool
          path: |
            parity
            merged.json

  shard:
    needs: prepare
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: tool
          path: tool
      - name: Start the emulator
        run: |
          pipx install 'moto[server]'
          moto_server --host 127.0.0.1 --port 5000 >emulator.log 2>&1 &
      - name: Run the shard
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          chmod +x tool/parity
          if [ -f tool/merged.json ]; then export PARITY_DURATIONS=tool/merged.json; fi
          tool/parity run --wait 60s --gaps parity-gaps.json --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
      - name: Merge the shards and post the summary
        run: |
          chmod +x tool/parity
          tool/parity report shard-*/*.json --check --json merged.json \
            --html report.html --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            junit.xml
            merged.json
      - uses: actions/cache/save@v4
        with:
          path: merged.json
          key: parity-${{ github.run_id }}
