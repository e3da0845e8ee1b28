# Scores the labs on each push. The run's summary shows the scores.
name: gpulab
on: [push, workflow_dispatch]
permissions:
  contents: read
concurrency:
  group: gpulab-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:13
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - name: Check the labs
        run: bash autograder/ci/check-push.sh
