// Says on a terminal what a long step is doing, and for how long it has.

#ifndef MPI2GPU_TERMINAL_PROGRESSLINE_H
#define MPI2GPU_TERMINAL_PROGRESSLINE_H

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string>
#include <sys/ioctl.h>
#include <thread>
#include <unistd.h>

namespace mpi2gpu::terminal {

/// The line appears on stderr after 2 seconds, or as many as
/// MPI2GPU_PROGRESS_AFTER says, and is erased with this object. Thread-safe.
class ProgressLine {
public:
  explicit ProgressLine(std::string Tool) : Tool(std::move(Tool)) {
    const char *Kind = getenv("TERM");
    if (!isatty(STDERR_FILENO) || !Kind || strcmp(Kind, "dumb") == 0)
      return;
    Ticker = std::thread([this] {
      std::unique_lock Lock(Mutex);
      while (!Ending.wait_for(Lock, std::chrono::seconds(1),
                              [&] { return IsOver; }))
        draw();
    });
  }

  ~ProgressLine() {
    if (!Ticker.joinable())
      return;
    std::unique_lock Lock(Mutex);
    IsOver = true;
    Lock.unlock();
    Ending.notify_one();
    Ticker.join();
    if (IsDrawn)
      fputs("\r\x1b[K", stderr);
  }

  void show(std::string Now) {
    std::scoped_lock Lock(Mutex);
    Activity = std::move(Now);
    if (Ticker.joinable())
      draw();
  }

private:
  using Clock = std::chrono::steady_clock;

  static double delay() {
    const char *Given = getenv("MPI2GPU_PROGRESS_AFTER");
    return Given && *Given ? strtod(Given, nullptr) : 2;
  }

  void draw() {
    double Seconds =
        std::chrono::duration<double>(Clock::now() - Begun).count();
    // A job in the background must leave the terminal to the shell.
    if (Seconds < Delay || Activity.empty() ||
        tcgetpgrp(STDERR_FILENO) != getpgrp())
      return;
    std::string Line =
        Tool + ": " + std::to_string(int(Seconds)) + " s: " + Activity;
    // A line that wraps could not be erased.
    if (winsize Window;
        ioctl(STDERR_FILENO, TIOCGWINSZ, &Window) == 0 && Window.ws_col > 0)
      Line = Line.substr(0, Window.ws_col - 1);
    // The cursor goes back, so that any other message writes over this one.
    fputs(("\r" + Line + "\x1b[K\r").c_str(), stderr);
    IsDrawn = true;
  }

  std::string Tool, Activity;
  double Delay = delay();
  Clock::time_point Begun = Clock::now();
  bool IsDrawn = false, IsOver = false;
  std::mutex Mutex;
  std::condition_variable Ending;
  std::thread Ticker;
};

} // namespace mpi2gpu::terminal

#endif
