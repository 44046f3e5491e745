// The trees of tsearch, as treaps: a node is in order by its key, and below
// every node of higher priority. Priorities are pseudo-random, so the expected
// depth is logarithmic whatever the keys. Links to parents spare recursion.

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

namespace {

struct Node {
  /// Programs read this through the node's address.
  const void *Key;
  Node *Children[2];
  Node *Parent;
  uint64_t Priority;
};

/// Where a key is, or else where it belongs.
struct Place {
  Node *Found;
  Node *Parent;
  bool Side;
};

} // namespace

static uint64_t nextPriority() {
  static uint64_t State;
  State = State * 6364136223846793005 + 1442695040888963407;
  return State;
}

static Place locate(const void *Key, void *Root, comparison_fn_t Compare) {
  Place At{static_cast<Node *>(Root)};
  while (At.Found) {
    int Order = Compare(Key, At.Found->Key);
    if (Order == 0)
      break;
    At = {At.Found->Children[Order > 0], At.Found, Order > 0};
  }
  return At;
}

static void attach(Node *Child, Node *Parent, bool Side, void *&Root) {
  if (Child)
    Child->Parent = Parent;
  if (Parent)
    Parent->Children[Side] = Child;
  else
    Root = Child;
}

static bool sideOf(const Node &Child) {
  return Child.Parent && Child.Parent->Children[1] == &Child;
}

static void rotateAboveParent(Node &Child, void *&Root) {
  Node &Parent = *Child.Parent;
  bool Side = sideOf(Child);
  attach(&Child, Parent.Parent, sideOf(Parent), Root);
  attach(Child.Children[!Side], &Parent, Side, Root);
  attach(&Parent, &Child, !Side, Root);
}

void *tfind(const void *Key, void *const *Root, comparison_fn_t Compare) {
  return Root ? locate(Key, *Root, Compare).Found : nullptr;
}

void *tsearch(const void *Key, void **Root, comparison_fn_t Compare) {
  if (!Root)
    return nullptr;
  Place At = locate(Key, *Root, Compare);
  if (At.Found)
    return At.Found;
  auto *Added = static_cast<Node *>(malloc(sizeof(Node)));
  if (!Added)
    return nullptr;
  *Added = {.Key = Key, .Priority = nextPriority()};
  attach(Added, At.Parent, At.Side, *Root);
  while (Added->Parent && Added->Parent->Priority < Added->Priority)
    rotateAboveParent(*Added, *Root);
  return Added;
}

/// Returns the parent that the node had, or for the root anything but null.
void *tdelete(const void *Key, void **Root, comparison_fn_t Compare) {
  Node *Gone = Root ? locate(Key, *Root, Compare).Found : nullptr;
  if (!Gone)
    return nullptr;
  void *Result = Gone->Parent ? static_cast<void *>(Gone->Parent)
                              : static_cast<void *>(Root);
  auto &[Left, Right] = Gone->Children;
  while (Left && Right)
    rotateAboveParent(Left->Priority > Right->Priority ? *Left : *Right, *Root);
  attach(Left ? Left : Right, Gone->Parent, sideOf(*Gone), *Root);
  free(Gone);
  return Result;
}

/// A node is not touched after its last visit, which may free it.
static void walk(const void *Root, auto Visit) {
  const auto *At = static_cast<const Node *>(Root);
  VISIT Stage = preorder;
  for (int Depth = 0; At && Depth >= 0;) {
    if (Stage == preorder && !At->Children[0] && !At->Children[1])
      Stage = leaf;
    const Node *Visited = At;
    if (Stage == endorder || Stage == leaf) {
      VISIT Above = sideOf(*At) ? endorder : postorder;
      At = At->Parent;
      Visit(Visited, Stage, Depth--);
      Stage = Above;
      continue;
    }
    Visit(Visited, Stage, Depth);
    if (const Node *Child = At->Children[Stage == postorder]) {
      At = Child;
      Stage = preorder;
      ++Depth;
    } else {
      Stage = Stage == preorder ? postorder : endorder;
    }
  }
}

void twalk(const void *Root, void (*Visit)(const void *, VISIT, int)) {
  if (Visit)
    walk(Root, Visit);
}

void twalk_r(const void *Root, void (*Visit)(const void *, VISIT, void *),
             void *Context) {
  if (Visit)
    walk(Root,
         [&](const Node *At, VISIT Stage, int) { Visit(At, Stage, Context); });
}

void tdestroy(void *Root, void (*Release)(void *)) {
  walk(Root, [&](const Node *At, VISIT Stage, int) {
    if (Stage != endorder && Stage != leaf)
      return;
    Release(const_cast<void *>(At->Key));
    free(const_cast<Node *>(At));
  });
}
