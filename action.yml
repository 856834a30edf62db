name: retitle
description: Comments on an issue whose title is weak, with better ones, until the title is mended
branding:
  icon: edit-3
  color: blue

inputs:
  token:
    description: A token that may write issues
    default: ${{ github.token }}
  rename:
    description: With true, replace the weak title that an issue was opened with
    default: "false"
  rules-only:
    description: With true, use no model, so that suggestions are the reporter's own words
    default: "false"
  settings:
    description: A settings file in the workspace. The default is retitle.json, if it is checked out
    default: ""

runs:
  using: composite
  steps:
    # The job's own Node runs this, and nothing is put on its PATH. Of the tools for development only the bundler is needed.
    - name: Install retitle
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        export npm_config_ignore_scripts=true npm_config_audit=false npm_config_fund=false npm_config_loglevel=error
        node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major > 20 || (major == 20 && minor >= 19) ? 0 : 1)' ||
          { echo "retitle needs Node 20.19 or later: put actions/setup-node before it" >&2; exit 1; }
        npm ci --omit=dev
        if ! ORT_DISABLE_TELEMETRY=1 node -e 'require("onnxruntime-node")' 2>/dev/null; then
          # The model needs the WebAssembly runtime here, which only the whole build makes.
          npm ci --include=dev
          exec node scripts/build.mjs
        fi
        bundler=$(node -p 'require("./package-lock.json").packages["node_modules/esbuild"].version')
        npx --yes "esbuild@$bundler" src/cli/main.ts --outdir=dist/cli --bundle --splitting --format=esm \
          --platform=node --packages=external --log-level=warning

    # Inputs arrive as variables, and the issue as a file, so that no text is ever part of a script.
    - name: Check the title
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        RENAME: ${{ inputs.rename }}
        RULES_ONLY: ${{ inputs.rules-only }}
        SETTINGS: ${{ inputs.settings }}
      run: |
        command=(node "$GITHUB_ACTION_PATH/dist/cli/main.js" action)
        switch() {
          case $2 in
            true | True | TRUE) command+=("--$1") ;;
            false | False | FALSE | "") ;;
            *) echo "retitle: the input $1 must be true or false" >&2; exit 1 ;;
          esac
        }
        switch rename "$RENAME"
        switch rules-only "$RULES_ONLY"
        if [[ -n $SETTINGS ]]; then command+=("--settings=$SETTINGS"); fi
        "${command[@]}"
