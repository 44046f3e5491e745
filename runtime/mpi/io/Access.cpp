// Reading and writing. The standard's many calls differ in where an access
// starts and in how its end is learnt; each is carried out at once. A blocking
// collective one then waits for the other ranks.

#include "core/Tally.h"
#include "mpi/Request.h"
#include "mpi/io/File.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

using enum Direction;
using enum Positioning;

namespace {

struct Access {
  Direction Way;
  Positioning From;
  const void *Address;
  int Count;
  MPI_Datatype Type;
  /// If it is explicit.
  int64_t Offset = 0;
};

class FileRequest : public Request {
public:
  explicit FileRequest(size_t Moved) : Moved(Moved) {}

  bool report(MPI_Status *Status) override { return giveStatus(Status, Moved); }

  static bool giveStatus(MPI_Status *Status, size_t Moved) {
    setStatus(Status, MPI_ANY_SOURCE, MPI_ANY_TAG, Moved);
    return true;
  }

private:
  size_t Moved;
};

} // namespace

/// `Etypes` is how far the access moves a pointer.
static bool describe(FileData &Data, int64_t &Etypes, const File &Open,
                     const Access &Given) {
  if (!checkBuffer(Data.Memory, Given.Address, Given.Count, Given.Type) ||
      !checkAllows(Open, Given.Way) ||
      (Given.From < Shared && !checkNotSequential(Open)))
    return false;
  Data.Way = Given.Way;
  Data.Type = findTypeFor(Given.Count, Given.Type);
  const size_t Size = Given.Count * Open.Seen.Form->SizeOf(*Data.Type);
  const size_t EtypeSize = Open.Seen.etypeSize();
  if (Size % EtypeSize)
    return reject(MPI_ERR_TYPE,
                  "the buffer's %zu bytes are not a number of etypes of %zu",
                  Size, EtypeSize);
  Etypes = Size / EtypeSize;
  return true;
}

/// Moves the shared pointer past every rank's data, and returns where this
/// rank's starts.
static int64_t claimInOrder(const File &Open, int64_t Etypes) {
  core::Team &All = Open.team();
  const int64_t End = core::runningSum(All, FileBusiness, Etypes);
  const int Last = All.size() - 1;
  int64_t First = 0;
  if (All.index() == Last)
    First = Open.updateSharedPointer(core::Operator::Sum, End);
  return All.share(FileBusiness, Last, First) + End - Etypes;
}

static bool transfer(const File &Open, const Buffer &Place,
                     const FileData &Data, size_t &Moved) {
  using Mode = core::AccessLock::Mode;
  const Mode How = Data.Way == Write ? Mode::Exclusive : Mode::Shared;
  if (Open.IsAtomic)
    core::AccessLock::lock(Open.rootInJob(), &Open.Roots->Access, How);
  const bool Succeeded =
      Open.Seen.Form->Transfer(Open.Host, Place, Data, Moved);
  if (Open.IsAtomic)
    core::AccessLock::unlock(Open.rootInJob(), &Open.Roots->Access, How);
  return Succeeded;
}

[[gnu::noinline]] static bool perform(File &Open, const Access &Given,
                                      size_t &Moved) {
  // A program may read until another rank has written.
  core::poll();
  FileData Data;
  int64_t Etypes = 0;
  const bool IsGood = describe(Data, Etypes, Open, Given);
  const int64_t Offset =
      Given.From == Explicit     ? Given.Offset
      : Given.From == Individual ? Open.Pointer
      : Given.From == Shared
          ? Open.updateSharedPointer(core::Operator::Sum, Etypes)
          : claimInOrder(Open, Etypes);
  Buffer Place;
  Moved = 0;
  if (!IsGood ||
      !Open.Seen.locate(Place, Offset, Etypes * Open.Seen.etypeSize()) ||
      (Place.Size > 0 && !transfer(Open, Place, Data, Moved)))
    return false;
  if (Given.From == Individual)
    Open.Pointer += Etypes;
  return true;
}

static bool performTogether(File &Open, const Access &Given, size_t &Moved) {
  const bool Succeeded = perform(Open, Given, Moved);
  Open.team().meet(FileBusiness);
  return Succeeded;
}

static int alone(const char *Name, MPI_File Handle, const Access &Given,
                 MPI_Status *Status) {
  File *Open = enter(Name, Handle);
  size_t Moved;
  return leave(Open && perform(*Open, Given, Moved) &&
               FileRequest::giveStatus(Status, Moved));
}

static int together(const char *Name, MPI_File Handle, const Access &Given,
                    MPI_Status *Status) {
  File *Open = enter(Name, Handle);
  size_t Moved;
  return leave(Open && performTogether(*Open, Given, Moved) &&
               FileRequest::giveStatus(Status, Moved));
}

static int withRequest(const char *Name, MPI_File Handle, const Access &Given,
                       MPI_Request *Made) {
  File *Open = enter(Name, Handle);
  size_t Moved;
  return leave(Open && give(Made, MPI_REQUEST_NULL, "request") &&
               perform(*Open, Given, Moved) &&
               launch(new FileRequest(Moved), Made));
}

static int begin(const char *Name, MPI_File Handle, const Access &Given) {
  File *Open = enter(Name, Handle);
  size_t Moved;
  if (!Open ||
      (Open->Split.IsActive &&
       !reject(MPI_ERR_IO, "a split collective has begun and not ended")) ||
      !performTogether(*Open, Given, Moved))
    return raiseError();
  Open->Split = {true, Given.Way, Given.From, Moved};
  return MPI_SUCCESS;
}

static int end(const char *Name, MPI_File Handle, Direction Way,
               Positioning From, MPI_Status *Status) {
  File *Open = enter(Name, Handle);
  if (!Open)
    return raiseError();
  auto &Split = Open->Split;
  if (!Split.IsActive || Split.Way != Way || Split.From != From)
    return leave(reject(MPI_ERR_IO, "no matching split collective has begun"));
  Split.IsActive = false;
  return leave(FileRequest::giveStatus(Status, Split.Moved));
}

// Explicit offsets

int MPI_File_read_at(MPI_File Handle, MPI_Offset Offset, void *Address,
                     int Count, MPI_Datatype Type, MPI_Status *Status) {
  return alone(__func__, Handle, {Read, Explicit, Address, Count, Type, Offset},
               Status);
}

int MPI_File_write_at(MPI_File Handle, MPI_Offset Offset, const void *Address,
                      int Count, MPI_Datatype Type, MPI_Status *Status) {
  return alone(__func__, Handle,
               {Write, Explicit, Address, Count, Type, Offset}, Status);
}

int MPI_File_read_at_all(MPI_File Handle, MPI_Offset Offset, void *Address,
                         int Count, MPI_Datatype Type, MPI_Status *Status) {
  return together(__func__, Handle,
                  {Read, Explicit, Address, Count, Type, Offset}, Status);
}

int MPI_File_write_at_all(MPI_File Handle, MPI_Offset Offset,
                          const void *Address, int Count, MPI_Datatype Type,
                          MPI_Status *Status) {
  return together(__func__, Handle,
                  {Write, Explicit, Address, Count, Type, Offset}, Status);
}

int MPI_File_iread_at(MPI_File Handle, MPI_Offset Offset, void *Address,
                      int Count, MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Read, Explicit, Address, Count, Type, Offset}, Made);
}

int MPI_File_iwrite_at(MPI_File Handle, MPI_Offset Offset, const void *Address,
                       int Count, MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Write, Explicit, Address, Count, Type, Offset}, Made);
}

int MPI_File_iread_at_all(MPI_File Handle, MPI_Offset Offset, void *Address,
                          int Count, MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Read, Explicit, Address, Count, Type, Offset}, Made);
}

int MPI_File_iwrite_at_all(MPI_File Handle, MPI_Offset Offset,
                           const void *Address, int Count, MPI_Datatype Type,
                           MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Write, Explicit, Address, Count, Type, Offset}, Made);
}

int MPI_File_read_at_all_begin(MPI_File Handle, MPI_Offset Offset,
                               void *Address, int Count, MPI_Datatype Type) {
  return begin(__func__, Handle,
               {Read, Explicit, Address, Count, Type, Offset});
}

int MPI_File_write_at_all_begin(MPI_File Handle, MPI_Offset Offset,
                                const void *Address, int Count,
                                MPI_Datatype Type) {
  return begin(__func__, Handle,
               {Write, Explicit, Address, Count, Type, Offset});
}

int MPI_File_read_at_all_end(MPI_File Handle, void *, MPI_Status *Status) {
  return end(__func__, Handle, Read, Explicit, Status);
}

int MPI_File_write_at_all_end(MPI_File Handle, const void *,
                              MPI_Status *Status) {
  return end(__func__, Handle, Write, Explicit, Status);
}

// The individual pointer

int MPI_File_read(MPI_File Handle, void *Address, int Count, MPI_Datatype Type,
                  MPI_Status *Status) {
  return alone(__func__, Handle, {Read, Individual, Address, Count, Type},
               Status);
}

int MPI_File_write(MPI_File Handle, const void *Address, int Count,
                   MPI_Datatype Type, MPI_Status *Status) {
  return alone(__func__, Handle, {Write, Individual, Address, Count, Type},
               Status);
}

int MPI_File_read_all(MPI_File Handle, void *Address, int Count,
                      MPI_Datatype Type, MPI_Status *Status) {
  return together(__func__, Handle, {Read, Individual, Address, Count, Type},
                  Status);
}

int MPI_File_write_all(MPI_File Handle, const void *Address, int Count,
                       MPI_Datatype Type, MPI_Status *Status) {
  return together(__func__, Handle, {Write, Individual, Address, Count, Type},
                  Status);
}

int MPI_File_iread(MPI_File Handle, void *Address, int Count, MPI_Datatype Type,
                   MPI_Request *Made) {
  return withRequest(__func__, Handle, {Read, Individual, Address, Count, Type},
                     Made);
}

int MPI_File_iwrite(MPI_File Handle, const void *Address, int Count,
                    MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Write, Individual, Address, Count, Type}, Made);
}

int MPI_File_iread_all(MPI_File Handle, void *Address, int Count,
                       MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle, {Read, Individual, Address, Count, Type},
                     Made);
}

int MPI_File_iwrite_all(MPI_File Handle, const void *Address, int Count,
                        MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle,
                     {Write, Individual, Address, Count, Type}, Made);
}

int MPI_File_read_all_begin(MPI_File Handle, void *Address, int Count,
                            MPI_Datatype Type) {
  return begin(__func__, Handle, {Read, Individual, Address, Count, Type});
}

int MPI_File_write_all_begin(MPI_File Handle, const void *Address, int Count,
                             MPI_Datatype Type) {
  return begin(__func__, Handle, {Write, Individual, Address, Count, Type});
}

int MPI_File_read_all_end(MPI_File Handle, void *, MPI_Status *Status) {
  return end(__func__, Handle, Read, Individual, Status);
}

int MPI_File_write_all_end(MPI_File Handle, const void *, MPI_Status *Status) {
  return end(__func__, Handle, Write, Individual, Status);
}

// The shared pointer

int MPI_File_read_shared(MPI_File Handle, void *Address, int Count,
                         MPI_Datatype Type, MPI_Status *Status) {
  return alone(__func__, Handle, {Read, Shared, Address, Count, Type}, Status);
}

int MPI_File_write_shared(MPI_File Handle, const void *Address, int Count,
                          MPI_Datatype Type, MPI_Status *Status) {
  return alone(__func__, Handle, {Write, Shared, Address, Count, Type}, Status);
}

int MPI_File_iread_shared(MPI_File Handle, void *Address, int Count,
                          MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle, {Read, Shared, Address, Count, Type},
                     Made);
}

int MPI_File_iwrite_shared(MPI_File Handle, const void *Address, int Count,
                           MPI_Datatype Type, MPI_Request *Made) {
  return withRequest(__func__, Handle, {Write, Shared, Address, Count, Type},
                     Made);
}

int MPI_File_read_ordered(MPI_File Handle, void *Address, int Count,
                          MPI_Datatype Type, MPI_Status *Status) {
  return together(__func__, Handle, {Read, Ordered, Address, Count, Type},
                  Status);
}

int MPI_File_write_ordered(MPI_File Handle, const void *Address, int Count,
                           MPI_Datatype Type, MPI_Status *Status) {
  return together(__func__, Handle, {Write, Ordered, Address, Count, Type},
                  Status);
}

int MPI_File_read_ordered_begin(MPI_File Handle, void *Address, int Count,
                                MPI_Datatype Type) {
  return begin(__func__, Handle, {Read, Ordered, Address, Count, Type});
}

int MPI_File_write_ordered_begin(MPI_File Handle, const void *Address,
                                 int Count, MPI_Datatype Type) {
  return begin(__func__, Handle, {Write, Ordered, Address, Count, Type});
}

int MPI_File_read_ordered_end(MPI_File Handle, void *, MPI_Status *Status) {
  return end(__func__, Handle, Read, Ordered, Status);
}

int MPI_File_write_ordered_end(MPI_File Handle, const void *,
                               MPI_Status *Status) {
  return end(__func__, Handle, Write, Ordered, Status);
}
