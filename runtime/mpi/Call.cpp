#include "mpi/Call.h"

#include "mpi/Communicator.h"
#include "mpi/ErrorClasses.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Text.h"
#include "platform/CallSite.h"
#include "platform/Report.h"

namespace mpi2gpu::mpi {

Phase CurrentPhase;
const ErrorScope *CurrentScope;

/// The last rejection. The object that it concerns may be gone when it is
/// raised.
static struct {
  int Code;
  HandlerFunction *Function;
  void *Handle;
} Rejected;

int &rejectedCode() { return Rejected.Code; }

[[clang::minsize]] void recordError(int Code, const char *Format, ...) {
  const ErrorScope &Scope = CurrentScope ? *CurrentScope : World.Errors;
  const ErrorHandler *Users = ErrorHandlers::find(Scope.Handler);
  Rejected = {Code, Users ? Users->Function : nullptr, Scope.Handle};
  if (Users || Scope.Handler == MPI_ERRORS_RETURN)
    return;

  char Text[320];
  va_list Values;
  va_start(Values, Format);
  platform::formatMessage(Text, sizeof Text, Format, Values);
  va_end(Values);
#define NAME(Name, Meaning) #Name "\0"
  const char *Names = MPI2GPU_ERROR_CLASSES(NAME);
#undef NAME
  const char *Site = platform::callSite();
  int Class = Code > 0 && Code <= LastErrorClass ? Code : MPI_ERR_OTHER;
  platform::abortJob(Class, "%s: %s (MPI_ERR_%s)%s%s", core::CurrentCall, Text,
                     nthString(Names, Class - 1), Site ? ", at " : "",
                     Site ? Site : "");
}

[[gnu::noinline, gnu::cold]] int raiseError() {
  const int Code = Rejected.Code;
  if (Rejected.Function) {
    void *Handle = Rejected.Handle;
    int Passed = Code;
    Rejected.Function(&Handle, &Passed);
  }
  return Code;
}

[[gnu::noinline, gnu::cold]] void rejectPhase() {
  recordError(MPI_ERR_OTHER, CurrentPhase == Phase::Unstarted
                                 ? "called before MPI_Init"
                                 : "called after MPI_Finalize");
}

[[gnu::noinline, gnu::cold]] void
rejectHandle(int Code, const char *What, const void *Handle, bool IsNull) {
  recordError(Code,
              IsNull ? "the %s is the null handle"
                     : "the %s %p has been freed, or was never made",
              What, Handle);
}

bool giveText(char *Output, int *Length, const char *Text, int Capacity) {
  if (!checkPointer(Output, "the string") || !checkPointer(Length, "resultlen"))
    return false;
  int Count = 0;
  for (; Count < Capacity - 1 && Text[Count]; ++Count)
    Output[Count] = Text[Count];
  Output[Count] = '\0';
  *Length = Count;
  return true;
}

bool checkHints(MPI_Info Info) {
  if (Info == MPI_INFO_NULL || Info == MPI_INFO_ENV ||
      findHandle(HandleKind::Info, uintptr_t(Info)))
    return true;
  rejectHandle(MPI_ERR_INFO, "info object", Info, /*IsNull=*/false);
  return false;
}

} // namespace mpi2gpu::mpi
