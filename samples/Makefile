# make                 with mpi2gpu, for rv1run
# make MPICC=mpicc     with any other MPI
MPICC = mpi2gpu
CFLAGS = -O2 -Wall
PROGRAMS = pi ring heat

all: $(PROGRAMS)

%: %.c
	$(MPICC) $(CFLAGS) $< -o $@ -lm

clean:
	rm -f $(PROGRAMS)

.PHONY: all clean
