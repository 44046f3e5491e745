// A PTX module, decoded for the interpreter.
//
// A warp keeps its registers as a stack of rows, each with one `Word` a lane. A
// call pushes a frame of rows. Every source operand is a row plus a constant,
// so that one form serves for a register (`%r1 + 0`), an immediate (`Zero +
// 4`), an address (`%rd1 + 8`) and a negated predicate (`%p1 + 1`). Only as
// many low bits of a word count as its reader's type has; for a predicate, one.
//
// An instruction is run by its handler, which ends by jumping to the next
// one's. A PTX instruction with several effects becomes several of these.

#ifndef MPI2GPU_SIMULATOR_PROGRAM_H
#define MPI2GPU_SIMULATOR_PROGRAM_H

#include "Simulator/Model.h"

#include <bit>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace mpi2gpu::sim {

struct Cursor;
struct Instruction;

/// Words from a row to the next. With a power of two, a single lane's registers
/// would crowd into a few sets of the host's cache.
constexpr unsigned RowPitch = WarpSize + 8;

/// The first rows of every frame. The function's results follow, then its
/// parameters, then its registers.
enum FrameRow : uint32_t {
  ZeroRow,
  /// The call instruction that made the frame, or null for a kernel.
  CallerRow,
  /// The address of the function's `.local` variables.
  LocalsRow,
  StackPointerRow,
  HeaderRows,
};

using Handler = void (*)(const Instruction *, Word *Frame, Cursor &);

/// The two ways to run an instruction.
struct Operation {
  /// For a single lane. `Frame` points at that lane's word of the first row.
  Handler One;
  /// For the cursor's lanes. `Frame` points at the first row.
  Handler Many;
};

struct alignas(64) Instruction {
  Operation Run;
  Word Addend[3];
  /// Offsets from `Frame`, in words.
  uint32_t Source[3];
  uint32_t Destination;
  /// Whatever else the handler needs. For a branch, the distance to its target.
  uint32_t Option;
  /// If lanes can stop here, the PTX instructions since the last such place.
  uint32_t Count;

  Word source(unsigned Index, const Word *Column) const {
    return Column[Source[Index]] + Addend[Index];
  }
  template <typename T> T option() const { return std::bit_cast<T>(Option); }
};
static_assert(sizeof(Instruction) == 64);

/// Where an instruction came from. `Line` is zero if no `.loc` said.
struct Origin {
  uint32_t PtxLine;
  uint32_t File;
  uint32_t Line;
};

/// The size in bytes of each result and parameter.
struct Signature {
  std::vector<uint32_t> Results;
  std::vector<uint32_t> Parameters;

  bool operator==(const Signature &) const = default;
  std::string describe() const;
};

constexpr uint32_t rowsFor(uint32_t Bytes) {
  return (Bytes + sizeof(Word) - 1) / sizeof(Word);
}

struct Function {
  std::string Name;
  Signature Type;
  Word Address = 0;
  /// The function that `.alias` makes this another name of.
  const Function *Aliasee = nullptr;
  bool IsKernel = false;
  bool IsAddressTaken = false;
  /// The line that first calls it or takes its address.
  uint32_t FirstUse = 0;

  std::vector<Instruction> Code;
  std::vector<Origin> Origins;
  /// Its calls, in `Program::Calls`.
  size_t FirstCall = 0, EndCall = 0;
  uint32_t FrameRows = 0;
  uint32_t LocalBytes = 0;
  uint32_t LocalAlignment = model::StackAlignment;

  /// A kernel's `.maxnreg` and `.maxntid`, or zero.
  unsigned MaxRegisters = 0, PlannedThreads = 0;

  /// Its name, demangled.
  std::string title() const;
  unsigned maxThreads() const {
    return PlannedThreads ? PlannedThreads : model::ThreadsPerBlock;
  }
};

struct CallSite {
  /// Null if the call is through a pointer.
  const Function *Callee;
  Signature Type;
  /// The caller's rows for each word, as offsets like `Instruction::Source`.
  std::vector<uint32_t> Results;
  std::vector<uint32_t> Arguments;
  /// From the caller's frame to the callee's, in words.
  uint32_t FrameWords;
};

/// The variables of one state space.
struct Segment {
  struct Initializer {
    Word Offset;
    std::string Bytes;
  };
  Word Address = 0;
  size_t Size = 0;
  std::vector<Initializer> Initializers;
};

struct Program {
  static constexpr Word FunctionSpacing = 16;
  /// Shared memory whose size the launch gives begins at this offset.
  static constexpr Word DynamicSharedOffset = model::SharedBytesPerBlock;

  struct Variable {
    Word Address;
    size_t Size;
  };

  /// Whether it is decoded so that the race detector sees every access.
  bool ChecksRaces = false;
  Word CodeAddress = 0;
  Segment Globals, Constants, Shared;
  std::deque<Function> Functions;
  std::vector<CallSite> Calls;
  std::map<std::string, Variable, std::less<>> Variables;
  std::map<uint32_t, std::string> Files;

  /// The function that a pointer points to, or null.
  const Function *functionAt(Word Address) const;
  const Function &functionOf(const Instruction *At) const;
  /// "function (file:line, PTX line N)".
  std::string locate(const Instruction *At) const;
  /// The stack of the kernel's deepest chain of calls. Like ptxas, this cannot
  /// see recursion or `alloca`.
  size_t staticStackBytes(const Function &Kernel) const;
};

} // namespace mpi2gpu::sim

#endif
