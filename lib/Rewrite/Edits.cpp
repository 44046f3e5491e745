#include "Rewrite/Edits.h"
#include <algorithm>
#include <tuple>

namespace mpi2gpu::rewrite {

Text::Text(std::string Words) {
  if (!Words.empty())
    Parts.push_back({std::move(Words), {}});
}

Text::Text(Range Quoted) {
  if (!Quoted.empty())
    Parts.push_back({{}, Quoted});
}

Text &Text::operator+=(const Text &More) {
  for (const Part &P : More.Parts) {
    if (P.Quoted.empty() && !Parts.empty() && Parts.back().Quoted.empty())
      Parts.back().Words += P.Words;
    else
      Parts.push_back(P);
  }
  return *this;
}

void Edits::replace(Range R, Text With, Layer L) {
  assert(!R.empty() && "an edit needs tokens to hold on to");
  All.push_back({R, L, All.size(), std::move(With)});
}

std::optional<unsigned> Edits::merge(unsigned TokenCount) {
  llvm::sort(All, [](const Edit &A, const Edit &B) {
    return std::tie(A.Tokens.Begin, B.Tokens.End, B.Order, B.Number) <
           std::tie(B.Tokens.Begin, A.Tokens.End, A.Order, A.Number);
  });

  std::vector<unsigned> OpenEnds;
  for (unsigned I = 0; I < All.size(); ++I) {
    Range R = All[I].Tokens;
    while (!OpenEnds.empty() && OpenEnds.back() <= R.Begin)
      OpenEnds.pop_back();
    if (!OpenEnds.empty() && OpenEnds.back() < R.End)
      return R.Begin;
    OpenEnds.push_back(R.End);
    FirstAt.resize(R.Begin + 1, I);
  }
  FirstAt.resize(TokenCount + 2, All.size());
  return std::nullopt;
}

std::vector<Piece> Edits::apply(Range R) const {
  std::vector<Piece> Out = {{Piece::Position, R.Begin}};
  apply(R, FirstAt[R.Begin], Out);
  return Out;
}

void Edits::apply(Range R, unsigned FirstEdit, std::vector<Piece> &Out) const {
  for (unsigned I = R.Begin; I < R.End;) {
    unsigned Next = I == R.Begin ? FirstEdit : FirstAt[I];
    if (I != R.Begin)
      Out.push_back({Piece::Position, I});
    while (Next < FirstAt[I + 1] && All[Next].Tokens.End > R.End)
      ++Next;
    if (Next == FirstAt[I + 1]) {
      Out.push_back({Piece::Token, I++});
      continue;
    }

    const Edit &E = All[Next];
    if (E.Order == Layer::Spelling) {
      Out.push_back(
          {Piece::Respelled, I++,
           E.With.empty() ? llvm::StringRef() : E.With.Parts[0].Words});
      continue;
    }
    for (const auto &[Words, Quoted] : E.With.Parts) {
      if (Quoted.empty()) {
        Out.push_back({Piece::Words, I, Words});
        continue;
      }
      Out.push_back({Piece::QuotedPosition, Quoted.Begin});
      apply(Quoted, Quoted == E.Tokens ? Next + 1 : FirstAt[Quoted.Begin], Out);
    }
    I = E.Tokens.End;
  }
}

} // namespace mpi2gpu::rewrite
