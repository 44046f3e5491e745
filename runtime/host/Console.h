// The job's stdout and stderr, which ranks share without mixing their lines.

#ifndef MPI2GPU_HOST_CONSOLE_H
#define MPI2GPU_HOST_CONSOLE_H

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// Holds each rank's unfinished line, so that a rank needs no buffer of its own
/// and nothing is lost when the job ends abruptly. Not thread-safe.
class Console {
public:
  /// `Tagged` puts the rank's number before every line.
  Console(uint32_t RankCount, bool Tagged);

  /// `Descriptor` is 1 or 2. Returns 0 or an errno value.
  int write(uint32_t Rank, int Descriptor, std::string_view Text);

  /// Hands what is written to `To` instead, unless that is null.
  using Sink = std::function<void(uint32_t, int, std::string_view)>;
  void divert(Sink To) { Diverted = std::move(To); }

  /// Shows the rank's unfinished line, such as a prompt before it reads stdin.
  void showUnfinished(uint32_t Rank);

  /// Writes a line of the runtime's own to stderr.
  void report(std::string_view Message);

  /// Shows every unfinished line. Returns false, having said why, if stdout
  /// refused output of which no rank could be told.
  bool finish();

private:
  struct Stream {
    int Descriptor;
    std::map<uint32_t, std::string> Unfinished;
    /// The rank whose line the stream is in the middle of, or -1.
    int64_t OpenLine = -1;
    /// The errno value of a failure to write an unfinished line.
    int UntoldError = 0;
  };

  int emit(Stream &To, uint32_t Rank, std::string_view Text);
  void emitUnfinished(Stream &To, uint32_t Rank, std::string_view Line);

  Stream Streams[2] = {{1}, {2}};
  Sink Diverted;
  bool Alone;
  bool Tagged;
};

} // namespace mpi2gpu::host

#endif
