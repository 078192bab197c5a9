versions: versions.c nvidia.pc
	eval "$(CC) $< -o $@ $$(pkg-config --cflags --libs ./nvidia.pc)"

nvidia.pc:
	cuda-pathfinder find cupti nvrtc --format pkg-config > $@

.DELETE_ON_ERROR:
