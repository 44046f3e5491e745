// Finds accesses of two threads to the same byte, one of them a write, that the
// memory model leaves unordered. The method is FastTrack's: memory remembers
// the thread and the time of an access, and `Causality` says whether that time
// has been acquired by the thread that comes next.
//
// The host's accesses cannot be seen. So a strong access to the pinned memory
// that it shares with a device is taken for a flag, and has to do the device's
// half of a handover.

#ifndef MPI2GPU_SIMULATOR_RACES_RACEDETECTOR_H
#define MPI2GPU_SIMULATOR_RACES_RACEDETECTOR_H

#include "Simulator/Races/Causality.h"
#include "Simulator/Races/Shadow.h"

namespace mpi2gpu::sim {

class RaceDetector {
public:
  explicit RaceDetector(const Execution &All);

  /// Notes an access to anything but local memory. Returns what is wrong with
  /// it, or nothing.
  std::string access(unsigned Thread, const Instruction *I, Word At,
                     bool IsPinned);
  void fence(unsigned Thread, Ordering How);

  Causality Order;

private:
  /// What a thread has begun towards the host and not finished.
  struct Handover {
    /// Its last plain store to pinned memory.
    Record Written{};
    /// A relaxed load of a word of the host's, with no acquire since.
    const Instruction *Unacquired = nullptr;
  };

  bool areMorallyStrong(Record Old, Record New) const;
  bool isOrdered(Record Old, Record New, Shadow::Cell &In);
  const Record *findRival(Shadow::Cell &In, Record New);
  void remember(Shadow::Cell &In, Record New);
  void synchronise(Shadow::Cell &In, Record New, Word At);
  std::string handOver(Record New, bool IsHosts);
  std::string locate(Record Done) const;
  std::string explain(Record Old, Record New) const;

  const Execution &All;
  Shadow History;
  std::vector<Handover> Handovers;
};

} // namespace mpi2gpu::sim

#endif
