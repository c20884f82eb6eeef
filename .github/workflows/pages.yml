# Puts the page of a release on GitHub Pages.
name: Pages

on:
  workflow_dispatch:
    inputs:
      tag:
        description: The release, such as v0.1.0
        required: true
        type: string

permissions:
  contents: read
  id-token: write
  pages: write

concurrency: pages

jobs:
  deploy:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ inputs.tag }}
        run: |
          gh release download "$TAG" --pattern '*-page.zip' --output page.zip
          unzip -q page.zip
          mv gridsym-*-page site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
