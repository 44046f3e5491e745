// Walks through directories.

#include "cxx/files/Failure.h"

#include <dirent.h>
#include <memory>
#include <vector>

using mpi2gpu::cxx::Failure;

_LIBCPP_BEGIN_NAMESPACE_FILESYSTEM

class __dir_stream {
public:
  /// Returns a stream at its first entry, or null if there is none.
  static shared_ptr<__dir_stream>
  open(const path &Folder, directory_options Options, const Failure &Fails) {
    bool SkipsDenied = (Options & directory_options::skip_permission_denied) !=
                       directory_options::none;
    auto Stream = make_shared<__dir_stream>();
    Stream->Folder = Folder;
    Stream->Listing.reset(opendir(Folder.c_str()));
    if (!Stream->Listing)
      Fails.unless(errno == EACCES && SkipsDenied);
    return Stream->Listing && Stream->advance() ? Stream : nullptr;
  }

  /// The whole list came from the host on opening, so this cannot fail.
  bool advance() {
    while (const dirent *Next = readdir(Listing.get())) {
      string_view Name = Next->d_name;
      if (Name == "." || Name == "..")
        continue;
      file_type Type = Next->d_type == DT_REG   ? file_type::regular
                       : Next->d_type == DT_DIR ? file_type::directory
                                                : file_type::none;
      Entry.__assign_iter_entry(Folder / Name,
                                directory_entry::__create_iter_result(Type));
      return true;
    }
    return false;
  }

  directory_entry Entry;

private:
  struct Close {
    void operator()(DIR *Open) const { closedir(Open); }
  };

  path Folder;
  unique_ptr<DIR, Close> Listing;
};

directory_iterator::directory_iterator(const path &Folder, error_code *Code,
                                       directory_options Options)
    : __imp_(__dir_stream::open(
          Folder, Options,
          {Code, "directory iterator cannot open directory", &Folder})) {}

const directory_entry &directory_iterator::__dereference() const {
  return __imp_->Entry;
}

directory_iterator &directory_iterator::__increment(error_code *Code) {
  if (Code)
    Code->clear();
  if (!__imp_->advance())
    __imp_.reset();
  return *this;
}

using Walk = recursive_directory_iterator;

struct Walk::__shared_imp {
  vector<shared_ptr<__dir_stream>> Levels;
  directory_options Options;
};

Walk::recursive_directory_iterator(const path &Folder,
                                   directory_options Options, error_code *Code)
    : __rec_(true) {
  Failure Fails(Code, "recursive directory iterator cannot open directory",
                &Folder);
  if (auto Top = __dir_stream::open(Folder, Options, Fails))
    __imp_ = make_shared<__shared_imp>(__shared_imp{{Top}, Options});
}

directory_options Walk::options() const { return __imp_->Options; }
int Walk::depth() const { return __imp_->Levels.size() - 1; }
const directory_entry &Walk::__dereference() const {
  return __imp_->Levels.back()->Entry;
}

void Walk::__advance(error_code *Code) {
  if (Code)
    Code->clear();
  __rec_ = true;
  auto &Levels = __imp_->Levels;
  while (!Levels.empty() && !Levels.back()->advance())
    Levels.pop_back();
  if (Levels.empty())
    __imp_.reset();
}

void Walk::__pop(error_code *Code) {
  __imp_->Levels.pop_back();
  __advance(Code);
}

Walk &Walk::__increment(error_code *Code) {
  const directory_entry &Entry = __dereference();
  bool Follows = (options() & directory_options::follow_directory_symlink) !=
                 directory_options::none;
  error_code Ignored, Cause;
  shared_ptr<__dir_stream> Inner;
  if (__rec_ && Entry.is_directory(Ignored) &&
      (Follows || !Entry.is_symlink(Ignored)))
    Inner = __dir_stream::open(Entry, options(), {&Cause, ""});
  if (Cause)
    __imp_.reset();
  if (Failure(Code, "cannot increment recursive directory iterator")
          .with(Cause))
    return *this;
  if (Inner)
    __imp_->Levels.push_back(std::move(Inner));
  else
    __advance(Code);
  return *this;
}

_LIBCPP_END_NAMESPACE_FILESYSTEM
