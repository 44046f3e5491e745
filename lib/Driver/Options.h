// The command line of mpi2gpu: its own options, and all that mpicc and
// mpicxx take.

#ifndef MPI2GPU_DRIVER_OPTIONS_H
#define MPI2GPU_DRIVER_OPTIONS_H

#include "Driver/FortranOptions.h"
#include "Link/Target.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace mpi2gpu::driver {

using Arguments = std::vector<std::string>;

/// Where the driver stops. Of several that are asked for, the earliest wins.
enum class Action {
  Preprocess,
  CheckSyntax,
  EmitCuda,
  Compile,
  EmitPtx,
  LinkRelocatable,
  LinkShared,
  Link,
};

enum class Language { C, Cxx, Fortran };

struct Input {
  enum Kind { Source, Preprocessed, Ported, Binary, Library };

  Kind Is;
  /// A path, or for a `Library` what followed -l.
  std::string Name;
  bool WholeArchive = false;
  bool StaticOnly = false;
  /// For ported text, what it is taken to come from unless it says.
  Language In = Language::C;
  /// For Fortran, the value of -x if there was one.
  std::string NamedAs;

  bool isSource() const { return Is != Binary && Is != Library; }
};

struct Options {
  Action Stop = Action::Link;
  std::vector<Input> Inputs;
  std::string Output;

  link::TargetSet Targets{true, true};
  bool TargetsWereNamed = false;
  Arguments GpuArchitectures;

  /// Absent without -O.
  std::optional<unsigned> Level;
  bool DebugInfo = false;
  bool OpenMP = false;
  bool Verbose = false;

  /// The values of -std, so that one command can name files of both languages.
  std::string CStandard, CxxStandard;
  /// For reading the user's source.
  Arguments Parsing;
  /// For generating code.
  link::PerTarget<Arguments> CodeGeneration;
  FortranOptions Fortran;

  Arguments LibraryPaths;
  Arguments RequiredSymbols;
  bool AllowDuplicates = false;
  /// For the native linker, which joins the program with the host runtime.
  Arguments NativeLink;

  /// An option that asks a question, such as --version, in place of any work.
  std::string Query;
};

/// Whether the name is that of a file that people write.
bool isNamedLikeSource(llvm::StringRef Path);

/// `CommandLine` is without the program's name. Expands @file. Like g++, the
/// driver for C++ takes a .c file for C++.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> CommandLine,
                                     Language Driver);

} // namespace mpi2gpu::driver

#endif
