# Save as .github/workflows/robots.yml in your site's repository.
name: robots.txt
on: pull_request
permissions:
  contents: read
env:
  ROBOTS: public/robots.txt
  POLICY: robots.yaml
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 2} # the merge commit, and the base branch as its first parent
      - uses: actions/checkout@v5
        with: {repository: "${{ vars.ROBOTSMITH_REPOSITORY }}", path: .robotsmith}
      - uses: actions/setup-go@v6
        with: {go-version-file: .robotsmith/go.mod, cache-dependency-path: .robotsmith/go.sum}
      - name: Install
        run: go install -C .robotsmith ./cmd/robotsmith
      - name: Say what changes for crawlers
        # A new file is compared with an empty one. A change (status 1) is news, not a failure.
        run: |
          git show "HEAD^1:$ROBOTS" >"$RUNNER_TEMP/old.txt" || true
          robotsmith diff "$RUNNER_TEMP/old.txt" "$ROBOTS" --format markdown >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
      - name: Lint
        if: ${{ !cancelled() }}
        run: robotsmith lint "$ROBOTS" --format github
      - name: Prove the expectations
        if: ${{ !cancelled() }}
        run: robotsmith verify "$ROBOTS" --expect "$POLICY"
