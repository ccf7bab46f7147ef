name: portlint
description: Find what breaks when GPU code moves between CUDA and HIP
inputs:
  paths:
    description: Files and folders to scan, separated by white space
    default: .
  args:
    description: Further flags of `portlint scan`, separated by white space
    default: ""
  upload-sarif:
    description: "Whether to upload the results to code scanning, which needs `security-events: write`"
    default: "true"
  category:
    description: The code scanning category. Give each different set of paths its own
    default: portlint
outputs:
  exit-code:
    description: 0 for a pass, 1 for findings, 2 for bad usage or a file that was not checked
    value: ${{ steps.scan.outputs.exit-code }}
  sarif-file:
    description: Where the SARIF log lies
    value: ${{ steps.scan.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install portlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/portlint"
        "$RUNNER_TEMP/portlint/bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Scan
      id: scan
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -d '' -a words <<< "$ARGS $PATHS" || true
        sarif="$RUNNER_TEMP/portlint.sarif"
        code=0
        "$RUNNER_TEMP/portlint/bin/portlint" scan --format github --output "sarif=$sarif" "${words[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"
        exit "$code"
    # After exit 2 the scan is partial, and uploading it would close the alerts of the files that it missed.
    - name: Upload to code scanning
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && (steps.scan.outputs.exit-code == '0' || steps.scan.outputs.exit-code == '1') }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.scan.outputs.sarif-file }}
        category: ${{ inputs.category }}
