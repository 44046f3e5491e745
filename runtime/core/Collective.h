// One member's arguments to a collective operation, and the blocking form of
// each, in which members read and write each other's buffers between meetings.

#ifndef MPI2GPU_CORE_COLLECTIVE_H
#define MPI2GPU_CORE_COLLECTIVE_H

#include "core/Team.h"

namespace mpi2gpu::core {

/// An array with a block for each peer. Where one block is meant, it is block
/// 0.
struct Blocks {
  const void *Address;
  const Layout *Type;
  /// If null, the blocks have `Count` elements each and lie end to end.
  const int *Counts;
  /// In elements of `Type`, or in bytes if there are `Types`.
  const int *Offsets;
  const Layout *const *Types;
  size_t Count;

  static Blocks bytes(const void *Address, size_t Size) {
    static constexpr Layout Byte = Layout::dense(1);
    return {.Address = Address, .Type = &Byte, .Count = Size};
  }

  Buffer operator[](int Peer) const {
    if (Counts)
      return varied(Peer);
    return Buffer::array(elementAt(Address, Peer * Count, *Type), Count, *Type);
  }
  /// The blocks of the first `Peers`, if there are no `Counts`.
  Buffer all(int Peers) const {
    return Buffer::array(Address, Peers * Count, *Type);
  }

private:
  Buffer varied(int Peer) const;
};

/// Of a block that did not fit its room exactly, if there was one. One that was
/// too long comes first.
struct Misfit {
  size_t Size;
  size_t Room;

  bool exists() const { return Size != Room; }
  bool isCut() const { return Size > Room; }
  void note(size_t BlockSize, size_t BlockRoom) {
    if (BlockSize != BlockRoom && !isCut())
      *this = {BlockSize, BlockRoom};
  }
};

struct Collective {
  /// In a reduction `Send` holds the whole input, even in place, and `Receive`
  /// the part of the result that this member gets, from `ResultStart` on.
  Blocks Send;
  Blocks Receive;
  Reduction Combine;
  size_t ResultStart;
  int Root;
  bool InPlace;

  Misfit Fit;

  Agenda agenda(Agenda::Business Kind) const {
    return {.Kind = Kind,
            .Method = uint32_t(Combine.Op),
            .IsReal = Combine.Basic.First.Kind == Number::Real,
            .Root = uint32_t(Root)};
  }

  /// Copies, and notes what does not fit.
  void move(const Buffer &To, const Buffer &From);
  /// What this member contributes to a gather, where it is member `Self`.
  Buffer contribution(int Self) const {
    return InPlace ? Receive[Self] : Send[0];
  }

  /// The part of a reduction's result that this member gets from the `Count`
  /// elements from `First` on, which are at `Segment`.
  struct Share {
    Buffer To;
    Buffer From;
  };
  Share shareOf(const char *Segment, size_t First, size_t Count) const;
};

// A team that is spread can run only some of these: see Spread.h.

/// The data is in `Receive` for all members.
void broadcast(Team &All, Collective &Call);
void gather(Team &All, Collective &Call);
void scatter(Team &All, Collective &Call);
void allgather(Team &All, Collective &Call);
void alltoall(Team &All, Collective &Call);

void reduce(Team &All, Collective &Call);
void allreduce(Team &All, Collective &Call);
void reduceScatter(Team &All, Collective &Call);

// Parts of those, for a team that is not spread.

void broadcastNear(Team &All, Agenda Purpose, int Root, const Buffer &Data,
                   Collective &Call);
/// Leaves the result of any reduction at `Receive.Address` of `Root`.
void reduceToRoot(Team &All, Agenda Purpose, const Collective &Call);

} // namespace mpi2gpu::core

#endif
