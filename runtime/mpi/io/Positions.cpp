// Setting views, and moving the pointers within them.

#include "mpi/Text.h"
#include "mpi/datatypes/DerivedType.h"
#include "mpi/datatypes/External32.h"
#include "mpi/datatypes/Runs.h"
#include "mpi/datatypes/Signature.h"
#include "mpi/io/File.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static bool transferExternal32(const HostFile &Host, const Buffer &Place,
                               const FileData &Data, size_t &Moved) {
  const Datatype &Type = *Data.Type;
  core::Scratch Room;
  const Buffer Encoded = Room.bytes(Place.Size);
  if (Data.Way == Direction::Write)
    encodeExternal32(Encoded.Address, Data.Memory, Type);
  if (!Host.transfer(Data.Way, Place, Encoded, Moved))
    return false;
  Moved = Moved / externalSizeOf(Type) * Type.Size;
  if (Data.Way == Direction::Read)
    decodeExternal32(Data.Memory.slice(0, Moved), Type, Encoded.Address);
  return true;
}

constexpr Representation External32{"external32", externalSizeOf,
                                    transferExternal32};

static const Representation *findRepresentation(const char *Name) {
  if (!checkPointer(Name, "datarep"))
    return nullptr;
  if (isSameText(Name, Native.Name) || isSameText(Name, "NATIVE"))
    return &Native;
  if (isSameText(Name, Internal.Name))
    return &Internal;
  if (isSameText(Name, External32.Name))
    return &External32;
  reject(MPI_ERR_UNSUPPORTED_DATAREP,
         "datarep '%s' is not native, internal or external32", Name);
  return nullptr;
}

/// Whether a file can be laid out by the type's own displacements.
static bool checkStorable(const Datatype &Type, const Representation &Form) {
  return Form.SizeOf(Type) == Type.Size ||
         (Type.IsDense && Type.TrueLower == 0) ||
         reject(MPI_ERR_UNSUPPORTED_DATAREP,
                "a type with gaps must have the same size in %s as in memory; "
                "use types like MPI_INT32_T",
                Form.Name);
}

/// `Role` is like "filetype".
static bool checkOrder(const Datatype &Type, const char *Role,
                       bool MayOverlap) {
  int64_t Lowest = 0;
  auto IsInOrder = [&](const char *Address, size_t Size) {
    const bool Follows = int64_t(Address) >= Lowest;
    Lowest = int64_t(Address) + (MayOverlap ? 0 : Size);
    return Follows;
  };
  return (Type.Extent >= 0 &&
          forEachRun(Buffer::array(nullptr, 1, Type), IsInOrder)) ||
         reject(MPI_ERR_IO,
                "the displacements of the %s must not be negative or decrease, "
                "nor its parts overlap unless the file is read-only",
                Role);
}

static bool checkTypes(const View &Wanted, bool IsReadOnly) {
  const Datatype &Etype = *Wanted.Etype, &Filetype = *Wanted.Filetype;
  return ((Etype.Size > 0 && Filetype.Size % Etype.Size == 0) ||
          reject(MPI_ERR_TYPE,
                 "the filetype's %zu bytes are not a number of etypes of %zu",
                 Filetype.Size, Etype.Size)) &&
         checkOrder(Etype, "etype", IsReadOnly) &&
         checkOrder(Filetype, "filetype", IsReadOnly) &&
         checkStorable(Filetype, *Wanted.Form);
}

static bool settleDisplacement(const File &Open, int64_t &Displacement) {
  if (!(Open.Mode & MPI_MODE_SEQUENTIAL))
    return Displacement >= 0 ||
           reject(MPI_ERR_ARG,
                  "disp is %ld, and must not be negative, or "
                  "MPI_DISPLACEMENT_CURRENT, unless the file is sequential",
                  long(Displacement));
  if (Displacement != MPI_DISPLACEMENT_CURRENT)
    return reject(MPI_ERR_ARG,
                  "disp is %ld, and must be MPI_DISPLACEMENT_CURRENT as the "
                  "file is sequential",
                  long(Displacement));
  return Open.Seen.findByteOffset(Displacement, Open.sharedPointer());
}

static bool describeView(View &Wanted, const File &Open, MPI_Datatype Etype,
                         MPI_Datatype Filetype, const char *Form) {
  Wanted.Etype = findCommittedType(Etype);
  Wanted.Filetype = Wanted.Etype ? findCommittedType(Filetype) : nullptr;
  Wanted.Form = Wanted.Filetype ? findRepresentation(Form) : nullptr;
  return Wanted.Form && checkTypes(Wanted, Open.Mode & MPI_MODE_RDONLY) &&
         settleDisplacement(Open, Wanted.Displacement);
}

/// All ranks call this, after a meeting. Only rank 0's offset counts.
static void moveSharedPointer(const File &Open, int64_t Offset) {
  if (Open.isRoot())
    Open.updateSharedPointer(core::Operator::Replace, Offset);
  Open.team().meet(FileBusiness);
}

int MPI_File_set_view(MPI_File Handle, MPI_Offset Displacement,
                      MPI_Datatype Etype, MPI_Datatype Filetype,
                      const char *Form, MPI_Info Hints) {
  File *Open = enter(__func__, Handle);
  if (!Open)
    return raiseError();
  if (Open->Mode & MPI_MODE_SEQUENTIAL)
    Open->team().meet(FileBusiness);
  View Wanted{Displacement};
  if (!agree(Open->team(), describeView(Wanted, *Open, Etype, Filetype, Form) &&
                               checkHints(Hints)))
    return raiseError();
  Wanted.retain();
  Open->Seen.release();
  Open->Seen = Wanted;
  Open->Pointer = 0;
  moveSharedPointer(*Open, 0);
  return MPI_SUCCESS;
}

int MPI_File_get_view(MPI_File Handle, MPI_Offset *Displacement,
                      MPI_Datatype *Etype, MPI_Datatype *Filetype, char *Form) {
  File *Open = enter(__func__, Handle);
  int Length;
  if (!Open || !give(Displacement, Open->Seen.Displacement, "disp") ||
      !checkPointer(Etype, "etype") || !checkPointer(Filetype, "filetype") ||
      !giveText(Form, &Length, Open->Seen.Form->Name, MPI_MAX_DATAREP_STRING))
    return raiseError();
  *Etype = shareHandle(*Open->Seen.Etype);
  *Filetype = shareHandle(*Open->Seen.Filetype);
  return MPI_SUCCESS;
}

int MPI_File_get_type_extent(MPI_File Handle, MPI_Datatype TypeHandle,
                             MPI_Aint *Extent) {
  File *Open = enter(__func__, Handle);
  const Datatype *Type = Open ? findType(TypeHandle) : nullptr;
  if (!Type || !checkStorable(*Type, *Open->Seen.Form))
    return raiseError();
  const size_t Size = Open->Seen.Form->SizeOf(*Type);
  return leave(
      give(Extent, Size == Type->Size ? Type->Extent : Size, "extent"));
}

int MPI_Register_datarep(const char *, MPI_Datarep_conversion_function *,
                         MPI_Datarep_conversion_function *,
                         MPI_Datarep_extent_function *, void *) {
  return leave(enterWithoutFile(__func__) &&
               reject(MPI_ERR_UNSUPPORTED_OPERATION,
                      "the only representations are native, internal and "
                      "external32"));
}

/// Moves `Pointer` only if the result is a position.
static bool seek(const File &Open, int64_t &Pointer, int64_t Offset,
                 int Whence) {
  int64_t From = Whence == MPI_SEEK_CUR ? Pointer : 0;
  if (Whence == MPI_SEEK_END) {
    if (!Open.Host.getSize(From))
      return false;
    From = Open.Seen.endOf(From);
  } else if (Whence != MPI_SEEK_SET && Whence != MPI_SEEK_CUR) {
    return reject(MPI_ERR_ARG,
                  "whence %d is not MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END",
                  Whence);
  }
  int64_t To;
  if (__builtin_add_overflow(From, Offset, &To) || To < 0)
    return reject(MPI_ERR_ARG,
                  "offset %ld from position %ld leads outside the view",
                  long(Offset), long(From));
  Pointer = To;
  return true;
}

static File *enterSeekable(const char *Name, MPI_File Handle) {
  File *Open = enter(Name, Handle);
  return Open && checkNotSequential(*Open) ? Open : nullptr;
}

int MPI_File_seek(MPI_File Handle, MPI_Offset Offset, int Whence) {
  File *Open = enterSeekable(__func__, Handle);
  return leave(Open && seek(*Open, Open->Pointer, Offset, Whence));
}

int MPI_File_seek_shared(MPI_File Handle, MPI_Offset Offset, int Whence) {
  File *Open = enterSeekable(__func__, Handle);
  if (!Open)
    return raiseError();
  const bool HasSameOffset = checkSame(Open->team(), Offset, "offset");
  const bool HasSameWhence = checkSame(Open->team(), Whence, "whence");
  int64_t Pointer = Open->sharedPointer();
  if (!agree(Open->team(),
             HasSameOffset && HasSameWhence &&
                 (!Open->isRoot() || seek(*Open, Pointer, Offset, Whence))))
    return raiseError();
  moveSharedPointer(*Open, Pointer);
  return MPI_SUCCESS;
}

int MPI_File_get_position(MPI_File Handle, MPI_Offset *Offset) {
  File *Open = enterSeekable(__func__, Handle);
  return leave(Open && give(Offset, Open->Pointer, "offset"));
}

int MPI_File_get_position_shared(MPI_File Handle, MPI_Offset *Offset) {
  File *Open = enterSeekable(__func__, Handle);
  core::poll();
  return leave(Open && give(Offset, Open->sharedPointer(), "offset"));
}

int MPI_File_get_byte_offset(MPI_File Handle, MPI_Offset Offset,
                             MPI_Offset *Byte) {
  File *Open = enter(__func__, Handle);
  int64_t Found;
  return leave(Open && Open->Seen.findByteOffset(Found, Offset) &&
               give(Byte, Found, "disp"));
}
