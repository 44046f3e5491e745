// Moves, special registers, and conversions between state spaces.

#include "Simulator/Instructions/Handlers.h"

#include <algorithm>
#include <chrono>

namespace mpi2gpu::sim {
namespace {

Word same(Word A) { return A; }
Word difference(Word A, Word B) { return A - B; }
bool isWithin(Word At, Word Start, Word Size) { return At - Start < Size; }

enum Axis : uint32_t { X, Y, Z };

Word sizeAlong(Extent Whole, uint32_t Along) {
  return Along == X ? Whole.X : Along == Y ? Whole.Y : Whole.Z;
}

Word coordinate(uint32_t Index, Extent Whole, uint32_t Along) {
  if (Along == X)
    return Index < Whole.X ? Index : Index % Whole.X;
  return Along == Y ? Index / Whole.X % Whole.Y : Index / Whole.X / Whole.Y;
}

Word threadIndex(Cursor &C, unsigned Lane, uint32_t Along) {
  return coordinate(C.W.FirstInBlock + Lane, C.G.Launch.Threads, Along);
}
Word blockIndex(Cursor &C, unsigned, uint32_t Along) {
  return coordinate(C.W.Home->Index, C.G.Launch.Blocks, Along);
}
Word blockSize(Cursor &C, unsigned, uint32_t Along) {
  return sizeAlong(C.G.Launch.Threads, Along);
}
Word gridSize(Cursor &C, unsigned, uint32_t Along) {
  return sizeAlong(C.G.Launch.Blocks, Along);
}
Word laneIndex(Cursor &, unsigned Lane, uint32_t) { return Lane; }
Word warpIndex(Cursor &C, unsigned, uint32_t) {
  return C.W.FirstInBlock / WarpSize;
}
Word multiprocessor(Cursor &C, unsigned, uint32_t) {
  return C.W.Home->Index % model::Multiprocessors;
}
Word activeLanes(Cursor &C, unsigned, uint32_t) { return C.Lanes; }
Word sharedWindow(Cursor &C, unsigned, uint32_t) {
  return address::sharedBase(C.W.Home->Number);
}

enum LaneSet : uint32_t { Below = 1, Itself = 2, Above = 4 };

Word lanesAround(Cursor &, unsigned Lane, uint32_t Sets) {
  LaneMask Lower = maskOf(Lane) - 1;
  return (Sets & Below ? Lower : 0) | (Sets & Itself ? maskOf(Lane) : 0) |
         (Sets & Above ? ~Lower << 1 : 0);
}

/// The simulator has no time of its own, so every clock is the host's.
Word hostTime(Cursor &C, unsigned Lane, uint32_t) {
  C.G.Waiters.noteClock(C.thread(Lane));
  return std::chrono::nanoseconds(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

template <bool Many, auto Read>
void readSpecial(const Instruction *I, Word *Frame, Cursor &C) {
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    Column[I->Destination] = Read(C, Lane, I->Option);
  });
  MPI2GPU_RUN_NEXT();
}

template <auto Read>
constexpr Operation Special = MPI2GPU_HANDLERS(readSpecial, Read);

struct SpecialRegister {
  std::string_view Name;
  Operation Read;
  uint32_t Detail = 0;
};

constexpr SpecialRegister SpecialRegisters[] = {
    {"%tid.x", Special<threadIndex>, X},
    {"%tid.y", Special<threadIndex>, Y},
    {"%tid.z", Special<threadIndex>, Z},
    {"%ctaid.x", Special<blockIndex>, X},
    {"%ctaid.y", Special<blockIndex>, Y},
    {"%ctaid.z", Special<blockIndex>, Z},
    {"%ntid.x", Special<blockSize>, X},
    {"%ntid.y", Special<blockSize>, Y},
    {"%ntid.z", Special<blockSize>, Z},
    {"%nctaid.x", Special<gridSize>, X},
    {"%nctaid.y", Special<gridSize>, Y},
    {"%nctaid.z", Special<gridSize>, Z},
    {"%laneid", Special<laneIndex>},
    {"%warpid", Special<warpIndex>},
    {"%smid", Special<multiprocessor>},
    {"%lanemask_eq", Special<lanesAround>, Itself},
    {"%lanemask_lt", Special<lanesAround>, Below},
    {"%lanemask_le", Special<lanesAround>, Below | Itself},
    {"%lanemask_gt", Special<lanesAround>, Above},
    {"%lanemask_ge", Special<lanesAround>, Above | Itself},
    {"%globaltimer", Special<hostTime>},
    {"%clock", Special<hostTime>},
    {"%clock64", Special<hostTime>},
};

/// Parses `{a, b}` or `{a, b, c, d}`, after its brace.
template <typename Parser> auto parseParts(Decoder &D, Parser ParseOne) {
  std::vector<decltype(ParseOne())> Parts;
  while (!D.Tokens.accept("}"))
    Parts.push_back(ParseOne());
  if (Parts.size() != 2 && Parts.size() != 4)
    D.Tokens.fail("a vector has two or four elements");
  D.skipComma();
  return Parts;
}

void decodeMove(Decoder &D, Mnemonic &M) {
  Type T = M.takeType();
  if (D.Tokens.accept("{")) {
    auto Parts = parseParts(D, [&] { return D.destination(); });
    Register Whole = D.compute(Move, D.source(T));
    unsigned Bits = T.bits() / Parts.size();
    for (size_t Index = 0; Index != Parts.size(); ++Index)
      D.emit(ShiftAndMask, Parts[Index], Whole, constant(Index * Bits),
             constant(lowBits(Bits)));
    return;
  }
  Register To = D.destination();
  if (!D.Tokens.accept("{"))
    return D.copy(To, D.source(T));

  auto Parts = parseParts(D, [&] { return D.source(U64); });
  unsigned Bits = T.bits() / Parts.size();
  Operand Whole = Parts[0];
  for (size_t Index = 1; Index != Parts.size(); ++Index)
    Whole = D.compute(InsertBits, Whole, Parts[Index],
                      constant(lowBits(Bits) << Index * Bits));
  D.copy(To, Whole);
}

void decodeActiveMask(Decoder &D, Mnemonic &M) {
  M.require(M.takeIntegerType().Bytes == 4);
  D.emit(Special<activeLanes>, D.destination());
}

void decodeConvertAddress(Decoder &D, Mnemonic &M) {
  Space In = M.takeSpace();
  M.require(In != Space::Generic && M.takeType() == U64);
  Operands Parsed = D.operands(U64, 1);
  D.emit(M.take("to") ? Vectorised<difference> : Add, Parsed.To, Parsed.A,
         windowOf(D, In));
}

void decodeIsInSpace(Decoder &D, Mnemonic &M) {
  Space In = M.takeSpace();
  M.require(In != Space::Generic && In != Space::Param);
  Operands Parsed = D.operands(U64, 1);
  auto Within = [&](Word Start, Word Size) {
    return D.compute(Lanewise<isWithin>, Parsed.A, constant(Start),
                     constant(Size));
  };
  Register IsLocal = Within(address::LocalWindows, address::AllWindowsBytes);
  Register IsShared = Within(address::SharedWindows, address::AllWindowsBytes);
  Register IsConst =
      Within(D.Module.Output.Constants.Address, model::ConstantBytes);
  Operand IsGlobal =
      negated(D.compute(Or, D.compute(Or, IsLocal, IsShared), IsConst));
  D.emit(Move, Parsed.To,
         In == Space::Global  ? IsGlobal
         : In == Space::Local ? IsLocal
         : In == Space::Const ? IsConst
                              : IsShared);
}

constexpr Opcode Opcodes[] = {
    {"activemask", decodeActiveMask},
    {"cvta", decodeConvertAddress},
    {"isspacep", decodeIsInSpace},
    {"mov", decodeMove},
};

} // namespace

const Family MoveOpcodes = Opcodes;
const Operation Move = Vectorised<same>;

std::optional<Operand> readSpecialRegister(Decoder &D, std::string_view Name) {
  if (Name == "WARP_SZ")
    return constant(WarpSize);
  if (!Name.starts_with('%'))
    return std::nullopt;
  if (Name == "%nsmid")
    return constant(model::Multiprocessors);
  const auto *Found =
      std::ranges::find(SpecialRegisters, Name, &SpecialRegister::Name);
  if (Found == std::end(SpecialRegisters))
    return std::nullopt;
  return D.compute(Found->Read, {}, {}, {}, Found->Detail);
}

/// Global and local addresses are generic already, so that an access with the
/// wrong state space can be recognised.
Operand windowOf(Decoder &D, Space In) {
  if (In == Space::Shared)
    return D.compute(Special<sharedWindow>, {});
  return constant(In == Space::Const ? D.Module.Output.Constants.Address : 0);
}

} // namespace mpi2gpu::sim
