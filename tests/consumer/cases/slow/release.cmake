# scripts/release. It leaves its files in DIST, for the cases of the directory `dist`.

function(test_the_script_writes_every_file)
  need_program(micromamba)
  file(REMOVE_RECURSE "${DIST}")
  make_repository(scripts .gitignore)
  run("${repository}/scripts/release")
  run("${helper}" --version)
  string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${output}")
  run("${cmake}" -E chdir "${repository}/dist" sha256sum --check SHA256SUMS)
  set(name cuda_pathfinder_cmake-${version})
  expect("cuda-pathfinder-cmake-${version}-source.tar.gz: OK" "${name}.tar.gz: OK" "${name}-py3-none-win_amd64.whl: OK"
    "${name}-py3-none-manylinux_2_17_x86_64.whl: OK" "${name}-py3-none-manylinux_2_17_aarch64.whl: OK"
  )
  run("${cmake}" -E tar tf "${repository}/dist/${name}-py3-none-win_amd64.whl")
  expect(licenses/LICENSE licenses/COPYING.mingw-w64-crt licenses/COPYING.mingw-w64-winpthreads)
  file(COPY "${repository}/dist/" DESTINATION "${DIST}")
endfunction()
