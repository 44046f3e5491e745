// The state of the port of a C++ file, and its rewrites.
//
// C++ needs no translation. Its port has the user's headers inlined and `#if`
// settled, and goes on including the standard headers and <mpi.h>.

#ifndef MPI2GPU_REWRITE_CXX_CXXPORT_H
#define MPI2GPU_REWRITE_CXX_CXXPORT_H

#include "Rewrite/Edits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace mpi2gpu::rewrite {

struct CxxPort {
  CxxPort(clang::ASTContext &Context, Source &Tokens);

  clang::ASTContext &Context;
  Source &Tokens;
  /// What the user has written, and what templates have made of it.
  std::vector<const clang::DeclaratorDecl *> Declarators;
  std::vector<const clang::LambdaExpr *> Lambdas;
  std::vector<const clang::DeclRefExpr *> References;
  std::vector<const clang::PredefinedExpr *> FunctionNames;

  Edits Edit;
  /// Declarations for the top of the file.
  std::string Opening;
};

void addDeviceSpecifiers(CxxPort &P);
void renameMain(CxxPort &P);
void redirectLibc(CxxPort &P);

std::string print(CxxPort &P);

} // namespace mpi2gpu::rewrite

#endif
