# Each kind of file in each link style, in surroundings that change at random.

function(try_link_style style)
  need(wheels13 compiler13_5 conda13 toolkit tools)
  run("${tools}/bin/python" -B "${checkout}/tests/differential/until_it_starts.py" "${PREFIX}" "${package_cache}" "${work}" ${style} 12)
  expect(${ARGN})
endfunction()

function(test_pinned)
  try_link_style(pinned "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_with_a_bundle)
  try_link_style(bundle "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_in_a_wheel)
  try_link_style(wheel "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_pinned_in_the_build_tree)
  try_link_style(build "'plain'")
endfunction()

function(test_not_pinned)
  try_link_style(none "'plain'")
endfunction()
