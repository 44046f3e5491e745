// Attributes, error handlers and generalised requests, which call procedures of
// the program's with Fortran's arguments. An operator needs nothing of the
// kind: it reads the low half of C's handle.

#include "core/Memory.h"
#include "mpi/AttributeValues.h"
#include "mpi/fortran/Arguments.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using namespace mpi2gpu::mpi::fortran;

namespace {

/// `Word` is a default INTEGER in MPI-1, and as wide as an address since. This
/// is C's extra state, and lasts as long as the rank, since attributes may.
template <typename Word> struct Keyval : core::HeapObject {
  using Copier = void(int *Object, int *Key, Word *State, Word *Old, Word *New,
                      int *Flag, int *Error);
  using Deleter = void(int *Object, int *Key, Word *Value, Word *State,
                       int *Error);

  template <typename Handle>
  static int copy(Handle Object, int Key, void *Self, void *Value, void *Copied,
                  int *Flag) {
    Keyval &Own = *static_cast<Keyval *>(Self);
    int Number = numberOf(Object), Error = MPI_SUCCESS;
    Word Old = integerOfValue(Value), New = 0;
    Own.Copy(&Number, &Key, &Own.State, &Old, &New, Flag, &Error);
    // C's pointer stays one if it is copied as it is.
    if (Error == MPI_SUCCESS && *Flag)
      *static_cast<void **>(Copied) =
          New == integerOfValue(Value) ? Value : valueForInteger(New);
    return Error;
  }

  template <typename Handle>
  static int remove(Handle Object, int Key, void *Value, void *Self) {
    Keyval &Own = *static_cast<Keyval *>(Self);
    int Number = numberOf(Object), Error = MPI_SUCCESS;
    Word Old = integerOfValue(Value);
    Own.Delete(&Number, &Key, &Old, &Own.State, &Error);
    return Error;
  }

  Copier *Copy;
  Deleter *Delete;
  Word State;
};

/// C tells an error handler nothing of itself, so it is found by its handle.
struct ErrorHandler : core::HeapObject {
  using Procedure = void(int *Object, int *Code);

  Procedure *Run;
  int Handle;
  ErrorHandler *Earlier;
};

ErrorHandler *LatestHandler;

struct Generalized : core::HeapObject {
  using Querier = void(MPI_Aint *State, MPI_Status *Status, int *Error);
  using Freer = void(MPI_Aint *State, int *Error);
  using Canceller = void(MPI_Aint *State, int *IsComplete, int *Error);

  static int query(void *Self, MPI_Status *Status) {
    auto *Own = static_cast<Generalized *>(Self);
    int Error = MPI_SUCCESS;
    Own->Query(Own->State, Status, &Error);
    return Error;
  }

  static int free(void *Self) {
    auto *Own = static_cast<Generalized *>(Self);
    int Error = MPI_SUCCESS;
    Own->Free(Own->State, &Error);
    delete Own;
    return Error;
  }

  static int cancel(void *Self, int IsComplete) {
    auto *Own = static_cast<Generalized *>(Self);
    int Error = MPI_SUCCESS;
    Own->Cancel(Own->State, &IsComplete, &Error);
    return Error;
  }

  Querier *Query;
  Freer *Free;
  Canceller *Cancel;
  /// The program's variable, which it may go on to change.
  MPI_Aint *State;
};

} // namespace

/// Where C gets the address of a predefined attribute, Fortran gets its value.
static MPI_Aint attributeValue(int Key, void *Value) {
  if (Key == MPI_WIN_SIZE)
    return *static_cast<MPI_Aint *>(Value);
  if ((Key >= MPI_TAG_UB && Key <= MPI_UNIVERSE_SIZE) ||
      (Key > MPI_WIN_BASE && Key <= MPI_WIN_MODEL))
    return *static_cast<int *>(Value);
  return integerOfValue(Value);
}

template <typename Handle, int Get(Handle, MPI_Errhandler *)>
static void handleError(Handle *Object, int *Code, ...) {
  MPI_Errhandler Set;
  Get(*Object, &Set);
  const ErrorHandler *Found = LatestHandler;
  while (Found->Handle != numberOf(Set))
    Found = Found->Earlier;
  MPI_Errhandler_free(&Set);
  int Number = numberOf(*Object);
  Found->Run(&Number, Code);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define ATTRIBUTES(Create, Set, Get, CreateInC, SetInC, GetInC, Handle, Word)  \
  void Create(Keyval<Word>::Copier *Copy, Keyval<Word>::Deleter *Delete,       \
              int *Key, Word *State, int *Error) {                             \
    *Error = CreateInC(Keyval<Word>::copy, Keyval<Word>::remove, Key,          \
                       new Keyval<Word>{{}, Copy, Delete, *State});            \
  }                                                                            \
  void Set(int *Object, int *Key, Word *Value, int *Error) {                   \
    void *ForC = valueForInteger(*Value);                                      \
    retainValue(ForC);                                                         \
    *Error = SetInC(handle<Handle>(*Object), *Key, ForC);                      \
    releaseValue(ForC);                                                        \
  }                                                                            \
  void Get(int *Object, int *Key, Word *Value, int *Flag, int *Error) {        \
    void *Found;                                                               \
    *Error = GetInC(handle<Handle>(*Object), *Key,                             \
                    static_cast<void *>(&Found), Flag);                        \
    if (*Error == MPI_SUCCESS && *Flag)                                        \
      *Value = attributeValue(*Key, Found);                                    \
  }

#define PREDEFINED_CALLBACKS(Prefix, Word)                                     \
  void Prefix##_null_copy_fn_(int *, int *, Word *, Word *, Word *, int *Flag, \
                              int *Error) {                                    \
    *Flag = false;                                                             \
    *Error = MPI_SUCCESS;                                                      \
  }                                                                            \
  void Prefix##_dup_fn_(int *, int *, Word *, Word *Old, Word *New, int *Flag, \
                        int *Error) {                                          \
    *New = *Old;                                                               \
    *Flag = true;                                                              \
    *Error = MPI_SUCCESS;                                                      \
  }                                                                            \
  void Prefix##_null_delete_fn_(int *, int *, Word *, Word *, int *Error) {    \
    *Error = MPI_SUCCESS;                                                      \
  }

#define ATTRIBUTES_OF(Lower, Upper, Handle)                                    \
  ATTRIBUTES(p##Lower##_create_keyval_, p##Lower##_set_attr_,                  \
             p##Lower##_get_attr_, Upper##_create_keyval, Upper##_set_attr,    \
             Upper##_get_attr, Handle, MPI_Aint)                               \
  PREDEFINED_CALLBACKS(Lower, MPI_Aint)

#define ERROR_HANDLERS(Create, Handle)                                         \
  void Create(ErrorHandler::Procedure *Run, int *Made, int *Error) {           \
    *Error = Handle##_create_errhandler(                                       \
        handleError<Handle, Handle##_get_errhandler>,                          \
        HandleVariable<MPI_Errhandler>(Made));                                 \
    LatestHandler = new ErrorHandler{{}, Run, *Made, LatestHandler};           \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

ATTRIBUTES_OF(mpi_comm, MPI_Comm, MPI_Comm)
ATTRIBUTES_OF(mpi_type, MPI_Type, MPI_Datatype)
ATTRIBUTES_OF(mpi_win, MPI_Win, MPI_Win)
ATTRIBUTES(pmpi_keyval_create_, pmpi_attr_put_, pmpi_attr_get_,
           MPI_Keyval_create, MPI_Attr_put, MPI_Attr_get, MPI_Comm, int)
PREDEFINED_CALLBACKS(mpi, int)

ERROR_HANDLERS(pmpi_comm_create_errhandler_, MPI_Comm)
ERROR_HANDLERS(pmpi_errhandler_create_, MPI_Comm)
ERROR_HANDLERS(pmpi_file_create_errhandler_, MPI_File)
ERROR_HANDLERS(pmpi_win_create_errhandler_, MPI_Win)

void pmpi_grequest_start_(Generalized::Querier *Query, Generalized::Freer *Free,
                          Generalized::Canceller *Cancel, MPI_Aint *State,
                          int *Request, int *Error) {
  *Error = MPI_Grequest_start(Generalized::query, Generalized::free,
                              Generalized::cancel,
                              new Generalized{{}, Query, Free, Cancel, State},
                              HandleVariable<MPI_Request>(Request));
}
}
