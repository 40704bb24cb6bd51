name: Set up
description: Node, the packages, and on Linux a desktop. The runners come with Chrome.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        # The oldest that the installed command supports. The install brings a newer one for the tools.
        node-version: '20.19'
        cache: npm
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y xvfb dbus gnome-keyring libsecret-1-dev
        # Ubuntu otherwise denies Electron what its sandbox needs.
        sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    - shell: bash
      run: npm ci
