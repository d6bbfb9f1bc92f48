appId: app.muster.desktop
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources/icons
publish: null
# A deb cannot be built without a home page, and Muster has none.
extraMetadata:
  homepage: https://muster.invalid

files:
  - dist/**
  - resources/**
  # The sources of the native modules, which include all of SQLite's.
  - "!node_modules/{better-sqlite3,@github/keytar}/{deps,src}/**"

# Both native modules use N-API and come with every platform's binary.
npmRebuild: false
# The system can load a binary only from a real file.
asarUnpack:
  - "**/*.node"

win:
  target: nsis
  icon: resources/icons/icon.png
# Office staff seldom have an administrator's password.
nsis:
  oneClick: true
  perMachine: false

mac:
  target: dmg
  icon: resources/icons/icon.png
  category: public.app-category.business

linux:
  target: [AppImage, deb]
  icon: resources/icons/icon.png
  category: Office
  # Leaves the name `muster` to the command.
  executableName: muster-desktop
  maintainer: The Muster maintainers
