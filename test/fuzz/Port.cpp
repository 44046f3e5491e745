// Whatever stands in a port, only the job's own ranks are served, with just the
// bytes that they sent.

#include "Fuzzer.h"

#include "host/gpu/PortCall.h"

#include <cassert>
#include <memory>

void mpi2gpu::fuzz(std::string_view Input) {
  constexpr host::Share Own{.FirstRank = 1, .RankCount = 3};
  auto Port = std::make_unique<abi::Port>();
  host::PortCall Current;
  Choices Given(Input);
  size_t Sent = 0;
  auto Serve = [&](uint32_t Rank, abi::HostCall, std::string_view Request,
                   std::string &Reply) {
    assert(Rank >= 1 && Rank <= 3 && Request.size() == Sent);
    Sent = 0;
    Reply.assign(Given.any<uint16_t>(), 'x');
    return abi::HostReply{.Size = Reply.size()};
  };
  while (!Given.empty()) {
    Port->Kind = abi::Packet(Given.number());
    Port->Rank = Given.number();
    Port->Length = Given.number();
    if (Port->Kind != abi::Packet::NextReplyPart)
      Sent += Port->Length;
    if (!Current.answer(*Port, Own, Serve))
      return;
  }
}
