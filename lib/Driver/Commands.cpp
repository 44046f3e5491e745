#include "Driver/Commands.h"

#include "Link/Passes.h"
#include "Rewrite/Rewrite.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using mpi2gpu::link::Target;

namespace mpi2gpu::driver {

unsigned levelFor(Target For, const Options &Given) {
  return Given.Level.value_or(For == Target::Gpu ? 2 : 0);
}

/// One data model for every language and target. A distribution's configuration
/// of Clang may name folders of native headers, with another MPI's among them.
static Arguments commonCommand(const Installation &Tools) {
  return {Tools.Clang, "--no-default-config", "-Qunused-arguments",
          "-Xclang",   "-mlong-double-64",    "-fno-math-errno"};
}

static void addCxxOptions(Arguments &Command, const Options &Given,
                          const Installation &Tools) {
  append_values(Command, "-nostdinc++", "-isystem", Tools.cxxHeaders(),
                "-isystem", Tools.libcxxHeaders());
  append_values(Command, "-D__device__=", "-D__host__=", "-U__FLOAT128__",
                "-U__SIZEOF_FLOAT128__", "-fno-threadsafe-statics",
                "-ffp-contract=off",
                std::is_signed_v<char> ? "-fsigned-char" : "-funsigned-char");
  // GCC accepts these, and programs grew up with it.
  append_values(Command, "-Wno-c++11-narrowing", "-Wno-error=register",
                "-Wno-reserved-user-defined-literal", "-Wno-vla-cxx-extension",
                "-Wno-missing-template-arg-list-after-template-kw",
                "-Wno-invalid-specialization", "-Wno-error=invalid-constexpr");
  // A program that only works unoptimised must work on the GPU too.
  append_values(Command, "-fno-strict-return", "-fno-finite-loops");
  if (Given.Level.value_or(0) < 2)
    Command.push_back("-fno-strict-aliasing");
}

Arguments parsingCommand(const Input &Source, const Options &Given,
                         const Installation &Tools, StringRef Standard) {
  bool Cxx = Source.In == Language::Cxx;
  Arguments Command = commonCommand(Tools);
  // libc's headers go after Clang's, which extend some of them.
  append_values(Command, "-nostdlibinc", "-isystem", Tools.mpiHeaders(),
                "-idirafter", Tools.libcHeaders(), "-D__MPI2GPU__=1");
  if (Cxx)
    addCxxOptions(Command, Given, Tools);
  else
    append_range(Command, rewrite::optionsForParsing());
  // Programs take these as leave to use the CPU's vector intrinsics.
  append_values(Command, "-U__MMX__", "-U__SSE__", "-U__SSE2__",
                "-U__ARM_NEON");
  // OpenMP 4.5. Its pragmas are ignored, which is what a team of one does.
  if (Given.OpenMP)
    append_values(Command, "-D_OPENMP=201511", "-Wno-source-uses-openmp");
  for (StringRef Named :
       {Standard, StringRef(Cxx ? Given.CxxStandard : Given.CStandard)})
    if (!Named.empty())
      Command.push_back("-std=" + Named.str());
  append_range(Command, Given.Parsing);
  if (Source.Is == Input::Preprocessed)
    append_values(Command, "-x", Cxx ? "c++-cpp-output" : "cpp-output");
  else
    append_values(Command, "-x", Cxx ? "c++" : "c");
  return Command;
}

/// The code is wanted as the front end leaves it.
static void addCodeGeneration(Arguments &Command, Target For,
                              const Options &Given) {
  append_values(Command, "-fno-stack-protector",
                "-O" + utostr(levelFor(For, Given)), "-Xclang",
                "-disable-llvm-passes");
  append_range(Command, Given.CodeGeneration[For]);
  // Without -g, the lines are for Link/CallSites.h.
  if (!Given.DebugInfo || For == Target::Gpu)
    Command.push_back("-gline-directives-only");
  if (For == Target::Cpu) {
    Command.push_back("-fPIE");
    return;
  }
  append_values(Command, "-nocudalib", "--cuda-path=/nonexistent", "-S",
                "-emit-llvm", "-fno-convergent-functions",
                std::string("--cuda-feature=") + link::GpuFeatures);
}

Arguments portedCCommand(Target For, const Options &Given,
                         const Installation &Tools) {
  Arguments Command = commonCommand(Tools);
  append_values(Command, "-nostdinc", "-w", "-ffp-contract=off");
  append_range(Command, rewrite::optionsForPortedText());
  addCodeGeneration(Command, For, Given);
  if (For == Target::Cpu)
    append_values(Command, "-D__device__=", "-x", "c++");
  else
    append_values(Command, "--cuda-device-only", "-nocudainc", "-fgpu-rdc",
                  std::string("--cuda-gpu-arch=") + link::GpuArchitecture,
                  "-D__device__=__attribute__((device))", "-x", "cuda");
  return Command;
}

Arguments cxxCommand(Arguments Parsing, Target For, const Options &Given) {
  Arguments Command = std::move(Parsing);
  addCodeGeneration(Command, For, Given);
  bool Unwinds = !is_contained(Given.Parsing, "-fno-exceptions");
  append_values(Command, "-Xclang", "-default-function-attr", "-Xclang",
                link::CxxFunction.str() + (Unwinds ? "" : "=no-exceptions"));
  // Clang would turn `printf` into CUDA's own.
  if (For == Target::Gpu)
    append_values(Command, "--target=nvptx64-nvidia-cuda",
                  std::string("-march=") + link::GpuArchitecture,
                  "-fno-builtin-printf", "-Xclang", "-mconstructor-aliases");
  return Command;
}

} // namespace mpi2gpu::driver
