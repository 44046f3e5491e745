#include "Driver/FortranOptions.h"

#include "Driver/Files.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpi2gpu::driver {

static constexpr StringLiteral SameInFlang =
    "-(no)?cpp|-J.+|-f(fixed|free)-form|-ffixed-line-length[-=].+|"
    "-fdefault-(real|double)-8|-f(no-)?(implicit-none|backslash|realloc-lhs)|"
    "-fno-automatic|-f(no-)?stack-arrays|-finit-global-zero";

/// These ask for what Flang does anyway, or only tune gfortran.
static constexpr StringLiteral Needless =
    "-std=(legacy|gnu|f[0-9]+)|-fallow-(argument-mismatch|invalid-boz)|"
    "-ffree-line-length-.+|-f(no-)?(backtrace|range-check|align-commons|"
    "frontend-optimize|protect-parens)|-f(cray-pointer|dollar-ok|recursive|"
    "automatic|underscoring|no-second-underscore|convert=native|"
    "max-stack-var-size=.+|coarray=none)";

static constexpr StringLiteral Checking =
    "-fcheck=.+|-fbounds-check|-ffpe-(trap|summary)=.+|-finit-real=s?nan";

static constexpr std::pair<StringLiteral, StringLiteral> Refused[] = {
    {"-fcoarray(=.+)?", "ranks have no coarrays; use MPI's windows"},
    {"-fdefault-integer-8|-finteger-4-integer-8",
     "MPI takes an INTEGER of 4 bytes; give the larger ones a kind"},
    {"-fconvert=.+", "give CONVERT= in the OPEN statement instead"},
    {"-fno-underscoring|-fsecond-underscore|-ff2c",
     "MPI's names end in one underscore; use BIND(C) for other names"},
    {"-finit-(local-zero|derived|(integer|real|logical|character)=.+)",
     "Flang does not initialise local variables; use DATA, or -fno-automatic"},
    {"-freal-[48]-real-[0-9]+|-fdefault-real-1[06]",
     "use -fdefault-real-8 -fdefault-double-8"},
    {"-fd-lines-as-code|-fdec(-.+)?", "Flang has no such mode"}};

static bool matches(StringRef Word, StringRef Pattern) {
  return Regex(("^(" + Pattern + ")$").str()).match(Word);
}

Expected<bool> FortranOptions::take(StringRef Word) {
  if (std::exchange(AwaitsFolder, false)) {
    ForFlang.push_back(("-J" + Word).str());
    return true;
  }
  if (Word == "-J" || Word == "-module-dir")
    return AwaitsFolder = true;
  if (!Word.starts_with("-"))
    return false;
  if (matches(Word, SameInFlang)) {
    ForFlang.push_back(Word.str());
    return true;
  }
  if (matches(Word, Checking)) {
    warn("ignoring '" + Word + "': ranks have no such check");
    return true;
  }
  if (matches(Word, Needless))
    return true;
  for (auto [Pattern, Remedy] : Refused)
    if (matches(Word, Pattern))
      return createStringError("'" + Word + "' is not supported: " + Remedy);
  return false;
}

} // namespace mpi2gpu::driver
