// The state of one port, and the rewrites that make it up. Rewrite.cpp runs
// them in the order in which they are declared here.

#ifndef MPI2GPU_REWRITE_PORT_H
#define MPI2GPU_REWRITE_PORT_H

#include "Rewrite/Edits.h"
#include "Rewrite/Names.h"
#include "Rewrite/Program.h"
#include "Rewrite/Types.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace mpi2gpu::rewrite {

/// What the rewrites ask of one declarator. Several of them have a say, and
/// declarators share their specifiers, so `rewriteDeclarations` acts for all.
struct Plan {
  /// A type to declare it with, in place of the one that is written.
  clang::QualType Type;
  /// Declarations that must come directly ahead of it.
  Text Before;
  /// An initializer in place of the one that is written.
  Text Initializer;
  /// A statement that stands for all of it. If empty, it is dropped.
  std::optional<Text> Replacement;
  /// Keep the symbol of something static from being mangled.
  bool AddLabel = false;
  bool AddExtern = false;
  bool AddWeak = false;
  bool DropInline = false;
  /// Declare it in the unnamed namespace, not as `static`.
  bool Hide = false;
  /// Declare it without an initializer, and then assign.
  bool Assign = false;
};

struct Port : Program {
  Port(clang::ASTContext &Context, const Source &Tokens)
      : Program(Context, Tokens), Name(*this), Type(*this, Name) {}

  /// Puts `Declares` ahead of the statement or declaration that holds `Needs`.
  /// What is made for an inner construct comes before that of an outer one.
  void declareAhead(Range Needs, Text Declares);
  /// Puts `Statements` at the start of a function's body.
  void declareOnEntry(const clang::FunctionDecl *F, const Text &Statements);

  /// Makes edits of what the two functions above have gathered.
  void finishEdits();

  /// `E` as the operand of a cast or another prefix operator.
  Text operand(const clang::Expr *E) const;
  /// Replaces `E` by `With`, which has the precedence of a cast.
  void replaceOperand(const clang::Expr *E, Text With, Layer L);
  /// Lets the record `E`, which is volatile, be copied or assigned as a `T`.
  void castAwayVolatile(const clang::Expr *E, clang::QualType T, Layer L);
  /// `(T)`, for use at `E`.
  std::string castTo(clang::QualType T, const clang::Expr *E);

  /// The one type that all declarations of `D` get. Known after Linkage.cpp.
  clang::QualType symbolType(const clang::ValueDecl *D) const;
  /// Whether C++ lets one symbol be declared with both types.
  bool isSameSymbolType(clang::QualType A, clang::QualType B);

  /// Reports what cannot be ported, and what the user can do about it.
  void refuse(clang::SourceLocation L, llvm::StringRef What,
              llvm::StringRef Remedy) const;

  /// Whether -fcommon is in force.
  bool CommonSymbols = false;
  /// For each symbol, the declaration that says most about its type.
  llvm::StringMap<const clang::ValueDecl *> Symbols;

  Names Name;
  Types Type;
  Edits Edit;
  llvm::MapVector<const clang::NamedDecl *, Plan> Plans;
  /// Definitions for the top of the file, each after a word that needs it.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Support;
  /// Definitions for the end of the file.
  std::string Epilogue;

  /// The declarations that have been written anew from their types.
  llvm::DenseSet<const Declaration *> Rewritten;

  /// What to declare ahead, by the last token of what needs it.
  std::multimap<unsigned, Text> Preludes;
  llvm::MapVector<const clang::FunctionDecl *, Text> Entries;
};

/// `Declares` in the unnamed namespace, with internal linkage.
template <typename T> T hidden(const T &Declares) {
  return "extern \"C++\" { namespace { " + Declares + " } }";
}

void rewriteWords(Port &P);
void rewriteLiterals(Port &P);
void rewriteQueries(Port &P);
void rewriteLinkage(Port &P);
void rewriteBuiltins(Port &P);
void rewriteCalls(Port &P);
void rewriteComplex(Port &P);
void rewriteConversions(Port &P);
void rewriteOperators(Port &P);
void rewriteAtomics(Port &P);
void rewriteInitializers(Port &P);
void rewriteCompoundLiterals(Port &P);
void rewriteVariableArrays(Port &P);
void rewriteStatements(Port &P);
void rewriteAssembly(Port &P);
void rewriteDeclarations(Port &P);
void rewriteTags(Port &P);

/// Merges the edits and lays out the ported file.
std::string print(Port &P);

} // namespace mpi2gpu::rewrite

#endif
