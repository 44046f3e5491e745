// The name that a user gives to a communicator, a datatype or a window.

#ifndef MPI2GPU_MPI_OBJECTNAME_H
#define MPI2GPU_MPI_OBJECTNAME_H

#include "mpi/Call.h"
#include "mpi/Text.h"

namespace mpi2gpu::mpi {

class ObjectName {
public:
  ObjectName() = default;
  ObjectName(const ObjectName &) = delete;
  ~ObjectName() { platform::release(Text); }

  /// Cuts a name that is too long, and drops the spaces that end it.
  bool set(const char *Name) {
    if (!checkPointer(Name, "the name"))
      return false;
    size_t Length = lengthOf(Name, MPI_MAX_OBJECT_NAME - 1);
    while (Length > 0 && Name[Length - 1] == ' ')
      --Length;
    platform::release(Text);
    Text = keepText(Name, Length);
    return true;
  }

  bool get(char *Name, int *Length, const char *Default = "") const {
    return giveText(Name, Length, Text ? Text : Default, MPI_MAX_OBJECT_NAME);
  }

  /// Null until it is set.
  const char *text() const { return Text; }

private:
  char *Text = nullptr;
};

} // namespace mpi2gpu::mpi

#endif
