// Ports a C or C++ source file to CUDA C++ of the same meaning.

#ifndef MPI2GPU_REWRITE_REWRITE_H
#define MPI2GPU_REWRITE_REWRITE_H

#include <memory>
#include <string>
#include <vector>

namespace clang {
class FrontendAction;
} // namespace clang

namespace mpi2gpu::rewrite {

/// An action that parses its input and stores the ported text in `Ported`.
/// What cannot be ported is reported through Clang's diagnostics.
///
/// The port of C includes no file, and needs only `__device__` defined. That of
/// C++ includes Clang's headers and those under `OurHeaders`. An external name
/// that is spelled with `abi::RedirectPrefix` stands for the symbol without it.
std::unique_ptr<clang::FrontendAction> createPortAction(std::string OurHeaders,
                                                        std::string &Ported);

/// Driver options that parsing C for a port needs, before the user's own.
std::vector<std::string> optionsForParsing();

/// Driver options that give ported C its meaning, on every target.
std::vector<std::string> optionsForPortedText();

} // namespace mpi2gpu::rewrite

#endif
