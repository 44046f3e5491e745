// Starting and ending MPI, and what a rank can ask about its surroundings.

#include "mpi/Communicator.h"
#include "mpi/Leftovers.h"
#include "mpi/Whereabouts.h"
#include "platform/CallSite.h"
#include "platform/Host.h"
#include "platform/Job.h"
#include "platform/Report.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static platform::Membership Library{"MPI_Finalize"};
static int ThreadLevel;

static void predefine(Communicator &Comm, MPI_Comm Handle) {
  const plan::Span All{0, Comm.Team.size()};
  Comm.Roles = {Comm.Team.index(), All, All};
  Comm.Errors = {MPI_ERRORS_ARE_FATAL, Handle};
  Comm.References = 1;
}

static bool initialize(const char *Name) {
  enterAtAnyTime(Name);
  if (CurrentPhase != Phase::Unstarted)
    return reject(MPI_ERR_OTHER, "MPI can be initialised only once");
  World.Team.joinJob();
  predefine(World, MPI_COMM_WORLD);
  Self.Team.joinAlone();
  predefine(Self, MPI_COMM_SELF);
  CurrentPhase = Phase::Running;
  core::DescribeWait = describeWait;
  platform::joinJob(Library);
  return true;
}

int MPI_Init(int *, char ***) { return leave(initialize(__func__)); }

int MPI_Init_thread(int *, char ***, int Required, int *Provided) {
  if (!initialize(__func__))
    return raiseError();
  ThreadLevel = threadLevelFor(Required);
  if (Provided)
    *Provided = ThreadLevel;
  return MPI_SUCCESS;
}

int MPI_Finalize() {
  if (!enter(__func__))
    return raiseError();
  const bool Succeeded = detachExtensions(Self) && detachExtensions(World);
  // Once all have come, nobody reads this rank's buffers any more.
  meetAndReportLeftovers();
  const int Code = leave(Succeeded);
  CurrentPhase = Phase::Finalized;
  platform::leaveJob(Library);
  return Code;
}

int MPI_Abort(MPI_Comm, int Code) {
  enterAtAnyTime(__func__);
  const char *Site = platform::callSite();
  platform::abortJob(Code, "called MPI_Abort with error code %d%s%s", Code,
                     Site ? ", at " : "", Site ? Site : "");
}

int MPI_Initialized(int *Flag) {
  enterAtAnyTime(__func__);
  return leave(give(Flag, CurrentPhase != Phase::Unstarted, "flag"));
}

int MPI_Finalized(int *Flag) {
  enterAtAnyTime(__func__);
  return leave(give(Flag, CurrentPhase == Phase::Finalized, "flag"));
}

int MPI_Query_thread(int *Provided) {
  return leave(enter(__func__) && give(Provided, ThreadLevel, "provided"));
}

int MPI_Is_thread_main(int *Flag) {
  return leave(enter(__func__) && give(Flag, true, "flag"));
}

int MPI_Get_version(int *Version, int *Subversion) {
  enterAtAnyTime(__func__);
  return leave(give(Version, MPI_VERSION, "version") &&
               give(Subversion, MPI_SUBVERSION, "subversion"));
}

int MPI_Get_library_version(char *Text, int *Length) {
  enterAtAnyTime(__func__);
  return leave(giveText(Text, Length, "mpi2gpu " MPI2GPU_VERSION,
                        MPI_MAX_LIBRARY_VERSION_STRING));
}

int MPI_Get_processor_name(char *Name, int *Length) {
  enterAtAnyTime(__func__);
  if (!checkPointer(Name, "name") || !checkPointer(Length, "resultlen"))
    return raiseError();
  constexpr size_t Longest = MPI_MAX_PROCESSOR_NAME - 1;
  const abi::HostReply Reply =
      platform::callHost(abi::HostCall::HostName, nullptr, 0, Name, Longest);
  *Length = core::min<size_t>(Reply.Size, Longest);
  Name[*Length] = '\0';
  return MPI_SUCCESS;
}

/// The standard gives this no effect: it is there for profilers to replace.
int MPI_Pcontrol(int, ...) { return MPI_SUCCESS; }
