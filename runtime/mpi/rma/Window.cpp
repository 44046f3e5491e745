// The life of a window, and the memory behind it.

#include "mpi/rma/Window.h"

#include "core/Tally.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Info.h"
#include "mpi/Text.h"
#include "mpi/datatypes/Runs.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

using Windows = Handles<HandleKind::Window, MPI_Win, Window>;

constexpr core::Agenda Business{core::Agenda::Window};

[[gnu::noinline]] Window *mpi::enter(const char *Name, MPI_Win Handle) {
  if (!enter(Name))
    return nullptr;
  Window *Win = Windows::find(Handle);
  if (Win)
    blame(Win->Errors);
  else
    rejectHandle(MPI_ERR_WIN, "window", Handle, Handle == MPI_WIN_NULL);
  return Win;
}

static bool checkSize(MPI_Aint Size) {
  return checkNotNegative(Size, "size", MPI_ERR_SIZE);
}

static bool checkBase(const void *Base, MPI_Aint Size) {
  return Base || Size == 0 ||
         reject(MPI_ERR_BASE, "base is a null pointer, and size is %ld", Size);
}

/// Begins a function that makes a window.
static Communicator *enterMaker(const char *Name, MPI_Aint Size, int Unit,
                                MPI_Info Info, MPI_Comm Handle, MPI_Win *Made) {
  Communicator *Comm = enter(Name, Handle);
  const bool IsGood =
      Comm && give(Made, MPI_WIN_NULL, "win") && checkIntra(*Comm) &&
      checkHints(Info) && checkSize(Size) &&
      (Unit > 0 ||
       reject(MPI_ERR_DISP, "disp_unit is %d, and must be positive", Unit));
  return IsGood ? Comm : nullptr;
}

[[gnu::noinline]] static Window &makeWindow(Communicator &Parent, int Flavour,
                                            void *Base, size_t Size, int Unit,
                                            void *Allocation, MPI_Win *Made) {
  auto *Win = new Window();
  Win->Comm = duplicate(Parent);
  Win->Flavour = Flavour;
  Win->Allocation = Allocation;
  Win->Memory.open(Win->Comm->Team, Base, Size, Unit);
  *Made = Windows::add(Win);
  Win->Errors = {MPI_ERRORS_ARE_FATAL, *Made};
  return *Win;
}

/// On cache lines of its own, and not null for size 0.
static char *allocateWindow(size_t Size) {
  return static_cast<char *>(
      platform::allocate(core::max<size_t>(Size, 1), /*Alignment=*/64));
}

static int failForRoom() {
  return leave(reject(MPI_ERR_NO_MEM,
                      "the heap has no room for the window's memory; make it "
                      "larger with --heap-size"));
}

int MPI_Win_create(void *Base, MPI_Aint Size, int Unit, MPI_Info Info,
                   MPI_Comm Handle, MPI_Win *Made) {
  Communicator *Comm = enterMaker(__func__, Size, Unit, Info, Handle, Made);
  if (!Comm || !checkBase(Base, Size))
    return raiseError();
  makeWindow(*Comm, MPI_WIN_FLAVOR_CREATE, Base, Size, Unit, nullptr, Made);
  return MPI_SUCCESS;
}

static bool checkAttached(Window &Win, int Rank, const core::Buffer &Data,
                          Reach Touched) {
  auto IsAttached = [&](const char *Address, size_t Size) {
    return Win.Memory.isAttached(
        Rank, {uintptr_t(Address), uintptr_t(Address) + Size});
  };
  const auto *First = reinterpret_cast<const char *>(Touched.First);
  const size_t Size = Touched.End - Touched.First;
  // The gaps of a layout need not be attached.
  return (Touched.First >= 0 &&
          (IsAttached(First, Size) || forEachRun(Data, IsAttached))) ||
         reject(MPI_ERR_RMA_RANGE,
                "the access to the %zu bytes at %p reaches memory that target "
                "rank %d has not attached",
                Size, First, Rank);
}

int MPI_Win_create_dynamic(MPI_Info Info, MPI_Comm Handle, MPI_Win *Made) {
  Communicator *Comm = enterMaker(__func__, 0, 1, Info, Handle, Made);
  if (!Comm)
    return raiseError();
  makeWindow(*Comm, MPI_WIN_FLAVOR_DYNAMIC, MPI_BOTTOM, 0, 1, nullptr, Made)
      .CheckAttached = checkAttached;
  return MPI_SUCCESS;
}

/// Each rank allocates for itself.
static int allocateApart(Communicator &Comm, int Flavour, size_t Size, int Unit,
                         void *Address, MPI_Win *Made) {
  char *Base = Size ? allocateWindow(Size) : nullptr;
  if (core::maximum(Comm.Team, Business, Size && !Base)) {
    platform::release(Base);
    return failForRoom();
  }
  *static_cast<void **>(Address) = Base;
  makeWindow(Comm, Flavour, Base, Size, Unit, Base, Made);
  return MPI_SUCCESS;
}

/// The last rank allocates for all.
static int allocateJoined(Communicator &Comm, size_t Size, int Unit,
                          void *Address, MPI_Win *Made) {
  const uint64_t End = core::runningSum(Comm.Team, Business, Size);
  const int Last = Comm.size() - 1;
  char *Allocation = Comm.rank() == Last ? allocateWindow(End) : nullptr;
  char *Whole = Comm.Team.share(Business, Last, Allocation);
  if (!Whole)
    return failForRoom();
  char *Base = Whole + (End - Size);
  *static_cast<void **>(Address) = Base;
  makeWindow(Comm, MPI_WIN_FLAVOR_SHARED, Base, Size, Unit, Allocation, Made)
      .IsContiguous = true;
  return MPI_SUCCESS;
}

int MPI_Win_allocate(MPI_Aint Size, int Unit, MPI_Info Info, MPI_Comm Handle,
                     void *Address, MPI_Win *Made) {
  Communicator *Comm = enterMaker(__func__, Size, Unit, Info, Handle, Made);
  if (!Comm || !checkPointer(Address, "baseptr"))
    return raiseError();
  return allocateApart(*Comm, MPI_WIN_FLAVOR_ALLOCATE, Size, Unit, Address,
                       Made);
}

int MPI_Win_allocate_shared(MPI_Aint Size, int Unit, MPI_Info Info,
                            MPI_Comm Handle, void *Address, MPI_Win *Made) {
  Communicator *Comm = enterMaker(__func__, Size, Unit, Info, Handle, Made);
  if (!Comm || !checkPointer(Address, "baseptr"))
    return raiseError();
  if (Comm->Team.isSpread())
    return leave(reject(MPI_ERR_RMA_SHARED,
                        "the communicator's ranks are on several devices, and "
                        "share no memory; divide it with MPI_Comm_split_type"));
  const char *Hint = findHint(Info, "alloc_shared_noncontig");
  const bool NeedsJoined = !Hint || !isSameText(Hint, "true");
  if (core::maximum(Comm->Team, Business, NeedsJoined))
    return allocateJoined(*Comm, Size, Unit, Address, Made);
  return allocateApart(*Comm, MPI_WIN_FLAVOR_SHARED, Size, Unit, Address, Made);
}

int MPI_Win_free(MPI_Win *Handle) {
  Window *Win = enter(__func__) && checkPointer(Handle, "win")
                    ? enter(__func__, *Handle)
                    : nullptr;
  if (!Win || !checkNoAccess(*Win) || !checkNoExposure(*Win) ||
      (Win->Properties && !Win->DropProperties(*Win)))
    return raiseError();
  CurrentScope = nullptr;
  Win->Memory.close(Win->Comm->Team);
  Win->Comm->release();
  platform::release(Win->Allocation);
  release(Win->Errors.Handler);
  Windows::remove(Win->handle());
  delete Win;
  *Handle = MPI_WIN_NULL;
  return MPI_SUCCESS;
}

/// The first near rank that has any memory, or else rank 0.
static int firstWithMemory(const Window &Win) {
  for (int Rank = 0; Rank < Win.Comm->size(); ++Rank)
    if (Win.Memory[Rank].Size > 0 && platform::isNear(Win.Memory[Rank].Owner))
      return Rank;
  return 0;
}

int MPI_Win_shared_query(MPI_Win Handle, int Rank, MPI_Aint *Size, int *Unit,
                         void *Address) {
  Window *Win = enter(__func__, Handle);
  if (!Win || !checkTarget(*Win, Rank))
    return raiseError();
  if (Win->Flavour == MPI_WIN_FLAVOR_DYNAMIC)
    return leave(reject(MPI_ERR_RMA_FLAVOR,
                        "a dynamic window has no one piece of memory"));
  const core::Segment &Theirs =
      Win->Memory[Rank == MPI_PROC_NULL ? firstWithMemory(*Win) : Rank];
  const bool IsNear = platform::isNear(Theirs.Owner);
  return leave(give(Size, IsNear ? Theirs.Size : 0, "size") &&
               give(Unit, Theirs.Unit, "disp_unit") &&
               give(static_cast<void **>(Address),
                    IsNear ? Theirs.Base : nullptr, "baseptr"));
}

static bool checkDynamic(const Window &Win) {
  return Win.Flavour == MPI_WIN_FLAVOR_DYNAMIC ||
         reject(MPI_ERR_RMA_FLAVOR,
                "the window was not made by MPI_Win_create_dynamic");
}

int MPI_Win_attach(MPI_Win Handle, void *Base, MPI_Aint Size) {
  Window *Win = enter(__func__, Handle);
  const auto First = uintptr_t(Base);
  return leave(Win && checkDynamic(*Win) && checkSize(Size) &&
               checkBase(Base, Size) &&
               (Win->Memory.attach({First, First + Size}) ||
                reject(MPI_ERR_RMA_ATTACH,
                       "the %ld bytes at %p overlap memory that is attached",
                       Size, Base)));
}

int MPI_Win_detach(MPI_Win Handle, const void *Base) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && checkDynamic(*Win) &&
               (Win->Memory.detach(uintptr_t(Base)) ||
                reject(MPI_ERR_BASE, "no attached memory starts at %p", Base)));
}
