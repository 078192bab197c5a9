project('versions', 'c')
executable('versions', 'versions.c', dependencies: dependency('cuda', method: 'pkg-config'), install: true)
