name: Pocket edition

# Needs Settings > Pages > Source set to "GitHub Actions".
on:
  workflow_dispatch:
  # Phones take whatever is published, so only what has passed.
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    # A pull request from a fork can come from a branch called main, too.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push')
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha || github.sha }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: make pocket
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/pocket
      - id: deploy
        uses: actions/deploy-pages@v4
