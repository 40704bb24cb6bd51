name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - run: npm run lint
      - run: npm run format:check
      - run: npm run typecheck

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      # Only Linux has PostgreSQL and all else that a test may need, so only there is a skip a failure.
      WHEELHOUSE_TEST_ALL: ${{ matrix.os == 'ubuntu-latest' && '1' || '0' }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: micromamba create --yes --prefix "$PWD/node_modules/.cache/servers" --override-channels --channel conda-forge mailpit ntfy
      - run: npm test

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/set-up
      - run: npm run package
      - uses: actions/upload-artifact@v5
        with:
          name: wheelhouse-${{ runner.os }}-unsigned
          path: |
            dist/*.dmg
            dist/*.exe
            dist/*.AppImage
            dist/*.deb
          if-no-files-found: error
      - run: npm run test:packaged
      - run: npm run test:npm
