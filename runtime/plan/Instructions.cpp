// The part of linking that writes the instructions.

#include "plan/Linker.h"

namespace mpi2gpu::plan {

void Linker::emit(Instruction::Code Kind, void *To, size_t Size) {
  Made.Code.append({.Kind = Kind, .To = To, .Size = Size});
}

void Linker::emitCopy(const Buffer &To, const Buffer &From, uint32_t Shift,
                      bool Stages) {
  Task.Fit.note(From.Size, To.Size);
  const size_t Size = core::min(To.Size, From.Size);
  if (Size == 0)
    return;
  if (To.Shape || From.Shape) {
    Made.Code.append(
        {.Kind = Stages ? Instruction::StageShaped : Instruction::CopyShaped,
         .Shift = Shift,
         .Size = Made.Shaped.size()});
    Made.Shaped.append(To);
    Made.Shaped.append(From);
    return;
  }
  const Instruction::Code Kind =
      Stages ? Instruction::Stage : Instruction::Copy;
  Instruction *Last = Made.Code.empty() ? nullptr : &Made.Code.back();
  if (Stages && Last && Last->Kind == Kind &&
      Buffer::advance(Last->To, Last->Size) == To.Address &&
      Last->From + Last->Size == From.Address)
    Last->Size += Size;
  else
    Made.Code.append({.Kind = Kind,
                      .Shift = Shift,
                      .To = To.Address,
                      .From = From.Address,
                      .Size = Size});
}

void Linker::emitAwait(int Index) {
  if (Front->gates()[Index].Expected == 0)
    return;
  Gate *Door = &(IsLockstep ? Common : Front)->gates()[Index];
  if (IsLockstep)
    emit(Instruction::SignalAll, Door);
  emit(Instruction::Await, Door);
}

bool Linker::needsMessage(const Link &Edge) const {
  return Edge.hasPeer() && !Edge.IsNear &&
         (!Task.IsVaried || Edge.Mine.Data.Size || Edge.Theirs.Data.Size);
}

void Linker::emitTransfer(Link &Edge, const Buffer &Data) {
  Edge.Message = NextTransfer++;
  Edge.Message->Data = Data;
  emit(Edge.reads() ? Instruction::Receive : Instruction::Send, Edge.Message,
       Task.Members[Edge.Peer]);
}

void Linker::compilePut(Link &Put) {
  if (needsMessage(Put))
    emitTransfer(Put, Put.Mine.Data);
  if (Put.IsStaged && !Put.IsRepeated)
    emitCopy(Put.Mine.Data, Task[Put.From], Put.Mine.Shift, /*Stages=*/true);
  if (Put.IsNear && !IsLockstep)
    emit(Instruction::Signal, &Put.Theirs.Front->gates()[Put.Theirs.Gate]);
}

void Linker::compileAssignment(const Link &Next) {
  const Buffer To = Task[Next.To];
  Buffer Operand = Next.reads() ? Next.Theirs.Data : Task[Next.From];
  const uint32_t Shift = Next.Theirs.Shift;
  Task.Fit.note(Operand.Size, To.Size);
  if (Next.Message) {
    emit(Instruction::Finish, Next.Message);
    Operand = Next.Message->Data;
  }
  if (Next.Kind == Step::Copy || Next.Kind == Step::Get) {
    if (!Next.Message)
      emitCopy(To, Operand, Shift);
    return;
  }
  if (Next.Kind == Step::Fold && Next.To != Next.From)
    emitCopy(To, Task[Next.From]);
  if (const size_t Size = core::min(To.Size, Operand.Size))
    Made.Code.append({.Kind = Instruction::Reduce,
                      .Shift = Shift,
                      .To = Task.elements(To),
                      .From = Task.elements(Operand),
                      .Size = Size / Task.Unit});
}

/// For a read that follows another step of its batch. Nothing there has touched
/// a get's target, and two reductions give an element to the same thread.
static bool mayJoin(const Instruction &Before, const Instruction &Read) {
  return Read.Kind == Before.Kind &&
         (Read.Kind == Instruction::Copy ||
          (Read.To == Before.To && Read.Size == Before.Size));
}

/// Returns the step after the batch.
Linker::Link *Linker::compileBatch(Link *First) {
  Region Landing{Region::Scratch, 0, scratchBytes(), 0};
  Link *End = First;
  for (; !End->endsBatch(); ++End) {
    if (!needsMessage(*End))
      continue;
    if (End->Kind == Step::Fold)
      Landing = Landing.slice(Landing.Length, End->To.Length);
    emitTransfer(*End, Task[End->Kind == Step::Fold ? Landing : End->To]);
  }
  emitAwait(First->Gate);
  const size_t Begin = Made.Code.size();
  for (const Link *Next = First; Next != End; ++Next) {
    const size_t Before = Made.Code.size();
    compileAssignment(*Next);
    if (Next->reads() && Before > Begin && Made.Code.size() == Before + 1)
      Made.Code.back().Joins = mayJoin(Made.Code[Before - 1], Made.Code.back());
  }
  for (const Link *Next = First; Next != End && !IsLockstep; ++Next)
    if (Next->IsNear && Next->Theirs.Shift == 0)
      emit(Instruction::Signal,
           &Next->Theirs.Front->gates()[Next->Theirs.Gate]);
  return End;
}

/// `First` is the step after the wait before.
void Linker::compileWait(const Link *First, const Link &Wait) {
  for (; First != &Wait; ++First)
    if (First->Kind == Step::Put && First->Message)
      emit(Instruction::Finish, First->Message);
  emitAwait(Wait.Gate);
}

void Linker::compile() {
  size_t Messages = 0;
  for (const Link &Next : Links)
    Messages += needsMessage(Next);
  Made.Transfers.resize(Messages);
  NextTransfer = Made.Transfers.begin();

  for (Link *Next = Links.begin(), *Since = Next; Next != Links.end(); ++Next) {
    if (Next->reads())
      Next = compileBatch(Next);
    if (Next->Kind == Step::Put) {
      compilePut(*Next);
    } else if (Next->Kind == Step::Wait) {
      compileWait(Since, *Next);
      Since = Next + 1;
    } else {
      compileAssignment(*Next);
    }
  }
  emit(Instruction::End, nullptr);
}

} // namespace mpi2gpu::plan
