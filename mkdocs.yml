site_name: pqgates
theme:
  name: material
  font: false
markdown_extensions:
  - md_in_html
  - pymdownx.superfences:
      custom_fences:
        - {name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format ""}
hooks: [.ci/site_links.py]
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Overview: README.md
  - Results: results.md
  - Guides:
      - Integration: guides/integration.md
      - The C driver: guides/driver.md
      - Secure boot: guides/secure-boot.md
      - Measuring: guides/measuring.md
      - Masking: guides/masking.md
      - Leakage and faults: guides/leakage.md
      - Adding a scheme: guides/adding-a-scheme.md
  - Cores:
      - ML-KEM: cores/ml-kem.md
      - ML-DSA: cores/ml-dsa.md
      - SLH-DSA: cores/slh-dsa.md
      - LMS: cores/lms.md
      - HQC: cores/hqc.md
      - Falcon: cores/falcon.md
      - UOV: cores/uov.md
      - LESS: cores/less.md
      - The vault: cores/vault.md
      - RBLWE: cores/rblwe.md
      - LAC: cores/lac.md
      - Rainbow: cores/rainbow.md
      - LEDAcrypt: cores/ledacrypt.md
  - Kernels:
      - NTT: kernels/ntt.md
      - LAMP: kernels/lamp.md
      - Row reduction: kernels/rref.md
      - Linear solver: kernels/gf-solver.md
  - Reference:
      - Interface: reference/interface.md
      - Registers: reference/registers.md
      - Command line: reference/cli.md
      - Python: reference/python.md
      - Architecture: reference/architecture.md
      - Reusable cells: reference/cells.md
      - What is public: reference/public.md
      - Security: reference/security.md
      - CNSA 2.0 and FIPS 140-3: reference/compliance.md
      - Evidence: reference/evidence.md
