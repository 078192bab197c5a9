# Wheels of an extension, built and installed as their authors and users would. These use the package index.
set(import_in_order "${checkout}/tests/consumer/import_in_order.py")
set(repair "${checkout}/examples/wheel/repair.sh")

# Builds and repairs the wheel of a project after replacing `from` by `to` in its pyproject.toml, for each such pair.
# Sets `wheel`, and `requirements` to those that the build has printed. CudaPathfinder_DIR leads to the installed copy.
function(build_wheel source)
  need(tools wheel_tools)
  file(REMOVE_RECURSE "${work}/source" "${work}/dist" "${work}/wheelhouse")
  file(COPY "${source}/" DESTINATION "${work}/source")
  file(READ "${work}/source/pyproject.toml" settings)
  set(replacements ${ARGN})
  while(replacements)
    list(POP_FRONT replacements from to)
    string(REPLACE "${from}" "${to}" settings "${settings}")
  endwhile()
  file(WRITE "${work}/source/pyproject.toml" "${settings}")
  # conda's compilers do the like.
  set(ENV{LDFLAGS} "-Wl,-rpath,/usr/local/cuda/lib64 -Wl,--enable-new-dtags")
  run("${tools}/bin/python" -m pip wheel ./source --no-deps -w dist -v)
  unset(ENV{LDFLAGS})
  string(REGEX MATCH "Declare as dependencies: ([^\n]*)" line "${output}")
  foreach(requirement IN LISTS CMAKE_MATCH_1)
    set(output "${settings}")
    expect("\"${requirement}\"")
  endforeach()
  file(GLOB plain "${work}/dist/*.whl")
  run("${cmake}" -E env "PATH=${wheel_tools}/bin:$ENV{PATH}" sh "${repair}" "${plain}")
  file(GLOB wheel "${work}/wheelhouse/*manylinux*.whl")
  set(wheel "${wheel}" PARENT_SCOPE)
endfunction()

# Installs `wheel` into a copy of an environment with pip and with uv, and imports `module` in each order with PyTorch.
function(expect_it_lives_in environment module verdict)
  need(tools)
  foreach(installer IN ITEMS pip uv)
    file(REMOVE_RECURSE "${work}/venv")
    clone_venv("${environment}")
    set(orders "${module}")
    if(EXISTS "${site}/torch")
      set(orders "${module} torch" "torch ${module}")
      run("${venv}/bin/pip" uninstall -y nvidia-cuda-nvcc nvidia-nvvm nvidia-cuda-crt)
    endif()
    file(GLOB before "${site}/*.dist-info")
    if(installer STREQUAL "pip")
      run("${tools}/bin/python" -m pip --python "${venv}/bin/python" install "${wheel}")
    else()
      run("${tools}/bin/uv" pip install "${wheel}")
    endif()
    foreach(record IN LISTS before)
      if(NOT EXISTS "${record}")
        fail("${installer} has changed ${record}.")
      endif()
    endforeach()
    run("${tools}/bin/uv" pip check)
    run("${helper}" check "${wheel}")
    deactivate()
    foreach(order IN LISTS orders)
      separate_arguments(order)
      run("${venv}/bin/python" -B "${import_in_order}" ${order})
      expect("verdict: ${verdict}")
      expect_no("arning: ${site}/${module}")
      expect_no("cuda-pathfinder: WARNING")
      expect_only_from("${site}" libcupti libnvrtc.so libnvrtc-builtins)
    endforeach()
  endforeach()
endfunction()

function(test_a_wheel_built_on_13_0)
  need(pytorch compiler13_5)
  build_wheel("${checkout}/examples/wheel")
  run("${cmake}" -E tar xf "${wheel}")
  file(GLOB module "${work}/cuda_versions/_native*.so")
  run(FAILS grep -a -c -e pip-build-env -e /usr/local -e /tmp/ -e builtins.so.13 "${module}")
  foreach(environment IN ITEMS "${pytorch}" "${compiler13_5}")
    expect_it_lives_in("${environment}" cuda_versions NVRTC_SUCCESS)
  endforeach()
endfunction()

function(test_a_wheel_built_on_12_8)
  need(pytorch12 wheels12)
  build_wheel("${checkout}/examples/wheel"
    "[cupti,nvrtc,cudart,crt]==13.0" "[cupti,nvrtc,cudart,nvcc]==12.8" "[crt]>=13.0,<14" "[nvcc]>=12.8,<13"
    ">=13.0,<14" "-cu12>=12.8,<13" ">=13,<14" "-cu12>=12,<13"
  )
  foreach(environment IN ITEMS "${pytorch12}" "${wheels12}")
    expect_it_lives_in("${environment}" cuda_versions NVRTC_SUCCESS)
  endforeach()
endfunction()

function(test_one_wheel_for_both_majors)
  need(pytorch pytorch12)
  build_wheel("${projects}/two_majors")
  expect_it_lives_in("${pytorch12}" two_majors "NVRTC_SUCCESS 12")
  expect_it_lives_in("${pytorch}" two_majors "NVRTC_SUCCESS 13")

  # A few wheels of CUDA 13 beside PyTorch for CUDA 12 do not win, and a root that does is named.
  need(wheels13 toolkit)
  site_of("${wheels13}" other_wheels)
  run("${cmake}" -E tar xf "${wheel}")
  set(ENV{PYTHONPATH} "${work}")
  file(REMOVE_RECURSE "${work}/venv")
  clone_venv("${pytorch12}")
  clone("${other_wheels}/nvidia/cu13" "${site}/nvidia/cu13")
  run("${venv}/bin/python" -B "${import_in_order}" two_majors)
  expect("NVRTC_SUCCESS 12")
  set(ENV{CUDAToolkit_ROOT} "${toolkit}")
  run("${pytorch12}/bin/python" -B "${import_in_order}" two_majors)
  expect("(found via CUDAToolkit_ROOT) is CUDA 13.0, but this Python has wheels of CUDA 12.8.")
endfunction()

function(test_the_docs_page)
  need(pytorch tools)
  set(page docs/python-extensions.md)
  foreach(
    snippet_and_file
    IN
    ITEMS
      "toml;0;pyproject.toml"
      "cmake;0;CMakeLists.txt"
      "c;0;native.c"
      "python;0;cuda_versions/__init__.py"
      "python;1;cuda_versions/__main__.py"
      "sh;0;repair.sh"
  )
    list(POP_FRONT snippet_and_file language index file)
    read_snippet(${page} ${language} ${index})
    file(WRITE "${work}/project/${file}" "${snippet}")
    run(diff "${work}/project/${file}" "${checkout}/examples/wheel/${file}")
  endforeach()

  unset(ENV{CudaPathfinder_DIR})
  make_repository()
  # PyTorch is there already, which saves a download of gigabytes.
  clone_venv("${pytorch}")
  file(REMOVE "${venv}/bin/pip")
  run("${venv}/bin/python" -m ensurepip --default-pip)
  set(ENV{PYTHONDONTWRITEBYTECODE} 1)
  run("${venv}/bin/pip" install "${repository}")
  foreach(index RANGE 1 3)
    read_snippet(${page} sh ${index})
    file(WRITE "${work}/commands.sh" "cd project\n${snippet}")
    run(sh -e commands.sh)
    expect(NVRTC_SUCCESS)
    expect_only_from("${site}" libcupti libnvrtc.so)
  endforeach()
endfunction()

# Nothing in the project knows of wheels. Its build environment has 13.2 and is deleted, and the machine has 13.0.
function(test_a_plain_install_with_pip_and_uv)
  need(tools wheel_tools)
  write_project("C" [[
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_library(part SHARED part.c)
    target_link_libraries(part PRIVATE CudaPathfinder::cudart)
    python_add_library(module MODULE "${STARTING}/module.c")
    add_executable(tool "${STARTING}/main.c" part.c)
    target_link_libraries(module PRIVATE part)
    target_link_libraries(tool PRIVATE CudaPathfinder::cudart -Wl,--no-as-needed gomp)
    set_property(TARGET module PROPERTY INSTALL_RPATH $ORIGIN/lib)
    install(TARGETS module DESTINATION .)
    install(TARGETS part DESTINATION lib)
    install(TARGETS tool DESTINATION "${SKBUILD_SCRIPTS_DIR}")]]
  )
  file(
    WRITE "${project}/part.c"
    "#include <cuda_runtime_api.h>\n#include <stdio.h>\n"
    "int report(void) { int got = 0; cudaRuntimeGetVersion(&got); return printf(\"%d %d\", CUDART_VERSION, got) < 0; }\n"
  )
  file(
    WRITE "${project}/pyproject.toml"
    "[build-system]\nrequires = ['scikit-build-core', 'cuda-toolkit[cudart,crt]==13.2.*']\n"
    "build-backend = 'scikit_build_core.build'\n"
    "[project]\nname = 'plain'\nversion = '1'\ndependencies = ['nvidia-cuda-runtime==13.2.*']\n"
    "[tool.scikit-build]\nwheel.install-dir = 'plain'\ncmake.define.STARTING = '${projects}/starting'\n"
  )
  foreach(installer IN ITEMS pip uv)
    file(REMOVE_RECURSE "${work}/venv")
    make_venv()
    if(installer STREQUAL "pip")
      run("${tools}/bin/python" -m pip --python "${venv}/bin/python" install ./project)
    else()
      run("${tools}/bin/uv" build --wheel project -o dist)
      file(GLOB wheel "${work}/dist/*.whl")
      run("${tools}/bin/uv" pip install "${wheel}")
      run("${helper}" check "${wheel}")
      expect(plain-1.data/scripts/tool)
    endif()
    deactivate()
    foreach(command IN ITEMS "${venv}/bin/python;-c;import plain.module" "${venv}/bin/tool")
      run(${command})
      if(NOT output STREQUAL "13020 13020")
        fail("After ${installer}, ${command} does not run on the venv's wheel in silence.")
      endif()
    endforeach()
    run(FAILS grep -a -r -e /tmp/ -e /.cache/ -e placeholder "${site}/plain" "${venv}/bin/tool")
  endforeach()

  # auditwheel copies OpenMP's library into the wheel, and moves the program that needs it.
  run("${cmake}" -E env "PATH=${wheel_tools}/bin:$ENV{PATH}" sh "${repair}" "${wheel}")
  file(GLOB wheel "${work}/wheelhouse/*manylinux*.whl")
  run("${tools}/bin/uv" pip install --python "${venv}/bin/python" --reinstall-package plain "${wheel}")
  run("${venv}/bin/tool")
  expect("13020 13020")
  expect_no(CudaPathfinder)
endfunction()
