// Ranks that take part in collective operations together, and the meeting: the
// one synchronisation on which the blocking ones are built.

#ifndef MPI2GPU_CORE_TEAM_H
#define MPI2GPU_CORE_TEAM_H

#include "core/Agenda.h"
#include "core/Arithmetic.h"
#include "core/Group.h"

namespace mpi2gpu::core {

/// What a member brings to a meeting. The others may read it from the end of
/// that meeting until they enter the next. They may read it for longer if its
/// owner brings nothing to the meetings in between.
struct alignas(64) Post {
  static constexpr size_t Capacity = 48;

  Atomic<uint32_t> Meeting;
  Agenda Purpose;
  size_t Size;
  char Data[Capacity];

  template <typename T> T &as() {
    static_assert(sizeof(T) <= Capacity);
    return *reinterpret_cast<T *>(Data);
  }
};

/// A member's part of the memory that a team shares.
struct Seat {
  /// Meetings use them in turn.
  Post Posts[2];
  /// `Meeting` lets this member's subtree leave, and `Data` is what was
  /// reduced.
  Post Outcome;
};

/// How the members of a team lie on the devices, as one device sees it. The
/// first member on each is its leader.
struct Distribution {
  static Distribution of(const Group &Members);
  void release() const;

  /// The members on this device, and their indices in the team.
  Group Near;
  Group Places;
  /// In the team's order. This device's leader is at `Position`.
  Group Leaders;
  int Position;
  /// Whether the members on each device are consecutive in the team.
  bool IsOrdered;
};

/// A context for a new team that no other has, without anyone's agreement.
uint64_t newContext();

/// The memory that a team's members on one device share, followed by their
/// seats. Each of them must `join`.
struct alignas(Seat) TeamHome {
  /// These two take over the reference to `Members`. The first is for members
  /// that are all near, and need not be set yet.
  static TeamHome *createNear(Group Members);
  static TeamHome *create(Group Members, uint64_t Context);
  /// For members that cannot meet to share a home: whoever comes first creates
  /// it. The caller speaks for `Joiners` of them.
  static TeamHome &findOrCreate(const Group &Members, uint64_t Context,
                                int Joiners);

  Atomic<uint32_t> References;
  uint64_t Context;
  Group Members;
  Distribution Lie;
  /// While it can be found: the members that have yet to, and the next home.
  int Awaited;
  TeamHome *Next;
};

/// The teams of the whole job. `MPI_COMM_SELF` has the contexts left out.
enum class JobTeam : uint8_t { Mpi = 0, Shmem = 2, Acp };

struct Spread;

/// One member's view of a team. Members are named by their index in the group.
///
/// A team that is spread over several devices has no seats of its own. Its
/// near members make a team too, and its leaders exchange messages (Spread.h).
class Team {
public:
  /// Each team has this many contexts for messages, from `context()` on. The
  /// last is its own.
  static constexpr uint64_t ContextCount = 8;

  /// These two need no word from any other rank.
  void joinJob();
  void joinAlone();
  /// Another team of the whole job. `Own` is a global that starts as zero.
  void joinJob(Seat &Own, JobTeam Which);
  /// Needs no word either. `Agreed` must be the same in all members, and no
  /// other team's context.
  void joinUnannounced(Progression Ranks, int Index, uint64_t Agreed);
  /// All near members must have joined before any of them meets.
  void join(TeamHome &Home, int Index);
  void leave();

  const Group &members() const { return Members; }
  int size() const { return Members.size(); }
  int index() const { return Index; }
  uint64_t context() const { return Context; }

  bool isSpread() const { return Far; }
  Spread &spread() const { return *Far; }
  /// The members on this device, which may be all.
  Team &near();
  const Team &near() const { return const_cast<Team *>(this)->near(); }

  /// This member's post for the next meeting, unless the team is spread.
  Post &nextPost() const { return postOf(Index, Meetings + 1); }
  Post &postOf(int Member, uint32_t Meeting) const {
    return seatOf(Member).Posts[Meeting % 2];
  }

  /// Returns the meeting's number once all members have come. All that they did
  /// before is then visible.
  uint32_t meet(Agenda Purpose, size_t Size = 0) {
    gather(Purpose, Size, nullptr, 0);
    return Meetings;
  }

  /// Also reduces the `Count` elements in each member's near post, and returns
  /// where the result is until this member's next meeting.
  const char *meetAndReduce(Agenda Purpose, const Reduction &Combine,
                            size_t Count) {
    return gather(Purpose, Count * Combine.Type->Extent, &Combine, Count);
  }

  /// Gives every member the value that `Root` passes.
  template <typename T> T share(Agenda Purpose, int Root, const T &Value) {
    if (Far) {
      T Shared = Value;
      shareAcross(Purpose, Root, Buffer::of(Shared));
      return Shared;
    }
    if (Index == Root)
      nextPost().as<T>() = Value;
    return postOf(Root, meet(Purpose)).template as<T>();
  }

private:
  Seat &seatOf(int Member) const {
    return *reinterpret_cast<Seat *>(Seats + Member * SeatStride);
  }
  void settle(Group All, int Place, uint64_t FirstContext, Seat &First,
              size_t Stride);
  const char *gather(Agenda Purpose, size_t Size, const Reduction *Combine,
                     size_t Count) {
    if (Far) [[unlikely]]
      return gatherAcross(Purpose, Size, Combine, Count);
    return gatherNear(Purpose, Size, Combine, Count);
  }
  const char *gatherNear(Agenda Purpose, size_t Size, const Reduction *Combine,
                         size_t Count);
  void spreadOver(const Distribution &Lie, int NearIndex);
  const char *gatherAcross(Agenda Purpose, size_t Size,
                           const Reduction *Combine, size_t Count);
  void shareAcross(Agenda Purpose, int Root, const Buffer &Value);
  const Post &awaitPost(int Member, const Post &Mine) const;
  void wake(int Member) const;

  Group Members;
  int Index;
  uint32_t Meetings;
  uint64_t Context;
  char *Seats;
  size_t SeatStride;
  /// Null for the job and for a rank alone.
  TeamHome *Home;
  /// The size of the subtrees whose roots meet as equals.
  uint32_t TopSpan;
  Spread *Far;
};

struct Spread : HeapObject {
  Team Near;
  /// Only the leader may use its `Leaders`.
  Distribution Lie;
};

inline Team &Team::near() { return Far ? Far->Near : *this; }

/// Makes a team of the same members. All of them call this.
void duplicate(Team &Parent, Team &Copy);

/// Where a member wants to be after a split.
struct Wish {
  static constexpr uint32_t Nowhere = UINT32_MAX;

  /// Members of one colour make a team.
  uint32_t Colour;
  /// There they are ordered by side (0 or 1), then key, then former index.
  uint32_t Side;
  int Key;
};

/// All members call this. Returns how many members of `Part` are of side 0. A
/// member that wishes to be nowhere joins nothing.
int split(Team &Parent, const Wish &Mine, Team &Part);

} // namespace mpi2gpu::core

#endif
