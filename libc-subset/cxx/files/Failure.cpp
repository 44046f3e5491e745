#include "cxx/files/Failure.h"

using std::filesystem::filesystem_error;

filesystem_error::~filesystem_error() = default;

void filesystem_error::__create_what(int PathCount) {
  std::string &Text = __storage_->__what_;
  Text.append("filesystem error: ").append(system_error::what());
  for (int Index = 0; Index < PathCount; ++Index)
    Text.append(" [").append((Index ? path2() : path1()).native()).append("]");
}

[[gnu::noinline]] bool mpi2gpu::cxx::Failure::with(int Error) const {
  if (!Error)
    return false;
  std::error_code Cause(Error, std::generic_category());
  if (!Code)
    throw Second ? filesystem_error(What, *First, *Second, Cause)
    : First      ? filesystem_error(What, *First, Cause)
                 : filesystem_error(What, Cause);
  *Code = Cause;
  return true;
}
