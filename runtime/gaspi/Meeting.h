// The one collective operation, of which all of GASPI's are forms. A member can
// leave it when its time is up and resume it later, which a core::Team's
// meeting does not allow.
//
// Messages go up a binomial tree, which reduces them in the members' order, and
// the root's result comes down again. So all members get the same bits.

#ifndef MPI2GPU_GASPI_MEETING_H
#define MPI2GPU_GASPI_MEETING_H

#include "core/Group.h"
#include "core/Mailbox.h"
#include "gaspi/Call.h"

namespace mpi2gpu::gaspi {

/// The contexts of GASPI's messages have this bit, and MPI's do not.
constexpr uint64_t GaspiContext = uint64_t(1) << 63;

enum class Business : int { Start, End, Commit, Segment, Barrier, Allreduce };

/// What a member gives to a reduction.
struct Operands {
  const void *Send;
  void *Receive;
  size_t Size;
  /// `Result = Left Op Right`. One that fails is tried again when the member
  /// resumes.
  gaspi_return_t (*Apply)(const Operands &Self, void *Left, void *Right,
                          void *Result);
};

/// One member's part in the meetings of a group.
class Meeting : public core::HeapObject, core::Immovable {
public:
  /// The members are in rising order, include this rank, and outlive this.
  /// Meetings of the same members must be made in the same order by all.
  explicit Meeting(const core::Group &Members);
  /// Abandons what is unfinished.
  ~Meeting();

  /// Fails if other business is unfinished.
  bool checkFreeFor(Business Purpose, size_t Bytes = 0) const;

  /// Starts or resumes. Once it succeeds, all that the members wrote before
  /// they came has arrived.
  bool attend(Business Purpose, gaspi_timeout_t Timeout,
              const Operands &Data = {});

private:
  enum class Stage : uint8_t { Idle, Collecting, Reporting, Spreading };

  void begin(Business Purpose, const Operands &Data);
  bool advance(const Operands &Data);
  void collectOrReport();
  void spread();
  void send(int Member, char *Data);
  void receive(int Member);
  void checkReceived() const;

  const core::Group &Members;
  int Index;
  uint64_t Context;

  Stage Now = Stage::Idle;
  Business Current;
  /// The distance to the child that is being heard or told.
  int Span;
  size_t Size;
  /// One block holds the three buffers.
  char *Room = nullptr;
  char *Partial, *Incoming, *Spare;
  core::Transfer Send, Receive;
  int Addressee;
};

} // namespace mpi2gpu::gaspi

#endif
