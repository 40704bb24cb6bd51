# `npm run package` makes this system's installers in dist/. Signing is in tooling/README.md.
appId: app.wheelhouse.desktop
icon: resources/icon.png
directories:
  buildResources: resources
files:
  - out
  - resources
  - LICENSE
  # The rest serve notifications without a window, or keytar's own install.
  - '!**/node_modules/!(keytar|playwright-core){,/**}'
# Native code and helper programs cannot run from inside the archive.
asarUnpack:
  - node_modules/{keytar,playwright-core}/**
# keytar is built on Node-API, so the one binary serves Node and Electron alike.
npmRebuild: false
afterPack: ./tooling/after-pack.ts
# The packaged app cannot be started as Node, or on another app's code, with its access to the keychain.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
publish: null
mac:
  target: dmg
  category: public.app-category.productivity
win:
  target: nsis
linux:
  target: [AppImage, deb]
  # A deb links this into /usr/bin, where `wheelhouse` is the command line.
  executableName: wheelhouse-desktop
  syncDesktopName: true
  # Icon themes have no folder for the PNG's size.
  icon: resources/icon.svg
  category: Office
  synopsis: A browser agent that you can watch and take over
  maintainer: The Wheelhouse maintainers
deb:
  # The default list lacks the last two, without which Electron does not start.
  depends:
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - xdg-utils
    - libgbm1
    - libasound2t64 | libasound2
  recommends:
    - google-chrome-stable | chromium | microsoft-edge-stable
    - gnome-keyring
toolsets:
  # The default needs libfuse2, and always starts the app without its sandbox.
  appimage: 1.0.3
