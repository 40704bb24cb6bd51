# After `npm run build`, `npx electron-builder` packages the app for this platform into dist/.
appId: app.wheelhouse.desktop
icon: resources/icon.png
directories:
  buildResources: resources
files:
  - out
  - resources
# Native code and helper programs cannot run from inside the archive.
asarUnpack:
  - node_modules/{keytar,playwright-core}/**
  - node_modules/{node-llama-cpp,@node-llama-cpp}/**
# keytar is built on Node-API, so the one binary serves Node and Electron alike.
npmRebuild: false
# The packaged app cannot be made to run other code with its access to the keychain.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
publish: null
mac:
  target: dmg
  category: public.app-category.productivity
win:
  target: nsis
linux:
  target: [AppImage, tar.gz]
  category: Office
