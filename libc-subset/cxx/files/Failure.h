#ifndef MPI2GPU_CXX_FILES_FAILURE_H
#define MPI2GPU_CXX_FILES_FAILURE_H

#include <cerrno>
#include <filesystem>

namespace mpi2gpu::cxx {

/// How an operation on files fails: through its caller's code, or else by
/// throwing. The texts are libstdc++'s.
class Failure {
public:
  using Path = std::filesystem::path;

  Failure(std::error_code *Code, const char *What, const Path *First = nullptr,
          const Path *Second = nullptr)
      : Code(Code), What(What), First(First), Second(Second) {
    if (Code)
      Code->clear();
  }

  /// These return whether there was a failure.
  bool with(int Error) const;
  bool with(const std::error_code &Error) const { return with(Error.value()); }
  bool unless(bool Succeeded) const { return !Succeeded && with(errno); }

private:
  std::error_code *Code;
  const char *What;
  const Path *First, *Second;
};

} // namespace mpi2gpu::cxx

#endif
