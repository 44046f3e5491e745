// The little that the network needs of MPI and hwloc. It is a shared library,
// so that a job of one process never loads them, and an executable can run over
// whichever MPI a site has.

#ifndef MPI2GPU_HOST_NETWORK_WIRE_H
#define MPI2GPU_HOST_NETWORK_WIRE_H

#include <cstddef>
#include <cstdint>
#include <sched.h>

namespace mpi2gpu::host {

/// Executables and the library may be of different releases, so a changed
/// interface needs a new `Factory`. One thread may use it at a time.
class Wire {
public:
  /// A function that initialises MPI, and returns the `Wire *`.
  static constexpr char Factory[] = "mpi2gpu_open_wire_1";

  /// Messages from one process on one channel match receives in order.
  enum class Channel { Packets, Bulk, Control };
  enum class Transfer : uintptr_t {};
  struct Arrival {
    uint32_t From;
    uint32_t Size;
  };
  static constexpr uint32_t Anyone = UINT32_MAX;

  virtual uint32_t process() const = 0;
  virtual uint32_t processCount() const = 0;

  /// Every process gives `Size` bytes, and gets those of all.
  virtual Transfer gather(const void *Own, uint32_t Size, void *All) = 0;
  /// A `Confirmed` send does not end before its receive has begun.
  virtual Transfer send(uint32_t To, Channel On, const void *Data,
                        uint32_t Size, bool Confirmed) = 0;
  virtual Transfer receive(uint32_t From, Channel On, void *Data,
                           uint32_t Capacity) = 0;
  /// Makes progress. After it returns true, the transfer is gone.
  virtual bool hasEnded(Transfer Started, Arrival *Received) = 0;
  virtual void cancel(Transfer Receive) = 0;
  /// All processes must call it.
  virtual void close() = 0;

  /// Lists the hardware threads of each core in `Allowed`, with cores that
  /// share caches side by side. Returns the number of cores.
  virtual uint32_t listCores(const cpu_set_t &Allowed, cpu_set_t *Cores,
                             uint32_t Capacity) const = 0;

protected:
  ~Wire() = default;
};

} // namespace mpi2gpu::host

#endif
