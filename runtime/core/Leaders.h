// What the leaders of a spread team do between two meetings of their near
// members. There is one leader a device, so the number of messages that cross
// the network does not depend on the number of ranks.

#ifndef MPI2GPU_CORE_LEADERS_H
#define MPI2GPU_CORE_LEADERS_H

#include "core/Mailbox.h"
#include "core/Team.h"

namespace mpi2gpu::core {

/// Leaders are named by their position. Each operation takes about log2 of
/// their number in rounds.
class Leaders {
public:
  Leaders(const Team &All, Agenda Purpose);

  /// The position of the leader on the device of a job's rank.
  int positionNear(int Rank) const;

  /// Returns the length that was sent, which may not fit `Data`.
  size_t broadcast(int Root, const Buffer &Data) const;

  /// Leaves the same bits in every leader's `Array`. With no `Combine` it is a
  /// barrier.
  void allreduce(const Reduction *Combine, char *Array, size_t Count) const;

  /// `Whole` is made of the leaders' parts, in order. This one's is in place
  /// and has `Size` bytes from `Offset` on, or it may lie at the start instead.
  void allgather(const Buffer &Whole, size_t Offset, size_t Size) const;

private:
  void startSend(Transfer &Send, int To, const Buffer &Data) const;
  void send(int To, const Buffer &Data) const;
  size_t receive(int From, const Buffer &Data, bool MustFill) const;

  const Group &Ranks;
  const int Position;
  const uint64_t Context;
  const Agenda Purpose;
};

} // namespace mpi2gpu::core

#endif
