#include "Process.h"

#include "host/Text.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sys/wait.h>
#include <unistd.h>

namespace mpi2gpu::launcher {

void become(const std::string &Path, Command Words) {
  std::vector<char *> Pointers(Words.size() + 1);
  std::ranges::transform(Words, Pointers.begin(),
                         [](std::string &Word) { return Word.data(); });
  execvp(Path.c_str(), Pointers.data());
  throw host::LaunchError("cannot start '", Words.front(),
                          "': ", strerror(errno));
}

void killChildren() {
  std::string List = host::concat("/proc/self/task/", getpid(), "/children");
  for (pid_t Child = 0;
       std::ifstream(List) >> Child && kill(Child, SIGKILL) == 0;)
    waitpid(Child, nullptr, 0);
}

} // namespace mpi2gpu::launcher
