// Flang's library has one table of units, and lets only one unit have a path.
// So a rank's unit stands there under a number of its own, and a path with the
// rank's mark before it.

#ifndef MPI2GPU_HOST_FORTRAN_UNITS_H
#define MPI2GPU_HOST_FORTRAN_UNITS_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace mpi2gpu::host::fortran {

class Units {
public:
  explicit Units(uint32_t Rank);

  /// The library's number for `Unit`. Connects a standard unit at first use.
  int inLibrary(int Unit);
  /// The reverse, or -1.
  int inRank(int64_t Number) const;
  /// A number for NEWUNIT=.
  int pickUnused();

  std::string marked(std::string_view Path) const;
  /// A path or a message of the library's, without our marks and numbers.
  std::string unmarked(std::string Text) const;
  /// The descriptor, if the library means a standard stream by this path.
  std::optional<int> standardStream(std::string_view Path) const;

  /// The library's CLOSE keeps quiet about a write that fails, so this comes
  /// first. Returns an errno value or 0.
  static int flushBeforeClose(int Number);

  void flushAll();
  /// Says what could not be written, if anything.
  std::string closeAll();

  /// Counts the statements that have begun and not ended, and so hold a unit.
  unsigned Busy = 0;

private:
  void connect(int Number, int Descriptor) const;

  std::string Mark;
  std::map<int, int> Numbers;
};

} // namespace mpi2gpu::host::fortran

#endif
