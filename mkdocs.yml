site_name: ligretto-spec
site_description: The rules of Ligretto as a specification that runs.
site_url: !ENV SITE_URL  # 404.html and the sitemap need the published address
hooks: [mkdocs_hooks.py]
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

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
      toc_depth: 3
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }  # the anchors that GitHub makes
  - pymdownx.details
  - pymdownx.highlight: { line_spans: line }
  - pymdownx.superfences

plugins:
  - search:
      # A rule's ID keeps its dot. Short words count as separators, since each word of a query matches as a prefix:
      # "can I" would find Idiot. The stop word filter cannot prevent that.
      separator: '[\s\-,:;!?()"“”]+|\.(?!\w)|\b([Ii][fnst]?|[Aa][nst]?|[Tt]he(re)?|to|of|on|my|we|[Dd]o(es)?|[Cc]an|[Ww]hat|happens|[Hh]ow|many|[Yy]our?|[Aa]re|am|be|allowed|gets?|go(es)?|put|with|for|me)\b'
      pipeline: []
      fields: { title: { boost: 30 } }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: ignore  # the playground's links hold state, not anchors; tests/site checks all the others

exclude_docs: /pictures/  # the site draws them as HTML
not_in_nav: |
  /presets/*-vs-*.md
  /source/

# A pattern stands for the generated pages that match it.
nav:
  - Home: index.md
  - For players:
      - Ligretto:
          - players/learn.md
          - players/sheet.md
          - players/questions.md
          - players/disputed.md
          - players/conduct.md
          - players/boxes.md
          - players/ordinary-cards.md
          - players/glossary.md
      - Related games:
          - family.md
          - games/dutch-blitz.md
          - games/nerts.md
          - Dutch Blitz vs Nerts: presets/dutch-blitz-vs-nerts.md
          - games/ligretto-expert.md
          - games/rasender-teufel.md
          - games/dice.md
          - games/idiot.md
          - games/stress.md
  - Rule book:
      - rules/index.md
      - presets/index.md
      - house-rules.md
      - Ligretto:
          - All the rules: rules/ligretto.md
          - Examples: rules/ligretto/*
          - Options: options/ligretto/*
      - Idiot:
          - All the rules: rules/idiot.md
          - Examples: rules/idiot/*
          - Options: options/idiot/*
      - Ligretto Dice:
          - All the rules: rules/dice.md
          - Examples: rules/dice/*
          - Options: options/dice/*
      - Stress:
          - All the rules: rules/stress.md
          - Examples: rules/stress/*
          - Options: options/stress/*
      - Presets:
          - Every preset: presets/*
  - Playground: playground.md
  - For programmers:
      - Test your engine:
          - tutorial.md
          - check.md
          - identify.md
          - live.md
          - logs.md
          - shuffles-and-leaks.md
          - diff.md
          - downloads.md
      - Use the library:
          - python.md
          - policies.md
          - simulate.md
          - explore.md
      - Reference:
          - commands.md
          - protocol.md
          - formats.md
          - Other games in JSON:
              - Idiot: implementers/idiot.md
              - Ligretto Dice: implementers/dice.md
              - Stress: implementers/stress.md
          - Python reference: reference/*
          - compatibility.md
  - For theorists:
      - Formal semantics:
          - Ligretto: formal/ligretto.md
          - Idiot: formal/idiot.md
          - Ligretto Dice: formal/dice.md
          - Stress: formal/stress.md
      - Evidence:
          - theorems.md
          - Traceability: rules/*-traceability.md
  - About:
      - trust.md
      - speed.md
      - architecture.md
      - site.md
