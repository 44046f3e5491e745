#include "core/Leaders.h"

#include "core/far/Devices.h"
#include "core/far/Messages.h"

namespace mpi2gpu::core {

Leaders::Leaders(const Team &All, Agenda Purpose)
    : Ranks(All.spread().Lie.Leaders), Position(All.spread().Lie.Position),
      Context(All.context() + Team::ContextCount - 1), Purpose(Purpose) {}

int Leaders::positionNear(int Rank) const {
  const uint32_t Device = far::deviceOf(Rank);
  int Found = 0;
  while (far::deviceOf(Ranks[Found]) != Device)
    ++Found;
  return Found;
}

[[gnu::noinline]] void Leaders::startSend(Transfer &Send, int To,
                                          const Buffer &Data) const {
  Send.Label = {Context, platform::rank(), 0};
  Send.Purpose = Purpose;
  Send.Data = Data;
  far::startSend(Send, Ranks[To], Completes::WhenSent);
}

[[gnu::noinline]] void Leaders::send(int To, const Buffer &Data) const {
  Transfer Send;
  startSend(Send, To, Data);
  Send.wait();
}

[[gnu::noinline]] size_t Leaders::receive(int From, const Buffer &Data,
                                          bool MustFill) const {
  Transfer Receive;
  Receive.Label = {Context, Ranks[From], 0};
  Receive.Data = Data;
  startReceive(Receive);
  Receive.wait();
  if (Receive.Purpose != Purpose ||
      (MustFill && Receive.MessageSize != Data.Size))
    abortForMismatch({platform::rank(), Purpose, Data.Size, CurrentCall},
                     Receive.sender());
  return Receive.MessageSize;
}

/// A binomial tree.
size_t Leaders::broadcast(int Root, const Buffer &Data) const {
  const int Count = Ranks.size();
  const int Distance = (Position - Root + Count) % Count;
  size_t Size = Data.Size;
  int Step = 1;
  while (Step < Count && !(Distance & Step))
    Step *= 2;
  if (Distance)
    Size = receive((Position - Step + Count) % Count, Data,
                   Purpose.Kind >= Agenda::Allgather);
  while (Step /= 2)
    if (Distance + Step < Count)
      send((Position + Step) % Count, Data.slice(0, min(Size, Data.Size)));
  return Size;
}

/// Recursive doubling among a power of two. To get there, the first leaders
/// pair up, and the odd one of each pair plays for both.
void Leaders::allreduce(const Reduction *Combine, char *Array,
                        size_t Count) const {
  Scratch Room;
  char *Other = nullptr;
  Buffer Mine{}, Theirs{};
  if (Combine) {
    Other = Room.array(Count, *Combine->Type);
    Mine = Buffer::array(Array, Count, *Combine->Type);
    Theirs = Buffer::array(Other, Count, *Combine->Type);
  }
  const int Players = 1 << (31 - __builtin_clz(Ranks.size()));
  const int Pairs = Ranks.size() - Players;
  const bool IsPaired = Position < 2 * Pairs;
  if (IsPaired && Position % 2 == 0) {
    send(Position + 1, Mine);
    receive(Position + 1, Mine, /*MustFill=*/true);
    return;
  }

  const int Player = IsPaired ? Position / 2 : Position - Pairs;
  // Step 0 is within the pair.
  for (int Step = !IsPaired; Step < Players; Step = max(2 * Step, 1)) {
    const int Rival = Player ^ Step;
    const int Partner = Step == 0       ? Position - 1
                        : Rival < Pairs ? 2 * Rival + 1
                                        : Rival + Pairs;
    Transfer Send;
    if (Step)
      startSend(Send, Partner, Mine);
    receive(Partner, Theirs, /*MustFill=*/true);
    if (Step)
      Send.wait();
    if (!Combine || Mine.Size == 0)
      continue;
    const bool ComesFirst = Position < Partner;
    (*Combine)(ComesFirst ? Array : Other, ComesFirst ? Other : Array, Count);
    if (ComesFirst)
      copy(Mine, Theirs);
  }
  if (IsPaired)
    send(Position - 1, Mine);
}

/// Up a binomial tree, in which a leader's subtree follows it, and down again.
void Leaders::allgather(const Buffer &Whole, size_t Offset, size_t Size) const {
  int Step = 1;
  for (; Step < Ranks.size() && !(Position & Step); Step *= 2)
    if (const size_t End = Offset + Size; Position + Step < Ranks.size())
      Size += min(receive(Position + Step, Whole.slice(End, Whole.Size - End),
                          /*MustFill=*/false),
                  Whole.Size - End);
  if (Position)
    send(Position - Step, Whole.slice(Offset, Size));
  broadcast(0, Whole);
}

[[gnu::noinline]] const char *Team::gatherAcross(Agenda Purpose, size_t Size,
                                                 const Reduction *Combine,
                                                 size_t Count) {
  Team &Near = Far->Near;
  const char *Partial = Near.gatherNear(Purpose, Size, Combine, Count);
  if (Near.Index == 0) {
    char *Result = Near.nextPost().Data;
    if (Combine)
      copyShort(Result, Partial, Size);
    Leaders(*this, Purpose).allreduce(Combine, Result, Count);
  }
  Near.gatherNear(Purpose, 0, nullptr, 0);
  return Near.postOf(0, Near.Meetings).Data;
}

} // namespace mpi2gpu::core
