appId: app.muster.desktop
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources/icons
publish: null
extraMetadata:
  # Linux matches the window and its progress bar to the launcher by this.
  desktopName: muster-desktop.desktop
  # A deb cannot be built without a home page, and Muster has none.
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

# Nothing can make the installed app run other code than its own.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks Electron's own signature, without which an Arm Mac will not start it.
  resetAdHocDarwinSignature: true

win:
  target: [nsis, msi]
  icon: resources/icons/icon.png
# Office staff seldom have an administrator's password.
nsis:
  oneClick: true
  perMachine: false
  include: electron/installer.nsh
  # These two serve only an updater, and Muster has none.
  differentialPackage: false
  packElevateHelper: false
# For whoever looks after the office's computers, to install for all users.
msi:
  perMachine: true
  runAfterFinish: false

mac:
  target: dmg
  identity: null
  icon: resources/icons/icon.png
  category: public.app-category.business

linux:
  target: [AppImage, deb]
  icon: resources/icons/icon.png
  category: Office
  # Leaves the name `muster` to the command.
  executableName: muster-desktop
  syncDesktopName: true
  maintainer: The Muster maintainers
