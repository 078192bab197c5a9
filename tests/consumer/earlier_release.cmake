# Gives the cases an installed copy of an earlier release, built from the checkout's own history.

# Sets `result` to the install prefix of the release at `commit`, or skips the test where the history lacks it.
# The copy is kept in the package cache, so it is built once. Cases must not write to it.
function(need_release commit result)
  set(installed "${package_cache}/release-${commit}")
  set(${result} "${installed}" PARENT_SCOPE)
  file(LOCK "${installed}.lock" GUARD FUNCTION)
  if(EXISTS "${installed}")
    return()
  endif()

  need_program(git)
  run(MAY_FAIL git -C "${checkout}" cat-file -e "${commit}^{commit}")
  if(failed)
    skip("the checkout's history lacks the released commit ${commit}")
  endif()
  set(scratch "${work}/release")
  file(MAKE_DIRECTORY "${scratch}")
  run(git -C "${checkout}" archive "--output=${scratch}/source.tar" ${commit})
  file(ARCHIVE_EXTRACT INPUT "${scratch}/source.tar" DESTINATION "${scratch}/source")

  # Without its tests, a release builds only the helper. The build type None turns optimisation off.
  set(build "${scratch}/build")
  configure("${scratch}/source" -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF)
  compile()
  run("${cmake}" --install "${build}" --prefix "${scratch}/prefix")
  # Moved into place in one step, so that a test that is killed leaves no half of a copy in the cache.
  file(RENAME "${scratch}/prefix" "${installed}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()
