# `python -m sitegen` (or `make site`) writes the pages, and gives MkDocs this file with their folder and navigation.
site_name: ligretto-spec
site_description: The rules of Ligretto as a specification that runs.
docs_dir: build/docs
copyright: >-
  The wording of these rules is this project's own. The project is independent of Schmidt Spiele, whose trademark
  Ligretto is, of the publisher of Dutch Blitz, and of the National Nertz Association.

theme:
  name: material
  language: en
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.prune
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra:
  generator: false

extra_css:
  - assets/cards.css
  - assets/theme.css
  - assets/book.css
  - assets/print.css

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [sitegen.docstrings]
            show_bases: false
            show_root_full_path: false
            show_root_toc_entry: false
            show_signature_annotations: true
            separate_signature: true
            show_source: false
            heading_level: 3

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: ignore  # the playground's links hold state, not anchors; tests/site checks all the others
