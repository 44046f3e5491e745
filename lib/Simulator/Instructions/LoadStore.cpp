// Loads and stores. A vector is accessed an element at a time, as the memory
// model allows, and must be aligned as a whole.

#include "Simulator/Instructions/MemoryOperands.h"

#include <algorithm>
#include <cstring>

namespace mpi2gpu::sim {
namespace {

/// Moves a value between a lane's register and memory.
template <typename T, bool Stores>
[[gnu::always_inline]] inline void transfer(const Instruction &I, Word *Column,
                                            char *Stored, Word Pattern) {
  T Value;
  if constexpr (Stores) {
    Value = static_cast<T>(I.source(1, Column) ^ Pattern);
    std::memcpy(Stored, &Value, sizeof Value);
  } else {
    std::memcpy(&Value, Stored, sizeof Value);
    Column[I.Destination] = toWord(static_cast<T>(Value ^ Pattern));
  }
}

/// Makes a weak access with every check, or faults.
template <bool Many, typename T, bool Stores>
[[gnu::noinline]] void accessChecked(const Instruction *I, Word *Frame,
                                     Cursor &C) {
  countSectors<Many>(I, Frame, C);
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    Location Found = locate(C, I, Lane, I->source(0, Column));
    transfer<T, Stores>(*I, Column, Found.Stored, Found.Pattern);
  });
  MPI2GPU_RUN_NEXT();
}

/// The fast path for lanes that all stay in the live part of their own stacks.
template <bool Many, typename T, bool Stores>
void accessLocal(const Instruction *I, Word *Frame, Cursor &C) {
  auto How = I->option<Access>();
  bool IsValid = How.In != Space::Global;
  forEachLane<Many>(Frame, C, [&](const Word *Column, unsigned Lane) {
    Word At = I->source(0, Column);
    IsValid &= At >= Column[StackPointerRow * RowPitch] &&
               At < address::stackTop(C.thread(Lane)) &&
               !(At & How.AlignmentMask);
  });
  if (!IsValid) [[unlikely]]
    [[clang::musttail]] return accessChecked<Many, T, Stores>(I, Frame, C);
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    transfer<T, Stores>(*I, Column,
                        C.G.stackByte(C.thread(Lane), I->source(0, Column)), 0);
  });
  MPI2GPU_RUN_NEXT();
}

/// The fast path for lanes that all stay in one allocation.
template <bool Many, typename T, bool Stores>
void accessGlobal(const Instruction *I, Word *Frame, Cursor &C) {
  auto How = I->option<Access>();
  Word First = I->source(0, Many ? Frame + C.Leader : Frame);
  const Region &In = C.Global.candidate(First);
  Word Start = In.Start, Size = Stores ? In.FreelyWritable : In.Size;
  bool IsValid = true;
  forEachLane<Many>(Frame, C, [&](const Word *Column, unsigned) {
    Word At = I->source(0, Column);
    IsValid &= At - Start < Size && !(At & How.AlignmentMask);
  });
  if (!IsValid) [[unlikely]]
    [[clang::musttail]] return accessLocal<Many, T, Stores>(I, Frame, C);

  char *Content = In.Content.data();
  Word Pattern = In.Pattern;
  const Instruction Copy = *I;
  if constexpr (Many)
    countSectors<Many>(I, Frame, C);
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned) {
    transfer<T, Stores>(Copy, Column,
                        Content + (Copy.source(0, Column) - Start), Pattern);
  });
  if constexpr (!Many)
    countLaneAccess(How, C);
  MPI2GPU_RUN_NEXT();
}

/// Lanes can stop after a strong access, so that schedules differ where it
/// matters.
template <bool Many>
void accessStrongly(const Instruction *I, Word *Frame, Cursor &C) {
  auto How = I->option<Access>();
  countSectors<Many>(I, Frame, C);
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    Word At = I->source(0, Column);
    Location Found = locate(C, I, Lane, At);
    if (How.writes())
      storeAndWake(C, Lane, Found, How.Bytes, I->source(1, Column));
    else
      Column[I->Destination] = loadAndLog(C, Lane, At, Found, How.Bytes);
  });
  MPI2GPU_GO_TO(I + 1);
}

template <typename T, bool Stores>
Operation weakAccess(Access How, bool ChecksRaces) {
  if (How.In == Space::Shared || How.Does == Access::FrozenLoad)
    return MPI2GPU_HANDLERS(accessChecked, T, Stores);
  // The race detector sees only what is fully checked.
  if (How.In == Space::Local || ChecksRaces)
    return MPI2GPU_HANDLERS(accessLocal, T, Stores);
  return MPI2GPU_HANDLERS(accessGlobal, T, Stores);
}

template <typename T>
Operation weakAccessOf(Access How, bool IsSigned, bool ChecksRaces) {
  if (How.writes())
    return weakAccess<T, true>(How, ChecksRaces);
  if constexpr (sizeof(T) < sizeof(Word))
    if (IsSigned)
      return weakAccess<std::make_signed_t<T>, false>(How, ChecksRaces);
  return weakAccess<T, false>(How, ChecksRaces);
}

void emitAccess(Decoder &D, Access How, Type T, Register To, Operand At,
                Operand Value) {
  auto Option = std::bit_cast<uint32_t>(How);
  if (How.isStrong()) {
    D.emitStop(MPI2GPU_HANDLERS(accessStrongly), To, At, Value, {}, Option);
    if (!How.writes() && T.isSigned())
      D.emit(extend(T), To, To);
    return;
  }
  auto *Choose = T.Bytes == 8   ? weakAccessOf<uint64_t>
                 : T.Bytes == 4 ? weakAccessOf<uint32_t>
                 : T.Bytes == 2 ? weakAccessOf<uint16_t>
                                : weakAccessOf<uint8_t>;
  D.emit(Choose(How, T.isSigned(), D.Module.Output.ChecksRaces), To, At, Value,
         {}, Option);
}

Access::Kind takeKind(Mnemonic &M, Space In, bool Stores, Ordering &Order) {
  bool IsVolatile = M.take("volatile");
  Order.Releases = !IsVolatile && Stores && M.take("release");
  Order.Acquires = !IsVolatile && !Stores && M.take("acquire");
  bool IsStrong =
      Order.Releases || Order.Acquires || (!IsVolatile && M.take("relaxed"));
  if (IsVolatile || IsStrong) {
    std::optional<Scope> Within = IsVolatile ? Scope::System : takeScope(M);
    if (!Within)
      M.reject();
    Order.Within = *Within;
    if (In != Space::Generic && In != Space::Global && In != Space::Shared)
      M.forbid("only global and shared memory have strong accesses");
    if (Stores)
      return IsStrong ? Access::StrongStore : Access::VolatileStore;
    return IsStrong ? Access::StrongLoad : Access::VolatileLoad;
  }
  M.take("weak");
  // Cache operators are hints.
  M.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  if (Stores && In == Space::Const)
    M.forbid("constant memory is read-only");
  if (Stores)
    return Access::Store;
  return M.name() == "ldu" || (In == Space::Global && M.take("nc"))
             ? Access::FrozenLoad
             : Access::Load;
}

/// A load or a store of one value or a vector.
class Transfer {
public:
  Transfer(Decoder &D, Mnemonic &M)
      : D(D), In(M.takeSpace()), Does(takeKind(M, In, M.name() == "st", Order)),
        T(M.takeType()), Count(1 << M.takeAny({"", "v2", "v4"}).value_or(0)) {
    M.require(T != Pred && T.Bytes * Count <= LargestVectorBytes);
    M.requireAllTaken();
  }

  void decodeLoad() {
    Register To[4];
    parseElements([&](unsigned Index) { To[Index] = D.destination(); });
    parseAddress();
    // An element may overwrite the register that the address is in.
    if (!Named && std::any_of(To, To + Count - 1, [&](Register Each) {
          return Each.Number == At.Base.Number;
        }))
      At = D.compute(Move, At);
    for (unsigned Index = 0; Index != Count; ++Index)
      Named ? loadParameter(Index, To[Index]) : access(Index, To[Index], {});
  }

  void decodeStore() {
    parseAddress();
    Operand Values[4];
    parseElements([&](unsigned Index) { Values[Index] = D.source(T); });
    for (unsigned Index = 0; Index != Count; ++Index)
      Named ? storeParameter(Index, Values[Index])
            : access(Index, {}, Values[Index]);
  }

private:
  static constexpr unsigned LargestVectorBytes = 16;

  template <typename Parser> void parseElements(Parser ParseOne) {
    if (Count == 1)
      return ParseOne(0);
    D.Tokens.expect("{");
    for (unsigned Index = 0; Index != Count; ++Index)
      ParseOne(Index);
    D.Tokens.expect("}");
    D.skipComma();
  }

  void parseAddress() {
    D.Tokens.expect("[");
    if (In == Space::Param) {
      if (auto Found = D.parameterAddress()) {
        std::tie(Named, Offset) = *Found;
        // LLVM widens loads into the padding after an aligned parameter.
        Word Needed = Does == Access::Store ? Count * T.Bytes : 1;
        if (Offset % T.Bytes || Offset > Named->Bytes ||
            Offset + Needed > Named->Bytes)
          D.Tokens.fail("the access does not fit its parameter");
        return;
      }
      // A parameter whose address is taken has been copied to the stack.
      In = Space::Local;
    }
    At = genericAddress(D, In);
  }

  void access(unsigned Index, Register To, Operand Value) {
    auto Mask = static_cast<uint8_t>(T.Bytes * (Index ? 1 : Count) - 1);
    Access How{Mask, T.Bytes, !Index && In != Space::Const, In, Does, Order};
    emitAccess(D, How, T, To, At + Index * T.Bytes, Value);
  }

  /// The register that holds an element of the parameter, and its first bit.
  std::pair<Register, unsigned> partOfParameter(unsigned Index) const {
    uint32_t Byte = Offset + Index * T.Bytes;
    return {{Named->First.Number + Byte / 8}, Byte % 8 * 8};
  }

  void loadParameter(unsigned Index, Register To) {
    if (Offset + Index * T.Bytes >= Named->Bytes)
      return D.emit(extend(T), To, constant(model::Poison32));
    auto [Holder, Shift] = partOfParameter(Index);
    if (Shift)
      Holder = D.compute(ShiftAndMask, Holder, constant(Shift),
                         constant(lowBits(T.bits())));
    D.emit(extend(T), To, Holder);
  }

  void storeParameter(unsigned Index, Operand Value) {
    auto [Holder, Shift] = partOfParameter(Index);
    if (T.Bytes == sizeof(Word) || T.Bytes == Named->Bytes)
      D.emit(Move, Holder, Value);
    else
      D.emit(InsertBits, Holder, Holder, Value,
             constant(lowBits(T.bits()) << Shift));
  }

  Decoder &D;
  Space In;
  Ordering Order;
  Access::Kind Does;
  Type T;
  unsigned Count;
  /// The address is `Offset` in the parameter `Named`, or else `At`.
  std::optional<Parameter> Named;
  Word Offset = 0;
  Operand At;
};

void decodeLoad(Decoder &D, Mnemonic &M) { Transfer(D, M).decodeLoad(); }
void decodeStore(Decoder &D, Mnemonic &M) { Transfer(D, M).decodeStore(); }

constexpr Opcode Opcodes[] = {
    {"ld", decodeLoad},
    {"ldu", decodeLoad},
    {"st", decodeStore},
};

} // namespace

const Family LoadStoreOpcodes = Opcodes;

void emitLocalStore(Decoder &D, Operand At, Operand Value) {
  Access How{sizeof(Word) - 1, sizeof(Word), false, Space::Local,
             Access::Store};
  emitAccess(D, How, U64, {}, At, Value);
}

} // namespace mpi2gpu::sim
