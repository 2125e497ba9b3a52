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
  build:
    strategy:
      fail-fast: false
      matrix:
        # Named versions, since the program needs the system that built it, or a later one.
        os: [ubuntu-24.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Linux's libraries and tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool fonts-dejavu-core libegl1 libgl1 libdbus-1-3 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-render-util0 libxcb-image0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Take the signing key, if there is one
        if: github.event_name != 'pull_request'
        env:
          GPG_KEY: ${{ secrets.GPG_KEY }}
          WINDOWS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          MACOS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          MACOS_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          if [[ $RUNNER_OS == Linux && -n $GPG_KEY ]]; then
            gpg --batch --import <<<"$GPG_KEY"
            echo "GPG_KEY_ID=$(gpg --list-secret-keys --with-colons | awk -F: '/^fpr/ {print $10; exit}')" >>"$GITHUB_ENV"
          elif [[ $RUNNER_OS == Windows && -n $WINDOWS_CERTIFICATE ]]; then
            base64 --decode <<<"$WINDOWS_CERTIFICATE" >"$RUNNER_TEMP/key.pfx"
            echo "WINDOWS_CERTIFICATE_FILE=$RUNNER_TEMP/key.pfx" >>"$GITHUB_ENV"
          elif [[ $RUNNER_OS == macOS && -n $MACOS_CERTIFICATE ]]; then
            keychain=$RUNNER_TEMP/signing.keychain-db password=$(uuidgen)
            base64 --decode <<<"$MACOS_CERTIFICATE" >"$RUNNER_TEMP/key.p12"
            security create-keychain -p "$password" "$keychain"
            security set-keychain-settings "$keychain"
            security unlock-keychain -p "$password" "$keychain"
            security import "$RUNNER_TEMP/key.p12" -k "$keychain" -P "$MACOS_CERTIFICATE_PASSWORD" -T /usr/bin/codesign
            security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
            security list-keychains -d user -s "$keychain"
            echo "MACOS_IDENTITY=$(security find-identity -v -p codesigning | awk '{print $2; exit}')" >>"$GITHUB_ENV"
          fi
      - name: Build
        env:
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: python packaging/run.py build

      - name: Try the package and the archive
        if: runner.os == 'Linux'
        run: |
          xvfb-run -a python packaging/installers/smoke_deb.py dist/*.deb
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          xvfb-run -a python packaging/installers/smoke.py "$RUNNER_TEMP/goldsmith/goldsmith"
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          $folder = "$env:LOCALAPPDATA\Programs\Goldsmith"
          python packaging/installers/smoke.py "$folder\goldsmith.exe" "$folder\goldsmith-window.exe"
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path "$folder\goldsmith.exe") { throw "The uninstaller left the program behind." }
      - name: Try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          programs=$RUNNER_TEMP/image/Goldsmith.app/Contents/MacOS
          python packaging/installers/smoke.py "$programs/goldsmith" "$programs/goldsmith-window"

      - name: Test
        if: ${{ !cancelled() }}
        run: python packaging/run.py test

      - uses: actions/upload-artifact@v6
        with:
          name: goldsmith-${{ runner.os }}-${{ runner.arch }}
          path: dist/
          if-no-files-found: error
