// `setjmp` has no definition: the link step writes it into its callers.

#include "abi/Unwind.h"
#include "platform/Report.h"

#include <setjmp.h>
#include <signal.h>

using namespace mpi2gpu;

namespace {

struct SignalBuffer : abi::JumpBuffer {
  bool HasMask;
  sigset_t Mask;
};
static_assert(sizeof(SignalBuffer) <= sizeof(sigjmp_buf));

} // namespace

void longjmp(jmp_buf Buffer, int Value) {
  auto *To = reinterpret_cast<abi::JumpBuffer *>(Buffer);
  if (!To->Frame)
    platform::abortJob(128 + SIGABRT,
                       "called longjmp with a buffer that no setjmp has set");
  To->Value = Value ? Value : 1;
  __mpi2gpu_jump(To);
}

void _longjmp(jmp_buf Buffer, int Value) { longjmp(Buffer, Value); }

long *__mpi2gpu_save_signal_mask(sigjmp_buf Buffer, int Saves) {
  auto *To = reinterpret_cast<SignalBuffer *>(Buffer);
  To->HasMask = Saves != 0;
  sigprocmask(SIG_BLOCK, nullptr, &To->Mask);
  return Buffer;
}

void siglongjmp(sigjmp_buf Buffer, int Value) {
  auto *To = reinterpret_cast<SignalBuffer *>(Buffer);
  if (To->HasMask)
    sigprocmask(SIG_SETMASK, &To->Mask, nullptr);
  longjmp(Buffer, Value);
}
