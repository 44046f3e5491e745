// Hands out parts of this process's share of a window.

#ifndef MPI2GPU_PNBC_ARENA_H
#define MPI2GPU_PNBC_ARENA_H

#include <cstddef>
#include <map>

namespace mpi2gpu::pnbc {

class Arena {
public:
  /// Two cache lines, since processors fetch them in pairs.
  static constexpr size_t Alignment = 128;

  Arena() = default;
  Arena(char *Base, size_t Bytes) : Base(Base) {
    if (Bytes >= Alignment)
      Gaps[Base] = Bytes / Alignment * Alignment;
  }

  /// Returns null if there is no room.
  char *allocate(size_t Bytes);
  void release(char *Block);
  size_t offsetOf(const char *Block) const { return Block - Base; }
  size_t bytesInUse() const;

private:
  char *Base = nullptr;
  std::map<char *, size_t> Gaps, Blocks;
};

} // namespace mpi2gpu::pnbc

#endif
