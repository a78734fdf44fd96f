name: Signalbox
description: Says which requests a pull request moves, in every environment that it reaches, and fails it if that is not safe.
branding: { icon: git-pull-request, color: green }

inputs:
  path:
    description: The repository, or the folder of it to look for environments in.
    default: .
  base:
    description: The revision to compare with.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The concerns that fail the job, separated by commas, or never.
    default: error,outage,exposure
  pull:
    description: Whether to fetch charts with helm pull, from the addresses that the pull request names.
    default: "false"
  arguments:
    description: Further arguments for signalbox diff, one on each line.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: "true"
  sarif:
    description: A file to write the new findings to, as SARIF.
    default: ""
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.diff.outputs.report }}

runs:
  using: composite
  # Inputs reach the scripts as variables, never as their text.
  steps:
    - name: Build Signalbox
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -d dist ]; then
          npm ci --ignore-scripts --no-audit --no-fund
          node scripts/build.js server
        fi

    - name: Compare
      id: diff
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        PULL: ${{ inputs.pull }}
        ARGUMENTS: ${{ inputs.arguments }}
        SARIF: ${{ inputs.sarif }}
      run: bash "$GITHUB_ACTION_PATH/action/diff.sh"

    - name: Comment
      shell: bash
      env:
        COMMENT: ${{ inputs.comment }}
        REPORT: ${{ steps.diff.outputs.report }}
        FOLDER: ${{ inputs.path }}
        TOKEN: ${{ inputs.token }}
      run: if [ "$COMMENT" = true ]; then node "$GITHUB_ACTION_PATH/action/comment.js"; fi

    - name: Decide
      shell: bash
      env:
        STATUS: ${{ steps.diff.outputs.status }}
      run: exit "$STATUS"
