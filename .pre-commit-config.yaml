repos:
  - repo: local
    hooks:
      - id: python
        name: ruff, mypy and the layers
        entry: .ci/lint python
        language: system
        files: \.py$|^pyproject\.toml$
        pass_filenames: false
      - id: docs
        name: the manual's site
        entry: .ci/lint docs
        language: system
        files: ^docs/|^mkdocs\.yml$
        pass_filenames: false
      - id: rtl
        name: Verilator and slang
        entry: .ci/lint rtl
        language: system
        files: \.(sv|vlt)$
        pass_filenames: false
