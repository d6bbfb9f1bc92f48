name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            app: release/win-unpacked/Muster.exe
          - os: macos-latest
            app: release/mac-arm64/Muster.app/Contents/MacOS/Muster
          - os: ubuntu-latest
            app: release/linux-unpacked/muster-desktop
            display: xvfb-run --auto-servernum
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Prepare Ubuntu for Electron
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb libsecret-1-0
          # Chromium's sandbox needs these, and an app that is not installed has no AppArmor profile to allow them.
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install and build
        run: npm ci
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Test in Electron
        run: ${{ matrix.display }} npx playwright test tests/hosts/electron.spec.ts
        env:
          REQUIRE_ELECTRON: "true"
      - name: Make the installers
        env:
          # A .pfx certificate, in base64, and its password. Without them the Windows installers are not signed.
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          test -n "$WIN_CSC_LINK" || unset WIN_CSC_LINK WIN_CSC_KEY_PASSWORD
          npm run package
      - name: Start the packaged app, with its fuses set
        timeout-minutes: 3
        env:
          MUSTER_HOME: ${{ runner.temp }}/muster
        run: |
          status=0
          ${{ matrix.display }} ${{ matrix.app }} --run-job "No such job" || status=$?
          test "$status" -eq 2
          test -f "$MUSTER_HOME/history.sqlite"
      - uses: actions/upload-artifact@v4
        with:
          name: muster-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.msi
            release/*.dmg
            release/*.AppImage
            release/*.deb
