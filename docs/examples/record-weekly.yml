# Records on AWS every week, and opens a pull request if AWS has changed. See docs/record.md.
# It has not been run against AWS yet, so make your first recording by hand.
#
# 1. Copy this file to .github/workflows/.
# 2. Make a role that GitHub's OIDC provider may assume. Attach record-policy.json to it,
#    and give it a maximum session duration of six hours.
# 3. Set the repository variables PARITY_ROLE, to that role's ARN, and PARITY_ACCOUNT, to its account's id.
# 4. Under Settings, Actions, General, allow GitHub Actions to create pull requests.
name: record

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  id-token: write
  contents: write
  pull-requests: write

concurrency: record

env:
  PARITY_TARGET: aws
  PARITY_ACCOUNT: ${{ vars.PARITY_ACCOUNT }}

jobs:
  record:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # The workflow's token cannot read the setting of step 4. So try it out now, and not after an hour of recording.
      - name: Check that a pull request can be opened
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name parity
          git config user.email parity@users.noreply.github.com
          branch="record-check-$GITHUB_RUN_ID"
          git push origin "$(git commit-tree 'HEAD^{tree}' -p HEAD -m 'Check that a pull request can be opened'):refs/heads/$branch"
          trap 'git push origin --delete "$branch"' EXIT
          if ! gh pr create --head "$branch" --title 'A check, which closes itself' --body ''; then
            echo '::error::Allow GitHub Actions to create pull requests, under Settings, Actions, General.'
            exit 1
          fi
          gh pr close "$branch"
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make build
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: ${{ vars.PARITY_ROLE }}
          role-duration-seconds: 21600
          aws-region: us-east-1
      - run: bin/parity record
        id: record
        timeout-minutes: 300
      # The list of what is left to delete is lost with this machine. So sweep here, however the recording ended.
      - run: bin/parity sweep
        if: ${{ always() && steps.record.outcome != 'skipped' }}
      - name: Propose what changed
        if: ${{ !cancelled() && steps.record.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add snapshots
          git diff --cached --quiet && exit 0
          git switch -c "record-$GITHUB_RUN_ID"
          git commit -m "Record the snapshots on AWS again"
          git push origin HEAD
          test -f recording.md || echo 'The recording was cut off before it wrote its summary.' > recording.md
          head -c 60000 recording.md | gh pr create --title "Record the snapshots on AWS again" --body-file -
