project('versions', 'c')
executable('versions', 'versions.c', dependencies: dependency('nvidia'), install: true)
