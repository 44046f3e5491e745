// Lets ranks hold more files open than the process may.
//
// Ranks that open one file in the same way share a descriptor, each keeping its
// own offset. When descriptors run short, the one longest unused is closed, and
// opened again by name when it is next needed. A file that could not be found
// again, such as a removed one, keeps its descriptor.

#ifndef MPI2GPU_HOST_SERVICES_FILEPOOL_H
#define MPI2GPU_HOST_SERVICES_FILEPOOL_H

#include "host/services/Request.h"

#include <fcntl.h>
#include <list>
#include <map>
#include <sys/types.h>
#include <tuple>

namespace mpi2gpu::host {

class FilePool {
public:
  /// The device, the inode, and the flags that outlast `open`.
  using Key = std::tuple<dev_t, ino_t, int>;

  class File {
  public:
    /// False for a pipe or a device, which has no offsets.
    bool isSeekable() const { return Seekable; }
    bool appends() const { return std::get<2>(Identity) & O_APPEND; }

  private:
    friend FilePool;

    Key Identity;
    int Descriptor = -1;
    size_t Users = 0;
    bool Seekable = false;
    bool RemoveAtEnd = false;
    /// From closing the descriptor early; it is reported at the last release.
    Outcome CloseFailure = 0;
    /// Where the file was when its descriptor was closed.
    std::string Path;
    std::optional<std::list<File *>::iterator> PlaceInLine;
  };

  FilePool();

  /// Each success needs one `release`.
  Outcome open(const std::string &Path, int Flags, mode_t Mode, File *&Opened);
  Outcome openTemporary(File *&Opened);
  Outcome release(File &Used);
  void releaseAll();

  /// A descriptor that is valid until the pool is next used.
  Outcome descriptorOf(File &Used);

  /// To be called before `Path` is removed, renamed or given other permissions.
  void keepReachable(const std::string &Path);

  /// To be called, with canonical paths, after a directory has been renamed.
  void noteMove(const std::string &From, const std::string &To);

private:
  Outcome openDescriptor(const std::string &Path, int Flags, mode_t Mode);
  Outcome adopt(int Descriptor, int Flags, File *&Opened);
  void attach(File &Closed, int Descriptor);
  void detach(File &Open);
  void leaveLine(File &Open);
  bool closeIdlest();

  std::map<Key, File> Files;
  /// The open files that may be closed, the one longest unused first.
  std::list<File *> Line;
  size_t OpenCount = 0;
  size_t Budget;
};

} // namespace mpi2gpu::host

#endif
