// Packing. The native packed form is a buffer's stream of bytes and no more.

#include "mpi/Communicator.h"
#include "mpi/Text.h"
#include "mpi/datatypes/External32.h"
#include "mpi/datatypes/Signature.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// Sets `Part` to the next `Size` bytes of a packed buffer, and moves past
/// them.
template <typename Offset>
static bool take(Buffer &Part, size_t Size, const void *Packed, Offset Room,
                 Offset *Position) {
  if (!checkPointer(Position, "position") ||
      !checkNotNegative(Room, "the packed buffer's size"))
    return false;
  if (*Position < 0 || *Position > Room)
    return reject(MPI_ERR_ARG, "position %ld is outside 0 to %ld",
                  long(*Position), long(Room));
  if (Size > size_t(Room - *Position))
    return reject(MPI_ERR_TRUNCATE,
                  "the data takes %zu bytes, and the packed buffer has %ld "
                  "after position %ld",
                  Size, long(Room - *Position), long(*Position));
  if (Size > 0 && !Packed)
    return reject(MPI_ERR_BUFFER, "the packed buffer is null");
  Part = Buffer::bytes(Buffer::advance(Packed, *Position), Size);
  *Position += Size;
  return true;
}

template <typename Size>
static bool giveSize(Size *Output, int Count, size_t Each) {
  Size Total;
  return checkCount(Count, "incount") &&
         give(Output,
              __builtin_mul_overflow(Count, Each, &Total) ? MPI_UNDEFINED
                                                          : Total,
              "size");
}

int MPI_Pack(const void *Input, int Count, MPI_Datatype Type, void *Packed,
             int Room, int *Position, MPI_Comm Comm) {
  Buffer Data, Part;
  if (!enter(__func__, Comm) || !checkBuffer(Data, Input, Count, Type) ||
      !take(Part, Data.Size, Packed, Room, Position))
    return raiseError();
  core::copy(Part, Data);
  return MPI_SUCCESS;
}

int MPI_Unpack(const void *Packed, int Room, int *Position, void *Output,
               int Count, MPI_Datatype Type, MPI_Comm Comm) {
  Buffer Data, Part;
  if (!enter(__func__, Comm) || !checkBuffer(Data, Output, Count, Type) ||
      !take(Part, Data.Size, Packed, Room, Position))
    return raiseError();
  core::copy(Data, Part);
  return MPI_SUCCESS;
}

int MPI_Pack_size(int Count, MPI_Datatype Handle, MPI_Comm Comm, int *Size) {
  const Datatype *Type = enter(__func__, Comm) ? findType(Handle) : nullptr;
  return leave(Type && giveSize(Size, Count, Type->Size));
}

static const Datatype *enterExternal(const char *Name, const char *Form,
                                     MPI_Datatype Type) {
  const bool IsKnown =
      enter(Name) && checkPointer(Form, "datarep") &&
      (isSameText(Form, "external32") ||
       reject(MPI_ERR_UNSUPPORTED_DATAREP,
              "datarep is \"%s\", and must be \"external32\"", Form));
  return IsKnown ? findType(Type) : nullptr;
}

int MPI_Pack_external(const char *Form, const void *Input, int Count,
                      MPI_Datatype Handle, void *Packed, MPI_Aint Room,
                      MPI_Aint *Position) {
  const Datatype *Type = enterExternal(__func__, Form, Handle);
  Buffer Data, Part;
  if (!Type || !checkBuffer(Data, Input, Count, Handle) ||
      !take(Part, Count * externalSizeOf(*Type), Packed, Room, Position))
    return raiseError();
  encodeExternal32(Part.Address, Data, *Type);
  return MPI_SUCCESS;
}

int MPI_Unpack_external(const char Form[], const void *Packed, MPI_Aint Room,
                        MPI_Aint *Position, void *Output, int Count,
                        MPI_Datatype Handle) {
  const Datatype *Type = enterExternal(__func__, Form, Handle);
  Buffer Data, Part;
  if (!Type || !checkBuffer(Data, Output, Count, Handle) ||
      !take(Part, Count * externalSizeOf(*Type), Packed, Room, Position))
    return raiseError();
  decodeExternal32(Data, *Type, Part.Address);
  return MPI_SUCCESS;
}

int MPI_Pack_external_size(const char *Form, int Count, MPI_Datatype Handle,
                           MPI_Aint *Size) {
  const Datatype *Type = enterExternal(__func__, Form, Handle);
  return leave(Type && giveSize(Size, Count, externalSizeOf(*Type)));
}
