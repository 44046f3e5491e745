#include "show.h"

struct node { int value; struct node *next; };
#define NODE(value, next) (&(struct node){value, next})

static struct node *list = NODE(1, NODE(2, 0));
static int *numbers = (int[]){3, 4};
static struct node by_value = (struct node){5};
static struct defined { int x; } *defined = &(struct defined){6};

static int total(const struct node *n) { return n ? n->value + total(n->next) : 0; }

int main(void) {
  numbers[0]++;
  SHOW(total(list) + numbers[0] + by_value.value + defined->x);

  /* These live to the end of the block, and can be changed. */
  struct node *local = NODE(7, NODE(8, list));
  int *array = (int[3]){[1] = 9}, *scalar = &(int){10};
  char *text = (char[]){"text"};
  const char *const *words = (const char *const[]){"a", "b"};
  text[0] = 'n';
  ++*scalar;
  SHOW(total(NODE(100, 0)));
  SHOW(total(local) + array[1] + *scalar + *words[1]);
  SHOW_TEXT(text);
  SHOW((int){1} + (struct node){2}.value + ++(int){3} + sizeof (int[]){1, 2, 3});
  SHOW(((struct { int a, b; }){1, 2}).b);

  /* One object, given its values each time round. */
  int *seen = 0, round = 0;
again:
  array = (int[2]){round};
  SHOW(array[1]++ + 10 * (seen == array));
  seen = array;
  if (round++ == 0)
    goto again;
  switch (round)
  case 2:
    SHOW(total(NODE(round, 0)));
}
