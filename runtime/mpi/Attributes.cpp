#include "mpi/Attributes.h"

#include "mpi/AttributeValues.h"

namespace mpi2gpu::mpi {

// The callbacks of all three kinds of object, whose handles are all pointers.
using CopyFunction = int(void *Object, int Key, void *State, void *Value,
                         void *Copy, int *Flag);
using DeleteFunction = int(void *Object, int Key, void *Value, void *State);

/// Its handle lasts as long as the user or any attribute refers to it.
struct Keyval : core::HeapObject {
  HandleKind Kind;
  CopyFunction *Copy;
  DeleteFunction *Delete;
  void *State;
  int Handle = 0;
  uint32_t References = 1;
  bool IsFreed = false;
};

using Keyvals = Handles<HandleKind::Keyval, int, Keyval>;

[[gnu::noinline]] static void release(Keyval &Key) {
  if (--Key.References > 0)
    return;
  Keyvals::remove(Key.Handle);
  delete &Key;
}

namespace {

/// Keeps a keyval through a callback, which may free it.
struct Hold : core::Immovable {
  explicit Hold(Keyval &Key) : Key(Key) { ++Key.References; }
  ~Hold() { release(Key); }

  Keyval &Key;
};

} // namespace

static const char *nounFor(HandleKind Kind) {
  return Kind == HandleKind::Communicator ? "communicators"
         : Kind == HandleKind::Datatype   ? "datatypes"
                                          : "windows";
}

static Keyval *findKeyval(HandleKind Kind, int Handle) {
  Keyval *Key = Keyvals::find(Handle);
  if (Key && Key->Kind == Kind)
    return Key;
  if (Key)
    reject(MPI_ERR_KEYVAL, "keyval %d is for %s, not %s", Handle,
           nounFor(Key->Kind), nounFor(Kind));
  else if ((Handle >= MPI_TAG_UB && Handle <= MPI_UNIVERSE_SIZE) ||
           (Handle >= MPI_WIN_BASE && Handle <= MPI_WIN_MODEL))
    reject(MPI_ERR_KEYVAL,
           "keyval %d is predefined, and can only be read, from %s", Handle,
           nounFor(Handle < MPI_WIN_BASE ? HandleKind::Communicator
                                         : HandleKind::Window));
  else
    reject(MPI_ERR_KEYVAL, "keyval %d has been freed, or was never made",
           Handle);
  return nullptr;
}

static bool checkCallback(int Code, const char *Which, const Keyval &Key) {
  return Code == MPI_SUCCESS ||
         reject(Code, "the %s function of keyval %d returned %d", Which,
                Key.Handle, Code);
}

AttributeList::~AttributeList() {
  for (const Entry &Attribute : Entries) {
    releaseValue(Attribute.Value);
    release(*Attribute.Key);
  }
}

AttributeList::Entry *AttributeList::find(const Keyval &Key) const {
  for (Entry &Attribute : Entries)
    if (Attribute.Key == &Key)
      return &Attribute;
  return nullptr;
}

void AttributeList::add(Keyval &Key, void *Value) {
  ++Key.References;
  retainValue(Value);
  Entries.append({&Key, Value, false});
}

[[gnu::noinline]] bool AttributeList::remove(Owner Object, Keyval &Key) {
  Entry *Found = find(Key);
  if (!Found || Found->IsLeaving)
    return true;
  if (Key.Delete) {
    int Code;
    Found->IsLeaving = true;
    {
      CallbackScope Calling;
      Code = Key.Delete(Object.Handle, Key.Handle, Found->Value, Key.State);
    }
    Found = find(Key);
    Found->IsLeaving = false;
    if (!checkCallback(Code, "delete", Key))
      return false;
  }
  releaseValue(Found->Value);
  Entries.erase(Found);
  release(Key);
  return true;
}

bool AttributeList::set(Owner Object, int Handle, void *Value) {
  Keyval *Key = findKeyval(Object.Kind, Handle);
  if (!Key)
    return false;
  const Hold Held(*Key);
  if (!remove(Object, *Key))
    return false;
  if (Entry *Leaving = find(*Key)) {
    retainValue(Value);
    releaseValue(Leaving->Value);
    Leaving->Value = Value;
  } else {
    add(*Key, Value);
  }
  return true;
}

bool AttributeList::get(Owner Object, int Handle, void *Value,
                        int *Flag) const {
  const Keyval *Key = findKeyval(Object.Kind, Handle);
  if (!Key || !checkPointer(Value, "attribute_val"))
    return false;
  const Entry *Found = find(*Key);
  return Found ? giveAttribute(Value, Flag, Found->Value)
               : give(Flag, false, "flag");
}

bool AttributeList::remove(Owner Object, int Handle) {
  Keyval *Key = findKeyval(Object.Kind, Handle);
  return Key && remove(Object, *Key);
}

bool AttributeList::clear(Owner Object) {
  while (!Entries.empty()) {
    if (Entries.back().IsLeaving)
      return reject(MPI_ERR_OTHER, "an attribute's delete function cannot free "
                                   "the object that it is called for");
    if (!remove(Object, *Entries.back().Key))
      return false;
  }
  return true;
}

bool AttributeList::copyTo(AttributeList &Copy, Owner Object) const {
  AttributeList Before;
  for (const Entry &Attribute : Entries)
    Before.add(*Attribute.Key, nullptr);
  for (const Entry &Listed : Before.Entries) {
    Keyval &Key = *Listed.Key;
    const Entry *Found = find(Key);
    if (!Found || !Key.Copy)
      continue;
    void *Value = Found->Value;
    int Code = MPI_SUCCESS;
    int IsWanted = uintptr_t(Key.Copy) == uintptr_t(MPI_COMM_DUP_FN);
    if (!IsWanted) {
      CallbackScope Calling;
      Code = Key.Copy(Object.Handle, Key.Handle, Key.State, Value, &Value,
                      &IsWanted);
    }
    if (!checkCallback(Code, "copy", Key))
      return false;
    if (IsWanted)
      Copy.add(Key, Value);
  }
  return true;
}

bool giveAttribute(void *Output, int *Flag, const void *Value) {
  return give(static_cast<const void **>(Output), Value, "attribute_val") &&
         give(Flag, true, "flag");
}

template <typename Copier, typename Deleter>
static int createKeyval(const char *Name, HandleKind Kind, Copier *Copy,
                        Deleter *Delete, int *Handle, void *State) {
  if (!enter(Name) || !checkPointer(Handle, "keyval"))
    return raiseError();
  auto *Key = new Keyval{{},
                         Kind,
                         reinterpret_cast<CopyFunction *>(Copy),
                         reinterpret_cast<DeleteFunction *>(Delete),
                         State};
  *Handle = Key->Handle = Keyvals::add(Key);
  return MPI_SUCCESS;
}

static int freeKeyval(const char *Name, HandleKind Kind, int *Handle) {
  Keyval *Key = enter(Name) && checkPointer(Handle, "keyval")
                    ? findKeyval(Kind, *Handle)
                    : nullptr;
  if (!Key)
    return raiseError();
  // Libraries free their keyval in its delete function, once for each object.
  if (!Key->IsFreed) {
    Key->IsFreed = true;
    release(*Key);
  }
  *Handle = MPI_KEYVAL_INVALID;
  return MPI_SUCCESS;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *Copy,
                           MPI_Comm_delete_attr_function *Delete, int *Key,
                           void *State) {
  return createKeyval(__func__, HandleKind::Communicator, Copy, Delete, Key,
                      State);
}

int MPI_Keyval_create(MPI_Copy_function *Copy, MPI_Delete_function *Delete,
                      int *Key, void *State) {
  return createKeyval(__func__, HandleKind::Communicator, Copy, Delete, Key,
                      State);
}

int MPI_Type_create_keyval(MPI_Type_copy_attr_function *Copy,
                           MPI_Type_delete_attr_function *Delete, int *Key,
                           void *State) {
  return createKeyval(__func__, HandleKind::Datatype, Copy, Delete, Key, State);
}

int MPI_Win_create_keyval(MPI_Win_copy_attr_function *Copy,
                          MPI_Win_delete_attr_function *Delete, int *Key,
                          void *State) {
  return createKeyval(__func__, HandleKind::Window, Copy, Delete, Key, State);
}

int MPI_Comm_free_keyval(int *Key) {
  return freeKeyval(__func__, HandleKind::Communicator, Key);
}

int MPI_Keyval_free(int *Key) {
  return freeKeyval(__func__, HandleKind::Communicator, Key);
}

int MPI_Type_free_keyval(int *Key) {
  return freeKeyval(__func__, HandleKind::Datatype, Key);
}

int MPI_Win_free_keyval(int *Key) {
  return freeKeyval(__func__, HandleKind::Window, Key);
}
