# `pre-commit install` makes git run this before each commit. scripts/lint installs the linters and pins their
# versions, so the hook and CI always use the same ones.
repos:
  - repo: local
    hooks:
      - id: fast-linters
        name: clang-format, gersemi, shellcheck, ruff, includes, CMake state
        entry: scripts/lint --fast
        language: script
        # The checks of includes and state compare files with each other, so the script looks at the whole tree.
        pass_filenames: false
        always_run: true
