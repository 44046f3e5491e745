// A parsed C file, indexed for the rewrites by one walk over its syntax tree.

#ifndef MPI2GPU_REWRITE_PROGRAM_H
#define MPI2GPU_REWRITE_PROGRAM_H

#include "Rewrite/Source.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include <deque>

namespace mpi2gpu::rewrite {

/// One declaration in C's sense, such as `static struct s {...} a, *b;`, or a
/// function's definition.
struct Declaration {
  enum { File, Block, Member } Scope;
  Range Tokens;
  /// The variables, functions, fields and typedefs that it declares.
  llvm::SmallVector<const clang::NamedDecl *, 1> Declarators;
  /// For a block's declaration, the statement.
  const clang::DeclStmt *Statement = nullptr;
  /// Whether it comes from a system header and may be left out if unused.
  bool IsOptional = false;
  /// Whether it is optional and known to be unused. Rewrites never see these.
  bool IsUnused = false;
};

class Program {
public:
  Program(clang::ASTContext &Context, const Source &Tokens);

  /// The statements or expressions of one class, inner ones first.
  template <typename T> auto all() const { return select<T>(Statements); }
  /// The declarations of one class that the source spells out, in order.
  template <typename T> auto declared() const { return select<T>(Decls); }

  const clang::Stmt *parent(const clang::Stmt *S) const {
    return Parents.lookup(S);
  }
  /// The nearest node around `E` that is not a pair of parentheses.
  const clang::Stmt *user(const clang::Expr *E) const;
  /// Whether `E` is evaluated for its side effects alone.
  bool isDiscarded(const clang::Expr *E) const;

  /// Whether `D` is among the tokens, and not made by the parser or a pragma.
  bool isWritten(const clang::Decl *D) const {
    return !D->isImplicit() && Tokens.has(D->getLocation());
  }
  unsigned at(const clang::Decl *D) const;
  Range range(const clang::Expr *E) const;
  /// A statement with its semicolon.
  Range statement(const clang::Stmt *S) const;
  /// A definition from `struct`, `union` or `enum` to its trailing attributes.
  Range definition(const clang::TagDecl *D) const;

  /// An attribute's name and arguments.
  Range attribute(const clang::Attr *A) const;

  /// The innermost statement of a block, or else declaration of the file, that
  /// holds a token. Declarations may be put ahead of it.
  Range anchor(unsigned Token) const { return Anchors[Token]; }
  /// The declaration of the file that holds a token.
  const Declaration &outermost(unsigned Token) const;
  /// The innermost declaration of any scope that holds a token.
  const Declaration &innermost(unsigned Token) const { return *Holders[Token]; }
  /// The function whose definition holds a token, if there is one.
  const clang::FunctionDecl *function(unsigned Token) const;

  /// Whether a token is part of a static variable's declaration.
  bool isStaticInitializer(unsigned Token) const;

  bool isInSystemHeader(clang::SourceLocation L) const;

  clang::ASTContext &Context;
  const Source &Tokens;
  /// Those of the file come first, and cover all its tokens.
  std::deque<Declaration> Declarations;
  unsigned FileDeclarationCount = 0;
  /// Every type and part of a type that the source spells out.
  std::vector<clang::TypeLoc> WrittenTypes;

private:
  class Walk;

  template <typename T, typename Nodes> static auto select(const Nodes &From) {
    std::vector<const T *> Found;
    for (const auto *Node : From)
      if (const auto *Match = llvm::dyn_cast<T>(Node))
        Found.push_back(Match);
    return Found;
  }

  void splitFile();
  void splitMembers(const clang::RecordDecl *Record);
  void addBlockDeclaration(const clang::DeclStmt *S);
  Declaration &add(const Declaration &D);

  std::vector<const clang::Stmt *> Statements;
  std::vector<const clang::Decl *> Decls;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  std::vector<Range> Anchors;
  std::vector<Declaration *> Holders;
};

/// A variable's, function's, field's or typedef's type, as it is written.
clang::TypeSourceInfo *writtenType(const clang::NamedDecl *D);

} // namespace mpi2gpu::rewrite

#endif
