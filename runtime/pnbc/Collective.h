// A planned collective operation.

#ifndef MPI2GPU_PNBC_COLLECTIVE_H
#define MPI2GPU_PNBC_COLLECTIVE_H

#include "pnbc/Call.h"
#include "pnbc/Executor.h"
#include "pnbc/Request.h"
#include "pnbc/Survey.h"

#include <optional>
#include <string>

namespace mpi2gpu::pnbc {

class Collective final : public Request {
public:
  /// Takes the engine's lock, and waits for no other process. Returns null for
  /// a call that is left to the MPI, and then sets `Error` if the info is
  /// wrong.
  static std::unique_ptr<Collective> create(std::unique_ptr<Call> Arguments,
                                            MPI_Comm Handle, MPI_Info Info,
                                            int &Error);

  /// For the starts to come.
  void setBuffers(const void *Send, void *Receive) {
    Areas[Area::Send] = static_cast<char *>(const_cast<void *>(Send));
    Areas[Area::Receive] = static_cast<char *>(Receive);
  }

private:
  Collective(std::shared_ptr<Communicator> Team, MPI_Comm Handle,
             std::unique_ptr<Call> Described, std::string Override);

  void findHosts();
  void writeProgram();
  void begin() override;
  bool advance() override;

  const std::unique_ptr<Call> Arguments;
  const std::string Override;
  const Name Identity;
  std::vector<int> HostStarts;
  plan::Problem Task = {};
  /// Stands in for `Runner` until the first start has seen it complete.
  std::optional<Survey> Inquiry;
  std::unique_ptr<Executor> Runner;
  std::unique_ptr<char[]> PackedSend, PackedReceive, Scratch;
  Memory Areas;
};

} // namespace mpi2gpu::pnbc

#endif
