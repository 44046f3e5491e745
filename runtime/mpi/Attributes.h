// The values that users attach to communicators, datatypes and windows.

#ifndef MPI2GPU_MPI_ATTRIBUTES_H
#define MPI2GPU_MPI_ATTRIBUTES_H

#include "mpi/Call.h"

namespace mpi2gpu::mpi {

/// The object that a list belongs to, as the user's callbacks know it.
struct Owner {
  HandleKind Kind;
  void *Handle;
};

struct Keyval;

/// A callback may itself change the list. When one fails, so does the call,
/// with its code, and the attribute stays.
class AttributeList {
public:
  AttributeList() = default;
  AttributeList(const AttributeList &) = delete;
  /// Calls no callback.
  ~AttributeList();

  bool set(Owner Object, int Key, void *Value);
  bool get(Owner Object, int Key, void *Value, int *Flag) const;
  bool remove(Owner Object, int Key);
  /// Removes the newest first.
  bool clear(Owner Object);
  bool copyTo(AttributeList &Copy, Owner Object) const;

private:
  struct Entry {
    Keyval *Key;
    void *Value;
    bool IsLeaving;
  };

  Entry *find(const Keyval &Key) const;
  void add(Keyval &Key, void *Value);
  bool remove(Owner Object, Keyval &Key);

  /// In the order in which they were set.
  core::Vector<Entry> Entries;
};

/// Answers a call like MPI_Comm_get_attr with an attribute that is there.
bool giveAttribute(void *Output, int *Flag, const void *Value);

} // namespace mpi2gpu::mpi

#endif
