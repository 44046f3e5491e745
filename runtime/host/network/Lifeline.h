// Ties the fates of a job's processes together, over a channel that packets
// cannot clog. The first process calls the roll a few times a second, and each
// other answers. That tells all of a failure or a survey, and finds a host that
// has fallen silent. It also finds a deadlock: two rounds in which no rank
// could run, nothing happened, and no packet was on its way.

#ifndef MPI2GPU_HOST_NETWORK_LIFELINE_H
#define MPI2GPU_HOST_NETWORK_LIFELINE_H

#include "host/network/Notes.h"
#include "host/network/Roster.h"
#include "host/watch/Standstill.h"

#include <list>
#include <optional>

namespace mpi2gpu::host {

/// A silent host goes to `Inbox` as a failure. Only the atomics are
/// thread-safe.
class Lifeline {
public:
  static constexpr std::chrono::milliseconds Tick{20};

  Lifeline(Wire &Link, const Roster &Processes, NoteQueue &Inbox,
           const JobOptions &Options);

  /// To be called once a `Tick`. Time is counted in calls, so that a process
  /// that was itself suspended blames no other.
  void tend(const std::optional<Standstill> &Own);
  /// In the first process: lets the others leave, and waits until that is sent.
  void dismiss(int Status);
  void cancelReceive() { Link.cancel(Receiving); }

  /// Whether the job has failed. Set in the first process, it spreads.
  std::atomic<bool> Doomed = false;
  /// Whether a process is lost, so that the job cannot end in order.
  std::atomic<bool> Broken = false;
  /// Only the first process learns this.
  std::atomic<bool> Deadlocked = false;
  /// The number of the last survey of the ranks. It spreads like `Doomed`.
  std::atomic<uint32_t> Survey = 0;
  std::atomic<bool> Dismissed = false;
  std::atomic<int> FinalStatus = 0;

private:
  struct Call {
    uint32_t Round;
    uint32_t Survey;
    int32_t Status;
    bool Doomed;
    bool Dismissed;
    bool Still;
    Standstill State;
  };
  struct Sending {
    Call Sent;
    Wire::Transfer Transfer;
  };
  struct Peer {
    uint64_t HeardAt;
    uint32_t Round;
  };

  void send(uint32_t To, const Call &Message);
  void post();
  bool reclaim();
  void callRoll(const std::optional<Standstill> &Own);
  void tally(const Call &Answer);
  void checkSilence();

  Wire &Link;
  const Roster &Processes;
  NoteQueue &Inbox;
  const JobOptions &Options;
  std::list<Sending> Sends;
  Call Received{};
  Wire::Transfer Receiving;
  std::vector<Peer> Peers;
  uint64_t Ticks = 0;

  uint32_t Round = 0;
  uint32_t Unanswered = 0;
  bool ToldOfDoom = false;
  uint32_t ToldOfSurvey = 0;
  /// The sums of this round and the last, unless some rank could run.
  std::optional<Standstill> Sum, LastSum;
};

} // namespace mpi2gpu::host

#endif
