// Any series of calls by two ranks gets replies that fit the ranks' buffers.

#include "Fuzzer.h"
#include "Sandbox.h"

#include "abi/LibcCalls.h"

#include <cassert>

using namespace mpi2gpu;
using abi::LibcCall;

/// A field that is millions wide is right, but takes too long.
static bool mayBeWide(std::string_view Request) {
  int Digits = 0;
  for (unsigned char Next : Request) {
    Digits = isdigit(Next) ? Digits + 1 : 0;
    if (Next == '*' || Digits > 4)
      return true;
  }
  return false;
}

void mpi2gpu::fuzz(std::string_view Input) {
  host::Sandbox Services;
  for (Choices Given(Input); !Given.empty();) {
    const uint8_t Head = Given.any();
    const auto Call = LibcCall(uint32_t(LibcCall::Print) + Head % 64);
    abi::LibcNumbers Numbers{{Given.number(), Given.number(), Given.number()}};
    std::string Request = Head & 64 ? "" : bytesOf(Numbers), Reply;
    Request += Given.bytes(Given.any());
    if (Call == LibcCall::Print && mayBeWide(Request))
      continue;

    abi::HostReply Answer =
        Services.serve(Head >> 7, abi::HostCall(Call), Request, Reply);
    if (Answer.Error)
      assert(Answer.Value == -1 && Reply.empty());
    else if (Call == LibcCall::Read || Call == LibcCall::ReadPieces)
      assert(size_t(Answer.Value) == Reply.size() &&
             Reply.size() <= abi::LongestTransfer);
    else
      assert(Answer.Value >= 0);
  }
}
