#include "host/network/Carrier.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <list>
#include <numeric>
#include <random>

namespace mpi2gpu::host {

namespace {

/// Matches as MPI does, and like MPI hoards the short sends that come early.
class FakeWire final : public Wire {
public:
  FakeWire(std::deque<FakeWire> &All) : All(All), Process(All.size()) {}

  uint32_t process() const override { return Process; }
  uint32_t processCount() const override { return 3; }

  Transfer send(uint32_t To, Channel On, const void *Data, uint32_t Size,
                bool Confirmed) override {
    Operation &Sent = Operations.emplace_back(Process, On, Size);
    Sent.Data = const_cast<void *>(Data);
    if (!Confirmed && Size <= 4096) {
      Sent.Copy.assign(static_cast<const char *>(Data), Size);
      Sent.Data = Sent.Copy.data();
      Sent.Ended = true;
    }
    All[To].Early.push_back(&Sent);
    All[To].match();
    return Transfer{Operations.size() - 1};
  }

  Transfer receive(uint32_t From, Channel On, void *Data,
                   uint32_t Capacity) override {
    Posted.push_back(&Operations.emplace_back(From, On, Capacity, Data));
    match();
    return Transfer{Operations.size() - 1};
  }

  bool hasEnded(Transfer Started, Arrival *Received) override {
    const Operation &Tested = Operations[static_cast<size_t>(Started)];
    if (Received)
      *Received = {Tested.From, Tested.Size};
    return Tested.Ended;
  }

  Transfer gather(const void *, uint32_t, void *) override { abort(); }
  void cancel(Transfer) override {}
  void close() override {}
  uint32_t listCores(const cpu_set_t &, cpu_set_t *, uint32_t) const override {
    return 0;
  }

  size_t hoarded() const { return Early.size(); }
  size_t transfers() const { return Operations.size(); }

private:
  struct Operation {
    uint32_t From;
    Channel On;
    uint32_t Size;
    void *Data;
    bool Ended;
    std::string Copy;
  };

  void match() {
    Posted.remove_if([&](Operation *Receive) {
      auto Found = std::ranges::find_if(Early, [&](const Operation *Sent) {
        return Sent->On == Receive->On &&
               (Receive->From == Anyone || Receive->From == Sent->From);
      });
      if (Found == Early.end())
        return false;
      Operation &Sent = **Found;
      Early.erase(Found);
      EXPECT_LE(Sent.Size, Receive->Size);
      memcpy(Receive->Data, Sent.Data, Receive->Size = Sent.Size);
      Receive->From = Sent.From;
      return Receive->Ended = Sent.Ended = true;
    });
  }

  std::deque<FakeWire> &All;
  uint32_t Process;
  std::deque<Operation> Operations;
  std::list<Operation *> Early, Posted;
};

struct Numbered : abi::PacketHeader {
  uint8_t Data[Longest - sizeof(PacketHeader)];
};

/// A device, with the courier's ends of its rings.
struct Device {
  abi::Ring Out{}, In{};
  RingWriter Writer{Out};
  RingReader Reader{In};
  uint32_t Sent[4] = {}, Received[4] = {};
  std::vector<abi::Cargo> BulkEvents;
};

/// Three processes, of which the second has two devices.
class CarrierTest : public testing::Test {
protected:
  static constexpr uint32_t Owners[] = {0, 1, 1, 2};

  CarrierTest() {
    for (uint32_t Process = 0; Process < 3; ++Process) {
      std::vector<abi::Route> Routes;
      for (uint32_t Index = 0; Index < 4; ++Index)
        if (Owners[Index] == Process)
          Routes.push_back(
              {&Devices[Index].Out, &Devices[Index].In, abi::Reach::Host});
      Carriers
          .emplace_back(Wires.emplace_back(Wires), Outboxes[Process],
                        Inboxes[Process])
          .attach({std::begin(Owners), std::end(Owners)}, Routes);
    }
  }

  bool write(uint32_t From, uint32_t To, uint32_t Size) {
    static Numbered Packet;
    static_cast<abi::PacketHeader &>(Packet) = {Size, abi::Cargo::FirstOpaque,
                                                From, To};
    memset(Packet.Data, static_cast<uint8_t>(Devices[From].Sent[To]),
           Size - 16);
    bool Fits = Devices[From].Writer.push(Packet);
    Devices[From].Sent[To] += Fits;
    return Fits;
  }

  void read(uint32_t Index) {
    Device &Own = Devices[Index];
    for (Own.Reader.look(); !Own.Reader.empty();) {
      const auto &Packet =
          *reinterpret_cast<const Numbered *>(Own.Reader.unread().data());
      Own.Reader.pop(Packet.Size);
      if (Packet.Kind == abi::Cargo::Padding)
        continue;
      if (Packet.Kind != abi::Cargo::FirstOpaque) {
        Own.BulkEvents.push_back(Packet.Kind);
        continue;
      }
      ASSERT_EQ(Packet.To, Index);
      auto Number = static_cast<uint8_t>(Own.Received[Packet.From]++);
      ASSERT_EQ(std::count(Packet.Data, Packet.Data + Packet.Size - 16, Number),
                Packet.Size - 16);
    }
  }

  void step(uint32_t Process) {
    Carriers[Process].send();
    Carriers[Process].receive();
    Carriers[Process].isUnderWay();
  }

  std::string failureOf(uint32_t Process) {
    std::string Text;
    Inboxes[Process].drain([&](const Note &Next) {
      EXPECT_EQ(Next.About, Note::Topic::Failure);
      Text += Next.Text;
      return true;
    });
    return Text;
  }

  void settleAndCheck() {
    for (uint32_t Round = 0; Round < 8000; ++Round) {
      step(Owners[Round % 4]);
      read(Round % 4);
    }
    for (uint32_t From = 0; From < 4; ++From)
      for (uint32_t To = 0; To < 4; ++To)
        EXPECT_EQ(Devices[From].Sent[To], Devices[To].Received[From]);
    int64_t Balance = 0;
    for (Carrier &Each : Carriers) {
      EXPECT_FALSE(Each.isUnderWay());
      Balance += Each.sentLessReceived();
    }
    EXPECT_EQ(Balance, 0);
  }

  std::deque<Device> Devices{4};
  std::deque<FakeWire> Wires;
  NoteQueue Outboxes[3], Inboxes[3];
  std::deque<Carrier> Carriers;
};

} // namespace

TEST_F(CarrierTest, KeepsOrderUnderAnyInterleaving) {
  std::mt19937 Random(1);
  for (int Turn = 0; Turn < 30000; ++Turn) {
    uint32_t From = Random() % 4, To = Random() % 4, Choice = Random() % 256;
    // Rare reads let rings and buffers fill.
    if (Choice == 0)
      read(From);
    else if (Choice < 80)
      step(Owners[From]);
    else if (Owners[From] != Owners[To])
      write(From, To, 32 + 16 * (Random() % 4095 >> Random() % 12));
  }
  settleAndCheck();
  EXPECT_GT(Devices[3].In.Written, 10 * abi::Ring::Capacity);
}

TEST_F(CarrierTest, SendsWhatIsReadyAsOneBatch) {
  for (uint32_t Packet = 0; Packet < 300; ++Packet)
    write(0, 1 + Packet % 3, 64);
  size_t Before = Wires[0].transfers();
  step(0);
  EXPECT_EQ(Wires[0].transfers() - Before, 2U);
  settleAndCheck();
}

TEST_F(CarrierTest, AReceiverThatStallsStopsTheSender) {
  for (uint32_t Packet = 0; Packet < 100000 && write(0, 3, 32); ++Packet) {
    step(0);
    step(2);
  }
  EXPECT_FALSE(write(0, 3, 32));
  EXPECT_LT(Wires[2].hoarded(), 100U);
  settleAndCheck();
}

TEST_F(CarrierTest, CopiesBulkAndTellsBothCouriers) {
  std::vector<uint32_t> Source(9'000'001), Target(Source.size());
  std::iota(Source.begin(), Source.end(), 1);
  uint64_t Offset = 0;
  for (uint64_t Length : {0, 4, 36'000'000}) {
    Devices[0].Writer.push(
        abi::BulkCopy{{sizeof(abi::BulkCopy), abi::Cargo::Bulk, 0, 3},
                      reinterpret_cast<char *>(Source.data()) + Offset,
                      reinterpret_cast<char *>(Target.data()) + Offset,
                      Length});
    Offset += Length;
  }
  settleAndCheck();
  EXPECT_TRUE(Source == Target);
  EXPECT_EQ(Devices[0].BulkEvents, std::vector(3, abi::Cargo::BulkSent));
  EXPECT_EQ(Devices[3].BulkEvents, std::vector(3, abi::Cargo::BulkArrived));
}

TEST_F(CarrierTest, RefusesAPacketThatCannotBeRight) {
  using enum abi::Cargo;
  for (abi::PacketHeader Bad : {abi::PacketHeader{0, FirstOpaque, 0, 3},
                                {24, FirstOpaque, 0, 3},
                                {80, FirstOpaque, 0, 3},
                                {32, Bulk, 0, 3},
                                {64, BulkArrived, 0, 3},
                                {64, FirstOpaque, 1, 3},
                                {64, FirstOpaque, 0, 0},
                                {64, FirstOpaque, 0, 4}}) {
    Device &Own = Devices[0];
    memcpy(Own.Out.Data, &Bad, sizeof Bad);
    Own.Out.Written = 64;
    Carrier Fresh(Wires[0], Outboxes[0], Inboxes[0]);
    abi::Route Route{&Own.Out, &Own.In, abi::Reach::Host};
    Fresh.attach({std::begin(Owners), std::end(Owners)}, {&Route, 1});
    EXPECT_FALSE(Fresh.send());
    EXPECT_TRUE(failureOf(0).starts_with("a rank overwrote")) << Bad.Size;
  }
}

TEST_F(CarrierTest, RefusesBuffersThatTheProcessCannotUse) {
  static const char Constant[] = "read only";
  char Room[sizeof Constant];
  auto Copy = [&](uint32_t From, const char *Source, uint64_t Length) {
    Devices[From].Writer.push(
        abi::BulkCopy{{sizeof(abi::BulkCopy), abi::Cargo::Bulk, From, 3},
                      Source,
                      const_cast<char *>(Constant),
                      Length});
    step(Owners[From]);
    step(2);
  };
  Copy(0, Room, uint64_t{1} << 50);
  EXPECT_TRUE(failureOf(0).starts_with("a message's buffer, 1125899906842624"));
  EXPECT_EQ(failureOf(2), "");
  Copy(1, Constant, sizeof Constant);
  EXPECT_EQ(failureOf(1), "");
  EXPECT_TRUE(failureOf(2).starts_with("a message's buffer, 10 bytes"));
}

TEST_F(CarrierTest, CarriesLongOutputToTheFirstProcess) {
  std::string Text(3 << 20, 'x'), Arrived;
  Outboxes[2].push({Note::Topic::Output, 7, 1, Text});
  for (int Round = 0; Round < 100; ++Round) {
    step(2);
    step(0);
  }
  EXPECT_FALSE(Outboxes[2].empty());
  EXPECT_TRUE(Inboxes[0].isFull());
  for (int Round = 0; Round < 100; ++Round) {
    Inboxes[0].drain([&](const Note &Piece) {
      EXPECT_EQ(Piece.Rank, 7U);
      Arrived += Piece.Text;
      return true;
    });
    step(2);
    step(0);
  }
  EXPECT_TRUE(Arrived == Text);
}

} // namespace mpi2gpu::host
