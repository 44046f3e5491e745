#include "host/network/Roster.h"

#include "host/Arithmetic.h"
#include "host/HostName.h"
#include "host/Text.h"
#include "host/network/Cores.h"

#include <algorithm>
#include <cstring>

namespace mpi2gpu::host {

Roster::Roster(Wire &Link, const JobOptions &Options) {
  std::hash<std::string_view> Hash;
  cpu_set_t Allowed = allowedCpus();
  const char *Gpus = getenv("CUDA_VISIBLE_DEVICES");
  Member Self{{},
              Hash({reinterpret_cast<char *>(&Allowed), sizeof Allowed}),
              Hash(Gpus ? Gpus : ""),
              *Options.Ranks};
  hostName().copy(Self.Host, sizeof Self.Host - 1);
  Members = gatherFromAll<Member>(Link, {&Self, 1});

  uint32_t Count = Members.size(), This = Link.process();
  bool Given = Options.ProcessRanks.size() == Count;
  Own.GpuSharers = 0;
  for (uint32_t Process = 0; Process < Count; ++Process) {
    uint32_t Equal = divideEqually(Self.JobRanks, Count, Process).Count;
    FirstRanks.push_back(FirstRanks.back() +
                         (Given ? Options.ProcessRanks[Process] : Equal));
    const Member &Other = Members[Process];
    if (strcmp(Other.Host, Self.Host) != 0)
      continue;
    if (Process == This) {
      CoreSharer = CoreSharers;
      Own.GpuSharer = Own.GpuSharers;
    }
    CoreSharers += Other.CoresHash == Self.CoresHash;
    Own.GpuSharers += Other.GpusHash == Self.GpusHash;
  }
  Own.FirstRank = FirstRanks[This];
  Own.RankCount = FirstRanks[This + 1] - Own.FirstRank;
}

void Roster::check() const {
  uint32_t Ranks = Members.front().JobRanks;
  for (const Member &Each : Members)
    if (Each.JobRanks != Ranks)
      throw LaunchError("MPI2GPU_NP is ", Ranks, " on host ", hostOf(0),
                        " and ", Each.JobRanks, " on host ", Each.Host,
                        "; give every process the number of the whole job");
  if (Ranks < Members.size())
    throw LaunchError(Members.size(), " processes were started for ", Ranks,
                      " ranks; MPI2GPU_NP is for the whole job, so raise it, "
                      "or start fewer");
  if (FirstRanks.back() != Ranks)
    throw LaunchError("MPI2GPU_PROCESS_RANKS adds up to ", FirstRanks.back(),
                      ", and MPI2GPU_NP is ", Ranks, "; make them agree");
}

std::string Roster::describe(uint32_t Process) const {
  uint32_t First = FirstRanks[Process], Last = FirstRanks[Process + 1] - 1;
  return concat("the process of rank",
                First == Last ? concat(" ", First)
                              : concat("s ", First, " to ", Last),
                " on host ", hostOf(Process));
}

} // namespace mpi2gpu::host
