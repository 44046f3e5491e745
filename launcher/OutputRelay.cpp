#include "OutputRelay.h"

#include "host/Text.h"

#include <climits>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace mpi2gpu::launcher {

OutputRelay::OutputRelay() {
  if (!isatty(STDOUT_FILENO) && errno != EBADF && pipe2(Pipe, O_CLOEXEC) != 0)
    throw host::LaunchError("cannot start mpirun: ", strerror(errno));
}

void OutputRelay::becomeSource() {
  if (Pipe[1] >= 0)
    dup2(Pipe[1], STDOUT_FILENO);
}

void OutputRelay::becomeRelay() {
  if (Pipe[1] < 0)
    return;
  close(Pipe[1]);
  fcntl(Pipe[0], F_SETFL, O_NONBLOCK);
}

void OutputRelay::writePending() {
  std::string_view Left = Pending;
  for (pollfd Out{STDOUT_FILENO, POLLOUT};
       !Left.empty() && !HasFailed && poll(&Out, 1, 100) > 0;) {
    // So much never blocks.
    ssize_t Written =
        write(Out.fd, Left.data(), std::min<size_t>(Left.size(), PIPE_BUF));
    HasFailed = Written < 0 && errno != EINTR && errno != EAGAIN;
    if (HasFailed && errno != EPIPE)
      perror("rv1run: cannot write to stdout");
    Left.remove_prefix(std::max<ssize_t>(Written, 0));
  }
  Pending.erase(0, HasFailed ? Pending.size() : Pending.size() - Left.size());
}

bool OutputRelay::relay() {
  if (Pending.empty() && Pipe[0] >= 0) {
    char Buffer[64 << 10];
    ssize_t Length = read(Pipe[0], Buffer, sizeof Buffer);
    if (Length == 0)
      close(std::exchange(Pipe[0], -1));
    Pending.assign(Buffer, std::max<ssize_t>(Length, 0));
  }
  if (Pending.empty())
    return false;
  writePending();
  return true;
}

} // namespace mpi2gpu::launcher
