// The tool information interface. The standard leaves the set of variables to
// the library, and ours is empty, so every index, name and handle is invalid.
// These calls return their errors without a handler, and work outside MPI_Init.

#include "mpi/Call.h"

using namespace mpi2gpu::mpi;

using Sessions = Handles<HandleKind::ToolSession, MPI_T_pvar_session, int>;

static int Initializations;

static int answer(int Code) {
  return Initializations > 0 ? Code : MPI_T_ERR_NOT_INITIALIZED;
}

static int giveZero(int *Number) {
  const int Code = answer(Number ? MPI_SUCCESS : MPI_T_ERR_INVALID);
  if (Code == MPI_SUCCESS)
    *Number = 0;
  return Code;
}

static int answerIn(MPI_T_pvar_session Session, int Code) {
  return answer(Sessions::find(Session) ? Code : MPI_T_ERR_INVALID_SESSION);
}

/// Doing something to all of a session's variables is done at once.
static int applyTo(MPI_T_pvar_session Session, MPI_T_pvar_handle Handle) {
  return answerIn(Session, Handle == MPI_T_PVAR_ALL_HANDLES
                               ? MPI_SUCCESS
                               : MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_init_thread(int Required, int *Provided) {
  ++Initializations;
  if (Provided)
    *Provided = threadLevelFor(Required);
  return MPI_SUCCESS;
}

int MPI_T_finalize() {
  const int Code = answer(MPI_SUCCESS);
  Initializations -= Code == MPI_SUCCESS;
  return Code;
}

int MPI_T_pvar_session_create(MPI_T_pvar_session *Session) {
  const int Code = answer(Session ? MPI_SUCCESS : MPI_T_ERR_INVALID);
  if (Code == MPI_SUCCESS)
    *Session = Sessions::add(&Initializations);
  return Code;
}

int MPI_T_pvar_session_free(MPI_T_pvar_session *Session) {
  const int Code = answerIn(Session ? *Session : nullptr, MPI_SUCCESS);
  if (Code == MPI_SUCCESS) {
    Sessions::remove(*Session);
    *Session = MPI_T_PVAR_SESSION_NULL;
  }
  return Code;
}

int MPI_T_enum_get_info(MPI_T_enum, int *, char *, int *) {
  return answer(MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_enum_get_item(MPI_T_enum, int, int *, char *, int *) {
  return answer(MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_cvar_get_num(int *Number) { return giveZero(Number); }

int MPI_T_cvar_get_info(int, char *, int *, int *, MPI_Datatype *, MPI_T_enum *,
                        char *, int *, int *, int *) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_cvar_get_index(const char *, int *) {
  return answer(MPI_T_ERR_INVALID_NAME);
}

int MPI_T_cvar_handle_alloc(int, void *, MPI_T_cvar_handle *, int *) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_cvar_handle_free(MPI_T_cvar_handle *) {
  return answer(MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_cvar_read(MPI_T_cvar_handle, void *) {
  return answer(MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_cvar_write(MPI_T_cvar_handle, const void *) {
  return answer(MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_pvar_get_num(int *Number) { return giveZero(Number); }

int MPI_T_pvar_get_info(int, char *, int *, int *, int *, MPI_Datatype *,
                        MPI_T_enum *, char *, int *, int *, int *, int *,
                        int *) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_pvar_get_index(const char *, int, int *) {
  return answer(MPI_T_ERR_INVALID_NAME);
}

int MPI_T_pvar_handle_alloc(MPI_T_pvar_session Session, int, void *,
                            MPI_T_pvar_handle *, int *) {
  return answerIn(Session, MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_pvar_handle_free(MPI_T_pvar_session Session, MPI_T_pvar_handle *) {
  return answerIn(Session, MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_pvar_start(MPI_T_pvar_session Session, MPI_T_pvar_handle Handle) {
  return applyTo(Session, Handle);
}

int MPI_T_pvar_stop(MPI_T_pvar_session Session, MPI_T_pvar_handle Handle) {
  return applyTo(Session, Handle);
}

int MPI_T_pvar_read(MPI_T_pvar_session Session, MPI_T_pvar_handle, void *) {
  return answerIn(Session, MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_pvar_write(MPI_T_pvar_session Session, MPI_T_pvar_handle,
                     const void *) {
  return answerIn(Session, MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_pvar_reset(MPI_T_pvar_session Session, MPI_T_pvar_handle Handle) {
  return applyTo(Session, Handle);
}

int MPI_T_pvar_readreset(MPI_T_pvar_session Session, MPI_T_pvar_handle,
                         void *) {
  return answerIn(Session, MPI_T_ERR_INVALID_HANDLE);
}

int MPI_T_category_get_num(int *Number) { return giveZero(Number); }

int MPI_T_category_get_info(int, char *, int *, char *, int *, int *, int *,
                            int *) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_category_get_index(const char *, int *) {
  return answer(MPI_T_ERR_INVALID_NAME);
}

int MPI_T_category_get_cvars(int, int, int[]) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_category_get_pvars(int, int, int[]) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_category_get_categories(int, int, int[]) {
  return answer(MPI_T_ERR_INVALID_INDEX);
}

int MPI_T_category_changed(int *Number) { return giveZero(Number); }
