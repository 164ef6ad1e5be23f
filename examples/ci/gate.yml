# Fails a pull request that makes a player or validator worse or slower than it
# is on the branch that it would be merged into. Copy this file to
# .github/workflows/, and set PACKAGE and the command lines to your own.
#
# To let an intended change through, give the pull request the label
# "accept:NAME", with the entrant's name.
name: gate

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: gate-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  PACKAGE: ./cmd/tourney # any program built on cli.Main
  RUN: run --jobs 1 --player minimax --player entropy

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This checks out the merge of the pull request, whose first parent is
      # the base. The two then differ in the pull request alone.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod

      - name: Build both
        run: |
          go build -o "$RUNNER_TEMP/new" "$PACKAGE"
          git checkout --quiet HEAD^
          go build -o "$RUNNER_TEMP/old" "$PACKAGE"
          git checkout --quiet -

      # The old build is the judge, so a change cannot loosen its own gate.
      - name: Run them in turns
        shell: bash
        env:
          LABELS: ${{ toJSON(github.event.pull_request.labels.*.name) }}
        run: |
          export PATH="$RUNNER_TEMP:$PATH"
          mapfile -t accept < <(jq -r '.[] | select(startswith("accept:")) | "--accept=" + ltrimstr("accept:")' <<<"$LABELS")
          old ab "old $RUN" "new $RUN" "${accept[@]}" --keep gate --format markdown |
            tee verdict.md "$GITHUB_STEP_SUMMARY"

      # A pull request from a fork may not comment; its verdict is in the summary.
      - name: Comment
        if: ${{ !cancelled() && hashFiles('gate/new.json') != '' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file verdict.md --edit-last --create-if-none

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: gate
