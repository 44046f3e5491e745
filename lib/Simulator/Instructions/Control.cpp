// Branches, calls, and the hardware stack. Lanes that part ways return to the
// grid, which chooses which of them go on first.

#include "Simulator/Instructions/Handlers.h"

#include <cinttypes>
#include <cstring>

namespace mpi2gpu::sim {
namespace {

const Instruction *targetOf(const Instruction *I) {
  return I + I->option<int32_t>();
}

template <bool Many> void jump(const Instruction *I, Word *Frame, Cursor &C) {
  MPI2GPU_GO_TO(targetOf(I));
}

template <bool Many, bool MustBeUniform>
void jumpIf(const Instruction *I, Word *Frame, Cursor &C) {
  LaneMask Taken = 0;
  forEachLane<Many>(Frame, C, [&](const Word *Column, unsigned Lane) {
    Taken |= (I->source(0, Column) & 1) << (Many ? Lane : 0);
  });
  // Two separate jumps let the host predict which way the program goes.
  if (!Taken) {
    MPI2GPU_GO_TO(I + 1);
  }
  if (!Many || Taken == C.Lanes) {
    MPI2GPU_GO_TO(targetOf(I));
  }
  if constexpr (MustBeUniform)
    C.fault(I, firstOf(Taken), Result::IllegalInstruction,
            format("lanes %#x of the warp take a bra.uni, and lanes %#x do not",
                   Taken, C.Lanes & ~Taken));
  C.Budget -= I->Count;
  C.suspend(Taken, targetOf(I));
  C.suspend(C.Lanes & ~Taken, I + 1);
}

[[noreturn, gnu::noinline]] void faultBeyondTable(const Instruction *I,
                                                  unsigned Lane, Cursor &C,
                                                  uint32_t Index) {
  C.fault(I, Lane, Result::InvalidPc,
          format("brx.idx to target %u of %u", Index, I->Option));
}

/// The table is the jumps that follow.
template <bool Many>
void jumpByTable(const Instruction *I, Word *Frame, Cursor &C) {
  const Instruction *Next = nullptr;
  forEachLane<Many>(Frame, C, [&](const Word *Column, unsigned Lane) {
    auto Index = fromWord<uint32_t>(I->source(0, Column));
    if (Index >= I->Option)
      faultBeyondTable(I, Lane, C, Index);
    Next = I + 1 + Index;
    if (Many)
      C.suspend(maskOf(Lane), Next);
  });
  if (!Many) {
    MPI2GPU_GO_TO(Next);
  }
  C.Budget -= I->Count;
}

[[noreturn, gnu::noinline]] void faultOverflow(const Instruction *I,
                                               unsigned Lane, Cursor &C) {
  C.fault(I, Lane, Result::HardwareStackError,
          format("overflow of the hardware stack, whose size is %zu bytes",
                 C.G.Launch.StackBytes));
}

[[gnu::noinline]] const Function &findCallee(const Instruction *I, Word Pointer,
                                             unsigned Lane, Cursor &C) {
  const Program &Code = *C.G.Launch.Code;
  const Function *Callee = Code.functionAt(Pointer);
  if (!Callee)
    C.fault(I, Lane, Result::InvalidPc,
            format("call of 0x%" PRIx64
                   ", which is not a function of this device",
                   Pointer));
  const Signature &Expected = Code.Calls[I->Option].Type;
  if (Callee->Type != Expected)
    C.fault(I, Lane, Result::IllegalInstruction,
            format("call of '%s' through a pointer of type %s, but its type is "
                   "%s",
                   Callee->Name.c_str(), Expected.describe().c_str(),
                   Callee->Type.describe().c_str()));
  return *Callee;
}

/// Makes a lane's frame for a call. The warp's registers may move.
[[gnu::always_inline]] inline void enter(const Instruction *I,
                                         const CallSite &Call,
                                         const Function &Callee, unsigned Lane,
                                         Cursor &C) {
  std::vector<Word> &Registers = C.W.Registers;
  size_t End = C.Frame + Call.FrameWords + Callee.FrameRows * RowPitch;
  if (Registers.size() < End) [[unlikely]]
    Registers.resize(End);
  const Word *Caller = &Registers[C.Frame + Lane];
  Word *Column = &Registers[C.Frame + Lane + Call.FrameWords];
  if (!C.G.pushFrame(Column, Callee, Caller[StackPointerRow * RowPitch],
                     C.thread(Lane)))
    faultOverflow(I, Lane, C);
  Column[CallerRow * RowPitch] = reinterpret_cast<Word>(I);
  Column += (HeaderRows + Call.Results.size()) * RowPitch;
  for (uint32_t Argument : Call.Arguments) {
    *Column = Caller[Argument];
    Column += RowPitch;
  }
}

template <bool Many> void call(const Instruction *I, Word *Frame, Cursor &C) {
  const CallSite &Call = C.G.Launch.Code->Calls[I->Option];
  const Function *Callee = Call.Callee;
  for (unsigned Lane : LanesOf{Many ? C.Lanes : maskOf(C.Leader)}) {
    if (!Call.Callee)
      Callee =
          &findCallee(I, I->source(0, &C.W.Registers[C.Frame + Lane]), Lane, C);
    enter(I, Call, *Callee, Lane, C);
    if (Many)
      C.W.Places[Lane] = {Callee->Code.data(), C.Frame + Call.FrameWords};
  }
  if (Many && !Call.Callee) {
    C.Budget -= I->Count;
    return;
  }
  C.moveTo(C.Frame + Call.FrameWords);
  Frame = &C.W.Registers[C.Frame + (Many ? 0 : C.Leader)];
  MPI2GPU_GO_TO(Callee->Code.data());
}

template <bool Many>
void returnToCaller(const Instruction *I, Word *Frame, Cursor &C) {
  const Instruction *Site = nullptr;
  bool IsUniform = true;
  size_t CallersFrame = 0;
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    const auto *Its =
        reinterpret_cast<const Instruction *>(Column[CallerRow * RowPitch]);
    IsUniform &= !Site || Site == Its;
    Site = Its;
    const CallSite &Call = C.G.Launch.Code->Calls[Site->Option];
    Word *Caller = Column - Call.FrameWords;
    Column += HeaderRows * RowPitch;
    for (uint32_t Result : Call.Results) {
      Caller[Result] = *Column;
      Column += RowPitch;
    }
    CallersFrame = C.Frame - Call.FrameWords;
    if (Many)
      C.W.Places[Lane] = {Site + 1, CallersFrame};
  });
  if (!IsUniform) {
    C.Budget -= I->Count;
    return;
  }
  Frame -= C.Frame - CallersFrame;
  C.moveTo(CallersFrame);
  MPI2GPU_GO_TO(Site + 1);
}

void exitThreads(const Instruction *I, Word *, Cursor &C) {
  C.Budget -= I->Count;
  C.G.exit(C.W, C.Lanes);
}

void trap(const Instruction *I, Word *, Cursor &C) {
  C.fault(I, C.Leader, Result::LaunchFailed, "trap");
}

template <bool Many>
void allocateOnStack(const Instruction *I, Word *Frame, Cursor &C) {
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    Word &Pointer = Column[StackPointerRow * RowPitch];
    Word Size = I->source(0, Column), Alignment = I->Option;
    Word Start = (Pointer - Size) & ~(Alignment - 1);
    size_t Limit = C.G.Launch.StackBytes;
    if (Size > Limit || address::stackTop(C.thread(Lane)) - Start > Limit)
      faultOverflow(I, Lane, C);
    std::memset(C.G.stackByte(C.thread(Lane), Start), model::Poison, Size);
    Column[I->Destination] = Pointer = Start;
  });
  MPI2GPU_RUN_NEXT();
}

template <bool Many>
void restoreStack(const Instruction *I, Word *Frame, Cursor &C) {
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    Word &Pointer = Column[StackPointerRow * RowPitch];
    Word Saved = I->source(0, Column);
    if (Saved < Pointer || Saved > Column[LocalsRow * RowPitch])
      C.fault(I, Lane, Result::HardwareStackError,
              "stackrestore of a value that stacksave did not give");
    Pointer = Saved;
  });
  MPI2GPU_RUN_NEXT();
}

void decodeBranch(Decoder &D, Mnemonic &M) {
  bool IsUniform = M.take("uni");
  std::optional<Operand> Guard = D.takeGuard();
  if (!Guard)
    D.emitBranch(Jump, D.label());
  else
    D.emitBranch(IsUniform ? MPI2GPU_HANDLERS(jumpIf, true) : JumpIf, D.label(),
                 *Guard);
}

void decodeBranchByTable(Decoder &D, Mnemonic &M) {
  M.require(M.take("idx"));
  M.take("uni");
  Operand Index = D.source(U32);
  const std::vector<Label> &Targets = D.branchTargets();
  D.emitStop(MPI2GPU_HANDLERS(jumpByTable), {}, Index, {}, {}, Targets.size());
  for (Label Target : Targets)
    D.emitBranch(Jump, Target);
}

/// Parses `(a, b)`, if it is there.
void parseCallParameters(Decoder &D, std::vector<uint32_t> &Sizes,
                         std::vector<uint32_t> &Registers) {
  if (!D.Tokens.accept("("))
    return;
  while (!D.Tokens.accept(")")) {
    Parameter Each = D.parameter();
    Sizes.push_back(Each.Bytes);
    for (uint32_t Row = 0; Row != rowsFor(Each.Bytes); ++Row)
      Registers.push_back(Each.First.Number + Row);
  }
  D.skipComma();
}

void decodeCall(Decoder &D, Mnemonic &M) {
  M.take("uni");
  CallSite Call{};
  Operand Pointer;
  parseCallParameters(D, Call.Type.Results, Call.Results);
  if (D.atRegister()) {
    Pointer = D.source(U64);
  } else {
    Call.Callee = &D.Module.useFunction(D.Tokens.take());
    D.skipComma();
  }
  parseCallParameters(D, Call.Type.Parameters, Call.Arguments);
  const Signature &Declared = Call.Callee ? Call.Callee->Type : D.prototype();
  if (Call.Type != Declared)
    D.Tokens.fail("the call is of type " + Call.Type.describe() +
                  ", but the function's is " + Declared.describe());
  std::vector<CallSite> &Calls = D.Module.Output.Calls;
  D.emitCall(MPI2GPU_HANDLERS(call), Pointer, Calls.size());
  Calls.push_back(std::move(Call));
}

void decodeReturn(Decoder &D, Mnemonic &M) {
  M.take("uni");
  emitReturn(D);
}

void decodeExit(Decoder &D, Mnemonic &) {
  D.emitStop({exitThreads, exitThreads});
}

void decodeTrap(Decoder &D, Mnemonic &) { D.emitStop({trap, trap}); }

void decodeAllocate(Decoder &D, Mnemonic &M) {
  M.require(M.takeType() == U64);
  Operands Parsed = D.operands(U64, 1);
  Word Alignment = D.hasOperand() ? D.Tokens.takeInteger() : sizeof(Word);
  if (!std::has_single_bit(Alignment) || Alignment > address::WindowBytes)
    D.Tokens.fail("bad alignment");
  D.emit(MPI2GPU_HANDLERS(allocateOnStack), Parsed.To, Parsed.A, {}, {},
         Alignment);
}

void decodeStackSave(Decoder &D, Mnemonic &M) {
  M.require(M.takeType() == U64);
  D.emit(Move, D.destination(), Register{StackPointerRow});
}

void decodeStackRestore(Decoder &D, Mnemonic &M) {
  M.require(M.takeType() == U64);
  D.emit(MPI2GPU_HANDLERS(restoreStack), {}, D.source(U64));
}

constexpr Opcode Opcodes[] = {
    {"alloca", decodeAllocate},     {"bra", decodeBranch},
    {"brkpt", decodeTrap},          {"brx", decodeBranchByTable},
    {"call", decodeCall},           {"exit", decodeExit},
    {"ret", decodeReturn},          {"stackrestore", decodeStackRestore},
    {"stacksave", decodeStackSave}, {"trap", decodeTrap},
};

} // namespace

const Family ControlOpcodes = Opcodes;
const Operation Jump = MPI2GPU_HANDLERS(jump);
const Operation JumpIf = MPI2GPU_HANDLERS(jumpIf, false);

void emitReturn(Decoder &D) {
  D.emitStop(D.function().IsKernel ? Operation{exitThreads, exitThreads}
                                   : MPI2GPU_HANDLERS(returnToCaller));
}

} // namespace mpi2gpu::sim
