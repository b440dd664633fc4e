appId: org.earmark.app
productName: Earmark
icon: resources/icon.png
directories:
  output: release
  buildResources: packaging
# Workers and native libraries are loaded from plain files, and all native modules use Node-API.
asar: false
npmRebuild: false
afterPack: scripts/add-windows-runtime.js
files:
  - '{bin,out,models,resources}/**'
  - '{LICENSE,THIRD-PARTY.md}'
  - '!node_modules/sqlite3/{deps,src,build/Release/obj*,build/Release/*.a}'
  - '!out/node_modules/**'
extraResources:
  - from: out/node_modules/onnxruntime-node
    to: app/node_modules/onnxruntime-node
    filter: [package.json, dist/**, 'bin/*/${platform}/${arch}/**']
  - from: packaging
    to: .
    filter: [earmark, earmark.cmd]
fileAssociations:
  - { ext: earmark-packet, name: Earmark packet, mimeType: application/x-earmark-packet }
  - { ext: earmark-return, name: Earmark return, mimeType: application/x-earmark-return }
linux:
  target: AppImage
  executableName: earmark-desktop
  category: Education
  syncDesktopName: true
  extraFiles: [{ from: packaging/AppRun, to: AppRun }]
appImage:
  compression: gzip
# This runtime is static, so it needs no libfuse2, which many systems no longer have.
toolsets:
  appimage: 1.0.3
win:
  target: nsis
  # A release would turn the spaces of the usual name into dots, and it would then differ from its checksum's.
  artifactName: ${productName}-Setup-${version}.${ext}
mac:
  # ONNX Runtime comes only for Apple silicon, and for macOS 14 or later.
  target: { target: dmg, arch: arm64 }
  minimumSystemVersion: '14.0'
  # Signed ad hoc, since an unsigned app opens as "damaged". The hardened runtime would refuse libraries that are signed so.
  identity: '-'
  hardenedRuntime: false
  category: public.app-category.education
