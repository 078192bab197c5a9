# As many are written: for a toolkit in its usual place, with a run path of its own.
NVCC = /usr/local/cuda/bin/nvcc -cudart shared

all: program kernel

program: main.o libreport.a
	$(CC) $^ -o $@ -L/usr/local/cuda/lib64 -lcudart -Wl,-rpath,'$$ORIGIN' $(LDFLAGS)

libreport.a: report.o
	$(AR) rcs $@ $^

%.o: %.c
	$(CC) -MMD -I/usr/local/cuda/include -c $<

kernel: main.cu
	$(NVCC) $< -o $@
