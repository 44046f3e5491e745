#include "Driver/Flang.h"

#include "Driver/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpi2gpu::driver {

Expected<std::string> findFlang(const Installation &Tools) {
  std::string Flang = (sys::path::parent_path(Tools.Clang) + "/flang").str();
  if (!sys::fs::exists(Tools.fortranServices()))
    return createStringError("Fortran needs Flang 22; install it (on Debian: "
                             "flang-22), and build mpi2gpu again");
  if (!sys::fs::exists(Flang))
    return createStringError("Fortran needs " + Flang +
                             "; install Flang 22 (on Debian: flang-22)");
  return Flang;
}

/// Picks what means the same for Fortran from the options for reading C.
static void addSharedOptions(Arguments &Command, ArrayRef<std::string> Words) {
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = Words[At];
    if (is_contained({"-I", "-D", "-U"}, Word))
      Command.push_back(Word.str() + Words[++At]);
    else if (is_contained({"-I", "-D", "-U"}, Word.take_front(2)) ||
             is_contained({"-w", "-P", "-ffast-math", "-fno-fast-math"},
                          Word) ||
             Word.starts_with("-ffp-contract="))
      Command.push_back(Word.str());
  }
}

Error runFlang(const Input &Source, const Arguments &Step, const Options &Given,
               const Installation &Tools) {
  Arguments Command(1);
  if (Error Failure = findFlang(Tools).moveInto(Command.front()))
    return Failure;
  // COMPLEX is divided as gfortran does it, by Smith's method and in line.
  append_values(Command, "-ffp-contract=off", "-fcomplex-arithmetic=improved",
                "-Qunused-arguments");
  addSharedOptions(Command, Given.Parsing);
  append_range(Command, Given.Fortran.ForFlang);
  append_range(Command, Step);
  Command.push_back("-I" + Tools.mpiHeaders());
  if (!Source.NamedAs.empty())
    append_values(Command, "-x", Source.NamedAs);
  Command.push_back(Source.Name);
  return execute(Command, Given.Verbose);
}

Expected<std::string> translateFortran(const Input &Source,
                                       const Options &Given,
                                       const Installation &Tools) {
  TemporaryFiles Scratch;
  Expected<std::string> Bitcode = Scratch.add("bc");
  if (!Bitcode)
    return Bitcode.takeError();
  // From -O1 on, Flang expands array intrinsics in line. LLVM's passes would
  // then tune the code for the host, and are kept from running.
  Arguments Step{"-c", "-emit-llvm", "-O1", "-o", *Bitcode};
  append_values(Step, "-mllvm", "-opt-bisect-limit=0", "-mllvm",
                "-opt-bisect-verbose=false");
  // In line, ALLOCATE and DEALLOCATE would check nothing.
  append_values(Step, "-mllvm", "-use-alloc-runtime");
  Step.push_back(Given.DebugInfo ? "-g" : "-gline-tables-only");
  for (StringRef Word : Given.CodeGeneration.Cpu)
    if (Word.starts_with("-march=") || Word.starts_with("-mtune="))
      Step.push_back(Word.str());
  if (Error Failure = runFlang(Source, Step, Given, Tools))
    return Failure;
  return readFile(*Bitcode);
}

} // namespace mpi2gpu::driver
