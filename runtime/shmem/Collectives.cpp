#include "shmem/Collectives.h"

#include "core/SortedVector.h"
#include "core/Spread.h"

namespace mpi2gpu::shmem {
namespace {

using core::Agenda;
using core::Blocks;
using core::Buffer;
using core::Team;

struct ActiveSet : core::HeapObject {
  Team Members;
};

struct KnownSet {
  uint64_t Context;
  ActiveSet *Set;

  uint64_t key() const { return Context; }
};

[[clang::no_destroy]] core::SortedVector<KnownSet> KnownSets;

} // namespace

/// No other interface's contexts begin with these two bits.
static uint64_t contextOf(uint64_t First, uint64_t LogStride, uint64_t Size) {
  return uint64_t(1) << 62 |
         (First << 32 | Size << 5 | LogStride) * Team::ContextCount;
}

[[gnu::noinline]] Team &teamOf(int First, int LogStride, int Size) {
  Team &Job = everyone();
  if (Size == 1)
    LogStride = 0;
  if (First < 0 || Size < 1 || uint32_t(LogStride) > 30 ||
      First + (int64_t(Size - 1) << LogStride) >= Job.size())
    refuse("PE_start %d, logPE_stride %d and PE_size %d are no set of the "
           "job's %d PEs",
           First, LogStride, Size, Job.size());
  if (Size == Job.size())
    return Job;
  const uint64_t Context = contextOf(First, LogStride, Size);
  if (const KnownSet *Known = KnownSets.find(Context))
    return Known->Set->Members;

  const core::Progression Ranks{First, 1 << LogStride, Size};
  const int Index = (platform::rank() - First) >> LogStride;
  if (Index < 0 || Index >= Size || Ranks[Index] != platform::rank())
    refuse("this PE is not in the set of PE_start %d, logPE_stride %d and "
           "PE_size %d",
           First, LogStride, Size);
  auto *Set = new ActiveSet{};
  Set->Members.joinUnannounced(Ranks, Index, Context);
  KnownSets.insert({Context, Set});
  return Set->Members;
}

void synchronize(Team &All) { All.meet({Agenda::Barrier}); }

void barrier(Team &All) {
  core::complete();
  synchronize(All);
}

static void checkSymmetric(const void *Own, size_t Size) {
  if (Size)
    locate(Own, Size, platform::rank());
}

void broadcast(Team &All, const Arrays &Data, int Root) {
  if (Root < 0 || Root >= All.size())
    refuse("PE_root is %d, and must count within the set's %d PEs", Root,
           All.size());
  const bool IsRoot = All.index() == Root;
  if (!IsRoot)
    checkSymmetric(Data.Target, Data.bytes());
  core::Collective Call{.Receive = Blocks::bytes(
                            IsRoot ? Data.Source : Data.Target, Data.bytes()),
                        .Root = Root};
  core::broadcast(All, Call);
  if (Call.Fit.isCut())
    refuse("the root sends %zu bytes, and this PE expects %zu", Call.Fit.Size,
           Call.Fit.Room);
}

void collectEqual(Team &All, const Arrays &Data) {
  checkSymmetric(Data.Target, bytesOf(All.size(), Data.bytes()));
  core::Collective Call{.Send = Blocks::bytes(Data.Source, Data.bytes()),
                        .Receive = Blocks::bytes(Data.Target, Data.bytes())};
  core::allgather(All, Call);
}

void collect(Team &All, const Arrays &Data) {
  constexpr Agenda Purpose{Agenda::AllgatherVaried};
  size_t *Sizes = core::gatherTable(All, Purpose, Data.bytes());
  size_t Total = 0;
  for (int Member = 0; Member < All.size(); ++Member)
    Total += Sizes[Member];
  checkSymmetric(Data.Target, Total);
  {
    const core::far::Batch Together;
    auto *Next = static_cast<char *>(Data.Target);
    for (int Member = 0; Member < All.size(); Next += Sizes[Member++])
      if (const int Rank = All.members()[Member];
          const size_t Size = Sizes[Member])
        core::watched::get(Next, Rank, locate(Data.Source, Size, Rank).Address,
                           Size);
  }
  All.meet(Purpose);
  if (All.near().index() == 0)
    platform::release(Sizes);
}

/// Members start with themselves, so that they do not all turn to one at once.
void alltoall(Team &All, const Arrays &Data) {
  constexpr Agenda Purpose{Agenda::Alltoall};
  if (Data.TargetStride < 1 || Data.SourceStride < 1)
    refuse("the strides are %ld and %ld, and must be at least 1",
           Data.TargetStride, Data.SourceStride);
  const size_t TargetBlock = bytesOf(Data.bytes(), Data.TargetStride);
  if (TargetBlock)
    checkSymmetric(Data.Target, bytesOf(All.size(), TargetBlock) -
                                    (Data.TargetStride - 1) * Data.Size);
  Arrays Block = Data;
  Block.Source = Buffer::advance(Data.Source, All.index() * Data.bytes() *
                                                  Data.SourceStride);
  All.meet(Purpose);
  for (int Step = 0; Step < All.size(); ++Step) {
    const int Member = (All.index() + Step) % All.size();
    Block.Target = Buffer::advance(Data.Target, Member * TargetBlock);
    getStrided(Block, All.members()[Member]);
  }
  All.meet(Purpose);
}

[[gnu::noinline]] void reduce(Team &All, Operator Op, core::Element Type,
                              void *Target, const void *Source, int Count) {
  if (Count < 0)
    refuse("nreduce is %d, and must not be negative", Count);
  const auto Shape = core::Layout::dense(Type.First.Size + Type.Second.Size);
  checkSymmetric(Target, Count * Shape.Size);
  auto ArrayAt = [&](const void *Address) {
    return Blocks{.Address = Address, .Type = &Shape, .Count = size_t(Count)};
  };
  core::Collective Call{.Send = ArrayAt(Source),
                        .Receive = ArrayAt(Target),
                        .Combine = {&Shape, Op, Type},
                        .InPlace = Source == Target};
  core::allreduce(All, Call);
}

} // namespace mpi2gpu::shmem
