// The part of linking that involves the other members.

#include "plan/Linker.h"

namespace mpi2gpu::plan {

/// Up to here, a second copy costs less than a second wait.
constexpr size_t LongestStaged = 256;
/// Longer schedules are not searched for a get that answers a put.
constexpr size_t MostSearched = 256;
constexpr size_t Alignment = platform::HeapAlignment;

Linker::Linker(Program &Made, const Algorithm &Method)
    : Made(Made), Task(Made.Task),
      IsLockstep(Method.IsLockstep && Task.Machine.Count == 1 &&
                 Task.Own.Size > 2) {}

void Linker::add(const Step &Next) {
  int &Gate = Next.endsBatch() ? WaitGate : BatchGate;
  if (Gate == None && (Next.endsBatch() || Next.reads()))
    Gate = GateCount++;
  Link Added{Next, Gate};
  Added.IsNear = Added.hasPeer() && platform::isNear(Task.Members[Next.Peer]);
  Links.append(Added);
  if (Next.endsBatch())
    BatchGate = None;
  if (Next.Kind == Step::Wait)
    WaitGate = None;
}

bool Linker::mayStage(const Link &Put) const {
  if (!Put.IsNear || (Task.Combine.Type && !Task.Combine.Type->IsDense))
    return false;
  if (IsLockstep)
    return Task.Scale <= LongestStaged;
  if (Put.From.Length > LongestStaged || Links.size() > MostSearched)
    return false;
  for (const Link &Other : Links)
    if (Other.reads() && Other.Peer == Put.Peer)
      return true;
  return false;
}

void Linker::allocate() {
  size_t Landing = 0, MostLanding = 0;
  uint32_t References = 1;
  for (Link &Next : Links) {
    References += Next.IsNear;
    if (Next.endsBatch())
      Landing = 0;
    if (Next.Kind == Step::Fold && !Next.IsNear)
      MostLanding = core::max(MostLanding, Landing += Next.To.Length);
    if (Next.Kind != Step::Put || !mayStage(Next))
      continue;
    Next.IsStaged = true;
    const Link *Before = &Next == Links.begin() ? nullptr : &Next - 1;
    Next.IsRepeated = Before && Before->IsStaged && Before->From == Next.From;
    if (!Next.IsRepeated)
      StagedBytes += Next.From.Length + Alignment;
  }
  Task.reserveScratch(scratchBytes() + MostLanding);

  StagedBytes = (StagedBytes + sizeof(Gate) - 1) & -sizeof(Gate);
  Front = static_cast<Frontage *>(core::allocateOrAbort(
      sizeof(Frontage) + GateCount * sizeof(Gate) + 2 * StagedBytes,
      alignof(Frontage)));
  Front->References.store(References, core::Relaxed);
  Made.Held.append(Front);
  for (int Index = 0; Index < GateCount; ++Index)
    Front->gates()[Index] = {};
}

void Linker::describeEnds() {
  char *Free = reinterpret_cast<char *>(Front->gates() + GateCount);
  for (Link &Next : Links) {
    if (!Next.hasPeer())
      continue;
    Buffer Data = Task[Next.reads() ? Next.To : Next.From];
    if (Next.IsRepeated) {
      Data = (&Next - 1)->Mine.Data;
    } else if (Next.IsStaged && Data.Size) {
      // As aligned as the original, which also keeps neighbours together.
      Free += (uintptr_t(Data.Address) - uintptr_t(Free)) % Alignment;
      Data = Buffer::bytes(Free, Data.Size);
      Free += Data.Size;
    }
    Next.Mine = {Data, Next.IsStaged ? uint32_t(StagedBytes) : 0, Next.Gate,
                 Front};
    if (!Next.IsNear || Next.IsStaged)
      continue;
    uint32_t &Expected = Front->gates()[Next.Gate].Expected;
    Expected = IsLockstep ? Task.Own.Size : Expected + 1;
  }
}

/// Most notes leave at once, and give their transfer to the next.
void Linker::sendNotes(bool OfReads) {
  for (const Link &Next : Links) {
    if (!Next.hasPeer() || Next.reads() != OfReads)
      continue;
    if (Sends.empty() || !Sends.back()->isDone())
      Sends.append(core::allocateArray<core::Transfer>(1));
    Sends.back()->Label = Made.Line.from(platform::rank());
    Sends.back()->Data = Buffer::of(Next.Mine);
    core::startSend(*Sends.back(), Task.Members[Next.Peer], Task.Purpose);
  }
}

void Linker::receiveNotes(bool ForReads) {
  for (Link &Next : Links) {
    if (!Next.hasPeer() || Next.reads() != ForReads)
      continue;
    core::Transfer Receive;
    Receive.Label = Made.Line.from(Task.Members[Next.Peer]);
    Receive.Data = Buffer::of(Next.Theirs);
    core::startReceive(Receive);
    Receive.wait();
    Task.checkPurpose(Receive);
    if (Next.IsNear)
      Made.Held.append(Next.Theirs.Front);
    if (Next.Peer == 0)
      Common = Next.Theirs.Front;
    // In lockstep, a member's first puts are one for each of the others.
    if (IsLockstep && !ForReads && int(Made.Others.size()) < Task.Own.Size - 1)
      Made.Others.append(Next.Theirs.Owner);
  }
}

/// Copiers know only plain memory, and the predefined operators.
bool Linker::suitsCopiers() const {
  size_t Bytes = 0;
  for (const Link &Next : Links) {
    if ((Next.hasPeer() && !Next.IsNear) || Next.IsStaged ||
        Task[Next.To].Shape || Task[Next.From].Shape || Next.Theirs.Data.Shape)
      return false;
    Bytes += Next.To.Length;
  }
  return !Task.Combine.Apply && platform::isWorthDelegating(Bytes);
}

void Linker::appointRunner() {
  Runner Own{platform::rank(), nullptr};
  if (platform::hasCopyBlocks() && suitsCopiers()) {
    Made.Errand.Share = Program::shareErrand;
    Made.Errand.Then = Program::endErrand;
    Made.Errand.Owner = &Made;
    Own.Errand = &Made.Errand;
  }
  for (int Index = 0; Index < GateCount && !IsLockstep; ++Index) {
    Gate &Door = Front->gates()[Index];
    Door.Owner = Own;
    Door.Expected += Own.Errand && Door.Expected;
  }
  for (Link &Next : Links)
    if (Next.reads())
      Next.Mine.Owner = Own;
}

void Linker::link() {
  allocate();
  describeEnds();
  Common = Front;
  sendNotes(/*OfReads=*/false);
  receiveNotes(/*ForReads=*/true);
  appointRunner();
  sendNotes(/*OfReads=*/true);
  receiveNotes(/*ForReads=*/false);
  for (core::Transfer *Send : Sends) {
    Send->wait();
    platform::release(Send);
  }
  compile();
}

} // namespace mpi2gpu::plan
