#!/usr/bin/env bash
# Writes the report, and leaves the exit code to a later step, so that a pull request that fails still gets its comment.
set -euo pipefail

if [ -z "$BASE" ]; then
  echo "::error::Signalbox has nothing to compare with. Run it on pull_request, or set its input base."
  exit 2
fi

command=(node "$GITHUB_ACTION_PATH/bin/signalbox.js" diff "--base=$BASE")
if [ "$PULL" = true ]; then command+=(--pull); fi
while IFS= read -r argument; do
  if [ -n "$argument" ]; then command+=("$argument"); fi
done <<<"$ARGUMENTS"

report=$(mktemp "$RUNNER_TEMP/signalbox-XXXXXX")
notes=$(mktemp "$RUNNER_TEMP/signalbox-XXXXXX")
status=0
"${command[@]}" -o markdown "--fail-on=$FAIL_ON" -- "$FOLDER" >"$report" 2>"$notes" || status=$?

# Notes quote the pull request, whose text the runner must not take for commands of its own.
pause=$(node -p 'crypto.randomUUID()')
printf '::stop-commands::%s\n%s\n::%s::\n' "$pause" "$(cat "$notes")" "$pause"

if [ ! -s "$report" ]; then
  # The comment must not go on showing an earlier verdict.
  echo "**Signalbox could not compare this change.** The job's log says why. It needs a checkout with \`fetch-depth: 0\`." >"$report"
elif [ -n "$SARIF" ]; then
  "${command[@]}" -o sarif --fail-on=never -- "$FOLDER" >"$SARIF" 2>/dev/null || true
fi

cat "$report" >>"$GITHUB_STEP_SUMMARY"
printf 'report=%s\nstatus=%s\n' "$report" "$status" >>"$GITHUB_OUTPUT"
