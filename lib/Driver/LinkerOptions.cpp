#include "Driver/LinkerOptions.h"

using namespace llvm;

namespace mpi2gpu::driver {

/// Linker options that take a value.
static constexpr StringLiteral LinkerSettings[] = {
    "-u",          "-undefined", "-z",      "-L",   "-R", "-rpath",
    "-rpath-link", "-h",         "-soname", "-Map", "-m", "-T"};

/// These describe a link that the native linker never sees.
static constexpr StringLiteral IgnoredLinkerSettings[] = {
    "-version-script", "-retain-symbols-file", "-dependency-file"};
static constexpr StringLiteral IgnoredLinkerSwitches[] = {
    "-start-group", "-end-group", "-(", "-)", "-no-undefined"};

void LinkerOptions::addLibrary(StringRef Name) {
  Result.Inputs.push_back(
      {Input::Library, Name.str(), WholeArchive, StaticOnly});
}

void LinkerOptions::addSetting(StringRef Option, StringRef Value) {
  if (Option == "-u" || Option == "-undefined")
    Result.RequiredSymbols.push_back(Value.str());
  else if (Option == "-L")
    Result.LibraryPaths.push_back(Value.str());
  else if (Option == "-z" && Value == "muldefs")
    Result.AllowDuplicates = true;
  else if (!is_contained(IgnoredLinkerSettings, Option))
    append_values(Result.NativeLink, "-Xlinker", Option.str(), "-Xlinker",
                  Value.str());
}

Error LinkerOptions::addWord(StringRef Word) {
  if (!AwaitingValue.empty()) {
    addSetting(std::exchange(AwaitingValue, ""), Word);
    return Error::success();
  }

  auto [Option, Value] = Word.drop_front(Word.starts_with("--")).split('=');
  if (Option == "-wrap" || Option == "-defsym")
    return createStringError("the linker option " + Word +
                             " is not supported; define the function under "
                             "the name that it is called by");
  if (is_contained(LinkerSettings, Option) ||
      is_contained(IgnoredLinkerSettings, Option)) {
    if (Value.empty())
      AwaitingValue = Option;
    else
      addSetting(Option, Value);
  } else if (Option == "-whole-archive" || Option == "-no-whole-archive") {
    WholeArchive = Option == "-whole-archive";
  } else if (Option == "-Bstatic" || Option == "-Bdynamic") {
    StaticOnly = Option == "-Bstatic";
  } else if (Option == "-allow-multiple-definition") {
    Result.AllowDuplicates = true;
  } else if (Word.consume_front("-l")) {
    addLibrary(Word);
  } else if (Word.consume_front("-L")) {
    addSetting("-L", Word);
  } else if (!Word.starts_with("-")) {
    Result.Inputs.push_back({Input::Binary, Word.str(), WholeArchive});
  } else if (!is_contained(IgnoredLinkerSwitches, Option)) {
    append_values(Result.NativeLink, "-Xlinker", Word.str());
  }
  return Error::success();
}

} // namespace mpi2gpu::driver
