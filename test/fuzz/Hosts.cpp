// Hostfiles, --host and Slurm's lists give only names that mean nothing to a
// shell or to ssh, and every rank gets a host.

#include "Fuzzer.h"

#include "Hosts.h"
#include "host/Text.h"

#include <cassert>

using namespace mpi2gpu::launcher;

static void check(const std::vector<Host> &Hosts) {
  constexpr std::string_view Harmless = "abcdefghijklmnopqrstuvwxyz"
                                        "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                        "0123456789_.-@";
  for (const Host &Each : Hosts) {
    assert(!Each.Name.empty() && Each.Name.front() != '-');
    assert(Each.Name.find("@-") == std::string::npos);
    assert(Each.Name.find_first_not_of(Harmless) == std::string::npos);
  }
  for (uint32_t Ranks : {1, 1000, INT32_MAX}) {
    std::vector<Host> Divided = divideRanks(Hosts, Ranks);
    assert(Hosts.empty() || totalRanks(Divided) == Ranks);
    for (const Host &Each : Divided)
      assert(Each.Ranks > 0U);
  }
}

static std::vector<Host> parseFile(std::string_view Text) {
  return parseHostFile(Text, "hosts");
}

void mpi2gpu::fuzz(std::string_view Input) {
  for (auto *Parse : {parseFile, parseHostList, parseNodeList}) {
    // The other two come from arguments and variables.
    if (Parse != parseFile)
      Input = Input.substr(0, Input.find('\0'));
    try {
      check(Parse(Input));
    } catch (const host::LaunchError &Refusal) {
      // The remedy follows, and nothing of the input has cut it off.
      assert(std::string_view(Refusal.what()).find("; ") != std::string::npos);
    }
  }
}
