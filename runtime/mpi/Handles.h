// The handles of objects that a rank has made. Each is a 31-bit number, a slot
// of the rank's table and a count of that slot's uses, so one that is stale,
// made up or of another kind finds nothing. None is as small as a predefined
// handle.

#ifndef MPI2GPU_MPI_HANDLES_H
#define MPI2GPU_MPI_HANDLES_H

#include <stdint.h>

/// A predefined handle's number, as a constant expression.
#define MPI2GPU_HANDLE_VALUE(Handle)                                           \
  (__builtin_constant_p(uintptr_t(Handle)) ? uintptr_t(Handle) : 0)

namespace mpi2gpu::mpi {

enum class HandleKind : uint32_t {
  Free,
  Communicator,
  Datatype,
  ErrorHandler,
  File,
  Group,
  Info,
  Keyval,
  Message,
  Operator,
  Request,
  ToolSession,
  Window,
};

uintptr_t addHandle(HandleKind Kind, void *Object);
void *findHandle(HandleKind Kind, uintptr_t Value);
void removeHandle(uintptr_t Value);
void *nextObject(HandleKind Kind, uint32_t &Index);

/// The handles of one kind.
///
///   using Groups = Handles<HandleKind::Group, MPI_Group, GroupObject>;
template <HandleKind Kind, typename Handle, typename Object> struct Handles {
  static Handle add(Object *Made) { return Handle(addHandle(Kind, Made)); }
  /// Null unless `add` gave this handle and it has not been removed.
  static Object *find(Handle Value) {
    return static_cast<Object *>(findHandle(Kind, uintptr_t(Value)));
  }
  /// Gives each object in turn, and then null. `Index` starts as 0.
  static Object *next(uint32_t &Index) {
    return static_cast<Object *>(nextObject(Kind, Index));
  }
  /// Leaves the object to the caller.
  static void remove(Handle Value) { removeHandle(uintptr_t(Value)); }
};

} // namespace mpi2gpu::mpi

#endif
