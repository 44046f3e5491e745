#include "plan/Arguments.h"

#include "core/far/Devices.h"
#include "plan/planner/Devices.h"

namespace mpi2gpu::plan {

Arguments::Arguments(const Cast &Roles, const core::Group &Members)
    : Problem{Roles,
              {},
              {.SegmentBytes = Unplanned.SegmentBytes,
               .MostPeers = Unplanned.MostPeers}},
      Members(Members) {
  if (platform::launch().DeviceCount > 1)
    findHosts();
}

/// To the planner, each device is a host.
void Arguments::findHosts() {
  const abi::Device *Current = nullptr;
  for (int Index = 0; Index < Members.size();) {
    const core::Progression Run = Members.runFrom(Index);
    const abi::Device *Device =
        platform::launch().Devices + core::far::deviceOf(Run.First);
    if (Device != Current)
      HostStarts.append(Index);
    Current = Device;
    const int Edge =
        Run.Stride > 0 ? Device[1].FirstRank - 1 : Device->FirstRank;
    Index += Run.Length == 1
                 ? 1
                 : core::min(Run.Length, (Edge - Run.First) / Run.Stride + 1);
  }
  HostStarts.append(Members.size());
  Machine = {HostStarts.begin(), int(HostStarts.size()) - 1};
}

void Arguments::setBlocks(Region::Space In, const Buffer &First,
                          ptrdiff_t Stride) {
  Arrays[In].First = First;
  Arrays[In].Stride = Stride;
  (In == Region::Send ? Send : Receive).Bytes = First.Size;
}

void Arguments::reserveBlocks(Region::Space In, int Count) {
  Arrays[In].Each.reserve(Count);
  Arrays[In].Sizes.reserve(Count);
}

void Arguments::setNeighbours(const core::Vector<int> &Destinations,
                              const core::Vector<int> &Sources) {
  IsVaried = true;
  Purpose = {core::Agenda::Neighbour};
  Send = {.Neighbours = Destinations.begin(),
          .Count = int(Destinations.size())};
  Receive = {.Neighbours = Sources.begin(), .Count = int(Sources.size())};
  reserveBlocks(Region::Send, Send.Count);
  reserveBlocks(Region::Receive, Receive.Count);
}

void Arguments::addBlock(Region::Space In, const Buffer &Block) {
  Arrays[In].Each.append(Block);
  Arrays[In].Sizes.append(Block.Size);
  (In == Region::Send ? Send : Receive).Sizes = Arrays[In].Sizes.begin();
}

void Arguments::describeSide(Region::Space In, const core::Blocks &Given) {
  if (Given.Counts) {
    reserveBlocks(In, Peers.Size);
    for (int Peer = 0; Peer < Peers.Size; ++Peer)
      addBlock(In, Given[Peer]);
  } else if (Given.Type) {
    setBlocks(In, Given.all(1), Given.Count * Given.Type->Extent);
  }
}

void Arguments::describe(const core::Collective &Call, const int *Shares) {
  Root = Call.Root;
  InPlace = Call.InPlace;
  describeSide(Region::Send, Call.Send);
  describeSide(Region::Receive, Call.Receive);
  if (Call.Combine.Type)
    describeReduction(Call, Shares);
  else if (!IsVaried)
    Scale = Receive.Bytes ? Receive.Bytes : Send.Bytes;
}

void Arguments::describeReduction(const core::Collective &Call,
                                  const int *Shares) {
  Combine = Call.Combine;
  const core::Layout &Type = *Combine.Type;
  Scale = core::max(Send.Bytes, Receive.Bytes);
  Unit = core::max<size_t>(Type.Size, 1);
  // Operands keep their order wherever another could change the result.
  Commutes = Combine.Op != core::Operator::Custom &&
             Combine.Basic.First.Kind != core::Number::Real;
  limitSegments(SegmentBytes);
  Send.Bytes = Receive.Bytes;
  for (int Index = 0; Shares && Index < Own.Size; ++Index)
    Arrays[Region::Send].Sizes.append(Shares[Index] * Type.Size);
  Send.Sizes = Arrays[Region::Send].Sizes.begin();
}

void Arguments::limitSegments(size_t Bytes) {
  SegmentBytes = Combine.Type
                     ? core::Scratch::countWithin(Bytes, *Combine.Type) * Unit
                     : Bytes;
}

size_t Arguments::largestBlock() const {
  size_t Largest = core::max(Send.Bytes, Receive.Bytes);
  for (const Array &Blocks : Arrays)
    for (const size_t Size : Blocks.Sizes)
      Largest = core::max(Largest, Size);
  return Largest;
}

void Arguments::forEachLayout(void (&Visit)(const core::Layout *)) const {
  Visit(Combine.Type);
  for (int In = Region::Send; In <= Region::Receive; ++In) {
    Visit(Arrays[In].First.Shape);
    for (const Buffer &Block : Arrays[In].Each)
      Visit(Block.Shape);
  }
}

void Arguments::reserveScratch(size_t Bytes) {
  Buffer &Whole = Arrays[Region::Scratch].First;
  if (Bytes <= Whole.Size)
    return;
  Room.release();
  Whole = Combine.Type ? Buffer::array(Room.array(Bytes / Unit, *Combine.Type),
                                       Bytes / Unit, *Combine.Type)
                       : Room.bytes(Bytes);
}

[[gnu::noinline]] Buffer Arguments::operator[](const Region &Part) const {
  if (Part.Length == 0)
    return {};
  const Array &Blocks = Arrays[Part.In];
  if (!Blocks.Each.empty())
    return Blocks.Each[Part.Block].slice(Part.Offset, Part.Length);
  Buffer Block = Blocks.First;
  Block.Address = Buffer::advance(Block.Address, Part.Block * Blocks.Stride);
  return Block.slice(Part.Offset, Part.Length);
}

char *Arguments::elements(const Buffer &Part) const {
  const core::Layout &Type = *Combine.Type;
  return Part.Shape ? core::elementAt(Part.Address, Part.Start / Unit, Type)
                    : Buffer::advance(Part.Address, -Type.TrueLower);
}

} // namespace mpi2gpu::plan
