# Exports the app of a published release, and deploys it to Cloudflare Pages when the repository has the
# variables CLOUDFLARE_PAGES_PROJECT and CLOUDFLARE_ACCOUNT_ID and the secret CLOUDFLARE_API_TOKEN.
name: Publish the app

on:
  release:
    types: [released]
  workflow_dispatch:

permissions:
  contents: read

concurrency: app

jobs:
  publish:
    runs-on: ubuntu-latest
    environment: app
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Export
        run: |
          ops/dev test dist
          cargo run --locked -- frontend export site --any-relay
      - uses: actions/upload-artifact@v4
        with:
          name: app
          path: site
      - name: Deploy
        if: vars.CLOUDFLARE_PAGES_PROJECT != ''
        env:
          PROJECT: ${{ vars.CLOUDFLARE_PAGES_PROJECT }}
          CLOUDFLARE_ACCOUNT_ID: ${{ vars.CLOUDFLARE_ACCOUNT_ID }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
        run: npx --yes wrangler@4 pages deploy site --project-name "$PROJECT" --branch main
