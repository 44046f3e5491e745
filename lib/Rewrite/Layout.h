// Writes text so that each token is on the line that it has in the source, by
// line breaks where they will do and by #line where they will not.

#ifndef MPI2GPU_REWRITE_LAYOUT_H
#define MPI2GPU_REWRITE_LAYOUT_H

#include "clang/Basic/SourceLocation.h"
#include <string>

namespace mpi2gpu::rewrite {

class Layout {
public:
  explicit Layout(const clang::SourceManager &SM) : SM(SM) {}

  /// Goes to the line of `L`, if that is in order or `Always`.
  void moveTo(clang::SourceLocation L, bool Always = false);
  /// Asks for the spaces that stand before `L`, or for a single one.
  void spaceAs(clang::SourceLocation L);
  void space();
  /// Leaves out a token, and the space after it if a bracket has just opened.
  void omit() { FollowsRemoval = Out.ends_with('(') || Out.ends_with('['); }

  /// Writes tokens, apart from the previous ones if they would fuse.
  void write(llvm::StringRef Words);
  void writeComment(llvm::StringRef Comment);
  /// Writes whole lines, such as directives.
  void writeLines(llvm::StringRef Lines);
  void endLine();
  /// Starts a line that has no place in the source.
  void startLine();

  std::string take();

private:
  void settle();
  bool isAtLineStart() const { return Out.empty() || Out.back() == '\n'; }

  const clang::SourceManager &SM;
  std::string Out;
  /// What a compiler takes the line that is being written for.
  llvm::StringRef File;
  unsigned Line = 0;
  /// Where the next text belongs. Nothing is done about it until there is some.
  clang::PresumedLoc Target;
  llvm::StringRef Indentation;
  llvm::StringRef Spaces;
  bool FollowsRemoval = false;
  bool IsAfterStatement = true;
  bool IsAfterLineComment = false;
};

/// The text of the line of `L` that comes before it.
llvm::StringRef lineBefore(const clang::SourceManager &SM,
                           clang::SourceLocation L);

} // namespace mpi2gpu::rewrite

#endif
