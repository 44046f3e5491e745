// The steps that run Clang on one source file.

#ifndef MPI2GPU_DRIVER_COMPILE_H
#define MPI2GPU_DRIVER_COMPILE_H

#include "Driver/Installation.h"
#include "Driver/Options.h"
#include "Link/Object.h"

namespace mpi2gpu::driver {

/// Serves -E, -M and -MM.
llvm::Error preprocess(const Input &Source, const Options &Given,
                       const Installation &Tools);

/// Serves -fsyntax-only.
llvm::Error checkSyntax(const Input &Source, const Options &Given,
                        const Installation &Tools);

/// `Product` names the target in the dependency file that -MD writes.
llvm::Expected<std::string> port(const Input &Source, llvm::StringRef Product,
                                 const Options &Given,
                                 const Installation &Tools);

/// Serves CMake's way of precompiling a C++ header, `-Xclang -emit-pch`.
llvm::Error precompile(const Input &Header, llvm::StringRef Product,
                       const Options &Given, const Installation &Tools);

/// Compiles the source for each target.
llvm::Expected<link::Unit> compile(const Input &Source, llvm::StringRef Product,
                                   const Options &Given,
                                   const Installation &Tools);

} // namespace mpi2gpu::driver

#endif
