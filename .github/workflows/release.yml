# For a tag such as v1.2.0: makes and tries the downloads, attaches them to a release, and publishes the workbench on the
# repository's GitHub Pages. docs/development.md has the settings that it needs.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  downloads:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 20}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - name: The tag must be the version
        shell: bash
        run: source tools/packages.sh && test "$GITHUB_REF_NAME" = "v$version"
      - run: tools/release
      - run: tools/test-release
      - uses: actions/upload-artifact@v4
        with: {name: downloads, path: build/downloads}

  release:
    needs: downloads
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: downloads}
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  action:
    needs: release
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with: {args: check --each data/tessera4x/mods}

  page:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: downloads}
      - run: mkdir site && cp rulepack-workbench-*.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with: {path: site}
      - id: deploy
        uses: actions/deploy-pages@v4
