// The attributes, names and hints of communicators.

#include "mpi/Attributes.h"
#include "mpi/Communicator.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Info.h"
#include "mpi/ObjectName.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static Owner ownerOf(const Communicator &Comm) {
  return {HandleKind::Communicator, Comm.handle()};
}

namespace {

struct KeptAttributes final : Extension {
  static constexpr Slot Place = Attributes;

  bool duplicate(Communicator &From, Extension *&Copy) override {
    auto *Made = new KeptAttributes;
    Copy = Made;
    return Value.copyTo(Made->Value, ownerOf(From));
  }
  bool detach(Communicator &Comm) override {
    return Value.clear(ownerOf(Comm));
  }

  AttributeList Value;
};

struct KeptName final : Extension {
  static constexpr Slot Place = Name;

  ObjectName Value;
};

} // namespace

template <typename Kept> static auto &kept(Communicator &Comm) {
  Extension *&Slot = Comm.Extensions[Kept::Place];
  if (!Slot)
    Slot = new Kept;
  return static_cast<Kept *>(Slot)->Value;
}

/// Null if the key is not one of a communicator's predefined ones.
static const int *predefinedValue(int Key) {
  static constexpr int LargestTag = INT32_MAX, Anyone = MPI_ANY_SOURCE,
                       Nobody = MPI_PROC_NULL, True = 1, False = 0,
                       FirstProgram = 0;
  static int LastCode, Universe;
  switch (Key) {
  case MPI_TAG_UB:
    return &LargestTag;
  case MPI_IO:
    return &Anyone;
  case MPI_HOST:
    return &Nobody;
  case MPI_WTIME_IS_GLOBAL:
    return platform::launch().DeviceCount == 1 ? &True : &False;
  case MPI_APPNUM:
    return &FirstProgram;
  case MPI_LASTUSEDCODE:
    return &(LastCode = lastUsedErrorCode());
  case MPI_UNIVERSE_SIZE:
    return &(Universe = World.size());
  default:
    return nullptr;
  }
}

static int setAttribute(const char *Name, MPI_Comm Handle, int Key,
                        void *Value) {
  Communicator *Comm = enter(Name, Handle);
  return leave(Comm &&
               kept<KeptAttributes>(*Comm).set(ownerOf(*Comm), Key, Value));
}

static int getAttribute(const char *Name, MPI_Comm Handle, int Key, void *Value,
                        int *Flag) {
  Communicator *Comm = enter(Name, Handle);
  if (!Comm)
    return raiseError();
  if (const int *Predefined = predefinedValue(Key))
    return leave(giveAttribute(Value, Flag, Predefined));
  return leave(
      kept<KeptAttributes>(*Comm).get(ownerOf(*Comm), Key, Value, Flag));
}

static int deleteAttribute(const char *Name, MPI_Comm Handle, int Key) {
  Communicator *Comm = enter(Name, Handle);
  return leave(Comm && kept<KeptAttributes>(*Comm).remove(ownerOf(*Comm), Key));
}

int MPI_Comm_set_attr(MPI_Comm Comm, int Key, void *Value) {
  return setAttribute(__func__, Comm, Key, Value);
}

int MPI_Attr_put(MPI_Comm Comm, int Key, void *Value) {
  return setAttribute(__func__, Comm, Key, Value);
}

int MPI_Comm_get_attr(MPI_Comm Comm, int Key, void *Value, int *Flag) {
  return getAttribute(__func__, Comm, Key, Value, Flag);
}

int MPI_Attr_get(MPI_Comm Comm, int Key, void *Value, int *Flag) {
  return getAttribute(__func__, Comm, Key, Value, Flag);
}

int MPI_Comm_delete_attr(MPI_Comm Comm, int Key) {
  return deleteAttribute(__func__, Comm, Key);
}

int MPI_Attr_delete(MPI_Comm Comm, int Key) {
  return deleteAttribute(__func__, Comm, Key);
}

int MPI_Comm_set_name(MPI_Comm Handle, const char *Name) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && kept<KeptName>(*Comm).set(Name));
}

const char *mpi::nameOf(const Communicator &Comm) {
  auto *Kept = static_cast<KeptName *>(Comm.Extensions[KeptName::Place]);
  if (Kept && Kept->Value.text())
    return Kept->Value.text();
  return &Comm == &World  ? "MPI_COMM_WORLD"
         : &Comm == &Self ? "MPI_COMM_SELF"
                          : "";
}

int MPI_Comm_get_name(MPI_Comm Handle, char *Name, int *Length) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm &&
               giveText(Name, Length, nameOf(*Comm), MPI_MAX_OBJECT_NAME));
}

// No hint changes what a communicator does, and the standard has one report
// only the hints that are in use.

int MPI_Comm_set_info(MPI_Comm Handle, MPI_Info Hints) {
  return leave(enter(__func__, Handle) && checkHints(Hints));
}

int MPI_Comm_get_info(MPI_Comm Handle, MPI_Info *Hints) {
  if (!enter(__func__, Handle) || !checkPointer(Hints, "info_used"))
    return raiseError();
  *Hints = Infos::add(new Info);
  return MPI_SUCCESS;
}
