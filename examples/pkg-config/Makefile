versions: versions.c cuda.pc
	eval "$(CC) $< -o $@ $$(pkg-config --cflags --libs ./cuda.pc)"

cuda.pc:
	cuda-pathfinder find cupti nvrtc --format pkg-config > $@

.DELETE_ON_ERROR:
