// Letters by which processes set up a plan in the background. Those with the
// same sender and subject are delivered in the order of sending.

#ifndef MPI2GPU_PNBC_MAIL_H
#define MPI2GPU_PNBC_MAIL_H

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mpi.h>
#include <span>
#include <vector>

namespace mpi2gpu::pnbc {

/// Something that processes can name alike without talking to each other.
struct Name {
  uint64_t Hash = 0;

  /// The name of one of its parts.
  Name operator/(uint64_t Part) const {
    uint64_t Mixed = Hash * 0x9e3779b97f4a7c15 + Part + 1;
    Mixed = (Mixed ^ Mixed >> 30) * 0xbf58476d1ce4e5b9;
    Mixed = (Mixed ^ Mixed >> 27) * 0x94d049bb133111eb;
    return {Mixed ^ Mixed >> 31};
  }
};

class Mail {
public:
  /// The tag that letters take on the communicator.
  static constexpr int Tag = 1;
  using Body = std::span<const int64_t>;
  using Reader = std::function<void(Body)>;

  explicit Mail(MPI_Comm World) : World(World) {}

  void send(int Peer, Name Subject, Body Words);
  /// Calls `Read` with the next such letter, now or in a later `poll`.
  void expect(int Peer, Name Subject, Reader Read);
  void poll();
  /// Keeps `Memory` until `Request` is complete.
  void finishLater(MPI_Request Request, std::shared_ptr<void> Memory);
  /// Forgets the requests that have completed.
  void tidy();
  /// Returns once all letters have arrived. Collective.
  void drain();

private:
  using Key = std::pair<int, uint64_t>;

  MPI_Comm World;
  std::multimap<Key, Reader> Expected;
  std::multimap<Key, std::vector<int64_t>> Unexpected;
  std::vector<MPI_Request> Requests;
  std::vector<std::shared_ptr<void>> Memories;
};

} // namespace mpi2gpu::pnbc

#endif
