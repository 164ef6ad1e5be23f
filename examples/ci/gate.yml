# Fails a pull request that makes a player or validator worse or slower than it
# is on the branch that it would be merged into. Copy this file to
# .github/workflows/, and set PACKAGE and the command lines to your own.
#
# To let an intended change through, give the pull request the label
# "accept:NAME", with the entrant's name.
#
# The gate catches accidents, not bad faith. A pull request can edit this file and
# the word lists, and its own build reports its own probes and times. Have such
# changes reviewed.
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

      # The new build is the judge, since it can read the records of both. If it cannot
      # tell, as when times stay too noisy to judge, that fails the job as well.
      - name: Run them in turns
        shell: bash
        env:
          LABELS: ${{ toJSON(github.event.pull_request.labels.*.name) }}
        run: |
          export PATH="$RUNNER_TEMP:$PATH"
          mapfile -t accept < <(jq -r '.[] | select(startswith("accept:")) | "--accept=" + ltrimstr("accept:")' <<<"$LABELS")
          new ab "old $RUN" "new $RUN" "${accept[@]}" --keep gate --format markdown |
            tee "$RUNNER_TEMP/verdict.md" "$GITHUB_STEP_SUMMARY"

      # This runs after a failed build too, so that no earlier verdict stays up. All
      # workflows comment as one user, so a marker tells which comment is the gate's.
      # A pull request from a fork may not comment; its verdict is in the summary.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
          MARKER: "<!-- tourney gate: ${{ github.workflow }} -->"
        run: |
          cd "$RUNNER_TEMP"
          [[ -s verdict.md ]] || echo "## No verdict: a build or a run failed" >verdict.md
          {
            echo "$MARKER"
            cat verdict.md
            echo
            echo "For $COMMIT, by [this run]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID)."
          } >comment.md
          issues=repos/$GITHUB_REPOSITORY/issues
          id=$(gh api --paginate "$issues/$NUMBER/comments" | jq -rs '
            add | map(select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER)))) | .[0].id // empty')
          if [[ -n $id ]]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: gate
