// How an MPI function begins, checks its arguments, fails and returns.
//
// Whatever can fail returns false, or null, after it has called `reject`. So a
// function is a chain of checks that ends with its work:
//
//   int MPI_Comm_size(MPI_Comm Handle, int *Size) {
//     Communicator *Comm = enter(__func__, Handle);
//     return leave(Comm && give(Size, Comm->size(), "size"));
//   }

#ifndef MPI2GPU_MPI_CALL_H
#define MPI2GPU_MPI_CALL_H

#include "core/Memory.h"
#include "core/Progress.h"
#include "mpi/Handles.h"
#include "mpi2gpu/mpi_functions.h"
#include "platform/CallSite.h"

namespace mpi2gpu::mpi {

/// The part of a communicator, window or file that deals with its errors.
struct ErrorScope {
  MPI_Errhandler Handler;
  /// The object's own handle, which a user's handler is given.
  void *Handle;
};

enum class Phase : uint32_t { Unstarted, Running, Finalized };
extern Phase CurrentPhase;
/// Null stands for MPI_COMM_WORLD's.
extern const ErrorScope *CurrentScope;

/// Sends this call's errors, from now on, to the handler of `Scope`.
inline void blame(const ErrorScope &Scope) { CurrentScope = &Scope; }

/// Begins a function that may be called before MPI_Init and after MPI_Finalize.
inline void enterAtAnyTime(const char *Name) {
  core::CurrentCall = Name;
  CurrentScope = nullptr;
}

void rejectPhase();

/// Begins a function that has no communicator, window or file.
[[nodiscard]] inline bool enter(const char *Name) {
  enterAtAnyTime(Name);
  if (CurrentPhase == Phase::Running) [[likely]]
    return true;
  rejectPhase();
  return false;
}

/// Calls the user's handler, if any, for the last rejection. Returns the code.
int raiseError();

/// Ends a function, and gives its return value.
[[nodiscard]] inline int leave(bool Succeeded) {
  if (Succeeded) [[likely]]
    return MPI_SUCCESS;
  return raiseError();
}

void recordError(int Code, const char *Format, ...);

/// Keeps the memory that a variadic call needs out of the caller's frame.
template <typename... Ts>
[[gnu::noinline, gnu::cold]] void recordErrorApart(int Code, const char *Format,
                                                   Ts... Values) {
  recordError(Code, Format, Values...);
}

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
/// Says what is wrong: the bad value, and what would be right. If errors are
/// fatal the job ends here; otherwise `leave` will return `Code`. The formats
/// are those of platform/Report.h.
template <typename... Ts>
[[gnu::format(printf, 2, 3)]] bool reject(int Code, const char *Format,
                                          Ts... Values) {
  recordErrorApart(Code, Format, Values...);
  return false;
}
#pragma clang diagnostic pop

/// The code of the last rejection, which a caller may replace.
int &rejectedCode();

/// Rejects a handle that is null or finds nothing. `What` is like "group".
void rejectHandle(int Code, const char *What, const void *Handle, bool IsNull);

/// `Name` is the parameter's name in the standard.
inline bool checkPointer(const void *Pointer, const char *Name) {
  return Pointer || reject(MPI_ERR_ARG, "%s is a null pointer", Name);
}

inline bool checkNotNegative(long Value, const char *Name,
                             int Code = MPI_ERR_ARG) {
  return Value >= 0 ||
         reject(Code, "%s is %ld, and must not be negative", Name, Value);
}

inline bool checkCount(long Count, const char *Name = "count") {
  return checkNotNegative(Count, Name, MPI_ERR_COUNT);
}

/// An array may be null if it is empty.
inline bool checkArray(const void *Array, int Count, const char *Name) {
  return Count == 0 || checkPointer(Array, Name);
}

/// Checks an output parameter and sets it.
template <typename T, typename Value>
bool give(T *Output, Value Result, const char *Name) {
  if (!checkPointer(Output, Name))
    return false;
  *Output = Result;
  return true;
}

/// Gives a string, cut to `Capacity` with its terminator, and its length.
bool giveText(char *Output, int *Length, const char *Text, int Capacity);

/// A rank is one thread.
inline int threadLevelFor(int Required) {
  return Required == MPI_THREAD_SINGLE ? Required : MPI_THREAD_FUNNELED;
}

/// Accepts MPI_INFO_NULL too.
bool checkHints(MPI_Info Info);

/// Surrounds a call to the user's code, which may make MPI calls of its own.
class CallbackScope : core::Immovable {
public:
  ~CallbackScope() {
    core::CurrentCall = Name;
    CurrentScope = Scope;
    platform::restoreCallSite(Site);
  }

private:
  const char *Name = core::CurrentCall;
  const ErrorScope *Scope = CurrentScope;
  const char *Site = platform::callSite();
};

} // namespace mpi2gpu::mpi

#endif
