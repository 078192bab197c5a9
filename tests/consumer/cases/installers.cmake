# Which settings of pip and uv bear on fetching.
include("${CMAKE_CURRENT_LIST_DIR}/../fetching.cmake")

# Fetches into an empty cache. The arguments are those of `run`, and then of `env`.
macro(fetch_with)
  file(REMOVE_RECURSE "${work}/cache")
  run(${ARGN} "${helper}" find cudart --fetch --sources fetched)
endmacro()

function(expect_nothing_outside_the_cache)
  file(GLOB_RECURSE written "${work}/elsewhere/*" "${work}/cache/*")
  list(FILTER written EXCLUDE REGEX "/cuda-pathfinder/fetched/")
  if(written)
    fail("Written outside the cache: ${written}")
  endif()
endfunction()

function(test_pips_install_settings_change_nothing)
  use_installer(pip)
  use_index(bare none)
  file(WRITE "${work}/constraints.txt" "numpy<2 --hash=sha256:ab\n")
  file(
    WRITE "${work}/pip.conf"
    "[global]\nquiet = 2\nprefix = ${work}/elsewhere\nroot = ${work}/elsewhere\nuser = true
require-hashes = true\nrequire-virtualenv = true\nno-binary = :all:\nconstraint = ${work}/constraints.txt
log = ${work}/elsewhere/log\n[download]\nplatform = win_amd64\ndest = ${work}/elsewhere\n"
  )
  fetch_with(env -u PIP_NO_CACHE_DIR "PIP_CONFIG_FILE=${work}/pip.conf")
  expect("cudart 13.0.96: ${fetched}")
  expect_nothing_outside_the_cache()
endfunction()

function(test_uvs_install_settings_change_nothing)
  use_installer(uv)
  use_index(bare none)
  foreach(
    setting
    IN
    ITEMS
      "constraint-dependencies = ['numpy<2']"
      "[tool.uv.pip]\nall-extras = true\nemit-build-options = true\nemit-marker-expression = true\nno-binary = [':all:']\nprefix = '${work}/elsewhere'"
      "[tool.uv.pip]\nextra = ['a']\npython = '3.99'\npython-platform = 'windows'\nlink-mode = 'symlink'\nrequire-hashes = true"
  )
    file(WRITE "${work}/pyproject.toml" "[project]\nname = 'p'\nversion = '1'\n[tool.uv]\n${setting}\n")
    fetch_with(env -u UV_NO_CONFIG -u UV_NO_CACHE)
    expect("Fetching with uv" "cudart 13.0.96: ${fetched}")
    expect_nothing_outside_the_cache()
  endforeach()
endfunction()

function(test_uv_fetches_unless_only_pip_has_the_index)
  need(tools)
  use_installer(pip)
  file(CREATE_LINK "${tools}/bin/uv" "${venv}/bin/uv" SYMBOLIC)
  use_index(bare none)
  fetch_with(env -u REQUESTS_CA_BUNDLE -u CURL_CA_BUNDLE)
  expect("Fetching with uv")
  fetch_with(env -u UV_DEFAULT_INDEX)
  expect("Fetching with pip")
  fetch_with(env CUDA_PATHFINDER_INSTALLER=pip)
  expect("Fetching with pip")
endfunction()

function(test_an_index_that_wants_a_password)
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    use_index(bare password)
    fetch_with(FAILS env)
    expect("the index wants a user and a password")

    # The keyring is asked for the password of the user in the URL.
    file(
      WRITE "${work}/with_user.sh"
      [[
      url=$(echo "$PIP_INDEX_URL" | sed "s|//|//$1@|")
      shift
      PIP_INDEX_URL=$url UV_DEFAULT_INDEX=$url exec env "$@"]]
    )
    fetch_with(FAILS sh with_user.sh user:mistyped)
    expect_no(mistyped)
    file(
      WRITE "${work}/keyring/keyring"
      "#!/bin/sh\ncase \"$*\" in *json*) echo '{\"username\": \"user\", \"password\": \"secret\"}';; *) echo secret;; esac\n"
    )
    file(CHMOD "${work}/keyring/keyring" PERMISSIONS OWNER_READ OWNER_EXECUTE)
    fetch_with(sh with_user.sh user "PATH=${work}/keyring:$ENV{PATH}" UV_KEYRING_PROVIDER=subprocess)
    expect("cudart 13.0.96: ${fetched}")
  endforeach()
endfunction()

function(test_the_hash_is_known_whatever_the_index_tells)
  need(${index_sets})
  file(GLOB wheel "${wheelhouse}/nvidia_cuda_crt-13.0.88-*")
  file(SHA256 "${wheel}" hash)
  file(COPY "${wheel}" DESTINATION "${work}/some wheels")
  foreach(installer IN ITEMS pip uv)
    foreach(source IN ITEMS index directory)
      use_installer(${installer})
      file(REMOVE "${work}/cuda.lock")
      use_index(bare hashless)
      set(variables "")
      if(source STREQUAL "directory")
        string(REPLACE " " "%20" url "file://${work}/some wheels")
        set(variables PIP_NO_INDEX=1 UV_OFFLINE=1 "PIP_FIND_LINKS=${url}" "UV_FIND_LINKS=${url}")
      endif()
      run(env ${variables} "${helper}" find crt --fetch --lock-file cuda.lock)
      file(READ "${work}/cuda.lock" output)
      expect("--hash=sha256:${hash}")
    endforeach()
  endforeach()
endfunction()

function(test_a_projects_index_applies_wherever_cmake_is_started)
  need(wheelhouse)
  use_installer(uv)
  use_index(bare down)
  write_project(C "find_package(CudaPathfinder REQUIRED COMPONENTS crt)")
  file(CREATE_LINK "${wheelhouse}" "${project}/wheels" SYMBOLIC)
  file(WRITE "${project}/uv.toml" "no-index = true\nfind-links = ['wheels']\n")
  list(
    APPEND command_prefix
    env
    -u
    UV_NO_CONFIG
    -u
    UV_DEFAULT_INDEX
    -u
    PIP_INDEX_URL
    UV_OFFLINE=1
  )
  configure("${project}" ${fetch})
  expect("crt 13.0.88: ${fetched}")
endfunction()
