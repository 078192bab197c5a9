# Runs .ci/run. A skipped test fails there, so this provides all that the tests need and the scripts do not install.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

# A newer push to a branch or pull request replaces the run for the one before.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      # The tests need Python 3.11 and Debian's package of an old NVIDIA driver. Debian 12 also has Catch2 2 and
      # clang-tidy 14, which scripts/lint is written for.
      IMAGE: debian:12
    steps:
      # The toolkit and the test packages do not fit beside the runner's own SDKs. Only a step outside the container can
      # remove those, which is why the job calls docker itself and has no `container:`.
      - name: Free disk space
        run: |
          sudo rm -rf /usr/local/lib/android /usr/local/.ghcup /usr/share/dotnet /usr/share/swift /opt/hostedtoolcache/CodeQL
          df -h /

      - uses: actions/checkout@v4
        with:
          # The tests build the released commit from the history.
          fetch-depth: 0
          persist-credentials: false

      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none

      # The test packages are fetched in every run, since they exceed the 10 GB that GitHub caches for a repository.
      # Docker's default seccomp profile refuses `setarch -R`, and LeakSanitizer needs ptrace.
      # Git must be told to trust the checkout, which belongs to another user than the container's root.
      - name: Run .ci/run
        run: |
          # SYS_ADMIN lets the tests hide the toolkit in a mount namespace.
          docker run --rm --init \
            --security-opt seccomp=unconfined --cap-add SYS_PTRACE \
            --security-opt apparmor=unconfined --cap-add SYS_ADMIN \
            --volume "$RUNNER_TEMP/bin/micromamba:/usr/local/bin/micromamba:ro" \
            --volume "$GITHUB_WORKSPACE:/checkout" --workdir /checkout \
            --env DEBIAN_FRONTEND=noninteractive \
            "$IMAGE" bash -ec '
              apt-get update -qq
              apt-get install -y -qq --no-install-recommends ca-certificates curl git
              # The tests expect a CUDA 13.0 toolkit in /usr/local/cuda that is on PATH and in the cache of the loader.
              curl -fsSL -o /tmp/keyring.deb \
                https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64/cuda-keyring_1.1-1_all.deb
              dpkg -i /tmp/keyring.deb
              apt-get update -qq
              apt-get install -y -qq --no-install-recommends cuda-toolkit-13-0 libcudnn9-dev-cuda-13
              ldconfig
              export PATH="/usr/local/cuda/bin:$PATH"
              git config --system --add safe.directory /checkout
              .ci/run
            '
