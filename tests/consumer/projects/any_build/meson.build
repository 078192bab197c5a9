project('any_build', 'c', 'cpp', 'cuda')
runtime = dependency('cuda', modules: ['cudart'])
executable('program', 'main.c', link_with: static_library('report', 'report.c', dependencies: runtime))
executable('kernel', 'main.cu')
