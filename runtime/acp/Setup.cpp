#include "acp/Setup.h"

#include "core/Spread.h"
#include "platform/Job.h"

namespace mpi2gpu::acp {
namespace {

using core::Agenda;

/// Entry I has ACP's number of the job's rank I, and the reverse.
struct Numbers {
  int InAcp;
  int InJob;
};

constexpr size_t DefaultStarterSize = 10240;

platform::Membership Library{"acp_finalize"};
bool IsRunning;
core::Seat JobSeat{};
core::Team Job;
/// Shared by the near ranks. Null while the two numberings are the same.
Numbers *Numbering;

/// As a global it takes no memory on the CPU until it is used.
alignas(platform::HeapAlignment) char DefaultStarter[DefaultStarterSize];
char *Starter;
size_t StarterSize;

} // namespace

void enter(const char *Call) {
  core::CurrentCall = Call;
  if (!IsRunning)
    refuse("called before acp_init or after acp_finalize");
}

core::Team &everyone() { return Job; }

static void checkRank(int Rank) {
  if (Rank < 0 || Rank >= platform::rankCount())
    refuse("there is no rank %d; the job has ranks 0 to %d", Rank,
           platform::rankCount() - 1);
}

int jobRankOf(int Rank) {
  checkRank(Rank);
  return Numbering ? Numbering[Rank].InJob : Rank;
}

int acpRankOf(int JobRank) {
  return Numbering ? Numbering[JobRank].InAcp : JobRank;
}

static size_t starterSizeWanted() {
  constexpr char Name[] = "ACP_STARTER_MEMSIZE=";
  constexpr size_t Largest = size_t(1) << 30;
  for (char *const *Entry = platform::launch().Environment; *Entry; ++Entry) {
    if (__builtin_strncmp(*Entry, Name, sizeof Name - 1) != 0)
      continue;
    const char *Digit = *Entry + sizeof Name - 1;
    size_t Size = 0;
    for (; *Digit >= '0' && *Digit <= '9' && Size <= Largest; ++Digit)
      Size = Size * 10 + (*Digit - '0');
    if (*Digit || Size == 0 || Size > Largest)
      refuse("%s is wrong; give a number of bytes from 1 to %zu", *Entry,
             Largest);
    return Size;
  }
  return DefaultStarterSize;
}

/// The starter memory is each rank's first segment, so all know its address.
static void begin() {
  const bool WasUsed = Starter;
  Starter = StarterSize <= DefaultStarterSize
                ? DefaultStarter
                : core::allocateArray<char>(StarterSize);
  if (WasUsed || Starter != DefaultStarter)
    platform::clear(Starter, StarterSize);
  if (!segments::add(platform::rank(), Starter, StarterSize,
                     segments::Origin::Starter))
    refuse("the heap has no room; make it larger with --heap-size");
  Job.meet({Agenda::Window});
}

static void end(Agenda Purpose) {
  Job.meet(Purpose);
  segments::clear();
  if (Starter != DefaultStarter)
    platform::release(Starter);
  if (Job.near().index() == 0)
    platform::release(Numbering);
  Numbering = nullptr;
}

static void renumber(int Rank) {
  Numbering = core::gatherTable(Job, {Agenda::Split}, Numbers{Rank, -1});
  if (Job.near().index() != 0)
    return;
  for (int Member = 0; Member < Job.size(); ++Member) {
    const int Wanted = Numbering[Member].InAcp;
    if (Numbering[Wanted].InJob >= 0)
      refuse("two ranks ask to become rank %d", Wanted);
    Numbering[Wanted].InJob = Member;
  }
}

} // namespace mpi2gpu::acp

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

int acp_init(int *, char ***) {
  core::CurrentCall = __func__;
  if (IsRunning)
    refuse("ACP is running already");
  if (Job.size() == 0)
    Job.joinJob(JobSeat, core::JobTeam::Acp);
  StarterSize = starterSizeWanted();
  openAccess();
  platform::joinJob(Library);
  IsRunning = true;
  begin();
  return 0;
}

int acp_finalize() {
  enter(__func__);
  end({Agenda::Finish});
  IsRunning = false;
  platform::leaveJob(Library);
  return 0;
}

int acp_reset(int Rank) {
  enter(__func__);
  checkRank(Rank);
  end({Agenda::Duplicate});
  renumber(Rank);
  begin();
  return 0;
}

void acp_abort(const char *Message) {
  platform::abortJob(1, "called acp_abort: %s", Message ? Message : "");
}

int acp_sync() {
  enter(__func__);
  Job.meet({Agenda::Barrier});
  return 0;
}

int acp_rank() { return acpRankOf(platform::rank()); }
int acp_procs() { return platform::rankCount(); }

acp_ga_t acp_query_starter_ga(int Rank) {
  enter(__func__);
  return GlobalAddress::of(jobRankOf(Rank),
                           GlobalAddress::classFor(StarterSize), 0);
}
