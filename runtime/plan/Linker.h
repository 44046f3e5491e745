// Turns a member's schedule into a program. The two ends of each transfer send
// each other a note, which says where the data and the gates are. The reader's
// comes second, since who runs its program depends on what it reads.

#ifndef MPI2GPU_PLAN_LINKER_H
#define MPI2GPU_PLAN_LINKER_H

#include "plan/Program.h"

namespace mpi2gpu::plan {

class Linker final : public Schedule {
public:
  Linker(Program &Made, const Algorithm &Method);

  /// Once all steps are written. Collective.
  void link();

private:
  static constexpr int None = -1;

  struct Note {
    /// Between devices, only the size counts.
    Buffer Data;
    /// From the copy of a short put to its twin; zero if it has no copies.
    uint32_t Shift;
    /// What the other end signals.
    int Gate;
    Frontage *Front;
    /// Only a reader's note has this.
    Runner Owner;
  };

  struct Link : Step {
    /// That of its batch; for a put, that of the next wait.
    int Gate;
    bool IsNear;
    bool IsStaged;
    /// It shares the copy of the put before it.
    bool IsRepeated;
    Note Mine;
    Note Theirs;
    /// Between devices, unless both ends are empty.
    core::Transfer *Message;

    bool hasPeer() const { return Kind == Put || reads(); }
  };

  void add(const Step &Next) override;
  bool mayStage(const Link &Put) const;
  void allocate();
  void describeEnds();
  void sendNotes(bool OfReads);
  void receiveNotes(bool ForReads);
  bool suitsCopiers() const;
  void appointRunner();

  void compile();
  void compilePut(Link &Put);
  Link *compileBatch(Link *First);
  void compileAssignment(const Link &Next);
  void compileWait(const Link *First, const Link &Wait);
  void emit(Instruction::Code Kind, void *To, size_t Size = 0);
  void emitCopy(const Buffer &To, const Buffer &From, uint32_t Shift = 0,
                bool Stages = false);
  void emitAwait(int Gate);
  bool needsMessage(const Link &Edge) const;
  void emitTransfer(Link &Edge, const Buffer &Data);

  Program &Made;
  Arguments &Task;
  bool IsLockstep;
  core::Vector<Link> Links;
  /// The notes that are under way.
  core::Vector<core::Transfer *> Sends;
  int GateCount = 0;
  int BatchGate = None;
  int WaitGate = None;
  /// Of one of the two copies of all short puts.
  size_t StagedBytes = 0;
  Frontage *Front = nullptr;
  /// In lockstep, the first member's.
  Frontage *Common = nullptr;
  core::Transfer *NextTransfer = nullptr;
};

} // namespace mpi2gpu::plan

#endif
