// Every rewrite is a set of edits, and this is the one place that merges them.
//
// An edit replaces a range of tokens by a text, and a text may quote ranges of
// tokens. A quotation brings along the edits that lie within it, so rewrites
// compose without knowing of each other, and wrapping, moving, copying and
// deleting are all the same thing. For `int *p = malloc(n)`:
//
//   Names        malloc     ->  "mpi2gpu_malloc"
//   Conversions  malloc(n)  ->  "(int *)" + malloc(n)

#ifndef MPI2GPU_REWRITE_EDITS_H
#define MPI2GPU_REWRITE_EDITS_H

#include "Rewrite/Source.h"
#include <optional>
#include <string>

namespace mpi2gpu::rewrite {

/// A sequence of new words and of quoted tokens.
class Text {
public:
  Text() = default;
  Text(std::string Words);
  Text(const char *Words) : Text(std::string(Words)) {}
  Text(llvm::StringRef Words) : Text(Words.str()) {}
  Text(Range Quoted);

  Text &operator+=(const Text &More);
  bool empty() const { return Parts.empty(); }

private:
  friend class Edits;
  struct Part {
    std::string Words;
    Range Quoted;
  };
  std::vector<Part> Parts;
};

inline Text operator+(Text Left, const Text &Right) { return Left += Right; }

/// Orders the edits of one and the same range, from the inside out. Within a
/// layer, the later edit is the outer one.
enum class Layer {
  Spelling,    ///< how a word is spelled
  Node,        ///< an expression or a type itself
  Lengths,     ///< the lengths of the arrays in its type
  Conversion,  ///< what becomes of its value
  Operand,     ///< what the construct around it needs of it
  Declaration, ///< a whole declaration or statement
  Prelude,     ///< what must be declared ahead of that
};

/// One step of the merged text.
struct Piece {
  enum {
    Position,       ///< Go to where the token stands in the source.
    QuotedPosition, ///< The same at the start of a quotation, without spaces.
    Token,          ///< The token, unchanged.
    Respelled,      ///< The token, in another spelling or left out.
    Words,
  } Kind;
  unsigned Index;
  llvm::StringRef Spelling;
};

class Edits {
public:
  void replace(Range R, Text With, Layer L = Layer::Node);
  void wrap(Range R, Text Before, const Text &After, Layer L = Layer::Node) {
    replace(R, std::move(Before) + R + After, L);
  }
  /// Such an edit can also be made in the definition of a macro.
  void respell(unsigned Token, llvm::StringRef Spelling) {
    replace(Range::of(Token), Spelling, Layer::Spelling);
  }
  void remove(Range R, Layer L = Layer::Node) { replace(R, {}, L); }

  /// Ends the editing. Returns a token at which two edits overlap without one
  /// holding the other, which is a bug in a rewrite.
  std::optional<unsigned> merge(unsigned TokenCount);

  /// The edited form of `R`, which lives as long as this object.
  std::vector<Piece> apply(Range R) const;

private:
  struct Edit {
    Range Tokens;
    Layer Order;
    size_t Number;
    Text With;
  };

  void apply(Range R, unsigned FirstEdit, std::vector<Piece> &Out) const;

  /// Once merged, sorted by first token and then from the outside in.
  std::vector<Edit> All;
  /// For each token, the first edit that does not begin before it.
  std::vector<unsigned> FirstAt;
};

} // namespace mpi2gpu::rewrite

#endif
