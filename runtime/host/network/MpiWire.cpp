// The shared library behind `Wire`, and the only file that sees the site's MPI.

#include "host/network/Wire.h"

#include <cstdlib>
#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <mpi.h>

namespace mpi2gpu::host {
namespace {

class MpiWire final : public Wire {
public:
  MpiWire() {
    // When to give up a core is for our own polling to decide.
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", /*replace=*/0);
    int Provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &Provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &Process);
    MPI_Comm_size(MPI_COMM_WORLD, &ProcessCount);
  }

  uint32_t process() const override { return Process; }
  uint32_t processCount() const override { return ProcessCount; }

  Transfer gather(const void *Own, uint32_t Size, void *All) override {
    Handle New{};
    MPI_Iallgather(Own, Size, MPI_BYTE, All, Size, MPI_BYTE, MPI_COMM_WORLD,
                   &New.Request);
    return New.Opaque;
  }

  Transfer send(uint32_t To, Channel On, const void *Data, uint32_t Size,
                bool Confirmed) override {
    Handle New{};
    (Confirmed ? MPI_Issend : MPI_Isend)(Data, Size, MPI_BYTE, To,
                                         static_cast<int>(On), MPI_COMM_WORLD,
                                         &New.Request);
    return New.Opaque;
  }

  Transfer receive(uint32_t From, Channel On, void *Data,
                   uint32_t Capacity) override {
    Handle New{};
    MPI_Irecv(Data, Capacity, MPI_BYTE,
              From == Anyone ? MPI_ANY_SOURCE : static_cast<int>(From),
              static_cast<int>(On), MPI_COMM_WORLD, &New.Request);
    return New.Opaque;
  }

  bool hasEnded(Transfer Started, Arrival *Received) override {
    Handle Tested{Started};
    MPI_Status Status;
    int Ended = 0, Size = 0;
    MPI_Test(&Tested.Request, &Ended, &Status);
    if (Ended && Received) {
      MPI_Get_count(&Status, MPI_BYTE, &Size);
      Received->From = Status.MPI_SOURCE;
      Received->Size = Size;
    }
    return Ended;
  }

  void cancel(Transfer Receive) override {
    Handle Cancelled{Receive};
    MPI_Cancel(&Cancelled.Request);
    MPI_Request_free(&Cancelled.Request);
  }

  void close() override { MPI_Finalize(); }

  uint32_t listCores(const cpu_set_t &Allowed, cpu_set_t *Cores,
                     uint32_t Capacity) const override {
    hwloc_topology_t Machine = nullptr;
    if (hwloc_topology_init(&Machine) != 0)
      return 0;
    uint32_t Count = 0;
    hwloc_obj_t Core = nullptr;
    if (hwloc_topology_load(Machine) == 0)
      while (Count < Capacity && (Core = hwloc_get_next_obj_by_type(
                                      Machine, HWLOC_OBJ_CORE, Core))) {
        cpu_set_t &Threads = Cores[Count];
        hwloc_cpuset_to_glibc_sched_affinity(Machine, Core->cpuset, &Threads,
                                             sizeof Threads);
        CPU_AND(&Threads, &Threads, &Allowed);
        Count += CPU_COUNT(&Threads) > 0;
      }
    hwloc_topology_destroy(Machine);
    return Count;
  }

private:
  /// A request is a pointer in Open MPI, and an integer in MPICH.
  union Handle {
    Transfer Opaque;
    MPI_Request Request;
  };
  static_assert(sizeof(Handle) == sizeof(Transfer));

  int Process = 0;
  int ProcessCount = 0;
};

} // namespace

extern "C" Wire *mpi2gpu_open_wire_1() { return new MpiWire; }

} // namespace mpi2gpu::host
