// Only the first process writes to the terminal and decides the exit status,
// which keeps lines whole under any launcher. The others send it notes. Those
// travel among the packets, so a line that was printed before a message was
// sent to the first process also appears before what follows from it.

#ifndef MPI2GPU_HOST_NETWORK_NOTES_H
#define MPI2GPU_HOST_NETWORK_NOTES_H

#include "abi/Transport.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

namespace mpi2gpu::host {

struct Note {
  enum class Topic : uint32_t {
    /// `Value` is the descriptor.
    Output,
    Warning,
    Report,
    /// These two have the request of the host call.
    Leftovers,
    Complaint,
    /// In these three, `Value` is the exit status.
    Status,
    Failure,
    Signal,
    /// `Value` is the number of a survey. The text is one rank's answer, or
    /// empty once the process has sent them all. Number 0 asks for a survey.
    Whereabouts,
    /// For --stats and --trace (host/observe/Observer.h).
    Observation,
    /// The last note of a process.
    Ended,
  };

  Topic About;
  uint32_t Rank;
  int32_t Value;
  std::string Text;
};

/// A note as it travels. Padding never crosses the wire, so it takes that kind.
struct NotePacket : abi::PacketHeader {
  static constexpr size_t LongestText = 16 << 10;

  explicit NotePacket(const Note &Packed);
  std::string_view bytes() const {
    return {reinterpret_cast<const char *>(this), Size};
  }
  /// Gives nothing for a malformed packet.
  static std::optional<Note> unpack(std::string_view Bytes);

  Note::Topic About;
  uint32_t Rank;
  int32_t Value;
  uint32_t Length;
  char Text[LongestText];
};

/// All members are thread-safe.
class NoteQueue {
public:
  bool empty() const { return Bytes.load(std::memory_order_acquire) == 0; }
  /// Whether whoever pushes should wait.
  bool isFull() const { return Bytes.load(std::memory_order_relaxed) > Full; }

  /// Long output is split, and any other long text is cut short.
  void push(const Note &New);
  void waitForNote();

  /// Removes notes, oldest first, for as long as `Take` returns true.
  template <typename Taker> void drain(Taker Take) {
    if (empty())
      return;
    std::scoped_lock Lock(Mutex);
    for (; !Notes.empty() && Take(Notes.front()); Notes.pop_front())
      Bytes -= sizeof(Note) + Notes.front().Text.size();
  }

private:
  static constexpr size_t Full = 1 << 20;

  std::mutex Mutex;
  std::condition_variable Pushed;
  std::deque<Note> Notes;
  std::atomic<size_t> Bytes = 0;
};

} // namespace mpi2gpu::host

#endif
