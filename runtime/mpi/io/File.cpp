// Opening, closing and deleting files, and what concerns a file as a whole.

#include "mpi/io/File.h"

#include "core/Tally.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Text.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

using Files = Handles<HandleKind::File, MPI_File, File>;

ErrorScope mpi::UnopenedFileErrors{MPI_ERRORS_RETURN, MPI_FILE_NULL};

bool mpi::enterWithoutFile(const char *Name) {
  if (!enter(Name))
    return false;
  blame(UnopenedFileErrors);
  return true;
}

[[gnu::noinline]] File *mpi::enter(const char *Name, MPI_File Handle) {
  if (!enterWithoutFile(Name))
    return nullptr;
  File *Open = Files::find(Handle);
  if (Open)
    blame(Open->Errors);
  else
    rejectHandle(MPI_ERR_FILE, "file", Handle, Handle == MPI_FILE_NULL);
  return Open;
}

bool mpi::checkAllows(const File &Open, Direction Way) {
  if (Way == Direction::Write)
    return !(Open.Mode & MPI_MODE_RDONLY) ||
           reject(MPI_ERR_READ_ONLY, "'%s' was opened with MPI_MODE_RDONLY",
                  Open.Host.Name);
  return !(Open.Mode & MPI_MODE_WRONLY) ||
         reject(MPI_ERR_ACCESS, "'%s' was opened with MPI_MODE_WRONLY",
                Open.Host.Name);
}

bool mpi::checkNotSequential(const File &Open) {
  return !(Open.Mode & MPI_MODE_SEQUENTIAL) ||
         reject(MPI_ERR_UNSUPPORTED_OPERATION,
                "'%s' was opened with MPI_MODE_SEQUENTIAL, which allows only "
                "reads and writes at the shared pointer",
                Open.Host.Name);
}

[[gnu::noinline]] bool mpi::agree(core::Team &All, bool Succeeded) {
  const int Code =
      core::maximum(All, FileBusiness, Succeeded ? 0 : rejectedCode());
  return Succeeded &&
         (!Code || reject(Code, "the call failed on another rank"));
}

[[gnu::noinline]] bool mpi::checkSame(core::Team &All, int64_t Value,
                                      const char *Name) {
  const int64_t Roots = All.share(FileBusiness, 0, Value);
  return Value == Roots ||
         reject(MPI_ERR_NOT_SAME,
                "%s is %ld here and %ld on rank 0, and must be the same", Name,
                long(Value), long(Roots));
}

static const char *faultIn(int Mode) {
  constexpr int Rights = MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR;
  if (Mode &
      ~(Rights | MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_DELETE_ON_CLOSE |
        MPI_MODE_UNIQUE_OPEN | MPI_MODE_SEQUENTIAL | MPI_MODE_APPEND))
    return "has bits that are not modes of a file";
  if (__builtin_popcount(Mode & Rights) != 1)
    return "must have just one of MPI_MODE_RDONLY, WRONLY and RDWR";
  if (Mode & MPI_MODE_RDONLY && Mode & (MPI_MODE_CREATE | MPI_MODE_EXCL))
    return "joins MPI_MODE_RDONLY with CREATE or EXCL";
  if (Mode & MPI_MODE_RDWR && Mode & MPI_MODE_SEQUENTIAL)
    return "joins MPI_MODE_RDWR with SEQUENTIAL";
  return nullptr;
}

static bool checkMode(int Mode) {
  const char *Fault = faultIn(Mode);
  return !Fault || reject(MPI_ERR_AMODE, "amode %d %s", Mode, Fault);
}

/// Other MPIs take a prefix like "ufs:" to name the kind of file system.
static const char *withoutPrefix(const char *Name) {
  for (const char *Prefix = "ufs:nfs:gpfs:lustre:"; *Prefix;) {
    size_t Same = 0;
    while (Prefix[Same] != ':' && Prefix[Same] == Name[Same])
      ++Same;
    if (Prefix[Same] == ':' && Name[Same] == ':')
      return Name + Same + 1;
    while (*Prefix++ != ':') {
    }
  }
  return Name;
}

/// Rank 0 goes first, as it may have to create the file. `End` is where the
/// pointers start.
static bool openEverywhere(core::Team &All, HostFile &Host, const char *Path,
                           int Mode, int64_t &End) {
  const bool IsRoot = All.index() == 0;
  bool IsOpen = IsRoot && Host.open(Path, Mode);
  if (!agree(All, IsOpen || !IsRoot))
    return false;
  IsOpen = IsOpen || Host.open(Path, Mode & ~(MPI_MODE_CREATE | MPI_MODE_EXCL));
  if (agree(All, IsOpen && (!(Mode & MPI_MODE_APPEND) || Host.getSize(End))))
    return true;
  if (IsOpen)
    Host.close();
  return false;
}

int MPI_File_open(MPI_Comm Handle, const char *Name, int Mode, MPI_Info Hints,
                  MPI_File *Made) {
  Communicator *Parent =
      enterWithoutFile(__func__) ? findCommunicator(Handle) : nullptr;
  if (!Parent || !checkIntra(*Parent))
    return raiseError();
  core::Team &All = Parent->Team;
  HostFile Host;
  int64_t End = 0;
  const bool IsSame = checkSame(All, Mode, "amode");
  if (!agree(All, give(Made, MPI_FILE_NULL, "fh") && IsSame &&
                      checkPointer(Name, "filename") && checkMode(Mode) &&
                      checkHints(Hints)) ||
      !openEverywhere(All, Host, withoutPrefix(Name), Mode, End))
    return raiseError();

  SharedFile *Common = nullptr;
  if (All.near().index() == 0) {
    core::openGlobalMemory();
    core::AccessLock::open();
    Common = new SharedFile();
    Common->Pointer = End;
    Common->Path = HostFile::absolutePath(Host.Name);
    Common->Name = Common->Path + lengthOf(Common->Path) - lengthOf(Host.Name);
  }
  Common = All.near().share(FileBusiness, 0, Common);
  Host.Name = Common->Name;
  Communicator *Own = duplicate(*Parent);
  auto *Open = new File{.Common = Common,
                        .Roots = All.share(FileBusiness, 0, Common),
                        .Host = Host,
                        .Mode = Mode,
                        .Seen = View::whole(),
                        .Pointer = End};
  Open->Comm = Own;
  *Made = Files::add(Open);
  Open->Errors = {retain(UnopenedFileErrors.Handler), *Made};
  return MPI_SUCCESS;
}

int MPI_File_close(MPI_File *Handle) {
  File *Open = enterWithoutFile(__func__) && checkPointer(Handle, "fh")
                   ? enter(__func__, *Handle)
                   : nullptr;
  if (!Open)
    return raiseError();
  core::complete();
  bool Succeeded = agree(Open->team(), Open->Host.close());
  if (Open->Mode & MPI_MODE_DELETE_ON_CLOSE)
    Succeeded &= agree(Open->team(),
                       !Open->isRoot() || HostFile::remove(Open->Common->Path));
  if (Open->team().near().index() == 0) {
    platform::release(Open->Common->Path);
    delete Open->Common;
  }
  CurrentScope = nullptr;
  Open->Seen.release();
  Open->Comm->release();
  release(Open->Errors.Handler);
  Files::remove(Open->handle());
  delete Open;
  *Handle = MPI_FILE_NULL;
  return leave(Succeeded);
}

int MPI_File_delete(const char *Name, MPI_Info Hints) {
  return leave(enterWithoutFile(__func__) && checkPointer(Name, "filename") &&
               checkHints(Hints) && HostFile::remove(withoutPrefix(Name)));
}

/// Once this holds, every rank has finished what it did before.
static bool agreeOnSize(const File &Open, int64_t Size) {
  return agree(Open.team(), checkSame(Open.team(), Size, "size") &&
                                checkNotNegative(Size, "size") &&
                                checkAllows(Open, Direction::Write) &&
                                checkNotSequential(Open));
}

int MPI_File_set_size(MPI_File Handle, MPI_Offset Size) {
  File *Open = enter(__func__, Handle);
  return leave(Open && agreeOnSize(*Open, Size) &&
               agree(Open->team(), !Open->isRoot() || Open->Host.resize(Size)));
}

int MPI_File_preallocate(MPI_File Handle, MPI_Offset Size) {
  File *Open = enter(__func__, Handle);
  return leave(
      Open && agreeOnSize(*Open, Size) &&
      agree(Open->team(), !Open->isRoot() || Open->Host.reserve(Size)));
}

int MPI_File_get_size(MPI_File Handle, MPI_Offset *Size) {
  File *Open = enter(__func__, Handle);
  int64_t Found;
  core::poll();
  return leave(Open && Open->Host.getSize(Found) && give(Size, Found, "size"));
}

int MPI_File_sync(MPI_File Handle) {
  File *Open = enter(__func__, Handle);
  if (!Open)
    return raiseError();
  Open->team().meet(FileBusiness);
  return leave(agree(Open->team(), !Open->isRoot() || Open->Host.flush()));
}

int MPI_File_set_atomicity(MPI_File Handle, int Flag) {
  File *Open = enter(__func__, Handle);
  if (!Open || !agree(Open->team(), checkSame(Open->team(), Flag != 0, "flag")))
    return raiseError();
  Open->IsAtomic = Flag;
  return MPI_SUCCESS;
}
