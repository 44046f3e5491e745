# make                 with mpi2gpu, for rv1run
# make MPICC=mpicc     with any other MPI
# make planned         those that need MPI 4; for libpnbc, add MPICC=mpicc PNBC=../build
MPICC = mpi2gpu
CFLAGS = -O2 -Wall
PROGRAMS = pi ring heat multigrid
PLANNED = transpose halo gather_scatter training

ifdef PNBC
CPPFLAGS += -I$(PNBC)/include -include pnbc.h
LDLIBS += -L$(PNBC)/lib -Wl,-rpath,$(abspath $(PNBC)/lib) -lpnbc
endif

all: $(PROGRAMS)
planned: $(PLANNED)
$(PLANNED): switch.h

%: %.c
	$(MPICC) $(CPPFLAGS) $(CFLAGS) $< -o $@ $(LDLIBS) -lm

clean:
	rm -f $(PROGRAMS) $(PLANNED)

.PHONY: all planned clean
