// Starting and ending GASPI, and what a rank can ask about the others.

#include "gaspi/Groups.h"
#include "gaspi/Queues.h"
#include "gaspi/Segments.h"
#include "platform/Job.h"
#include "platform/Report.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

Phase gaspi::CurrentPhase;
gaspi_return_t gaspi::LastFailure;

static platform::Membership Library{"gaspi_proc_term"};
static core::Group Everybody;
/// Not that of GASPI_GROUP_ALL, which a program may leave unfinished.
static Meeting *StartAndEnd;

gaspi_return_t gaspi_proc_init(gaspi_timeout_t Timeout) {
  core::CurrentCall = __func__;
  if (CurrentPhase > Phase::Starting)
    return GASPI_ERR_INITED;
  if (CurrentPhase == Phase::Unstarted) {
    CurrentPhase = Phase::Starting;
    platform::joinJob(Library);
    core::openGlobalMemory();
    core::openNotifications();
    core::directory::open();
    Everybody = core::Group({0, 1, platform::rankCount()});
    StartAndEnd = new Meeting(Everybody);
    openGroups(Everybody);
    openQueues();
  }
  if (!StartAndEnd->attend(Business::Start, Timeout))
    return LastFailure;
  CurrentPhase = Phase::Running;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_proc_term(gaspi_timeout_t Timeout) {
  if (!enter(__func__) && CurrentPhase != Phase::Ending)
    return LastFailure;
  CurrentPhase = Phase::Ending;
  // Once all have come, nobody uses this rank's segments any more.
  if (!StartAndEnd->attend(Business::End, Timeout))
    return LastFailure;
  delete StartAndEnd;
  closeGroups();
  closeSegments();
  CurrentPhase = Phase::Ended;
  platform::leaveJob(Library);
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_initialized(gaspi_number_t *Flag) {
  return leave(give(Flag, CurrentPhase == Phase::Running));
}

gaspi_return_t gaspi_proc_rank(gaspi_rank_t *Rank) {
  return leave(enter(__func__) && give(Rank, platform::rank()));
}

gaspi_return_t gaspi_proc_num(gaspi_rank_t *Count) {
  return leave(enter(__func__) && give(Count, platform::rankCount()));
}

gaspi_return_t gaspi_proc_local_rank(gaspi_rank_t *Rank) {
  return leave(enter(__func__) &&
               give(Rank, platform::rank() - platform::launch().FirstRank));
}

gaspi_return_t gaspi_proc_local_num(gaspi_rank_t *Count) {
  return leave(enter(__func__) &&
               give(Count, platform::launch().DeviceRankCount));
}

// A job that loses a rank ends. So while it runs, every rank is healthy and can
// be reached.

gaspi_return_t gaspi_connect(gaspi_rank_t Rank, gaspi_timeout_t) {
  return leave(enter(__func__) && checkRank(Rank));
}

gaspi_return_t gaspi_disconnect(gaspi_rank_t Rank, gaspi_timeout_t) {
  return leave(enter(__func__) && checkRank(Rank));
}

gaspi_return_t gaspi_proc_ping(gaspi_rank_t Rank, gaspi_timeout_t) {
  return leave(enter(__func__) && checkRank(Rank));
}

gaspi_return_t gaspi_state_vec_get(gaspi_state_vector_t States) {
  if (!enter(__func__) || !checkPointers(States))
    return LastFailure;
  __builtin_memset(States, GASPI_STATE_HEALTHY, platform::rankCount());
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_proc_kill(gaspi_rank_t Rank, gaspi_timeout_t) {
  if (!enter(__func__) || !checkRank(Rank) ||
      !require(int(Rank) != platform::rank(), GASPI_ERR_INV_RANK))
    return LastFailure;
  platform::warn("gaspi_proc_kill: a rank is a thread, which cannot be ended "
                 "alone; call exit to end the job");
  return GASPI_ERROR;
}

// rv1run places the ranks, and they cannot move.

gaspi_return_t gaspi_numa_socket(gaspi_uchar *) { return GASPI_ERR_ENV; }

gaspi_return_t gaspi_set_socket_affinity(gaspi_uchar) { return GASPI_ERR_ENV; }
