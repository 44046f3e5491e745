// Info objects: strings by key, in the order in which the keys were first set.

#ifndef MPI2GPU_MPI_INFO_H
#define MPI2GPU_MPI_INFO_H

#include "mpi/Call.h"

namespace mpi2gpu::mpi {

class Info : public core::HeapObject {
public:
  struct Entry {
    char *Key;
    char *Value;
  };

  ~Info();

  const core::Vector<Entry> &entries() const { return Entries; }
  /// Null if the key is absent.
  const char *get(const char *Key) const;
  void set(const char *Key, const char *Value);
  /// Returns whether the key was there.
  bool remove(const char *Key);

private:
  Entry *find(const char *Key) const;

  core::Vector<Entry> Entries;
};

using Infos = Handles<HandleKind::Info, MPI_Info, Info>;

/// The value in hints that have passed `checkHints`, or null.
const char *findHint(MPI_Info Hints, const char *Key);

} // namespace mpi2gpu::mpi

#endif
