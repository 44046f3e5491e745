// Each rank's table of descriptors, and the calls on them.

#ifndef MPI2GPU_HOST_SERVICES_DESCRIPTORS_H
#define MPI2GPU_HOST_SERVICES_DESCRIPTORS_H

#include "host/Console.h"
#include "host/services/FilePool.h"

#include <memory>
#include <unordered_map>
#include <vector>

struct stat;

namespace mpi2gpu::host {

abi::FileStatus statusForRank(const struct stat &Status);

class Descriptors {
public:
  Descriptors(Console &Terminal, FilePool &Pool);

  /// Serves a call whose first number is a descriptor.
  Outcome serve(Request &Asked);

  /// Whether `Rank` may have another descriptor.
  bool hasRoom(uint32_t Rank) const;

  /// Gives `Rank` a descriptor for a file that was opened with `Flags`.
  Outcome add(uint32_t Rank, FilePool::File &Opened, int Flags);

  /// Gives `Rank` another descriptor for what `Descriptor` refers to.
  Outcome duplicate(uint32_t Rank, int64_t Descriptor,
                    int64_t Wanted = abi::LowestFree);

  Outcome writeAll(uint32_t Rank, int Descriptor, std::string_view Text);

  /// Forgets every rank's files, without releasing them.
  void clear() { Tables.clear(); }

private:
  /// What a descriptor and its duplicates refer to.
  struct OpenFile {
    /// Null for a standard stream of the job.
    FilePool::File *File;
    int Flags;
    int StandardStream = -1;
    int64_t Offset = 0;
  };
  using Table = std::vector<std::shared_ptr<OpenFile>>;

  Table &tableToChange(uint32_t Rank);
  std::shared_ptr<OpenFile> find(uint32_t Rank, int64_t Descriptor) const;
  Outcome install(uint32_t Rank, std::shared_ptr<OpenFile> Open,
                  int64_t Wanted);
  Outcome drop(std::shared_ptr<OpenFile> Open);
  Outcome hostDescriptorOf(OpenFile &Open);

  Outcome read(Request &Asked, OpenFile &Open);
  Outcome write(uint32_t Rank, OpenFile &Open, int64_t Offset,
                std::string_view Data);
  Outcome seek(uint32_t Rank, OpenFile &Open, int64_t Offset, int64_t Whence);

  Console &Terminal;
  FilePool &Pool;
  /// The table of every rank that has not changed its own.
  Table Initial;
  std::unordered_map<uint32_t, Table> Tables;
};

} // namespace mpi2gpu::host

#endif
