// A GPU rank's side of the protocol in abi/Port.h.

#include "abi/Port.h"
#include "platform/Host.h"
#include "platform/Lock.h"

namespace mpi2gpu::platform {

/// Hands the packet to the host, and waits to get it back.
static void exchange(abi::Port &Port, abi::Packet Kind, size_t Length) {
  using Turn = Atomic<uint32_t, Scope::System>;
  Port.Kind = Kind;
  Port.Length = Length;
  uint32_t Mine = Turn::at(&Port.RankTurn).load(Relaxed) + 1;
  Turn::at(&Port.RankTurn).store(Mine, Release);
  waitUntil([&] { return Turn::at(&Port.HostTurn).load(Acquire) == Mine; });
}

static size_t smaller(size_t A, size_t B) { return A < B ? A : B; }

static void sendRequest(abi::Port &Port, const abi::Bytes *Parts,
                        size_t PartCount) {
  size_t Filled = 0;
  for (const abi::Bytes *Part = Parts; Part != Parts + PartCount; ++Part) {
    for (size_t Sent = 0; Sent < Part->Size;) {
      if (Filled == abi::Port::Capacity) {
        exchange(Port, abi::Packet::RequestPart, Filled);
        Filled = 0;
      }
      size_t Step = smaller(Part->Size - Sent, abi::Port::Capacity - Filled);
      __builtin_memcpy(Port.Data + Filled,
                       static_cast<const char *>(Part->Data) + Sent, Step);
      Filled += Step;
      Sent += Step;
    }
  }
  exchange(Port, abi::Packet::RequestEnd, Filled);
}

static void receiveReply(abi::Port &Port, char *Buffer, size_t Size) {
  for (size_t Received = 0; Received < Size;) {
    if (Received > 0)
      exchange(Port, abi::Packet::NextReplyPart, 0);
    size_t Step = smaller(Size - Received, abi::Port::Capacity);
    __builtin_memcpy(Buffer + Received, Port.Data, Step);
    Received += Step;
  }
}

[[gnu::noinline]] abi::HostReply callHost(abi::HostCall Call,
                                          const abi::Bytes *Parts,
                                          size_t PartCount, void *Buffer,
                                          size_t Capacity) {
  const abi::GpuLaunch &Gpu = launch().Gpu;
  uint32_t Index = target::slot() % Gpu.PortCount;
  LockGuard Guard(reinterpret_cast<Lock &>(Gpu.PortLocks[Index]));

  abi::Port &Port = Gpu.Ports[Index];
  Port.Call = Call;
  // A courier speaks in the name of its device's first rank.
  Port.Rank = isNear(rank()) ? rank() : launch().FirstRank;
  sendRequest(Port, Parts, PartCount);
  abi::HostReply Reply = Port.Reply;
  receiveReply(Port, static_cast<char *>(Buffer),
               smaller(Reply.Size, Capacity));
  return Reply;
}

} // namespace mpi2gpu::platform
