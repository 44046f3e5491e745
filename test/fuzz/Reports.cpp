// Whatever ranks say of where they are and of what they left unfinished, the
// reports can be written, and stay short.

#include "Fuzzer.h"

#include "host/LeftoverSummary.h"
#include "host/watch/Census.h"

#include <algorithm>
#include <cassert>

using namespace mpi2gpu;
using abi::Position;

static std::string plausibleAnswer(Choices &Given) {
  constexpr const char *Calls[] = {"MPI_Recv", "MPI_Barrier", "MPI_Bcast", ""};
  abi::Whereabouts Found{};
  Position &At = Found.At;
  At.Is = Position::State(Given.any() % 6);
  At.Way = Position::Direction(Given.any() % 4);
  At.Rank = Given.number();
  At.Size = Given.number();
  At.Context = Given.number();
  for (int32_t *Field :
       {&At.Peer, &At.Tag, &At.FirstMember, &At.MemberStride, &At.MemberCount})
    *Field = Given.number();
  Found.Call = Calls[Given.any() % std::size(Calls)];
  return host::packWhereabouts(Found);
}

void mpi2gpu::fuzz(std::string_view Input) {
  Choices Given(Input);
  host::Census Ranks(1 + Given.any() % 64);
  host::LeftoverSummary Unfinished;
  bool HasOddText = false;
  while (!Given.empty()) {
    const uint8_t Choice = Given.any();
    HasOddText |= Choice % 8 == 0;
    if (Choice % 8 == 0)
      Ranks.add(Given.bytes(Given.any()));
    else if (Choice % 8 == 1)
      Unfinished.add(Choice / 8, Given.bytes(Given.any()));
    else
      Ranks.add(plausibleAnswer(Given));
  }
  Unfinished.describe();
  const std::string Report = describePlaces(Ranks) + describeCycle(Ranks);
  // The places take 40 lines at most, and the cycle 2.
  assert(HasOddText || std::ranges::count(Report, '\n') <= 42);
}
