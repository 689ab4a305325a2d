name: rulepack
description: Checks game mods with rulepack, and marks each problem on its line of the pull request.
inputs:
  args:
    description: The command line, such as "check --each mods --strict". Put quotes around a path with spaces. Without it, the action only installs the command.
    required: false
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action"'
      env:
        RULEPACK_ARGS: ${{ inputs.args }}
        # The repository of the action has the downloads. Its name is empty when that repository uses the action itself.
        RULEPACK_RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
