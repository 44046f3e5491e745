// A member's whole schedule, with its regions turned into offsets and its peers
// into ranks of MPI_COMM_WORLD.

#ifndef MPI2GPU_PNBC_PROGRAM_H
#define MPI2GPU_PNBC_PROGRAM_H

#include "plan/planner/Schedule.h"
#include "pnbc/Blocks.h"
#include "pnbc/Reduction.h"

#include <array>

namespace mpi2gpu::pnbc {

/// The stretches of memory that a program works in. They do not overlap.
enum class Area : uint8_t { Send, PackedSend, Receive, PackedReceive, Scratch };

struct Place {
  Area In;
  ptrdiff_t Offset;

  bool operator==(const Place &) const = default;
};

/// Where each area begins, for one start.
class Memory {
public:
  char *&operator[](Area Which) { return Bases[size_t(Which)]; }
  char *operator[](Place At) const { return Bases[size_t(At.In)] + At.Offset; }

private:
  std::array<char *, 5> Bases = {};
};

/// Means what the `plan::Step` does.
struct Instruction {
  plan::Step::Action Kind;
  int Peer;
  size_t Bytes;
  Place To, From;
  /// Of a fold: To = From op (what `Peer` put).
  bool IsReversed = false;
};

struct Program {
  std::vector<Instruction> Code;
  Combiner *Combine;
  size_t ScratchBytes;

  static Program write(plan::Writer &Algorithm, const plan::Problem &Task,
                       const Blocks &Send, const Blocks &Receive,
                       const std::vector<int> &WorldRanks, Combiner *Combine);
};

} // namespace mpi2gpu::pnbc

#endif
