// Any series of I/O steps is carried out, or ends the rank with a message.

#include "Fuzzer.h"
#include "Sandbox.h"

#include "abi/FortranCalls.h"
#include "host/services/FortranServices.h"

#include <cassert>

using namespace mpi2gpu;

/// The services never destroy a rank's session.
extern "C" int __lsan_is_turned_off() { return 1; }

/// More than this is right, but takes too long.
static constexpr int64_t Largest = 1 << 16;

static bool isSlow(const abi::IoStep &Step) {
  using enum abi::IoAction;
  auto IsLarge = [](int64_t Number) {
    return Number > Largest && Number < INT64_MAX / 2;
  };
  auto [First, Second, Third] = Step.Numbers;
  return Step.Does < InquireText &&
         (IsLarge(First) || IsLarge(Second) || IsLarge(Third) ||
          (Step.Does == Input && double(Second) * double(Third) > Largest));
}

void mpi2gpu::fuzz(std::string_view Input) {
  // Flang's library keeps the units of a rank that has failed.
  static uint32_t Rank;
  ++Rank;
  std::unique_ptr<host::LibcServices> Services =
      host::addFortran(std::make_unique<host::Sandbox>());
  std::string Reply;
  auto Serve = [&](const std::string &Request) {
    Reply.clear();
    return Services->serve(Rank, abi::HostCall(abi::FortranIo), Request, Reply);
  };

  for (Choices Given(Input); !Given.empty();) {
    const uint8_t Head = Given.any();
    abi::IoStep Step{abi::IoAction(Head % 64),
                     {Given.number(), Given.number(), Given.number()},
                     Given.any()};
    const std::string Name = bytesOf(uint64_t{Head} >> 7);
    std::string Request = Name + bytesOf(Step);
    Request += Given.bytes(Step.Size);
    if (isSlow(Step))
      break;
    if (int Error = Serve(Request).Error) {
      Serve(Name);
      assert(Error == EIO && !Reply.empty());
      break;
    }
  }
  Services->finish();
}
