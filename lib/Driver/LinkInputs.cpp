#include "Driver/LinkInputs.h"

#include "Driver/Compile.h"
#include "Driver/Files.h"
#include "Link/SymbolResolver.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using mpi2gpu::link::Unit;

namespace mpi2gpu::driver {
namespace {

/// What these libraries hold is part of every program.
constexpr StringLiteral BuiltInLibraries[] = {
    "c",        "m",        "mpi",      "mpich",     "pthread", "rt",
    "dl",       "util",     "omp",      "gomp",      "iomp5",   "atomic",
    "gcc",      "nsl",      "gcc_s",    "gcc_eh",    "mvec",    "stdc++",
    "stdc++fs", "supc++",   "c++",      "c++abi",    "c++fs",   "mpi_cxx",
    "mpicxx",   "GPI2",     "GPI2-dbg", "oshmem",    "sma",     "acpbl",
    "acpml",    "gfortran", "quadmath", "mpi_mpifh", "mpifort"};

class Gatherer {
public:
  Gatherer(const Options &Given, const Installation &Tools)
      : Given(Given), Tools(Tools), Resolver(Given.AllowDuplicates) {}

  Expected<LinkInputs> gather();

private:
  Error add(const Input &Named);
  Error addLibrary(const Input &Library);
  Error addFile(StringRef Path, bool WholeArchive);
  Error addArchive(MemoryBufferRef File, bool Whole);
  Error addNative(const Twine &Word, const Twine &Problem);

  const Options &Given;
  const Installation &Tools;
  link::SymbolResolver Resolver;
  Arguments Native;
};

} // namespace

/// Build systems name the system's libm and its kin by path too. A program may
/// also have a libutil.a of its own.
static bool isSystemCopyOfBuiltIn(StringRef Path, StringRef Contents) {
  StringRef Name = sys::path::filename(Path).split('.').first;
  return Name.consume_front("lib") && is_contained(BuiltInLibraries, Name) &&
         !Contents.contains(link::UnitsSection);
}

Error Gatherer::addNative(const Twine &Word, const Twine &Problem) {
  if (Given.Targets.Gpu)
    return createStringError(
        Problem + ", and native code cannot run on a GPU; build it from source "
                  "with mpi2gpu, or link with --targets=cpu");
  Native.push_back(Word.str());
  return Error::success();
}

Error Gatherer::addArchive(MemoryBufferRef File, bool Whole) {
  StringRef Path = File.getBufferIdentifier();
  auto Archive = object::Archive::create(File);
  if (!Archive)
    return createFileError(Path, Archive.takeError());

  std::vector<std::vector<Unit>> Members;
  std::string NativeMember;
  auto Read = [&](const object::Archive::Child &Child) -> Error {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return createFileError(Path, Member.takeError());
    if (identify_magic(Member->getBuffer()) != file_magic::elf_relocatable)
      return Error::success();
    std::string Name = (Path + "(" + Member->getBufferIdentifier() + ")").str();
    if (Error Failure = link::readObject({Member->getBuffer(), Name})
                            .moveInto(Members.emplace_back()))
      return Failure;
    if (Members.back().empty())
      NativeMember = Name;
    return Error::success();
  };
  Error Iteration = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Iteration))
    if (Error Failure = Read(Child))
      return joinErrors(std::move(Failure), std::move(Iteration));
  if (Iteration)
    return createFileError(Path, std::move(Iteration));

  if (Whole)
    for (std::vector<Unit> &Member : Members)
      Resolver.addObject(std::move(Member));
  else
    Resolver.addArchive(std::move(Members));
  if (!NativeMember.empty())
    return addNative(Path, NativeMember + " was not compiled by mpi2gpu");
  return Error::success();
}

Error Gatherer::addFile(StringRef Path, bool WholeArchive) {
  Expected<std::string> Contents = readFile(Path);
  if (!Contents)
    return Contents.takeError();
  if (isSystemCopyOfBuiltIn(Path, *Contents))
    return Error::success();
  MemoryBufferRef File(*Contents, Path);
  file_magic Type = identify_magic(*Contents);
  if (Type == file_magic::archive)
    return addArchive(File, WholeArchive);

  Expected<std::vector<Unit>> Units = link::readObject(File);
  if (!Units)
    return Units.takeError();
  if (Units->empty())
    return addNative(Path, Path + " was not compiled by mpi2gpu");
  if (Type == file_magic::elf_shared_object)
    Resolver.addSharedLibrary(std::move(*Units));
  else
    Resolver.addObject(std::move(*Units));
  return Error::success();
}

Error Gatherer::addLibrary(const Input &Library) {
  Arguments Files{"lib" + Library.Name + ".a"};
  if (Library.Name.starts_with(':'))
    Files = {Library.Name.substr(1)};
  else if (!Library.StaticOnly)
    Files.insert(Files.begin(), "lib" + Library.Name + ".so");
  SmallVector<StringRef> Folders(ArrayRef(Given.LibraryPaths));
  if (const char *More = getenv("LIBRARY_PATH"))
    SplitString(More, Folders, ":");
  for (StringRef Folder : Folders)
    for (const std::string &File : Files)
      if (std::string Path = (Folder + "/" + File).str(); sys::fs::exists(Path))
        return addFile(Path, Library.WholeArchive);
  if (is_contained(BuiltInLibraries, Library.Name))
    return Error::success();
  return addNative("-l" + Library.Name, "no folder named with -L has -l" +
                                            Library.Name +
                                            " as built by mpi2gpu");
}

Error Gatherer::add(const Input &Named) {
  if (Named.Is == Input::Library)
    return addLibrary(Named);
  if (Named.Is == Input::Binary)
    return addFile(Named.Name, Named.WholeArchive);
  Expected<Unit> Compiled = compile(Named, Given.Output, Given, Tools);
  if (!Compiled)
    return Compiled.takeError();
  Resolver.addObject({std::move(*Compiled)});
  return Error::success();
}

Expected<LinkInputs> Gatherer::gather() {
  if (Given.Stop != Action::LinkShared && Given.Stop != Action::LinkRelocatable)
    Resolver.require("main");
  for (const std::string &Name : Given.RequiredSymbols)
    Resolver.require(Name);

  Error All = Error::success();
  for (const Input &Named : Given.Inputs)
    All = joinErrors(std::move(All), add(Named));
  if (All)
    return All;
  Expected<std::vector<Unit>> Units = Resolver.finish();
  if (!Units)
    return Units.takeError();
  return LinkInputs{std::move(*Units), std::move(Native)};
}

Expected<LinkInputs> gatherLinkInputs(const Options &Given,
                                      const Installation &Tools) {
  return Gatherer(Given, Tools).gather();
}

} // namespace mpi2gpu::driver
