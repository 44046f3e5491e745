// Registration, allocation, copies and atomics. Every access has finished when
// its call returns, which satisfies any order that a handle can ask for.

#include "acp/Setup.h"

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

static acp_handle_t LastHandle;

static bool isAddress(acp_ga_t At) {
  return uint32_t(GlobalAddress{At}.owner()) < uint32_t(platform::rankCount());
}

static bool isOwn(acp_ga_t At) {
  return GlobalAddress{At}.owner() == platform::rank();
}

int acp_colors() { return 1; }

/// A key is the global address of its memory's first byte.
acp_atkey_t acp_register_memory(void *Memory, size_t Size, int Colour) {
  enter(__func__);
  if (!Memory || Colour != 0)
    return ACP_ATKEY_NULL;
  return segments::add(platform::rank(), static_cast<char *>(Memory), Size,
                       segments::Origin::Registered);
}

int acp_unregister_memory(acp_atkey_t Key) {
  enter(__func__);
  return isOwn(Key) && segments::remove({Key}, segments::Origin::Registered)
             ? 0
             : -1;
}

void *acp_query_address(acp_ga_t At) {
  return isOwn(At) ? segments::find({At}, 0) : nullptr;
}

acp_ga_t acp_query_ga(acp_atkey_t Key, void *Memory) {
  const void *First = acp_query_address(Key);
  const size_t Offset = uintptr_t(Memory) - uintptr_t(First);
  return First && segments::find({Key}, Offset) ? Key + Offset : ACP_GA_NULL;
}

int acp_query_rank(acp_ga_t At) {
  return isAddress(At) ? acpRankOf(GlobalAddress{At}.owner()) : -1;
}

int acp_query_color(acp_ga_t At) { return isAddress(At) ? 0 : -1; }

acp_ga_t acp_malloc(size_t Size, int Rank) {
  enter(__func__);
  return allocate(Size, jobRankOf(Rank));
}

void acp_free(acp_ga_t Block) {
  enter(__func__);
  release(Block);
}

acp_handle_t acp_copy(acp_ga_t To, acp_ga_t From, size_t Size, acp_handle_t) {
  enter(__func__);
  acp::copy(To, From, Size);
  return ++LastHandle;
}

[[gnu::noinline]] static acp_handle_t fetchAndUpdate(const char *Call,
                                                     acp_ga_t Result,
                                                     acp_ga_t At,
                                                     const WordUpdate &How) {
  enter(Call);
  if (ownerOf(Result) != platform::rank())
    refuse("dst belongs to rank %d, and must belong to the caller",
           acp_query_rank(Result));
  char *Former = resolve(Result, How.Size);
  const uint64_t Value = update(At, How);
  core::copyAtOnce(Former, &Value, How.Size);
  return ++LastHandle;
}

#define MPI2GPU_ATOMIC(Name, Kind, Word)                                       \
  acp_handle_t Name(acp_ga_t Result, acp_ga_t At, Word Value, acp_handle_t) {  \
    return fetchAndUpdate(                                                     \
        __func__, Result, At,                                                  \
        {.Op = WordUpdate::Kind, .Size = sizeof Value, .Operand = Value});     \
  }
MPI2GPU_ATOMIC(acp_swap4, Swap, uint32_t)
MPI2GPU_ATOMIC(acp_swap8, Swap, uint64_t)
MPI2GPU_ATOMIC(acp_add4, Add, uint32_t)
MPI2GPU_ATOMIC(acp_add8, Add, uint64_t)
MPI2GPU_ATOMIC(acp_xor4, Xor, uint32_t)
MPI2GPU_ATOMIC(acp_xor8, Xor, uint64_t)
MPI2GPU_ATOMIC(acp_or4, Or, uint32_t)
MPI2GPU_ATOMIC(acp_or8, Or, uint64_t)
MPI2GPU_ATOMIC(acp_and4, And, uint32_t)
MPI2GPU_ATOMIC(acp_and8, And, uint64_t)
#undef MPI2GPU_ATOMIC

acp_handle_t acp_cas4(acp_ga_t Result, acp_ga_t At, uint32_t Old, uint32_t New,
                      acp_handle_t) {
  return fetchAndUpdate(__func__, Result, At,
                        {WordUpdate::CompareAndSwap, 4, false, New, Old});
}

acp_handle_t acp_cas8(acp_ga_t Result, acp_ga_t At, uint64_t Old, uint64_t New,
                      acp_handle_t) {
  return fetchAndUpdate(__func__, Result, At,
                        {WordUpdate::CompareAndSwap, 8, false, New, Old});
}

/// Programs wait by calling these two in a loop.
void acp_complete(acp_handle_t) {
  enter(__func__);
  core::poll();
  platform::fence(core::AcquireRelease);
}

int acp_inquire(acp_handle_t Handle) {
  acp_complete(Handle);
  return 0;
}
