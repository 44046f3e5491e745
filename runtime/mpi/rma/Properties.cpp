// A window's attributes, name, hints, group and error handler.

#include "mpi/Attributes.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Group.h"
#include "mpi/Info.h"
#include "mpi/ObjectName.h"
#include "mpi/rma/Window.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

struct mpi::WindowProperties : core::HeapObject {
  AttributeList Attributes;
  ObjectName Name;
};

static Owner ownerOf(const Window &Win) {
  return {HandleKind::Window, Win.handle()};
}

static bool dropProperties(Window &Win) {
  if (!Win.Properties->Attributes.clear(ownerOf(Win)))
    return false;
  delete Win.Properties;
  return true;
}

static WindowProperties &propertiesOf(Window &Win) {
  if (!Win.Properties) {
    Win.Properties = new WindowProperties;
    Win.DropProperties = dropProperties;
  }
  return *Win.Properties;
}

static bool getAttribute(Window &Win, int Key, void *Value, int *Flag) {
  static constexpr int Model = MPI_WIN_UNIFIED;
  switch (Key) {
  case MPI_WIN_BASE:
    return giveAttribute(Value, Flag, Win.own().Base);
  case MPI_WIN_SIZE:
    return giveAttribute(Value, Flag, &Win.own().Size);
  case MPI_WIN_DISP_UNIT:
    return giveAttribute(Value, Flag, &Win.own().Unit);
  case MPI_WIN_CREATE_FLAVOR:
    return giveAttribute(Value, Flag, &Win.Flavour);
  case MPI_WIN_MODEL:
    return giveAttribute(Value, Flag, &Model);
  default:
    return propertiesOf(Win).Attributes.get(ownerOf(Win), Key, Value, Flag);
  }
}

int MPI_Win_get_attr(MPI_Win Handle, int Key, void *Value, int *Flag) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && getAttribute(*Win, Key, Value, Flag));
}

int MPI_Win_set_attr(MPI_Win Handle, int Key, void *Value) {
  Window *Win = enter(__func__, Handle);
  return leave(Win &&
               propertiesOf(*Win).Attributes.set(ownerOf(*Win), Key, Value));
}

int MPI_Win_delete_attr(MPI_Win Handle, int Key) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && propertiesOf(*Win).Attributes.remove(ownerOf(*Win), Key));
}

int MPI_Win_set_name(MPI_Win Handle, const char *Name) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && propertiesOf(*Win).Name.set(Name));
}

int MPI_Win_get_name(MPI_Win Handle, char *Name, int *Length) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && propertiesOf(*Win).Name.get(Name, Length));
}

int MPI_Win_set_info(MPI_Win Handle, MPI_Info Hints) {
  return leave(enter(__func__, Handle) && checkHints(Hints));
}

/// Hints that change nothing are reported with their defaults.
int MPI_Win_get_info(MPI_Win Handle, MPI_Info *Hints) {
  Window *Win = enter(__func__, Handle);
  if (!Win || !checkPointer(Hints, "info_used"))
    return raiseError();
  auto *Used = new Info;
  Used->set("no_locks", "false");
  Used->set("accumulate_ordering", "rar,raw,war,waw");
  Used->set("accumulate_ops", "same_op_no_op");
  Used->set("same_size", "false");
  Used->set("same_disp_unit", "false");
  if (Win->Flavour == MPI_WIN_FLAVOR_SHARED)
    Used->set("alloc_shared_noncontig", Win->IsContiguous ? "false" : "true");
  *Hints = Infos::add(Used);
  return MPI_SUCCESS;
}

int MPI_Win_get_group(MPI_Win Handle, MPI_Group *Members) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && giveGroup(Members, *Win->Comm, Win->Comm->Roles.Own));
}

int MPI_Win_create_errhandler(MPI_Win_errhandler_function *Function,
                              MPI_Errhandler *Made) {
  auto *Handler = reinterpret_cast<HandlerFunction *>(Function);
  return leave(enter(__func__) &&
               createErrorHandler(HandleKind::Window, Handler, Made));
}

int MPI_Win_set_errhandler(MPI_Win Handle, MPI_Errhandler Handler) {
  Window *Win = enter(__func__, Handle);
  return leave(Win &&
               setErrorHandler(Win->Errors, HandleKind::Window, Handler));
}

int MPI_Win_get_errhandler(MPI_Win Handle, MPI_Errhandler *Handler) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && getErrorHandler(Win->Errors, Handler));
}

int MPI_Win_call_errhandler(MPI_Win Handle, int Code) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && callErrorHandler(Win->Errors, Code));
}
