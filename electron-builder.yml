appId: org.earmark.app
productName: Earmark
icon: resources/icon.png
directories:
  output: release
  buildResources: packaging
# Workers and native libraries are loaded from plain files, and all native modules use Node-API.
asar: false
npmRebuild: false
files:
  - '{bin,out,models,resources}/**'
  - '{LICENSE,THIRD-PARTY.md}'
  - '!node_modules/sqlite3/{deps,src,build/Release/obj*,build/Release/*.a}'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/*/*{cuda,tensorrt}*'
extraResources:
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
mac:
  target: dmg
  category: public.app-category.education
