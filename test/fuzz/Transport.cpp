// Whatever a courier writes or the wire brings, the carrier passes on only
// sound packets, and gives MPI only memory that the process has.

#include "Fuzzer.h"

#include "host/network/Carrier.h"

#include <cassert>
#include <sys/mman.h>
#include <utility>

using namespace mpi2gpu;
using namespace mpi2gpu::host;

/// This is the second process of three, and has two devices.
static constexpr uint32_t Owners[] = {0, 1, 1, 2};
static char Buffer[4096];

static void checkMapped(const void *Start, uint32_t Size) {
  uintptr_t Offset = reinterpret_cast<uintptr_t>(Start) % 4096;
  assert(Size == 0 ||
         msync(const_cast<char *>(static_cast<const char *>(Start) - Offset),
               Offset + Size, MS_ASYNC) == 0);
}

namespace {

/// Sends nothing, and never touches the data of a bulk copy.
class ScriptedWire final : public Wire {
public:
  std::deque<std::pair<uint32_t, std::string>> Coming;

  uint32_t process() const override { return 1; }
  uint32_t processCount() const override { return 3; }

  Transfer send(uint32_t To, Channel On, const void *Data, uint32_t Size,
                bool) override {
    assert(To == 0 || To == 2);
    checkMapped(Data, Size);
    std::string_view Packets(static_cast<const char *>(Data), Size);
    while (On == Channel::Packets && !Packets.empty())
      Packets.remove_prefix(firstPacket(Packets).value().Bytes.size());
    return {};
  }

  Transfer receive(uint32_t, Channel On, void *Data, uint32_t Size) override {
    checkMapped(Data, Size);
    return Transfer{On == Channel::Packets ? uintptr_t(Data) : 0};
  }

  bool hasEnded(Transfer Started, Arrival *Received) override {
    if (Started == Transfer{})
      return true;
    if (Coming.empty())
      return false;
    auto &[From, Bytes] = Coming.front();
    *Received = {From, uint32_t(Bytes.copy(reinterpret_cast<char *>(Started),
                                           Batch::Capacity))};
    Coming.pop_front();
    return true;
  }

  Transfer gather(const void *, uint32_t, void *) override { abort(); }
  void cancel(Transfer) override {}
  void close() override {}
  uint32_t listCores(const cpu_set_t &, cpu_set_t *, uint32_t) const override {
    return 0;
  }
};

} // namespace

static char *anyAddress(Choices &Given) {
  return Given.any() % 2 ? Given.any<char *>() : Buffer;
}

/// Mostly as long as its header says.
static std::string anyPacket(Choices &Given) {
  abi::BulkCopy Packet{{uint32_t(Given.number()), abi::Cargo(Given.any() % 6),
                        uint32_t(Given.number()), uint32_t(Given.number())}};
  std::string Bytes = bytesOf<abi::PacketHeader>(Packet);
  if (Packet.Kind == abi::Cargo::Bulk) {
    Packet.Source = anyAddress(Given);
    Packet.Target = anyAddress(Given);
    // The sanitizer's own terabytes are good memory too, but take too long.
    Packet.Length = Given.number() & ~(uint64_t{0xfffff} << 28);
    Bytes = bytesOf(Packet);
  }
  Bytes += Given.bytes(Given.any() % 32);
  Bytes.resize(uint16_t(Packet.Size + Given.number()));
  return Bytes;
}

static void write(abi::Ring &Out, std::string_view Bytes) {
  Bytes.copy(Out.Data + Out.Written % Out.Capacity,
             Out.Capacity - Out.Written % Out.Capacity);
  Out.Written += Bytes.size();
}

static void drain(RingReader &In, uint32_t Device) {
  for (In.look(); !In.empty();) {
    auto Next = Choices(In.unread()).any<abi::PacketHeader>();
    assert(Next.Size >= sizeof Next && Next.Size <= In.unread().size());
    assert(Next.Kind == abi::Cargo::Padding ||
           (Next.Kind == abi::Cargo::BulkSent ? Next.From : Next.To) == Device);
    In.pop(Next.Size);
  }
}

void mpi2gpu::fuzz(std::string_view Input) {
  static abi::Ring Rings[4];
  for (abi::Ring &Each : Rings)
    Each.Written = Each.Read = 0;
  const abi::Route Routes[] = {{&Rings[0], &Rings[2], abi::Reach::Host},
                               {&Rings[1], &Rings[3], abi::Reach::Packets}};
  RingReader Couriers[] = {RingReader(Rings[2]), RingReader(Rings[3])};
  ScriptedWire Link;
  NoteQueue Outbox, Inbox;
  Carrier Packets(Link, Outbox, Inbox);
  Packets.attach({std::begin(Owners), std::end(Owners)}, Routes);

  for (Choices Given(Input); !Given.empty();) {
    const uint8_t Choice = Given.any(), Which = Choice % 2;
    switch (Choice / 2 % 5) {
    case 0:
      write(Rings[Which], anyPacket(Given));
      break;
    case 1:
      Rings[Which].Written += Given.number();
      break;
    case 2:
      Link.Coming.emplace_back(2 * Which, "");
      [[fallthrough]];
    case 3:
      if (!Link.Coming.empty())
        Link.Coming.back().second += anyPacket(Given);
      continue;
    default:
      drain(Couriers[Which], 1 + Which);
    }
    Packets.send();
    Packets.receive();
    Packets.isUnderWay();
    Inbox.drain([](const Note &Next) {
      assert(Next.About != Note::Topic::Output || Next.Value == 1 ||
             Next.Value == 2);
      return true;
    });
  }
}
