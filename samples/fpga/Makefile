# make                                    with mpi2gpu, for rv1run --device cpu
# make CC=cc GASPI='-I... -L... -lGPI2'   with GPI-2
CC = mpi2gpu --targets=cpu
CFLAGS = -O2 -Wall
GASPI =
# mpi2gpu does not search the system's headers, among which OpenCL's are.
OPENCL = -idirafter /usr/include -lOpenCL

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
GLUE = $(HERE)../../runtime/fpga

pipeline: $(HERE)pipeline.c $(wildcard $(GLUE)/*.c)
	$(CC) $(CFLAGS) -I$(GLUE) $^ -o $@ $(GASPI) $(OPENCL) -pthread

clean:
	rm -f pipeline

.PHONY: clean
