#include "Probe.h"

#include "host/Text.h"

#include <fcntl.h>
#include <iterator>
#include <map>
#include <sstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace std::chrono_literals;

namespace mpi2gpu::launcher {

using host::concat;

static constexpr int AgentIsMissing = 127;

/// Empty where a resource manager starts the processes.
static Command launchAgent() {
  if (const char *Named = getenv("OMPI_MCA_plm_rsh_agent")) {
    std::string_view Choices = Named;
    std::istringstream Words(std::string(Choices.substr(0, Choices.find(':'))));
    return {std::istream_iterator<std::string>(Words), {}};
  }
  for (const char *Manager :
       {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "PE_HOSTFILE"})
    if (getenv(Manager))
      return {};
  return {"ssh", "-oBatchMode=yes"};
}

static pid_t startProbe(Command Agent, const std::string &Name) {
  if (pid_t Child = fork(); Child != 0)
    return Child;
  int Nothing = open("/dev/null", O_RDWR);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Nothing, Stream);
  Agent.insert(Agent.end(), {Name, "true"});
  try {
    become(Agent.front(), Agent);
  } catch (const host::LaunchError &) {
    _exit(AgentIsMissing);
  }
}

std::string probeHosts(const std::vector<Host> &Hosts, Clock::duration Limit) {
  Command Agent = launchAgent();
  std::map<std::string, pid_t> Probes;
  for (const Host &Each : Hosts)
    if (!Agent.empty() && !Each.isLocal() && !Probes.contains(Each.Name))
      if (pid_t Child = startProbe(Agent, Each.Name); Child > 0)
        Probes[Each.Name] = Child;

  Clock::time_point Deadline = Clock::now() + Limit;
  std::string Names, First;
  for (const auto &[Name, Child] : Probes) {
    int Status = 0;
    while (waitpid(Child, &Status, WNOHANG) == 0) {
      if (Clock::now() > Deadline)
        kill(Child, SIGKILL);
      std::this_thread::sleep_for(1ms);
    }
    if (Status == 0 || WEXITSTATUS(Status) == AgentIsMissing)
      continue;
    Names += concat(Names.empty() ? "" : ", ", Name);
    First = First.empty() ? Name : First;
  }
  if (Names.empty())
    return "";
  return concat("cannot reach host ", Names, "; check that '", Agent.front(),
                " ", First,
                " true' works without a password, or raise --host-timeout");
}

} // namespace mpi2gpu::launcher
